// Tokens. The world keeps no count of them: who holds one and who waits is read from the running `hold` statements,
// so a token cannot be lost however its holder stops.
#include "runtime/runner.h"

void bki_queue_for_token(bki_runner *runner, bki_slot *locals) {
  locals[BKI_HOLD_STATUS].number = BKI_HOLD_WAITING;
  // The fraction keeps one agent's requests of one step in order, since a walk meets an inner `hold` before an outer.
  runner->earlier_asks = runner->last_asker == runner->agent ? runner->earlier_asks + 1 : 0;
  runner->last_asker = runner->agent;
  locals[BKI_HOLD_TICKET].number = (double)runner->world->state->step + bki_min(runner->earlier_asks, 1023) / 1024;
  runner->agent->claims++;
  runner->lane->has_token_news = true;
}

void bki_take_token(bki_runner *runner, const bki_node *node, bki_slot *locals) {
  locals[BKI_HOLD_STATUS].number = BKI_HOLD_TAKEN;
  bki_send(runner, BK_EVENT_TOKEN_TAKEN, node->name, node->origin, 0);
}

void bki_return_token(bki_runner *runner, const bki_node *node, const bki_slot *locals) {
  if (locals[BKI_HOLD_STATUS].number == BKI_HOLD_TAKEN) {
    bki_send(runner, BK_EVENT_TOKEN_RETURNED, node->name, node->origin, 0);
  }
  runner->agent->claims--;
  runner->lane->has_token_news = true;
}

typedef struct granting {
  bk_world *world;
  bki_agent *agent;
  bool may_grant_more;
  bki_slot *earliest; // The locals of the `hold` to serve next, and its token's tally.
  bki_tally *tally;
} granting;

static bki_tally *tally_for(const granting *grant, const bki_node *node) {
  uint32_t token = 0;
  while (grant->world->tokens[token] != node->name) token++;
  return &grant->world->tallies[token * BK_MAX_TEAMS + grant->agent->team];
}

static void count_hold(void *context, const bki_node *node, bki_slot *frame) {
  if (node->kind != BKI_NODE_HOLD) return;
  bki_tally *tally = tally_for(context, node);
  const bki_slot *locals = frame + node->first_local;
  if (locals[BKI_HOLD_STATUS].number == BKI_HOLD_WAITING) {
    tally->first_ticket = bki_min(tally->first_ticket, locals[BKI_HOLD_TICKET].number);
  } else {
    tally->held++;
  }
}

// Finds the earliest of one agent's requests that this round can serve.
static void find_grantable(void *context, const bki_node *node, bki_slot *frame) {
  granting *grant = context;
  bki_slot *locals = frame + node->first_local;
  if (node->kind != BKI_NODE_HOLD || locals[BKI_HOLD_STATUS].number != BKI_HOLD_WAITING) return;
  bki_tally *tally = tally_for(grant, node);
  if (tally->held >= grant->world->types[grant->agent->type].enemy->program->tokens[node->detail].count) return;
  if (bki_floor(locals[BKI_HOLD_TICKET].number) > tally->first_ticket) {
    grant->may_grant_more = true;
  } else if (!grant->earliest || locals[BKI_HOLD_TICKET].number < grant->earliest[BKI_HOLD_TICKET].number) {
    grant->earliest = locals;
    grant->tally = tally;
  }
}

// Walks each agent that has claims, and walks it again after each request that the walk finds to serve.
static void visit_claims(granting *grant, bki_visitor *visit) {
  for (uint32_t i = 0; i < grant->world->state->agent_count; i++) {
    grant->agent = bki_agent_at(grant->world, i);
    while (grant->agent->type != BKI_FREE_TYPE && grant->agent->claims) {
      grant->earliest = NULL;
      bki_walk_agent(grant->world->types[grant->agent->type].enemy, grant->agent, visit, grant);
      if (!grant->earliest) break;
      grant->earliest[BKI_HOLD_STATUS].number = BKI_HOLD_GRANTED;
      grant->tally->held++;
      grant->agent->wake = 0;
    }
  }
}

static uint32_t count_held(const bk_world *world) {
  uint32_t held = 0;
  for (uint32_t i = 0; i < world->token_count * BK_MAX_TEAMS; i++) held += world->tallies[i].held;
  return held;
}

// Each round serves those who asked on the earliest step, in agent order.
void bki_grant_tokens(bk_world *world) {
  granting grant = {world, NULL, true, NULL, NULL};
  while (grant.may_grant_more) {
    grant.may_grant_more = false;
    for (uint32_t i = 0; i < world->token_count * BK_MAX_TEAMS; i++) world->tallies[i] = (bki_tally){0, BKI_INFINITY};
    visit_claims(&grant, count_hold);
    uint32_t held = count_held(world);
    visit_claims(&grant, find_grantable);
    if (count_held(world) == held) return;
  }
}
