// A file with one word lost or mistyped gets an error with a place, or else plays soundly in the fuzzers' game.
#include <ctype.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz/game.h"
#include "text.h"

static const char *const slips[] = {"",     "",       "1",   "2s",    "9deg", "true", "\"a\"", "home",     "oops",
                                    "hurt", "target", "if",  "speed", ",",    "(",    ")",     "\n",       "=",
                                    "-",    ".",      "..",  "*",     "hp",   "{}",   "a: 1",  "f(1, 2)",  "0,5",
                                    "min",  "wait",   "150", "E.x",   ";",    "not",  "state", "uses(hit)"};

static size_t length_of_word(const char *at) {
  size_t length = 1;
  while (isalnum((unsigned char)*at) && (isalnum((unsigned char)at[length]) || at[length] == '_')) length++;
  return length;
}

// Returns whether it compiled.
static bool try_text(const char *text, int ticks) {
  bk_program *program = NULL;
  bk_result result = text_compile(text, strlen(text), bk_compile_def_default(), &program);
  if (result == BK_OK) {
    game g;
    game_open(&g, program, 2);
    game_populate(&g);
    game_play(&g, ticks);
    game_close(&g);
  } else {
    assert_int_equal(result, BK_ERROR_COMPILE);
    assert_true(text_first_error(program).place.line > 0 && *text_first_error(program).message);
  }
  bk_program_free(program);
  return result == BK_OK;
}

// Every `stride`th word takes the next slip in turn. Returns how many of the results were refused.
static int try_slips(const char *path, int stride, int rounds) {
  static size_t turn;
  char *text = scene_read_file(path);
  size_t size = strlen(text) + 16;
  char *changed = malloc(size);
  int words = 0;
  int refused = 0;
  try_text(text, 300);
  for (const char *at = text; *at; at += length_of_word(at)) {
    if (isspace((unsigned char)*at) || *at == '{' || *at == '}' || words++ % stride) continue;
    for (int round = 0; round < rounds; round++) {
      snprintf(changed, size, "%.*s%s%s", (int)(at - text), text, slips[turn++ % COUNT_OF(slips)],
               at + length_of_word(at));
      refused += !try_text(changed, 4);
    }
  }
  free(changed);
  free(text);
  return refused;
}

static void each_word_of_two_full_enemies_may_slip(void **state) {
  (void)state;
  assert_true(try_slips("tests/fuzz/seeds/everything.boss", 1, 6) > 1000);
  assert_true(try_slips("tests/compatibility/frozen.boss", 1, 6) > 1000);
}

static void words_of_every_feature_may_slip(void **state) {
  (void)state;
  glob_t found;
  assert_int_equal(glob("tests/language/*.boss", 0, NULL, &found), 0);
  assert_int_equal(glob("tests/language/support/*.boss", GLOB_APPEND, NULL, &found), 0);
  assert_int_equal(glob("std/*.boss", GLOB_APPEND, NULL, &found), 0);
  int refused = 0;
  for (size_t file = 0; file < found.gl_pathc; file++) refused += try_slips(found.gl_pathv[file], 7, 1);
  assert_true(refused > 1000);
  globfree(&found);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_word_of_two_full_enemies_may_slip),
      cmocka_unit_test(words_of_every_feature_may_slip),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
