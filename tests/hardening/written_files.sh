#!/usr/bin/env bash
# Each command that writes a file leaves the old one whole when the disk fills up, or when it is killed in mid-write.
# shellcheck source=/dev/null
source "$(dirname "$0")/../cli/harness.sh"
bosskit=$1

cp "$ROOT/tests/lab/coin.boss" "$ROOT"/tests/lab/shards/v1-?.json .
cp coin.boss before
mkdir out

# A limit on the size of files stands in for the full disk. Unless it is ignored, its signal kills the writer.
without_room() {
  code=0
  said=$(prlimit --core=0 --fsize=100 env "$1=XFSZ" "$bosskit" "${@:2}" 2>&1) || code=$?
  echo "$said" >stderr
}

# try_writing FILE ARGUMENT...
try_writing() {
  local file=$1 old
  shift
  old=$(cksum out/* 2>&1 || true)
  without_room --ignore-signal "$@"
  same "$code" 1
  complains "cannot write '$file': File too large"
  same "$(find out -name '.*' | wc -l)" 0
  without_room --default-signal "$@"
  same "$(kill -l "$code")" XFSZ
  same "$(cksum out/* 2>&1 || true)" "$old"
  run 0 "$@"
  differ "$(cksum out/*)" "$old"
  find out -type f -delete
}

try_replacing() {
  cp coin.boss out/kept
  try_writing out/kept "$@" out/kept
}

try_writing out/ogre.boss new out/ogre
try_replacing trace coin.boss --record
try_replacing sim coin.boss --fights 2 --report
try_replacing merge v1-1.json v1-2.json --report
try_replacing sweep coin.boss --vary mercy --steps 2 --fights 2 --report
try_replacing tune out/kept --bot idle --goal 'win_rate in 0%..20%' --vary mercy --fights 40 --out

# A slip on the command line must not cost a source file.
run 2 trace --record coin.boss before
complains "would write over 'coin.boss'"
run 2 play --record coin.boss --ticks 1
complains "would write over 'coin.boss'"
cmp before coin.boss || give_up "the source was written over"
