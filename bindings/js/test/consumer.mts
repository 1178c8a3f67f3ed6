// A user's program. It is type-checked and run outside the checkout, against the packed package.
import { load, type BossEvent } from "bosskit";

const bosskit = await load();
const world = bosskit.createWorld(bosskit.compile('use "melee"'), { seed: 1 });
const boss = world.add("Brute");
boss.sense({ position: { x: 0, y: 0 }, hp: 100, target: { position: { x: 1, y: 0 } } });

let hit: BossEvent | undefined;
for (let tick = 0; tick < 3600 && !hit; tick++) {
  world.step();
  hit = world.takeEvents().find((event) => event.kind === "hitOpened");
}
// @ts-expect-error The types know which kinds of event there are.
if (!hit || hit.kind === "explosion") throw new Error("the boss never struck");
const damage: number = hit.args.damage ?? 0;
console.log(`the packed package's boss strikes for ${damage}`);
