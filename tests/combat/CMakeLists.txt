bosskit_script_tests(combat)

if(BOSSKIT_TOOLS)
  bosskit_unit_test(combat_refusals SOURCES test_refusals.c LIBRARIES store_test_support)
  bosskit_unit_test(combat_sweeps SOURCES test_sweeps.c LIBRARIES store_test_support m)
  bosskit_unit_test(combat_rooms SOURCES test_rooms.c LIBRARIES store_test_support m)
  bosskit_unit_test(combat_drawing SOURCES test_drawing.c LIBRARIES store_test_support m)
  bosskit_unit_test(combat_calls SOURCES test_calls.c LIBRARIES store_test_support m)
endif()
