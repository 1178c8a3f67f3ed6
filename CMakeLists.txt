cmake_minimum_required(VERSION 3.21)
project(bosskit VERSION 0.2.0 DESCRIPTION "Bosses for action games, written in .boss files" LANGUAGES C)

# A game that embeds Bosskit gets the library alone, under its own flags.
option(BOSSKIT_TOOLS "Build the bosskit command" ${PROJECT_IS_TOP_LEVEL})
option(BOSSKIT_TESTS "Build the tests and examples" ${PROJECT_IS_TOP_LEVEL})
option(BOSSKIT_INSTALL "Add the install and package rules" ${PROJECT_IS_TOP_LEVEL})
option(BOSSKIT_PORT_TESTS "Without the other tests, build those that compare platforms" OFF)
option(BOSSKIT_WERROR "Treat warnings as errors" OFF)
option(BOSSKIT_COVERAGE "Count the branches that the library takes, for gcov" OFF)
set(BOSSKIT_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(cmake/flags.cmake)
include(cmake/library.cmake)
include(cmake/wasm.cmake)

if(BOSSKIT_TOOLS OR BOSSKIT_TESTS OR BOSSKIT_PORT_TESTS OR BOSSKIT_WASM)
  add_subdirectory(src/analysis)
endif()

if(BOSSKIT_WASM)
  add_subdirectory(tools/studio/engine)
endif()

if(BOSSKIT_TOOLS)
  include(cmake/tools.cmake)
endif()

if(BOSSKIT_TESTS)
  enable_testing()
  add_subdirectory(examples)
  add_subdirectory(tests)
elseif(BOSSKIT_PORT_TESTS)
  add_subdirectory(tests/bindings)
  add_subdirectory(tests/ports)
endif()

if(BOSSKIT_INSTALL)
  include(cmake/install.cmake)
endif()
