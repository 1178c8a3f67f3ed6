// The steps of sensing that an ordinary tick and a lull share.
#ifndef BOSSKIT_COMBAT_PERCEPTION_H
#define BOSSKIT_COMBAT_PERCEPTION_H

#include "combat/state.h"
#include "runtime/sensing.h"

void bki_list_candidates(bki_combat *self);
// One living fighter's share of bki_sense_fight.
void bki_sense_fighter(bki_combat *self, bki_fighter *fighter);

// A fighter keeps its target until that dies or cannot be targeted, or it aims at another.
static inline bki_fighter *kept_target(const bki_combat *self, const bki_fighter *fighter) {
  bki_fighter *target = bki_living(self, fighter->target);
  return target && target->is_targetable ? target : NULL;
}

// A player's lock-on moves to a nearer foe.
static inline bool may_switch_targets(const bki_combat *self, const bki_fighter *fighter) {
  return self->fight.fighters_entered > 2 && fighter->is_player;
}

static inline bki_glance glance_of(const bki_fighter *fighter, const bki_fighter *target) {
  const bk_body *own = &fighter->seen;
  return (bki_glance){&own->position,
                      &own->facing,
                      &own->hp,
                      &target->seen,
                      &fighter->is_threatened,
                      &fighter->threat_time,
                      &fighter->threat_position,
                      true};
}

static BKI_INLINE void gather_own_senses(bki_fighter *fighter, bk_senses *senses) {
  senses->position = fighter->seen.position;
  senses->facing = fighter->seen.facing;
  senses->height = fighter->seen.height;
  senses->hp = fighter->seen.hp;
  senses->threatened = fighter->is_threatened;
  senses->threat_time = fighter->threat_time;
  senses->threat_position = fighter->threat_position;
  fighter->is_threatened = false;
}

static BKI_INLINE void give_senses(const bki_combat *self, const bki_type *type, bki_agent *agent, int bank,
                                   const bk_senses *senses) {
  if (BKI_UNLIKELY(!bki_sense_briefly(self->world, type, agent, bank, bki_glance_at(senses, true))))
    bki_sense_in_full(self->world, agent, senses, bank);
}

#endif
