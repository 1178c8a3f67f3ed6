#include "skirmish.h"

#include "base/maths.h"

#define ALIGNMENT 16

bk_world *combat_world_of(const bk_program *program, uint64_t seed, const bk_combat_def *def) {
  bk_world_def world_def = bk_world_def_default();
  world_def.max_agents = 12;
  world_def.seed = seed;
  return combat_world_from(program, world_def, def);
}

bk_world *combat_world_from(const bk_program *program, bk_world_def world_def, const bk_combat_def *def) {
  bk_combat_def own = def ? *def : bk_combat_def_default();
  world_def.programs = &program;
  world_def.program_count = 1;
  size_t world_size = (bk_world_size(&world_def) + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  bk_world *world = world_of(program, &world_def);
  size_t size = bk_combat_size(world, &own);
  free(world);
  char *memory = malloc(world_size + size);
  assert_int_equal(bk_world_init(&world_def, memory, world_size, &world), BK_OK);
  assert_int_equal(bk_combat_init(world, &own, memory + world_size, size), BK_OK);
  return (void *)memory;
}

bk_fighter add_fighter(bk_world *world, const char *enemy, int team, bk_vec2 position) {
  bk_fighter_def def = bk_fighter_def_default();
  def.enemy = enemy ? bk_name_of(enemy) : 0;
  def.team = team;
  def.position = position;
  bk_fighter fighter = 0;
  assert_int_equal(bk_fighter_add(world, &def, &fighter), BK_OK);
  return fighter;
}

bk_fighter_info info_of(const bk_world *world, bk_fighter fighter) {
  bk_fighter_info info = {.size = sizeof info};
  assert_int_equal(bk_fighter_get(world, fighter, &info), BK_OK);
  return info;
}

int count_happenings(bk_world *world, int ticks, bk_happening_kind kind) {
  int count = 0;
  for (int tick = 0; tick < ticks; tick++) {
    assert_int_equal(bk_combat_step(world), BK_OK);
    for (bk_happening what = {.size = sizeof what}; bk_combat_next_happening(world, &what);) count += what.kind == kind;
  }
  return count;
}

// Each is on a team of its own, and the game moves every other one.
static void send_in_a_beast(bk_world *world, uint32_t number) {
  bk_fighter_def def = bk_fighter_def_default();
  def.enemy = bk_name_of("Beast");
  def.team = 2 + (int32_t)(number % 3);
  def.position = (bk_vec2){3.0 * (number % 3) - 3, 3};
  def.is_moved_by_game = number % 2;
  bk_fighter_add(world, &def, &(bk_fighter){0});
}

static void attack(const skirmish *game, bk_fighter foe, uint64_t *luck) {
  const bk_value args[] = {{.name = bk_name_of("knockback"), .x = 1}, {.name = bk_name_of("every"), .x = 0.1}};
  bk_strike strike = {.size = sizeof strike, .move = bk_name_of("cut"), .damage = 9, .reach = 4, .width = 90};
  strike.shape = (bk_shape)(bki_draw(luck) * (BK_SHAPE_RING + 1));
  strike.victim = bki_draw(luck) < 0.3 ? foe : 0;
  strike.part = bk_name_of("tail");
  strike.duration = 0.3;
  strike.speed = 12;
  strike.args = args;
  strike.arg_count = strike.shape ? 2 : 1;
  bk_fighter_strike(game->world, game->hero, &strike);
}

// A wall at y = 6 stops the bodies that the game moves.
static void move_body(bk_world *world, bk_fighter fighter, uint64_t *luck, bool is_hero) {
  bk_fighter_info info = info_of(world, fighter);
  bk_pose pose = {.size = sizeof pose, .position = info.position};
  bk_vec2 motion;
  if (bk_fighter_take_motion(world, fighter, &motion) != BK_OK) return;
  pose.position = (bk_vec2){pose.position.x + motion.x, bki_min(pose.position.y + motion.y, 6)};
  if (is_hero) {
    pose.position = (bk_vec2){pose.position.x * 0.98 + (bki_draw(luck) - 0.5) * 0.3, pose.position.y * 0.98};
    pose.facing = bk_direction_of(bki_draw(luck) * 180);
    pose.flags = bki_draw(luck) < 0.2 ? BK_INTENT_BLOCKING : bki_draw(luck) < 0.2 ? BK_INTENT_INVULNERABLE : 0;
    pose.height = bki_draw(luck) < 0.1;
  }
  assert_int_equal(bk_fighter_place(world, fighter, &pose), BK_OK);
}

static void take_happenings(skirmish *game, uint64_t *luck) {
  for (bk_happening what = {.size = sizeof what}; bk_combat_next_happening(game->world, &what);) {
    game->kinds_seen |= 1U << what.kind;
    if (what.event && what.event->kind == BK_EVENT_MOVE_BEGAN && bki_draw(luck) < 0.3)
      bk_fighter_animate(game->world, what.actor, what.event->serial);
  }
}

static void run_frame(skirmish *game) {
  bk_world *world = game->world;
  uint64_t luck = bki_mix(game->frame + 1);
  if (game->frame == 0) game->hero = add_fighter(world, NULL, 1, (bk_vec2){0, 0});
  if (game->frame % 150 < 2) send_in_a_beast(world, game->frame / 150 * 2 + game->frame % 150);
  bk_fighter_set_hp(world, game->hero, 100);
  for (bk_fighter fighter = 0; (fighter = bk_fighter_next(world, fighter)) != 0;) {
    bk_fighter_info info = info_of(world, fighter);
    move_body(world, fighter, &luck, fighter == game->hero);
    if (fighter == game->hero) continue;
    if (bki_draw(&luck) < 0.05) attack(game, fighter, &luck);
    if (bki_draw(&luck) < 0.1) bk_fighter_mark(world, fighter, info.move_serial, info.stage_index + (int)(luck & 1));
    if (bki_draw(&luck) < 0.001) bk_fighter_remove(world, fighter);
  }
  for (int ticks = bk_combat_advance(world, bki_draw(&luck) * 0.05); ticks > 0; ticks--) {
    assert_int_equal(bk_combat_step(world), BK_OK);
    take_happenings(game, &luck);
  }
}

void run_skirmish(skirmish *game, uint32_t end) {
  for (; game->frame < end; game->frame++) run_frame(game);
}

bytes record_skirmish(const bk_program *program, uint32_t frames, uint64_t *hash) {
  static uint8_t buffer[1 << 22];
  skirmish game = {.world = combat_world_of(program, 1, NULL)};
  size_t size = 0;
  assert_int_equal(bk_world_record(game.world, buffer, sizeof buffer), BK_OK);
  run_skirmish(&game, frames);
  assert_int_equal(bk_combat_step(game.world), BK_OK);
  assert_int_equal(bk_world_recording(game.world, &size), BK_OK);
  *hash = bk_combat_hash(game.world);
  free(game.world);
  return copy_of(buffer, size);
}
