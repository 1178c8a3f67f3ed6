// The simulator's 95% interval covers a known rate in about 95% of batches.
#include "lab/stats.h"
#include "trial.h"

static void the_interval_covers_a_known_rate(void **state) {
  (void)state;
  enum { BATCHES = 1000, BATCH_SIZE = 200 };
  const int percents[] = {10, 40, 85};
  for (size_t i = 0; i < COUNT_OF(percents); i++) {
    trial t = trial_open(trial_format("enemy E { brain { if chance(%d%%) { emit(\"win\") } } }", percents[i]));
    int covered = 0;
    for (int batch = 0; batch < BATCHES; batch++, t.count = 0) {
      trial_run(&t, BATCH_SIZE);
      lab_interval rate = lab_share_interval((uint64_t)t.count, BATCH_SIZE);
      covered += rate.low <= percents[i] / 100.0 && percents[i] / 100.0 <= rate.high;
    }
    assert_in_range(covered, 925, 975);
    trial_close(&t);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(the_interval_covers_a_known_rate)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
