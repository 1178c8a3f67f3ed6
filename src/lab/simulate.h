// Runs many fights on many threads.
#ifndef BOSSKIT_LAB_SIMULATE_H
#define BOSSKIT_LAB_SIMULATE_H

#include "lab/stats.h"

#define LAB_MAX_THREADS 1024

// The fights numbered from `first` to just before `first + count`, of the run with that seed.
typedef struct lab_run {
  uint64_t seed, first, count;
  int threads; // Zero takes every core.
} lab_run;

// Adds the run's fights to `stats`. The result does not depend on the threads. Returns false if memory ran out.
bool lab_simulate(const lab_match *match, lab_run run, lab_stats *stats);

#endif
