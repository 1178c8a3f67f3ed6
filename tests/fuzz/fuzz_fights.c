// Sends any text that compiles into the arena, against a bot.
#include "fuzz.h"
#include "lab/match.h"

enum { TICKS = 100 };

static void fight(lab_request request) {
  lab_match match;
  request.bot = "masher";
  arena *ring = lab_match_compile(&request, &match) == LAB_OK ? lab_arena_new(&match, 1) : NULL;
  for (int tick = 0; ring && tick < TICKS && arena_step(ring, NULL) == ARENA_FIGHTING; tick++) {
    arena_shapes(ring, &(arena_shape){0}, 1);
  }
  free(ring);
  lab_match_free(&match);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  lab_request request = {.file = {"fuzz.boss", size ? (const void *)data : "", size}};
  lab_match file;
  if (lab_file_compile(&request, &file) == LAB_OK) fight(request);
  lab_match_free(&file);
  return 0;
}
