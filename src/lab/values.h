// Values as a designer writes them.
#ifndef BOSSKIT_LAB_VALUES_H
#define BOSSKIT_LAB_VALUES_H

#include <bosskit/bosskit.h>

// Reads a value that is written as in a .boss file: 3, 40%, 0.5s, 24f, 90deg, true, point(1, 2), windup. Returns false
// if it is not of that form.
bool lab_parse_value(const char *text, size_t length, int tick_rate, bk_value *out);
// The same for "name=value".
bool lab_parse_assignment(const char *text, int tick_rate, bk_value *out);
// The id of what stands before the `=`, or zero if there is no such sign.
bk_name lab_assigned_name(const char *text);

typedef struct lab_text {
  char text[160];
} lab_text;

// Writes a value with its unit. With `digits` of zero it takes as many as tell the value from its neighbours.
lab_text lab_format_value(const bk_program *program, bk_value value, int digits);
// An example of a value of that type, for messages.
const char *lab_type_example(bk_type type);
const char *lab_stage_text(bk_stage stage);
// The file of that path as the compiler read it, or one with no text.
bk_source lab_find_source(const bk_program *program, const char *path);
// The source line at that place, without its indentation, cut short if it is long.
lab_text lab_source_line(const bk_program *program, bk_place place);

#endif
