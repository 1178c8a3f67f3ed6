// Encounters: their rooms, and who enters them.
#include "compiler/check/checker.h"

#define DEFAULT_ARENA_SIDE 24
#define DEFAULT_LIMIT_SECONDS 300
#define DEFAULT_GRAVITY 30
#define MAX_SPAWN_COUNT 100000
#define VAST_AMOUNT 1e9
#define OBSTACLE_SKIN 1e-9 // A point on an obstacle's edge is outside it, however the turning rounds.

// A fighter that is given a place.
typedef struct placed_fighter {
  bk_name enemy;
  const bki_expr *at;
} placed_fighter;

typedef struct written_obstacle {
  const bki_ast *ast;
  bk_vec2 direction;
} written_obstacle;

typedef struct encounter_builder {
  bki_checker *checker;
  bk_encounter_info info;
  BKI_VECTOR(bk_entrant) entrants;
  BKI_VECTOR(bki_span) entrant_places; // Where each is written.
  BKI_VECTOR(bk_obstacle) obstacles;
  BKI_VECTOR(written_obstacle) written; // One for each obstacle.
  BKI_VECTOR(placed_fighter) placed;
  const bki_ast *player, *win;
} encounter_builder;

static double above_zero(bki_checker *checker, const bki_expr *value) {
  if (value->type && !(value->value.x > 0 && value->value.x < VAST_AMOUNT))
    bki_report(checker->compiler, BKI_CODE_RANGE, value->at, "this must be above zero, and below a billion");
  return value->value.x;
}

static double positive_amount(bki_checker *checker, const bki_ast *ast, bk_type type) {
  bki_expr value = *bki_check_constant(checker, ast, type);
  value.at = ast->at;
  return above_zero(checker, &value);
}

static const bki_expr *check_modest(bki_checker *checker, const bki_ast *ast, bk_type type) {
  const bki_expr *value = bki_check_constant(checker, ast, type);
  if (value->type && !(fabs(value->value.x) < VAST_AMOUNT && fabs(value->value.y) < VAST_AMOUNT))
    bki_report(checker->compiler, BKI_CODE_RANGE, ast->at, "this must be within a billion of zero");
  return value;
}

static void add_entrant(encounter_builder *builder, const bki_ast *written, bk_name enemy, int wave, int count,
                        const bki_expr *at) {
  bool is_placed = at && bki_is_finite(at->value.x + at->value.y);
  *BKI_PUSH(&builder->checker->compiler->lasting, builder->entrants) =
      (bk_entrant){enemy, wave, count, is_placed, is_placed ? at->value : (bk_vec2){0, 0}};
  *BKI_PUSH(builder->checker->pool, builder->entrant_places) = written->at;
  if (is_placed) *BKI_PUSH(builder->checker->pool, builder->placed) = (placed_fighter){enemy, at};
}

static void check_wave(encounter_builder *builder, const bki_ast *wave) {
  bki_checker *checker = builder->checker;
  if (!wave->body) bki_report(checker->compiler, BKI_CODE_EMPTY_BLOCK, wave->at, "this wave spawns nothing");
  for (const bki_ast *call = wave->body; call && !checker->compiler->stopped; call = call->next) {
    const bki_statement *row = call->kind == BKI_AST_CALL ? bki_statement_named(checker, call->a) : NULL;
    if (!row || row->event != BK_EVENT_SPAWN) {
      if (call->kind != BKI_AST_ERROR)
        bki_report(checker->compiler, BKI_CODE_MISPLACED, call->at, "a wave holds only spawn(...)");
      continue;
    }
    bki_stmt spawn = {0};
    bki_check_built_in(checker, &spawn, call, row);
    bool has_place = spawn.argument_count > 1 && spawn.arguments[1].name == bk_name_of("at");
    add_entrant(builder, call, spawn.name, builder->info.wave_count,
                bki_check_whole(checker, spawn.arguments[0].value, 1, MAX_SPAWN_COUNT),
                has_place ? spawn.arguments[1].value : NULL);
  }
  builder->info.wave_count++;
}

static void check_arena(encounter_builder *builder, const bki_ast *arena) {
  bki_checker *checker = builder->checker;
  builder->info.width = positive_amount(checker, arena->a, BK_TYPE_NUMBER);
  builder->info.depth = positive_amount(checker, arena->b, BK_TYPE_NUMBER);
  builder->info.is_side_view = arena->sign;
  builder->info.gravity = arena->c ? positive_amount(checker, arena->c, BK_TYPE_NUMBER) : DEFAULT_GRAVITY;
}

static void check_outline(bki_checker *checker, const bki_ast *item, bk_obstacle *obstacle) {
  const bki_ast *call = item->a;
  bool is_call = call->kind == BKI_AST_CALL && call->a->kind == BKI_AST_NAME;
  int row = is_call ? bki_row_of(checker->compiler, BKI_TABLE_SHAPES, call->a->name) : -1;
  if (row < 0 || (bki_shapes[row].shape != BK_SHAPE_BOX && bki_shapes[row].shape != BK_SHAPE_CIRCLE)) {
    bki_report(checker->compiler, BKI_CODE_ARGUMENTS, call->at, "a %s is a box(length, width) or a circle(radius)",
               bki_words[item->word]);
    return;
  }
  bki_stmt shape = {0};
  bki_bind_signature(checker, &shape, call, bki_shapes[row].arguments, BKI_NO_EXTRAS);
  double *sizes[] = {bki_shapes[row].shape == BK_SHAPE_BOX ? &obstacle->length : &obstacle->radius, &obstacle->width};
  for (int i = 0; i < shape.argument_count && i < 2; i++) *sizes[i] = above_zero(checker, shape.arguments[i].value);
}

static void check_obstacle(encounter_builder *builder, const bki_ast *item) {
  bki_checker *checker = builder->checker;
  if (builder->obstacles.count == BKI_MAX_OBSTACLES) {
    bki_refuse(checker->compiler, item->at, "this encounter has too many walls, pits and platforms", BKI_MAX_OBSTACLES);
    return;
  }
  bk_obstacle obstacle = {.kind = item->word == BKI_WORD_wall ? BK_OBSTACLE_WALL : BK_OBSTACLE_PIT};
  if (item->word == BKI_WORD_platform) {
    obstacle.kind = BK_OBSTACLE_PLATFORM;
    obstacle.length = positive_amount(checker, item->a, BK_TYPE_NUMBER);
  } else {
    check_outline(checker, item, &obstacle);
  }
  obstacle.at = check_modest(checker, item->b, BK_TYPE_POINT)->value;
  if (item->c) obstacle.angle = check_modest(checker, item->c, BK_TYPE_ANGLE)->value.x;
  *BKI_PUSH(&checker->compiler->lasting, builder->obstacles) = obstacle;
  *BKI_PUSH(checker->pool, builder->written) = (written_obstacle){item, bk_direction_of(obstacle.angle)};
}

static void take_once(bki_compiler *compiler, const bki_ast **kept, const bki_ast *item, const char *help) {
  if (*kept) {
    bki_report(compiler, BKI_CODE_DUPLICATE, item->at, "this encounter already has a '%s', on line %d",
               bki_words[item->word], (int)(*kept)->at.line);
    bki_help(compiler, "%s", help);
  }
  *kept = item;
}

static void check_player(encounter_builder *builder, const bki_ast *item) {
  bki_compiler *compiler = builder->checker->compiler;
  take_once(compiler, &builder->player, item, "another fighter on the player's team is an 'ally'");
  const bki_ast *named = item->a ? bki_resolve_enemy(compiler, item->a, NULL, BKI_WORD_enemy) : NULL;
  if (named && named->word != BKI_WORD_player) {
    bki_report(compiler, BKI_CODE_WRONG_KIND, item->a->at, "'%s' is an %s, not a player",
               bki_spell(compiler, named->name), bki_words[named->word]);
  }
  if (named) builder->info.player = named->name;
  if (!item->b) return;
  const bki_expr *at = check_modest(builder->checker, item->b, BK_TYPE_POINT);
  builder->info.is_player_placed = true;
  builder->info.player_at = at->value;
  *BKI_PUSH(builder->checker->pool, builder->placed) = (placed_fighter){builder->info.player, at};
}

static void check_view(const encounter_builder *builder) {
  bki_compiler *compiler = builder->checker->compiler;
  bk_obstacle_kind unsuited = builder->info.is_side_view ? BK_OBSTACLE_PIT : BK_OBSTACLE_PLATFORM;
  for (uint32_t i = 0; i < builder->obstacles.count && !compiler->stopped; i++) {
    if (builder->obstacles.items[i].kind != unsuited) continue;
    bki_span at = builder->written.items[i].ast->at;
    if (unsuited == BK_OBSTACLE_PIT) {
      bki_report(compiler, BKI_CODE_MISPLACED, at,
                 "a pit needs an arena seen from above, and this one is from the side");
      bki_help(compiler, "from the side, a hole is a gap between two walls");
    } else {
      bki_report(compiler, BKI_CODE_MISPLACED, at,
                 "a platform needs an arena seen from the side, and this one is from above");
      bki_help(compiler, "write 'arena %g by %g side', or make it a wall", builder->info.width, builder->info.depth);
    }
  }
}

static bool covers_point(const bk_obstacle *obstacle, bk_vec2 direction, bk_vec2 point) {
  bk_vec2 way = {point.x - obstacle->at.x, point.y - obstacle->at.y};
  double along = fabs(way.x * direction.x + way.y * direction.y) - obstacle->length / 2;
  double across = fabs(way.y * direction.x - way.x * direction.y) - obstacle->width / 2;
  if (bki_max(along, across) >= obstacle->radius - OBSTACLE_SKIN) return false;
  return obstacle->radius == 0 || bki_length(along, across) < obstacle->radius - OBSTACLE_SKIN;
}

static bool is_flyer(const bki_compiler *compiler, bk_name name) {
  const bki_enemy *enemy = bki_find_enemy(&compiler->program, name);
  return enemy && enemy->param_count > BKI_PARAM_FLIES && enemy->params[BKI_PARAM_FLIES] != 0;
}

static void help_with_edges(const encounter_builder *builder) {
  bk_vec2 corner = {builder->info.width / 2, builder->info.depth / 2};
  bki_help(builder->checker->compiler,
           "places are measured from the centre, so x runs from %g to %g, and y from %g to %g", -corner.x, corner.x,
           -corner.y, corner.y);
}

// One that only touches the edge may be there to frame the room.
static void check_obstacle_place(const encounter_builder *builder, const bk_obstacle *obstacle,
                                 const written_obstacle *written) {
  bk_vec2 way = {fabs(written->direction.x), fabs(written->direction.y)};
  bk_vec2 reach = {obstacle->radius + (way.x * obstacle->length + way.y * obstacle->width) / 2,
                   obstacle->radius + (way.y * obstacle->length + way.x * obstacle->width) / 2};
  if (fabs(obstacle->at.x) - reach.x <= builder->info.width / 2 + OBSTACLE_SKIN &&
      fabs(obstacle->at.y) - reach.y <= builder->info.depth / 2 + OBSTACLE_SKIN)
    return;
  bki_report(builder->checker->compiler, BKI_CODE_BEYOND_THE_EDGE, written->ast->at,
             "this %s lies wholly outside the arena", bki_words[written->ast->word]);
  help_with_edges(builder);
}

static void check_place(const encounter_builder *builder, const placed_fighter *fighter) {
  bki_compiler *compiler = builder->checker->compiler;
  const char *name = fighter->enemy ? bki_spell(compiler, fighter->enemy) : "the player";
  if (fabs(fighter->at->value.x) > builder->info.width / 2 || fabs(fighter->at->value.y) > builder->info.depth / 2) {
    bki_report(compiler, BKI_CODE_BEYOND_THE_EDGE, fighter->at->at,
               "%s is placed outside the arena, and will start at its edge", name);
    help_with_edges(builder);
  }
  for (uint32_t i = 0; i < builder->obstacles.count; i++) {
    const bk_obstacle *obstacle = &builder->obstacles.items[i];
    const written_obstacle *written = &builder->written.items[i];
    if (!covers_point(obstacle, written->direction, fighter->at->value)) continue;
    if (obstacle->kind == BK_OBSTACLE_PIT && is_flyer(compiler, fighter->enemy)) continue;
    bki_report(compiler, BKI_CODE_MISPLACED, fighter->at->at, "%s would start inside the %s on line %d", name,
               bki_words[written->ast->word], (int)written->ast->at.line);
    return;
  }
}

static void check_item(encounter_builder *builder, const bki_ast *item) {
  bki_checker *checker = builder->checker;
  switch (item->word) {
  case BKI_WORD_arena: check_arena(builder, item); break;
  case BKI_WORD_wave: check_wave(builder, item); break;
  case BKI_WORD_player: check_player(builder, item); break;
  case BKI_WORD_win: take_once(checker->compiler, &builder->win, item, "join the two with 'and' or 'or'"); break;
  case BKI_WORD_limit:
    builder->info.limit = positive_amount(checker, item->a, BK_TYPE_DURATION) / checker->compiler->program.tick_rate;
    break;
  case BKI_WORD_ally:
    if (bki_resolve_enemy(checker->compiler, item->a, NULL, BKI_WORD_enemy))
      add_entrant(builder, item, item->a->name, -1, 1,
                  item->b ? bki_check_constant(checker, item->b, BK_TYPE_POINT) : NULL);
    break;
  default: check_obstacle(builder, item);
  }
}

static bk_encounter_info check_encounter(bki_checker *checker, const bki_ast *ast, bki_win *win) {
  bki_compiler *compiler = checker->compiler;
  bki_respell(compiler, ast->name, ast->name_at, false);
  encounter_builder builder = {.checker = checker,
                               .info = {.size = sizeof(bk_encounter_info),
                                        .name = ast->name,
                                        .text = bki_spell_as_at(compiler, ast->name, ast->name_at),
                                        .place = bki_place_of(compiler, ast->name_at),
                                        .is_used = compiler->files.items[ast->at.file].is_used,
                                        .width = DEFAULT_ARENA_SIDE,
                                        .depth = DEFAULT_ARENA_SIDE,
                                        .limit = DEFAULT_LIMIT_SECONDS,
                                        .gravity = DEFAULT_GRAVITY}};
  int errors = compiler->error_count;
  bool is_whole = true;
  for (const bki_ast *item = ast->body; item && !compiler->stopped; item = item->next) {
    is_whole &= item->kind == BKI_AST_CLAUSE;
    if (item->kind == BKI_AST_CLAUSE) check_item(&builder, item);
  }
  if (is_whole && compiler->error_count == errors) {
    check_view(&builder);
    for (uint32_t i = 0; i < builder.obstacles.count && !compiler->stopped; i++)
      check_obstacle_place(&builder, &builder.obstacles.items[i], &builder.written.items[i]);
    for (uint32_t i = 0; i < builder.placed.count && !compiler->stopped; i++)
      check_place(&builder, &builder.placed.items[i]);
  }
  if (is_whole && !builder.info.wave_count)
    bki_report(compiler, BKI_CODE_EMPTY_BLOCK, ast->name_at, "this encounter has no waves");
  builder.info.entrants = builder.entrants.items;
  builder.info.entrant_count = (int32_t)builder.entrants.count;
  builder.info.obstacles = builder.obstacles.items;
  builder.info.obstacle_count = (int32_t)builder.obstacles.count;
  if (builder.win) *win = bki_check_win(compiler, builder.win, &builder.info);
  if (!compiler->error_count && !compiler->stopped)
    bki_check_ways(compiler, &builder.info, builder.entrant_places.items);
  return builder.info;
}

void bki_check_encounters(bki_compiler *compiler) {
  bki_bare_checker bare;
  bki_checker *checker = bki_open_bare_checker(&bare, compiler);
  BKI_VECTOR(bk_encounter_info) encounters = {0};
  BKI_VECTOR(bki_win) wins = {0};
  for (uint32_t i = 0; i < compiler->declarations.count && !compiler->stopped; i++) {
    const bki_ast *ast = compiler->declarations.items[i];
    if (ast->word != BKI_WORD_encounter) continue;
    bki_win win = {NULL, 0};
    bk_encounter_info info = check_encounter(checker, ast, &win);
    if (bki_find_declaration(compiler, BKI_WORD_encounter, ast->name, NULL) != ast) continue;
    *BKI_PUSH(&compiler->lasting, encounters) = info;
    *BKI_PUSH(&compiler->lasting, wins) = win;
  }
  compiler->program.wins = wins.items;
  compiler->program.encounters = encounters.items;
  compiler->program.encounter_count = encounters.count;
}
