#include "lab/summary.h"

#include <inttypes.h>
#include <string.h>

#define NAME_COLUMNS 20

static const char *const count_names[LAB_MOVE_COUNTS] = {"uses",   "interrupted", "landed", "blocked", "parried",
                                                         "dodged", "damage",      "healed", "kills"};

static bool is_health(int count) {
  return count == LAB_DAMAGE || count == LAB_HEALED;
}

static double total_of(const lab_move_row *row, int count) {
  return (double)row->counts[count] / (is_health(count) ? LAB_HEALTH_UNIT : 1);
}

// A heading is a row in its own right only if the fighter struck or healed outside any move.
static bool is_shown(const lab_move_row *heading, const lab_move_row *row) {
  if (heading->counts[LAB_USES] == 0) return false;
  if (row != heading) return true;
  for (int count = LAB_LANDED; count < LAB_MOVE_COUNTS; count++) {
    if (row->counts[count] > 0) return true;
  }
  return false;
}

static lab_move_row as_move(const lab_move_row *row) {
  lab_move_row move = *row;
  if (move.move == 0) move.counts[LAB_USES] = 0;
  return move;
}

static double share_of_uses(const lab_move_row *heading, const lab_move_row *row) {
  uint64_t uses = 0;
  for (int i = 1; i < heading->rows; i++) uses += heading[i].counts[LAB_USES];
  return uses > 0 ? (double)row->counts[LAB_USES] / (double)uses : 0;
}

static void print_padded(FILE *out, const char *indent, const char *name) {
  int columns = (int)strlen(indent);
  for (const char *at = name; *at; at++) columns += ((unsigned char)*at & 0xC0) != 0x80;
  fprintf(out, "%s%s%*s", indent, name, columns < NAME_COLUMNS ? NAME_COLUMNS - columns : 0, "");
}

static int column_width(int count) {
  int length = (int)strlen(count_names[count]);
  return length > 6 ? length : 6;
}

static void print_move(FILE *out, const bk_program *program, const lab_move_row *heading, lab_move_row row,
                       double fights) {
  print_padded(out, "    ", row.move ? bk_program_text(program, row.move) : "(no move)");
  fprintf(out, " %5.1f%%", 100 * share_of_uses(heading, &row));
  for (int count = 0; count < LAB_MOVE_COUNTS; count++) {
    if (row.counts[count] == 0) {
      fprintf(out, " %*s", column_width(count), "-");
    } else {
      fprintf(out, " %*.*f", column_width(count), is_health(count) ? 1 : 2, total_of(&row, count) / fights);
    }
  }
  fputc('\n', out);
}

static void print_moves(FILE *out, const bk_program *program, const lab_stats *stats) {
  print_padded(out, "  ", "In the mean fight");
  fprintf(out, " %6s", "share");
  for (int count = 0; count < LAB_MOVE_COUNTS; count++) fprintf(out, " %*s", column_width(count), count_names[count]);
  fputc('\n', out);
  const lab_move_row *end = stats->rows + stats->row_count;
  for (const lab_move_row *heading = stats->rows; heading < end; heading += heading->rows) {
    if (heading->counts[LAB_USES] == 0) continue;
    fprintf(out, "  %s%s\n", bk_program_text(program, heading->enemy), heading->role == BK_ROLE_BOT ? " (bot)" : "");
    for (const lab_move_row *row = heading; row < heading + heading->rows; row++) {
      if (is_shown(heading, row)) print_move(out, program, heading, as_move(row), (double)stats->fights);
    }
  }
}

void lab_print_summary(FILE *out, const lab_match *match, uint64_t seed, const lab_stats *stats) {
  const bk_program *program = match->program;
  int rate = bk_program_tick_rate(program);
  lab_interval wins = lab_share_interval(stats->wins, stats->fights);
  lab_interval length = lab_length_interval(stats, rate);
  fprintf(out, "%s against the bot %s: %" PRIu64 " fight%s, seed %" PRIu64 ", hash %016" PRIx64 "\n\n",
          bk_program_text(program, match->def.encounter ? match->def.encounter : match->def.enemy),
          bk_program_text(program, match->def.player), stats->fights, stats->fights == 1 ? "" : "s", seed, stats->hash);
  fprintf(out, "  Bot's win rate  %.1f%% (95%% interval %.1f%% to %.1f%%): ", 100 * wins.mean, 100 * wins.low,
          100 * wins.high);
  fprintf(out, "%" PRIu64 " won, %" PRIu64 " lost, %" PRIu64 " out of time\n", stats->wins, stats->losses,
          stats->timeouts);
  fprintf(out, "  Fight length    %.1fs (95%% interval %.1fs to %.1fs)\n", length.mean, length.low, length.high);
  fprintf(out, "  Shortest        %.1fs, seed %" PRIu64 "\n", (double)stats->shortest.ticks / rate,
          stats->shortest.seed);
  fprintf(out, "  Longest         %.1fs, seed %" PRIu64 "\n\n", (double)stats->longest.ticks / rate,
          stats->longest.seed);
  print_moves(out, program, stats);
}

static json_t *move_json(const bk_program *program, const lab_move_row *heading, lab_move_row row) {
  json_t *object = json_pack("{so so sf}", "fighter", lab_json_name(program, row.enemy), "name",
                             lab_json_name(program, row.move), "share", share_of_uses(heading, &row));
  for (int count = 0; count < LAB_MOVE_COUNTS; count++) {
    json_t *total = is_health(count) ? json_real(total_of(&row, count)) : json_integer((json_int_t)row.counts[count]);
    json_object_set_new(object, count_names[count], total);
  }
  return object;
}

static json_t *moves_json(const bk_program *program, const lab_stats *stats) {
  json_t *moves = json_array();
  const lab_move_row *heading = stats->rows;
  for (const lab_move_row *row = stats->rows; row < stats->rows + stats->row_count; row++) {
    if (row->move == 0) heading = row;
    if (is_shown(heading, row)) json_array_append_new(moves, move_json(program, heading, as_move(row)));
  }
  return moves;
}

static json_t *outlier_json(lab_outlier fight, int tick_rate) {
  return json_pack("{sf sI}", "seconds", (double)fight.ticks / tick_rate, "seed", (json_int_t)fight.seed);
}

json_t *lab_summary_json(const lab_match *match, uint64_t seed, const lab_stats *stats) {
  int rate = bk_program_tick_rate(match->program);
  const struct {
    const char *key;
    uint64_t value;
  } totals[] = {{"fights", stats->fights},      {"ticks", stats->ticks},       {"wins", stats->wins},
                {"losses", stats->losses},      {"timeouts", stats->timeouts}, {"faults", stats->faults},
                {"overflows", stats->overflows}};
  json_t *object = lab_json_match(match, seed);
  for (size_t i = 0; i < sizeof totals / sizeof *totals; i++) {
    json_object_set_new(object, totals[i].key, json_integer((json_int_t)totals[i].value));
  }
  json_object_set_new(object, "hash", lab_json_hash(stats->hash));
  json_object_set_new(object, "win_rate", lab_json_interval(lab_share_interval(stats->wins, stats->fights)));
  json_object_set_new(object, "length", lab_json_interval(lab_length_interval(stats, rate)));
  json_object_set_new(object, "shortest", outlier_json(stats->shortest, rate));
  json_object_set_new(object, "longest", outlier_json(stats->longest, rate));
  json_object_set_new(object, "moves", moves_json(match->program, stats));
  return object;
}
