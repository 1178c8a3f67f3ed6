// Projectiles, which fly straight until they meet a foe or a wall.
#include "arena/state.h"

#define LONGEST_FLIGHT 30.0 // Seconds. It ends shots that are too slow ever to reach a wall.
#define FULL_CIRCLE 360.0

void arena_shoot(arena *self, const arena_body *body, const bk_event *event) {
  const arena_names *names = &self->names;
  arena_fight *fight = &self->fight;
  bk_vec2 from = body->seen.position;
  bk_vec2 aim = vec_way(from, arena_point(event, names->at, from), body->seen.facing);
  int count = (int)clamp(arena_number(event, names->count, 1), 0, INT32_MAX);
  double spread = clamp(arena_number(event, names->spread, 0), -FULL_CIRCLE, FULL_CIRCLE);
  double angle = clamp(arena_number(event, names->angle, 0), -1e9, 1e9);
  // The outermost shots of a fan lie on its edges. In a full ring those two would coincide.
  int gaps = fabs(spread) >= FULL_CIRCLE ? count : count - 1;
  double gap = gaps > 0 ? spread / gaps : 0;
  arena_shot shot = {.position = from,
                     .speed = clamp(arena_number(event, names->speed, 0), 0, 1e9),
                     .end_tick = fight->status.tick + arena_ticks(self, LONGEST_FLIGHT),
                     .blow = arena_blow_of(self, body, event)};
  int middle = count / 2;
  double first = gaps == count ? -gap * middle : -gap * gaps / 2;
  for (int i = 0; i < count; i++) {
    if (fight->shot_count == self->capacity.shots) {
      fight->status.overflows++;
      return;
    }
    shot.direction = vec_rotate(aim, angle + first + gap * i);
    self->shots[fight->shot_count++] = shot;
  }
}

// How far along the next `length` of its flight the shot comes nearest to the body, or infinity if it misses.
// The whole stretch is tested, so that no shot is fast enough to skip over someone.
static double meeting_point(const arena_shot *shot, double length, const arena_body *body) {
  bk_vec2 offset = vec_sub(body->seen.position, shot->position);
  double along = clamp(vec_dot(offset, shot->direction), 0, length);
  double touch = body->intent.radius + ARENA_SHOT_RADIUS;
  return vec_distance_squared(offset, vec_scale(shot->direction, along)) <= touch * touch ? along : INFINITY;
}

static arena_body *first_in_the_way(const arena *self, const arena_shot *shot, double length) {
  arena_team victims = arena_other_team(shot->blow.attacker.team);
  arena_body *first = NULL;
  double least = INFINITY;
  for (int i = 0; i < self->fight.team_size[victims]; i++) {
    arena_body *body = arena_member(self, victims, i);
    double along = meeting_point(shot, length, body);
    if (along < least && body->who.number != shot->dodged_by) {
      least = along;
      first = body;
    }
  }
  return first;
}

// Returns false once the shot is spent.
static bool fly(arena *self, arena_shot *shot) {
  const arena_status *status = &self->fight.status;
  double length = shot->speed * self->tick_seconds;
  arena_body *victim = first_in_the_way(self, shot, length);
  if (victim) {
    bk_vec2 from =
        vec_sub(victim->seen.position, vec_scale(shot->direction, victim->intent.radius + ARENA_SHOT_RADIUS));
    if (arena_strike(self, &shot->blow, victim, from, false)) return false;
    shot->dodged_by = victim->who.number;
  }
  shot->position = vec_add(shot->position, vec_scale(shot->direction, length));
  return status->tick < shot->end_tick && 2 * fabs(shot->position.x) <= status->width &&
         2 * fabs(shot->position.y) <= status->depth;
}

void arena_fly_shots(arena *self) {
  for (int i = self->fight.shot_count - 1; i >= 0; i--) {
    if (!fly(self, &self->shots[i])) self->shots[i] = self->shots[--self->fight.shot_count];
  }
}
