// A program's errors and warnings, with exact ranges, and the edits that their help describes.
#include "analysis/editor/project.h"

#include "analysis/parsed_file.h"

#include <stdio.h>

#define LONGEST_FIX 512

typedef struct fixer {
  const bki_compiler *compiler;
  const bki_problem *problem;
  const editor_problem *shown;
  const char *text; // Of the problem's file.
  editor_fix_visitor *visit;
  void *context;
} fixer;

// The `use` in the file that leads to the problem's, or else the start of the file.
static bki_span use_leading_to(const bki_compiler *compiler, uint32_t file, uint32_t used) {
  for (uint32_t i = compiler->uses.count; i-- > 0;) {
    const bki_use *use = &compiler->uses.items[i];
    if (use->file == used && use->at.file == file) return use->at;
    if (use->file == used && use->at.file < used) used = use->at.file;
  }
  return (bki_span){.file = file};
}

static editor_problem describe_problem(const bki_compiler *compiler, uint32_t index, uint32_t file,
                                       editor_ruler *ruler) {
  const bk_diagnostic *diagnostic = &compiler->program.diagnostics[index];
  bki_span at = compiler->problems.items[index].at;
  const char *text = compiler->files.items[at.file].text;
  while ((text[at.end] & 0xC0) == 0x80) at.end++;
  editor_problem problem = {.is_error = diagnostic->is_error,
                            .code = diagnostic->code,
                            .message = diagnostic->message,
                            .help = diagnostic->help,
                            .range = editor_range_of(compiler, ruler, at)};
  problem.shown_at =
      at.file == file ? problem.range : editor_range_of(compiler, ruler, use_leading_to(compiler, file, at.file));
  return problem;
}

void editor_problems(const bk_program *program, const char *path, editor_problem_visitor *visit, void *context) {
  int file = editor_find_file(program->compiler, path);
  editor_ruler ruler = {0};
  for (uint32_t i = 0; file >= 0 && i < program->diagnostic_count; i++) {
    editor_problem problem = describe_problem(program->compiler, i, (uint32_t)file, &ruler);
    visit(context, &problem);
  }
}

static void offer_fix(const fixer *self, uint32_t start, uint32_t end, const char *text, size_t length) {
  char copy[LONGEST_FIX];
  if (length >= sizeof copy) return;
  (void)snprintf(copy, sizeof copy, "%.*s", (int)length, text);
  bki_span span = {.file = self->problem->at.file, .start = start, .end = end};
  self->visit(self->context, self->shown, editor_range_of(self->compiler, &(editor_ruler){0}, span), copy);
}

// What follows `lead` in the help, or null.
static const char *after(const char *help, const char *lead) {
  const char *found = strstr(help, lead);
  return found ? found + strlen(lead) : NULL;
}

static bool is_slip_for(const char *written, size_t length, const char *meant) {
  char wrong[BKI_MAX_TEXT_BYTES + 1];
  (void)snprintf(wrong, sizeof wrong, "%.*s", (int)length, written);
  bki_guess guess = {.wrong = wrong};
  bki_consider(&guess, meant, NULL, NULL);
  return guess.best != NULL;
}

// The misspelt word is usually the one that is blamed, but may be any on its line: `wiat 2s` is blamed at `2s`.
static void fix_spelling(const fixer *self, const char *guess) {
  char meant[BKI_MAX_TEXT_BYTES + 1];
  (void)snprintf(meant, sizeof meant, "%.*s", (int)strcspn(guess, "'"), guess);
  bki_span at = self->problem->at;
  uint32_t line = at.start;
  while (line && self->text[line - 1] != '\n') line--;
  analysis_file *file = analysis_file_parse(self->text + line, strcspn(self->text + line, "\n"));
  bki_span best = {0};
  for (size_t i = 0; file && i < file->count; i++) {
    const bki_lexeme *lexeme = &file->lexemes[i];
    bool is_text =
        lexeme->kind == BKI_LEX_TEXT && file->text[lexeme->at.start] == '"' && file->text[lexeme->at.end - 1] == '"';
    bki_span word = {.start = line + lexeme->at.start + is_text, .end = line + lexeme->at.end - is_text};
    if (word.start >= at.end || (best.end && best.start >= at.start)) break;
    if ((is_text || lexeme->kind == BKI_LEX_NAME) && is_slip_for(self->text + word.start, word.end - word.start, meant))
      best = word;
  }
  analysis_file_free(file);
  if (best.end) offer_fix(self, best.start, best.end, meant, strlen(meant));
}

// `&&` needs no spaces round it, and `and` does.
static void fix_operator(const fixer *self, const char *word) {
  bki_span at = self->problem->at;
  bool needs_space = at.start && !strchr(" \t\n(", self->text[at.start - 1]);
  char spaced[16];
  (void)snprintf(spaced, sizeof spaced, "%s%.*s%s", needs_space ? " " : "", (int)strcspn(word, "'"), word,
                 strchr(" \t\n", self->text[at.end]) ? "" : " ");
  offer_fix(self, at.start, at.end, spaced, strlen(spaced));
}

// The length of the plain number that opens a range such as `1..2`, or 0 if the text is no such range.
static int length_of_low_end(const char *text, size_t size) {
  size_t length = *text == '-';
  while (length < size && strchr(".0123456789", text[length]) && strncmp(text + length, "..", 2) != 0) length++;
  size_t dots = length + strspn(text + length, " \t");
  return dots < size && strncmp(text + dots, "..", 2) == 0 ? (int)length : 0;
}

// The help is as "write 2s for seconds, 2ms for milliseconds or 2f for ticks". The number ends what is blamed.
// If that is a range of two plain numbers, both get the unit.
static void fix_unit(const fixer *self, const char *first) {
  static const char *const durations[] = {"s", "ms", "f", NULL};
  static const char *const angles[] = {"deg", NULL};
  bki_span at = self->problem->at;
  bool is_duration = strstr(first, " for seconds") != NULL;
  size_t length = strcspn(first, " ") - strlen(is_duration ? "s" : "deg");
  if (length > at.end - at.start || strncmp(self->text + at.end - length, first, length) != 0) return;
  int low = length_of_low_end(self->text + at.start, at.end - at.start);
  uint32_t start = low ? at.start : at.end - (uint32_t)length;
  const char *written = self->text + start;
  for (const char *const *unit = is_duration ? durations : angles; *unit; unit++) {
    char fixed[LONGEST_FIX];
    int size = snprintf(fixed, sizeof fixed, "%.*s%s%.*s%s", low, written, low ? *unit : "",
                        (int)(at.end - start) - low, written + low, *unit);
    offer_fix(self, start, at.end, fixed, (size_t)size);
  }
}

static void fix_decimal_comma(const fixer *self) {
  const char *start = self->text + self->problem->at.start;
  const char *comma = start + strspn(start, "0123456789");
  if (comma == start || *comma != ',') return;
  char fixed[LONGEST_FIX];
  int rest = (int)strspn(comma + 1, "0123456789");
  (void)snprintf(fixed, sizeof fixed, "%.*s.%.*s", (int)(comma - start), start, rest, comma + 1);
  offer_fix(self, self->problem->at.start, (uint32_t)(comma + 1 + rest - self->text), fixed, strlen(fixed));
}

static void fix_by_prefix(const fixer *self, const char *prefix) {
  bki_span at = self->problem->at;
  char fixed[LONGEST_FIX];
  (void)snprintf(fixed, sizeof fixed, "%s %.*s", prefix, (int)(at.end - at.start), self->text + at.start);
  offer_fix(self, at.start, at.end, fixed, strlen(fixed));
}

// tests/editor/test_fixes.c applies every fix to every example of a diagnostic, so a help that is reworded shows there.
static void fix_problem(const fixer *self) {
  const char *help = self->problem->help;
  bki_span at = self->problem->at;
  const char *guess = after(help, "did you mean '");
  if (!guess) guess = after(help, "it only looks like '");
  if (guess) fix_spelling(self, guess);
  if (strstr(help, "write 'goto' before")) fix_by_prefix(self, "goto");
  const char *advice = after(help, "write ");
  if (!advice) return;
  switch (self->problem->code) {
  case BKI_CODE_FOREIGN_OPERATOR: fix_operator(self, advice + 1); break;
  case BKI_CODE_MISSING_UNIT: fix_unit(self, advice); break;
  case BKI_CODE_DECIMAL_COMMA: fix_decimal_comma(self); break;
  case BKI_CODE_SHARE: offer_fix(self, at.start, at.end, advice, strcspn(advice, " ")); break;
  case BKI_CODE_MINUS_FOR_RANGE: offer_fix(self, at.start, at.end, advice, strlen(advice)); break;
  case BKI_CODE_ODD_UNIT:
    if (strstr(help, "for a share of")) offer_fix(self, at.start, at.end, advice, strlen(advice));
    break;
  case BKI_CODE_CHARACTER:
  case BKI_CODE_SINGLE_EQUALS:
    if (*advice == '\'') offer_fix(self, at.start, at.end, advice + 1, strlen(advice) - 2);
    break;
  default: break;
  }
}

void editor_fixes(const bk_program *program, editor_range lines, editor_fix_visitor *visit, void *context) {
  const bki_compiler *compiler = program->compiler;
  int file = editor_find_file(compiler, lines.path);
  editor_ruler ruler = {0};
  for (uint32_t i = 0; file >= 0 && i < program->diagnostic_count; i++) {
    const bki_problem *problem = &compiler->problems.items[i];
    if (problem->at.file != (uint32_t)file) continue;
    editor_problem shown = describe_problem(compiler, i, (uint32_t)file, &ruler);
    if (shown.range.start.line > lines.end.line || shown.range.end.line < lines.start.line) continue;
    fix_problem(&(fixer){compiler, problem, &shown, compiler->files.items[file].text, visit, context});
  }
}
