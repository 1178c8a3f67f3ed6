// Written by `make bindings` from include/bosskit/. Edit the headers, not this file.
// The constants, each struct's size and offsets in 32-bit WebAssembly, and the default functions.

export const MAX_TAGS = 8;
export const MAX_TEAMS = 8;
export const OUTLINE_POINTS = 66;
export const VERSION = "0.2.0";
export const LARGEST_STRUCT_BYTES = 344;

export const VEC2 = { sizeof: 16, x: 0, y: 8 } as const;

export const VALUE = { sizeof: 24, name: 0, type: 4, x: 8, y: 16 } as const;

export const PLACE = { sizeof: 12, file: 0, line: 4, column: 8 } as const;

export const SOURCE = { sizeof: 12, path: 0, text: 4, size: 8 } as const;

export const COMPILE_DEF = {
  sizeof: 60, size: 0, sourceCount: 4, sources: 8, files: 12, fileCount: 16, settingCount: 20, settings: 24, solo: 28,
  botBody: 32, tickRate: 36, explain: 40, read: 44, allocate: 48, release: 52, context: 56
} as const;

export function writeCompileDefDefault(view: DataView, at: number): void {
  new Uint8Array(view.buffer, view.byteOffset + at, 60).fill(0);
  view.setUint32(at, 60, true); // size
}

export const DIAGNOSTIC = {
  sizeof: 40, size: 0, isError: 4, length: 8, place: 12, code: 24, message: 28, help: 32, text: 36
} as const;

export const ENEMY_INFO = {
  sizeof: 40, size: 0, name: 4, role: 8, isUsed: 12, text: 16, place: 20, encounter: 32, bot: 36
} as const;

export const MEMBER_INFO = {
  sizeof: 80, size: 0, kind: 4, text: 8, place: 12, value: 24, low: 48, high: 56, isShare: 64, parent: 68, isBuiltIn: 72
} as const;

export const ENTRANT = { sizeof: 32, enemy: 0, wave: 4, count: 8, isPlaced: 12, at: 16 } as const;

export const OBSTACLE = { sizeof: 56, kind: 0, at: 8, length: 24, width: 32, radius: 40, angle: 48 } as const;

export const ENCOUNTER_INFO = {
  sizeof: 112, size: 0, name: 4, text: 8, place: 12, isUsed: 24, width: 32, depth: 40, limit: 48, waveCount: 56,
  entrantCount: 60, entrants: 64, obstacleCount: 68, obstacles: 72, isSideView: 76, gravity: 80, player: 88,
  isPlayerPlaced: 92, playerAt: 96
} as const;

export const WORLD_DEF = {
  sizeof: 72, size: 0, programCount: 4, programs: 8, seed: 16, unitsPerMetre: 24, maxAgents: 32, maxQueued: 36,
  maxCandidates: 40, eventBytes: 44, lanes: 48, maxCatchUp: 52, timedActions: 56, stagedCount: 60, staged: 64
} as const;

export function writeWorldDefDefault(view: DataView, at: number): void {
  new Uint8Array(view.buffer, view.byteOffset + at, 72).fill(0);
  view.setUint32(at, 72, true); // size
  view.setFloat64(at + 24, 1, true); // units_per_metre
  view.setInt32(at + 32, 64, true); // max_agents
  view.setInt32(at + 40, 16, true); // max_candidates
  view.setInt32(at + 44, 65536, true); // event_bytes
  view.setInt32(at + 48, 1, true); // lanes
  view.setInt32(at + 52, 8, true); // max_catch_up
}

export const AGENT_DEF = {
  sizeof: 56, size: 0, enemy: 4, position: 8, facing: 24, owner: 40, team: 44, seed: 48
} as const;

export function writeAgentDefDefault(view: DataView, at: number): void {
  new Uint8Array(view.buffer, view.byteOffset + at, 56).fill(0);
  view.setUint32(at, 56, true); // size
  view.setFloat64(at + 24, 1, true); // facing.x
  view.setInt32(at + 44, -1, true); // team
}

export const BODY = {
  sizeof: 104, id: 0, position: 8, facing: 24, height: 40, hp: 48, maxHp: 56, stage: 64, visible: 68, doing: 72
} as const;

export const SENSES = {
  sizeof: 344, size: 0, threatened: 4, position: 8, facing: 24, height: 40, hp: 48, threatTime: 56, threatPosition: 64,
  target: 80, owner: 184, velocity: 288, targetVelocity: 304, ownerVelocity: 320, isHolding: 336, isAirborne: 337,
  isAtWall: 338
} as const;

export const INTENT = {
  sizeof: 232, size: 0, flags: 4, velocity: 8, destination: 24, speed: 40, advance: 48, facing: 64, turnRate: 80,
  radius: 88, maxHp: 96, damageTaken: 104, progress: 112, timeLeft: 120, fraction: 128, target: 136, state: 144,
  move: 148, stage: 152, steeringSerial: 156, moveSerial: 160, stageSerial: 164, doing: 168, leapTo: 200, leapPeak: 216,
  within: 224
} as const;

export const EVENT = {
  sizeof: 52, size: 0, kind: 4, agent: 8, tick: 12, name: 16, serial: 20, detail: 24, argCount: 28, sequence: 32,
  args: 36, place: 40
} as const;

export const SIM_FIGHT = { sizeof: 32, size: 0, settingCount: 4, settings: 8, file: 12, number: 16, seed: 24 } as const;

export const REPLAY_DEF = {
  sizeof: 32, size: 0, explain: 4, recording: 8, recordingSize: 12, allocate: 16, release: 20, context: 24,
  usesKeyframes: 28
} as const;

export const COMBAT_DEF = {
  sizeof: 64, size: 0, teamCount: 4, maxAgentless: 8, maxHits: 12, maxShots: 16, maxHappenings: 20, width: 24,
  depth: 32, obstacles: 40, obstacleCount: 44, isSideView: 48, gravity: 56
} as const;

export function writeCombatDefDefault(view: DataView, at: number): void {
  new Uint8Array(view.buffer, view.byteOffset + at, 64).fill(0);
  view.setUint32(at, 64, true); // size
  view.setInt32(at + 4, 8, true); // team_count
  view.setInt32(at + 8, 8, true); // max_agentless
  view.setInt32(at + 12, 64, true); // max_hits
  view.setInt32(at + 16, 512, true); // max_shots
  view.setFloat64(at + 56, 30, true); // gravity
}

export const FIGHTER_DEF = {
  sizeof: 96, size: 0, enemy: 4, position: 8, facing: 24, owner: 40, team: 44, seed: 48, isPlayer: 56,
  isMovedByGame: 57, hasGameHealth: 58, radius: 64, maxHp: 72, stature: 80, mercy: 88
} as const;

export function writeFighterDefDefault(view: DataView, at: number): void {
  new Uint8Array(view.buffer, view.byteOffset + at, 96).fill(0);
  view.setUint32(at, 96, true); // size
  view.setFloat64(at + 24, 1, true); // facing.x
  view.setInt32(at + 44, -1, true); // team
  view.setFloat64(at + 64, 0.5, true); // radius
  view.setFloat64(at + 72, 100, true); // max_hp
  view.setFloat64(at + 80, 2, true); // stature
}

export const FIGHTER_INFO = {
  sizeof: 144, size: 0, isAlive: 4, isSolid: 5, isHeld: 6, hasHealthBar: 7, agent: 8, enemy: 12, team: 16, target: 20,
  owner: 24, flags: 28, position: 32, facing: 48, velocity: 64, height: 80, radius: 88, hp: 96, maxHp: 104,
  progress: 112, state: 120, move: 124, stage: 128, stageIndex: 132, moveSerial: 136
} as const;

export const POSE = {
  sizeof: 88, size: 0, isTeleport: 4, position: 8, facing: 24, height: 40, flags: 48, stage: 52, doing: 56
} as const;

export const STRIKE = {
  sizeof: 80, size: 0, move: 4, damage: 8, poise: 16, victim: 24, part: 28, shape: 32, reach: 40, width: 48,
  duration: 56, speed: 64, args: 72, argCount: 76
} as const;

export const STAGE_INFO = { sizeof: 32, size: 0, stage: 4, duration: 8, place: 16 } as const;

export const HAPPENING = {
  sizeof: 64, size: 0, kind: 4, actor: 8, other: 12, move: 16, part: 20, isShot: 24, pool: 28, amount: 32, at: 40,
  event: 56
} as const;

export const DRAWING = {
  sizeof: 112, kind: 0, shape: 4, fighter: 8, team: 12, name: 16, isShot: 20, at: 24, facing: 40, reach: 56, width: 64,
  inner: 72, travel: 80, low: 88, high: 96, progress: 104
} as const;
