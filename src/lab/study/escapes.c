// Finds attacks that no input avoids, by rewinding to the start of one and trying every simple answer.
//
// A bot cannot be told to let go of the controls, so its fight is mirrored, press for press, in an arena that is
// played by hand. That arena is the one that is rewound.
#include "lab/study/study.h"

#include <stdlib.h>
#include <string.h>

#define PILOT_FIGHTS 6 // A move is searched only if it hurts nearly every time in these.
#define HURTING_SHARE 0.9
#define FEWEST_TRIALS 3 // One use may catch the player at a bad moment, so several must all be hopeless.
#define MOST_TRIALS 6
#define LONGEST_ATTACK 10 // Seconds.
#define PRESSES_A_SECOND 20
#define WAYS 8
#define MOST_SHAPES 256

typedef struct search {
  arena *by_bot, *by_hand;
  void *snapshot;
  bk_name enemy, move;
  uint32_t attacker; // Its number.
  int trials;
  uint64_t first_seed;
} search;

// The stick is held one way throughout. The button is pressed once, or held from then on if it is the block.
typedef struct plan {
  bk_vec2 stick;
  uint32_t button;
  int32_t press_at;
} plan;

static bool is_the_attack(const search *self, arena_who who, bk_name move) {
  return who.number == self->attacker && move == self->move;
}

static bool has_hurt(const search *self) {
  int count = 0;
  const arena_happening *happenings = arena_happenings(self->by_hand, &count);
  for (const arena_happening *it = happenings; it < happenings + count; it++) {
    bool is_wound = it->kind == ARENA_LANDED && it->other.slot == ARENA_PLAYER_SLOT && it->amount > 0;
    if (is_wound && is_the_attack(self, it->actor, it->move)) return true;
  }
  return false;
}

// The fighter that began the move on the last tick, or nobody.
static arena_who who_began(const search *self) {
  int count = 0;
  const arena_happening *happenings = arena_happenings(self->by_hand, &count);
  for (const arena_happening *it = happenings; it < happenings + count; it++) {
    bool is_start = it->kind == ARENA_EVENT && it->event.kind == BK_EVENT_MOVE_BEGAN && it->event.name == self->move;
    if (is_start && it->actor.enemy == self->enemy) return it->actor;
  }
  return (arena_who){.slot = ARENA_NOBODY};
}

static bool is_still_coming(const search *self) {
  arena_view view = arena_look(self->by_hand);
  for (const arena_body *body = view.bodies; body < view.bodies + view.body_count; body++) {
    if (body->is_alive && is_the_attack(self, body->who, body->intent.move)) return true;
  }
  for (const arena_shot *shot = view.shots; shot < view.shots + view.shot_count; shot++) {
    if (is_the_attack(self, shot->blow.attacker, shot->blow.move)) return true;
  }
  arena_shape shapes[MOST_SHAPES];
  for (int i = arena_shapes(self->by_hand, shapes, MOST_SHAPES) - 1; i >= 0; i--) {
    if (is_the_attack(self, shapes[i].attacker, shapes[i].move)) return true;
  }
  return false;
}

static void rewind_fight(const search *self) {
  memcpy(self->by_hand, self->snapshot, arena_snapshot_size(self->by_hand));
}

// The tick of the plan on which the player is hurt, or -1 if it gets away. A second use of the move ends the first.
static int32_t try_plan(const search *self, plan answer) {
  rewind_fight(self);
  int32_t limit = LONGEST_ATTACK * arena_look(self->by_hand).status->tick_rate;
  for (int32_t tick = 0; tick < limit; tick++) {
    bool is_down = answer.button == ARENA_BUTTON_BLOCK ? tick >= answer.press_at : tick == answer.press_at;
    arena_controls controls = {.stick = answer.stick, .buttons = is_down ? answer.button : 0};
    arena_outcome outcome = arena_step(self->by_hand, &controls);
    if (has_hurt(self)) return tick;
    if (outcome != ARENA_FIGHTING || !is_still_coming(self) || who_began(self).number == self->attacker) break;
  }
  return -1;
}

static bool can_escape(const search *self) {
  static const uint32_t buttons[] = {ARENA_BUTTON_BLOCK, ARENA_BUTTON_DODGE, ARENA_BUTTON_PARRY, ARENA_BUTTON_LIGHT,
                                     ARENA_BUTTON_HEAVY};
  int32_t rate = arena_look(self->by_hand).status->tick_rate;
  int32_t stride = rate > PRESSES_A_SECOND ? rate / PRESSES_A_SECOND : 1;
  for (int way = 0; way <= WAYS; way++) {
    bk_vec2 stick = way == 0 ? (bk_vec2){0, 0} : bk_direction_of(360.0 * way / WAYS);
    int32_t hurt_at = try_plan(self, (plan){stick, 0, 0});
    if (hurt_at < 0) return true;
    for (size_t i = 0; i < sizeof buttons / sizeof *buttons; i++) {
      for (int32_t tick = hurt_at; tick >= 0; tick -= stride) {
        if (try_plan(self, (plan){stick, buttons[i], tick}) < 0) return true;
      }
    }
  }
  return false;
}

static bk_vec2 input_of(const arena *fight, const char *name) {
  bk_value value = {.x = 0, .y = 0};
  (void)bk_agent_get(arena_world(fight), arena_look(fight).bodies[ARENA_PLAYER_SLOT].agent, bk_name_of(name), &value);
  return (bk_vec2){value.x, value.y};
}

static arena_controls controls_of_bot(const arena *fight) {
  static const char *const buttons[ARENA_BUTTON_COUNT] = {"light", "heavy", "fire", "block", "parry", "dodge", "drink"};
  arena_controls controls = {input_of(fight, "stick"), input_of(fight, "look"), 0};
  for (unsigned i = 0; i < ARENA_BUTTON_COUNT; i++)
    controls.buttons |= (uint32_t)(input_of(fight, buttons[i]).x != 0) << i;
  return controls;
}

// Returns true as soon as one use of the move in this fight can be escaped.
static bool search_fight(search *self, uint64_t seed) {
  arena_reset(self->by_bot, seed);
  arena_reset(self->by_hand, seed);
  while (self->trials < MOST_TRIALS && arena_step(self->by_bot, NULL) == ARENA_FIGHTING) {
    arena_controls controls = controls_of_bot(self->by_bot);
    if (arena_step(self->by_hand, &controls) != ARENA_FIGHTING) break;
    self->attacker = who_began(self).number;
    // A move that hurts on its very first tick has a short windup, which is another finding.
    if (self->attacker == 0 || has_hurt(self)) continue;
    memcpy(self->snapshot, self->by_hand, arena_snapshot_size(self->by_hand));
    if (can_escape(self)) return true;
    rewind_fight(self);
    if (self->trials++ == 0) self->first_seed = seed;
  }
  return false;
}

static void judge_move(search *self, const lab_detail *pilot, int32_t row, uint64_t seed, json_t *findings) {
  const lab_move_detail *move = &pilot->moves[row];
  if (move->hurting_uses < FEWEST_TRIALS || (double)move->hurting_uses < HURTING_SHARE * (double)move->windup.chances) {
    return;
  }
  self->enemy = pilot->stats->rows[row].enemy;
  self->move = pilot->stats->rows[row].move;
  self->trials = 0;
  for (uint64_t fight = 0; fight < PILOT_FIGHTS; fight++) {
    if (search_fight(self, lab_fight_seed(seed, fight))) return;
  }
  if (self->trials < FEWEST_TRIALS) return;
  const bk_program *program = pilot->match->program;
  json_t *where = lab_json_placed(json_object(), move->place);
  lab_add_finding(
      findings, "unavoidable", where, (int64_t)self->first_seed, bk_program_text(program, pilot->match->def.player),
      json_sprintf("No input avoids %s's %s. In each of %d uses it hurt the player whichever way it ran, and "
                   "whenever it dodged, blocked, parried or struck first. Shrink it or shorten it.",
                   bk_program_text(program, self->enemy), bk_program_text(program, self->move), self->trials));
  json_decref(where);
}

bool lab_find_unavoidable(const lab_match *match, const lab_match *by_hand, uint64_t seed, json_t *findings) {
  lab_detail *pilot = lab_detail_new(match);
  search self = {.by_hand = lab_arena_new(by_hand, seed)};
  self.snapshot = self.by_hand ? malloc(arena_snapshot_size(self.by_hand)) : NULL;
  bool has_memory = pilot && self.snapshot;
  if (has_memory) {
    self.by_bot = pilot->fight;
    for (uint64_t fight = 0; fight < PILOT_FIGHTS; fight++) lab_detail_play(pilot, lab_fight_seed(seed, fight));
    for (int32_t row = 0; row < pilot->stats->row_count; row++) judge_move(&self, pilot, row, seed, findings);
  }
  free(self.snapshot);
  free(self.by_hand);
  lab_detail_free(pilot);
  return has_memory;
}
