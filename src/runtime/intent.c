// Turns an agent's steering and its move's stage into what the game should do with its body.
#include "runtime/world.h"

// How much of each kind of motion the stage allows. With no move, steering has its way.
typedef struct motion_shares {
  double turn, advance, steer;
} motion_shares;

// Sets `direction` to the unit vector from one point to another, unless they are the same. Returns the distance.
static double aim_between(bk_vec2 from, bk_vec2 to, bk_vec2 *direction) {
  bk_vec2 way = bki_way(from, to);
  double length = bki_length(way.x, way.y);
  if (!(length > 0 && length < BKI_INFINITY)) return 0;
  *direction = (bk_vec2){way.x / length, way.y / length};
  return length;
}

static double finite_or_zero(double value) {
  return bki_is_finite(value) ? value : 0;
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
  return (motion_shares){finite_or_zero(motion[BKI_MOTION_TURN].number),
                         finite_or_zero(motion[BKI_MOTION_ADVANCE].number),
                         finite_or_zero(motion[BKI_MOTION_STEER].number)};
}

// Returns the share of its turn rate that the steering wants.
static double follow_steering(const bk_world *world, const bki_type *type, const bki_slot *slots, bk_vec2 position,
                              double share, bk_intent *out) {
  const bki_slot *steering = slots + type->enemy->steering;
  bool goes = steering[BKI_STEERING_GO_SERIAL].number != 0;
  bool looks = steering[BKI_STEERING_LOOK_SERIAL].number != 0;
  if (!goes && !looks) return 0;
  out->steering_serial = (uint32_t)steering[goes ? BKI_STEERING_GO_SERIAL : BKI_STEERING_LOOK_SERIAL].number;
  if (goes) out->destination = bki_point_at(steering + BKI_STEERING_DESTINATION);
  if (!(share > 0)) return 0;
  if (goes) {
    bk_vec2 way = out->facing;
    double distance = aim_between(position, out->destination, &way);
    double cone = bki_built_in_param(type, slots, BKI_PARAM_MOVE_CONE);
    bool must_turn = !looks && cone < 180 && fabs(bki_bearing(out->facing, way)) > cone + 1e-9;
    double speed = bki_built_in_param(type, slots, BKI_PARAM_SPEED) * steering[BKI_STEERING_PACE].number * share;
    out->speed = must_turn ? 0 : bki_max(finite_or_zero(speed), 0);
    speed = bki_min(out->speed, distance * world->tick_rate); // Stops on the point rather than past it.
    out->velocity = (bk_vec2){way.x * speed, way.y * speed};
    if (!looks) out->facing = way;
  }
  if (looks) aim_between(position, bki_point_at(steering + BKI_STEERING_LOOK_AT), &out->facing);
  return share;
}

static void describe_motion(const bk_world *world, const bki_type *type, bki_agent *agent, motion_shares shares,
                            bk_intent *out) {
  const bki_enemy *enemy = type->enemy;
  const bki_slot *slots = bki_slots(agent);
  const uint16_t *senses = enemy->senses[BKI_BANK_BODY];
  const bki_stage *stage = &enemy->stages[agent->stage];
  bk_vec2 position = bki_point_at(slots + senses[BKI_SENSE_POSITION]);
  bk_vec2 facing = bki_point_at(slots + senses[BKI_SENSE_FACING]);
  out->destination = position;
  out->facing = facing;
  double turn = enemy->steering ? follow_steering(world, type, slots, position, shares.steer, out) : 0;
  if (shares.turn > 0 && (stage->turns_to_point || agent->target)) {
    int slot =
        stage->turns_to_point ? enemy->motion + BKI_MOTION_TURN_POINT : senses[BKI_SENSE_TARGET + BKI_FIELD_POSITION];
    aim_between(position, bki_point_at(slots + slot), &out->facing);
    turn = shares.turn;
  }
  if (stage->advances_to_point) {
    double distance = aim_between(position, bki_point_at(slots + enemy->motion + BKI_MOTION_ADVANCE_POINT), &facing);
    shares.advance = bki_min(shares.advance, distance * world->tick_rate);
  }

  double units = world->def.units_per_metre;
  out->turn_rate = turn * bki_built_in_param(type, slots, BKI_PARAM_TURN_RATE);
  out->speed *= units;
  out->advance = (bk_vec2){facing.x * shares.advance * units, facing.y * shares.advance * units};
  out->velocity = (bk_vec2){out->velocity.x * units + out->advance.x, out->velocity.y * units + out->advance.y};
  out->destination = (bk_vec2){out->destination.x * units, out->destination.y * units};
}

bk_result bk_agent_intent(const bk_world *world, bk_agent agent, bk_intent *out) {
  if (!world || !out || out->size < sizeof *out) return BK_ERROR_ARGUMENT;
  bki_agent *found = bki_find_agent(world, agent);
  if (!found) return BK_ERROR_STALE;
  const bki_type *type = &world->types[found->type];
  const bki_enemy *enemy = type->enemy;
  const bki_slot *slots = bki_slots(found);
  double fraction = world->state->spare_ticks;
  if (found->flags & BKI_AGENT_OWN_RATE) fraction = (found->rate_sum + fraction * found->rate) / BKI_RATE_ONE;
  *out = (bk_intent){.size = out->size,
                     .flags = found->flags & BKI_AGENT_STOPPED ? BK_INTENT_STOPPED : 0,
                     .facing = {1, 0},
                     .radius = bki_built_in_param(type, slots, BKI_PARAM_RADIUS) * world->def.units_per_metre,
                     .max_hp = bki_built_in_param(type, slots, BKI_PARAM_MAX_HP),
                     .damage_taken = bki_built_in_param(type, slots, BKI_PARAM_DAMAGE_TAKEN),
                     .fraction = bki_clamp_share(fraction),
                     .target = found->target,
                     .state = enemy->states[found->state].name};
  motion_shares shares = found->stage ? describe_stage(world, enemy, found, out) : (motion_shares){0, 0, 1};
  if (enemy->moves_body) describe_motion(world, type, found, shares, out);
  return BK_OK;
}
