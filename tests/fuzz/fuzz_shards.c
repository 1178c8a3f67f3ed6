// Merges any JSON array as a run's shards, and shows the result in every way that `bosskit merge` can.
#include "fuzz.h"
#include "lab/report/report.h"
#include "lab/study/study.h"

enum { MOST_SHARDS = 4 };

static void show(json_t *result) {
  char *text = NULL;
  size_t size = 0;
  FILE *out = open_memstream(&text, &size);
  json_t *results = json_pack("[o]", result);
  lab_print_summary(out, result);
  lab_print_csv(out, results);
  free(lab_report_page(result));
  json_decref(results);
  fclose(out);
  free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  char *paths[MOST_SHARDS] = {"1.json", "2.json", "3.json", "4.json"};
  json_t *shards = lab_json_parse(data, size, &(json_error_t){0});
  if (json_array_size(shards) >= 1 && json_array_size(shards) <= MOST_SHARDS) {
    char problem[LAB_PROBLEM_SIZE] = "";
    json_t *result = lab_merge_shards(shards, paths, problem);
    FUZZ_REQUIRE(result || *problem);
    if (result) show(result);
  }
  json_decref(shards);
  return 0;
}
