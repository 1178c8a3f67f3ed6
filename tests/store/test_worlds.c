// Snapshots, saves, reloads and recordings of a game's own world, through the public API.
#include "game.h"

#include "base/maths.h"

#define TICKS 900
#define SEEDS 6

static bk_program *program;

typedef void interruption(crowd *game);

static void load_afresh(crowd *game) {
  bytes save = save_of(game->world);
  free(game->world);
  game->world = crowd_world(program, 999);
  assert_int_equal(bk_world_load(game->world, save.data, save.size), BK_OK);
  assert_same_and_free(save_of(game->world), save);
}

static void roll_back(crowd *game) {
  size_t size = 0;
  assert_int_equal(bk_world_snapshot(game->world, NULL, 0, &size), BK_ERROR_NO_SPACE);
  void *snapshot = malloc(size);
  assert_int_equal(bk_world_snapshot(game->world, snapshot, size, &size), BK_OK);
  crowd ahead = *game;
  run_crowd(&ahead, game->tick + 5);
  assert_int_equal(bk_world_restore(game->world, snapshot, size), BK_OK);
  free(snapshot);
}

static void reload(crowd *game) {
  static uint8_t scratch[1 << 16];
  bk_world *fresh = crowd_world(program, 999);
  assert_int_equal(bk_world_reload(fresh, game->world, scratch, sizeof scratch), BK_OK);
  free(game->world);
  game->world = fresh;
}

// The first seed is interrupted at every tick, and the others at random ones.
static void check_crowd(interruption *interrupt) {
  for (uint64_t seed = 0; seed < SEEDS; seed++) {
    crowd whole = {.world = crowd_world(program, seed)};
    crowd broken = {.world = crowd_world(program, seed)};
    uint64_t luck = seed;
    while (whole.tick < TICKS) {
      interrupt(&broken);
      run_crowd(&whole, whole.tick + 1 + (uint32_t)(bki_draw(&luck) * (double)seed * 20));
      run_crowd(&broken, whole.tick);
      if (whole.hash != broken.hash || whole.intent_hash != broken.intent_hash) {
        fail_msg("seed %d differs by tick %d", (int)seed, (int)whole.tick);
      }
    }
    assert_same_and_free(save_of(whole.world), save_of(broken.world));
    free(whole.world);
    free(broken.world);
  }
}

static void a_save_loads_into_a_fresh_world(void **state) {
  (void)state;
  check_crowd(load_afresh);
}

static void a_snapshot_rolls_back(void **state) {
  (void)state;
  check_crowd(roll_back);
}

static void reloading_the_same_text_changes_nothing(void **state) {
  (void)state;
  check_crowd(reload);
}

static void a_snapshot_of_another_world_is_refused(void **state) {
  (void)state;
  static uint8_t snapshot[1 << 16];
  bk_program *one = program_of("enemy E { brain { wait 1s } }");
  bk_program *other = program_of("enemy E { brain { wait 2s } }");
  bk_world *from = world_of(one, NULL);
  bk_world *twin = world_of(one, NULL);
  bk_world *stranger = world_of(other, NULL);
  size_t size = 0;
  bk_agent agent = add_agent(from, "E");
  assert_int_equal(bk_world_snapshot(from, snapshot, sizeof snapshot, &size), BK_OK);
  assert_int_equal(bk_world_restore(stranger, snapshot, size), BK_ERROR_MISMATCH);
  assert_int_equal(bk_world_restore(twin, snapshot, size - 1), BK_ERROR_CUT_OFF);
  assert_int_equal(bk_world_next_changed(twin, 0), 0);
  assert_int_equal(bk_world_restore(twin, snapshot, size), BK_OK);
  assert_int_equal(bk_world_next_changed(twin, 0), agent);
  free(from);
  free(twin);
  free(stranger);
  bk_program_free(one);
  bk_program_free(other);
}

static void nothing_is_copied_in_mid_step_or_with_events_unread(void **state) {
  (void)state;
  static uint8_t buffer[1 << 16];
  bk_world *world = world_of(program, NULL);
  size_t size = 0;
  add_agent(world, "Sentry");
  bytes save = save_of(world);
  bk_world_begin(world);
  assert_int_equal(bk_world_save(world, buffer, sizeof buffer, &size), BK_ERROR_ORDER);
  assert_int_equal(bk_world_load(world, save.data, save.size), BK_ERROR_ORDER);
  assert_int_equal(bk_world_step(world), BK_OK);
  assert_int_equal(bk_world_save(world, buffer, sizeof buffer, &size), BK_EVENTS_FULL);
  assert_int_equal(bk_world_record(world, buffer, sizeof buffer), BK_EVENTS_FULL);
  assert_int_equal(bk_world_load(world, save.data, save.size), BK_OK);
  assert_int_equal(hash_events(world, 0), 0);
  free(save.data);
  free(world);
}

static void a_nan_is_saved_alike_whatever_its_bits(void **state) {
  (void)state;
  bk_world *world = crowd_world(program, 1);
  add_agent(world, "Imp");
  bytes before = save_of(world);
  memset(bk_world_staging(world, bk_name_of("alarm")), 0xFF, sizeof(double));
  assert_same_and_free(save_of(world), before);
  free(world);
}

// It starts in mid-game, moves to a larger buffer, and goes through each way of replacing the state.
static bytes record_a_game(uint64_t *hash, bytes *last_state) {
  static uint8_t small[1 << 17];
  static uint8_t large[1 << 21];
  crowd game = {.world = crowd_world(program, 5)};
  run_crowd(&game, 50);
  game.hash = 0;
  assert_int_equal(bk_world_record(game.world, small, sizeof small), BK_OK);
  run_crowd(&game, 100);
  assert_int_equal(bk_world_record(game.world, large, 100), BK_ERROR_NO_SPACE);
  assert_int_equal(bk_world_record(game.world, large, sizeof large), BK_OK);
  memset(small, 0, sizeof small);
  roll_back(&game);
  run_crowd(&game, 300);
  reload(&game);
  run_crowd(&game, TICKS);
  size_t size = 0;
  assert_int_equal(bk_world_recording(game.world, &size), BK_OK);
  *hash = game.hash;
  *last_state = save_of(game.world);
  free(game.world);
  return copy_of(large, size);
}

static int count_decisions(bk_replay *replay, uint32_t ticks) {
  int count = 0;
  bk_event event = {.size = sizeof event};
  for (uint32_t end = bk_replay_tick(replay) + ticks; bk_replay_tick(replay) < end;) {
    assert_in_range(bk_replay_step(replay), BK_OK, BK_EVENTS_FULL);
    while (bk_world_next_event(bk_replay_world(replay), &event)) count += event.kind == BK_EVENT_DECISION;
  }
  return count;
}

static void a_recording_replays_at_every_level_of_explaining(void **state) {
  (void)state;
  uint64_t recorded_hash = 0;
  bytes last_state;
  bytes recording = record_a_game(&recorded_hash, &last_state);
  for (bk_explain explain = BK_EXPLAIN_NOTHING; explain <= BK_EXPLAIN_STATEMENTS; explain++) {
    bk_replay *replay = NULL;
    uint64_t hash = 0;
    assert_int_equal(open_replay(recording, explain, &replay), BK_OK);
    assert_int_equal(count_decisions(replay, 100) > 0, explain != BK_EXPLAIN_NOTHING);
    assert_int_equal(bk_replay_seek(replay, 20), BK_OK);
    assert_int_equal(bk_replay_seek(replay, 700), BK_OK);
    assert_int_equal(bk_replay_seek(replay, 0), BK_OK);
    assert_int_equal(replay_to_end(replay, &hash), BK_FINISHED);
    assert_int_equal(hash, recorded_hash);
    assert_int_equal(bk_replay_tick(replay), bk_replay_length(replay));
    if (explain == BK_EXPLAIN_NOTHING) assert_same_and_free(save_of(bk_replay_world(replay)), last_state);
    bk_replay_free(replay);
  }
  free(recording.data);
}

#define CHATTERERS 6000

// Their events overflow a lane, or else fit in each but not when merged. The game answers while the step is paused.
static bytes record_chatter(int lanes, double rate, uint64_t *hash) {
  bk_program *chatter = program_of("enemy E { event ping(n = 0); on ping { emit(\"heard\", n: ping.n) }\n"
                                   "  brain { raise ping(n: 1); wait 1f } }");
  bk_world_def def = bk_world_def_default();
  def.max_agents = CHATTERERS;
  def.max_queued = 1 << 20;
  def.lanes = lanes;
  def.event_bytes = 200000;
  bk_world *world = world_of(chatter, &def);
  static bk_agent agents[CHATTERERS];
  for (int i = 0; i < CHATTERERS; i++) bk_agent_set_rate(world, agents[i] = add_agent(world, "E"), rate);
  bytes recording = {malloc(8 << 20), 0};
  assert_int_equal(bk_world_record(world, recording.data, 8 << 20), BK_OK);
  int pauses = 0;
  for (int calls = 0; calls - pauses < 4; calls++) {
    bool is_paused = bk_world_step(world) == BK_EVENTS_FULL;
    pauses += is_paused;
    *hash = hash_events(world, *hash);
    for (int i = 0; is_paused && pauses < 9 && i < CHATTERERS; i++) {
      bk_agent_raise(world, agents[i], bk_name_of("ping"), &(bk_value){.name = bk_name_of("n"), .x = 2}, 1);
    }
  }
  assert_true(pauses > 0);
  assert_int_equal(bk_world_recording(world, &recording.size), BK_OK);
  free(world);
  bk_program_free(chatter);
  return recording;
}

static void calls_during_a_pause_replay_at_the_same_point(void **state) {
  (void)state;
  for (int variant = 0; variant < 4; variant++) {
    uint64_t recorded_hash = 0;
    uint64_t hash = 0;
    bytes recording = record_chatter(variant & 1 ? 8 : 1, variant & 2 ? 4 : 1, &recorded_hash);
    bk_replay *replay = NULL;
    assert_int_equal(open_replay(recording, BK_EXPLAIN_STATEMENTS, &replay), BK_OK);
    assert_int_equal(replay_to_end(replay, &hash), BK_FINISHED);
    assert_int_equal(hash, recorded_hash);
    bk_replay_free(replay);
    free(recording.data);
  }
}

static void a_full_buffer_leaves_a_shorter_whole_recording(void **state) {
  (void)state;
  bytes recording = {malloc(9000), 0};
  crowd game = {.world = crowd_world(program, 1)};
  assert_int_equal(bk_world_record(game.world, recording.data, 100), BK_ERROR_NO_SPACE);
  assert_int_equal(bk_world_recording(game.world, &recording.size), BK_ERROR_ORDER);
  assert_int_equal(bk_world_record(game.world, recording.data, 9000), BK_OK);
  run_crowd(&game, 200);
  assert_int_equal(bk_world_recording(game.world, &recording.size), BK_ERROR_NO_SPACE);
  bk_replay *replay = NULL;
  assert_int_equal(open_replay(recording, BK_EXPLAIN_NOTHING, &replay), BK_OK);
  assert_int_equal(replay_to_end(replay, &game.hash), BK_FINISHED);
  assert_in_range(bk_replay_length(replay), 10, 100);
  bk_replay_free(replay);
  free(game.world);
  free(recording.data);
}

// The file here stands in for another release's standard library.
static void a_recording_brings_its_own_std_and_settings(void **state) {
  (void)state;
  static uint8_t buffer[1 << 14];
  static const char old_std[] = "enemy Relic { param age = 1; brain { wait } }";
  bk_compile_def def = bk_compile_def_default();
  def.sources = &(bk_source){"melee", NULL, 0};
  def.files = &(bk_source){"<std>/melee.boss", old_std, sizeof old_std - 1};
  def.settings = (const char *const[]){"age=7"};
  def.source_count = def.file_count = def.setting_count = 1;
  def.tick_rate = 25;
  bk_program *old = NULL;
  assert_int_equal(bk_compile(&def, &old), BK_OK);
  bk_world *world = world_of(old, NULL);
  bk_agent relic = add_agent(world, "Relic");
  bytes recording = {buffer, 0};
  assert_int_equal(bk_world_record(world, buffer, sizeof buffer), BK_OK);
  assert_int_equal(bk_world_recording(world, &recording.size), BK_OK);
  free(world);
  bk_program_free(old);

  bk_replay *replay = NULL;
  bk_value age;
  assert_int_equal(open_replay(recording, BK_EXPLAIN_NOTHING, &replay), BK_OK);
  assert_int_equal(bk_agent_get(bk_replay_world(replay), relic, bk_name_of("age"), &age), BK_OK);
  assert_true(age.x == 7);
  assert_int_equal(bk_program_tick_rate(bk_replay_program(replay, 0)), 25);
  bk_replay_free(replay);
}

static void a_replay_names_the_first_tick_that_differs(void **state) {
  (void)state;
  static uint8_t buffer[1 << 14];
  bk_program *clock = program_of("enemy Clock { var n = 0; brain { wait 10f; emit(\"tock\", n: n) } }");
  bk_world *world = world_of(clock, NULL);
  bk_agent agent = add_agent(world, "Clock");
  bytes recording = {buffer, 0};
  assert_int_equal(bk_world_record(world, buffer, sizeof buffer), BK_OK);
  for (int i = 0; i < 30; i++) bk_world_step(world);
  assert_int_equal(bk_world_recording(world, &recording.size), BK_OK);

  bk_replay *replay = NULL;
  assert_int_equal(open_replay(recording, BK_EXPLAIN_NOTHING, &replay), BK_OK);
  assert_int_equal(bk_replay_seek(replay, 13), BK_OK);
  bk_agent_set(bk_replay_world(replay), agent, (bk_value){.name = bk_name_of("n"), .x = 1});
  assert_int_equal(bk_replay_seek(replay, 30), BK_ERROR_DIVERGED);
  assert_int_equal(bk_replay_tick(replay), 20);
  assert_int_equal(bk_replay_step(replay), BK_ERROR_DIVERGED);
  assert_int_equal(bk_replay_seek(replay, 0), BK_OK);
  assert_int_equal(bk_replay_seek(replay, 30), BK_OK);
  bk_replay_free(replay);
  free(world);
  bk_program_free(clock);
}

static void a_snapshot_waits_for_events_and_a_restore_for_the_step(void **state) {
  (void)state;
  bk_program *own = program_of("enemy Crier { brain { emit(\"cry\"); wait 1f } }");
  bk_world *world = world_of(own, NULL);
  add_agent(world, "Crier");
  size_t size = 0;
  bk_world_snapshot(world, NULL, 0, &size);
  void *snapshot = malloc(size);
  assert_int_equal(bk_world_snapshot(world, snapshot, size - 1, &size), BK_ERROR_NO_SPACE);
  assert_int_equal(bk_world_snapshot(world, snapshot, size, &size), BK_OK);
  assert_int_equal(bk_world_restore(world, snapshot, 1), BK_ERROR_CUT_OFF);
  assert_int_equal(bk_world_begin(world), BK_OK);
  assert_int_equal(bk_world_restore(world, snapshot, size), BK_ERROR_ORDER);
  assert_int_equal(bk_world_run(world, 0), BK_OK);
  assert_int_equal(bk_world_end(world), BK_OK);
  assert_int_equal(bk_world_snapshot(world, snapshot, size, &size), BK_EVENTS_FULL);
  assert_int_equal(bk_world_reload(world, world, snapshot, size), BK_ERROR_ARGUMENT);
  free(snapshot);
  free(world);
  bk_program_free(own);
}

static void a_point_that_the_game_set_as_a_param_is_saved(void **state) {
  (void)state;
  bk_program *own = program_of("enemy Sentry { param post = point(1, 2); brain { go_to(post) } }");
  bk_world *world = world_of(own, NULL);
  bk_agent guard = add_agent(world, "Sentry");
  assert_int_equal(bk_world_set_param(world, bk_name_of("Sentry"), (bk_value){bk_name_of("post"), .x = 3, .y = 4}),
                   BK_OK);
  bytes save = save_of(world);
  free(world);
  world = world_of(own, NULL);
  assert_int_equal(bk_world_load(world, save.data, save.size), BK_OK);
  bk_value post = agent_value(world, guard, "post");
  assert_true(post.x == 3 && post.y == 4);
  free(save.data);
  free(world);
  bk_program_free(own);
}

static void a_replay_refuses_what_it_cannot_do(void **state) {
  (void)state;
  static uint8_t buffer[1 << 16];
  bk_program *own = program_in_file(FIXTURES "crowd.boss");
  bytes recording = record_crowd(own, 3);
  bk_replay *replay = NULL;
  assert_int_equal(open_replay(recording, BK_EXPLAIN_STATEMENTS + 1, &replay), BK_ERROR_ARGUMENT);
  assert_int_equal(open_replay(recording, BK_EXPLAIN_NOTHING, &replay), BK_OK);
  assert_int_equal(bk_replay_seek(replay, bk_replay_length(replay) + 1), BK_ERROR_ARGUMENT);
  assert_int_equal(bk_replay_seek(replay, 0), BK_OK);
  assert_null(bk_replay_program(replay, -1));
  assert_int_equal(bk_world_record(bk_replay_world(replay), buffer, sizeof buffer), BK_ERROR_ORDER);
  assert_int_equal(bk_link_open(bk_replay_world(replay), NULL, false, NULL, 0), BK_ERROR_ORDER);
  assert_int_equal(replay_to_end(replay, &(uint64_t){0}), BK_FINISHED);
  bk_replay_free(replay);
  free(recording.data);
  bk_program_free(own);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_save_loads_into_a_fresh_world),
      cmocka_unit_test(a_snapshot_rolls_back),
      cmocka_unit_test(reloading_the_same_text_changes_nothing),
      cmocka_unit_test(a_snapshot_of_another_world_is_refused),
      cmocka_unit_test(nothing_is_copied_in_mid_step_or_with_events_unread),
      cmocka_unit_test(a_nan_is_saved_alike_whatever_its_bits),
      cmocka_unit_test(a_recording_replays_at_every_level_of_explaining),
      cmocka_unit_test(calls_during_a_pause_replay_at_the_same_point),
      cmocka_unit_test(a_full_buffer_leaves_a_shorter_whole_recording),
      cmocka_unit_test(a_recording_brings_its_own_std_and_settings),
      cmocka_unit_test(a_replay_names_the_first_tick_that_differs),
      cmocka_unit_test(a_snapshot_waits_for_events_and_a_restore_for_the_step),
      cmocka_unit_test(a_point_that_the_game_set_as_a_param_is_saved),
      cmocka_unit_test(a_replay_refuses_what_it_cannot_do),
  };
  program = program_in_file(FIXTURES "crowd.boss");
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  bk_program_free(program);
  return failures;
}
