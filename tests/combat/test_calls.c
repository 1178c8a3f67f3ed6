// What a game's own calls do to a fight: its strikes, its poses, its health, its markers and its questions about walls.
#include "store/skirmish.h"

#include <math.h>

static const char text[] =
    "event hurt(fire = 0)\n"
    "enemy Dummy {\n"
    "  var burnt = 0; var stands = true; var sees = false\n"
    "  part head at point(0, 1) radius 0.2 hp 10\n"
    "  part tail at point(0, -1) radius 0.2 hp 10\n"
    "  on hurt { burnt += hurt.fire }\n"
    "  brain { stands = grounded; sees = target.doing(attack); wait 1f }\n"
    "}\n"
    "enemy Monk { brain { heal(10); wait } }\n"
    "enemy Dancer { move twirl { windup 1s; active 1s }; brain { twirl } }\n"
    "enemy Mine { brain { hit(circle(2), at: position, delay: 0.5s, damage: 1, grab: 1s); wait } }\n"
    "enemy Wary { var due = 0s; brain { due = threat.time; wait 1f } }\n";

static bk_program *program;

static bk_fighter add_from(bk_world *world, const char *enemy, bk_fighter_def def) {
  bk_fighter fighter = 0;
  def.size = sizeof def;
  def.enemy = bk_name_of(enemy);
  assert_int_equal(bk_fighter_add(world, &def, &fighter), BK_OK);
  return fighter;
}

static void strike(bk_world *world, bk_fighter attacker, bk_strike what) {
  what.size = sizeof what;
  assert_int_equal(bk_fighter_strike(world, attacker, &what), BK_OK);
}

static void place(bk_world *world, bk_fighter fighter, bk_pose pose) {
  pose.size = sizeof pose;
  assert_int_equal(bk_fighter_place(world, fighter, &pose), BK_OK);
}

static double var_of(const bk_world *world, bk_fighter fighter, const char *name) {
  return agent_value(world, info_of(world, fighter).agent, name).x;
}

static void a_strike_carries_the_victims_own_arguments(void **state) {
  (void)state;
  bk_world *world = combat_world_of(program, 1, NULL);
  bk_fighter hero = add_fighter(world, NULL, 1, (bk_vec2){0, 0});
  bk_fighter dummy = add_fighter(world, "Dummy", 0, (bk_vec2){5, 0});
  const bk_value args[] = {{.name = bk_name_of("frost"), .x = 9},
                           {.name = bk_name_of("fire"), .x = 3},
                           {.name = bk_name_of("damage"), .x = 7}};
  strike(world, hero, (bk_strike){.damage = 1, .victim = dummy, .args = args, .arg_count = 3});
  assert_int_equal(count_happenings(world, 2, BK_HAPPENING_LANDED), 1);
  assert_true(var_of(world, dummy, "burnt") == 3 && info_of(world, dummy).hp == 93);
  free(world);
}

static void a_strike_wears_only_the_part_that_it_names(void **state) {
  (void)state;
  bk_world *world = combat_world_of(program, 1, NULL);
  bk_fighter hero = add_fighter(world, NULL, 1, (bk_vec2){0, 0});
  bk_fighter dummy = add_fighter(world, "Dummy", 0, (bk_vec2){5, 0});
  assert_int_equal(bk_combat_step(world), BK_OK);
  strike(world, hero, (bk_strike){.damage = 0, .victim = dummy, .part = bk_name_of("head")});
  strike(world, hero, (bk_strike){.damage = 10, .victim = dummy, .part = bk_name_of("tail")});
  assert_int_equal(count_happenings(world, 1, BK_HAPPENING_BROKE), 1);
  assert_true(var_of(world, dummy, "tail") && !var_of(world, dummy, "head"));
  free(world);
}

static void at_delay_or_lasts_leaves_a_strike_on_the_ground(void **state) {
  (void)state;
  const bk_value placings[] = {{.name = bk_name_of("at"), .x = 2},
                               {.name = bk_name_of("delay"), .x = 0.1},
                               {.name = bk_name_of("lasts"), .x = 0.1}};
  for (int i = 0; i < 3; i++) {
    bk_world *world = combat_world_of(program, 1, NULL);
    bk_fighter hero = add_fighter(world, NULL, 1, (bk_vec2){0, 0});
    bk_fighter dummy = add_fighter(world, "Dummy", 0, (bk_vec2){2, 0});
    strike(world, hero,
           (bk_strike){.damage = 4, .shape = BK_SHAPE_CIRCLE, .reach = 3, .args = placings + i, .arg_count = 1});
    place(world, hero, (bk_pose){.is_teleport = true, .position = {-50, 0}});
    assert_int_equal(count_happenings(world, 10, BK_HAPPENING_LANDED), 1);
    assert_true(info_of(world, dummy).hp == 96);
    free(world);
  }
}

static void blows_and_heals_are_only_reported_if_the_game_keeps_the_health(void **state) {
  (void)state;
  bk_world *world = combat_world_of(program, 1, NULL);
  bk_fighter hero = add_fighter(world, NULL, 1, (bk_vec2){5, 0});
  bk_fighter monk = add_from(world, "Monk", (bk_fighter_def){.has_game_health = true});
  assert_int_equal(bk_fighter_set_hp(world, monk, 50), BK_OK);
  assert_int_equal(count_happenings(world, 2, BK_HAPPENING_HEALED), 1);
  strike(world, hero, (bk_strike){.damage = 20, .victim = monk});
  assert_int_equal(count_happenings(world, 2, BK_HAPPENING_LANDED), 1);
  assert_true(info_of(world, monk).hp == 50);
  free(world);
}

static void a_fighter_with_no_agent_dies_and_can_still_be_read(void **state) {
  (void)state;
  bk_world *world = combat_world_of(program, 1, NULL);
  bk_fighter hero = add_fighter(world, NULL, 1, (bk_vec2){5, 0});
  assert_int_equal(bk_fighter_set_hp(world, hero, 0), BK_OK);
  assert_int_equal(bk_combat_advance(world, 1.5 / 60), 1);
  assert_int_equal(count_happenings(world, 1, BK_HAPPENING_KILLED), 1);
  bk_fighter_info info = info_of(world, hero);
  assert_true(!info.is_alive && !info.is_solid && info.position.x == 5 && info.velocity.x == 0);
  assert_int_equal(bk_fighter_next(world, 0), 0);
  free(world);
}

static void a_dead_player_keeps_its_agent_until_it_is_removed(void **state) {
  (void)state;
  bk_world *world = combat_world_of(program, 1, NULL);
  bk_fighter player = add_from(world, "Dummy", (bk_fighter_def){.is_player = true});
  bk_agent agent = info_of(world, player).agent;
  assert_int_equal(bk_fighter_set_hp(world, player, 0), BK_OK);
  assert_int_equal(count_happenings(world, 3, BK_HAPPENING_KILLED), 1);
  assert_int_equal(bk_world_next_agent(world, 0, NULL), agent);
  assert_int_equal(bk_fighter_remove(world, player), BK_OK);
  assert_int_equal(bk_world_next_agent(world, 0, NULL), 0);
  assert_int_equal(count_happenings(world, 1, BK_HAPPENING_KILLED), 0);
  free(world);
}

static void a_pose_teleports_and_turns_a_body_and_shows_its_move(void **state) {
  (void)state;
  bk_world *world = combat_world_of(program, 1, NULL);
  bk_fighter hero = add_fighter(world, NULL, 1, (bk_vec2){0, 0});
  bk_fighter dummy = add_fighter(world, "Dummy", 0, (bk_vec2){5, 0});
  place(world, dummy, (bk_pose){.position = {7, 8}, .facing = {0, -2}});
  place(world, hero, (bk_pose){.stage = BK_STAGE_WINDUP, .doing = {bk_name_of("cut"), bk_name_of("attack")}});
  assert_int_equal(bk_combat_step(world), BK_OK);
  bk_fighter_info info = info_of(world, dummy);
  assert_true(info.position.x == 7 && info.position.y == 8 && info.facing.y == -1 && info.velocity.x == 0);
  assert_true(var_of(world, dummy, "sees"));
  assert_int_equal(info_of(world, hero).move, bk_name_of("cut"));
  free(world);
}

static void from_the_side_a_poses_height_says_whether_it_is_in_the_air(void **state) {
  (void)state;
  bk_combat_def def = bk_combat_def_default();
  def.is_side_view = true;
  bk_world *world = combat_world_of(program, 1, &def);
  bk_fighter dummy = add_from(world, "Dummy", (bk_fighter_def){.is_moved_by_game = true});
  for (int height = 1; height >= 0; height--) {
    place(world, dummy, (bk_pose){.height = height});
    assert_int_equal(bk_combat_step(world), BK_OK);
    assert_true(var_of(world, dummy, "stands") == (height == 0) && info_of(world, dummy).height == 0);
  }
  free(world);
}

static void a_placed_grab_holds_nobody_once_its_owner_is_gone(void **state) {
  (void)state;
  for (int is_gone = 0; is_gone < 2; is_gone++) {
    bk_world *world = combat_world_of(program, 1, NULL);
    bk_fighter hero = add_fighter(world, NULL, 1, (bk_vec2){1.5, 0});
    bk_fighter mine = add_fighter(world, "Mine", 0, (bk_vec2){0, 0});
    assert_int_equal(bk_combat_step(world), BK_OK);
    if (is_gone) assert_int_equal(bk_fighter_remove(world, mine), BK_OK);
    assert_int_equal(count_happenings(world, 35, BK_HAPPENING_LANDED), 1);
    assert_int_equal(info_of(world, hero).is_held, !is_gone);
    free(world);
  }
}

static void sixteen_markers_may_wait(void **state) {
  (void)state;
  bk_world *world = combat_world_of(program, 1, NULL);
  bk_fighter dancer = add_fighter(world, "Dancer", 0, (bk_vec2){0, 0});
  assert_int_equal(bk_combat_step(world), BK_OK);
  uint32_t serial = info_of(world, dancer).move_serial;
  assert_int_equal(bk_fighter_animate(world, dancer, serial), BK_OK);
  assert_int_equal(bk_fighter_mark(world, dancer, serial, -1), BK_ERROR_ARGUMENT);
  for (int i = 0; i < 16; i++) assert_int_equal(bk_fighter_mark(world, dancer, serial, 0), BK_OK);
  assert_int_equal(bk_fighter_animate(world, dancer, serial), BK_OK); // A second call drops none of them.
  assert_int_equal(bk_fighter_mark(world, dancer, serial, 0), BK_ERROR_NO_SPACE);
  count_happenings(world, 20, BK_HAPPENING_NONE);
  assert_int_equal(info_of(world, dancer).stage, BK_STAGE_ACTIVE);
  free(world);
}

static void walls_stop_sight_and_pits_do_not(void **state) {
  (void)state;
  bk_combat_def def = bk_combat_def_default();
  def.obstacles = (bk_obstacle[]){{BK_OBSTACLE_WALL, {5, 0}, .radius = 1}, {BK_OBSTACLE_PIT, {-5, 0}, .radius = 1}};
  def.obstacle_count = 2;
  bk_world *world = combat_world_of(program, 1, &def);
  const bk_vec2 middle = {0, 0}, east = {10, 0}, west = {-10, 0}, nowhere = {NAN, 0};
  assert_false(bk_combat_can_see(world, middle, east));
  assert_true(bk_combat_can_see(world, middle, west));
  assert_false(bk_combat_can_see(world, nowhere, west));
  assert_false(bk_combat_can_see(world, middle, nowhere));
  assert_true(bk_combat_route(world, middle, west, 0.5, NULL, 8) > 1);
  assert_int_equal(bk_combat_route(world, nowhere, west, 0.5, NULL, 0), 0);
  assert_int_equal(bk_combat_route(world, middle, nowhere, 0.5, NULL, 0), 0);
  assert_int_equal(bk_combat_route(world, middle, west, -1, NULL, 0), 0);
  assert_int_equal(bk_combat_route(world, middle, west, INFINITY, NULL, 0), 0);

  bk_fighter hero = add_fighter(world, NULL, 1, middle);
  bk_fighter dummy = add_fighter(world, "Dummy", 0, east);
  strike(world, hero, (bk_strike){.damage = 1, .shape = BK_SHAPE_CIRCLE, .reach = 20});
  strike(world, hero, (bk_strike){.damage = 2, .victim = dummy}); // The game has tested this one itself.
  assert_int_equal(bk_combat_step(world), BK_OK);
  assert_true(info_of(world, dummy).hp == 98);
  free(world);
}

static void on_an_open_floor_a_route_ends_where_the_body_fits(void **state) {
  (void)state;
  bk_combat_def def = bk_combat_def_default();
  def.width = def.depth = 10;
  bk_world *world = combat_world_of(program, 1, &def);
  const bk_vec2 middle = {0, 0}, outside = {20, 1};
  bk_vec2 corner = {0, 0};
  assert_int_equal(bk_combat_route(world, middle, outside, 0.5, NULL, 0), 1);
  assert_int_equal(bk_combat_route(world, middle, outside, 0.5, &corner, 0), 1);
  assert_true(corner.x == 0);
  assert_int_equal(bk_combat_route(world, middle, outside, 0.5, &corner, 1), 1);
  assert_true(corner.x == 4.5 && corner.y == 1);
  free(world);
}

// Each of the two is 20 from a shot that flies at 10.
static void in_a_crowd_only_a_player_is_warned_of_a_distant_shot(void **state) {
  (void)state;
  bk_combat_def def = bk_combat_def_default();
  def.max_agentless = 70;
  bk_world *world = combat_world_of(program, 1, &def);
  for (int i = 0; i < 64; i++) add_fighter(world, NULL, 0, (bk_vec2){20 + 2 * i, 1.5});
  bk_fighter wary = add_from(world, "Wary", (bk_fighter_def){.position = {20, 0}});
  bk_fighter player = add_from(world, "Wary", (bk_fighter_def){.position = {20, 9}, .is_player = true});
  strike(world, add_fighter(world, NULL, 1, (bk_vec2){0, 0}), (bk_strike){.damage = 1, .speed = 10});
  strike(world, add_fighter(world, NULL, 1, (bk_vec2){0, 9}), (bk_strike){.damage = 1, .speed = 10});
  count_happenings(world, 60, BK_HAPPENING_NONE);
  assert_true(var_of(world, player, "due") < 1 && var_of(world, wary, "due") == INFINITY);
  count_happenings(world, 40, BK_HAPPENING_NONE);
  assert_true(var_of(world, wary, "due") < 0.5 && var_of(world, wary, "due") == var_of(world, player, "due"));
  free(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_strike_carries_the_victims_own_arguments),
      cmocka_unit_test(a_strike_wears_only_the_part_that_it_names),
      cmocka_unit_test(at_delay_or_lasts_leaves_a_strike_on_the_ground),
      cmocka_unit_test(blows_and_heals_are_only_reported_if_the_game_keeps_the_health),
      cmocka_unit_test(a_fighter_with_no_agent_dies_and_can_still_be_read),
      cmocka_unit_test(a_dead_player_keeps_its_agent_until_it_is_removed),
      cmocka_unit_test(a_pose_teleports_and_turns_a_body_and_shows_its_move),
      cmocka_unit_test(from_the_side_a_poses_height_says_whether_it_is_in_the_air),
      cmocka_unit_test(a_placed_grab_holds_nobody_once_its_owner_is_gone),
      cmocka_unit_test(sixteen_markers_may_wait),
      cmocka_unit_test(walls_stop_sight_and_pits_do_not),
      cmocka_unit_test(on_an_open_floor_a_route_ends_where_the_body_fits),
      cmocka_unit_test(in_a_crowd_only_a_player_is_warned_of_a_distant_shot),
  };
  program = program_of(text);
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  bk_program_free(program);
  return failures;
}
