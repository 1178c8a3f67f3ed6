#!/usr/bin/env bash
# A full disk or a closed pipe never passes for success, and spaces or accents in a path change nothing.
# shellcheck source=/dev/null
source "$(dirname "$0")/harness.sh"

cp "$ROOT/tests/compatibility/frozen.boss" good.boss
commands=(
  "--help"
  "check good.boss --json"
  "test good.boss"
  "trace good.boss --why"
  "trace good.boss --json"
  "odds good.boss"
  "graph good.boss"
  "sim good.boss --fights 2 --no-findings"
  "sim good.boss --fights 2 --no-findings --csv"
)

# Descriptor 4 writes to a pipe whose only reader has gone.
mkfifo pipe
exec 3<>pipe
exec 4>pipe
exec 3<&-

for line in "${commands[@]}"; do
  read -ra words <<<"$line"
  if [[ -c /dev/full ]]; then
    exits_with 1 "${words[@]}" >/dev/full
    complains 'cannot write the result: No space left'
  fi
  exits_with '141|1' "${words[@]}" >&4
  (
    trap '' PIPE
    exits_with 1 "${words[@]}" >&4
    complains 'cannot write the result: Broken pipe'
  )
done

# A limit on the size of files stands in for a disk that fills up part way.
for line in "sim good.boss --fights 2 --report kept" "trace good.boss --record kept"; do
  read -ra words <<<"$line"
  echo before >kept
  (
    trap '' XFSZ
    ulimit -f 1
    exits_with 1 "${words[@]}" >/dev/null
    complains "cannot write 'kept'"
  )
  same "$(cat kept*)" before
done

run 0 sim good.boss --fights 3 --json
clean=$(field hash)
folder="mes ennemis/Größe 大"
mkdir -p "$folder"
cp good.boss "$folder/le gardien é.boss"
printf 'use "le gardien é"\nencounter Again { arena 20 by 20; limit 60s; wave { spawn(Warden) } }\n' >"$folder/a b.boss"
run 0 sim "$folder/a b.boss" --fights 3 --json
same "$(field hash)" "$clean"
