// The server's answers, called directly so that they also run under the sanitizers. server.test.mjs tries each guard
// through a socket.
#include "site.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define TOKEN "0123456789abcdef0123456789abcdef"
#define OGRE "/" TOKEN "/files/ogre.boss"

static const bk_source page[] = {{"index.html", "page", 4}, {NULL, NULL, 0}};
static studio_site site = {.page = page, .opened = "ogre.boss", .port = 4000, .token = TOKEN};
static char folder[32];

static int make_folder(void **state) {
  (void)state;
  snprintf(folder, sizeof folder, "/tmp/bosskit-site-XXXXXX");
  site.folder = mkdtemp(folder) ? open(folder, O_RDONLY) : -1;
  return studio_write_file(site.folder, "ogre.boss", "old", 3);
}

// This fails if a save has left anything else behind.
static int remove_folder(void **state) {
  (void)state;
  unlinkat(site.folder, "ogre.boss", 0);
  close(site.folder);
  return rmdir(folder);
}

static studio_http_response get(const char *path) {
  return studio_answer(&site, &(studio_http_request){.method = "GET", .path = path, .host = "127.0.0.1:4000"});
}

static int put(const char *version, const char *text) {
  studio_http_request request = {"PUT", OGRE, "127.0.0.1:4000", NULL, version, (long long)strlen(text), text};
  return studio_answer(&site, &request).status;
}

// Returns the answer, for its version.
static studio_http_response expect_ogre(const char *text) {
  studio_http_response response = get(OGRE);
  assert_int_equal(response.size, strlen(text));
  assert_memory_equal(response.body, text, response.size);
  free(response.block);
  return response;
}

static void a_save_replaces_only_the_version_that_it_names(void **state) {
  (void)state;
  studio_http_response first = expect_ogre("old");
  assert_int_equal(put(first.version, "new"), 200);
  assert_int_equal(put(first.version, "newer"), 412);
  assert_int_equal(put("\"none\"", "newer"), 412);
  assert_int_equal(put(NULL, "newer"), 428);
  expect_ogre("new");
}

static void a_save_that_runs_out_of_room_changes_nothing(void **state) {
  (void)state;
  studio_http_response first = expect_ogre("old");
  struct rlimit usual;
  getrlimit(RLIMIT_FSIZE, &usual);
  signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
  int status = put(first.version, "longer than the limit");
  setrlimit(RLIMIT_FSIZE, &usual);
  assert_int_not_equal(status, 200);
  expect_ogre("old");
}

static void die_at_once(int signal_number) {
  (void)signal_number;
  raise(SIGKILL);
}

static void a_kill_in_mid_save_changes_nothing(void **state) {
  (void)state;
  studio_http_response first = expect_ogre("old");
  pid_t child = fork();
  if (child == 0) {
    signal(SIGXFSZ, die_at_once);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, 4});
    _exit(put(first.version, "longer than the limit"));
  }
  int status = 0;
  assert_true(waitpid(child, &status, 0) == child && WIFSIGNALED(status));
  expect_ogre("old");
  char draft[64];
  snprintf(draft, sizeof draft, ".bosskit-studio-%ld.tmp", (long)child);
  assert_int_equal(unlinkat(site.folder, draft, 0), 0);
}

static void every_character_of_the_token_counts(void **state) {
  (void)state;
  assert_int_equal(get("/" TOKEN "/").status, 200);
  for (size_t i = 0; i < STUDIO_TOKEN_LENGTH + 2; i++) {
    char path[] = "/" TOKEN "/";
    path[i] = 'x';
    assert_int_equal(get(path).status, 403);
    path[i] = '\0';
    assert_int_equal(get(path).status, 403);
  }
}

static void a_path_of_any_length_is_answered(void **state) {
  (void)state;
  for (int length = 1; length < 2 * STUDIO_MAX_PATH_BYTES; length++) {
    char path[3 * STUDIO_MAX_PATH_BYTES];
    snprintf(path, sizeof path, "/" TOKEN "/files/%0*d/ogre.boss", length, 0);
    assert_in_range(get(path).status, 400, 500);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_setup_teardown(a_save_replaces_only_the_version_that_it_names, make_folder, remove_folder),
      cmocka_unit_test_setup_teardown(a_save_that_runs_out_of_room_changes_nothing, make_folder, remove_folder),
      cmocka_unit_test_setup_teardown(a_kill_in_mid_save_changes_nothing, make_folder, remove_folder),
      cmocka_unit_test_setup_teardown(every_character_of_the_token_counts, make_folder, remove_folder),
      cmocka_unit_test_setup_teardown(a_path_of_any_length_is_answered, make_folder, remove_folder),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
