// One tick of a fight: sense, think, move and strike.
#include "combat/tick.h"

#define FRAME_TOLERANCE 1e-6 // Frame times such as 1/144 do not add up exactly, and a tick must not come late for that.

// The world's own spare time would change its intents, and so the fight. This layer keeps the remainder to itself.
int bk_combat_advance(bk_world *world, double seconds) {
  if (!world || !world->combat || !(seconds >= 0) || !bki_is_finite(seconds)) return 0;
  BKI_NOTIFY(world, BKI_NOTICE_COMBAT_ADVANCE, .value = {.x = seconds});
  bki_fight *fight = &world->combat->fight;
  double ticks = bki_min(fight->spare_ticks + seconds * world->tick_rate, BKI_FAR);
  double whole = bki_floor(ticks + FRAME_TOLERANCE);
  fight->spare_ticks = ticks - whole;
  fight->held_back = clamp(1 - fight->spare_ticks, 0, 1);
  return (int)bki_min(whole, world->def.max_catch_up);
}

void bki_step_combat(bki_combat *self) {
  begin_ticks(self);
  bki_sense_fight(self);
  if (BKI_UNLIKELY(self->test)) bki_prepare_test(self);
  finish_thinking(self, bk_world_step(self->world));
  bki_move_fighters(self);
  finish_tick(self);
  end_ticks(self);
}

bk_result bk_combat_step(bk_world *world) {
  if (!world) return BK_ERROR_ARGUMENT;
  bki_combat *self = world->combat;
  if (!self || world->is_stepping || self->fight.tick >= BKI_LARGEST_COUNTER) return BK_ERROR_ORDER;
  BKI_NOTIFY(world, BKI_NOTICE_COMBAT_BEGIN);
  bki_observer observer = bki_unlock_world(world);
  if (self->happening_count) bki_drop_happenings(self);
  bki_step_combat(self);
  bki_lock_world(world, observer);
  BKI_NOTIFY(world, BKI_NOTICE_COMBAT_TICK);
  return BK_OK;
}
