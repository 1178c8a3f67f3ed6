#include "compiler/syntax/parser.h"

static bki_ast *parse_initial_value(bki_parser *parser) {
  bki_expect(parser, BKI_LEX_ASSIGN, "'='");
  return bki_parse_condition(parser);
}

static bki_ast *parse_parameter(bki_parser *parser) {
  bki_ast *parameter = bki_new_ast(parser, BKI_AST_ARGUMENT, parser->next->at);
  bki_parse_name(parser, parameter);
  if (bki_accept(parser, BKI_LEX_ASSIGN)) parameter->a = bki_parse_expression(parser);
  return parameter;
}

static bki_ast *parse_parameters(bki_parser *parser) {
  bool has_some = bki_is_on_line(parser) && bki_peek(parser)->kind == BKI_LEX_OPEN_PAREN;
  return has_some ? bki_parse_parens(parser, parse_parameter) : NULL;
}

bki_ast *bki_parse_lone_name(bki_parser *parser) {
  bki_ast *name = bki_new_ast(parser, BKI_AST_NAME, parser->next->at);
  name->word = parser->next->word;
  bki_parse_name(parser, name);
  return name;
}

static bki_ast *parse_new_value(bki_parser *parser) {
  bki_ast *assignment = bki_new_ast(parser, BKI_AST_ASSIGN, parser->next->at);
  assignment->sign = BKI_LEX_ASSIGN;
  assignment->a = bki_parse_lone_name(parser);
  assignment->b = parse_initial_value(parser);
  return assignment;
}

static bki_ast *parse_with(bki_parser *parser) {
  return bki_accept_word(parser, BKI_WORD_with) ? bki_parse_commas(parser, parse_new_value) : NULL;
}

static void parse_range(bki_parser *parser, bki_ast **low, bki_ast **high) {
  if (!bki_accept_word(parser, BKI_WORD_in)) return;
  const bki_ast *range = bki_parse_expression(parser);
  if (range->kind != BKI_AST_BINARY || range->sign != BKI_LEX_RANGE) {
    bki_expected(parser, "'..' and the top of the range");
    return;
  }
  *low = range->a;
  *high = range->b;
}

static void parse_meter(bki_parser *parser, bki_ast *meter) {
  if (!bki_accept_word(parser, BKI_WORD_max)) bki_expected(parser, "'max'");
  meter->a = bki_parse_expression(parser);
  if (!bki_accept_word_on_line(parser, BKI_WORD_regen)) return;
  meter->b = bki_parse_expression(parser);
  if (bki_accept_word_on_line(parser, BKI_WORD_after)) meter->c = bki_parse_expression(parser);
}

// Its clauses come in any order, and stay on its line.
static void parse_part(bki_parser *parser, bki_ast *part) {
  static const bki_word words[] = {BKI_WORD_at, BKI_WORD_radius, BKI_WORD_hp, BKI_WORD_takes};
  bki_ast **operands[] = {&part->a, &part->b, &part->c, &part->d};
  while (!parser->is_lost && !bki_at_end_of_statement(parser)) {
    size_t clause = 0;
    while (clause < 4 && (*operands[clause] || !bki_accept_word_on_line(parser, words[clause]))) clause++;
    if (clause == 4) break;
    *operands[clause] = bki_parse_expression(parser);
  }
  if (!part->a || !part->b)
    bki_expected(parser, part->a ? "'radius'" : "'at', as in: part tail at point(-2, 0) radius 0.6");
}

static bki_ast *parse_state_item(bki_parser *parser) {
  bool is_member = bki_word_is(parser->next->word, BKI_OPENS_STATE_MEMBER);
  return is_member ? bki_parse_member(parser) : bki_parse_statement(parser);
}

static void parse_per_foe(bki_parser *parser, bki_ast *var) {
  bki_span at = parser->next->at;
  if (!bki_accept_word_on_line(parser, BKI_WORD_per)) return;
  if (!bki_accept_word(parser, BKI_WORD_foe)) bki_expected(parser, "'foe'");
  if (var->copies == BKI_PER_TEAM || parser->is_in_driver) {
    bki_report(parser->compiler, BKI_CODE_MISPLACED, at, "only an enemy's own var can be per foe");
  } else {
    var->copies = BKI_PER_FOE;
  }
}

static void parse_text(bki_parser *parser, bki_ast *declaration, const char *wanted) {
  const bki_lexeme *text = parser->next;
  bki_expect(parser, BKI_LEX_TEXT, wanted);
  if (parser->is_lost) return;
  declaration->name = text->name;
  declaration->name_at = text->at;
}

static bki_ast *parse_control(bki_parser *parser, bki_word word) {
  if (!bki_accept_word_on_line(parser, word)) return NULL;
  bki_ast *text = bki_new_ast(parser, BKI_AST_TEXT, parser->next->at);
  parse_text(parser, text, "its name in quotes, as in: key \"space\" button \"a\"");
  return text;
}

static void parse_controls(bki_parser *parser, bki_ast *input) {
  input->b = parse_control(parser, BKI_WORD_key);
  input->c = parse_control(parser, BKI_WORD_button);
  if (!input->b) input->b = parse_control(parser, BKI_WORD_key);
}

static void parse_named_member(bki_parser *parser, bki_ast *member) {
  bki_parse_name(parser, member);
  switch (member->word) {
  case BKI_WORD_timer:
    if (bki_accept_on_line(parser, BKI_LEX_ASSIGN)) member->a = bki_parse_expression(parser);
    if (bki_accept_word_on_line(parser, BKI_WORD_while)) member->b = bki_parse_condition(parser);
    break;
  case BKI_WORD_part: parse_part(parser, member); break;
  case BKI_WORD_meter: parse_meter(parser, member); break;
  case BKI_WORD_event: member->b = parse_parameters(parser); break;
  case BKI_WORD_action:
    member->b = parse_parameters(parser);
    if (bki_accept_word_on_line(parser, BKI_WORD_takes)) member->a = bki_parse_expression(parser);
    break;
  case BKI_WORD_move:
    member->c = parse_parameters(parser);
    if (bki_accept_word_on_line(parser, BKI_WORD_tag)) member->b = bki_parse_commas(parser, bki_parse_lone_name);
    if (bki_peek(parser)->kind == BKI_LEX_OPEN_BRACE) member->body = bki_parse_braces(parser, bki_parse_stage);
    break;
  case BKI_WORD_tree:
    member->b = parse_parameters(parser);
    member->body = bki_parse_braces(parser, bki_parse_statement);
    break;
  case BKI_WORD_on:
    if (bki_peek(parser)->kind == BKI_LEX_OPEN_PAREN) {
      bki_expected(parser, "'{'");
      bki_help(parser->compiler,
               "'on' takes an event's name alone; to act as something becomes true, write 'when' in its place");
    }
    if (bki_accept_word(parser, BKI_WORD_when)) member->a = bki_parse_condition(parser);
    member->body = bki_parse_braces(parser, bki_parse_statement);
    break;
  case BKI_WORD_state:
    member->b = parse_with(parser);
    member->body = bki_parse_braces(parser, parse_state_item);
    break;
  default:
    if (member->word == BKI_WORD_let) member->b = parse_parameters(parser);
    if (member->word == BKI_WORD_var) parse_per_foe(parser, member);
    member->a = parse_initial_value(parser);
    if (member->word == BKI_WORD_param) parse_range(parser, &member->b, &member->c);
    if (member->word == BKI_WORD_input) parse_controls(parser, member);
  }
}

bki_ast *bki_parse_member(bki_parser *parser) {
  const bki_lexeme *first = parser->next;
  if (first->kind == BKI_LEX_NAME && first[1].kind == BKI_LEX_ASSIGN) {
    bki_ast *assignment = parse_new_value(parser);
    parse_range(parser, &assignment->c, &assignment->d);
    return assignment;
  }
  if (!bki_word_is(first->word, BKI_OPENS_MEMBER)) {
    bki_expected_word(parser, "a declaration, such as 'param', 'move', 'tree' or 'brain'", BKI_OPENS_MEMBER, 0);
    if (bki_word_is(first->word, BKI_OPENS_STATEMENT)) {
      bki_help(parser->compiler, "statements belong in 'brain { }', a tree or a handler");
    } else if (first->word == BKI_WORD_shared) {
      bki_help(parser->compiler, "a shared var belongs at the top of the file, outside any enemy");
    }
    return bki_new_ast(parser, BKI_AST_ERROR, first->at);
  }
  bki_ast *member = bki_begin_ast(parser, BKI_AST_DECLARATION);
  if (member->word == BKI_WORD_brain) {
    member->name = first->name;
    member->body = bki_parse_braces(parser, parse_state_item);
  } else if (member->word == BKI_WORD_dying || member->word == BKI_WORD_flight) {
    member->body = bki_parse_braces(parser, bki_parse_statement);
  } else if (member->word == BKI_WORD_when) {
    member->a = bki_parse_condition(parser);
    member->body = bki_parse_braces(parser, bki_parse_statement);
  } else {
    parse_named_member(parser, member);
  }
  return member;
}

static bki_ast *parse_driver_item(bki_parser *parser) {
  bool is_member = bki_word_is(parser->next->word, BKI_OPENS_DRIVER_MEMBER);
  return is_member ? bki_parse_member(parser) : bki_parse_statement(parser);
}

static void parse_driver(bki_parser *parser, bki_ast *driver) {
  if (driver->word == BKI_WORD_test) {
    parse_text(parser, driver, "the test's title, in quotes");
  } else {
    bki_parse_name(parser, driver);
    if (bki_accept(parser, BKI_LEX_COLON)) driver->a = bki_parse_lone_name(parser);
  }
  if (bki_accept_word(parser, BKI_WORD_for)) driver->c = bki_parse_lone_name(parser);
  if (driver->word == BKI_WORD_test && bki_accept_word(parser, BKI_WORD_in)) {
    driver->d = bki_parse_lone_name(parser);
    if (bki_accept_word(parser, BKI_WORD_against)) driver->d->next = bki_parse_lone_name(parser);
  }
  driver->b = parse_with(parser);
  parser->is_in_driver = true;
  driver->body = bki_parse_braces(parser, parse_driver_item);
  parser->is_in_driver = false;
}

static bki_ast *parse_top_level(bki_parser *parser) {
  const bki_lexeme *first = parser->next;
  bki_word word = first->word;
  if (word == BKI_WORD_event) return bki_parse_member(parser);
  if (!bki_word_is(word, BKI_OPENS_TOP_LEVEL)) {
    bki_expected_word(parser, "'enemy', 'use', 'test' or another declaration", BKI_OPENS_TOP_LEVEL, 0);
    if (bki_word_is(word, BKI_OPENS_MEMBER)) {
      bki_help(parser->compiler, "'%s' belongs inside an enemy: enemy Name { ... }", bki_words[word]);
    }
    if (word == BKI_WORD_var)
      bki_help(parser->compiler, "'var' belongs inside an enemy; for one that a whole team shares, write 'shared var'");
    return bki_new_ast(parser, BKI_AST_ERROR, first->at);
  }
  bki_ast *declaration = bki_begin_ast(parser, BKI_AST_DECLARATION);
  if (word == BKI_WORD_use) {
    parse_text(parser, declaration, "a file's name, in quotes");
  } else if (word == BKI_WORD_tick_rate) {
    declaration->a = bki_parse_expression(parser);
  } else if (word == BKI_WORD_shared) {
    if (!bki_accept_word(parser, BKI_WORD_var)) bki_expected(parser, "'var'");
    declaration->word = BKI_WORD_var;
    declaration->copies = BKI_PER_TEAM;
    parse_named_member(parser, declaration);
  } else if (word == BKI_WORD_token) {
    parse_named_member(parser, declaration);
  } else if (word == BKI_WORD_test || word == BKI_WORD_bot) {
    parse_driver(parser, declaration);
  } else {
    bki_parse_name(parser, declaration);
    if (word != BKI_WORD_encounter && bki_accept(parser, BKI_LEX_COLON)) declaration->a = bki_parse_lone_name(parser);
    declaration->body =
        bki_parse_braces(parser, word == BKI_WORD_encounter ? bki_parse_encounter_item : bki_parse_member);
  }
  return declaration;
}

bki_ast *bki_parse_file(bki_compiler *compiler, const bki_lexeme *lexemes) {
  bki_parser parser = {.compiler = compiler, .next = lexemes};
  return bki_parse_lines(&parser, parse_top_level);
}

bki_ast *bki_parse_setting(bki_compiler *compiler, const bki_lexeme *lexemes) {
  bki_parser parser = {.compiler = compiler, .next = lexemes};
  bk_name enemy = 0;
  if (lexemes[0].kind == BKI_LEX_NAME && lexemes[1].kind == BKI_LEX_DOT) {
    enemy = lexemes[0].name;
    parser.next += 2;
  }
  bki_ast *assignment = parse_new_value(&parser);
  assignment->name = enemy;
  if (bki_peek(&parser)->kind != BKI_LEX_END) bki_expected(&parser, "the end of the setting");
  return parser.is_lost ? NULL : assignment;
}
