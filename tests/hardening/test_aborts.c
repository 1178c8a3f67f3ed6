// Stopping, restarting, restoring and reloading an agent, inside every kind of statement and on every tick of a swing.
#include <stdlib.h>
#include <string.h>

#include "trial.h"

enum { SWING_BEGINS = 1, SWING_TICKS = 6, SAVE_BYTES = 8192 };

static const char swinger[] = "token turn = 1\n"
                              "token never = 0\n"
                              "enemy Rival { brain { wait 1f; hold turn { emit(\"my turn\"); wait } } }\n"
                              "enemy E {\n"
                              "  input stop = false\n"
                              "  event flinch; event leave\n"
                              "  move swing { windup 2f; active 2f { hit(circle(1)) }; recover %df }\n"
                              "  move next { active 99f }\n"
                              "  tree attack { hold turn { swing } }\n"
                              "  on flinch { interrupt next }\n"
                              "  on leave { goto after }\n"
                              "  brain {\n"
                              "    state fight { state inner { %s; next } }\n"
                              "    state after { next }\n"
                              "  }\n"
                              "}";

typedef enum cause { BY_INPUT, BY_INTERRUPT, BY_GOTO, BY_DEATH, BY_REMOVAL } cause;

static const struct {
  cause by;
  const char *around;
} aborts[] = {
    {BY_INTERRUPT, "%s"},
    {BY_GOTO, "%s"},
    {BY_DEATH, "%s"},
    {BY_REMOVAL, "%s"},
    {BY_INPUT, "try { guard not stop { %s } }"},
    {BY_INPUT, "until stop { %s }"},
    {BY_INPUT, "race { wait until stop; do { %s } }"},
    {BY_INPUT, "try { parallel { do { wait until stop; fail }; do { %s } } }"},
    {BY_INPUT, "parallel { do { wait until stop; goto after }; do { %s } }"},
    {BY_INPUT, "choose priority { next when stop; otherwise { %s } }"},
};

static trial open_swinger(const char *statements, int recovery) {
  trial t = trial_open(trial_format(swinger, recovery, statements));
  trial_add(&t, "Rival", 0);
  return t;
}

static void cause_abort(trial *t, cause by) {
  if (by == BY_INPUT) assert_int_equal(trial_set(t, "stop", true), BK_OK);
  if (by == BY_INTERRUPT) trial_raise(t, "flinch");
  if (by == BY_GOTO) trial_raise(t, "leave");
  if (by == BY_DEATH) assert_int_equal(trial_set(t, "hp", 0), BK_OK);
  if (by == BY_REMOVAL) assert_int_equal(bk_agent_remove(t->world, t->agent), BK_OK);
}

static void assert_cleaned_up(const trial *t, uint32_t tick, bool goes_on) {
  int ended = trial_find(t, 0, BK_EVENT_MOVE_ENDED, "swing");
  int returned = trial_find(t, 0, BK_EVENT_TOKEN_RETURNED, "turn");
  int next = trial_find(t, 0, BK_EVENT_MOVE_BEGAN, "next");
  assert_int_equal(trial_count(t, BK_EVENT_MOVE_BEGAN, "swing"), 1);
  assert_int_equal(trial_count(t, BK_EVENT_MOVE_ENDED, "swing"), 1);
  assert_int_equal(t->events[ended].detail, BK_OUTCOME_ABORTED);
  assert_int_equal(t->events[ended].tick, tick);
  assert_int_equal(trial_count(t, BK_EVENT_HIT_OPENED, NULL), tick > SWING_BEGINS + 2);
  assert_int_equal(trial_count(t, BK_EVENT_HIT_CLOSED, NULL), tick > SWING_BEGINS + 2);
  assert_int_equal(trial_count(t, BK_EVENT_TOKEN_RETURNED, "turn"), 1);
  assert_true(trial_find(t, 0, BK_EVENT_HIT_CLOSED, NULL) < ended && ended < returned);
  assert_true(goes_on ? next > returned && t->events[next].tick == tick : next < 0);
  assert_true(trial_find(t, 0, BK_EVENT_EMIT, "my turn") > returned);
}

static void an_aborted_swing_cleans_up_before_the_next_thing_starts(void **state) {
  (void)state;
  for (size_t way = 0; way < COUNT_OF(aborts); way++) {
    for (size_t wrapper = 0; wrapper < trial_wrapper_count; wrapper++) {
      for (int tick = SWING_BEGINS + 1; tick < SWING_BEGINS + SWING_TICKS; tick++) {
        trial t = open_swinger(trial_format(aborts[way].around, trial_format(trial_wrappers[wrapper], "attack")), 2);
        trial_run(&t, tick);
        cause_abort(&t, aborts[way].by);
        trial_run(&t, 3);
        assert_cleaned_up(&t, (uint32_t)tick, aborts[way].by < BY_DEATH);
        trial_close(&t);
      }
    }
  }
}

static void a_timeout_aborts_on_its_very_tick(void **state) {
  (void)state;
  const char *const timed[] = {"try { timeout %df { %s } }", "for %df { %s }"};
  for (size_t i = 0; i < 2 * trial_wrapper_count; i++) {
    for (int tick = SWING_BEGINS + 1; tick < SWING_BEGINS + SWING_TICKS; tick++) {
      trial t = open_swinger(trial_format(timed[i % 2], tick, trial_format(trial_wrappers[i / 2], "attack")), 2);
      trial_run(&t, tick + 3);
      assert_cleaned_up(&t, (uint32_t)tick, true);
      trial_close(&t);
    }
  }
}

static void an_aborted_sequence_starts_again_and_runs_alike(void **state) {
  (void)state;
  static const char text[] = "token never = 0\n"
                             "enemy E { event leave; on leave { goto only }; brain { state only { %s } } }";
  for (size_t wrapper = 0; wrapper < trial_wrapper_count; wrapper++) {
    for (int ticks = 1; ticks < 8; ticks++) {
      const char *sequence = "emit(\"a\"); wait 2f; emit(\"b\"); wait 1f; emit(\"c\")";
      trial t = trial_open(trial_format(text, trial_format(trial_wrappers[wrapper], sequence)));
      trial_run(&t, ticks);
      int first_count = t.count;
      trial_raise(&t, "leave");
      trial_run(&t, ticks);
      const trial_event *second = t.events + first_count + 1; // Past the leaving of the state.
      assert_int_equal(t.count, 2 * first_count + 1);
      assert_int_equal(second[1].name, bk_name_of("a"));
      for (int i = 0; i < first_count; i++) {
        assert_int_equal(second[i].name, t.events[i].name);
        assert_int_equal(second[i].tick, t.events[i].tick + (uint32_t)ticks);
      }
      trial_close(&t);
    }
  }
}

// Moves the agents to a new world of that text, and keeps the log.
static void reload(trial *t, const char *text) {
  static char scratch[SAVE_BYTES];
  trial next = trial_build(text, bk_world_def_default());
  assert_int_equal(bk_world_reload(next.world, t->world, scratch, sizeof scratch), BK_OK);
  trial old = {t->program, t->world, 0, 0, next.events};
  t->program = next.program;
  t->world = next.world;
  trial_close(&old);
  trial_drain(t);
}

static void restoring_or_reloading_on_every_tick_changes_nothing(void **state) {
  (void)state;
  for (size_t wrapper = 0; wrapper < trial_wrapper_count; wrapper++) {
    const char *text = trial_format(swinger, 2, trial_format(trial_wrappers[wrapper], "attack"));
    trial unbroken = trial_open(text);
    trial broken = trial_open(text);
    trial_add(&unbroken, "E", 0);
    trial_add(&broken, "E", 0);
    trial_run(&unbroken, 24);
    for (int tick = 0; tick < 24; tick++) {
      size_t size = 0;
      bk_world_snapshot(broken.world, NULL, 0, &size);
      void *snapshot = malloc(size);
      assert_int_equal(bk_world_snapshot(broken.world, snapshot, size, &size), BK_OK);
      int count = broken.count;
      trial_run(&broken, 5);
      broken.count = count;
      assert_int_equal(bk_world_restore(broken.world, snapshot, size), BK_OK);
      free(snapshot);
      reload(&broken, text);
      trial_run(&broken, 1);
    }
    trial_assert_same(&unbroken, &broken);
    trial_close(&unbroken);
    trial_close(&broken);
  }
}

static void a_reload_in_mid_swing_goes_on_or_cleans_up(void **state) {
  (void)state;
  for (size_t wrapper = 0; wrapper < trial_wrapper_count; wrapper++) {
    trial t = open_swinger(trial_format(trial_wrappers[wrapper], "attack"), 2);
    trial_run(&t, SWING_BEGINS + 3);
    reload(&t, trial_format(swinger, 30, trial_format(trial_wrappers[wrapper], "attack")));
    trial_run(&t, 2);
    assert_int_equal(trial_intent(&t).stage, BK_STAGE_RECOVER);
    assert_true(trial_intent(&t).time_left > 0.4);

    reload(&t, trial_format(swinger, 30, "wait 0s"));
    trial_run(&t, 3);
    assert_cleaned_up(&t, SWING_BEGINS + 5, true);
    trial_close(&t);
  }
}

static void a_broken_edit_says_why_and_gives_no_world(void **state) {
  (void)state;
  const char *text = trial_format(swinger, 2, "atack");
  bk_program *broken = NULL;
  assert_int_equal(text_compile(text, strlen(text), bk_compile_def_default(), &broken), BK_ERROR_COMPILE);
  assert_non_null(strstr(text_first_error(broken).help, "'attack'"));
  const bk_program *programs[] = {broken};
  bk_world_def def = bk_world_def_default();
  def.programs = programs;
  def.program_count = 1;
  assert_int_equal(bk_world_size(&def), 0);
  bk_program_free(broken);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_aborted_swing_cleans_up_before_the_next_thing_starts),
      cmocka_unit_test(a_timeout_aborts_on_its_very_tick),
      cmocka_unit_test(an_aborted_sequence_starts_again_and_runs_alike),
      cmocka_unit_test(restoring_or_reloading_on_every_tick_changes_nothing),
      cmocka_unit_test(a_reload_in_mid_swing_goes_on_or_cleans_up),
      cmocka_unit_test(a_broken_edit_says_why_and_gives_no_world),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
