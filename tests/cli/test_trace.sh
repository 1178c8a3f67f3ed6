#!/usr/bin/env bash
# The trace command, and its reasons.
# shellcheck source=/dev/null
source "$(dirname "$0")/harness.sh"

cat >ogre.boss <<'BOSS'
enemy Ogre {
  move slam { windup 0.5s; active 1f { hit(circle(20), damage: 30) } }
  move kick
  move roar
  brain {
    choose random {
      slam weight 3
      kick weight 5
        when distance < 2
      roar weight 1 cooldown 100s
    }
    choose best {
      kick score rise(distance, 0, 10), health
      roar score 1 - health, 50%
    }
  }
}
BOSS
run 0 trace ogre.boss --bot idle
prints '^ +[0-9.]+  Ogre +lands slam on Idle for 30 \(70 of 100 left\)'
prints 'Idle +dies of slam from Ogre'
prints '^The bot loses after'
never_prints 'picks|stage_began'
ending=$(tail -n 1 stdout)

run 0 trace ogre.boss --bot idle --why
same "$(tail -n 1 stdout)" "$ending"
prints 'picks slam by .choose random. at ogre.boss:6'
prints 'slam +open, weight 3, chance 75.0%'
prints 'kick +ruled out by when.*line 9: when distance < 2'
prints '> kick +open, weight 1, score 0.88'
prints '0.8 += rise\(distance, 0, 10\), at 8'
prints 'roar +vetoed by a zero.*line 14'

run 0 trace ogre.boss --bot idle --why --at distance=1.5 --at health=10%
prints 'kick +open, weight 5'
prints 'roar +ruled out by cooldown.*line 10'
prints 'picks roar by .choose best.'

run 0 trace ogre.boss --bot idle --all
prints 'hit_opened slam circle \(.*reach: 20'

run 0 trace ogre.boss --bot idle --why --json
same "$(field outcome)" lost
prints '"verdict": "when"'
prints '"probability": 0.75'

# A name's letter case must not reach the keys and words that scripts look for.
echo 'enemy Speed { move spit { active 1s { shoot(99) } }; brain { state First { choose first { spit } } } }' >speed.boss
run 0 trace speed.boss --bot idle --why --json
prints '"speed": 10'
prints '"mode": "first"'

run 0 trace "$ROOT/std/retro.boss" --solo volley
prints 'begins volley'
never_prints 'begins (bite|ember|mend)'

# A condition of two lines is quoted whole, without its comment.
printf 'enemy Ogre { brain { choose first {\nfar when distance > 90 and # Never.\n health > 0 { wait }\nrest { wait } } } }\n' >two_lines.boss
run 0 trace two_lines.boss --why
prints 'ruled out by when, line 2: far when distance > 90 and health > 0$'

# A recording tells the same fight, with reasons that were not recorded.
run 0 trace "$ROOT/bosses/duel.boss" --seed 7 --why --record fight.bkrec
picks=$(grep -c ' picks ' stdout)
run 0 trace fight.bkrec --why
same "$picks" "$(grep -c ' picks ' stdout)"
run 2 trace fight.bkrec --seed 7
complains 'is a recording, so --seed does not apply'
head -c 5000 fight.bkrec >cut.bkrec
run 1 trace cut.bkrec
complains 'cut off'

# So does a game's, with the combat layer and without.
run 0 trace "$ROOT/tests/store/fixtures/skirmish-2.bkrec" --why
prints 'Beast#[0-9]+ +picks [a-z_]+ by `choose'
prints "Game's own#1 +lands .* on Beast"
run 0 trace "$ROOT/tests/store/fixtures/crowd-1.bkrec" --why
prints '#[0-9]+ +picks [a-z_]+ by `choose'
run 0 trace "$ROOT/tests/store/fixtures/crowd-1.bkrec" --why --json
prints '"kind": "decision"'

# Blows and heals that share a tick each show the health that they left.
cat >flurry.boss <<'END'
enemy Flurry {
  move jabs { active 1f { heal(5, to: target); hit(circle(50), damage: 30); hit(circle(50), damage: 15) }; recover 1s }
  brain { jabs }
}
END
run 0 trace flurry.boss --bot idle
same "$(grep -o '([0-9]* of 100 left)' stdout | cut -c 2- | cut -d ' ' -f 1 | xargs)" '100 70 55 60 30 15 20 0 0'
