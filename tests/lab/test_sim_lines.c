// Each side of --game reads what the other writes.
#include "lab/game/messages.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

static const char text[] = "enemy Ögre { param power = 2; brain { wait } }";

static bk_result read_request(const char *request, size_t spare) {
  size_t capacity = strlen(request) + 1 + spare;
  char *line = malloc(capacity);
  assert_non_null(line);
  snprintf(line, capacity, "%s", request);
  bk_result result = bk_sim_read(line, capacity, &(bk_sim_fight){.size = sizeof(bk_sim_fight)});
  free(line);
  return result;
}

static void a_game_reads_the_labs_request(void **state) {
  (void)state;
  const char *path = "C:\\a \"b\"\t\x1B/ö.boss";
  lab_match match;
  lab_request request = {
      .file = {path, text, strlen(text)}, .settings = (const char *[]){"power=3", "speed=1"}, .setting_count = 2};
  assert_int_equal(lab_match_compile(&request, &match), LAB_OK);
  char *sent = lab_request_line(&match, 7, INT64_MAX);
  char line[512];
  snprintf(line, sizeof line, "%s", sent);
  bk_sim_fight fight = {.size = sizeof fight};
  assert_int_equal(bk_sim_read(line, sizeof line, &fight), BK_OK);
  assert_true(fight.number == 7 && fight.seed == INT64_MAX && fight.setting_count == 2);
  assert_string_equal(fight.file, path);
  assert_string_equal(fight.settings[0], "Ögre.power=3");
  assert_string_equal(fight.settings[1], "Ögre.speed=1");
  assert_int_equal(read_request(sent, 0), BK_ERROR_NO_SPACE);
  assert_int_equal(read_request(sent, sizeof(char *)), BK_ERROR_NO_SPACE);
  for (size_t length = strlen(sent) - 2; length != SIZE_MAX; length--) {
    sent[length] = '\0';
    assert_int_equal(read_request(sent, 64), BK_ERROR_FORMAT);
  }
  free(sent);
  lab_match_free(&match);
}

static void a_request_may_gain_keys_but_not_lose_them(void **state) {
  (void)state;
  assert_int_equal(read_request("{\"new\":[{\"a\":[]},-1e3,null,{}],\"file\":\"a\",\"seed\":0,\"fight\":1}\r\n", 1),
                   BK_OK);
  assert_int_equal(read_request("{\"file\":\"a\",\"fight\":1}", 1), BK_ERROR_FORMAT);
  assert_int_equal(read_request("{\"file\":\"a\",\"seed\":1.5,\"fight\":1}", 1), BK_ERROR_FORMAT);
  assert_int_equal(read_request("{\"file\":\"a\",\"seed\":1,\"fight\":1} more", 1), BK_ERROR_FORMAT);
  assert_int_equal(bk_sim_read((char[]){'{'}, 1, &(bk_sim_fight){.size = sizeof(bk_sim_fight)}), BK_ERROR_ARGUMENT);
}

static void the_lab_reads_a_games_answer(void **state) {
  (void)state;
  static _Alignas(16) char memory[1 << 20];
  static char recording[1 << 14], line[1 << 15];
  bk_compile_def compile = {
      .size = sizeof compile, .sources = &(bk_source){"a.boss", text, strlen(text)}, .source_count = 1};
  bk_program *program = NULL;
  assert_int_equal(bk_compile(&compile, &program), BK_OK);
  bk_world_def def = bk_world_def_default();
  def.programs = (const bk_program *[]){program};
  def.program_count = 1;
  bk_world *world = NULL;
  assert_int_equal(bk_world_init(&def, memory, sizeof memory, &world), BK_OK);
  bk_sim_fight fight = {.size = sizeof fight, .number = 10};
  size_t size = 0, recorded = 0;
  assert_int_equal(bk_sim_answer(&fight, BK_SIM_TIMED_OUT, 61.05, world, line, sizeof line, &size), BK_OK);
  assert_string_equal(line, "{\"fight\": 10, \"outcome\": \"timed_out\", \"seconds\": 61.050000}\n");
  assert_int_equal(size, strlen(line));
  assert_int_equal(bk_sim_answer(&fight, BK_SIM_WON, NAN, NULL, line, sizeof line, &size), BK_ERROR_ARGUMENT);

  assert_int_equal(bk_world_record(world, recording, sizeof recording), BK_OK);
  for (int tick = 0; tick < 12; tick++) {
    assert_int_equal(bk_world_step(world), BK_OK);
    assert_int_equal(bk_sim_answer(&fight, BK_SIM_LOST, 0, world, NULL, 0, &size), BK_ERROR_NO_SPACE);
    assert_int_equal(bk_sim_answer(&fight, BK_SIM_LOST, 0, world, line, size, &size), BK_OK);
    lab_answer answer;
    assert_int_equal(lab_read_answer(line, size - 1, &answer, &(lab_text){""}), LAB_ANSWER);
    assert_int_equal(bk_world_recording(world, &recorded), BK_OK);
    assert_true(answer.number == 10 && answer.outcome == ARENA_LOST && answer.recording_size == recorded);
    assert_memory_equal(answer.recording, recording, recorded);
    free(answer.recording);
  }
  for (size_t tick = 0; tick < sizeof recording; tick++) bk_world_step(world);
  assert_int_equal(bk_sim_answer(&fight, BK_SIM_LOST, 0, world, line, sizeof line, &size), BK_ERROR_CUT_OFF);
  bk_program_free(program);
}

static void a_malformed_request_is_refused(void **state) {
  (void)state;
  static const char *const requests[] = {
      "{\"file\":\"a\",\"seed\":1}",
      "{\"seed\":1,\"fight\":1}",
      "{\"file\":\"a\",\"seed\":12345678901234567890,\"fight\":1}",
      "{\"file\":\"\\u00e9\",\"seed\":1,\"fight\":1}",
      "{\"file\":\"\\u001g\",\"seed\":1,\"fight\":1}",
  };
  for (size_t i = 0; i < sizeof requests / sizeof *requests; i++)
    assert_int_equal(read_request(requests[i], 64), BK_ERROR_FORMAT);
  const char *too_deep = "{\"new\":[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]],\"file\":\"a\","
                         "\"seed\":1,\"fight\":1}";
  assert_int_equal(read_request(too_deep, 64), BK_ERROR_FORMAT);
  char line[128] = "{\"file\":\"\\u0001\",\"seed\":1,\"fight\":1,\"settings\":[]}";
  bk_sim_fight fight = {.size = sizeof fight};
  assert_int_equal(bk_sim_read(NULL, sizeof line, &fight), BK_ERROR_ARGUMENT);
  assert_int_equal(bk_sim_read(line, sizeof line, NULL), BK_ERROR_ARGUMENT);
  assert_int_equal(bk_sim_read(line, sizeof line, &fight), BK_OK);
  assert_true(strcmp(fight.file, "\1") == 0 && fight.setting_count == 0);
}

static void an_answer_needs_a_fight_an_outcome_and_a_length(void **state) {
  (void)state;
  char line[128] = "";
  size_t size = 0;
  bk_sim_fight fight = {.size = sizeof fight, .number = 3};
  assert_int_equal(bk_sim_answer(NULL, BK_SIM_WON, 1, NULL, line, sizeof line, &size), BK_ERROR_ARGUMENT);
  assert_int_equal(bk_sim_answer(&fight, BK_SIM_WON, 1, NULL, line, sizeof line, NULL), BK_ERROR_ARGUMENT);
  assert_int_equal(bk_sim_answer(&fight, BK_SIM_TIMED_OUT + 1, 1, NULL, line, sizeof line, &size), BK_ERROR_ARGUMENT);
  assert_int_equal(bk_sim_answer(&fight, BK_SIM_WON, 36001, NULL, line, sizeof line, &size), BK_ERROR_ARGUMENT);
  assert_int_equal(bk_sim_answer(&fight, BK_SIM_WON, 36000, NULL, line, sizeof line, &size), BK_OK);
  assert_string_equal(line, "{\"fight\": 3, \"outcome\": \"won\", \"seconds\": 36000.000000}\n");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_game_reads_the_labs_request),
      cmocka_unit_test(a_request_may_gain_keys_but_not_lose_them),
      cmocka_unit_test(the_lab_reads_a_games_answer),
      cmocka_unit_test(a_malformed_request_is_refused),
      cmocka_unit_test(an_answer_needs_a_fight_an_outcome_and_a_length),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
