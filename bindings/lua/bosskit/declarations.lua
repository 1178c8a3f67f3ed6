-- The part of bosskit.h that the binding uses. Enums are plain ints here, and enums.lua names their values.
return [[
typedef struct bk_program bk_program;
typedef struct bk_world bk_world;
typedef struct bk_vec2 { double x, y; } bk_vec2;
typedef struct bk_value { uint32_t name; int type; double x, y; } bk_value;
typedef struct bk_place { const char *file; int32_t line, column; } bk_place;
typedef struct bk_source { const char *path; const void *text; size_t size; } bk_source;
typedef struct bk_compile_def {
  uint32_t size; int32_t source_count; const bk_source *sources, *files; int32_t file_count, setting_count;
  const char *const *settings; const char *solo, *bot_body; int32_t tick_rate; int explain;
  void *read, *allocate, *release, *context;
} bk_compile_def;
typedef struct bk_diagnostic {
  uint32_t size; bool is_error; int32_t length; bk_place place; const char *code, *message, *help, *text;
} bk_diagnostic;
typedef struct bk_world_def {
  uint32_t size; int32_t program_count; const bk_program *const *programs; uint64_t seed; double units_per_metre;
  int32_t max_agents, max_queued, max_candidates, event_bytes, lanes, max_catch_up; bool timed_actions;
  int32_t staged_count; const uint32_t *staged;
} bk_world_def;
typedef struct bk_agent_def {
  uint32_t size, enemy; bk_vec2 position, facing; uint32_t owner; int32_t team; uint64_t seed;
} bk_agent_def;
typedef struct bk_body {
  uint64_t id; bk_vec2 position, facing; double height, hp, max_hp; int stage; bool visible; uint32_t doing[8];
} bk_body;
typedef struct bk_senses {
  uint32_t size; bool threatened; bk_vec2 position, facing; double height, hp, threat_time; bk_vec2 threat_position;
  bk_body target, owner;
} bk_senses;
typedef struct bk_intent {
  uint32_t size, flags; bk_vec2 velocity, destination; double speed; bk_vec2 advance, facing;
  double turn_rate, radius, max_hp, damage_taken, progress, time_left, fraction; uint64_t target;
  uint32_t state, move; int stage; uint32_t steering_serial, move_serial, stage_serial, doing[8];
} bk_intent;
typedef struct bk_event {
  uint32_t size; int kind; uint32_t agent, tick, name, serial; int32_t detail, arg_count; uint32_t sequence;
  const bk_value *args; bk_place place;
} bk_event;

const char *bk_version(void);
const char *bk_result_text(unsigned result);
uint32_t bk_name_of(const char *text);
bk_vec2 bk_turn_toward(bk_vec2 facing, bk_vec2 wanted, double degrees);
bk_compile_def bk_compile_def_default(void);
unsigned bk_compile(const bk_compile_def *def, bk_program **out);
void bk_program_free(bk_program *program);
bool bk_program_diagnostic(const bk_program *program, int index, bk_diagnostic *out);
int bk_program_tick_rate(const bk_program *program);
bk_world_def bk_world_def_default(void);
size_t bk_world_size(const bk_world_def *def);
unsigned bk_world_init(const bk_world_def *def, void *memory, size_t size, bk_world **out);
unsigned bk_world_set_param(bk_world *world, uint32_t enemy, bk_value value);
unsigned bk_world_set_candidates(bk_world *world, int team, const bk_body *bodies, int count, size_t stride);
const char *bk_world_text(const bk_world *world, uint32_t name);
unsigned bk_world_step(bk_world *world);
unsigned bk_world_advance(bk_world *world, double seconds, int *dropped);
bool bk_world_next_event(bk_world *world, bk_event *out);
unsigned bk_world_save(const bk_world *world, void *buffer, size_t capacity, size_t *size);
unsigned bk_world_load(bk_world *world, const void *save, size_t size);
unsigned bk_world_reload(bk_world *to, bk_world *from, void *scratch, size_t capacity);
bk_agent_def bk_agent_def_default(void);
unsigned bk_agent_add(bk_world *world, const bk_agent_def *def, uint32_t *out);
unsigned bk_agent_remove(bk_world *world, uint32_t agent);
unsigned bk_agent_sense(bk_world *world, uint32_t agent, const bk_senses *senses);
unsigned bk_agent_set(bk_world *world, uint32_t agent, bk_value value);
unsigned bk_agent_get(const bk_world *world, uint32_t agent, uint32_t name, bk_value *out);
unsigned bk_agent_raise(bk_world *world, uint32_t agent, uint32_t event, const bk_value *args, int count);
unsigned bk_agent_report(bk_world *world, uint32_t agent, uint32_t serial, unsigned report);
unsigned bk_agent_refuse_spawn(bk_world *world, uint32_t agent, uint32_t enemy, int count);
unsigned bk_agent_set_rate(bk_world *world, uint32_t agent, double rate);
unsigned bk_agent_intent(const bk_world *world, uint32_t agent, bk_intent *out);
int bk_agent_running(const bk_world *world, uint32_t agent, bk_place *out, int capacity);
unsigned bk_agent_step(bk_world *world, uint32_t agent);
]]
