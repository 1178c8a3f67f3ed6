#!/usr/bin/env bash
# Builds the tool where SDL2 cannot be found. It must still simulate, and `play` must say what to install.
set -euo pipefail
cd "$(dirname "$0")/../.."

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
PKG_CONFIG_LIBDIR=$folder PKG_CONFIG_PATH='' cmake -S . -B "$folder" -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG=-O0 \
  -DBOSSKIT_TESTS=OFF -DBOSSKIT_WERROR=ON --log-level=NOTICE
cmake --build "$folder" --target bosskit_cli --parallel "$(getconf _NPROCESSORS_ONLN)" >/dev/null

"$folder/bosskit" sim bosses/duel.boss --fights 2 | grep "win rate"
code=0
"$folder/bosskit" play bosses/duel.boss --ticks 1 2>"$folder/stderr" || code=$?
((code == 1)) || { echo "play ended with $code, not 1"; exit 1; }
grep "libsdl2-dev" "$folder/stderr"
