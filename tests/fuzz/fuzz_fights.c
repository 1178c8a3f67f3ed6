// Sends any text that compiles into the arena, against a bot. The simulator's short way through lulls must agree
// with the fight as it goes tick by tick.
#include "fuzz.h"
#include "lab/match.h"

// A step that uses up its work is slow under the sanitizers, and more of them would show nothing new.
enum { TICKS = 100, MOST_RUNAWAYS = 12 };

static int count_runaways(const arena *ring) {
  int count = 0;
  int runaways = 0;
  for (const bki_happening *at = arena_happenings(ring, &count); count > 0; count--, at++) {
    runaways += at->event.kind == BK_EVENT_FAULT && at->event.detail == BK_FAULT_TOO_MUCH_WORK;
  }
  return runaways;
}

static void fight_again_in_lulls(arena *ring) {
  const arena_status *status = arena_look(ring).status;
  int32_t end = status->tick;
  uint64_t hash = arena_hash(ring);
  arena_reset(ring, 1);
  while (status->tick < end && arena_step_until(ring, end) == ARENA_FIGHTING) continue;
  if (arena_hash(ring) != hash) abort();
}

static void fight(lab_request request) {
  lab_match match;
  request.bot = "masher";
  arena *ring = lab_match_compile(&request, &match) == LAB_OK ? lab_arena_new(&match, 1) : NULL;
  int runaways = 0;
  for (int tick = 0; ring && tick < TICKS && arena_step(ring, NULL) == ARENA_FIGHTING; tick++) {
    bk_combat_draw(arena_world(ring), &(bk_drawing){0}, 1, sizeof(bk_drawing));
    runaways += count_runaways(ring);
    if (runaways >= MOST_RUNAWAYS) break;
  }
  if (ring && !runaways) fight_again_in_lulls(ring);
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
