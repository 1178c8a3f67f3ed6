// The public structs, as saves and recordings hold them.
#include "record/bytes.h"

void bki_pass_value(bki_stream *stream, bk_value *value) {
  bki_pass_32(stream, &value->name);
  bki_pass_number(stream, &value->x);
  bki_pass_number(stream, &value->y);
}

void bki_pass_doing(bki_stream *stream, bk_name doing[BK_MAX_TAGS]) {
  for (int i = 0; i < BK_MAX_TAGS; i++) {
    bki_pass_32(stream, &doing[i]);
    if (!doing[i]) return;
  }
}

void bki_pass_body(bki_stream *stream, bk_body *body) {
  bki_pass_64(stream, &body->id);
  if (!body->id) return;
  bki_pass_point(stream, &body->position);
  bki_pass_point(stream, &body->facing);
  bki_pass_number(stream, &body->height);
  bki_pass_number(stream, &body->hp);
  bki_pass_number(stream, &body->max_hp);
  body->stage = (bk_stage)bki_pass(stream, body->stage, UINT32_MAX);
  bki_pass_truth(stream, &body->visible);
  bki_pass_doing(stream, body->doing);
}

void bki_pass_senses(bki_stream *stream, bk_senses *senses) {
  senses->size = sizeof *senses;
  bki_pass_point(stream, &senses->position);
  bki_pass_point(stream, &senses->facing);
  bki_pass_number(stream, &senses->height);
  bki_pass_number(stream, &senses->hp);
  bki_pass_truth(stream, &senses->threatened);
  if (senses->threatened) {
    bki_pass_number(stream, &senses->threat_time);
    bki_pass_point(stream, &senses->threat_position);
  }
  bki_pass_body(stream, &senses->target);
  bki_pass_body(stream, &senses->owner);
}

void bki_pass_agent_def(bki_stream *stream, bk_agent_def *def) {
  def->size = sizeof *def;
  bki_pass_32(stream, &def->enemy);
  bki_pass_point(stream, &def->position);
  bki_pass_point(stream, &def->facing);
  bki_pass_32(stream, &def->owner);
  bki_pass_int(stream, &def->team, -1, BK_MAX_TEAMS - 1);
  bki_pass_64(stream, &def->seed);
}
