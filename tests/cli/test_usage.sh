#!/usr/bin/env bash
# Help, the version, and wrong usage.
# shellcheck source=/dev/null
source "$(dirname "$0")/harness.sh"

run 0 --version
prints '^bosskit [0-9]+\.[0-9]+\.[0-9]+$'
run 2
complains 'Usage: bosskit COMMAND'
run 2 simm
complains "no command 'simm'"

run 0 help sim
prints '^Usage: bosskit sim'
run 0 sim -h
prints '^Usage: bosskit sim'

run 0 --help
mapfile -t commands < <(sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p' stdout)
((${#commands[@]} >= 4)) || give_up "the help lists too few commands"
for name in "${commands[@]}"; do
  run 0 "$name" --help
  prints "^  bosskit $name"
  run 2 "$name" --no-such-option
  complains "no option '--no-such-option'"
done

echo 'enemy Post { param sway = 1 in 0..2; input awake = false; brain { wait } }' >post.boss
refuses() {
  run 2 "${@:2}"
  complains "$1"
  [[ ! -s stdout ]] || give_up "wrong usage printed a result"
}
refuses 'needs FILE' sim
refuses 'one argument too many' trace post.boss post.boss
refuses "no option '--fight'" sim post.boss --fight 3
refuses "no option '--fight=3'" sim --fight=3 post.boss
refuses "no option '--js'" check post.boss --js
run 0 trace --fight=3 post.boss --seed 2 --json
refuses '--seed needs its N' sim post.boss --seed
refuses '--json takes no value' sim post.boss --json=yes
for count in 0 -3 ten 1.5 '' 99999999999999999999; do
  refuses '--fights needs a whole number' sim post.boss --fights "$count"
done
refuses "no bot is named 'clever'.*average.*expert" sim post.boss --bot clever
refuses "no enemy is named 'Pots'; the file has Post" sim post.boss --enemy Pots
refuses "no encounter is named 'Yard'" sim post.boss --encounter Yard
refuses 'not both' sim post.boss --enemy Post --encounter Yard
refuses 'swayy' sim post.boss --set swayy=1
refuses 'sway' sim post.boss --set sway=3
refuses 'a share is wanted' sim "$ROOT/std/melee.boss" --set aggression=3
same "$(grep -c error stderr)" 1
refuses 'leap' trace post.boss --solo leap
refuses "cannot start with 'mood=1'" trace post.boss --at mood=1
refuses 'NAME=VALUE' trace post.boss --at distance
refuses 'needs true or false' trace post.boss --at awake=3
refuses 'share from 0% to 100%' trace post.boss --at health=50
