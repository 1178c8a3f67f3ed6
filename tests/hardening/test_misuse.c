// A game that gets the API wrong is told so, and the world comes to no harm.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "trial.h"

#define BAD_ARGUMENT(call) assert_int_equal(call, BK_ERROR_ARGUMENT)
#define STALE(call) assert_int_equal(call, BK_ERROR_STALE)
#define UNKNOWN(call) assert_int_equal(call, BK_ERROR_NAME)

static const char text[] = "token turn = 2\n"
                           "enemy E {\n"
                           "  input mood = 0; input spot = point(0, 0); input eager = false; var seen = 0\n"
                           "  move jab { windup 1f..3f; active 1f { hit(circle(1)) } }\n"
                           "  on hurt { emit(\"ouch\", damage: hurt.damage) }\n"
                           "  brain { seen = mood + spot.y + height; if eager { seen += 100 }; hold turn { jab } }\n"
                           "}";

static void null_pointers_and_short_structs_are_refused(void **state) {
  (void)state;
  trial t = trial_open(text);
  bk_value value = {.name = bk_name_of("mood")};
  bk_senses senses = {.size = sizeof senses};
  bk_intent intent = {.size = sizeof intent};
  bk_agent_def agent_def = bk_agent_def_default();
  bk_event event = {.size = sizeof event};
  bk_body body = {0};
  size_t size = 0;
  const bk_result results[] = {
      bk_agent_add(NULL, &agent_def, &t.agent),
      bk_agent_add(t.world, NULL, &t.agent),
      bk_agent_add(t.world, &agent_def, NULL),
      bk_agent_add(t.world, &(bk_agent_def){.size = 4}, &t.agent),
      bk_agent_add(t.world, &(bk_agent_def){.size = sizeof agent_def, .team = BK_MAX_TEAMS}, &t.agent),
      bk_agent_add(t.world, &(bk_agent_def){.size = sizeof agent_def, .team = -2}, &t.agent),
      bk_agent_remove(NULL, t.agent),
      bk_agent_sense(NULL, t.agent, &senses),
      bk_agent_sense(t.world, t.agent, NULL),
      bk_agent_sense(t.world, t.agent, &(bk_senses){0}),
      bk_agent_sense_for_bot(NULL, t.agent, &senses),
      bk_agent_sense_for_bot(t.world, t.agent, NULL),
      bk_agent_sense_for_bot(t.world, t.agent, &(bk_senses){0}),
      bk_agent_set(NULL, t.agent, value),
      bk_agent_get(NULL, t.agent, value.name, &value),
      bk_agent_get(t.world, t.agent, value.name, NULL),
      bk_agent_raise(NULL, t.agent, 1, NULL, 0),
      bk_agent_raise(t.world, t.agent, 1, NULL, 1),
      bk_agent_raise(t.world, t.agent, 1, &value, -1),
      bk_agent_report(NULL, t.agent, 1, BK_REPORT_HOLD),
      bk_agent_report(t.world, t.agent, 1, (bk_report)3),
      bk_agent_refuse_spawn(NULL, t.agent, 1, 1),
      bk_agent_refuse_spawn(t.world, t.agent, 1, -1),
      bk_agent_set_rate(NULL, t.agent, 1),
      bk_agent_intent(NULL, t.agent, &intent),
      bk_agent_intent(t.world, t.agent, NULL),
      bk_agent_intent(t.world, t.agent, &(bk_intent){0}),
      bk_agent_step(NULL, t.agent),
      bk_world_set_param(NULL, 1, value),
      bk_world_set_candidates(NULL, 0, &body, 1, sizeof body),
      bk_world_set_candidates(t.world, BK_MAX_TEAMS, &body, 1, sizeof body),
      bk_world_set_candidates(t.world, -1, &body, 1, sizeof body),
      bk_world_set_candidates(t.world, 0, NULL, 1, sizeof body),
      bk_world_set_candidates(t.world, 0, &body, -1, sizeof body),
      bk_world_set_candidates(t.world, 0, &body, 1, 8),
      bk_world_step(NULL),
      bk_world_advance(NULL, 1, NULL),
      bk_world_advance(t.world, -1, NULL),
      bk_world_begin(NULL),
      bk_world_run(NULL, 0),
      bk_world_run(t.world, -1),
      bk_world_run(t.world, 1),
      bk_world_end(NULL),
      bk_world_snapshot(NULL, NULL, 0, &size),
      bk_world_snapshot(t.world, NULL, 0, NULL),
      bk_world_restore(NULL, text, 99),
      bk_world_restore(t.world, NULL, 99),
      bk_world_save(NULL, NULL, 0, &size),
      bk_world_save(t.world, NULL, 0, NULL),
      bk_world_load(NULL, text, 99),
      bk_world_load(t.world, NULL, 99),
      bk_world_reload(NULL, t.world, NULL, 0),
      bk_world_reload(t.world, NULL, NULL, 0),
      bk_world_record(NULL, NULL, 0),
      bk_world_recording(NULL, &size),
      bk_world_recording(t.world, NULL),
      bk_replay_open(NULL, &(bk_replay *){NULL}),
      bk_replay_open(&(bk_replay_def){0}, &(bk_replay *){NULL}),
      bk_replay_open(&(bk_replay_def){.size = sizeof(bk_replay_def)}, NULL),
      bk_replay_step(NULL),
      bk_replay_seek(NULL, 0),
  };
  for (size_t i = 0; i < COUNT_OF(results); i++) {
    if (results[i] != BK_ERROR_ARGUMENT) fail_msg("call %zu gave: %s", i, bk_result_text(results[i]));
  }
  assert_false(bk_world_next_event(NULL, &event) || bk_world_next_event(t.world, NULL) ||
               bk_world_next_event(t.world, &(bk_event){0}) || bk_event_arg(NULL, 1) || bk_world_staging(NULL, 1) ||
               bk_world_next_changed(NULL, 0) || bk_agent_running(NULL, t.agent, NULL, 0) || bk_name_of(NULL) ||
               *bk_world_text(NULL, 1) || bk_replay_tick(NULL) || bk_replay_length(NULL) || bk_replay_world(NULL) ||
               bk_replay_program(NULL, 0));
  bk_replay_free(NULL);

  trial untouched = trial_open(text);
  trial_run(&untouched, 30);
  trial_run(&t, 30);
  trial_assert_same(&untouched, &t);
  trial_close(&untouched);
  trial_close(&t);
}

static void a_program_answers_only_sound_questions(void **state) {
  (void)state;
  bk_program *program = scene_compile("test.boss", text, NULL);
  bk_enemy_info enemy = {.size = sizeof enemy};
  bk_member_info member = {.size = sizeof member};
  bk_source source;
  bk_name name = bk_name_of("E");
  assert_false(bk_program_enemy(NULL, 0, &enemy) || bk_program_enemy(program, -1, &enemy) ||
               bk_program_enemy(program, 0, NULL) || bk_program_enemy(program, 0, &(bk_enemy_info){0}) ||
               bk_program_member(NULL, name, 0, &member) || bk_program_member(program, 1, 0, &member) ||
               bk_program_member(program, name, -1, &member) || bk_program_source(NULL, 0, &source) ||
               bk_program_source(program, 0, NULL) || bk_program_source(program, -1, &source) ||
               bk_program_diagnostic(NULL, 0, NULL) || bk_program_encounter(NULL, 0, NULL) ||
               bk_program_tick_rate(NULL) || *bk_program_text(NULL, name) || *bk_program_text(program, 1));
  for (int result = BK_OK; result <= BK_FINISHED; result++) {
    assert_string_not_equal(bk_result_text((bk_result)result), bk_result_text((bk_result)(result + 1)));
  }
  assert_false(bk_program_diagnostic(program, -1, &(bk_diagnostic){.size = sizeof(bk_diagnostic)}));
  assert_false(bk_program_encounter(program, -1, &(bk_encounter_info){.size = sizeof(bk_encounter_info)}));
  assert_string_equal(bk_verdict_text(BK_VERDICT_COOLDOWN), "ruled out by cooldown");
  assert_string_equal(bk_verdict_text(BK_VERDICT_FORCED + 1), "ruled out");
  for (int verdict = BK_VERDICT_OPEN; verdict <= BK_VERDICT_FORCED; verdict++)
    assert_string_not_equal(bk_verdict_text((bk_verdict)verdict), "ruled out");
  bk_program_free(program);
  bk_program_free(NULL);
}

static void a_bad_compile_def_is_refused(void **state) {
  (void)state;
  bk_source source = {"test.boss", text, sizeof text - 1};
  bk_compile_def defs[14];
  for (size_t i = 0; i < COUNT_OF(defs); i++)
    defs[i] = (bk_compile_def){.size = sizeof *defs, .source_count = 1, .sources = &source};
  defs[0].size = 8;
  defs[1].source_count = 0;
  defs[2].source_count = BKI_MAX_FILES + 1;
  defs[3].sources = NULL;
  defs[4].sources = &(bk_source){NULL, text, 1};
  defs[5].file_count = -1;
  defs[6].setting_count = 1;
  defs[7].setting_count = -1;
  defs[8].setting_count = 1;
  defs[8].settings = &(const char *){NULL};
  defs[9].tick_rate = -1;
  defs[10].tick_rate = BKI_MAX_TICK_RATE + 1;
  defs[11].explain = (bk_explain)3;
  defs[12].allocate = purse_allocate;
  bk_program *program = NULL;
  for (size_t i = 0; i + 1 < COUNT_OF(defs); i++) BAD_ARGUMENT(bk_compile(&defs[i], &program));
  BAD_ARGUMENT(bk_compile(NULL, &program));
  BAD_ARGUMENT(bk_compile(&defs[13], NULL));
  assert_null(program);
}

static void a_bad_world_def_or_block_is_refused(void **state) {
  (void)state;
  bk_program *program = scene_compile("test.boss", text, NULL);
  bk_program *slower = scene_compile("slow.boss", "tick_rate 30\nenemy Slow {}", NULL);
  const bk_program *programs[] = {program, slower, NULL};
  bk_world_def good = bk_world_def_default();
  good.programs = programs;
  good.program_count = 1;
  bk_world_def defs[15];
  for (size_t i = 0; i < COUNT_OF(defs); i++) defs[i] = good;
  defs[0].size = 8;
  defs[1].programs = NULL;
  defs[2].program_count = 0;
  defs[3].program_count = 2;
  defs[4].programs = programs + 2;
  defs[5].units_per_metre = 0;
  defs[6].units_per_metre = 1e300;
  defs[7].max_agents = 0;
  defs[8].max_agents = INT32_MAX;
  defs[9].max_queued = INT32_MAX;
  defs[10].max_candidates = -1;
  defs[11].event_bytes = INT32_MAX;
  defs[12].lanes = BKI_MAX_LANES + 1;
  defs[13].max_catch_up = 0;
  defs[14].staged_count = 1;
  size_t size = bk_world_size(&good);
  char *block = malloc(size + 1);
  bk_world *world = NULL;
  for (size_t i = 0; i < COUNT_OF(defs); i++) {
    assert_int_equal(bk_world_size(&defs[i]), 0);
    BAD_ARGUMENT(bk_world_init(&defs[i], block, size, &world));
  }
  BAD_ARGUMENT(bk_world_init(NULL, block, size, &world));
  BAD_ARGUMENT(bk_world_init(&good, NULL, size, &world));
  BAD_ARGUMENT(bk_world_init(&good, block + 1, size, &world));
  BAD_ARGUMENT(bk_world_init(&good, block, size, NULL));
  assert_int_equal(bk_world_init(&good, block, size - 1, &world), BK_ERROR_NO_SPACE);
  good.staged = &(bk_name){bk_name_of("seen")};
  good.staged_count = 1;
  UNKNOWN(bk_world_init(&good, block, size, &world));
  assert_null(world);
  free(block);
  bk_program_free(program);
  bk_program_free(slower);
}

static void stale_ids_and_unknown_names_give_errors(void **state) {
  (void)state;
  trial t = trial_open(text);
  bk_agent removed = trial_add(&t, "E", 0);
  assert_int_equal(bk_agent_remove(t.world, removed), BK_OK);
  bk_value value = {.name = bk_name_of("mood")};
  const bk_agent ids[] = {0, removed, removed + 1, t.agent + (1U << BKI_AGENT_INDEX_BITS), UINT32_MAX};
  for (size_t i = 0; i < COUNT_OF(ids); i++) {
    STALE(bk_agent_remove(t.world, ids[i]));
    STALE(bk_agent_sense(t.world, ids[i], &(bk_senses){.size = sizeof(bk_senses)}));
    STALE(bk_agent_sense_for_bot(t.world, ids[i], &(bk_senses){.size = sizeof(bk_senses)}));
    STALE(bk_agent_set(t.world, ids[i], value));
    STALE(bk_agent_get(t.world, ids[i], value.name, &value));
    STALE(bk_agent_raise(t.world, ids[i], bk_name_of("hurt"), NULL, 0));
    STALE(bk_agent_report(t.world, ids[i], 1, BK_REPORT_FAILED));
    STALE(bk_agent_refuse_spawn(t.world, ids[i], 1, 1));
    STALE(bk_agent_set_rate(t.world, ids[i], 1));
    STALE(bk_agent_intent(t.world, ids[i], &(bk_intent){.size = sizeof(bk_intent)}));
    STALE(bk_agent_step(t.world, ids[i]));
    assert_int_equal(bk_agent_running(t.world, ids[i], NULL, 0), 0);
  }
  trial_run(&t, 2);
  uint32_t serial = trial_intent(&t).move_serial;
  assert_int_equal(bk_agent_report(t.world, t.agent, serial, BK_REPORT_FAILED), BK_OK);
  trial_run(&t, 1);
  STALE(bk_agent_report(t.world, t.agent, serial, BK_REPORT_FAILED));
  STALE(bk_agent_report(t.world, t.agent, 0, BK_REPORT_FAILED));

  UNKNOWN(trial_set(&t, "nothing", 1));
  UNKNOWN(trial_set(&t, "speed", 1));
  UNKNOWN(trial_set(&t, "jab", 1));
  UNKNOWN(bk_agent_get(t.world, t.agent, bk_name_of("jab"), &value));
  UNKNOWN(bk_agent_get(t.world, t.agent, bk_name_of("nothing"), &value));
  UNKNOWN(bk_agent_get(t.world, t.agent, bk_name_of("owner.hp"), &value));
  UNKNOWN(bk_agent_raise(t.world, t.agent, bk_name_of("jab"), NULL, 0));
  UNKNOWN(bk_world_set_param(t.world, bk_name_of("E"), value));
  UNKNOWN(bk_world_set_param(t.world, bk_name_of("Nobody"), value));
  UNKNOWN(bk_agent_add(t.world, &(bk_agent_def){.size = sizeof(bk_agent_def), .enemy = 1}, &removed));
  trial_close(&t);
}

static void a_sense_can_be_set_and_read_back(void **state) {
  (void)state;
  trial t = trial_open("enemy E { var seen = 0; brain {\n"
                       "  seen = distance + target.hp + target.position.y + threat.time / 1s; wait 1f\n"
                       "} }");
  bk_senses senses = {.size = sizeof senses, .facing = {1, 0}, .hp = 1, .target = {.id = 1, .position = {3, 4}}};
  assert_int_equal(bk_agent_sense(t.world, t.agent, &senses), BK_OK);
  bk_value place;
  assert_int_equal(bk_agent_get(t.world, t.agent, bk_name_of("target.position"), &place), BK_OK);
  assert_true(place.type == BK_TYPE_POINT && place.x == 3 && place.y == 4);
  assert_true(trial_get(&t, "distance") == 5);
  assert_int_equal(trial_set(&t, "target.hp", 40), BK_OK);
  assert_true(trial_get(&t, "target.hp") == 40);
  assert_int_equal(trial_set(&t, "threat.time", 2), BK_OK);
  assert_true(trial_get(&t, "threat.time") == 2);
  trial_close(&t);
}

static void a_shorter_intent_is_written_only_as_far_as_its_size(void **state) {
  (void)state;
  trial t = trial_open(text);
  assert_int_equal(bk_world_step(t.world), BK_OK);
  trial_drain(&t);
  assert_int_equal(bk_world_step(t.world), BK_OK);
  bk_intent intent = {.size = offsetof(bk_intent, leap_to), .leap_peak = 7};
  assert_int_equal(bk_agent_intent(t.world, t.agent, &intent), BK_OK);
  assert_true(intent.move == bk_name_of("jab") && intent.leap_peak == 7);
  STALE(bk_agent_intent(t.world, t.agent + 1, &intent));
  trial_close(&t);
}

static void a_point_is_checked_in_both_its_parts(void **state) {
  (void)state;
  trial t = trial_open(
      "enemy E { param post = point(1, 2); on hurt { emit(\"ouch\", at: hurt.from) }; brain { go_to(post) } }");
  bk_value from = {.name = bk_name_of("from"), .y = NAN};
  bk_value post = {.name = bk_name_of("post"), .y = INFINITY};
  assert_int_equal(bk_agent_raise(t.world, t.agent, bk_name_of("hurt"), &from, 1), BK_ERROR_NOT_FINITE);
  assert_int_equal(bk_world_set_param(t.world, bk_name_of("E"), post), BK_ERROR_NOT_FINITE);
  trial_run(&t, 1);
  assert_int_equal(trial_count(&t, BK_EVENT_EMIT, NULL), 0);
  assert_true(trial_get(&t, "post") == 1);
  trial_close(&t);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(null_pointers_and_short_structs_are_refused),
      cmocka_unit_test(a_program_answers_only_sound_questions),
      cmocka_unit_test(a_bad_compile_def_is_refused),
      cmocka_unit_test(a_bad_world_def_or_block_is_refused),
      cmocka_unit_test(stale_ids_and_unknown_names_give_errors),
      cmocka_unit_test(a_sense_can_be_set_and_read_back),
      cmocka_unit_test(a_shorter_intent_is_written_only_as_far_as_its_size),
      cmocka_unit_test(a_point_is_checked_in_both_its_parts),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
