#!/usr/bin/env bash
# The findings and errors of a match whose player has inputs of its own, or too few.
# shellcheck source=/dev/null
source "$(dirname "$0")/harness.sh"

# avoidable ANSWER PLAYER OPTION...: whether any input of that player avoids a wave that fills the arena.
avoidable() {
  cat >quake.boss <<BOSS
use "player"
$2
bot Lazy for Own { wait }
enemy Quake { move shock { windup 1s; active 0.1s { hit(circle(40), damage: 10) }; recover 1s }; brain { shock } }
encounter Brief { limit 9s; wave { spawn(Quake) } }
BOSS
  run 0 sim quake.boss --bot Lazy --fights 2 --json "${@:3}"
  holds "all(.findings[]; .kind != \"unavoidable\") == $1"
}
hop='move hop { active 0.6s invulnerable }'
avoidable true "player Own : Player { input jump = false; $hop; brain { wait until jump; hop } }" --player quake.boss
avoidable true "player Own { input jump = false; $hop; brain { wait until jump; hop } }"
avoidable true "player Own { input duck = false; $hop; brain { wait until duck; wait 0.3s; if duck { hop } } }"
avoidable true "player Own { input spell = 0; $hop; brain { wait until spell == 2; hop } }"
avoidable true "player Own { input way = point(0, 0); brain { wait until length(way) > 0; repeat 9 { hop } }; $hop }"
avoidable true "player Own { input up = false; input cast = false; $hop; brain { wait until up and cast; hop } }"
avoidable true "player Own { input up = false; input cast = false; $hop
  brain { wait until cast and not up; wait 0.15s; if not up { timeout 0.2s { wait until up }; hop } } }"
avoidable true "player Own { input jump = false; $hop; brain { wait until jump; wait until not jump; wait until jump; hop } }"
avoidable false "player Own { input a = false; input b = false; input c = false; $hop; brain { wait until a and b and c; hop } }"
avoidable false 'player Own { input jump = false; move hop { active 0.6s }; brain { wait until jump; hop } }'
# It is the bot's own body that is tried, and not the standard one, which could roll.
avoidable false 'player Own : Player { brain { wait } }'

# No plan stops in the eye of this storm, but the veteran does.
cat >eye.boss <<'BOSS'
player Hare { speed = 5; input stick = point(0, 0); brain { timeout 0.1s { go_to(position + stick) }; wait 1f } }
bot Idle for Hare { wait }
enemy Storm {
  move rage { windup 0.5s; active 1f { hit(ring(2, 40), at: point(-5, -4), delay: 1.8s, lasts: 2s, damage: 10) }; recover 4.5s }
  brain { rage }
}
encounter Brief { limit 4.8s; player Hare; wave { spawn(Storm) } }
BOSS
run 0 sim eye.boss --bot idle --fights 2 --json
holds 'all(.findings[]; .kind != "unavoidable" and .kind != "too_fast")'
sed -i 's/ring(2, 40)/circle(40)/' eye.boss
run 0 sim eye.boss --bot idle --fights 2 --json
holds 'any(.findings[]; .kind == "unavoidable")'

# From the side a safe spot may be a ledge, but only one that the player can jump to.
ledge() {
  cat >ledge.boss <<BOSS
use "platformer"
enemy Mole {
  max_hp = 300; radius = 1.5
  move churn { windup 0.6s; active 0.1s { hit(circle(200), at: point(0, -205.5), damage: 5) }; recover 1s }
  brain { churn }
}
player Bomber : Platformer { when light { hit(circle(1), at: target.position, damage: 6) }; move cut(aim_angle = 0deg) { recover 0.4s } }
encounter Cave { arena 24 by 14 side gravity 40; platform 3 at point(-6, $1); player Bomber; wave { spawn(Mole, at: point(-2, -5.5)) } }
BOSS
  run 0 sim ledge.boss --fights 2 --json
}
ledge -4
holds 'any(.findings[]; .kind == "safe_spot" and (.text | contains(", -3.5)")))'
ledge -1
holds 'all(.findings[]; .kind != "safe_spot")'

echo 'player Bare { input stick = false; input look = point(0, 0); var light = false; brain { wait } }' >bare.boss
refuses 1 'bare.boss:1: the player Bare lacks inputs .*: stick \(it must be a point.*\), light, heavy, fire, block, parry, dodge, drink;' \
  sim coin.boss --player bare.boss --bot average
same "$(wc -l <stderr)" 1
run 0 sim coin.boss --player bare.boss --bot idle --fights 2
complains 'the bot masher cannot play this match'

# A player that no input moves, or makes attack, is named whichever bot plays and by every command that fights.
complains 'no input makes the player Bare \(bare.boss:1\) move or attack'
run 0 sim coin.boss --player bare.boss --fights 2 --json
holds '[.notes[] | select(test("player Bare .* move or attack"))] | length == 1'
echo 'player Post { input fire = false; when fire { shoot(damage: 1) }; brain { wait } }' >post.boss
run 0 trace coin.boss --player post.boss
complains 'the player Post \(post.boss:1\) move;'
echo 'player Hare { input stick = point(0, 0); brain { timeout 0.1s { go_to(position + stick) }; wait 1f } }' >hare.boss
run 0 compare coin.boss coin.boss --player hare.boss --fights 4
complains 'the player Hare \(hare.boss:1\) attack;'
run 0 sim coin.boss --bot regular --fights 2 --json
holds 'all(.notes[]; test("no input") | not)'

# The standard player cannot jump, so a side view that was left with it is pointed out once, and no other room is.
# notes_on_view COUNT ROOM OPTION...
notes_on_view() {
  printf 'use "platformer"\nenemy Stump { brain { wait } }\nencounter Room { %s; limit 5s; wave { spawn(Stump) } }\n' "$2" >view.boss
  run 0 sim view.boss --fights 2 --json "${@:3}"
  holds "[.notes[] | select(test(\"standard player cannot jump\"))] | length == $1"
}
notes_on_view 1 'arena 20 by 10 side'
notes_on_view 1 'arena 20 by 10 side' --bot average
notes_on_view 0 'arena 20 by 10 side; player Platformer'
notes_on_view 0 'arena 20 by 10'
