// Moves and turns each body as its agent intends, within the walls.
#include "arena/state.h"

#include <string.h>

#define STUCK_SHARE 0.25  // A body that makes less of its intended progress than this is stuck.
#define WALL_SECONDS 0.5  // How long it pushes at a wall before it is told that there is no way.
#define CROWD_SECONDS 2.0 // Bodies get longer, since they may yet move.
#define DOWN_SECONDS 10.0 // A handler may save a fighter from death, but it must regain some health this soon.
#define SURE_CHORD 0.011  // For each degree of turn, a chord of the unit circle that surely lies within it.

bk_vec2 arena_inside_walls(const arena *self, bk_vec2 position, double radius) {
  double half_width = clamp(self->corner.x - radius, 0, INFINITY);
  double half_depth = clamp(self->corner.y - radius, 0, INFINITY);
  return (bk_vec2){clamp(position.x, -half_width, half_width), clamp(position.y, -half_depth, half_depth)};
}

static ARENA_APART void stop_at_wall(arena *self, arena_body *body) {
  body->seen.position = arena_inside_walls(self, body->seen.position, body->intent.radius);
  body->was_pushed = self->has_pushed = true;
}

static inline void keep_inside(arena *self, arena_body *body) {
  bk_vec2 position = body->seen.position;
  double radius = body->intent.radius;
  if (!(fabs(position.x) + radius <= self->corner.x && fabs(position.y) + radius <= self->corner.y))
    stop_at_wall(self, body);
}

// Most turns are the small ones of following a target, and those need no trigonometry.
static inline void turn(arena_body *body, double degrees) {
  double chord = degrees * SURE_CHORD;
  bool is_within = vec_distance_squared(body->seen.facing, body->intent.facing) <= chord * chord;
  body->seen.facing = is_within ? body->intent.facing : bk_turn_toward(body->seen.facing, body->intent.facing, degrees);
}

static ARENA_APART void mind_health(arena *self, arena_body *body) {
  body->seen.max_hp = body->intent.max_hp;
  body->seen.hp = clamp(body->seen.hp, 0, body->seen.max_hp);
  if (body->seen.hp <= 0 && ++body->down_ticks > arena_ticks(self, DOWN_SECONDS)) arena_fall(self, body);
}

static inline void follow_intent(arena *self, arena_body *body) {
  const bk_intent *intent = &body->intent;
  bk_agent_intent(self->world, body->agent, &body->intent);
  body->previous = body->seen.position;
  body->seen.position = vec_add(body->seen.position, vec_scale(intent->velocity, self->tick_seconds));
  keep_inside(self, body);
  if (intent->turn_rate > 0) turn(body, intent->turn_rate * self->tick_seconds);
  body->seen.stage = intent->stage;
  memcpy(body->seen.doing, intent->doing, sizeof intent->doing);
  if (body->seen.hp <= 0 || body->seen.max_hp != intent->max_hp) mind_health(self, body);
}

// Two bodies can be too wide for `approach` ever to come within its distance, so touching counts as arriving.
static bool touches_its_goal(const arena *self, const arena_body *body) {
  const arena_body *target = arena_find(self, body->target);
  if (!target) return false;
  double touch = (target->intent.radius + body->intent.radius) * 1.02;
  return vec_distance_squared(body->intent.destination, target->previous) < 1e-6 &&
         vec_distance_squared(body->seen.position, target->seen.position) <= touch * touch;
}

static void review_progress(arena *self, arena_body *body) {
  const bk_intent *intent = &body->intent;
  if (intent->steering_serial == 0 || intent->speed <= 0) return;
  if (touches_its_goal(self, body)) {
    bk_agent_report(self->world, body->agent, intent->steering_serial, BK_REPORT_SUCCEEDED);
    return;
  }
  double made = vec_dot(vec_sub(body->seen.position, body->previous), intent->velocity);
  double intended = vec_dot(intent->velocity, intent->velocity) * self->tick_seconds;
  body->stuck_ticks = made < intended * STUCK_SHARE ? body->stuck_ticks + 1 : 0;
  bk_vec2 clear = arena_inside_walls(self, body->seen.position, intent->radius + 0.01);
  bool is_at_wall = vec_distance_squared(clear, body->seen.position) > 0;
  if (body->stuck_ticks <= arena_ticks(self, is_at_wall ? WALL_SECONDS : CROWD_SECONDS)) return;
  body->stuck_ticks = 0;
  bk_agent_report(self->world, body->agent, intent->steering_serial, BK_REPORT_FAILED);
  arena_report(self, (arena_happening){
                         .kind = ARENA_NO_WAY, .actor = body->who, .other = ARENA_NO_ONE, .at = body->seen.position});
}

static ARENA_APART void settle_pushed_bodies(arena *self) {
  for (arena_body *body = self->bodies, *end = body + self->fight.body_count; body < end; body++) {
    if (!body->was_pushed) continue;
    keep_inside(self, body);
    body->was_pushed = false;
    // The player goes where the stick says, walls or no walls.
    if (body->who.slot != ARENA_PLAYER_SLOT) review_progress(self, body);
  }
  self->has_pushed = false;
}

void arena_move(arena *self) {
  for (arena_body *body = self->bodies, *end = body + self->fight.body_count; body < end; body++) {
    if (body->is_alive) follow_intent(self, body);
  }
  arena_separate(self);
  if (self->has_pushed) settle_pushed_bodies(self);
}
