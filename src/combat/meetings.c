// Finds the bodies that each hit meets on a tick, and remembers them so that it strikes each only as often as it
// should.
#include "combat/state.h"

#define TOUCH_TOLERANCE 0.001 // Metres. In the middle of a tick, so small a gap counts as a touch.

static const bki_mark *marks_of(const bki_combat *self, const bki_hit *hit) {
  return self->marks[self->fight.mark_side] + hit->first_mark;
}

static const bki_mark *search_marks(const bki_mark *marks, int32_t count, uint32_t number) {
  for (int32_t low = 0, high = count; low < high;) {
    int32_t middle = (low + high) / 2;
    if (marks[middle].number == number) return &marks[middle];
    if (marks[middle].number < number) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return NULL;
}

const bki_mark *bki_find_mark(const bki_combat *self, const bki_hit *hit, const bki_fighter *fighter) {
  return search_marks(marks_of(self, hit), hit->mark_count, fighter->who.number);
}

// Before BKI_RULE_SWEPT_STRIKES, only the end of a tick counted.
static bki_sweep sweep_of(const bki_combat *self, const bki_hit *hit) {
  const bki_fighter *attacker = hit->is_placed || !self->sweeps ? NULL : bki_living(self, hit->blow.attacker);
  return (bki_sweep){hit,
                     attacker ? attacker->previous : hit->base.at,
                     hit->base.at,
                     attacker ? attacker->previous_facing : hit->base.facing,
                     hit->base.facing,
                     (self->fight.tick - hit->due_tick) * self->tick_seconds,
                     self->tick_seconds};
}

// The share of the tick at which the hit first touches the victim, or infinity. `parts` gets a bit for each part
// touched.
static double find_touch(const bki_combat *self, const bki_sweep *sweep, const bki_fighter *victim, uint32_t *parts) {
  bki_piece pieces[BKI_MAX_PARTS + 1];
  bki_path path = {self->sweeps ? victim->previous : victim->seen.position,
                   victim->seen.position,
                   victim->previous_facing,
                   victim->seen.facing,
                   {{0, 0}, 0, -1}};
  double first = BKI_INFINITY;
  *parts = 0;
  for (int i = 0, count = bki_list_pieces(self, victim, pieces); i < count; i++) {
    path.piece = pieces[i];
    double share = bki_first_touch(sweep, &path, TOUCH_TOLERANCE * self->metre);
    first = bki_min(first, share);
    if (share <= 1 && pieces[i].part >= 0) *parts |= 1U << pieces[i].part;
  }
  return first;
}

// A blow comes from where its shape was when they met, as the victim saw that. So a dash that ends behind a shield was
// still blocked.
static bki_contact contact_of(const bki_combat *self, const bki_sweep *sweep, const bki_fighter *victim, double share) {
  const bki_hit *hit = sweep->hit;
  if (hit->victim.number) return (bki_contact){.from = hit->base.at, .part = bki_find_part(self, victim, hit->part)};
  uint32_t parts = 0;
  if (victim->rare & BKI_HAS_PARTS) find_touch(self, sweep, victim, &parts);
  bk_vec2 from = bki_outline_at(sweep, share).at;
  if (self->sweeps) from = vec_add(from, vec_scale(vec_sub(victim->seen.position, victim->previous), 1 - share));
  return (bki_contact){.from = from, .part = bki_nearest_part(self, victim, parts, from)};
}

// By a wall between it and the attacker, or the place of a placed hit, both as they met and when the tick ended.
static bool is_sheltered(bki_combat *self, const bki_sweep *sweep, const bki_fighter *victim, double share) {
  if (!self->room.count || sweep->hit->victim.number) return false;
  bk_vec2 from = vec_add(sweep->from, vec_scale(vec_sub(sweep->to, sweep->from), share));
  bk_vec2 to = vec_add(victim->previous, vec_scale(vec_sub(victim->seen.position, victim->previous), share));
  return !bki_can_see(&self->room, from, to) && !bki_can_see(&self->room, sweep->to, victim->seen.position);
}

// Lists, in `ranked`, those whom the hit can strike on this tick, in the order that it meets them.
static uint32_t list_victims(bki_combat *self, const bki_sweep *sweep) {
  const bki_hit *hit = sweep->hit;
  int team = hit->blow.attacker.team;
  bki_slots_list foes = {&hit->victim.slot, bki_living(self, hit->victim) != NULL};
  if (!hit->victim.number && !bki_few_foes(self, team, &foes)) {
    bk_vec2 step = vec_sub(sweep->to, sweep->from);
    foes = bki_search_foes(self, team, sweep->to, bki_sweep_reach(sweep) + fabs(step.x) + fabs(step.y));
  }
  uint32_t count = 0;
  for (int32_t i = 0; i < foes.count; i++) {
    const bki_fighter *victim = &self->fighters[foes.slots[i]];
    const bki_mark *mark = bki_find_mark(self, hit, victim);
    uint32_t parts = 0;
    if (mark && self->fight.tick < mark->ready_tick) continue;
    double share = hit->victim.number ? 0 : find_touch(self, sweep, victim, &parts);
    if (share <= 1 && !is_sheltered(self, sweep, victim, share))
      self->ranked[count++] = (bki_ranked){share, (uint32_t)i};
  }
  bki_sort(self->ranked, count);
  for (uint32_t i = 0; i < count; i++) self->ranked[i].index = (uint32_t)foes.slots[self->ranked[i].index];
  return count;
}

static bool has_room_for_mark(const bki_combat *self, int team) {
  int32_t total = 0;
  for (int i = 0; i < self->def.team_count; i++) total += self->fight.teams[i].mark_count;
  return total < self->capacity.marks && self->fight.teams[team].mark_count < self->capacity.team_marks;
}

// `marks` are the hit's, in their new place. A new one goes at their end.
static void meet(bki_combat *self, const bki_sweep *sweep, bki_mark *marks, int32_t *count, bki_ranked victim_at) {
  const bki_hit *hit = sweep->hit;
  bki_fighter *victim = &self->fighters[victim_at.index];
  if (!bki_is_exposed(self, &hit->blow, victim, hit->victim.number != 0)) return;
  const bki_mark *found = search_marks(marks, hit->mark_count, victim->who.number);
  bki_mark *mark = found ? marks + (found - marks) : NULL;
  if (!mark && !has_room_for_mark(self, hit->blow.attacker.team)) {
    bki_report_no_room(self, hit->blow.attacker, BK_POOL_MARKS);
    return;
  }
  if (!mark) {
    mark = &marks[(*count)++];
    *mark = (bki_mark){.number = victim->who.number, .slot = victim->who.slot};
    self->fight.teams[hit->blow.attacker.team].mark_count++;
  }
  bki_contact contact = contact_of(self, sweep, victim, victim_at.key);
  contact.was_dodged = mark->was_dodged;
  bk_happening_kind result = bki_strike(self, &hit->blow, bki_extras_of_hit(self, hit), victim, contact);
  mark->was_dodged = result == BK_HAPPENING_DODGED;
  if (!mark->was_dodged) mark->ready_tick = hit->every_ticks ? self->fight.tick + hit->every_ticks : BKI_SPENT;
  if (result == BK_HAPPENING_LANDED && hit->grab_ticks) bki_grab(self, hit, victim);
}

// Merges the marks after the first `sorted` into those.
static void merge_marks(bki_combat *self, bki_mark *marks, int32_t sorted, int32_t count) {
  int32_t added = count - sorted;
  for (int32_t i = 0; i < added; i++) {
    self->new_marks[i] = marks[sorted + i];
    self->ranked[i] = (bki_ranked){marks[sorted + i].number, (uint32_t)i};
  }
  bki_sort(self->ranked, (uint32_t)added);
  while (added) {
    const bki_mark *next = &self->new_marks[self->ranked[added - 1].index];
    if (sorted && marks[sorted - 1].number > next->number) {
      marks[sorted + added - 1] = marks[sorted - 1];
      sorted--;
    } else {
      marks[sorted + --added] = *next;
    }
  }
}

// Those of the dead are dropped on the way, except under the rules that counted them against the room.
static int32_t copy_marks(bki_combat *self, const bki_hit *hit, bki_mark *to) {
  const bki_mark *from = marks_of(self, hit);
  int32_t count = 0;
  for (const bki_mark *mark = from; mark < from + hit->mark_count; mark++) {
    bki_who who = {mark->slot, mark->number, 0, 0};
    if (!self->sweeps || mark->slot == BKI_NOBODY || bki_living(self, who)) to[count++] = *mark;
  }
  self->fight.teams[hit->blow.attacker.team].mark_count -= hit->mark_count - count;
  return count;
}

static BKI_NOT_INLINE void meet_all(bki_combat *self) {
  bki_fight *fight = &self->fight;
  bki_mark *all = self->marks[!fight->mark_side];
  int32_t used = 0;
  for (bki_hit *hit = self->hits; hit < self->hits + fight->hit_count; hit++) {
    bki_sweep sweep = sweep_of(self, hit);
    uint32_t victim_count = fight->tick < hit->due_tick ? 0 : list_victims(self, &sweep);
    int32_t count = hit->mark_count = copy_marks(self, hit, all + used);
    for (uint32_t i = 0; i < victim_count; i++) meet(self, &sweep, all + used, &count, self->ranked[i]);
    if (count > hit->mark_count) merge_marks(self, all + used, hit->mark_count, count);
    hit->first_mark = used;
    hit->mark_count = count;
    used += count;
  }
  fight->mark_side = !fight->mark_side;
  fight->mark_count = used;
}

// Whether it has struck every foe, and cannot yet strike any again.
static bool is_spent(const bki_combat *self, const bki_hit *hit) {
  int32_t foe = self->fight.teams[hit->blow.attacker.team].sole_foe;
  if (foe < 0 || hit->victim.number || hit->mark_count != self->fight.teams[foe].size) return false;
  for (const bki_mark *mark = marks_of(self, hit), *end = mark + hit->mark_count; mark < end; mark++) {
    if (self->fight.tick >= mark->ready_tick || mark->slot == BKI_NOBODY ||
        !bki_living(self, (bki_who){mark->slot, mark->number, 0, 0}))
      return false;
  }
  return true;
}

void bki_strike_with_hits(bki_combat *self) {
  if (self->fight.hit_count != 1 || !is_spent(self, self->hits)) meet_all(self);
}
