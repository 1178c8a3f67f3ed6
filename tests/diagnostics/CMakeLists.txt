if(NOT BOSSKIT_TOOLS)
  return()
endif()

file(GLOB cases CONFIGURE_DEPENDS *.boss)
foreach(case IN LISTS cases)
  get_filename_component(name ${case} NAME_WE)
  add_test(NAME diagnostics/${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh ${BOSSKIT_COMMAND} ${case})
endforeach()
add_test(NAME diagnostics/every_code COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/every_code.sh
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
