// Building large texts from patterns, and compiling them with an allocator that counts and can refuse.
#ifndef BOSSKIT_TESTS_HARDENING_TEXT_H
#define BOSSKIT_TESTS_HARDENING_TEXT_H

#include "support/scene.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

// Writes each part of the pattern in [brackets] `count` times. There `@` counts from 0 and `^` from 1, and `$` is
// `count` anywhere. The caller frees the text.
char *text_expand(const char *pattern, int count);

typedef struct purse {
  size_t most_bytes; // Zero for no cap.
  long refused_call; // Counts from 1; zero refuses none.
  long calls, blocks;
  size_t bytes, peak_bytes;
} purse;

// For a def's `allocate` and `release`, with a purse as its context.
void *purse_allocate(void *context, size_t size);
void purse_release(void *context, void *block);

// Ends the process, and so fails the test, once it has used that much processor time from now. Zero lifts the cap.
void cap_processor_time(int seconds);
enum { MOST_SECONDS = 60 }; // Only a runaway would reach this.

// Compiles the text as "test.boss". The program is the caller's to free.
bk_result text_compile(const void *text, size_t size, bk_compile_def def, bk_program **program);
// The program's first error, or one with empty texts.
bk_diagnostic text_first_error(const bk_program *program);

#endif
