// The names that completion, hover and go to definition offer. They come from the syntax rather than from the checked
// form, because text that is being typed seldom checks.
#include "analysis.h"

void studio_visit_names(const bki_ast *list, studio_visitor *visit, void *context) {
  for (const bki_ast *ast = list; ast; ast = ast->next) {
    bool is_named = ast->kind == BKI_AST_DECLARATION && ast->name && ast->word != BKI_WORD_on;
    if (is_named && ast->word != BKI_WORD_brain) visit(context, ast, ast->word);
    if (ast->kind == BKI_AST_OPTION && ast->has_block) visit(context, ast, BKI_WORD_tree);
    if (ast->is_broken) continue;
    studio_visit_names(ast->body, visit, context);
    if (ast->kind == BKI_AST_STATEMENT) studio_visit_names(ast->b, visit, context);
  }
}

static void write_name(void *context, const bki_ast *declaration, bki_word kind) {
  const bki_compiler *compiler = context;
  const bki_file *file = &compiler->files.items[declaration->at.file];
  const char *line = file->text + declaration->at.start;
  reply_open(NULL, '{');
  reply_text("name", bki_spell(compiler, declaration->name));
  reply_text("kind", bki_words[kind]);
  reply_slice("text", line, strcspn(line, file->is_internal ? ";}\n" : "\n"));
  bki_span at = declaration->kind == BKI_AST_OPTION ? declaration->at : declaration->name_at;
  if (!file->is_internal) studio_write_place("at", at);
  reply_close('}');
}

// The arguments of the member that is written last before that line.
static void write_arguments(bki_compiler *compiler, const bki_ast *owner, int line) {
  const bki_ast *member = NULL;
  for (const bki_ast *at = owner->body; at && at->at.line <= line; at = at->next) member = at;
  if (!member || member->kind != BKI_AST_DECLARATION || member->is_broken) return;
  for (const bki_ast *argument = member->b; argument; argument = argument->next) {
    if (argument->kind == BKI_AST_ARGUMENT) write_name(compiler, argument, BKI_WORD_let);
  }
}

// A child's names come before its parent's, and a test's or bot's before those of the enemy that it is for.
static void write_inherited_names(bki_compiler *compiler, const bki_ast *owner) {
  for (int depth = 0; owner && !owner->is_broken && depth <= 2 * BKI_MAX_PARENTS; depth++) {
    studio_visit_names(owner->body, write_name, compiler);
    bool is_driver = owner->word == BKI_WORD_test || owner->word == BKI_WORD_bot;
    if (is_driver && owner->c) {
      owner = bki_find_declaration(compiler, BKI_WORD_enemy, owner->c->name, owner);
    } else {
      owner = owner->a && owner->a->name ? bki_find_declaration(compiler, owner->word, owner->a->name, owner) : NULL;
    }
  }
}

const char *studio_names(const char *path, int line) {
  bki_compiler *compiler = studio_compiler();
  int file = studio_find_file(path);
  reply_begin('[');
  if (file < 0) return reply_end();
  const bki_ast *owner = NULL;
  for (uint32_t i = 0; i < compiler->declarations.count; i++) {
    const bki_ast *ast = compiler->declarations.items[i];
    if (ast->at.file == (uint32_t)file && ast->at.line <= line) owner = ast;
  }
  if (owner && !owner->is_broken) write_arguments(compiler, owner, line);
  write_inherited_names(compiler, owner);
  for (uint32_t i = compiler->declarations.count; i-- > 0;) {
    const bki_ast *ast = compiler->declarations.items[i];
    if (ast->name && ast->word != BKI_WORD_use && ast->word != BKI_WORD_test) write_name(compiler, ast, ast->word);
  }
  if (compiler->built_ins) studio_visit_names(compiler->built_ins->body, write_name, compiler);
  return reply_end();
}

const char *studio_words(void) {
  reply_begin('[');
  for (int word = BKI_NO_WORD + 1; word < BKI_WORD_COUNT; word++) {
    reply_open(NULL, '{');
    reply_text("name", bki_words[word]);
    reply_text("kind", word < BKI_FIRST_BUILT_IN ? "keyword" : "built-in");
    reply_close('}');
  }
  return reply_end();
}
