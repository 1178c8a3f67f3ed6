// Advancing a world: splitting a step into lanes, and merging what the lanes made.
#include "runtime/runner.h"

// Frame times such as 1/144 do not add up exactly, and a tick must not come a frame late for that.
#define TICK_TOLERANCE 1e-6

bk_result bk_world_begin(bk_world *world) {
  if (!world) return BK_ERROR_ARGUMENT;
  if (world->is_stepping || world->is_locked) return BK_ERROR_ORDER;
  BKI_NOTIFY(world, BKI_NOTICE_BEGIN);
  world->is_stepping = true;
  uint32_t lanes = (uint32_t)world->def.lanes;
  uint32_t first = 0;
  for (uint32_t i = 0; i < lanes; i++) {
    bki_lane *lane = &world->lanes[i];
    lane->next = first;
    lane->end = first = i + 1 == lanes ? world->state->agent_count : world->state->agent_count * (i + 1) / lanes;
    lane->is_staged = !world->def.staged_count;
  }
  return BK_OK;
}

bk_result bk_world_run(bk_world *world, int lane) {
  if (!world || lane < 0 || lane >= world->def.lanes) return BK_ERROR_ARGUMENT;
  if (!world->is_stepping) return BK_ERROR_ORDER;
  bki_lane *own = &world->lanes[lane];
  if (!own->is_staged) bki_take_staged(world, own->next, own->end);
  own->is_staged = true;
  bki_run_lane(world, own);
  return own->next < own->end ? BK_EVENTS_FULL : BK_OK;
}

// Moves a lane's events behind those in lane 0, or returns false if they do not fit yet.
static bool merge_lane(bk_world *world, bki_lane *lane) {
  bki_lane *first = world->lanes;
  if (world->read == first->used) world->read = world->committed = first->used = 0;
  if (lane->used > world->buffer_bytes - first->used) return false;
  memcpy(first->buffer + first->used, lane->buffer, lane->used);
  first->used += lane->used;
  first->has_mail = lane->has_mail;
  lane->used = 0;
  lane->has_mail = false;
  return true;
}

// `only` is the one agent that stepped, or zero.
static void finish_step(bk_world *world, bk_agent only) {
  bool has_token_news = false;
  for (bki_lane *lane = world->lanes; lane != world->lanes + world->def.lanes; lane++) {
    has_token_news |= lane->has_token_news;
    lane->has_token_news = false;
    bki_reclaim_entries(world, &lane->freed);
  }
  if (world->has_deaths) bki_settle_deaths(world, only);
  if (world->teams.has_changes) bki_show_team_changes(world);
  if (has_token_news) bki_grant_tokens(world, 0);
  world->state->step++;
}

static bk_result pause_step(bk_world *world) {
  BKI_NOTIFY(world, BKI_NOTICE_PAUSE);
  return BK_EVENTS_FULL;
}

bk_result bk_world_end(bk_world *world) {
  if (!world) return BK_ERROR_ARGUMENT;
  if (!world->is_stepping) return BK_ERROR_ORDER;
  bki_lane *end = world->lanes + world->def.lanes;
  // A lane's events are let out only once all lanes before it are done, which keeps them in agent order.
  for (bki_lane *lane = world->lanes; lane != end; lane++) {
    if (lane != world->lanes && !merge_lane(world, lane)) return pause_step(world);
    bki_commit_events(world);
    if (lane->next < lane->end) return pause_step(world);
  }
  finish_step(world, 0);
  world->is_stepping = false;
  BKI_NOTIFY(world, BKI_NOTICE_TICK);
  return BK_OK;
}

// A small world spends much of a tick on the bookkeeping for lanes, so one with a single lane goes around it.
bk_result bki_end_only_lane(bk_world *world) {
  bki_lane *lane = world->lanes;
  if (BKI_UNLIKELY(lane->next < lane->end || bki_has_leftovers(lane))) {
    world->is_stepping = lane->is_staged = true;
    return bk_world_end(world);
  }
  world->committed = lane->used;
  world->state->step++;
  return BK_OK;
}

static bk_result step_in_one_lane(bk_world *world) {
  bki_lane *lane = world->lanes;
  lane->next = 0;
  lane->end = world->state->agent_count;
  if (world->def.staged_count) bki_take_staged(world, 0, lane->end);
  bki_run_lane(world, lane);
  return bki_end_only_lane(world);
}

static BKI_NOT_INLINE bk_result step_lane_by_lane(bk_world *world) {
  if (!world->is_stepping) bk_world_begin(world);
  for (int lane = 0; lane < world->def.lanes; lane++) bk_world_run(world, lane);
  return bk_world_end(world);
}

bk_result bk_world_step(bk_world *world) {
  if (!world) return BK_ERROR_ARGUMENT;
  if (world->is_stepping || world->is_locked || world->def.lanes != 1 || world->recorder.observe)
    return step_lane_by_lane(world);
  return step_in_one_lane(world);
}

bk_result bk_world_advance(bk_world *world, double seconds, int *dropped) {
  if (!world || seconds < 0) return BK_ERROR_ARGUMENT;
  if (!bki_is_finite(seconds)) return BK_ERROR_NOT_FINITE;
  if (world->is_locked) return BK_ERROR_ORDER;
  bki_world_state *state = world->state;
  double ticks = bki_min(state->spare_ticks + seconds * world->tick_rate, 1e9);
  double whole = bki_floor(ticks + TICK_TOLERANCE);
  double owed = bki_min(whole + state->owed_ticks, world->def.max_catch_up);
  if (dropped) *dropped = (int)bki_min(whole + state->owed_ticks - owed, INT32_MAX);
  state->spare_ticks = ticks - whole;
  if (seconds > 0) world->frame_rate = seconds * world->tick_rate > 1 + TICK_TOLERANCE ? 1 / seconds : world->tick_rate;
  for (state->owed_ticks = (uint32_t)owed; state->owed_ticks; state->owed_ticks--) {
    bk_result result = bk_world_step(world);
    if (result != BK_OK) return result;
  }
  return BK_OK;
}

bk_result bk_agent_step(bk_world *world, bk_agent agent) {
  if (!world) return BK_ERROR_ARGUMENT;
  if (world->is_stepping || world->is_locked) return BK_ERROR_ORDER;
  bki_agent *found = bki_find_agent(world, agent);
  if (!found) return BK_ERROR_STALE;
  bki_runner runner;
  bki_open_runner(&runner, world, world->lanes);
  if (runner.cursor > runner.limit) return BK_EVENTS_FULL;
  uint32_t index = bki_index_of(agent);
  if (found->claims && bki_is_paused(world, found)) bki_grant_tokens(world, agent);
  bki_take_staged(world, index, index + 1);
  bki_step_agent(&runner, found, index);
  if (found->flags & BKI_AGENT_OWN_RATE) found->wake = 0;
  bki_close_runner(&runner);
  bki_commit_events(world);
  finish_step(world, agent);
  BKI_NOTIFY(world, BKI_NOTICE_TICK, .agent = agent);
  return BK_OK;
}
