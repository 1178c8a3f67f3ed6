// The simulator runs through lulls by a short way. Wherever it stops, the fight must be as it is tick by tick.
#include "bouts.h"

#define LONGEST 1500 // Ticks.

// What can change with no event, or must be looked at on every tick: armor that has a condition, two steering requests
// at once, a handler that watches motion, a state's params, contact damage, a lunge, and a foe that hides.
static const char *const awkward =
    "enemy Wisp { max_hp = 10; brain { wander(3); wait 0.4s } }\n"
    "enemy Awkward {\n"
    "  max_hp = 150\n"
    "  var close_calls = 0\n"
    "  when distance < 2 { close_calls += 1 }\n"
    "  move brace { windup 0.8s turn 100% armor when stage_time > 0.3s\n"
    "               active 0.4s advance 8 { hit(circle(1), damage: 4, every: 0.1s) }; recover 0.3s }\n"
    "  move mortar { windup 0.3s; active 1f { hit(circle(2), damage: 3, at: target.position, delay: 0.7s) } }\n"
    "  dying { wait 0.5s }\n"
    "  brain {\n"
    "    state open { for 1s { parallel { approach(within: 1); face(target.position) } }; brace; mortar; goto spiked "
    "}\n"
    "    state spiked with contact_damage = 2, max_hp = 200 { for 1s { strafe(2) }; goto blink }\n"
    "    state blink with targetable = false { wait 2f; goto seen }\n"
    "    state seen { for 1s { strafe(2) }; goto hidden }\n"
    "    state hidden with targetable = false { for 0.6s { retreat(6) }; if uses(brace) == 2 { spawn(Wisp) }; goto "
    "open }\n"
    "  }\n"
    "}\n";

// It sleeps through threats and changes of target, and then acts on the places that they left behind.
static const char *const drowsy = "use \"player\"\n"
                                  "bot Drowsy for Player {\n"
                                  "  reaction = 200ms\n"
                                  "  stick = (target.position + threat.position) * 0.5 - position\n"
                                  "  light = distance < 3\n"
                                  "  wait 0.9s\n"
                                  "}\n";

static void assert_same_bodies(const arena *fight, const arena *other) {
  arena_view view = arena_look(fight);
  assert_int_equal(view.body_count, arena_look(other).body_count);
  for (int i = 0; i < view.body_count; i++) {
    const bk_intent *intent = &view.bodies[i].intent;
    const bk_intent *expected = &arena_look(other).bodies[i].intent;
    if (!view.bodies[i].is_alive) continue;
    assert_true(intent->progress == expected->progress && intent->time_left == expected->time_left);
    assert_memory_equal(&intent->destination, &expected->destination, sizeof(bk_vec2));
    assert_memory_equal(&intent->facing, &expected->facing, sizeof(bk_vec2));
    assert_int_equal(intent->flags, expected->flags);
    assert_int_equal(intent->target, expected->target);
  }
}

// Returns how many of its ticks were run with no stop after them.
static int compare(const lab_match *match, uint64_t seed) {
  arena *quick = lab_arena_new(match, seed);
  arena *slow = lab_arena_new(match, seed);
  const arena_status *status = arena_look(quick).status;
  const arena_status *slow_status = arena_look(slow).status;
  int skipped = 0;
  while (status->outcome == ARENA_FIGHTING && status->tick < LONGEST) {
    int32_t end = status->tick + 37;
    arena_step_until(quick, end);
    assert_true(status->tick <= end);
    for (arena_step(slow, NULL); slow_status->tick < status->tick; arena_step(slow, NULL), skipped++) {
      int count = 0;
      arena_happenings(slow, &count);
      assert_int_equal(count, 0);
      assert_int_equal(slow_status->outcome, ARENA_FIGHTING);
    }
    assert_same_bodies(quick, slow);
    assert_same_and_free(save_of_fight(quick), save_of_fight(slow));
  }
  free(quick);
  free(slow);
  return skipped;
}

static void compare_and_free(lab_match match, uint64_t seed_count) {
  for (uint64_t seed = 1; seed <= seed_count; seed++) assert_true(compare(&match, seed) > 50);
  lab_match_free(&match);
}

static void the_standard_enemies_and_the_gallery(void **state) {
  (void)state;
  static const char *const paths[] = {"std/retro.boss",
                                      "std/duelist.boss",
                                      "std/melee.boss",
                                      "bosses/ambush.boss",
                                      "bosses/duel.boss",
                                      "bosses/bellkeeper.boss",
                                      "bosses/foundry.boss",
                                      "bosses/ferry.boss",
                                      "bosses/mire.boss",
                                      "bosses/colonnade.boss",
                                      "bosses/orrery.boss",
                                      "bosses/watch.boss",
                                      "tests/store/fixtures/menagerie.boss"};
  static const char *const bots[] = {"average", "circler", "idle"};
  for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
    for (size_t n = 0; n < sizeof bots / sizeof *bots; n++) compare_and_free(match_of(paths[i], NULL, bots[n]), 1);
  }
}

static void changes_that_send_no_event(void **state) {
  (void)state;
  compare_and_free(match_of("awkward.boss", awkward, "average"), 3);
  compare_and_free(match_of("awkward.boss", awkward, "masher"), 2);
  compare_and_free(match_of("awkward.boss", awkward, "idle"), 1);
}

static void a_bot_remembers_places_that_it_saw_while_it_waited(void **state) {
  (void)state;
  lab_request request = {.file = {"awkward.boss", awkward, strlen(awkward)},
                         .bot_file = {"drowsy.boss", drowsy, strlen(drowsy)}};
  lab_match match;
  assert_int_equal(lab_match_compile(&request, &match), LAB_OK);
  compare_and_free(match, 3);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_standard_enemies_and_the_gallery),
      cmocka_unit_test(changes_that_send_no_event),
      cmocka_unit_test(a_bot_remembers_places_that_it_saw_while_it_waited),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
