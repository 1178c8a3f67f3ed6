// What the package exports everywhere. Only `load` differs between Node and browsers.
export type { Agent } from "./agent.js";
export type { Bosskit } from "./bosskit.js";
export { BosskitError, CompileError, type ErrorCode } from "./errors.js";
export type { Program } from "./program.js";
export type * from "./types.js";
export type { World } from "./world.js";
