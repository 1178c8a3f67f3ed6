// The workloads as plain C with every leaf inlined: the limit that a data-driven runtime can approach.
#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define RULES 48
#define OPTIONS 8

typedef enum small_act { RESTING, WALKING, SWINGING, DASHING, MENDING, SMALL_ACTS } small_act;

static const uint8_t SMALL_TICKS[SMALL_ACTS] = {30, 20, 10, 15, 5};

typedef struct fighter {
  uint8_t act, ticks_left;
  uint8_t hp, target_hp;
} fighter;

typedef struct crowd {
  uint32_t count, tick, checksum;
  uint32_t *randoms;
  fighter *fighters;
  bk_name small_acts[SMALL_ACTS], acts[RULES], idle;
} crowd;

static small_act act_after(small_act act, uint32_t b) {
  if (act != RESTING) return act == WALKING ? SWINGING : RESTING;
  if (b < 100) return WALKING;
  if (b < 200) return DASHING;
  return b < 240 ? MENDING : RESTING;
}

static uint32_t tick_small(crowd self) {
  for (uint32_t i = 0; i < self.count; i++) {
    uint32_t r = self.randoms[i] = next_random(self.randoms[i]);
    fighter *own = &self.fighters[i];
    if (!own->hp || !own->target_hp || --own->ticks_left) continue;
    own->act = (uint8_t)act_after(own->act, r >> 24);
    own->ticks_left = SMALL_TICKS[own->act];
    if (own->act != RESTING) self.checksum = add_act(self.checksum, self.tick, i, self.small_acts[own->act]);
  }
  return self.checksum;
}

static uint32_t tick_watchful(crowd self) {
  for (uint32_t i = 0; i < self.count; i++) {
    self.fighters[i].hp = self.fighters[i].target_hp = (uint8_t)health_at(self.tick);
  }
  return tick_small(self);
}

// The rules are tried one by one, as a tree tries them. A real tree's rules do not reduce to a table.
static uint32_t tick_wide(crowd self) {
  for (uint32_t i = 0; i < self.count; i++) {
    uint32_t r = self.randoms[i] = next_random(self.randoms[i]);
    uint32_t rule = 0;
    while (rule < RULES && !(r >> 24 == rule && r >> 23 & 1)) rule++;
    self.checksum = add_act(self.checksum, self.tick, i, rule < RULES ? self.acts[rule] : self.idle);
  }
  return self.checksum;
}

// The language's allowance for multiplying four scores together.
static double compensated(double score) {
  return score + score * (1 - score) * 0.75;
}

static double score_option(const double *bytes, int option) {
  int step = option < 4 ? 1 : 3;
  double linear = (bytes[option % 4] + 1) / 257;
  double root = (bytes[(option + step) % 4] + 1) / 257;
  double logistic = 1 / (1 + exp((100 + 8 * option - bytes[(option + 2 * step) % 4]) * 0.04));
  double falling = (256 - bytes[(option + 3 * step) % 4]) / 257;
  return compensated(linear) * compensated(root * root) * compensated(logistic) * compensated(falling);
}

static uint32_t tick_utility(crowd self) {
  for (uint32_t i = 0; i < self.count; i++) {
    uint32_t r = self.randoms[i] = next_random(self.randoms[i]);
    double bytes[4] = {r & 255, r >> 8 & 255, r >> 16 & 255, r >> 24};
    double best = 0;
    int chosen = 0;
    for (int option = 0; option < OPTIONS; option++) {
      double score = score_option(bytes, option);
      if (score > best) chosen = option;
      if (score > best) best = score;
    }
    self.checksum = add_act(self.checksum, self.tick, i, self.acts[chosen]);
  }
  return self.checksum;
}

static crowd make_crowd(uint32_t count) {
  crowd self = {.count = count,
                .randoms = allocate(count, sizeof(uint32_t)),
                .fighters = allocate(count, sizeof(fighter)),
                .small_acts = {0, bk_name_of("walk"), bk_name_of("swing"), bk_name_of("dash"), bk_name_of("mend")},
                .idle = bk_name_of("idle")};
  for (int i = 0; i < RULES; i++) {
    char name[16];
    snprintf(name, sizeof name, "act%d", i);
    self.acts[i] = bk_name_of(name);
  }
  for (uint32_t i = 0; i < count; i++) {
    self.randoms[i] = first_random(i);
    self.fighters[i] = (fighter){RESTING, (uint8_t)(SMALL_TICKS[RESTING] + 1), 100, 100};
  }
  return self;
}

reading run_crowd_by_hand(crowd_plan plan) {
  static uint32_t (*const ticks[WORKLOAD_COUNT])(crowd) = {tick_small, tick_watchful, tick_wide, tick_utility};
  crowd self = make_crowd(plan.agents);
  reading result = {.units = (uint64_t)plan.agents * plan.ticks, .bytes = plan.kind < WIDE ? sizeof(fighter) : 0};
  self.checksum = ticks[plan.kind](self);
  start_meter(&result);
  for (self.tick = 1; self.tick <= plan.ticks; self.tick++) self.checksum = ticks[plan.kind](self);
  stop_meter(&result);
  result.checksum = self.checksum;
  free(self.randoms);
  free(self.fighters);
  return result;
}
