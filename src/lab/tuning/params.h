// The params that a sweep or a tuning varies, and their numbers in the file.
#ifndef BOSSKIT_LAB_TUNING_PARAMS_H
#define BOSSKIT_LAB_TUNING_PARAMS_H

#include "lab/json.h"

#define LAB_MAX_VARIED 8

typedef struct lab_param {
  lab_text name; // As the user wrote it, which may be "Ogre.speed".
  const char *owner;
  bk_member_info member;
  double low, high; // Finite, in metres, seconds or degrees.

  // lab_locate_param fills in the rest.
  size_t offset, length; // Of the number in the file's bytes, without its unit.
  double unit;           // What 1 stands for as it is written: 0.01 before `%`.
  const char *suffix;    // The unit to add, after a bare 0 that stands for a duration or an angle.
  bool is_whole;         // It must stay a whole number.
  bool was_whole;
  bool is_fine; // It is written with two more digits than usual.
} lab_param;

// A file as it lies on disk.
typedef struct lab_raw_file {
  const char *path;
  const unsigned char *bytes;
  size_t size;
  size_t unit_size, low_byte; // Of a code unit: 1 and 0, or in UTF-16, 2 and the place of its low byte.
} lab_raw_file;

// ---- params.c

// Reads lists such as "speed,Ogre.power=5..20". On failure the match's problem says why.
lab_result lab_read_params(lab_match *match, const char *const *lists, int list_count, lab_param *out, int *count);
// "%", "s", "deg" or "".
const char *lab_unit_of(const lab_param *param);
lab_text lab_format_param(const lab_param *param, double value);
// The options that give the params those values, such as "--set speed=4 --set rest=1s". Returns a new string.
json_t *lab_settings_text(const lab_param *params, const double *values, int count);

// Settings, as a new array of strings, that do what writing those values into the match's file would do.
json_t *lab_settings_as_written(const lab_match *match, const lab_param *params, const double *values, int count);
// The names, as a new array, of the fighters that take their value from the param's number in the file.
// `has_namesakes` is set if several fighters have a param of that name.
json_t *lab_owners_of(const lab_match *match, const lab_param *param, bool *has_namesakes);

// ---- rewriting.c

// Finds the param's number in the file, and the file's encoding. On failure the match's problem says why.
lab_result lab_locate_param(lab_match *match, lab_raw_file *file, lab_param *param);
// The nearest value within the param's range that is short to write.
double lab_round_param(const lab_param *param, double value);
// Returns the file with those values in place, for you to free, or null. Every other byte stays as it was.
void *lab_rewrite(const lab_raw_file *file, const lab_param *params, const double *values, int count, size_t *size);

#endif
