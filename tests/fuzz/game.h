// A restless game that can play any program. It feeds agents odd senses and events, answers their requests at random,
// and checks what the library promises of the events and intents that come back.
#ifndef BOSSKIT_TESTS_FUZZ_GAME_H
#define BOSSKIT_TESTS_FUZZ_GAME_H

#include <bosskit/bosskit.h>

#include "fuzz.h"

enum { GAME_AGENTS = 6 };

// What an agent has begun and not yet ended.
typedef struct game_account {
  int moves, hits, actions, steerings, tokens;
} game_account;

typedef struct game {
  const bk_program *program;
  void *memory;
  bk_world *world;
  uint64_t random;
  uint64_t hash;                   // Of every intent, and of every event but explanations.
  long event_count, runaway_count; // Play stops early once there are many of either.
  bk_agent agents[GAME_AGENTS];
  bk_name enemies[GAME_AGENTS];
  uint32_t action_serials[GAME_AGENTS];
  game_account accounts[GAME_AGENTS];
} game;

// Builds a world with no spare room for events, so that a wrong worst case overruns its block.
void game_open(game *g, const bk_program *program, int lanes);
// Adds agents of the program's last few enemies.
void game_populate(game *g);
void game_drain(game *g);
// Stops early once the agents have sent a great many events.
void game_play(game *g, int ticks);
// Removes every agent, checks that each has ended all that it began, and frees the world.
void game_close(game *g);

#endif
