// Loading a save into a world whose combat layer differs from the one that wrote it, or whose text does.
#include "skirmish.h"

#include "base/stream.h"

#define CHECKSUM_AT 12

static const char text[] =
    "shot Orb { speed = 1; var age = 0; flight { age += 1; wait 1s } }\n"
    "enemy Chief { var seen = point(0, 0); brain { seen = position + facing; wait 1f } }\n"
    "enemy Minion { dies_with_owner = true; brain { wait } }\n"
    "player Hero { brain { wait } }\n"
    "enemy Trapper { brain { repeat 3 { hit(circle(3), at: position, lasts: 9s, damage: 1) }; wait } }\n"
    "enemy Archer { brain { shoot(speed: 1, count: 3, spread: 90deg); wait } }\n"
    "enemy Mage { brain { shoot(Orb, count: 3, spread: 90deg); wait } }\n";

static bk_program *program;

static void load_and_free(bk_world *to, bk_world *from) {
  bytes save = save_of(from);
  assert_int_equal(bk_world_load(to, save.data, save.size), BK_OK);
  free(save.data);
  free(from);
}

// A refusal must leave the world as it was.
static bk_result try_load(bk_world *world, bytes save) {
  bytes before = save_of(world);
  bk_result result = bk_world_load(world, save.data, save.size);
  if (result != BK_OK) assert_same_and_free(save_of(world), copy_of(before.data, before.size));
  free(before.data);
  return result;
}

static bk_agent add_on_team(bk_world *world, const char *enemy, int team, bk_agent owner) {
  bk_agent_def def = bk_agent_def_default();
  def.enemy = bk_name_of(enemy);
  def.team = team;
  def.owner = owner;
  bk_agent agent = 0;
  assert_int_equal(bk_agent_add(world, &def, &agent), BK_OK);
  return agent;
}

static bk_fighter fighter_of(const bk_world *world, bk_agent agent) {
  bk_fighter fighter = bk_fighter_next(world, 0);
  while (fighter && info_of(world, fighter).agent != agent) fighter = bk_fighter_next(world, fighter);
  return fighter;
}

static void sense_and_step(bk_world *world, bk_agent agent, bk_senses senses) {
  senses.size = sizeof senses;
  assert_int_equal(bk_agent_sense(world, agent, &senses), BK_OK);
  assert_int_equal(bk_world_step(world), BK_OK);
  hash_events(world, 0);
}

static void an_agent_saved_with_no_layer_gets_a_body_where_it_last_was(void **state) {
  (void)state;
  bk_world *plain = world_of(program, NULL);
  bk_agent chief = add_agent(plain, "Chief");
  bk_agent minion = add_on_team(plain, "Minion", 0, chief);
  bk_agent hero = add_agent(plain, "Hero");
  sense_and_step(plain, chief, (bk_senses){.position = {3, 4}, .facing = {0, 1}, .hp = 60});
  bk_world *world = combat_world_of(program, 1, NULL);
  load_and_free(world, plain);
  bk_fighter_info info = info_of(world, fighter_of(world, chief));
  assert_true(info.position.x == 3 && info.position.y == 4 && info.facing.y == 1 && info.hp == 60);
  assert_int_equal(info_of(world, fighter_of(world, minion)).owner, fighter_of(world, chief));
  assert_int_equal(info_of(world, fighter_of(world, hero)).team, 1);
  assert_int_equal(bk_fighter_set_hp(world, fighter_of(world, chief), 0), BK_OK);
  assert_int_equal(count_happenings(world, 5, BK_HAPPENING_KILLED), 2);
  assert_true(info_of(world, fighter_of(world, hero)).hp == 100);
  free(world);
}

static void an_agent_that_can_have_no_body_is_removed(void **state) {
  (void)state;
  bk_world *plain = world_of(program, NULL);
  bk_agent dead = add_agent(plain, "Chief");
  bk_agent living = add_agent(plain, "Chief");
  add_on_team(plain, "Chief", 5, 0);
  sense_and_step(plain, dead, (bk_senses){.facing = {1, 0}, .hp = 0});
  bk_combat_def def = bk_combat_def_default();
  def.team_count = 2;
  bk_world *world = combat_world_of(program, 1, &def);
  load_and_free(world, plain);
  assert_int_equal(bk_world_next_agent(world, 0, NULL), living);
  assert_int_equal(bk_world_next_agent(world, living, NULL), 0);
  assert_int_equal(bk_fighter_next(world, fighter_of(world, living)), 0);
  free(world);
}

// Saves that enemy's first tick, and returns what a world with that layer says to the save.
static bk_result load_into(const bk_combat_def *def, const char *enemy, int team) {
  bk_world *world = combat_world_of(program, 1, NULL);
  add_fighter(world, enemy, team, (bk_vec2){0, 0});
  assert_int_equal(bk_combat_step(world), BK_OK);
  bytes save = save_of(world);
  free(world);
  world = def ? combat_world_of(program, 1, def) : world_of(program, NULL);
  bk_result result = try_load(world, save);
  free(save.data);
  free(world);
  return result;
}

static void a_layer_that_cannot_hold_the_fight_refuses_it(void **state) {
  (void)state;
  bk_combat_def def = bk_combat_def_default();
  def.team_count = 1;
  def.max_shots = def.max_hits = 3;
  assert_int_equal(load_into(&def, "Archer", 0), BK_OK);
  assert_int_equal(load_into(&def, "Mage", 0), BK_OK);
  assert_int_equal(load_into(&def, "Mage", 1), BK_ERROR_NO_SPACE);
  def.max_shots = 2;
  assert_int_equal(load_into(&def, "Archer", 0), BK_ERROR_NO_SPACE);
  assert_int_equal(load_into(&def, "Mage", 0), BK_ERROR_NO_SPACE);
  def.max_agentless++;
  assert_int_equal(load_into(&def, "Chief", 0), BK_ERROR_MISMATCH);
  assert_int_equal(load_into(NULL, "Chief", 0), BK_ERROR_MISMATCH);
}

// The checksum is put right after each change, so that the layer's own checks must find it.
static void a_changed_byte_of_a_fight_is_refused_or_harmless(void **state) {
  (void)state;
  bk_combat_def def = bk_combat_def_default();
  def.team_count = def.max_agentless = 2;
  def.max_shots = def.max_hits = 8;
  bk_world *world = combat_world_of(program, 1, &def);
  add_fighter(world, NULL, 1, (bk_vec2){-2, 0});
  add_fighter(world, "Trapper", 0, (bk_vec2){0, 0});
  add_fighter(world, "Archer", 0, (bk_vec2){0, 5});
  add_fighter(world, "Mage", 0, (bk_vec2){0, -5});
  assert_int_equal(count_happenings(world, 1, BK_HAPPENING_LANDED), 3);
  bytes save = save_of(world);
  size_t damaged = 0;
  for (size_t at = BKI_ENVELOPE_BYTES; at < save.size; at++) {
    uint8_t flip = at % 2 ? 0x01 : 0xC0;
    save.data[at] ^= flip;
    bki_stream header = bki_writer(save.data + CHECKSUM_AT, 4);
    bki_put_fixed(&header, bki_checksum(0, save.data + BKI_ENVELOPE_BYTES, save.size - BKI_ENVELOPE_BYTES), 4);
    damaged += try_load(world, save) == BK_ERROR_DAMAGED;
    assert_int_equal(bk_combat_step(world), BK_OK);
    save.data[at] ^= flip;
  }
  assert_in_range(damaged, save.size / 10, save.size - 1);
  free(save.data);
  free(world);
}

static void strikes_in_flight_land_after_an_edit_drops_their_argument(void **state) {
  (void)state;
  bk_program *before = program_of("event hurt(fire = 0)\nshot Orb { }\n"
                                  "enemy Imp { brain {\n"
                                  "  shoot(damage: 1, fire: 5); shoot(Orb, damage: 2, fire: 5)\n"
                                  "  hit(circle(9), delay: 0.2s, damage: 4, fire: 5); wait\n"
                                  "} }");
  bk_program *after = program_of("shot Orb { }\nenemy Imp { brain { wait } }");
  bk_world *old = combat_world_of(before, 1, NULL);
  bk_fighter hero = add_fighter(old, NULL, 1, (bk_vec2){4, 0});
  add_fighter(old, "Imp", 0, (bk_vec2){0, 0});
  assert_int_equal(bk_combat_step(old), BK_OK);
  bk_world *world = combat_world_of(after, 1, NULL);
  load_and_free(world, old);
  assert_int_equal(count_happenings(world, 30, BK_HAPPENING_LANDED), 3);
  assert_true(info_of(world, hero).hp == 93);
  free(world);
  bk_program_free(before);
  bk_program_free(after);
}

static void a_save_with_no_layer_replaces_a_fight_and_the_recording_follows(void **state) {
  (void)state;
  static uint8_t buffer[1 << 16];
  bk_world *plain = world_of(program, NULL);
  add_agent(plain, "Archer");
  bk_world *world = combat_world_of(program, 1, NULL);
  assert_int_equal(bk_world_record(world, buffer, sizeof buffer), BK_OK);
  add_fighter(world, NULL, 1, (bk_vec2){-2, 0});
  add_fighter(world, "Trapper", 0, (bk_vec2){0, 0});
  add_fighter(world, "Mage", 0, (bk_vec2){0, 5});
  assert_int_equal(bk_combat_step(world), BK_OK);
  load_and_free(world, plain);
  assert_int_equal(bk_combat_draw(world, NULL, 0, sizeof(bk_drawing)), 1);
  assert_int_equal(count_happenings(world, 5, BK_HAPPENING_LANDED), 0);
  assert_int_equal(bk_combat_shots(world, -1, NULL, NULL, NULL, 0), 3);
  bytes recording = {buffer, 0};
  assert_int_equal(bk_world_recording(world, &recording.size), BK_OK);
  bk_replay *replay = NULL;
  assert_int_equal(open_replay(recording, BK_EXPLAIN_NOTHING, &replay), BK_OK);
  assert_int_equal(replay_to_end(replay, &(uint64_t){0}), BK_FINISHED);
  assert_int_equal(bk_combat_hash(bk_replay_world(replay)), bk_combat_hash(world));
  bk_replay_free(replay);
  free(world);
}

static int count_events(bk_world *world, bk_event_kind kind) {
  int count = 0;
  for (bk_happening what = {.size = sizeof what}; bk_combat_next_happening(world, &what);)
    count += what.event && what.event->kind == kind;
  return count;
}

// With no spare room for events, the layer must read them part way through a step and a load.
static void a_world_with_no_room_for_events_loses_none(void **state) {
  (void)state;
  bk_program *before = program_of("enemy Imp { move jab { windup 9s }; brain { jab } }");
  bk_program *after = program_of("enemy Imp { brain { wait } }");
  bk_world_def def = bk_world_def_default();
  def.event_bytes = 0;
  bk_world *old = combat_world_from(before, def, NULL);
  for (int i = 0; i < 5; i++) add_fighter(old, "Imp", 0, (bk_vec2){2 * i, 0});
  assert_int_equal(bk_combat_step(old), BK_OK);
  assert_int_equal(count_events(old, BK_EVENT_MOVE_BEGAN), 5);
  bk_world *world = combat_world_from(after, def, NULL);
  load_and_free(world, old);
  assert_int_equal(count_events(world, BK_EVENT_MOVE_ENDED), 5);
  free(world);
  bk_program_free(before);
  bk_program_free(after);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_agent_saved_with_no_layer_gets_a_body_where_it_last_was),
      cmocka_unit_test(an_agent_that_can_have_no_body_is_removed),
      cmocka_unit_test(a_layer_that_cannot_hold_the_fight_refuses_it),
      cmocka_unit_test(a_changed_byte_of_a_fight_is_refused_or_harmless),
      cmocka_unit_test(strikes_in_flight_land_after_an_edit_drops_their_argument),
      cmocka_unit_test(a_save_with_no_layer_replaces_a_fight_and_the_recording_follows),
      cmocka_unit_test(a_world_with_no_room_for_events_loses_none),
  };
  program = program_of(text);
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  bk_program_free(program);
  return failures;
}
