// The combat layer's layout, and the parts of it that its files share. Nothing that a fight depends on holds a pointer:
// the pointers here only find the arrays, which follow this struct in the same block. Lengths are in the game's units.
#ifndef BOSSKIT_COMBAT_STATE_H
#define BOSSKIT_COMBAT_STATE_H

#include "base/carver.h"
#include "base/pairs.h"
#include "base/room/ledges.h"
#include "combat/fighter.h"
#include "runtime/runner.h"

#define BKI_SHOT_RADIUS 0.15 // Metres.
#define BKI_NEAR_MISS 0.4    // Metres. Something that passes this close looks as if it will hit.
#define BKI_MAX_BOTS 4
#define BKI_FIRST_HURT_ARGUMENTS 4 // Damage, poise, from and blocked.
#define BKI_FEW_FOES 16            // So few are looked at one by one, with no grid.
#define BKI_SPENT INT32_MAX
#define BKI_FAR 1e9 // Sizes, speeds and angles from a file are kept within this.
#define BKI_MOST_DAMAGE 1e12
#define BKI_LARGEST_COUNTER 1000000000 // Leaves room to add any duration without overflow.
#define BKI_TOUCHING 1.02              // Bodies are pushed apart, so two count as touching within this of their radii.
#define BKI_STUCK_SHARE 0.25           // A body that makes less of its intended progress than this is stuck,
#define BKI_BLOCKED_SECONDS 2.0        // and after this long it is told that there is no way.

// What a hit or a shot does to the body that it reaches. Its further arguments for `hurt` lie in an array beside it.
typedef struct bki_blow {
  bki_who attacker;
  bk_name move;
  uint8_t extra_count;
  bool is_unblockable, is_contact;
  double damage, poise, knockback;
  double low, high; // The band of height that it strikes, from the ground.
} bki_blow;

// A shape somewhere on the floor.
typedef struct bki_outline {
  bki_area area;
  bk_vec2 edge; // The direction of an arc's side, seen from its facing.
  bk_vec2 at, facing;
} bki_outline;

// A hit that is open, or placed on the ground.
typedef struct bki_hit {
  uint32_t serial; // The runtime's, which closes an open hit.
  bool is_placed;
  bool is_plain;                          // It has no offset, angle, spin or growth.
  int32_t began_tick, due_tick, end_tick; // It strikes from `due_tick` to just before `end_tick`.
  int32_t every_ticks, grab_ticks;        // Zero for none.
  uint32_t move_serial;
  int32_t next_open;              // As first_open_hit in bki_fighter.
  int32_t first_mark, mark_count; // Its marks lie together, in order of fighter.
  bki_who victim;                 // The only one that it strikes, wherever that is; or nobody.
  bk_name part;
  bki_outline base; // As written, at the attacker's place and facing.
  bk_vec2 offset;
  double angle, spin, grow;
  double low, high; // From the attacker's feet.
  bki_blow blow;
} bki_hit;

// Remembers that a hit has met a body.
typedef struct bki_mark {
  uint32_t number;
  int32_t slot;       // Or BKI_NOBODY if it is not known.
  int32_t ready_tick; // From which the hit may strike it again, or BKI_SPENT.
  bool was_dodged;
} bki_mark;

// A shot with no kind. swarm/swarm.h has the others.
typedef struct bki_shot {
  bk_vec2 position, direction;
  double speed; // A second.
  int32_t end_tick;
  uint32_t dodged_by; // The number of the last fighter that it passed through.
  bki_blow blow;
} bki_shot;

typedef struct bki_team {
  int32_t size, hit_count, shot_count, mark_count;
  int32_t flyer_count; // Shots that have a kind.
  int32_t health_bars; // Living members whose death a win waits for.
  int32_t aimers;      // Those that have an `aim`.
  int32_t sole_foe;    // The one other team that has members, or -1 if there are several.
} bki_team;

// All that changes in a fight, apart from the arrays and the world.
typedef struct bki_fight {
  uint64_t hash;
  uint64_t shots_fired; // Of those with a kind. It seeds each one's draws.
  int32_t flyer_count;
  int32_t tick;
  int32_t overflows; // Things left out for want of room.
  uint32_t fighters_entered;
  int32_t fighter_count, hit_count, shot_count, mark_count; // The first counts slots that have ever been used.
  int32_t telegraph_count, held_count;
  int32_t next_agentless;           // Where the search for a free slot starts.
  int32_t search_tick, search_work; // When the next route may be sought, and that tick's work so far.
  uint32_t wary_teams;              // A bit for each team that has had a member who senses threats.
  uint32_t used_rings;              // A bit for each ring of sights.
  uint32_t mark_side;               // Which of the two arrays of marks is in use.
  bool has_fallen;                  // Someone died on this tick and is still in its team's list.
  bool has_stand_in;                // A test has taken its enemy's place.
  double spare_ticks;               // Left over from bk_combat_advance.
  double held_back;                 // The share of the last tick that the game's frames have yet to reach.
  bki_team teams[BK_MAX_TEAMS];
} bki_fight;

// The arguments of hits, shots and telegraphs that mean something to this layer.
// clang-format off
#define BKI_STRIKE_ARGUMENTS(X)                                                                                        \
  X(damage) X(poise) X(reach) X(width) X(due) X(travel) X(at) X(delay) X(lasts) X(speed) X(count) X(spread) X(angle)   \
  X(inner) X(offset) X(every) X(grow) X(spin) X(low) X(high) X(unblockable) X(knockback) X(grab) X(origin)    \
  X(toward)
typedef enum bki_strike_argument {
#define BKI_ARGUMENT_ENUM(name) BKI_ARG_##name,
  BKI_STRIKE_ARGUMENTS(BKI_ARGUMENT_ENUM)
#undef BKI_ARGUMENT_ENUM
  BKI_ARG_COUNT
} bki_strike_argument;
// clang-format on

// A hit, a shot or a telegraph as an agent or the game asks for it.
typedef struct bki_request {
  bk_name move;
  bk_shape shape; // Zero for a shot.
  const bk_value *given[BKI_ARG_COUNT];
  int extra_count;
  const bk_value *extras[BKI_MAX_ARGUMENTS];
} bki_request;

// The names that the layer trades with the runtime, looked up once.
typedef struct bki_combat_names {
  bk_name args[BKI_ARG_COUNT];
  bk_name hurt, died, landed, was_blocked, was_parried;
  bk_name from, blocked, part, foe, displaced_foe, shot, amount, reaction, contact;
} bki_combat_names;

typedef struct bki_combat_capacity {
  int32_t fighters, hits, shots, marks; // Over all teams.
  int32_t team_marks;
  int32_t extras;        // For each hit and shot.
  int32_t sights, rings; // A ring has `sights` senses.
  int32_t cells, happenings, args;
  size_t flyer_bytes; // Zero if no program has a kind of shot.
} bki_combat_capacity;

// A fighter's place in the grid of neighbours.c.
typedef struct bki_grid_entry {
  int32_t next, column, row;
  double extent; // How far from its centre it has been on this tick, with its parts.
} bki_grid_entry;

typedef struct bki_swarm {
  struct bki_shot_block *blocks;
  uint8_t *flyers;
} bki_swarm;

typedef struct bki_combat {
  bki_fight fight;
  bki_fighter *fighters;          // Those with no agent, and then by bk_agent_index.
  int32_t *members[BK_MAX_TEAMS]; // The slots of the living, in the order that they entered.
  bki_hit *hits;
  bki_shot *shots;
  bk_value *hit_extras, *shot_extras;
  bki_mark *marks[2]; // Each tick's hits copy their marks from one to the other.
  bk_senses *sights;
  bki_swarm swarms[BK_MAX_TEAMS];
  bk_world *world;

  // Fixed when the layer is built.
  bk_combat_def def;
  bki_combat_capacity capacity;
  bki_combat_names names;
  int32_t tick_rate;
  double tick_seconds;
  double metre;   // In the game's units.
  bk_vec2 corner; // Half the width and half the depth, or infinity.
  double gravity;
  bki_room room;
  bool sweeps;     // BKI_RULE_SWEPT_STRIKES holds.
  bool lists_foes; // Some enemy has an `aim`.
  bool gives_rare_senses;
  bool has_wide_vectors; // The processor can run the wide form of the passes over shots, which gives the same bits.
  bool counts_shots;     // Some enemy reads `shots(Kind)`.
  // A test with bodies: what the arena says of the fight, and the senses and the target that it had before its turn.
  bool is_won, is_lost, has_given_to_test;
  bk_vec2 given_to_test[BKI_SENSE_COUNT];
  bki_who tests_target;
  bk_name test; // A test that stands in for the first fighter of its enemy, or zero.

  // Scratch, which means nothing after the tick that wrote it.
  bk_senses senses;
  bool has_pushed;     // Some fighter's `was_pushed` is set.
  bool has_grid;       // The grid of neighbours is up to date.
  uint64_t full_pools; // A bit for each team and pool that has been reported.
  bool has_spent_shots;
  uint32_t swarm_faults;   // A bit for each bk_fault that a shot has reported.
  int64_t swarm_work;      // What is left for the flights of the team.
  int32_t refused_volleys; // Those of its flights that found too little room,
  bki_who runaway;         // and whose shot asked for the one that was too many.
  int32_t happening_count, arg_count;
  int32_t happenings_read;
  int32_t stepped_happenings, stepped_args; // How many the last step left. The rest came from later calls.
  bki_happening *happenings;
  bk_value *args;
  int32_t *cells, *nearby;
  int32_t large[BK_MAX_TEAMS]; // Each heads a list of the fighters that are too large or too fast for a cell.
  bki_grid_entry *entries;
  bki_ranked *ranked;
  bki_mark *new_marks;
} bki_combat;

// The fighter, or null if it is nobody or dead.
static inline bki_fighter *bki_living(const bki_combat *self, bki_who who) {
  if (who.number == 0) return NULL;
  bki_fighter *fighter = &self->fighters[who.slot];
  return fighter->who.number == who.number && fighter->is_alive ? fighter : NULL;
}

// Zero if another has taken its slot.
static inline bk_fighter bki_id_of_fighter(const bki_combat *self, bki_who who) {
  return who.number && self->fighters[who.slot].who.number == who.number ? self->fighters[who.slot].id : 0;
}

// Null if it has none, or the game has removed it.
static inline bki_agent *bki_agent_of(const bki_combat *self, const bki_fighter *fighter) {
  return fighter->agent ? bki_find_agent(self->world, fighter->agent) : NULL;
}

// For a living fighter that has one.
static inline bki_agent *bki_own_agent(const bki_combat *self, const bki_fighter *fighter) {
  return bki_agent_at(self->world, bki_index_of(fighter->agent));
}

static inline const bki_enemy *bki_enemy_of(const bki_combat *self, const bki_agent *agent) {
  return self->world->types[agent->type].enemy;
}

// One of its BKI_PARAM_s as its state has it, in metres and ticks; or `otherwise` if it has no agent.
static inline double bki_param_of(const bki_combat *self, const bki_fighter *fighter, int param, double otherwise) {
  bki_agent *agent = bki_agent_of(self, fighter);
  return agent ? bki_built_in_params(&self->world->types[agent->type], bki_slots(agent))[param] : otherwise;
}

static inline double bki_stature_of(const bki_combat *self, const bki_fighter *fighter) {
  return bki_param_of(self, fighter, BKI_PARAM_STATURE, fighter->stature / self->metre) * self->metre;
}

static inline bool bki_flies(const bki_combat *self, const bki_fighter *fighter) {
  return bki_param_of(self, fighter, BKI_PARAM_FLIES, false) != 0;
}

// From the side, what faces left is mirrored, so that positive offsets and angles are up. This is then -1.
static inline double bki_handedness(const bki_combat *self, bk_vec2 facing) {
  return self->def.is_side_view && facing.x < 0 ? -1 : 1;
}

// A shot meets a wall, as it does an edge, with its centre.
static inline bki_touch bki_share_to_wall(bki_combat *self, bk_vec2 from, bk_vec2 step) {
  if (!(self->room.kinds & BKI_WALLS)) return (bki_touch){BKI_INFINITY, NULL};
  return bki_first_solid(&self->room, (bki_mover){BKI_WALLS, 0}, from, step);
}

// The radius of a circle round the body and all its parts.
static inline double bki_bound_of(const bki_fighter *fighter) {
  return bki_max(fighter->intent.radius, fighter->parts_reach);
}

// Rounds as the runtime does, and stays far from overflow.
static inline int32_t bki_ticks_in(const bki_combat *self, double seconds) {
  return (int32_t)clamp(seconds * self->tick_rate + 0.5, 0, 5e8);
}

static inline double bki_given(const bki_request *request, bki_strike_argument argument, double otherwise) {
  return request->given[argument] ? request->given[argument]->x : otherwise;
}

static inline bk_vec2 bki_given_point(const bki_request *request, bki_strike_argument argument, bk_vec2 otherwise) {
  const bk_value *value = request->given[argument];
  return value ? (bk_vec2){value->x, value->y} : otherwise;
}

static inline bool bki_is_sane(double value) {
  return fabs(value) < BKI_ENDLESS;
}

static inline bool bki_is_sane_point(bk_vec2 point) {
  return bki_is_sane(point.x) && bki_is_sane(point.y);
}

static inline bool bki_is_round(bk_shape shape) {
  return shape == BK_SHAPE_CIRCLE || shape == BK_SHAPE_RING;
}

static inline bk_value *bki_extras_of_hit(const bki_combat *self, const bki_hit *hit) {
  return self->hit_extras + (hit - self->hits) * self->capacity.extras;
}

static inline bk_value *bki_extras_of_shot(const bki_combat *self, const bki_shot *shot) {
  return self->shot_extras + (shot - self->shots) * self->capacity.extras;
}

// A ring of what a bot sensed on its last `reaction_ticks` + 1 ticks, each at its age's remainder.
static inline bk_senses *bki_sights_of(const bki_combat *self, const bki_fighter *bot) {
  return self->sights + (size_t)bot->sight_ring * (size_t)self->capacity.sights;
}

// Between these two the layer may add, remove and step agents. A recording holds only the game's call that led to that.
typedef void (*bki_observer)(bk_world *world, const bki_notice *notice);

static inline bki_observer bki_unlock_world(bk_world *world) {
  bki_observer observer = world->recorder.observe;
  world->recorder.observe = NULL;
  world->is_locked = false;
  return observer;
}

static inline void bki_lock_world(bk_world *world, bki_observer observer) {
  world->recorder.observe = observer;
  world->is_locked = true;
}

// tick.c. Ticks a world that is not being recorded, with no checks.
void bki_step_combat(bki_combat *self);

// roster.c
// Gives a living fighter, or says why it cannot.
bk_result bki_find_fighter(const bk_world *world, bk_fighter id, bki_fighter **out);
// Between the last two ticks, as far as the game's frames have come.
bk_vec2 bki_shown_position(const bki_combat *self, const bki_fighter *fighter);
bk_vec2 bki_shown_facing(const bki_combat *self, const bki_fighter *fighter);

// setup.c. The layer's size for a world that is yet to be built, or 0.
size_t bki_combat_size_for(const bk_world_def *world, const bk_combat_def *def);

// fighters.c
// Returns null if there is no room. The def is known to be sound.
bki_fighter *bki_enter(bki_combat *self, const bk_fighter_def *given, const bki_fighter *owner);
// Gives a body to an agent that has none.
bki_fighter *bki_embody(bki_combat *self, bk_agent agent, const bk_fighter_def *def, const bki_fighter *owner);
// Works out what a save leaves out, and puts a living fighter on its team.
void bki_enlist(bki_combat *self, bki_fighter *fighter);
// Looks at its `targetable` and `contact_damage`.
void bki_note_traits(bki_combat *self, bki_fighter *fighter);
// The same for all, after the game has set a param.
void bki_review_params(bki_combat *self);
// The place of the nth of a group that stands round a point.
bk_vec2 bki_place_in_group(const bki_combat *self, bk_vec2 middle, int index);
void bki_spawn(bki_combat *self, const bki_fighter *owner, const bk_event *event);
// It leaves the fight, by a death or not. It stays in its team's list until the fallen are cleared.
void bki_take_out(bki_combat *self, bki_fighter *fighter, bool is_death);
void bki_clear_fallen(bki_combat *self);

// neighbours.c
typedef struct bki_slots_list {
  const int32_t *slots;
  int32_t count;
} bki_slots_list;

bki_slots_list bki_search_foes(bki_combat *self, int team, bk_vec2 centre, double radius);

// Lists all the foes of a team and returns true, if they are so few that no search is needed.
static inline bool bki_few_foes(const bki_combat *self, int team, bki_slots_list *out) {
  int32_t foe = self->fight.teams[team].sole_foe;
  if (foe < 0 || self->fight.teams[foe].size > BKI_FEW_FOES) return false;
  *out = (bki_slots_list){self->members[foe], self->fight.teams[foe].size};
  return true;
}

// The foes of a team, by team and then in the order that they entered. It has all whose body or parts came within
// `radius` of `centre` on this tick, and maybe others. It lasts until the next search.
static inline bki_slots_list bki_foes_near(bki_combat *self, int team, bk_vec2 centre, double radius) {
  bki_slots_list foes;
  return bki_few_foes(self, team, &foes) ? foes : bki_search_foes(self, team, centre, radius);
}

// perception.c
void bki_sense_fight(bki_combat *self);
void bki_take_aim(bki_combat *self, bki_fighter *fighter);
bk_vec2 bki_velocity_of(const bki_combat *self, const bki_fighter *fighter);
void bki_sense_for(bki_combat *self, bki_fighter *fighter);

// stand_in.c. These come before and after the step. The second moves bodies to where the test has said that they are.
void bki_prepare_test(bki_combat *self);
void bki_follow_test(bki_combat *self);

// threats.c
void bki_find_threats(bki_combat *self);
// Whether that could find any.
bool bki_has_threats(const bki_combat *self);
void bki_threaten(bki_fighter *victim, double time, bk_vec2 position);
// How far a disc has to go along a unit vector to touch the victim, or infinity if it will pass by.
double bki_way_to_contact(const bki_combat *self, bk_vec2 from, bk_vec2 direction, double radius,
                          const bki_fighter *victim);
void bki_show_telegraph(bki_combat *self, bki_fighter *fighter, const bki_request *request);
void bki_hide_telegraph(bki_combat *self, bki_fighter *fighter);
bki_outline bki_telegraph_outline(const bki_combat *self, const bki_fighter *fighter);

// happenings.c
void bki_take_events(bki_combat *self);
// Adds to the list of happenings, and to the hash.
void bki_report_happening(bki_combat *self, bki_happening happening);
// The same for an event, whose arguments are copied.
void bki_report_event(bki_combat *self, const bki_happening *happening);
// Each of these does one half of that. `kind` is what the hash takes it for.
void bki_list_happening(bki_combat *self, bki_happening happening);
void bki_hash_happening(bki_combat *self, const bki_happening *happening, uint32_t kind);
void bki_report_no_room(bki_combat *self, bki_who who, bk_pool pool);
// Drops the happenings that the last step left.
void bki_drop_happenings(bki_combat *self);
void bki_clear_happenings(bki_combat *self);
uint64_t bki_mix_pair(uint64_t hash, uint32_t high, uint32_t low);
// Goes on from `hash` over the bodies as they stand.
uint64_t bki_hash_fighters(const bki_combat *self, uint64_t hash);

// motion.c
void bki_move_fighters(bki_combat *self);
bk_vec2 bki_inside_edges(const bki_combat *self, bk_vec2 position, double radius);
void bki_teleport(bki_combat *self, bki_fighter *fighter, bk_vec2 position);
void bki_report_no_way(bki_combat *self, bki_fighter *fighter);

// gravity.c
void bki_set_height(const bki_combat *self, bki_fighter *fighter, double height);
void bki_launch(bki_combat *self, bki_fighter *fighter, double speed);
void bki_rise_and_fall(bki_combat *self, bki_fighter *fighter);

// walls.c
bki_mover bki_mover_of(const bki_combat *self, const bki_fighter *fighter);
// For a body that has just entered or been teleported.
void bki_free_from_walls(bki_combat *self, bki_fighter *fighter);
// Cuts short, or turns aside, all that the body has moved on this tick.
void bki_stop_at_walls(bki_combat *self, bki_fighter *fighter);
bool bki_is_at_wall(bki_combat *self, const bki_fighter *fighter);
// Raises `bumped` if its advance has met a wall.
void bki_note_bump(bki_combat *self, bki_fighter *fighter);

// walking.c
void bki_follow_route(bki_combat *self, bki_fighter *fighter);
bool bki_is_going(const bki_combat *self, const bki_fighter *fighter);
void bki_head_for(bki_combat *self, bki_fighter *fighter, bk_vec2 point);
void bki_note_request(const bki_combat *self, bki_fighter *fighter);
bool bki_may_search(const bki_combat *self, bki_fighter *fighter);
void bki_pay_for_search(bki_combat *self, int64_t work);
int32_t bki_next_review(const bki_combat *self);

// side_view.c
void bki_walk_from_the_side(bki_combat *self, bki_fighter *fighter);

// game_motion.c. These come before and after the layer has moved the body.
void bki_begin_game_motion(bki_combat *self, bki_fighter *fighter);
void bki_end_game_motion(bki_fighter *fighter);

// crowd.c
void bki_separate_crowd(bki_combat *self);
bool bki_is_solid(const bki_fighter *fighter);
void bki_push_apart(bki_combat *self, bki_fighter *a, bki_fighter *b, double touch);

static inline void bki_try_pair(bki_combat *self, bki_fighter *a, bki_fighter *b) {
  double touch = a->intent.radius + b->intent.radius;
  if (pair_squared(pair_sub(pair_at(&a->seen.position), pair_at(&b->seen.position))) < touch * touch && touch > 0)
    bki_push_apart(self, a, b, touch);
}

// holds.c
// Tells its agent whether it is held.
void bki_restrain(const bki_combat *self, const bki_fighter *fighter);
void bki_grab(bki_combat *self, const bki_hit *hit, bki_fighter *victim);
void bki_carry_held(bki_combat *self);
void bki_release(bki_combat *self, bki_fighter *held);

// markers.c
// Ends the held stage if its marker has come. It is called before each step.
void bki_take_marker(bki_combat *self, bki_fighter *fighter);
// Holds a stage that has just begun, and puts its written time in the intent.
void bki_hold_stage(bki_combat *self, bki_fighter *fighter);
int32_t bki_stage_index(const bki_combat *self, const bki_fighter *fighter);

// parts.c
// The trunk or a part: a disc, at an offset ahead and to the left of the body's centre.
typedef struct bki_piece {
  bk_vec2 offset;
  double radius;
  int part; // Among the enemy's parts, or -1.
} bki_piece;

void bki_update_parts(bki_combat *self, bki_fighter *fighter);
// Writes the trunk and the parts that are whole, and returns how many there are.
int bki_list_pieces(const bki_combat *self, const bki_fighter *fighter, bki_piece pieces[BKI_MAX_PARTS + 1]);
// By BKI_PART_.
bki_slot *bki_part_slots(const bki_combat *self, const bki_fighter *fighter, int part);
// Returns -1 if it has no such part, or that is broken.
int bki_find_part(const bki_combat *self, const bki_fighter *fighter, bk_name name);
// Zero for the trunk.
bk_name bki_name_of_part(const bki_combat *self, const bki_fighter *fighter, int part);
// Of the parts that have a bit in `touched`, the one nearest to `from`; or -1.
int bki_nearest_part(const bki_combat *self, const bki_fighter *fighter, uint32_t touched, bk_vec2 from);
// Returns true if that breaks it.
bool bki_wear_part(const bki_combat *self, const bki_fighter *fighter, int part, double damage);

// shapes.c
// A hit over a stretch of time, in which its attacker moves and turns evenly.
typedef struct bki_sweep {
  const bki_hit *hit;
  bk_vec2 from, to;
  bk_vec2 facing, last_facing;
  double age, seconds; // Since the hit was due, at the start; and the length of the stretch.
} bki_sweep;

// A disc over the same stretch.
typedef struct bki_path {
  bk_vec2 from, to;
  bk_vec2 facing, last_facing;
  bki_piece piece;
} bki_path;

// The gap between a shape and a disc, which is zero or less if they touch.
double bki_clearance(const bki_outline *outline, bk_vec2 centre, double radius);
// Where the shape is at that share of the stretch.
bki_outline bki_outline_at(const bki_sweep *sweep, double share);
// Where it was when the last tick ended.
bki_outline bki_outline_now(const bki_combat *self, const bki_hit *hit);
// How far from the attacker's centre the shape can be, at most.
double bki_sweep_reach(const bki_sweep *sweep);
// The share of the stretch at which the two first touch, or infinity. `tolerance` is the gap that counts as a touch.
double bki_first_touch(const bki_sweep *sweep, const bki_path *path, double tolerance);

// strikes.c
// A bit for each bki_strike_argument that such an event has. Any other argument is the file's own, for `hurt`.
uint32_t bki_arguments_known(const bki_combat *self, const bk_program *program, int event, bk_shape shape);
void bki_read_request(const bki_combat *self, const bk_value *args, int count, uint32_t known, bki_request *request);
void bki_read_event(const bki_combat *self, const bk_event *event, bki_request *request);
// Writes the blow's further arguments to `extras`.
bki_blow bki_blow_of(bki_combat *self, const bki_fighter *attacker, const bki_request *request, bk_value *extras);

// hits.c
bool bki_has_room_for_hit(const bki_combat *self, int team);
// Returns null if there is no room.
bki_hit *bki_begin_hit(bki_combat *self, bki_fighter *attacker, const bki_request *request, bool is_placed);
void bki_link_hit(bki_combat *self, bki_hit *hit);
void bki_close_hit(bki_combat *self, bki_fighter *attacker, uint32_t serial);
void bki_open_contact_hit(bki_combat *self, bki_fighter *attacker);
void bki_resolve_hits(bki_combat *self);

// meetings.c
void bki_strike_with_hits(bki_combat *self);
const bki_mark *bki_find_mark(const bki_combat *self, const bki_hit *hit, const bki_fighter *fighter);

// shots.c
int32_t bki_room_for_shots(const bki_combat *self, int team);
void bki_shoot(bki_combat *self, const bki_fighter *attacker, const bki_request *request);
void bki_fly_shots(bki_combat *self);
// The angle of a volley's first shot from its aim. `gap` is set to that from each shot to the next.
double bki_fan_out(int count, double spread, double *gap);
// The share of the tick at which a disc first touches the victim, or infinity, and the part that it touches then.
double bki_find_entry_of_shot(const bki_combat *self, bk_vec2 position, bk_vec2 way, double radius,
                              const bki_fighter *victim, int *part);
void bki_clear_shots_of(bki_combat *self, bki_who attacker);

// swarm/
// Returns false, having done nothing, if the event of a `shoot` names no kind.
bool bki_fire_event(bki_combat *self, const bki_fighter *attacker, const bk_event *event);
void bki_fly_swarms(bki_combat *self);
void bki_warn_of_swarms(const bki_combat *self, bki_fighter *victim);
void bki_clear_swarm_of(bki_combat *self, bki_who attacker);

// blows.c
// Where and how a blow reaches a body.
typedef struct bki_contact {
  bk_vec2 from;
  int part; // Or -1.
  bool is_shot, was_dodged;
} bki_contact;

// Whether the blow can touch it at all. If not, it passes through without a report.
bool bki_is_exposed(const bki_combat *self, const bki_blow *blow, const bki_fighter *victim, bool at_any_height);
// Returns what came of it: landed, blocked, parried or dodged.
bk_happening_kind bki_strike(bki_combat *self, const bki_blow *blow, const bk_value *extras, bki_fighter *victim,
                             bki_contact contact);
void bki_heal(bki_combat *self, bki_fighter *healer, const bk_event *event);
void bki_raise_on(bki_combat *self, const bki_fighter *fighter, bk_name event, const bk_value *args, int count);

#endif
