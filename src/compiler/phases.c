// Finds the share of health at which a state begins, so that a game can mark phases on a health bar.
#include "compiler/ir.h"

// The X of `health < X` or `health <= X`, where X is a constant or a param, or else zero.
static double health_limit(const bki_expr *condition) {
  if (condition->kind != BKI_EXPR_LESS && condition->kind != BKI_EXPR_AT_MOST) return 0;
  const bki_expr *sense = condition->operands[0];
  const bki_expr *limit = condition->operands[1];
  if (sense->kind != BKI_EXPR_SENSE || sense->index != BKI_SENSE_HEALTH) return 0;
  if (limit->kind == BKI_EXPR_PARAM) return limit->decl->value.x;
  return limit->kind == BKI_EXPR_CONSTANT ? limit->value.x : 0;
}

static bool goes_to(const bki_stmt *body, const bki_decl *state) {
  for (; body; body = body->next) {
    if (body->kind == BKI_STMT_GOTO && body->decl == state) return true;
  }
  return false;
}

static double highest_limit(const bki_decl *holder, const bki_decl *state, double highest) {
  for (const bki_reaction *reaction = holder->reactions; reaction; reaction = reaction->next) {
    if (reaction->trigger != BKI_ON_WHEN || !goes_to(reaction->body, state)) continue;
    double share = health_limit(reaction->condition);
    if (share > highest && share < 1) highest = share;
  }
  return highest;
}

double bki_phase_share(const bki_unit *unit, const bki_decl *state) {
  double highest = highest_limit(unit->brain, state, 0);
  for (const bki_decl *decl = unit->decls; decl; decl = decl->next) highest = highest_limit(decl, state, highest);
  return highest;
}
