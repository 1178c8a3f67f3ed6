#!/usr/bin/env bash
# Lints and tests the C# binding on .NET, then builds its example game from the packed NuGet package, outside the
# checkout.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=/dev/null
source tests/bindings/csharp_checks.sh

dotnet=$(scripts/find-tool.sh dotnet)
export DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1
build=("$dotnet" build --configuration Release --disable-build-servers --verbosity quiet -p:UseAppHost=false)
scripts/pack-csharp.sh

out=$PWD/build/dotnet
"${build[@]}" bindings/csharp/tests/Tests.csproj --artifacts-path "$out/artifacts" --output "$out"
cp -L build/libbosskit.so "$out"
summary=$(check_binding "$dotnet" "$out/Tests.dll")

# An empty package cache makes sure that this build's package is the one that is used.
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
cp examples/csharp/{Bridge.cs,Bridge.csproj,troll.boss} "$outside"
NUGET_PACKAGES=$outside/.packages "${build[@]}" "$outside" --source "$PWD/build/csharp" --output "$outside/game"
check_game "$dotnet" "$outside/game/Bridge.dll"
echo "$summary; the game runs from the NuGet package"
