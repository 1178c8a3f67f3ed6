// What the arena shows to those who draw it or count it.
#include "arena/state.h"

arena_view arena_look(const arena *self) {
  return (arena_view){&self->fight.status, self->bodies, self->shots, self->fight.body_count, self->fight.shot_count};
}

const arena_happening *arena_happenings(const arena *self, int *count) {
  *count = self->happening_count;
  return self->happenings;
}

static double progress_of(int32_t now, int32_t from, int32_t to) {
  return to > from ? clamp((double)(now - from) / (to - from), 0, 1) : 1;
}

static arena_shape shape_of_telegraph(const arena_body *body, int32_t now) {
  const arena_telegraph *telegraph = &body->telegraph;
  return (arena_shape){.kind = ARENA_SHAPE_TELEGRAPH,
                       .attacker = body->who,
                       .move = body->intent.move,
                       .area = telegraph->area,
                       .at = telegraph->is_placed ? telegraph->at : body->seen.position,
                       .facing = body->seen.facing,
                       .travel = telegraph->is_placed ? 0 : telegraph->travel,
                       .progress = progress_of(now, telegraph->began_tick, telegraph->due_tick)};
}

static arena_shape shape_of_hit(const arena_hit *hit, int32_t now) {
  arena_shape shape = {ARENA_SHAPE_OPEN, hit->blow.attacker, hit->blow.move, hit->area, hit->at, hit->facing, 0, 1};
  if (!hit->is_placed) return shape;
  bool is_due = now > hit->due_tick;
  shape.kind = is_due ? ARENA_SHAPE_PLACED : ARENA_SHAPE_WARNING;
  shape.progress =
      is_due ? progress_of(now, hit->due_tick, hit->end_tick) : progress_of(now, hit->began_tick, hit->due_tick);
  return shape;
}

int arena_shapes(const arena *self, arena_shape *out, int capacity) {
  int32_t now = self->fight.status.tick;
  int count = 0;
  for (int i = 0; i < self->fight.hit_count && count < capacity; i++) out[count++] = shape_of_hit(&self->hits[i], now);
  for (int i = 0; i < self->fight.body_count && count < capacity; i++) {
    if (self->bodies[i].telegraph.is_shown) out[count++] = shape_of_telegraph(&self->bodies[i], now);
  }
  return count;
}
