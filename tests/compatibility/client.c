// A game written for release 0.1, and never to be edited. It makes every call of that release, and prints what it is
// told; transcript.txt is what it printed then.
#include <bosskit/bosskit.h>

#include <stdio.h>
#include <stdlib.h>

#define MUST(condition) ((condition) ? (void)0 : give_up(#condition))
#define OK(call) MUST((call) == BK_OK)

static _Noreturn void give_up(const char *what) {
  printf("failed: %s\n", what);
  exit(1);
}

static bk_program *compile(const char *path) {
  static char text[8192];
  FILE *file = fopen(path, "rb");
  MUST(file);
  bk_source source = {"frozen.boss", text, fread(text, 1, sizeof text, file)};
  fclose(file);
  bk_compile_def def = bk_compile_def_default();
  def.sources = &source;
  def.source_count = 1;
  def.settings = (const char *const[]){"Warden.power=16"};
  def.setting_count = 1;
  bk_program *program = NULL;
  OK(bk_compile(&def, &program));
  return program;
}

static void describe(const bk_program *program) {
  bk_diagnostic diagnostic = {.size = sizeof diagnostic};
  for (int i = 0; bk_program_diagnostic(program, i, &diagnostic); i++) MUST(!diagnostic.is_error);
  bk_source source;
  bk_enemy_info enemy = {.size = sizeof enemy};
  bk_member_info member = {.size = sizeof member};
  bk_encounter_info encounter = {.size = sizeof encounter};
  MUST(bk_program_source(program, 0, &source) && bk_program_encounter(program, 0, &encounter));
  printf("%s at %d: %s has %s\n", source.path, bk_program_tick_rate(program), encounter.text,
         bk_program_text(program, encounter.entrants[0].enemy));
  for (int i = 0; bk_program_enemy(program, i, &enemy); i++) printf("role %d: %s\n", (int)enemy.role, enemy.text);
  for (int i = 0; bk_program_member(program, bk_name_of("Warden"), i, &member); i++) {
    if (member.kind == BK_MEMBER_STATE || member.low > 0)
      printf("%s %08x %g\n", member.text, member.value.name, member.value.x);
  }
}

static bk_world *build(const bk_program *program) {
  bk_name staged = bk_name_of("provoked");
  bk_world_def def = bk_world_def_default();
  def.programs = &program;
  def.program_count = def.staged_count = 1;
  def.staged = &staged;
  def.seed = 7;
  def.units_per_metre = 10;
  size_t size = bk_world_size(&def);
  bk_world *world = NULL;
  OK(bk_world_init(&def, malloc(size), size, &world));
  return world;
}

static void answer(bk_world *world, const bk_event *event) {
  if (event->kind == BK_EVENT_ACTION_BEGAN)
    OK(bk_agent_report(world, event->agent, event->serial, BK_REPORT_SUCCEEDED));
  if (event->kind != BK_EVENT_SPAWN) return;
  bk_agent_def def = bk_agent_def_default();
  def.enemy = event->name;
  def.owner = event->agent;
  OK(bk_agent_add(world, &def, &(bk_agent){0}));
  OK(bk_agent_refuse_spawn(world, event->agent, event->name, 1));
}

static void print_events(bk_world *world) {
  for (bk_event event = {.size = sizeof event}; bk_world_next_event(world, &event);) {
    if (event.kind > BK_EVENT_TEST_ENDED) continue;
    const bk_value *damage = bk_event_arg(&event, bk_name_of("damage"));
    printf("%u: agent %d, kind %d, '%s', detail %d, damage %g\n", event.tick, bk_agent_index(event.agent),
           (int)event.kind, bk_world_text(world, event.name), event.detail, damage ? damage->x : 0);
    answer(world, &event);
  }
}

static void fight(bk_world *world, bk_agent warden, int ticks, double hp) {
  static bk_senses senses = {.size = sizeof senses, .facing = {1, 0}};
  senses.hp = hp;
  senses.target = (bk_body){.id = 9, .position = {30, 30}, .hp = 1, .max_hp = 1, .visible = true};
  OK(bk_world_set_candidates(world, 0, &senses.target, 1, sizeof senses.target));
  bk_intent intent = {.size = sizeof intent};
  for (int tick = 0; tick < ticks; tick++) {
    OK(bk_agent_sense(world, warden, &senses));
    OK(bk_agent_sense_for_bot(world, warden, &senses));
    OK(tick % 2 ? bk_world_step(world) : bk_world_advance(world, 1.0 / 60, NULL));
    print_events(world);
    OK(bk_agent_intent(world, warden, &intent));
    senses.position.x += intent.velocity.x / 60;
    senses.position.y += intent.velocity.y / 60;
    senses.facing = bk_turn_toward(senses.facing, intent.facing, intent.turn_rate / 60);
  }
  printf("%s at %.6f, %.6f, facing %.6f, running %d\n", bk_world_text(world, intent.state), senses.position.x,
         senses.position.y, bk_angle_of(senses.facing), bk_agent_running(world, warden, NULL, 0));
}

static void replay(const void *recording, size_t size) {
  bk_replay_def def = {.size = sizeof def, .recording = recording, .recording_size = size};
  bk_replay *again = NULL;
  OK(bk_replay_open(&def, &again));
  OK(bk_replay_seek(again, bk_replay_length(again)));
  MUST(bk_replay_step(again) == BK_FINISHED && bk_replay_world(again) && bk_replay_program(again, 0));
  printf("replayed %u ticks\n", bk_replay_tick(again));
  bk_replay_free(again);
}

int main(int count, char **arguments) {
  static char recording[1 << 20], scratch[1 << 20];
  MUST(count == 2 && *bk_version() && *bk_result_text(BK_OK));
  bk_program *program = compile(arguments[1]);
  describe(program);
  bk_world *world = build(program);
  OK(bk_world_record(world, recording, sizeof recording));
  bk_agent_def def = bk_agent_def_default();
  def.enemy = bk_name_of("warden");
  def.facing = bk_direction_of(0);
  bk_agent warden = 0;
  OK(bk_agent_add(world, &def, &warden));
  MUST(bk_world_next_changed(world, 0) == warden);
  OK(bk_world_set_param(world, def.enemy, (bk_value){.name = bk_name_of("patience"), .x = 0.25}));
  bk_world_staging(world, bk_name_of("provoked"))[bk_agent_index(warden)] = 1;
  fight(world, warden, 150, 100);

  size_t size = 0;
  OK(bk_world_snapshot(world, scratch, sizeof scratch, &size));
  OK(bk_world_restore(world, scratch, size));
  OK(bk_world_save(world, scratch, sizeof scratch, &size));
  OK(bk_world_load(world, scratch, size));
  bk_world *next = build(program);
  OK(bk_world_reload(next, world, scratch, sizeof scratch));
  free(world);

  bk_value value = {.name = bk_name_of("poise"), .x = 5};
  OK(bk_agent_set(next, warden, value));
  OK(bk_agent_raise(next, warden, bk_name_of("hurt"), &value, 1));
  OK(bk_agent_step(next, warden));
  OK(bk_agent_set_rate(next, warden, 0.5));
  OK(bk_world_begin(next));
  OK(bk_world_run(next, 0));
  OK(bk_world_end(next));
  fight(next, warden, 150, 40);
  OK(bk_agent_get(next, warden, value.name, &value));
  printf("poise %.6f\n", value.x);
  OK(bk_agent_remove(next, warden));
  print_events(next);
  OK(bk_world_recording(next, &size));
  replay(recording, size);
  free(next);
  bk_program_free(program);
  return 0;
}
