#!/usr/bin/env bash
# Installs the Debian packages that the named groups lack, and says so. Example: scripts/need.sh build test
set -euo pipefail

# Each entry is a package. One written as package:command is also satisfied by that command from anywhere else.
packages_of() {
  case $1 in
  build) echo gcc:cc libc6-dev make:make cmake:cmake ninja-build:ninja pkg-config:pkg-config libjansson-dev libnlopt-dev libexpat1-dev zlib1g-dev ;;
  test) echo graphviz:dot libbulletml-dev libcmocka-dev jq:jq locales parallel procps:ps tiled:tiled time ;;
  play) echo libsdl2-dev libsdl2-ttf-dev ;;
  fonts) echo fonts-dejavu-core fonttools:pyftsubset ;;
  screen) echo xvfb:xvfb-run xauth:xauth xdotool:xdotool libgl1-mesa-dri ;;
  gif) echo imagemagick:import gifsicle:gifsicle fonts-dejavu-core ;;
  lint) echo clang-format:clang-format clang-tidy:clang-tidy shellcheck:shellcheck ;;
  bench) echo valgrind:valgrind libbulletml-dev ;;
  patterns) echo noiz2sa-data rrootage-data parsec47-data ;;
  fuzz) echo clang:clang libclang-rt-dev llvm ;;
  coverage) echo gcovr:gcovr ;;
  clang) echo clang:clang ;;
  wasm) echo clang:clang lld:wasm-ld llvm wasi-libc libclang-rt-dev-wasm32 ;;
  node) echo nodejs:node npm:npm ;;
  aarch64) echo gcc-aarch64-linux-gnu g++-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user:qemu-aarch64 ;;
  windows) echo gcc-mingw-w64-x86-64-win32:x86_64-w64-mingw32-gcc wine:wine wine64 ;;
  packages) echo g++:c++ git:git binutils:nm file:file dpkg-dev:dpkg-shlibdeps ;;
  mono) echo mono-mcs:mcs mono-runtime:mono libmono-system-core4.0-cil ;;
  lua) echo luajit:luajit lua-check:luacheck love:love xvfb:xvfb-run xauth:xauth libgl1-mesa-dri libglx-mesa0 libgl1 ;;
  physics) echo libchipmunk-dev ;;
  studio) echo libcivetweb-dev ;;
  browser) echo chromium:chromium fonts-dejavu-core ;;
  headless) echo chromium-headless-shell:chromium-headless-shell fonts-dejavu-core ;;
  firefox) echo firefox-esr:firefox-esr ;;
  *) return 1 ;;
  esac
}

is_present() {
  if [[ $1 == *:* ]] && command -v "${1#*:}" >/dev/null; then return 0; fi
  [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "${1%%:*}" 2>/dev/null | head -n 1) == installed ]]
}

if (($# == 0)); then
  echo "usage: scripts/need.sh GROUP..." >&2
  exit 2
fi

missing=()
for group in "$@"; do
  if ! entries=$(packages_of "$group"); then
    echo "need.sh: there is no group of packages named '$group'" >&2
    exit 2
  fi
  for entry in $entries; do
    is_present "$entry" || missing+=("${entry%%:*}")
  done
done
((${#missing[@]} > 0)) || exit 0

# Other systems name their packages differently, so the build goes on and CMake reports what it cannot find.
if ! command -v apt-get >/dev/null; then
  echo "This system has no apt-get, so nothing is installed for you." >&2
  echo "If the next step fails, install your system's equivalents of: ${missing[*]}" >&2
  exit 0
fi

as_root=()
if ((EUID != 0)); then
  if ! command -v sudo >/dev/null; then
    echo "Some packages are missing and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
    exit 1
  fi
  as_root=(sudo)
fi

echo "Installing missing packages: ${missing[*]}" >&2
apt_get=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
"${apt_get[@]}" update >&2
"${apt_get[@]}" install --yes --no-install-recommends "${missing[@]}" >&2
