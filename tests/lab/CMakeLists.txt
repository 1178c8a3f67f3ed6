find_program(BASH_PROGRAM bash)
if(NOT BOSSKIT_TOOLS OR NOT BASH_PROGRAM)
  return()
endif()

bosskit_unit_test(intervals SOURCES test_intervals.c LIBRARIES bosskit_lab)
bosskit_unit_test(sim_lines SOURCES test_sim_lines.c LIBRARIES bosskit_lab)
add_executable(lab_game game.c)
bosskit_flags(lab_game)
target_link_libraries(lab_game PRIVATE bosskit)

# Each script is a test of build/bosskit as a user runs it. One that exits with 77 lacks something optional.
file(GLOB scripts CONFIGURE_DEPENDS test_*.sh)
foreach(script IN LISTS scripts)
  get_filename_component(name ${script} NAME_WE)
  string(REPLACE test_ lab/ name ${name})
  add_test(NAME ${name} COMMAND ${BASH_PROGRAM} ${script} ${BOSSKIT_COMMAND})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77)
endforeach()
# A sanitizer holds freed memory back, and slows the longest runs for little gain.
if(BOSSKIT_SANITIZE)
  set_tests_properties(intervals lab/memory lab/shipped_enemies lab/tune_duelist PROPERTIES DISABLED ON)
endif()
