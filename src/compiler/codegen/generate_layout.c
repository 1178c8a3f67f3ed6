// Where everything that an agent remembers goes, and the tables through which the game finds it by name.
#include "compiler/codegen/generator.h"

static void lay_out_sense(bki_generator *g, int bank, int sense) {
  bki_enemy *enemy = g->enemy;
  const bki_sense_info *info = &bki_senses[sense];
  uint64_t key = bki_combine(bk_name_of(info->entry.name), (uint64_t)bank);
  enemy->senses[bank][sense] = bki_take_slots(g, bki_slots_of(info->type), BKI_MEMORY_SENSE, key);
  enemy->senses_owner[bank] |= bki_body_of(sense) == BKI_SENSE_OWNER;
  enemy->senses_rarely |= bki_sense_is(sense, BKI_IS_RARE);
  enemy->senses_commonly[bank] &= bki_is_common_sense(sense);
  bki_set_initial(g, enemy->senses[bank][sense], info->initial);
}

static void lay_out_bank(bki_generator *g, int bank) {
  static const int pose[] = {BKI_SENSE_POSITION,
                             BKI_SENSE_FACING,
                             BKI_SENSE_TARGET + BKI_FIELD_POSITION,
                             BKI_SENSE_TARGET + BKI_FIELD_DISTANCE,
                             BKI_SENSE_TARGET + BKI_FIELD_BEARING,
                             BKI_SENSE_TARGET + BKI_FIELD_PRESENT};
  const bool *reads = g->unit->reads_sense[bank];
  bool keeps_all = bank == BKI_BANK_BODY && g->unit->role == BK_ROLE_TEST;
  bool has_pose = keeps_all || reads[BKI_SENSE_POSITION];
  g->enemy->senses_commonly[bank] = has_pose;
  for (int field = 0; field < BKI_FIELD_COUNT; field++) g->enemy->senses_target |= reads[BKI_SENSE_TARGET + field];
  for (size_t i = 0; has_pose && i < sizeof pose / sizeof pose[0]; i++) lay_out_sense(g, bank, pose[i]);
  for (int sense = 0; sense < BKI_SENSE_COUNT; sense++) {
    if ((keeps_all || reads[sense]) && !g->enemy->senses[bank][sense]) lay_out_sense(g, bank, sense);
  }
}

static void lay_out_senses(bki_generator *g) {
  bki_unit *unit = g->unit;
  // `home` is kept even if it is not read, since a reload could never get it back.
  unit->reads_sense[BKI_BANK_BODY][BKI_SENSE_HP] = unit->reads_sense[BKI_BANK_BODY][BKI_SENSE_HOME] = !unit->is_shot;
  for (int bank = 0; bank < BKI_BANK_COUNT; bank++) lay_out_bank(g, bank);
  for (bki_watch *tag = unit->tags.items; tag && tag < unit->tags.items + unit->tags.count; tag++) {
    if (tag->body == BKI_OWN_BODY) continue;
    g->enemy->senses_commonly[tag->bank] = false;
    bool is_owners = tag->body == BKI_SENSE_OWNER;
    tag->slot = bki_take_slots(g, 1, BKI_MEMORY_DOING, bki_combine(tag->name, tag->bank * 2U + is_owners));
  }
  for (uint32_t i = 0; i < unit->spawns.count; i++) {
    unit->spawns.items[i].slot = bki_take_slots(g, BKI_SPAWNS_SLOTS, BKI_MEMORY_SPAWNS, unit->spawns.items[i].name);
  }
  for (uint32_t i = 0; i < unit->shot_counts.count; i++) {
    unit->shot_counts.items[i].slot = bki_take_slots(g, 1, BKI_MEMORY_SHOTS, unit->shot_counts.items[i].name);
  }
}

static void lay_out_memory(bki_generator *g, bki_decl *decl, uint64_t key) {
  if (decl->kind == BKI_DECL_METER) {
    decl->generated.slot = bki_take_slots(g, BKI_METER_SLOTS, BKI_MEMORY_METER, key);
    bki_set_initial(g, decl->generated.slot + (uint32_t)BKI_METER_LOWERED, -BKI_INFINITY);
  } else if (decl->kind == BKI_DECL_TIMER) {
    decl->generated.slot = bki_take_slots(g, 1, decl->rate ? BKI_MEMORY_COUNTDOWN : BKI_MEMORY_DEADLINE, key);
    if (g->memories.count && bki_has_rule(&g->compiler->program, BKI_RULE_RELOAD_FITS_TIMERS_AND_METERS))
      g->memories.items[g->memories.count - 1].other_key =
          bki_combine(decl->rate ? BKI_MEMORY_DEADLINE : BKI_MEMORY_COUNTDOWN, key);
  } else {
    decl->generated.slot = bki_take_slots(g, bki_slots_of(decl->type), BKI_MEMORY_VALUE, bki_combine(key, decl->type));
  }
}

// A foe's id arrives in two halves, which the runtime carries as a point and then joins in the first slot.
static bk_type carried_type(const bki_parameter *parameter) {
  return parameter->is_foe ? BK_TYPE_POINT : parameter->type;
}

static void lay_out_event(bki_generator *g, bki_decl *decl, uint64_t key) {
  for (int i = 0; i < decl->parameter_count; i++) {
    bki_parameter *parameter = &decl->parameters[i];
    if (!parameter->is_read) continue;
    uint64_t own_key = bki_combine(bki_combine(key, parameter->name), parameter->type);
    parameter->slot = bki_take_slots(g, bki_slots_of(carried_type(parameter)), BKI_MEMORY_EVENT_ARGUMENT, own_key);
    bki_set_initial(g, parameter->slot, parameter->fallback->value.x);
    if (parameter->type == BK_TYPE_POINT) bki_set_initial(g, parameter->slot + 1U, parameter->fallback->value.y);
  }
}

// They lie together. One that a reload renames in a running move has its default, if that is a constant or a param.
static void lay_out_move_arguments(bki_generator *g, bki_decl *move, uint64_t key) {
  for (int i = 0; i < move->parameter_count; i++) {
    const bki_parameter *parameter = &move->parameters[i];
    uint64_t own_key = bki_combine(bki_combine(key, parameter->name), parameter->type);
    uint16_t slot = bki_take_slots(g, bki_slots_of(parameter->type), BKI_MEMORY_MOVE_ARGUMENT, own_key);
    if (!i) move->generated.slot = slot;
    const bki_expr *fallback = parameter->fallback;
    if (!fallback) continue;
    bk_vec2 value = fallback->kind == BKI_EXPR_PARAM ? fallback->decl->value : fallback->value;
    bki_set_initial(g, slot, value.x);
    if (parameter->type == BK_TYPE_POINT) bki_set_initial(g, slot + 1U, value.y);
  }
}

static void lay_out_whens(bki_generator *g, const bki_decl *state) {
  for (bki_reaction *reaction = state->reactions; reaction; reaction = reaction->next) {
    if (reaction->trigger == BKI_ON_WHEN) reaction->slot = bki_take_slots(g, 1, BKI_MEMORY_WHEN, reaction->key);
  }
}

static void lay_out_declaration(bki_generator *g, bki_decl *decl) {
  bki_enemy *enemy = g->enemy;
  uint64_t key = bki_combine(decl->name, decl->in_driver * 2U + (decl->kind == BKI_DECL_TALLY));
  g->at = decl->at;
  if (decl->checked.has_history) {
    decl->generated.history = bki_take_slots(g, BKI_HISTORY_SLOTS, BKI_MEMORY_HISTORY, key);
    bki_set_initial(g, decl->generated.history + (uint32_t)BKI_HISTORY_ENDED, -BKI_INFINITY);
  }
  bool may_queue = decl->kind == BKI_DECL_MOVE && g->unit->has_branches;
  if (may_queue && decl->checked.has_history && bki_has_rule(&g->compiler->program, BKI_RULE_QUEUED_USES))
    decl->generated.queued = bki_take_slots(g, 1, 0, 0);
  if (decl->kind == BKI_DECL_PARAM) {
    decl->generated.index = enemy->param_count;
    enemy->param_count += (uint32_t)bki_slots_of(decl->type);
    if (g->unit->is_shot) return;
    if (decl->generated.index < BKI_BUILT_IN_PARAMS && enemy->built_in_params) {
      decl->generated.slot = (uint16_t)(enemy->built_in_params + decl->generated.index);
    } else if (decl->checked.is_overridden) {
      decl->generated.slot = bki_take_slots(g, bki_slots_of(decl->type), 0, 0);
    }
  } else if (bki_kind_is(decl->kind, BKI_MEMORIES)) {
    if (!decl->copies) lay_out_memory(g, decl, key);
  } else if (decl->kind == BKI_DECL_EVENT) {
    decl->generated.index = enemy->event_count++;
    lay_out_event(g, decl, key);
  } else if (decl->kind == BKI_DECL_MOVE) {
    lay_out_move_arguments(g, decl, key);
  } else if (decl->kind == BKI_DECL_STATE) {
    decl->generated.index = enemy->state_count++;
    lay_out_whens(g, decl);
  }
}

static bool overrides_built_in_param(const bki_unit *unit) {
  int index = 0;
  for (const bki_decl *decl = unit->decls; decl && index < BKI_BUILT_IN_PARAMS; decl = decl->next) {
    if (decl->checked.is_overridden) return true;
    index += decl->kind == BKI_DECL_PARAM;
  }
  return false;
}

// A shot's params are its own from the moment that it is fired, so they are saved as vars are.
static void lay_out_shot_params(bki_generator *g) {
  if (g->unit->reads_heading) g->enemy->heading = bki_take_slots(g, 1, 0, 0);
  g->enemy->built_in_params = (uint16_t)g->initial.count;
  for (bki_decl *decl = g->unit->decls; decl && !g->compiler->stopped; decl = decl->next) {
    if (decl->kind != BKI_DECL_PARAM) continue;
    lay_out_memory(g, decl, bki_combine(decl->name, 4U + decl->is_built_in));
    bki_set_initial(g, decl->generated.slot, decl->value.x);
    if (decl->type == BK_TYPE_POINT) bki_set_initial(g, decl->generated.slot + 1U, decl->value.y);
  }
}

static bool has_meter(const bki_unit *unit) {
  for (uint32_t i = 0; i < unit->values.count; i++) {
    if (unit->values.items[i]->kind == BKI_DECL_METER) return !unit->is_shot;
  }
  return false;
}

void bki_lay_out_agent(bki_generator *g) {
  bki_unit *unit = g->unit;
  bki_enemy *enemy = g->enemy;
  bki_take_slots(g, BKI_HEADER_SLOTS, 0, 0);
  lay_out_senses(g);
  if (unit->is_shot) {
    lay_out_shot_params(g);
  } else if (overrides_built_in_param(unit)) {
    enemy->built_in_params = bki_take_slots(g, BKI_BUILT_IN_PARAMS, 0, 0);
  }
  int depth = 0;
  lay_out_declaration(g, unit->brain);
  for (bki_decl *decl = unit->decls; decl && !g->compiler->stopped; decl = decl->next) {
    lay_out_declaration(g, decl);
    if (decl->depth > depth) depth = decl->depth;
  }
  bki_lay_out_parts(g);
  for (bki_choose *choose = unit->chooses; choose && !g->compiler->stopped; choose = choose->next)
    bki_lay_out_choose(g, choose);
  for (uint32_t i = 0; i < unit->helds.count; i++) {
    bki_held *held = &unit->helds.items[i];
    held->slot = bki_take_slots(g, 1, BKI_MEMORY_HELD, held->key);
    bki_set_initial(g, held->slot, BKI_INFINITY);
  }
  bki_lay_out_foes(g);
  if (unit->reads_state_time) enemy->entered = bki_take_slots(g, depth + 1, 0, 0);
  if (unit->steers) enemy->steering = bki_take_slots(g, BKI_STEERING_SLOTS, 0, 0);
  if (unit->steers || unit->moves_body || has_meter(unit)) enemy->doze = bki_take_slots(g, BKI_DOZE_SLOTS, 0, 0);
  if (unit->holds) enemy->last_hold = bki_take_slots(g, 1, 0, 0);
  if (unit->driver) enemy->driver_wake = bki_take_slots(g, 1, 0, 0);
  bki_lay_out_moves(g);
  g->temporary = g->most_temporary = g->initial.count;
  enemy->temporaries = (uint16_t)g->temporary;
}

static double in_seconds(const bki_generator *g, const bki_decl *decl, double value) {
  return decl->type == BK_TYPE_DURATION ? value / g->compiler->program.tick_rate : value;
}

static bki_symbol describe_symbol(bki_generator *g, const bki_decl *decl) {
  bki_compiler *compiler = g->compiler;
  bool is_param = decl->kind == BKI_DECL_PARAM;
  bki_span at = is_param ? decl->value_at : decl->at;
  bk_member_info info = {.size = sizeof info,
                         .kind = (bk_member_kind)decl->kind,
                         .text = bki_spell_as_at(compiler, decl->name, decl->at),
                         .place = bki_place_of(compiler, at),
                         .value = {decl->name, decl->type, in_seconds(g, decl, decl->value.x), decl->value.y},
                         .low = in_seconds(g, decl, decl->low),
                         .high = in_seconds(g, decl, decl->high),
                         .is_share = decl->is_share,
                         .parent = decl->parent ? decl->parent->name : 0,
                         .is_built_in = decl->is_built_in};
  bool is_meter = decl->kind == BKI_DECL_METER;
  return (bki_symbol){.info = info,
                      .index = decl->generated.index,
                      .slot = decl->generated.slot,
                      .is_watched = decl->generated.is_watched,
                      .counts_down = decl->kind == BKI_DECL_TIMER && decl->rate,
                      .has_fixed_max = is_meter && bki_is_shared_number(decl->initial),
                      .copies = (uint8_t)decl->copies,
                      .setter = is_meter ? decl->generated.index : 0,
                      .key = decl->key,
                      .button = decl->button};
}

static void describe_event(bki_generator *g, const bki_decl *decl) {
  bki_argument *arguments = bki_allocate(g->lasting, (size_t)decl->parameter_count * sizeof *arguments);
  bki_event_type *event = &g->events[decl->generated.index];
  uint32_t value_count = 0;
  event->name = decl->name;
  event->history = decl->generated.history;
  event->arguments = arguments;
  event->is_heard |= decl->checked.has_history;
  for (int i = 0; i < decl->parameter_count; i++) {
    const bki_parameter *parameter = &decl->parameters[i];
    if (parameter->is_foe && !parameter->is_read) continue;
    if (parameter->is_foe) event->foe = parameter->slot;
    bk_vec2 fallback = parameter->fallback->value;
    arguments[event->argument_count++] =
        (bki_argument){.value = {parameter->name, carried_type(parameter), fallback.x, fallback.y},
                       .is_length = parameter->type == BK_TYPE_POINT,
                       .slot = parameter->slot,
                       .is_gained = parameter->is_gained};
    value_count += (uint32_t)bki_slots_of(carried_type(parameter));
    event->is_heard |= parameter->is_read;
  }
  // Events are raised by name, so a built-in one that this hides goes by another.
  const bki_decl *hidden = decl->parsed.hidden;
  if (hidden && hidden->kind == BKI_DECL_EVENT && bki_gives_way(hidden))
    g->events[hidden->generated.index].name = ~decl->name;
  if (event->is_heard && value_count > g->enemy->queued_value_count) g->enemy->queued_value_count = value_count;
}

// A later name hides an earlier one, as a declaration hides a built-in and a bot's names hide its player's.
void bki_list_symbols(bki_generator *g) {
  bki_enemy *enemy = g->enemy;
  size_t count = 0;
  for (const bki_decl *decl = g->unit->decls; decl; decl = decl->next) count += bki_kind_is(decl->kind, BKI_LISTED);
  bki_symbol *symbols = bki_allocate_array(g->lasting, count, sizeof *symbols);
  double *params = bki_allocate_array(g->lasting, (size_t)enemy->param_count + g->constants.count, sizeof *params);
  bki_map index = {0};
  bki_mark_phases(g->unit);
  for (const bki_decl *decl = g->unit->decls; decl && !g->compiler->stopped; decl = decl->next) {
    if (!bki_kind_is(decl->kind, BKI_LISTED)) continue;
    if (decl->kind == BKI_DECL_PARAM) params[decl->generated.index] = decl->value.x;
    if (decl->kind == BKI_DECL_PARAM && decl->type == BK_TYPE_POINT) params[decl->generated.index + 1] = decl->value.y;
    if (decl->kind == BKI_DECL_EVENT) describe_event(g, decl);
    bki_map_put(g->lasting, &index, decl->name, enemy->symbol_count);
    symbols[enemy->symbol_count++] = describe_symbol(g, decl);
  }
  for (uint32_t i = 0; i < g->constants.count && !g->compiler->stopped; i++)
    params[enemy->param_count++] = g->constants.items[i];
  enemy->symbols = symbols;
  enemy->symbol_index = index.index;
  for (uint32_t i = 0; !g->compiler->stopped && i < count && symbols[i].info.is_built_in; i++) {
    if (bki_find_symbol(enemy, symbols[i].info.value.name) == &symbols[i]) continue;
    const bki_member *row = (const bki_member *)bki_find_entry(BKI_IN(PARAMS), symbols[i].info.value.name);
    symbols[i].is_hidden = row && row->redeclared == BKI_HIDDEN;
  }
  enemy->params = params;
}
