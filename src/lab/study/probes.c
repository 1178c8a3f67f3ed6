// Sets other bots on a match, to see whether a cheap trick beats it, and whether anything does.
#include "lab/roster.h"
#include "lab/study/study.h"
#include "lab/trouble.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A tactic is cheap if it loses no more than so many of its fights. A sound enemy ends the trial within a few.
#define TACTIC_FIGHTS 20
#define TACTIC_LOSSES 2
#define WINNING_TRIES 20 // The fights that each bot gets to show that the match can be won.

const char *const lab_skilled_bots[] = {"novice", "average", "expert", NULL};
const char *const lab_planning_bots[] = {"rookie", "regular", "veteran", NULL};
const char *const lab_tactic_bots[] = {"masher", "circler", "sniper", NULL};
static const char *const tactics[] = {"Holding down one attack button", "Circling it and attacking its back",
                                      "Staying at range and shooting"};

// A pipe can be read only once, so the text comes from the program that has already read it.
static void recall_text(const lab_match *first, bk_source *wanted) {
  bk_source source = lab_find_source(first ? first->program : NULL, wanted->path);
  if (source.text) *wanted = source;
}

static bool loads(const lab_request *request, bool *has_memory) {
  lab_match match;
  lab_result result = lab_match_load(request, &match);
  *has_memory = !lab_match_lacked_memory(&match);
  lab_match_free(&match);
  return result == LAB_OK;
}

lab_result lab_load_with_bot(const lab_request *request, const lab_match *first, const char *bot, lab_match *out) {
  lab_request changed = *request;
  changed.bot = bot;
  changed.bot_file = (bk_source){NULL, NULL, 0};
  recall_text(first, &changed.file);
  recall_text(first, &changed.player_file);
  lab_result result = lab_match_load(&changed, out);
  if (result != LAB_BAD_USAGE || request->setting_count == 0) return result;
  const char **kept = calloc((size_t)request->setting_count, sizeof *kept);
  bool has_memory = kept != NULL;
  changed.settings = kept;
  changed.setting_count = 0;
  for (int i = 0; i < request->setting_count && has_memory; i++) {
    kept[changed.setting_count++] = request->settings[i];
    if (!loads(&changed, &has_memory)) changed.setting_count--;
  }
  lab_match_free(out);
  result = has_memory ? lab_match_load(&changed, out) : lab_add_problem_of_memory(out);
  free(kept);
  return result;
}

// A user's bot may drive another player than the standard bots do.
static bool load_for_same_player(const lab_request *request, const lab_match *first, const char *bot, lab_match *out) {
  return lab_load_with_bot(request, first, bot, out) == LAB_OK &&
         arena_body_of(&out->def)->name == arena_body_of(&first->def)->name;
}

bool lab_load_veteran(const lab_request *request, const lab_match *first, int32_t reaction_ticks, lab_match *out) {
  *out = (lab_match){.program = NULL};
  lab_request changed = *request;
  const char **settings = calloc((size_t)request->setting_count + 1, sizeof *settings);
  if (!settings) return lab_add_problem_of_memory(out) == LAB_OK;
  lab_text reaction;
  snprintf(reaction.text, sizeof reaction.text, "Veteran.reaction=%df", (int)reaction_ticks);
  for (int i = 0; i < request->setting_count; i++) settings[i] = request->settings[i];
  if (reaction_ticks) settings[changed.setting_count++] = reaction.text;
  changed.settings = settings;
  bool is_loaded = load_for_same_player(&changed, first, "veteran", out);
  free(settings);
  return is_loaded;
}

static bool is_standard_player_from_the_side(const lab_match *match) {
  bk_encounter_info room;
  return lab_find_encounter(match, &room) && room.is_side_view &&
         strcmp(arena_body_of(&match->def)->place.file, lab_standard_file("", "player")->path) == 0;
}

json_t *lab_note_on_player(const lab_match *match) {
  if (!arena_is_planned(&match->def)) return NULL;
  if (is_standard_player_from_the_side(match)) {
    return json_string("this arena is seen from the side, and the standard player cannot jump; for one that can, "
                       "write 'use \"platformer\"' in the file and 'player Platformer' in the encounter");
  }
  arena *fight = lab_arena_new(match, 0);
  if (!fight) return NULL;
  arena_planning found = arena_planning_of(fight);
  free(fight);
  if (found.can_move && found.can_attack) return NULL;
  const bk_enemy_info *body = arena_body_of(&match->def);
  json_t *file = lab_json_text(body->place.file);
  json_t *note =
      json_sprintf("no input makes the player %s (%s:%d) %s; each was tapped and held, alone, in an empty room",
                   body->text, json_string_value(file), body->place.line,
                   found.can_move     ? "attack"
                   : found.can_attack ? "move"
                                      : "move or attack");
  json_decref(file);
  return note;
}

// A move that answers only one tactic is not unused.
static void note_uses(const json_t *tally, json_t *used) {
  LAB_EACH(fighter, json_object_get(tally, "fighters")) {
    const json_t *about = json_object_get(fighter, "about");
    if (!json_is_true(json_object_get(about, "is_enemy")) || lab_whole_at(fighter, "entered") == 0) continue;
    const char *name = lab_text_at(about, "name");
    if (!json_object_get(used, name)) json_object_set_new(used, name, json_object());
    LAB_EACH(move, json_object_get(fighter, "moves")) {
      if (lab_whole_at(move, "uses") == 0) continue;
      json_object_set(json_object_get(used, name), lab_text_at(json_object_get(move, "about"), "name"), json_true());
    }
  }
}

static void note_trouble(const lab_match *match, const lab_stats *stats, json_t *probes) {
  json_t *trouble = lab_trouble_json(stats, match->program);
  lab_add_other_bot(probes, bk_program_text(match->program, match->def.player), trouble);
  json_decref(trouble);
}

static bool try_tactic(const lab_match *match, size_t tactic, uint64_t seed, bool *is_fodder, json_t *probes) {
  lab_detail *detail = lab_detail_new(match);
  if (!detail) return false;
  const lab_stats *stats = detail->stats;
  uint64_t winning_seed = 0;
  while (stats->fights < TACTIC_FIGHTS && stats->fights - stats->wins <= TACTIC_LOSSES) {
    if (stats->wins == 0) winning_seed = lab_fight_seed(seed, stats->fights);
    lab_detail_play(detail, lab_fight_seed(seed, stats->fights));
  }
  json_t *tally = lab_tally(detail, seed);
  json_t *findings = json_object_get(probes, "findings");
  const json_t *about = json_object_get(tally, "about");
  const char *bot = bk_program_text(match->program, match->def.player);
  bool has_won = stats->fights - stats->wins <= TACTIC_LOSSES;
  if (tactic == 0)
    *is_fodder = has_won && lab_length_interval(stats, detail->view.status->tick_rate).mean < LAB_FODDER_TIME;
  if (has_won && !*is_fodder) {
    lab_add_finding(findings, "cheap_tactic", json_object_get(about, "foe"), (int64_t)winning_seed, bot,
                    json_sprintf("%s beats %s: the bot %s won %d of %d fights. Give it an answer to that.",
                                 tactics[tactic], lab_foe_at(json_object_get(about, "match")), bot, (int)stats->wins,
                                 TACTIC_FIGHTS));
  }
  lab_find_stun_locks(tally, findings);
  note_uses(tally, json_object_get(probes, "used"));
  note_trouble(match, stats, probes);
  bool is_whole = tally != NULL;
  json_decref(tally);
  lab_detail_free(detail);
  return is_whole;
}

// The search for any bot that can win.
typedef struct contest {
  const lab_request *request;
  const lab_match *match;
  uint64_t seed;
  json_t *probes;
  json_t *losers; // Its keys are their names.
  bool is_won, lacks_memory;
} contest;

static void try_to_win(contest *self, const lab_match *match) {
  const char *bot = bk_program_text(match->program, match->def.player);
  if (json_object_get(self->losers, bot)) return;
  arena *fight = lab_arena_new(match, 0);
  lab_stats *stats = lab_stats_new(match);
  self->lacks_memory = !fight || !stats;
  if (fight && stats) {
    while (stats->wins == 0 && stats->fights < WINNING_TRIES) {
      lab_stats_play(stats, fight, lab_fight_seed(self->seed, stats->fights));
    }
    self->is_won = stats->wins > 0;
    json_object_set(self->losers, bot, json_true());
    if (match != self->match) note_trouble(match, stats, self->probes);
  }
  free(stats);
  free(fight);
}

static void enter_bot(contest *self, const char *bot) {
  if (self->is_won || self->lacks_memory) return;
  lab_match other;
  if (lab_load_with_bot(self->request, self->match, bot, &other) == LAB_OK) try_to_win(self, &other);
  self->lacks_memory |= lab_match_lacked_memory(&other);
  lab_match_free(&other);
}

// If no bot wins, the probes list them all under "losers". Returns false if memory ran out.
static bool look_for_a_winner(const lab_request *request, const lab_match *match, uint64_t seed, json_t *probes) {
  contest self = {.request = request, .match = match, .seed = seed, .probes = probes, .losers = json_object()};
  try_to_win(&self, match);
  for (size_t i = sizeof lab_skilled_bots / sizeof *lab_skilled_bots - 1; i > 0; i--) {
    enter_bot(&self, lab_skilled_bots[i - 1]);
  }
  enter_bot(&self, "veteran");
  for (const char *const *bot = lab_tactic_bots; *bot; bot++) enter_bot(&self, *bot);
  bk_enemy_info own = {.size = sizeof own};
  for (int i = 0; bk_program_enemy(match->program, i, &own); i++) {
    if (own.role == BK_ROLE_BOT) enter_bot(&self, own.text);
  }
  if (!self.is_won) {
    json_object_set_new(probes, "losers", json_pack("{si sO}", "fights", WINNING_TRIES, "bots", self.losers));
  }
  json_decref(self.losers);
  return !self.lacks_memory;
}

static bool look_for_escapes(const lab_request *request, const lab_match *match, uint64_t seed, json_t *findings) {
  lab_request by_hand = *request;
  by_hand.lets_go = true;
  recall_text(match, &by_hand.file);
  recall_text(match, &by_hand.player_file);
  recall_text(match, &by_hand.bot_file);
  lab_match other;
  bool is_loaded = lab_match_load(&by_hand, &other) == LAB_OK;
  bool has_memory =
      is_loaded ? lab_find_unavoidable(request, match, &other, seed, findings) : !lab_match_lacked_memory(&other);
  lab_match_free(&other);
  return has_memory;
}

static bool try_camping(const lab_request *request, const lab_match *match, uint64_t seed, json_t *probes) {
  lab_match other;
  bool has_memory = true;
  if (load_for_same_player(request, match, "camper", &other) && arena_is_planned(&other.def)) {
    // A run that the planner plays has had this note already.
    if (!arena_is_planned(&match->def)) json_object_set_new(probes, "player_note", lab_note_on_player(&other));
    has_memory = lab_find_safe_spot(&other, seed, json_object_get(probes, "findings"));
  } else {
    json_array_append_new(json_object_get(probes, "skipped"), json_string("camper"));
  }
  has_memory &= !lab_match_lacked_memory(&other);
  lab_match_free(&other);
  return has_memory;
}

json_t *lab_probe(const lab_request *request, const lab_match *match, uint64_t seed) {
  json_t *probes = json_pack("{s[] s{} s[]}", "findings", "used", "skipped");
  bool is_whole = probes && look_for_escapes(request, match, seed, json_object_get(probes, "findings"));
  bool is_fodder = false;
  lab_match other;
  // A solo shuts moves out on purpose, so unused moves, tactics and wins say nothing about it.
  if (request->solo) json_object_del(probes, "used");
  for (size_t i = 0; i < sizeof tactics / sizeof *tactics && is_whole && !request->solo; i++) {
    if (lab_load_with_bot(request, match, lab_tactic_bots[i], &other) == LAB_OK) {
      is_whole = try_tactic(&other, i, seed, &is_fodder, probes);
    } else {
      json_array_append_new(json_object_get(probes, "skipped"), json_string(lab_tactic_bots[i]));
      is_whole = !lab_match_lacked_memory(&other);
    }
    lab_match_free(&other);
  }
  if (is_whole && !request->solo) is_whole = try_camping(request, match, seed, probes);
  if (is_whole && !request->solo) is_whole = look_for_a_winner(request, match, seed, probes);
  if (is_whole) return probes;
  json_decref(probes);
  return NULL;
}
