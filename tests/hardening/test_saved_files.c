// Files as people save them give the clean file's fight, or a message that names the cause.
#include <ctype.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

#include "trial.h"

static const char clean[] = "# The ogre of the inn\n"
                            "enemy E {\n"
                            "  param patience = 2s\n"
                            "  move smash {\n"
                            "    windup 0.5s turn 50%\n"
                            "    active 6f { hit(arc(2, 90deg), damage: 9) }\n"
                            "  }\n"
                            "  brain {\n"
                            "    choose random {\n"
                            "      smash weight 3 - 1\n"
                            "      rest { emit(\"sigh\"); wait patience }\n"
                            "    }\n"
                            "  }\n"
                            "}\n";

static const char *replaced(const char *text, const char *old, const char *new) {
  static char results[2][2048];
  static int turn;
  char *result = results[turn ^= 1];
  assert_non_null(strstr(text, old));
  for (char *out = result;;) {
    bool matches = strncmp(text, old, strlen(old)) == 0;
    *out = *text;
    out = matches ? stpcpy(out, new) : out + 1;
    if (!*text) return result;
    text += matches ? strlen(old) : 1;
  }
}

static uint64_t hash_of_fight(const void *bytes, size_t size, bool with_names) {
  bk_program *program = NULL;
  if (text_compile(bytes, size, bk_compile_def_default(), &program) != BK_OK)
    fail_msg("%s", text_first_error(program).text);
  static scene s;
  scene_open(&s, program, "E", 1);
  uint64_t hash = 0;
  for (int tick = 0; tick < 900; tick++) {
    scene_run(&s, 1);
    hash = hash * 31 + (uint64_t)s.intent.turn_rate;
    for (const bk_event *event = s.events; event != s.events + s.event_count; event++) {
      hash = hash * 31 + event->kind + (with_names ? event->name : 0);
      for (int i = 0; i < event->arg_count; i++) hash = hash * 31 + (uint64_t)(event->args[i].x * 1000);
    }
  }
  scene_close(&s);
  bk_program_free(program);
  return hash;
}

static bool fights_alike(const char *text, bool with_names) {
  return hash_of_fight(text, strlen(text), with_names) == hash_of_fight(clean, strlen(clean), with_names);
}

static void other_ways_of_typing_give_the_same_fight(void **state) {
  (void)state;
  const char *const edits[][2] = {
      {"# The", "\xEF\xBB\xBF# The"},
      {"\n", "\r\n"},
      {"\n", "\r"},
      {"\n", "\r\r\n"},
      {"  ", "\t"},
      {"\n}\n", "\n}"},
      {"\n", "\n\n \n"},
      {"\n", " \t \n"},
      {" ", "\u00A0"},
      {" ", "\xA0"},
      {" ", "\u3000"},
      {"\"sigh\"", "\u201Csigh\u201D"},
      {"\"sigh\"", "\x93sigh\x94"},
      {"\"sigh\"", "\u201Esigh\u201C"},
      {"\"sigh\"", "'sigh'"},
      {"\"sigh\"", "\u00ABsigh\u00BB"},
      {"\"sigh\"", "\u2018sigh\u2019"},
      {"  ", "\f\u205F"},
      {"\n}\n", "\n}\n\x1A"},
      {"90deg", "90\u00BA"},
      {"2s", "2 s"},
      {"2s", "2sec"},
      {"2s", "2 seconds"},
      {"2s", "2000ms"},
      {"50%", "50 %"},
      {"50%", "50\u202F%"},
      {"90deg", "90\u00B0"},
      {"90deg", "90\xB0"},
      {"0.5s", ".5s"},
      {" - ", " \u2013 "},
      {" {", "\n{"},
      {"9)", "9,)"},
      {"inn", "caf\xE9 \x80\x81"},
      {"# The", "// The"},
  };
  for (size_t i = 0; i < COUNT_OF(edits); i++) {
    if (!fights_alike(replaced(clean, edits[i][0], edits[i][1]), true)) fail_msg("'%s' differs", edits[i][1]);
  }
  assert_false(fights_alike(replaced(clean, "90deg", "91deg"), true));
}

static void letter_case_and_script_do_not_matter(void **state) {
  (void)state;
  char shouted[sizeof clean];
  for (size_t i = 0; i < sizeof clean; i++) shouted[i] = (char)toupper((unsigned char)clean[i]);
  assert_true(fights_alike(shouted, true));
  const char *const names[][2] = {{"écraser", "move ÉCRASER"},
                                  {"удар", "move УДАР"},
                                  {"χτύπος", "move ΧΤΎΠΟΣ"},
                                  {"łamać", "move ŁAMAĆ"},
                                  {"強打", "move 強打"}};
  for (size_t i = 0; i < COUNT_OF(names); i++) {
    assert_true(fights_alike(replaced(replaced(clean, "move smash", names[i][1]), "smash", names[i][0]), false));
  }
}

static void utf16_gives_the_same_fight(void **state) {
  (void)state;
  const char *const encodings[] = {"UTF-16LE", "UTF-16BE"};
  const char *const openings[] = {"\uFEFF# \U0001F479", "# é"};
  for (size_t i = 0; i < 4; i++) {
    char *in = (char *)replaced(replaced(clean, "\n", "\r\n"), "#", openings[i / 2]);
    char bytes[2048];
    char *out = bytes;
    size_t in_left = strlen(in);
    size_t out_left = sizeof bytes;
    iconv_t converter = iconv_open(encodings[i % 2], "UTF-8");
    assert_int_equal(iconv(converter, &in, &in_left, &out, &out_left), 0);
    iconv_close(converter);
    assert_true(hash_of_fight(bytes, (size_t)(out - bytes), true) == hash_of_fight(clean, strlen(clean), true));
  }
}

static void assert_says(const void *bytes, size_t size, int line, const char *cause) {
  bk_program *program = NULL;
  assert_int_equal(text_compile(bytes, size, bk_compile_def_default(), &program), BK_ERROR_COMPILE);
  bk_diagnostic error = text_first_error(program);
  if (error.place.line != line || !strstr(error.text, cause))
    fail_msg("%sis not '%s' on line %d", error.text, cause, line);
  bk_program_free(program);
}

static void a_slip_gets_a_message_that_names_its_cause(void **state) {
  (void)state;
  static const struct {
    const char *old, *new;
    int line;
    const char *cause;
  } slips[] = {
      {"0.5s", "0,5s", 5, "decimal comma"},
      {"weight 3 - 1", "weight 0,5", 10, "decimal comma"},
      {"random {\n      smash weight 3 - 1", "best {\n      smash score 0,5", 10, "decimal comma"},
      {"damage: 9", "damage: 9,5", 6, "decimal comma"},
      {"arc(2,", "arc(2,5,", 6, "decimal comma"},
      {"weight 3 - 1", "when hp = 1", 10, "write '=='"},
      {"weight 3 - 1", "when hp > 1 && busy", 10, "write 'and'"},
      {"9) }\n  }", "9) }", 4, "never closed"},
      {"0.5s", "0.5", 5, "0.5s"},
      {"90deg", "90", 6, "90deg"},
      {"sigh\"", "sigh", 11, "closing quote"},
  };
  const char *const line_ends[] = {"\n", "\r\n", "\r"};
  for (size_t i = 0; i < 3 * COUNT_OF(slips); i++) {
    const char *text = replaced(replaced(clean, slips[i / 3].old, slips[i / 3].new), "\n", line_ends[i % 3]);
    assert_says(text, strlen(text), slips[i / 3].line, slips[i / 3].cause);
  }
  assert_says("", 0, 1, "empty");
  assert_says("\xEF\xBB\xBF", 3, 1, "empty");
  assert_says("\x89PNG\r\n\x1A\n\0\0\0\rIHDR", 16, 1, "not a text file");
  assert_says("enemy E {\r\n  # ogre\0\r\n}", 23, 1, "U+0000 on line 2");
  assert_says("PK\3\4\24\0\6\0", 8, 1, "not a text file");
}

// In UTF-8: an overlong form, a surrogate, and a number past Unicode. In UTF-16: halves of pairs.
static void broken_characters_in_a_comment_change_nothing(void **state) {
  (void)state;
  assert_true(fights_alike(replaced(clean, "inn", "\xC0\xAF \xED\xA0\x80 \xF4\x90\x80\x80"), true));
  uint8_t bytes[2 * sizeof clean + 16] = {0xFF, 0xFE, '#', 0, 0x00, 0xDC, 0x00, 0xD8, ' ', 0, 0x00, 0xD8, 0x00, 0xE0};
  size_t size = 14;
  for (const char *at = clean; *at; at++, size += 2) bytes[size] = (uint8_t)*at;
  bytes[size] = '#';
  bytes[size + 3] = 0xD8; // The file ends half way through a pair, and then half way through a unit.
  assert_true(hash_of_fight(bytes, size + 5, true) == hash_of_fight(clean, strlen(clean), true));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(other_ways_of_typing_give_the_same_fight),
      cmocka_unit_test(letter_case_and_script_do_not_matter),
      cmocka_unit_test(utf16_gives_the_same_fight),
      cmocka_unit_test(a_slip_gets_a_message_that_names_its_cause),
      cmocka_unit_test(broken_characters_in_a_comment_change_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
