# shellcheck shell=bash
# Sourced by each test script, whose one argument is the bosskit command. Tests run in an empty folder of their own.
set -euo pipefail

command=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
export ROOT
# A sanitizer's report must not pass for the tool's own exit code 1.
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
last_run=""
touch stdout stderr

give_up() {
  echo "FAILED: $1"
  echo "after: bosskit $last_run"
  tail -n 30 stdout stderr
  exit 1
}

# run CODE ARGUMENT...: runs the command, and expects an exit code that matches the pattern CODE.
run() {
  local expected=$1 code=0
  shift
  last_run=$*
  "$command" "$@" >stdout 2>stderr || code=$?
  [[ $code =~ ^($expected)$ ]] || give_up "exit code $code, not $expected"
}

# exits_with CODE ARGUMENT...: as `run`, but the caller says where the output goes.
exits_with() {
  local expected=$1 code=0
  shift
  last_run=$*
  "$command" "$@" 2>stderr || code=$?
  [[ $code =~ ^($expected)$ ]] || give_up "exit code $code, not $expected" >&2
}

# These three take an extended regular expression.
prints() { grep -Eq -- "$1" stdout || give_up "stdout lacks: $1"; }
never_prints() { ! grep -Eq -- "$1" stdout || give_up "stdout has: $1"; }
complains() { grep -Eq -- "$1" stderr || give_up "stderr lacks: $1"; }

# The value of a key at the top level of the JSON just printed.
field() { sed -n "s/^  \"$1\": \"\{0,1\}\([^\",]*\).*/\1/p" stdout; }
same() { [[ -n $1 && $1 == "$2" ]] || give_up "'$1' is not '$2'"; }
differ() { [[ $1 != "$2" ]] || give_up "both are '$1'"; }
