// What bk_combat_draw, bk_combat_shots and bk_drawing_outline give a game to draw.
#include "store/skirmish.h"

#include <math.h>

enum { MOST_DRAWINGS = 16 };

static const char text[] = "shot Orb { radius = 0.4; speed = 6; lasts = 2s }\n"
                           "enemy Drake {\n"
                           "  contact_damage = 1\n"
                           "  part tail at point(-2, 0) radius 0.5 hp 40\n"
                           "  part horn at point(0, 2) radius 0.25\n"
                           "  brain { wait }\n"
                           "}\n"
                           "enemy Gunner { brain { shoot(speed: 6); shoot(Orb, angle: 90deg); wait } }\n"
                           "enemy Feinter {\n"
                           "  input means_it = true\n"
                           "  move swing { windup 1s; active 1f { if means_it { hit(circle(2)) } } }\n"
                           "  brain { swing }\n"
                           "}\n"
                           "enemy Diver {\n"
                           "  move dive { windup 1s; active 1s leap to point(0, 6) { hit(circle(1)) } }\n"
                           "  brain { dive }\n"
                           "}\n";

static bk_program *program;

static void assert_at(bk_vec2 point, double x, double y) {
  if (!(hypot(point.x - x, point.y - y) < 1e-6)) fail_msg("(%g, %g) is not (%g, %g)", point.x, point.y, x, y);
}

// Writes the drawings of that kind, and returns how many there are.
static int draw(const bk_world *world, bk_drawing_kind kind, bk_drawing out[MOST_DRAWINGS]) {
  int all = bk_combat_draw(world, out, MOST_DRAWINGS, sizeof *out);
  assert_in_range(all, 0, MOST_DRAWINGS);
  int count = 0;
  for (int i = 0; i < all; i++) {
    if (out[i].kind == kind) out[count++] = out[i];
  }
  return count;
}

static bk_world *room_of(const bk_obstacle *obstacles, int count, bool is_side_view) {
  bk_combat_def def = bk_combat_def_default();
  def.obstacles = obstacles;
  def.obstacle_count = count;
  def.is_side_view = is_side_view;
  return combat_world_of(program, 1, &def);
}

static void walls_and_pits_come_first_and_are_nobodys(void **state) {
  (void)state;
  const bk_obstacle obstacles[] = {{BK_OBSTACLE_WALL, {5, 0}, .length = 4, .width = 1, .angle = 90},
                                   {BK_OBSTACLE_PIT, {-5, 0}, .radius = 2}};
  bk_world *world = room_of(obstacles, 2, false);
  add_fighter(world, NULL, 1, (bk_vec2){0, 0});
  bk_drawing seen[MOST_DRAWINGS];
  assert_int_equal(bk_combat_draw(world, seen, MOST_DRAWINGS, sizeof *seen), 3);
  assert_true(seen[0].team == -1 && !seen[0].fighter && seen[1].team == -1 && seen[2].kind == BK_DRAWING_BODY);
  assert_int_equal(draw(world, BK_DRAWING_PIT, seen), 1);
  assert_true(seen->shape == BK_SHAPE_CIRCLE && seen->reach == 2);
  assert_at(seen->at, -5, 0);
  assert_int_equal(draw(world, BK_DRAWING_WALL, seen), 1);
  bk_vec2 corners[BK_OUTLINE_POINTS];
  assert_int_equal(bk_drawing_outline(seen, corners), 4);
  assert_at(corners[0], 5.5, -2);
  assert_at(corners[3], 4.5, 2);
  free(world);
}

static void a_platform_is_drawn_below_its_top(void **state) {
  (void)state;
  bk_world *world = room_of(&(bk_obstacle){BK_OBSTACLE_PLATFORM, {1, 3}, .length = 6}, 1, true);
  bk_drawing seen[MOST_DRAWINGS];
  bk_vec2 corners[BK_OUTLINE_POINTS];
  assert_int_equal(draw(world, BK_DRAWING_PLATFORM, seen), 1);
  assert_int_equal(bk_drawing_outline(seen, corners), 4);
  assert_at(corners[1], -2, 3);
  assert_at(corners[3], 4, 3);
  assert_true(corners[0].y < 3);
  free(world);
}

static void a_part_shows_its_share_of_hp_until_it_breaks(void **state) {
  (void)state;
  bk_world *world = combat_world_of(program, 1, NULL);
  bk_fighter drake = add_fighter(world, "Drake", 0, (bk_vec2){0, 0});
  bk_fighter hero = add_fighter(world, NULL, 1, (bk_vec2){9, 0});
  bk_strike cut = {.size = sizeof cut, .damage = 10, .victim = drake, .part = bk_name_of("tail"), .duration = 1};
  bk_drawing seen[MOST_DRAWINGS];
  assert_int_equal(bk_combat_step(world), BK_OK);
  assert_int_equal(bk_fighter_strike(world, hero, &cut), BK_OK);
  assert_int_equal(count_happenings(world, 1, BK_HAPPENING_LANDED), 1);
  assert_int_equal(draw(world, BK_DRAWING_HIT, seen), 0); // Contact damage and a blow to one victim have no shape.
  assert_int_equal(draw(world, BK_DRAWING_PART, seen), 2);
  assert_true(seen[0].name == bk_name_of("tail") && seen[0].fighter == drake && seen[0].progress == 0.75);
  assert_at(seen[0].at, -2, 0);
  assert_true(seen[1].name == bk_name_of("horn") && seen[1].reach == 0.25 && seen[1].progress == 1);
  cut.damage = 30;
  assert_int_equal(bk_fighter_strike(world, hero, &cut), BK_OK);
  assert_int_equal(count_happenings(world, 1, BK_HAPPENING_BROKE), 1);
  assert_int_equal(draw(world, BK_DRAWING_PART, seen), 1);
  assert_int_equal(seen->name, bk_name_of("horn"));
  free(world);
}

static void a_telegraph_goes_when_there_will_be_no_strike(void **state) {
  (void)state;
  bk_world *world = combat_world_of(program, 1, NULL);
  bk_agent feinter = info_of(world, add_fighter(world, "Feinter", 0, (bk_vec2){0, 0})).agent;
  bk_drawing seen[MOST_DRAWINGS];
  count_happenings(world, 30, BK_HAPPENING_NONE);
  assert_int_equal(draw(world, BK_DRAWING_TELEGRAPH, seen), 1);
  assert_true(seen->name == bk_name_of("swing") && seen->reach == 2 && fabs(seen->progress - 0.5) < 0.02);
  assert_int_equal(bk_agent_set(world, feinter, (bk_value){.name = bk_name_of("means_it"), .x = false}), BK_OK);
  assert_int_equal(bk_combat_step(world), BK_OK);
  assert_int_equal(draw(world, BK_DRAWING_TELEGRAPH, seen), 0);
  free(world);
}

static void the_telegraph_of_a_leap_runs_to_its_goal(void **state) {
  (void)state;
  bk_world *world = combat_world_of(program, 1, NULL);
  add_fighter(world, "Diver", 0, (bk_vec2){0, 0});
  bk_drawing seen[MOST_DRAWINGS];
  assert_int_equal(bk_combat_step(world), BK_OK);
  assert_int_equal(draw(world, BK_DRAWING_TELEGRAPH, seen), 1);
  assert_at((bk_vec2){seen->facing.x * seen->travel, seen->facing.y * seen->travel}, 0, 6);
  free(world);
}

static void each_array_of_shots_may_be_left_out(void **state) {
  (void)state;
  bk_world *world = combat_world_of(program, 1, NULL);
  add_fighter(world, "Gunner", 0, (bk_vec2){0, 0});
  assert_int_equal(bk_combat_step(world), BK_OK);
  float poses[2][4] = {{0}}, radii[2] = {0};
  bk_name kinds[2] = {1, 1};
  assert_int_equal(bk_combat_shots(world, 0, NULL, radii, NULL, 2), 2);
  assert_true(radii[0] == 0.15F && radii[1] == 0.4F);
  assert_int_equal(bk_combat_shots(world, -1, *poses, NULL, kinds, 2), 2);
  assert_true(kinds[0] == 0 && kinds[1] == bk_name_of("Orb"));
  assert_at((bk_vec2){poses[0][2], poses[0][3]}, 1, 0);
  assert_at((bk_vec2){poses[1][2], poses[1][3]}, 0, 1);
  assert_int_equal(bk_combat_shots(world, 1, *poses, radii, kinds, 2), 0);
  free(world);
}

static void a_stride_that_is_too_short_only_counts(void **state) {
  (void)state;
  bk_world *world = combat_world_of(program, 1, NULL);
  add_fighter(world, NULL, 1, (bk_vec2){0, 0});
  bk_drawing untouched = {.kind = BK_DRAWING_PIT};
  assert_int_equal(bk_combat_draw(world, &untouched, 1, 8), 1);
  assert_int_equal(untouched.kind, BK_DRAWING_PIT);
  free(world);
}

static void a_rings_outline_runs_along_both_its_edges(void **state) {
  (void)state;
  bk_drawing ring = {.shape = BK_SHAPE_RING, .at = {1, 2}, .facing = {0, 1}, .reach = 3, .inner = 2};
  bk_vec2 points[BK_OUTLINE_POINTS];
  assert_int_equal(bk_drawing_outline(&ring, points), BK_OUTLINE_POINTS);
  for (int i = 0; i < BK_OUTLINE_POINTS; i++)
    assert_true(fabs(hypot(points[i].x - 1, points[i].y - 2) - (i % 2 ? 2 : 3)) < 1e-9);
  assert_at(points[BK_OUTLINE_POINTS - 2], points[0].x, points[0].y);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(walls_and_pits_come_first_and_are_nobodys),
      cmocka_unit_test(a_platform_is_drawn_below_its_top),
      cmocka_unit_test(a_part_shows_its_share_of_hp_until_it_breaks),
      cmocka_unit_test(a_telegraph_goes_when_there_will_be_no_strike),
      cmocka_unit_test(the_telegraph_of_a_leap_runs_to_its_goal),
      cmocka_unit_test(each_array_of_shots_may_be_left_out),
      cmocka_unit_test(a_stride_that_is_too_short_only_counts),
      cmocka_unit_test(a_rings_outline_runs_along_both_its_edges),
  };
  program = program_of(text);
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  bk_program_free(program);
  return failures;
}
