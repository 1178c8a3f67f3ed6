bosskit_script_tests(rules)
bosskit_unit_test(rules SOURCES test_rules.c body_checks.c mutations.c LIBRARIES test_scene)
