#!/usr/bin/env bash
# Memory does not grow with the number of fights.
# shellcheck source=/dev/null
source "$(dirname "$0")/harness.sh"

peak_kilobytes() {
  env time --format %M --output peak "$BOSSKIT" sim coin.boss --bot idle --threads 2 --json --fights "$1" >stdout
  cat peak
}
few=$(peak_kilobytes 1000)
many=$(peak_kilobytes 200000)
echo "1,000 fights: $few KiB; 200,000 fights: $many KiB"
same "$(field fights)" 200000
# Keeping even four bytes for each fight would add 780 KiB.
((many < few + 600)) || give_up "memory grew"
