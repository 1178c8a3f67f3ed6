// The short way to give an agent its senses. On most ticks the bodies have moved and nothing else is new.
#ifndef BOSSKIT_RUNTIME_SENSING_H
#define BOSSKIT_RUNTIME_SENSING_H

#include "base/pairs.h"
#include "runtime/world.h"

// The senses that the short way reads. It points at them, so that the combat layer need not copy them first.
typedef struct bki_glance {
  const bk_vec2 *position, *facing;
  const double *hp;
  const bk_body *target;
  const bool *threatened;
  const double *threat_time;
  const bk_vec2 *threat_position;
  bool is_sound; // They are the combat layer's, whose positions are finite.
} bki_glance;

static inline bki_glance bki_glance_at(const bk_senses *senses, bool is_sound) {
  return (bki_glance){&senses->position,    &senses->facing,          &senses->hp, &senses->target, &senses->threatened,
                      &senses->threat_time, &senses->threat_position, is_sound};
}

// Each of these returns false, keeping the old value, if the new one is not finite.
static inline bool keep_number(bki_slot *slots, uint16_t slot, double value) {
  if (!slot) return true;
  if (BKI_UNLIKELY(!bki_is_finite(value))) return false;
  slots[slot].number = value;
  return true;
}

static inline bool keep_point(bki_slot *slots, uint16_t slot, bk_vec2 point, double scale) {
  if (!slot) return true;
  bk_vec2 scaled = {point.x * scale, point.y * scale};
  if (BKI_UNLIKELY(!bki_is_finite(scaled.x + scaled.y))) return false;
  bki_set_point(slots + slot, scaled);
  return true;
}

static inline double health_of(const bk_body *body) {
  return body->max_hp <= 0 ? 0 : body->hp / body->max_hp;
}

static BKI_INLINE bool keep_threat(const bk_world *world, bki_slot *slots, const uint16_t *senses, bki_glance given) {
  if (!*given.threatened) {
    if (senses[BKI_SENSE_THREAT_TIME]) slots[senses[BKI_SENSE_THREAT_TIME]].number = BKI_INFINITY;
    return true;
  }
  bool is_finite = keep_number(slots, senses[BKI_SENSE_THREAT_TIME], *given.threat_time * world->tick_rate);
  return keep_point(slots, senses[BKI_SENSE_THREAT_POSITION], *given.threat_position, world->metres_per_unit) &&
         is_finite;
}

static inline bool differs(const bki_slot *slots, uint16_t slot, double value) {
  return slot && BKI_UNLIKELY(slots[slot].bits != (bki_slot){value}.bits);
}

// Whether any of the senses that bki_is_steady_sense allows has changed, or may have.
static BKI_INLINE bool has_news(const bki_type *type, bki_agent *agent, bki_glance given, int bank) {
  const uint16_t *senses = type->enemy->senses[bank];
  const uint16_t *target = senses + BKI_SENSE_TARGET;
  const bki_slot *slots = bki_slots(agent);
  if (!bki_pose_of(type->enemy, agent, bank)[BKI_POSE_HAS_TARGET].bits || !given.target->id) return true;
  if (target[BKI_FIELD_HEALTH] && differs(slots, target[BKI_FIELD_HEALTH], health_of(given.target))) return true;
  if (differs(slots, target[BKI_FIELD_STAGE], (int)given.target->stage)) return true;
  if (bank == BKI_BANK_BODY)
    return given.target->id != agent->target || slots[senses[BKI_SENSE_HP]].bits != (bki_slot){*given.hp}.bits;
  return differs(slots, senses[BKI_SENSE_HP], *given.hp) ||
         differs(slots, senses[BKI_SENSE_HEALTH], *given.hp / bki_built_in_params(type, slots)[BKI_PARAM_MAX_HP]);
}

// `length` is that of the facing.
static BKI_INLINE void put_pose(bki_slot *pose, bki_pair position, bki_pair facing, double length, bki_pair target) {
  pair_put(pose + BKI_POSE_POSITION, position);
  pair_put(pose + BKI_POSE_FACING, pair_div(facing, pair_of(length)));
  pair_put(pose + BKI_POSE_TARGET, target);
  pair_put(pose + BKI_POSE_DISTANCE, pair_of(BKI_NAN)); // And the bearing.
}

// Returns false, changing nothing, if any part is not finite or the facing has no length.
static BKI_INLINE bool keep_pose(bki_slot *pose, bki_glance given, double scale) {
  bki_pair facing = pair_at(given.facing);
  bki_pair position = pair_scale(pair_at(given.position), scale);
  bki_pair target = pair_scale(pair_at(&given.target->position), scale);
  double length = pair_length(facing);
  if (BKI_UNLIKELY(given.is_sound ? !(length > 0)
                                  : !bki_is_above_zero(length, pair_sum(pair_add(position, target)) + length)))
    return false;
  put_pose(pose, position, facing, length, target);
  return true;
}

// A stage turns by the senses, so its intent may have changed.
static inline void bki_note_sensing(bk_world *world, const bki_agent *agent, bk_agent id) {
  if (agent->stage) world->changed[bki_index_of(id)] = true;
}

// If it returns false, the caller must go on to bki_sense_in_full.
static BKI_INLINE bool bki_sense_briefly(const bk_world *world, const bki_type *type, bki_agent *agent, int bank,
                                         bki_glance given) {
  const bki_enemy *enemy = type->enemy;
  if (BKI_UNLIKELY(!enemy->senses_commonly[bank] || has_news(type, agent, given, bank) ||
                   !keep_pose(bki_pose_of(enemy, agent, bank), given, world->metres_per_unit))) {
    return false;
  }
  if (enemy->watches_motion) agent->wake = 0;
  return keep_threat(world, bki_slots(agent), enemy->senses[bank], given);
}

bk_result bki_sense_in_full(bk_world *world, bki_agent *agent, const bk_senses *given, int bank);

#endif
