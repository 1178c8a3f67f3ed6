// How fighters enter the arena and leave it: the player's party, waves, spawns and deaths.
#include "arena/state.h"

#define START_OFFSET 4.0   // Metres from the centre to each side's starting place.
#define GOLDEN_ANGLE 137.5 // Degrees. Successive turns by it fill a disc evenly.
#define GROUP_SPACING 0.9  // Metres.
#define BESIDE_ITS_OWNER 3 // The first place in a group that is clear of whoever stands at its middle.

static bk_vec2 place_in_group(bk_vec2 middle, int index) {
  return vec_add(middle, vec_scale(bk_direction_of(GOLDEN_ANGLE * index), GROUP_SPACING * square_root(index)));
}

static double start_offset(const arena *self) {
  return clamp(self->fight.status.depth / 3, 0, START_OFFSET);
}

static bool reads(const arena *self, bk_agent agent, bk_name sense) {
  bk_value value;
  return bk_agent_get(self->world, agent, sense, &value) == BK_OK;
}

bool arena_senses_threats(const arena *self, bk_agent agent) {
  return bk_agent_index(agent) == ARENA_PLAYER_SLOT || reads(self, agent, self->names.threat_time) ||
         reads(self, agent, self->names.threat_position);
}

int32_t arena_reaction_ticks(const arena *self) {
  bk_value reaction;
  bk_agent player = self->bodies[ARENA_PLAYER_SLOT].agent;
  if (!self->has_bot || bk_agent_get(self->world, player, self->names.reaction, &reaction) != BK_OK) return -1;
  return (int32_t)clamp(arena_ticks(self, reaction.x), 0, self->capacity.sights - 1);
}

static arena_body *claim_slot(arena *self, bk_agent agent) {
  int slot = bk_agent_index(agent);
  while (self->fight.body_count <= slot) self->bodies[self->fight.body_count++] = (arena_body){.who = ARENA_NO_ONE};
  return &self->bodies[slot];
}

// Returns null if there is no room.
static arena_body *enter(arena *self, bk_name enemy, arena_team team, const arena_body *owner, bk_vec2 position,
                         bk_vec2 facing) {
  bk_agent_def def = bk_agent_def_default();
  def.enemy = enemy;
  def.position = arena_inside_walls(self, position, 0.5);
  def.facing = facing;
  def.owner = owner ? owner->agent : 0;
  def.team = (int32_t)team;
  bk_agent agent = 0;
  if (bk_agent_add(self->world, &def, &agent) != BK_OK) {
    self->fight.status.overflows++;
    return NULL;
  }
  arena_body *body = claim_slot(self, agent);
  arena_who who = {bk_agent_index(agent), ++self->fight.fighters_entered, enemy, team};
  *body = (arena_body){
      .who = who,
      .is_alive = true,
      .agent = agent,
      .seen = {.id = (uint64_t)who.number << 32 | (uint32_t)who.slot, .position = def.position, .facing = facing},
      .intent = {.size = sizeof body->intent},
      .previous = def.position,
      .target = ARENA_NO_ONE,
      .owner = owner ? owner->who : ARENA_NO_ONE,
      .senses_threats = arena_senses_threats(self, agent),
      .last_attacker = ARENA_NO_ONE,
  };
  bk_agent_intent(self->world, agent, &body->intent);
  body->seen.visible = true;
  body->seen.hp = body->seen.max_hp = body->intent.max_hp;
  self->teams[team][self->fight.team_size[team]++] = who.slot;
  arena_report(self, (arena_happening){.kind = ARENA_ENTERED, .actor = who, .other = body->owner, .at = def.position});
  return body;
}

static const bk_value *find_start(const arena *self, bk_name name) {
  for (int i = self->def.start_count - 1; i >= 0; i--) {
    if (self->def.starts[i].name == name) return &self->def.starts[i];
  }
  return NULL;
}

static void start_health(const arena *self, arena_body *body, bk_name hp_name, bk_name health_name) {
  const bk_value *hp = find_start(self, hp_name);
  const bk_value *health = find_start(self, health_name);
  if (health) body->seen.hp = body->seen.max_hp * clamp(health->x, 0, 1);
  if (hp) body->seen.hp = clamp(hp->x, 0, body->seen.max_hp);
}

// The two sides start this far from the centre, on opposite sides of it.
static double half_distance(const arena *self) {
  const bk_value *distance = find_start(self, self->names.distance);
  return distance ? clamp(distance->x / 2, 0, self->fight.status.depth / 2) : start_offset(self);
}

bk_result arena_enter_friends(arena *self) {
  bk_vec2 start = {0, -half_distance(self)};
  bk_vec2 ahead = {0, 1};
  arena_body *player = enter(self, self->def.player, ARENA_FRIENDS, NULL, start, ahead);
  if (!player) return BK_ERROR_NAME;
  start_health(self, player, self->names.target_hp, self->names.target_health);
  self->fight.reaction_ticks = arena_reaction_ticks(self);
  int placed = BESIDE_ITS_OWNER;
  for (int i = 0; i < self->encounter.entrant_count; i++) {
    const bk_entrant *ally = &self->encounter.entrants[i];
    for (int n = 0; ally->wave < 0 && n < ally->count; n++) {
      bk_vec2 at = ally->is_placed ? place_in_group(ally->at, n) : place_in_group(start, placed++);
      if (!enter(self, ally->enemy, ARENA_FRIENDS, player, at, ahead)) break;
    }
  }
  return BK_OK;
}

static bool enter_with_wave(arena *self, bk_name enemy, bk_vec2 at) {
  bk_vec2 facing = vec_way(at, self->bodies[ARENA_PLAYER_SLOT].seen.position, (bk_vec2){0, -1});
  const bk_value *bearing = find_start(self, self->names.bearing);
  arena_body *body = enter(self, enemy, ARENA_ENEMIES, NULL, at, bearing ? vec_rotate(facing, -bearing->x) : facing);
  if (!body) return false;
  start_health(self, body, self->names.hp, self->names.health);
  // Not every enemy of a wave has every name, and the senses among them are overwritten before the first step.
  for (int i = 0; i < self->def.start_count; i++) (void)bk_agent_set(self->world, body->agent, self->def.starts[i]);
  return true;
}

void arena_begin_wave(arena *self) {
  int32_t wave = self->fight.status.wave;
  arena_report(self,
               (arena_happening){.kind = ARENA_WAVE, .actor = ARENA_NO_ONE, .other = ARENA_NO_ONE, .amount = wave});
  // A wave with no place of its own comes from the half of the arena that the player is not in.
  double side = self->bodies[ARENA_PLAYER_SLOT].seen.position.y > 0 ? -1 : 1;
  bk_vec2 middle = {0, side * half_distance(self)};
  int placed = 0;
  for (int i = 0; i < self->encounter.entrant_count; i++) {
    const bk_entrant *entrant = &self->encounter.entrants[i];
    for (int n = 0; entrant->wave == wave && n < entrant->count; n++) {
      bk_vec2 at = entrant->is_placed ? place_in_group(entrant->at, n) : place_in_group(middle, placed++);
      if (!enter_with_wave(self, entrant->enemy, at)) break;
    }
  }
}

void arena_spawn(arena *self, const arena_body *owner, const bk_event *event) {
  int count = (int)clamp(arena_number(event, self->names.count, 1), 0, INT32_MAX);
  bk_vec2 middle = arena_point(event, self->names.at, owner->seen.position);
  int first = bk_event_arg(event, self->names.at) ? 0 : BESIDE_ITS_OWNER;
  int added = 0;
  while (added < count &&
         enter(self, event->name, owner->who.team, owner, place_in_group(middle, first + added), owner->seen.facing)) {
    added++;
  }
  if (added < count) bk_agent_refuse_spawn(self->world, owner->agent, event->name, count - added);
}

void arena_fall(arena *self, arena_body *body) {
  if (!body->is_alive) return;
  body->is_alive = false;
  self->fight.has_fallen = true;
  arena_hide_telegraph(self, body);
  arena_report(self, (arena_happening){.kind = ARENA_KILLED,
                                       .actor = body->last_attacker,
                                       .other = body->who,
                                       .move = body->last_attack,
                                       .at = body->seen.position});
}

// The player's agent is never removed, so that its meters can still be read after a defeat.
static void remove_agent(arena *self, const arena_body *body) {
  if (body->who.slot == ARENA_PLAYER_SLOT) return;
  while (bk_agent_remove(self->world, body->agent) == BK_EVENTS_FULL) arena_take_events(self);
  arena_take_events(self);
}

// The dead leave only once the step is over, since no agent may be removed in the middle of one.
void arena_clear_fallen(arena *self) {
  self->fight.has_fallen = false;
  for (arena_team team = 0; team < ARENA_TEAM_COUNT; team++) {
    int kept = 0;
    for (int i = 0; i < self->fight.team_size[team]; i++) {
      const arena_body *body = arena_member(self, team, i);
      if (body->is_alive) {
        self->teams[team][kept++] = body->who.slot;
      } else {
        remove_agent(self, body);
      }
    }
    self->fight.team_size[team] = kept;
  }
}
