cmake_minimum_required(VERSION 3.21)
project(game CXX)

include(FetchContent)
FetchContent_Declare(bosskit GIT_REPOSITORY ${BOSSKIT_URL} GIT_TAG main)
FetchContent_MakeAvailable(bosskit)
add_executable(game ../game.cpp)
target_link_libraries(game PRIVATE bosskit::bosskit)
