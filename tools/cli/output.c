// Errors and JSON, as every command prints them.
#include "cli.h"

#include <stdarg.h>

// Enough digits for any figure that Bosskit reports, and few enough that 0.41 prints as 0.41.
#define JSON_DIGITS 15

lab_result cli_fail(lab_result result, const char *format, ...) {
  fflush(stdout);
  fputs("bosskit: error: ", stderr);
  va_list args;
  va_start(args, format);
  // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it forgets va_start in all but the first file of a run.
  vfprintf(stderr, format, args);
  va_end(args);
  fputc('\n', stderr);
  return result;
}

lab_result cli_print_json(json_t *value) {
  if (!value) return cli_fail(LAB_FAILED, "out of memory");
  json_dumpf(value, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(JSON_DIGITS));
  putchar('\n');
  json_decref(value);
  return LAB_OK;
}

lab_result cli_worse(lab_result a, lab_result b) {
  return a > b ? a : b;
}
