// A boss of over a thousand lines, and a ten-minute recording of it.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { bosskit } from "./harness.mjs";

const list = (count, make) => Array.from({ length: count }, (_, i) => make(i)).join("\n");
const [PHASES, MOVES] = [12, 9];

const move = (id) => `  move strike_${id} {
    windup 0.4s turn 100%
    active 0.1s { hit(arc(3, 90deg), damage: power) }
    recover 0.3s
  }
  tree combo_${id} {
    try { timeout 1s { approach(within: 2) } }; strike_${id}
  }`;

const phase = (p) => `    state phase_${p} {
      when state_time > 20s { goto phase_${(p + 1) % PHASES} }
      wait rest
      choose random {
${list(MOVES, (m) => `        combo_${p * MOVES + m}  weight ${m + 1}  cooldown 2s`)}
      }
    }`;

// Neither side can finish the other, so the fight lasts until its limit.
export const LARGE_BOSS = `enemy Colossus {
  max_hp = 1000000
  param rest = 0.3s in 0.1s..2s
  param power = 0 in 0..50
${list(PHASES * MOVES, move)}
  brain {
${list(PHASES, phase)}
  }
}
encounter Siege { limit 600s; wave { spawn(Colossus) } }
`;

export function recordLargeFight(folder) {
  const [boss, recording] = [join(folder, "large.boss"), join(folder, "large.bkrec")];
  writeFileSync(boss, LARGE_BOSS);
  bosskit("trace", boss, "--record", recording);
  return recording;
}
