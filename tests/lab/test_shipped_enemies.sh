#!/usr/bin/env bash
# No enemy of std/ and no fight of bosses/ raises a finding.
# shellcheck source=/dev/null
source "$(dirname "$0")/harness.sh"

run 0 sim "$ROOT"/bosses/*.boss --fights 100 --expect findings=0
for file in "$ROOT"/std/*.boss; do
  # Retro is a template, which has no attack until a child gives it one.
  mapfile -t enemies < <(sed -n '/^enemy Retro /d; s/^enemy \([A-Za-z]*\).*/\1/p' "$file")
  for enemy in "${enemies[@]}"; do run 0 sim "$file" --enemy "$enemy" --fights 100 --expect findings=0; done
done
