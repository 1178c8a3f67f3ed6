add_executable(example_game_loop game_loop.c)
bosskit_flags(example_game_loop)
target_link_libraries(example_game_loop PRIVATE bosskit::bosskit)
add_test(NAME example/game_loop COMMAND example_game_loop)
set_tests_properties(example/game_loop PROPERTIES
  PASS_REGULAR_EXPRESSION "the ogre's slam hits for 25.*the hero wins" TIMEOUT 60)
