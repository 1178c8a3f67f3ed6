#!/usr/bin/env bash
# The figures of sim, against a fight whose every tick is known, and sim's options.
# shellcheck source=/dev/null
source "$(dirname "$0")/harness.sh"

cat >clock.boss <<'BOSS'
enemy Clock {
  move tick { windup 1s; active 1f { hit(circle(50), damage: 10) }; recover 59f }
  move tock { windup 1s; active 1f { hit(circle(50), damage: 20) }; recover 59f }
  brain {
    state early { tick; tock; goto late }
    state late { tick; tock }
  }
}
BOSS
run 0 sim clock.boss --bot idle --fights 4 --json --no-findings
holds '.moves[0] | .name == "tick" and .uses == 16 and .kills == 4 and .hit_rate.mean == 1 and .damage_per_fight.mean == 40'
holds '[.phases[] | select(.name == "early" or .name == "late") | .seconds.mean | round] == [4, 9]'
holds '.order[0] | .counts == [[0, 12], [12, 0]] and .predictability.mean == 1 and .blind_guess.mean == 0.5 and .bits == 0'
holds '[.timeline[0, 2, 4].player_health.mean] == [1, 0.9, 0.7] and .timeline[13].lost == 4'
holds '.deaths.cells == [{"x": 0.5, "y": -3.5, "count": 4}] and .closest.health_left == 1'

# So few fights give intervals that would reach past both ends.
run 0 sim "$ROOT/std/duelist.boss" --fights 3 --json --no-findings
holds '[.timeline[] | .player_health, .enemy_health | values | .low, .high] | min == 0 and max == 1'

run 0 sim "$ROOT/std/duelist.boss" --fights 20 --json --no-findings
cp stdout many
for outlier in shortest longest closest; do
  run 0 sim "$ROOT/std/duelist.boss" --fights 1 --json --no-findings --seed "$(jq ".$outlier.seed" many)"
  same "$(jq -c ".$outlier" stdout)" "$(jq -c ".$outlier" many)"
done

run 0 sim coin.boss --target-error 2% --json --threads 1
holds '.win_rate | .high - .mean <= 0.02 and .mean - .low <= 0.02'
holds '.fights > 2300 and .fights < 2600'
mv stdout narrow
run 0 sim coin.boss --fights "$(jq .fights narrow)" --json --threads 2
cmp narrow stdout || give_up "a target error gave other fights than their count does"
run 0 sim coin.boss --target-error 0.001 --fights 150 --json
same "$(field fights)" 150
for bad in 0 0% 5 lots; do refuses 2 '--target-error needs' sim coin.boss --target-error $bad; done

run 0 sim coin.boss --expect 'win_rate in 40%..60%' --expect 'length < 1s' --expect 'timeout_rate <= 0%'
refuses 1 'coin.boss: expected win_rate in 10%..20%, but win_rate is [45]' sim coin.boss --expect 'win_rate in 10%..20%'
prints "Bot's win rate"
refuses 1 'expected timeout_rate < 0%' sim coin.boss --expect 'timeout_rate < 0%'
refuses '0|1' 'crosses a bound' sim coin.boss --expect 'win_rate > 50%'
for bad in 'wins > 3' 'win_rate in 30..50' 'win_rate in 50%..30%' 'length > 3' 'win_rate' 'novice.win_rate > 1%'; do
  refuses 2 'cannot expect' sim coin.boss --expect "$bad"
done

for name in '=1+1' '+1' '@SUM(A1)' '-1'; do
  cp coin.boss "./$name"
  run 0 sim --csv --fights 5 -- "$name"
  same "$(grep -Fc "\"'$name\",Coin,Average,win_rate,,," stdout)" 1
  never_prints '(^|,)"?[=+@-]'
done
cp coin.boss 'a,"b".boss'
run 0 sim --csv --fights 5 'a,"b".boss'
prints '^"a,""b"".boss",Coin,Average,uses,Coin,strike,[0-9]'
refuses 2 'choose --json or --csv' sim coin.boss --csv --json
refuses 2 'would write a page over' sim --report clock.boss coin.boss
refuses 1 "cannot write 'no/such.html'" sim coin.boss --fights 5 --report no/such.html
