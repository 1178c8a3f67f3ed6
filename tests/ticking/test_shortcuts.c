// The compiler and the runtime skip work that cannot matter. Each test here looks for a case in which it would.
#include "support/scene.h"

#include <math.h>
#include <string.h>

#define TICKS 3000

// Explanations turn off screening, the dropping of beaten options and the joining of curves to scores.
static bk_program *compile_at(const char *text, bk_explain explain) {
  bk_compile_def def = bk_compile_def_default();
  def.sources = &(bk_source){"shortcuts.boss", text, strlen(text)};
  def.source_count = 1;
  def.explain = explain;
  bk_program *program = NULL;
  bk_diagnostic problem = {.size = sizeof problem};
  if (bk_compile(&def, &program) != BK_OK && bk_program_diagnostic(program, 0, &problem)) fail_msg("%s", problem.text);
  return program;
}

// Runs enemy E on inputs in -2..9, refusing one move in four so that it must choose again. Hashes what it does.
static uint64_t hash_of_run(const char *text, bk_explain explain, int *faults) {
  bk_program *program = compile_at(text, explain);
  scene s;
  scene_open(&s, program, "E", 1);
  uint64_t hash = 0;
  uint32_t r = 1;
  for (int tick = 0; tick < TICKS; tick++) {
    r = r * 1664525U + 1013904223U;
    scene_set(&s, "x", (int)(r >> 24) % 12 - 2, 0);
    scene_set(&s, "y", (int)(r >> 16 & 255) % 12 - 2, 0);
    scene_run(&s, 1);
    for (const bk_event *event = s.events; event != s.events + s.event_count; event++) {
      if (event->kind < BK_EVENT_DECISION) hash = (hash * 31 + event->kind) * 31 + event->name + event->tick;
      *faults += event->kind == BK_EVENT_FAULT;
    }
    if (s.intent.move_serial && (r >> 12) % 4 == 0)
      bk_agent_report(s.world, s.agent, s.intent.move_serial, BK_REPORT_FAILED);
  }
  scene_close(&s);
  bk_program_free(program);
  return hash;
}

// Returns how many faults there were.
static int run_both_ways(const char *text) {
  int faults[2] = {0, 0};
  assert_int_equal(hash_of_run(text, BK_EXPLAIN_NOTHING, &faults[0]),
                   hash_of_run(text, BK_EXPLAIN_CHOICES, &faults[1]));
  return faults[0];
}

#define CHOOSING(mode, options)                                                                                        \
  "enemy E { input x = 0; input y = 0; move a; move b; move c; move d; brain { choose " mode " {\n" options "} } }"

static void screened_rules_choose_as_unscreened_ones_do(void **state) {
  (void)state;
  run_both_ways(CHOOSING("first", "a when x == 0 and y > 3\n b when x > 5 and chance(50%) max_streak 2\n"
                                  "c when y != 2 cooldown 3f\n d when x <= 7\n"));
}

static void joined_curves_and_beaten_options_choose_as_full_scoring_does(void **state) {
  (void)state;
  run_both_ways(CHOOSING("best", "a score rise(x, 0, 8), pow(fall(y, 1, 7), 2)\n"
                                 "b score pow(rise(x, 2, 6), 2), logistic(y, 4, 0.8), near(x, 5, 6)\n"
                                 "c score rise(x, 0, 9) * fall(y, 0, 9), min(y, 0.9)\n"
                                 "d score pow(near(y, 3, 5), 2), 20%\n"));
}

static void a_beaten_option_still_makes_its_draws_and_reports_its_faults(void **state) {
  (void)state;
  run_both_ways(CHOOSING("best", "a score rise(x, -3, 8)\n b score 30%, 0..1\n c score 0..1\n"));
  assert_true(run_both_ways(CHOOSING("best", "a score 90%\n b score 10%, sqrt(x), rise(y, 0, 9)\n")) > 0);
}

#define WATCHING(last)                                                                                                 \
  "enemy E { brain {\n"                                                                                                \
  "  wait until health < 50%; emit(\"1\"); wait until target.health < 50%; emit(\"2\")\n"                              \
  "  wait until target.stage == windup; emit(\"3\")\n"                                                                 \
  "  wait until not has_target; emit(\"4\"); " last " } }"

static void expect_a_waking_for_each_sense(const char *text) {
  bk_program *program = compile_at(text, BK_EXPLAIN_NOTHING);
  scene s;
  scene_open(&s, program, "E", 1);
  static const char *const texts[] = {"1", "2", "3", "4"};
  for (int i = 0; i < 4; i++) {
    assert_null(scene_run_until(&s, BK_EVENT_EMIT, NULL, 5));
    if (i == 0) s.senses.hp = 10;
    if (i == 1) s.senses.target.hp = 10;
    if (i == 2) s.senses.target.stage = BK_STAGE_WINDUP;
    if (i == 3) s.senses.target.id = 0;
    assert_non_null(scene_run_until(&s, BK_EVENT_EMIT, texts[i], 1));
  }
  scene_close(&s);
  bk_program_free(program);
}

static void a_sleeping_agent_wakes_for_each_sense_that_it_watches(void **state) {
  (void)state;
  expect_a_waking_for_each_sense(WATCHING("wait"));
  expect_a_waking_for_each_sense(WATCHING("approach"));
}

#define SEEN                                                                                                           \
  "emit(\"seen\", a: position, b: facing, c: target.position, d: distance, e: bearing, f: has_target, g: health, "     \
  "h: hp, i: target.health, j: target.stage == windup, k: min(threat.time, 9s), l: threat.position)\n wait 1f"

// Changes one sense in every few calls, now and then to something that must be refused.
static void disturb(bk_senses *senses, uint32_t r) {
  double *numbers[] = {&senses->position.x,        &senses->facing.x,  &senses->facing.y,      &senses->hp,
                       &senses->target.position.y, &senses->target.hp, &senses->target.max_hp, &senses->threat_time,
                       &senses->threat_position.x};
  static const double values[] = {0, 0, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 100, 1e300, INFINITY, NAN};
  uint32_t which = r >> 28;
  if (which < 9) *numbers[which] = values[r >> 20 & 15];
  if (which == 9) senses->target.id = r >> 20 & 3;
  if (which == 10) senses->target.stage = (bk_stage)(r >> 20 & 3);
  if (which == 11) senses->threatened = r >> 20 & 1;
  if (senses->hp == 0) senses->hp = 50;
}

static uint64_t hash_of_senses(const char *text, bk_result (*sense)(bk_world *, bk_agent, const bk_senses *)) {
  bk_program *program = compile_at(text, BK_EXPLAIN_NOTHING);
  scene s;
  scene_open(&s, program, "E", 1);
  uint64_t hash = 0;
  int seen = 0;
  uint32_t r = 1;
  for (int tick = 0; tick < TICKS; tick++) {
    r = r * 1664525U + 1013904223U;
    disturb(&s.senses, r);
    hash = hash * 31 + sense(s.world, s.agent, &s.senses);
    assert_int_equal(bk_world_step(s.world), BK_OK);
    for (bk_event event = {.size = sizeof event}; bk_world_next_event(s.world, &event); seen++) {
      uint8_t bytes[sizeof(bk_value)];
      hash = hash * 31 + event.name;
      for (int i = 0; i < event.arg_count; i++) {
        memcpy(bytes, &event.args[i], sizeof bytes);
        for (size_t at = 0; at < sizeof bytes; at++) hash = hash * 31 + bytes[at];
      }
    }
  }
  assert_true(seen >= TICKS);
  scene_close(&s);
  bk_program_free(program);
  return hash;
}

// Reading `height` shuts an enemy or a bot out of the short way.
static void senses_taken_the_short_way_are_those_taken_in_full(void **state) {
  (void)state;
#define ENEMY(more) "enemy E { on target_changed { emit(\"new\") }; brain { " more SEEN " } }"
#define BOT(more) "player P { brain { wait } }\n bot E for P { " more SEEN " }"
  assert_int_equal(hash_of_senses(ENEMY(""), bk_agent_sense),
                   hash_of_senses(ENEMY("wait until height == 0\n"), bk_agent_sense));
  assert_int_equal(hash_of_senses(BOT(""), bk_agent_sense_for_bot),
                   hash_of_senses(BOT("wait until height == 0\n"), bk_agent_sense_for_bot));
}

static void a_timer_declared_before_a_meter_sees_it_before_it_regenerates(void **state) {
  (void)state;
  bk_program *program = compile_at("enemy E { timer early while fuel < 2; meter fuel max 9 regen 60\n"
                                   "  timer late while fuel < 2\n"
                                   "  brain { fuel = 0; early = 9f; late = 9f; wait 5f\n"
                                   "    if late - early == 1f { emit(\"in order\") }; wait } }",
                                   BK_EXPLAIN_NOTHING);
  scene s;
  scene_open(&s, program, "E", 1);
  assert_non_null(scene_run_until(&s, BK_EVENT_EMIT, "in order", 10));
  scene_close(&s);
  bk_program_free(program);
}

static void a_handler_on_an_input_fires_when_it_is_set_and_when_its_state_is_entered(void **state) {
  (void)state;
  bk_program *program = compile_at("enemy E { input alarm = false; brain {\n"
                                   "  state one { when alarm { emit(\"one\") }; on hurt { goto two }; wait 1f }\n"
                                   "  state two { when alarm { emit(\"two\") }; wait 1f } } }",
                                   BK_EXPLAIN_NOTHING);
  scene s;
  scene_open(&s, program, "E", 1);
  assert_null(scene_run_until(&s, BK_EVENT_EMIT, NULL, 5));
  scene_set(&s, "alarm", 1, 0);
  assert_non_null(scene_run_until(&s, BK_EVENT_EMIT, "one", 1));
  assert_null(scene_run_until(&s, BK_EVENT_EMIT, NULL, 5));
  assert_int_equal(bk_agent_raise(s.world, s.agent, bk_name_of("hurt"), NULL, 0), BK_OK);
  assert_non_null(scene_run_until(&s, BK_EVENT_EMIT, "two", 1));
  scene_close(&s);
  bk_program_free(program);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(screened_rules_choose_as_unscreened_ones_do),
      cmocka_unit_test(joined_curves_and_beaten_options_choose_as_full_scoring_does),
      cmocka_unit_test(a_beaten_option_still_makes_its_draws_and_reports_its_faults),
      cmocka_unit_test(a_sleeping_agent_wakes_for_each_sense_that_it_watches),
      cmocka_unit_test(senses_taken_the_short_way_are_those_taken_in_full),
      cmocka_unit_test(a_timer_declared_before_a_meter_sees_it_before_it_regenerates),
      cmocka_unit_test(a_handler_on_an_input_fires_when_it_is_set_and_when_its_state_is_entered),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
