// Raised events: those from the game, and the mail that agents send each other. Mail travels among the outgoing
// events and is delivered in agent order once they are merged, so threads never touch each other's agents.
// A step may pause anywhere, and mail is then delivered early. So nothing that a delivery does may depend on who has
// run, or show before the step is over.
#include "runtime/runner.h"

bki_queued *bki_queued_at(const bk_world *world, uint32_t entry) {
  return (bki_queued *)(world->queue + (entry - 1) * world->queued_bytes);
}

int bki_find_event(const bki_enemy *enemy, bk_name name) {
  for (uint32_t i = 0; i < enemy->event_count; i++) {
    if (enemy->events[i].name == name) return (int)i;
  }
  return -1;
}

void bki_match_arguments(const bk_world *world, const bki_event_type *event, const bk_value *args, int count,
                         bool scaled, double *values) {
  for (int i = 0; i < event->argument_count; i++) {
    const bki_argument *wanted = &event->arguments[i];
    bk_vec2 value = {wanted->value.x, wanted->value.y};
    for (int given = 0; given < count; given++) {
      if (args[given].name != wanted->value.name) continue;
      double scale = scaled ? bki_scale_in(world, wanted->value.type, wanted->is_length) : 1;
      value = (bk_vec2){args[given].x * scale, args[given].y * scale};
    }
    *values++ = wanted->value.type == BK_TYPE_TRUTH ? value.x != 0 : value.x;
    if (wanted->value.type == BK_TYPE_POINT) *values++ = value.y;
  }
}

static bk_result add_to_inbox(bk_world *world, bki_agent *agent, int event, const bk_value *args, int count,
                              bool from_game) {
  const bki_enemy *enemy = world->types[agent->type].enemy;
  bki_world_state *state = world->state;
  if (!state->queue_free && state->queue_count == (uint32_t)world->def.max_queued) return BK_ERROR_NO_SPACE;

  uint32_t entry = state->queue_free ? state->queue_free : ++state->queue_count;
  bki_queued *queued = bki_queued_at(world, entry);
  if (state->queue_free) state->queue_free = queued->next;
  *queued = (bki_queued){entry, (uint32_t)event, from_game ? 0 : state->step + 1};
  bki_match_arguments(world, &enemy->events[event], args, count, from_game, (double *)(queued + 1));
  if (agent->inbox) {
    queued->next = bki_queued_at(world, agent->inbox)->next;
    bki_queued_at(world, agent->inbox)->next = entry;
  }
  agent->inbox = entry;
  agent->wake = 0;
  return BK_OK;
}

bk_result bki_enqueue_event(bk_world *world, bki_agent *agent, bk_name name, const bk_value *args, int count,
                            bool from_game) {
  const bki_enemy *enemy = world->types[agent->type].enemy;
  int event = bki_find_event(enemy, name);
  if (event < 0) return BK_ERROR_NAME;
  if (agent->flags & BKI_AGENT_STOPPED) return BK_OK;
  if (enemy->events[event].is_heard) return add_to_inbox(world, agent, event, args, count, from_game);
  if (event != BKI_EVENT_DIED) return BK_OK;
  agent->flags |= BKI_AGENT_DYING;
  agent->wake = 0;
  return BK_OK;
}

bk_result bk_agent_raise(bk_world *world, bk_agent agent, bk_name event, const bk_value *args, int count) {
  if (!world || count < 0 || (count && !args)) return BK_ERROR_ARGUMENT;
  bki_agent *found = bki_find_agent(world, agent);
  if (!found) return BK_ERROR_STALE;
  for (int i = 0; i < count; i++) {
    if (!bki_is_finite(args[i].x) || !bki_is_finite(args[i].y)) return BK_ERROR_NOT_FINITE;
  }
  BKI_NOTIFY(world, BKI_NOTICE_RAISE, .agent = agent, .subject = event, .count = (uint32_t)count, .data = args);
  return bki_enqueue_event(world, found, event, args, count, true);
}

void bki_drop_inbox(bk_world *world, bki_agent *agent, uint32_t *free_list) {
  if (!agent->inbox) return;
  bki_queued *last = bki_queued_at(world, agent->inbox);
  uint32_t first = last->next;
  last->next = *free_list;
  *free_list = first;
  agent->inbox = 0;
}

// Mail to an agent that has stopped takes room for this step too, as it would have just before the stop.
static bool deliver_to(bk_world *world, bki_agent *agent, bki_record *mail) {
  if (!agent) return true;
  const bki_enemy *enemy = world->types[agent->type].enemy;
  int event = bki_find_event(enemy, mail->name);
  if (event >= 0 && enemy->events[event].is_heard) {
    bk_result result = add_to_inbox(world, agent, event, bki_arguments_of(mail), mail->argument_count, false);
    if (agent->flags & BKI_AGENT_STOPPED) bki_drop_inbox(world, agent, &world->lanes->freed);
    return result == BK_OK;
  }
  if (event != BKI_EVENT_DIED) return true;
  agent->flags |= BKI_AGENT_DOOMED;
  world->has_deaths = true;
  return true;
}

static void deliver_mail(bk_world *world, bki_record *mail) {
  bki_agent *sender = bki_find_agent(world, mail->agent);
  if (!sender) return;
  bool fits = true;
  if (mail->kind == BKI_MAIL_STOPPED) {
    world->has_deaths = true;
  } else if (mail->kind == BKI_MAIL_TO_OWNER) {
    fits = deliver_to(world, bki_find_agent(world, sender->owner), mail);
  } else if (mail->kind == BKI_MAIL_TO_SPAWNS) {
    for (uint32_t i = 0; i < world->state->agent_count; i++) {
      bki_agent *agent = bki_agent_at(world, i);
      if (agent->type != BKI_FREE_TYPE && agent->owner == mail->agent) fits &= deliver_to(world, agent, mail);
    }
  } else if (mail->kind != BKI_MAIL_DELIVERED) {
    fits = deliver_to(world, sender, mail);
  }
  if (fits) return;
  // The mail itself becomes the report, so no further room is needed.
  mail->kind = BK_EVENT_FAULT;
  mail->detail = BK_FAULT_QUEUE_FULL;
  mail->name = world->types[mail->type].enemy->program->known.faults[BK_FAULT_QUEUE_FULL];
}

void bki_commit_events(bk_world *world) {
  bki_lane *lane = world->lanes;
  for (size_t at = world->committed; lane->has_mail && at < lane->used;) {
    bki_record *record = (bki_record *)(lane->buffer + at);
    if (record->kind >= BKI_MAIL_TO_SELF) deliver_mail(world, record);
    at += bki_size_of_record(record);
  }
  lane->has_mail = false;
  BKI_NOTIFY(world, BKI_NOTICE_EVENTS);
  world->committed = lane->used;
}

void bki_settle_deaths(bk_world *world) {
  world->has_deaths = false;
  for (uint32_t i = 0; i < world->state->agent_count; i++) {
    bki_agent *agent = bki_agent_at(world, i);
    if (!(agent->flags & (BKI_AGENT_STOPPED | BKI_AGENT_DOOMED)) || agent->type == BKI_FREE_TYPE) continue;
    agent->flags &= (uint16_t)~BKI_AGENT_DOOMED;
    if (agent->flags & BKI_AGENT_STOPPED) {
      bki_uncount_spawn(world, agent);
    } else {
      agent->flags |= BKI_AGENT_DYING;
      agent->wake = 0;
    }
  }
}
