// A whole game: a hero of the game's own against the ogre of ogre.boss. Run it from the project's root.
// The arrows move and Space swings. The combat layer does the sensing, hits, shots, pushing and health.
#include "platform.h"

#include <bosskit/combat.h>
#include <stdio.h>

static void draw(const bk_world *world) {
  static bk_drawing list[4096]; // More than two teams can have, with the default room for hits and shots.
  int count = bk_combat_draw(world, list, 4096, sizeof *list);
  for (const bk_drawing *it = list; it < list + (count < 4096 ? count : 4096); it++) {
    bk_vec2 points[BK_OUTLINE_POINTS];
    for (int i = 0, n = bk_drawing_outline(it, points); i < n; i++) platform_add_point(points[i].x, points[i].y);
    platform_fill((it->team ? 0x58a8f000 : 0xf0704800) | (it->kind == BK_DRAWING_TELEGRAPH ? 0x40U : 0xc0U));
    if (it->kind == BK_DRAWING_BODY) platform_health_bar(it->at.x, it->at.y + it->reach, it->progress);
  }
}

static const char *play(bk_world *world) {
  bk_fighter hero = 0, ogre = 0;
  bk_fighter_def def = bk_fighter_def_default(); // With no `enemy`, it is a body that the game drives.
  bk_fighter_add(world, &def, &hero);
  def.enemy = bk_name_of("Ogre");
  def.position.x = 8;
  bk_fighter_add(world, &def, &ogre);
  bk_pose pose = {.size = sizeof pose};
  bk_strike swing = {sizeof swing, .damage = 15, .shape = BK_SHAPE_ARC, .reach = 2.5, .width = 140, .duration = 0.1};
  double rest = 0; // Seconds until the next swing.
  for (platform_frame frame; platform_next_frame(&frame); draw(world)) {
    if ((rest -= frame.seconds) <= 0 && frame.attack && bk_fighter_strike(world, hero, &swing) == BK_OK) rest = 0.4;
    for (int ticks = bk_combat_advance(world, frame.seconds); ticks > 0; ticks--) {
      bk_combat_step(world);
      for (bk_happening it = {.size = sizeof it}; bk_combat_next_happening(world, &it);)
        if (it.kind == BK_HAPPENING_KILLED && (it.other == ogre || it.other == hero))
          return it.other == ogre ? "You win." : "You lose.";
    }
    bk_vec2 push = {0, 0}; // From walls, bodies and knockback. The hero's own walk is added to it.
    bk_fighter_take_motion(world, hero, &push);
    pose.position.x += push.x + 5 * frame.x * frame.seconds;
    pose.position.y += push.y + 5 * frame.y * frame.seconds;
    pose.facing = (bk_vec2){frame.x, frame.y}; // Zero leaves it as it is.
    bk_fighter_place(world, hero, &pose);
  }
  return "Goodbye.";
}

int main(void) {
  platform_open("Small game");
  bk_source file = {.path = "examples/ogre.boss"};
  file.text = platform_read(file.path, &file.size);
  bk_program *program = NULL;
  bk_compile(&(bk_compile_def){.size = sizeof(bk_compile_def), .sources = &file, .source_count = 1}, &program);
  bk_diagnostic problem = {.size = sizeof problem};
  for (int i = 0; bk_program_diagnostic(program, i, &problem); i++) fputs(problem.text, stderr);

  bk_world_def def = bk_world_def_default();
  def.programs = (const bk_program *[]){program};
  def.program_count = 1;
  bk_world *world = NULL; // A program with errors gives no world, and so no combat layer.
  bk_world_init(&def, platform_allocate(bk_world_size(&def)), bk_world_size(&def), &world);
  bk_combat_def room = bk_combat_def_default(); // Raise `max_shots` for a boss with over 512 in flight.
  room.width = room.depth = 24;
  size_t size = bk_combat_size(world, &room);
  if (bk_combat_init(world, &room, platform_allocate(size), size) != BK_OK) return 1;
  puts(play(world));
  bk_program_free(program);
}
