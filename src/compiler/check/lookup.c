// Namespaces and scopes: what a name means where it is written.
#include "compiler/check/checker.h"

#include "base/names.h"
#include "compiler/std_files.h"

void bki_init_checker(bki_checker *checker, bki_compiler *compiler, bki_unit *unit) {
  *checker = (bki_checker){.compiler = compiler,
                           .pool = &compiler->working,
                           .unit = unit,
                           .last_handler = &checker->handlers,
                           .last_decl = &unit->decls,
                           .last_choose = &unit->chooses,
                           .unknown = {.size = 1}};
}

bki_decl *bki_find_in(const bki_namespace *names, bk_name name) {
  int index = bki_map_get(&names->map, name);
  return index < 0 ? NULL : names->decls.items[index];
}

bki_decl *bki_add_decl(bki_checker *checker, bki_namespace *names, bki_decl_kind kind, bk_name name, bki_span at) {
  bki_decl *decl = BKI_NEW(checker->pool, bki_decl);
  *decl = (bki_decl){.kind = kind, .name = name, .at = at, .low = -BKI_INFINITY, .high = BKI_INFINITY};
  if (!names) return decl;
  // Built-in params and events do not count, so that a release which adds one refuses no file that loaded before.
  if (names->decls.count == BKI_MAX_NAMES + BKI_BUILT_IN_PARAMS + BKI_BUILT_IN_EVENTS)
    bki_refuse(checker->compiler, at, "this enemy has too many names", BKI_MAX_NAMES);
  *BKI_PUSH(checker->pool, names->decls) = decl;
  bki_map_put(checker->pool, &names->map, name, names->decls.count - 1);
  *checker->last_decl = decl;
  checker->last_decl = &decl->next;
  return decl;
}

bki_decl *bki_tally_of(bki_checker *checker, bk_name name, bool is_text) {
  bk_name key = is_text ? name : ~name; // Keeps emit("hit") apart from hit(...).
  bki_decl *tally = bki_find_in(&checker->tallies, key);
  return tally ? tally : bki_add_decl(checker, &checker->tallies, BKI_DECL_TALLY, key, checker->unit->ast->at);
}

bki_decl *bki_look_up(bki_checker *checker, bk_name name) {
  int level = checker->scope.level;
  bki_decl *decl = level >= BKI_LEVEL_DRIVER ? bki_find_in(&checker->driver_names, name) : NULL;
  if (!decl) decl = bki_find_in(&checker->names, name);
  if (!decl || decl->parsed.first_level <= level) return decl;
  return decl->parsed.hidden || bki_is_built_in(checker->compiler, name) ? decl->parsed.hidden : decl;
}

bool bki_gives_way(const bki_decl *decl) {
  unsigned tables = BKI_IN(PARAMS) | BKI_IN(BOT_PARAMS) | BKI_IN(EVENTS);
  const bki_member *row = decl->is_built_in ? (const bki_member *)bki_find_entry(tables, decl->name) : NULL;
  return row && row->redeclared == BKI_HIDDEN;
}

const char *bki_kind_text(const bki_decl *decl) {
  if (decl->parsed.ast && decl->parsed.ast->kind == BKI_AST_OPTION) return "option";
  return decl->kind == BKI_DECL_TALLY ? "tally" : bki_words[bki_word_declaring(decl->kind)];
}

void bki_report_unknown(bki_checker *checker, bk_name name, bki_span at, unsigned kinds, unsigned uses,
                        unsigned tables) {
  bki_compiler *compiler = checker->compiler;
  bki_guess guess = {.wrong = bki_spell(compiler, name)};
  bki_report(compiler, BKI_CODE_UNKNOWN_NAME, at, "nothing is named '%s'", guess.wrong);
  if (compiler->last_problem < 0 || compiler->heir) return;
  for (const bki_binding *binding = checker->scope.bindings; binding; binding = binding->next) {
    bki_consider(&guess, bki_spell(compiler, binding->name), NULL, NULL);
  }
  for (int i = 0; checker->scope.frame && kinds & BKI_KIND(VAR) && i < checker->scope.frame->parameter_count; i++) {
    bki_consider(&guess, bki_spell(compiler, checker->scope.frame->parameters[i].name), NULL, NULL);
  }
  for (const bki_decl *decl = checker->unit->decls; decl; decl = decl->next) {
    if (kinds >> decl->kind & 1) bki_consider(&guess, bki_spell(compiler, decl->name), bki_kind_text(decl), &decl->at);
  }
  bki_consider_words(&guess, uses, tables);
  bki_suggest(compiler, &guess);
}

bki_decl *bki_resolve(bki_checker *checker, bk_name name, bki_span at, unsigned kinds, const char *wanted) {
  bki_compiler *compiler = checker->compiler;
  bki_decl *decl = bki_look_up(checker, name);
  if (decl) decl->checked.is_used = true;
  if (decl && kinds >> decl->kind & 1) return decl;
  if (decl) {
    const char *kind = bki_kind_text(decl);
    bki_report(compiler, BKI_CODE_WRONG_KIND, at, "'%s' is a%s %s, but %s is wanted here", bki_spell(compiler, name),
               strchr("aeiou", *kind) ? "n" : "", kind, wanted);
  } else if (bki_is_built_in(compiler, name)) {
    bki_report(compiler, BKI_CODE_WRONG_KIND, at, "'%s' is built in, but %s of the enemy's own is wanted here",
               bki_spell(compiler, name), wanted);
  } else {
    bki_report_unknown(checker, name, at, kinds, 0, 0);
  }
  return NULL;
}

static bki_word family_of(bki_word word) {
  return bki_declares_enemy(word) ? BKI_WORD_enemy : word;
}

// Files are listed after those that they use, so a file sees its own declarations and those listed before them.
const bki_ast *bki_find_declaration(const bki_compiler *compiler, bki_word word, bk_name name, const bki_ast *before) {
  const bki_ast *found = NULL;
  bool is_in_own_file = false;
  for (uint32_t i = 0; i < compiler->declarations.count; i++) {
    const bki_ast *next = compiler->declarations.items[i];
    if (is_in_own_file && next->at.file != before->at.file) break;
    is_in_own_file = before && next->at.file == before->at.file;
    if (next->name != name || family_of(next->word) != family_of(word)) continue;
    if (next != before || !found) found = next; // So that `enemy Brute : Brute` can extend a used file's.
  }
  return found;
}

// Most standard files are named after the fighter that they declare.
static void suggest_standard_file(bki_compiler *compiler, bk_name name) {
  for (const bk_source *file = bki_std_files; file->path; file++) {
    const char *stem = strchr(file->path, '/') + 1;
    size_t length = strcspn(stem, ".");
    if (bki_name_of_bytes(stem, length) == name)
      bki_help(compiler, "the standard library has a file of that name; add 'use \"%.*s\"'", (int)length, stem);
  }
}

const bki_ast *bki_resolve_enemy(bki_compiler *compiler, const bki_ast *name, const bki_ast *before, bki_word word) {
  bki_count_terms(compiler, name->at, compiler->declarations.count / 128);
  const bki_ast *found = bki_find_declaration(compiler, word, name->name, before);
  if (found) return found;
  bki_guess guess = {.wrong = bki_spell(compiler, name->name)};
  bki_report(compiler, BKI_CODE_UNKNOWN_NAME, name->at, "no %s is named '%s'", bki_words[word], guess.wrong);
  for (uint32_t i = 0; i < compiler->declarations.count && compiler->last_problem >= 0; i++) {
    const bki_ast *other = compiler->declarations.items[i];
    if (family_of(other->word) != word) continue;
    bki_consider(&guess, bki_spell(compiler, other->name), bki_words[other->word], &other->name_at);
  }
  if (!bki_suggest(compiler, &guess))
    bki_help(compiler, "if it is declared in another file, add a 'use' for that file");
  if (word == BKI_WORD_enemy) suggest_standard_file(compiler, name->name);
  return NULL;
}

static void note_heir(bki_checker *checker) {
  int level = checker->scope.level;
  bool is_inherited = level >= BKI_LEVEL_ELDEST && level < checker->own_level;
  checker->compiler->heir = is_inherited ? checker->own_text : NULL;
}

bki_scope bki_enter_scope(bki_checker *checker, int level) {
  bki_scope outer = checker->scope;
  checker->scope = (bki_scope){.level = level, .in_driver = level >= BKI_LEVEL_DRIVER};
  note_heir(checker);
  return outer;
}

void bki_leave_scope(bki_checker *checker, bki_scope outer) {
  checker->scope = outer;
  note_heir(checker);
}

bool bki_descend(bki_checker *checker, bki_span at) {
  bki_compiler *compiler = checker->compiler;
  if (++checker->recursion > 2 * BKI_MAX_NESTING) {
    bki_refuse(compiler, at, "this is nested too deeply, counting the lets and values that it uses",
               2 * BKI_MAX_NESTING);
  }
  bki_count_terms(compiler, at, 1);
  return !compiler->stopped;
}
