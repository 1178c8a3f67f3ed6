#!/usr/bin/env bash
# Opens the lab's pages in Chromium. Set SCREENSHOTS to a folder to keep a picture of each.
set -euo pipefail
cd "$(dirname "$0")"

../../../scripts/need.sh node browser
CHROMIUM=${CHROMIUM:-$(command -v chromium)}
export CHROMIUM
echo "Installing the test's npm packages" >&2
npm ci --silent
npm test --silent
