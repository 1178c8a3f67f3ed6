// The arena's layout, for its own files. Its world, that world's combat layer and any planner follow it in the same
// block.
#ifndef BOSSKIT_ARENA_STATE_H
#define BOSSKIT_ARENA_STATE_H

#include "arena/arena.h"
#include "combat/state.h"
#include "planner/planner.h"

// All that changes in a fight, apart from the world.
typedef struct arena_fight {
  arena_status status;
  uint32_t held_buttons;
} arena_fight;

// The names that the arena trades with the runtime, looked up once.
typedef struct arena_names {
  bk_name distance, bearing, hp, health, target_hp, target_health;
  bk_name stick, look, buttons[ARENA_MOST_BUTTONS];
} arena_names;

struct arena {
  arena_fight fight;
  bk_world *world;
  bki_combat *combat;
  planner *planner; // Null unless it plays. Only then does the mind count.
  planner_mind mind;

  // Fixed when the arena is built.
  arena_def def;
  bk_encounter_info encounter;
  bki_win win;
  bk_entrant lone_enemy; // The only entrant, when there is no encounter.
  arena_names names;
  bk_world_def world_def;
  bk_combat_def combat_def;
  size_t world_size, combat_size, planner_size;
};

static inline bki_fighter *arena_player(const arena *self) {
  return &self->combat->fighters[ARENA_PLAYER_SLOT];
}

// Brings the status up to date with the combat layer.
static inline void arena_note_counts(arena *self) {
  self->fight.status.tick = self->combat->fight.tick;
  self->fight.status.overflows = self->combat->fight.overflows;
}

// lull.c. Runs at least one tick, and stops at `last_tick` or after one that has a happening. It may stop sooner. The
// player must be alive, and there must be no test.
#define ARENA_MOST_IN_A_LULL 12 // Fighters. In a larger fight something happens on nearly every tick.
void arena_run_lull(bki_combat *self, int32_t last_tick);

// waves.c
bk_result arena_enter_friends(arena *self);
void arena_begin_wave(arena *self);

#endif
