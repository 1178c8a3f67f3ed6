#!/usr/bin/env bash
# Builds the studio's page, which by itself is the static playground. Example: scripts/build-studio.sh build/playground
set -euo pipefail
mkdir -p "${1:?usage: scripts/build-studio.sh FOLDER}"
folder=$(cd "$1" && pwd)
cd "$(dirname "$0")/.."

scripts/need.sh node
scripts/build-wasm.sh studio
cd tools/studio
if ! cmp -s package-lock.json node_modules/.installed-lock; then
  echo "Installing the page's npm packages" >&2
  npm ci --ignore-scripts --prefer-offline
  cp package-lock.json node_modules/.installed-lock
fi
rm -rf "$folder/assets"
npm run --silent build -- --outDir "$folder"
