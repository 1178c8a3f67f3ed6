// A restless game on the combat layer, which makes every kind of call. All that it does follows from `frame`.
#ifndef BOSSKIT_TESTS_STORE_SKIRMISH_H
#define BOSSKIT_TESTS_STORE_SKIRMISH_H

#include "game.h"

#include <bosskit/combat.h>

#define MENAGERIE "tests/store/fixtures/menagerie.boss"

typedef struct skirmish {
  bk_world *world;
  bk_fighter hero;
  uint32_t frame;
  uint32_t kinds_seen; // A bit for each kind of happening.
} skirmish;

// One block holds the world and its combat layer: release it with free(). A null def is the default one.
bk_world *combat_world_of(const bk_program *program, uint64_t seed, const bk_combat_def *def);
// The same, with a world of that def.
bk_world *combat_world_from(const bk_program *program, bk_world_def world_def, const bk_combat_def *def);
// With a null enemy it has no agent.
bk_fighter add_fighter(bk_world *world, const char *enemy, int team, bk_vec2 position);
bk_fighter_info info_of(const bk_world *world, bk_fighter fighter);
// Steps the combat layer that often, and returns how many happenings of that kind there were.
int count_happenings(bk_world *world, int ticks, bk_happening_kind kind);
// The game begins with an empty world.
void run_skirmish(skirmish *game, uint32_t end);
// The recording of that many frames from the start.
bytes record_skirmish(const bk_program *program, uint32_t frames, uint64_t *hash);

#endif
