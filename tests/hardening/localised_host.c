// A game that takes its locale from the environment, as many engines do. It shows on stderr what that locale does to
// the C library, and on stdout all that Bosskit gives it for each file: diagnostics, a fight, a save and a recording.
#include "fuzz/game.h"

#include <ctype.h>
#include <inttypes.h>
#include <locale.h>
#include <stdio.h>

enum { TICKS = 60, MOST_BYTES = 4 << 20 };

static void print_bytes(const char *what, const unsigned char *bytes, size_t size) {
  uint64_t hash = 0;
  for (size_t i = 0; i < size; i++) hash = hash * 1099511628211U + bytes[i];
  printf("%s: %zu bytes, %016" PRIx64 "\n", what, size, hash);
}

static void play(const bk_program *program) {
  static unsigned char recording[MOST_BYTES];
  static unsigned char save[MOST_BYTES];
  game g;
  size_t size = 0;
  game_open(&g, program, 1);
  FUZZ_REQUIRE(bk_world_record(g.world, recording, sizeof recording) == BK_OK);
  game_populate(&g);
  game_play(&g, TICKS);
  FUZZ_REQUIRE(bk_world_save(g.world, save, sizeof save, &size) == BK_OK);
  print_bytes("save", save, size);
  FUZZ_REQUIRE(bk_world_load(g.world, save, size) == BK_OK);
  game_play(&g, TICKS);
  printf("events: %ld, %016" PRIx64 "\n", g.event_count, g.hash);
  FUZZ_REQUIRE(bk_world_recording(g.world, &size) == BK_OK);
  print_bytes("recording", recording, size);
  game_close(&g);
}

static void try_file(const char *path) {
  static char text[MOST_BYTES];
  FILE *file = fopen(path, "rb");
  FUZZ_REQUIRE(file);
  bk_source source = {path, text, fread(text, 1, sizeof text, file)};
  fclose(file);
  bk_compile_def def = bk_compile_def_default();
  def.sources = &source;
  def.source_count = 1;
  bk_program *program = NULL;
  bk_result result = bk_compile(&def, &program);
  printf("%s: %s\n", path, bk_result_text(result));
  bk_diagnostic diagnostic = {.size = sizeof diagnostic};
  for (int i = 0; bk_program_diagnostic(program, i, &diagnostic); i++) fputs(diagnostic.text, stdout);
  if (result == BK_OK) play(program);
  bk_program_free(program);
}

int main(int count, char **arguments) {
  FUZZ_REQUIRE(setlocale(LC_ALL, ""));
  fprintf(stderr, "%.1f %x\n", 0.5, (unsigned)tolower('I'));
  for (int i = 1; i < count; i++) try_file(arguments[i]);
  return 0;
}
