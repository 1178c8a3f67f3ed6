# What earlier releases promised: the C API, the language, and the command line's flags and JSON keys.

add_executable(frozen_client client.c header.c)
bosskit_flags(frozen_client)
target_link_libraries(frozen_client PRIVATE bosskit)

find_program(BASH_PROGRAM bash)
if(NOT BASH_PROGRAM)
  return()
endif()
add_test(NAME compatibility/client
         COMMAND ${BASH_PROGRAM} -o pipefail -c "\"$0\" frozen.boss | diff transcript.txt -" $<TARGET_FILE:frozen_client>
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
if(BOSSKIT_TOOLS)
  add_test(NAME compatibility/promises COMMAND ${BASH_PROGRAM} ${CMAKE_CURRENT_SOURCE_DIR}/promises.sh ${BOSSKIT_COMMAND})
endif()
