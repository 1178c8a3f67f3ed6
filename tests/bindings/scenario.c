// Runs scenario.txt through the C API and prints what comes back, as README.md describes. Usage: scenario FOLDER
#include <bosskit/bosskit.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MOST_WORDS 16
#define MOST_ACTORS 8
#define MOST_PROGRAMS 8
#define BUFFER_BYTES 65536

typedef struct actor {
  char label[16];
  bk_agent agent;
  uint32_t action_serial;
  bool is_removed;
} actor;

typedef struct runner {
  const char *folder;
  const char *words[MOST_WORDS]; // Of the line in hand. Those past its end are empty.
  bk_program *programs[MOST_PROGRAMS];
  actor actors[MOST_ACTORS];
  int program_count, actor_count;
  uint64_t seed;
  void *memory;
  bk_world *world;
  size_t save_size;
  char save[BUFFER_BYTES], scratch[BUFFER_BYTES];
} runner;

static _Noreturn void give_up(const char *problem, const char *subject) {
  fprintf(stderr, "scenario: %s '%s'\n", problem, subject);
  exit(EXIT_FAILURE);
}

static FILE *open_file(const runner *self, const char *name) {
  char path[1024];
  snprintf(path, sizeof path, "%s/%s", self->folder, name);
  FILE *file = fopen(path, "rb");
  if (!file) give_up("cannot read", path);
  return file;
}

static double number(const runner *self, int index) {
  return strtod(self->words[index], NULL);
}

static bk_vec2 point(const runner *self, int index) {
  return (bk_vec2){number(self, index), number(self, index + 1)};
}

static bk_value named_number(const runner *self, int index) {
  return (bk_value){.name = bk_name_of(self->words[index]), .x = number(self, index + 1)};
}

static bool word_is(const runner *self, int index, const char *text) {
  return strcmp(self->words[index], text) == 0;
}

static actor *named_actor(runner *self) {
  for (int i = 0; i < self->actor_count; i++) {
    if (word_is(self, 1, self->actors[i].label)) return &self->actors[i];
  }
  give_up("no agent has the label", self->words[1]);
}

// ---- Printing --------------------------------------------------------------------------------------------------

static const char *spell(const runner *self, bk_name name) {
  const char *text = bk_world_text(self->world, name);
  return *text ? text : "-";
}

static void print_events(runner *self) {
  bk_event event = {.size = sizeof event};
  while (self->world && bk_world_next_event(self->world, &event)) {
    actor *source = self->actors;
    while (source < &self->actors[MOST_ACTORS - 1] && source->agent != event.agent) source++;
    if (event.kind == BK_EVENT_ACTION_BEGAN) source->action_serial = event.serial;
    printf("event %s %d %u %s %u %d %d", source->label, event.kind, event.tick, spell(self, event.name), event.serial,
           event.detail, event.place.line);
    for (int i = 0; i < event.arg_count; i++) {
      printf(" %s %.17g %.17g", spell(self, event.args[i].name), event.args[i].x, event.args[i].y);
    }
    putchar('\n');
  }
}

static void print_tick(runner *self) {
  print_events(self);
  for (int i = 0; i < self->actor_count; i++) {
    if (self->actors[i].is_removed) continue;
    bk_intent intent = {.size = sizeof intent};
    bk_agent_intent(self->world, self->actors[i].agent, &intent);
    printf("intent %s %u %s %s %d %.17g %.17g %.17g %.17g %.17g %.17g\n", self->actors[i].label, intent.flags,
           spell(self, intent.state), spell(self, intent.move), intent.stage, intent.velocity.x, intent.velocity.y,
           intent.facing.x, intent.facing.y, intent.turn_rate, intent.progress);
  }
}

// ---- Calls -----------------------------------------------------------------------------------------------------

static bk_result call_compile(runner *self) {
  FILE *file = open_file(self, self->words[1]);
  bk_source source = {self->words[1], self->scratch, fread(self->scratch, 1, sizeof self->scratch, file)};
  fclose(file);
  bk_compile_def def = bk_compile_def_default();
  def.sources = &source;
  def.source_count = 1;
  def.explain = BK_EXPLAIN_CHOICES;
  bk_program *program = NULL;
  bk_result result = bk_compile(&def, &program);
  bk_diagnostic problem = {.size = sizeof problem};
  for (int i = 0; program && bk_program_diagnostic(program, i, &problem); i++) {
    printf("diagnostic %s %d %d\n", problem.code, problem.place.line, problem.place.column);
  }
  if (self->program_count == MOST_PROGRAMS) give_up("there are too many programs for", source.path);
  if (result == BK_OK) self->programs[self->program_count++] = program;
  if (result != BK_OK) bk_program_free(program);
  return result;
}

// Replaces the world with one of the last program. If `heir` is set, the new one takes over the old one's agents.
static bk_result replace_world(runner *self, bool heir) {
  if (self->program_count == 0) return BK_ERROR_ORDER;
  bk_world_def def = bk_world_def_default();
  def.programs = (const bk_program *[]){self->programs[self->program_count - 1]};
  def.program_count = 1;
  def.seed = self->seed;
  void *memory = malloc(bk_world_size(&def));
  bk_world *world = NULL;
  bk_result result = bk_world_init(&def, memory, bk_world_size(&def), &world);
  if (result == BK_OK && heir) result = bk_world_reload(world, self->world, self->scratch, sizeof self->scratch);
  if (result != BK_OK) {
    free(memory);
    return result;
  }
  free(self->memory);
  self->memory = memory;
  self->world = world;
  return BK_OK;
}

static bk_result call_world(runner *self) {
  self->seed = (uint64_t)number(self, 1);
  return replace_world(self, false);
}

static bk_result call_add(runner *self) {
  if (self->actor_count == MOST_ACTORS) give_up("there are too many agents for", self->words[1]);
  actor *added = &self->actors[self->actor_count];
  bk_agent_def def = bk_agent_def_default();
  def.enemy = bk_name_of(self->words[2]);
  def.position = point(self, 3);
  snprintf(added->label, sizeof added->label, "%s", self->words[1]);
  bk_result result = bk_agent_add(self->world, &def, &added->agent);
  if (result == BK_OK) self->actor_count++;
  return result;
}

static bk_result call_step(runner *self) {
  bk_result result = BK_OK;
  for (int i = 0; i < (int)number(self, 1) && result == BK_OK; i++) {
    result = bk_world_step(self->world);
    print_tick(self);
  }
  return result;
}

static bk_result call_advance(runner *self) {
  bk_result result = bk_world_advance(self->world, number(self, 1), NULL);
  print_tick(self);
  return result;
}

static bk_result call_sense(runner *self, bk_agent agent) {
  bk_senses senses = {.size = sizeof senses, .position = point(self, 2), .facing = point(self, 4)};
  senses.hp = number(self, 6);
  senses.target =
      (bk_body){.id = 1, .position = point(self, 7), .facing = {1, 0}, .hp = 100, .max_hp = 100, .visible = true};
  return bk_agent_sense(self->world, agent, &senses);
}

static bk_result call_get(runner *self, bk_agent agent) {
  bk_value value;
  bk_result result = bk_agent_get(self->world, agent, bk_name_of(self->words[2]), &value);
  if (result == BK_OK) printf("value %.17g\n", value.x);
  return result;
}

static bk_result call_raise(runner *self, bk_agent agent) {
  bk_value args[MOST_WORDS];
  int count = 0;
  for (int i = 3; i + 1 < MOST_WORDS && *self->words[i]; i += 2) args[count++] = named_number(self, i);
  return bk_agent_raise(self->world, agent, bk_name_of(self->words[2]), args, count);
}

static bk_result call_report(runner *self, const actor *subject) {
  bk_intent intent = {.size = sizeof intent};
  bk_agent_intent(self->world, subject->agent, &intent);
  uint32_t serial = subject->action_serial;
  if (word_is(self, 2, "stage")) serial = intent.stage_serial;
  if (word_is(self, 2, "steering")) serial = intent.steering_serial;
  bk_report report = BK_REPORT_SUCCEEDED;
  if (word_is(self, 3, "failed")) report = BK_REPORT_FAILED;
  if (word_is(self, 3, "hold")) report = BK_REPORT_HOLD;
  return bk_agent_report(self->world, subject->agent, serial, report);
}

static bk_result call_on_agent(runner *self, actor *subject) {
  if (word_is(self, 0, "sense")) return call_sense(self, subject->agent);
  if (word_is(self, 0, "set")) return bk_agent_set(self->world, subject->agent, named_number(self, 2));
  if (word_is(self, 0, "get")) return call_get(self, subject->agent);
  if (word_is(self, 0, "raise")) return call_raise(self, subject->agent);
  if (word_is(self, 0, "report")) return call_report(self, subject);
  if (word_is(self, 0, "rate")) return bk_agent_set_rate(self->world, subject->agent, number(self, 2));
  if (!word_is(self, 0, "remove")) give_up("there is no call named", self->words[0]);
  subject->is_removed = true;
  return bk_agent_remove(self->world, subject->agent);
}

static bk_result call(runner *self) {
  if (word_is(self, 0, "compile")) return call_compile(self);
  if (word_is(self, 0, "world")) return call_world(self);
  if (word_is(self, 0, "reload")) return replace_world(self, true);
  if (word_is(self, 0, "save")) return bk_world_save(self->world, self->save, sizeof self->save, &self->save_size);
  if (word_is(self, 0, "load")) return bk_world_load(self->world, self->save, self->save_size);
  if (word_is(self, 0, "add")) return call_add(self);
  if (word_is(self, 0, "step")) return call_step(self);
  if (word_is(self, 0, "advance")) return call_advance(self);
  if (word_is(self, 0, "param")) {
    return bk_world_set_param(self->world, bk_name_of(self->words[1]), named_number(self, 2));
  }
  return call_on_agent(self, named_actor(self));
}

static void run_line(runner *self, char *line) {
  for (int i = 0; i < MOST_WORDS; i++) {
    const char *word = strtok(i == 0 ? line : NULL, " \r\n");
    self->words[i] = word ? word : "";
  }
  if (*self->words[0] == '\0' || *self->words[0] == '#') return;
  bk_result result = call(self);
  if (result != BK_OK) printf("refused %d\n", result);
  print_events(self);
}

int main(int argc, char **argv) {
  static runner self;
  static char line[256];
  self.folder = argc > 1 ? argv[1] : ".";
  FILE *script = open_file(&self, "scenario.txt");
  while (fgets(line, sizeof line, script)) run_line(&self, line);
  fclose(script);
  free(self.memory);
  for (int i = 0; i < self.program_count; i++) bk_program_free(self.programs[i]);
  return EXIT_SUCCESS;
}
