#!/usr/bin/env bash
# compare and sweep, on a fight whose odds are known.
# shellcheck source=/dev/null
source "$(dirname "$0")/harness.sh"

sed 's/mercy = 50%/mercy = 53%/' coin.boss >kinder.boss
# Three points are within the noise of two separate runs of this size, but not of paired ones.
run 0 compare coin.boss kinder.boss --fights 1000 --json
holds '.win_rate | .real and .low < 0.03 and .high > 0.03'
holds '.b.win_rate.low < .a.win_rate.high'
run 0 compare coin.boss coin.boss --json
holds '.win_rate.mean == 0 and (.win_rate.real or .length.real | not)'
sed 's/pause = 0.2s/pause = 0.4s/' coin.boss >slower.boss
run 0 compare coin.boss slower.boss
prints 'win rate .*could be chance'
prints 'length .*\+0.3s .*a real difference'
refuses 2 'needs A B' compare coin.boss
refuses 1 "cannot read 'absent.boss'" compare coin.boss absent.boss

run 0 sweep coin.boss --vary mercy --steps 5 --fights 400 --json
holds '[.points[].values[0]] == [0, 0.25, 0.5, 0.75, 1]'
holds '[.points[] | .win_rate.mean - .values[0] | fabs] | max < 0.07'
run 0 sweep coin.boss --vary mercy=20%..80%,luck --steps 3 --fights 400 --json
holds '(.points | length) == 9 and ([.points[] | .win_rate.mean - .values[0] * .values[1] | fabs] | max < 0.07)'
run 0 sweep coin.boss --vary pause=0.5s..1s --steps 2 --fights 20
prints '^  0.5s .*\|#+$'
run 0 sweep coin.boss --vary mercy --vary Coin.luck --steps 2 --fights 20
prints '^ +100% +[0-9]+% +100%$'
run 0 sweep coin.boss --vary mercy --steps 2 --fights 20 --csv
prints '^1,1,0.8[0-9]*,1,'
refuses 2 'needs --vary' sweep coin.boss
refuses 2 'one param or two' sweep coin.boss --vary mercy,luck,pause
refuses 2 "no param 'mercyy'.*Coin has .*mercy" sweep coin.boss --vary mercyy
refuses 2 'leaves the range .* 50%..100%' sweep coin.boss --vary luck=0%..100%
refuses 2 'each end a duration' sweep coin.boss --vary pause=1..2
refuses 2 'varied twice' sweep coin.boss --vary mercy,Coin.mercy
