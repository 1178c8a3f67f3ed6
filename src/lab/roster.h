// Finds a match's fighters among a program's declarations. Private to the lab.
#ifndef BOSSKIT_LAB_ROSTER_H
#define BOSSKIT_LAB_ROSTER_H

#include "lab/match.h"

// Adds to the match's problem, as printf would, and returns `result`.
#if defined(__GNUC__)
__attribute__((format(printf, 3, 4)))
#endif
lab_result
lab_add_problem(lab_match *match, lab_result result, const char *format, ...);

// The last declaration in that role, with that name and from that file where they are not null.
bool lab_find_last(const bk_program *program, bk_role role, const char *name, const char *path, bk_enemy_info *out);
bool lab_find_member(const bk_program *program, bk_name enemy, bk_name name, bk_member_info *out);
// The encounter that the match plays. Returns false if it plays none.
bool lab_find_encounter(const lab_match *match, bk_encounter_info *out);
// A file of the standard library, such as "player" in the folder "", or "average" in "bots/". Otherwise null.
const bk_source *lab_standard_file(const char *folder, const char *name);
lab_result lab_add_unknown_bot(lab_match *match, const char *name);
bool lab_has_standard_inputs(const bk_program *program, const bk_enemy_info *body);
// A match failed to compile with its bots in `body`, a player of the program `first`. If a standard bot failed because
// the body lacks inputs, this says so in place of the errors in the bot's text.
void lab_blame_missing_inputs(const bk_program *first, const bk_enemy_info *body, lab_match *match);
// These two fill in their parts of `match->def`.
lab_result lab_choose_foes(const lab_request *request, lab_match *match);
lab_result lab_read_starts(const lab_request *request, lab_match *match);

// Whether some fighter has a param of its own by that name. If so, the bare name means that, and no built-in.
bool lab_is_declared_param(const bk_program *program, bk_name name);

#endif
