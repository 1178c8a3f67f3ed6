#!/usr/bin/env bash
# Compares a runner's output, on standard input, with scenario.expected. Languages print numbers differently, so those
# are compared by value, and exactly.
set -euo pipefail

awk -v expected="$(dirname "$0")/scenario.expected" '
  function is_number(word) { return word ~ /^-?[0-9.]+([eE][-+]?[0-9]+)?$/ }
  function differ(line, wanted) {
    printf "scenario.expected:%d differs\n  expected: %s\n  got:      %s\n", line, wanted, $0 >"/dev/stderr"
    failed = 1
    exit 1
  }
  {
    sub(/\r$/, "")
    if ((getline wanted <expected) <= 0) differ(NR, "the end")
    if (split(wanted, words, " ") != NF) differ(NR, wanted)
    for (i = 1; i <= NF; i++) {
      if (is_number($i) && is_number(words[i]) ? $i + 0 != words[i] + 0 : $i "" != words[i] "") differ(NR, wanted)
    }
  }
  END {
    if (failed) exit 1
    $0 = "the end"
    if ((getline wanted <expected) > 0 || NR == 0) differ(NR + 1, wanted)
    print "the scenario matches, " NR " lines"
  }'
