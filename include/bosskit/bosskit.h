// Bosskit: enemies written in .boss files, run by a small deterministic library.
//
// Compile text to a program, build a world that runs it, and add agents. Then, each frame, tell every agent what
// it senses, advance the world, and act on the intents and events that come out. The library never calls the game
// while it runs, and it allocates only while compiling and replaying.
//
// Lengths are in the game's units, times in seconds, and angles in degrees, positive from +x toward +y.
// A struct that leads with `size` may grow in later releases: start from its default function, or zero it and set
// `size` to its sizeof. The library reads and writes only that many bytes, and takes the fields past them as zero.
#ifndef BOSSKIT_BOSSKIT_H
#define BOSSKIT_BOSSKIT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifndef BK_API
#if defined(_WIN32) && defined(BK_BUILD_SHARED)
#define BK_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define BK_API __attribute__((visibility("default")))
#else
#define BK_API
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

// ---- Basics ----------------------------------------------------------------------------------------------------

#define BK_VERSION "0.2.0"
#define BK_MAX_TAGS 8  // A move's own name and up to seven tags.
#define BK_MAX_TEAMS 8 // Enemies are team 0; players and allies are team 1.

typedef struct bk_program bk_program; // Compiled text. Read-only, so any number of worlds and threads may share it.
typedef struct bk_world bk_world;     // Agents and all that they remember, in one block of the caller's memory.

typedef uint32_t bk_name;  // A name's id. It depends on the spelling alone, letter case aside. Zero is no name.
typedef uint32_t bk_agent; // An agent's id, which goes stale when the agent is removed. Zero is no agent.

typedef enum bk_result {
  BK_OK,
  BK_EVENTS_FULL,      // Not an error: read the waiting events, then make the same call again.
  BK_ERROR_ARGUMENT,   // A null pointer, a wrong `size`, or a value out of range.
  BK_ERROR_NO_MEMORY,  // The allocator refused.
  BK_ERROR_NO_SPACE,   // A block, or one of the world's fixed capacities, is too small.
  BK_ERROR_COMPILE,    // The text has errors; see bk_program_diagnostic.
  BK_ERROR_NAME,       // Nothing of the right kind has that name.
  BK_ERROR_STALE,      // The agent was removed, or the request with that serial is over.
  BK_ERROR_NOT_FINITE, // A number was infinite or not a number. The last good value is kept.
  BK_ERROR_ORDER,      // The call is not allowed at this point of a step.
  BK_ERROR_FORMAT,     // The bytes are another kind of thing than the save or recording that was wanted.
  BK_ERROR_CUT_OFF,    // They stop short of their end.
  BK_ERROR_DAMAGED,    // They fail their checksum, or say something that cannot be.
  BK_ERROR_NEWER,      // A later release wrote them.
  BK_ERROR_MISMATCH,   // A save has another tick rate than the world, or a snapshot is of another world.
  BK_ERROR_DIVERGED,   // A replay's events differ from those that were recorded.
  BK_FINISHED,         // Not an error: a replay has no more ticks.
} bk_result;

typedef struct bk_vec2 {
  double x, y;
} bk_vec2;

typedef enum bk_type {
  BK_TYPE_NONE,
  BK_TYPE_NUMBER,
  BK_TYPE_DURATION,
  BK_TYPE_ANGLE,
  BK_TYPE_TRUTH, // 0 or 1.
  BK_TYPE_POINT,
  BK_TYPE_TEXT,  // A bk_name; bk_world_text spells it.
  BK_TYPE_STAGE, // A bk_stage.
} bk_type;

// A named value. Only a point uses `y`. The library ignores `type` in values that it is given.
typedef struct bk_value {
  bk_name name;
  bk_type type;
  double x, y;
} bk_value;

// A place in a .boss file. Lines and columns start at 1, and columns count characters.
typedef struct bk_place {
  const char *file;
  int32_t line, column;
} bk_place;

typedef enum bk_stage { BK_STAGE_NONE, BK_STAGE_WINDUP, BK_STAGE_ACTIVE, BK_STAGE_RECOVER } bk_stage;

// The version of the library that is linked, such as "0.2.0".
BK_API const char *bk_version(void);
// A short English phrase for a result.
BK_API const char *bk_result_text(bk_result result);
// The id of a name in UTF-8, such as "hurt" or "target.hp". Look it up once and keep it.
BK_API bk_name bk_name_of(const char *text);

// Trigonometry that gives equal bits on every platform, for games that need their own movement to do so.
BK_API bk_vec2 bk_direction_of(double degrees);
BK_API double bk_angle_of(bk_vec2 direction); // In (-180, 180].
// Turns the unit vector `facing` toward the unit vector `wanted`, by at most `degrees`.
BK_API bk_vec2 bk_turn_toward(bk_vec2 facing, bk_vec2 wanted, double degrees);

// ---- Compiling -------------------------------------------------------------------------------------------------

// A file's bytes, in UTF-8, UTF-16 or Windows-1252. With null `text`, `path` is looked up as `use` would look it up.
typedef struct bk_source {
  const char *path;
  const void *text;
  size_t size;
} bk_source;

typedef enum bk_explain {
  BK_EXPLAIN_NOTHING,    // The program holds no explaining code, so explanations cost nothing.
  BK_EXPLAIN_CHOICES,    // Adds DECISION, OPTION, SCORE and PICKED events.
  BK_EXPLAIN_STATEMENTS, // Adds STATEMENT events as well. No level changes what an agent does.
} bk_explain;

typedef struct bk_compile_def {
  uint32_t size;
  int32_t source_count;
  const bk_source *sources; // Compiled in order, each as if it had `use`d those before it.
  const bk_source *files;   // Optional: files in memory that `use` may find, by path.
  int32_t file_count;
  int32_t setting_count;
  const char *const *settings; // Optional: new values for params, as "speed=4" or "Ogre.patience=2s".
  const char *solo;            // Optional: lifts this option's gates and shuts out its rivals.
  const char *bot_body;        // Optional: the player that every bot drives; or, as "Veteran=Hero", that one does.
  int32_t tick_rate;           // Zero keeps the file's own.
  bk_explain explain;
  // Optional: finds a file for `use`, or returns false. The bytes need to last only until the next call.
  bool (*read)(void *context, const char *path, const void **text, size_t *size);
  // Optional, both or neither: the default is malloc and free. Blocks must be aligned to 16 bytes.
  void *(*allocate)(void *context, size_t size);
  void (*release)(void *context, void *block);
  void *context;
} bk_compile_def;

typedef struct bk_diagnostic {
  uint32_t size;
  bool is_error;  // Otherwise a warning.
  int32_t length; // Of the text at fault, in characters.
  bk_place place;
  const char *code; // Such as "E012" or "W003".
  const char *message;
  const char *help; // Empty if there is no advice.
  const char *text; // All of it as the command line prints it, with the source line; ends in a newline.
} bk_diagnostic;

// The default functions are compiled into your program, so that they return the struct as your header has it. The
// library exports functions of the same names for programs built against 0.1.0, which return that release's fields.
static inline bk_compile_def bk_compile_def_inline(void) {
  bk_compile_def def;
  memset(&def, 0, sizeof def);
  def.size = sizeof def;
  return def;
}
#define bk_compile_def_default bk_compile_def_inline

// On BK_OK and on BK_ERROR_COMPILE, `*out` is a program that you must free; in the second case it holds only
// diagnostics and sources. On any other result `*out` is null.
BK_API bk_result bk_compile(const bk_compile_def *def, bk_program **out);
// Free a program only after every world that runs it is out of use. Null is allowed.
BK_API void bk_program_free(bk_program *program);

// ---- Looking into a program ------------------------------------------------------------------------------------
// Calls that take an index count from 0 and return false past the end. Their strings last as long as the program.

typedef enum bk_role { BK_ROLE_ENEMY, BK_ROLE_PLAYER, BK_ROLE_ALLY, BK_ROLE_BOT, BK_ROLE_TEST } bk_role;

// Anything that can be added as an agent. A bot is its player with the bot at the controls; a test is its enemy
// with the test's block beside it.
typedef struct bk_enemy_info {
  uint32_t size;
  bk_name name;
  bk_role role;
  bool is_used;     // It comes from a file that another one uses.
  const char *text; // Its name as written, or a test's title.
  bk_place place;
  bk_name encounter, bot; // What a test with bodies runs `in` and `against`; otherwise zero.
} bk_enemy_info;

typedef enum bk_member_kind {
  BK_MEMBER_PARAM,
  BK_MEMBER_VAR,
  BK_MEMBER_INPUT,
  BK_MEMBER_TIMER,
  BK_MEMBER_METER,
  BK_MEMBER_EVENT,
  BK_MEMBER_ACTION,
  BK_MEMBER_MOVE,
  BK_MEMBER_TREE,
  BK_MEMBER_STATE,
  BK_MEMBER_PART, // Its value is whether it is broken. Later releases may add kinds after this one.
} bk_member_kind;

typedef struct bk_member_info {
  uint32_t size;
  bk_member_kind kind;
  const char *text;
  bk_place place; // Where it is declared; for a param, where the value in force is written.
  // Its name and type; for a param, its value in metres, seconds or degrees. For a state that is entered by
  // `when health < X { goto it }`, `x` is that share, for marking phases on a health bar; for other states, zero.
  bk_value value;
  double low, high; // A param's range, or minus and plus infinity.
  bool is_share;    // A param written with `%`.
  bk_name parent;   // The state around a state, or zero.
  bool is_built_in; // Every enemy has it, unless it declares a name of its own that hides it.
} bk_member_info;

// One `spawn` of an encounter, or one `ally`.
typedef struct bk_entrant {
  bk_name enemy;
  int32_t wave; // From 0; -1 for an ally.
  int32_t count;
  bool is_placed;
  bk_vec2 at; // In metres from the arena's centre.
} bk_entrant;

typedef enum bk_obstacle_kind {
  BK_OBSTACLE_WALL = 1, // Stops bodies, hits, shots and sight.
  BK_OBSTACLE_PIT,      // Stops only those who walk.
  BK_OBSTACLE_PLATFORM, // From the side: a ledge `length` wide with its top at `at`, which holds only from above.
} bk_obstacle_kind;

// A box centred on `at`, grown all round by `radius`. So a circle has no length or width. This struct never grows.
typedef struct bk_obstacle {
  bk_obstacle_kind kind;
  bk_vec2 at;
  double length, width; // Along x and along y, before it is turned by `angle`.
  double radius, angle;
} bk_obstacle;

typedef struct bk_encounter_info {
  uint32_t size;
  bk_name name;
  const char *text;
  bk_place place;
  bool is_used;
  double width, depth; // Metres.
  double limit;        // Seconds.
  int32_t wave_count, entrant_count;
  const bk_entrant *entrants;
  int32_t obstacle_count;
  const bk_obstacle *obstacles;
  bool is_side_view; // Then y is up, and the floor is the bottom edge.
  double gravity;    // Metres a second, each second.
  bk_name player;    // The one that it is played with, or zero if it names none.
  bool is_player_placed;
  bk_vec2 player_at;
} bk_encounter_info;

BK_API bool bk_program_diagnostic(const bk_program *program, int index, bk_diagnostic *out);
// Every file that went into the program, as UTF-8. Those of the standard library have paths such as "<std>/melee.boss".
BK_API bool bk_program_source(const bk_program *program, int index, bk_source *out);
BK_API int bk_program_tick_rate(const bk_program *program);
// In the order of their declarations, a used file's first.
BK_API bool bk_program_enemy(const bk_program *program, int index, bk_enemy_info *out);
BK_API bool bk_program_member(const bk_program *program, bk_name enemy, int index, bk_member_info *out);
BK_API bool bk_program_encounter(const bk_program *program, int index, bk_encounter_info *out);
// How a name or a text is spelt, or "" if the program has no such thing. Those that differ only in letter case are
// one name with one spelling, so compare ids rather than strings.
BK_API const char *bk_program_text(const bk_program *program, bk_name name);

// ---- Worlds ----------------------------------------------------------------------------------------------------

typedef struct bk_world_def {
  uint32_t size;
  int32_t program_count;
  // Of one tick rate. Where two declare one enemy, the later is found. Tokens of one name are one pool, from which
  // an agent takes while fewer are out than its own program's count.
  const bk_program *const *programs;
  uint64_t seed;
  double units_per_metre; // Default 1.
  int32_t max_agents;     // Default 64.
  int32_t max_queued;     // Raised events waiting for their step. Zero: 256 and four for each agent.
  int32_t max_candidates; // For each team's `aim`. Default 16.
  int32_t event_bytes;    // Room for outgoing events in each lane, beyond one agent's worst case. Default 64 KiB.
  int32_t lanes;          // How many parts bk_world_run splits a step into. Default 1.
  int32_t max_catch_up;   // The most ticks that one bk_world_advance runs. Default 8.
  bool timed_actions;     // Actions succeed once their `takes` time is up, for worlds with no game to perform them.
  int32_t staged_count;
  const bk_name *staged; // Optional: the senses and inputs that get a staging array.
} bk_world_def;

static inline bk_world_def bk_world_def_inline(void) {
  bk_world_def def;
  memset(&def, 0, sizeof def);
  def.size = sizeof def;
  def.units_per_metre = 1;
  def.max_agents = 64;
  def.max_candidates = 16;
  def.event_bytes = 65536;
  def.lanes = 1;
  def.max_catch_up = 8;
  return def;
}
#define bk_world_def_default bk_world_def_inline

// The bytes that such a world needs, or 0 if the def is not valid.
BK_API size_t bk_world_size(const bk_world_def *def);
// Builds a world inside `memory`, which you own and align to 16 bytes. To be rid of the world, free the memory.
// Returns BK_ERROR_NO_SPACE, changing nothing, if the block is too small.
BK_API bk_result bk_world_init(const bk_world_def *def, void *memory, size_t size, bk_world **out);
// Changes a param, in metres, seconds or degrees, for every agent of that enemy in this world. Its children, and
// params worked out from this one, stay as they are.
BK_API bk_result bk_world_set_param(bk_world *world, bk_name enemy, bk_value value);
// How a name or a text is spelt, or "" if none of the world's programs has it.
BK_API const char *bk_world_text(const bk_world *world, bk_name name);

// ---- Agents ----------------------------------------------------------------------------------------------------

typedef struct bk_agent_def {
  uint32_t size;
  bk_name enemy;
  bk_vec2 position; // Also its `home`.
  bk_vec2 facing;
  bk_agent owner; // Whom it serves: for a spawn, the agent that asked for it.
  int32_t team;   // Below BK_MAX_TEAMS. Default -1, the team of its declaration.
  uint64_t seed;  // Its random stream comes from this and the world's seed. Zero numbers agents as they are added.
} bk_agent_def;

// Another body, as an agent sees it. It never grows: a new sense of the target or the owner goes at the end of
// bk_senses.
typedef struct bk_body {
  uint64_t id; // The game's own id for it. Zero means that there is none, and the rest is ignored.
  bk_vec2 position, facing;
  double height, hp, max_hp;
  bk_stage stage;
  bool visible;
  bk_name doing[BK_MAX_TAGS]; // The name and tags of its move, up to the first zero.
} bk_body;

typedef struct bk_senses {
  uint32_t size;
  bool threatened; // Something is due to hit the agent, from `threat_position` in `threat_time`.
  bk_vec2 position, facing;
  double height, hp;
  double threat_time;
  bk_vec2 threat_position;
  bk_body target, owner;
  bk_vec2 velocity, target_velocity, owner_velocity; // A second.
  bool is_holding;                                   // It has someone in a grab.
  bool is_airborne;                                  // The opposite of `grounded`.
  bool is_at_wall;                                   // It touches a wall, or the arena's edge.
} bk_senses;

enum {
  BK_INTENT_ARMORED = 1,
  BK_INTENT_INVULNERABLE = 2, // Ignore hits on it.
  BK_INTENT_BLOCKING = 4,     // Treat hits from the front as blocked.
  BK_INTENT_PARRYING = 8,     // Treat hits from the front as parried.
  BK_INTENT_STOPPED = 16,     // It died, and does nothing more.
  BK_INTENT_DYING = 32,       // It died, and its `dying` block is running. Nothing should strike it.
  BK_INTENT_LEAPING = 64,     // Its `advance` lands it on `leap_to` as the stage ends. The game adds the arc.
  BK_INTENT_WEIGHTLESS = 128, // It does not fall.
};

// What an agent wants of its body. A simple game adds `velocity` to the position and turns toward `facing`. One with
// navigation finds its own way to `destination` at `speed`, and adds `advance`.
typedef struct bk_intent {
  uint32_t size;
  uint32_t flags;
  bk_vec2 velocity; // A second: the straight way to `destination`, plus `advance`.
  bk_vec2 destination;
  double speed;                        // A second; zero when it stands.
  bk_vec2 advance;                     // A second: the move's own motion.
  bk_vec2 facing;                      // The unit vector to turn toward.
  double turn_rate;                    // Degrees a second; zero when it does not turn.
  double radius, max_hp, damage_taken; // Those params, as its state has them.
  double progress;                     // Through the stage, in 0..1, with the fraction of a tick.
  double time_left;                    // Of the stage.
  double fraction;                     // Of a tick that has passed since its last step, in 0..1.
  uint64_t target;                     // The body that it last sensed or aimed at.
  bk_name state, move;
  bk_stage stage;
  uint32_t steering_serial, move_serial, stage_serial; // For bk_agent_report; zero when there is none.
  bk_name doing[BK_MAX_TAGS];                          // The move's name and tags, for other agents' senses.
  // These two are set only while it leaps. Half way, it is `leap_peak` higher than the straight way would take it.
  bk_vec2 leap_to;
  double leap_peak;
  double within; // How near to `destination` it needs to get.
} bk_intent;

typedef enum bk_report {
  BK_REPORT_SUCCEEDED, // The action is done, the steering has arrived, or the stage is over.
  BK_REPORT_FAILED,    // The action failed, there is no way, or the move cannot go on.
  BK_REPORT_HOLD,      // The stage lasts until the game reports again, and its `progress` stays near 0.
} bk_report;

static inline bk_agent_def bk_agent_def_inline(void) {
  bk_agent_def def;
  memset(&def, 0, sizeof def);
  def.size = sizeof def;
  def.facing.x = 1;
  def.team = -1;
  return def;
}
#define bk_agent_def_default bk_agent_def_inline

// The agent starts at full health with no target, and enters its first state on its first step.
BK_API bk_result bk_agent_add(bk_world *world, const bk_agent_def *def, bk_agent *out);
// Aborts what the agent is doing, which gives events, and frees its place. On BK_EVENTS_FULL, which an
// agent that has stopped never gives, read the events and call again. In a step that is part done, with several
// lanes, it may return BK_ERROR_ORDER: finish the step first.
BK_API bk_result bk_agent_remove(bk_world *world, bk_agent agent);
// The agent's place, below `max_agents`: an index for the game's own arrays and for staging arrays.
BK_API int bk_agent_index(bk_agent agent);
// The world's next agent after `previous`, or its first if that is zero, in order of index. Returns zero when there are
// no more. `enemy`, which may be null, is set to the name of its enemy.
BK_API bk_agent bk_world_next_agent(const bk_world *world, bk_agent previous, bk_name *enemy);

// Senses hold until they are given again. Those that the enemy never reads may be neither checked nor kept.
BK_API bk_result bk_agent_sense(bk_world *world, bk_agent agent, const bk_senses *senses);
// What the bot at this agent's controls sees, which is usually the world as it was `reaction` ago.
BK_API bk_result bk_agent_sense_for_bot(bk_world *world, bk_agent agent, const bk_senses *senses);
// Sets one input, var, timer, meter or sense.
BK_API bk_result bk_agent_set(bk_world *world, bk_agent agent, bk_value value);
// Reads one param, input, var, timer or meter, or a sense that the enemy reads.
BK_API bk_result bk_agent_get(const bk_world *world, bk_agent agent, bk_name name, bk_value *out);
// Queues an event for the agent's next step. Arguments are matched by name: missing ones take their defaults, and
// those that the enemy does not declare are ignored.
BK_API bk_result bk_agent_raise(bk_world *world, bk_agent agent, bk_name event, const bk_value *args, int count);
// Answers the action, steering request, move or stage with this serial. It takes effect on the next step.
BK_API bk_result bk_agent_report(bk_world *world, bk_agent agent, uint32_t serial, bk_report report);
// Says that `count` of the spawns that the agent asked for will not be added, so that `alive` stops counting them.
BK_API bk_result bk_agent_refuse_spawn(bk_world *world, bk_agent agent, bk_name enemy, int count);
// How fast the agent's own clock runs, in 0..4: 0 for hit-stop or a pause, 0.5 for slow motion. The speeds and the
// turn rate of its intent are multiplied by it, while its times stay those of its own clock.
BK_API bk_result bk_agent_set_rate(bk_world *world, bk_agent agent, double rate);
// For a debug menu: sends the agent to a state, as `goto` would, or starts a move, as `interrupt` would if there were
// no armor. Call it between steps. BK_ERROR_ORDER says that the agent has not begun, is held, or is changing state.
BK_API bk_result bk_agent_force(bk_world *world, bk_agent agent, bk_name state_or_move);
BK_API bk_result bk_agent_intent(const bk_world *world, bk_agent agent, bk_intent *out);
// Writes up to `capacity` places of the statements that are running, outermost first, and returns how many run.
BK_API int bk_agent_running(const bk_world *world, bk_agent agent, bk_place *out, int capacity);

// The bodies among which that team's agents `aim`, until the next call. `stride` is the bytes from one to the next.
BK_API bk_result bk_world_set_candidates(bk_world *world, int team, const bk_body *bodies, int count, size_t stride);

// ---- Crowds ----------------------------------------------------------------------------------------------------

// The array through which a crowd is given one of the def's `staged` names without a call for each agent, or null.
// It has a number (for a point, two) at each bk_agent_index. Every step takes those that are finite; all start as NaN.
BK_API double *bk_world_staging(bk_world *world, bk_name name);
// The next agent, after `previous` or from the start if that is zero, whose intent may have changed in more than
// its progress since this call last returned it. Returns zero when there are no more.
BK_API bk_agent bk_world_next_changed(bk_world *world, bk_agent previous);

// ---- Time ------------------------------------------------------------------------------------------------------

// Runs one tick. On BK_EVENTS_FULL the tick is part done: read the events and call again.
BK_API bk_result bk_world_step(bk_world *world);
// Runs the whole ticks that fit in `seconds` and in what was left over before. Time beyond `max_catch_up` is dropped,
// and `dropped` (which may be null) says how many ticks. On BK_EVENTS_FULL, read the events and call again with 0.
BK_API bk_result bk_world_advance(bk_world *world, double seconds, int *dropped);
// Runs one tick of one agent, whatever its rate: a turn, in a turn-based game.
BK_API bk_result bk_agent_step(bk_world *world, bk_agent agent);

// One tick on several threads: begin, then run each lane on any thread, then end. If end returns BK_EVENTS_FULL, read
// the events, run again any lane that returned it, and end again. The result is the same for any number of lanes.
BK_API bk_result bk_world_begin(bk_world *world);
BK_API bk_result bk_world_run(bk_world *world, int lane);
BK_API bk_result bk_world_end(bk_world *world);

// ---- Events ----------------------------------------------------------------------------------------------------

// Later releases may add kinds at the end: skip those that you do not know. Arguments are listed after the colon; hits,
// shots, heals and spawns also carry any that the file declares for `hurt` and passes.
typedef enum bk_event_kind {
  BK_EVENT_STATE_ENTERED = 1,
  BK_EVENT_STATE_LEFT,
  BK_EVENT_MOVE_BEGAN,
  BK_EVENT_MOVE_ENDED,  // `detail` is a bk_outcome.
  BK_EVENT_STAGE_BEGAN, // `name` is the move and `detail` a bk_stage: duration.
  // A forecast, in each windup, of the move's next hit or shot, with draws taken at their middle. `detail` is a
  // bk_shape, or zero for a shot: that strike's arguments, with due (the time until it) and travel (its advance).
  // Another replaces it whenever the forecast changes. One with a negative due, and no reach, means no strike after
  // all.
  BK_EVENT_TELEGRAPH,
  // A shape that moves with the body until HIT_CLOSED has the same serial. `name` is the move and `detail` a bk_shape:
  // reach, width (an arc or a box), inner (a ring), damage, poise, and any further arguments of `hit` that are written.
  BK_EVENT_HIT_OPENED,
  BK_EVENT_HIT_CLOSED,
  BK_EVENT_HIT_PLACED, // A shape on the ground, which the game times. As HIT_OPENED, with: at, delay, lasts.
  // `name` is the move: damage, poise, speed, count, spread, angle (off the aim), and at (the point to aim at) if
  // it is not to go along the facing. A kind of shot comes first, as the text `shot.kind`, and the params that it is
  // given come last.
  BK_EVENT_SHOT,
  BK_EVENT_HEAL,         // `name` is the move and `detail` a bk_heal_to: amount.
  BK_EVENT_SPAWN,        // `name` is the enemy: count, and at if the file gives it.
  BK_EVENT_EMIT,         // `name` is the text, with whatever arguments the file gives.
  BK_EVENT_ACTION_BEGAN, // With the action's arguments.
  BK_EVENT_ACTION_ENDED, // `detail` is a bk_outcome.
  BK_EVENT_STEERING_BEGAN,
  BK_EVENT_STEERING_ENDED, // `detail` is a bk_outcome.
  BK_EVENT_TOKEN_TAKEN,
  BK_EVENT_TOKEN_RETURNED,
  BK_EVENT_AIMED,   // `aim` chose another target, which the intent names. Sense that one from now on.
  BK_EVENT_STOPPED, // It died and no handler saved it.
  BK_EVENT_FAULT,   // `detail` is a bk_fault, and `name` a text that says what went wrong.
  // `detail` is a bk_outcome and `place` the statement that failed. After a false `expect`, `name` is its text and
  // each argument is a value in it, named by its own text.
  BK_EVENT_TEST_ENDED,

  // Explanations, from programs compiled with `explain`. They alone are dropped when the buffer is short of room.
  BK_EVENT_DECISION, // A `choose` begins to choose. `name` is its mode.
  // `detail` is a bk_verdict and `place` the clause that decided it. Where they were worked out: weight, and
  // probability (in `random`) or score (in `best`).
  BK_EVENT_OPTION,
  // Comes before its OPTION. `name` is the consideration's text and `detail` its index: value, and for a curve:
  // curve (a text), input, first, second.
  BK_EVENT_SCORE,
  BK_EVENT_PICKED,    // `name` is the option, or zero for nothing. `detail` is 1 if it was forced.
  BK_EVENT_STATEMENT, // The statement at `place` began (`detail` is 0) or ended (a bk_outcome).

  BK_EVENT_SHOTS_CLEARED, // `clear_shots`.
  // Only among the combat layer's happenings: one shot of the kind `name` leaves: origin, angle (in the world), speed.
  BK_EVENT_FIRED,
  BK_EVENT_LAUNCH, // Sets the body's upward speed, even in mid-air. `name` is the move: speed.
} bk_event_kind;

typedef enum bk_outcome { BK_OUTCOME_SUCCEEDED = 1, BK_OUTCOME_FAILED, BK_OUTCOME_ABORTED } bk_outcome;

// `reach` is an arc's, a circle's or a ring's radius, or a box's length ahead of the body. An arc's `width` is an
// angle. A ring has a hole of radius `inner`. Later releases may add shapes, and each will have a `reach`.
typedef enum bk_shape { BK_SHAPE_ARC = 1, BK_SHAPE_CIRCLE, BK_SHAPE_BOX, BK_SHAPE_RING } bk_shape;

typedef enum bk_heal_to { BK_HEAL_SELF, BK_HEAL_TARGET, BK_HEAL_OWNER } bk_heal_to;

typedef enum bk_fault {
  BK_FAULT_TOO_MUCH_WORK = 1, // The agent passed the bound on one step's work, and goes on next step.
  BK_FAULT_NOT_A_NUMBER,      // A weight, score, duration or argument was not a number, and counted as zero.
  BK_FAULT_QUEUE_FULL,        // An event that it raised did not fit in `max_queued`.
  BK_FAULT_ENDLESS_DEATH,     // Its `dying` block had not ended after a minute, and it has been stopped.
  BK_FAULT_TOO_MANY_FOES,     // To make room in its vars per foe, it forgot a foe that may still be in the fight.
  BK_FAULT_TOO_MANY_SHOTS,    // A shot's own `shoot` passed the team's `max_shots`, or the limit on generations.
} bk_fault;

// Later releases may add verdicts at the end, so their order means nothing.
typedef enum bk_verdict {
  BK_VERDICT_OPEN,
  BK_VERDICT_NOT_REACHED, // The choice was made without looking at it further.
  BK_VERDICT_TRIED,       // It has already failed or declined in this choice.
  BK_VERDICT_WHEN,
  BK_VERDICT_COOLDOWN,
  BK_VERDICT_COOLDOWN_PICKS,
  BK_VERDICT_MAX_STREAK,
  BK_VERDICT_MAX_USES,
  BK_VERDICT_NOT_FORCED, // It is only ever forced, and was not.
  BK_VERDICT_VETOED,     // Its weight or one of its scores was zero.
  BK_VERDICT_FORCED,
} bk_verdict;

// A short English phrase for a verdict, such as "ruled out by cooldown".
BK_API const char *bk_verdict_text(bk_verdict verdict);

typedef struct bk_event {
  uint32_t size;
  bk_event_kind kind;
  bk_agent agent;
  uint32_t tick; // Of the agent's own clock.
  bk_name name;
  // Pairs a move, stage, action or steering request with its end and with reports. Hits are numbered apart, and take
  // no report.
  uint32_t serial;
  int32_t detail;
  int32_t arg_count;
  uint32_t sequence;    // Counts the world's events, explanations aside.
  const bk_value *args; // Valid until the next call that steps the world or removes an agent.
  bk_place place;
} bk_event;

// Takes the oldest unread event, or returns false. Events come in order of tick, then of agent index.
BK_API bool bk_world_next_event(bk_world *world, bk_event *out);
// The event's argument of that name, or null.
BK_API const bk_value *bk_event_arg(const bk_event *event, bk_name name);

// ---- Snapshots, saves and reloading ----------------------------------------------------------------------------
// All of these work between steps. Those that copy from a world return BK_EVENTS_FULL until its events are read, and
// those that replace its state drop its unread ones. An error changes nothing. Buffers need no alignment.
// Those that write set `*size` to the bytes needed, even on BK_ERROR_NO_SPACE: pass a null buffer to measure.

// A plain copy for rollback, which only this world, or one built from the same def in this process, can restore.
BK_API bk_result bk_world_snapshot(const bk_world *world, void *buffer, size_t capacity, size_t *size);
BK_API bk_result bk_world_restore(bk_world *world, const void *snapshot, size_t size);

// Bytes that any platform and any later release can load.
BK_API bk_result bk_world_save(const bk_world *world, void *buffer, size_t capacity, size_t *size);
// Replaces the world's agents, which keep their saved ids. The text may have been edited since: what cannot resume is
// aborted, which gives events, so on BK_EVENTS_FULL read them and call again. BK_ERROR_NAME says that a saved agent's
// enemy is gone, and BK_ERROR_NO_SPACE that the def's capacities are too small.
BK_API bk_result bk_world_load(bk_world *world, const void *save, size_t size);
// Hot reload: saves `from` into `scratch`, loads that into `to`, a new world of the edited programs, and hands over the
// recording. Measure the scratch with bk_world_save. On BK_EVENTS_FULL read both worlds' events and call again.
// After BK_OK go on with `to`; after an error, with `from`.
BK_API bk_result bk_world_reload(bk_world *to, bk_world *from, void *scratch, size_t capacity);

// ---- Playing the fights of `bosskit sim --game` ----------------------------------------------------------------
// The game reads a line from stdin, plays the fight that it asks for, and prints a line in answer.

typedef struct bk_sim_fight {
  uint32_t size;
  int32_t setting_count;
  const char *const *settings; // For bk_compile_def.
  const char *file;            // The .boss file's path, as the command line gave it.
  uint64_t number, seed;
} bk_sim_fight;

typedef enum bk_sim_outcome { BK_SIM_WON, BK_SIM_LOST, BK_SIM_TIMED_OUT } bk_sim_outcome; // For the player.

// Reads the request at the start of `line`, a buffer that it writes over and that `out` then points into. It needs room
// for a pointer to each setting after the text, or gives BK_ERROR_NO_SPACE. Any other text gives BK_ERROR_FORMAT.
BK_API bk_result bk_sim_read(void *line, size_t capacity, bk_sim_fight *out);
// Writes the answer, which ends in a line feed and no zero, and sets `*size` as bk_world_save does. If `world` is not
// null and is being recorded, the answer holds the recording, from which come the tables, plots and findings.
// BK_ERROR_CUT_OFF says that the recording ran out of room.
BK_API bk_result bk_sim_answer(const bk_sim_fight *fight, bk_sim_outcome outcome, double seconds, bk_world *world,
                               void *buffer, size_t capacity, size_t *size);

// ---- Recordings ------------------------------------------------------------------------------------------------

// Starts to record the world's text, its state and every later call into `buffer`, which must last until it stops.
// While recording, it moves the recording to another buffer, or stops if that is null. Returns BK_ERROR_NO_SPACE,
// changing nothing, if the buffer is too small. A recorded world takes no call but bk_world_run from two threads at
// once.
BK_API bk_result bk_world_record(bk_world *world, void *buffer, size_t capacity);
// Makes the buffer's first `*size` bytes a whole recording, which holds until the next call on the world. Recording
// goes on. BK_ERROR_NO_SPACE says that the buffer ran out: the recording is whole, but ends at that point.
BK_API bk_result bk_world_recording(bk_world *world, size_t *size);

typedef struct bk_replay bk_replay; // A recording being run again, with the programs and the world that it needs.

typedef struct bk_replay_def {
  uint32_t size;
  bk_explain explain;    // Any level, whatever the recorded programs had.
  const void *recording; // Must outlive the replay.
  size_t recording_size;
  // Optional, as in bk_compile_def.
  void *(*allocate)(void *context, size_t size);
  void (*release)(void *context, void *block);
  void *context;
  // For watching rather than checking. A tick that differs still gives BK_ERROR_DIVERGED, and so do those after it, but
  // they count, and the replay goes on and returns to what was recorded at the next keyframe.
  bool uses_keyframes;
} bk_replay_def;

// On any result but BK_OK, `*out` is null.
BK_API bk_result bk_replay_open(const bk_replay_def *def, bk_replay **out);
BK_API void bk_replay_free(bk_replay *replay);
// Makes the recorded calls up to the end of the next tick, which is a step of the world or of one agent. On
// BK_EVENTS_FULL read the events and call again. BK_ERROR_DIVERGED names the first tick that differs, by
// bk_replay_tick.
BK_API bk_result bk_replay_step(bk_replay *replay);
// Goes back or on until `tick` ticks have run, dropping the events on the way.
BK_API bk_result bk_replay_seek(bk_replay *replay, uint32_t tick);
// How many ticks have run and matched, and how many the recording has.
BK_API uint32_t bk_replay_tick(const bk_replay *replay);
BK_API uint32_t bk_replay_length(const bk_replay *replay);
// The world, for reading events, intents and values, and its programs (null past the last). A recorded reload replaces
// them, so ask again after each step or seek.
BK_API bk_world *bk_replay_world(const bk_replay *replay);
BK_API const bk_program *bk_replay_program(const bk_replay *replay, int index);

// ---- The link to the studio ------------------------------------------------------------------------------------
// These only make and read bytes; extras/loopback.h carries them. Call them between steps. Without an open link they
// return BK_ERROR_ORDER, and after any result but BK_OK the connection is of no more use.

// Begins a conversation on a new connection, in `memory`, which must last until the link is closed by a null one. A
// reload hands the link over. `token` is what `bosskit studio --attach` prints. With `is_tcp` the bytes are for a bare
// socket; without, each piece is one binary message of a WebSocket.
BK_API bk_result bk_link_open(bk_world *world, const char *token, bool is_tcp, void *memory, size_t size);
// Takes bytes from the studio, and obeys them once it has shown the token. BK_FINISHED says that it has hung up.
BK_API bk_result bk_link_receive(bk_world *world, const void *bytes, size_t size);
// Drops the first `sent` of the bytes that it last gave, and gives those that now wait to go, which may be none.
BK_API bk_result bk_link_send(bk_world *world, size_t sent, const void **bytes, size_t *size);
// Once the studio has saved, compiles the next of the world's programs whose text has changed, or returns false. Reload
// with `*out` in the place `*index`. It is yours to free.
BK_API bool bk_link_next_edit(bk_world *world, int *index, bk_program **out);

#ifdef __cplusplus
}
#endif

#endif
