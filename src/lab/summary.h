// The result of a run of fights, for people and for programs.
#ifndef BOSSKIT_LAB_SUMMARY_H
#define BOSSKIT_LAB_SUMMARY_H

#include "lab/json.h"

#include <stdio.h>

void lab_print_summary(FILE *out, const lab_match *match, uint64_t seed, const lab_stats *stats);
json_t *lab_summary_json(const lab_match *match, uint64_t seed, const lab_stats *stats);

#endif
