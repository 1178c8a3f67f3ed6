// A fight as text.
#include "lab/trace/trace.h"

#include "lab/trace/event_words.h"
#include "program/queries.h"

#include <inttypes.h>
#include <stdlib.h>

#define DIGITS 4
#define WHO_COLUMNS 14
#define TEXT_COLUMN (9 + WHO_COLUMNS + 1)
#define REMEMBERED_FIGHTERS 256

typedef struct tracer {
  FILE *out;
  lab_moment moment;
  bool shows_all, shows_waves;
  bool has_lost_quotes;
  uint32_t unnumbered; // So many fighters go by their names alone.
  double time;
  analysis_quoter quoter;
  // By slot, the last choice that took nothing. A `retry` makes the same one on every tick, and once is enough.
  uint64_t empty_choices[REMEMBERED_FIGHTERS];
} tracer;

static const char *spell(const tracer *self, bk_name name) {
  return bk_program_text(self->moment.program, name);
}

// In a duel the names say who is who. Anyone else carries a number.
static lab_text name_of(const tracer *self, bki_who who) {
  lab_text name;
  bool is_numbered = who.number > self->unnumbered;
  snprintf(name.text, sizeof name.text, is_numbered ? "%.140s#%" PRIu32 : "%.140s", lab_who_text(&self->moment, who),
           who.number);
  return name;
}

static void begin_line(const tracer *self, bki_who who) {
  fprintf(self->out, "%7.2f  %-*s ", self->time, WHO_COLUMNS, name_of(self, who).text);
}

static void print_args(const tracer *self, const bk_event *event) {
  for (int i = 0; i < event->arg_count; i++) {
    fprintf(self->out, "%s%s: %s", i == 0 ? " (" : ", ", spell(self, event->args[i].name),
            lab_format_value(self->moment.program, event->args[i], DIGITS).text);
  }
  fputs(event->arg_count > 0 ? ")\n" : "\n", self->out);
}

// The verb for an event that every trace shows, or null.
static const char *verb_for(const bk_event *event) {
  bool is_cut_short = event->detail != BK_OUTCOME_SUCCEEDED;
  switch (event->kind) {
  case BK_EVENT_STATE_ENTERED: return event->name == bk_name_of("brain") ? NULL : "enters the state";
  case BK_EVENT_MOVE_BEGAN:
  case BK_EVENT_ACTION_BEGAN: return "begins";
  case BK_EVENT_MOVE_ENDED:
  case BK_EVENT_ACTION_ENDED: return is_cut_short ? "breaks off" : NULL;
  case BK_EVENT_EMIT: return "emits";
  case BK_EVENT_TOKEN_TAKEN: return "takes the token";
  case BK_EVENT_TOKEN_RETURNED: return "returns the token";
  default: return NULL;
  }
}

static void print_event(const tracer *self, const bki_happening *happening) {
  const bk_event *event = &happening->event;
  const char *verb = verb_for(event);
  if (!verb && !self->shows_all && event->kind != BK_EVENT_FAULT && event->kind != BK_EVENT_AIMED) return;
  const char *name = bki_event_text(self->moment.program, happening->actor.enemy, event);
  begin_line(self, happening->actor);
  if (event->kind == BK_EVENT_FAULT) {
    fprintf(self->out, "FAULT at %s:%d: %s", event->place.file ? event->place.file : "?", event->place.line, name);
  } else if (event->kind == BK_EVENT_AIMED && self->moment.bodies) {
    fprintf(self->out, "aims at %s", name_of(self, self->moment.bodies[happening->actor.slot].target).text);
  } else if (verb) {
    fprintf(self->out, "%s %s", verb, name);
  } else {
    const char *detail = lab_detail_word(event);
    fprintf(self->out, "  %s%s%s%s%s", lab_event_word(event->kind), event->name ? " " : "", name, detail ? " " : "",
            detail ? detail : "");
  }
  print_args(self, event);
}

static bki_who patient_of(const bki_happening *happening) {
  return happening->other.number ? happening->other : happening->actor;
}

// The bodies are as the tick left them, so its later blows and heals are undone. A game that keeps the health itself
// has yet to apply any.
static void print_health(const tracer *self, const bki_happening *happening) {
  bki_who who = patient_of(happening);
  const bki_fighter *body = &self->moment.bodies[who.slot];
  double hp = body->seen.hp;
  const bki_happening *end = self->moment.happenings + self->moment.count;
  for (const bki_happening *later = happening + 1; later < end && !body->has_game_health; later++) {
    if (patient_of(later).number != who.number) continue;
    if (later->kind == BK_HAPPENING_LANDED) hp += later->amount;
    if (later->kind == BK_HAPPENING_HEALED) hp -= later->amount;
  }
  fprintf(self->out, " (%.6g of %.6g left)", (double)(int64_t)(hp * 10 + 0.5) / 10, body->seen.max_hp);
}

static void print_outcome(const tracer *self, const bki_happening *happening) {
  FILE *out = self->out;
  const char *move =
      happening->move ? bki_member_text(self->moment.program, happening->actor.enemy, happening->move) : "a strike";
  lab_text other = name_of(self, happening->other);
  const char *part = bki_member_text(self->moment.program, happening->other.enemy, happening->part);
  bool is_about_other = happening->kind == BK_HAPPENING_KILLED;
  begin_line(self, is_about_other ? happening->other : happening->actor);
  switch (happening->kind) {
  case ARENA_WAVE: fprintf(out, "wave %.0f begins", happening->amount + 1); break;
  case BK_HAPPENING_ENTERED: fprintf(out, "enters at (%.1f, %.1f)", happening->at.x, happening->at.y); break;
  case BK_HAPPENING_LANDED:
    fprintf(out, "lands %s on %s%s%s for %.4g", move, other.text, *part ? "'s " : "", part, happening->amount);
    print_health(self, happening);
    break;
  case BK_HAPPENING_HEALED:
    fprintf(out, "heals %s%s%.4g", happening->other.number ? other.text : "", happening->other.number ? " by " : "",
            happening->amount);
    print_health(self, happening);
    break;
  case BK_HAPPENING_KILLED:
    fputs("dies", out);
    if (happening->actor.number) fprintf(out, " of %s from %s", move, name_of(self, happening->actor).text);
    break;
  case BK_HAPPENING_NO_WAY: fputs("finds no way there", out); break;
  case BK_HAPPENING_BROKE: fprintf(out, "breaks %s's %s with %s", other.text, part, move); break;
  case BK_HAPPENING_GRABBED:
    fprintf(out, "grabs %s with %s, for up to %.4gs", other.text, move, happening->amount);
    break;
  case BK_HAPPENING_RELEASED: fprintf(out, "lets go of %s", other.text); break;
  case BK_HAPPENING_NO_ROOM: fprintf(out, "finds NO ROOM for more %s", lab_pool_word(happening->pool)); break;
  default: fprintf(out, "has %s %s by %s", move, lab_happening_word(happening), other.text); break;
  }
  fputc('\n', out);
}

static bool repeats_an_empty_choice(tracer *self, const lab_decision *decision) {
  uint64_t *last = &self->empty_choices[decision->first->actor.slot % REMEMBERED_FIGHTERS];
  uint64_t key = 0;
  if (decision->picked && decision->picked->name == 0) {
    key = decision->first->actor.number;
    for (const bki_happening *at = decision->first; at < decision->end; at++) {
      key = (key * 1000003 + (uint32_t)at->event.place.line) * 31 + (uint32_t)at->event.detail;
    }
  }
  bool is_repeat = key != 0 && key == *last;
  *last = key;
  return is_repeat && !self->shows_all;
}

static void forget_quotes(tracer *self) {
  self->has_lost_quotes |= self->quoter.is_out_of_memory;
  analysis_quoter_free(&self->quoter);
  self->quoter = (analysis_quoter){.files = NULL};
}

static void print_moment(void *context, const lab_moment *moment) {
  tracer *self = context;
  if (moment->text_version != self->moment.text_version) forget_quotes(self);
  self->moment = *moment;
  self->time = (double)moment->tick / bk_program_tick_rate(moment->program);
  const bki_happening *at = moment->happenings;
  for (const bki_happening *end = at + moment->count; at < end; at++) {
    if (lab_is_event(at, BK_EVENT_DECISION)) {
      lab_decision decision = lab_decision_at(at, end);
      if (!repeats_an_empty_choice(self, &decision)) {
        begin_line(self, at->actor);
        lab_print_decision(self->out, &self->quoter, self->moment.program, &decision, TEXT_COLUMN + 2);
      }
      at = decision.end - 1;
    } else if (at->kind == BK_HAPPENING_EVENT) {
      print_event(self, at);
    } else if (at->kind != ARENA_WAVE || self->shows_waves) {
      print_outcome(self, at);
    }
  }
}

bool lab_print_trace(FILE *out, const lab_match *match, uint64_t seed, bool shows_all) {
  static const char *const endings[] = {"", "The bot wins", "The bot loses", "Time runs out, and the bot loses,"};
  arena *fight = lab_arena_new(match, seed);
  if (!fight) return false;
  const arena_def *def = &match->def;
  lab_moment moment = lab_moment_of(match, fight, 0);
  tracer self = {.out = out, .moment = moment, .shows_all = shows_all, .shows_waves = def->encounter != 0};
  self.unnumbered = def->encounter ? 1 : 2;
  const arena_status *status = arena_look(fight).status;
  fprintf(out, "%s against the bot %s, seed %" PRIu64 "\n\n",
          def->encounter ? spell(&self, def->encounter) : bki_enemy_text(match->program, def->enemy),
          bki_enemy_text(match->program, def->player), seed);
  print_moment(&self, &moment);
  while (status->outcome == ARENA_FIGHTING) {
    arena_step(fight, NULL);
    moment = lab_moment_of(match, fight, status->tick - 1);
    print_moment(&self, &moment);
  }
  fprintf(out, "\n%s after %.2fs. Hash %016" PRIx64 ".\n", endings[status->outcome],
          (double)status->tick / status->tick_rate, arena_hash(fight));
  forget_quotes(&self);
  free(fight);
  return !self.has_lost_quotes;
}

bk_result lab_print_recording(FILE *out, const lab_recording *recording, bool shows_all, uint32_t *ticks) {
  tracer self = {.out = out, .shows_all = shows_all, .shows_waves = true};
  bk_result result = lab_tell_recording(recording, print_moment, &self, ticks);
  forget_quotes(&self);
  return self.has_lost_quotes ? BK_ERROR_NO_MEMORY : result;
}
