// bosskit check: errors and warnings.
#include "cli.h"

typedef struct tally {
  int errors, warnings;
  json_t *diagnostics;
} tally;

static void count_problems(tally *found, const char *path, const lab_match *file) {
  bk_diagnostic diagnostic = {.size = sizeof diagnostic};
  for (int i = 0; file->program && bk_program_diagnostic(file->program, i, &diagnostic); i++) {
    ++*(diagnostic.is_error ? &found->errors : &found->warnings);
    json_t *object = json_pack("{ss ss so so si}", "severity", diagnostic.is_error ? "error" : "warning", "code",
                               diagnostic.code, "message", lab_json_text(diagnostic.message), "help",
                               lab_json_text(diagnostic.help), "length", diagnostic.length);
    json_array_append_new(found->diagnostics, lab_json_placed(object, diagnostic.place));
  }
  if (!file->problem[0]) return;
  found->errors++;
  json_array_append_new(found->diagnostics, json_pack("{ss so so}", "severity", "error", "message",
                                                      lab_json_text(file->problem), "file", lab_json_text(path)));
}

static const char *plural(int count) {
  return count == 1 ? "" : "s";
}

static lab_result run(const cli_args *args) {
  tally found = {0, 0, json_array()};
  lab_result result = LAB_OK;
  for (int i = 0; i < args->operand_count; i++) {
    lab_request request = cli_request(args, args->operands[i]);
    lab_match file;
    result = cli_worse(result, lab_file_load(&request, &file));
    cli_print_problems(&file);
    count_problems(&found, args->operands[i], &file);
    lab_match_free(&file);
  }
  if (cli_has(args, &CLI_JSON)) {
    return cli_worse(result, cli_print_json(json_pack("{si si so}", "errors", found.errors, "warnings", found.warnings,
                                                      "diagnostics", found.diagnostics)));
  }
  json_decref(found.diagnostics);
  printf("%d file%s checked: %d error%s, %d warning%s\n", args->operand_count, plural(args->operand_count),
         found.errors, plural(found.errors), found.warnings, plural(found.warnings));
  return result;
}

const cli_command cli_check = {
    .name = "check",
    .operands = "FILE...",
    .summary = "Report the errors and warnings in .boss files",
    .example = "bosskit check ogre.boss",
    .least_operands = 1,
    .most_operands = INT_MAX,
    .options = (const cli_option *const[]){&CLI_JSON, NULL},
    .run = run,
};
