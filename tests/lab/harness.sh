# shellcheck shell=bash
# Adds to the command line's harness what the lab's tests share.
# shellcheck source=/dev/null
source "$(dirname "${BASH_SOURCE[0]}")/../cli/harness.sh"

# shellcheck disable=SC2154 # The other harness sets it.
export BOSSKIT=$command
cp "$ROOT/tests/lab/coin.boss" .

# Expects a jq condition to hold of the JSON just printed.
holds() { jq -e "$@" stdout >/dev/null || give_up "this does not hold: $*"; }

refuses() {
  run "$1" "${@:3}"
  complains "$2"
}
