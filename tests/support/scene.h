// The least game that a test needs: one agent with a body, and a target that stands still. It uses the public API
// alone, and a call that goes wrong fails the running cmocka test.
#ifndef BOSSKIT_TESTS_SCENE_H
#define BOSSKIT_TESTS_SCENE_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <bosskit/bosskit.h>

enum { SCENE_MAX_EVENTS = 1024 };

typedef struct scene {
  void *memory;
  bk_world *world;
  bk_agent agent;
  bk_senses senses; // Given before each step. The agent starts at the origin facing +x, with its target 5 ahead.
  bk_intent intent; // As the last step left it.
  bool is_rooted;   // The body ignores its intent.
  int tick;         // Of the last step; -1 before the first.
  int event_count;
  bk_event events[SCENE_MAX_EVENTS]; // Those of the last step, from every agent in the world.
} scene;

// Returns the file's text, which the caller frees.
char *scene_read_file(const char *path);
// Compiles the text, in which `use` finds `used` if that is not null. Errors are printed and fail the test.
bk_program *scene_compile(const char *path, const char *text, const bk_source *used);
bk_program *scene_compile_file(const char *path);

void scene_open(scene *s, const bk_program *program, const char *enemy, uint64_t seed);
void scene_close(scene *s);
// Adds a further agent, which has no body and senses nothing.
bk_agent scene_add(scene *s, const char *enemy, bk_agent owner);
void scene_set(scene *s, const char *name, double x, double y);
double scene_get(const scene *s, bk_agent agent, const char *name);
void scene_run(scene *s, int ticks);
// The last step's first event of that kind and name, or null. A null name matches any.
const bk_event *scene_event(const scene *s, bk_event_kind kind, const char *name);
// Steps until there is such an event, and returns it, or null once `max_ticks` have passed.
const bk_event *scene_run_until(scene *s, bk_event_kind kind, const char *name, int max_ticks);
// The event's argument, which must exist.
bk_value scene_arg(const bk_event *event, const char *name);

// Runs a `test` block to its end. Unless it passes, `failed_at` is the statement that failed.
bool scene_test_passes(const bk_program *program, bk_name test, bk_place *failed_at);

double scene_length(bk_vec2 v);
double scene_distance(bk_vec2 a, bk_vec2 b);
// The unsigned angle between two directions, in degrees.
double scene_angle_between(bk_vec2 a, bk_vec2 b);

#endif
