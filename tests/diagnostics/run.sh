#!/usr/bin/env bash
# Checks that a file gives exactly the diagnostics that its comments state. Usage: run.sh BOSSKIT FILE
#
#   # expect E021 3:7   an error or warning with that code, at that line and column
#   # nearly W001       the file comes close to that warning, and must not get it
#   # says TEXT         TEXT is in a message or its help
#   # with WORDS        the command and its flags, in place of `check`
#   # exits N           the exit status, if it is not 1 for errors and 0 otherwise
set -euo pipefail
bosskit=$1 file=$2

stated() {
  grep -a "^# $1 " "$file" | cut -d ' ' -f 3- || true
}

fail() {
  printf '%s\n\n%s: %s\n' "$output" "$file" "$1" >&2
  exit 1
}

read -r -a words <<<"$(stated with)"
status=0
output=$("$bosskit" "${words[@]:-check}" "$file" 2>&1) || status=$?
expected=$(stated expect | sort)
found=$(sed -n -E 's/^.*:([0-9]+:[0-9]+): (error|warning)\[([EW][0-9]+)\]: .*/\3 \1/p' <<<"$output" | sort)

[[ -n $expected || -n $(stated nearly) ]] || fail "it states no expectation"

# A file about an error need not be free of warnings as well.
expected_status=0
if [[ $expected == E* ]]; then
  expected_status=1
  found=$(grep '^E' <<<"$found" || true)
fi
[[ $found == "$expected" ]] || fail "expected [${expected//$'\n'/, }] but found [${found//$'\n'/, }]"
[[ -z $(stated exits) ]] || expected_status=$(stated exits)
((status == expected_status)) || fail "the exit status is $status, not $expected_status"

# The quoted source lines are left out, so that a file cannot satisfy itself.
messages=$(grep -E '(error|warning)\[|^ *help: ' <<<"$output" | sed -E 's/^.*(error|warning)\[//' || true)
while read -r text; do
  [[ $messages == *"$text"* ]] || fail "no message says: $text"
done < <(stated says)
