#!/usr/bin/env bash
# Writes the Unity package into a folder, with the native libraries that are named by their .NET runtime.
# scripts/pack-csharp.sh runs it. Example: scripts/pack-unity.sh build/csharp linux-x64=build/libbosskit.so
set -euo pipefail
cd "$(dirname "$0")/.."

name=org.bosskit.bosskit
package=${1:?usage: scripts/pack-unity.sh FOLDER RUNTIME=FILE...}/$name
shift
# Unity builds the assembly Bosskit as Bosskit.dll, which on Windows is the same name as bosskit.dll. Games refer to
# the assembly by its name, so it is the library that gives way.
library_name=bosskit_native

# Prints Unity's names for a runtime: its group and build target, its processor, and its editor's system if it has one.
unity_platform() {
  case $1 in
  win-x64) echo Standalone Win64 x86_64 Windows ;;
  win-x86) echo Standalone Win x86 ;;
  linux-x64) echo Standalone Linux64 x86_64 Linux ;;
  osx) echo Standalone OSXUniversal AnyCPU OSX ;;
  osx-x64) echo Standalone OSXUniversal x86_64 OSX ;;
  osx-arm64) echo Standalone OSXUniversal ARM64 OSX ;;
  android-arm) echo Android Android ARMv7 ;;
  android-arm64) echo Android Android ARM64 ;;
  ios-arm64) echo iPhone iOS ARM64 ;;
  esac
}

# platform_entry KEY ENABLED [SETTING...]
platform_entry() {
  printf '  - first:\n      %s\n    second:\n      enabled: %s\n' "$1" "$2"
  if (($# == 2)); then
    echo '      settings: {}'
  else
    echo '      settings:'
    printf '        %s\n' "${@:3}"
  fi
}

# Turns a library on for its own platform alone, since Unity refuses two of one name for the same platform.
plugin_settings() {
  local group target processor editor
  read -r group target processor editor <<<"$(unity_platform "$1")"
  printf 'PluginImporter:\n  serializedVersion: 2\n  platformData:\n'
  platform_entry 'Any:' 0
  if [[ $editor ]]; then
    platform_entry 'Editor: Editor' 1 "CPU: $processor" 'DefaultValueInitialized: true' "OS: $editor"
  else
    platform_entry 'Editor: Editor' 0 'DefaultValueInitialized: true'
  fi
  if [[ $group ]]; then
    platform_entry "$group: $target" 1 "CPU: $processor"
  else
    echo "pack-unity.sh: the library for $1 is packed, but off. Choose its platform in Unity's Inspector." >&2
  fi
}

# Scenes refer to a script by its guid. That comes from the path alone, so it is the same in every release.
meta_of() {
  local path=$1 digest
  digest=$(cmake -E md5sum <(printf '%s' "$name/$path"))
  printf 'fileFormatVersion: 2\nguid: %s\n' "${digest%% *}"
  if [[ -d $package/$path ]]; then
    printf 'folderAsset: yes\nDefaultImporter:\n  externalObjects: {}\n'
    return
  fi
  case $path in
  Runtime/Plugins/*) plugin_settings "$(basename "$(dirname "$path")")" ;;
  *.cs) printf 'MonoImporter:\n  externalObjects: {}\n  serializedVersion: 2\n' ;;
  *.asmdef) printf 'AssemblyDefinitionImporter:\n  externalObjects: {}\n' ;;
  package.json) printf 'PackageManifestImporter:\n  externalObjects: {}\n' ;;
  *) printf 'TextScriptImporter:\n  externalObjects: {}\n' ;;
  esac
}

for library in "$@"; do
  if [[ ! $library =~ ^[a-z0-9.-]+= || ! -f ${library#*=} ]]; then
    echo "'$library' is not RUNTIME=FILE, such as win-x64=build-windows/bosskit.dll" >&2
    exit 2
  fi
done

version=$(sed -n 's/^#define BK_VERSION "\(.*\)"/\1/p' include/bosskit/bosskit.h)
rm -rf "$package"
mkdir -p "$(dirname "$package")"
cp -R bindings/csharp/unity "$package"
cp bindings/csharp/src/*.cs "$package/Runtime"
cp LICENSE "$package/LICENSE.md"
# The README's links lead to the manual, which is added below.
sed -E 's|\]\(([a-z-]+\.md)|](Documentation~/\1|g' docs/csharp.md >"$package/README.md"
sed "s/@VERSION@/$version/" bindings/csharp/unity/package.json >"$package/package.json"
sed "s/Library = \"bosskit\";.*/Library = \"$library_name\";/" bindings/csharp/src/Native.cs \
  >"$package/Runtime/Native.cs"

for library in "$@"; do
  folder=$package/Runtime/Plugins/${library%%=*}
  file=$(basename "${library#*=}")
  mkdir -p "$folder"
  cp -L "${library#*=}" "$folder/${file/bosskit/$library_name}"
done

# Unity ignores whatever has no .meta file in a package that it cannot write to, such as one from git or a tarball.
paths=$(cd "$package" && find . -mindepth 1)
while read -r path; do
  meta_of "${path#./}" >"$package/$path.meta"
done <<<"$paths"

# Unity does not import a folder whose name ends in a tilde, so this one has no .meta files.
cp -R docs "$package/Documentation~"
