// Where the fields of bosskit.h's structs lie in 32-bit WebAssembly. Each struct lists its fields in the header's order.

interface Extent {
  bytes: number;
  alignment: number;
}

function struct<Field extends string>(fields: Record<Field, Extent>): Record<Field, number> & Extent {
  const offsets = {} as Record<Field, number>;
  let end = 0;
  let alignment = 1;
  for (const [name, field] of Object.entries<Extent>(fields)) {
    const start = Math.ceil(end / field.alignment) * field.alignment;
    offsets[name as Field] = start;
    end = start + field.bytes;
    alignment = Math.max(alignment, field.alignment);
  }
  return { ...offsets, bytes: Math.ceil(end / alignment) * alignment, alignment };
}

export const MAX_TAGS = 8;

const bool = { bytes: 1, alignment: 1 };
const word = { bytes: 4, alignment: 4 }; // An int, an enum, a name, a size or a pointer.
const wide = { bytes: 8, alignment: 8 }; // A double or a uint64_t.
const vec2 = { bytes: 16, alignment: 8 };
const tags = { bytes: 4 * MAX_TAGS, alignment: 4 };

export const VALUE = struct({ name: word, type: word, x: wide, y: wide });
export const PLACE = struct({ file: word, line: word, column: word });
export const SOURCE = struct({ path: word, text: word, size: word });
export const ENEMY_INFO = struct({ size: word, name: word, role: word, isUsed: bool, text: word, place: PLACE });

export const COMPILE_DEF = struct({
  size: word, sourceCount: word, sources: word, files: word, fileCount: word, settingCount: word, settings: word,
  solo: word, botBody: word, tickRate: word, explain: word, read: word, allocate: word, release: word, context: word,
});

export const DIAGNOSTIC = struct({
  size: word, isError: bool, length: word, place: PLACE, code: word, message: word, help: word, text: word,
});

export const WORLD_DEF = struct({
  size: word, programCount: word, programs: word, seed: wide, unitsPerMetre: wide, maxAgents: word, maxQueued: word,
  maxCandidates: word, eventBytes: word, lanes: word, maxCatchUp: word, timedActions: bool, stagedCount: word,
  staged: word,
});

export const AGENT_DEF = struct({
  size: word, enemy: word, position: vec2, facing: vec2, owner: word, team: word, seed: wide,
});

export const BODY = struct({
  id: wide, position: vec2, facing: vec2, height: wide, hp: wide, maxHp: wide, stage: word, visible: bool, doing: tags,
});

export const SENSES = struct({
  size: word, threatened: bool, position: vec2, facing: vec2, height: wide, hp: wide, threatTime: wide,
  threatPosition: vec2, target: BODY, owner: BODY,
});

export const INTENT = struct({
  size: word, flags: word, velocity: vec2, destination: vec2, speed: wide, advance: vec2, facing: vec2, turnRate: wide,
  radius: wide, maxHp: wide, damageTaken: wide, progress: wide, timeLeft: wide, fraction: wide, target: wide,
  state: word, move: word, stage: word, steeringSerial: word, moveSerial: word, stageSerial: word, doing: tags,
});

export const EVENT = struct({
  size: word, kind: word, agent: word, tick: word, name: word, serial: word, detail: word, argCount: word,
  sequence: word, args: word, place: PLACE,
});
