// The parts of the language that need several agents, a bot or an encounter, and the tests that must fail.
#include "support/scene.h"

#include <math.h>

static bk_program *program;
static scene s;

static int close_scene(void **state) {
  (void)state;
  scene_close(&s);
  return 0;
}

static long ticks_in(bk_agent agent, const char *name) {
  return lround(scene_get(&s, agent, name) * 60);
}

static long number_in(bk_agent agent, const char *name) {
  return lround(scene_get(&s, agent, name));
}

static void tokens_are_first_come_first_served_within_a_team(void **state) {
  (void)state;
  scene_open(&s, program, "Queuer", 1);
  scene_set(&s, "pause", 0.1, 0);
  bk_agent early = scene_add(&s, "Queuer", 0);
  bk_agent next = scene_add(&s, "Queuer", 0);
  bk_agent ally = scene_add(&s, "FriendlyQueuer", 0);
  scene_run(&s, 60);
  assert_int_equal(ticks_in(early, "served_at"), 1);
  assert_int_equal(ticks_in(next, "served_at"), 12);
  assert_int_equal(ticks_in(s.agent, "served_at"), 23);
  assert_int_equal(ticks_in(ally, "served_at"), 1);
}

static void death_returns_the_token(void **state) {
  (void)state;
  scene_open(&s, program, "Queuer", 1);
  bk_agent next = scene_add(&s, "Queuer", 0);
  scene_run(&s, 4);
  s.senses.hp = 0;
  scene_run(&s, 60);
  assert_int_equal(ticks_in(next, "served_at"), 5);
}

static void events_pass_between_owner_and_spawns_by_name(void **state) {
  (void)state;
  scene_open(&s, program, "Captain", 1);
  scene_run(&s, 1);
  bk_agent soldier = scene_add(&s, "Soldier", s.agent);
  scene_add(&s, "Soldier", s.agent);
  scene_add(&s, "Soldier", 0);
  scene_run(&s, 20);
  assert_int_equal(ticks_in(s.agent, "answered_at"), 7);
  assert_int_equal(number_in(s.agent, "sum"), 8);
  assert_int_equal(number_in(s.agent, "troops"), 2);
  assert_int_equal(bk_agent_remove(s.world, soldier), BK_OK);
  scene_run(&s, 1);
  assert_int_equal(number_in(s.agent, "troops"), 1);
}

static void the_owner_is_sensed_as_the_target_is(void **state) {
  (void)state;
  scene_open(&s, program, "Squire", 1);
  s.senses.owner = (bk_body){.id = 2, .position = {0, 4}, .facing = {0, -1}, .height = 2, .hp = 20, .max_hp = 80};
  s.senses.owner.stage = BK_STAGE_RECOVER;
  s.senses.owner.visible = true;
  scene_run(&s, 1);
  assert_false(number_in(s.agent, "reads_owner"));
  s.senses.owner.doing[0] = bk_name_of("drink");
  scene_run(&s, 1);
  assert_true(number_in(s.agent, "reads_owner"));
}

static void aim_takes_the_best_candidate(void **state) {
  (void)state;
  const bk_body candidates[] = {
      {.id = 1, .position = {5, 0}, .hp = 100, .max_hp = 100},
      {.id = 2, .position = {0, 6}, .hp = 50, .max_hp = 100},
      {.id = 3, .position = {0, 19}, .hp = 40, .max_hp = 100},
  };
  scene_open(&s, program, "Hunter", 1);
  assert_int_equal(bk_world_set_candidates(s.world, 0, candidates, 3, sizeof *candidates), BK_OK);
  scene_run(&s, 5);
  long changes = number_in(s.agent, "changes");
  assert_non_null(scene_run_until(&s, BK_EVENT_AIMED, NULL, 1));
  assert_int_equal(s.intent.target, 2);
  s.senses.target = candidates[1];
  scene_run(&s, 5);
  assert_int_equal(number_in(s.agent, "changes"), changes + 1);
}

// The player's own target stays 5 away; only the bot sees it come to 2, on tick 3.
static void run_bot(const char *bot) {
  scene_open(&s, program, bot, 1);
  bk_senses seen = s.senses;
  assert_int_equal(bk_agent_sense_for_bot(s.world, s.agent, &seen), BK_OK);
  scene_run(&s, 3);
  seen.target.position.x = 2;
  assert_int_equal(bk_agent_sense_for_bot(s.world, s.agent, &seen), BK_OK);
  scene_run(&s, 7);
  assert_int_equal(number_in(s.agent, "rounds"), 10);
}

static void a_bot_plays_through_inputs_on_its_own_senses(void **state) {
  (void)state;
  run_bot("Cautious");
  assert_int_equal(ticks_in(s.agent, "jumped_at"), 3);
  assert_int_equal(ticks_in(s.agent, "reaction"), 15);
  assert_false(number_in(s.agent, "jump"));
}

static void a_bot_inherits_statements_and_changes_params(void **state) {
  (void)state;
  run_bot("Sluggish");
  assert_int_equal(ticks_in(s.agent, "jumped_at"), -1);
  assert_int_equal(ticks_in(s.agent, "reaction"), 24);
}

static void an_encounter_lists_its_entrants(void **state) {
  (void)state;
  bk_encounter_info kennels = {.size = sizeof kennels};
  assert_true(bk_program_encounter(program, 0, &kennels));
  assert_true(kennels.width == 24 && kennels.depth == 30 && kennels.limit == 90);
  assert_int_equal(kennels.wave_count, 2);
  assert_int_equal(kennels.entrant_count, 3);
  const bk_entrant *entrants = kennels.entrants;
  assert_true(entrants[0].enemy == bk_name_of("FriendlyQueuer") && entrants[0].wave == -1);
  assert_true(entrants[1].wave == 0 && entrants[1].count == 9 && !entrants[1].is_placed);
  assert_true(entrants[2].wave == 1 && entrants[2].count == 1 && entrants[2].is_placed && entrants[2].at.y == 8);
}

static void tests_can_fail(void **state) {
  (void)state;
  bk_program *failing = scene_compile_file("tests/language/support/must_fail.boss");
  bk_enemy_info test = {.size = sizeof test};
  int count = 0;
  for (int i = 0; bk_program_enemy(failing, i, &test); i++) {
    if (test.role != BK_ROLE_TEST) continue;
    bk_place place;
    if (scene_test_passes(failing, test.name, &place)) fail_msg("\"%s\" passed", test.text);
    count++;
  }
  assert_int_equal(count, 6);
  bk_program_free(failing);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_teardown(tokens_are_first_come_first_served_within_a_team, close_scene),
      cmocka_unit_test_teardown(death_returns_the_token, close_scene),
      cmocka_unit_test_teardown(events_pass_between_owner_and_spawns_by_name, close_scene),
      cmocka_unit_test_teardown(the_owner_is_sensed_as_the_target_is, close_scene),
      cmocka_unit_test_teardown(aim_takes_the_best_candidate, close_scene),
      cmocka_unit_test_teardown(a_bot_plays_through_inputs_on_its_own_senses, close_scene),
      cmocka_unit_test_teardown(a_bot_inherits_statements_and_changes_params, close_scene),
      cmocka_unit_test(an_encounter_lists_its_entrants),
      cmocka_unit_test(tests_can_fail),
  };
  program = scene_compile_file("tests/language/support/company.boss");
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  bk_program_free(program);
  return failures;
}
