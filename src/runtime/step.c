// One step of one agent, in the four parts that the language defines, and the loop over those that are awake.
#include "runtime/step.h"

#define EVENTFUL_FLAGS (BKI_AGENT_NEWS | BKI_AGENT_UNSTARTED | BKI_AGENT_DRIVEN | BKI_AGENT_STOPPED | BKI_AGENT_HELD)

static int raise_with_arguments(bki_runner *runner, uint32_t event, const bk_value *args, int count) {
  double values[2 * BKI_MAX_ARGUMENTS];
  bki_match_arguments(runner->world, &runner->enemy->events[event], args, count, false, values);
  return bki_handle_event(runner, event, values);
}

static bool may_handle_events(const bki_runner *runner) {
  return runner->work >= 0 && !(runner->agent->flags & (BKI_AGENT_IN_TRANSIT | BKI_AGENT_STOPPED)) &&
         !bki_runs_dying_block(runner->agent);
}

// `died` comes from the game if it raises it, and otherwise from hp. Either way a `goto` is what saves the agent.
static void after_event(bki_runner *runner, uint32_t event, int entered_depth) {
  if (event != BKI_EVENT_DIED) return;
  runner->agent->flags &= (uint16_t)~BKI_AGENT_DYING;
  if (entered_depth == BKI_NO_DEPTH && !(runner->agent->flags & BKI_AGENT_IN_TRANSIT)) bki_die(runner);
}

static void handle_inbox(bki_runner *runner) {
  bki_agent *agent = runner->agent;
  while (agent->inbox && may_handle_events(runner)) {
    bki_queued *last = bki_queued_at(runner->world, agent->inbox);
    uint32_t entry = last->next;
    bki_queued *first = bki_queued_at(runner->world, entry);
    if (first->due > runner->world->state->step) break;
    last->next = first->next;
    if (first == last) agent->inbox = 0;
    first->next = runner->lane->freed;
    runner->lane->freed = entry;
    after_event(runner, first->event, bki_handle_event(runner, first->event, (const double *)(first + 1)));
  }
}

// What a test raised lies among the events that it has just sent. Any left over are mailed for the next step.
static void handle_test_mail(bki_runner *runner, uint8_t *from, const uint8_t *to) {
  while (from < to && may_handle_events(runner)) {
    bki_record *mail = (bki_record *)from;
    from += bki_size_of_record(mail);
    int event = mail->kind == BKI_MAIL_THIS_STEP ? bki_find_event(runner->enemy, mail->name) : -1;
    if (event < 0) continue;
    mail->kind = BKI_MAIL_DELIVERED;
    after_event(runner, (uint32_t)event,
                raise_with_arguments(runner, (uint32_t)event, bki_arguments_of(mail), mail->argument_count));
  }
}

static void handle_news(bki_runner *runner, uint8_t *test_mail, const uint8_t *test_mail_end) {
  bki_agent *agent = runner->agent;
  runner->changed |= (agent->flags & BKI_AGENT_RETARGETED) != 0;
  if (agent->flags & BKI_AGENT_IN_TRANSIT) bki_follow_goto(runner);
  if (agent->flags & BKI_AGENT_RETARGETED && may_handle_events(runner)) {
    agent->flags &= (uint16_t)~BKI_AGENT_RETARGETED;
    raise_with_arguments(runner, BKI_EVENT_TARGET_CHANGED, NULL, 0);
  }
  handle_inbox(runner);
  handle_test_mail(runner, test_mail, test_mail_end);
  // Death does not wait for work to be left, or an agent caught in a loop of `goto`s could never be killed.
  if (agent->flags & BKI_AGENT_DYING && !bki_runs_dying_block(agent)) {
    agent->flags &= (uint16_t)~BKI_AGENT_IN_TRANSIT;
    after_event(runner, BKI_EVENT_DIED, raise_with_arguments(runner, BKI_EVENT_DIED, NULL, 0));
  }
  if (agent->inbox || agent->flags & BKI_AGENT_NEWS) bki_stay_awake(runner);
}

// Runs the test or the bot, which sees the agent as its last step left it.
static BKI_INLINE void run_driver(bki_runner *runner) {
  const bki_enemy *enemy = runner->enemy;
  bki_slot *slots = bki_slots(runner->agent);
  if (runner->now >= slots[enemy->driver_wake].number) {
    runner->seen = runner->tick ? runner->now - 1 : 0;
    runner->blame = 0;
    runner->agent->has_seen_inputs = false;
    runner->wake = BKI_NEVER;
    if (enemy->driver_prelude) bki_interpret(runner, enemy->driver_prelude, 0);
    bki_interpret(runner, enemy->nodes[slots[enemy->driver_frame].bits].resume, enemy->driver_frame);
    if (!enemy->driver_watches) slots[enemy->driver_wake].number = runner->wake;
    runner->seen = runner->now;
  }
  runner->wake = slots[enemy->driver_wake].number;
}

// Returns true if one is changing from tick to tick. Otherwise `wake` is brought forward to when one may begin to.
static BKI_INLINE bool regenerate_meters(const bk_world *world, const bki_type *type, bki_agent *agent, double now,
                                         double *wake) {
  const double *params = type->params;
  bool is_changing = false;
  for (const bki_meter *meter = type->enemy->meters, *end = meter + type->enemy->meter_count; meter != end; meter++) {
    bki_slot *slots = bki_slots(agent) + meter->slot;
    if (bki_stays_full(slots, params[meter->most], params[meter->rate])) continue;
    double until = bki_regenerate(world, now, slots, params[meter->most], params[meter->rate], params[meter->delay]);
    if (until > now) {
      *wake = bki_min(*wake, until);
    } else {
      is_changing = true;
    }
  }
  return is_changing;
}

static BKI_INLINE void advance_time(bki_runner *runner, bki_agent *agent, const bki_enemy *enemy) {
  if (enemy->has_upkeep) {
    if (regenerate_meters(runner->world, runner->type, agent, runner->now, &runner->wake))
      runner->chores = BKI_CHORE_METERS;
    if (enemy->prelude) bki_interpret(runner, enemy->prelude, 0);
  }
  if (agent->move && runner->tick >= agent->stage_end) bki_finish_stage(runner);
}

// Parts 1 and 2, for an agent that has more to do in them than let time pass. Returns false if it is dead or held.
static bool begin_eventful_step(bki_runner *runner) {
  bki_agent *agent = runner->agent;
  runner->step_start = runner->cursor;
  agent->has_seen_inputs = false; // An event may enter states whose handlers have seen nothing yet.
  if (agent->flags & BKI_AGENT_UNSTARTED) bki_enter_first_states(runner);
  uint8_t *test_mail = runner->cursor;
  if (agent->flags & BKI_AGENT_DRIVEN) {
    run_driver(runner);
    bki_stay_awake(runner);
  }
  const uint8_t *test_mail_end = runner->enemy->info.role == BK_ROLE_TEST ? runner->cursor : test_mail;
  if (agent->flags & BKI_AGENT_STOPPED) return false;
  advance_time(runner, agent, runner->enemy);
  handle_news(runner, test_mail, test_mail_end);
  if (!BKI_UNLIKELY(agent->flags & (BKI_AGENT_DYING | BKI_AGENT_STOPPED | BKI_AGENT_HELD))) return true;
  if (bki_runs_dying_block(agent)) {
    bki_run_dying_block(runner);
  } else if (agent->flags & BKI_AGENT_HELD) {
    bki_abort_statements(runner);
    bki_stay_awake(runner);
  }
  return false;
}

// Returns true if they ended in a `goto`.
static BKI_INLINE bool resume_statements(bki_runner *runner, bki_agent *agent, const bki_enemy *enemy) {
  if (BKI_UNLIKELY(agent->flags & BKI_AGENT_IN_TRANSIT)) return false;
  return bki_interpret(runner, enemy->nodes[bki_begin_statements(runner, agent, enemy)].resume, enemy->frame);
}

// For a run of the interpreter that has ended in a `goto`, from a `when` handler or from the statements.
static BKI_NOT_INLINE void go_on_from_goto(bki_runner *runner) {
  const bki_whens *whens = runner->whens;
  runner->whens = NULL;
  if (whens) {
    bki_check_whens_after_goto(runner, whens->depth);
    if (!resume_statements(runner, runner->agent, runner->enemy)) return;
  }
  do {
    bki_check_whens(runner, bki_follow_goto(runner));
  } while (resume_statements(runner, runner->agent, runner->enemy));
}

// Parts 3 and 4, which are one run of the interpreter unless there is a `goto`.
static BKI_INLINE void run_whens_and_statements(bki_runner *runner, bki_agent *agent, const bki_enemy *enemy) {
  bool has_goto = false;
  const bki_whens *whens = NULL;
  if (enemy->has_whens && !agent->has_seen_inputs) {
    if (!enemy->whens_read_more) agent->has_seen_inputs = true;
    whens = enemy->states[agent->state].active_whens;
  }
  if (whens && whens->code && !(agent->flags & BKI_AGENT_IN_TRANSIT)) {
    runner->whens = whens;
    has_goto = bki_interpret(runner, whens->code, 0);
  } else {
    has_goto = resume_statements(runner, agent, enemy);
  }
  if (BKI_UNLIKELY(has_goto)) go_on_from_goto(runner);
}

static BKI_INLINE void step_agent(bki_runner *runner, bki_agent *agent, uint32_t index) {
  bki_bind(runner, agent, index);
  const bki_enemy *enemy = runner->enemy;
  bool goes_on = true;
  if (!BKI_UNLIKELY(agent->flags & EVENTFUL_FLAGS || agent->inbox)) {
    advance_time(runner, agent, enemy);
  } else if ((agent->flags & EVENTFUL_FLAGS) == BKI_AGENT_DRIVEN && !agent->inbox && enemy->info.role == BK_ROLE_BOT) {
    run_driver(runner);
    advance_time(runner, agent, enemy);
  } else {
    goes_on = begin_eventful_step(runner);
  }
  if (goes_on) run_whens_and_statements(runner, agent, enemy);
  agent->clock++;
  agent->intent_form = 0;
  if (runner->changed) runner->world->changed[index] = true;
  uint32_t wake = (uint32_t)runner->wake;
  agent->wake = wake > agent->clock ? wake : 0;
  if (!agent->wake || !runner->chores) return;
  bki_slots(agent)[enemy->doze + BKI_DOZE_UNTIL].bits = wake;
  bki_slots(agent)[enemy->doze + BKI_DOZE_CHORES].bits = runner->chores;
  agent->wake = BKI_DOZING;
}

BKI_NOT_INLINE void bki_regenerate_dozing(const bk_world *world, const bki_type *type, bki_agent *agent,
                                          bki_slot *doze) {
  double unused = 0; // The full step has seen to when a delay ends.
  if (regenerate_meters(world, type, agent, agent->clock, &unused)) return;
  doze[BKI_DOZE_CHORES].bits -= BKI_CHORE_METERS;
  if (!doze[BKI_DOZE_CHORES].bits) agent->wake = (uint32_t)doze[BKI_DOZE_UNTIL].bits;
}

void bki_step_agent(bki_runner *runner, bki_agent *agent, uint32_t index) {
  step_agent(runner, agent, index);
}

bool bki_run_at_own_rate(bki_runner *runner, bki_agent *agent, uint32_t index) {
  int sum = agent->rate_sum + agent->rate;
  for (; sum >= BKI_RATE_ONE && runner->cursor <= runner->limit; sum -= BKI_RATE_ONE) {
    bki_step_agent(runner, agent, index);
  }
  bool is_done = sum < BKI_RATE_ONE;
  agent->rate_sum = (int16_t)(is_done ? sum : sum - agent->rate);
  agent->wake = 0;
  runner->world->changed[index] = true; // Its steering follows its senses, even on a tick with no step of its own.
  return is_done;
}

void bki_run_lane(bk_world *world, bki_lane *lane) {
  bki_runner runner;
  bki_open_runner(&runner, world, lane);
  size_t agent_bytes = world->agent_bytes;
  uint32_t index = lane->next;
  uint32_t end = lane->end;
  for (uint8_t *place = (uint8_t *)bki_agent_at(world, index); index < end; index++, place += agent_bytes) {
    if (!give_turn(&runner, world, (bki_agent *)place, index, step_agent)) break;
  }
  bki_close_runner(&runner);
  lane->next = index;
}
