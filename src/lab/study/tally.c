// Turns what a thread has gathered into a tally. Whatever is not to be summed lies under the key "about".
#include "lab/game/game.h"
#include "lab/roster.h"
#include "lab/study/study.h"
#include "lab/trouble.h"
#include "program/queries.h"

const char *const lab_count_names[LAB_MOVE_COUNTS] = {"uses",    "interrupted", "landed",       "blocked",
                                                      "parried", "dodged",      "damage",       "healed",
                                                      "kills",   "grabs",       "healed_others"};

static json_t *whole(uint64_t count) {
  return json_integer((json_int_t)(count & INT64_MAX));
}

// The zeros at the end are left out.
static json_t *counts_json(const uint64_t *counts, size_t length) {
  while (length > 0 && counts[length - 1] == 0) length--;
  json_t *array = json_array();
  for (size_t i = 0; i < length; i++) json_array_append_new(array, whole(counts[i]));
  return array;
}

static json_t *sums_json(lab_sums sums) {
  return json_pack("{so so so}", "sum", whole(sums.sum), "squares", whole(sums.squares), "high_squares",
                   whole(sums.high_squares));
}

static json_t *series_json(const lab_sums *bins, const uint64_t *running) {
  json_t *array = json_array();
  for (int i = 0; i < LAB_TIME_BINS && running[i] > 0; i++) json_array_append_new(array, sums_json(bins[i]));
  return array;
}

static json_t *example_json(lab_example example) {
  if (!example.is_set) return json_null();
  json_t *object =
      json_pack("{sI so si}", "rank", (json_int_t)example.rank, "seed", whole(example.seed), "tick", example.tick);
  return lab_json_placed(object, example.place);
}

static json_t *outlier_json(bool is_set, lab_outlier fight, int64_t rank, bk_place place) {
  return example_json((lab_example){is_set, rank, fight.seed, fight.ticks, place});
}

static json_t *evidence_json(lab_evidence evidence) {
  return json_pack("{so so so}", "chances", whole(evidence.chances), "cases", whole(evidence.cases), "worst",
                   example_json(evidence.worst));
}

static json_t *move_json(const lab_detail *detail, int32_t heading, int32_t index) {
  const lab_move_row *row = &detail->stats->rows[index];
  const lab_move_detail *move = &detail->moves[index];
  json_t *about = json_pack("{so}", "name", lab_json_member(row->program, row->enemy, row->move));
  // Only a move has a place.
  if (index != heading && !move->place.file) {
    json_object_set_new(about, "name", json_string(LAB_CONTACT));
    json_object_set_new(about, "is_contact", json_true());
  }
  json_t *object = json_pack("{so so so so so so}", "about", lab_json_placed(about, move->place), "next",
                             counts_json(move->next, (size_t)detail->stats->rows[heading].rows), "dealt",
                             sums_json(move->damage), "windup", evidence_json(move->windup), "opening",
                             evidence_json(move->opening), "lock", evidence_json(move->lock));
  for (int count = 0; count < LAB_MOVE_COUNTS; count++) {
    bool counts_entries = index == heading && count == LAB_USES;
    json_object_set_new(object, lab_count_names[count], whole(counts_entries ? 0 : row->counts[count]));
  }
  json_object_set_new(object, "player_kills", whole(move->player_kills));
  return object;
}

static json_t *parts_json(const lab_detail *detail, const bk_program *program, bk_name enemy) {
  json_t *parts = json_array();
  for (int32_t i = 0; i < detail->part_count; i++) {
    const lab_part_detail *part = &detail->parts[i];
    if (part->enemy != enemy) continue;
    json_array_append_new(
        parts, json_pack("{s{so} so so so so so}", "about", "name", lab_json_member(program, enemy, part->name),
                         "blows", whole(part->blows), "breaks", whole(part->breaks), "damage", sums_json(part->damage),
                         "broken_fights", whole(part->broken_fights), "first_break", sums_json(part->first_break)));
  }
  return parts;
}

static json_t *fighter_json(const lab_detail *detail, int32_t heading) {
  const lab_move_row *row = &detail->stats->rows[heading];
  const bk_program *program = row->program;
  json_t *moves = json_array();
  json_t *states = json_array();
  for (int32_t i = 0; i < row->rows; i++) json_array_append_new(moves, move_json(detail, heading, heading + i));
  for (int32_t i = 0; i < detail->state_count; i++) {
    const lab_state_detail *state = &detail->states[i];
    if (state->enemy != row->enemy) continue;
    json_array_append_new(states, json_pack("{s{so so} so so}", "about", "name",
                                            lab_json_member(program, row->enemy, state->name), "parent",
                                            lab_json_member(program, row->enemy, state->parent), "entries",
                                            whole(state->entries), "ticks", sums_json(state->ticks)));
  }
  const char *name = row->enemy ? bki_enemy_text(program, row->enemy) : "(no agent)";
  return json_pack("{s{so sb} so so so so}", "about", "name", lab_json_text(name), "is_enemy",
                   row->role == BK_ROLE_ENEMY, "entered", whole(row->counts[LAB_USES]), "moves", moves, "states",
                   states, "parts", parts_json(detail, program, row->enemy));
}

static bk_place place_of_foe(const lab_match *match) {
  bk_encounter_info encounter;
  if (lab_find_encounter(match, &encounter)) return encounter.place;
  bk_enemy_info enemy = {.size = sizeof enemy};
  for (int i = 0; bk_program_enemy(match->program, i, &enemy); i++) {
    if (enemy.name == match->def.enemy) return enemy.place;
  }
  return (bk_place){NULL, 0, 0};
}

// An empty floor that is seen from above has no room, which is null.
static json_t *room_json(const lab_match *match) {
  static const char *const kinds[] = {
      [BK_OBSTACLE_WALL] = "wall", [BK_OBSTACLE_PIT] = "pit", [BK_OBSTACLE_PLATFORM] = "platform"};
  bk_encounter_info room;
  if (!lab_find_encounter(match, &room) || (room.obstacle_count == 0 && !room.is_side_view)) return NULL;
  json_t *obstacles = json_array();
  for (int i = 0; i < room.obstacle_count; i++) {
    const bk_obstacle *each = &room.obstacles[i];
    json_array_append_new(obstacles, json_pack("{ss sf sf sf sf sf sf}", "kind", kinds[each->kind], "x", each->at.x,
                                               "y", each->at.y, "length", each->length, "width", each->width, "radius",
                                               each->radius, "angle", each->angle));
  }
  return json_pack("{sb so}", "is_side_view", room.is_side_view, "obstacles", obstacles);
}

static json_t *about_json(const lab_detail *detail, uint64_t seed) {
  const arena_status *status = detail->view.status;
  return json_pack("{so so sf sf si so*}", "match", lab_json_match(detail->match, seed), "foe",
                   lab_json_placed(json_object(), place_of_foe(detail->match)), "width", status->width, "depth",
                   status->depth, "bin_ticks", detail->bin_ticks, "room", room_json(detail->match));
}

json_t *lab_tally(const lab_detail *detail, uint64_t seed) {
  const lab_stats *stats = detail->stats;
  const bk_place nowhere = {NULL, 0, 0};
  json_t *fighters = json_array();
  for (int32_t row = 0; row < stats->row_count; row += stats->rows[row].rows) {
    json_array_append_new(fighters, fighter_json(detail, row));
  }
  json_t *fault = outlier_json(stats->faults > 0, stats->fault_fight, stats->fault_fight.ticks, stats->fault.place);
  json_object_set_new(fault, "text", lab_fault_words(stats, detail->match->program));
  const struct {
    const char *key;
    json_t *value;
  } entries[] = {
      {"about", about_json(detail, seed)},
      {"fights", whole(stats->fights)},
      {"wins", whole(stats->wins)},
      {"losses", whole(stats->losses)},
      {"timeouts", whole(stats->timeouts)},
      {"faults", whole(stats->faults)},
      {"overflows", whole(stats->overflows)},
      {"troubled_fights", whole(stats->troubled_fights)},
      {"clamps", whole(stats->clamps)},
      {"ticks", sums_json((lab_sums){stats->ticks, stats->ticks_squared, 0})},
      {"hash", lab_json_hash(stats->hash)},
      {"shortest", outlier_json(stats->fights > 0, stats->shortest, stats->shortest.ticks, nowhere)},
      {"longest", outlier_json(stats->fights > 0, stats->longest, -stats->longest.ticks, nowhere)},
      {"closest", example_json(detail->closest)},
      {"fault", fault},
      {"overflow", outlier_json(stats->overflows > 0, (lab_outlier){stats->overflow_seed, 0}, 0, nowhere)},
      {"full_pools", counts_json(stats->full_pools, (size_t)LAB_POOLS)},
      {"stall", evidence_json(detail->stall)},
      {"won", counts_json(detail->won, LAB_TIME_BINS)},
      {"lost", counts_json(detail->lost, LAB_TIME_BINS)},
      {"running", counts_json(detail->running, LAB_TIME_BINS)},
      {"player_health", series_json(detail->player_health, detail->running)},
      {"enemy_health", series_json(detail->enemy_health, detail->running)},
      {"deaths", counts_json(detail->deaths, (size_t)LAB_GRID * LAB_GRID)},
      {"fighters", fighters},
  };
  json_t *tally = json_object();
  bool is_whole = !detail->lacks_memory;
  for (size_t i = 0; i < sizeof entries / sizeof *entries; i++) {
    if (json_object_set_new(tally, entries[i].key, entries[i].value) != 0) is_whole = false;
  }
  if (is_whole) return tally;
  json_decref(tally);
  return NULL;
}

typedef struct study {
  const lab_match *match;
  uint64_t seed;
  json_t **tally;
} study;

static void *begin_study(void *context) {
  return lab_detail_new(((study *)context)->match);
}

static void play_fight(void *state, uint64_t seed) {
  lab_detail_play(state, seed);
}

static bool end_study(void *context, void *state) {
  study *self = context;
  json_t *part = lab_tally(state, self->seed);
  bool is_merged = part && lab_tally_merge(self->tally, part);
  json_decref(part);
  lab_detail_free(state);
  return is_merged;
}

bool lab_study(const lab_match *match, lab_run run, json_t **tally) {
  if (run.game) return lab_game_study(match, run, tally);
  study self = {match, run.seed, tally};
  return lab_spread(run, &(lab_job){&self, begin_study, play_fight, end_study});
}
