#include "lab/roster.h"

#include "analysis/analysis.h"
#include "program/queries.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define STD_PREFIX "<std>/"
#define BOSS_SUFFIX ".boss"

lab_result lab_add_problem(lab_match *match, lab_result result, const char *format, ...) {
  size_t used = strlen(match->problem);
  va_list args;
  va_start(args, format);
  // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it forgets va_start in all but the first file of a run.
  int length = vsnprintf(match->problem + used, sizeof match->problem - used, format, args);
  va_end(args);
  if (used + (size_t)length >= sizeof match->problem) lab_mark_cut(match->problem, sizeof match->problem);
  return result;
}

static bool is_from(bk_place place, const char *path) {
  return !path || (place.file && strcmp(place.file, path) == 0);
}

bool lab_find_last(const bk_program *program, bk_role role, const char *name, const char *path, bk_enemy_info *out) {
  bk_name wanted = name ? bk_name_of(name) : 0;
  bool is_found = false;
  bk_enemy_info info = {.size = sizeof info};
  for (int i = 0; bk_program_enemy(program, i, &info); i++) {
    if (info.role != role || (name && info.name != wanted) || !is_from(info.place, path)) continue;
    *out = info;
    is_found = true;
  }
  return is_found;
}

bool lab_find_member(const bk_program *program, bk_name enemy, bk_name name, bk_member_info *out) {
  out->size = sizeof *out;
  for (int i = 0; bk_program_member(program, enemy, i, out); i++) {
    if (out->value.name == name) return true;
  }
  return false;
}

// Writes the file's name without its folder or suffix, or returns false if it lies in another folder.
static bool stem_in_folder(const bk_source *file, const char *folder, lab_text *out) {
  const char *path = file->path + strlen(STD_PREFIX);
  if (strncmp(path, folder, strlen(folder)) != 0) return false;
  path += strlen(folder);
  snprintf(out->text, sizeof out->text, "%.*s", (int)(strlen(path) - strlen(BOSS_SUFFIX)), path);
  return true;
}

const bk_source *lab_standard_file(const char *folder, const char *name) {
  lab_text stem;
  for (const bk_source *file = analysis_std_files(); file->path; file++) {
    if (stem_in_folder(file, folder, &stem) && bk_name_of(stem.text) == bk_name_of(name)) return file;
  }
  return NULL;
}

static void list_name(lab_match *match, const char *opening, const char *listed, const char *wanted) {
  lab_add_problem(match, LAB_OK, "%s%s", opening, listed);
  char difference[ANALYSIS_PROBLEM_SIZE];
  if (analysis_is_lookalike(listed, wanted, difference))
    lab_add_problem(match, LAB_OK, " (which only looks the same: %s)", difference);
}

static void list_role(lab_match *match, bk_role role, const char *opening, const char *wanted) {
  bk_enemy_info info = {.size = sizeof info};
  for (int i = 0; bk_program_enemy(match->program, i, &info); i++) {
    if (info.role != role) continue;
    list_name(match, opening, info.text, wanted);
    opening = ", ";
  }
}

lab_result lab_add_unknown_bot(lab_match *match, const char *name) {
  lab_add_problem(match, LAB_OK, "no bot is named '%s'", name);
  const char *opening = "; the standard bots are ";
  lab_text stem;
  for (const bk_source *file = analysis_std_files(); file->path; file++) {
    if (!stem_in_folder(file, "bots/", &stem)) continue;
    lab_add_problem(match, LAB_OK, "%s%s", opening, stem.text);
    opening = ", ";
  }
  list_role(match, BK_ROLE_BOT, "; the files have ", name);
  return LAB_BAD_USAGE;
}

static bool has_error_in_standard_bot(const bk_program *program) {
  static const char folder[] = STD_PREFIX "bots/";
  bk_diagnostic diagnostic = {.size = sizeof diagnostic};
  for (int i = 0; program && bk_program_diagnostic(program, i, &diagnostic); i++) {
    if (diagnostic.is_error && strncmp(diagnostic.place.file, folder, strlen(folder)) == 0) return true;
  }
  return false;
}

static bool has_input(const bk_program *program, const bk_enemy_info *body, bk_value input) {
  bk_member_info own;
  return lab_find_member(program, body->name, input.name, &own) && own.kind == BK_MEMBER_INPUT &&
         own.value.type == input.type;
}

bool lab_find_encounter(const lab_match *match, bk_encounter_info *out) {
  *out = (bk_encounter_info){.size = sizeof *out};
  for (int i = 0; bk_program_encounter(match->program, i, out); i++) {
    if (out->name == match->def.encounter) return true;
  }
  return false;
}

bool lab_has_standard_inputs(const bk_program *program, const bk_enemy_info *body) {
  bk_enemy_info standard;
  if (!lab_find_last(program, BK_ROLE_PLAYER, NULL, lab_standard_file("", "player")->path, &standard)) return true;
  bk_member_info input = {.size = sizeof input};
  for (int i = 0; bk_program_member(program, standard.name, i, &input); i++) {
    if (input.kind == BK_MEMBER_INPUT && !has_input(program, body, input.value)) return false;
  }
  return true;
}

void lab_blame_missing_inputs(const bk_program *first, const bk_enemy_info *body, lab_match *match) {
  bk_enemy_info standard;
  if (!has_error_in_standard_bot(match->program) ||
      !lab_find_last(first, BK_ROLE_PLAYER, NULL, lab_standard_file("", "player")->path, &standard)) {
    return;
  }
  int missing = 0;
  bk_member_info input = {.size = sizeof input}, own;
  for (int i = 0; bk_program_member(first, standard.name, i, &input); i++) {
    if (input.kind != BK_MEMBER_INPUT || has_input(first, body, input.value)) continue;
    bool is_declared = lab_find_member(first, body->name, input.value.name, &own) && own.kind == BK_MEMBER_INPUT;
    if (missing++ == 0) {
      lab_add_problem(match, LAB_OK, "%s:%d: the player %s lacks inputs that this bot presses: ", body->place.file,
                      body->place.line, body->text);
    }
    lab_add_problem(match, LAB_OK, "%s%s", missing > 1 ? ", " : "", input.text);
    if (is_declared) lab_add_problem(match, LAB_OK, " (it must be %s)", analysis_type_example(input.value.type));
  }
  if (missing == 0) return;
  lab_add_problem(match, LAB_OK,
                  "; declare them, inherit from Player, or give --bot rookie, regular, veteran or your own");
  lab_match_free(match);
}

static lab_result choose_named_encounter(const char *name, lab_match *match) {
  bk_encounter_info info = {.size = sizeof info};
  for (int i = 0; bk_program_encounter(match->program, i, &info); i++) {
    if (info.name == bk_name_of(name)) match->def.encounter = info.name;
  }
  if (match->def.encounter != 0) return LAB_OK;
  lab_add_problem(match, LAB_OK, "no encounter is named '%s'", name);
  for (int i = 0; bk_program_encounter(match->program, i, &info); i++) {
    list_name(match, i == 0 ? "; the file has " : ", ", info.text, name);
  }
  return LAB_BAD_USAGE;
}

static lab_result choose_named_enemy(const char *name, lab_match *match) {
  bk_enemy_info enemy;
  if (lab_find_last(match->program, BK_ROLE_ENEMY, name, NULL, &enemy)) {
    match->def.enemy = enemy.name;
    return LAB_OK;
  }
  lab_add_problem(match, LAB_OK, "no enemy is named '%s'", name);
  list_role(match, BK_ROLE_ENEMY, "; the file has ", name);
  return LAB_BAD_USAGE;
}

static bool choose_last_foes(lab_match *match, const char *path) {
  bk_encounter_info info = {.size = sizeof info};
  for (int i = 0; bk_program_encounter(match->program, i, &info); i++) {
    if (is_from(info.place, path)) match->def.encounter = info.name;
  }
  if (match->def.encounter != 0) return true;
  bk_enemy_info enemy;
  if (lab_find_last(match->program, BK_ROLE_ENEMY, NULL, path, &enemy)) match->def.enemy = enemy.name;
  return match->def.enemy != 0;
}

lab_result lab_choose_foes(const lab_request *request, lab_match *match) {
  if (request->enemy && request->encounter) {
    return lab_add_problem(match, LAB_BAD_USAGE, "choose an enemy or an encounter, not both");
  }
  if (request->enemy) return choose_named_enemy(request->enemy, match);
  if (request->encounter) return choose_named_encounter(request->encounter, match);
  // A file that only uses others fights the last thing that they declare.
  if (choose_last_foes(match, request->file.path) || choose_last_foes(match, NULL)) return LAB_OK;
  return lab_add_problem(match, LAB_FAILED, "%s declares no enemy and no encounter, so there is nothing to fight",
                         request->file.path);
}

// The type that a starting value of that name must have, or none if nothing can start so.
static bk_type type_of_start(const bk_program *program, bk_name name) {
  static const char *const numbers[] = {"distance", "hp", "health", "target.hp", "target.health"};
  for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
    if (name == bk_name_of(numbers[i])) return BK_TYPE_NUMBER;
  }
  if (name == bk_name_of("bearing")) return BK_TYPE_ANGLE;
  bk_enemy_info enemy = {.size = sizeof enemy};
  bk_member_info member;
  for (int i = 0; bk_program_enemy(program, i, &enemy); i++) {
    if (enemy.role != BK_ROLE_ENEMY || !lab_find_member(program, enemy.name, name, &member)) continue;
    if (member.kind >= BK_MEMBER_VAR && member.kind <= BK_MEMBER_METER) return member.value.type;
  }
  return BK_TYPE_NONE;
}

static lab_result read_start(const char *text, lab_match *match, bk_value *out) {
  if (!analysis_parse_assignment(text, bk_program_tick_rate(match->program), out)) {
    return lab_add_problem(match, LAB_BAD_USAGE, "'%s' is not of the form NAME=VALUE, such as health=30%%", text);
  }
  bk_type type = type_of_start(match->program, out->name);
  if (type == BK_TYPE_NONE) {
    return lab_add_problem(match, LAB_BAD_USAGE,
                           "a fight cannot start with '%s': name distance, bearing, hp, health, target.hp, "
                           "target.health, or an enemy's input, var, timer or meter",
                           text);
  }
  // It is given to each fighter as that enters, which would reset a shared var, and comes before there is any foe.
  if (bki_is_shared_or_per_foe(match->program, out->name)) {
    return lab_add_problem(
        match, LAB_BAD_USAGE,
        "a fight cannot start with '%s', as that var is shared or per foe; change its first value in the file", text);
  }
  bool is_bare_zero = out->type == BK_TYPE_NUMBER && out->x == 0 && type != BK_TYPE_POINT;
  if (type != out->type && !is_bare_zero) {
    return lab_add_problem(match, LAB_BAD_USAGE, "'%s' needs %s", text, analysis_type_example(type));
  }
  bool is_share = out->name == bk_name_of("health") || out->name == bk_name_of("target.health");
  if (is_share && (out->x < 0 || out->x > 1)) {
    return lab_add_problem(match, LAB_BAD_USAGE, "'%s' needs a share from 0%% to 100%%", text);
  }
  return LAB_OK;
}

lab_result lab_read_starts(const lab_request *request, lab_match *match) {
  if (request->start_count > ARENA_MAX_STARTS) {
    return lab_add_problem(match, LAB_BAD_USAGE, "a fight takes at most %d starting values", ARENA_MAX_STARTS);
  }
  lab_result result = LAB_OK;
  for (int i = 0; i < request->start_count && result == LAB_OK; i++) {
    result = read_start(request->starts[i], match, &match->def.starts[match->def.start_count++]);
  }
  return result;
}

bool lab_is_declared_param(const bk_program *program, bk_name name) {
  bk_enemy_info enemy = {.size = sizeof enemy};
  bk_member_info member;
  for (int i = 0; bk_program_enemy(program, i, &enemy); i++) {
    if (lab_find_member(program, enemy.name, name, &member) && member.kind == BK_MEMBER_PARAM && !member.is_built_in)
      return true;
  }
  return false;
}
