// bosskit tune: finds the numbers that meet some goals, and writes them into the file.
#include "balancing.h"

#include "lab/file_io.h"
#include "lab/report/report.h"
#include "lab/trouble.h"
#include "lab/tuning/tuning.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_FIGHTS 3000

static const cli_option GOAL = {"goal", "GOAL",
                                "as win_rate=40%, length=90s or 'expert.win_rate in 80%..95%'; may be repeated"};
static const cli_option OUT = {"out", "FILE", "write the tuned file here, which may be FILE itself"};

static lab_result read_goals(const cli_args *args, lab_tuning *tuning) {
  cli_values texts = cli_all(args, &GOAL);
  if (texts.count < 1 || texts.count > LAB_MAX_GOALS || !cli_has(args, &CLI_VARY)) {
    return cli_fail(LAB_BAD_USAGE, "tune needs --vary, and from 1 to %d of --goal", LAB_MAX_GOALS);
  }
  for (int i = 0; i < texts.count; i++) {
    lab_goal *goal = &tuning->goals[tuning->goal_count++];
    const char *problem = lab_parse_goal(texts.texts[i], goal);
    if (!problem && goal->metric == LAB_FINDINGS) problem = "a goal is a win_rate, a length or a timeout_rate";
    if (!problem && !isfinite(goal->high - goal->low))
      problem = "a goal needs a value after '=', or a range after 'in'";
    if (!problem && goal->metric == LAB_LENGTH && goal->aim <= 0) problem = "a fight takes some time";
    if (!problem && goal->bot.text[0] && tuning->run.game) problem = "with --game, the game chooses who plays";
    if (problem) return cli_fail(LAB_BAD_USAGE, "cannot aim for '%s': %s", texts.texts[i], problem);
  }
  return LAB_OK;
}

static lab_result read_params(const cli_args *args, lab_match *match, lab_tuning *tuning) {
  cli_values lists = cli_all(args, &CLI_VARY);
  lab_result result = lab_read_params(match, lists.texts, lists.count, tuning->params, &tuning->param_count);
  for (lab_param *param = tuning->params; param < tuning->params + tuning->param_count && result == LAB_OK; param++) {
    const char *file = param->member.place.file;
    if (file && strcmp(file, tuning->file.path) != 0 && cli_has(args, &CLI_SET) && !strstr(file, ".boss")) {
      return cli_fail(LAB_BAD_USAGE, "'%s' cannot be both set and varied", param->name.text);
    }
    result = lab_locate_param(match, &tuning->file, param);
    for (const lab_param *other = tuning->params; other < param && result == LAB_OK; other++) {
      if (other->offset != param->offset) continue;
      return cli_fail(LAB_BAD_USAGE, "'%s' and '%s' are one number in the file", other->name.text, param->name.text);
    }
  }
  return result == LAB_OK ? result : cli_fail(result, "%s", match->problem);
}

static const char *bot_of(const lab_tuning *tuning, const lab_goal *goal) {
  return goal->bot.text[0] ? goal->bot.text : bk_program_text(tuning->match->program, tuning->match->def.player);
}

static json_t *tuning_json(const cli_args *args, const lab_tuning *tuning, const lab_trial *best) {
  json_t *params = json_array();
  json_t *goals = json_array();
  for (int i = 0; i < tuning->param_count; i++) {
    const lab_param *param = &tuning->params[i];
    bool has_namesakes = false;
    json_array_append_new(params, json_pack("{so so si sf sf}", "name", lab_json_text(param->name.text), "fighters",
                                            lab_owners_of(tuning->match, param, &has_namesakes), "line",
                                            param->member.place.line, "before", param->member.value.x, "after",
                                            best->values[i]));
  }
  for (int i = 0; i < tuning->goal_count; i++) {
    const lab_goal *goal = &tuning->goals[i];
    json_array_append_new(goals, json_pack("{so so sb so}", "goal", lab_json_text(goal->text), "bot",
                                           tuning->run.game ? json_null() : lab_json_text(bot_of(tuning, goal)), "met",
                                           !best->has_trouble && lab_meets_goal(goal, best->figures[i].mean), "result",
                                           lab_json_interval(best->figures[i])));
  }
  json_t *object = cli_begin_result(args, tuning->file.path);
  json_object_update_new(object, lab_json_match(tuning->match, tuning->run.seed));
  json_object_update_new(object, json_pack("{sI sI sb so so}", "fights", (json_int_t)best->fights, "fights_played",
                                           (json_int_t)tuning->fights, "met", lab_meets_goals(tuning, best), "params",
                                           params, "goals", goals));
  lab_add_trouble(object, tuning->last_trouble, NULL);
  json_object_set(object, "search", tuning->all_trouble);
  return object;
}

// One number may serve a parent and its children, and another of the same name may serve none of them.
static void print_owners(const lab_tuning *tuning, const lab_param *param) {
  bool has_namesakes = false;
  json_t *owners = lab_owners_of(tuning->match, param, &has_namesakes);
  size_t count = has_namesakes ? json_array_size(owners) : 0;
  for (size_t i = 0; i < count; i++)
    printf("%s%s", i == 0 ? ", for " : i + 1 < count ? ", " : " and ", json_string_value(json_array_get(owners, i)));
  if (count == 1) fputs(" alone", stdout);
  json_decref(owners);
}

static void print_tuning(const lab_tuning *tuning, const lab_trial *best) {
  printf("%s, after %" PRIu64 " fights:\n", lab_meets_goals(tuning, best) ? "Tuned" : "The nearest result",
         tuning->fights);
  for (int i = 0; i < tuning->param_count; i++) {
    const lab_param *param = &tuning->params[i];
    bool is_at_end = best->values[i] <= param->low || best->values[i] >= param->high;
    printf("  %s:%d: %s  %s -> %s%s", tuning->file.path, param->member.place.line, param->name.text,
           lab_format_param(param, param->member.value.x).text, lab_format_param(param, best->values[i]).text,
           is_at_end ? " (the end of its range)" : "");
    print_owners(tuning, param);
    putchar('\n');
  }
  printf("\nOn %" PRIu64 " fresh seeds", best->fights);
  if (best->fights > tuning->run.count) printf(", since %" PRIu64 " are too few to tell", tuning->run.count);
  puts(":");
  lab_print_trouble(stdout, "Warning", tuning->last_trouble);
  for (int i = 0; i < tuning->goal_count; i++) {
    const lab_goal *goal = &tuning->goals[i];
    lab_interval figure = best->figures[i];
    const char *verdict = lab_meets_goal(goal, figure.mean) ? "met" : "missed";
    if (best->has_trouble) verdict = "which does not count";
    printf("  %s %s %s: %s (95%% interval %s to %s), %s\n", goal->text, tuning->run.game ? "in the" : "against the bot",
           tuning->run.game ? "game" : bot_of(tuning, goal), lab_format_metric(goal->metric, figure.mean).text,
           lab_format_metric(goal->metric, figure.low).text, lab_format_metric(goal->metric, figure.high).text,
           verdict);
  }
}

// The search takes a while, and an edit that was saved in that time must not be written over.
static bool was_edited(const lab_raw_file *file) {
  void *bytes = NULL;
  size_t size = 0;
  if (lab_read_file(file->path, &bytes, &size) != 0) return false;
  bool differs = size > 0 && (size != file->size || memcmp(bytes, file->bytes, size) != 0);
  free(bytes);
  return differs;
}

static lab_result write_tuned(const char *path, const lab_tuning *tuning, const lab_trial *best) {
  if (was_edited(&tuning->file)) {
    return cli_fail(LAB_FAILED, "%s changed during the search, so nothing was written", tuning->file.path);
  }
  size_t size = 0;
  void *bytes = lab_rewrite(&tuning->file, tuning->params, best->values, tuning->param_count, &size);
  if (!bytes) return cli_fail(LAB_FAILED, "out of memory");
  int error = lab_write_file(path, bytes, size);
  free(bytes);
  return error ? cli_fail(LAB_FAILED, "cannot write '%s': %s", path, strerror(error)) : LAB_OK;
}

static lab_result explain_failure(lab_tuning *tuning) {
  if (tuning->result == LAB_STOPPED) return cli_fail(LAB_STOPPED, "stopped before an answer; nothing was written");
  if (!tuning->failure.program && !tuning->failure.problem[0]) return cli_fail(LAB_FAILED, "out of memory");
  cli_print_problems(&tuning->failure);
  return tuning->result;
}

static lab_result explain_jump(const lab_tuning *tuning) {
  json_t *sides[2];
  lab_text figures[2];
  for (int i = 0; i < 2; i++) {
    sides[i] = lab_settings_text(tuning->params, tuning->jump[i].values, tuning->param_count);
    figures[i] = lab_format_metric(tuning->goals[0].metric, tuning->jump[i].figures[0].mean);
  }
  cli_fail(LAB_FAILED,
           "the goal was not reached, so nothing was written; the figure jumps over it, from about %s with %s to %s "
           "with %s, so vary another param too",
           figures[0].text, json_string_value(sides[0]), figures[1].text, json_string_value(sides[1]));
  for (int i = 0; i < 2; i++) json_decref(sides[i]);
  return LAB_FAILED;
}

// Trouble at values that the search only passed through leaves the answer sound, but is still worth knowing.
static lab_result judge(const lab_tuning *tuning, const lab_trial *best) {
  cli_warn(best->has_trouble ? tuning->last_trouble : tuning->all_trouble);
  if (best->has_trouble) {
    return cli_fail(LAB_FAILED, "no goal is met while a fight faults or meets a cap, so nothing was written");
  }
  if (lab_has_trouble(tuning->all_trouble)) fputs("note: that was at other values, which were passed over\n", stderr);
  if (lab_meets_goals(tuning, best)) return LAB_OK;
  if (tuning->has_jump) return explain_jump(tuning);
  return cli_fail(LAB_FAILED, "the goal was not reached, so nothing was written; widen a range, or vary more params");
}

static void show_progress(uint64_t fights) {
  cli_show_progress("Tuning", fights, 0);
}

static lab_result search(const cli_args *args, lab_tuning *tuning) {
  tuning->before_trial = show_progress;
#ifdef BOSSKIT_HAS_NLOPT
  lab_trial best = lab_tune(tuning);
#else
  lab_trial best = {.values = {0}};
  tuning->result = LAB_FAILED;
  strcpy(tuning->failure.problem, "this bosskit was built without NLopt, which tune needs; install it and build again");
#endif
  if (cli_end_fights(true) != LAB_OK) return LAB_FAILED;
  if (tuning->result != LAB_OK) return explain_failure(tuning);
  bool writes = cli_has(args, &OUT) && lab_meets_goals(tuning, &best);
  lab_result result = writes ? write_tuned(cli_text(args, &OUT), tuning, &best) : LAB_OK;
  if (cli_has(args, &CLI_JSON)) {
    result = cli_worse(result, cli_print_json(tuning_json(args, tuning, &best)));
  } else {
    print_tuning(tuning, &best);
  }
  return cli_worse(result, judge(tuning, &best));
}

static lab_result run(const cli_args *args) {
  lab_request request = cli_request(args, args->operands[0]);
  lab_match match;
  lab_tuning tuning = {.request = &request, .match = &match};
  if (!cli_read_run(args, DEFAULT_FIGHTS, &tuning.run) || read_goals(args, &tuning) != LAB_OK) return LAB_BAD_USAGE;
  if (!cli_can_write(args, &OUT)) return LAB_FAILED;
  void *bytes = NULL;
  int error = lab_read_file(request.file.path, &bytes, &request.file.size);
  if (error) return cli_fail(LAB_FAILED, "cannot read '%s': %s", request.file.path, strerror(error));
  request.file.text = bytes;
  tuning.file = (lab_raw_file){.path = request.file.path, .bytes = bytes, .size = request.file.size};
  lab_result result = cli_load_match(&request, &match);
  if (result == LAB_OK) cli_note_player(&match);
  if (result == LAB_OK) result = read_params(args, &match, &tuning);
  if (result == LAB_OK) result = search(args, &tuning);
  lab_tuning_free(&tuning);
  lab_match_free(&match);
  free(bytes);
  return result;
}

const cli_command cli_tune = {
    .name = "tune",
    .operands = "FILE",
    .summary = "Find the params that give a win rate or a length, and check them on 3000 fresh fights",
    .example = "bosskit tune ogre.boss --goal win_rate=40% --vary damage_scale,max_hp --out ogre.boss",
    .least_operands = 1,
    .most_operands = 1,
    .options = (const cli_option *const[]){&GOAL, &CLI_VARY, &OUT, CLI_MATCH_OPTIONS, CLI_GAME_OPTIONS, &CLI_FIGHTS,
                                           &CLI_THREADS, &CLI_SEED, &CLI_JSON, NULL},
    .run = run,
};
