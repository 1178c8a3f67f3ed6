// One step of one agent, in the four parts that the language defines.
#include "runtime/runner.h"

#define UNUSUAL_FLAGS (BKI_AGENT_UNSTARTED | BKI_AGENT_DRIVEN | BKI_AGENT_STOPPED)
#define NEWS_FLAGS (BKI_AGENT_DYING | BKI_AGENT_RETARGETED | BKI_AGENT_IN_TRANSIT)

static int raise_with_arguments(bki_runner *runner, uint32_t event, const bk_value *args, int count) {
  double values[2 * BKI_MAX_ARGUMENTS];
  bki_match_arguments(runner->world, &runner->enemy->events[event], args, count, false, values);
  return bki_handle_event(runner, event, values);
}

static void stop_agent(bki_runner *runner) {
  bki_agent *agent = runner->agent;
  bki_abort_statements(runner);
  agent->flags = (uint16_t)((agent->flags & ~NEWS_FLAGS) | BKI_AGENT_STOPPED);
  bki_drop_inbox(runner->world, agent, &runner->lane->freed);
  bki_send(runner, BK_EVENT_STOPPED, runner->enemy->info.name, 0, 0);
  bki_send(runner, BKI_MAIL_STOPPED, 0, 0, 0);
  runner->lane->has_mail = true;
}

static bool may_handle_events(const bki_runner *runner) {
  return runner->work >= 0 && !(runner->agent->flags & (BKI_AGENT_IN_TRANSIT | BKI_AGENT_STOPPED));
}

// `died` comes from the game if it raises it, and otherwise from hp. Either way a `goto` is what saves the agent.
static void after_event(bki_runner *runner, uint32_t event, int entered_depth) {
  if (event != BKI_EVENT_DIED) return;
  runner->agent->flags &= (uint16_t)~BKI_AGENT_DYING;
  if (entered_depth == BKI_NO_DEPTH && !(runner->agent->flags & BKI_AGENT_IN_TRANSIT)) stop_agent(runner);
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
  if (agent->flags & BKI_AGENT_IN_TRANSIT) bki_follow_goto(runner);
  if (agent->flags & BKI_AGENT_RETARGETED && may_handle_events(runner)) {
    agent->flags &= (uint16_t)~BKI_AGENT_RETARGETED;
    raise_with_arguments(runner, BKI_EVENT_TARGET_CHANGED, NULL, 0);
  }
  handle_inbox(runner);
  handle_test_mail(runner, test_mail, test_mail_end);
  // Death does not wait for work to be left, or an agent caught in a loop of `goto`s could never be killed.
  if (agent->flags & BKI_AGENT_DYING) {
    agent->flags &= (uint16_t)~BKI_AGENT_IN_TRANSIT;
    after_event(runner, BKI_EVENT_DIED, raise_with_arguments(runner, BKI_EVENT_DIED, NULL, 0));
  }
  if (agent->inbox || agent->flags & NEWS_FLAGS) bki_stay_awake(runner);
}

// Runs the test or the bot, which sees the agent as its last step left it.
static void run_driver(bki_runner *runner) {
  const bki_enemy *enemy = runner->enemy;
  runner->seen = runner->tick ? runner->now - 1 : 0;
  runner->blame = 0;
  if (enemy->driver_prelude) bki_interpret(runner, enemy->driver_prelude, 0);
  uint64_t node = bki_slots(runner->agent)[enemy->driver_frame].bits;
  bki_interpret(runner, enemy->nodes[node].resume, enemy->driver_frame);
  runner->seen = runner->now;
  bki_stay_awake(runner);
}

static void run_statements(bki_runner *runner) {
  bki_agent *agent = runner->agent;
  const bki_enemy *enemy = runner->enemy;
  runner->finished_stage = 0;
  while (!BKI_UNLIKELY(agent->flags & BKI_AGENT_IN_TRANSIT)) {
    agent->flags &= (uint16_t)~BKI_AGENT_INTERRUPTED;
    uint64_t node = bki_slots(agent)[enemy->frame].bits;
    if (!node) node = enemy->states[agent->state].start;
    if (!bki_interpret(runner, enemy->nodes[node].resume, enemy->frame)) return;
    bki_check_whens(runner, bki_follow_goto(runner));
  }
}

void bki_step_agent(bki_runner *runner, bki_agent *agent, uint32_t index) {
  bki_bind(runner, agent, index);
  const bki_enemy *enemy = runner->enemy;
  uint8_t *test_mail = NULL;
  uint8_t *test_mail_end = NULL;
  if (BKI_UNLIKELY(agent->flags & UNUSUAL_FLAGS)) {
    if (agent->flags & BKI_AGENT_UNSTARTED) bki_enter_first_states(runner);
    uint8_t *before = runner->cursor;
    if (agent->flags & BKI_AGENT_DRIVEN) run_driver(runner);
    if (enemy->info.role == BK_ROLE_TEST) {
      test_mail = before;
      test_mail_end = runner->cursor;
    }
  }

  if (!BKI_UNLIKELY(agent->flags & BKI_AGENT_STOPPED)) {
    if (enemy->prelude) bki_interpret(runner, enemy->prelude, 0);
    if (agent->move && runner->tick >= agent->stage_end) bki_finish_stage(runner);
    if (agent->inbox || agent->flags & NEWS_FLAGS || test_mail) handle_news(runner, test_mail, test_mail_end);
  }
  if (!BKI_UNLIKELY(agent->flags & BKI_AGENT_STOPPED)) {
    if (enemy->has_whens) bki_check_whens(runner, 0);
    run_statements(runner);
  }
  agent->clock++;
  agent->wake = (uint32_t)runner->wake;
  if (runner->changed) runner->world->changed[index] = true;
}
