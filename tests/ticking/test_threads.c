// However the work is split among real threads, the result is the same. CI also runs this under ThreadSanitizer.
#include "horde.h"

#include "lab/simulate.h"

#include <pthread.h>
#include <stdlib.h>

#define THREADS 3
#define ROOMY 65536 // Bytes of events.
#define CRAMPED 1024

// Every THREADS-th lane from `first` on.
typedef struct lane_job {
  bk_world *world;
  int first, lanes;
  pthread_t thread;
} lane_job;

static void *run_lanes(void *context) {
  const lane_job *job = context;
  for (int lane = job->first; lane < job->lanes; lane += THREADS) bk_world_run(job->world, lane);
  return NULL;
}

// Lane 0 starts last, on this thread, so that the threads' order is unlike the agents'.
static bk_result step_on_threads(bk_world *world, int lanes, bool is_resuming) {
  lane_job jobs[THREADS];
  int threads = lanes < THREADS ? lanes : THREADS;
  if (!is_resuming) assert_int_equal(bk_world_begin(world), BK_OK);
  for (int i = 1; i < threads; i++) {
    jobs[i] = (lane_job){.world = world, .first = i, .lanes = lanes};
    assert_int_equal(pthread_create(&jobs[i].thread, NULL, run_lanes, &jobs[i]), 0);
  }
  run_lanes(&(lane_job){.world = world, .lanes = lanes});
  for (int i = 1; i < threads; i++) pthread_join(jobs[i].thread, NULL);
  return bk_world_end(world);
}

static horde run_horde(int lanes, int event_bytes, horde_stepper *step) {
  horde self = horde_new(lanes, event_bytes);
  horde_run(&self, lanes, step);
  horde_free(&self);
  return self;
}

static void any_number_of_lanes_gives_the_same_events_and_intents(void **state) {
  (void)state;
  uint64_t expected = run_horde(1, ROOMY, step_plainly).hash;
  static const int lane_counts[] = {1, 2, 7, 40};
  for (size_t i = 0; i < sizeof lane_counts / sizeof *lane_counts; i++) {
    assert_int_equal(run_horde(lane_counts[i], ROOMY, step_on_threads).hash, expected);
  }
}

static void lanes_that_run_out_of_room_give_the_same_too(void **state) {
  (void)state;
  uint64_t expected = run_horde(1, ROOMY, step_plainly).hash;
  for (int lanes = 1; lanes <= 2; lanes++) {
    horde cramped = run_horde(lanes, CRAMPED, step_on_threads);
    assert_true(cramped.times_full > 0);
    assert_int_equal(cramped.hash, expected);
  }
}

static void fights_on_threads_share_one_program_and_give_the_same_hash(void **state) {
  (void)state;
  lab_match match;
  assert_int_equal(lab_match_load(&(lab_request){.file.path = "std/melee.boss", .bot = "average"}, &match), LAB_OK);
  uint64_t hashes[2];
  for (int i = 0; i < 2; i++) {
    lab_stats *stats = lab_stats_new(&match);
    assert_true(lab_simulate(&match, (lab_run){.seed = 1, .count = 12, .threads = 1 + 3 * i}, stats));
    hashes[i] = stats->hash;
    free(stats);
  }
  assert_int_equal(hashes[0], hashes[1]);
  lab_match_free(&match);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(any_number_of_lanes_gives_the_same_events_and_intents),
      cmocka_unit_test(lanes_that_run_out_of_room_give_the_same_too),
      cmocka_unit_test(fights_on_threads_share_one_program_and_give_the_same_hash),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
