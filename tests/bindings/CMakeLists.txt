# The C runner goes through the shared library, as the bindings do, wherever programs are not linked statically.
add_executable(scenario scenario.c)
bosskit_flags(scenario)
set_target_properties(scenario PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(WIN32 OR NOT CMAKE_CROSSCOMPILING)
  target_link_libraries(scenario PRIVATE bosskit::shared)
else()
  target_link_libraries(scenario PRIVATE bosskit::bosskit)
endif()

if(UNIX)
  add_test(NAME bindings/c COMMAND bash -o pipefail -c "\"$0\" . | ./compare.sh" $<TARGET_FILE:scenario>
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endif()
