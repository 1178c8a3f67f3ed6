// The loop over a world's agents, in which most sleep or doze and only a few take a full step.
#ifndef BOSSKIT_RUNTIME_STEP_H
#define BOSSKIT_RUNTIME_STEP_H

#include "runtime/runner.h"

void bki_regenerate_dozing(const bk_world *world, const bki_type *type, bki_agent *agent, bki_slot *doze);
// Returns false, with the rest of its steps still owed, if the events must be read first.
bool bki_run_at_own_rate(bki_runner *runner, bki_agent *agent, uint32_t index);

// The stage that asked for this may have ended later in the same step.
static BKI_INLINE void follow_stage(bki_runner *runner, const bki_type *type, bki_agent *agent, uint32_t index) {
  const bki_stage *stage = &type->enemy->stages[agent->stage];
  if (!stage->is_followed) return;
  runner->agent = agent;
  runner->type = type;
  runner->enemy = type->enemy;
  bki_set_time(runner, agent->clock);
  runner->world->changed[index] = true;
  bki_interpret(runner, stage->update, 0);
}

// The whole step of an agent that dozes. Returns false if it needs a full one after all.
static BKI_INLINE bool do_chores(bki_runner *runner, bk_world *world, bki_agent *agent, uint32_t index) {
  const bki_type *type = &world->types[agent->type];
  bki_slot *doze = bki_slots(agent) + type->enemy->doze;
  if (agent->clock >= doze[BKI_DOZE_UNTIL].bits) return false;
  uint64_t chores = doze[BKI_DOZE_CHORES].bits;
  if (chores & BKI_CHORE_STEER) {
    if (!bki_steer_dozing(world, type, agent, doze)) return false;
    world->changed[index] = true;
  } else if (chores & BKI_CHORE_STAND) {
    if (!bki_stand_dozing(world, type, agent, doze)) return false;
    // The loop's only local, just before the request's, is the tick on which its round began.
    bki_slots(agent)[doze[BKI_DOZE_LOCALS].bits - 1].number = agent->clock;
  }
  if (!(chores & (BKI_CHORE_METERS | BKI_CHORE_STAGE))) return true;
  if (chores & BKI_CHORE_METERS) bki_regenerate_dozing(world, type, agent, doze);
  if (chores & BKI_CHORE_STAGE) follow_stage(runner, type, agent, index);
  return true;
}

// bki_step_agent, or a copy of it that is inlined.
typedef void bki_stepper(bki_runner *runner, bki_agent *agent, uint32_t index);

// One tick of one place. Returns false if the events must be read first.
static BKI_INLINE bool give_turn(bki_runner *runner, bk_world *world, bki_agent *agent, uint32_t index,
                                 bki_stepper *step) {
  if (agent->clock < agent->wake || (agent->wake == BKI_DOZING && do_chores(runner, world, agent, index))) {
    agent->clock++;
  } else if (BKI_UNLIKELY(agent->type == BKI_FREE_TYPE)) {
    agent->clock = 0;
  } else if (BKI_UNLIKELY(agent->flags & BKI_AGENT_OWN_RATE)) {
    return bki_run_at_own_rate(runner, agent, index);
  } else {
    if (BKI_UNLIKELY(runner->cursor > runner->limit)) return false;
    step(runner, agent, index);
  }
  return true;
}

#endif
