#!/usr/bin/env bash
# tune, on a fight whose odds are known, and in files as people save them.
# shellcheck source=/dev/null
source "$(dirname "$0")/harness.sh"

run '0|1' tune coin.boss --bot idle --goal 'win_rate in 42%..56%' --vary mercy --json
if grep -q 'without NLopt' stderr; then exit 77; fi
holds '.met and .params[0].after == .params[0].before'

run 0 tune coin.boss --bot idle --goal win_rate=20% --goal 'masher.length=0.6s' --vary mercy,pause,luck --json --out tuned.boss
holds '[.params[].after] | (.[0] * .[2] - 0.2 | fabs) < 0.03 and (.[1] - 0.378 | fabs) < 0.025'
run 0 sim tuned.boss --seed 77 --fights 4000 --expect win_rate=20% --expect length=0.6s
same "$(diff coin.boss tuned.boss | grep -c '^>')" "$(diff coin.boss tuned.boss | grep -Ec '^>   param (mercy|luck|pause) ')"

# A param that does nothing stays near the designer's value.
run 0 tune coin.boss --bot idle --goal win_rate=85% --vary pause,mercy --json
holds '(.params[0].after - 0.2 | fabs) < 0.05'

echo 'precious' >kept.boss
refuses 1 'not reached' tune coin.boss --bot idle --goal win_rate=90% --vary luck --out kept.boss --fights 500
prints 'nearest result'
prints 'luck +100% -> (100|9[0-9.]+)%'
same "$(cat kept.boss)" precious

# Each way of saving a file must give the tuning of the plain one, saved in that same way.
sed -e '1s/.*/# Café 3-4./' -e 's/param mercy = 50% in/param  MERCY=50 %\tin/' -e 's/pause = 0.2s/pause = 200ms/' coin.boss >plain.boss
tune_in_place() {
  run 0 tune "$1" --bot idle --goal 'win_rate in 10%..30%' --goal 'length in 0.4s..0.5s' --vary mercy,pause --fights 200 --out "$1"
}
cp plain.boss expected.boss
tune_in_place expected.boss
grep -Eq $'param  MERCY=[12][0-9.]+ %\tin 0%..100%' expected.boss || give_up "the share lost its form"
grep -Eq 'pause = [23][0-9][0-9][0-9.]*ms in 0.1s..2s' expected.boss || give_up "the duration lost its unit"
same "$(tr -d '0-9.' <expected.boss)" "$(tr -d '0-9.' <plain.boss)"
crlf_with_mark() { printf '\xef\xbb\xbf' && sed 's/$/\r/'; }
old_mac() { tr '\n' '\r'; }
windows_1252() { iconv -f UTF-8 -t WINDOWS-1252; }
utf16_little() { crlf_with_mark | iconv -f UTF-8 -t UTF-16LE; }
utf16_big() { iconv -f UTF-8 -t UTF-16BE; }
for save in crlf_with_mark old_mac windows_1252 utf16_little utf16_big; do
  $save <plain.boss >saved.boss
  tune_in_place saved.boss
  $save <expected.boss | cmp - saved.boss || give_up "$save changed more than the numbers"
done

printf 'use "coin"\nenemy Child : Coin { pause = 12f; luck = 50%% * 2 }\n' >child.boss
run 0 tune child.boss --bot idle --goal 'length in 0.7s..0.9s' --vary pause --fights 200 --out tuned.boss
grep -Eq '\{ pause = [23][0-9]f; luck' tuned.boss || give_up "ticks did not stay whole"

# The answer says whose number it is, where the name alone does not.
printf 'enemy Base {\n param pause = 1s\n brain { wait pause; smite }\n move smite { active 1f { hit(circle(50), damage: 999) } } }\n' >twins.boss
printf 'enemy Ann : Base { }\nenemy Bo : Base { pause = 9s }\nencounter Both { wave { spawn(Ann); spawn(Bo) } }\n' >>twins.boss
run 0 tune twins.boss --bot idle --goal 'length in 2s..3s' --vary Ann.pause --fights 20
prints 'twins.boss:2: Ann.pause .*, for Base and Ann$'
run 0 tune twins.boss --bot idle --goal 'length in 0.4s..0.6s' --vary Bo.pause=0.1s..9s --fights 20
prints ', for Bo alone$'
run 0 tune twins.boss --bot idle --goal 'length in 2s..3s' --vary pause --fights 20 --json
same "$(jq -c '.params[0].fighters' stdout)" '["Base","Ann"]'

refuses 2 "add 'mercy = 50%' to Child" tune child.boss --goal win_rate=20% --vary mercy
refuses 2 "child.boss:2: .*not one plain number" tune child.boss --goal win_rate=20% --vary luck
refuses 2 "add 'max_hp = 100' to Coin" tune coin.boss --goal win_rate=20% --vary max_hp
refuses 2 'both set and varied' tune coin.boss --goal win_rate=20% --vary mercy --set mercy=1%
refuses 2 'needs --vary' tune coin.boss --goal win_rate=20%
refuses 2 'from 0% to 100%' tune coin.boss --goal win_rate=40 --vary mercy
refuses 2 "no bot is named 'nobody'" tune coin.boss --goal nobody.win_rate=40% --vary mercy
refuses 1 "cannot write 'no/such.boss'" tune coin.boss --bot idle --goal 'win_rate in 0%..90%' --vary mercy --fights 50 --out no/such.boss
