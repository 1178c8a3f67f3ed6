// Moves and turns each body as its agent intends, within the floor's edges.
#include "combat/motion.h"

#define DOWN_SECONDS 10.0 // Before BKI_RULE_DEATH_BY_STOPPING, a fighter at no health for this long was dead.
#define EDGE_SECONDS 0.5  // How long a body pushes at an edge before it is told that there is no way.

bk_vec2 bki_inside_edges(const bki_combat *self, bk_vec2 position, double radius) {
  double half_width = clamp(self->corner.x - radius, 0, BKI_ENDLESS);
  double half_depth = clamp(self->corner.y - radius, 0, BKI_ENDLESS);
  return (bk_vec2){clamp(position.x, -half_width, half_width), clamp(position.y, -half_depth, half_depth)};
}

void bki_teleport(bki_combat *self, bki_fighter *fighter, bk_vec2 position) {
  fighter->seen.position = fighter->previous = bki_inside_edges(self, position, fighter->intent.radius);
  fighter->motion = (bki_game_motion){.has_taken = fighter->motion.has_taken, .anchor = fighter->previous};
  bki_free_from_walls(self, fighter);
  self->has_grid = false;
}

BKI_NOT_INLINE void bki_stop_at_edge(bki_combat *self, bki_fighter *fighter) {
  // In a room that is left to bki_stop_at_walls, which must see the whole step.
  if (!(fighter->rare & BKI_IN_ROOM))
    fighter->seen.position = bki_inside_edges(self, fighter->seen.position, fighter->intent.radius);
  fighter->was_pushed = self->has_pushed = true;
}

static BKI_NOT_INLINE void mind_health(bki_combat *self, bki_fighter *fighter) {
  fighter->seen.max_hp = fighter->intent.max_hp;
  fighter->seen.hp = clamp(fighter->seen.hp, 0, fighter->seen.max_hp);
  if (fighter->seen.hp > 0) return;
  if (!fighter->agent) bki_take_out(self, fighter, true);
  if (bki_world_has_rule(self->world, BKI_RULE_DEATH_BY_STOPPING)) return;
  if (++fighter->down_ticks > bki_ticks_in(self, DOWN_SECONDS)) bki_take_out(self, fighter, true);
}

static void be_knocked_back(bki_fighter *fighter) {
  bk_vec2 step = vec_scale(fighter->knockback, 1.0 / fighter->knockback_ticks);
  fighter->seen.position = vec_add(fighter->seen.position, step);
  fighter->knockback = vec_sub(fighter->knockback, step);
  if (--fighter->knockback_ticks == 0) fighter->rare &= ~(uint32_t)BKI_KNOCKED_BACK;
}

static void find_the_way(bki_combat *self, bki_fighter *fighter) {
  if (self->def.is_side_view && !bki_flies(self, fighter)) {
    bki_walk_from_the_side(self, fighter);
  } else if (self->room.count) {
    bki_follow_route(self, fighter);
  }
}

static BKI_NOT_INLINE void follow_rarely(bki_combat *self, bki_fighter *fighter) {
  if (fighter->rare & BKI_IN_ROOM) find_the_way(self, fighter);
  if (fighter->rare & BKI_MOVED_BY_GAME) bki_begin_game_motion(self, fighter);
  if (fighter->rare & BKI_ANIMATED) bki_hold_stage(self, fighter);
  if (fighter->rare & BKI_HAS_PARTS) bki_update_parts(self, fighter);
  if (fighter->rare & BKI_KNOCKED_BACK && !fighter->holder.number) be_knocked_back(fighter);
  if (fighter->rare & BKI_AIRBORNE || fighter->intent.flags & BK_INTENT_LEAPING || self->def.is_side_view)
    bki_rise_and_fall(self, fighter);
  if (!(fighter->rare & BKI_HAS_TRAITS)) return;
  bki_note_traits(self, fighter);
  if (!fighter->has_contact_hit && bki_param_of(self, fighter, BKI_PARAM_CONTACT_DAMAGE, 0) > 0)
    bki_open_contact_hit(self, fighter);
}

static BKI_INLINE void follow_intent(bki_combat *self, bki_fighter *fighter) {
  const bk_intent *intent = &fighter->intent;
  bki_intent_form form = BKI_FORM_UNKNOWN;
  // With no agent, it stays as the game posed it.
  if (fighter->agent) {
    bki_agent *agent = bki_own_agent(self, fighter);
    form = bki_form_of(agent);
    bki_refresh_intent(self->world, agent, form, &fighter->intent);
  }
  note_previous_pose(fighter);
  if (BKI_UNLIKELY(fighter->rare | (intent->flags & (BK_INTENT_DYING | BK_INTENT_LEAPING)))) {
    if (intent->flags & BK_INTENT_DYING) fighter->is_targetable = false;
    follow_rarely(self, fighter);
  }
  move_body(self, fighter);
  if (form == BKI_FORM_UNKNOWN) {
    fighter->seen.stage = intent->stage;
    memcpy(fighter->seen.doing, intent->doing, sizeof intent->doing);
    if (fighter->seen.max_hp != intent->max_hp) {
      mind_health(self, fighter);
      return;
    }
  }
  if (BKI_UNLIKELY(fighter->seen.hp <= 0)) mind_health(self, fighter);
}

void bki_follow_intent(bki_combat *self, bki_fighter *fighter) {
  follow_intent(self, fighter);
}

// Two bodies can be too wide for `approach` ever to come within its distance, so touching counts as arriving.
static bool touches_its_goal(const bki_combat *self, const bki_fighter *fighter) {
  const bki_fighter *target = bki_living(self, fighter->target);
  if (!target) return false;
  double touch = (target->intent.radius + fighter->intent.radius) * BKI_TOUCHING;
  bk_vec2 sensed = vec_add(target->previous, target->motion.jump);
  return vec_distance_squared(fighter->intent.destination, sensed) < 1e-6 * self->metre * self->metre &&
         vec_distance_squared(fighter->seen.position, target->seen.position) <= touch * touch;
}

void bki_report_no_way(bki_combat *self, bki_fighter *fighter) {
  fighter->stuck_ticks = fighter->motion.blocked_ticks = 0;
  bk_agent_report(self->world, fighter->agent, fighter->intent.steering_serial, BK_REPORT_FAILED);
  bki_report_happening(
      self, (bki_happening){
                .kind = BK_HAPPENING_NO_WAY, .actor = fighter->who, .other = BKI_NO_ONE, .at = fighter->seen.position});
}

static void review_progress(bki_combat *self, bki_fighter *fighter) {
  const bk_intent *intent = &fighter->intent;
  if (intent->steering_serial == 0 || intent->speed <= 0) return;
  if (touches_its_goal(self, fighter)) {
    bk_agent_report(self->world, fighter->agent, intent->steering_serial, BK_REPORT_SUCCEEDED);
    return;
  }
  bk_vec2 start = vec_add(fighter->previous, fighter->motion.jump);
  double made = vec_dot(vec_sub(fighter->seen.position, start), intent->velocity);
  double intended = vec_dot(intent->velocity, intent->velocity) * self->tick_seconds;
  fighter->stuck_ticks = made < intended * BKI_STUCK_SHARE ? fighter->stuck_ticks + 1 : 0;
  bk_vec2 clear = bki_inside_edges(self, fighter->seen.position, intent->radius + 0.01 * self->metre);
  if (self->def.is_side_view) clear.y = fighter->seen.position.y;
  bool is_at_edge = vec_distance_squared(clear, fighter->seen.position) > 0;
  if (fighter->stuck_ticks > bki_ticks_in(self, is_at_edge ? EDGE_SECONDS : BKI_BLOCKED_SECONDS))
    bki_report_no_way(self, fighter);
}

BKI_NOT_INLINE void bki_settle_bodies(bki_combat *self) {
  for (bki_fighter *fighter = self->fighters, *end = fighter + self->fight.fighter_count; fighter < end; fighter++) {
    if (!fighter->was_pushed) continue;
    keep_inside(self, fighter);
    fighter->was_pushed = false;
    if (fighter->intent.advance.x != 0 || fighter->intent.advance.y != 0) bki_note_bump(self, fighter);
    // A player goes where the stick says, walls or no walls.
    if (!fighter->is_player) review_progress(self, fighter);
  }
  self->has_pushed = false;
}

BKI_NOT_INLINE void bki_stop_all_at_walls(bki_combat *self) {
  for (bki_fighter *fighter = self->fighters, *end = fighter + self->fight.fighter_count; fighter < end; fighter++) {
    if (fighter->is_alive && fighter->rare & BKI_IN_ROOM) bki_stop_at_walls(self, fighter);
  }
}

BKI_NOT_INLINE void bki_end_game_motions(bki_combat *self) {
  for (bki_fighter *fighter = self->fighters, *end = fighter + self->fight.fighter_count; fighter < end; fighter++) {
    if (fighter->is_alive && fighter->rare & BKI_MOVED_BY_GAME) bki_end_game_motion(fighter);
  }
}

void bki_move_fighters(bki_combat *self) {
  uint32_t rare = 0;
  for (bki_fighter *fighter = self->fighters, *end = fighter + self->fight.fighter_count; fighter < end; fighter++) {
    if (!fighter->is_alive) continue;
    follow_intent(self, fighter);
    rare |= fighter->rare;
  }
  resolve_collisions(self, rare);
}
