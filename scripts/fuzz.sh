#!/usr/bin/env bash
# Builds the libFuzzer targets under AddressSanitizer and UBSan, and runs one on each core.
#   scripts/fuzz.sh                     a fixed number of inputs from a fixed seed, as CI does
#   scripts/fuzz.sh SECONDS [TARGET...]  that long for each, going on from the corpus in build-fuzz/corpus/
set -euo pipefail
cd "$(dirname "$0")/.."

seconds=${1:-0}
targets=("${@:2}")
((${#targets[@]} > 0)) || targets=(compiler fights combat saves recordings answers links shards requests lsp)

scripts/need.sh build test fuzz
cmake -S . -B build-fuzz -G Ninja --log-level=NOTICE -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=Debug \
  '-DCMAKE_C_FLAGS_DEBUG=-O1 -gline-tables-only' -DBOSSKIT_SANITIZE=address,undefined,fuzzer-no-link >/dev/null
cmake --build build-fuzz --parallel "${JOBS:-$(nproc)}" --target "${targets[@]/#/fuzz_}" | tail -n 20

fuzz() {
  local target=$1 options seeds runs corpus log
  options=(-timeout=60 -artifact_prefix="build-fuzz/$target-")
  case $target in
  compiler | fights)
    seeds=(tests/fuzz/seeds/*.boss tests/store/fixtures/menagerie.boss std/*.boss bosses/*.boss tests/{language,shipped,diagnostics,combat}/*.boss)
    options+=(-dict=tests/fuzz/boss.dict -max_len=6000)
    runs=1000
    ;;
  combat) seeds=(tests/fuzz/seeds/team.boss) runs=2000 ;; # Any bytes are calls.
  saves) seeds=(tests/store/fixtures/*.bksave) runs=5000 ;;
  recordings) seeds=(tests/store/fixtures/*.bkrec) runs=500 ;;
  answers) seeds=(tests/fuzz/seeds/*.line tests/store/fixtures/*.bkrec) runs=2000 ;;
  links) seeds=(tests/fuzz/seeds/*.link) runs=10000 ;;
  shards) seeds=(tests/fuzz/seeds/*.json) runs=2000 ;;
  requests) seeds=(tests/fuzz/seeds/*.request) runs=20000 ;;
  lsp)
    seeds=(tests/fuzz/seeds/*.lsp tests/fuzz/seeds/*.boss std/starters/*.boss tests/diagnostics/E0[0-3]*.boss)
    options+=(-dict=tests/fuzz/boss.dict -max_len=3000)
    runs=600
    ;;
  esac

  corpus=build-fuzz/corpus/$target
  if ((seconds > 0)); then
    options+=(-max_total_time="$seconds")
  else
    corpus=$corpus-seeded
    rm -rf "$corpus"
    options+=(-seed=1 -runs="$runs")
  fi
  mkdir -p "$corpus"
  cp --parents "${seeds[@]}" "$corpus"

  log=build-fuzz/$target.log
  if ! ASAN_OPTIONS=allocator_may_return_null=1 "build-fuzz/tests/fuzz/fuzz_$target" "${options[@]}" "$corpus" 2>"$log"; then
    grep -v '^#[0-9]' "$log" | tail -n 60
    echo "fuzz_$target failed. To see it again, give the input named above to build-fuzz/tests/fuzz/fuzz_$target." >&2
    return 1
  fi
  echo "$target: $(tail -n 1 "$log")"
}

export -f fuzz
export seconds
# shellcheck disable=SC2016 # The inner shell expands it.
printf '%s\n' "${targets[@]}" | xargs -P "${JOBS:-$(nproc)}" -n 1 bash -euo pipefail -c 'fuzz "$1"' -
