// bosskit sim: many fights, and their statistics.
#include "cli.h"

#include "lab/simulate.h"
#include "lab/summary.h"

#include <inttypes.h>
#include <stdlib.h>

#define DEFAULT_FIGHTS 1000
#define MOST_FIGHTS 1000000000

static void warn_of_trouble(const lab_match *match, const lab_stats *stats) {
  fflush(stdout);
  if (stats->faults > 0) {
    bk_place place = stats->fault.place;
    if (place.file) fprintf(stderr, "%s:%d:%d: ", place.file, place.line, place.column);
    fprintf(stderr, "warning: %s (%" PRIu64 " faults in all; 'bosskit trace --seed %" PRIu64 "' shows this one)\n",
            bk_program_text(match->program, stats->fault.text), stats->faults, stats->fault_fight.seed);
  }
  if (stats->overflows > 0) {
    fprintf(stderr, "warning: the arena had no room for all the fighters, hits or shots, %" PRIu64 " times\n",
            stats->overflows);
  }
}

// Adds the file's result to `results`, or prints it if that is null.
static lab_result simulate_file(const cli_args *args, const char *path, lab_run run, json_t *results) {
  lab_request request = cli_request(args, path);
  lab_match match;
  lab_result result = cli_load_match(&request, &match);
  if (result != LAB_OK) return result;
  lab_stats *stats = lab_stats_new(&match);
  if (stats && lab_simulate(&match, run, stats)) {
    if (results) {
      json_t *object = json_pack("{so}", "file", lab_json_text(path));
      json_object_update_new(object, lab_summary_json(&match, run.seed, stats));
      json_array_append_new(results, object);
    } else {
      lab_print_summary(stdout, &match, run.seed, stats);
    }
    warn_of_trouble(&match, stats);
  } else {
    result = cli_fail(LAB_FAILED, "out of memory");
  }
  free(stats);
  lab_match_free(&match);
  return result;
}

static lab_result run(const cli_args *args) {
  lab_run fights = {.count = DEFAULT_FIGHTS};
  uint64_t threads = 0;
  if (!cli_seed(args, &fights.seed) || !cli_whole_number(args, &CLI_FIGHTS, 1, MOST_FIGHTS, &fights.count) ||
      !cli_whole_number(args, &CLI_THREADS, 1, LAB_MAX_THREADS, &threads)) {
    return LAB_BAD_USAGE;
  }
  fights.threads = (int)threads;
  json_t *results = cli_has(args, &CLI_JSON) ? json_array() : NULL;
  lab_result result = LAB_OK;
  for (int i = 0; i < args->operand_count; i++) {
    if (i > 0 && !results) putchar('\n');
    result = cli_worse(result, simulate_file(args, args->operands[i], fights, results));
  }
  if (json_array_size(results) > 0) {
    json_t *shown = args->operand_count == 1 ? json_array_get(results, 0) : results;
    result = cli_worse(result, cli_print_json(json_incref(shown)));
  }
  json_decref(results);
  return result;
}

const cli_command cli_sim = {
    .name = "sim",
    .operands = "FILE...",
    .summary = "Run many fights against a bot, and report win rate, length and moves",
    .example = "bosskit sim ogre.boss --bot novice --fights 2000 --set max_hp=300",
    .least_operands = 1,
    .most_operands = INT_MAX,
    .options = (const cli_option *const[]){CLI_MATCH_OPTIONS, &CLI_FIGHTS, &CLI_THREADS, &CLI_SEED, &CLI_JSON, NULL},
    .run = run,
};
