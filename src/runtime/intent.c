// Turns an agent's steering and its move's stage into what the game should do with its body.
#include "runtime/world.h"

// How much of each kind of motion the stage allows. With no move, steering has its way.
typedef struct motion_shares {
  double turn, advance, steer;
} motion_shares;

// Where the steering leads, in metres. `turn` is the share of its turn rate that the agent uses.
typedef struct course {
  bk_vec2 destination, velocity, facing;
  double speed, turn;
  uint32_t serial;
} course;

// Sets `direction` to the unit vector from one point to another, unless they are the same. Returns the distance.
static double aim_between(bk_vec2 from, bk_vec2 to, bk_vec2 *direction) {
  bk_vec2 way = bki_way(from, to);
  double length = bki_length(way.x, way.y);
  if (!(length > 0 && length < BKI_INFINITY)) return 0;
  *direction = (bk_vec2){way.x / length, way.y / length};
  return length;
}

static double moderate_or_zero(double value) {
  return bki_is_moderate(value) ? value : 0;
}

static motion_shares describe_no_stage(bk_intent *out) {
  memset(out->doing, 0, sizeof out->doing);
  out->move = out->move_serial = out->stage_serial = 0;
  out->stage = BK_STAGE_NONE;
  out->progress = out->time_left = 0;
  return (motion_shares){0, 0, 1};
}

static motion_shares describe_stage(const bk_world *world, const bki_enemy *enemy, bki_agent *agent, bk_intent *out) {
  const bki_stage *stage = &enemy->stages[agent->stage];
  const bki_slot *motion = bki_slots(agent) + enemy->motion;
  double length = agent->stage_end - agent->stage_start;
  double elapsed = agent->clock - 1 - agent->stage_start + out->fraction;
  memcpy(out->doing, enemy->moves[agent->move].doing, sizeof out->doing);
  out->move = out->doing[0];
  out->stage = (bk_stage)stage->kind;
  out->flags |= stage->intent_flags;
  out->move_serial = agent->move_serial;
  out->stage_serial = agent->stage_serial;
  out->progress = elapsed < length ? elapsed / length : 1;
  out->time_left = elapsed < length ? (length - elapsed) / world->tick_rate : 0;
  if (!stage->update) return (motion_shares){stage->turn, stage->advance, stage->steer};
  if (stage->armor == BKI_ARMOR_WHEN && motion[BKI_MOTION_ARMORED].number != 0) out->flags |= BK_INTENT_ARMORED;
  return (motion_shares){moderate_or_zero(motion[BKI_MOTION_TURN].number),
                         moderate_or_zero(motion[BKI_MOTION_ADVANCE].number),
                         moderate_or_zero(motion[BKI_MOTION_STEER].number)};
}

static void follow_steering(const bk_world *world, const bki_type *type, const bki_slot *slots, bk_vec2 position,
                            double share, course *out) {
  const bki_slot *steering = slots + type->enemy->steering;
  // A serial is a whole number and never below zero, so its bits say whether there is one.
  bool goes = steering[BKI_STEERING_GO_SERIAL].bits != 0;
  bool looks = steering[BKI_STEERING_LOOK_SERIAL].bits != 0;
  if (!goes && !looks) return;
  out->serial = (uint32_t)steering[goes ? BKI_STEERING_GO_SERIAL : BKI_STEERING_LOOK_SERIAL].number;
  if (goes) out->destination = bki_point_at(steering + BKI_STEERING_DESTINATION);
  if (!(share > 0)) return;
  out->turn = share;
  if (goes) {
    bk_vec2 way = out->facing;
    double distance = aim_between(position, out->destination, &way);
    double cone = bki_built_in_param(type, slots, BKI_PARAM_MOVE_CONE);
    bool must_turn = !looks && BKI_UNLIKELY(cone < 180) && fabs(bki_bearing(out->facing, way)) > cone + 1e-9;
    double speed = bki_built_in_param(type, slots, BKI_PARAM_SPEED) * steering[BKI_STEERING_PACE].number * share;
    out->speed = must_turn ? 0 : bki_max(moderate_or_zero(speed), 0);
    speed = bki_min(out->speed, distance * world->tick_rate); // Stops on the point rather than past it.
    out->velocity = (bk_vec2){way.x * speed, way.y * speed};
    if (!looks) out->facing = way;
  }
  if (looks) aim_between(position, bki_point_at(steering + BKI_STEERING_LOOK_AT), &out->facing);
}

static void describe_motion(const bk_world *world, const bki_type *type, bki_agent *agent, motion_shares shares,
                            bk_intent *out) {
  const bki_enemy *enemy = type->enemy;
  const bki_slot *slots = bki_slots(agent);
  const uint16_t *senses = enemy->senses[BKI_BANK_BODY];
  bk_vec2 position = bki_point_at(slots + senses[BKI_SENSE_POSITION]);
  bk_vec2 facing = bki_point_at(slots + senses[BKI_SENSE_FACING]);
  course way = {.destination = position, .facing = facing};
  if (enemy->steering) follow_steering(world, type, slots, position, shares.steer, &way);
  if (agent->stage) {
    const bki_stage *stage = &enemy->stages[agent->stage];
    if (shares.turn > 0 && (stage->turns_to_point || agent->target)) {
      int slot =
          stage->turns_to_point ? enemy->motion + BKI_MOTION_TURN_POINT : senses[BKI_SENSE_TARGET + BKI_FIELD_POSITION];
      aim_between(position, bki_point_at(slots + slot), &way.facing);
      way.turn = shares.turn;
    }
    if (stage->advances_to_point) {
      double distance = aim_between(position, bki_point_at(slots + enemy->motion + BKI_MOTION_ADVANCE_POINT), &facing);
      shares.advance = bki_min(shares.advance, distance * world->tick_rate);
    }
  }

  double units = world->def.units_per_metre;
  bk_vec2 advance = {facing.x * shares.advance * units, facing.y * shares.advance * units};
  out->turn_rate = way.turn * bki_built_in_param(type, slots, BKI_PARAM_TURN_RATE);
  out->velocity = (bk_vec2){way.velocity.x * units + advance.x, way.velocity.y * units + advance.y};
  out->destination = (bk_vec2){way.destination.x * units, way.destination.y * units};
  out->speed = way.speed * units;
  out->advance = advance;
  out->facing = way.facing;
  out->steering_serial = way.serial;
}

static void describe_no_motion(bk_intent *out) {
  out->velocity = out->destination = out->advance = (bk_vec2){0, 0};
  out->facing = (bk_vec2){1, 0};
  out->speed = out->turn_rate = 0;
  out->steering_serial = 0;
}

// Each field is written once, since clearing the whole intent first would add a sixth to the cost.
bk_result bk_agent_intent(const bk_world *world, bk_agent agent, bk_intent *out) {
  if (!world || !out || out->size < sizeof *out) return BK_ERROR_ARGUMENT;
  bki_agent *found = bki_find_agent(world, agent);
  if (!found) return BK_ERROR_STALE;
  const bki_type *type = &world->types[found->type];
  const bki_enemy *enemy = type->enemy;
  const bki_slot *slots = bki_slots(found);
  double fraction = world->state->spare_ticks;
  if (BKI_UNLIKELY(found->flags & BKI_AGENT_OWN_RATE))
    fraction = (found->rate_sum + fraction * found->rate) / BKI_RATE_ONE;
  out->flags = found->flags & BKI_AGENT_STOPPED ? BK_INTENT_STOPPED : 0;
  out->radius = bki_built_in_param(type, slots, BKI_PARAM_RADIUS) * world->def.units_per_metre;
  out->max_hp = bki_built_in_param(type, slots, BKI_PARAM_MAX_HP);
  out->damage_taken = bki_built_in_param(type, slots, BKI_PARAM_DAMAGE_TAKEN);
  out->fraction = bki_clamp_share(fraction);
  out->target = found->target;
  out->state = enemy->states[found->state].name;
  motion_shares shares = found->stage ? describe_stage(world, enemy, found, out) : describe_no_stage(out);
  if (enemy->moves_body) {
    describe_motion(world, type, found, shares, out);
  } else {
    describe_no_motion(out);
  }
  return BK_OK;
}
