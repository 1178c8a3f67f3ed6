// A match is compiled twice. The first time shows what the files declare, which decides what the second adds: the
// standard bot, the body that bots drive, and whose params the settings mean.
#include "lab/match.h"

#include "analysis/analysis.h"
#include "lab/roster.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ALIAS_PATH "<bot>"

typedef struct source_list {
  bk_source sources[6];
  int32_t count;
} source_list;

typedef struct setting_list {
  char **texts;
  int32_t count;
} setting_list;

// The bot as the first compilation shows it.
typedef struct bot_choice {
  const bk_source *standard; // Its file, if that is yet to be compiled.
  char name[256];            // Under which it plays, or empty if no bot does.
  char alias[512];           // Text that declares it again under another name, or empty.
} bot_choice;

// A file that is given twice keeps its later place.
static void add_source(source_list *list, const bk_source *source) {
  if (!source || !source->path) return;
  int kept = 0;
  for (int i = 0; i < list->count; i++) {
    if (strcmp(list->sources[i].path, source->path) != 0) list->sources[kept++] = list->sources[i];
  }
  list->sources[kept] = *source;
  list->count = kept + 1;
}

static source_list list_sources(const lab_request *request, const bk_source *standard_bot, bool is_player_last) {
  source_list list = {.count = 0};
  add_source(&list, lab_standard_file("", "player"));
  add_source(&list, standard_bot);
  add_source(&list, &request->player_file);
  add_source(&list, &request->bot_file);
  add_source(&list, &request->file);
  if (is_player_last) add_source(&list, &request->player_file);
  return list;
}

static bk_compile_def plain_def(const lab_request *request, const bk_source *sources, int32_t count) {
  bk_compile_def def = bk_compile_def_default();
  def.sources = sources;
  def.source_count = count;
  def.files = request->files;
  def.file_count = request->file_count;
  def.read = request->read;
  def.context = request->context;
  return def;
}

static lab_result compile(const bk_compile_def *def, bool keeps_analysis, lab_match *match) {
  bk_program *program = NULL;
  bk_result result = keeps_analysis ? analysis_compile(def, &program) : bk_compile(def, &program);
  // The def may point into the old program, which therefore goes only now.
  bk_program_free(match->program);
  match->program = program;
  if (result == BK_OK) return LAB_OK;
  return result == BK_ERROR_COMPILE ? LAB_FAILED : lab_add_problem(match, LAB_FAILED, "%s", bk_result_text(result));
}

// If the text compiles without the settings and the solo, it is they that are at fault.
static lab_result compile_with_choices(bk_compile_def def, const lab_request *request, lab_match *match) {
  bk_compile_def chosen = def;
  chosen.solo = request->solo;
  chosen.explain = request->explain;
  lab_result result = compile(&chosen, request->keeps_analysis, match);
  if (result == LAB_OK || lab_match_lacked_memory(match) || (def.setting_count == 0 && !request->solo)) return result;
  lab_match plain = {.program = NULL};
  def.setting_count = 0;
  result = compile(&def, false, &plain) == LAB_OK ? LAB_BAD_USAGE : LAB_FAILED;
  if (lab_match_lacked_memory(&plain)) lab_add_problem_of_memory(match);
  lab_match_free(&plain);
  return result;
}

lab_result lab_file_compile(const lab_request *request, lab_match *out) {
  *out = (lab_match){.program = NULL};
  bk_compile_def def = plain_def(request, &request->file, 1);
  def.settings = request->settings;
  def.setting_count = request->setting_count;
  return compile_with_choices(def, request, out);
}

static bool add_setting(setting_list *list, const char *owner, const char *setting) {
  char **texts = realloc(list->texts, ((size_t)list->count + 1) * sizeof *texts);
  if (!texts) return false;
  list->texts = texts;
  size_t size = strlen(owner) + strlen(setting) + 2;
  char *text = malloc(size);
  if (!text) return false;
  snprintf(text, size, "%s%s%s", owner, *owner ? "." : "", setting);
  list->texts[list->count++] = text;
  return true;
}

// `max_hp=300` is meant for the enemies and not for the player too, so it is spelt out for each of them.
static bool aim_setting(setting_list *list, const bk_program *program, const char *setting) {
  int32_t before = list->count;
  bk_name name = analysis_assigned_name(setting);
  bk_enemy_info enemy = {.size = sizeof enemy};
  bk_member_info member;
  bool is_declared = lab_is_declared_param(program, name);
  for (int i = 0; bk_program_enemy(program, i, &enemy); i++) {
    if (enemy.role != BK_ROLE_ENEMY || !lab_find_member(program, enemy.name, name, &member)) continue;
    if (is_declared && member.is_built_in) continue;
    if (member.kind == BK_MEMBER_PARAM && !add_setting(list, enemy.text, setting)) return false;
  }
  return list->count > before || add_setting(list, "", setting);
}

// The player that the match's encounter names, or null.
static const char *player_of_encounter(const lab_match *match) {
  bk_encounter_info room;
  return lab_find_encounter(match, &room) && room.player ? bk_program_text(match->program, room.player) : NULL;
}

static lab_result choose_body(const lab_request *request, lab_match *match, bk_enemy_info *body) {
  const char *path = request->player_file.path;
  const char *name = player_of_encounter(match) ? player_of_encounter(match) : "Player";
  if (lab_find_last(match->program, BK_ROLE_PLAYER, path ? NULL : name, path, body)) return LAB_OK;
  if (path) return lab_add_problem(match, LAB_FAILED, "%s declares no player", path);
  return lab_add_problem(match, LAB_FAILED,
                         "an enemy or ally is named Player, which hides the standard player; rename it");
}

// A world finds agents by name alone, so a bot that shares its name with an enemy has to play under another.
// A child's statements replace its parent's, so a bot lets go by playing as a child that only waits.
static void choose_alias(const lab_request *request, const bk_program *program, const char *name, bot_choice *bot) {
  bk_enemy_info other;
  snprintf(bot->name, sizeof bot->name, "%s", request->lets_go ? "Bot_that_lets_go" : name);
  if (request->lets_go) {
    snprintf(bot->alias, sizeof bot->alias, "bot %s : %s { wait }", bot->name, name);
  } else if (lab_find_last(program, BK_ROLE_ENEMY, name, NULL, &other) ||
             lab_find_last(program, BK_ROLE_ALLY, name, NULL, &other)) {
    snprintf(bot->name, sizeof bot->name, "%s_bot", other.text);
    snprintf(bot->alias, sizeof bot->alias, "bot %s : %s { }", bot->name, other.text);
  }
}

static const char *default_bot_for(const lab_match *match, const bk_enemy_info *body) {
  bk_enemy_info own;
  bk_encounter_info room;
  bool is_side_view = lab_find_encounter(match, &room) && room.is_side_view;
  // A standard bot that a file only uses, to inherit from it, is not the file's own.
  if (lab_find_last(match->program, BK_ROLE_BOT, "average", NULL, &own) && own.place.file[0] != '<') return "average";
  return is_side_view || !lab_has_standard_inputs(match->program, body) ? "regular" : "average";
}

static lab_result choose_bot(const lab_request *request, lab_match *match, bot_choice *bot) {
  bk_enemy_info own;
  const char *path = request->bot ? NULL : request->bot_file.path;
  if (!request->bot && !path) return LAB_OK;
  if (lab_find_last(match->program, BK_ROLE_BOT, request->bot, path, &own)) {
    match->def.player = own.name;
    choose_alias(request, match->program, own.text, bot);
    return LAB_OK;
  }
  if (path) return lab_add_problem(match, LAB_FAILED, "%s declares no bot", path);
  bot->standard = lab_standard_file("bots/", request->bot);
  choose_alias(request, match->program, request->bot, bot);
  return bot->standard ? LAB_OK : lab_add_unknown_bot(match, request->bot);
}

static lab_result compile_in_full(const lab_request *request, const bk_enemy_info *body, const bot_choice *bot,
                                  bool is_player_last, lab_match *match) {
  setting_list settings = {NULL, 0};
  bool has_memory = true;
  for (int i = 0; i < request->setting_count && has_memory; i++) {
    has_memory = aim_setting(&settings, match->program, request->settings[i]);
  }
  source_list list = list_sources(request, bot->standard, is_player_last);
  if (bot->alias[0]) add_source(&list, &(bk_source){ALIAS_PATH, bot->alias, strlen(bot->alias)});
  bk_compile_def def = plain_def(request, list.sources, list.count);
  def.settings = (const char *const *)settings.texts;
  def.setting_count = settings.count;
  // The files' other bots stay with their own players, whose inputs this one may lack.
  char bot_body[2 * sizeof bot->name];
  snprintf(bot_body, sizeof bot_body, "%s=%s", bot->name, body->text);
  def.bot_body = bot->name[0] && (request->player_file.path || player_of_encounter(match)) ? bot_body : NULL;

  // The first program stays until the end, since the body's name lies in it.
  bk_program *first = match->program;
  match->program = NULL;
  lab_result result = has_memory ? compile_with_choices(def, request, match) : lab_add_problem_of_memory(match);
  if (result == LAB_FAILED && def.bot_body && !match->problem[0]) lab_blame_missing_inputs(first, body, match);
  bk_program_free(first);
  for (int i = 0; i < settings.count; i++) free(settings.texts[i]);
  free(settings.texts);
  return result;
}

static lab_result adopt_bot_of(const char *path, lab_match *match) {
  bk_enemy_info bot;
  if (!lab_find_last(match->program, BK_ROLE_BOT, NULL, path, &bot)) {
    return lab_add_problem(match, LAB_FAILED, "%s declares no bot", path);
  }
  match->def.player = bot.name;
  return LAB_OK;
}

lab_result lab_match_compile(const lab_request *request, lab_match *out) {
  *out = (lab_match){.path = request->file.path, .game = request->game};
  source_list list = list_sources(request, NULL, false);
  bk_compile_def def = plain_def(request, list.sources, list.count);
  bk_enemy_info body = {.name = 0};
  bot_choice bot = {.standard = NULL};
  lab_result result = compile(&def, false, out);
  // A user's copy of a player keeps its name, and is then hidden by the original that the fight's file uses.
  bool is_player_last = result == LAB_OK && request->player_file.path &&
                        !lab_find_last(out->program, BK_ROLE_PLAYER, NULL, request->player_file.path, &body);
  if (is_player_last) {
    list = list_sources(request, NULL, true);
    def = plain_def(request, list.sources, list.count);
    result = compile(&def, false, out);
  }
  if (result == LAB_OK) result = lab_choose_foes(request, out);
  if (result == LAB_OK) result = lab_read_starts(request, out);
  if (result == LAB_OK) result = choose_body(request, out, &body);
  out->def.player = body.name;
  lab_request chosen = *request;
  if (result == LAB_OK && request->bot && strcmp(request->bot, LAB_DEFAULT_BOT) == 0)
    chosen.bot = default_bot_for(out, &body);
  if (result == LAB_OK) result = choose_bot(&chosen, out, &bot);
  if (result == LAB_OK) result = compile_in_full(request, &body, &bot, is_player_last, out);
  if (result == LAB_OK && bot.standard) result = adopt_bot_of(bot.standard->path, out);
  if (result == LAB_OK && bot.alias[0]) result = adopt_bot_of(ALIAS_PATH, out);
  out->def.lets_go = request->lets_go;
  out->def.program = result == LAB_OK ? out->program : NULL;
  return result;
}

void lab_match_free(lab_match *match) {
  bk_program_free(match->program);
  match->program = NULL;
  match->def.program = NULL;
}

lab_result lab_add_problem_of_memory(lab_match *match) {
  return lab_add_problem(match, LAB_FAILED, "%s", bk_result_text(BK_ERROR_NO_MEMORY));
}

bool lab_match_lacked_memory(const lab_match *match) {
  return strcmp(match->problem, bk_result_text(BK_ERROR_NO_MEMORY)) == 0;
}

arena *lab_arena_new(const lab_match *match, uint64_t seed) {
  size_t size = arena_size(&match->def);
  // Every platform that the tools run on aligns a block this large to 16 bytes, and arena_init checks.
  void *memory = size > 0 ? malloc(size) : NULL;
  arena *fight = NULL;
  if (arena_init(&match->def, seed, memory, size, &fight) == BK_OK) return memory;
  free(memory);
  return NULL;
}

static uint64_t scramble(uint64_t bits) {
  bits = (bits ^ bits >> 32) * 0xd6e8feb86659fd93U;
  bits = (bits ^ bits >> 32) * 0xd6e8feb86659fd93U;
  return bits ^ bits >> 32;
}

// Seeds keep to 53 bits, which every reader of JSON holds exactly.
uint64_t lab_fight_seed(uint64_t seed, uint64_t fight) {
  return fight == 0 ? seed : scramble(scramble(seed + 1) + fight) >> 11;
}
