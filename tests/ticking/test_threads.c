// However the work is split among real threads, the result is the same. CI also runs this under ThreadSanitizer.
#include "horde.h"

#include "lab/simulate.h"

#include <pthread.h>
#include <stdlib.h>

#define MOST_LANES 40
#define ROOMY 65536 // Bytes of events.
#define CRAMPED 1024

typedef struct lane_job {
  bk_world *world;
  int lane;
  pthread_t thread;
} lane_job;

static void *run_lane(void *context) {
  const lane_job *job = context;
  bk_world_run(job->world, job->lane);
  return NULL;
}

// The last lane starts first, so that the threads' order is unlike the agents'.
static bk_result step_on_threads(bk_world *world, int lanes, bool is_resuming) {
  lane_job jobs[MOST_LANES];
  if (!is_resuming) assert_int_equal(bk_world_begin(world), BK_OK);
  for (int lane = lanes - 1; lane >= 0; lane--) {
    jobs[lane] = (lane_job){.world = world, .lane = lane};
    assert_int_equal(pthread_create(&jobs[lane].thread, NULL, run_lane, &jobs[lane]), 0);
  }
  for (int lane = 0; lane < lanes; lane++) pthread_join(jobs[lane].thread, NULL);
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
  static const int lane_counts[] = {1, 2, 3, 4, 7, MOST_LANES};
  for (size_t i = 0; i < sizeof lane_counts / sizeof *lane_counts; i++) {
    assert_int_equal(run_horde(lane_counts[i], ROOMY, step_on_threads).hash, expected);
  }
}

static void lanes_that_run_out_of_room_give_the_same_too(void **state) {
  (void)state;
  uint64_t expected = run_horde(1, ROOMY, step_plainly).hash;
  for (int lanes = 1; lanes <= 3; lanes++) {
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
