// What a step of one agent works with, and the parts of the runtime that share it. A runner lives on the stack of
// the call that steps; nothing in it outlasts the step.
#ifndef BOSSKIT_RUNTIME_RUNNER_H
#define BOSSKIT_RUNTIME_RUNNER_H

#include "runtime/world.h"

// The flags that part 2 of a step acts on.
#define BKI_AGENT_NEWS (BKI_AGENT_DYING | BKI_AGENT_RETARGETED | BKI_AGENT_IN_TRANSIT)

typedef enum bki_status {
  BKI_RUNNING,
  BKI_SUCCEEDED = BK_OUTCOME_SUCCEEDED,
  BKI_FAILED = BK_OUTCOME_FAILED
} bki_status;

// What an agent does on each tick while it dozes. The last two are for the request in its BKI_DOZE_ slots.
enum { BKI_CHORE_METERS = 1, BKI_CHORE_STAGE = 2, BKI_CHORE_STEER = 4, BKI_CHORE_STAND = 8 };

// The `choose` or `aim` being decided. Expressions cannot hold statements, so there is only ever one.
typedef struct bki_decision {
  double score, best;
  int chosen;    // Or -1.
  int candidate; // The one that `aim` is scoring.
  int list;      // The world's list of candidates that it is from.
  bool open[BKI_MAX_OPTIONS];
  double weights[BKI_MAX_OPTIONS], chances[BKI_MAX_OPTIONS];

  // Only for explanations. The weights and chances then end as each option's weight and its probability or score.
  const bki_choice *choice;
  uint32_t noted; // Options before this one have had their events.
  uint8_t verdicts[BKI_MAX_OPTIONS];
  bool weighed[BKI_MAX_OPTIONS];
  uint32_t origins[BKI_MAX_OPTIONS];
} bki_decision;

typedef struct bki_runner {
  bk_world *world;
  bki_lane *lane;
  uint8_t *cursor;     // Where the next event goes.
  uint8_t *limit;      // An agent may begin a step only while the cursor has not passed this.
  uint8_t *step_start; // Where this step's events begin, if it has events to handle.

  bki_agent *agent;
  const bki_type *type;
  const bki_enemy *enemy;
  bk_agent id;
  uint32_t tick;
  double now;
  double seen; // The tick that timers and history are read at: for a test or a bot, that of the last step.
  double wake;
  int32_t work;
  uint32_t faults;         // A bit for each kind reported in this step.
  uint32_t finished_stage; // The last stage of a move that ended in part 1, whose armor lasts through the handlers.
  uint32_t after_goto;     // Where a routine of handlers goes on.
  uint32_t blame;
  const bki_whens *whens;      // Those being run, if the interpreter is to go on from them by itself.
  const bki_agent *last_asker; // Who last asked for a token, and how many it had asked for in this step before that.
  int earlier_asks;
  bool changed;   // The intent did.
  uint8_t chores; // Those that it has while it dozes, if it may.
  bki_decision decision;
  uint64_t foe; // Of the `hurt` or `landed` being handled, if anything needs it.
  // Set only by the combat layer, as it runs a shot's code. It returns false if the shot is gone.
  bool (*obey)(struct bki_runner *runner, const bki_site *site, const bki_slot *values, uint32_t origin);
} bki_runner;

// Drained events are forgotten here, which is why their arguments last only until the next step.
static inline void bki_open_runner(bki_runner *runner, bk_world *world, bki_lane *lane) {
  if (lane == world->lanes && world->read == lane->used) world->read = world->committed = lane->used = 0;
  runner->world = world;
  runner->lane = lane;
  runner->last_asker = NULL;
  runner->whens = NULL;
  runner->cursor = lane->buffer + lane->used;
  runner->limit = lane->buffer + world->buffer_bytes - world->worst_event_bytes;
}

static inline void bki_close_runner(bki_runner *runner) {
  runner->lane->used = (size_t)(runner->cursor - runner->lane->buffer);
}

static inline void bki_set_time(bki_runner *runner, uint32_t tick) {
  runner->tick = tick;
  runner->now = runner->seen = tick;
}

static inline void bki_bind(bki_runner *runner, bki_agent *agent, uint32_t index) {
  runner->agent = agent;
  runner->type = &runner->world->types[agent->type];
  runner->enemy = runner->type->enemy;
  runner->id = bki_id_of(agent, index);
  runner->wake = BKI_NEVER;
  runner->work = BKI_STEP_WORK;
  runner->faults = runner->finished_stage = 0;
  runner->changed = false;
  runner->chores = 0;
  bki_set_time(runner, agent->clock);
}

// For calls between steps, which see the agent at the tick of its last one. They must send no event.
static inline void bki_bind_at_rest(bki_runner *runner, bk_world *world, bki_agent *agent, uint32_t index) {
  runner->world = world;
  runner->lane = NULL;
  bki_bind(runner, agent, index);
  runner->faults = UINT32_MAX;
  bki_set_time(runner, agent->clock ? agent->clock - 1 : 0);
}

static inline void bki_stay_awake(bki_runner *runner) {
  runner->wake = 0;
}

static inline bki_record *bki_write_record(bki_runner *runner, int kind, bk_name name, uint32_t origin, int count) {
  bki_record *record = (bki_record *)runner->cursor;
  runner->cursor += sizeof *record + (size_t)count * sizeof(bk_value);
  record->kind = (uint8_t)kind;
  record->argument_count = (uint8_t)count;
  record->type = runner->agent->type;
  record->origin = origin;
  record->agent = runner->id;
  record->tick = runner->tick;
  record->name = name;
  record->serial = 0;
  record->detail = record->unused = 0;
  return record;
}

// There is always room: the compiler works out the most that one step can send.
static inline bki_record *bki_send(bki_runner *runner, int kind, bk_name name, uint32_t origin, int count) {
  runner->work -= (int32_t)(sizeof(bki_record) + (size_t)count * sizeof(bk_value));
  return bki_write_record(runner, kind, name, origin, count);
}

static inline void bki_send_serial(bki_runner *runner, int kind, bk_name name, uint32_t origin, uint32_t serial,
                                   int detail) {
  bki_record *record = bki_send(runner, kind, name, origin, 0);
  record->serial = serial;
  record->detail = detail;
}

static inline bk_value *bki_arguments_of(bki_record *record) {
  return (bk_value *)(record + 1);
}

static inline size_t bki_size_of_record(const bki_record *record) {
  return sizeof *record + record->argument_count * sizeof(bk_value);
}

static inline void bki_begin_history(bki_slot *history) {
  history[BKI_HISTORY_USES].number += 1;
  history[BKI_HISTORY_RUNNING].number += 1;
}

// A reload can give history to something that is already running, so the count stops at zero.
static inline void bki_end_history(bki_slot *history, double now) {
  history[BKI_HISTORY_RUNNING].number = bki_max(history[BKI_HISTORY_RUNNING].number - 1, 0);
  history[BKI_HISTORY_ENDED].number = now;
}

static inline bool bki_stays_full(const bki_slot *meter, double most, double rate) {
  return meter[BKI_METER_VALUE].number == most && rate >= 0;
}

// For a meter that does not. Returns a tick until which it will not change, unless it is set. The gains are summed
// before they are divided by the tick rate, so that whole seconds give exact amounts.
static BKI_INLINE double bki_regenerate(const bk_world *world, double now, bki_slot *meter, double most, double rate,
                                        double delay) {
  double value = meter[BKI_METER_VALUE].number;
  double until = meter[BKI_METER_LOWERED].number + delay;
  // A whole number of ticks is past the rounded delay exactly when it is past this.
  if (now - meter[BKI_METER_LOWERED].number > delay + 0.5) {
    if (BKI_UNLIKELY(rate == 0)) {
      until = BKI_INFINITY;
    } else if (now > 0) {
      meter[BKI_METER_SCALED].number += rate;
      meter[BKI_METER_VALUE].number = value = meter[BKI_METER_SCALED].number / world->tick_rate;
    }
  }
  if (BKI_UNLIKELY(!(value >= 0 && value <= most))) {
    meter[BKI_METER_VALUE].number = value > 0 && most > 0 ? most : 0;
    meter[BKI_METER_SCALED].number = meter[BKI_METER_VALUE].number * world->tick_rate;
  }
  return until;
}

// The node from which part 4 of the step goes on.
static BKI_INLINE uint64_t bki_begin_statements(bki_runner *runner, bki_agent *agent, const bki_enemy *enemy) {
  runner->finished_stage = 0;
  agent->flags &= (uint16_t)~BKI_AGENT_INTERRUPTED;
  uint64_t node = bki_slots(agent)[enemy->frame].bits;
  return BKI_UNLIKELY(!node) ? enemy->states[agent->state].start : node;
}

// interpreter.c. Runs code until it ends, and returns true if it ended in a `goto` to the agent's `next_state`.
bool bki_interpret(bki_runner *runner, uint32_t start, uint32_t frame_slot);

// step.c
void bki_step_agent(bki_runner *runner, bki_agent *agent, uint32_t index);
// Steps the lane's agents from `next` on, until they are done or its events must be read.
void bki_run_lane(bk_world *world, bki_lane *lane);

// Whether a step in this lane has left something to be done once all its agents have run.
static inline bool bki_has_leftovers(const bki_lane *lane) {
  return lane->freed || lane->has_mail || lane->has_token_news;
}

// ticking.c. As bk_world_end, for a world whose one lane has been run with no bk_world_begin.
bk_result bki_end_only_lane(bk_world *world);

// states.c. Each of the first two returns the depth of the shallowest state that it entered, or BKI_NO_DEPTH.
#define BKI_NO_DEPTH 1000

int bki_follow_goto(bki_runner *runner);
int bki_handle_event(bki_runner *runner, uint32_t event, const double *values);
void bki_enter_first_states(bki_runner *runner);
void bki_check_whens(bki_runner *runner, int depth);
// Goes on from a `when` handler of the active state at that depth, which has ended in a `goto`.
void bki_check_whens_after_goto(bki_runner *runner, int depth);
void bki_apply_params(bki_runner *runner);
// Leaves every state, the brain included, for the one that holds the `dying` block.
void bki_enter_dying_state(bki_runner *runner);

// death.c
// For a death that no handler has saved it from: stops the agent, or starts its `dying` block.
void bki_die(bki_runner *runner);
// Part 4 of a step, for an agent in that block.
void bki_run_dying_block(bki_runner *runner);

// events.c
void bki_report_fault(bki_runner *runner, bk_fault fault, uint32_t origin);
void bki_write_arguments(bki_runner *runner, bki_record *record, const bki_site *site, const bki_slot *values);
void bki_send_site(bki_runner *runner, const bki_site *site, const bki_slot *values, uint32_t origin);
// A duration as a whole number of ticks.
double bki_whole_ticks(bki_runner *runner, double duration, uint32_t origin);

// strands.c. A walk visits each running node, those inside a node before it, with the frame that holds its locals.
typedef void bki_visitor(void *context, const bki_node *node, bki_slot *frame);
void bki_walk(const bki_enemy *enemy, bki_slot *frame, uint32_t cell, bki_visitor *visit, void *context);
void bki_walk_agent(const bki_enemy *enemy, bki_agent *agent, bki_visitor *visit, void *context);
// A visitor, with the runner for its context, that undoes what one running node has begun.
void bki_abort_node(void *context, const bki_node *node, bki_slot *frame);
void bki_abort(bki_runner *runner, bki_slot *frame, uint32_t cell);
// The one way to stop: `goto`, `interrupt`, death, removal and reloading all come here.
void bki_abort_statements(bki_runner *runner);

// moves.c
uint32_t bki_start_move(bki_runner *runner, uint32_t move);
uint32_t bki_start_bare_move(bki_runner *runner, uint32_t move);    // One with no stages, which lasts a tick.
uint32_t bki_start_move_with(bki_runner *runner, const bki_op *op); // For MOVE_START_WITH and BARE_START_WITH.
void bki_end_move(bki_runner *runner, bk_outcome outcome);
bool bki_is_next_to_move(bki_runner *runner, double ticket);
void bki_begin_stage(bki_runner *runner, uint32_t stage, double duration, uint32_t origin);
void bki_finish_stage(bki_runner *runner);
void bki_cut_stage_short(bki_runner *runner); // Its `until` is true.
void bki_close_hits(bki_runner *runner);
// Runs a TELEGRAPH instruction. If its j is not zero, that is the first of the BKI_TELEGRAPH_ slots, and a telegraph
// that says nothing new is not sent.
void bki_send_telegraph(bki_runner *runner, const bki_op *op, uint32_t origin);

// steering.c
void bki_start_steering(bki_runner *runner, const bki_node *node, bki_slot *locals);
bki_status bki_run_steering(bki_runner *runner, const bki_node *node, bki_slot *locals, const bki_slot *point);
void bki_end_steering(bki_runner *runner, const bki_node *node, bki_slot *locals, bk_outcome outcome);
// Lets the agent doze over a request that is running, or that is over at once in each round of a loop.
void bki_doze_over(bki_runner *runner, const bki_node *node, const bki_slot *locals, int chore);
// Does that chore. Returns false, having changed nothing that lasts, if the agent needs a full step.
bool bki_steer_dozing(const bk_world *world, const bki_type *type, bki_agent *agent, const bki_slot *doze);
bool bki_stand_dozing(const bk_world *world, const bki_type *type, bki_agent *agent, const bki_slot *doze);

// requests.c
bki_status bki_run_action(bki_runner *runner, const bki_node *node, bki_slot *locals);
void bki_end_action(bki_runner *runner, const bki_node *node, bki_slot *locals, bk_outcome outcome);

// tokens.c
void bki_queue_for_token(bki_runner *runner, const bki_node *node, bki_slot *locals);
void bki_take_token(bki_runner *runner, const bki_node *node, bki_slot *locals);
void bki_return_token(bki_runner *runner, const bki_node *node, const bki_slot *locals);

// choosing.c
void bki_begin_choice(bki_decision *decision, uint32_t option_count);
// A weight or chance that is safe to add up: zero if it is negative or not a number.
double bki_usable_weight(bki_runner *runner, double weight, uint32_t origin);
void bki_pick_random(bki_runner *runner, const bki_choice *choice);
void bki_begin_aim(bki_runner *runner, bool is_among_team);
bool bki_next_candidate(bki_runner *runner);
bool bki_end_aim(bki_runner *runner, uint32_t origin);
uint64_t bki_candidate_id(const bki_runner *runner);

// foes.c. `column` is the first slot of one.
// Takes the foe of the event being handled from its argument, and leaves the id there as one number.
void bki_note_foe(bki_runner *runner, bki_slot *argument);
uint64_t bki_id_of_foe(const bki_runner *runner, bki_foe foe);
double bki_per_foe(const bki_enemy *enemy, bki_agent *agent, uint32_t column, uint64_t id);
void bki_set_per_foe(bki_runner *runner, uint32_t column, uint64_t id, double value, uint32_t origin);
void bki_fill_per_foe(bki_slot *column, double value);

// explaining.c
void bki_explain(bki_runner *runner, const bki_op *op, uint32_t origin);

#endif
