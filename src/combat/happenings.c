// Acts on the runtime's events, and keeps the tick's list of happenings and the fight's hash.
#include "combat/state.h"

static inline uint64_t mix_word(uint64_t hash, uint64_t word) {
  hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
  return hash ^ hash >> 29;
}

uint64_t bki_mix_pair(uint64_t hash, uint32_t high, uint32_t low) {
  return mix_word(hash, (uint64_t)high << 32 | low);
}

static inline uint64_t mix_number(uint64_t hash, double number) {
  return mix_word(hash, (bki_slot){number}.bits);
}

static uint64_t mix_point(uint64_t hash, bk_vec2 point) {
  return mix_number(mix_number(hash, point.x), point.y);
}

// Slots that were never used are left out, so that the def's capacities make no difference.
uint64_t bki_hash_fighters(const bki_combat *self, uint64_t hash) {
  for (const bki_fighter *fighter = self->fighters; fighter < self->fighters + self->fight.fighter_count; fighter++) {
    const bk_body *body = &fighter->seen;
    if (!fighter->who.number) continue;
    hash = mix_word(hash, fighter->who.number);
    hash = mix_number(mix_point(mix_point(hash, body->position), body->facing), body->hp);
    if (body->height != 0) hash = mix_number(hash, body->height);
  }
  return hash;
}

uint64_t bk_combat_hash(const bk_world *world) {
  const bki_combat *self = world ? world->combat : NULL;
  return self ? bki_hash_fighters(self, bki_mix_pair(self->fight.hash, (uint32_t)self->fight.tick, 0)) : 0;
}

void bki_list_happening(bki_combat *self, bki_happening happening) {
  if (self->happening_count < self->capacity.happenings) {
    self->happenings[self->happening_count++] = happening;
  } else {
    bki_report_no_room(self, happening.actor, BK_POOL_HAPPENINGS);
  }
}

void bki_hash_happening(bki_combat *self, const bki_happening *happening, uint32_t kind) {
  uint64_t hash = bki_mix_pair(self->fight.hash, (uint32_t)self->fight.tick, kind << 8);
  hash = bki_mix_pair(hash, happening->actor.number, happening->other.number);
  self->fight.hash = mix_number(bki_mix_pair(hash, happening->part, happening->move), happening->amount);
}

void bki_report_happening(bki_combat *self, bki_happening happening) {
  bki_hash_happening(self, &happening, happening.kind);
  bki_list_happening(self, happening);
}

void bki_report_no_room(bki_combat *self, bki_who who, bk_pool pool) {
  uint64_t bit = (uint64_t)1 << ((unsigned)pool * BK_MAX_TEAMS + (unsigned)who.team);
  self->fight.overflows += self->fight.overflows < BKI_LARGEST_COUNTER;
  if (self->full_pools & bit || self->happening_count > self->capacity.happenings) return;
  self->full_pools |= bit;
  self->happenings[self->happening_count++] =
      (bki_happening){.kind = BK_HAPPENING_NO_ROOM, .actor = who, .other = BKI_NO_ONE, .pool = pool};
}

void bki_clear_happenings(bki_combat *self) {
  self->happening_count = self->arg_count = self->happenings_read = 0;
  self->stepped_happenings = self->stepped_args = 0;
  self->full_pools = 0;
}

// Those that came from the game's calls since, and that it has not read, are kept for it.
void bki_drop_happenings(bki_combat *self) {
  int32_t first = self->happenings_read > self->stepped_happenings ? self->happenings_read : self->stepped_happenings;
  int32_t count = self->happening_count - first;
  int32_t first_arg = self->stepped_args;
  int32_t arg_count = self->arg_count - first_arg;
  bki_clear_happenings(self);
  if (count <= 0) return;
  memmove(self->happenings, self->happenings + first, (size_t)count * sizeof *self->happenings);
  memmove(self->args, self->args + first_arg, (size_t)arg_count * sizeof *self->args);
  for (int32_t i = 0; i < count; i++) {
    if (self->happenings[i].kind == BK_HAPPENING_EVENT) self->happenings[i].event.args -= first_arg;
  }
  self->happening_count = count;
  self->arg_count = arg_count;
}

bool bk_combat_next_happening(bk_world *world, bk_happening *out) {
  bki_combat *self = world ? world->combat : NULL;
  if (!self || !bki_has_size(out, BKI_LEAST_HAPPENING) || self->happenings_read >= self->happening_count) return false;
  const bki_happening *it = &self->happenings[self->happenings_read++];
  bk_happening whole = {.kind = it->kind,
                        .actor = bki_id_of_fighter(self, it->actor),
                        .other = bki_id_of_fighter(self, it->other),
                        .move = it->move,
                        .part = it->part,
                        .is_shot = it->is_shot,
                        .pool = it->pool,
                        .amount = it->amount,
                        .at = it->at,
                        .event = it->kind == BK_HAPPENING_EVENT ? &it->event : NULL};
  return bki_copy_out(out, BKI_LEAST_HAPPENING, &whole, sizeof whole);
}

static BKI_INLINE void hash_event(bki_combat *self, const bki_fighter *fighter, const bk_event *event) {
  uint64_t hash = bki_mix_pair(self->fight.hash, (uint32_t)self->fight.tick, event->kind);
  hash = bki_mix_pair(hash, fighter->who.number, event->name);
  hash = mix_word(hash, (uint32_t)event->detail);
  for (int i = 0; i < event->arg_count; i++) {
    const bk_value *arg = &event->args[i];
    hash = mix_number(hash ^ arg->name, arg->x);
    if (arg->type == BK_TYPE_POINT) hash = mix_number(hash, arg->y);
  }
  self->fight.hash = hash;
}

// Explanations may fill only half of the list, so that asking why never crowds out what happened.
static BKI_INLINE void list_event(bki_combat *self, const bki_fighter *fighter, const bk_event *event) {
  int shift = bki_is_explanation(event->kind);
  if (self->happening_count >= self->capacity.happenings >> shift ||
      self->arg_count + event->arg_count > self->capacity.args >> shift) {
    if (!shift) bki_report_no_room(self, fighter->who, BK_POOL_HAPPENINGS);
    return;
  }
  bk_value *args = self->args + self->arg_count;
  for (int i = 0; i < event->arg_count; i++) args[i] = event->args[i];
  self->arg_count += event->arg_count;
  bki_happening *happening = &self->happenings[self->happening_count++];
  memset(happening, 0, offsetof(bki_happening, at));
  happening->kind = BK_HAPPENING_EVENT;
  happening->actor = fighter->who;
  happening->other = BKI_NO_ONE;
  happening->at = fighter->seen.position;
  happening->event = *event;
  happening->event.args = args;
}

void bki_report_event(bki_combat *self, const bki_happening *happening) {
  bki_fighter source = {.who = happening->actor, .seen.position = happening->at};
  list_event(self, &source, &happening->event);
  hash_event(self, &source, &happening->event);
}

static void carry_out_strike(bki_combat *self, bki_fighter *fighter, const bk_event *event) {
  bki_request request;
  bki_read_event(self, event, &request);
  if (event->kind == BK_EVENT_TELEGRAPH) {
    bki_show_telegraph(self, fighter, &request);
    return;
  }
  // A strike that comes from a handler or another branch leaves the move's own warning up.
  if (event->name == fighter->intent.move) bki_hide_telegraph(self, fighter);
  if (event->kind == BK_EVENT_SHOT) {
    if (!self->capacity.flyer_bytes || !bki_fire_event(self, fighter, event)) bki_shoot(self, fighter, &request);
    return;
  }
  bki_hit *hit = bki_begin_hit(self, fighter, &request, event->kind == BK_EVENT_HIT_PLACED);
  if (hit) hit->serial = event->serial;
}

static void act_on(bki_combat *self, bki_fighter *fighter, const bk_event *event) {
  switch (event->kind) {
  case BK_EVENT_TELEGRAPH:
  case BK_EVENT_HIT_OPENED:
  case BK_EVENT_HIT_PLACED:
  case BK_EVENT_SHOT: carry_out_strike(self, fighter, event); break;
  case BK_EVENT_MOVE_BEGAN: fighter->latest_move = event->serial; break;
  case BK_EVENT_MOVE_ENDED:
    bki_hide_telegraph(self, fighter);
    if (event->detail != BK_OUTCOME_SUCCEEDED) fighter->aborted_serial = event->serial;
    break;
  case BK_EVENT_HIT_CLOSED: bki_close_hit(self, fighter, event->serial); break;
  case BK_EVENT_SHOTS_CLEARED: bki_clear_shots_of(self, fighter->who); break;
  case BK_EVENT_LAUNCH: bki_launch(self, fighter, event->args[0].x); break;
  case BK_EVENT_HEAL: bki_heal(self, fighter, event); break;
  case BK_EVENT_SPAWN: bki_spawn(self, fighter, event); break;
  case BK_EVENT_AIMED: bki_take_aim(self, fighter); break;
  case BK_EVENT_STEERING_BEGAN: fighter->stuck_ticks = fighter->motion.blocked_ticks = 0; break;
  case BK_EVENT_STAGE_BEGAN:
    if (self->fight.tick >= fighter->telegraph.due_tick) bki_hide_telegraph(self, fighter);
    break;
  case BK_EVENT_STOPPED: bki_take_out(self, fighter, true); break;
  default: break;
  }
}

// Only a forged save can have an agent with no body. Its events are just listed.
static BKI_NOT_INLINE void take_event(bki_combat *self, const bk_event *event) {
  static const bki_fighter bodiless = {.who.slot = BKI_NOBODY};
  int32_t slot = self->def.max_agentless + (int32_t)bki_index_of(event->agent);
  bki_fighter *fighter =
      slot < self->fight.fighter_count && self->fighters[slot].agent == event->agent ? &self->fighters[slot] : NULL;
  list_event(self, fighter ? fighter : &bodiless, event);
  if (bki_is_explanation(event->kind)) return;
  hash_event(self, fighter ? fighter : &bodiless, event);
  if (fighter) act_on(self, fighter, event);
}

void bki_take_events(bki_combat *self) {
  bk_event event;
  event.size = sizeof event;
  while (self->world->read < self->world->committed && bk_world_next_event(self->world, &event))
    take_event(self, &event);
}
