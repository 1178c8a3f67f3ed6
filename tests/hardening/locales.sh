#!/usr/bin/env bash
# A decimal comma, or the Turkish pairs of dotted and dotless i, change nothing that the library or the commands give.
# The arguments are the bosskit command and localised_host.
# shellcheck source=/dev/null
source "$(dirname "$0")/../cli/harness.sh"
bosskit=$1 host=$2

mkdir locales
localedef -i de_DE -f UTF-8 locales/de_DE.UTF-8
localedef -i tr_TR -f ISO-8859-9 locales/tr_TR.ISO-8859-9
tr '[:lower:]' '[:upper:]' <"$ROOT/tests/compatibility/frozen.boss" >SHOUTED.BOSS
printf 'USE "DUELIST"\nENEMY IVAN : DUELIST { RADIUS = 0.75 }\n' >heir.boss
cp "$ROOT/tests/lab/coin.boss" .

# Prints what the command says and writes, and its exit code.
show() {
  local code=0
  rm -f written
  LC_ALL=$locale "$bosskit" "$@" 2>&1 || code=$?
  [[ ! -e written ]] || cat written
  echo "exit $code"
}

use_every_command() {
  local few=(--fights 4 --set POWER=12.5)
  show check "$ROOT"/tests/diagnostics/W00*.boss --json
  show test SHOUTED.BOSS
  show trace SHOUTED.BOSS --why --at HEALTH=45.5% --record written
  show odds SHOUTED.BOSS --enemy WARDEN
  show graph SHOUTED.BOSS --enemy WARDEN
  show sim heir.boss --enemy ivan --bot IDLE --fights 2 --no-findings
  show sim SHOUTED.BOSS "${few[@]}" --no-findings --csv --expect 'length > 0.5s'
  show sim coin.boss --fights 4 --json --report written
  show merge "$ROOT"/tests/lab/shards/v1-?.json --json
  show compare SHOUTED.BOSS SHOUTED.BOSS "${few[@]}"
  show sweep coin.boss --vary pause=0.15s..0.45s --steps 2 --fights 4 --csv
  show tune coin.boss --bot idle --goal 'length in 0.4s..0.5s' --vary pause --fights 100 --out written
}

export LOCPATH=$PWD/locales
while read -r locale half_and_small_i; do
  LC_ALL=$locale "$host" SHOUTED.BOSS heir.boss "$ROOT"/{std,bosses,tests/diagnostics,tests/language}/*.boss \
    >"$locale.library" 2>stderr || give_up "the host failed in $locale"
  same "$(cat stderr)" "$half_and_small_i"
  diff C.library "$locale.library" >stdout || give_up "the library differs in $locale"
  use_every_command >"$locale.commands"
  diff --text C.commands "$locale.commands" >stdout || give_up "the commands differ in $locale"
done <<'EOF_LOCALES'
C 0.5 69
de_DE.UTF-8 0,5 69
tr_TR.ISO-8859-9 0,5 fd
EOF_LOCALES

# Equal failures would prove nothing.
same "$(grep -A 1 -E '^(SHOUTED.BOSS|heir.boss): ' C.library | grep -c error)" 0
same "$(grep -ac 'exit 0$' C.commands)" 12
