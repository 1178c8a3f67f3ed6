import { FLOOR, HERO } from "./game.js";

function fillSector(context, { x, y }, radius, colour, heading = 0, width = 2 * Math.PI) {
  context.fillStyle = colour;
  context.beginPath();
  context.moveTo(x, y);
  context.arc(x, y, radius, heading - width / 2, heading + width / 2);
  context.fill();
}

export function draw(canvas, { hero, golem, intent, hits, rocks, telegraph, jump }) {
  const context = canvas.getContext("2d");
  const scale = canvas.width / FLOOR.width;
  context.resetTransform();
  context.clearRect(0, 0, canvas.width, canvas.height);
  context.setTransform(scale, 0, 0, scale, canvas.width / 2, canvas.height / 2);

  const heading = Math.atan2(golem.facing.y, golem.facing.x);
  const fillStrike = ({ shape, reach, width }, colour, at = golem.position) => {
    // A shot has no shape, so its line of fire is shown.
    if (!shape) fillSector(context, at, FLOOR.width, colour, heading, 0.04);
    else fillSector(context, at, reach, colour, heading, shape === "arc" ? (width * Math.PI) / 180 : undefined);
  };
  if (telegraph && intent.stage === "windup") fillStrike(telegraph, `rgb(255 190 60 / ${0.1 + 0.4 * intent.progress})`);
  if (telegraph && jump) fillStrike(telegraph, "rgb(255 190 60 / 0.4)", jump.to);
  for (const hit of hits.values()) fillStrike(hit, "rgb(255 80 60 / 0.8)");

  const size = intent.radius * (jump ? 1 + 0.6 * Math.sin((Math.PI * jump.time) / jump.duration) : 1);
  fillSector(context, golem.position, size, intent.state === "angry" ? "#d9714e" : "#9a9484");
  fillSector(context, golem.position, size, "#f4ecd8", heading, 0.7);
  for (const rock of rocks) fillSector(context, rock.position, HERO.radius, "#c9b98f");
  fillSector(context, hero.position, HERO.reach, `rgb(120 200 255 / ${hero.swingLeft})`);
  fillSector(context, hero.position, HERO.radius, "#78c8ff");
}
