#!/usr/bin/env bash
# Every code in the compiler's table needs a file that raises it and a row in the manual. A warning also needs a file
# that nearly raises it. Run from the project's root.
set -euo pipefail

status=0
lacks() {
  echo "$code has no $1" >&2
  status=1
}

codes=$(grep -o '"[EW][0-9]\{3\}"' src/compiler/codes.h | tr -d '"')
for code in $codes; do
  grep -aq "^# expect $code " tests/diagnostics/*.boss || lacks "file that raises it"
  [[ $code == E* ]] || grep -aq "^# nearly $code" tests/diagnostics/*.boss || lacks "file that nearly raises it"
  grep -q "^| $code " docs/diagnostics.md || lacks "row in docs/diagnostics.md"
done
exit $status
