// A private world in which a copy of the player runs by its real rules. It has the room, but no foe and no hit of
// theirs.
#include "planner/state.h"
#include "store/saved_combat.h"

#define DUMMY_HP 1e9
#define LATE_DEFENCE_TICKS 1 // A defence that would begin any later than it did in the empty room is no use.

static bk_world_def world_def_for(const bk_program *const *program) {
  bk_world_def def = bk_world_def_default();
  def.program_count = 1;
  def.programs = program;
  def.max_agents = 1;
  def.max_candidates = 1;
  def.event_bytes = 4096;
  def.timed_actions = true;
  return def;
}

static bk_combat_def combat_def_for(const bk_combat_def *room) {
  bk_combat_def def = *room;
  def.team_count = 2;
  def.max_agentless = 1;
  def.max_hits = 32;
  def.max_shots = 128;
  def.max_happenings = 256;
  return def;
}

size_t planner_lay_out_rehearsal(rehearsal *self, const bk_program *program, const bk_combat_def *room, void *memory) {
  bk_world_def world = world_def_for(&program);
  bk_combat_def combat = combat_def_for(room);
  bki_carver block = {memory, 0};
  self->world_size = bk_world_size(&world);
  self->combat_size = self->world_size ? bki_combat_size_for(&world, &combat) : 0;
  self->world_memory = bki_carve(&block, 1, self->world_size);
  self->combat_memory = bki_carve(&block, 1, self->combat_size);
  self->blank = bki_carve(&block, 1, self->world_size + self->combat_size);
  self->mark = bki_carve(&block, 1, self->world_size + self->combat_size);
  return self->combat_size ? (size_t)block.used : 0;
}

static void take_snapshot(const rehearsal *self, void *buffer) {
  bki_stream writer = bki_writer(buffer, self->world_size + self->combat_size);
  bki_put_snapshot(&writer, self->world);
}

void planner_rewind(rehearsal *self, const void *snapshot) {
  bki_restore_snapshot(self->world, snapshot);
}

void planner_rehearse_tick(rehearsal *self) {
  if (self->combat->happening_count) bki_clear_happenings(self->combat);
  self->last_rise = self->player->rise;
  bki_step_combat(self->combat);
}

static bki_fighter *add_body(rehearsal *self, bk_name bot) {
  bk_fighter_def def = bk_fighter_def_default();
  def.enemy = bot;
  def.team = def.is_player = bot != 0;
  def.position = (bk_vec2){0, self->combat->def.is_side_view ? -self->combat->corner.y : 0};
  def.max_hp = DUMMY_HP;
  bk_fighter id = 0;
  bki_fighter *body = NULL;
  if (bk_fighter_add(self->world, &def, &id) == BK_OK) (void)bki_find_fighter(self->world, id, &body);
  return body;
}

bool planner_build_rehearsal(planner *self, const bk_combat_def *room) {
  rehearsal *it = &self->rehearsal;
  bk_world_def world = world_def_for(&self->program);
  bk_combat_def combat = combat_def_for(room);
  if (bk_world_init(&world, it->world_memory, it->world_size, &it->world) != BK_OK ||
      bk_combat_init(it->world, &combat, it->combat_memory, it->combat_size) != BK_OK) {
    return false;
  }
  it->combat = it->world->combat;
  it->dummy = add_body(it, 0);
  it->player = add_body(it, self->bot);
  if (!it->dummy || !it->player) return false;
  it->player->sight_ring = -1;      // No script reads them.
  it->dummy->mercy_end = INT32_MAX; // Blows pass through it.
  it->dummy->seen.position = it->dummy->previous = vec_add(it->player->seen.position, (bk_vec2){0, BKI_FAR});
  planner_rehearse_tick(it);
  take_snapshot(it, it->blank);
  return true;
}

// The copy keeps its own stream of draws, so it tells nothing of the real player's luck.
static void copy_player(planner *self) {
  rehearsal *it = &self->rehearsal;
  const bki_fighter *real = self->player;
  bki_fighter *copy = it->player;
  planner_rewind(it, it->blank);
  bki_agent *agent = bki_agent_of(it->combat, copy);
  if (!agent) return;
  bki_agent own = *agent;
  memcpy(agent, bki_agent_of(self->fight, real), it->world->agent_bytes);
  agent->generation = own.generation;
  agent->random = own.random;
  agent->target = own.target;
  agent->inbox = agent->wake = 0;
  it->combat->fight.tick = self->fight->fight.tick;
  uint64_t id = copy->seen.id;
  copy->seen = real->seen;
  copy->seen.id = id;
  copy->intent = real->intent;
  copy->previous = real->previous;
  copy->rare = real->rare;
  copy->rise = real->rise;
  copy->turned = real->turned;
  copy->mercy_end = real->mercy_end;
  copy->knockback = real->knockback;
  copy->knockback_ticks = real->knockback_ticks;
  copy->around = (bki_surroundings){.count = 0};
}

static void pose_dummy(planner *self) {
  bki_fighter *dummy = self->rehearsal.dummy;
  const bki_fighter *prey = self->outlook.foe_count ? self->outlook.foes[0].body : NULL;
  dummy->seen.position = dummy->previous = prey ? planner_foresee(self, prey, self->lag_seconds / 2)
                                                : vec_add(self->player->seen.position, (bk_vec2){0, 99});
  dummy->seen.height = prey ? prey->seen.height : 0;
  dummy->intent.radius = prey ? prey->intent.radius : 0;
}

static int steps_in(const planner *self, double ticks) {
  return (int)clamp(-bki_floor(-ticks / self->step_ticks), 0, PLAN_STEPS);
}

// A move that it did not ask for, such as a stagger, is taken to end with its stage.
static void note_commitment(const planner *self, const planner_mind *mind, outset *start) {
  const bki_fighter *copy = self->rehearsal.player;
  if (self->player->holder.number) start->busy_steps = PLAN_STEPS;
  if (!copy->intent.move) return;
  start->guards = copy->intent.flags & GUARDS;
  bool is_known = mind->move_action && mind->move_action <= self->known.action_count;
  const known_action *action = is_known ? &self->known.actions[mind->move_action - 1] : NULL;
  if (!action || action->move != copy->intent.move || start->tick < mind->move_tick) {
    start->busy_steps = steps_in(self, copy->intent.time_left * self->fight->tick_rate);
    return;
  }
  start->action = action;
  start->action_way = mind->move_way;
  start->action_step =
      (int)clamp((double)(start->tick - mind->move_tick) / self->step_ticks, 0, action->busy_steps - 1);
  start->busy_steps = action->busy_steps - start->action_step;
}

void planner_find_outset(planner *self, const planner_mind *mind, planner_hands *hands) {
  rehearsal *it = &self->rehearsal;
  copy_player(self);
  pose_dummy(self);
  *hands = mind->hands;
  double meters[MAX_METERS] = {0};
  for (int i = 0; i < self->known.meter_count; i++) meters[i] = planner_read_meter(self, i);
  int32_t now = self->fight->fight.tick;
  for (int32_t chosen = now - self->skill.reaction_ticks; chosen < now; chosen++) {
    if (chosen >= 0) {
      planner_obey(&self->known, hands, &mind->orders[chosen / self->choice_ticks % PLANNER_ORDERS],
                   chosen % self->choice_ticks, it->world, it->player->agent);
    }
    planner_rehearse_tick(it);
  }
  it->is_marked = false;
  const bki_fighter *copy = it->player;
  outset *start = &self->outlook.start;
  *start = (outset){.tick = it->combat->fight.tick,
                    .at = copy->seen.position,
                    .facing = copy->seen.facing,
                    .velocity = bki_velocity_of(it->combat, copy),
                    .height = copy->seen.height,
                    .rise = copy->rise,
                    .radius = copy->intent.radius,
                    .stature = bki_stature_of(it->combat, copy),
                    .hp = copy->seen.hp,
                    .max_hp = copy->seen.max_hp,
                    .is_airborne = copy->rare & BKI_AIRBORNE,
                    .mercy_steps = steps_in(self, (double)copy->mercy_end - it->combat->fight.tick) - 1};
  note_commitment(self, mind, start);
  for (int i = 0; i < self->known.meter_count; i++) {
    start->meters[i] = planner_read_meter(self, i);
    start->is_filling[i] = start->meters[i] > meters[i];
  }
}

double planner_read_meter(const planner *self, int meter) {
  bk_value value = {.name = 0};
  (void)bk_agent_get(self->rehearsal.world, self->rehearsal.player->agent, self->known.meters[meter].name, &value);
  return value.x;
}

bool planner_has_effect(const rehearsal *self, bk_name move) {
  const bki_combat *combat = self->combat;
  for (const bki_happening *it = combat->happenings; it < combat->happenings + combat->happening_count; it++) {
    bk_event_kind kind = it->kind == BK_HAPPENING_EVENT ? it->event.kind : 0;
    if (kind == BK_EVENT_MOVE_BEGAN && (!move || it->event.name == move)) return true;
    bool is_act = kind == BK_EVENT_SHOT || kind == BK_EVENT_HIT_PLACED || kind == BK_EVENT_HEAL ||
                  (kind == BK_EVENT_LAUNCH && self->player->rise > self->last_rise);
    if (is_act && !move) return true;
  }
  return false;
}

bool planner_is_obeyed(planner *self, planner_hands hands, const planner_order *order) {
  rehearsal *it = &self->rehearsal;
  const known_action *action = &self->known.actions[order->action - 1];
  if (it->is_marked) {
    planner_rewind(it, it->mark);
  } else {
    take_snapshot(it, it->mark);
    it->is_marked = true;
  }
  int32_t slack = action->guards || action->lift_steps ? LATE_DEFENCE_TICKS : self->choice_ticks - 2;
  for (int32_t phase = 0; phase <= order->delay + action->onset_ticks + slack; phase++) {
    planner_obey(&self->known, &hands, order, phase, it->world, it->player->agent);
    planner_rehearse_tick(it);
    if (phase >= order->delay && planner_has_effect(it, action->move)) return true;
  }
  return false;
}
