#!/usr/bin/env bash
# The progress bar, and Ctrl-C.
# shellcheck source=/dev/null
source "$(dirname "$0")/harness.sh"

run 0 sim coin.boss --fights 50
[[ ! -s stderr ]] || give_up "there was progress to see without a terminal"

# The bar shows that the fights have begun, and then the terminal is sent a real Ctrl-C.
press_ctrl_c() {
  for _ in {1..1200}; do
    if grep -Eq '[0-9]+ of 1000000000 fights' screen; then break; fi
    sleep 0.05
  done
  printf '\003'
}
touch screen
code=0
# shellcheck disable=SC2016 # The inner shell expands it.
press_ctrl_c | SHELL=$BASH script --quiet --flush --return screen --command \
  'exec env --default-signal=INT "$BOSSKIT" sim coin.boss --fights 1000000000 --json >stopped' >/dev/null || code=$?
same $code 130
grep -Eq 'Fighting +\[ +\]' screen || give_up "there was no bar"
grep -q 'Stopped after' screen || give_up "it did not say that it stopped"
run 0 sim coin.boss --fights "$(jq .fights stopped)" --json
cmp stopped stdout || give_up "a stopped run is not the same as a shorter one"
