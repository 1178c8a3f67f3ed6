#!/usr/bin/env bash
# tune makes the standard duelist hard, and then easy. Each result holds on seeds that neither search nor check saw.
# shellcheck source=/dev/null
source "$(dirname "$0")/harness.sh"

for goal in 30% 70%; do
  run '0|1' tune "$ROOT/std/duelist.boss" --bot average --goal win_rate=$goal --vary damage_scale,downtime --out $goal.boss
  if grep -q 'without NLopt' stderr; then exit 77; fi
  prints '^Tuned'
  cat stdout
  run 0 sim $goal.boss --seed 2024 --fights 4000 --no-findings --expect win_rate=$goal
  grep 'win rate' stdout
done
