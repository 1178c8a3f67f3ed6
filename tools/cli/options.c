// Parses a command's options, and prints its help.
#include "cli.h"

#include "lab/file_io.h"

#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define FIRST_OPTION 256 // What getopt_long returns for the command's first option; it is clear of every character.
#define HELP_COLUMN 24
#define SPREADSHEET_DIGITS 15 // A spreadsheet turns the further digits of a number to zeros.

const cli_option CLI_ENEMY = {"enemy", "NAME", "this enemy, in place of the file's last"};
const cli_option CLI_ENCOUNTER = {"encounter", "NAME", "this encounter, in place of the file's last"};
const cli_option CLI_SET = {"set", "PARAM=VALUE", "change a param, as speed=4 or Ogre.max_hp=500; may be repeated"};
const cli_option CLI_AT = {"at", "NAME=VALUE",
                           "start from this situation, as health=30% or distance=3; may be repeated"};
const cli_option CLI_SOLO = {"solo", "OPTION", "ignore this option's conditions and close the others"};
const cli_option CLI_BOT = {
    "bot", "NAME|FILE",
    "who plays: rookie, regular, veteran, novice, average, expert, masher, circler, sniper, camper, idle or yours"};
const cli_option CLI_PLAYER = {"player", "FILE", "the file's last player replaces the standard one"};
const cli_option CLI_SEED = {"seed", "N", "the seed of every random draw (default 1)"};
const cli_option CLI_FIGHTS = {"fights", "N", "how many fights (default 1000, unless said above)"};
const cli_option CLI_THREADS = {"threads", "N",
                                "how many threads (default: one a usable core); the result is the same"};
const cli_option CLI_JSON = {"json", NULL, "print the result as JSON"};

static void print_option(const cli_option *option) {
  int width = printf("  --%s%s%s", option->name, option->value ? " " : "", option->value ? option->value : "");
  printf("%*s%s\n", width < HELP_COLUMN ? HELP_COLUMN - width : 1, "", option->help);
}

void cli_print_help(const cli_command *command) {
  printf("Usage: bosskit %s [OPTIONS] %s\n\n%s.\n\nOptions:\n", command->name, command->operands, command->summary);
  for (const cli_option *const *option = command->options; *option; option++) print_option(*option);
  print_option(&(cli_option){"help", NULL, "show this help"});
  printf("\nExample:\n  %s\n", command->example);
}

static lab_result point_to_help(const cli_command *command) {
  fprintf(stderr, "Usage: bosskit %s [OPTIONS] %s\nSee 'bosskit %s --help'.\n", command->name, command->operands,
          command->name);
  return LAB_BAD_USAGE;
}

static lab_result refuse_unknown(const cli_command *command, const char *argument) {
  cli_fail(LAB_BAD_USAGE, "%s has no option '%s'", command->name, argument);
  return point_to_help(command);
}

static lab_result refuse_option(const cli_command *command, int code, const char *argument) {
  if (optopt >= FIRST_OPTION) {
    const cli_option *option = command->options[optopt - FIRST_OPTION];
    cli_fail(LAB_BAD_USAGE, "--%s %s %s", option->name, code == ':' ? "needs its" : "takes no",
             code == ':' ? option->value : "value");
  } else if (optopt > 0 && optopt != 'h') {
    cli_fail(LAB_BAD_USAGE, "%s has no option '-%c'", command->name, optopt);
  } else {
    return refuse_unknown(command, argument);
  }
  return point_to_help(command);
}

// getopt_long takes any unique prefix for an option. Then `sim --fight 3` would mean --fights, and a new option could
// break a script by making its prefix ambiguous.
static const char *abbreviation(const struct option *found, char *const *arguments) {
  const char *word = arguments[optind - (found->has_arg && optarg == arguments[optind - 1] ? 2 : 1)];
  return strcspn(word + 2, "=") == strlen(found->name) ? NULL : word;
}

static lab_result parse_and_run(cli_args *args, const struct option *table, int count, char **arguments) {
  const cli_command *command = args->command;
  opterr = 0;
  for (int code, found = -1; (code = getopt_long(count, arguments, ":h", table, &found)) != -1; found = -1) {
    const char *unknown = found >= 0 ? abbreviation(&table[found], arguments) : NULL;
    if (unknown) return refuse_unknown(command, unknown);
    if (code == 'h') {
      cli_print_help(command);
      return LAB_OK;
    }
    cli_values *values = code >= FIRST_OPTION ? &args->given[code - FIRST_OPTION] : NULL;
    if (!values || !values->texts) return refuse_option(command, code, arguments[optind - 1]);
    values->texts[values->count++] = optarg ? optarg : "";
  }
  args->operands = arguments + optind;
  args->operand_count = count - optind;
  if (args->operand_count < command->least_operands) {
    cli_fail(LAB_BAD_USAGE, "%s needs %s", command->name, command->operands);
  } else if (args->operand_count > command->most_operands) {
    cli_fail(LAB_BAD_USAGE, "'%s' is one argument too many", args->operands[command->most_operands]);
  } else {
    return command->run(args);
  }
  return point_to_help(command);
}

lab_result cli_run(const cli_command *command, int count, char **arguments) {
  size_t options = 0;
  while (command->options[options]) options++;
  struct option *table = calloc(options + 2, sizeof *table);
  cli_values *given = calloc(options + 1, sizeof *given);
  const char **texts = calloc((options + 1) * (size_t)count, sizeof *texts);
  lab_result result = LAB_FAILED;
  if (table && given && texts) {
    for (size_t i = 0; i < options; i++) {
      const cli_option *option = command->options[i];
      int has_value = option->value ? required_argument : no_argument;
      table[i] = (struct option){option->name, has_value, NULL, FIRST_OPTION + (int)i};
      given[i].texts = texts + i * (size_t)count;
    }
    table[options] = (struct option){"help", no_argument, NULL, 'h'};
    result = parse_and_run(&(cli_args){.command = command, .given = given}, table, count, arguments);
  } else {
    cli_fail(result, "out of memory");
  }
  free(table);
  free(given);
  free(texts);
  return result;
}

cli_values cli_all(const cli_args *args, const cli_option *option) {
  for (int i = 0; args->command->options[i]; i++) {
    if (args->command->options[i] == option) return args->given[i];
  }
  return (cli_values){NULL, 0};
}

bool cli_has(const cli_args *args, const cli_option *option) {
  return cli_all(args, option).count > 0;
}

const char *cli_text(const cli_args *args, const cli_option *option) {
  cli_values values = cli_all(args, option);
  return values.count > 0 ? values.texts[values.count - 1] : NULL;
}

bool cli_whole_number(const cli_args *args, const cli_option *option, uint64_t least, uint64_t most, uint64_t *out) {
  const char *text = cli_text(args, option);
  if (!text) return true;
  errno = 0;
  uint64_t number = strtoull(text, NULL, 10);
  if (*text && strspn(text, "0123456789") == strlen(text) && errno == 0 && number >= least && number <= most) {
    *out = number;
    return true;
  }
  cli_fail(LAB_BAD_USAGE, "--%s needs a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", option->name, least,
           most, text);
  return false;
}

bool cli_seed(const cli_args *args, uint64_t *out) {
  *out = 1;
  bool is_read = cli_whole_number(args, &CLI_SEED, 0, INT64_MAX, out);
  const char *text = cli_has(args, &CLI_SEED) ? cli_text(args, &CLI_SEED) : "";
  const char *tail = strlen(text) > SPREADSHEET_DIGITS ? text + SPREADSHEET_DIGITS : "";
  if (is_read ? *tail && strspn(tail, "0") == strlen(tail) : strstr(text, "E+") || strstr(text, "e+")) {
    fputs("note: a spreadsheet may have rounded this seed; the same row's text has every digit\n", stderr);
  }
  return is_read;
}

bool cli_spares_sources(const cli_args *args, const cli_option *option) {
  const char *path = cli_text(args, option);
  const char *ending = path ? strrchr(path, '.') : NULL;
  if (bk_name_of(ending) != bk_name_of(".boss")) return true;
  cli_fail(LAB_BAD_USAGE, "--%s would write over '%s'; name a file that is not a .boss file", option->name, path);
  return false;
}

bool cli_can_write(const cli_args *args, const cli_option *option) {
  const char *path = cli_text(args, option);
  int error = path ? lab_check_writable(path) : 0;
  if (error) cli_fail(LAB_FAILED, "cannot write '%s': %s", path, strerror(error));
  return !error;
}
