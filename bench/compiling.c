// Compiles one boss of a given length, made of numbered phases that use most of the language.
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>

#define PHASE_LINES 25
#define BLOCK_HEADER 16 // Holds a block's size, and keeps its alignment.

// In this text `@` stands for the phase's number and `$` for that of the next.
static const char PHASE[] = "  param reach@ = 2.5 in 1..5\n"
                            "  var anger@ = 0\n"
                            "  timer respite@\n"
                            "  let is_close@ = distance < reach@ and abs(bearing) < 60deg\n"
                            "  move cut@ tag attack {\n"
                            "    windup 0.4s..0.6s turn 100%\n"
                            "    active 0.2s advance 4 { hit(arc(reach@, 120deg), damage: 12 + anger@) }\n"
                            "    recover 0.5s\n"
                            "  }\n"
                            "  move volley@ {\n"
                            "    windup 0.7s turn 50%\n"
                            "    repeat 3 { active 4f { shoot(damage: 5, speed: 12, count: 3, spread: 30deg) } }\n"
                            "  }\n"
                            "  tree press@ { timeout 3s { approach(within: reach@) }; cut@ }\n"
                            "  tree decide@ {\n"
                            "    choose random {\n"
                            "      cut@ weight 40 when is_close@ max_streak 2\n"
                            "      volley@ weight 25 when distance > 4 cooldown 5s\n"
                            "      press@ weight 35 * rise(distance, 1, 8)\n"
                            "    }\n"
                            "  }\n";
static const char STATE[] =
    "    state phase@ {\n"
    "      on hurt when respite@ == 0s { anger@ += 1; respite@ = 1s; if anger@ > 9 { goto phase$ } }\n"
    "      decide@; for 1s { strafe(radius: 4) }\n"
    "    }\n";

typedef struct memory_use {
  size_t now, most;
} memory_use;

static void *allocate_counted(void *context, size_t size) {
  memory_use *use = context;
  char *block = malloc(size + BLOCK_HEADER);
  if (!block) return NULL;
  *(size_t *)block = size;
  use->now += size;
  if (use->now > use->most) use->most = use->now;
  return block + BLOCK_HEADER;
}

static void release_counted(void *context, void *block) {
  char *start = (char *)block - BLOCK_HEADER;
  ((memory_use *)context)->now -= *(size_t *)start;
  free(start);
}

static void write_phases(FILE *out, const char *pattern, uint32_t count) {
  for (uint32_t phase = 0; phase < count; phase++) {
    for (const char *at = pattern; *at; at++) {
      if (*at == '@' || *at == '$') {
        fprintf(out, "%u", (phase + (*at == '$')) % count);
      } else {
        fputc(*at, out);
      }
    }
  }
}

static char *write_boss(uint32_t lines, size_t *size) {
  uint32_t phases = (lines + PHASE_LINES - 1) / PHASE_LINES;
  char *text = NULL;
  FILE *out = open_memstream(&text, size);
  insist(out != NULL, "allocate memory");
  fputs("enemy Long {\n", out);
  write_phases(out, PHASE, phases);
  fputs("  brain {\n", out);
  write_phases(out, STATE, phases);
  fputs("  }\n}\n", out);
  insist(fclose(out) == 0, "write the boss");
  return text;
}

reading run_compiler(uint32_t lines, uint32_t times) {
  bk_source source = {.path = "long.boss"};
  char *text = write_boss(lines, &source.size);
  source.text = text;
  memory_use use = {0, 0};
  bk_compile_def def = bk_compile_def_default();
  def.sources = &source;
  def.source_count = 1;
  def.allocate = allocate_counted;
  def.release = release_counted;
  def.context = &use;

  reading result = {.units = times};
  start_meter(&result);
  for (uint32_t i = 0; i < times; i++) {
    bk_program *program = NULL;
    bk_result compiled = bk_compile(&def, &program);
    bk_diagnostic problem = {.size = sizeof problem};
    if (compiled == BK_ERROR_COMPILE && bk_program_diagnostic(program, 0, &problem)) fputs(problem.text, stderr);
    insist(compiled == BK_OK, "compile the boss");
    bk_program_free(program);
  }
  stop_meter(&result);
  result.bytes = (double)use.most;
  free(text);
  return result;
}
