#include "text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>

enum { HEADER_BYTES = 16 };

static void write_part(FILE *out, const char *part, size_t length, int index, int count) {
  for (const char *at = part; at != part + length; at++) {
    if (*at == '@' || *at == '^') {
      fprintf(out, "%d", index + (*at == '^'));
    } else if (*at == '$') {
      fprintf(out, "%d", count);
    } else {
      putc_unlocked(*at, out);
    }
  }
}

char *text_expand(const char *pattern, int count) {
  char *text = NULL;
  size_t size = 0;
  FILE *out = open_memstream(&text, &size);
  assert_non_null(out);
  for (bool repeats = false; *pattern; repeats = !repeats) {
    size_t length = strcspn(pattern, "[]");
    for (int i = 0; i < (repeats ? count : 1); i++) write_part(out, pattern, length, i, count);
    pattern += length + (pattern[length] != '\0');
  }
  fclose(out);
  return text;
}

void *purse_allocate(void *context, size_t size) {
  purse *from = context;
  if (++from->calls == from->refused_call || (from->most_bytes && size > from->most_bytes - from->bytes)) return NULL;
  char *block = malloc(HEADER_BYTES + size);
  if (!block) return NULL;
  memcpy(block, &size, sizeof size);
  from->blocks++;
  from->bytes += size;
  if (from->bytes > from->peak_bytes) from->peak_bytes = from->bytes;
  return block + HEADER_BYTES;
}

void purse_release(void *context, void *block) {
  purse *to = context;
  size_t size = 0;
  memcpy(&size, (char *)block - HEADER_BYTES, sizeof size);
  to->blocks--;
  to->bytes -= size;
  free((char *)block - HEADER_BYTES);
}

void cap_processor_time(int seconds) {
  setitimer(ITIMER_PROF, &(struct itimerval){.it_value = {.tv_sec = seconds}}, NULL);
}

bk_result text_compile(const void *text, size_t size, bk_compile_def def, bk_program **program) {
  bk_source source = {"test.boss", text, size};
  def.sources = &source;
  def.source_count = 1;
  return bk_compile(&def, program);
}

bk_diagnostic text_first_error(const bk_program *program) {
  bk_diagnostic found = {.size = sizeof found};
  for (int i = 0; bk_program_diagnostic(program, i, &found); i++) {
    if (found.is_error) return found;
  }
  return (bk_diagnostic){.code = "", .message = "", .help = "", .text = ""};
}
