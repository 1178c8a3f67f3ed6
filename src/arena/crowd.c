// Pushes overlapping bodies apart, at a cost in step with their number.
#include "arena/state.h"

#define MOST_NEIGHBOURS 12 // A body in a crush is tested against no more than this many in one tick.
#define SIDESTEP 0.3       // As a share of the overlap.
#define RESTING_PUSH 0.002 // Metres. Stands in for the step of a body that is not moving.

// A dodge passes through other bodies.
static bool is_solid(const arena_body *body) {
  const bk_intent *intent = &body->intent;
  return !(intent->flags & BK_INTENT_INVULNERABLE) || (intent->advance.x == 0 && intent->advance.y == 0);
}

// The smaller gives way the most. So does one who walks into a foe, so that no one can shove a boss about.
static double give_of(const arena_body *body, bk_vec2 toward_other, const arena_body *other) {
  double step = vec_dot(vec_sub(body->seen.position, body->previous), toward_other);
  double push = body->who.team != other->who.team && step > 0 ? step : 0;
  return (push + RESTING_PUSH) * (other->intent.radius * other->intent.radius + RESTING_PUSH);
}

static ARENA_APART void push_apart(arena *self, arena_body *a, arena_body *b, double touch) {
  if (!a->is_alive || !b->is_alive || !is_solid(a) || !is_solid(b)) return;
  bk_vec2 way = vec_way(a->seen.position, b->seen.position, b->seen.facing);
  double overlap = touch - vec_length(vec_sub(a->seen.position, b->seen.position));
  double a_give = give_of(a, way, b);
  double a_share = clamp(a_give / (a_give + give_of(b, vec_scale(way, -1), a)), 0, 1);
  // Friends also step aside, all to the same hand, so that two who meet head on pass each other.
  if (a->who.team == b->who.team) way = vec_add(way, (bk_vec2){-way.y * SIDESTEP, way.x * SIDESTEP});
  a->seen.position = vec_sub(a->seen.position, vec_scale(way, overlap * a_share));
  b->seen.position = vec_add(b->seen.position, vec_scale(way, overlap * (1 - a_share)));
  a->was_pushed = b->was_pushed = self->has_pushed = true;
}

static inline void try_pair(arena *self, arena_body *a, arena_body *b) {
  double touch = a->intent.radius + b->intent.radius;
  if (touch > 0 && vec_distance_squared(a->seen.position, b->seen.position) < touch * touch)
    push_apart(self, a, b, touch);
}

typedef struct grid {
  double cells_a_metre;
  uint32_t mask;
} grid;

// The grid wraps around a table about twice as long as the crowd, whatever the size of the floor.
static uint32_t cell_at(grid cells, uint32_t column, uint32_t row) {
  return (column + row * 37U) & cells.mask;
}

static grid clear_grid(arena *self) {
  double widest = 0.05;
  for (int i = 0; i < self->fight.body_count; i++) {
    const arena_body *body = &self->bodies[i];
    if (body->is_alive && body->intent.radius > widest) widest = body->intent.radius;
  }
  int32_t count = self->capacity.cells;
  while (count > 128 && count >= 4 * self->fight.body_count) count /= 2;
  for (int32_t i = 0; i < count; i++) self->cells[i] = ARENA_NOBODY;
  return (grid){0.5 / widest, (uint32_t)count - 1};
}

// Each body meets those already in the nine cells around it, its own first, and then joins the grid.
static void join_grid(arena *self, grid cells, arena_body *body) {
  static const uint32_t steps[] = {0, 1, UINT32_MAX};
  const arena_status *status = &self->fight.status;
  uint32_t column = (uint32_t)clamp((body->seen.position.x + status->width) * cells.cells_a_metre, 0, INT32_MAX);
  uint32_t row = (uint32_t)clamp((body->seen.position.y + status->depth) * cells.cells_a_metre, 0, INT32_MAX);
  int budget = MOST_NEIGHBOURS;
  for (int i = 0; i < 9; i++) {
    int32_t slot = self->cells[cell_at(cells, column + steps[i % 3], row + steps[i / 3])];
    for (; slot != ARENA_NOBODY && budget > 0; slot = self->next_in_cell[slot], budget--) {
      try_pair(self, &self->bodies[slot], body);
    }
  }
  int32_t *first = &self->cells[cell_at(cells, column, row)];
  self->next_in_cell[body->who.slot] = *first;
  *first = body->who.slot;
}

static ARENA_APART void separate_crowd(arena *self) {
  grid cells = clear_grid(self);
  for (int i = 0; i < self->fight.body_count; i++) {
    if (self->bodies[i].is_alive) join_grid(self, cells, &self->bodies[i]);
  }
}

void arena_separate(arena *self) {
  if (self->fight.body_count == 2) {
    try_pair(self, &self->bodies[0], &self->bodies[1]);
  } else {
    separate_crowd(self);
  }
}
