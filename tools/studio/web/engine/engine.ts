// Calls into the WebAssembly build of the compiler, the runtime, the arena and the lab (see engine/engine.h).
import type { Analysis, Balance, Cast, Controls, Name, Odds, OddsQuestion, Sources, Step } from "./types";

type Argument = string | number | boolean | Uint8Array;

const encoder = new TextEncoder();
const decoder = new TextDecoder();
const NOT_SUPPORTED = 58;

/** The engine's own account of why it could not do something. */
export class Refusal extends Error {}

export class Engine {
  private constructor(private readonly exports: WebAssembly.Exports) {}

  static async load(binary: BufferSource): Promise<Engine> {
    // The C library links a few system calls that the engine never needs.
    const system = new Proxy({}, { get: () => () => NOT_SUPPORTED });
    const { instance } = await WebAssembly.instantiate(binary, { wasi_snapshot_preview1: system });
    const engine = new Engine(instance.exports);
    engine.call("_initialize");
    return engine;
  }

  decode(bytes: Uint8Array): string {
    return this.ask<{ text: string }>("decode", bytes, bytes.length).text;
  }

  analyse(sources: Sources): Analysis {
    return this.ask("analyse", this.provide(sources));
  }

  lexemes(path: string): (number | string)[] {
    return this.ask("lexemes", path);
  }

  names(path: string, line: number): Name[] {
    return this.ask("names", path, line);
  }

  words(): Name[] {
    return this.ask("words");
  }

  /** Begins a fight, or carries on a saved one under these sources. A refusal leaves the last fight as it was. */
  begin(sources: Sources, cast: Cast, save?: Uint8Array): Step {
    this.ask("prepare", this.provide(sources), cast.foe, cast.isEncounter, cast.bot);
    return save ? this.ask("load", save, save.length) : this.ask("start", cast.seed);
  }

  step(controls?: Controls): Step {
    return this.ask("step", Boolean(controls), ...(controls ?? [0, 0, 0]));
  }

  skip(controls?: Controls): void {
    this.call("skip", Boolean(controls), ...(controls ?? [0, 0, 0]));
  }

  save(): Uint8Array {
    const sizeAt = this.copyIn(new Uint8Array(4));
    const block = this.call("save", sizeAt);
    const save = this.bytes.slice(block, block + new DataView(this.bytes.buffer).getUint32(sizeAt, true));
    this.call("free", sizeAt);
    this.call("free", block);
    if (!block) throw new Refusal("out of memory");
    return save;
  }

  /** Frames stay as text until they are shown, which keeps a long fight small. */
  frame(): string {
    return this.text(this.call("frame"));
  }

  openReplay(recording: Uint8Array): Step {
    return this.ask("replay_open", this.copyIn(recording), recording.length);
  }

  stepReplay(): Step {
    return this.ask("replay_step");
  }

  replayFrame(): string {
    return this.text(this.call("replay_frame"));
  }

  balance(sources: Sources, cast: Cast, first: number, count: number): Balance {
    return this.ask("balance", this.provide(sources), cast.foe, cast.isEncounter, cast.bot, cast.seed, first, count);
  }

  odds({ sources, enemy, state, situation }: OddsQuestion): Odds[] {
    return this.ask("odds", this.provide(sources), enemy, state, situation.join("\n"));
  }

  curve(name: string, input: number, first: number, second: number): number {
    return this.call("curve", name, input, first, second);
  }

  private provide({ main, files }: Sources): string {
    this.call("clear_files");
    for (const [path, text] of Object.entries(files)) {
      const bytes = encoder.encode(text);
      if (!this.call("add_file", path, bytes, bytes.length)) throw new Refusal("there are too many files");
    }
    return main;
  }

  // Growing the memory detaches every older view of it.
  private get bytes(): Uint8Array {
    return new Uint8Array((this.exports.memory as WebAssembly.Memory).buffer);
  }

  private copyIn(bytes: Uint8Array): number {
    const block = this.call("malloc", bytes.length + 1);
    if (!block) throw new Refusal("out of memory");
    this.bytes.set(bytes, block);
    this.bytes[block + bytes.length] = 0;
    return block;
  }

  private call(name: string, ...args: Argument[]): number {
    const blocks: number[] = [];
    const values = args.map((value) => {
      if (typeof value === "number" || typeof value === "boolean") return Number(value);
      const block = this.copyIn(typeof value === "string" ? encoder.encode(value) : value);
      blocks.push(block);
      return block;
    });
    const result = (this.exports[name] as (...values: number[]) => number)(...values);
    for (const block of blocks) this.call("free", block);
    return result;
  }

  private text(at: number): string {
    if (!at) throw new Refusal("out of memory");
    const bytes = this.bytes;
    return decoder.decode(bytes.subarray(at, bytes.indexOf(0, at)));
  }

  private ask<T>(name: string, ...args: Argument[]): T {
    const reply = JSON.parse(this.text(this.call(name, ...args))) as T & { problem?: string };
    if (reply.problem !== undefined) throw new Refusal(reply.problem);
    return reply;
  }
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
