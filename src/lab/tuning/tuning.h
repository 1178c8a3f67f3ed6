// Searches for the values of some params at which a match meets its goals.
#ifndef BOSSKIT_LAB_TUNING_TUNING_H
#define BOSSKIT_LAB_TUNING_TUNING_H

#include "lab/simulate.h"
#include "lab/tuning/goals.h"
#include "lab/tuning/params.h"

#define LAB_MAX_GOALS 8

typedef struct lab_tuning {
  const lab_request *request; // With the bot for goals that name none.
  const lab_match *match;     // As the designer left it.
  lab_raw_file file;
  lab_param params[LAB_MAX_VARIED];
  lab_goal goals[LAB_MAX_GOALS];
  int param_count, goal_count;
  lab_run run;                           // `count` is the size of the last trials and of the check.
  void (*before_trial)(uint64_t fights); // Optional: is told how many fights have been played so far.

  lab_result result; // Once a trial fails, no more are run.
  lab_match failure; // The match that would not load, if that is why. Free it when done.
  uint64_t fights;   // How many have been played in all.
} lab_tuning;

// Some values, and how they fared.
typedef struct lab_trial {
  double values[LAB_MAX_VARIED];
  lab_interval figures[LAB_MAX_GOALS];
  // How far each figure is from its aim, on a scale on which it is nearly straight: log odds for a rate.
  double misses[LAB_MAX_GOALS];
} lab_trial;

// trials.c: rounds the values as they would be written, and plays the file that results.
lab_trial lab_try_values(lab_tuning *tuning, const double *values, uint64_t first_fight, uint64_t fights);
// search.c: returns the best values found, with their figures on seeds that the search never saw.
lab_trial lab_tune(lab_tuning *tuning);
bool lab_meets_goals(const lab_tuning *tuning, const lab_trial *trial);

#endif
