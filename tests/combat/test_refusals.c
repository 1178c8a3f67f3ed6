// A bad call returns a result and changes nothing, and a full pool harms only the side that filled it.
#include "store/skirmish.h"

#include <math.h>
#include <stdio.h>

#define REFUSES(expected, call)                                                                                        \
  do {                                                                                                                 \
    bytes before = save_of(world);                                                                                     \
    assert_int_equal(call, expected);                                                                                  \
    assert_same_and_free(save_of(world), before);                                                                      \
  } while (0)
#define STRIKE(...)                                                                                                    \
  &(bk_strike) {                                                                                                       \
    .size = sizeof(bk_strike), __VA_ARGS__                                                                             \
  }
#define POSE(...)                                                                                                      \
  &(bk_pose) {                                                                                                         \
    .size = sizeof(bk_pose), __VA_ARGS__                                                                               \
  }

static bk_program *program;

static bk_result add_changed(bk_world *world, bk_fighter_def change) {
  change.size = sizeof change;
  return bk_fighter_add(world, &change, &(bk_fighter){0});
}

static void bad_fighters_are_refused(void **state) {
  (void)state;
  bk_world *world = combat_world_of(program, 1, NULL);
  bk_fighter gone = add_fighter(world, NULL, 1, (bk_vec2){0, 0});
  assert_int_equal(bk_fighter_remove(world, gone), BK_OK);
  REFUSES(BK_ERROR_ARGUMENT, bk_fighter_add(world, NULL, &gone));
  REFUSES(BK_ERROR_ARGUMENT, bk_fighter_add(world, &(bk_fighter_def){0}, &gone));
  REFUSES(BK_ERROR_NAME, add_changed(world, (bk_fighter_def){.enemy = bk_name_of("Nobody")}));
  REFUSES(BK_ERROR_ARGUMENT, add_changed(world, (bk_fighter_def){.team = BK_MAX_TEAMS}));
  REFUSES(BK_ERROR_ARGUMENT, add_changed(world, (bk_fighter_def){.radius = -1}));
  REFUSES(BK_ERROR_NOT_FINITE, add_changed(world, (bk_fighter_def){.position.x = NAN}));
  REFUSES(BK_ERROR_NOT_FINITE, add_changed(world, (bk_fighter_def){.max_hp = INFINITY}));
  REFUSES(BK_ERROR_STALE, add_changed(world, (bk_fighter_def){.owner = gone}));
  REFUSES(BK_ERROR_STALE, bk_fighter_remove(world, gone));
  REFUSES(BK_ERROR_STALE, bk_fighter_set_hp(world, gone, 1));
  REFUSES(BK_ERROR_STALE, bk_fighter_set_hp(world, UINT32_MAX, 1));
  for (int i = 0; i < bk_combat_def_default().max_agentless; i++) add_fighter(world, NULL, 1, (bk_vec2){i, 0});
  REFUSES(BK_ERROR_NO_SPACE, add_changed(world, (bk_fighter_def){.team = 1}));
  for (int i = 0; i < 12; i++) add_fighter(world, "Totem", 0, (bk_vec2){i, 5});
  REFUSES(BK_ERROR_NO_SPACE, add_changed(world, (bk_fighter_def){.enemy = bk_name_of("Totem")}));
  free(world);
}

static void bad_calls_in_mid_fight_are_refused(void **state) {
  (void)state;
  bk_world *world = combat_world_of(program, 1, NULL);
  bk_fighter hero = add_fighter(world, NULL, 1, (bk_vec2){0, 0});
  bk_fighter beast = add_fighter(world, "Beast", 0, (bk_vec2){0, 4});
  for (int tick = 0; tick < 5; tick++) bk_combat_step(world);
  bk_fighter_info info = info_of(world, beast);
  REFUSES(BK_ERROR_NOT_FINITE, bk_fighter_set_hp(world, hero, NAN));
  REFUSES(BK_ERROR_ARGUMENT, bk_fighter_place(world, hero, NULL));
  REFUSES(BK_ERROR_NOT_FINITE, bk_fighter_place(world, hero, POSE(.position = {1, 1}, .height = INFINITY)));
  REFUSES(BK_ERROR_ARGUMENT, bk_fighter_place(world, hero, POSE(.position = {1, 1}, .stage = BK_STAGE_RECOVER + 1)));
  REFUSES(BK_ERROR_ARGUMENT, bk_fighter_take_motion(world, beast, &(bk_vec2){0}));
  REFUSES(BK_ERROR_ARGUMENT, bk_fighter_take_motion(world, hero, NULL));
  REFUSES(BK_ERROR_NOT_FINITE, bk_fighter_strike(world, hero, STRIKE(.damage = NAN)));
  REFUSES(BK_ERROR_ARGUMENT, bk_fighter_strike(world, hero, STRIKE(.arg_count = 1)));
  REFUSES(BK_ERROR_ARGUMENT, bk_fighter_strike(world, hero, STRIKE(.victim = hero)));
  REFUSES(BK_ERROR_STALE, bk_fighter_strike(world, hero, STRIKE(.victim = beast + 1)));
  bk_value too_many = {.name = bk_name_of("count"), .x = 1e6};
  REFUSES(BK_ERROR_NO_SPACE, bk_fighter_strike(world, hero, STRIKE(.args = &too_many, .arg_count = 1)));
  REFUSES(BK_ERROR_STALE, bk_fighter_animate(world, beast, info.move_serial + 1));
  REFUSES(BK_ERROR_STALE, bk_fighter_mark(world, beast, info.move_serial + 1, 0));
  REFUSES(0, bk_combat_advance(world, NAN));
  REFUSES(0, bk_combat_advance(world, -1));
  REFUSES(BK_ERROR_ORDER, bk_world_step(world));
  REFUSES(BK_ERROR_ORDER, bk_agent_remove(world, info.agent));
  bk_combat_def def = bk_combat_def_default();
  size_t size = bk_combat_size(world, &def);
  void *memory = malloc(size + 1);
  REFUSES(BK_ERROR_ORDER, bk_combat_init(world, &def, memory, size));
  free(memory);
  free(world);
}

static void a_world_with_no_layer_refuses_its_calls(void **state) {
  (void)state;
  bk_world *world = world_of(program, NULL);
  REFUSES(BK_ERROR_ORDER, add_changed(world, (bk_fighter_def){.team = 1}));
  REFUSES(BK_ERROR_ORDER, bk_combat_step(world));
  REFUSES(BK_ERROR_ORDER, bk_fighter_strike(world, 1, STRIKE(.damage = 1)));
  REFUSES(0, bk_combat_draw(world, NULL, 0, sizeof(bk_drawing)));
  REFUSES(false, bk_combat_next_happening(world, &(bk_happening){.size = sizeof(bk_happening)}));
  bk_combat_def def = bk_combat_def_default();
  size_t size = bk_combat_size(world, &def);
  void *memory = malloc(size);
  REFUSES(BK_ERROR_NO_SPACE, bk_combat_init(world, &def, memory, size - 1));
  def.max_hits = -1;
  REFUSES(0, bk_combat_size(world, &def));
  REFUSES(BK_ERROR_ARGUMENT, bk_combat_init(world, &def, memory, size));
  free(memory);
  free(world);
}

// `Hog` fills a pool with things that are harmless. `Rival` needs a little of each, later on.
static void check_pool(const char *waste, bk_pool pool) {
  char text[1024];
  snprintf(text, sizeof text,
           "enemy Mote { brain { wait } }\n"
           "enemy Hog { event e; on e { }; brain { %s; wait 1f } }\n"
           "enemy Helper { brain { shoot(speed: 100, damage: 4, at: point(0, 0)); wait } }\n"
           "enemy Rival { brain { wait 2s; hit(circle(30), at: position, damage: 1); wait 1f\n"
           "  shoot(speed: 100, damage: 2, at: point(0, 0)); wait 1s; spawn(Helper, at: point(0, -9)); wait } }",
           waste);
  bk_program *own = program_of(text);
  bk_world *world = combat_world_of(own, 1, NULL);
  bk_fighter hog = add_fighter(world, "Hog", 0, (bk_vec2){0, 0});
  add_fighter(world, "Rival", 1, (bk_vec2){0, -6});
  int reports = 0;
  for (int tick = 0; tick < 240; tick++) {
    assert_int_equal(bk_combat_step(world), BK_OK);
    for (bk_happening what = {.size = sizeof what}; bk_combat_next_happening(world, &what);) {
      if (what.kind != BK_HAPPENING_NO_ROOM) continue;
      assert_int_equal(what.actor, hog);
      reports += what.pool == pool;
    }
  }
  assert_true(reports > 0);
  assert_true(info_of(world, hog).hp == 100 - 1 - 2 - 4);
  free(world);
  bk_program_free(own);
}

static void a_full_pool_harms_only_its_side(void **state) {
  (void)state;
  check_pool("repeat 9 { hit(circle(1), at: point(50, 50), lasts: 60s) }", BK_POOL_HITS);
  check_pool("shoot(speed: 0.01, count: 50, at: point(0, 50))", BK_POOL_SHOTS);
  check_pool("spawn(Mote, at: point(0, 20))", BK_POOL_FIGHTERS);
}

static void a_call_with_no_world_or_no_place_for_its_answer_is_refused(void **state) {
  (void)state;
  bk_world *world = combat_world_of(program, 1, NULL);
  bk_fighter hero = add_fighter(world, NULL, 1, (bk_vec2){0, 0});
  bk_fighter_def def = bk_fighter_def_default();
  bk_combat_def combat = bk_combat_def_default();
  bk_fighter_info info = {.size = sizeof info};
  bk_vec2 points[BK_OUTLINE_POINTS] = {{0, 0}};
  const bk_result results[] = {
      bk_fighter_add(NULL, &def, &hero),
      bk_fighter_add(world, &def, NULL),
      bk_fighter_remove(NULL, hero),
      bk_fighter_get(NULL, hero, &info),
      bk_fighter_get(world, hero, NULL),
      bk_fighter_set_hp(NULL, hero, 1),
      bk_fighter_strike(world, hero, NULL),
      bk_fighter_animate(NULL, hero, 1),
      bk_fighter_mark(NULL, hero, 1, 0),
      bk_combat_init(NULL, &combat, points, sizeof points),
      bk_combat_step(NULL),
      bk_agent_force(NULL, 1, bk_name_of("lava")),
  };
  for (size_t i = 0; i < sizeof results / sizeof *results; i++) assert_int_equal(results[i], BK_ERROR_ARGUMENT);
  assert_int_equal(bk_combat_size(world, NULL), 0);
  assert_false(bk_combat_next_happening(world, NULL));
  assert_false(bk_program_stage(NULL, bk_name_of("Beast"), bk_name_of("lava"), 0, &(bk_stage_info){0}));
  assert_int_equal(bk_drawing_outline(NULL, points), 0);
  assert_int_equal(bk_drawing_outline(&(bk_drawing){.shape = BK_SHAPE_BOX}, NULL), 0);
  free(world);
}

static void questions_with_no_layer_to_answer_them_give_nothing(void **state) {
  (void)state;
  bk_world *plain = world_of(program, NULL);
  bk_world *worlds[] = {NULL, plain};
  const bk_vec2 here = {0, 0};
  for (int i = 0; i < 2; i++) {
    assert_int_equal(bk_fighter_next(worlds[i], 0), 0);
    assert_int_equal(bk_combat_hash(worlds[i]), 0);
    assert_int_equal(bk_combat_advance(worlds[i], 1), 0);
    assert_int_equal(bk_combat_draw(worlds[i], NULL, 0, sizeof(bk_drawing)), 0);
    assert_int_equal(bk_combat_shots(worlds[i], -1, NULL, NULL, NULL, 0), 0);
    assert_int_equal(bk_combat_route(worlds[i], here, here, 1, NULL, 0), 0);
    assert_false(bk_combat_can_see(worlds[i], here, here));
    assert_false(bk_combat_next_happening(worlds[i], &(bk_happening){.size = sizeof(bk_happening)}));
  }
  assert_int_equal(bk_fighter_remove(plain, 1), BK_ERROR_ORDER);
  assert_int_equal(bk_fighter_get(plain, 1, &(bk_fighter_info){.size = sizeof(bk_fighter_info)}), BK_ERROR_ORDER);
  free(plain);
}

static void each_number_of_a_fighter_a_pose_and_a_strike_is_checked(void **state) {
  (void)state;
  bk_world *world = combat_world_of(program, 1, NULL);
  bk_fighter hero = add_fighter(world, NULL, 1, (bk_vec2){0, 0});
  REFUSES(BK_ERROR_ARGUMENT, add_changed(world, (bk_fighter_def){.team = -2}));
  REFUSES(BK_ERROR_ARGUMENT, add_changed(world, (bk_fighter_def){.max_hp = -1}));
  REFUSES(BK_ERROR_ARGUMENT, add_changed(world, (bk_fighter_def){.stature = -1}));
  REFUSES(BK_ERROR_ARGUMENT, add_changed(world, (bk_fighter_def){.mercy = -1}));
  REFUSES(BK_ERROR_NOT_FINITE, add_changed(world, (bk_fighter_def){.facing.y = NAN}));
  REFUSES(BK_ERROR_NOT_FINITE, add_changed(world, (bk_fighter_def){.mercy = 1e12}));
  REFUSES(BK_ERROR_NOT_FINITE, bk_fighter_place(world, hero, POSE(.position.y = 1e12)));
  REFUSES(BK_ERROR_NOT_FINITE, bk_fighter_place(world, hero, POSE(.facing.x = NAN)));
  REFUSES(BK_ERROR_NOT_FINITE, bk_fighter_strike(world, hero, STRIKE(.reach = INFINITY)));
  REFUSES(BK_ERROR_NOT_FINITE, bk_fighter_strike(world, hero, STRIKE(.speed = NAN)));
  const bk_value args[33] = {{.name = bk_name_of("knockback"), .x = NAN}};
  REFUSES(BK_ERROR_NOT_FINITE, bk_fighter_strike(world, hero, STRIKE(.args = args, .arg_count = 1)));
  REFUSES(BK_ERROR_ARGUMENT, bk_fighter_strike(world, hero, STRIKE(.args = args, .arg_count = -1)));
  REFUSES(BK_ERROR_ARGUMENT, bk_fighter_strike(world, hero, STRIKE(.args = args, .arg_count = 33)));
  REFUSES(BK_ERROR_ARGUMENT, bk_fighter_strike(world, hero, STRIKE(.shape = BK_SHAPE_RING + 1)));
  REFUSES(BK_ERROR_STALE, bk_fighter_animate(world, hero, 1));
  REFUSES(BK_ERROR_STALE, bk_fighter_remove(world, hero + 1));
  REFUSES(BK_ERROR_STALE, bk_fighter_get(world, 0, &(bk_fighter_info){.size = sizeof(bk_fighter_info)}));
  REFUSES(0, bk_combat_advance(world, INFINITY));
  free(world);
}

static void the_worlds_own_calls_that_add_and_step_are_refused(void **state) {
  (void)state;
  bk_world *world = combat_world_of(program, 1, NULL);
  bk_agent beast = info_of(world, add_fighter(world, "Beast", 0, (bk_vec2){0, 0})).agent;
  bk_agent_def def = bk_agent_def_default();
  def.enemy = bk_name_of("Beast");
  REFUSES(BK_ERROR_ORDER, bk_agent_add(world, &def, &(bk_agent){0}));
  REFUSES(BK_ERROR_ORDER, bk_world_advance(world, 1, NULL));
  REFUSES(BK_ERROR_ORDER, bk_agent_step(world, beast));
  free(world);
}

static bool is_valid(const bk_world *world, bk_combat_def def) {
  def.size = sizeof def;
  return bk_combat_size(world, &def) > 0;
}

static void each_field_of_the_layers_def_is_checked(void **state) {
  (void)state;
  static const bk_combat_def bad[] = {
      {.team_count = 0},
      {.team_count = BK_MAX_TEAMS + 1},
      {.team_count = 2, .max_agentless = -1},
      {.team_count = 2, .max_agentless = INT32_MAX},
      {.team_count = 2, .max_hits = INT32_MAX},
      {.team_count = 2, .max_shots = -1},
      {.team_count = 2, .max_shots = INT32_MAX},
      {.team_count = 2, .max_happenings = -1},
      {.team_count = 2, .max_happenings = INT32_MAX},
      {.team_count = 2, .width = -1},
      {.team_count = 2, .width = INFINITY},
      {.team_count = 2, .depth = NAN},
      {.team_count = 2, .depth = INFINITY},
      {.team_count = 2, .gravity = -1},
      {.team_count = 2, .gravity = INFINITY},
      {.team_count = 2, .obstacle_count = -1},
      {.team_count = 2, .obstacle_count = 1},
  };
  bk_world *world = world_of(program, NULL);
  assert_true(is_valid(world, (bk_combat_def){.team_count = 2}));
  for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
    if (is_valid(world, bad[i])) fail_msg("def %zu is taken", i);
  }
  free(world);
}

static void each_obstacle_is_checked(void **state) {
  (void)state;
  static const bk_obstacle bad[] = {
      {.kind = 0},
      {.kind = BK_OBSTACLE_PLATFORM + 1},
      {.kind = BK_OBSTACLE_PLATFORM, .length = 1}, // The view is from above.
      {.kind = BK_OBSTACLE_WALL, .at.x = NAN},
      {.kind = BK_OBSTACLE_WALL, .angle = INFINITY},
      {.kind = BK_OBSTACLE_WALL, .length = -1},
      {.kind = BK_OBSTACLE_WALL, .width = -1},
      {.kind = BK_OBSTACLE_WALL, .radius = -1},
      {.kind = BK_OBSTACLE_WALL, .radius = INFINITY},
  };
  static bk_obstacle pits[2001];
  for (int i = 0; i < 2001; i++) pits[i] = (bk_obstacle){BK_OBSTACLE_PIT, .radius = 1};
  bk_world *world = world_of(program, NULL);
  bk_combat_def def = {.team_count = 2, .obstacles = pits, .obstacle_count = 2001};
  assert_false(is_valid(world, def));
  def.obstacle_count = 2000;
  assert_true(is_valid(world, def));
  def.is_side_view = true;
  assert_false(is_valid(world, def));
  def.is_side_view = false;
  for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
    pits[1] = bad[i];
    if (is_valid(world, def)) fail_msg("obstacle %zu is taken", i);
  }
  free(world);
}

static void the_layer_needs_an_aligned_block_and_an_untouched_world(void **state) {
  (void)state;
  static uint8_t recording[1 << 14];
  bk_world *world = world_of(program, NULL);
  bk_combat_def def = bk_combat_def_default();
  size_t size = bk_combat_size(world, &def);
  char *memory = malloc(size + 8);
  REFUSES(BK_ERROR_ARGUMENT, bk_combat_init(world, &def, NULL, size));
  REFUSES(BK_ERROR_ARGUMENT, bk_combat_init(world, &def, memory + 8, size));
  assert_int_equal(bk_world_record(world, recording, sizeof recording), BK_OK);
  REFUSES(BK_ERROR_ORDER, bk_combat_init(world, &def, memory, size));
  assert_int_equal(bk_world_record(world, NULL, 0), BK_OK);
  add_agent(world, "Totem");
  REFUSES(BK_ERROR_ORDER, bk_combat_init(world, &def, memory, size));
  free(memory);
  free(world);
}

static void a_world_takes_four_bots_and_each_as_a_player(void **state) {
  (void)state;
  bk_program *own = program_of("player Hero { input go = false; brain { wait } }\nbot Idle for Hero { go = true }");
  bk_world *world = combat_world_of(own, 1, NULL);
  bk_fighter_def bot = {.enemy = bk_name_of("Idle"), .team = 1};
  REFUSES(BK_ERROR_ARGUMENT, add_changed(world, bot));
  bot.is_player = true;
  for (int i = 0; i < 4; i++) assert_int_equal(add_changed(world, bot), BK_OK);
  REFUSES(BK_ERROR_NO_SPACE, add_changed(world, bot));
  free(world);
  bk_program_free(own);
}

static void a_full_list_of_happenings_changes_no_fight(void **state) {
  (void)state;
  bk_combat_def def = bk_combat_def_default();
  def.max_happenings = 2;
  bk_world *worlds[] = {combat_world_of(program, 1, NULL), combat_world_of(program, 1, &def)};
  for (int i = 0; i < 2; i++) {
    for (int team = 0; team < 4; team++) add_fighter(worlds[i], "Beast", team, (bk_vec2){team, 0});
    assert_int_equal(count_happenings(worlds[i], 60, BK_HAPPENING_NO_ROOM) > 0, i == 1);
  }
  for (bk_fighter fighter = 0; (fighter = bk_fighter_next(worlds[0], fighter)) != 0;) {
    bk_fighter_info roomy = info_of(worlds[0], fighter), cramped = info_of(worlds[1], fighter);
    assert_true(roomy.hp == cramped.hp && roomy.position.x == cramped.position.x && roomy.move == cramped.move);
  }
  assert_int_equal(bk_combat_hash(worlds[0]), bk_combat_hash(worlds[1]));
  free(worlds[0]);
  free(worlds[1]);
}

static void a_full_queue_or_list_of_candidates_is_reported(void **state) {
  (void)state;
  bk_program *own = program_of("enemy Seer { brain { aim score 1; hit(circle(9), damage: 1); wait } }\n"
                               "enemy Mote { on hurt { emit(\"ouch\") }; brain { wait } }");
  bk_world_def def = bk_world_def_default();
  def.max_queued = def.max_candidates = 2;
  bk_world *world = combat_world_from(own, def, NULL);
  add_fighter(world, "Seer", 0, (bk_vec2){0, 0});
  for (int i = 0; i < 3; i++) add_fighter(world, "Mote", 1, (bk_vec2){2 + 2 * i, 0});
  assert_int_equal(bk_combat_step(world), BK_OK);
  unsigned full_pools = 0;
  int blows = 0;
  for (bk_happening what = {.size = sizeof what}; bk_combat_next_happening(world, &what);) {
    if (what.kind == BK_HAPPENING_NO_ROOM) full_pools |= 1U << what.pool;
    blows += what.kind == BK_HAPPENING_LANDED;
  }
  assert_int_equal(full_pools, 1U << BK_POOL_QUEUE | 1U << BK_POOL_CANDIDATES);
  assert_int_equal(blows, 3);
  free(world);
  bk_program_free(own);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(bad_fighters_are_refused),
      cmocka_unit_test(bad_calls_in_mid_fight_are_refused),
      cmocka_unit_test(a_world_with_no_layer_refuses_its_calls),
      cmocka_unit_test(a_full_pool_harms_only_its_side),
      cmocka_unit_test(a_call_with_no_world_or_no_place_for_its_answer_is_refused),
      cmocka_unit_test(questions_with_no_layer_to_answer_them_give_nothing),
      cmocka_unit_test(each_number_of_a_fighter_a_pose_and_a_strike_is_checked),
      cmocka_unit_test(the_worlds_own_calls_that_add_and_step_are_refused),
      cmocka_unit_test(each_field_of_the_layers_def_is_checked),
      cmocka_unit_test(each_obstacle_is_checked),
      cmocka_unit_test(the_layer_needs_an_aligned_block_and_an_untouched_world),
      cmocka_unit_test(a_world_takes_four_bots_and_each_as_a_player),
      cmocka_unit_test(a_full_list_of_happenings_changes_no_fight),
      cmocka_unit_test(a_full_queue_or_list_of_candidates_is_reported),
  };
  program = program_in_file(MENAGERIE);
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  bk_program_free(program);
  return failures;
}
