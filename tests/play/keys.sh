#!/usr/bin/env bash
# Plays a fight on an X server with real key presses, edits it as it runs, and replays the recording without a window.
# shellcheck source=/dev/null
source "$(dirname "$0")/../cli/harness.sh"

export SDL_VIDEODRIVER=x11 SDL_AUDIODRIVER=dummy XDG_DATA_HOME=$PWD/data
# Graphics drivers keep memory until the process ends. play_window checks for our own leaks.
export ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0

# The post stands still, so no blow lands either way unless the keys walk the player up to it.
write_post() {
  cat >post.boss <<EOF_BOSS
enemy Post {
  max_hp = 100000
  move poke { windup 0.4s; active 0.1s { hit(circle(2), damage: $1) }; recover 0.6s }
  brain { poke }
}
EOF_BOSS
}

# await FILE PATTERN [KEY]: waits for a line, and meanwhile taps the key.
await() {
  for ((try = 0; try < 600; try++)); do
    if grep -Eq -- "$2" "$1"; then return; fi
    kill -0 "$game" 2>/dev/null || give_up "the game ended before: $2"
    if (($# > 2)); then xdotool key "$3"; fi
    sleep 0.2
  done
  give_up "never saw: $2"
}

write_post 0.25
"$1" play post.boss --record fight.bkrec >stdout 2>stderr &
game=$!
# shellcheck disable=SC2154 # The harness sets scratch.
trap 'kill "$game" 2>/dev/null || true; rm -rf "$scratch"' EXIT
timeout 120 xdotool search --sync --onlyvisible --name 'Post - Bosskit' windowfocus --sync

xdotool keydown w
await stdout 'Post hits Player with poke for 0.25$'
xdotool keyup w
await stdout 'Player hits Post with slash' j
await stderr '^Saved ' F5

write_post 0.5
await stdout 'Post hits Player with poke for 0.5$'
complains '^Reloaded post.boss'

write_post oops
await stderr "post.boss:3:[0-9]+: error.*oops"
await stdout 'Player hits Post with smash' k
tail -n 1 <(grep 'Post hits' stdout) | grep -q 'for 0.5$' || give_up "the broken edit changed the fight"

# The recording must also survive a load and a rewind.
await stderr '^Loaded ' F9
await stdout 'Player hits Post with bolt' l
xdotool keydown BackSpace sleep 0.5 keyup BackSpace sleep 0.5
xdotool key Escape Up Return
wait "$game" || give_up "the game failed"
hash=$(sed -n 's/^Post: stopped at tick .* hash //p' stdout)
[[ -n $hash ]] || give_up "the game gave no hash"

rm post.boss
DISPLAY='' SDL_VIDEODRIVER=none run 0 replay fight.bkrec --verify
prints "$hash"

# A bot's fight stops at the tick asked for, and its replay in the window ends in the same place.
run 0 play "$ROOT/bosses/duel.boss" --bot expert --seed 4 --ticks 90 --record bot.bkrec
prints 'Duel: stopped at tick 90, seed 4'
hash=$(sed -n 's/.* hash //p' stdout)
run 0 replay bot.bkrec --ticks 90
prints "tick 90, seed 4, hash $hash"

unset SDL_VIDEODRIVER DISPLAY WAYLAND_DISPLAY
run 1 play "$ROOT/bosses/duel.boss" --ticks 1
complains 'cannot open a window'
