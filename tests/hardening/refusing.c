// Linked into a copy of the bosskit command with the linker's --wrap, this refuses the allocation that REFUSED_CALL
// numbers, from 1, and then creates the file "refused". A loop's calls count once: only a new call stack gets a number.
#include <bosskit/bosskit.h>

#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

// Jansson is reached from thousands of places, and all of its blocks come from one function.
enum { MOST_FRAMES = 64, MOST_STACKS = 4096, JSON_STRIDE = 500 };

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker chooses these names.
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void __real_json_set_alloc_funcs(json_malloc_t allocate, json_free_t release);
bk_result __real_bk_compile(const bk_compile_def *def, bk_program **out);
bk_result __wrap_bk_compile(const bk_compile_def *def, bk_program **out);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *block, size_t size);
void __wrap_json_set_alloc_funcs(json_malloc_t allocate, json_free_t release);

static json_malloc_t json_allocator = __wrap_malloc;
static long json_calls;
static bool is_for_json;
static long compile_calls = -1; // Allocations so far by the bk_compile that is running, if one is.

static bool has_new_stack(void) {
  static uint64_t seen[MOST_STACKS];
  static int seen_count;
  void *frames[MOST_FRAMES];
  uint64_t hash = 0;
  for (int i = backtrace(frames, MOST_FRAMES); i-- > 0;) hash = hash * 1099511628211U + (uintptr_t)frames[i];
  for (int i = 0; i < seen_count; i++) {
    if (seen[i] == hash) return false;
  }
  if (seen_count == MOST_STACKS) abort();
  seen[seen_count++] = hash;
  return true;
}

static bool refuses(void) {
  static long calls;
  // One refusal stands for all of a compile's, since test_allocation.c shows that they end alike.
  if (compile_calls >= 0 && compile_calls++ > 0) return false;
  bool counts = is_for_json ? json_calls++ % JSON_STRIDE == 0 : has_new_stack();
  const char *wanted = getenv("REFUSED_CALL");
  if (!counts || !wanted || ++calls != strtol(wanted, NULL, 10)) return false;
  close(open("refused", O_WRONLY | O_CREAT, 0666));
  errno = ENOMEM;
  return true;
}

void *__wrap_malloc(size_t size) {
  return refuses() ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size) {
  return refuses() ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size) {
  return refuses() ? NULL : __real_realloc(block, size);
}

bk_result __wrap_bk_compile(const bk_compile_def *def, bk_program **out) {
  compile_calls = 0;
  bk_result result = __real_bk_compile(def, out);
  compile_calls = -1;
  return result;
}

void __wrap_json_set_alloc_funcs(json_malloc_t allocate, json_free_t release) {
  (void)release;
  json_allocator = allocate;
}

static void *allocate_for_json(size_t size) {
  is_for_json = true;
  void *block = json_allocator(size);
  is_for_json = false;
  return block;
}

__attribute__((constructor)) static void watch_jansson(void) {
  __real_json_set_alloc_funcs(allocate_for_json, free);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
