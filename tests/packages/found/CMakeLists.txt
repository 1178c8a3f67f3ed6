cmake_minimum_required(VERSION 3.21)
project(game CXX)

find_package(bosskit 0.1 REQUIRED)
add_executable(game ../game.cpp)
target_link_libraries(game PRIVATE bosskit::bosskit)
add_executable(game_shared ../game.cpp)
target_link_libraries(game_shared PRIVATE bosskit::shared)

# An engine's plug-in is a shared library with the static one inside it.
add_library(plugin MODULE ../game.cpp)
target_link_libraries(plugin PRIVATE bosskit::bosskit)
