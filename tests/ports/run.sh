#!/usr/bin/env bash
# Checks that every platform gives the pinned hash and the scenario's ticks, that saves cross between them, and that
# the bindings pass. Usage: tests/ports/run.sh [TARGET...], or tests/ports/run.sh --pin to accept new behaviour.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=tests/ports/table.sh
source tests/ports/table.sh

work=build-ports
pinned=tests/ports/pinned.txt
mapfile -t boss_files < <(find std bosses tests/store/fixtures/menagerie.boss -name '*.boss' | LC_ALL=C sort)
export WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='

# build PLATFORM LEVEL
build() {
  local folder=$work/$1$2 compiler=(--toolchain "cmake/toolchains/$1.cmake")
  [[ -f ${compiler[1]} ]] || compiler=("-DCMAKE_C_COMPILER=$1")
  [[ -f $folder/build.ninja ]] || cmake -S . -B "$folder" -G Ninja "${compiler[@]}" -DCMAKE_C_FLAGS_RELEASE="$2" \
    -DBOSSKIT_TOOLS=OFF -DBOSSKIT_TESTS=OFF -DBOSSKIT_PORT_TESTS=ON -DBOSSKIT_WERROR=ON
  cmake --build "$folder" --parallel "${JOBS:-$(nproc)}" --target fights scenario
}

# run PLATFORM LEVEL PROGRAM ARGUMENT...
run() {
  local program=$work/$1$2/$3
  case $1 in
  aarch64) timeout 600 qemu-aarch64 "$program" "${@:4}" ;;
  windows) timeout 600 wine "$program.exe" "${@:4}" </dev/null | tr -d '\r' ;;
  # Node's fast calls into WASI can crash it once the program's memory is large (its issue 46777).
  wasm) timeout 600 node --no-warnings --no-turbo-fast-api-calls bindings/js/scripts/run-wasi.js "$program" "${@:4}" ;;
  *) timeout 600 "$program" "${@:4}" ;;
  esac
}

# expect_pinned PLATFORM LEVEL write|resume SAVES
expect_pinned() {
  run "$1" "$2" fights "$3" "$4" "${boss_files[@]}" | diff "$pinned" - && return
  echo "$1 $2 does not give the pinned hash on '$3 $4'."
  echo "If every platform fails alike because you changed how an enemy behaves, run: make pin"
  return 1
}

# Each build's saves must equal these byte for byte, so one that loads these loads any other's.
write_reference() {
  [[ ! -f $work/reference.saves ]] || return 0
  build gcc -O3
  expect_pinned gcc -O3 write $work/partial.saves
  mv $work/partial.saves $work/reference.saves
}

# compare_build PLATFORM LEVEL
compare_build() {
  expect_pinned "$1" "$2" write "$work/$1$2.saves"
  cmp $work/reference.saves "$work/$1$2.saves"
  run "$1" "$2" scenario tests/bindings | tests/bindings/compare.sh
}

# The fights at -O0 take longest, so they run beside the rest.
compare_platform() {
  local platform=$1 slow
  scripts/need.sh build "${@:2}"
  write_reference
  build "$platform" -O0
  [[ $platform != windows ]] || wine wineboot --init # Once, before two programs start together.
  compare_build "$platform" -O0 &
  slow=$!
  build "$platform" -O3
  compare_build "$platform" -O3
  expect_pinned "$platform" -O3 resume $work/reference.saves
  wait $slow
  summary="$(tail -n 1 $pinned) at -O0 and -O3; saves cross; the scenario matches"
  echo "$summary"
}

check_gcc() { compare_platform gcc; }
check_clang() { compare_platform clang clang; }
check_aarch64() { compare_platform aarch64 aarch64; }
check_windows() {
  # Wine's folder links to the whole disk, so inside the checkout it would lead any tool that walks the tree astray.
  WINEPREFIX=$(mktemp -d)
  export WINEPREFIX
  trap 'wineserver --wait || true; rm -rf "$WINEPREFIX"' EXIT
  compare_platform windows windows
  cmake --build $work/windows-O3 --target loopback
  run windows -O3 loopback
  echo "$summary; the link's sockets work"
}
check_wasm() {
  compare_platform wasm wasm node
  tests/bindings/javascript.sh
  echo "$summary; JavaScript passes"
}
check_generator() { tests/bindings/generator.sh; }
check_mono() { tests/bindings/mono.sh; }
check_dotnet() { tests/bindings/dotnet.sh; }
check_luajit() { tests/bindings/luajit.sh; }

pin() {
  scripts/need.sh build
  build gcc -O3 >$work/pin.log || { cat $work/pin.log && return 1; }
  run gcc -O3 fights write $work/reference.saves "${boss_files[@]}" >$work/pinned.txt
  run gcc -O3 scenario tests/bindings >$work/scenario.expected
  mv $work/pinned.txt $pinned
  mv $work/scenario.expected tests/bindings/
  echo "Pinned $(tail -n 1 $pinned). 'git diff tests/ports tests/bindings' shows what behaves differently."
}

mkdir -p $work
rm -f $work/reference.saves
if [[ ${1:-} == --pin ]]; then
  pin
  exit
fi
(($# > 0)) || set -- gcc clang aarch64 windows wasm generator mono dotnet luajit
echo "Any package that a target lacks is installed, and named in $work/TARGET.log." >&2
run_table $work "$@"
