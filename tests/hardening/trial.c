#include "trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const trial_wrappers[] = {
    "%s",
    "do { %s }",
    "if hp > 0 { %s }",
    "if hp < 0 { fail } else { %s }",
    "loop { %s }",
    "repeat 2 { %s }",
    "retry { %s }",
    "retry 2 { %s }",
    "while hp > 0 { %s }",
    "for 9s { %s }",
    "until height > 9 { %s }",
    "timeout 9s { %s }",
    "guard height < 9 { %s }",
    "try { %s }",
    "invert { %s }",
    "parallel { wait 1f; do { %s } }",
    "race { do { %s }; wait }",
    "hold never { wait } meanwhile { %s }",
    "choose first { declines { fail }; option { %s } }",
    "choose priority { closed when height > 9 { wait }; option { %s } }",
    "choose random { option max_streak 9 { %s } }",
    "choose best { option score health { %s } }",
};
const size_t trial_wrapper_count = COUNT_OF(trial_wrappers);

const char *trial_format(const char *format, ...) {
  static char texts[4][2048];
  static unsigned turn;
  char *text = texts[turn++ % 4];
  va_list arguments;
  va_start(arguments, format);
  int length = vsnprintf(text, sizeof *texts, format, arguments); // NOLINT(clang-analyzer-valist.Uninitialized)
  va_end(arguments);
  assert_in_range(length, 0, sizeof *texts - 1);
  return text;
}

trial trial_build(const char *text, bk_world_def def) {
  trial t = {.program = scene_compile("test.boss", text, NULL), .events = malloc(TRIAL_MAX_EVENTS * sizeof *t.events)};
  const bk_program *program = t.program;
  def.programs = &program;
  def.program_count = 1;
  size_t size = bk_world_size(&def);
  t.world = malloc(size);
  assert_int_equal(bk_world_init(&def, t.world, size, &t.world), BK_OK);
  return t;
}

trial trial_open(const char *text) {
  trial t = trial_build(text, bk_world_def_default());
  t.agent = trial_add(&t, "E", 0);
  return t;
}

void trial_close(trial *t) {
  free(t->events);
  free(t->world);
  bk_program_free(t->program);
}

bk_agent trial_add(trial *t, const char *enemy, bk_agent owner) {
  bk_agent_def def = bk_agent_def_default();
  def.enemy = bk_name_of(enemy);
  def.owner = owner;
  bk_agent agent = 0;
  assert_int_equal(bk_agent_add(t->world, &def, &agent), BK_OK);
  return agent;
}

bk_result trial_set(trial *t, const char *name, double value) {
  return bk_agent_set(t->world, t->agent, (bk_value){.name = bk_name_of(name), .x = value});
}

double trial_get(const trial *t, const char *name) {
  bk_value value = {0};
  assert_int_equal(bk_agent_get(t->world, t->agent, bk_name_of(name), &value), BK_OK);
  return value.x;
}

void trial_raise(trial *t, const char *event) {
  assert_int_equal(bk_agent_raise(t->world, t->agent, bk_name_of(event), NULL, 0), BK_OK);
}

bk_intent trial_intent(const trial *t) {
  bk_intent intent = {.size = sizeof intent};
  assert_int_equal(bk_agent_intent(t->world, t->agent, &intent), BK_OK);
  return intent;
}

void trial_drain(trial *t) {
  for (bk_event e = {.size = sizeof e}; bk_world_next_event(t->world, &e);) {
    assert_true(t->count < TRIAL_MAX_EVENTS);
    t->events[t->count++] = (trial_event){
        e.kind, e.agent, e.tick, e.serial, e.name, e.detail, e.place.line, e.arg_count, e.arg_count ? e.args->x : 0};
  }
}

void trial_run(trial *t, int ticks) {
  while (ticks) {
    bk_result result = bk_world_step(t->world);
    assert_in_range(result, BK_OK, BK_EVENTS_FULL);
    trial_drain(t);
    ticks -= result == BK_OK;
  }
}

int trial_find(const trial *t, int start, bk_event_kind kind, const char *name) {
  for (int i = start; i < t->count; i++) {
    if (t->events[i].kind == kind && (!name || t->events[i].name == bk_name_of(name))) return i;
  }
  return -1;
}

int trial_count(const trial *t, bk_event_kind kind, const char *name) {
  int count = 0;
  for (int i = trial_find(t, 0, kind, name); i >= 0; i = trial_find(t, i + 1, kind, name)) count++;
  return count;
}

void trial_assert_same(const trial *a, const trial *b) {
  assert_true(a->count > 0);
  assert_int_equal(a->count, b->count);
  assert_memory_equal(a->events, b->events, (size_t)a->count * sizeof *a->events);
}
