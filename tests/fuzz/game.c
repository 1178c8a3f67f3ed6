#include "game.h"

#include <math.h>
#include <string.h>

enum { MOST_EVENTS = 12000, MOST_RUNAWAYS = 12, LAST_ENEMIES = 4, MOST_MEMBERS = 48 };

static uint32_t draw(game *g, uint32_t bound) {
  g->random = g->random * 6364136223846793005U + 1442695040888963407U;
  return (uint32_t)(g->random >> 33) % bound;
}

static double draw_number(game *g) {
  static const double odd[] = {0, -1, 1e-300, 1e300, -1e300, 1.7e308, 4294967296.0, INFINITY, NAN};
  return draw(g, 16) ? draw(g, 64) / 8.0 : odd[draw(g, sizeof odd / sizeof *odd)];
}

static bk_vec2 draw_point(game *g) {
  double x = draw_number(g);
  return (bk_vec2){x, draw_number(g) - 2};
}

static void mix(game *g, uint64_t value) {
  g->hash = (g->hash ^ value) * 0x100000001b3U + (g->hash >> 29);
}

static void mix_finite(game *g, double value) {
  FUZZ_REQUIRE(isfinite(value));
  uint64_t bits = 0;
  memcpy(&bits, &value, sizeof bits);
  mix(g, bits);
}

void game_open(game *g, const bk_program *program, int lanes) {
  static bk_name staged[2];
  staged[0] = bk_name_of("target.position");
  staged[1] = bk_name_of("height");
  bk_world_def def = bk_world_def_default();
  def.programs = &program;
  def.program_count = 1;
  def.max_agents = GAME_AGENTS;
  def.max_queued = 24;
  def.max_candidates = 3;
  def.event_bytes = 0;
  def.lanes = lanes;
  def.timed_actions = true;
  def.staged = staged;
  def.staged_count = 2;
  size_t size = bk_world_size(&def);
  FUZZ_REQUIRE(size > 0);
  *g = (game){.program = program, .memory = malloc(size)};
  FUZZ_REQUIRE(bk_world_init(&def, g->memory, size, &g->world) == BK_OK);
}

static void add_agent(game *g, int place, bk_name enemy, bk_agent owner) {
  bk_agent_def def = bk_agent_def_default();
  def.enemy = enemy;
  def.owner = owner;
  def.position.x = place;
  bk_agent agent = 0;
  if (bk_agent_add(g->world, &def, &agent) != BK_OK) return;
  g->agents[bk_agent_index(agent)] = agent;
  g->enemies[bk_agent_index(agent)] = enemy;
}

void game_populate(game *g) {
  bk_enemy_info info = {.size = sizeof info};
  int count = 0;
  while (bk_program_enemy(g->program, count, &info)) count++;
  for (int i = 0; count && i < GAME_AGENTS; i++) {
    bk_program_enemy(g->program, count - 1 - i % LAST_ENEMIES % count, &info);
    add_agent(g, i, info.name, g->agents[0]);
  }
}

static void keep_account(game_account *account, const bk_event *event) {
  account->moves += (event->kind == BK_EVENT_MOVE_BEGAN) - (event->kind == BK_EVENT_MOVE_ENDED);
  account->hits += (event->kind == BK_EVENT_HIT_OPENED) - (event->kind == BK_EVENT_HIT_CLOSED);
  account->actions += (event->kind == BK_EVENT_ACTION_BEGAN) - (event->kind == BK_EVENT_ACTION_ENDED);
  account->steerings += (event->kind == BK_EVENT_STEERING_BEGAN) - (event->kind == BK_EVENT_STEERING_ENDED);
  account->tokens += (event->kind == BK_EVENT_TOKEN_TAKEN) - (event->kind == BK_EVENT_TOKEN_RETURNED);
  FUZZ_REQUIRE(account->moves == 0 || account->moves == 1);
  FUZZ_REQUIRE(account->hits >= 0 && account->actions >= 0 && account->steerings >= 0 && account->tokens >= 0);
  FUZZ_REQUIRE(account->moves || !account->hits);
}

void game_drain(game *g) {
  bk_event event = {.size = sizeof event};
  while (bk_world_next_event(g->world, &event)) {
    int index = bk_agent_index(event.agent);
    FUZZ_REQUIRE(index < GAME_AGENTS && event.place.file);
    if (event.kind >= BK_EVENT_DECISION) continue;
    g->event_count++;
    g->runaway_count += event.kind == BK_EVENT_FAULT && event.detail == BK_FAULT_TOO_MUCH_WORK;
    keep_account(&g->accounts[index], &event);
    if (event.kind == BK_EVENT_ACTION_BEGAN) g->action_serials[index] = event.serial;
    mix(g, (uint64_t)event.kind << 32 | event.agent);
    mix(g, (uint64_t)event.tick << 32 | event.name);
    mix(g, (uint64_t)event.serial << 32 | (uint32_t)event.detail);
    mix(g, (uint64_t)event.sequence << 32 | (uint32_t)event.place.line);
    for (int i = 0; i < event.arg_count && event.kind != BK_EVENT_TEST_ENDED; i++) {
      mix_finite(g, event.args[i].x);
      mix_finite(g, event.args[i].y);
    }
  }
}

static bk_body draw_body(game *g) {
  bk_body body = {.id = draw(g, 4), .max_hp = 8, .doing = {bk_name_of("attack")}};
  body.position = draw_point(g);
  body.facing = draw_point(g);
  body.hp = draw_number(g);
  body.stage = (bk_stage)draw(g, 4);
  body.visible = draw(g, 4);
  return body;
}

static void give_senses(game *g, bk_agent agent) {
  bk_senses senses = {.size = sizeof senses, .threatened = !draw(g, 3)};
  senses.position = draw_point(g);
  senses.facing = draw_point(g);
  senses.hp = draw(g, 24) ? 1 + draw(g, 100) : draw_number(g);
  senses.threat_time = draw_number(g);
  senses.target = draw_body(g);
  senses.owner = draw_body(g);
  bk_agent_sense(g->world, agent, &senses);
  bk_agent_sense_for_bot(g->world, agent, &senses);
}

static void touch_member(game *g, int index) {
  bk_member_info member = {.size = sizeof member};
  if (!bk_program_member(g->program, g->enemies[index], (int)draw(g, MOST_MEMBERS), &member)) return;
  bk_vec2 numbers = draw_point(g);
  bk_value value = {member.value.name, BK_TYPE_NONE, numbers.x, numbers.y};
  if (member.kind == BK_MEMBER_EVENT) bk_agent_raise(g->world, g->agents[index], value.name, NULL, 0);
  if (member.kind == BK_MEMBER_PARAM && !draw(g, 4)) bk_world_set_param(g->world, g->enemies[index], value);
  bk_agent_set(g->world, g->agents[index], value);
  bk_agent_get(g->world, g->agents[index], value.name, &value);
}

static void remove_agent(game *g, int index) {
  static const game_account settled = {0};
  while (bk_agent_remove(g->world, g->agents[index]) == BK_EVENTS_FULL) game_drain(g);
  game_drain(g);
  FUZZ_REQUIRE(!memcmp(&g->accounts[index], &settled, sizeof settled));
}

static void meddle(game *g, int index, const bk_intent *intent) {
  bk_agent agent = g->agents[index];
  uint32_t serials[] = {intent->move_serial, intent->stage_serial, intent->steering_serial, g->action_serials[index]};
  uint32_t choice = draw(g, 64);
  if (choice < 12) {
    give_senses(g, agent);
  } else if (choice < 24) {
    touch_member(g, index);
  } else if (choice < 28) {
    bk_agent_report(g->world, agent, serials[choice % 4], (bk_report)draw(g, 3));
  } else if (choice < 31) {
    double amount = draw_number(g) * 8;
    bk_value args[] = {{.name = bk_name_of("damage"), .x = amount}, {.name = bk_name_of("poise"), .x = amount}};
    bk_agent_raise(g->world, agent, bk_name_of("hurt"), args, 2);
  } else if (choice == 31) {
    bk_body bodies[2] = {draw_body(g)};
    bodies[1] = draw_body(g);
    bk_world_set_candidates(g->world, 0, bodies, 2, sizeof *bodies);
  } else if (choice == 32) {
    bk_agent_set_rate(g->world, agent, 0.5 * (1 + draw(g, 8)));
  } else if (choice == 33) {
    bk_world_staging(g->world, bk_name_of("height"))[index] = draw_number(g);
  } else if (choice == 34 && !draw(g, 3)) {
    remove_agent(g, index);
    add_agent(g, index, g->enemies[index], g->agents[0]);
  }
}

static void check_intent(game *g, const bk_intent *intent) {
  const double numbers[] = {intent->velocity.x, intent->velocity.y, intent->destination.x, intent->destination.y,
                            intent->speed,      intent->advance.x,  intent->advance.y,     intent->facing.x,
                            intent->facing.y,   intent->turn_rate,  intent->radius,        intent->max_hp,
                            intent->progress,   intent->time_left,  intent->damage_taken,  intent->fraction};
  for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) mix_finite(g, numbers[i]);
  FUZZ_REQUIRE(intent->progress >= 0 && intent->progress <= 1);
  mix(g, (uint64_t)intent->state << 32 | intent->flags);
}

void game_play(game *g, int ticks) {
  for (int tick = 0; tick < ticks && g->event_count < MOST_EVENTS && g->runaway_count < MOST_RUNAWAYS; tick++) {
    for (int i = 0; i < GAME_AGENTS; i++) {
      bk_intent intent = {.size = sizeof intent};
      if (bk_agent_intent(g->world, g->agents[i], &intent) != BK_OK) continue;
      bk_place places[4];
      if (tick % 8 == 0) mix(g, (uint64_t)bk_agent_running(g->world, g->agents[i], places, 4));
      check_intent(g, &intent);
      meddle(g, i, &intent);
    }
    bk_result result = BK_EVENTS_FULL;
    while (result == BK_EVENTS_FULL) {
      result = bk_world_step(g->world);
      game_drain(g);
    }
    FUZZ_REQUIRE(result == BK_OK);
  }
}

void game_close(game *g) {
  for (int i = 0; i < GAME_AGENTS; i++) remove_agent(g, i);
  free(g->memory);
}
