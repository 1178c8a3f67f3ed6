// Goals and expectations, such as "win_rate=40%", "novice.length in 60s..90s" and "findings = 0".
#ifndef BOSSKIT_LAB_TUNING_GOALS_H
#define BOSSKIT_LAB_TUNING_GOALS_H

#include "lab/values.h"

typedef enum lab_metric { LAB_WIN_RATE, LAB_LENGTH, LAB_TIMEOUT_RATE, LAB_FINDINGS, LAB_METRIC_COUNT } lab_metric;

extern const char *const lab_metric_names[LAB_METRIC_COUNT];

// An `=` allows three points either side of a rate, and 5% either side of a length.
typedef struct lab_goal {
  const char *text;
  lab_text bot; // Empty unless the goal names one.
  lab_metric metric;
  double low, high; // Shares or seconds, ends included. One may be infinite.
  double aim;       // The value after `=`, or the middle of a range.
} lab_goal;

// Returns null, or else what is wrong with the text.
const char *lab_parse_goal(const char *text, lab_goal *out);
bool lab_meets_goal(const lab_goal *goal, double value);
// A value of that metric with its unit, such as "41.2%".
lab_text lab_format_metric(lab_metric metric, double value);

#endif
