// Telegraphs, and the `threat` senses: the next thing due to hit each fighter, judged from what can be seen.
#include "combat/state.h"

#define CROWD 64
#define CROWD_FORESIGHT 0.5 // Seconds.
#define FORESIGHT 1.0       // Seconds for which a growing or spinning hit is followed ahead.
#define ROUGH_TOUCH 0.05    // Metres. In that forecast, so small a gap counts as a touch.

void bki_show_telegraph(bki_combat *self, bki_fighter *fighter, const bki_request *request) {
  bki_telegraph *telegraph = &fighter->telegraph;
  int32_t now = self->fight.tick;
  if (bki_given(request, BKI_ARG_due, 0) < 0) {
    bki_hide_telegraph(self, fighter);
    return;
  }
  // Several windups in a row forecast one strike, whose warning runs from the first of them.
  if (!telegraph->is_shown) {
    telegraph->is_shown = true;
    telegraph->began_tick = now;
    self->fight.telegraph_count++;
  }
  telegraph->due_tick = now + bki_ticks_in(self, bki_given(request, BKI_ARG_due, 0));
  telegraph->area = (bki_area){request->shape, bki_given(request, BKI_ARG_reach, 0),
                               bki_given(request, request->shape ? BKI_ARG_width : BKI_ARG_spread, 0),
                               bki_given(request, BKI_ARG_inner, 0)};
  telegraph->travel = bki_given(request, BKI_ARG_travel, 0);
  telegraph->speed = bki_given(request, BKI_ARG_speed, 0);
  telegraph->delay = bki_given(request, BKI_ARG_delay, 0);
  telegraph->is_placed = request->shape && request->given[BKI_ARG_at];
  telegraph->is_aimed = request->given[request->shape ? BKI_ARG_toward : BKI_ARG_at] && !telegraph->is_placed;
  telegraph->at = bki_given_point(request, request->shape && telegraph->is_aimed ? BKI_ARG_toward : BKI_ARG_at,
                                  fighter->seen.position);
  telegraph->offset = bki_given_point(request, BKI_ARG_offset, (bk_vec2){0, 0});
  telegraph->angle = clamp(bki_given(request, BKI_ARG_angle, 0), -BKI_FAR, BKI_FAR);
  telegraph->low = bki_given(request, BKI_ARG_low, 0);
  telegraph->high = bki_given(request, BKI_ARG_high, bki_stature_of(self, fighter));
  telegraph->grow = clamp(bki_given(request, BKI_ARG_grow, 0), -BKI_FAR, BKI_FAR);
  telegraph->spin = clamp(bki_given(request, BKI_ARG_spin, 0), -BKI_FAR, BKI_FAR);
  bool moves = telegraph->grow != 0 || telegraph->spin != 0;
  telegraph->lasts = moves ? clamp(bki_given(request, BKI_ARG_lasts, FORESIGHT), self->tick_seconds, FORESIGHT) : 0;
}

void bki_hide_telegraph(bki_combat *self, bki_fighter *fighter) {
  if (!fighter->telegraph.is_shown) return;
  fighter->telegraph.is_shown = false;
  self->fight.telegraph_count--;
}

static BKI_INLINE bki_outline outline_of_telegraph(const bki_combat *self, const bki_fighter *fighter) {
  const bki_telegraph *telegraph = &fighter->telegraph;
  bki_outline outline = {
      telegraph->area, {1, 0}, telegraph->is_placed ? telegraph->at : fighter->seen.position, fighter->seen.facing};
  if (telegraph->is_aimed && !telegraph->area.shape)
    outline.facing = vec_way(outline.at, telegraph->at, outline.facing);
  if (telegraph->offset.x == 0 && telegraph->offset.y == 0 && telegraph->angle == 0) return outline;
  double hand = bki_handedness(self, outline.facing);
  outline.at =
      vec_add(outline.at, vec_turn((bk_vec2){telegraph->offset.x, telegraph->offset.y * hand}, outline.facing));
  if (telegraph->angle != 0) outline.facing = vec_rotate(outline.facing, telegraph->angle * hand);
  return outline;
}

bki_outline bki_telegraph_outline(const bki_combat *self, const bki_fighter *fighter) {
  return outline_of_telegraph(self, fighter);
}

void bki_threaten(bki_fighter *victim, double time, bk_vec2 position) {
  if (victim->is_threatened && victim->threat_time <= time) return;
  victim->is_threatened = true;
  victim->threat_time = clamp(time, 0, BKI_FAR);
  victim->threat_position = position;
}

static bool passes_over(const bki_combat *self, double low, const bki_fighter *victim) {
  return low > 0 && low > victim->seen.height + bki_stature_of(self, victim);
}

// The seconds that a hit takes to grow or spin onto a victim who stands still, or infinity.
static double time_to_cover(const bki_combat *self, const bki_sweep *future, const bki_fighter *victim, double margin) {
  bk_vec2 at = victim->seen.position;
  bki_path standing = {at, at, {1, 0}, {1, 0}, {{0, 0}, bki_bound_of(victim) + margin, -1}};
  double share = bki_first_touch(future, &standing, ROUGH_TOUCH * self->metre);
  return share <= 1 ? share * future->seconds : BKI_INFINITY;
}

// A strike that is turned, or that grows or spins, is judged by its very shape as the attacker now faces.
static BKI_NOT_INLINE void warn_of_exact_telegraph(bki_combat *self, const bki_fighter *attacker, double due) {
  bki_outline outline = bki_telegraph_outline(self, attacker);
  const bki_telegraph *telegraph = &attacker->telegraph;
  if (outline.area.shape == BK_SHAPE_ARC) outline.edge = bk_direction_of(clamp(outline.area.width, 0, 360) / 2);
  const bki_hit hit = {
      .base = outline, .grow = telegraph->grow, .spin = telegraph->spin * bki_handedness(self, attacker->seen.facing)};
  const bki_sweep future = {&hit, outline.at, outline.at, outline.facing, outline.facing, 0, telegraph->lasts};
  double margin = (telegraph->is_placed ? 0 : fabs(telegraph->travel)) + BKI_NEAR_MISS * self->metre;
  double reach = bki_max(bki_sweep_reach(&future) + margin, 0);
  bki_slots_list foes = bki_foes_near(self, attacker->who.team, outline.at, reach);
  for (int32_t i = 0; i < foes.count; i++) {
    bki_fighter *victim = &self->fighters[foes.slots[i]];
    if (!victim->senses_threats || passes_over(self, telegraph->low, victim)) continue;
    // A margin would make a moving shape seem early, so it counts only for one that would otherwise miss.
    double time = time_to_cover(self, &future, victim, 0);
    if (time == BKI_INFINITY) time = time_to_cover(self, &future, victim, margin);
    if (time < BKI_INFINITY) bki_threaten(victim, due + time, outline.at);
  }
}

// An attacker may still turn and advance, so whoever is within its reach and not safely behind it is in danger.
static void warn_of_telegraph(bki_combat *self, const bki_fighter *attacker) {
  const bki_telegraph *telegraph = &attacker->telegraph;
  bki_outline outline = outline_of_telegraph(self, attacker);
  bk_shape shape = telegraph->area.shape;
  double due = (telegraph->due_tick - self->fight.tick) * self->tick_seconds + telegraph->delay;
  if (!shape) {
    bki_fighter *target = bki_living(self, attacker->target);
    if (!target || !target->senses_threats || target->who.team == attacker->who.team || !(telegraph->speed > 0)) return;
    double gap = vec_length(vec_sub(target->seen.position, outline.at)) - bki_bound_of(target);
    bki_threaten(target, due + gap / telegraph->speed, outline.at);
    return;
  }
  if (telegraph->angle != 0 || telegraph->lasts != 0) {
    warn_of_exact_telegraph(self, attacker, due);
    return;
  }
  double margin = (telegraph->is_placed ? 0 : fabs(telegraph->travel)) + BKI_NEAR_MISS * self->metre;
  bki_slots_list foes = bki_foes_near(self, attacker->who.team, outline.at, bki_max(telegraph->area.reach + margin, 0));
  for (int32_t i = 0; i < foes.count; i++) {
    bki_fighter *victim = &self->fighters[foes.slots[i]];
    if (!victim->senses_threats || passes_over(self, telegraph->low, victim)) continue;
    bk_vec2 offset = vec_sub(victim->seen.position, outline.at);
    double distance = vec_length(offset);
    bool is_followed = attacker->target.number == victim->who.number;
    bool is_exposed = is_followed || bki_is_round(shape) || vec_dot(offset, outline.facing) > 0;
    bool is_in_the_hole = shape == BK_SHAPE_RING && distance + bki_bound_of(victim) + margin < telegraph->area.inner;
    if (is_exposed && !is_in_the_hole && distance - bki_bound_of(victim) - telegraph->area.reach <= margin)
      bki_threaten(victim, due, outline.at);
  }
}

double bki_way_to_contact(const bki_combat *self, bk_vec2 from, bk_vec2 direction, double radius,
                          const bki_fighter *victim) {
  bk_vec2 offset = vec_sub(victim->seen.position, from);
  double ahead = vec_dot(offset, direction);
  double touch = radius + bki_bound_of(victim);
  return ahead > 0 && fabs(vec_cross(direction, offset)) <= touch + BKI_NEAR_MISS * self->metre ? ahead - touch
                                                                                                : BKI_INFINITY;
}

// A hit's coming growth and spin, with its attacker standing still.
static bki_sweep future_of(const bki_combat *self, const bki_hit *hit) {
  int32_t start = self->fight.tick > hit->due_tick ? self->fight.tick : hit->due_tick;
  double seconds = bki_min(FORESIGHT, ((double)hit->end_tick - start) * self->tick_seconds);
  return (bki_sweep){hit,
                     hit->base.at,
                     hit->base.at,
                     hit->base.facing,
                     hit->base.facing,
                     (start - hit->due_tick) * self->tick_seconds,
                     seconds};
}

static BKI_NOT_INLINE void warn_one_of_hit(const bki_combat *self, const bki_hit *hit, const bki_mark *mark,
                                           bki_fighter *victim) {
  if (passes_over(self, hit->low, victim)) return;
  bki_outline outline = bki_outline_now(self, hit);
  int32_t due_tick = mark && mark->ready_tick > hit->due_tick ? mark->ready_tick : hit->due_tick;
  double due = (due_tick - self->fight.tick) * self->tick_seconds;
  bk_vec2 at = victim->seen.position;
  if (bki_clearance(&outline, at, bki_bound_of(victim)) <= 0) {
    bki_threaten(victim, due, outline.at);
    return;
  }
  if (hit->grow != 0 || hit->spin != 0) {
    bki_sweep future = future_of(self, hit);
    double time = time_to_cover(self, &future, victim, 0);
    double start = bki_max((hit->due_tick - self->fight.tick) * self->tick_seconds, 0);
    if (time < BKI_INFINITY) bki_threaten(victim, bki_max(due, start + time), outline.at);
  }
  const bki_fighter *attacker = hit->is_placed ? NULL : bki_living(self, hit->blow.attacker);
  double speed = attacker ? vec_length(attacker->intent.advance) : 0;
  if (!attacker || speed <= 0) return;
  bk_vec2 direction = vec_scale(attacker->intent.advance, 1 / speed);
  double time = bki_way_to_contact(self, outline.at, direction, outline.area.reach, victim) / speed;
  if (time <= attacker->intent.time_left) bki_threaten(victim, time, outline.at);
}

static BKI_NOT_INLINE double reach_of_threat(const bki_combat *self, const bki_hit *hit) {
  bki_sweep future = future_of(self, hit);
  const bki_fighter *attacker = hit->is_placed ? NULL : bki_living(self, hit->blow.attacker);
  double travel = attacker ? vec_length(attacker->intent.advance) * attacker->intent.time_left : 0;
  double reach = bki_sweep_reach(&future) + BKI_NEAR_MISS * self->metre;
  // One that travels threatens a strip, whose corners are further off.
  return travel > 0 ? 1.5 * (reach + self->metre) + travel : reach;
}

static void warn_foes_of_hit(bki_combat *self, const bki_hit *hit) {
  if (self->fight.tick >= hit->end_tick || hit->blow.is_contact || hit->victim.number) return;
  int team = hit->blow.attacker.team;
  bki_slots_list foes;
  if (!bki_few_foes(self, team, &foes)) foes = bki_search_foes(self, team, hit->base.at, reach_of_threat(self, hit));
  for (int32_t i = 0; i < foes.count; i++) {
    bki_fighter *victim = &self->fighters[foes.slots[i]];
    if (!victim->senses_threats) continue;
    const bki_mark *mark = bki_find_mark(self, hit, victim);
    if (!mark || mark->ready_tick < hit->end_tick) warn_one_of_hit(self, hit, mark, victim);
  }
}

static inline void warn_of_shot(bki_combat *self, const bki_shot *shot, bki_fighter *victim, double latest) {
  double way = bki_way_to_contact(self, shot->position, shot->direction, BKI_SHOT_RADIUS * self->metre, victim);
  if (way < BKI_INFINITY && shot->speed > 0 && way / shot->speed <= latest &&
      bki_can_see(&self->room, shot->position, victim->seen.position)) {
    bki_threaten(victim, way / shot->speed, shot->position);
  }
}

static void warn_of_shots(bki_combat *self, bki_fighter *victim) {
  if (self->fight.teams[victim->who.team].shot_count == self->fight.shot_count) return;
  for (const bki_shot *shot = self->shots; shot < self->shots + self->fight.shot_count; shot++) {
    if (shot->blow.attacker.team != victim->who.team) warn_of_shot(self, shot, victim, BKI_INFINITY);
  }
}

// Testing each shot against each body would cost too much in a crowd, so there each looks only a little way ahead.
static bool warn_crowd_of_shots(bki_combat *self) {
  int32_t living = 0;
  for (int team = 0; team < self->def.team_count; team++) living += self->fight.teams[team].size;
  if (living <= CROWD || !self->sweeps) return false;
  for (const bki_shot *shot = self->shots; shot < self->shots + self->fight.shot_count; shot++) {
    double half = shot->speed * CROWD_FORESIGHT / 2;
    bki_slots_list foes =
        bki_foes_near(self, shot->blow.attacker.team, vec_add(shot->position, vec_scale(shot->direction, half)),
                      half + (BKI_SHOT_RADIUS + BKI_NEAR_MISS) * self->metre);
    for (int32_t i = 0; i < foes.count; i++) {
      bki_fighter *victim = &self->fighters[foes.slots[i]];
      if (victim->senses_threats && !victim->is_player) warn_of_shot(self, shot, victim, CROWD_FORESIGHT);
    }
  }
  return true;
}

static bool has_wary_foes(const bki_combat *self, int team) {
  return (self->fight.wary_teams & ~(1U << team)) != 0;
}

static BKI_NOT_INLINE void warn_of_all_shots(bki_combat *self) {
  const bki_fight *fight = &self->fight;
  bool is_crowded = warn_crowd_of_shots(self);
  for (bki_fighter *victim = self->fighters; victim < self->fighters + fight->fighter_count; victim++) {
    if (!victim->senses_threats || !victim->is_alive) continue;
    if (fight->flyer_count) bki_warn_of_swarms(self, victim);
    if (!is_crowded || victim->is_player) warn_of_shots(self, victim);
  }
}

bool bki_has_threats(const bki_combat *self) {
  const bki_fight *fight = &self->fight;
  if (fight->shot_count || fight->flyer_count) return true;
  for (int32_t i = 0; i < fight->hit_count; i++) {
    if (has_wary_foes(self, self->hits[i].blow.attacker.team)) return true;
  }
  for (int32_t i = 0; fight->telegraph_count && i < fight->fighter_count; i++) {
    if (self->fighters[i].telegraph.is_shown && has_wary_foes(self, self->fighters[i].who.team)) return true;
  }
  return false;
}

void bki_find_threats(bki_combat *self) {
  const bki_fight *fight = &self->fight;
  for (int team = 0; fight->telegraph_count && team < self->def.team_count; team++) {
    if (!has_wary_foes(self, team)) continue;
    for (const int32_t *slot = self->members[team], *end = slot + fight->teams[team].size; slot < end; slot++) {
      if (self->fighters[*slot].telegraph.is_shown) warn_of_telegraph(self, &self->fighters[*slot]);
    }
  }
  for (int32_t i = 0; i < fight->hit_count; i++) {
    if (has_wary_foes(self, self->hits[i].blow.attacker.team)) warn_foes_of_hit(self, &self->hits[i]);
  }
  if (fight->shot_count || fight->flyer_count) warn_of_all_shots(self);
}
