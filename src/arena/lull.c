// A lull is a run of ticks with no happening, and most of a simulated fight is spent in them. In a lull no one enters,
// dies, is hurt or begins a stage, and the game makes no call. So whatever follows from those is looked up once, and
// each tick does only what follows from motion. The fight comes out just as it does tick by tick.
#include "arena/state.h"
#include "combat/motion.h"
#include "combat/perception.h"
#include "combat/tick.h"
#include "runtime/step.h"

// A bot that is waiting reads no senses, so it is not given them until it needs them.
typedef struct lull_bot {
  bk_senses *ring, *now, *last; // Its sights, the place for this tick's, and the last place.
  const bk_senses *unseen;      // What it was not given on this tick, or null.
  const bki_slot *wake;
  bki_slot *pose;
} lull_bot;

// A living fighter, with what stays the same about it.
typedef struct lull_member {
  bki_fighter *fighter;
  bki_agent *agent;
  const bki_type *type;
  const bki_fighter *target; // Null unless its pose and its threat are all the senses that can change.
  uint32_t index;            // Its agent's.
  bool needs_more;           // Than a new pose: it has no such target, may know of a threat, or wakes as bodies move.
  bki_intent_form form;      // Unknown unless it only follows its intent, whose other parts stay as they are.
  lull_bot bot;              // With no ring if it has none.
} lull_member;

static BKI_INLINE bool has_plain_senses(const bki_combat *self, const lull_member *it) {
  const bki_fighter *fighter = it->fighter;
  const bki_enemy *enemy = it->type->enemy;
  if (!enemy->senses_commonly[BKI_BANK_BODY] || fighter->rare & BKI_ANIMATED || may_switch_targets(self, fighter))
    return false;
  return fighter->sight_ring < 0 || (enemy->senses_commonly[BKI_BANK_BOT] && !self->gives_rare_senses &&
                                     !fighter->owner.number && !(it->agent->flags & BKI_AGENT_OWN_RATE) &&
                                     self->fight.tick - fighter->entered_tick >= fighter->reaction_ticks);
}

// Whether it will only follow its intent for the whole lull. Armor that has a condition comes and goes with no event.
static BKI_INLINE bool moves_plainly(const bki_combat *self, const lull_member *it) {
  const bki_fighter *fighter = it->fighter;
  if (BKI_UNLIKELY(fighter->rare) &&
      (fighter->rare != BKI_HAS_TRAITS ||
       (!fighter->has_contact_hit && bki_param_of(self, fighter, BKI_PARAM_CONTACT_DAMAGE, 0) > 0)))
    return false;
  return !(it->agent->flags & (BKI_AGENT_OWN_RATE | BKI_AGENT_FALLEN | BKI_AGENT_DYING)) &&
         !(fighter->intent.flags & BK_INTENT_LEAPING) &&
         it->type->enemy->stages[it->agent->stage].armor != BKI_ARMOR_WHEN;
}

// Call this once all have sensed. Returns the end of the list, which has at least the player.
static BKI_INLINE lull_member *list_members(bki_combat *self, bool has_threats, lull_member *it) {
  for (bki_fighter *fighter = self->fighters, *end = fighter + self->fight.fighter_count; fighter < end; fighter++) {
    if (!fighter->is_alive) continue;
    it->fighter = fighter;
    it->index = bki_index_of(fighter->agent);
    it->agent = bki_own_agent(self, fighter);
    it->type = &self->world->types[it->agent->type];
    const bki_enemy *enemy = it->type->enemy;
    it->target = has_plain_senses(self, it) ? kept_target(self, fighter) : NULL;
    it->needs_more = has_threats || enemy->watches_motion || !it->target;
    it->form = moves_plainly(self, it) ? (bki_intent_form)it->agent->intent_form : BKI_FORM_UNKNOWN;
    it->bot.ring = NULL;
    it->bot.unseen = NULL;
    if (fighter->sight_ring >= 0) {
      bk_senses *ring = bki_sights_of(self, fighter);
      it->bot = (lull_bot){ring,
                           ring + fighter->sight_cursor,
                           ring + fighter->reaction_ticks,
                           NULL,
                           bki_slots(it->agent) + enemy->driver_wake,
                           bki_pose_of(enemy, it->agent, BKI_BANK_BOT)};
    }
    it++;
  }
  return it;
}

static BKI_INLINE void sense_for_bot(bki_combat *self, lull_member *it, bki_pair scale) {
  lull_bot *bot = &it->bot;
  bk_senses *now = bot->now;
  gather_own_senses(it->fighter, now);
  now->target = it->target->seen;
  now->owner.id = 0;
  const bk_senses *oldest = bot->now = now == bot->last ? bot->ring : now + 1;
  if (it->agent->clock >= bot->wake->number || !oldest->target.id) {
    give_senses(self, it->type, it->agent, BKI_BANK_BOT, oldest);
    bot->unseen = NULL;
    return;
  }
  // These two places outlast what was seen at them.
  pair_put(bot->pose + BKI_POSE_TARGET, pair_mul(pair_at(&oldest->target.position), scale));
  if (oldest->threatened)
    keep_threat(self->world, bki_slots(it->agent), it->type->enemy->senses[BKI_BANK_BOT], bki_glance_at(oldest, true));
  bot->unseen = oldest;
}

static BKI_INLINE void sense(bki_combat *self, lull_member *it, bki_pair scale) {
  bki_fighter *fighter = it->fighter;
  bki_agent *agent = it->agent;
  if (BKI_UNLIKELY(fighter->is_threatened | it->needs_more)) {
    if (!it->target) {
      bki_sense_fighter(self, fighter);
      return;
    }
    const bki_enemy *enemy = it->type->enemy;
    keep_threat(self->world, bki_slots(agent), enemy->senses[BKI_BANK_BODY], glance_of(fighter, it->target));
    if (enemy->watches_motion) agent->wake = 0;
    it->needs_more = fighter->is_threatened || enemy->watches_motion;
    if (!it->bot.ring) fighter->is_threatened = false;
  }
  bki_pair facing = pair_at(&fighter->seen.facing);
  put_pose(bki_slots(agent) + BKI_HEADER_SLOTS, pair_mul(pair_at(&fighter->seen.position), scale), facing,
           pair_length(facing), pair_mul(pair_at(&it->target->seen.position), scale));
  if (it->bot.ring) sense_for_bot(self, it, scale);
}

// Returns false if that changes what others sense of it, besides its pose.
static BKI_NOT_INLINE bool move_in_full(bki_combat *self, bki_fighter *fighter) {
  double max_hp = fighter->seen.max_hp;
  bk_stage stage = fighter->seen.stage;
  bool was_targetable = fighter->is_targetable;
  bki_follow_intent(self, fighter);
  return fighter->seen.max_hp == max_hp && fighter->seen.stage == stage && fighter->is_targetable == was_targetable;
}

static BKI_INLINE void move_plainly(bki_combat *self, lull_member *it) {
  bki_fighter *fighter = it->fighter;
  note_previous_pose(fighter);
  if (bki_is_still(it->form)) {
    pair_put(&fighter->seen.position, pair_add(pair_at(&fighter->seen.position), pair_of(0))); // Turns -0 into 0.
    return;
  }
  const bki_enemy *enemy = it->type->enemy;
  const double *params = bki_built_in_params(it->type, bki_slots(it->agent));
  if (it->form == BKI_FORM_STEERING) {
    describe_motion(self->world, it->agent, &fighter->intent, enemy, params, STEERS);
  } else {
    if (fighter->first_open_hit) describe_progress(self->world, it->agent, &fighter->intent);
    describe_motion(self->world, it->agent, &fighter->intent, enemy, params, HAS_STAGE);
  }
  move_body(self, fighter);
}

// Brings `last_tick` forward if the lull is over.
static BKI_INLINE void move_all(bki_combat *self, lull_member *it, const lull_member *end, int32_t *last_tick) {
  uint32_t rare = 0;
  do {
    if (BKI_UNLIKELY(it->form == BKI_FORM_UNKNOWN)) {
      if (!move_in_full(self, it->fighter)) *last_tick = 0;
      rare |= it->fighter->rare;
    } else {
      move_plainly(self, it);
    }
  } while (++it < end);
  resolve_collisions(self, rare);
}

static BKI_INLINE void catch_up_intent(const bk_world *world, const lull_member *it) {
  if (it->form == BKI_FORM_UNKNOWN) return;
  it->agent->intent_form = it->form;
  it->fighter->intent.target = it->agent->target;
  if (it->form == BKI_FORM_STILL_STAGE || it->form == BKI_FORM_MOVING_STAGE)
    describe_progress(world, it->agent, &it->fighter->intent);
  if (bki_is_still(it->form)) describe_motion(world, it->agent, &it->fighter->intent, NULL, NULL, 0);
}

static BKI_INLINE void catch_up_bot(const bki_combat *self, const lull_member *it) {
  if (!it->target || !it->bot.ring) return;
  it->fighter->sight_cursor = (int32_t)(it->bot.now - it->bot.ring);
  if (it->bot.unseen) give_senses(self, it->type, it->agent, BKI_BANK_BOT, it->bot.unseen);
}

// The agents that step are those of the living, in the same order. Returns the place before which the events must be
// read, or BKI_NEVER.
static BKI_INLINE uint32_t step_all(bki_runner *runner, bk_world *world, const lull_member *it,
                                    const lull_member *end) {
  do {
    // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): it does not know that the list has the player.
    if (!give_turn(runner, world, it->agent, it->index, bki_step_agent)) return it->index;
  } while (++it < end);
  return BKI_NEVER;
}

// The rest of a tick on which the agents had something to tell, in the ordinary way.
static void finish_eventful_tick(bki_combat *self, bki_runner *runner, uint32_t next) {
  bki_lane *lane = runner->lane;
  bki_close_runner(runner);
  lane->end = self->world->state->agent_count;
  lane->next = next < lane->end ? next : lane->end;
  finish_thinking(self, bki_end_only_lane(self->world));
  bki_move_fighters(self);
  finish_tick(self);
}

void arena_run_lull(bki_combat *self, int32_t last_tick) {
  bk_world *world = self->world;
  bki_lane *lane = world->lanes;
  lull_member members[ARENA_MOST_IN_A_LULL];
  bki_runner runner;
  begin_ticks(self);
  bki_sense_fight(self);
  bool has_threats = bki_has_threats(self); // Only a shot can give rise to another in a lull.
  const lull_member *end = list_members(self, has_threats, members);
  bki_open_runner(&runner, world, lane);
  bki_pair scale = pair_of(world->metres_per_unit);
  for (;;) {
    uint32_t next = step_all(&runner, world, members, end);
    if (BKI_UNLIKELY(runner.cursor != lane->buffer || bki_has_leftovers(lane))) {
      for (const lull_member *it = members; it < end; it++) catch_up_bot(self, it);
      finish_eventful_tick(self, &runner, next);
      break;
    }
    world->state->step++;
    move_all(self, members, end, &last_tick);
    finish_tick(self);
    if (self->happening_count || self->fight.tick >= last_tick) {
      for (const lull_member *it = members; it < end; it++) {
        catch_up_intent(world, it);
        catch_up_bot(self, it);
      }
      forget_candidates(self);
      break;
    }
    if (has_threats) bki_find_threats(self);
    if (self->lists_foes) bki_list_candidates(self);
    lull_member *it = members;
    do {
      sense(self, it, scale);
    } while (++it < end);
  }
  end_ticks(self);
}
