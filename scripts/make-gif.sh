#!/usr/bin/env bash
# Makes docs/images/fight.gif: the expert bot against the Bellkeeper, across its first change of phase.
set -euo pipefail
cd "$(dirname "$0")/.."

bot=expert seed=2 first_tick=1255 frames=225
most_bytes=2000000

scripts/need.sh build play screen gif
make all
cmake --build build --target bosskit_film

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
xvfb-run --auto-servernum --server-args='-screen 0 1600x900x24' \
  build/tools/play/bosskit_film bosses/bellkeeper.boss "$bot" "$seed" "$first_tick" "$frames" "$folder" >/dev/null

# Its threads only slow ImageMagick down on frames this small.
export MAGICK_THREAD_LIMIT=1
# One palette and no dithering keep the still parts of the picture equal from frame to frame, so they cost nothing.
convert "$folder"/*[05].bmp -sample 33% -append +dither -colors 250 -unique-colors "$folder/palette.png"
mogrify -format gif -resize 75% +dither -remap "$folder/palette.png" "$folder"/*.bmp
gifsicle --delay 5 --loopcount --optimize=3 --colors 256 "$folder"/*.gif --output "$folder/all"

bytes=$(wc -c <"$folder/all")
if ((bytes > most_bytes)); then
  echo "The animation has $bytes bytes, which is more than $most_bytes. Film fewer frames." >&2
  exit 1
fi
mkdir -p docs/images
mv "$folder/all" docs/images/fight.gif
echo "docs/images/fight.gif: $bytes bytes"
