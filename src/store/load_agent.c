// Builds an agent from a saved one, keeping all that its enemy, which may have been edited, still has a place for.
#include "store/store.h"

#define DOING_FLAGS                                                                                                    \
  (BKI_AGENT_INTERRUPTED | BKI_AGENT_STAGE_OVER | BKI_AGENT_MOVE_HELD | BKI_AGENT_MOVE_DONE | BKI_AGENT_MOVE_REFUSED)

// While running things are counted afresh, this much is added to each history that was running when it was saved.
#define WAS_RUNNING 0.5

// Returns 0, which is the brain, if the enemy has no such state.
static uint16_t find_state_named(const bki_enemy *enemy, bk_name name) {
  for (uint32_t i = 1; i < enemy->state_count; i++) {
    if (enemy->states[i].name == name && i != enemy->dying_state) return (uint16_t)i;
  }
  return 0;
}

// An edit may also have made the block out of a state `dying`, in which the agent lay with no hp.
static bool is_in_dying_state(const bki_enemy *enemy, const bki_saved_agent *saved) {
  bool is_dead = (saved->header.flags & (BKI_AGENT_FALLEN | BKI_AGENT_STOPPED)) != 0;
  return saved->runs_dying_block ||
         (is_dead && enemy->dying_state && saved->states[saved->depth] == enemy->states[enemy->dying_state].name);
}

static void load_states(const bki_enemy *enemy, bki_agent *agent, const bki_saved_agent *saved) {
  if (is_in_dying_state(enemy, saved)) {
    agent->state = enemy->dying_state;
    agent->flags &= (uint16_t) ~(BKI_AGENT_UNSTARTED | BKI_AGENT_IN_TRANSIT);
    if (agent->flags & BKI_AGENT_STOPPED) return;
    agent->flags |= BKI_AGENT_DYING;
    agent->next_state = BKI_NO_NEXT_STATE;
    return;
  }
  for (uint32_t depth = saved->depth; depth && !agent->state; depth--) {
    agent->state = find_state_named(enemy, saved->states[depth]);
  }
  agent->next_state = find_state_named(enemy, saved->next_state);
  if (!agent->next_state) agent->flags &= (uint16_t)~BKI_AGENT_IN_TRANSIT;
  bool is_settled = !(agent->flags & (BKI_AGENT_UNSTARTED | BKI_AGENT_IN_TRANSIT | BKI_AGENT_STOPPED));
  while (is_settled && enemy->states[agent->state].first_child) agent->state = enemy->states[agent->state].first_child;
}

// An active state that the save does not list counts as just entered.
static void note_entries(const bki_enemy *enemy, bki_agent *agent, const bki_saved_agent *saved) {
  for (const bki_state *state = &enemy->states[agent->state]; state->depth; state = &enemy->states[state->parent]) {
    uint32_t depth = saved->depth;
    while (depth && saved->states[depth] != state->name) depth--;
    if (!depth) bki_forget_whens(agent, state);
    if (enemy->entered)
      bki_slots(agent)[enemy->entered + state->depth].number = depth ? saved->entered[depth] : agent->clock;
  }
  if (enemy->entered) bki_slots(agent)[enemy->entered].number = saved->entered[0];
}

// Reads a list of numbers into as many of the `count` slots from `first` as it covers. Slot 0 takes none.
static void get_slots(bki_stream *reader, bki_agent *agent, uint32_t first, uint32_t count) {
  uint32_t saved_count = bki_get_count(reader);
  for (uint32_t i = 0; i < saved_count; i++) {
    double number = bki_get_number(reader);
    if (first && i < count) bki_slots(agent)[first + i].number = number;
  }
}

// An edit has given the timer a `while`, or taken one away, and with that it is kept in the other form.
static void convert_timer(bki_agent *agent, const bki_memory *timer) {
  double *kept = &bki_slots(agent)[timer->slot].number;
  double last_step = agent->clock ? agent->clock - 1 : 0;
  *kept = timer->kind == BKI_MEMORY_COUNTDOWN ? bki_max(*kept - last_step, 0) : *kept + last_step;
}

// Returns how many memories it found. They mostly come in order, so each search starts where the last one ended.
uint32_t bki_load_memories(const bki_enemy *enemy, bki_agent *agent, bki_stream reader) {
  uint32_t found_count = 0;
  uint32_t next = 0;
  while (bki_has_more(&reader)) {
    uint64_t key = bki_get_varint(&reader, UINT64_MAX);
    bki_memory found = {.slot = 0};
    for (uint32_t tries = 0; tries < enemy->memory_count && !found.slot; tries++) {
      const bki_memory *memory = &enemy->memories[next];
      if (memory->key == key || (key && memory->other_key == key)) found = *memory;
      next = (next + 1) % enemy->memory_count;
    }
    found_count += found.slot != 0;
    get_slots(&reader, agent, found.slot, found.count);
    if (found.slot && found.key != key) convert_timer(agent, &found);
  }
  return found_count;
}

// An edit may have lowered a meter's `max`. One that can change as the agent runs is applied on each step instead.
static void clamp_meters(bki_runner *runner) {
  const bki_enemy *enemy = runner->enemy;
  bki_slot *slots = bki_slots(runner->agent);
  for (const bki_symbol *meter = enemy->symbols; meter != enemy->symbols + enemy->symbol_count; meter++) {
    if (!meter->has_fixed_max) continue;
    bki_slot *kept = slots + meter->slot;
    bki_slot before[BKI_METER_SLOTS];
    memcpy(before, kept, sizeof before);
    slots[enemy->temporaries] = kept[BKI_METER_VALUE];
    bki_interpret(runner, meter->setter, 0);
    // Setting a meter rounds its sum of gains afresh, which one that was in range must be spared.
    if (kept[BKI_METER_VALUE].number == before[BKI_METER_VALUE].number) memcpy(kept, before, sizeof before);
  }
}

// What the edit added gets its first value as a new agent's would, and that may depend on the saved senses.
static void load_values(bk_world *world, uint32_t index, const bki_saved_agent *saved) {
  bki_agent *agent = bki_agent_at(world, index);
  bki_runner runner;
  bki_bind_at_rest(&runner, world, agent, index);
  bool has_new = bki_load_memories(runner.enemy, agent, saved->memory) < runner.enemy->memory_count;
  bki_apply_params(&runner);
  if (has_new && runner.enemy->setup) {
    bki_interpret(&runner, runner.enemy->setup, 0);
    bki_load_memories(runner.enemy, agent, saved->memory);
    bki_apply_params(&runner);
    agent->random = saved->header.random;
  }
  if (bki_has_rule(runner.enemy->program, BKI_RULE_RELOAD_FITS_TIMERS_AND_METERS)) clamp_meters(&runner);
}

typedef struct saved_event {
  bk_name name;
  uint64_t tick;
  int count;
  bk_value args[BKI_MAX_ARGUMENTS];
} saved_event;

static bool get_saved_event(bki_stream *reader, uint64_t last_tick, saved_event *event) {
  *event = (saved_event){.name = bki_get_32(reader)};
  event->tick = bki_get_varint(reader, last_tick);
  event->count = (int)bki_get_varint(reader, BKI_MAX_ARGUMENTS);
  for (int arg = 0; arg < event->count; arg++) bki_serialise_value(reader, &event->args[arg]);
  return !reader->has_failed;
}

static void load_queued(bk_world *world, bki_agent *agent, const bki_saved_agent *saved) {
  bki_stream reader = saved->queued;
  saved_event event;
  for (uint32_t i = 0; i < saved->queued_count && get_saved_event(&reader, world->state->step + 1, &event); i++) {
    uint32_t last = agent->inbox;
    bki_enqueue_event(world, agent, event.name, event.args, event.count, false);
    if (agent->inbox != last) bki_queued_at(world, agent->inbox)->due = event.tick;
  }
}

static void load_held(bk_world *world, uint32_t index, const bki_saved_agent *saved) {
  if (!world->families) return;
  bki_stream reader = saved->held;
  saved_event event;
  for (uint32_t i = 0; i < saved->held_count; i++) {
    bk_name spawn = bki_get_32(&reader);
    uint32_t count = bki_get_32(&reader);
    if (!get_saved_event(&reader, UINT32_MAX, &event)) return;
    bki_held_event held = {spawn, event.name, count, (uint32_t)event.tick, event.args, event.count};
    bki_hold_event(world, index, &held);
  }
}

// The room kept for one step's events allows for closing no more hits than the move can open.
static bool can_have_open(const bki_enemy *enemy, bk_name move, uint32_t hits) {
  for (uint32_t i = 0; i < enemy->site_count && hits; i++) {
    const bki_site *site = &enemy->sites[i];
    if (site->kind != BK_EVENT_HIT_OPENED || site->name != move) continue;
    hits -= hits > site->further_hits ? site->further_hits + 1U : hits;
  }
  return !hits;
}

static bool resume_move(const bki_enemy *enemy, bki_agent *agent, const bki_saved_agent *saved) {
  if (!saved->move) return true;
  for (uint32_t i = 1; i < enemy->move_count; i++) {
    const bki_move *move = &enemy->moves[i];
    if (move->doing[0] != saved->move || move->shape != saved->move_shape || saved->stage >= move->stage_count)
      continue;
    agent->move = (uint16_t)i;
    agent->stage = (uint16_t)(move->first_stage + saved->stage);
    return saved->statements.end && can_have_open(enemy, saved->move, agent->open_hits);
  }
  return false;
}

static bool resume_motion(const bki_enemy *enemy, bki_agent *agent, bki_stream reader) {
  const bki_slot *steering = bki_slots(agent) + enemy->steering;
  get_slots(&reader, agent, enemy->steering, BKI_STEERING_SLOTS);
  get_slots(&reader, agent, enemy->motion, BKI_MOTION_SLOTS);
  get_slots(&reader, agent, enemy->move_slots, enemy->move_slot_count);
  return !enemy->steering || (bki_is_serial(steering[BKI_STEERING_GO_SERIAL].number) &&
                              bki_is_serial(steering[BKI_STEERING_LOOK_SERIAL].number));
}

static void restart_statements(const bki_enemy *enemy, bki_agent *agent) {
  bki_slots(agent)[enemy->frame].bits = 0;
  agent->move = agent->stage = agent->open_hits = 0;
  agent->flags &= (uint16_t)~DOING_FLAGS;
  if (enemy->steering) memset(bki_slots(agent) + enemy->steering, 0, BKI_STEERING_SLOTS * sizeof(bki_slot));
}

// A test that is over stays so, but a bot is always at the controls.
static void load_driver(const bki_enemy *enemy, bki_agent *agent, const bki_saved_agent *saved) {
  bool is_driven = enemy->has_driver && (agent->flags & BKI_AGENT_DRIVEN || enemy->info.role == BK_ROLE_BOT);
  agent->flags = (uint16_t)((agent->flags & ~BKI_AGENT_DRIVEN) | (is_driven ? BKI_AGENT_DRIVEN : 0));
  if (!enemy->has_driver || (is_driven && bki_resume_driver(saved->driver, enemy, agent))) return;
  bki_slots(agent)[enemy->driver_frame].bits = is_driven ? enemy->driver_start : 0;
}

static void count_running(bki_agent *agent, uint16_t history) {
  if (history) bki_slots(agent)[history + BKI_HISTORY_RUNNING].number += 1;
}

static void count_running_node(void *context, const bki_node *node, bki_slot *frame) {
  (void)frame;
  bki_agent *agent = context;
  if (node->kind == BKI_NODE_HOLD || node->kind == BKI_NODE_MOVE_QUEUED) agent->claims++;
  if (node->queued) bki_slots(agent)[node->queued].number += 1;
  count_running(agent, node->history);
}

// An edit may give history to something that is running, and what did not resume has now ended.
static void recount_running(const bki_enemy *enemy, bki_agent *agent) {
  const bki_memory *end = enemy->memories + enemy->memory_count;
  for (const bki_memory *memory = enemy->memories; memory != end; memory++) {
    if (memory->kind != BKI_MEMORY_HISTORY) continue;
    double *running = &bki_slots(agent)[memory->slot + BKI_HISTORY_RUNNING].number;
    *running = *running > 0 ? WAS_RUNNING : 0;
  }
  bki_walk_agent(enemy, agent, count_running_node, agent);
  if (enemy->has_driver) bki_walk(enemy, bki_slots(agent) + enemy->driver_frame, 0, count_running_node, agent);
  count_running(agent, enemy->moves[agent->move].history);
  for (uint32_t state = agent->state; state; state = enemy->states[state].parent) {
    count_running(agent, enemy->states[state].history);
  }
  for (const bki_memory *memory = enemy->memories; memory != end; memory++) {
    if (memory->kind != BKI_MEMORY_HISTORY) continue;
    bki_slot *history = bki_slots(agent) + memory->slot;
    if (history[BKI_HISTORY_RUNNING].number == WAS_RUNNING) history[BKI_HISTORY_ENDED].number = agent->clock;
    history[BKI_HISTORY_RUNNING].number = bki_floor(history[BKI_HISTORY_RUNNING].number);
  }
}

void bki_load_agent(bk_world *world, uint32_t index, const bki_saved_agent *saved) {
  int type = bki_find_type(world, saved->enemy);
  const bki_enemy *enemy = world->types[type].enemy;
  bki_agent *agent = bki_agent_at(world, index);
  memcpy(agent, enemy->initial, enemy->slot_count * sizeof(bki_slot));
  *agent = saved->header;
  agent->type = (uint16_t)type;
  load_states(enemy, agent, saved);
  load_values(world, index, saved);
  // The combat layer counts its shots again as it loads them, since an edit may have dropped some.
  for (uint32_t i = 0; world->combat && i < enemy->shot_count_count; i++) {
    bki_slots(agent)[enemy->shot_counts[i].slot].number = 0;
  }
  note_entries(enemy, agent, saved);
  load_queued(world, agent, saved);
  load_held(world, index, saved);
  bool has_resumed = resume_motion(enemy, agent, saved->motion) && resume_move(enemy, agent, saved) &&
                     bki_resume_body(saved->statements, enemy, agent);
  if (!has_resumed) restart_statements(enemy, agent);
  load_driver(enemy, agent, saved);
  recount_running(enemy, agent);
}
