// Plays a file with some of its numbers changed. What is played is the very text that would be written.
#include "lab/study/study.h"
#include "lab/tuning/tuning.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LENGTH_WEIGHT 2.6 // Makes 5% of a length count as much as three points of a middling rate.
#define LEAD_WEIGHT 3.0
#define LEAD_UNIT 1000

// The job's context holds the totals, and each thread's state a part of them.
typedef struct scorer {
  const lab_match *match;
  arena *fight;
  lab_stats *stats;
  int64_t lead; // The sum of the player's lead in health at the end of each fight, from -1 to 1, in LEAD_UNIT.
} scorer;

static void free_scorer(scorer *self) {
  free(self->fight);
  free(self->stats);
  free(self);
}

static void *begin_scoring(void *context) {
  scorer *self = calloc(1, sizeof *self);
  if (!self) return NULL;
  self->fight = lab_arena_new(((scorer *)context)->match, 0);
  self->stats = lab_stats_new(((scorer *)context)->match);
  if (self->fight && self->stats) return self;
  free_scorer(self);
  return NULL;
}

static void score_fight(void *state, uint64_t seed) {
  scorer *self = state;
  arena_reset(self->fight, seed);
  while (arena_step(self->fight, NULL) == ARENA_FIGHTING) continue;
  lab_stats_finish(self->stats, self->fight);
  arena_view view = arena_look(self->fight);
  const bk_body *player = &view.bodies[ARENA_PLAYER_SLOT].seen;
  double waves_left = view.status->wave_count - 1 - view.status->wave + lab_wave_health(view, 1);
  double lead = view.status->outcome == ARENA_WON ? player->hp / player->max_hp : -waves_left / view.status->wave_count;
  self->lead += llround(LEAD_UNIT * fmin(fmax(lead, -1), 1));
}

static bool end_scoring(void *context, void *state) {
  scorer *totals = context;
  scorer *part = state;
  lab_stats_merge(totals->stats, part->stats);
  totals->lead += part->lead;
  free_scorer(part);
  return true;
}

static double log_odds(double share, double fights) {
  return log((share * fights + 0.5) / ((1 - share) * fights + 0.5));
}

// Where the bot always wins or always loses, the rate gives no hint of the way. Its lead in health still does.
static void judge_goal(const lab_goal *goal, const scorer *totals, lab_interval *figure, double *miss) {
  const lab_stats *stats = totals->stats;
  double fights = (double)stats->fights;
  if (goal->metric == LAB_LENGTH) {
    *figure = lab_length_interval(stats, bk_program_tick_rate(totals->match->program));
    *miss = LENGTH_WEIGHT * log(figure->mean / goal->aim);
    return;
  }
  *figure = lab_share_interval(goal->metric == LAB_WIN_RATE ? stats->wins : stats->timeouts, stats->fights);
  *miss = log_odds(figure->mean, fights) - log_odds(goal->aim, fights);
  bool is_lopsided = figure->mean == 0 || figure->mean == 1;
  if (goal->metric == LAB_WIN_RATE && is_lopsided && !lab_meets_goal(goal, figure->mean)) {
    *miss += LEAD_WEIGHT * (double)totals->lead / LEAD_UNIT / fights;
  }
}

static bool share_a_bot(const lab_goal *a, const lab_goal *b) {
  return strcmp(a->bot.text, b->bot.text) == 0;
}

// Judges every goal that has the same bot as this one.
static lab_result play_goal(lab_tuning *tuning, const lab_request *request, const lab_goal *goal, lab_run run,
                            lab_trial *trial) {
  lab_match match;
  lab_result result =
      goal->bot.text[0] ? lab_load_with_bot(request, NULL, goal->bot.text, &match) : lab_match_load(request, &match);
  if (result != LAB_OK) {
    tuning->failure = match;
    return result;
  }
  if (tuning->before_trial) tuning->before_trial(tuning->fights);
  scorer totals = {.match = &match, .stats = lab_stats_new(&match)};
  if (!totals.stats || !lab_spread(run, &(lab_job){&totals, begin_scoring, score_fight, end_scoring})) {
    result = LAB_FAILED;
  } else if (totals.stats->fights < run.count) {
    result = LAB_STOPPED;
  }
  for (int i = 0; i < tuning->goal_count && result == LAB_OK; i++) {
    if (share_a_bot(goal, &tuning->goals[i]))
      judge_goal(&tuning->goals[i], &totals, &trial->figures[i], &trial->misses[i]);
  }
  tuning->fights += run.count;
  free(totals.stats);
  lab_match_free(&match);
  return result;
}

lab_trial lab_try_values(lab_tuning *tuning, const double *values, uint64_t first_fight, uint64_t fights) {
  lab_trial trial = {.values = {0}};
  for (int i = 0; i < tuning->param_count; i++) {
    const lab_param *param = &tuning->params[i];
    bool is_unchanged = fabs(values[i] - param->member.value.x) <= 1e-9 * fabs(values[i]);
    trial.values[i] = is_unchanged ? param->member.value.x : lab_round_param(param, values[i]);
  }
  if (tuning->result != LAB_OK) return trial;
  lab_request request = *tuning->request;
  void *text = lab_rewrite(&tuning->file, tuning->params, trial.values, tuning->param_count, &request.file.size);
  request.file.text = text;
  if (!text) tuning->result = LAB_FAILED;
  lab_run run = tuning->run;
  run.first = first_fight;
  run.count = fights;
  for (const lab_goal *goal = tuning->goals; goal < tuning->goals + tuning->goal_count; goal++) {
    const lab_goal *first = tuning->goals;
    while (!share_a_bot(first, goal)) first++;
    if (first == goal && tuning->result == LAB_OK) tuning->result = play_goal(tuning, &request, goal, run, &trial);
  }
  free(text);
  return trial;
}

bool lab_meets_goals(const lab_tuning *tuning, const lab_trial *trial) {
  for (int i = 0; i < tuning->goal_count; i++) {
    if (!lab_meets_goal(&tuning->goals[i], trial->figures[i].mean)) return false;
  }
  return true;
}
