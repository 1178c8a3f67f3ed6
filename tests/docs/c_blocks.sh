#!/usr/bin/env bash
# Compiles each c block of docs/ as the body of a function, after around_c_blocks.h. Usage: c_blocks.sh C_COMPILER
set -euo pipefail

awk '
  BEGIN { print "#include \"around_c_blocks.h\"" }
  is_inside && /^```/ { print "}"; is_inside = 0 }
  is_inside
  $0 == "```c" { printf "void block_%d(void) {\n#line %d \"%s\"\n", ++blocks, FNR + 1, FILENAME; is_inside = 1 }
  END { exit blocks == 0 }
' docs/*.md | "$1" -std=c17 -Wall -Wpedantic -Werror -fsyntax-only -Iinclude -Itests/docs -xc -
