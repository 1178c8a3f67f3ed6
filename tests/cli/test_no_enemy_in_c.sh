#!/usr/bin/env bash
# No C source of the library or the tools names an enemy of the standard library.
# shellcheck source=/dev/null
source "$(dirname "$0")/harness.sh"

names=$(sed -n 's/^enemy \([A-Za-z]*\).*/\1/p' "$ROOT"/std/*.boss | paste -s -d '|' -)
[[ $names == *Duelist* ]] || give_up "found no names to look for"
# Comments may use a name as an example.
if grep -rnEiw --include='*.c' --include='*.h' "$names" "$ROOT/src" "$ROOT/include" "$ROOT/tools" |
  sed 's|//.*||' | grep -Eiw "$names"; then
  give_up "these lines name an enemy"
fi
