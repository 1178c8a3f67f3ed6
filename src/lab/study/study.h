// A study of a match: many fights, gathered into a tally, from which come the figures and findings of a result.
//
// A tally is JSON that holds only integers and names. It needs no program to be read, and two of them merge exactly,
// so threads, batches and shards on other machines all join in the same way. Each function that returns JSON returns a
// new reference, or null if memory ran out.
#ifndef BOSSKIT_LAB_STUDY_STUDY_H
#define BOSSKIT_LAB_STUDY_STUDY_H

#include "lab/json.h"
#include "lab/simulate.h"
#include "lab/study/detail.h"

#define LAB_SHORT_WINDUP_SHARE 0.5 // Of a move's uses.
// An enemy that mashing, or standing still, kills within so many seconds is fodder, which anything is meant to beat.
#define LAB_FODDER_TIME 12

extern const char *const lab_count_names[LAB_MOVE_COUNTS];
// Each ends with null. The skilled and the planning bots run from the worst to the best.
extern const char *const lab_skilled_bots[], *const lab_planning_bots[], *const lab_tactic_bots[];

// ---- tally.c

json_t *lab_tally(const lab_detail *detail, uint64_t seed);
// Plays the run, and adds it to `*tally`, which may start as null. Returns false if memory ran out.
bool lab_study(const lab_match *match, lab_run run, json_t **tally);

// ---- merging.c

// Adds `from` to `*into`, which may start as null. Returns false if the two differ in shape, or a sum is too large.
bool lab_tally_merge(json_t **into, json_t *from);

// ---- probes.c, escapes.c and safe_spots.c

// Loads the request again with another bot, leaving out the settings that were meant for the first. Its files are
// taken from the match `first`, unless that is null.
lab_result lab_load_with_bot(const lab_request *request, const lab_match *first, const char *bot, lab_match *out);
// The same for `veteran` with that reaction time, or with its own for zero. Returns false if it cannot play the first
// match's player. Free the match either way.
bool lab_load_veteran(const lab_request *request, const lab_match *first, int32_t reaction_ticks, lab_match *out);
// Looks for the flaws that need fights of their own. The result depends on the match and the seed alone.
json_t *lab_probe(const lab_request *request, const lab_match *match, uint64_t seed);
// Adds a finding for each attack that hurts the player whatever it presses, at once or after the bot's reaction time.
// In `by_hand` the bot has let go. This and the next return false if memory ran out.
bool lab_find_unavoidable(const lab_request *request, const lab_match *match, const lab_match *by_hand, uint64_t seed,
                          json_t *findings);
// Adds a finding if there is a place from which the match's bot, `camper`, wins unhurt.
bool lab_find_safe_spot(const lab_match *match, uint64_t seed, json_t *findings);
// Says that the player does not suit the view, or that no input moves it or makes it attack. Null if all is well, or if
// the planner does not play the match.
json_t *lab_note_on_player(const lab_match *match);

// ---- findings.c

// Adds a finding, unless it is a stun-lock that another bot showed. It takes over `text`. `where` has "file" and
// "line".
void lab_add_finding(json_t *findings, const char *kind, const json_t *where, int64_t seed, const char *bot,
                     json_t *text);
void lab_find_stun_locks(const json_t *tally, json_t *findings);
json_t *lab_findings(const json_t *tally, const json_t *probes);

// ---- figures.c

// What `sim --json` prints. It has findings unless `probes` is null.
json_t *lab_figures(const json_t *tally, const json_t *probes);

// ---- shards.c

typedef struct lab_shard {
  uint64_t index, count; // `index` counts from 1.
  uint64_t fights;       // Of the whole run.
} lab_shard;

// Narrows a whole run to the shard's part of it.
lab_run lab_shard_run(lab_run run, lab_shard shard);
// What a shard adds to its result under the key "shard".
json_t *lab_shard_json(const lab_request *request, const lab_match *match, lab_shard shard, json_t *tally,
                       json_t *probes);
// Joins the results of a run's shards, each named by its path. If they do not make one run, returns null and says why.
json_t *lab_merge_shards(const json_t *results, char *const *paths, char problem[LAB_PROBLEM_SIZE]);

#endif
