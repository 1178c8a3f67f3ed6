# shellcheck shell=bash
# Runs checks as a table with a line for each. The script that sources this defines check_NAME for each name.

# run_table LOG_FOLDER NAME...
# A check's output goes to its log, and its last line to the table. One that cannot run has failed: nothing is skipped.
run_table() {
  local logs=$1 name started status failures=0
  shift
  mkdir -p "$logs"
  for name in "$@"; do
    if ! declare -F "check_$name" >/dev/null; then
      echo "There is no check named '$name'. There are: $(compgen -A function check_ | sed 's/^check_//' | xargs)" >&2
      return 2
    fi
  done
  for name in "$@"; do
    started=$SECONDS
    # Inside an `if` or before `||`, bash would ignore errors throughout the check.
    set +e
    (
      set -e
      "check_$name"
    ) >"$logs/$name.log" 2>&1
    status=$?
    set -e
    if ((status == 0)); then
      printf '%-12s ok      %s (%d s)\n' "$name" "$(tail -n 1 "$logs/$name.log")" $((SECONDS - started))
    else
      printf '%-12s FAILED  see %s, which ends:\n' "$name" "$logs/$name.log"
      tail -n 20 "$logs/$name.log" | sed 's/^/    /'
      failures=$((failures + 1))
    fi
  done
  ((failures == 0))
}
