// Hands any request to the studio's site, in this process and over a temporary folder. An input's lines are the
// method, the path, Host, Origin and If-Match, and the rest is the body.
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "fuzz.h"
#include "site.h"

#define TOKEN "0123456789abcdef0123456789abcdef"
#define FILES "/" TOKEN "/files/"
#define SECRET "the file outside the opened folder"

enum { FIELDS = 5 };

static char scratch[] = "/tmp/bosskit-fuzz-XXXXXX";
static int outer = -1;
static const bk_source page[] = {{"index.html", "page", 4}, {"main.js", "code", 4}, {NULL, NULL, 0}};
static studio_site site = {.page = page, .opened = "ogre.boss", .port = 8000, .token = TOKEN};

static void write_text(const char *path, const char *text) {
  int file = openat(outer, path, O_WRONLY | O_CREAT | O_TRUNC, 0600);
  FUZZ_REQUIRE(write(file, text, strlen(text)) == (ssize_t)strlen(text));
  close(file);
}

static void remove_folder(void) {
  const char *const files[] = {"secret.boss", "open/ogre.boss", "open/link.boss", "open/up"};
  for (size_t i = 0; i < sizeof files / sizeof *files; i++) unlinkat(outer, files[i], 0);
  unlinkat(outer, "open", AT_REMOVEDIR);
  rmdir(scratch);
}

static void make_folder(void) {
  FUZZ_REQUIRE(mkdtemp(scratch));
  outer = open(scratch, O_RDONLY);
  FUZZ_REQUIRE(mkdirat(outer, "open", 0700) == 0 && symlinkat("../secret.boss", outer, "open/link.boss") == 0 &&
               symlinkat("..", outer, "open/up") == 0);
  write_text("secret.boss", SECRET);
  write_text("open/ogre.boss", "enemy Ogre {}");
  site.folder = openat(outer, "open", O_RDONLY);
  atexit(remove_folder);
}

// Even if the site's guard were broken, no path that is tried could lead further out than the temporary folder.
static bool stays_in_scratch(const char *path) {
  const char *up = strstr(path, "..");
  return !strstr(path, "//") && (!up || (!strstr(up + 2, "..") && !strstr(path, "up/")));
}

static void check_answer(const studio_http_request *request) {
  studio_http_response response = studio_answer(&site, request);
  FUZZ_REQUIRE(response.status >= 200 && response.status < 600 && response.type && response.body);
  FUZZ_REQUIRE(response.size != strlen(SECRET) || memcmp(response.body, SECRET, response.size) != 0);
  free(response.block);
  if (response.status != 200) return;
  FUZZ_REQUIRE(strncmp(request->path, FILES, strlen(TOKEN) + 2) == 0 && strstr(request->host, ":8000"));
  if (strcmp(request->method, "PUT") != 0) return;
  const char *name = request->path + strlen(FILES);
  struct stat saved;
  FUZZ_REQUIRE(!strchr(name, '/') && fstatat(site.folder, name, &saved, AT_SYMLINK_NOFOLLOW) == 0);
  FUZZ_REQUIRE(saved.st_size == request->length && strcmp(name, "link.boss") != 0);
  unlinkat(site.folder, name, 0);
  write_text("open/ogre.boss", "enemy Ogre {}");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (outer < 0) make_folder();
  char *text = strndup(size ? (const char *)data : "", size);
  char *fields[FIELDS];
  char *rest = text;
  for (int i = 0; i < FIELDS; i++) {
    fields[i] = rest;
    rest += strcspn(rest, "\n");
    if (*rest) *rest++ = '\0';
    if (i >= 2 && !*fields[i]) fields[i] = NULL;
  }
  studio_http_request request = {fields[0], fields[1], fields[2], fields[3], fields[4], (long long)strlen(rest), rest};
  if (stays_in_scratch(request.path)) check_answer(&request);
  free(text);
  return 0;
}
