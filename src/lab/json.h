// The pieces of JSON that the commands share. Each function returns a new reference.
#ifndef BOSSKIT_LAB_JSON_H
#define BOSSKIT_LAB_JSON_H

#include "lab/stats.h"

#include <jansson.h>

// Bytes that are not UTF-8, which a path may hold, become question marks.
json_t *lab_json_text(const char *text);
json_t *lab_json_name(const bk_program *program, bk_name name);
// JSON has no infinity, so a number that is not finite becomes null.
json_t *lab_json_number(double number);
json_t *lab_json_value(const bk_program *program, bk_value value);
json_t *lab_json_hash(uint64_t hash);
json_t *lab_json_interval(lab_interval interval);
// Adds "file", "line" and "column" to the object, if the place is known, and returns the object.
json_t *lab_json_placed(json_t *object, bk_place place);
// An object that names the match's "enemy" or "encounter", its "bot", the "seed" and the "tick_rate".
json_t *lab_json_match(const lab_match *match, uint64_t seed);

#endif
