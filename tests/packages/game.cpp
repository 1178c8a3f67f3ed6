// A C++ game that runs a standard enemy for a minute and prints every tick. Each way of taking the library builds it,
// and all must print the same.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>

#ifdef AMALGAMATED
#include "bosskit.h"
#else
#include <bosskit/bosskit.h>
#endif

namespace {

// A power of two, so that the game's own products are exact and any difference is the library's.
constexpr double frame_time = 1.0 / 64;

void insist(bool holds, const char *what) {
  if (holds) return;
  std::fprintf(stderr, "game: %s failed\n", what);
  std::exit(EXIT_FAILURE);
}

int play(bk_world *world, bk_agent boss) {
  bk_senses scene{};
  scene.size = sizeof scene;
  scene.facing = {1, 0};
  scene.hp = scene.target.hp = scene.target.max_hp = 100;
  scene.target.id = 1;
  scene.target.visible = true;
  int hits = 0;
  for (int frame = 0; frame < 60 * 64; frame++) {
    bk_vec2 way = bk_direction_of(frame * 0.25);
    scene.target.position = {4 * way.x, 4 * way.y};
    insist(bk_agent_sense(world, boss, &scene) == BK_OK, "sensing");
    insist(bk_world_advance(world, frame_time, nullptr) == BK_OK, "advancing");

    bk_intent intent{};
    intent.size = sizeof intent;
    insist(bk_agent_intent(world, boss, &intent) == BK_OK, "reading the intent");
    scene.position.x += intent.velocity.x * frame_time;
    scene.position.y += intent.velocity.y * frame_time;
    scene.facing = bk_turn_toward(scene.facing, intent.facing, intent.turn_rate * frame_time);
    std::printf("%a %a %a %a\n", scene.position.x, scene.position.y, scene.facing.x, scene.facing.y);

    bk_event event{};
    event.size = sizeof event;
    while (bk_world_next_event(world, &event)) {
      std::printf("%d %s\n", event.kind, bk_world_text(world, event.name));
      hits += event.kind == BK_EVENT_HIT_OPENED;
    }
  }
  return hits;
}

} // namespace

int main() {
  insist(std::strcmp(bk_version(), BK_VERSION) == 0, "matching the header's version");
  const bk_source source{"melee", nullptr, 0};
  bk_compile_def compile = bk_compile_def_default();
  compile.sources = &source;
  compile.source_count = 1;
  bk_program *compiled = nullptr;
  insist(bk_compile(&compile, &compiled) == BK_OK, "compiling");
  const std::unique_ptr<bk_program, void (*)(bk_program *)> program(compiled, bk_program_free);

  bk_world_def def = bk_world_def_default();
  def.programs = &compiled;
  def.program_count = 1;
  const std::unique_ptr<char[]> memory(new char[bk_world_size(&def)]);
  bk_world *world = nullptr;
  insist(bk_world_init(&def, memory.get(), bk_world_size(&def), &world) == BK_OK, "building the world");

  bk_agent_def boss_def = bk_agent_def_default();
  boss_def.enemy = bk_name_of("Melee");
  bk_agent boss = 0;
  insist(bk_agent_add(world, &boss_def, &boss) == BK_OK, "adding the boss");
  const int hits = play(world, boss);
  insist(hits > 0, "attacking");
  std::printf("the boss struck %d times\n", hits);
}
