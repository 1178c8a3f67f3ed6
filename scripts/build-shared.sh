#!/usr/bin/env bash
# Builds only the shared library that the C# and Lua bindings load, in build/.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/need.sh build
if [[ ! -f build/CMakeCache.txt ]]; then
  generator=()
  if command -v ninja >/dev/null; then generator=(-G Ninja); fi
  cmake -S . -B build "${generator[@]}" -DBOSSKIT_TESTS=OFF --log-level=WARNING >&2
fi
cmake --build build --parallel "${JOBS:-$(getconf _NPROCESSORS_ONLN)}" --target bosskit_shared >&2
