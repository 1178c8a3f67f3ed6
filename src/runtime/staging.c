// The arrays through which a game senses for a whole crowd, and the list of intents that changed.
#include "runtime/world.h"

double *bk_world_staging(bk_world *world, bk_name name) {
  for (int i = 0; world && i < world->def.staged_count; i++) {
    if (world->columns[i].name == name) return world->columns[i].values;
  }
  return NULL;
}

void bki_route_column(const bk_world *world, bki_column *column) {
  int sense = bki_find_sense(column->name);
  for (uint32_t t = 0; t < world->type_count; t++) {
    const bki_symbol *input = bki_find_symbol(world->types[t].enemy, column->name);
    bki_route route = {.sense = -1};
    if (input && input->info.kind == BK_MEMBER_INPUT) {
      bk_type type = input->info.value.type;
      route.scale = bki_scale_in(world, type, type == BK_TYPE_POINT);
      route.is_needed = bki_slots_of(type) == column->width;
      if (!input->is_watched && column->width == 1 && type != BK_TYPE_TRUTH) route.slot = input->slot;
    } else if (sense >= 0) {
      route.scale = bki_scale_in(world, bki_senses[sense].type, bki_senses[sense].is_length);
      route.is_needed = bki_slots_of(bki_senses[sense].type) == column->width;
      route.sense = (int16_t)sense;
    }
    column->routes[t] = route;
  }
  for (size_t i = 0; i < (size_t)world->def.max_agents * (size_t)column->width; i++) column->values[i] = BKI_NAN;
}

void bki_clear_staged(bk_world *world, uint32_t index) {
  for (const bki_column *column = world->columns; column != world->columns + world->def.staged_count; column++) {
    for (int i = 0; i < column->width; i++) column->values[(size_t)index * (size_t)column->width + (size_t)i] = BKI_NAN;
  }
}

// For a value that is a point, or that has consequences: it may wake the agent or make other senses stale.
static void take_with_care(bk_world *world, const bki_column *column, const bki_route *route, uint32_t index) {
  bki_agent *agent = bki_agent_at(world, index);
  const bki_enemy *enemy = world->types[agent->type].enemy;
  const double *values = column->values + (size_t)index * (size_t)column->width;
  bk_vec2 value = {values[0] * route->scale, column->width == 2 ? values[1] * route->scale : 0};
  if (!bki_is_finite(value.x + value.y)) return;

  const bki_symbol *input = route->sense < 0 ? bki_find_symbol(enemy, column->name) : NULL;
  if ((input ? input->info.value.type : bki_senses[route->sense].type) == BK_TYPE_TRUTH) value.x = value.x != 0;
  uint16_t number = input ? input->slot : enemy->senses[BKI_BANK_BODY][route->sense];
  bki_slot *slot = bki_slots(agent) + number;
  if (number && slot[0].number == value.x && (column->width == 1 || slot[1].number == value.y)) return;

  if (input) {
    slot[0].number = value.x;
    if (column->width == 2) slot[1].number = value.y;
  } else {
    bki_set_sense(world, agent, route->sense, value);
    if (agent->stage) world->changed[index] = true;
  }
  if (input ? input->is_watched : enemy->watches_senses) agent->wake = 0;
}

void bki_take_staged(bk_world *world, uint32_t first, uint32_t end) {
  size_t agent_bytes = world->agent_bytes;
  for (const bki_column *column = world->columns; column != world->columns + world->def.staged_count; column++) {
    const double *values = column->values;
    uint8_t *place = (uint8_t *)bki_agent_at(world, first);
    for (uint32_t i = first; i < end;) {
      // Agents of one type tend to stand together, so the route is looked up once for each run of them.
      uint16_t type = ((bki_agent *)place)->type;
      bki_route route = type == BKI_FREE_TYPE ? (bki_route){0} : column->routes[type];
      if (!route.slot) {
        if (route.is_needed) take_with_care(world, column, &route, i);
        i++;
        place += agent_bytes;
        continue;
      }
      for (; i < end && ((bki_agent *)place)->type == type; i++, place += agent_bytes) {
        double value = values[i] * route.scale;
        if (bki_is_finite(value)) ((bki_slot *)place)[route.slot].number = value;
      }
    }
  }
}

bk_agent bk_world_next_changed(bk_world *world, bk_agent previous) {
  if (!world) return 0;
  uint32_t first = previous ? bki_index_of(previous) + 1 : 0;
  if (first >= world->state->agent_count) return 0;
  uint8_t *mark = memchr(world->changed + first, true, world->state->agent_count - first);
  if (!mark) return 0;
  *mark = false;
  uint32_t index = (uint32_t)(mark - world->changed);
  return bki_id_of(bki_agent_at(world, index), index);
}
