// One tick of a fight: a person's controls, the combat layer's step, and whether it is over.
#include "arena/state.h"

static void set_input(const arena *self, bk_name name, double x, double y) {
  // A game's own player need not have every input, so an unknown name is no error.
  (void)bk_agent_set(self->world, arena_player(self)->agent, (bk_value){.name = name, .x = x, .y = y});
}

static BKI_NOT_INLINE void apply_controls(arena *self, const arena_controls *controls) {
  set_input(self, self->names.stick, controls->stick.x, controls->stick.y);
  set_input(self, self->names.look, controls->look.x, controls->look.y);
  uint32_t changed = controls->buttons ^ self->fight.held_buttons;
  for (unsigned i = 0; i < ARENA_MOST_BUTTONS && self->names.buttons[i]; i++) {
    if (changed >> i & 1U) set_input(self, self->names.buttons[i], controls->buttons >> i & 1U, 0);
  }
  self->fight.held_buttons = controls->buttons;
}

static bk_vec2 work_out(const arena *self, const bki_term *term) {
  if (!term) return (bk_vec2){0, 0};
  if (term->kind == BKI_EXPR_CONSTANT) return (bk_vec2){term->value.x, term->value.y};
  if (term->kind == BKI_EXPR_TIME) return (bk_vec2){self->fight.status.tick, 0};
  if (term->value.name) {
    size_t index = (size_t)bki_find_team_value(self->world, term->value.name, term->value.type);
    return self->world->teams.shown[index * BK_MAX_TEAMS + ARENA_ENEMIES];
  }
  return bki_apply(term->kind, work_out(self, term->operands[0]), work_out(self, term->operands[1]),
                   work_out(self, term->operands[2]));
}

static BKI_NOT_INLINE bool meets_win_condition(const arena *self) {
  return self->fight.status.wave >= self->win.first_wave && work_out(self, self->win.condition).x != 0;
}

// If both sides fall on one tick, the player has lost.
static arena_outcome judge(arena *self) {
  arena_status *status = &self->fight.status;
  if (!arena_player(self)->is_alive) return ARENA_LOST;
  if (self->win.condition && meets_win_condition(self)) return ARENA_WON;
  if (self->combat->fight.teams[ARENA_ENEMIES].health_bars == 0) {
    if (status->wave + 1 < status->wave_count) {
      status->wave++;
      arena_begin_wave(self);
    } else if (!self->win.condition) {
      return ARENA_WON;
    }
  }
  return status->tick >= status->limit_ticks ? ARENA_TIMED_OUT : ARENA_FIGHTING;
}

// A test goes on after the fight is decided, and is told how it went.
static BKI_NOT_INLINE arena_outcome step_on(arena *self) {
  bki_combat *combat = self->combat;
  arena_outcome outcome = self->fight.status.outcome;
  bki_clear_happenings(combat);
  if (!self->def.test) return outcome;
  combat->is_won = outcome == ARENA_WON;
  combat->is_lost = !combat->is_won;
  bk_combat_step(self->world);
  arena_note_counts(self);
  return outcome;
}

static arena_outcome give_verdict(arena *self) {
  arena_note_counts(self);
  return self->fight.status.outcome = judge(self);
}

arena_outcome arena_step(arena *self, const arena_controls *controls) {
  if (self->fight.status.outcome != ARENA_FIGHTING) return step_on(self);
  if (controls) {
    apply_controls(self, controls);
  } else if (self->planner) {
    planner_play(self->planner, &self->mind, self->world, arena_player(self), self->fight.status.seed);
  }
  if (self->combat->happening_count) bki_clear_happenings(self->combat);
  bki_step_combat(self->combat);
  return give_verdict(self);
}

// A planner has its say before every tick. A death is a happening, so only the rest of these can call for a verdict
// after a tick that has none.
arena_outcome arena_step_until(arena *self, int32_t tick) {
  const arena_status *status = &self->fight.status;
  bki_combat *combat = self->combat;
  if (status->outcome != ARENA_FIGHTING || self->planner || self->win.condition || self->world->has_new_params ||
      !combat->fight.teams[ARENA_ENEMIES].health_bars || !arena_player(self)->is_alive || self->def.test ||
      combat->fight.fighter_count > ARENA_MOST_IN_A_LULL)
    return arena_step(self, NULL);
  if (combat->happening_count) bki_clear_happenings(combat);
  arena_run_lull(combat, tick < status->limit_ticks ? tick : status->limit_ticks);
  return give_verdict(self);
}

uint64_t arena_hash(const arena *self) {
  const bki_fight *fight = &self->combat->fight;
  if (bki_has_rule(self->def.program, BKI_RULE_COMBAT_HASH)) return bk_combat_hash(self->world);
  return bki_hash_fighters(self->combat, bki_mix_pair(fight->hash, (uint32_t)fight->tick, self->fight.status.outcome));
}

arena_planning arena_planning_of(const arena *self) {
  if (!self->planner) return (arena_planning){.plays = false};
  planner_abilities found = planner_abilities_of(self->planner);
  return (arena_planning){true, found.can_move, found.can_attack};
}

arena_view arena_look(const arena *self) {
  return (arena_view){&self->fight.status, self->combat->fighters, self->combat->fight.fighter_count,
                      arena_player(self)};
}

const bki_happening *arena_happenings(const arena *self, int *count) {
  *count = self->combat->happening_count;
  return self->combat->happenings;
}
