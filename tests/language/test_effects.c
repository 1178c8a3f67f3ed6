// What the language asks of the game, which a `test` block cannot see: events and intent.
#include "support/scene.h"

#include <math.h>
#include <stdio.h>

#define assert_close(a, b) assert_true(fabs((a) - (b)) < 1e-6)

static bk_program *program;
static scene s;

static void open_rooted(const char *enemy) {
  scene_open(&s, program, enemy, 1);
  s.is_rooted = true;
}

static int close_scene(void **state) {
  (void)state;
  scene_close(&s);
  return 0;
}

static void a_hit_stays_open_until_its_stage_ends(void **state) {
  (void)state;
  open_rooted("Striker");
  const bk_event *hit = scene_run_until(&s, BK_EVENT_HIT_OPENED, "combo", 9);
  assert_int_equal(s.tick, 2);
  assert_int_equal(hit->detail, BK_SHAPE_ARC);
  assert_close(scene_arg(hit, "reach").x, 2.5);
  assert_close(scene_arg(hit, "width").x, 120);
  assert_close(scene_arg(hit, "damage").x, 30);
  assert_close(scene_arg(hit, "poise").x, 20);
  assert_close(scene_arg(hit, "fire").x, 4);
  uint32_t serial = hit->serial;
  assert_int_equal(scene_run_until(&s, BK_EVENT_HIT_CLOSED, NULL, 9)->serial, serial);
  assert_int_equal(s.tick, 5);
  assert_int_equal(scene_event(&s, BK_EVENT_HIT_OPENED, NULL)->detail, BK_SHAPE_BOX);
}

static void a_placed_hit_is_left_to_the_game(void **state) {
  (void)state;
  open_rooted("Striker");
  const bk_event *hit = scene_run_until(&s, BK_EVENT_HIT_PLACED, "combo", 9);
  assert_close(scene_arg(hit, "at").y, 2);
  assert_close(scene_arg(hit, "delay").x, 0.5);
  assert_close(scene_arg(hit, "lasts").x, 2);
  assert_int_equal(hit->detail, BK_SHAPE_CIRCLE);
  assert_null(scene_run_until(&s, BK_EVENT_HIT_CLOSED, NULL, 60));
}

static void an_abort_closes_the_hit_before_anything_new_starts(void **state) {
  (void)state;
  open_rooted("Striker");
  scene_run(&s, 3);
  assert_int_equal(bk_agent_raise(s.world, s.agent, bk_name_of("hurt"), NULL, 0), BK_OK);
  scene_run(&s, 1);
  const bk_event *closed = scene_event(&s, BK_EVENT_HIT_CLOSED, NULL);
  const bk_event *ended = scene_event(&s, BK_EVENT_MOVE_ENDED, "combo");
  const bk_event *began = scene_event(&s, BK_EVENT_MOVE_BEGAN, "flinch");
  assert_int_equal(ended->detail, BK_OUTCOME_ABORTED);
  assert_true(closed->sequence < ended->sequence && ended->sequence < began->sequence);
}

static void a_move_shows_its_name_and_tags(void **state) {
  (void)state;
  open_rooted("Striker");
  scene_run(&s, 1);
  const bk_name expected[] = {bk_name_of("combo"), bk_name_of("slash"), bk_name_of("big"), 0};
  assert_memory_equal(s.intent.doing, expected, sizeof expected);
}

static void effects_carry_their_arguments(void **state) {
  (void)state;
  static const struct {
    bk_event_kind kind;
    const char *name, *argument;
    double x;
  } expected[] = {
      {BK_EVENT_SHOT, NULL, "damage", 6},
      {BK_EVENT_SHOT, NULL, "speed", 9},
      {BK_EVENT_SHOT, NULL, "count", 5},
      {BK_EVENT_SHOT, NULL, "spread", 50},
      {BK_EVENT_SHOT, NULL, "angle", 10},
      {BK_EVENT_SHOT, NULL, "at", 5},
      {BK_EVENT_SHOT, NULL, "fire", 2},
      {BK_EVENT_HEAL, NULL, "amount", 40},
      {BK_EVENT_HEAL, NULL, "fire", 3},
      {BK_EVENT_SPAWN, "Striker", "count", 2},
      {BK_EVENT_SPAWN, "Striker", "at", 3},
      {BK_EVENT_EMIT, "roar", "volume", 11},
      {BK_EVENT_EMIT, "roar", "spot", 5},
      {BK_EVENT_ACTION_BEGAN, "bow", "depth", 3},
      {BK_EVENT_ACTION_BEGAN, "bow", "pause", 0.5},
  };
  open_rooted("Caster");
  scene_run(&s, 1);
  for (size_t i = 0; i < sizeof expected / sizeof *expected; i++) {
    const bk_event *event = scene_event(&s, expected[i].kind, expected[i].name);
    assert_close(scene_arg(event, expected[i].argument).x, expected[i].x);
  }
  bk_value line = scene_arg(scene_event(&s, BK_EVENT_EMIT, "roar"), "line");
  assert_string_equal(bk_world_text(s.world, (bk_name)line.x), "begone");
}

static void an_action_lasts_until_the_game_reports(void **state) {
  (void)state;
  open_rooted("Caster");
  uint32_t serial = scene_run_until(&s, BK_EVENT_ACTION_BEGAN, "bow", 1)->serial;
  assert_null(scene_run_until(&s, BK_EVENT_ACTION_ENDED, "bow", 60));
  assert_int_equal(bk_agent_report(s.world, s.agent, serial, BK_REPORT_FAILED), BK_OK);
  scene_run(&s, 1);
  assert_close(scene_get(&s, s.agent, "refused"), 1);
}

static void stages_turn_advance_and_steer(void **state) {
  (void)state;
  // One row a tick. The target lies along +y, and the body faces +x.
  static const struct {
    double effort, turn_rate, facing_y;
    bk_vec2 velocity;
    uint32_t flags;
  } ticks[] = {
      {.effort = 0.5},
      {.effort = 0.5},
      {.effort = 0.5, .turn_rate = 180, .facing_y = 1},
      {.effort = 0.25, .turn_rate = 90, .facing_y = 1},
      {.turn_rate = 360, .facing_y = -1},
      {.velocity = {4, 0}},
      {.velocity = {0, -2}},
      {.effort = 0.5, .velocity = {0, 1.5}, .turn_rate = NAN},
      {.effort = 1, .velocity = {0, 3}, .turn_rate = NAN},
      {.flags = BK_INTENT_INVULNERABLE},
      {.flags = BK_INTENT_BLOCKING},
      {.flags = BK_INTENT_PARRYING},
      {.flags = BK_INTENT_ARMORED},
  };
  open_rooted("Mover");
  s.senses.target.position = (bk_vec2){0, 5};
  for (size_t i = 0; i < sizeof ticks / sizeof *ticks; i++) {
    scene_set(&s, "effort", ticks[i].effort, 0);
    scene_run(&s, 1);
    assert_close(scene_distance(s.intent.velocity, ticks[i].velocity), 0);
    assert_int_equal(s.intent.flags, ticks[i].flags);
    if (!isnan(ticks[i].turn_rate)) assert_close(s.intent.turn_rate, ticks[i].turn_rate);
    if (ticks[i].turn_rate > 0) assert_close(s.intent.facing.y, ticks[i].facing_y);
  }
}

static void a_stage_keeps_the_draws_made_on_entry(void **state) {
  (void)state;
  open_rooted("Jitterer");
  scene_run(&s, 1);
  double drawn = s.intent.advance.x;
  scene_run(&s, 59);
  assert_true(drawn >= 1 && s.intent.advance.x == drawn);
  scene_run(&s, 1);
  assert_true(s.intent.advance.x != drawn);
}

static void steering_turns_on_the_spot_and_then_keeps_its_pace(void **state) {
  (void)state;
  open_rooted("Stalker");
  s.senses.facing = bk_direction_of(31);
  scene_run(&s, 1);
  assert_close(s.intent.speed, 0);
  assert_close(s.intent.turn_rate, 360);
  s.senses.facing = bk_direction_of(29);
  scene_run(&s, 1);
  assert_close(scene_distance(s.intent.velocity, (bk_vec2){1.2, 0}), 0);
}

static void retreat_goes_straight_away(void **state) {
  (void)state;
  scene_open(&s, program, "Coward", 1);
  scene_run(&s, 120);
  assert_true(scene_distance(s.senses.position, (bk_vec2){-3, 0}) < 0.1);
}

static void strafe_circles_the_target_facing_it(void **state) {
  (void)state;
  scene_open(&s, program, "Circler", 1);
  scene_run(&s, 300);
  bk_vec2 before = s.senses.position;
  scene_run(&s, 60);
  bk_vec2 to_target = {5 - s.senses.position.x, -s.senses.position.y};
  assert_true(scene_distance(before, s.senses.position) > 2);
  assert_true(fabs(scene_length(to_target) - 3) < 0.1);
  assert_true(scene_angle_between(to_target, s.senses.facing) < 5);
}

static void wander_stays_around_home(void **state) {
  (void)state;
  scene_open(&s, program, "Rambler", 1);
  double farthest = 0;
  for (; s.tick < 3600; scene_run(&s, 1)) farthest = fmax(farthest, scene_length(s.senses.position));
  assert_true(farthest > 1.5 && farthest < 2.1);
}

static void going_and_looking_are_separate(void **state) {
  (void)state;
  open_rooted("Backpedaller");
  scene_run(&s, 2);
  assert_close(s.intent.velocity.x, -3);
  assert_close(s.intent.facing.y, 1);
}

static void steering_fails_if_the_game_finds_no_way(void **state) {
  (void)state;
  open_rooted("Lost");
  scene_run(&s, 5);
  assert_close(scene_get(&s, s.agent, "gave_up"), 0);
  assert_int_equal(bk_agent_report(s.world, s.agent, s.intent.steering_serial, BK_REPORT_FAILED), BK_OK);
  scene_run(&s, 1);
  assert_close(scene_get(&s, s.agent, "gave_up"), 1);
}

static int first_fault(const char *enemy) {
  open_rooted(enemy);
  const bk_event *fault = scene_run_until(&s, BK_EVENT_FAULT, NULL, 1);
  scene_close(&s);
  return fault ? fault->detail : 0;
}

static void faults_are_reported(void **state) {
  (void)state;
  assert_int_equal(first_fault("Restless"), BK_FAULT_TOO_MUCH_WORK);
  assert_int_equal(first_fault("Unnumbered"), BK_FAULT_NOT_A_NUMBER);
  // Scores after a zero are not evaluated, so this one's second score gives no fault.
  assert_int_equal(first_fault("Vetoed"), 0);
}

static void a_drawn_count_is_whole_inside_a_formula_and_both_ends_come_up(void **state) {
  (void)state;
  static const char *const counts[] = {"(1..2) + 1", "4 - (1..2)", "min(2..3, 9)", "max(2..3, 1)",
                                       "if has_target then 2..3 else 9"};
  static scene volleys;
  for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
    char text[128];
    snprintf(text, sizeof text, "enemy E { brain { shoot(count: %s); wait 1f } }", counts[i]);
    bk_program *own = scene_compile("test.boss", text, NULL);
    scene_open(&volleys, own, "E", 1);
    int threes = 0;
    for (int tick = 0; tick < 40; tick++) {
      double count = scene_arg(scene_run_until(&volleys, BK_EVENT_SHOT, NULL, 1), "count").x;
      assert_true(count == 2 || count == 3);
      threes += count == 3;
    }
    assert_in_range(threes, 10, 30);
    scene_close(&volleys);
    bk_program_free(own);
  }
}

static void solo_reaches_an_option_through_trees_and_branches(void **state) {
  (void)state;
  static const char text[] = "enemy E {\n"
                             "  move jab; move kick; move rest\n"
                             "  tree strike { choose random { jab weight 9; kick when health < 1% } }\n"
                             "  tree fight { if not has_target { rest } else { try { strike } } }\n"
                             "  brain { choose random { rest weight 9; fight } }\n"
                             "}";
  static scene alone;
  bk_compile_def def = bk_compile_def_default();
  def.sources = &(bk_source){"test.boss", text, sizeof text - 1};
  def.source_count = 1;
  def.solo = "kick";
  bk_program *own = NULL;
  assert_int_equal(bk_compile(&def, &own), BK_OK);
  scene_open(&alone, own, "E", 1);
  for (int tick = 0; tick < 20; tick++) assert_non_null(scene_run_until(&alone, BK_EVENT_MOVE_BEGAN, "kick", 1));
  scene_close(&alone);
  bk_program_free(own);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_teardown(a_hit_stays_open_until_its_stage_ends, close_scene),
      cmocka_unit_test_teardown(a_placed_hit_is_left_to_the_game, close_scene),
      cmocka_unit_test_teardown(an_abort_closes_the_hit_before_anything_new_starts, close_scene),
      cmocka_unit_test_teardown(a_move_shows_its_name_and_tags, close_scene),
      cmocka_unit_test_teardown(effects_carry_their_arguments, close_scene),
      cmocka_unit_test_teardown(an_action_lasts_until_the_game_reports, close_scene),
      cmocka_unit_test_teardown(stages_turn_advance_and_steer, close_scene),
      cmocka_unit_test_teardown(a_stage_keeps_the_draws_made_on_entry, close_scene),
      cmocka_unit_test_teardown(steering_turns_on_the_spot_and_then_keeps_its_pace, close_scene),
      cmocka_unit_test_teardown(retreat_goes_straight_away, close_scene),
      cmocka_unit_test_teardown(strafe_circles_the_target_facing_it, close_scene),
      cmocka_unit_test_teardown(wander_stays_around_home, close_scene),
      cmocka_unit_test_teardown(going_and_looking_are_separate, close_scene),
      cmocka_unit_test_teardown(steering_fails_if_the_game_finds_no_way, close_scene),
      cmocka_unit_test(faults_are_reported),
      cmocka_unit_test(a_drawn_count_is_whole_inside_a_formula_and_both_ends_come_up),
      cmocka_unit_test(solo_reaches_an_option_through_trees_and_branches),
  };
  program = scene_compile_file("tests/language/support/effects.boss");
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  bk_program_free(program);
  return failures;
}
