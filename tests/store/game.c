#include "game.h"

#include "base/maths.h"
#include "lab/file_io.h"

bytes copy_of(const void *data, size_t size) {
  bytes copy = {malloc(size ? size : 1), size};
  if (!copy.data) abort();
  memcpy(copy.data, data, size);
  return copy;
}

bytes bytes_of_file(const char *path) {
  void *data = NULL;
  size_t size = 0;
  if (lab_read_file(path, &data, &size) != 0) fail_msg("cannot read %s", path);
  bytes copy = copy_of(data, size);
  free(data);
  return copy;
}

void assert_same_and_free(bytes a, bytes b) {
  assert_int_equal(a.size, b.size);
  assert_memory_equal(a.data, b.data, a.size);
  free(a.data);
  free(b.data);
}

void fail_with_diagnostics(const bk_program *program) {
  bk_diagnostic diagnostic = {.size = sizeof diagnostic};
  for (int i = 0; bk_program_diagnostic(program, i, &diagnostic); i++) print_error("%s", diagnostic.text);
  fail();
}

static bk_program *compile(const void *text, size_t size) {
  bk_compile_def def = bk_compile_def_default();
  def.sources = &(bk_source){"test.boss", text, size};
  def.source_count = 1;
  bk_program *program = NULL;
  if (bk_compile(&def, &program) != BK_OK) fail_with_diagnostics(program);
  return program;
}

bk_program *program_of(const char *text) {
  return compile(text, strlen(text));
}

bk_world *world_of(const bk_program *program, const bk_world_def *def) {
  bk_world_def own = def ? *def : bk_world_def_default();
  own.programs = &program;
  own.program_count = 1;
  size_t size = bk_world_size(&own);
  void *memory = malloc(size);
  bk_world *world = NULL;
  assert_int_equal(bk_world_init(&own, memory, size, &world), BK_OK);
  return memory;
}

bk_agent add_agent(bk_world *world, const char *enemy) {
  bk_agent_def def = bk_agent_def_default();
  def.enemy = bk_name_of(enemy);
  bk_agent agent = 0;
  assert_int_equal(bk_agent_add(world, &def, &agent), BK_OK);
  return agent;
}

bk_value agent_value(const bk_world *world, bk_agent agent, const char *name) {
  bk_value value = {0};
  assert_int_equal(bk_agent_get(world, agent, bk_name_of(name), &value), BK_OK);
  return value;
}

bytes save_of(const bk_world *world) {
  bytes save = {NULL, 0};
  assert_int_equal(bk_world_save(world, NULL, 0, &save.size), BK_ERROR_NO_SPACE);
  save.data = malloc(save.size);
  assert_int_equal(bk_world_save(world, save.data, save.size, &save.size), BK_OK);
  return save;
}

static uint64_t hash_number(uint64_t hash, double number) {
  uint64_t bits = 0;
  if (number == number) memcpy(&bits, &number, sizeof bits);
  return bki_combine(hash, bits);
}

uint64_t hash_events(bk_world *world, uint64_t hash) {
  bk_event event = {.size = sizeof event};
  while (bk_world_next_event(world, &event)) {
    if (event.kind >= BK_EVENT_DECISION) continue;
    uint32_t fields[] = {event.kind,     event.agent,           event.tick, event.name, event.serial,
                         event.sequence, (uint32_t)event.detail};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) hash = bki_combine(hash, fields[i]);
    for (int i = 0; i < event.arg_count; i++) hash = hash_number(hash, event.args[i].x);
  }
  return hash;
}

bk_program *program_in_file(const char *path) {
  bytes text = bytes_of_file(path);
  bk_program *program = compile(text.data, text.size);
  free(text.data);
  return program;
}

// With no spare room for events, most steps have to pause.
bk_world *crowd_world(const bk_program *program, uint64_t seed) {
  bk_world_def def = bk_world_def_default();
  def.seed = seed;
  def.max_agents = CROWD_SIZE;
  def.units_per_metre = 2;
  def.lanes = 3;
  def.event_bytes = 0;
  def.timed_actions = true;
  def.staged = (const bk_name[]){bk_name_of("alarm")};
  def.staged_count = 1;
  return world_of(program, &def);
}

static bk_body body_at(uint64_t id, uint32_t tick) {
  bk_vec2 way = bk_direction_of((double)(tick + id * 100));
  return (bk_body){
      .id = id, .position = {way.x * 6, way.y * 3}, .facing = way, .hp = 50, .max_hp = 80, .visible = true};
}

static void meddle(crowd *game, bk_agent *agent, uint64_t whim) {
  bk_world *world = game->world;
  bk_intent intent = {.size = sizeof intent};
  bk_agent_intent(world, *agent, &intent);
  double amount = (double)(whim >> 32 & 7);
  switch (whim % 150) {
  case 0:
    while (bk_agent_remove(world, *agent) == BK_EVENTS_FULL) game->hash = hash_events(world, game->hash);
    *agent = 0;
    break;
  case 1:
    bk_agent_raise(world, *agent, bk_name_of("hurt"), &(bk_value){.name = bk_name_of("damage"), .x = amount}, 1);
    break;
  case 2: bk_agent_set(world, *agent, (bk_value){.name = bk_name_of("rage"), .x = amount}); break;
  case 3: bk_agent_set_rate(world, *agent, amount < 4 ? 0.5 + amount * 0.75 : 1); break;
  case 4: bk_agent_report(world, *agent, intent.steering_serial, BK_REPORT_FAILED); break;
  case 5: bk_agent_report(world, *agent, intent.stage_serial, BK_REPORT_SUCCEEDED); break;
  case 6: bk_agent_refuse_spawn(world, *agent, bk_name_of("Imp"), 1); break;
  case 7: bk_world_set_param(world, bk_name_of("Sentry"), (bk_value){.name = bk_name_of("power"), .x = amount}); break;
  case 8: bk_world_staging(world, bk_name_of("alarm"))[bk_agent_index(*agent)] = amount; break;
  case 9: bk_agent_step(world, *agent); break;
  case 10: {
    bk_body bodies[] = {body_at(1, game->tick), body_at(2, game->tick)};
    bk_world_set_candidates(world, 0, bodies, 2, sizeof *bodies);
    break;
  }
  default: break;
  }
  game->intent_hash = hash_number(hash_number(game->intent_hash, intent.velocity.x), intent.progress);
}

static void mind_agent(crowd *game, uint32_t index) {
  bk_agent *agent = &game->agents[index];
  uint64_t whim = bki_combine(game->tick, index);
  if (!*agent && whim % 16 == 0) {
    bk_agent_def def = bk_agent_def_default();
    def.enemy = bk_name_of(index % 4 == 3 ? "Imp" : "Sentry");
    def.owner = index % 4 == 3 ? game->agents[index - 1] : 0;
    bk_agent_add(game->world, &def, agent);
  }
  if (!*agent) return;
  bk_senses senses = {
      .size = sizeof senses, .position = {index, 0}, .facing = {0, 1}, .target = body_at(1, game->tick)};
  senses.hp = 100 - (double)((game->tick + index * 40) % 300) / 4;
  if (whim % 3 == 0) bk_agent_sense(game->world, *agent, &senses);
  meddle(game, agent, bki_mix(whim));
  game->hash = hash_events(game->world, game->hash);
}

void run_crowd(crowd *game, uint32_t end) {
  for (; game->tick < end; game->tick++) {
    for (uint32_t i = 0; i < CROWD_SIZE; i++) mind_agent(game, i);
    while (bk_world_step(game->world) == BK_EVENTS_FULL) {
      // Whether this agent has run yet in the paused step decides when it hears the event.
      game->hash = hash_events(game->world, game->hash);
      if (game->tick % 16 == 0) bk_agent_raise(game->world, game->agents[game->tick % 11], bk_name_of("hurt"), NULL, 0);
    }
    game->hash = hash_events(game->world, game->hash);
  }
}

bytes record_crowd(const bk_program *program, uint32_t ticks) {
  static uint8_t buffer[1 << 20];
  crowd game = {.world = crowd_world(program, 1)};
  size_t size = 0;
  assert_int_equal(bk_world_record(game.world, buffer, sizeof buffer), BK_OK);
  run_crowd(&game, ticks);
  assert_int_equal(bk_world_recording(game.world, &size), BK_OK);
  free(game.world);
  return copy_of(buffer, size);
}

bk_result open_replay(bytes recording, bk_explain explain, bk_replay **out) {
  bk_replay_def def = {
      .size = sizeof def, .explain = explain, .recording = recording.data, .recording_size = recording.size};
  return bk_replay_open(&def, out);
}

bk_result replay_to_end(bk_replay *replay, uint64_t *hash) {
  bk_result result = BK_OK;
  while (result == BK_OK || result == BK_EVENTS_FULL) {
    result = bk_replay_step(replay);
    *hash = hash_events(bk_replay_world(replay), *hash);
  }
  return result;
}
