// The small and the wide tree in mistreevous. It takes the arguments of bosskit_bench and prints the same reading.
import { Buffer } from "node:buffer";
import process from "node:process";
import { BehaviourTree, State, convertMDSLToJSON } from "mistreevous";

let tick = 0;
let checksum = 0;

/**
 * The id that Bosskit gives a name in lower-case ASCII, which is its FNV-1a hash.
 * @param {string} name
 */
function idOf(name) {
  return Buffer.from(name).reduce((hash, byte) => Math.imul(hash ^ byte, 16777619), 2166136261) | 0;
}

class Fighter {
  /** @param {number} index */
  constructor(index) {
    this.index = index;
    this.r = Math.imul(index + 1, 2654435761);
    this.hp = this.targetHp = 100;
    this.isBusy = false;
    this.freeAt = 0;
  }

  BothAlive() {
    return this.hp > 0 && this.targetHp > 0;
  }

  /** @param {number} limit */
  Below(limit) {
    return this.r >>> 24 < limit;
  }

  /** @param {number} value */
  Is(value) {
    return this.r >>> 24 === value;
  }

  HasBit() {
    return ((this.r >>> 23) & 1) === 1;
  }

  /** @param {number} act */
  Begin(act) {
    checksum = (Math.imul(Math.imul(checksum + tick, 31) + this.index, 31) + act) | 0;
    return State.SUCCEEDED;
  }

  /**
   * A finished tree starts again only on its next step, so time is counted from the end of the last act.
   * @param {number} ticks
   * @param {number} act Zero for a rest.
   */
  Last(ticks, act) {
    if (!this.isBusy) {
      this.freeAt += ticks;
      if (act !== 0) this.Begin(act);
    }
    this.isBusy = tick < this.freeAt;
    return this.isBusy ? State.RUNNING : State.SUCCEEDED;
  }
}

const small = `root {
  sequence while(BothAlive) {
    action [Last, 30, 0]
    selector {
      sequence { condition [Below, 100] action [Last, 20, ${idOf("walk")}] action [Last, 10, ${idOf("swing")}] }
      sequence { condition [Below, 200] action [Last, 15, ${idOf("dash")}] }
      sequence { condition [Below, 240] action [Last, 5, ${idOf("mend")}] }
    }
  }
}`;

/**
 * @param {number} count
 * @param {(index: number) => string} child
 */
function selector(count, child) {
  return `selector { ${Array.from({ length: count }, (_, index) => child(index)).join(" ")} }`;
}

/** @param {number} i */
const rule = (i) => `sequence { condition [Is, ${i}] condition [HasBit] action [Begin, ${idOf(`act${i}`)}] }`;
/** @param {number} group */
const sets = (group) => selector(3, (set) => selector(4, (i) => rule(group * 12 + set * 4 + i)));
const wide = `root { ${selector(5, (group) => (group < 4 ? sets(group) : `action [Begin, ${idOf("idle")}]`))} }`;

function liveBytes() {
  globalThis.gc?.();
  return process.memoryUsage().heapUsed;
}

/**
 * @param {string} text
 * @param {number} count
 * @param {number} ticks
 */
function measure(text, count, ticks) {
  const definition = convertMDSLToJSON(text);
  const bytesBefore = liveBytes();
  const fighters = Array.from({ length: count }, (_, index) => new Fighter(index));
  const trees = fighters.map((fighter) => new BehaviourTree(definition, /** @type {any} */ (fighter)));
  const runTick = () => {
    for (let i = 0; i < count; i++) {
      fighters[i].r = (Math.imul(fighters[i].r, 1664525) + 1013904223) | 0;
      trees[i].step();
    }
    tick++;
  };

  runTick();
  const bytes = (liveBytes() - bytesBefore) / count;
  const cpuBefore = process.cpuUsage();
  const wallBefore = process.hrtime.bigint();
  while (tick <= ticks) runTick();
  const wall = Number(process.hrtime.bigint() - wallBefore) / 1e9;
  const { user, system } = process.cpuUsage(cpuBefore);
  return [count * ticks, (checksum >>> 0).toString(16), (user + system) / 1e6, wall, Math.round(bytes)];
}

const [name, count, ticks] = process.argv.slice(2);
const text = new Map(Object.entries({ small, wide })).get(name);
if (text && Number(count) > 0 && Number(ticks) > 0) {
  process.stdout.write(`${measure(text, Number(count), Number(ticks)).join(" ")}\n`);
} else {
  process.stderr.write("usage: node --expose-gc trees.js small|wide AGENTS TICKS\n");
  process.exitCode = 2;
}
