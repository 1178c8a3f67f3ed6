// Compiles the page's files for the editor, keeping the checked form.
#include "analysis.h"

#include "compiler/std_files.h"

typedef struct lexed_file {
  const bki_lexeme *lexemes;
  size_t count; // With the closing one.
} lexed_file;

static bk_program *analysed;
static lexed_file lexed[BKI_MAX_FILES];

bki_compiler *studio_compiler(void) {
  return analysed ? analysed->compiler : NULL;
}

int studio_find_file(const char *path) {
  for (uint32_t i = 0; analysed && i < analysed->compiler->files.count; i++) {
    if (strcmp(analysed->compiler->files.items[i].path, path) == 0) return (int)i;
  }
  return -1;
}

const bki_lexeme *studio_lexeme_at(bki_span at) {
  if (at.file >= BKI_MAX_FILES) return NULL;
  lexed_file *file = &lexed[at.file];
  if (!file->lexemes) {
    file->lexemes = bki_lex(analysed->compiler, at.file);
    if (!file->lexemes) return NULL;
    while (file->lexemes[file->count++].kind != BKI_LEX_END) continue;
  }
  size_t low = 0;
  for (size_t high = file->count - 1; low < high;) {
    size_t middle = (low + high) / 2;
    if (file->lexemes[middle].at.start < at.start) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return &file->lexemes[low];
}

void studio_write_place(const char *key, bki_span at) {
  reply_place(key, bki_place_of(analysed->compiler, at));
}

static void write_diagnostics(void) {
  bk_diagnostic diagnostic = {.size = sizeof diagnostic};
  reply_open("diagnostics", '[');
  for (int i = 0; bk_program_diagnostic(analysed, i, &diagnostic); i++) {
    reply_open(NULL, '{');
    reply_truth("isError", diagnostic.is_error);
    reply_place("at", diagnostic.place);
    reply_rounded("length", diagnostic.length);
    reply_text("code", diagnostic.code);
    reply_text("message", diagnostic.message);
    reply_text("help", diagnostic.help);
    reply_close('}');
  }
  reply_close(']');
}

static void write_sources(void) {
  bk_source source;
  reply_open("sources", '{');
  for (int i = 0; bk_program_source(analysed, i, &source); i++) reply_slice(source.path, source.text, source.size);
  reply_close('}');
}

static void write_enemies(void) {
  const bki_compiler *compiler = analysed->compiler;
  reply_open("enemies", '[');
  for (uint32_t i = 0; analysed->is_valid && i < compiler->units.count; i++) {
    const bki_unit *unit = compiler->units.items[i];
    if (unit->role == BK_ROLE_TEST || unit->role == BK_ROLE_BOT) continue;
    reply_open(NULL, '{');
    reply_text("name", bki_spell(compiler, unit->name));
    reply_truth("isFoe", unit->role == BK_ROLE_ENEMY);
    studio_write_outline(unit);
    reply_close('}');
  }
  reply_close(']');
}

static void write_encounters(void) {
  bk_encounter_info encounter = {.size = sizeof encounter};
  reply_open("encounters", '[');
  for (int i = 0; bk_program_encounter(analysed, i, &encounter); i++) reply_text(NULL, encounter.text);
  reply_close(']');
}

static void write_bots(void) {
  static const char folder[] = "<std>/bots/";
  bk_enemy_info enemy = {.size = sizeof enemy};
  reply_open("bots", '[');
  for (const bk_source *file = bki_std_files; file->path; file++) {
    if (strncmp(file->path, folder, strlen(folder)) != 0) continue;
    const char *stem = file->path + strlen(folder);
    reply_slice(NULL, stem, strcspn(stem, "."));
  }
  for (int i = 0; bk_program_enemy(analysed, i, &enemy); i++) {
    if (enemy.role == BK_ROLE_BOT && enemy.place.file[0] != '<') reply_text(NULL, enemy.text);
  }
  reply_close(']');
}

const char *studio_analyse(const char *path) {
  lab_request request = studio_request(path, "", false, "");
  bk_compile_def def = studio_compile_def(&request);
  bk_program_free(analysed);
  memset(lexed, 0, sizeof lexed);
  bk_result result = bki_analyse(&def, &analysed);
  if (!analysed) return reply_problem(bk_result_text(result));
  reply_begin('{');
  reply_truth("isValid", result == BK_OK);
  write_diagnostics();
  write_sources();
  studio_write_wanted();
  write_enemies();
  write_encounters();
  write_bots();
  return reply_end();
}
