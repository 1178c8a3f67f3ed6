// The compiled form: code and tables for each enemy. Nothing here is public, and all of it may change but the
// enumerators that are written with a number: saves hold or hash those. A new one takes the next number that is free.
//
// An agent is a header followed by slots. Slots are numbered from the start of the header, so slot 0 can mean "none":
// an enemy gets a slot for a sense or a history only if it reads it. Tables whose index is kept in an agent (nodes,
// moves, stages) leave entry 0 unused for the same reason.
#ifndef BOSSKIT_PROGRAM_PROGRAM_H
#define BOSSKIT_PROGRAM_PROGRAM_H

#include "base/limits.h"
#include "bosskit/bosskit.h"
#include "language/clauses.h"
#include "language/members.h"
#include "language/rules.h"
#include "language/senses.h"
#include "language/statements.h"
#include "program/ops.h"
#include "program/queries.h"

#define BKI_HEADER_SLOTS 10
#define BKI_EVENT_BYTES 32 // Of an event in a buffer, before its arguments.

typedef union bki_slot {
  double number;
  uint64_t bits; // For cells and sets of options.
} bki_slot;

// The slots of things that take several.
enum { BKI_HISTORY_USES = 0, BKI_HISTORY_RUNNING = 1, BKI_HISTORY_ENDED = 2, BKI_HISTORY_SLOTS };
enum { BKI_METER_VALUE = 0, BKI_METER_SCALED = 1, BKI_METER_LOWERED = 2, BKI_METER_SLOTS }; // Scaled by the tick rate.
enum { BKI_SPAWNS_ALIVE = 0, BKI_SPAWNS_AWAITED = 1, BKI_SPAWNS_SLOTS };
// An enemy with vars per foe has a row for each foe that it remembers. Each number of such a var has a column: its
// first value, and then a copy for each row. The columns follow the rows.
enum { BKI_FOE_ID_LOW = 0, BKI_FOE_ID_HIGH = 1, BKI_FOE_CHANGED = 2, BKI_FOE_ROW_SLOTS };
enum { BKI_FOE_TABLE_SLOTS = BKI_MAX_FOES * BKI_FOE_ROW_SLOTS, BKI_FOE_COLUMN_SLOTS = 1 + BKI_MAX_FOES };
// A part's first two are remembered, and the rest are its clauses as they were last worked out.
enum {
  BKI_PART_BROKEN = 0,
  BKI_PART_WEAR = 1,
  BKI_PART_AT,
  BKI_PART_RADIUS = BKI_PART_AT + 2,
  BKI_PART_HP,
  BKI_PART_TAKES,
  BKI_PART_SLOTS
};
enum {
  BKI_MOTION_TURN = 0,
  BKI_MOTION_ADVANCE = 1,
  BKI_MOTION_STEER = 2,
  BKI_MOTION_ARMORED = 3,
  BKI_MOTION_TURN_POINT = 4,
  BKI_MOTION_ADVANCE_POINT = 6,
  BKI_MOTION_SLOTS = 8
};
enum {
  BKI_STEERING_GO_SERIAL = 0,
  BKI_STEERING_PACE = 1,
  BKI_STEERING_DESTINATION = 2,
  BKI_STEERING_LOOK_SERIAL = 4,
  BKI_STEERING_LOOK_AT = 5,
  BKI_STEERING_WITHIN = 7,
  BKI_STEERING_SLOTS = 8
};
// An agent dozes while its statements sleep but it has chores: its meters, its stage's motion, or one steering request.
// These slots hold the tick on which the rest of it wakes, its chores, and the request's bki_steering, locals, point,
// and the code that sums that point. Saves leave them out.
enum { BKI_DOZE_UNTIL, BKI_DOZE_CHORES, BKI_DOZE_KIND, BKI_DOZE_LOCALS, BKI_DOZE_POINT, BKI_DOZE_SUM, BKI_DOZE_SLOTS };
// Among the slots of a move. The ticks are the stage's length before the game held it or cut it short.
enum { BKI_LEAP_TO = 0, BKI_LEAP_PEAK = 2, BKI_LEAP_TICKS = 3, BKI_LEAP_SLOTS };

// What the game has been shown of the running move's next strike, and the tick on which the stage was to end before the
// game held it. The first is one of the three values below or, from BKI_SHOWS_HASHES up, a hash of the last telegraph.
enum { BKI_TELEGRAPH_SHOWN = 0, BKI_TELEGRAPH_STAGE_END = 1, BKI_TELEGRAPH_SLOTS };
enum {
  BKI_NOT_WARNING = 0,   // No windup has begun since the move's last strike.
  BKI_SHOWS_NOTHING = 1, // As things stand, it will not strike.
  BKI_SHOWS_STALE = 2,   // The last telegraph is from an earlier windup.
  BKI_SHOWS_HASHES = 3
};

// The locals of nodes that the runtime looks into. Actions and steering are both requests. A routine's shape hashes how
// many locals each node has, so these cannot grow either.
enum { BKI_REQUEST_SERIAL = 0, BKI_REQUEST_OUTCOME = 1 };
enum { BKI_ACTION_DEADLINE = 2, BKI_ACTION_LOCALS = 3 };
enum { BKI_STEER_RANGE = 2, BKI_STEER_PACE = 3, BKI_STEER_CHOSEN = 4, BKI_STEER_LOCALS = 6 };
enum { BKI_HOLD_STATUS = 0, BKI_HOLD_TICKET = 1, BKI_HOLD_LOCALS = 2 };
enum { BKI_HOLD_WAITING = 0, BKI_HOLD_GRANTED = 1, BKI_HOLD_TAKEN = 2 };

// What must be undone if a node is aborted.
typedef enum bki_node_kind {
  BKI_NODE_PLAIN = 0,
  BKI_NODE_CALL = 1,        // Its locals are the tree's frame.
  BKI_NODE_MOVE_QUEUED = 2, // Its locals are its place in line, and then the move's arguments.
  BKI_NODE_MOVE = 3,        // Its local is the move's serial.
  BKI_NODE_ACTION = 4,
  BKI_NODE_STEER = 5,
  BKI_NODE_HOLD = 6,
} bki_node_kind;

// How a steering request's point is worked out on each step.
typedef enum bki_point_form {
  BKI_POINT_IN_PLACE, // It has none, or that lies in slots of its own.
  BKI_POINT_SUM,      // Two ADDs sum two such points.
  BKI_POINT_BY_CODE
} bki_point_form;

// A statement that can be running, or a point between statements at which a strand can wait.
typedef struct bki_node {
  uint32_t resume; // The instruction to go on from, or zero if no strand waits here.
  uint32_t parent; // The node around it in the same strand, or zero.
  uint16_t cell;   // Of its strand.
  uint16_t first_local, local_count;
  uint16_t cell_count; // So many of its first locals are the cells of strands inside it.
  uint16_t history;    // The slot of the history that it keeps running.
  uint16_t queued;     // The slot that counts it while it waits in line for a move.
  uint8_t kind;
  bool is_statement;
  uint8_t point;   // A bki_point_form, if it steers.
  bool is_choice;  // Its detail and its locals are as bki_choice_locals_of reads them.
  uint32_t detail; // A bki_steering, a called routine, or a token's index in the program.
  bk_name name;
  uint32_t routine;
  uint32_t origin; // An instruction at its place.
} bki_node;

// Statements with a frame of their own: a tree, a state's statements, an `interrupt`, or a test's or bot's block.
// A frame is a cell, the arguments, and then locals.
typedef struct bki_routine {
  uint64_t key; // Which routine it is, from its kind and name.
  // A hash of its parameters and nodes. While that is unchanged, a node's number within it means the same.
  uint64_t shape;
  uint32_t first_node, node_count;
  uint16_t argument_slots;
  bool is_interrupt;
} bki_routine;

// Slots that outlive a step, under a key that survives edits to the rest of the file.
typedef struct bki_memory {
  uint64_t key;
  uint64_t other_key; // For a timer, what the key would be with a `while` added or taken away.
  uint16_t slot, count;
  uint8_t kind;
} bki_memory;

typedef enum bki_memory_kind {
  BKI_MEMORY_VALUE = 1,     // A var or an input.
  BKI_MEMORY_DEADLINE = 2,  // A timer, as the tick at which it runs out.
  BKI_MEMORY_COUNTDOWN = 3, // A timer with `while`, as the ticks left.
  BKI_MEMORY_METER = 4,
  BKI_MEMORY_HISTORY = 5,
  BKI_MEMORY_SENSE = 6,
  BKI_MEMORY_DOING = 7,
  BKI_MEMORY_SPAWNS = 8,
  BKI_MEMORY_EVENT_ARGUMENT = 9,
  BKI_MEMORY_HELD = 10,
  BKI_MEMORY_WHEN = 11,
  BKI_MEMORY_PICKS = 12,
  BKI_MEMORY_STREAK = 13,
  BKI_MEMORY_LAST_PICK = 14,
  BKI_MEMORY_FATIGUE = 15,
  BKI_MEMORY_COOLDOWN = 16, // The option's uses when its cooldown was drawn, and then the draws.
  BKI_MEMORY_TELEGRAPH = 17,
  BKI_MEMORY_MOVE_ARGUMENT = 18,
  BKI_MEMORY_FOES = 24,
  BKI_MEMORY_PER_FOE = 25,
  BKI_MEMORY_PART = 26,
  BKI_MEMORY_SHOTS = 27,
} bki_memory_kind;

typedef struct bki_symbol {
  bk_member_info info;
  uint32_t index;           // Among params, events or states, or the team values.
  uint16_t slot;            // For a param, set only if some state overrides it.
  bool is_watched;          // A sleeping agent must wake when it changes.
  bool counts_down;         // A timer whose slot holds the ticks left.
  bool has_fixed_max;       // A meter whose `max` is a constant, or a param that no state changes.
  uint8_t copies;           // A bki_copies.
  bool is_hidden;           // A later built-in, for which the enemy has its own name.
  uint32_t setter;          // For a meter, code that sets it to the first temporary.
  const char *key, *button; // What an input asks to be pressed by, or null.
} bki_symbol;

typedef struct bki_argument {
  bk_value value; // Its name, type and default.
  bool is_length;
  uint16_t slot;  // Where an event's argument goes, if it is read.
  bool is_gained; // The event has gained it since it was released, and the enemy has none of its own by that name.
} bki_argument;

// Kinds of event that stay inside the world.
enum {
  BKI_MAIL_TO_SELF = 128,
  BKI_MAIL_TO_OWNER,
  BKI_MAIL_TO_SPAWNS,
  BKI_MAIL_TO_TEAM,
  BKI_MAIL_SET_SHARED, // The detail of these two is an index among the program's team values.
  BKI_MAIL_ADD_TO_SHARED,
  BKI_MAIL_THIS_STEP, // From a test.
  BKI_MAIL_STOPPED,
  BKI_MAIL_DELIVERED
};

static inline bool bki_is_mail(int kind) {
  return kind >= BKI_MAIL_TO_SELF;
}

// These five are left out of hashes and counts. A later kind of event is no explanation unless it is added here.
static inline bool bki_is_explanation(int kind) {
  return kind >= BK_EVENT_DECISION && kind <= BK_EVENT_STATEMENT;
}

// The members that an agent has a value of, which the game may set.
static inline bool bki_is_variable(bk_member_kind kind) {
  return kind == BK_MEMBER_VAR || kind == BK_MEMBER_INPUT || kind == BK_MEMBER_TIMER || kind == BK_MEMBER_METER ||
         kind == BK_MEMBER_PART;
}

// What an argument of a `shoot` with a kind is for. It is kept as the argument's `slot`.
enum {
  BKI_FOR_HURT,
  BKI_FOR_KIND,
  BKI_FOR_COUNT,
  BKI_FOR_SPREAD,
  BKI_FOR_ANGLE,
  BKI_FOR_AT,
  BKI_FOR_ORIGIN,
  BKI_FOR_UNBLOCKABLE,
  BKI_FOR_KNOCKBACK,
  BKI_FOR_PARAM // Plus the param's place among the kind's slots for params.
};

// A statement that sends an event with arguments.
typedef struct bki_site {
  uint8_t kind, argument_count;
  uint16_t history, spawns;
  uint16_t further_hits; // How many it may have open besides one, under an instant `repeat`.
  uint16_t shot_kind;    // For a `shoot` with a kind, its index in the program plus one. `spawns` then counts those.
  int32_t detail;
  bk_name name;
  const bki_argument *arguments;
} bki_site;

typedef struct bki_event_type {
  bk_name name;
  uint16_t history;
  uint8_t argument_count;
  bool is_heard; // Otherwise raising it could change nothing, and it is not queued.
  const bki_argument *arguments;
  uint16_t foe; // The slots of the argument that holds the foe's id, if anything needs that.
} bki_event_type;

typedef struct bki_handler {
  uint32_t event, code;
} bki_handler;

// The `when` handlers of the state at that depth.
typedef struct bki_whens {
  uint32_t code;
  int32_t depth;
} bki_whens;

// State 0 is the brain, and has the enemy's own handlers ahead of the brain's. Code is 0 where there is none.
typedef struct bki_state {
  bk_name name;
  uint16_t parent, first_child, depth, history;
  uint16_t first_when, when_count; // The slots that say whether each `when` was true.
  uint32_t start;                  // The node from which its statements begin.
  uint32_t params, enter, exit, whens;
  uint32_t handler_count;
  const bki_handler *handlers;
  const bki_whens *active_whens; // Those of the states around it and its own, outermost first, up to one with no code.
  uint32_t origin;               // An instruction at its place.
} bki_state;

typedef struct bki_move {
  bk_name doing[BK_MAX_TAGS]; // Its name comes first.
  uint64_t shape;             // A hash of its stages.
  uint32_t code, origin;
  uint16_t history, first_stage, stage_count;
  uint16_t argument_slot;  // The first of those that hold what it last ran with.
  uint32_t interrupt_node; // Runs it in place of the state's statements.
} bki_move;

typedef enum bki_armor { BKI_ARMOR_NONE, BKI_ARMOR_ALWAYS, BKI_ARMOR_WHEN } bki_armor;

typedef struct bki_stage {
  uint8_t kind, intent_flags, armor;
  uint8_t repeat_depth; // The `repeat`s around it, whose counters are the first of the move's slots.
  bool is_last;         // In the text.
  bool turns_to_point, advances_to_point;
  uint16_t leap;        // The first of its BKI_LEAP_ slots, if it leaps. It then counts as advancing to a point.
  bool is_still;        // It never turns, advances or lets steering through.
  bool has_motion_code; // `update` fills the motion slots. Otherwise the three numbers below hold.
  bool is_followed;     // `update` does nothing else, and ends in STAGE_FOLLOW.
  uint32_t update;      // Code to run on each of its steps, for its motion and its telegraph.
  uint32_t next;
  double turn, advance, steer;
  double written_ticks; // With the params' own values, or -1 if it depends on more than those.
  uint32_t origin;      // An instruction at its place.
} bki_stage;

// A meter that regenerates without code. The last three are indices of params.
typedef struct bki_meter {
  uint32_t slot, most, rate, delay;
} bki_meter;

typedef struct bki_redirect {
  uint32_t option;
  double share;
} bki_redirect;

typedef struct bki_option {
  bk_name name;
  uint32_t origin; // An instruction at its place.
  uint32_t redirect_count;
  const bki_redirect *redirects;
} bki_option;

typedef struct bki_choice {
  bki_mode mode;
  bk_name mode_name;
  bool redirects;
  uint32_t option_count;
  const bki_option *options;
} bki_choice;

// The locals of a `choose`. `current` is the running option and `began` the tick on which that was taken; the last two
// are sets, with a bit for each option. `priority` alone has `current` and `was_open`, and a cell before them.
typedef struct bki_choice_locals {
  uint32_t current, began, tried, was_open, set_slots;
  bool is_priority, tracks_tried;
} bki_choice_locals;

static inline bki_choice_locals bki_choice_locals_of(const bki_node *node) {
  bool is_priority = (node->detail >> 8 & 15) == BKI_MODE_PRIORITY;
  uint32_t began = node->first_local + (is_priority ? 2U : 0U);
  uint32_t set_slots = is_priority ? (node->local_count - 3U) / 2 : node->local_count - 1U;
  return (bki_choice_locals){node->first_local + 1U, began, began + 1, began + 1 + set_slots, set_slots, is_priority,
                             node->detail >> 12 & 1};
}

#define BKI_OWN_BODY 0 // In a watch: `broken(part)`, which is kept as a tag is.

// The slot for one `doing(tag)`, `alive(Enemy)` or part.
typedef struct bki_watch {
  bk_name name;
  uint16_t slot;
  uint8_t bank, body; // For a tag: BKI_SENSE_TARGET or BKI_SENSE_OWNER.
} bki_watch;

// An open-addressed table from names to indices, at most half full.
typedef struct bki_index {
  uint32_t mask;
  struct bki_index_entry {
    bk_name name;
    uint32_t value;
  } * entries;
} bki_index;

#define BKI_TABLE(type, name, count)                                                                                   \
  const type *name;                                                                                                    \
  uint32_t count

typedef struct bki_enemy {
  const bki_op *code;
  const bk_place *places; // One for each instruction.
  const bki_slot *initial;
  const bk_program *program;
  bk_enemy_info info;
  bk_name body_name; // Its own name, or for a test or a bot, that of its enemy.
  int team;

  uint16_t senses[BKI_BANK_COUNT][BKI_SENSE_COUNT];
  uint16_t built_in_params; // The first of their slots, if some state overrides any of them.
  bool senses_owner[BKI_BANK_COUNT];
  bool senses_commonly[BKI_BANK_COUNT]; // It reads its position, no tag, and only what bki_is_common_sense allows.
  bool senses_target;                   // It reads something of its target.
  bool senses_rarely;                   // It reads a sense that is BKI_IS_RARE.
  bool watches_senses;                  // A sleeping agent must wake when a sense changes.
  bool watches_motion; // Among them is one that changes as bodies move, so it wakes whenever it is given senses.
  bool moves_body;     // It steers, turns or advances, and so senses its position and facing.
  bool has_whens, has_driver;
  bool is_shot; // A kind of shot. Its brain is its `flight`, and every param has a slot, from `built_in_params` on.
  bool aims, aims_at_team;
  bool has_upkeep;      // It has `meters` or a prelude.
  bool whens_read_more; // Some `when` handler's condition is more than an input.
  bool driver_watches;  // That block may be waiting on a sense, an input or a param, so it runs on every step.

  uint16_t dying_state;      // The state that holds its `dying` block, or zero.
  uint16_t heading;          // For a shot that reads its facing as an angle, the slot of that.
  uint16_t steering, motion; // See BKI_STEERING_ and BKI_MOTION_.
  uint16_t doze;             // See BKI_DOZE_. It has them if it moves its body, or has a meter.
  uint16_t last_hold;        // A slot for tokens.c, if it has a `hold`. Saves leave it out.
  uint16_t entered;          // The tick at which each active state was entered, by depth.
  uint16_t move_slots, move_slot_count;
  uint16_t temporaries, frame, driver_frame;
  uint16_t driver_wake; // The tick before which running the test's or bot's block would change nothing.
  uint32_t slot_count;

  uint32_t setup;          // Code that gives vars, inputs, timers and meters their first values.
  uint32_t prelude;        // Code for part 1 of each step, which runs after `meters` have regenerated.
  uint32_t parts_code;     // Works out the parts' clauses.
  uint32_t driver_prelude; // The same for a test's or bot's own.
  uint32_t driver_start;   // The node from which that block begins.
  uint32_t worst_event_bytes, queued_value_count;
  int32_t round_work; // What a round, a call, a stage, an event or a `goto` costs at least.

  bki_index symbol_index;
  BKI_TABLE(bki_symbol, symbols, symbol_count);
  BKI_TABLE(double, params, param_count); // The declared ones, and then the constants of `meters`.
  BKI_TABLE(bki_meter, meters, meter_count);
  BKI_TABLE(bki_memory, memories, memory_count);
  BKI_TABLE(bki_node, nodes, node_count);
  BKI_TABLE(bki_routine, routines, routine_count);
  BKI_TABLE(bki_state, states, state_count);
  BKI_TABLE(bki_move, moves, move_count);
  BKI_TABLE(bki_stage, stages, stage_count);
  BKI_TABLE(bki_event_type, events, event_count);
  BKI_TABLE(bki_site, sites, site_count);
  BKI_TABLE(bki_choice, choices, choice_count);
  BKI_TABLE(bki_watch, parts, part_count);
  BKI_TABLE(bki_watch, tags, tag_count);
  BKI_TABLE(bki_watch, spawns, spawn_count);
  BKI_TABLE(bki_watch, shot_counts, shot_count_count); // For `shots(Kind)`.
  BKI_TABLE(bk_name, kinds, kind_count); // What `living` counts it as: its enemy, and each of that one's parents.
  uint16_t foes, foe_column_count;       // See BKI_FOE_.
} bki_enemy;

typedef struct bki_token {
  bk_name name;
  uint32_t count;
  const char *text;
} bki_token;

// A piece of an encounter's `win when`: a constant, the time, a team value of the enemies, or an operation.
typedef struct bki_term {
  bki_expr_kind kind;
  bk_value value; // A team value has only its name and type.
  const struct bki_term *operands[3];
} bki_term;

typedef struct bki_win {
  const bki_term *condition; // Or null, if the last wave's death wins.
  int32_t first_wave;        // It is not tested before this one, the last to bring in an enemy that it counts.
} bki_win;

// Names that the runtime puts in events of its own.
typedef struct bki_known_names {
  bk_name duration, weight, probability, score;
  bk_name faults[BK_FAULT_TOO_MANY_SHOTS + 1];
} bki_known_names;

struct bk_program {
  int tick_rate;
  uint32_t rules; // The version of the rules that it runs under.
  bk_explain explain;
  bool is_valid;
  bki_known_names known;
  bki_index text_index;
  bki_index emitted_index; // To the spelling that each text of `emit` has there.
  const char *const *texts;
  BKI_TABLE(bki_enemy, enemies, enemy_count);
  BKI_TABLE(bki_enemy, shot_kinds, shot_kind_count);
  BKI_TABLE(bki_token, tokens, token_count);
  // What each team has one of: a shared var with its first value, or, with the type NONE, the count of living(name).
  BKI_TABLE(bk_value, team_values, team_value_count);
  BKI_TABLE(bk_encounter_info, encounters, encounter_count);
  const bki_win *wins;                                         // One for each encounter.
  BKI_TABLE(bk_name, hidden_arguments, hidden_argument_count); // See bki_hides_argument.
  BKI_TABLE(bk_source, sources, source_count);
  BKI_TABLE(bk_diagnostic, diagnostics, diagnostic_count);
  bk_compile_def recipe;         // Compiles it again, with no file to read. Its `sources` have only their paths.
  uint64_t fingerprint;          // Of its text and options.
  struct bki_compiler *compiler; // Owns the memory.
};

static inline bool bki_has_rule(const bk_program *program, bki_rule_change change) {
  return program->rules >= (uint32_t)change;
}

// Whether the program declares this argument for `hurt`, though a built-in statement has gained one of the same name.
// In its events the argument is then the program's own, to be passed on to the victim and to mean nothing else.
static inline bool bki_hides_argument(const bk_program *program, bk_name name) {
  for (uint32_t i = 0; i < program->hidden_argument_count; i++) {
    if (program->hidden_arguments[i] == name) return true;
  }
  return false;
}

// Returns the entry for the name, or the empty one where it would go.
static inline struct bki_index_entry *bki_index_find(const bki_index *index, bk_name name) {
  uint32_t at = (name ^ name >> 15) & index->mask;
  while (index->entries[at].name && index->entries[at].name != name) at = (at + 1) & index->mask;
  return &index->entries[at];
}

static inline const bki_symbol *bki_find_symbol(const bki_enemy *enemy, bk_name name) {
  const struct bki_index_entry *entry = bki_index_find(&enemy->symbol_index, name);
  return entry->name ? &enemy->symbols[entry->value] : NULL;
}

static inline int bki_slots_of(bk_type type) {
  return type == BK_TYPE_POINT ? 2 : 1;
}

// compiler/compile.c. As bk_compile, under that version of the rules.
bk_result bki_compile_under(uint32_t rules, const bk_compile_def *def, bk_program **out);

const bki_enemy *bki_find_enemy(const bk_program *program, bk_name name);

#endif
