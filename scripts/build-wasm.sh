#!/usr/bin/env bash
# Builds build-wasm/NAME.wasm for each module named, or for the library's own. Example: scripts/build-wasm.sh bosskit
set -euo pipefail
cd "$(dirname "$0")/.."

modules=("${@:-bosskit}")
scripts/need.sh build wasm
cmake -S . -B build-wasm -G Ninja --toolchain cmake/toolchains/wasm.cmake --log-level=NOTICE --no-warn-unused-cli \
  -DBOSSKIT_TOOLS=OFF -DBOSSKIT_TESTS=OFF >/dev/null
cmake --build build-wasm --parallel "${JOBS:-$(nproc)}" --target "${modules[@]/%/_wasm}"
