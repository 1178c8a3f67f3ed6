if(NOT UNIX)
  return()
endif()

add_library(test_hardening STATIC text.c trial.c)
bosskit_flags(test_hardening)
target_compile_definitions(test_hardening PUBLIC _POSIX_C_SOURCE=200809L)
target_include_directories(test_hardening PRIVATE ${CMOCKA_INCLUDE_DIR} ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(test_hardening PUBLIC test_scene fuzz_game)

file(GLOB programs CONFIGURE_DEPENDS test_*.c)
foreach(program IN LISTS programs)
  get_filename_component(name ${program} NAME_WE)
  string(REPLACE test_ hardening_ name ${name})
  bosskit_unit_test(${name} SOURCES ${program} LIBRARIES test_hardening)
endforeach()

if(BOSSKIT_TOOLS)
  bosskit_unit_test(hardening_intervals SOURCES intervals.c LIBRARIES test_hardening bosskit_lab)
endif()

# The rest need glibc and its linker.
if(NOT BOSSKIT_TOOLS OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()

add_executable(bosskit_refusing refusing.c $<TARGET_OBJECTS:bosskit_cli>)
bosskit_flags(bosskit_refusing)
get_target_property(cli_libraries bosskit_cli LINK_LIBRARIES)
target_link_libraries(bosskit_refusing PRIVATE ${cli_libraries})
target_link_options(bosskit_refusing PRIVATE
                    LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=bk_compile,--wrap=json_set_alloc_funcs)
add_test(NAME hardening/commands_without_memory
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/commands_without_memory.sh $<TARGET_FILE:bosskit_refusing>)

add_executable(localised_host localised_host.c)
bosskit_flags(localised_host)
target_include_directories(localised_host PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(localised_host PRIVATE fuzz_game)
add_test(NAME hardening/locales
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/locales.sh ${BOSSKIT_COMMAND} $<TARGET_FILE:localised_host>)
add_test(NAME hardening/written_files COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/written_files.sh ${BOSSKIT_COMMAND})
set_tests_properties(hardening/commands_without_memory hardening/locales hardening/written_files PROPERTIES TIMEOUT 600)
