// Runs tests/bindings/scenario.txt through the binding. Usage: node scenario.js FOLDER
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { BosskitError, CompileError, load } from "bosskit";
import { EVENT_KINDS, RESULTS, STAGES } from "../dist/enums.js";

const bosskit = await load();
const read = (name) => readFileSync(join(process.argv[2], name), "utf8");
const print = (...words) => console.log(words.map((word) => (word === "" ? "-" : word)).join(" "));
const point = (x, y) => ({ x: Number(x), y: Number(y) });

const agents = new Map(); // By label.
const living = new Set();
const actionSerials = new Map();
let program, world, save;

const labelOf = (agent) => [...agents].find(([, candidate]) => candidate === agent)[0];

function numbersOf(value) {
  if (typeof value === "object") return [value.x, value.y];
  return [typeof value === "string" ? bosskit.native.nameOf(value) : Number(value), 0];
}

function printEvents() {
  for (const { agent, kind, tick, name, serial, detail, place, args } of world?.takeEvents() ?? []) {
    if (kind === "actionBegan") actionSerials.set(agent, serial);
    const words = Object.entries(args).flatMap(([key, value]) => [key, ...numbersOf(value)]);
    print("event", labelOf(agent), EVENT_KINDS.indexOf(kind), tick, name, serial, detail, place.line, ...words);
  }
}

function printTick() {
  printEvents();
  for (const agent of living) {
    const { state, move, stage, velocity, facing, turnRate, progress, ...rest } = agent.intent();
    const flags = rest.armored + 2 * rest.invulnerable + 4 * rest.blocking + 8 * rest.parrying + 16 * rest.stopped;
    const motion = [velocity.x, velocity.y, facing.x, facing.y, turnRate, progress];
    print("intent", labelOf(agent), flags, state, move, STAGES.indexOf(stage), ...motion);
  }
}

function printDiagnostics(diagnostics) {
  for (const { code, line, column } of diagnostics) print("diagnostic", code, line, column);
}

const worldCalls = {
  compile(path) {
    program = bosskit.compile(read(path), { path, explain: "choices" });
    printDiagnostics(program.warnings);
  },
  world: (seed) => (world = bosskit.createWorld(program, { seed: Number(seed) })),
  reload: () => world.reload(program),
  save: () => (save = world.save()),
  load: () => world.load(save),
  param: (enemy, name, value) => world.setParam(enemy, name, Number(value)),
  add(label, enemy, x, y) {
    agents.set(label, world.add(enemy, { position: point(x, y) }));
    living.add(agents.get(label));
  },
  step(count) {
    for (let done = 0; done < Number(count); done++) {
      world.step();
      printTick();
    }
  },
  advance(seconds) {
    world.advance(Number(seconds));
    printTick();
  },
};

const agentCalls = {
  set: (agent, name, value) => agent.set(name, Number(value)),
  get: (agent, name) => print("value", Number(agent.get(name))),
  rate: (agent, rate) => agent.setRate(Number(rate)),
  remove(agent) {
    living.delete(agent);
    agent.remove();
  },
  sense(agent, x, y, facingX, facingY, hp, targetX, targetY) {
    const target = { position: point(targetX, targetY), facing: point(1, 0) };
    agent.sense({ position: point(x, y), facing: point(facingX, facingY), hp: Number(hp), target });
  },
  raise(agent, event, ...words) {
    const args = {};
    for (let index = 0; index < words.length; index += 2) args[words[index]] = Number(words[index + 1]);
    agent.raise(event, args);
  },
  report(agent, what, how) {
    const serial = what === "action" ? actionSerials.get(agent) : agent.intent()[`${what}Serial`];
    if (!agent.report(serial, how)) print("refused", RESULTS.indexOf("stale"));
  },
};

for (const line of read("scenario.txt").split("\n")) {
  const [call, ...words] = line.trim().split(" ");
  if (call === "" || call.startsWith("#")) continue;
  try {
    if (call in worldCalls) worldCalls[call](...words);
    else agentCalls[call](agents.get(words[0]), ...words.slice(1));
  } catch (error) {
    if (!(error instanceof BosskitError)) throw error;
    if (error instanceof CompileError) printDiagnostics(error.diagnostics);
    print("refused", RESULTS.indexOf(error.code));
  }
  printEvents();
}
