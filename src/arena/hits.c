// Hit shapes: those that move with an attacker, and those placed on the ground.
#include "arena/state.h"

void arena_begin_hit(arena *self, const arena_body *body, const bk_event *event) {
  const arena_names *names = &self->names;
  arena_fight *fight = &self->fight;
  if (fight->hit_count == self->capacity.hits) {
    fight->status.overflows++;
    return;
  }
  arena_hit *hit = &self->hits[fight->hit_count++];
  *hit = (arena_hit){
      .id = ++fight->hits_begun,
      .serial = event->serial,
      .is_placed = event->kind == BK_EVENT_HIT_PLACED,
      .began_tick = fight->status.tick,
      .due_tick = fight->status.tick,
      .end_tick = INT32_MAX,
      .area = {(bk_shape)event->detail, clamp(arena_number(event, names->reach, 0), 0, 1e9),
               clamp(arena_number(event, names->width, 0), 0, 1e9)},
      .at = body->seen.position,
      .facing = body->seen.facing,
      .blow = arena_blow_of(self, body, event),
  };
  if (hit->area.shape == BK_SHAPE_ARC) hit->edge = bk_direction_of(clamp(hit->area.width, 0, 360) / 2);
  if (!hit->is_placed) return;
  int32_t lasts = arena_ticks(self, arena_number(event, names->lasts, 0));
  hit->at = arena_point(event, names->at, hit->at);
  hit->due_tick += arena_ticks(self, arena_number(event, names->delay, 0));
  hit->end_tick = hit->due_tick + (lasts > 1 ? lasts : 1);
}

static void discard(arena *self, arena_hit *hit) {
  for (int i = self->fight.mark_count - 1; i >= 0; i--) {
    if (self->marks[i].hit == hit->id) self->marks[i] = self->marks[--self->fight.mark_count];
  }
  *hit = self->hits[--self->fight.hit_count];
}

void arena_close_hit(arena *self, const arena_body *body, uint32_t serial) {
  for (int i = self->fight.hit_count - 1; i >= 0; i--) {
    arena_hit *hit = &self->hits[i];
    if (!hit->is_placed && hit->serial == serial && hit->blow.attacker.number == body->who.number) discard(self, hit);
  }
}

// Each shape is symmetric about its facing, so the body is folded onto one side of it.
bool arena_hit_covers(const arena_hit *hit, const arena_body *body) {
  bk_vec2 offset = vec_sub(body->seen.position, hit->at);
  bk_vec2 local = {vec_dot(offset, hit->facing), fabs(vec_cross(hit->facing, offset))};
  double radius = body->intent.radius;
  bk_vec2 nearest;
  if (hit->area.shape == BK_SHAPE_BOX) {
    nearest = (bk_vec2){clamp(local.x, 0, hit->area.reach), clamp(local.y, 0, hit->area.width / 2)};
  } else {
    double distance = vec_length(offset);
    if (distance > hit->area.reach + radius) return false;
    if (hit->area.shape == BK_SHAPE_CIRCLE || local.x >= distance * hit->edge.x) return true;
    nearest = vec_scale(hit->edge, clamp(vec_dot(local, hit->edge), 0, hit->area.reach));
  }
  return vec_distance_squared(local, nearest) <= radius * radius;
}

arena_mark *arena_find_mark(const arena *self, const arena_hit *hit, const arena_body *body) {
  for (int i = 0; i < self->fight.mark_count; i++) {
    if (self->marks[i].hit == hit->id && self->marks[i].fighter == body->who.number) return &self->marks[i];
  }
  return NULL;
}

static void meet(arena *self, const arena_hit *hit, arena_body *victim) {
  arena_mark *mark = arena_find_mark(self, hit, victim);
  bool was_dodged = mark != NULL;
  if (mark && mark->is_spent) return;
  if (!mark && self->fight.mark_count == self->capacity.marks) {
    self->fight.status.overflows++;
    return;
  }
  if (!mark) mark = &self->marks[self->fight.mark_count++];
  *mark = (arena_mark){hit->id, victim->who.number, arena_strike(self, &hit->blow, victim, hit->at, was_dodged)};
}

// Returns false once the hit is over.
static bool bring_up_to_date(const arena *self, arena_hit *hit) {
  if (hit->is_placed) return self->fight.status.tick < hit->end_tick;
  const arena_body *attacker = arena_find(self, hit->blow.attacker);
  if (!attacker) return false;
  hit->at = attacker->seen.position;
  hit->facing = attacker->seen.facing;
  return true;
}

void arena_resolve_hits(arena *self) {
  for (int i = self->fight.hit_count - 1; i >= 0; i--) {
    if (!bring_up_to_date(self, &self->hits[i])) discard(self, &self->hits[i]);
  }
  for (int i = 0; i < self->fight.hit_count; i++) {
    const arena_hit *hit = &self->hits[i];
    if (self->fight.status.tick < hit->due_tick) continue;
    arena_team victims = arena_other_team(hit->blow.attacker.team);
    for (int n = 0; n < self->fight.team_size[victims]; n++) {
      arena_body *victim = arena_member(self, victims, n);
      if (arena_hit_covers(hit, victim)) meet(self, hit, victim);
    }
  }
}
