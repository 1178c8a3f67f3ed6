// The progress bar, which only a terminal gets, and Ctrl-C.
#include "balancing.h"

#include <inttypes.h>
#include <signal.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

#define BAR_COLUMNS 30
#define REDRAW_SECONDS 0.1
#define LINE_COLUMNS 78

static atomic_bool is_stopped;
static struct {
  bool is_wanted, is_shown;
  const char *label;
  uint64_t done, total;
  double drawn_at;
} bar;

// Some ways of stopping a job signal both it and its group, so a second signal must do no more than the first.
static void stop(int number) {
  signal(number, stop);
  is_stopped = true;
}

static double seconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void draw(uint64_t done) {
  fprintf(stderr, "\r%-12.12s ", bar.label);
  if (bar.total > 0) {
    int filled = (int)(BAR_COLUMNS * (done < bar.total ? done : bar.total) / bar.total);
    fprintf(stderr, "[%.*s%*s] %" PRIu64 " of %" PRIu64 " fights ", filled, "##############################",
            BAR_COLUMNS - filled, "", done, bar.total);
  } else {
    fprintf(stderr, "%" PRIu64 " fights ", done);
  }
  bar.is_shown = true;
}

static bool goes_on(uint64_t begun) {
  if (bar.is_wanted && bar.label && seconds_now() >= bar.drawn_at + REDRAW_SECONDS) {
    draw(bar.done + begun);
    bar.drawn_at = seconds_now();
  }
  return !is_stopped;
}

bool cli_read_run(const cli_args *args, uint64_t usual_fights, lab_run *out) {
  *out = (lab_run){.count = usual_fights, .goes_on = goes_on};
  uint64_t threads = 0;
  if (!cli_seed(args, &out->seed) || !cli_whole_number(args, &CLI_FIGHTS, 1, CLI_MOST_FIGHTS, &out->count) ||
      !cli_whole_number(args, &CLI_THREADS, 1, LAB_MAX_THREADS, &threads)) {
    return false;
  }
  out->threads = (int)threads;
  bar.is_wanted = isatty(STDERR_FILENO);
  signal(SIGINT, stop);
  return true;
}

void cli_show_progress(const char *label, uint64_t done, uint64_t total) {
  bar.label = label;
  bar.done = done;
  bar.total = total;
}

void cli_hide_progress(void) {
  if (bar.is_shown) fprintf(stderr, "\r%*s\r", LINE_COLUMNS, "");
  bar.is_shown = false;
}

bool cli_is_stopped(void) {
  return is_stopped;
}
