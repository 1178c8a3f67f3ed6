#!/usr/bin/env bash
# Checks the named files, or the whole project. With --format it rewrites the C files instead.
# clang-tidy reads build/compile_commands.json, which `make lint` prepares.
set -euo pipefail
cd "$(dirname "$0")/.."

rewrite=false
if [[ ${1:-} == --format ]]; then
  rewrite=true
  shift
fi

files=("$@")
if ((${#files[@]} == 0)); then
  mapfile -t files < <(find . \( -name .git -o -name node_modules -o -path './build' -o -path './build-*' \) -prune \
    -o -type f -printf '%P\n' | sort)
fi

sources=() headers=() scripts=()
for file in "${files[@]}"; do
  case $file in
  *.c) sources+=("$file") ;;
  *.h | *.cpp) headers+=("$file") ;;
  *.sh | .ci/run) scripts+=("$file") ;;
  esac
done

# Runs a command over the files on standard input, on every core. Given several at once, clang-tidy loses track of
# va_start after the first.
in_parallel() {
  xargs --no-run-if-empty --max-procs="${JOBS:-$(nproc)}" --max-args=1 "$@"
}

if $rewrite; then
  printf '%s\n' "${sources[@]}" "${headers[@]}" | in_parallel clang-format -i
  exit
fi

status=0
echo "clang-format: $((${#sources[@]} + ${#headers[@]})) files"
printf '%s\n' "${sources[@]}" "${headers[@]}" | in_parallel clang-format --dry-run --Werror || status=1
echo "shellcheck: ${#scripts[@]} files"
printf '%s\n' "${scripts[@]}" | in_parallel shellcheck --external-sources || status=1
echo "clang-tidy: ${#sources[@]} files"
# The analyser follows fewer paths through each function than its default, which keeps a whole run to a few minutes.
analyser=(-Xclang -analyzer-config -Xclang max-nodes=20000)
printf '%s\n' "${sources[@]}" | in_parallel clang-tidy -p build --quiet "${analyser[@]/#/--extra-arg-before=}" 2>&1 |
  sed '/^[0-9]* warnings\{0,1\} generated\.$/d' || status=1
exit $status
