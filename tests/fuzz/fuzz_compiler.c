// Compiles any bytes, and plays whatever compiles. No explanation, lane, or save and load may change the fight.
#include <string.h>

#include "game.h"

enum { TICKS = 60 };

static bk_result compile(const uint8_t *data, size_t size, bk_explain explain, bk_program **program) {
  bk_source source = {"fuzz.boss", size ? (const void *)data : "", size};
  bk_compile_def def = bk_compile_def_default();
  def.sources = &source;
  def.source_count = 1;
  def.explain = explain;
  bk_result result = bk_compile(&def, program);
  FUZZ_REQUIRE(result == BK_OK || result == BK_ERROR_COMPILE);

  bool has_error = false;
  bk_diagnostic diagnostic = {.size = sizeof diagnostic};
  for (int i = 0; bk_program_diagnostic(*program, i, &diagnostic); i++) {
    FUZZ_REQUIRE(strlen(diagnostic.message) > 0 && strstr(diagnostic.text, diagnostic.code));
    has_error |= diagnostic.is_error;
  }
  FUZZ_REQUIRE(has_error == (result == BK_ERROR_COMPILE));
  return result;
}

static void save_and_load(game *g) {
  size_t size = 0;
  bk_world_save(g->world, NULL, 0, &size);
  void *save = malloc(size);
  FUZZ_REQUIRE(bk_world_save(g->world, save, size, &size) == BK_OK);
  FUZZ_REQUIRE(bk_world_load(g->world, save, size) == BK_OK);
  free(save);
}

static uint64_t hash_of_fight(const bk_program *program, int lanes, bool saves) {
  game g;
  game_open(&g, program, lanes);
  game_populate(&g);
  for (int played = 0; played < TICKS; played += TICKS / 4) {
    game_play(&g, TICKS / 4);
    if (saves) save_and_load(&g);
  }
  game_close(&g);
  return g.hash;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  bk_program *plain = NULL;
  bk_program *explaining = NULL;
  if (compile(data, size, BK_EXPLAIN_NOTHING, &plain) == BK_OK) {
    FUZZ_REQUIRE(compile(data, size, BK_EXPLAIN_STATEMENTS, &explaining) == BK_OK);
    FUZZ_REQUIRE(hash_of_fight(plain, 1, false) == hash_of_fight(explaining, 1 + (int)(size % 2), size % 3 == 0));
  }
  bk_program_free(plain);
  bk_program_free(explaining);
  return 0;
}
