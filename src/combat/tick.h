// The steps of a tick that an ordinary one and a lull share.
#ifndef BOSSKIT_COMBAT_TICK_H
#define BOSSKIT_COMBAT_TICK_H

#include "combat/state.h"

static BKI_INLINE void begin_ticks(bki_combat *self) {
  self->world->is_locked = false;
  if (BKI_UNLIKELY(self->world->has_new_params)) bki_review_params(self);
}

static BKI_INLINE void forget_candidates(bki_combat *self) {
  if (self->lists_foes) memset(self->world->state->candidate_counts, 0, sizeof self->world->state->candidate_counts);
}

// Acts on the events of the world's step, which has so far given that result.
static BKI_INLINE void finish_thinking(bki_combat *self, bk_result result) {
  for (; BKI_UNLIKELY(result == BK_EVENTS_FULL); result = bk_world_step(self->world)) bki_take_events(self);
  if (BKI_UNLIKELY(self->test)) bki_follow_test(self);
  if (self->world->read < self->world->committed) bki_take_events(self);
  forget_candidates(self);
}

// Once the bodies have moved.
static BKI_INLINE void finish_tick(bki_combat *self) {
  bki_fight *fight = &self->fight;
  if (fight->has_fallen) bki_clear_fallen(self);
  if (BKI_UNLIKELY(fight->flyer_count)) bki_fly_swarms(self); // They may place hits, and fire plain shots.
  if (fight->hit_count > 0) bki_resolve_hits(self);
  if (fight->shot_count > 0) bki_fly_shots(self);
  fight->tick++;
}

static BKI_INLINE void end_ticks(bki_combat *self) {
  self->stepped_happenings = self->happening_count;
  self->stepped_args = self->arg_count;
  self->world->is_locked = true;
}

#endif
