// Moves that an animation times.
#include "scene.h"

#define MOST_STAGES 16

static const char text[] =
    "enemy Knight {\n"
    "  param rest = 0.4s in 0s..1s\n"
    "  input is_close = false\n"
    "  move cut { windup 0.5s until is_close; active 1f { hit(circle(3), damage: 10) }; recover rest }\n"
    "  move flurry { windup 0.2s; repeat 3 { active 2f { hit(circle(3), damage: 1) }; recover 5f }\n"
    "    recover 0.2s..0.4s }\n"
    "  move reel { recover 0.2s }\n"
    "  on hurt { interrupt reel }\n"
    "  brain { cut; wait }\n"
    "}\n"
    "enemy Dervish : Knight { brain { flurry; wait } }\n";

typedef struct game {
  scene scene;
  bk_fighter knight, hero;
  uint32_t serial; // Of the first move, which is animated.
  int tick, stage_count;
  int ends[MOST_STAGES]; // The tick on which each stage that it went through gave way to what came next.
} game;

static void run_ticks(game *self, int count) {
  bk_world *world = self->scene.world;
  for (; count > 0; count--, self->tick++) {
    assert_int_equal(bk_combat_step(world), BK_OK);
    for (bk_happening it = {.size = sizeof it}; bk_combat_next_happening(world, &it);) {
      bk_event_kind kind = it.event ? it.event->kind : 0;
      if (kind == BK_EVENT_MOVE_BEGAN && !self->serial) {
        self->serial = it.event->serial;
        assert_int_equal(bk_fighter_animate(world, it.actor, self->serial), BK_OK);
      }
      if (self->tick && (kind == BK_EVENT_STAGE_BEGAN || kind == BK_EVENT_MOVE_ENDED))
        self->ends[self->stage_count++] = self->tick;
    }
  }
}

// Its move has just begun.
static game game_of(const char *enemy) {
  game self = {.scene = scene_of(text, true)};
  self.knight = enter(&self.scene, enemy, 0, 0);
  self.hero = enter(&self.scene, NULL, 2, 0);
  run_ticks(&self, 1);
  assert_true(self.serial);
  return self;
}

static bk_result mark(const game *self, int stage) {
  return bk_fighter_mark(self->scene.world, self->knight, self->serial, stage);
}

static int stage_of(const game *self) {
  return info_of(&self->scene, self->knight).stage_index;
}

// The first two fall within one frame of 120 ms, and the middle stage is written as one tick.
static const double cut_markers[] = {0.77, 0.82, 1.5};

static void no_frame_rate_loses_or_misplaces_a_marker(void **state) {
  (void)state;
  for (size_t i = 0; i < RATE_COUNT * 20; i++) {
    game self = game_of("Knight");
    frames clock = {frame_rates[i % RATE_COUNT], 0.12, i};
    double longest = clock.rate == VARYING ? clock.hitch : 1 / clock.rate;
    int passed = 0;
    for (double time = 0; time < 2;) {
      double seconds = next_frame(&clock);
      time += seconds;
      while (passed < 3 && time >= cut_markers[passed]) assert_int_equal(mark(&self, passed++), BK_OK);
      run_ticks(&self, bk_combat_advance(self.scene.world, seconds));
    }
    assert_int_equal(self.stage_count, 3);
    for (int n = 0; n < 3; n++) assert_near(self.ends[n] / 60.0, cut_markers[n], longest + 1 / 60.0);
    assert_near(info_of(&self.scene, self.hero).hp, 90, 0);
    end_scene(&self.scene);
  }
}

// The way that docs/decisions-alone.md gives for a game without the combat layer.
static void the_brain_alone_loses_none_if_the_game_counts_them(void **state) {
  (void)state;
  for (size_t i = 0; i < RATE_COUNT * 20; i++) {
    scene self = scene_of(text, false);
    bk_agent_def def = bk_agent_def_default();
    def.enemy = bk_name_of("Knight");
    bk_agent knight = 0;
    assert_int_equal(bk_agent_add(self.world, &def, &knight), BK_OK);
    frames clock = {frame_rates[i % RATE_COUNT], 0.12, i};
    double longest = clock.rate == VARYING ? clock.hitch : 1 / clock.rate;
    int stages_begun = 0, markers_passed = 0, ended = 0;
    uint32_t stage_serial = 0;
    double time = 0;
    for (int tick = 0; tick < 120; tick++) {
      while (time < tick / 60.0) time += next_frame(&clock);
      while (markers_passed < 3 && time >= cut_markers[markers_passed]) markers_passed++;
      if (markers_passed >= stages_begun) bk_agent_report(self.world, knight, stage_serial, BK_REPORT_SUCCEEDED);
      bk_world_step(self.world);
      for (bk_event event = {.size = sizeof event}; bk_world_next_event(self.world, &event);) {
        if (tick && (event.kind == BK_EVENT_STAGE_BEGAN || event.kind == BK_EVENT_MOVE_ENDED))
          assert_near(tick / 60.0, cut_markers[ended++ % 3], longest + 1 / 60.0);
        if (event.kind != BK_EVENT_STAGE_BEGAN) continue;
        bk_agent_report(self.world, knight, stage_serial = event.serial, BK_REPORT_HOLD);
        stages_begun++;
      }
    }
    assert_int_equal(ended, 3);
    end_scene(&self);
  }
}

static void markers_of_one_frame_queue_through_a_repeat(void **state) {
  (void)state;
  static const int order[] = {0, 1, 2, 1, 2, 1, 2, 3};
  for (int slowness = 1; slowness <= 4; slowness++) {
    game self = game_of("Dervish");
    bk_agent_set_rate(self.scene.world, info_of(&self.scene, self.knight).agent, 1.0 / slowness);
    for (int n = 0; n < 8; n++) assert_int_equal(mark(&self, order[n]), BK_OK);
    run_ticks(&self, 8 * slowness + 1);
    assert_int_equal(self.stage_count, 8);
    assert_near(info_of(&self.scene, self.hero).hp, 97, 0);
    end_scene(&self.scene);
  }
}

static void a_slowed_fighter_keeps_the_marker_of_its_next_round(void **state) {
  (void)state;
  game self = game_of("Dervish");
  bk_agent_set_rate(self.scene.world, info_of(&self.scene, self.knight).agent, 0.25);
  static const int order[] = {0, 1, 2, 1};
  for (int n = 0; n < 4; n++) assert_int_equal(mark(&self, order[n]), BK_OK);
  run_ticks(&self, 100);
  assert_int_equal(self.stage_count, 4);
  assert_int_equal(stage_of(&self), 2);
  end_scene(&self.scene);
}

static void a_marker_ends_only_the_stage_that_it_names_and_those_before(void **state) {
  (void)state;
  game self = game_of("Knight");
  run_ticks(&self, 200);
  assert_int_equal(stage_of(&self), 0);
  assert_int_equal(mark(&self, 1), BK_OK);
  run_ticks(&self, 200);
  assert_int_equal(stage_of(&self), 2);
  assert_near(info_of(&self.scene, self.hero).hp, 90, 0);
  end_scene(&self.scene);
}

static void a_late_or_repeated_marker_ends_nothing(void **state) {
  (void)state;
  game self = game_of("Knight");
  bk_agent_set(self.scene.world, info_of(&self.scene, self.knight).agent,
               (bk_value){.name = bk_name_of("is_close"), .x = 1});
  run_ticks(&self, 5);
  assert_int_equal(stage_of(&self), 1);
  for (int i = 0; i < 40; i++) assert_int_equal(mark(&self, 0), BK_OK);
  run_ticks(&self, 5);
  assert_int_equal(stage_of(&self), 1);
  for (int i = 0; i < 2; i++) assert_int_equal(mark(&self, 1), BK_OK);
  run_ticks(&self, 100);
  assert_int_equal(stage_of(&self), 2);
  end_scene(&self.scene);
}

static void the_markers_of_an_interrupted_move_do_not_reach_the_next(void **state) {
  (void)state;
  game self = game_of("Knight");
  bk_strike blow = {.size = sizeof blow, .damage = 1, .victim = self.knight};
  assert_int_equal(bk_fighter_strike(self.scene.world, self.hero, &blow), BK_OK);
  run_ticks(&self, 1);
  assert_int_equal(mark(&self, 2), BK_OK);
  run_ticks(&self, 1);
  assert_int_equal(info_of(&self.scene, self.knight).move, bk_name_of("reel"));
  assert_int_equal(mark(&self, 0), BK_ERROR_STALE);
  run_ticks(&self, 11);
  assert_int_equal(info_of(&self.scene, self.knight).move, bk_name_of("reel"));
  run_ticks(&self, 1);
  assert_int_not_equal(info_of(&self.scene, self.knight).move, bk_name_of("reel"));
  end_scene(&self.scene);
}

static void a_held_stage_goes_by_its_written_time_and_then_stays_at_its_end(void **state) {
  (void)state;
  game self = game_of("Knight");
  for (int frame = 1; frame <= 144; frame++) {
    run_ticks(&self, bk_combat_advance(self.scene.world, 1.0 / 144));
    assert_near(info_of(&self.scene, self.knight).progress, fmin(frame / 72.0, 1), 1e-6);
  }
  assert_int_equal(stage_of(&self), 0);
  end_scene(&self.scene);
}

static void a_game_lists_the_stages_of_a_move(void **state) {
  (void)state;
  scene self = scene_of(text, false);
  const struct {
    const char *move;
    int index, line;
    bk_stage stage;
    double duration;
  } rows[] = {{"cut", 0, 4, BK_STAGE_WINDUP, 0.5},
              {"cut", 1, 4, BK_STAGE_ACTIVE, 1.0 / 60},
              {"cut", 2, 4, BK_STAGE_RECOVER, 0.4},
              {"flurry", 2, 5, BK_STAGE_RECOVER, 5.0 / 60},
              {"flurry", 3, 6, BK_STAGE_RECOVER, -1}};
  bk_stage_info info = {.size = sizeof info};
  bk_name dervish = bk_name_of("Dervish");
  for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
    assert_true(bk_program_stage(self.program, dervish, bk_name_of(rows[i].move), rows[i].index, &info));
    assert_int_equal(info.stage, rows[i].stage);
    assert_int_equal(info.place.line, rows[i].line);
    assert_near(info.duration, rows[i].duration, 1e-12);
  }
  assert_false(bk_program_stage(self.program, dervish, bk_name_of("cut"), 3, &info));
  assert_false(bk_program_stage(self.program, dervish, bk_name_of("cut"), -1, &info));
  assert_false(bk_program_stage(self.program, dervish, bk_name_of("yawn"), 0, &info));
  assert_false(bk_program_stage(self.program, bk_name_of("Nobody"), bk_name_of("cut"), 0, &info));
  end_scene(&self);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(no_frame_rate_loses_or_misplaces_a_marker),
      cmocka_unit_test(the_brain_alone_loses_none_if_the_game_counts_them),
      cmocka_unit_test(markers_of_one_frame_queue_through_a_repeat),
      cmocka_unit_test(a_slowed_fighter_keeps_the_marker_of_its_next_round),
      cmocka_unit_test(a_marker_ends_only_the_stage_that_it_names_and_those_before),
      cmocka_unit_test(a_late_or_repeated_marker_ends_nothing),
      cmocka_unit_test(the_markers_of_an_interrupted_move_do_not_reach_the_next),
      cmocka_unit_test(a_held_stage_goes_by_its_written_time_and_then_stays_at_its_end),
      cmocka_unit_test(a_game_lists_the_stages_of_a_move),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
