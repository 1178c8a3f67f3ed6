// Tells each fighter what it can see, and keeps its target.
#include "combat/perception.h"

#define LOOKS_A_SECOND 4   // How often a player's lock-on considers other foes.
#define SWITCH_MARGIN 0.64 // Of the squared distance: another foe must be a fifth nearer to take the lock.
#define FIRST_SEARCH 4.0   // Metres. The search for the nearest foe doubles its radius from here.

static int32_t count_foes(const bki_combat *self, int team) {
  int32_t count = 0;
  for (int foe = 0; foe < self->def.team_count; foe++) count += foe == team ? 0 : self->fight.teams[foe].size;
  return count;
}

static bki_fighter *nearest_foe(bki_combat *self, const bki_fighter *fighter, bki_fighter *current) {
  bk_vec2 at = fighter->seen.position;
  double to_beat = current ? vec_distance_squared(current->seen.position, at) * SWITCH_MARGIN : BKI_INFINITY;
  int32_t foe_count = count_foes(self, fighter->who.team);
  double radius = FIRST_SEARCH * self->metre;
  for (;;) {
    bki_slots_list foes = bki_foes_near(self, fighter->who.team, at, radius);
    bki_fighter *nearest = current;
    double least = to_beat;
    for (int32_t i = 0; i < foes.count; i++) {
      bki_fighter *foe = &self->fighters[foes.slots[i]];
      double squared = vec_distance_squared(foe->seen.position, at);
      if (squared < least && foe->is_targetable) {
        least = squared;
        nearest = foe;
      }
    }
    if (foes.count == foe_count || least <= radius * radius) return nearest;
    radius *= 2;
  }
}

static BKI_NOT_INLINE const bki_fighter *choose_target(bki_combat *self, bki_fighter *fighter, bki_fighter *current) {
  const bki_fighter *target = nearest_foe(self, fighter, current);
  fighter->target = target ? target->who : BKI_NO_ONE;
  fighter->has_aimed = false;
  return target;
}

void bki_take_aim(bki_combat *self, bki_fighter *fighter) {
  bk_agent_intent(self->world, fighter->agent, &fighter->intent);
  uint32_t slot = (uint32_t)fighter->intent.target;
  if (slot >= (uint32_t)self->fight.fighter_count || self->fighters[slot].seen.id != fighter->intent.target) return;
  fighter->target = self->fighters[slot].who;
  fighter->has_aimed = true;
}

bk_vec2 bki_velocity_of(const bki_combat *self, const bki_fighter *fighter) {
  if (fighter->rare & BKI_MOVED_BY_GAME) return fighter->motion.velocity;
  return vec_scale(vec_sub(fighter->seen.position, fighter->previous), self->tick_rate);
}

static inline void show_body(const bki_fighter *fighter, bk_body *out) {
  if (fighter) {
    *out = fighter->seen;
  } else {
    out->id = 0;
  }
}

static bool reads_sense(const bki_combat *self, const bki_agent *agent, int sense) {
  const bki_enemy *enemy = agent ? bki_enemy_of(self, agent) : NULL;
  return enemy && (enemy->senses[BKI_BANK_BODY][sense] || enemy->senses[BKI_BANK_BOT][sense]);
}

static BKI_NOT_INLINE void gather_rare_senses(bki_combat *self, const bki_fighter *fighter, const bki_fighter *target,
                                              bk_senses *senses) {
  senses->velocity = bki_velocity_of(self, fighter);
  senses->target_velocity = target ? bki_velocity_of(self, target) : (bk_vec2){0, 0};
  const bki_fighter *owner = bki_living(self, fighter->owner);
  senses->owner_velocity = owner ? bki_velocity_of(self, owner) : (bk_vec2){0, 0};
  senses->is_holding = fighter->held_count > 0;
  senses->is_airborne = self->def.is_side_view ? (fighter->rare & BKI_AIRBORNE) != 0 : fighter->seen.height > 0;
  const bki_agent *agent = bki_agent_of(self, fighter);
  senses->is_at_wall = reads_sense(self, agent, BKI_SENSE_AT_WALL) && bki_is_at_wall(self, fighter);
  if (target && reads_sense(self, agent, BKI_SENSE_TARGET + BKI_FIELD_VISIBLE))
    senses->target.visible = bki_can_see(&self->room, fighter->seen.position, target->seen.position);
  if (owner && reads_sense(self, agent, BKI_SENSE_OWNER + BKI_FIELD_VISIBLE))
    senses->owner.visible = bki_can_see(&self->room, fighter->seen.position, owner->seen.position);
}

static BKI_INLINE void gather_senses(bki_combat *self, bki_fighter *fighter, bk_senses *senses) {
  const bki_fighter *target = kept_target(self, fighter);
  if (BKI_UNLIKELY(!target)) target = choose_target(self, fighter, NULL);
  gather_own_senses(fighter, senses);
  show_body(target, &senses->target);
  show_body(bki_living(self, fighter->owner), &senses->owner);
  if (BKI_UNLIKELY(self->gives_rare_senses)) gather_rare_senses(self, fighter, target, senses);
}

// Until its reaction time has passed, a bot sees the fight as it stood when it entered.
static BKI_INLINE void sense_for_bot(bki_combat *self, bki_fighter *bot, bki_agent *agent, const bki_type *type) {
  bk_senses *ring = bki_sights_of(self, bot);
  bk_senses *now = &ring[bot->sight_cursor];
  gather_senses(self, bot, now);
  give_senses(self, type, agent, BKI_BANK_BODY, now);
  const bk_senses *oldest = now + 1;
  if (BKI_UNLIKELY(bot->sight_cursor++ >= bot->reaction_ticks)) {
    bot->sight_cursor = 0;
    oldest = ring;
  }
  if (BKI_UNLIKELY(self->fight.tick - bot->entered_tick < bot->reaction_ticks)) oldest = ring;
  give_senses(self, type, agent, BKI_BANK_BOT, oldest);
}

// It reads the bodies where they lie, unless there is news.
static BKI_INLINE void sense_in_place(bki_combat *self, bki_fighter *fighter, bki_agent *agent, const bki_type *type) {
  const bki_fighter *target = kept_target(self, fighter);
  if (BKI_UNLIKELY(!target || !bki_sense_briefly(self->world, type, agent, BKI_BANK_BODY, glance_of(fighter, target))))
    bki_sense_for(self, fighter);
  fighter->is_threatened = false;
}

static void add_candidates(bki_combat *self, int list, int from_team, int for_team) {
  bk_world *world = self->world;
  uint32_t *count = &world->state->candidate_counts[list];
  for (int32_t i = 0; i < self->fight.teams[from_team].size; i++) {
    const bki_fighter *fighter = &self->fighters[self->members[from_team][i]];
    if (!fighter->is_targetable) continue;
    if (*count == (uint32_t)world->def.max_candidates) {
      bki_report_no_room(self, self->fighters[self->members[for_team][0]].who, BK_POOL_CANDIDATES);
      return;
    }
    size_t place = (size_t)list * (size_t)world->def.max_candidates + (*count)++;
    world->candidates[place] = fighter->seen;
    if (world->senses_velocity) world->candidate_velocities[place] = bki_velocity_of(self, fighter);
  }
}

BKI_NOT_INLINE void bki_list_candidates(bki_combat *self) {
  uint32_t *counts = self->world->state->candidate_counts;
  memset(counts, 0, sizeof self->world->state->candidate_counts);
  for (int team = 0; team < self->def.team_count; team++) {
    if (!self->fight.teams[team].aimers) continue;
    int list = team;
    for (int foe = 0; foe < self->def.team_count; foe++) {
      if (foe != team) add_candidates(self, list, foe, team);
    }
    if (self->world->aims_at_teams) add_candidates(self, BK_MAX_TEAMS + list, team, team);
  }
}

static BKI_NOT_INLINE void review_lock_on(bki_combat *self, bki_fighter *player) {
  if (player->has_aimed || self->fight.tick % (self->tick_rate / LOOKS_A_SECOND + 1) != 0) return;
  choose_target(self, player, kept_target(self, player));
}

BKI_NOT_INLINE void bki_sense_for(bki_combat *self, bki_fighter *fighter) {
  gather_senses(self, fighter, &self->senses);
  bk_agent_sense(self->world, fighter->agent, &self->senses);
}

static BKI_INLINE void sense_fighter(bki_combat *self, bki_fighter *fighter) {
  if (BKI_UNLIKELY(fighter->rare & BKI_ANIMATED)) bki_take_marker(self, fighter);
  if (may_switch_targets(self, fighter)) review_lock_on(self, fighter);
  if (BKI_UNLIKELY(!fighter->agent)) {
    bki_sense_for(self, fighter); // It still keeps a target.
    return;
  }
  bki_agent *agent = bki_own_agent(self, fighter);
  const bki_type *type = &self->world->types[agent->type];
  bki_note_sensing(self->world, agent, fighter->agent);
  if (fighter->sight_ring >= 0) {
    sense_for_bot(self, fighter, agent, type);
  } else {
    sense_in_place(self, fighter, agent, type);
  }
}

void bki_sense_fighter(bki_combat *self, bki_fighter *fighter) {
  sense_fighter(self, fighter);
}

void bki_sense_fight(bki_combat *self) {
  const bki_fight *fight = &self->fight;
  if (fight->telegraph_count | fight->hit_count | fight->shot_count | fight->flyer_count) bki_find_threats(self);
  if (self->lists_foes) bki_list_candidates(self);
  for (bki_fighter *fighter = self->fighters, *end = fighter + self->fight.fighter_count; fighter < end; fighter++) {
    if (fighter->is_alive) sense_fighter(self, fighter);
  }
}
