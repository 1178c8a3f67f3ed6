#include "arena/stored.h"

#define LARGEST_COUNTER 1000000000 // Leaves room to add any duration without overflow.

static void pass_counter(bki_stream *stream, int32_t *counter) {
  bki_pass_int(stream, counter, 0, LARGEST_COUNTER);
}

static void pass_tick(bki_stream *stream, int32_t *tick) {
  bki_pass_int(stream, tick, 0, INT32_MAX);
}

// What follows from the def, or can be counted again from the bodies, is left out.
void arena_pass_fight(bki_stream *stream, arena_fight *fight) {
  bki_pass_64(stream, &fight->status.seed);
  fight->status.outcome = (arena_outcome)bki_pass(stream, fight->status.outcome, ARENA_TIMED_OUT);
  pass_counter(stream, &fight->status.tick);
  pass_counter(stream, &fight->status.wave);
  pass_counter(stream, &fight->status.overflows);
  bki_pass_64(stream, &fight->hash);
  fight->fighters_entered = bki_pass(stream, fight->fighters_entered, LARGEST_COUNTER);
  bki_pass_32(stream, &fight->hits_begun);
  bki_pass_32(stream, &fight->held_buttons);
  for (int team = 0; team < ARENA_TEAM_COUNT; team++) pass_counter(stream, &fight->candidate_count[team]);
  pass_counter(stream, &fight->body_count);
  pass_counter(stream, &fight->hit_count);
  pass_counter(stream, &fight->shot_count);
  pass_counter(stream, &fight->mark_count);
  bki_insist(stream, fight->body_count > 0);
}

static void pass_who(bki_stream *stream, const arena_fight *fight, arena_who *who) {
  bki_pass_32(stream, &who->number);
  if (!who->number) {
    *who = ARENA_NO_ONE;
    return;
  }
  bki_pass_int(stream, &who->slot, 0, fight->body_count - 1);
  bki_pass_32(stream, &who->enemy);
  who->team = (arena_team)bki_pass(stream, who->team, ARENA_TEAM_COUNT - 1);
}

static void pass_area(bki_stream *stream, arena_area *area) {
  area->shape = (bk_shape)bki_pass(stream, area->shape, BK_SHAPE_BOX);
  bki_pass_number(stream, &area->reach);
  bki_pass_number(stream, &area->width);
}

static void pass_telegraph(bki_stream *stream, arena_telegraph *telegraph) {
  bki_pass_truth(stream, &telegraph->is_shown);
  if (!telegraph->is_shown) return;
  bki_pass_truth(stream, &telegraph->is_placed);
  pass_tick(stream, &telegraph->began_tick);
  pass_tick(stream, &telegraph->due_tick);
  pass_area(stream, &telegraph->area);
  bki_pass_number(stream, &telegraph->travel);
  bki_pass_number(stream, &telegraph->speed);
  bki_pass_number(stream, &telegraph->delay);
  bki_pass_point(stream, &telegraph->at);
}

// The intent is stored rather than asked for again, since the dead have no agent to ask.
static void pass_intent(bki_stream *stream, bk_intent *intent) {
  bk_vec2 *points[] = {&intent->velocity, &intent->destination, &intent->advance, &intent->facing};
  double *numbers[] = {&intent->speed,        &intent->turn_rate, &intent->radius,    &intent->max_hp,
                       &intent->damage_taken, &intent->progress,  &intent->time_left, &intent->fraction};
  uint32_t *wholes[] = {&intent->flags,           &intent->state,       &intent->move,
                        &intent->steering_serial, &intent->move_serial, &intent->stage_serial};
  intent->size = sizeof *intent;
  for (size_t i = 0; i < sizeof points / sizeof(void *); i++) bki_pass_point(stream, points[i]);
  for (size_t i = 0; i < sizeof numbers / sizeof(void *); i++) bki_pass_number(stream, numbers[i]);
  for (size_t i = 0; i < sizeof wholes / sizeof(void *); i++) bki_pass_32(stream, wholes[i]);
  bki_pass_64(stream, &intent->target);
  intent->stage = (bk_stage)bki_pass(stream, intent->stage, BK_STAGE_RECOVER);
  bki_pass_doing(stream, intent->doing);
}

void arena_pass_body(bki_stream *stream, const arena_fight *fight, arena_body *body) {
  pass_who(stream, fight, &body->who);
  if (!body->who.number) return;
  bki_pass_truth(stream, &body->is_alive);
  bki_pass_32(stream, &body->agent);
  bki_pass_body(stream, &body->seen);
  bki_insist(stream, body->seen.stage <= BK_STAGE_RECOVER);
  pass_intent(stream, &body->intent);
  bki_pass_point(stream, &body->previous);
  pass_who(stream, fight, &body->target);
  pass_who(stream, fight, &body->owner);
  pass_telegraph(stream, &body->telegraph);
  bki_pass_truth(stream, &body->has_aimed);
  pass_counter(stream, &body->stuck_ticks);
  pass_counter(stream, &body->down_ticks);
  pass_who(stream, fight, &body->last_attacker);
  bki_pass_32(stream, &body->last_attack);
}

static void pass_blow(bki_stream *stream, const arena_fight *fight, arena_blow *blow) {
  pass_who(stream, fight, &blow->attacker);
  bki_pass_32(stream, &blow->move);
  bki_pass_number(stream, &blow->damage);
  bki_pass_number(stream, &blow->poise);
  bki_pass_int(stream, &blow->extra_count, 0, ARENA_MAX_EXTRAS);
  for (int i = 0; i < blow->extra_count; i++) bki_pass_value(stream, &blow->extras[i]);
}

void arena_pass_hit(bki_stream *stream, const arena_fight *fight, arena_hit *hit) {
  bki_pass_32(stream, &hit->id);
  bki_pass_32(stream, &hit->serial);
  bki_pass_truth(stream, &hit->is_placed);
  pass_tick(stream, &hit->began_tick);
  pass_tick(stream, &hit->due_tick);
  pass_tick(stream, &hit->end_tick);
  pass_area(stream, &hit->area);
  bki_pass_point(stream, &hit->edge);
  bki_pass_point(stream, &hit->at);
  bki_pass_point(stream, &hit->facing);
  pass_blow(stream, fight, &hit->blow);
}

void arena_pass_shot(bki_stream *stream, const arena_fight *fight, arena_shot *shot) {
  bki_pass_point(stream, &shot->position);
  bki_pass_point(stream, &shot->direction);
  bki_pass_number(stream, &shot->speed);
  pass_tick(stream, &shot->end_tick);
  bki_pass_32(stream, &shot->dodged_by);
  pass_blow(stream, fight, &shot->blow);
}

void arena_pass_mark(bki_stream *stream, arena_mark *mark) {
  bki_pass_32(stream, &mark->hit);
  bki_pass_32(stream, &mark->fighter);
  bki_pass_truth(stream, &mark->is_spent);
}
