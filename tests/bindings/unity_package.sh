#!/usr/bin/env bash
# Packs the Unity package, holds it to Unity's rules for files, and runs the binding's tests on its code and library.
set -euo pipefail
cd "$(dirname "$0")/../.."

out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT
fail() { echo "The Unity package: $1" >&2 && exit 1; }

echo "a stand-in" >"$out/bosskit.dll"
for copy in first second; do
  scripts/pack-unity.sh "$out/$copy" linux-x64=build/libbosskit.so {win-x64,win-x86}="$out/bosskit.dll"
done
diff -r "$out/first" "$out/second"
package=$out/first/org.bosskit.bosskit

while read -r path; do
  grep -Eqx 'guid: [0-9a-f]{32}' "$path.meta" || fail "$path has no .meta file with a guid"
done < <(find "$package" -mindepth 1 ! -name '*.meta' ! -path '*/Documentation~*')
while read -r page; do
  [[ -f $package/$page ]] || fail "its README links to $page, which it lacks"
done < <(grep -oP '\]\(\K[^)#]+' "$package/README.md")
[[ -z $(grep -rh '^guid:' "$package" | sort | uniq -d) ]] || fail "two files share a guid"
animator_guid=1ac4636912c645e5fe71a2eadeea6c2e
grep -qx "guid: $animator_guid" "$package/Runtime/BossAnimator.cs.meta" || fail "scenes would lose their BossAnimator"

while read -r assembly; do
  [[ -z $(find "$package" -iname "$assembly.dll") ]] || fail "a library has the name of the assembly $assembly"
done < <(sed -n 's/^  "name": "\(.*\)",/\1/p' "$package"/*/*.asmdef)

# expect_platforms RUNTIME PLATFORMS
expect_platforms() {
  local enabled
  enabled=$(grep -B 2 'enabled: 1' "$package/Runtime/Plugins/$1"/*.meta | sed -n 's/^      [A-Z].*: //p' | xargs)
  [[ $enabled == "$2" ]] || fail "the library for $1 is on for '$enabled', not '$2'"
}
expect_platforms linux-x64 "Editor Linux64"
expect_platforms win-x64 "Editor Win64"
expect_platforms win-x86 Win

cp "$package"/Runtime/Plugins/linux-x64/*.so "$out"
mcs -langversion:7.2 -warnaserror -out:"$out/Tests.exe" "$package"/{Runtime,Editor}/*.cs bindings/csharp/tests/*.cs
mono "$out/Tests.exe"
