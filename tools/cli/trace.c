// bosskit trace: one fight, happening by happening.
#include "cli.h"

#include "lab/trace.h"

static const cli_option WHY = {"why", NULL, "explain each choice: weights, scores, and what ruled options out"};
static const cli_option ALL = {"all", NULL, "also show stages, telegraphs, hit shapes and steering"};
static const cli_option FIGHT = {"fight", "N", "the fight with this number, from 1, of a sim with the same seed"};

static lab_result run(const cli_args *args) {
  uint64_t seed = 0;
  uint64_t fight = 1;
  if (!cli_seed(args, &seed) || !cli_whole_number(args, &FIGHT, 1, INT64_MAX, &fight)) return LAB_BAD_USAGE;
  lab_request request = cli_request(args, args->operands[0]);
  request.explain = cli_has(args, &WHY) ? BK_EXPLAIN_CHOICES : BK_EXPLAIN_NOTHING;
  lab_match match;
  lab_result result = cli_load_match(&request, &match);
  if (result != LAB_OK) return result;
  seed = lab_fight_seed(seed, fight - 1);
  if (cli_has(args, &CLI_JSON)) {
    result = cli_print_json(lab_trace_json(&match, seed));
  } else if (!lab_print_trace(stdout, &match, seed, cli_has(args, &ALL))) {
    result = cli_fail(LAB_FAILED, "out of memory");
  }
  lab_match_free(&match);
  return result;
}

const cli_command cli_trace = {
    .name = "trace",
    .operands = "FILE",
    .summary = "Print one fight against a bot, and why each choice was made",
    .example = "bosskit trace ogre.boss --why --at health=30% --seed 7",
    .least_operands = 1,
    .most_operands = 1,
    .options = (const cli_option *const[]){&WHY, &ALL, CLI_MATCH_OPTIONS, &CLI_SEED, &FIGHT, &CLI_JSON, NULL},
    .run = run,
};
