// A world whose events are kept in a log, for tests of their order. It uses the public API alone.
#ifndef BOSSKIT_TESTS_HARDENING_TRIAL_H
#define BOSSKIT_TESTS_HARDENING_TRIAL_H

#include "text.h"

enum { TRIAL_MAX_EVENTS = 60000 };

typedef struct trial_event {
  bk_event_kind kind;
  bk_agent agent;
  uint32_t tick, serial;
  bk_name name;
  int32_t detail, line;
  int32_t arg_count;
  double first_arg;
} trial_event;

typedef struct trial {
  bk_program *program;
  bk_world *world;
  bk_agent agent; // Of the enemy E.
  int count;
  trial_event *events;
} trial;

// Each statement that can hold others, with a `%s` for them. Each runs them at once.
extern const char *const trial_wrappers[];
extern const size_t trial_wrapper_count;

// The text holds until the fourth call after this one.
const char *trial_format(const char *format, ...);
// Compiles the text and builds a world from the def, with no agents.
trial trial_build(const char *text, bk_world_def def);
// The same with the default def, and one agent of the enemy E.
trial trial_open(const char *text);
void trial_close(trial *t);

bk_agent trial_add(trial *t, const char *enemy, bk_agent owner);
bk_result trial_set(trial *t, const char *name, double value);
double trial_get(const trial *t, const char *name);
void trial_raise(trial *t, const char *event);
bk_intent trial_intent(const trial *t);
void trial_drain(trial *t);
void trial_run(trial *t, int ticks);

// The index of the first such event from `start` on, or -1. A null name matches any.
int trial_find(const trial *t, int start, bk_event_kind kind, const char *name);
int trial_count(const trial *t, bk_event_kind kind, const char *name);
void trial_assert_same(const trial *a, const trial *b);

#endif
