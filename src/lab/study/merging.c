// Adds tallies. Counts are summed, the better of two examples is kept, and "about" stays as the first tally has it.
#include "lab/study/study.h"

#include <stdlib.h>
#include <string.h>

static json_t *merged(json_t *a, json_t *b);

static json_t *better_example(json_t *a, json_t *b) {
  const char *key = lab_whole_at(a, "rank") != lab_whole_at(b, "rank") ? "rank" : "seed";
  return json_incref(lab_whole_at(b, key) < lab_whole_at(a, key) ? b : a);
}

static json_t *merged_hash(const json_t *a, const json_t *b) {
  if (!json_is_string(a) || !json_is_string(b)) return NULL;
  return lab_json_hash(strtoull(json_string_value(a), NULL, 16) + strtoull(json_string_value(b), NULL, 16));
}

static json_t *merged_entry(const char *key, json_t *a, json_t *b) {
  if (!b) return NULL;
  if (strcmp(key, "about") == 0) return json_incref(a);
  return strcmp(key, "hash") == 0 ? merged_hash(a, b) : merged(a, b);
}

static json_t *merged_object(json_t *a, json_t *b) {
  if (json_object_get(a, "rank")) return better_example(a, b);
  json_t *sum = json_object();
  const char *key = NULL;
  json_t *value = NULL;
  json_object_foreach(a, key, value) {
    if (json_object_set_new(sum, key, merged_entry(key, value, json_object_get(b, key))) == 0) continue;
    json_decref(sum);
    return NULL;
  }
  return sum;
}

// An array stops at its last count, so one may be the longer.
static json_t *merged_array(const json_t *a, const json_t *b) {
  json_t *sum = json_array();
  for (size_t i = 0; i < json_array_size(a) || i < json_array_size(b); i++) {
    if (json_array_append_new(sum, merged(json_array_get(a, i), json_array_get(b, i))) == 0) continue;
    json_decref(sum);
    return NULL;
  }
  return sum;
}

static json_t *merged(json_t *a, json_t *b) {
  if (!a || json_is_null(a)) return json_incref(b ? b : a);
  if (!b || json_is_null(b)) return json_incref(a);
  if (json_typeof(a) != json_typeof(b)) return NULL;
  if (json_is_object(a)) return merged_object(a, b);
  if (json_is_array(a)) return merged_array(a, b);
  json_int_t first = json_integer_value(a);
  json_int_t second = json_integer_value(b);
  if (!json_is_integer(a) || first < 0 || second < 0 || first > INT64_MAX - second) return NULL;
  return json_integer(first + second);
}

bool lab_tally_merge(json_t **into, json_t *from) {
  json_t *sum = merged(*into, from);
  if (!sum) return false;
  json_decref(*into);
  *into = sum;
  return true;
}
