// Counts a game's fight. Its recording is run again, and watched by the same code that watches the arena.
#include "lab/game/messages.h"

#include "arena/inspect.h"
#include "base/maths.h"
#include "lab/roster.h"
#include "lab/study/study.h"
#include "program/queries.h"

#include <math.h>
#include <stdlib.h>

#define NO_MEMORY "memory ran out"

// Stands for the player until there is one. No happening has its slot.
static const bki_fighter no_player = {.who.slot = BKI_NOBODY - 1, .seen.max_hp = 1};

// One that the game called a player comes before one that only has no agent. A dead one stays until there is another.
static const bki_fighter *find_player(const arena_scene *scene, const bki_fighter *last) {
  if (last->is_alive && last->is_player) return last;
  const bki_fighter *found = last->who.team != ARENA_ENEMIES && (last->is_alive || last->is_player) ? last : NULL;
  for (const bki_fighter *body = scene->bodies; body < scene->bodies + scene->body_count; body++) {
    if (!body->is_alive || body->who.team == ARENA_ENEMIES) continue;
    if (body->is_player) return body;
    if (!found && !body->who.enemy) found = body;
  }
  return found ? found : last;
}

static void look(lab_game_fight *self, const arena_scene *scene) {
  self->status.tick = scene->tick;
  self->status.overflows = scene->overflows;
  const bki_fighter *player = find_player(scene, self->detail->view.player);
  self->detail->view = (arena_view){&self->status, scene->bodies, scene->body_count, player};
}

// Fighters that were added before the recording began have not told of it.
static void enter_first_fighters(lab_game_fight *self, const arena_scene *scene) {
  for (const bki_fighter *body = scene->bodies; body < scene->bodies + scene->body_count; body++) {
    bki_happening entry = {.kind = BK_HAPPENING_ENTERED, .actor = body->who, .other = body->owner};
    if (body->is_alive) lab_detail_watch(self->detail, &entry, 1);
  }
}

static const char *watch_replay(lab_game_fight *self, arena_scene scene) {
  lab_detail *detail = self->detail;
  detail->world = bk_replay_world(self->replay);
  if (scene.tick != 0) return "it must begin before the world's first tick";
  look(self, &scene);
  enter_first_fighters(self, &scene);
  for (int32_t tick = 0;; tick++) {
    // The first look waits for the first tick, by which the fighters have entered.
    if (tick > 0 && tick / detail->bin_ticks < LAB_TIME_BINS && (tick == 1 || tick % detail->bin_ticks == 0) &&
        (uint32_t)tick < bk_replay_length(self->replay) && !detail->running[tick / detail->bin_ticks])
      lab_detail_sample(detail);
    bk_result result = bk_replay_step(self->replay);
    if (result != BK_OK && result != BK_FINISHED) return bk_result_text(result);
    bool is_same = bk_replay_world(self->replay) == detail->world && arena_inspect(detail->world, &scene) &&
                   bk_replay_program(self->replay, 0) == detail->stats->rows[0].program;
    if (!is_same || scene.tick != tick + (result == BK_OK))
      return "it must hold one fight, in which the world is never loaded, restored or reloaded";
    look(self, &scene);
    if (detail->view.player == &no_player)
      return "from its first tick it must have a player: a fighter off team 0, with `is_player` or with no agent";
    if (result == BK_FINISHED) return NULL;
    lab_detail_watch(detail, scene.happenings, scene.happening_count);
  }
}

static bool begin_detail(lab_game_fight *self, const lab_match *match) {
  int count = 0;
  while (bk_replay_program(self->replay, count)) count++;
  const bk_program **programs = calloc((size_t)count + 1, sizeof(const bk_program *));
  if (!programs) return false;
  for (int i = 0; i < count; i++) programs[i] = bk_replay_program(self->replay, i);
  self->status.tick_rate = bk_program_tick_rate(count > 0 ? programs[0] : match->program);
  double limit = 0; // It only sets the width of a bin.
  bk_encounter_info encounter;
  if (lab_find_encounter(match, &encounter)) limit = fmin(encounter.limit, LAB_LONGEST_GAME_FIGHT);
  self->status.limit_ticks = (int32_t)(limit * self->status.tick_rate);
  self->detail = lab_detail_for_game(match, programs, count, (arena_view){&self->status, &no_player, 0, &no_player});
  free(programs);
  return self->detail != NULL;
}

static void name_things(lab_game_fight *self) {
  lab_stats *stats = self->detail->stats;
  bk_name player = self->detail->view.player->who.enemy;
  if (stats->faults > 0) stats->fault.words = bk_world_text(self->detail->world, stats->fault.text);
  for (const lab_move_row *row = stats->rows; row < stats->rows + stats->row_count && player; row += row->rows) {
    if (row->enemy == player) self->player = bki_enemy_text(row->program, player);
  }
}

static int32_t in_ticks(double seconds, int tick_rate) {
  return (int32_t)fmin(fmax(round(seconds * tick_rate), 1), INT32_MAX);
}

const char *lab_count_answer(const lab_match *match, const lab_answer *answer, uint64_t seed, int tick_rate,
                             lab_game_fight *out) {
  *out = (lab_game_fight){.status = {.seed = seed, .wave_count = 1}, .metre = 1};
  arena_scene scene = {.metre = 1};
  if (answer->recording) {
    bk_replay_def def = {.size = sizeof def, .recording = answer->recording, .recording_size = answer->recording_size};
    bk_result result = bk_replay_open(&def, &out->replay);
    if (result != BK_OK) return bk_result_text(result);
  }
  if (out->replay && !arena_inspect(bk_replay_world(out->replay), &scene)) {
    bk_replay_free(out->replay);
    out->replay = NULL;
  }
  out->status.width = scene.floor.x;
  out->status.depth = scene.floor.y;
  out->metre = scene.metre;
  out->is_side_view = scene.is_side_view;
  if (!begin_detail(out, match)) return NO_MEMORY;
  const char *problem = out->replay ? watch_replay(out, scene) : NULL;
  if (problem) return problem;
  if (!out->replay) out->status.tick = in_ticks(answer->seconds, out->status.tick_rate);
  out->status.outcome = answer->outcome;
  lab_detail_finish(out->detail);
  name_things(out);
  if (tick_rate) out->status.tick_rate = tick_rate;
  out->status.tick = in_ticks(answer->seconds, out->status.tick_rate);
  uint64_t hash = bki_combine(bki_combine(seed, (uint64_t)out->status.tick << 2 | answer->outcome),
                              bk_combat_hash(out->detail->world));
  lab_stats_finish(out->detail->stats, out->detail->view, hash);
  if (!out->replay) out->detail->stats->lead = 0;
  return out->detail->lacks_memory ? NO_MEMORY : NULL;
}

// Tallies are added item by item, which is right only if they list the same things.
static uint64_t hash_cast(const lab_detail *detail) {
  uint64_t hash = 0;
  for (const lab_move_row *row = detail->stats->rows; row < detail->stats->rows + detail->stats->row_count; row++) {
    hash = bki_combine(hash, (uint64_t)row->enemy << 32 | row->move);
  }
  for (int32_t i = 0; i < detail->state_count; i++) hash = bki_combine(hash, detail->states[i].name);
  for (int32_t i = 0; i < detail->part_count; i++) hash = bki_combine(hash, detail->parts[i].name);
  return hash;
}

json_t *lab_tally_game_fight(const lab_game_fight *fight, uint64_t run_seed) {
  static const char *const unknown[] = {"fighters", "faults",  "overflows", "troubled_fights",
                                        "clamps",   "closest", "stall"};
  json_t *tally = lab_tally(fight->detail, run_seed);
  json_t *about = json_object_get(tally, "about");
  json_t *match = json_object_get(about, "match");
  json_object_set_new(match, "tick_rate", json_integer(fight->status.tick_rate));
  if (fight->player) json_object_set_new(match, "bot", lab_json_text(fight->player));
  json_object_update_new(about, json_pack("{sf sf so}", "width", fight->status.width / fight->metre, "depth",
                                          fight->status.depth / fight->metre, "cast",
                                          lab_json_hash(hash_cast(fight->detail))));
  // The file's room may not be the game's, and the game's may change from fight to fight.
  json_object_del(about, "room");
  if (fight->is_side_view) json_object_set_new(about, "room", json_pack("{sb s[]}", "is_side_view", true, "obstacles"));
  for (size_t i = 0; i < sizeof unknown / sizeof *unknown && !fight->replay; i++) json_object_del(tally, unknown[i]);
  return tally;
}

void lab_game_fight_free(lab_game_fight *fight) {
  lab_detail_free(fight->detail);
  bk_replay_free(fight->replay);
}
