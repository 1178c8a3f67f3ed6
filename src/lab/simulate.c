#include "lab/simulate.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct worker {
  const lab_match *match;
  const lab_run *run;
  atomic_uint_fast64_t *fights_taken;
  lab_stats *stats;
  pthread_t thread;
  bool has_thread;
} worker;

static int count_cores(void) {
#ifdef _SC_NPROCESSORS_ONLN
  long cores = sysconf(_SC_NPROCESSORS_ONLN);
#else
  long cores = pthread_num_processors_np();
#endif
  if (cores > LAB_MAX_THREADS) return LAB_MAX_THREADS;
  return cores > 1 ? (int)cores : 1;
}

// Workers take one fight at a time, since fights differ a great deal in length.
static void *work(void *context) {
  worker *self = context;
  const lab_run *run = self->run;
  arena *fight = lab_arena_new(self->match, run->seed);
  self->stats = fight ? lab_stats_new(self->match) : NULL;
  while (self->stats) {
    uint64_t index = atomic_fetch_add(self->fights_taken, 1);
    if (index >= run->count) break;
    lab_stats_play(self->stats, fight, lab_fight_seed(run->seed, run->first + index));
  }
  free(fight);
  return NULL;
}

bool lab_simulate(const lab_match *match, lab_run run, lab_stats *stats) {
  if (run.count == 0) return true;
  int count = run.threads > 0 ? run.threads : count_cores();
  if ((uint64_t)count > run.count) count = (int)run.count;
  worker *workers = calloc((size_t)count, sizeof *workers);
  if (!workers) return false;
  atomic_uint_fast64_t fights_taken = 0;
  for (int i = 0; i < count; i++) {
    workers[i] = (worker){.match = match, .run = &run, .fights_taken = &fights_taken};
    // A thread that cannot start only leaves more for the others.
    if (i > 0) workers[i].has_thread = pthread_create(&workers[i].thread, NULL, work, &workers[i]) == 0;
  }
  work(&workers[0]);
  uint64_t before = stats->fights;
  for (int i = 0; i < count; i++) {
    if (workers[i].has_thread) pthread_join(workers[i].thread, NULL);
    if (workers[i].stats) lab_stats_merge(stats, workers[i].stats);
    free(workers[i].stats);
  }
  free(workers);
  return stats->fights - before == run.count;
}
