if(BOSSKIT_TOOLS)
  bosskit_unit_test(odds SOURCES test_odds.c LIBRARIES bosskit_lab)
  bosskit_unit_test(odds_against_runtime SOURCES test_against_runtime.c LIBRARIES bosskit_lab)
endif()
