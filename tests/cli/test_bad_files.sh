#!/usr/bin/env bash
# A missing, empty, binary or cut-off file gets an error that names it, from every command.
# shellcheck source=/dev/null
source "$(dirname "$0")/harness.sh"

mkdir folder.boss
: >empty.boss
head -c 4000 "$1" >binary.boss
printf 'enemy Half {\n  brain {\n    wait 1' >cut.boss
cp "$ROOT/std/duelist.boss" good.boss

for name in check test trace sim; do
  run 1 "$name" missing.boss
  complains "cannot read 'missing.boss': No such file"
  run 1 "$name" folder.boss
  complains "cannot read 'folder.boss': it is a folder"
  run 1 "$name" empty.boss
  complains '^empty.boss:.*error.*empty'
  run 1 "$name" binary.boss
  complains '^binary.boss:.*error.*text'
  run 1 "$name" cut.boss
  complains '^cut.boss:[0-9]+:[0-9]+: error\[E[0-9]+\]'
done

for file in missing.boss empty.boss binary.boss cut.boss; do
  run 1 sim good.boss --bot "$file"
  complains "$file"
  run 1 sim good.boss --player "$file"
  complains "$file"
done
run 1 sim good.boss --bot good.boss
complains 'good.boss declares no bot'
run 1 sim good.boss --player good.boss
complains 'good.boss declares no player'
run 1 sim "$ROOT/std/player.boss"
complains 'nothing to fight'

truncate -s 8G vast.boss
run 1 check vast.boss
complains "cannot read 'vast.boss': File too large"

# A used file that is there but cannot be read does not give way to the standard library's of that name.
printf 'use "melee"\nenemy Mine {}\n' >mine.boss
run 0 check mine.boss
ln -s melee.boss melee.boss
run 1 check mine.boss
complains "cannot read 'melee.boss': Too many levels"
rm melee.boss

# A file cut between two declarations is still a good file.
size=$(wc -c <good.boss)
for ((length = 1; length < size; length += 53)); do
  head -c "$length" good.boss >cut.boss
  run '0|1' sim cut.boss --fights 1
  grep -q 'win rate' stdout || complains 'cut.boss'
done

run 1 check good.boss missing.boss --json
same "$(field errors)" 1
