// Quick fixes: the edit that each sort of help gives, and that every edit offered does away with its problem.
#include "editor/marked.h"

#include <glob.h>
#include <stdlib.h>

typedef struct trial {
  const char *text;
  char results[MARKED_BYTES];
  int count;
  const editor_problem *fixed;
} trial;

static bk_program *compiled(const char *text) {
  bk_compile_def def = bk_compile_def_default();
  def.sources = &(bk_source){"a.boss", text, strlen(text)};
  def.source_count = 1;
  bk_program *program = NULL;
  analysis_compile(&def, &program);
  return program;
}

static void expect_gone(void *context, const editor_problem *problem) {
  const trial *self = context;
  if (!memcmp(&problem->range.start, &self->fixed->range.start, sizeof problem->range.start) &&
      !strcmp(problem->code, self->fixed->code))
    fail_msg("a fix leaves '%s' on line %d of:\n%s", problem->message, problem->range.start.line + 1, self->text);
}

static void try_fix(void *context, const editor_problem *problem, editor_range range, const char *text) {
  static char fixed[MARKED_BYTES];
  trial *self = context;
  size_t size = strlen(self->text);
  snprintf(fixed, sizeof fixed, "%.*s%s%s", (int)editor_offset_at(self->text, size, range.start), self->text, text,
           self->text + editor_offset_at(self->text, size, range.end));
  bk_program *program = compiled(fixed);
  self->fixed = problem;
  editor_problems(program, "a.boss", expect_gone, self);
  bk_program_free(program);
  APPEND(self->results, "%s%s", self->count++ ? " / " : "", fixed);
}

static const trial *try_fixes(const char *text) {
  static trial self;
  self = (trial){.text = text};
  bk_program *program = compiled(text);
  editor_fixes(program, (editor_range){"a.boss", {0, 0}, {INT32_MAX - 1, 0}}, try_fix, &self);
  bk_program_free(program);
  return &self;
}

#define IN_BRAIN(statements) "enemy A { move slam; brain { slam; " statements " } }"

static void each_sort_of_help_gives_its_edit(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {IN_BRAIN("emit(\"👹鬼\"); slamm"), IN_BRAIN("emit(\"👹鬼\"); slam")},
      {IN_BRAIN("wiat 2s"), IN_BRAIN("wait 2s")},
      {IN_BRAIN("shoot(damge: 2)"), IN_BRAIN("shoot(damage: 2)")},
      {IN_BRAIN("wait until target.visibel"), IN_BRAIN("wait until target.visible")},
      {IN_BRAIN("wait 2"), IN_BRAIN("wait 2s") " / " IN_BRAIN("wait 2ms") " / " IN_BRAIN("wait 2f")},
      {IN_BRAIN("hit(arc(2, 90))"), IN_BRAIN("hit(arc(2, 90deg))")},
      {IN_BRAIN("wait 1..2"), IN_BRAIN("wait 1s..2s") " / " IN_BRAIN("wait 1ms..2ms") " / " IN_BRAIN("wait 1f..2f")},
      {IN_BRAIN("shoot(angle: -7.5 .. 30)"), IN_BRAIN("shoot(angle: -7.5deg .. 30deg)")},
      {IN_BRAIN("shoot(angle: 10deg..30)"), IN_BRAIN("shoot(angle: 10deg..30deg)")},
      {IN_BRAIN("wait 0,5s"), IN_BRAIN("wait 0.5s")},
      {IN_BRAIN("wait 1s-2s"), IN_BRAIN("wait 1s..2s")},
      {IN_BRAIN("wait until busy&&armored"), IN_BRAIN("wait until busy and armored")},
      {IN_BRAIN("wait until !busy"), IN_BRAIN("wait until not busy")},
      {IN_BRAIN("wait until hp = 1"), IN_BRAIN("wait until hp == 1")},
      {IN_BRAIN("wait until hp ≤ 1"), IN_BRAIN("wait until hp <= 1")},
      {IN_BRAIN("wait until health < 40"), IN_BRAIN("wait until health < 40%")},
      {IN_BRAIN("heal(10%)"), IN_BRAIN("heal(10% * max_hp)")},
      {"enemy A { brain { state a { b } state b { wait } } }",
       "enemy A { brain { state a { goto b } state b { wait } } }"},
      {"use \"mele\"", "use \"melee\""},
      {IN_BRAIN("nothing_like_it"), ""},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
    assert_string_equal(try_fixes(cases[i][0])->results, cases[i][1]);
}

static void every_fix_for_the_examples_of_diagnostics_works(void **state) {
  (void)state;
  static char text[MARKED_BYTES];
  glob_t found;
  int count = 0;
  assert_int_equal(glob("tests/diagnostics/*.boss", 0, NULL, &found), 0);
  for (size_t i = 0; i < found.gl_pathc; i++) {
    char *bytes = scene_read_file(found.gl_pathv[i]);
    size_t size = analysis_decode_text(bytes, strlen(bytes), NULL);
    if (size < sizeof text / 2) {
      text[analysis_decode_text(bytes, strlen(bytes), text)] = '\0';
      count += try_fixes(text)->count;
    }
    free(bytes);
  }
  globfree(&found);
  assert_true(count >= 30);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_sort_of_help_gives_its_edit),
      cmocka_unit_test(every_fix_for_the_examples_of_diagnostics_works),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
