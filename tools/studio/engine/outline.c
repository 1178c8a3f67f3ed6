// An enemy's checked form, as the tree, the state graph and the sliders need it.
#include "analysis.h"

static void write_block(const bki_stmt *list);

static const char *spell(bk_name name) {
  return bki_spell(studio_compiler(), name);
}

static const char *text_at(bki_span at) {
  return studio_compiler()->files.items[at.file].text + at.start;
}

static bool opens_clause(const bki_lexeme *lexeme) {
  return bki_is_clause(lexeme->word) && lexeme[-1].word != BKI_WORD_force &&
         !(lexeme->word == BKI_WORD_chance && lexeme[1].kind == BKI_LEX_OPEN_PAREN);
}

static bool ends_phrase(const bki_lexeme *lexeme, bool is_in_option) {
  const bki_lexeme *last = lexeme - 1;
  bool goes_on = last->kind >= BKI_LEX_OPEN_PAREN || last->word == BKI_WORD_and || last->word == BKI_WORD_or ||
                 lexeme->kind == BKI_LEX_CLOSE_PAREN;
  return lexeme->kind == BKI_LEX_END || lexeme->kind == BKI_LEX_OPEN_BRACE || lexeme->kind == BKI_LEX_CLOSE_BRACE ||
         lexeme->kind == BKI_LEX_SEMICOLON || (lexeme->starts_line && !goes_on) ||
         (is_in_option && opens_clause(lexeme));
}

// The designer's own words for a statement, up to its block, or for one clause of an option.
static void write_phrase(const char *key, bki_span at, bool is_in_option) {
  const bki_lexeme *last = studio_lexeme_at(at);
  while (last && last->kind != BKI_LEX_END && !ends_phrase(last + 1, is_in_option)) last++;
  reply_slice(key, text_at(at), last && last->at.end > at.start ? last->at.end - at.start : 0);
}

static void open_node(const char *kind, bki_span at) {
  reply_open(NULL, '{');
  reply_text("kind", kind);
  studio_write_place("at", at);
}

static void write_children_and_close(const bki_stmt *list) {
  reply_open("children", '[');
  write_block(list);
  reply_close(']');
  reply_close('}');
}

static const char *kind_of(const bki_stmt *stmt) {
  switch (stmt->kind) {
  case BKI_STMT_IF: return "if";
  case BKI_STMT_GOTO: return "goto";
  case BKI_STMT_INTERRUPT: return "interrupt";
  case BKI_STMT_RUN: return stmt->decl->kind == BKI_DECL_TREE ? "tree" : "move";
  case BKI_STMT_WAIT:
  case BKI_STMT_WAIT_UNTIL: return "wait";
  case BKI_STMT_STEER: return "steer";
  case BKI_STMT_CHOOSE: return "choose";
  case BKI_STMT_PARALLEL:
  case BKI_STMT_RACE: return "parallel";
  case BKI_STMT_LOOP:
  case BKI_STMT_REPEAT:
  case BKI_STMT_RETRY:
  case BKI_STMT_WHILE:
  case BKI_STMT_FOR:
  case BKI_STMT_UNTIL: return "loop";
  default: return stmt->kind < BKI_STMT_RUN ? "instant" : "block";
  }
}

static void write_option(const bki_choose_option *option) {
  open_node(option->run ? kind_of(option->run) : "tree", option->at);
  write_phrase("label", option->at, true);
  reply_text("name", spell(option->name));
  if (option->run && option->decl->kind == BKI_DECL_TREE) reply_text("calls", spell(option->name));
  reply_open("clauses", '[');
  for (int clause = 0; clause < BKI_CLAUSE_FADE; clause++) {
    if (!option->clauses[clause] || option->clause_at[clause].line == 0) continue;
    reply_open(NULL, '{');
    studio_write_place("at", option->clause_at[clause]);
    write_phrase("text", option->clause_at[clause], true);
    reply_close('}');
  }
  reply_close(']');
  write_children_and_close(option->run ? NULL : option->decl->body);
}

static void write_statement(const bki_stmt *stmt) {
  bool has_target = stmt->kind == BKI_STMT_GOTO || stmt->kind == BKI_STMT_INTERRUPT || stmt->kind == BKI_STMT_RUN;
  open_node(kind_of(stmt), stmt->at);
  write_phrase("label", stmt->at, false);
  if (has_target) reply_text(stmt->decl->kind == BKI_DECL_TREE ? "calls" : "name", spell(stmt->decl->name));
  reply_open("children", '[');
  for (int i = 0; stmt->kind == BKI_STMT_CHOOSE && i < stmt->choose->option_count; i++)
    write_option(&stmt->choose->options[i]);
  write_block(stmt->body);
  if (stmt->other) {
    open_node("branch", stmt->at);
    reply_text("label", stmt->kind == BKI_STMT_IF ? "else" : "meanwhile");
    write_children_and_close(stmt->other);
  }
  reply_close(']');
  reply_close('}');
}

static void write_block(const bki_stmt *list) {
  for (; list; list = list->next) write_statement(list);
}

static void write_state(const bki_decl *state) {
  open_node("state", state->at);
  reply_text("label", state->parent ? spell(state->name) : "brain");
  reply_text("name", state->parent ? spell(state->name) : ""); // As an intent names it.
  reply_open("children", '[');
  write_block(state->body);
  for (const bki_decl *child = state->first_child; child; child = child->sibling) write_state(child);
  for (const bki_reaction *reaction = state->reactions; reaction; reaction = reaction->next) {
    open_node("handler", reaction->at);
    write_phrase("label", reaction->at, false);
    write_children_and_close(reaction->body);
  }
  reply_close(']');
  reply_close('}');
}

static const char *unit_of(const bki_decl *param) {
  switch (param->type) {
  case BK_TYPE_DURATION: return "s";
  case BK_TYPE_ANGLE: return "deg";
  case BK_TYPE_TRUTH: return "truth";
  case BK_TYPE_NUMBER: return param->is_share ? "%" : "";
  default: return "other";
  }
}

static void write_param(const bki_decl *param) {
  double scale = param->type == BK_TYPE_DURATION ? bk_program_tick_rate(&studio_compiler()->program) : 1;
  reply_open(NULL, '{');
  reply_text("name", spell(param->name));
  reply_text("unit", unit_of(param));
  reply_number("value", param->value.x / scale);
  reply_number("low", param->low / scale);
  reply_number("high", param->high / scale);
  reply_truth("isBuiltIn", param->is_built_in);
  studio_write_place("at", param->value_at);
  reply_slice("written", text_at(param->value_at), param->value_at.end - param->value_at.start);
  reply_close('}');
}

void studio_write_outline(const bki_unit *unit) {
  const bki_lexeme *brace = studio_lexeme_at(unit->ast->at);
  while (brace && brace->kind != BKI_LEX_END && brace->kind != BKI_LEX_OPEN_BRACE) brace++;
  studio_write_place("braceAt", brace ? brace->at : unit->ast->at);
  reply_open("params", '[');
  for (const bki_decl *decl = unit->decls; decl; decl = decl->next) {
    if (decl->kind == BKI_DECL_PARAM) write_param(decl);
  }
  reply_close(']');
  reply_open("trees", '[');
  for (const bki_decl *decl = unit->decls; decl; decl = decl->next) {
    if (decl->kind != BKI_DECL_TREE) continue;
    open_node("tree", decl->at);
    reply_text("label", spell(decl->name));
    write_children_and_close(decl->body);
  }
  reply_close(']');
  reply_open("brain", '[');
  if (unit->brain) write_state(unit->brain);
  reply_close(']');
}
