// The steps of moving that an ordinary tick and a lull share.
#ifndef BOSSKIT_COMBAT_MOTION_H
#define BOSSKIT_COMBAT_MOTION_H

#include "combat/state.h"
#include "runtime/intent.h"

#define SURE_CHORD 0.011 // For each degree of turn, a chord of the unit circle that surely lies within it.

// One living fighter's share of bki_move_fighters, before any collisions.
void bki_follow_intent(bki_combat *self, bki_fighter *fighter);
void bki_stop_at_edge(bki_combat *self, bki_fighter *fighter);
void bki_stop_all_at_walls(bki_combat *self);
void bki_settle_bodies(bki_combat *self);
void bki_end_game_motions(bki_combat *self);

static inline void keep_inside(bki_combat *self, bki_fighter *fighter) {
  bk_vec2 position = fighter->seen.position;
  double radius = fighter->intent.radius;
  if (!(fabs(position.x) + radius <= self->corner.x && fabs(position.y) + radius <= self->corner.y))
    bki_stop_at_edge(self, fighter);
}

// Most turns are the small ones of following a target, and those need no trigonometry.
static inline void turn_body(bki_fighter *fighter, double degrees) {
  double chord = degrees * SURE_CHORD;
  bki_pair wanted = pair_at(&fighter->intent.facing);
  if (pair_squared(pair_sub(pair_at(&fighter->seen.facing), wanted)) <= chord * chord) {
    pair_put(&fighter->seen.facing, wanted);
  } else {
    fighter->seen.facing = bk_turn_toward(fighter->seen.facing, fighter->intent.facing, degrees);
  }
}

static inline void note_previous_pose(bki_fighter *fighter) {
  fighter->previous = fighter->seen.position;
  fighter->previous_facing = fighter->seen.facing;
}

static BKI_INLINE void move_body(bki_combat *self, bki_fighter *fighter) {
  const bk_intent *intent = &fighter->intent;
  pair_put(&fighter->seen.position,
           pair_add(pair_at(&fighter->seen.position), pair_scale(pair_at(&intent->velocity), self->tick_seconds)));
  keep_inside(self, fighter);
  if (intent->turn_rate > 0) turn_body(fighter, intent->turn_rate * self->tick_seconds);
}

// Once every body has moved. `rare` has the flags of them all.
static BKI_INLINE void resolve_collisions(bki_combat *self, uint32_t rare) {
  if (self->fight.fighter_count == 2) {
    bki_try_pair(self, &self->fighters[0], &self->fighters[1]);
  } else {
    bki_separate_crowd(self);
  }
  if (rare & BKI_IN_ROOM) bki_stop_all_at_walls(self);
  if (self->has_pushed) bki_settle_bodies(self);
  if (self->fight.held_count) bki_carry_held(self);
  if (rare & BKI_MOVED_BY_GAME) bki_end_game_motions(self);
  self->has_grid = false;
}

#endif
