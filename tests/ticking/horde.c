#include "horde.h"

#include <stdlib.h>
#include <string.h>

#define TICKS 200
#define CAPTAINS 30

static const char TEXT[] = "token turn = 3\n"
                           "event rally(mood = 0)\n"
                           "event answer\n"
                           "enemy Pup {\n"
                           "  input alarm = 0\n"
                           "  move bite { windup 2f..5f turn 100%; active 2f { hit(circle(1), damage: 1..9) } }\n"
                           "  on rally { emit(\"heard\", mood: rally.mood); raise answer to owner }\n"
                           "  when alarm > 5 { emit(\"alarm\") }\n"
                           "  brain {\n"
                           "    aim score fall(distance, 0, 90), 0.1..1\n"
                           "    hold turn { bite } meanwhile { timeout 9f { wander(radius: 3) } }\n"
                           "  }\n"
                           "}\n"
                           "enemy Captain {\n"
                           "  on answer { emit(\"answered\") }\n"
                           "  brain {\n"
                           "    choose random {\n"
                           "      call when alive(Pup) < 4 { spawn(Pup) }\n"
                           "      shout { raise rally(mood: 0..1) to spawns }\n"
                           "    }\n"
                           "    wait 1f..6f\n"
                           "  }\n"
                           "}\n";

static void add_agent(horde *self, bk_name enemy, bk_agent owner) {
  bk_agent_def def = bk_agent_def_default();
  def.enemy = enemy;
  def.owner = owner;
  bk_agent agent = 0;
  assert_int_equal(bk_agent_add(self->world, &def, &agent), BK_OK);
}

horde horde_new(int lanes, int event_bytes) {
  horde self = {.program = NULL};
  bk_compile_def compile = bk_compile_def_default();
  compile.sources = &(bk_source){"horde.boss", TEXT, sizeof TEXT - 1};
  compile.source_count = 1;
  bk_diagnostic problem = {.size = sizeof problem};
  if (bk_compile(&compile, &self.program) != BK_OK && bk_program_diagnostic(self.program, 0, &problem))
    fail_msg("%s", problem.text);

  const bk_program *program = self.program;
  bk_name staged[] = {bk_name_of("alarm"), bk_name_of("position"), bk_name_of("hp")};
  bk_world_def def = bk_world_def_default();
  def.programs = &program;
  def.program_count = 1;
  def.max_agents = HORDE_SIZE;
  def.lanes = lanes;
  def.event_bytes = event_bytes;
  def.staged = staged;
  def.staged_count = 3;
  size_t size = bk_world_size(&def);
  assert_int_equal(bk_world_init(&def, malloc(size), size, &self.world), BK_OK);
  bk_body foes[] = {{.id = 1, .position = {9, 0}}, {.id = 2, .position = {0, 9}}};
  assert_int_equal(bk_world_set_candidates(self.world, 0, foes, 2, sizeof *foes), BK_OK);
  for (int i = 0; i < CAPTAINS; i++) add_agent(&self, bk_name_of("Captain"), 0);
  return self;
}

void horde_free(horde *self) {
  free(self->world);
  bk_program_free(self->program);
}

static void take_in(horde *self, double number) {
  uint64_t bits;
  memcpy(&bits, &number, sizeof bits);
  self->hash = (self->hash ^ bits ^ self->hash >> 31) * 0x9E3779B97F4A7C15U;
}

static void stage_senses(horde *self) {
  double *alarm = bk_world_staging(self->world, bk_name_of("alarm"));
  double *position = bk_world_staging(self->world, bk_name_of("position"));
  double *hp = bk_world_staging(self->world, bk_name_of("hp"));
  for (size_t i = 0; i < HORDE_SIZE; i++) {
    size_t phase = i * 7 + self->tick;
    alarm[i] = (double)(phase % 11);
    position[2 * i] = (double)(phase % 13);
    position[2 * i + 1] = (double)(i % 5);
    hp[i] = i >= CAPTAINS && phase % 97 == 0 ? 0 : 100;
  }
}

// Agents come and go only between steps, so the events that ask for it are kept until then.
typedef struct errands {
  bk_event events[2 * HORDE_SIZE];
  int count;
} errands;

static void read_events(horde *self, errands *later) {
  bk_event event = {.size = sizeof event};
  while (bk_world_next_event(self->world, &event)) {
    double fields[] = {event.kind, event.agent, event.tick, event.name, event.serial, event.detail, event.sequence};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) take_in(self, fields[i]);
    for (int i = 0; i < event.arg_count; i++) take_in(self, event.args[i].x);
    self->counts[event.kind]++;
    if (event.kind == BK_EVENT_SPAWN || event.kind == BK_EVENT_STOPPED) later->events[later->count++] = event;
  }
}

static void run_errands(horde *self, errands *later) {
  for (int i = 0; i < later->count; i++) {
    const bk_event *event = &later->events[i];
    if (event->kind == BK_EVENT_SPAWN) {
      add_agent(self, event->name, event->agent);
    } else {
      assert_int_equal(bk_agent_remove(self->world, event->agent), BK_OK);
      read_events(self, later);
    }
  }
}

static void read_intents(horde *self) {
  for (bk_agent agent = 0; (agent = bk_world_next_changed(self->world, agent)) != 0;) {
    bk_intent intent = {.size = sizeof intent};
    assert_int_equal(bk_agent_intent(self->world, agent, &intent), BK_OK);
    take_in(self, agent + intent.velocity.x + intent.facing.y + intent.progress);
  }
}

void horde_run(horde *self, int lanes, horde_stepper *step) {
  for (; self->tick < TICKS; self->tick++) {
    errands later = {.count = 0};
    stage_senses(self);
    bk_result result = step(self->world, lanes, false);
    for (; result == BK_EVENTS_FULL; self->times_full++) {
      read_events(self, &later);
      result = step(self->world, lanes, true);
    }
    assert_int_equal(result, BK_OK);
    read_events(self, &later);
    run_errands(self, &later);
    read_intents(self);
  }
  static const bk_event_kind wanted[] = {BK_EVENT_TOKEN_TAKEN, BK_EVENT_HIT_OPENED, BK_EVENT_EMIT,
                                         BK_EVENT_AIMED,       BK_EVENT_SPAWN,      BK_EVENT_STOPPED};
  for (size_t i = 0; i < sizeof wanted / sizeof *wanted; i++) assert_true(self->counts[wanted[i]] > 20);
}

bk_result step_plainly(bk_world *world, int lanes, bool is_resuming) {
  (void)lanes;
  (void)is_resuming;
  return bk_world_step(world);
}
