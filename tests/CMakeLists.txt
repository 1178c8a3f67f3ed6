# Each folder here that has a CMakeLists.txt is a suite.

set(BOSSKIT_COMMAND ${PROJECT_BINARY_DIR}/bosskit${CMAKE_EXECUTABLE_SUFFIX})

find_path(CMOCKA_INCLUDE_DIR cmocka.h)
find_library(CMOCKA_LIBRARY cmocka)
if(NOT CMOCKA_INCLUDE_DIR OR NOT CMOCKA_LIBRARY)
  message(NOTICE "cmocka was not found, so the tests are left out. `make test` installs it.")
  return()
endif()

# bosskit_unit_test(name SOURCES a.c ... [LIBRARIES lib ...])
# Builds the cmocka program test_<name> against the library, and runs it from the project's root.
function(bosskit_unit_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(test_${name} ${arg_SOURCES})
  bosskit_flags(test_${name})
  target_include_directories(test_${name} PRIVATE ${CMOCKA_INCLUDE_DIR} ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(test_${name} PRIVATE ${arg_LIBRARIES} bosskit ${CMOCKA_LIBRARY})
  add_test(NAME ${name} COMMAND test_${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endfunction()

# bosskit_script_tests(prefix)
# Runs `bosskit test` on each .boss file of the calling folder, as the test <prefix>/<file>.
function(bosskit_script_tests prefix)
  if(NOT BOSSKIT_TOOLS)
    return()
  endif()
  file(GLOB scripts CONFIGURE_DEPENDS *.boss)
  foreach(script IN LISTS scripts)
    get_filename_component(name ${script} NAME_WE)
    add_test(NAME ${prefix}/${name} COMMAND ${BOSSKIT_COMMAND} test ${script})
    set_tests_properties(${prefix}/${name} PROPERTIES TIMEOUT 600)
  endforeach()
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
