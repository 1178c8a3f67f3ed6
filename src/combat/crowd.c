// Pushes overlapping bodies apart, at a cost in step with their number.
#include "combat/state.h"

#define MOST_NEIGHBOURS 12 // A body in a crush is tested against no more than this many in one tick.
#define GRID_SHIFT 1e7     // Metres. With no edge, this keeps the numbers of cells above zero.
#define SIDESTEP 0.3       // As a share of the overlap.
#define RESTING_PUSH 0.002 // Metres. Stands in for the step of a body that is not moving.

// A dodge passes through other bodies, and so does one who is carried.
bool bki_is_solid(const bki_fighter *body) {
  const bk_intent *intent = &body->intent;
  if (!body->is_alive || body->holder.number) return false;
  return !(intent->flags & BK_INTENT_INVULNERABLE) || (body->agent && intent->advance.x == 0 && intent->advance.y == 0);
}

// The smaller gives way the most. So does one who walks into a foe, so that no one can shove a boss about.
static double give_of(const bki_combat *self, const bki_fighter *body, bki_pair toward_other,
                      const bki_fighter *other) {
  double step = pair_sum(pair_mul(pair_sub(pair_at(&body->seen.position), pair_at(&body->previous)), toward_other));
  double push = body->who.team != other->who.team && step > 0 ? step : 0;
  double radius = other->intent.radius / self->metre;
  return (push / self->metre + RESTING_PUSH) * (radius * radius + RESTING_PUSH);
}

// Two walking friends who shared a push would wedge each other in a doorway for ever, so among walls one goes first.
static bool take_turns(const bki_combat *self, const bki_fighter *a, const bki_fighter *b) {
  return self->room.count && a->who.team == b->who.team && a->intent.speed > 0 && b->intent.speed > 0 &&
         !a->is_player && !b->is_player;
}

static bool goes_first(const bki_fighter *a, const bki_fighter *b) {
  return a->intent.radius != b->intent.radius ? a->intent.radius > b->intent.radius : a->who.number < b->who.number;
}

BKI_NOT_INLINE void bki_push_apart(bki_combat *self, bki_fighter *a, bki_fighter *b, double touch) {
  if (!bki_is_solid(a) || !bki_is_solid(b)) return;
  bki_pair a_at = pair_at(&a->seen.position);
  bki_pair b_at = pair_at(&b->seen.position);
  double distance = pair_length(pair_sub(b_at, a_at));
  bki_pair way = distance > 1e-9 ? pair_scale(pair_sub(b_at, a_at), 1 / distance) : pair_at(&b->seen.facing);
  double a_give = give_of(self, a, way, b);
  double a_share = clamp(a_give / (a_give + give_of(self, b, pair_scale(way, -1), a)), 0, 1);
  if (take_turns(self, a, b)) a_share = goes_first(a, b) ? 0 : 1;
  // Friends also step aside, all to the same hand, so that two who meet head on pass each other.
  if (self->def.is_side_view) {
    way = (bki_pair){pair_x(way) < 0 ? -1 : 1, 0};
  } else if (a->who.team == b->who.team) {
    way = pair_add(way, (bki_pair){-pair_y(way) * SIDESTEP, pair_x(way) * SIDESTEP});
  }
  double overlap = touch - distance;
  pair_put(&a->seen.position, pair_sub(a_at, pair_scale(way, overlap * a_share)));
  pair_put(&b->seen.position, pair_add(b_at, pair_scale(way, overlap * (1 - a_share))));
  a->was_pushed = b->was_pushed = self->has_pushed = true;
}

typedef struct crowd_grid {
  double cells_a_unit;
  uint32_t mask;
} crowd_grid;

// The grid wraps around a table about twice as long as the crowd, whatever the size of the floor.
static uint32_t cell_at(crowd_grid cells, uint32_t column, uint32_t row) {
  return (column + row * 37U) & cells.mask;
}

static crowd_grid clear_grid(bki_combat *self) {
  double widest = 0.05 * self->metre;
  for (int i = 0; i < self->fight.fighter_count; i++) {
    const bki_fighter *body = &self->fighters[i];
    if (body->is_alive && body->intent.radius > widest) widest = body->intent.radius;
  }
  int32_t count = self->capacity.cells;
  while (count > 128 && count >= 4 * self->fight.fighter_count) count /= 2;
  for (int32_t i = 0; i < count; i++) self->cells[i] = BKI_NOBODY;
  return (crowd_grid){0.5 / widest, (uint32_t)count - 1};
}

// Each body meets those already in the nine cells around it, its own first, and then joins the grid.
static void join_grid(bki_combat *self, crowd_grid cells, bki_fighter *body) {
  static const uint32_t steps[] = {0, 1, UINT32_MAX};
  bk_vec2 shift = {bki_min(2 * self->corner.x, GRID_SHIFT * self->metre),
                   bki_min(2 * self->corner.y, GRID_SHIFT * self->metre)};
  uint32_t column = (uint32_t)clamp((body->seen.position.x + shift.x) * cells.cells_a_unit, 0, INT32_MAX);
  uint32_t row = (uint32_t)clamp((body->seen.position.y + shift.y) * cells.cells_a_unit, 0, INT32_MAX);
  int budget = MOST_NEIGHBOURS;
  for (int i = 0; i < 9; i++) {
    int32_t slot = self->cells[cell_at(cells, column + steps[i % 3], row + steps[i / 3])];
    for (; slot != BKI_NOBODY && budget > 0; slot = self->entries[slot].next, budget--) {
      bki_try_pair(self, &self->fighters[slot], body);
    }
  }
  int32_t *first = &self->cells[cell_at(cells, column, row)];
  self->entries[body->who.slot].next = *first;
  *first = body->who.slot;
}

// Returns false if there are more than two.
static bool separate_pair(bki_combat *self) {
  bki_fighter *pair[2];
  int count = 0;
  for (bki_fighter *body = self->fighters, *end = body + self->fight.fighter_count; body < end; body++) {
    if (!body->is_alive) continue;
    if (count == 2) return false;
    pair[count++] = body;
  }
  if (count == 2) bki_try_pair(self, pair[0], pair[1]);
  return true;
}

void bki_separate_crowd(bki_combat *self) {
  if (separate_pair(self)) return;
  crowd_grid cells = clear_grid(self);
  for (int i = 0; i < self->fight.fighter_count; i++) {
    if (self->fighters[i].is_alive) join_grid(self, cells, &self->fighters[i]);
  }
}
