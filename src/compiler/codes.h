// Every diagnostic: its name in the source, its code, and what it is about. A code is never given another meaning.
#ifndef BOSSKIT_COMPILER_CODES_H
#define BOSSKIT_COMPILER_CODES_H

#define BKI_CODES(X)                                                                                                   \
  X(NO_FILE, "E001", "a file cannot be found or read")                                                                 \
  X(NOT_TEXT, "E002", "a file is not text")                                                                            \
  X(EMPTY_FILE, "E003", "a file declares nothing")                                                                     \
  X(LIMIT, "E004", "a limit is passed")                                                                                \
  X(CHARACTER, "E005", "a character has no meaning in the language")                                                   \
  X(OPEN_TEXT, "E006", "a text has no closing quote")                                                                  \
  X(DECIMAL_COMMA, "E007", "a number is written with a decimal comma")                                                 \
  X(NUMBER, "E008", "a number or its unit is malformed")                                                               \
  X(FOREIGN_OPERATOR, "E009", "an operator comes from another language")                                               \
  X(SINGLE_EQUALS, "E010", "'=' stands where '==' is meant")                                                           \
  X(UNMATCHED, "E011", "a brace or parenthesis has no partner")                                                        \
  X(SYNTAX, "E012", "something else was expected here")                                                                \
  X(RESERVED, "E013", "a reserved word is used as a name")                                                             \
  X(CHAINED, "E014", "comparisons are chained")                                                                        \
  X(CYCLE, "E015", "files, parents, trees or values depend on themselves")                                             \
  X(DUPLICATE, "E020", "something is declared or given twice")                                                         \
  X(UNKNOWN_NAME, "E021", "nothing has this name")                                                                     \
  X(WRONG_KIND, "E022", "a name is of the wrong kind for its place")                                                   \
  X(SAME_ID, "E023", "two names have the same id")                                                                     \
  X(TYPE, "E030", "a value is of the wrong type")                                                                      \
  X(MISSING_UNIT, "E031", "a duration or angle has no unit")                                                           \
  X(SHARE, "E032", "a number above 1 stands where a share is wanted")                                                  \
  X(PART_TICK, "E033", "a number of ticks is not whole")                                                               \
  X(NOT_CONSTANT, "E034", "a value must be known at load")                                                             \
  X(RANGE, "E035", "a value is outside its range")                                                                     \
  X(ARGUMENTS, "E036", "arguments are missing, unknown or too many")                                                   \
  X(POLLED_DRAW, "E037", "a condition that is checked every step has a draw in it")                                    \
  X(ASSIGNMENT, "E038", "this cannot be assigned")                                                                     \
  X(NOT_INSTANT, "E040", "a statement that takes time stands in a handler or a stage")                                 \
  X(MISPLACED, "E041", "this is not allowed where it stands")                                                          \
  X(MIXED_STATE, "E042", "a state has both statements and states")                                                     \
  X(CLAUSE, "E043", "a clause does not suit its choose")                                                               \
  X(EMPTY_BLOCK, "E044", "a block that needs contents has none")                                                       \
  X(SETTING, "E050", "a setting, solo option or bot's body names nothing")                                             \
  X(NEVER_PICKED, "W001", "an option can never be picked")                                                             \
  X(UNREACHABLE, "W002", "a state can never be entered")                                                               \
  X(NOTHING_TO_PICK, "W003", "a choose can be left with nothing")                                                      \
  X(NEVER_WAITS, "W004", "a loop never waits")                                                                         \
  X(NO_WINDUP, "W005", "a damaging move has no windup")                                                                \
  X(UNUSED, "W006", "a name is never used")                                                                            \
  X(ODD_UNIT, "W007", "a unit is probably wrong")                                                                      \
  X(ALWAYS_LATE, "W008", "a timeout always fails")                                                                     \
  X(BEYOND_RANGE, "W009", "a child's value is outside its param's range")                                              \
  X(NEVER_RUNS, "W010", "a statement never runs")                                                                      \
  X(MINUS_FOR_RANGE, "W011", "a range is written with '-'")                                                            \
  X(NEVER_EMITTED, "W012", "a text is asked about, but never emitted")                                                 \
  X(CUT_SHORT, "W013", "a pick reopens an earlier option, which then breaks in")                                       \
  X(DEAD_DISTURBED, "W014", "a handler pulls a dead enemy back into the fight")                                        \
  X(NEVER_HEALED, "W015", "an enemy is saved from death, and never healed")                                            \
  X(SKIPPED_BY_DEATH, "W016", "a death skips a handler, and leaves something undone")                                  \
  X(SHUT_OUT, "W017", "an option that has failed never breaks in again")                                               \
  X(NEVER_SPAWNED, "W018", "alive(...) does not count what it seems to")                                               \
  X(BEFORE_THE_FIRST, "W019", "time_since(...) is taken for a delay, and is infinite at first")                        \
  X(IDLE_ARGUMENT, "W020", "an argument seems to steer a request, and does not")                                       \
  X(OUT_OF_REACH, "W021", "solid bodies cannot come this close")                                                       \
  X(NOT_UNICODE, "W022", "a file is read as Windows-1252")                                                             \
  X(LOOKALIKE, "W023", "a name is not what it looks like")                                                             \
  X(ENDLESS_DEATH, "W024", "a 'dying' block never ends")                                                               \
  X(SEALED_OFF, "W025", "walls seal an enemy off from the player")                                                     \
  X(BEYOND_THE_EDGE, "W026", "something is placed outside the arena")

typedef enum bki_code {
#define BKI_CODE_ENUM(name, code, about) BKI_CODE_##name,
  BKI_CODES(BKI_CODE_ENUM)
#undef BKI_CODE_ENUM
} bki_code;

#endif
