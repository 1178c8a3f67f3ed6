// What a death leaves undone. The agent stops before any `when` is looked at, and leaves its states only for a `dying`
// block.
#include "compiler/lint/study.h"

static const bki_stmt_kind any_goto = BKI_STMT_GOTO;

// A handler that a death would skip.
typedef struct skipped {
  const bki_decl *state;
  const bki_reaction *reaction;
  const bki_stmt *message; // What it would have sent.
} skipped;

// A text such as "Stand back!" is only said, and tells the game to do nothing.
static bool is_speech(const char *text) {
  return !*text || strpbrk(text, " !?,'") || text[strlen(text) - 1] == '.';
}

static bool is_spawn_that_outlives(bki_study *study, const bki_stmt *stmt, const void *unused) {
  (void)unused;
  if (stmt->event != BK_EVENT_SPAWN) return false;
  for (const bki_ast *add = bki_find_enemy_named(study, stmt->name); add; add = bki_parent_of(study, add)) {
    if (bki_mentions(study, add->body, bk_name_of("has_owner"), 0) ||
        bki_mentions(study, add->body, bk_name_of("dies_with_owner"), 0))
      return false;
  }
  return true;
}

static bool is_same_message(bki_study *study, const bki_stmt *stmt, const void *wanted) {
  (void)study;
  const bki_stmt *message = wanted;
  return stmt->event == message->event && (stmt->name == message->name || stmt->event != BK_EVENT_EMIT);
}

// Whether a statement of an `on died` sends the message, or goes where the skipped handler or another will.
static bool makes_up_for(bki_study *study, const bki_stmt *stmt, const void *wanted) {
  const skipped *it = wanted;
  if (stmt->kind != BKI_STMT_GOTO) return is_same_message(study, stmt, it->message);
  bool stays_in = bki_is_within(stmt->decl, it->state);
  if (it->reaction->trigger == BKI_ON_WHEN ? stays_in : !stays_in || stmt->decl == it->state) return true;
  for (const bki_reaction *reaction = stmt->decl->reactions; reaction; reaction = reaction->next) {
    if (bki_find_running(study, reaction->body, is_same_message, it->message)) return true;
  }
  return bki_find_running(study, stmt->decl->body, is_same_message, it->message) != NULL;
}

static bool may_be_active_together(const bki_decl *a, const bki_decl *b) {
  return bki_is_within(a, b) || bki_is_within(b, a);
}

// Looks in every `on died` that may be listening while that state is active.
static bool death_does(bki_study *study, const bki_decl *active, bki_matcher *matches, const void *wanted) {
  for (const bki_decl *state = NULL; (state = bki_next_state(study, state)) != NULL && bki_study_goes_on(study);) {
    if (!may_be_active_together(active, state)) continue;
    for (const bki_reaction *reaction = state->reactions; reaction; reaction = reaction->next) {
      if (bki_handles_death(reaction) && bki_find_running(study, reaction->body, matches, wanted)) return true;
    }
  }
  return false;
}

// A threshold that changes the enemy itself is a change of phase, and what it emits only announces that.
static bool changes_itself(bki_study *study, const bki_stmt *stmt, const void *unused) {
  (void)study, (void)unused;
  if (stmt->kind == BKI_STMT_SEND)
    return stmt->event != BK_EVENT_EMIT && stmt->event != BKI_MAIL_TO_OWNER && stmt->event != BKI_MAIL_TO_SPAWNS &&
           stmt->event != BKI_MAIL_TO_TEAM;
  return stmt->kind == BKI_STMT_GOTO || stmt->kind == BKI_STMT_INTERRUPT || stmt->kind == BKI_STMT_ASSIGN;
}

static bool would_be_missed(bki_study *study, const skipped *it) {
  const bki_stmt *stmt = it->message;
  if (stmt->event == BKI_MAIL_TO_SPAWNS) return bki_find_written(study, is_spawn_that_outlives, NULL) != NULL;
  if (stmt->event != BK_EVENT_EMIT) return stmt->event == BKI_MAIL_TO_OWNER || stmt->event == BKI_MAIL_TO_TEAM;
  const char *text = bki_spell(study->compiler, stmt->name);
  if (is_speech(text)) return false;
  if (it->reaction->trigger == BKI_ON_EXIT) return true;
  // At a threshold, one word such as "roar" is a cue that a corpse has no use for, and "open_portal" is an order.
  return strpbrk(text, "_.:/-") && !bki_find_running(study, it->reaction->body, changes_itself, NULL);
}

static bki_turn warn_of_message(bki_walker *walk, const bki_stmt *stmt) {
  bki_study *study = walk->study;
  bki_compiler *compiler = study->compiler;
  const skipped it = {walk->state, walk->reaction, stmt};
  if (stmt->kind == BKI_STMT_INTERRUPT) return BKI_TURN_PAST;
  if (!would_be_missed(study, &it) || death_does(study, it.state, makes_up_for, &it)) return BKI_TURN_IN;
  const bki_decl *dying = study->unit->dying;
  if (dying && bki_find_running(study, dying->body, is_same_message, stmt)) return BKI_TURN_IN;
  const char *name = bki_spell(compiler, stmt->name);
  const char *whom = stmt->event == BKI_MAIL_TO_OWNER ? "owner" : "spawns";
  if (stmt->event == BKI_MAIL_TO_TEAM) whom = "team";
  bool is_exit = it.reaction->trigger == BKI_ON_EXIT;
  bki_report(compiler, BKI_CODE_SKIPPED_BY_DEATH, stmt->at, "%s, and then '%s' is never sent",
             is_exit ? "a death skips 'on exit'" : "a killing blow skips this 'when'", name);
  const char *or_dying = is_exit ? "; or give the enemy 'dying { }', before which its states exit" : "";
  if (stmt->event != BK_EVENT_EMIT) {
    bki_help(compiler, "beside this handler, add 'on died { raise %s to %s }'%s", name, whom, or_dying);
  } else if (is_exit) {
    bki_help(compiler, "beside this handler, add 'on died { emit(\"%s\") }'%s", name, or_dying);
  } else {
    bki_help(compiler, "beside this handler, add 'on died { if uses(\"%s\") == 0 { emit(\"%s\") } }'", name, name);
  }
  return BKI_TURN_IN;
}

static void warn_of_messages(bki_study *study, const bki_decl *state, const bki_reaction *reaction) {
  bki_walker walk = {.study = study, .visit = warn_of_message, .state = state, .reaction = reaction};
  bki_walk_block(&walk, reaction->body);
}

static bool may_be_true_at(bki_study *study, const bki_expr *condition, double health, double hp) {
  study->fact_count = 0;
  bki_suppose_sense(study, BKI_SENSE_HEALTH, health, health);
  bki_suppose_sense(study, BKI_SENSE_HP, hp, hp);
  return bki_may_be_true(study, condition);
}

static void warn_of_threshold(bki_study *study, const bki_decl *state, const bki_reaction *reaction) {
  const bki_decl *max_hp = study->unit->decls; // The first of the built-ins.
  if (may_be_true_at(study, reaction->condition, 1, max_hp->value.x)) return;
  if (!may_be_true_at(study, reaction->condition, 0, 0)) return;
  bki_suppose_health(study, true);
  bool needs_death = !bki_may_be_true(study, reaction->condition);
  bki_suppose_health(study, false);
  if (!needs_death) {
    warn_of_messages(study, state, reaction);
  } else if (!death_does(study, study->unit->brain, bki_is_of_kind, &any_goto)) {
    bki_report(study->compiler, BKI_CODE_SKIPPED_BY_DEATH, reaction->at,
               "this never runs, since an enemy with no hp stops before any 'when' is looked at");
    bki_help(study->compiler,
             "write 'on died' in place of 'when' and its condition, or 'dying' if the block is to take time");
  }
}

// An event that it sends to itself would come on the next tick.
static void warn_of_last_words(bki_study *study, const bki_stmt *list) {
  for (const bki_stmt *stmt = list; stmt; stmt = stmt->next) {
    if (stmt->kind != BKI_STMT_SEND || stmt->event != BKI_MAIL_TO_SELF) continue;
    const char *name = bki_spell(study->compiler, stmt->name);
    bki_report(study->compiler, BKI_CODE_SKIPPED_BY_DEATH, stmt->at,
               "this sends '%s' only to the enemy itself, which is dead by then", name);
    bki_help(study->compiler, "to tell the others, write 'raise %s to team', or 'to owner' or 'to spawns'", name);
  }
}

void bki_warn_of_loose_ends(bki_study *study) {
  if (study->unit->dying) warn_of_last_words(study, study->unit->dying->body);
  for (const bki_decl *state = NULL; (state = bki_next_state(study, state)) != NULL;) {
    for (const bki_reaction *reaction = state->reactions; reaction; reaction = reaction->next) {
      study->fact_count = 0;
      if (bki_handles_death(reaction) && !death_does(study, state, bki_is_of_kind, &any_goto))
        warn_of_last_words(study, reaction->body);
      if (reaction->trigger == BKI_ON_WHEN) warn_of_threshold(study, state, reaction);
      if (reaction->trigger != BKI_ON_EXIT || study->unit->dying) continue;
      bki_suppose_health(study, false);
      if (bki_may_be_true(study, reaction->condition)) warn_of_messages(study, state, reaction);
    }
  }
}
