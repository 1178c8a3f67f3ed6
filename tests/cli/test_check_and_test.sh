#!/usr/bin/env bash
# The check and test commands.
# shellcheck source=/dev/null
source "$(dirname "$0")/harness.sh"

run 0 check "$ROOT"/std/*.boss "$ROOT"/std/bots/*.boss
prints ': 0 errors, 0 warnings$'

echo 'enemy Ogre { move slam; brain { slamm } }' >typo.boss
run 1 check typo.boss --json
complains '^typo.boss:1:33: error\[E[0-9]+\]'
prints '"column": 33'

cat >counter.boss <<'BOSS'
enemy Counter {
  param step = 1
  var count = 0
  brain { count += step; wait 1s }
}
test "it counts" for Counter { wait 2.5s; expect count == 3 }
BOSS
run 0 test counter.boss
same "$(tail -n 1 stdout)" '1 passed, 0 failed'
run 1 test counter.boss --set step=2
prints '^FAIL  it counts'
prints 'counter.boss:6:[0-9]+: at 2.50s, this is false: count == 3'
prints '^ +count is 6$'
same "$(tail -n 1 stdout)" '0 passed, 1 failed'
run 1 test counter.boss --set step=2 --json
same "$(field failed)" 1
prints '"value": 6'

cat >endings.boss <<'BOSS'
use "counter"
test "a statement fails" for Counter { timeout 1s { wait until count > 50 } }
test "it never ends" for Counter { wait }
BOSS
run 1 test endings.boss counter.boss
prints 'endings.boss:2:.*this statement failed'
prints 'still running after an hour'
same "$(tail -n 1 stdout)" '1 passed, 2 failed'
run 1 test endings.boss counter.boss --set step=2 --json
same "$(jq -r '[.tests[].failure.reason] | join(" ")' stdout)" 'statement_failed timed_out expect_false'
run 1 test typo.boss counter.boss
same "$(tail -n 1 stdout)" '1 passed, 0 failed'

# A setting for a parent is as if it were written there, and one for the child itself takes its place.
cat >family.boss <<'BOSS'
enemy Twin { param power = 10; param reach = 2; power = 12; brain { wait } }
enemy Big : Twin { power = power * 2; reach = 3 }
test "big" for Big { expect power + reach < 0 }
BOSS
values_with() {
  run 1 test family.boss --json "$@"
  jq -c '[.tests[0].failure.values[1:][].value]' stdout
}
same "$(values_with --set Twin.power=20 --set Twin.reach=9)" '[40,3]'
same "$(values_with --set 'Twin.power=power+1' --set 'Big.power=power+1')" '[25,3]'
same "$(values_with --set 'power=power+1')" '[25,3]'
