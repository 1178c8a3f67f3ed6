// The search has three stages, which cost more fights as they come nearer.
//
// 1. NLopt's Subplex, which needs no slopes and bears noise well, finds the neighbourhood with small trials.
// 2. The slopes there are measured, and NLopt's SLSQP finds the point of that flat model which meets the goals with
//    the least change. Larger and larger trials then correct it.
// 3. The answer is checked on seeds that no trial used.
#include "lab/tuning/tuning.h"

#include <math.h>
#include <nlopt.h>

#define ROUGH_SHARE 30    // A rough trial has this many times fewer fights than a full one,
#define FEWEST_FIGHTS 40  // but no fewer than these.
#define ROUGH_ENOUGH 0.25 // The sum of squared misses at which the first stage ends.
#define SLOPE_STEP 0.05   // Of a param's range, to each side.
#define FIRST_REACH 0.25  // The most that one step moves a param, as a share of its range.
#define SHORTEST_STEP 2e-4
#define CHANGE_COST 0.01            // What moving a param across its whole range counts for, beside a squared miss.
#define CLOSE_ENOUGH 0.25           // Of a goal's tolerance. The rest is left for the luck of the seeds.
#define MOST_STEPS 5                // At each size of trial.
#define FRESH_FIGHTS 1000000000000U // The check's fights are numbered from here, beyond any that `sim` plays.

// A spot has one coordinate from 0 to 1 for each param.
typedef struct spot {
  double at[LAB_MAX_VARIED];
} spot;

typedef struct search {
  lab_tuning *tuning;
  uint64_t first_fight, fights; // Of each trial, for now.
  spot home, here, anchor;      // The designer's values, the best so far, and what a step should stay near.
  lab_trial trial;              // At `here`.
  double slopes[LAB_MAX_GOALS][LAB_MAX_VARIED];
  bool has_slopes;
  bool is_held[LAB_MAX_VARIED]; // Steps leave these params where they are.
} search;

// A range that lies above zero is walked in ratios, since halving a number matters about as much as doubling it.
static double value_at(const lab_param *param, double share) {
  return param->low > 0 ? param->low * pow(param->high / param->low, share)
                        : param->low + share * (param->high - param->low);
}

static spot spot_of(const lab_tuning *tuning, const double *values) {
  spot found = {{0}};
  for (int i = 0; i < tuning->param_count; i++) {
    const lab_param *param = &tuning->params[i];
    double value = fmin(fmax(values[i], param->low), param->high);
    found.at[i] = param->low > 0 ? log(value / param->low) / log(param->high / param->low)
                                 : (value - param->low) / (param->high - param->low);
  }
  return found;
}

static lab_trial try_spot(const search *self, const double *at) {
  double values[LAB_MAX_VARIED];
  for (int i = 0; i < self->tuning->param_count; i++) values[i] = value_at(&self->tuning->params[i], at[i]);
  return lab_try_values(self->tuning, values, self->first_fight, self->fights);
}

static void adopt(search *self, const lab_trial *trial) {
  self->trial = *trial;
  self->here = spot_of(self->tuning, trial->values);
}

static double misfit(const search *self, const lab_trial *trial) {
  double sum = 0;
  for (int i = 0; i < self->tuning->goal_count; i++) sum += trial->misses[i] * trial->misses[i];
  return sum;
}

// There is no use in aiming more finely than a trial of this size can measure.
static bool is_close(const search *self, const lab_trial *trial, double share_of_tolerance) {
  for (int i = 0; i < self->tuning->goal_count; i++) {
    const lab_goal *goal = &self->tuning->goals[i];
    lab_interval figure = trial->figures[i];
    double allowed = fmax(share_of_tolerance * (goal->high - goal->low) / 2, (figure.high - figure.low) / 5);
    if (fabs(figure.mean - goal->aim) > allowed) return false;
  }
  return true;
}

static double change_cost(unsigned count, const double *at, const spot *from) {
  double sum = 0;
  for (unsigned i = 0; i < count; i++) sum += (at[i] - from->at[i]) * (at[i] - from->at[i]);
  return CHANGE_COST * sum;
}

// NOLINTNEXTLINE(readability-non-const-parameter): NLopt fixes the signature.
static double played_cost(unsigned count, const double *at, double *gradient, void *context) {
  (void)gradient;
  const search *self = context;
  lab_trial trial = try_spot(self, at);
  return misfit(self, &trial) + change_cost(count, at, &self->home);
}

static double modelled_miss(const search *self, int goal, const double *at) {
  double miss = self->trial.misses[goal];
  for (int i = 0; i < self->tuning->param_count; i++) miss += self->slopes[goal][i] * (at[i] - self->here.at[i]);
  return miss;
}

static double modelled_cost(unsigned count, const double *at, double *gradient, void *context) {
  const search *self = context;
  double cost = change_cost(count, at, &self->anchor);
  for (unsigned i = 0; gradient && i < count; i++) gradient[i] = 2 * CHANGE_COST * (at[i] - self->anchor.at[i]);
  for (int goal = 0; goal < self->tuning->goal_count; goal++) {
    double miss = modelled_miss(self, goal, at);
    for (unsigned i = 0; gradient && i < count; i++) gradient[i] += 2 * miss * self->slopes[goal][i];
    cost += miss * miss;
  }
  return cost;
}

// Returns the best spot within `reach` of the present one. NLopt leaves its best so far there however it ends.
static spot minimise(search *self, bool plays, double reach) {
  int count = self->tuning->param_count;
  spot best = self->here, low = best, high = best;
  for (int i = 0; i < count; i++) {
    low.at[i] = fmax(0, best.at[i] - (self->is_held[i] ? 0 : reach));
    high.at[i] = fmin(1, best.at[i] + (self->is_held[i] ? 0 : reach));
  }
  nlopt_opt solver = nlopt_create(plays ? NLOPT_LN_SBPLX : NLOPT_LD_SLSQP, (unsigned)count);
  if (!solver) self->tuning->result = LAB_FAILED;
  if (!solver) return best;
  nlopt_set_min_objective(solver, plays ? played_cost : modelled_cost, self);
  nlopt_set_lower_bounds(solver, low.at);
  nlopt_set_upper_bounds(solver, high.at);
  nlopt_set_initial_step1(solver, 0.12);
  nlopt_set_xtol_abs1(solver, plays ? 0.01 : 1e-9);
  nlopt_set_maxeval(solver, plays ? 15 + 15 * count : 500);
  if (plays) nlopt_set_stopval(solver, ROUGH_ENOUGH * self->tuning->goal_count);
  double cost = 0;
  nlopt_optimize(solver, best.at, &cost);
  nlopt_destroy(solver);
  return best;
}

static void measure_slopes(search *self) {
  for (int i = 0; i < self->tuning->param_count; i++) {
    spot below = self->here, above = self->here;
    below.at[i] = fmax(0, below.at[i] - SLOPE_STEP);
    above.at[i] = fmin(1, above.at[i] + SLOPE_STEP);
    lab_trial low = try_spot(self, below.at);
    lab_trial high = try_spot(self, above.at);
    for (int goal = 0; goal < self->tuning->goal_count; goal++) {
      self->slopes[goal][i] = (high.misses[goal] - low.misses[goal]) / (above.at[i] - below.at[i]);
    }
  }
  self->has_slopes = true;
}

static double distance(const search *self, const spot *a, const spot *b) {
  double most = 0;
  for (int i = 0; i < self->tuning->param_count; i++) most = fmax(most, fabs(a->at[i] - b->at[i]));
  return most;
}

static void resize_trials(search *self, uint64_t times_fewer) {
  uint64_t full = self->tuning->run.count;
  self->fights = full / times_fewer > FEWEST_FIGHTS ? full / times_fewer : FEWEST_FIGHTS;
  if (self->fights > full) self->fights = full;
}

// Subplex stops at any spot that fits. This slides along those that do, toward the designer's own values.
static void draw_homeward(search *self) {
  measure_slopes(self);
  self->anchor = self->home;
  spot next = minimise(self, false, FIRST_REACH);
  lab_trial trial = try_spot(self, next.at);
  if (misfit(self, &trial) > misfit(self, &self->trial) + ROUGH_ENOUGH) return;
  self->has_slopes = distance(self, &next, &self->here) < 2 * SLOPE_STEP;
  adopt(self, &trial);
}

// Damage works in whole hits to kill, so a rate can lie flat and then jump over its goal. When a step disappoints, the
// param that was to do most is held, and the others get their turn. Returns false, and frees all, if too few are left.
static bool hold_strongest(search *self, const spot *from, const spot *to) {
  int strongest = 0, free_count = 0;
  double most = -1;
  for (int i = 0; i < self->tuning->param_count; i++) {
    double effect = 0;
    for (int goal = 0; goal < self->tuning->goal_count; goal++) {
      effect += fabs(self->slopes[goal][i] * (to->at[i] - from->at[i]));
    }
    free_count += !self->is_held[i];
    if (self->is_held[i] || effect <= most) continue;
    most = effect;
    strongest = i;
  }
  bool can_hold = free_count > self->tuning->goal_count;
  for (int i = 0; i < self->tuning->param_count; i++)
    self->is_held[i] = can_hold && (self->is_held[i] || i == strongest);
  return can_hold;
}

// Broyden's update: the slopes take on half of what a step has shown, the other half being as likely noise.
static void learn_slopes(search *self, const spot *to, const lab_trial *trial) {
  double squared = change_cost((unsigned)self->tuning->param_count, to->at, &self->here) / CHANGE_COST;
  if (squared < SLOPE_STEP * SLOPE_STEP / 4) return;
  for (int goal = 0; goal < self->tuning->goal_count; goal++) {
    double surprise = trial->misses[goal] - modelled_miss(self, goal, to->at);
    for (int i = 0; i < self->tuning->param_count; i++) {
      self->slopes[goal][i] += surprise * (to->at[i] - self->here.at[i]) / (2 * squared);
    }
  }
}

// Returns at once if the present spot is close enough.
static void correct(search *self) {
  double reach = FIRST_REACH;
  for (int step = 0; step < MOST_STEPS && !is_close(self, &self->trial, CLOSE_ENOUGH); step++) {
    if (!self->has_slopes) measure_slopes(self);
    spot from = self->anchor = self->here;
    spot next = minimise(self, false, reach);
    double length = distance(self, &next, &from);
    double before = misfit(self, &self->trial);
    lab_trial trial = length < SHORTEST_STEP ? self->trial : try_spot(self, next.at);
    learn_slopes(self, &next, &trial);
    double after = misfit(self, &trial);
    if (after < before) adopt(self, &trial);
    if (after < before / 2 || hold_strongest(self, &from, &next)) continue;
    if (after >= before && length >= SHORTEST_STEP) reach = length / 2;
  }
}

static void measure_here(search *self, uint64_t times_fewer) {
  resize_trials(self, times_fewer);
  lab_trial trial = try_spot(self, self->here.at);
  adopt(self, &trial);
}

// A number that was written whole may well be a count, so it is made whole again while the others can make up for it.
static void make_counts_whole(search *self) {
  lab_tuning *tuning = self->tuning;
  int counts = 0;
  bool is_count[LAB_MAX_VARIED];
  for (int i = 0; i < tuning->param_count; i++) {
    const lab_param *param = &tuning->params[i];
    is_count[i] = param->is_whole || (param->was_whole && !*lab_unit_of(param) && param->high - param->low >= 4);
    counts += is_count[i];
  }
  for (int i = 0; i < tuning->param_count && counts < tuning->param_count; i++) {
    if (!is_count[i]) continue;
    tuning->params[i].is_whole = true;
    for (int goal = 0; goal < tuning->goal_count && self->trial.values[i] < 100; goal++) self->slopes[goal][i] = 0;
  }
}

// A file that already meets its goals with room to spare is best left alone.
static bool is_fine_as_it_is(search *self) {
  measure_here(self, ROUGH_SHARE);
  for (int i = 0; i < self->tuning->goal_count; i++) {
    const lab_goal *goal = &self->tuning->goals[i];
    if (self->trial.figures[i].high < goal->low || self->trial.figures[i].low > goal->high) return false;
  }
  measure_here(self, 3);
  return is_close(self, &self->trial, 2 * CLOSE_ENOUGH);
}

static void approach(search *self) {
  resize_trials(self, ROUGH_SHARE);
  self->here = minimise(self, true, 1);
  measure_here(self, 10);
  if (self->tuning->param_count > 1 && distance(self, &self->here, &self->home) > 0) draw_homeward(self);
  correct(self);
  // From so far off, larger trials would only say the same more slowly.
  if (misfit(self, &self->trial) >= 1) return;
  if (!self->has_slopes) measure_slopes(self);
  if (self->tuning->goal_count == 1) make_counts_whole(self);
  measure_here(self, 3);
  correct(self);
  measure_here(self, 1);
  correct(self);
}

lab_trial lab_tune(lab_tuning *tuning) {
  search self = {.tuning = tuning};
  double values[LAB_MAX_VARIED];
  for (int i = 0; i < tuning->param_count; i++) values[i] = tuning->params[i].member.value.x;
  self.home = self.here = spot_of(tuning, values);
  if (!is_fine_as_it_is(&self)) approach(&self);
  lab_trial check = lab_try_values(tuning, self.trial.values, FRESH_FIGHTS, tuning->run.count);
  if (lab_meets_goals(tuning, &check) || !lab_meets_goals(tuning, &self.trial)) return check;
  // The search's own seeds flattered it. The check's seeds take their place, and newer ones check the result.
  self.first_fight = FRESH_FIGHTS;
  adopt(&self, &check);
  correct(&self);
  return lab_try_values(tuning, self.trial.values, 2 * FRESH_FIGHTS, tuning->run.count);
}
