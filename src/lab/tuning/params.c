#include "lab/tuning/params.h"

#include "lab/roster.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define OPEN_RANGE 4 // A param with no range may be divided or multiplied by so much.

const char *lab_unit_of(const lab_param *param) {
  if (param->member.value.type == BK_TYPE_DURATION) return "s";
  if (param->member.value.type == BK_TYPE_ANGLE) return "deg";
  return param->member.is_share ? "%" : "";
}

lab_text lab_format_param(const lab_param *param, double value) {
  lab_text out;
  const char *unit = lab_unit_of(param);
  snprintf(out.text, sizeof out.text, "%.10g%s", *unit == '%' ? 100 * value : value, unit);
  return out;
}

json_t *lab_settings_text(const lab_param *params, const double *values, int count) {
  json_t *text = json_string("");
  for (int i = 0; i < count && text; i++) {
    json_t *longer = json_sprintf("%s%s--set %s=%s", json_string_value(text), i > 0 ? " " : "", params[i].name.text,
                                  lab_format_param(&params[i], values[i]).text);
    json_decref(text);
    text = longer;
  }
  return text;
}

static bool is_same_place(bk_place a, bk_place b) {
  return a.file && b.file && a.line == b.line && a.column == b.column && strcmp(a.file, b.file) == 0;
}

// One number in the file may serve a parent and its children.
json_t *lab_settings_as_written(const lab_match *match, const lab_param *params, const double *values, int count) {
  json_t *settings = json_array();
  bk_enemy_info fighter = {.size = sizeof fighter};
  bk_member_info member;
  for (int n = 0; bk_program_enemy(match->program, n, &fighter); n++) {
    for (int i = 0; i < count && fighter.role != BK_ROLE_TEST; i++) {
      if (!lab_find_member(match->program, fighter.name, params[i].member.value.name, &member) ||
          !is_same_place(member.place, params[i].member.place))
        continue;
      json_array_append_new(
          settings, json_sprintf("%s.%s=%s", fighter.text, member.text, lab_format_param(&params[i], values[i]).text));
    }
  }
  return settings;
}

json_t *lab_owners_of(const lab_match *match, const lab_param *param, bool *has_namesakes) {
  json_t *owners = json_array();
  int count = 0;
  bk_enemy_info fighter = {.size = sizeof fighter};
  bk_member_info member;
  for (int n = 0; bk_program_enemy(match->program, n, &fighter); n++) {
    // A bot or a test has the params of the one that it drives.
    bool is_copy = fighter.role == BK_ROLE_TEST || (fighter.role == BK_ROLE_BOT && fighter.name != match->def.player);
    if (is_copy || !lab_find_member(match->program, fighter.name, param->member.value.name, &member)) continue;
    bool is_owner = is_same_place(member.place, param->member.place);
    if (is_owner) json_array_append_new(owners, lab_json_text(fighter.text));
    count += is_owner || fighter.role == BK_ROLE_ENEMY || fighter.role == BK_ROLE_ALLY;
  }
  *has_namesakes = count > 1;
  return owners;
}

// How well a fighter suits a name with no owner: the one enemy, or those of the latest wave, come first.
static int claim_of(const lab_match *match, const bk_enemy_info *fighter) {
  if (fighter->name == match->def.player) return 1;
  if (fighter->role != BK_ROLE_ENEMY && fighter->role != BK_ROLE_ALLY) return 0;
  if (fighter->name == match->def.enemy) return 3;
  int claim = 2;
  bk_encounter_info encounter = {.size = sizeof encounter};
  for (int i = 0; bk_program_encounter(match->program, i, &encounter); i++) {
    for (int n = 0; encounter.name == match->def.encounter && n < encounter.entrant_count; n++) {
      const bk_entrant *entrant = &encounter.entrants[n];
      if (entrant->enemy == fighter->name && claim < 4 + entrant->wave) claim = 4 + entrant->wave;
    }
  }
  return claim;
}

static bool is_quantity(const bk_member_info *member) {
  return member->kind == BK_MEMBER_PARAM && member->value.type >= BK_TYPE_NUMBER && member->value.type <= BK_TYPE_ANGLE;
}

static lab_result complain_of_name(lab_match *match, const char *name, const bk_enemy_info *likeliest) {
  lab_add_problem(match, LAB_OK, "there is no param '%s' that holds a number, a duration or an angle", name);
  bk_member_info member = {.size = sizeof member};
  bool is_first = true;
  for (int i = 0; bk_program_member(match->program, likeliest->name, i, &member); i++) {
    if (!is_quantity(&member)) continue;
    if (is_first) lab_add_problem(match, LAB_OK, "; %s has", likeliest->text);
    lab_add_problem(match, LAB_OK, "%s %s", is_first ? "" : ",", member.text);
    is_first = false;
  }
  return LAB_BAD_USAGE;
}

static lab_result find_param(lab_match *match, lab_param *param) {
  lab_text owner = param->name;
  char *dot = strchr(owner.text, '.');
  if (dot) *dot = '\0';
  bk_name name = bk_name_of(dot ? dot + 1 : owner.text);
  int best = 0, likeliest_claim = 0;
  bk_enemy_info fighter = {.size = sizeof fighter}, likeliest = {.name = 0};
  bk_member_info member;
  for (int i = 0; bk_program_enemy(match->program, i, &fighter); i++) {
    int claim = dot ? fighter.name == bk_name_of(owner.text) : claim_of(match, &fighter);
    if (claim > likeliest_claim) {
      likeliest_claim = claim;
      likeliest = fighter;
    }
    if (claim <= best || !lab_find_member(match->program, fighter.name, name, &member) || !is_quantity(&member))
      continue;
    if (!dot && member.is_built_in && lab_is_declared_param(match->program, name)) continue;
    best = claim;
    param->member = member;
    param->owner = fighter.text;
  }
  return best > 0 ? LAB_OK : complain_of_name(match, param->name.text, &likeliest);
}

static bool read_end(const lab_match *match, const lab_param *param, const char *text, size_t length, double *out) {
  bk_value value;
  if (!analysis_parse_value(text, length, bk_program_tick_rate(match->program), &value)) return false;
  *out = value.x;
  return value.type == param->member.value.type || (value.type == BK_TYPE_NUMBER && value.x == 0);
}

static lab_result choose_range(lab_match *match, lab_param *param, const char *text) {
  const bk_member_info *member = &param->member;
  const char *name = param->name.text;
  if (!text) {
    double small = member->value.x / OPEN_RANGE, large = member->value.x * OPEN_RANGE;
    param->low = isfinite(member->low) ? member->low : fmin(small, large);
    param->high = isfinite(member->high) ? member->high : fmax(small, large);
    if (param->low < param->high && isfinite(param->high - param->low)) return LAB_OK;
    return lab_add_problem(match, LAB_BAD_USAGE, "'%s' has no range to vary in; give one, as in %s=LOW..HIGH", name,
                           name);
  }
  const char *dots = strstr(text, "..");
  if (!dots || !read_end(match, param, text, (size_t)(dots - text), &param->low) ||
      !read_end(match, param, dots + 2, strlen(dots + 2), &param->high) || !(param->low < param->high)) {
    return lab_add_problem(match, LAB_BAD_USAGE, "'%s' needs a range LOW..HIGH, each end %s", name,
                           analysis_type_example(member->value.type));
  }
  if (param->low >= member->low && param->high <= member->high) return LAB_OK;
  return lab_add_problem(match, LAB_BAD_USAGE, "%s leaves the range that '%s' is declared with, %s..%s", text, name,
                         lab_format_param(param, member->low).text, lab_format_param(param, member->high).text);
}

static lab_result read_param(lab_match *match, const char *text, size_t length, lab_param *out) {
  lab_text item;
  if (length >= sizeof item.text) {
    return lab_add_problem(match, LAB_BAD_USAGE, "a param and its range take at most %zu bytes", sizeof item.text - 1);
  }
  snprintf(item.text, sizeof item.text, "%.*s", (int)length, text);
  const char *name = item.text + strspn(item.text, " ");
  const char *sign = strchr(name, '=');
  *out = (lab_param){.owner = NULL};
  snprintf(out->name.text, sizeof out->name.text, "%.*s", (int)strcspn(name, " ="), name);
  lab_result result = find_param(match, out);
  return result == LAB_OK ? choose_range(match, out, sign ? sign + 1 : NULL) : result;
}

lab_result lab_read_params(lab_match *match, const char *const *lists, int list_count, lab_param *out, int *count) {
  *count = 0;
  for (int list = 0; list < list_count; list++) {
    for (const char *item = lists[list]; item; item = strchr(item, ',') ? strchr(item, ',') + 1 : NULL) {
      if (*count == LAB_MAX_VARIED)
        return lab_add_problem(match, LAB_BAD_USAGE, "vary at most %d params", LAB_MAX_VARIED);
      lab_param *param = &out[(*count)++];
      lab_result result = read_param(match, item, strcspn(item, ","), param);
      if (result != LAB_OK) return result;
      for (const lab_param *other = out; other < param; other++) {
        if (other->owner != param->owner || other->member.value.name != param->member.value.name) continue;
        return lab_add_problem(match, LAB_BAD_USAGE, "'%s' is to be varied twice", param->name.text);
      }
    }
  }
  return LAB_OK;
}
