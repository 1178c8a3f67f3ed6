# Keeps the manual true.

find_program(BASH_PROGRAM bash)
if(NOT BASH_PROGRAM)
  return()
endif()

function(docs_test name)
  add_test(NAME docs/${name} COMMAND ${BASH_PROGRAM} ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh ${ARGN}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(docs/${name} PROPERTIES TIMEOUT 600)
endfunction()

docs_test(references)
docs_test(c_blocks ${CMAKE_C_COMPILER})
if(BOSSKIT_TOOLS)
  docs_test(boss_blocks ${BOSSKIT_COMMAND} ${CMAKE_CURRENT_BINARY_DIR}/blocks)
  docs_test(commands ${BOSSKIT_COMMAND})
endif()
