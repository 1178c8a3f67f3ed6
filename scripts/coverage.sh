#!/usr/bin/env bash
# Runs the tests with counters in the library, and fails unless they take enough of its branches.
set -euo pipefail
cd "$(dirname "$0")/.."

least=93
held_layers="compiler runtime combat store" # Each of these must reach it too, as well as the total.
jobs=${JOBS:-$(nproc)}

# These play thousands of fights, wait on a window, or work mostly outside the library. With counters they would take
# minutes.
slow='lab/|play|studio|rules$|intervals$|arena_simulation|ticking_threads|planner/gallery|docs/commands|cli/(sim|bad)'
slow+='|editor_renaming|odds_large|hardening/locales|embedding/.*_game'
# These kill a command, limit its files or refuse its allocations, which would also keep gcov from writing its counts.
harsh='hardening/(commands|written)|cli/failing|store_files'

scripts/need.sh build test coverage
cmake -S . -B build-coverage -G Ninja --log-level=NOTICE -DCMAKE_C_COMPILER=gcc -DCMAKE_BUILD_TYPE=Coverage \
  -DBOSSKIT_COVERAGE=ON >/dev/null
cmake --build build-coverage --parallel "$jobs" | tail -n 20
find build-coverage -name '*.gcda' -delete
ctest --test-dir build-coverage --parallel "$jobs" --output-on-failure --no-tests=error \
  --exclude-regex "^($slow|$harsh)" | tail -n 30

# gcov reports a header's inline function once for each file that includes it. gcovr adds those copies together, so
# each branch of the source counts once.
gcovr --root . --branches --txt build-coverage/branches.txt --csv build-coverage/files.csv \
  build-coverage/CMakeFiles/bosskit.dir
echo "The branches not taken are listed in build-coverage/branches.txt."

awk -F , -v least="$least" -v held=" $held_layers total " '
  function add(layer) {
    branches[layer] += $column["branch_total"]
    taken[layer] += $column["branch_covered"]
  }
  NR == 1 { for (i = 1; i <= NF; i++) column[$i] = i; next }
  { split($column["filename"], folders, "/"); add(folders[2]); add("total") }
  END {
    count = split("base language program compiler runtime combat store total", layers, " ")
    for (i = 1; i <= count; i++) {
      layer = layers[i]
      percent = branches[layer] ? 100 * taken[layer] / branches[layer] : 0
      is_short = percent < least && index(held, " " layer " ")
      printf "%-9s %6.2f%%  %5d of %5d%s\n", layer, percent, taken[layer], branches[layer],
        is_short ? "  is under " least "%" : ""
      if (is_short) status = 1
    }
    exit status
  }' build-coverage/files.csv
