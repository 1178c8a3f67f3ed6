// Names and members as values: declarations, lets, senses and the agent's own state.
#include "compiler/check/checker.h"

static int bank_of(const bki_checker *checker) {
  return checker->scope.in_driver && checker->unit->role == BK_ROLE_BOT ? BKI_BANK_BOT : BKI_BANK_BODY;
}

void bki_need_sense(bki_checker *checker, int bank, int sense) {
  bool *reads = checker->unit->reads_sense[bank];
  int who = bki_body_of(sense);
  reads[sense] = true;
  if (!bki_sense_is(sense, BKI_IS_RELATION)) return;
  reads[BKI_SENSE_POSITION] = reads[who + BKI_FIELD_POSITION] = reads[who + BKI_FIELD_PRESENT] = true;
  reads[BKI_SENSE_FACING] |= sense == who + BKI_FIELD_BEARING;
}

bki_expr *bki_read_sense(bki_checker *checker, int sense, bki_span at) {
  bki_expr *expr = bki_leaf(checker, BKI_EXPR_SENSE, bki_senses[sense].type, at);
  if (checker->unit->is_shot) bki_check_shot_sense(checker, sense, at);
  expr->index = sense;
  expr->bank = sense == BKI_SENSE_HOME ? BKI_BANK_BODY : bank_of(checker);
  expr->is_share = bki_sense_is(sense, BKI_IS_SHARE);
  bki_need_sense(checker, expr->bank, sense);
  return expr;
}

// The same value, blamed on the place where it is used.
static bki_expr *placed_copy(bki_checker *checker, const bki_expr *expr, bki_span at) {
  bki_expr *copy = BKI_NEW(checker->pool, bki_expr);
  *copy = *expr;
  copy->at = at;
  copy->is_bare = false;
  copy->is_named = true;
  return copy;
}

// Checks the arguments of a let where it is used. One that draws is bound, so that it draws once.
static bki_binding *bind_let_arguments(bki_checker *checker, const bki_decl *let, const bki_ast *call) {
  bk_name names[BKI_MAX_ARGUMENTS] = {0};
  const bki_ast *given[BKI_MAX_ARGUMENTS] = {NULL};
  int count = 0;
  for (const bki_ast *at = let->parsed.ast->b; at && count < BKI_MAX_ARGUMENTS; at = at->next)
    names[count++] = at->name;
  if (call) bki_match_names(checker, call, names, count, given, NULL);

  bki_binding *bindings = NULL;
  const bki_ast *parameter = let->parsed.ast->b;
  for (int i = 0; i < count && parameter && !checker->compiler->stopped; i++, parameter = parameter->next) {
    bki_expr *value = &checker->unknown;
    if (given[i]) {
      value = bki_check_expr(checker, given[i]);
    } else if (parameter->a) {
      bki_scope outer = bki_enter_scope(checker, let->parsed.level);
      checker->scope.is_constant = outer.is_constant;
      checker->scope.in_driver = outer.in_driver;
      checker->scope.foe = outer.foe;
      checker->scope.foe_argument = outer.foe_argument;
      value = bki_check_expr(checker, parameter->a);
      bki_leave_scope(checker, outer);
    } else if (call) {
      bki_report_missing_argument(checker, call, names[i]);
    }
    if (value->draw_count) {
      bki_expr *bound = bki_leaf(checker, BKI_EXPR_BOUND, value->type, value->at);
      bound->binding = value;
      value = bound;
    }
    bki_binding *binding = BKI_NEW(checker->pool, bki_binding);
    *binding = (bki_binding){names[i], value, bindings, value->kind == BKI_EXPR_BOUND && !value->is_named};
    bindings = binding;
  }
  return bindings;
}

bki_expr *bki_expand_let(bki_checker *checker, bki_decl *let, const bki_ast *call) {
  bki_span at = call ? call->at : let->at;
  if (let->parsed.ast->is_broken) return &checker->unknown;
  bki_binding *bindings = bind_let_arguments(checker, let, call);
  if (let->checked.progress == BKI_CHECKING) {
    bki_report(checker->compiler, BKI_CODE_CYCLE, at, "'%s' is defined in terms of itself",
               bki_spell(checker->compiler, let->name));
    return &checker->unknown;
  }
  // A let means what it would mean where it is used, but for the names in it, which are those at its declaration.
  bki_scope outer = bki_enter_scope(checker, let->parsed.level);
  checker->scope = outer;
  checker->scope.level = let->parsed.level;
  checker->scope.frame = NULL;
  checker->scope.bindings = bindings;
  let->checked.progress = BKI_CHECKING;
  bki_expr *expr = bki_check_expr(checker, let->parsed.ast->a);
  let->checked.progress = BKI_CHECKED;
  bki_leave_scope(checker, outer);

  for (const bki_binding *binding = bindings; binding; binding = binding->next) {
    if (!binding->draws) continue;
    expr = bki_operation(checker, BKI_EXPR_BIND, expr->type, at, binding->value->binding, expr, NULL);
  }
  return expr->type ? placed_copy(checker, expr, at) : expr;
}

static bki_expr *read_declaration(bki_checker *checker, bki_decl *decl, const bki_ast *ast) {
  if (decl->kind == BKI_DECL_LET) return bki_expand_let(checker, decl, ast);
  if (!bki_settle(checker, decl, ast->at)) return &checker->unknown;
  if (decl->copies == BKI_PER_TEAM) bki_refuse_in_shot(checker, ast->at, "use a shared var");
  decl->checked.is_read |= !checker->scope.in_driver && decl->name != checker->scope.assigned;
  bool is_param = decl->kind == BKI_DECL_PARAM;
  bki_expr *expr = bki_leaf(checker, is_param ? BKI_EXPR_PARAM : BKI_EXPR_MEMORY, decl->type, ast->at);
  expr->decl = decl;
  expr->is_share = decl->is_share;
  if (decl->copies == BKI_PER_FOE) bki_choose_foe(checker, expr);
  expr->varies = is_param ? decl->checked.is_overridden : decl->kind != BKI_DECL_INPUT;
  if (is_param && checker->scope.is_constant) {
    expr->kind = BKI_EXPR_CONSTANT;
    expr->value = decl->value;
  }
  return expr;
}

static bki_expr *read_tree_argument(bki_checker *checker, const bki_ast *ast) {
  bki_decl *frame = checker->scope.frame;
  int slot = 0;
  for (int i = 0; frame && i < frame->parameter_count; slot += bki_slots_of(frame->parameters[i++].type)) {
    bki_parameter *parameter = &frame->parameters[i];
    if (parameter->name != ast->name) continue;
    bki_expr *expr = bki_leaf(checker, BKI_EXPR_ARGUMENT, parameter->type, ast->at);
    expr->index = slot;
    expr->decl = frame->kind == BKI_DECL_MOVE ? frame : NULL;
    parameter->is_read = true;
    if (checker->scope.routine && checker->scope.routine != frame)
      checker->scope.routine->checked.uses_outer_frame = true;
    return expr;
  }
  return NULL;
}

static bki_expr *read_picks(bki_checker *checker, bki_span at) {
  if (!checker->scope.choose) {
    if (!checker->scope.is_trial)
      bki_report(checker->compiler, BKI_CODE_MISPLACED, at, "'picks' means something only inside a choose");
    return &checker->unknown;
  }
  bki_expr *expr = bki_leaf(checker, BKI_EXPR_PICKS, BK_TYPE_NUMBER, at);
  expr->choose = checker->scope.choose;
  expr->choose->counts_picks = true;
  return expr;
}

static bki_expr *read_built_in_value(bki_checker *checker, const bki_value *row, bki_span at) {
  if (row->kind == BKI_EXPR_CONSTANT) return bki_constant(checker, row->type, row->detail, at);
  if (row->kind == BKI_EXPR_SENSE) return bki_read_sense(checker, row->detail, at);
  if (row->kind == BKI_EXPR_PICKS) return read_picks(checker, at);
  if (row->kind == BKI_EXPR_ARMORED && checker->scope.in_armor)
    bki_report(checker->compiler, BKI_CODE_CYCLE, at, "armor cannot depend on 'armored'");
  bki_expr *expr = bki_leaf(checker, row->kind, row->type, at);
  if (row->kind == BKI_EXPR_STATE_TIME) {
    expr->index = checker->scope.state ? checker->scope.state->depth : -1;
    checker->unit->reads_state_time = true;
  }
  return expr;
}

bki_expr *bki_check_name(bki_checker *checker, const bki_ast *ast) {
  bki_compiler *compiler = checker->compiler;
  for (const bki_binding *binding = checker->scope.bindings; binding; binding = binding->next) {
    if (binding->name != ast->name) continue;
    bki_count_terms(compiler, ast->at, binding->value->size - 1);
    return binding->value->kind == BKI_EXPR_BOUND ? placed_copy(checker, binding->value, ast->at) : binding->value;
  }
  bki_expr *expr = read_tree_argument(checker, ast);
  if (expr) return expr;
  if (bki_look_up(checker, ast->name)) {
    bki_decl *decl = bki_resolve(checker, ast->name, ast->at, BKI_VALUES, "a value");
    if (decl) return read_declaration(checker, decl, ast);
    bool is_part = bki_look_up(checker, ast->name)->kind == BKI_DECL_PART;
    bki_help(compiler, "ask about it with %s",
             is_part ? "broken(...) or struck(...)" : "uses(...), time_since(...) or active(...)");
    return &checker->unknown;
  }
  int value = bki_row_of(compiler, BKI_TABLE_VALUES, ast->name);
  if (value >= 0 && bki_values[value].type) return read_built_in_value(checker, &bki_values[value], ast->at);
  int sense = bki_row_of(compiler, BKI_TABLE_SENSES, ast->name);
  bool in_test = checker->scope.in_driver && checker->unit->role == BK_ROLE_TEST;
  if (sense >= 0 && bki_sense_is(sense, BKI_IS_FOR_TESTS) && !in_test && !checker->scope.is_trial)
    bki_report(compiler, BKI_CODE_MISPLACED, ast->at, "only a test knows '%s'", bki_spell(compiler, ast->name));
  if (sense >= 0) return bki_read_sense(checker, sense, ast->at);

  if (!bki_is_built_in(compiler, ast->name)) {
    bki_report_unknown(checker, ast->name, ast->at, BKI_VALUES, 0, BKI_IN(SENSES) | BKI_IN(VALUES));
    return &checker->unknown;
  }
  const char *text = bki_spell(compiler, ast->name);
  bki_report(compiler, BKI_CODE_WRONG_KIND, ast->at, "'%s' alone is not a value", text);
  bki_help(compiler, value >= 0 ? "name a part of it, as in %s.position" : "it takes arguments: %s(...)", text);
  return &checker->unknown;
}

// A name that no argument of the let, tree or action around it hides.
static bool is_unhidden_name(const bki_checker *checker, const bki_ast *ast) {
  if (ast->kind != BKI_AST_NAME) return false;
  for (const bki_binding *binding = checker->scope.bindings; binding; binding = binding->next) {
    if (binding->name == ast->name) return false;
  }
  for (int i = 0; checker->scope.frame && i < checker->scope.frame->parameter_count; i++) {
    if (checker->scope.frame->parameters[i].name == ast->name) return false;
  }
  return true;
}

static bool is_built_in_name(bki_checker *checker, const bki_ast *ast) {
  return is_unhidden_name(checker, ast) && !bki_look_up(checker, ast->name);
}

int bki_body_named(bki_checker *checker, const bki_ast *ast) {
  if ((ast->word != BKI_WORD_target && ast->word != BKI_WORD_owner) || !is_built_in_name(checker, ast)) return -1;
  return ast->word == BKI_WORD_target ? BKI_SENSE_TARGET : BKI_SENSE_OWNER;
}

static bki_expr *report_unknown_member(bki_checker *checker, const bki_ast *ast, const bki_guess *guess) {
  bki_compiler *compiler = checker->compiler;
  bki_report(compiler, BKI_CODE_UNKNOWN_NAME, ast->name_at, "'%s' has nothing named '%s'",
             bki_spell(compiler, bki_intern_span(compiler, ast->a->at)), guess->wrong);
  if (ast->word == BKI_WORD_doing) bki_help(compiler, "it takes a tag, as in target.doing(attack)");
  bki_suggest(compiler, guess);
  return &checker->unknown;
}

// What follows the dot in the sense's name, if `group` is what comes before it, and otherwise null.
static const char *part_of_group(int sense, const char *group) {
  const char *name = bki_senses[sense].entry.name;
  size_t length = strlen(group);
  return !strncmp(name, group, length) && name[length] == '.' ? name + length + 1 : NULL;
}

static bki_expr *read_dotted_sense(bki_checker *checker, const bki_ast *ast, const char *group) {
  bki_guess guess = {.wrong = bki_spell(checker->compiler, ast->name)};
  for (int sense = 0; sense < BKI_SENSE_COUNT; sense++) {
    const char *part = part_of_group(sense, group);
    if (part && bk_name_of(part) == ast->name) return bki_read_sense(checker, sense, ast->at);
  }
  for (int sense = 0; sense < BKI_SENSE_COUNT; sense++) {
    if (part_of_group(sense, group)) bki_consider(&guess, part_of_group(sense, group), NULL, NULL);
  }
  return report_unknown_member(checker, ast, &guess);
}

static bki_expr *read_event_argument(bki_checker *checker, bki_decl *event, const bki_ast *ast) {
  bki_guess guess = {.wrong = bki_spell(checker->compiler, ast->name)};
  event->checked.is_used = true;
  if (!bki_settle(checker, event, ast->at)) return &checker->unknown;
  for (int i = 0; i < event->parameter_count; i++) {
    bki_parameter *parameter = &event->parameters[i];
    bki_consider(&guess, bki_spell(checker->compiler, parameter->name), NULL, NULL);
    if (parameter->name != ast->name) continue;
    bki_expr *expr = bki_leaf(checker, BKI_EXPR_EVENT_ARGUMENT, parameter->type, ast->at);
    expr->decl = event;
    expr->index = i;
    parameter->is_read = true;
    return expr;
  }
  return report_unknown_member(checker, ast, &guess);
}

bki_expr *bki_check_member(bki_checker *checker, const bki_ast *ast) {
  const bki_ast *whole = ast->a;
  bool is_undeclared = is_built_in_name(checker, whole);
  int value = is_undeclared ? bki_row_of(checker->compiler, BKI_TABLE_VALUES, whole->name) : -1;
  if (value >= 0 && !bki_values[value].type) return read_dotted_sense(checker, ast, bki_values[value].entry.name);
  bki_decl *event = is_unhidden_name(checker, whole) ? bki_look_up(checker, whole->name) : NULL;
  if (event && event->kind == BKI_DECL_EVENT) return read_event_argument(checker, event, ast);
  if (is_undeclared && value < 0 && !bki_is_built_in(checker->compiler, whole->name)) {
    bki_report_unknown(checker, whole->name, whole->at, BKI_VALUES | BKI_KIND(EVENT), 0,
                       BKI_IN(SENSES) | BKI_IN(VALUES));
    return &checker->unknown;
  }

  bki_expr *point = bki_check_as(checker, whole, BK_TYPE_POINT);
  if (point->type && ast->word != BKI_WORD_x && ast->word != BKI_WORD_y) {
    report_unknown_member(checker, ast, &(bki_guess){.wrong = bki_spell(checker->compiler, ast->name)});
    bki_help(checker->compiler, "a point has .x and .y");
    return &checker->unknown;
  }
  return bki_operation(checker, ast->word == BKI_WORD_x ? BKI_EXPR_X : BKI_EXPR_Y, BK_TYPE_NUMBER, ast->at, point, NULL,
                       NULL);
}
