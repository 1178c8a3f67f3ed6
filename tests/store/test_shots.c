// Shots that have a kind go on from a save, a snapshot or a reload at any tick; and they stay within their limits.
#include "skirmish.h"

#include "combat/swarm/swarm.h"

#define TICKS 600
#define SEEDS 3
#define ROOM 512

static bk_program *program, *again;
static int32_t room = ROOM;

static bk_world *walled_world(const bk_program *source, uint64_t seed) {
  bk_combat_def def = bk_combat_def_default();
  def.team_count = 2;
  def.max_shots = room;
  def.width = def.depth = 16;
  return combat_world_of(source, seed, &def);
}

static bk_world *begin_fight(const bk_program *source, uint64_t seed) {
  bk_world *world = walled_world(source, seed);
  add_fighter(world, "Pyre", 0, (bk_vec2){0, 2});
  add_fighter(world, "Dodger", 1, (bk_vec2){1, -3});
  add_fighter(world, "Dodger", 1, (bk_vec2){-4, 0});
  return world;
}

typedef struct tally {
  int fired, landed, emitted, no_room;
  int faults[BK_FAULT_TOO_MANY_SHOTS + 1];
} tally;

static tally run_for(bk_world *world, int ticks) {
  tally seen = {0};
  while (ticks--) {
    assert_int_equal(bk_combat_step(world), BK_OK);
    for (bk_happening it = {.size = sizeof it}; bk_combat_next_happening(world, &it);) {
      seen.landed += it.kind == BK_HAPPENING_LANDED;
      seen.no_room += it.kind == BK_HAPPENING_NO_ROOM && it.pool == BK_POOL_SHOTS;
      if (!it.event) continue;
      seen.fired += it.event->kind == BK_EVENT_FIRED;
      seen.emitted += it.event->kind == BK_EVENT_EMIT && it.event->name == bk_name_of("near");
      if (it.event->kind == BK_EVENT_FAULT) seen.faults[it.event->detail]++;
    }
  }
  return seen;
}

static int count_shots(const bk_world *world) {
  return bk_combat_shots(world, -1, NULL, NULL, NULL, 0);
}

static bk_world *load_afresh(bk_world *world) {
  bytes save = save_of(world);
  free(world);
  world = walled_world(again, 12345);
  assert_int_equal(bk_world_load(world, save.data, save.size), BK_OK);
  assert_same_and_free(save_of(world), save);
  return world;
}

static bk_world *roll_back(bk_world *world) {
  size_t size = 0;
  bk_world_snapshot(world, NULL, 0, &size);
  void *snapshot = malloc(size);
  assert_int_equal(bk_world_snapshot(world, snapshot, size, &size), BK_OK);
  run_for(world, 25);
  assert_int_equal(bk_world_restore(world, snapshot, size), BK_OK);
  free(snapshot);
  return world;
}

static bk_world *reload_as(bk_world *world, const bk_program *source) {
  bytes scratch = save_of(world);
  bk_world *next = walled_world(source, 0);
  assert_int_equal(bk_world_reload(next, world, scratch.data, scratch.size), BK_OK);
  free(world);
  free(scratch.data);
  return next;
}

static bk_world *reload(bk_world *world) {
  return reload_as(world, again);
}

static bk_world *keep_to_narrow_vectors(bk_world *world) {
  world->combat->has_wide_vectors = false;
  return world;
}

static void check_fights(bk_world *interrupt(bk_world *world)) {
  for (uint64_t seed = 1; seed <= SEEDS; seed++) {
    bk_world *whole = begin_fight(program, seed);
    bk_world *broken = begin_fight(program, seed);
    uint64_t luck = seed;
    int landed = 0;
    int emitted = 0;
    for (int tick = 0, more = 0; tick < TICKS; tick += more) {
      broken = interrupt(broken);
      more = 1 + (int)(bki_draw(&luck) * 8);
      tally seen = run_for(whole, more);
      assert_int_equal(run_for(broken, more).fired, seen.fired);
      if (bk_combat_hash(whole) != bk_combat_hash(broken)) fail_msg("seed %d differs after tick %d", (int)seed, tick);
      landed += seen.landed;
      emitted += seen.emitted;
    }
    assert_true(landed > 20 && emitted > 5);
    assert_same_and_free(save_of(whole), save_of(broken));
    free(whole);
    free(broken);
  }
}

static void a_save_loads_into_a_fresh_world(void **state) {
  (void)state;
  check_fights(load_afresh);
}

static void a_snapshot_rolls_back(void **state) {
  (void)state;
  check_fights(roll_back);
}

static void reloading_the_same_text_changes_nothing(void **state) {
  (void)state;
  check_fights(reload);
}

static void the_width_of_the_vectors_changes_nothing(void **state) {
  (void)state;
  check_fights(keep_to_narrow_vectors);
}

#define SHOOTER "enemy Pyre { brain { shoot(A); wait } }\nenemy Dodger { brain { wait } }\n"

// Returns what the edited text does in the second after the edit, and how many shots it then has.
static tally edit_in_flight(const char *edited_text, int *shots) {
  bk_program *before =
      program_of(SHOOTER "shot B { speed = 0 }\n"
                         "shot A { speed = 0; var n = 1; flight { n = 2; wait 20f; shoot(B, count: n) } }");
  bk_program *after = program_of(edited_text);
  bk_world *world = begin_fight(before, 1);
  run_for(world, 10);
  world = reload_as(world, after);
  tally seen = run_for(world, 60);
  *shots = count_shots(world);
  free(world);
  bk_program_free(before);
  bk_program_free(after);
  return seen;
}

static void an_edit_reaches_shots_in_flight(void **state) {
  (void)state;
  int shots = 0;
  const char *renumbered =
      SHOOTER "shot A { var more = 3; var n = 1; flight { n = 9; wait 20f; shoot(B, count: n + more) } }\n"
              "shot B { speed = 0 }";
  assert_int_equal(edit_in_flight(renumbered, &shots).fired, 5);
  assert_int_equal(shots, 6);
  assert_int_equal(edit_in_flight(SHOOTER "shot A { flight { repeat 2 { shoot(A); wait } } }", &shots).fired, 0);
  assert_int_equal(shots, 1);
  assert_int_equal(edit_in_flight("enemy Pyre { brain { wait } }\nenemy Dodger { brain { wait } }", &shots).fired, 0);
  assert_int_equal(shots, 0);
}

static void step_quietly(bk_world *world) {
  assert_int_equal(bk_world_step(world), BK_OK);
  hash_events(world, 0);
}

// With no combat layer there are no shots to count again, so the count itself has to be kept.
static void a_count_of_shots_lasts_without_the_layer(void **state) {
  (void)state;
  bk_program *own =
      program_of("shot A { }\nshot B { }\n"
                 "enemy Pyre { var a = 0; var b = 0\n"
                 " brain { shoot(A, count: 3); shoot(B); loop { a = shots(A); b = shots(B); wait 1f } } }");
  bk_world_def def = bk_world_def_default();
  bk_world *world = world_of(own, &def), *reloaded = world_of(own, &def);
  bk_agent pyre = add_agent(world, "Pyre");
  step_quietly(world);
  bytes save = save_of(world);
  assert_int_equal(bk_world_load(world, save.data, save.size), BK_OK);
  assert_int_equal(bk_world_reload(reloaded, world, save.data, save.size), BK_OK);
  step_quietly(reloaded);
  assert_true(agent_value(reloaded, pyre, "a").x == 3 && agent_value(reloaded, pyre, "b").x == 1);
  free(save.data);
  free(world);
  free(reloaded);
  bk_program_free(own);
}

static tally run_text(const char *text, int ticks, int *shots) {
  bk_program *own = program_of(text);
  bk_world *world = begin_fight(own, 1);
  tally seen = run_for(world, ticks);
  *shots = count_shots(world);
  free(world);
  bk_program_free(own);
  return seen;
}

static void endless_shooting_meets_a_limit(void **state) {
  (void)state;
  int shots = 0;
  tally seen = run_text(SHOOTER "shot A { speed = 0; flight { loop { shoot(A, count: 2) } } }", 10, &shots);
  assert_int_equal(shots, ROOM);
  assert_int_equal(seen.no_room, 10);
  assert_int_equal(seen.faults[BK_FAULT_TOO_MANY_SHOTS], 10);

  seen = run_text(SHOOTER "shot A { speed = 0; flight { wait 1f; shoot(A); vanish } }", 1100, &shots);
  assert_int_equal(seen.fired, BKI_MAX_SHOT_GENERATIONS);
  assert_int_equal(seen.faults[BK_FAULT_TOO_MANY_SHOTS], 1);
  assert_int_equal(shots, 0);

  seen = run_text(SHOOTER "shot A { lasts = 0s; on end { shoot(A, count: 3) } }", 3, &shots);
  assert_int_equal(seen.faults[BK_FAULT_TOO_MANY_SHOTS], 1);
  assert_int_equal(shots, 0);
}

static void a_pattern_that_runs_away_is_cleared(void **state) {
  (void)state;
  static const char text[] = SHOOTER "shot A { speed = 0; radius = 0; flight { loop { shoot(A, count: 50) } } }";
  int shots = 0;
  room = BKI_MOST_REFUSALS;
  run_text(text, 3, &shots);
  assert_int_equal(shots, room);
  room = 2 * BKI_MOST_REFUSALS;
  tally seen = run_text(text, 3, &shots);
  room = ROOM;
  assert_int_equal(shots, 0);
  assert_int_equal(seen.faults[BK_FAULT_TOO_MANY_SHOTS], 1);
}

static void a_flight_that_never_waits_or_loses_its_numbers_is_a_fault(void **state) {
  (void)state;
  int shots = 0;
  tally seen = run_text(SHOOTER "shot A { var n = 0; speed = 0; flight { repeat 1 / n { n += 1 } } }", 3, &shots);
  assert_int_equal(seen.faults[BK_FAULT_TOO_MUCH_WORK], 3);
  seen = run_text(SHOOTER "shot A { var n = 0; flight { speed = n / n; accel = n / n; pull = point(n / n, 0) } }", 300,
                  &shots);
  assert_int_equal(seen.faults[BK_FAULT_NOT_A_NUMBER], 1);
  assert_int_equal(shots, 1);
}

static void the_arrays_agree_with_the_drawings(void **state) {
  (void)state;
  static bk_drawing drawings[2 * ROOM];
  static float poses[ROOM][4];
  static float radii[ROOM];
  static bk_name kinds[ROOM];
  bk_world *world = begin_fight(program, 1);
  run_for(world, 80);
  bk_combat_advance(world, 0.01);
  int count = bk_combat_shots(world, 0, poses[0], radii, kinds, ROOM);
  int first = bk_combat_draw(world, drawings, 2 * ROOM, sizeof *drawings) - count;
  assert_true(count > 20);
  assert_int_equal(bk_combat_shots(world, 1, NULL, NULL, NULL, 0), 0);
  assert_int_not_equal(drawings[first - 1].kind, BK_DRAWING_SHOT);
  for (int i = 0; i < count; i++) {
    const bk_drawing *shot = &drawings[first + i];
    assert_true(poses[i][0] == (float)shot->at.x && poses[i][1] == (float)shot->at.y);
    assert_true(poses[i][2] == (float)shot->facing.x && poses[i][3] == (float)shot->facing.y);
    assert_true(radii[i] == (float)shot->reach);
    assert_int_equal(kinds[i], shot->name); // No move fires the plain ones.
  }
  assert_int_equal(kinds[0], 0);
  assert_int_not_equal(kinds[count - 1], 0);
  radii[3] = -1;
  assert_int_equal(bk_combat_shots(world, -1, NULL, radii, NULL, 3), count);
  assert_true(radii[3] == -1);
  free(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_save_loads_into_a_fresh_world),
      cmocka_unit_test(a_snapshot_rolls_back),
      cmocka_unit_test(reloading_the_same_text_changes_nothing),
      cmocka_unit_test(the_width_of_the_vectors_changes_nothing),
      cmocka_unit_test(an_edit_reaches_shots_in_flight),
      cmocka_unit_test(a_count_of_shots_lasts_without_the_layer),
      cmocka_unit_test(endless_shooting_meets_a_limit),
      cmocka_unit_test(a_pattern_that_runs_away_is_cleared),
      cmocka_unit_test(a_flight_that_never_waits_or_loses_its_numbers_is_a_fault),
      cmocka_unit_test(the_arrays_agree_with_the_drawings),
  };
  program = program_in_file("tests/store/fixtures/fireworks.boss");
  again = program_in_file("tests/store/fixtures/fireworks.boss");
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  bk_program_free(program);
  bk_program_free(again);
  return failures;
}
