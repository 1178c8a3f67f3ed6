// The rules of docs/designs.md are named as there: "Melee 6".
#ifndef BOSSKIT_TESTS_RULES_H
#define BOSSKIT_TESTS_RULES_H

#include "support/scene.h"

// A part of a rule that a `test` block cannot see, since nobody moves in one.
typedef struct body_check {
  const char *rule;
  const char *enemy;
  bool (*holds)(scene *s, const bk_program *program);
} body_check;

// An edit to a standard enemy that breaks a rule. Every occurrence of `from` becomes `to`.
typedef struct mutation {
  const char *rule;
  const char *from, *to;
} mutation;

// Each ends with a row of nulls.
extern const body_check body_checks[];
extern const mutation mutations[];

#endif
