// What happens when a hit or a shot reaches a body: dodges, parries, blocks and damage. And healing.
#include "arena/state.h"

#define MOST_DAMAGE 1e12
#define BUILT_IN_HURT_ARGS 4

static bool is_built_in(const arena_names *names, const bk_event *event, bk_name name) {
  if (name == names->damage || name == names->poise || name == names->at) return true;
  if (event->kind == BK_EVENT_SHOT) {
    return name == names->speed || name == names->count || name == names->spread || name == names->angle;
  }
  return name == names->reach || name == names->width || name == names->delay || name == names->lasts;
}

arena_blow arena_blow_of(arena *self, const arena_body *body, const bk_event *event) {
  arena_blow blow = {.attacker = body->who,
                     .move = event->name,
                     .damage = clamp(arena_number(event, self->names.damage, 0), 0, MOST_DAMAGE),
                     .poise = clamp(arena_number(event, self->names.poise, 0), -MOST_DAMAGE, MOST_DAMAGE)};
  for (int i = 0; i < event->arg_count; i++) {
    if (is_built_in(&self->names, event, event->args[i].name)) continue;
    if (blow.extra_count < ARENA_MAX_EXTRAS) {
      blow.extras[blow.extra_count++] = event->args[i];
    } else {
      self->fight.status.overflows++;
    }
  }
  return blow;
}

static void raise_event(arena *self, const arena_body *body, bk_name event, const bk_value *args, int count) {
  if (body && bk_agent_raise(self->world, body->agent, event, args, count) == BK_ERROR_NO_SPACE) {
    self->fight.status.overflows++;
  }
}

static void hurt(arena *self, const arena_blow *blow, const arena_body *victim, double damage, bk_vec2 from,
                 bool is_blocked) {
  const arena_names *names = &self->names;
  bk_value args[BUILT_IN_HURT_ARGS + ARENA_MAX_EXTRAS] = {{.name = names->damage, .x = damage},
                                                          {.name = names->poise, .x = blow->poise},
                                                          {.name = names->from, .x = from.x, .y = from.y},
                                                          {.name = names->blocked, .x = is_blocked}};
  for (int i = 0; i < blow->extra_count; i++) args[BUILT_IN_HURT_ARGS + i] = blow->extras[i];
  raise_event(self, victim, names->hurt, args, BUILT_IN_HURT_ARGS + blow->extra_count);
}

static arena_happening_kind defence_of(const arena_body *victim, bk_vec2 from) {
  uint32_t flags = victim->intent.flags;
  if (flags & BK_INTENT_INVULNERABLE) return ARENA_DODGED;
  if (vec_dot(vec_sub(from, victim->seen.position), victim->seen.facing) <= 0) return ARENA_LANDED;
  if (flags & BK_INTENT_PARRYING) return ARENA_PARRIED;
  return flags & BK_INTENT_BLOCKING ? ARENA_BLOCKED : ARENA_LANDED;
}

// Returns the health that was really lost, which is less than the damage of a blow that kills.
static double wound(arena_body *victim, const arena_blow *blow, double damage) {
  double lost = clamp(damage, 0, victim->seen.hp);
  victim->seen.hp -= lost;
  if (lost > 0) {
    victim->last_attacker = blow->attacker;
    victim->last_attack = blow->move;
  }
  return lost;
}

bool arena_strike(arena *self, const arena_blow *blow, arena_body *victim, bk_vec2 from, bool was_dodged) {
  const arena_names *names = &self->names;
  arena_happening_kind kind = defence_of(victim, from);
  if (kind == ARENA_DODGED && was_dodged) return false;
  double damage = clamp(blow->damage * victim->intent.damage_taken, 0, MOST_DAMAGE);
  arena_report(self, (arena_happening){.kind = kind,
                                       .actor = blow->attacker,
                                       .other = victim->who,
                                       .move = blow->move,
                                       .was_dodged = was_dodged,
                                       .amount = kind == ARENA_LANDED ? wound(victim, blow, damage) : damage,
                                       .at = victim->seen.position});
  if (kind == ARENA_DODGED) return false;
  if (kind != ARENA_PARRIED) hurt(self, blow, victim, damage, from, kind == ARENA_BLOCKED);
  bk_name answer = kind == ARENA_BLOCKED ? names->was_blocked : names->was_parried;
  raise_event(self, arena_find(self, blow->attacker), kind == ARENA_LANDED ? names->landed : answer, NULL, 0);
  return true;
}

void arena_heal(arena *self, arena_body *body, const bk_event *event) {
  // The step that heals may also have entered a phase with more health.
  bk_intent intent = {.size = sizeof intent};
  if (bk_agent_intent(self->world, body->agent, &intent) == BK_OK) body->seen.max_hp = intent.max_hp;
  double before = body->seen.hp;
  body->seen.hp = clamp(before + arena_number(event, self->names.amount, 0), 0, body->seen.max_hp);
  if (body->seen.hp > 0) body->down_ticks = 0;
  arena_report(self, (arena_happening){.kind = ARENA_HEALED,
                                       .actor = body->who,
                                       .other = ARENA_NO_ONE,
                                       .move = event->name,
                                       .amount = body->seen.hp - before,
                                       .at = body->seen.position});
}
