import { REPORTS, RESULTS } from "./enums.js";
import { numberOf, whole } from "./errors.js";
import { INTENT, PLACE } from "./layout.js";
import { readIntent, readValue, writeArguments, writeSenses, writeValue } from "./marshal.js";
import { Reasons } from "./reasons.js";
import type { Decision, Intent, Place, Report, Senses, Value } from "./types.js";
import type { World } from "./world.js";

/** One enemy in a world. `World.add` makes one, and once it is removed its calls throw with the code "stale". */
export class Agent {
  readonly world: World;
  /** It lasts through saves and reloads. */
  readonly id: number;
  /** @internal */
  readonly reasons = new Reasons();

  /** @internal */
  constructor(world: World, id: number) {
    this.world = world;
    this.id = id;
  }

  /** False once it is removed. */
  get exists(): boolean {
    const { native, block } = this.world;
    return native.c.bk_agent_intent(block.pointer, this.id, native.blank(INTENT)) === 0;
  }

  /** Says where everyone stands. Senses hold until they are given again. */
  sense(senses: Senses): void {
    const { native, block } = this.world;
    native.check(native.c.bk_agent_sense(block.pointer, this.id, writeSenses(native, senses)), "sense");
  }

  /** Sets one input, var, timer, meter or sense. */
  set(name: string, value: Value): void {
    const { native, block } = this.world;
    const at = writeValue(native, native.scratch, name, value);
    native.check(native.c.bk_agent_set(block.pointer, this.id, at), "set", name);
  }

  /** Reads one param, input, var, timer or meter, or a sense that the enemy reads. */
  get(name: string): Value {
    const { native, block } = this.world;
    native.check(native.c.bk_agent_get(block.pointer, this.id, native.nameOf(name), native.scratch), "get", name);
    return readValue(native, native.scratch, block.spell);
  }

  /** Queues an event, such as "hurt", for the next step. Missing arguments take their defaults; a string is a text. */
  raise(event: string, args: Record<string, Value> = {}): void {
    const { native, block } = this.world;
    native.scoped(() => {
      const { at, count } = writeArguments(native, args);
      const result = native.c.bk_agent_raise(block.pointer, this.id, native.nameOf(event), at, count);
      native.check(result, "raise", event);
    });
  }

  /**
   * Answers the action, steering request, move or stage with this serial. "hold" keeps a stage going until another
   * report. Returns false if it is already over, as it is when a move is cut short before its animation ends.
   */
  report(serial: number, report: Report): boolean {
    const { native, block } = this.world;
    const answer = numberOf(REPORTS, report, "a report");
    const result = native.c.bk_agent_report(block.pointer, this.id, whole(serial, "serial", 2 ** 32 - 1), answer);
    if (RESULTS[result] === "stale") return false;
    native.check(result, "report");
    return true;
  }

  /** Says that some of the spawns that it asked for will not be added, so that `alive` stops counting them. */
  refuseSpawn(enemy: string, count = 1): void {
    const { native, block } = this.world;
    const result = native.c.bk_agent_refuse_spawn(block.pointer, this.id, native.nameOf(enemy), whole(count, "count"));
    native.check(result, "refuse", enemy);
  }

  /** For a debug menu: sends it to a state, or starts a move in place of what it is doing. */
  force(stateOrMove: string): void {
    const { native, block } = this.world;
    this.world.perform(`force '${stateOrMove}'`, () =>
      native.c.bk_agent_force(block.pointer, this.id, native.nameOf(stateOrMove)),
    );
  }

  /** How fast its own clock runs, in 0..4: 0 for hit-stop, 0.5 for slow motion. */
  setRate(rate: number): void {
    const { native, block } = this.world;
    native.check(native.c.bk_agent_set_rate(block.pointer, this.id, rate), "set the rate");
  }

  /** Runs one tick of this agent alone: a turn, in a turn-based game. */
  step(): void {
    const { native, block } = this.world;
    this.world.perform("step", () => native.c.bk_agent_step(block.pointer, this.id));
  }

  intent(): Intent {
    const { native, block } = this.world;
    const at = native.blank(INTENT);
    native.check(native.c.bk_agent_intent(block.pointer, this.id, at), "read the intent");
    return readIntent(native, at, block.spell);
  }

  /** The choices of the last tick on which it made any. Empty unless the program was compiled with `explain`. */
  why(): readonly Decision[] {
    this.intent(); // Throws if the agent or its world is gone.
    return this.reasons.decisions;
  }

  /** The places of the statements that are running, outermost first. */
  running(): Place[] {
    const { native, block } = this.world;
    const length = native.c.bk_agent_running(block.pointer, this.id, 0, 0);
    return native.scoped(() => {
      const at = native.temporary(length * PLACE.sizeof);
      native.c.bk_agent_running(block.pointer, this.id, at, length);
      return Array.from({ length }, (_, index) => native.place(at + index * PLACE.sizeof));
    });
  }

  /** Aborts what it is doing, which gives events, and frees its place. */
  remove(): void {
    const { native, block } = this.world;
    this.world.perform("remove the agent", () => native.c.bk_agent_remove(block.pointer, this.id));
  }
}
