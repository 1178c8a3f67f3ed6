#!/usr/bin/env bash
# The sim command.
# shellcheck source=/dev/null
source "$(dirname "$0")/harness.sh"

duelist=$ROOT/std/duelist.boss
run 0 sim "$duelist" --bot average --fights 200 --seed 1 --json --threads 1
same "$(field fights)" 200
prints '"win_rate"'
hash=$(field hash)
mv stdout one_thread
run 0 sim "$duelist" --bot average --fights 200 --seed 1 --json --threads 2
cmp one_thread stdout || give_up "two threads gave another result"
run 0 sim "$duelist" --bot average --fights 200 --seed 2 --json
differ "$(field hash)" "$hash"

# The fights that trace shows are the fights that sim counts.
ticks=0
for fight in 1 2 3; do
  run 0 trace "$duelist" --seed 7 --fight "$fight" --json --why
  ticks=$((ticks + $(field ticks)))
done
seed=$(field seed)
hash=$(field hash)
run 0 sim "$duelist" --seed 7 --fights 3 --json
same "$(field ticks)" "$ticks"
run 0 sim "$duelist" --seed "$seed" --fights 1 --json
same "$(field hash)" "$hash"

run 0 sim "$ROOT/std/retro.boss" "$duelist" "$ROOT/std/melee.boss" --fights 5
same "$(grep -c 'win rate .*95% interval' stdout)" 3
prints '^    dash +[0-9.]+%'

# A file's own bot, a bot's own file, and a player's own file, from a folder with a space in its name.
mkdir 'my game'
cat >'my game/post.boss' <<'BOSS'
enemy Post { max_hp = 8; brain { wait } }
bot Archer for Player { fire = true }
encounter Range { limit 5s; wave { spawn(Post) } }
BOSS
printf 'use "player"\nbot Sleeper for Player { wait }\n' >'my game/sleeper.boss'
printf 'use "player"\nplayer Weakling : Player { might = 10%% }\n' >'my game/weakling.boss'
run 0 check 'my game/post.boss'
run 0 sim 'my game/post.boss' --bot archer --fights 4 --json
same "$(field wins)" 4
run 0 sim 'my game/post.boss' --bot 'my game/sleeper.boss' --fights 4 --json
same "$(field bot) $(field timeouts) $(field ticks)" 'Sleeper 4 1200'
run 0 sim 'my game/post.boss' --bot archer --player 'my game/weakling.boss' --fights 4 --json
same "$(field timeouts)" 4

# An enemy may share its name with a bot, but not with the player.
echo 'enemy Novice { brain { wait } }' >namesake.boss
run 0 sim namesake.boss --bot novice --fights 2 --json
same "$(field wins)" 2
echo 'enemy Player { brain { wait } }' >namesake.boss
run 1 sim namesake.boss
complains "named Player, which hides the standard player"

echo 'enemy Dizzy { brain { state a { goto b }; state b { goto a } } }
encounter Brief { limit 1s; wave { spawn(Dizzy) } }' >loop.boss
run 0 sim loop.boss --fights 2
complains '^loop.boss:1:[0-9]+: warning: .*faults in all'
