// Results as CSV, after RFC 4180.
#include "lab/report/report.h"

#include <inttypes.h>
#include <string.h>

// A spreadsheet runs a cell that opens like a formula, quoted or not, unless an apostrophe comes first.
static void put_text(FILE *out, const char *text) {
  const char *start = text + strspn(text, " ");
  bool is_formula = *start && strchr("=+-@\t\r\n", *start);
  bool is_quoted = is_formula || strpbrk(text, ",;\"\t\r\n");
  fprintf(out, "%s%s", is_quoted ? "\"" : "", is_formula ? "'" : "");
  for (; *text; text++) {
    if (*text == '"') fputc('"', out);
    fputc(*text, out);
  }
  fputs(is_quoted ? "\"," : ",", out);
}

static void begin_row(FILE *out, const json_t *result, const char *figure, const json_t *subject) {
  const char *cells[] = {lab_text_at(result, "file"),     lab_foe_at(result),
                         lab_text_at(result, "bot"),      figure,
                         lab_text_at(subject, "fighter"), lab_text_at(subject, "name")};
  for (size_t i = 0; i < sizeof cells / sizeof *cells; i++) put_text(out, cells[i]);
}

// Writes a row for each number, interval and outlier in the object.
static void put_figures(FILE *out, const json_t *result, json_t *subject) {
  const char *key = NULL;
  json_t *value = NULL;
  json_object_foreach(subject, key, value) {
    if (json_is_number(value) && strcmp(key, "seed") != 0) {
      begin_row(out, result, key, subject);
      fprintf(out, "%.15g,,,,,\r\n", json_number_value(value));
    } else if (json_object_get(value, "mean")) {
      lab_interval interval = lab_interval_at(subject, key);
      begin_row(out, result, key, subject);
      fprintf(out, "%.6g,%.6g,%.6g,,,\r\n", interval.mean, interval.low, interval.high);
    } else if (json_object_get(value, "seconds")) {
      begin_row(out, result, key, subject);
      fprintf(out, "%.6g,,,%" PRId64 ",,\r\n", lab_number_at(value, "seconds"), lab_whole_at(value, "seed"));
    }
  }
}

void lab_print_csv(FILE *out, const json_t *results) {
  static const char *const lists[] = {"moves", "phases", "order"};
  fputs("file,enemy,bot,figure,fighter,name,value,low,high,seed,text,line\r\n", out);
  LAB_EACH(result, results) {
    put_figures(out, result, result);
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) {
      LAB_EACH(subject, json_object_get(result, lists[i])) put_figures(out, result, subject);
    }
    LAB_EACH(finding, json_object_get(result, "findings")) {
      put_text(out, lab_text_at(finding, "file"));
      put_text(out, lab_foe_at(result));
      put_text(out, lab_text_at(finding, "bot"));
      fputs("finding,,", out);
      put_text(out, lab_text_at(finding, "kind"));
      fprintf(out, ",,,%" PRId64 ",", lab_whole_at(finding, "seed"));
      put_text(out, lab_text_at(finding, "text"));
      fprintf(out, "%" PRId64 "\r\n", lab_whole_at(finding, "line"));
    }
  }
}

void lab_print_sweep_csv(FILE *out, const json_t *sweep) {
  LAB_EACH(param, json_object_get(sweep, "params")) put_text(out, lab_text_at(param, "name"));
  fputs("win_rate,win_rate_low,win_rate_high,length,length_low,length_high\r\n", out);
  LAB_EACH(point, json_object_get(sweep, "points")) {
    lab_interval wins = lab_interval_at(point, "win_rate");
    lab_interval length = lab_interval_at(point, "length");
    LAB_EACH(value, json_object_get(point, "values")) fprintf(out, "%.15g,", json_number_value(value));
    fprintf(out, "%.6g,%.6g,%.6g,%.6g,%.6g,%.6g\r\n", wins.mean, wins.low, wins.high, length.mean, length.low,
            length.high);
  }
}
