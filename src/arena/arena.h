// The arena: a small top-down game in which a player fights what a .boss file describes. It adds waves and a judge to
// the combat layer, does no I/O, never allocates, and gives equal bits on every platform.
//
// Lengths are in metres from the arena's centre, times in seconds or ticks as named, and angles in degrees.
#ifndef BOSSKIT_ARENA_ARENA_H
#define BOSSKIT_ARENA_ARENA_H

#include "combat/fighter.h"

#define ARENA_MAX_STARTS 16          // Values in arena_def.starts.
#define ARENA_PLAYER_SLOT 0          // The player's place among the bodies.
#define ARENA_WAVE BK_HAPPENING_NONE // The arena's own happening: wave number `amount`, from 0, begins.

typedef struct arena arena;

typedef enum arena_team { ARENA_ENEMIES, ARENA_FRIENDS, ARENA_TEAM_COUNT } arena_team;

// ---- Setting up ------------------------------------------------------------------------------------------------

// Zero in a capacity takes a default that suits the encounter.
typedef struct arena_def {
  const bk_program *program; // Holds every fighter, and must outlive the arena.
  bk_name player;            // A bot, or a player for a person to drive.
  bk_name encounter;         // Or zero, to fight one `enemy`.
  bk_name enemy;
  int32_t max_fighters, max_shots;
  bool lets_go; // The planner leaves the inputs alone, even if the bot asks for it.
  bk_name test; // A test with bodies, which stands in for the first of its enemy. The fight then goes on once decided.
  // How each enemy of a wave starts. `distance`, `bearing`, `hp`, `health`, `target.hp` and `target.health` arrange
  // the bodies, and any other name is an input, var, timer or meter of the enemies that have it.
  int32_t start_count;
  bk_value starts[ARENA_MAX_STARTS];
} arena_def;

// Whether the planner plays: the bot is `regular`, or inherits from it.
bool arena_is_planned(const arena_def *def);
// The player that the def's bot drives, or the def's player itself. The def must be one that arena_size accepts.
const bk_enemy_info *arena_body_of(const arena_def *def);
// The bytes that such an arena needs, or 0 if the def names something that the program lacks.
size_t arena_size(const arena_def *def);
// Builds an arena inside `memory`, which you own and align to 16 bytes, and starts a fight with that seed.
bk_result arena_init(const arena_def *def, uint64_t seed, void *memory, size_t size, arena **out);
// Starts another fight, exactly as a new arena would.
bk_result arena_reset(arena *self, uint64_t seed);
// Writes a copy for rewinding if it fits, and returns its size, which changes with the fight. Only this arena can take
// it back.
size_t arena_snapshot(const arena *self, void *buffer, size_t capacity);
void arena_restore(arena *self, const void *snapshot);
const arena_def *arena_def_of(const arena *self);
// For a lone enemy it has no name, and gives the default room.
const bk_encounter_info *arena_encounter_of(const arena *self);
// The world in which the fighters think, for looking into them, drawing them and setting further inputs.
bk_world *arena_world(const arena *self);

// ---- Saving ----------------------------------------------------------------------------------------------------

// As bk_world_save, with the bodies, hits, shots and what the bot has yet to see.
bk_result arena_save(const arena *self, void *buffer, size_t capacity, size_t *size);
// As bk_world_load: the arena's program may be an edited one, and an error changes nothing. Whatever had to be aborted
// is among the happenings.
bk_result arena_load(arena *self, const void *save, size_t size);

// ---- Playing ---------------------------------------------------------------------------------------------------

enum {
  ARENA_BUTTON_LIGHT = 1,
  ARENA_BUTTON_HEAVY = 2,
  ARENA_BUTTON_FIRE = 4,
  ARENA_BUTTON_BLOCK = 8,
  ARENA_BUTTON_PARRY = 16,
  ARENA_BUTTON_DODGE = 32,
  ARENA_BUTTON_DRINK = 64,
  ARENA_BUTTON_COUNT = 7,
  ARENA_MOST_BUTTONS = 32, // The player's other true-or-false inputs take the remaining bits, in their order.
};

// The bit that presses that input of the player, or zero.
uint32_t arena_button_of(const arena *self, bk_name input);

// The inputs that a bot assigns, as a person gives them. The player's file buffers presses, so one tick is enough.
typedef struct arena_controls {
  bk_vec2 stick; // The way to move, of length 0 to 1.
  bk_vec2 look;  // The way to attack and guard. Zero aims at the player's target.
  uint32_t buttons;
} arena_controls;

typedef enum arena_outcome { ARENA_FIGHTING, ARENA_WON, ARENA_LOST, ARENA_TIMED_OUT } arena_outcome;

// Runs one tick, unless the fight is over. `controls` is null when a bot plays.
arena_outcome arena_step(arena *self, const arena_controls *controls);
// Runs a bot's fight for at least one tick, and no further than that one. It stops after any that has happenings or
// ends the fight, and may stop sooner.
arena_outcome arena_step_until(arena *self, int32_t tick);
// Covers the events so far and the bodies as they stand. Explanations and source places do not count.
uint64_t arena_hash(const arena *self);

// ---- Looking ---------------------------------------------------------------------------------------------------

typedef struct arena_status {
  uint64_t seed;
  arena_outcome outcome;
  int32_t tick; // How many have run.
  int32_t tick_rate, limit_ticks;
  int32_t wave, wave_count; // `wave` counts from 0.
  int32_t overflows;        // Things left out for want of room.
  double width, depth;
} arena_status;

// The pointers hold until the next step or reset.
typedef struct arena_view {
  const arena_status *status;
  const bki_fighter *bodies; // By slot. Skip those whose `who.number` is zero.
  int32_t body_count;
  const bki_fighter *player;
} arena_view;

// What the planner found that the player's inputs can do. All is false if it does not play.
typedef struct arena_planning {
  bool plays, can_move, can_attack;
} arena_planning;

arena_planning arena_planning_of(const arena *self);
arena_view arena_look(const arena *self);
// What the last step or reset did, in order. The list holds until the next one, and is no part of a snapshot.
const bki_happening *arena_happenings(const arena *self, int *count);

#endif
