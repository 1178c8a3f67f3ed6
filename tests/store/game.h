// A tiny game on the public API, for the tests of what is stored.
#ifndef BOSSKIT_TESTS_RECORD_GAME_H
#define BOSSKIT_TESTS_RECORD_GAME_H

#include <bosskit/bosskit.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

// A block of exactly this size, so that a sanitizer sees any reading past it.
typedef struct bytes {
  uint8_t *data;
  size_t size;
} bytes;

bytes copy_of(const void *data, size_t size);
bytes bytes_of_file(const char *path);
void assert_same_and_free(bytes a, bytes b);
void fail_with_diagnostics(const bk_program *program);

bk_program *program_of(const char *text);
bk_program *program_in_file(const char *path);
// Release it with free(). A null def is the default one.
bk_world *world_of(const bk_program *program, const bk_world_def *def);
bk_agent add_agent(bk_world *world, const char *enemy);
// As bk_agent_get gives it.
bk_value agent_value(const bk_world *world, bk_agent agent, const char *name);
bytes save_of(const bk_world *world);
// Reads all waiting events into the hash, explanations aside.
uint64_t hash_events(bk_world *world, uint64_t hash);

// The crowd of fixtures/crowd.boss, in a game that makes every kind of call. All that it does follows from `tick`.
#define FIXTURES "tests/store/fixtures/"
#define CROWD_SIZE 12

typedef struct crowd {
  bk_world *world;
  bk_agent agents[CROWD_SIZE];
  uint32_t tick;
  uint64_t hash, intent_hash; // Of the events so far, and of the intents.
} crowd;

bk_world *crowd_world(const bk_program *program, uint64_t seed);
void run_crowd(crowd *game, uint32_t end);
// The recording of that many ticks from the start.
bytes record_crowd(const bk_program *program, uint32_t ticks);
// Steps to the end, and returns what stopped it. The events go into `*hash`.
bk_result replay_to_end(bk_replay *replay, uint64_t *hash);
bk_result open_replay(bytes recording, bk_explain explain, bk_replay **out);

#endif
