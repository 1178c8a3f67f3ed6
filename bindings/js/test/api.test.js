// What the shared scenario leaves out: the binding's own conversions, errors and lifetimes.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { CompileError, load } from "bosskit";

const bosskit = await load();
const origin = { x: 0, y: 0 };
const ogreText = `enemy Ogre {
  input spot = point(0, 0)
  input awake = true
  var wounds = 0
  move slam tag heavy { windup 3f armor; active 2f { hit(circle(2), damage: 10..20) } }
  move spit { active 1f { shoot(damage: 1, speed: 2) } }
  on hurt { wounds += hurt.damage }
  brain { choose random { slam weight 3; spit weight 1 when distance > 4 } }
}`;

function start(text = ogreText, compileOptions = {}, worldOptions = {}) {
  const program = bosskit.compile(text, compileOptions);
  const world = bosskit.createWorld(program, worldOptions);
  return { program, world, agent: world.add(program.enemies.at(-1).name) };
}

function run(world, ticks) {
  for (let tick = 0; tick < ticks; tick++) world.step();
  return world.takeEvents();
}

const near = { position: origin, hp: 100, target: { position: { x: 1, y: 0 } } };
const summarise = (events) => events.map(({ kind, tick, name, args }) => [kind, tick, name, args]);

test("the package has the library's version", () => {
  assert.equal(bosskit.version, JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8")).version);
});

test("a mistake is thrown with its place, counted in characters", () => {
  assert.throws(() => bosskit.compile('enemy A {\n  brain { emit("é"); slamm }\n}', { path: "a.boss" }), (error) => {
    assert.ok(error instanceof CompileError);
    const [{ file, line, column, length, isError }] = error.diagnostics;
    assert.deepEqual([file, line, column, length, isError], ["a.boss", 2, 22, 5, true]);
    assert.match(error.message, /^a\.boss:2:22: error/);
    return true;
  });
});

test("the deepest nesting that a file may have, and deeper, stays inside the stack", () => {
  const nested = (depth) => `enemy A { brain { ${"do { ".repeat(depth)} wait ${"}".repeat(depth)} } }`;
  assert.equal(start(nested(240)).world.advance(0.05), 0);
  assert.throws(() => bosskit.compile(nested(50_000)), CompileError);
  assert.throws(() => bosskit.compile(`enemy A { var x = ${"(".repeat(50_000)} }`), CompileError);
});

test("files, the standard library, settings and the tick rate reach the compiler", () => {
  const files = { "base.boss": 'use "melee"\nenemy Base : Melee { }' };
  const { program, agent } = start('use "base"\nenemy Boss : Base { }', { files, settings: ["speed=7"], tickRate: 30 });
  assert.equal(program.tickRate, 30);
  assert.equal(agent.get("speed"), 7);
  assert.deepEqual(program.enemies.filter(({ isUsed }) => !isUsed).map(({ name }) => name), ["Boss"]);
});

test("values, intents and events come out as plain data", () => {
  const { world, agent } = start(ogreText, {}, { unitsPerMetre: 32 });
  agent.set("spot", { x: 64, y: -32 });
  agent.set("awake", false);
  assert.deepEqual([agent.get("spot"), agent.get("awake")], [{ x: 64, y: -32 }, false]);
  agent.sense({ ...near, target: { id: 2 ** 40, position: { x: 32, y: 0 } } });
  world.step();
  const { move, stage, armored, doing, target, radius } = agent.intent();
  assert.deepEqual([move, stage, armored, doing, target, radius], ["slam", "windup", true, ["slam", "heavy"], 2 ** 40, 16]);
  assert.ok(agent.running().some(({ line }) => line === 8));
  const events = run(world, 5);
  const hit = events.find(({ kind }) => kind === "hitOpened");
  assert.deepEqual([hit.shape, hit.args.reach, hit.place.line], ["circle", 64, 5]);
  assert.equal(hit.agent, agent);
  assert.equal(events.find(({ kind }) => kind === "moveEnded").outcome, "succeeded");
});

test("stages and texts go in as they come out", () => {
  const { world, agent } = start(`enemy A { input seen = windup; event told(word = "")
    on told { emit("heard", word: told.word, fled: told.word == "flee", late: seen == recover) } }`);
  agent.set("seen", "recover");
  assert.equal(agent.get("seen"), "recover");
  agent.raise("told", { word: "flee" });
  assert.deepEqual(run(world, 1).find(({ kind }) => kind === "emit").args, { word: "flee", fled: true, late: true });
  assert.throws(() => agent.set("seen", "soon"), { code: "argument" });
});

test("a name does not change the case of a mode", () => {
  const { world, agent } = start("enemy First { move poke; brain { choose first { poke } } }", { explain: "choices" });
  world.step();
  assert.equal(agent.why()[0].mode, "first");
});

test("every part of the senses arrives", () => {
  const { world, agent } = start(`enemy A { brain {
    emit("saw", a: height, b: threat.time, c: threat.position, d: target.health, e: target.doing(guarding),
         f: target.stage, g: target.visible, h: owner.height, i: owner.facing, j: facing) } }`);
  agent.sense({
    position: origin, facing: { x: 0, y: 2 }, hp: 100, height: 3, threat: { time: 0.5, position: { x: 7, y: 8 } },
    target: { position: origin, hp: 10, maxHp: 40, doing: ["block", "guarding"], stage: "active", visible: false },
    owner: { position: origin, height: 9, facing: { x: -1, y: 0 } },
  });
  assert.deepEqual(run(world, 1).find(({ kind }) => kind === "emit").args, {
    a: 3, b: 0.5, c: { x: 7, y: 8 }, d: 0.25, e: true, f: "active", g: false, h: 9, i: { x: -1, y: 0 }, j: { x: 0, y: 1 },
  });
});

test("an agent aims among the candidates, counts its spawns and takes turns alone", () => {
  const { world, agent } = start(`enemy Imp { brain { wait } }
    enemy A { brain { aim score fall(distance, 0, 10); spawn(Imp, count: 3); wait 1f; emit("imps", n: alive(Imp)) } }`);
  world.setCandidates(0, [{ id: 5, position: { x: 8, y: 0 } }, { id: 6, position: { x: 2, y: 0 } }]);
  agent.step();
  assert.equal(agent.intent().target, 6);
  agent.refuseSpawn("Imp");
  world.add("Imp", { owner: agent }).remove();
  agent.step();
  assert.equal(world.takeEvents().find(({ kind }) => kind === "emit").args.n, 1);
});

test("why gives each option's verdict and chance", () => {
  const { world, agent } = start(ogreText, { explain: "choices" });
  agent.sense(near);
  world.step();
  const [{ mode, picked, options }] = agent.why();
  assert.deepEqual([mode, picked], ["random", "slam"]);
  assert.deepEqual(options.map(({ name, verdict }) => [name, verdict]), [["slam", "open"], ["spit", "when"]]);
  assert.equal(options[0].probability, 1);
  assert.equal(options[1].verdictText, "ruled out by when");
});

test("a loaded world lists its agents", () => {
  const program = bosskit.compile("enemy Ogre { }\nenemy Imp { }");
  const [first, second] = [bosskit.createWorld(program), bosskit.createWorld(program)];
  const [ogre, removed, imp] = ["Ogre", "Ogre", "Imp"].map((name) => first.add(name));
  removed.remove();
  assert.deepEqual([ogre.exists, removed.exists], [true, false]);
  assert.deepEqual(second.agents(), []);
  second.load(first.save());
  assert.deepEqual(second.agents().map(({ agent, enemy }) => [agent.id, enemy]), [[ogre.id, "Ogre"], [imp.id, "Imp"]]);
  assert.equal(first.agents()[1].agent, imp);
});

test("no event is lost when a crowd overfills the library's buffer", () => {
  const program = bosskit.compile('enemy A { brain { emit("tick") } }');
  const world = bosskit.createWorld(program, { maxAgents: 20_000, maxCatchUp: 2 });
  for (let count = 0; count < 20_000; count++) world.add("A");
  assert.equal(world.advance(5.5 / 60), 3);
  assert.equal(world.takeEvents().filter(({ kind }) => kind === "emit").length, 40_000);
  assert.throws(() => world.add("A"), { code: "noSpace" });
});

test("a snapshot and a save each bring back the same future, and a removed agent's object", () => {
  for (const [copy, putBack] of [["snapshot", "restore"], ["save", "load"]]) {
    const { world, agent } = start();
    run(world, 7);
    const bytes = world[copy]();
    const future = summarise(run(world, 60));
    agent.remove();
    world[putBack](bytes);
    const again = run(world, 60);
    assert.deepEqual(summarise(again), future);
    assert.equal(again[0].agent, agent);
  }
});

test("a refused load or reload changes nothing", () => {
  const { world, agent } = start();
  agent.raise("hurt", { damage: 4 });
  world.step();
  assert.throws(() => world.load(world.save().subarray(0, 40)), { code: "cutOff" });
  assert.throws(() => world.load(new Uint8Array(100)), { code: "format" });
  assert.throws(() => world.reload(bosskit.compile("enemy Other { brain { wait } }")), { code: "name" });
  assert.equal(agent.get("wounds"), 4);
  assert.ok(world.takeEvents().some(({ kind }) => kind === "moveBegan"));
});

test("a recording grows, outlives a reload, and says when its room ran out", () => {
  const { program, world, agent } = start();
  assert.throws(() => world.record(10), { code: "noSpace" });
  world.record(20_000);
  const first = world.recording();
  world.reload(program);
  run(world, 10);
  assert.ok(world.recording().isComplete && world.recording().bytes.length > first.bytes.length);
  for (let tick = 0; tick < 5000; tick++) {
    agent.sense({ ...near, position: { x: tick / 7, y: 0 } });
    world.step();
  }
  assert.equal(world.recording().isComplete, false);
});

test("bad calls name what is at fault", () => {
  const { program, world, agent } = start();
  assert.throws(() => world.add("Troll"), { code: "name", message: /'Troll'/ });
  assert.throws(() => agent.raise("tickled"), { code: "name", message: /'tickled'/ });
  assert.throws(() => agent.sense({ ...near, hp: NaN }), { code: "notFinite" });
  assert.throws(() => agent.report(1, "done"), { code: "argument", message: /succeeded, failed, hold/ });
  assert.throws(() => bosskit.createWorld(program, { maxAgents: 1.5 }), { code: "argument", message: /maxAgents/ });
  assert.throws(() => bosskit.createWorld([]), { code: "argument" });
  assert.equal(agent.report(99, "succeeded"), false);
  agent.remove();
  assert.throws(() => agent.intent(), { code: "stale" });
});

test("use after dispose is an error, and a world keeps its program alive", async () => {
  const { program, world, agent } = start();
  const other = await load();
  assert.throws(() => other.createWorld(program), { code: "argument" });
  program.dispose();
  program.dispose();
  bosskit.compile("enemy Filler { brain { wait } }");
  assert.throws(() => bosskit.createWorld(program), { code: "disposed" });
  assert.ok(run(world, 10).some(({ name }) => name === "slam"));

  world.dispose();
  world.dispose();
  const argumentsOf = { agent: null, dispose: null, setParam: ["Ogre", "speed", 1] };
  for (const subject of [world, agent]) {
    const methods = Object.getOwnPropertyNames(Object.getPrototypeOf(subject));
    for (const method of methods.filter((name) => !["constructor", "block"].includes(name))) {
      if (argumentsOf[method] === null) continue;
      assert.throws(() => subject[method](...(argumentsOf[method] ?? ["Ogre"])), { code: "disposed" }, method);
    }
  }
});

test("disposing gives the memory back", () => {
  const cycle = () => {
    const { program, world, agent } = start();
    agent.raise("hurt", { damage: 1 });
    world.load(world.save());
    world.reload(program);
    assert.throws(() => bosskit.compile("enemy {"), CompileError);
    world.dispose();
    program.dispose();
  };
  const fresh = bosskit.native.c.memory.buffer.byteLength;
  for (let round = 0; round < 500; round++) cycle();
  assert.ok(bosskit.native.c.memory.buffer.byteLength - fresh < 1 << 20);
});

test("the trigonometry is the library's", () => {
  assert.equal(bosskit.angleOf({ x: 0, y: -2 }), -90);
  assert.ok(Math.abs(bosskit.directionOf(30).y - 0.5) < 1e-15);
  assert.ok(Math.abs(bosskit.angleOf(bosskit.turnToward({ x: 1, y: 0 }, { x: 0, y: 1 }, 20)) - 20) < 1e-12);
});

test("a move can be forced, and attaching needs a token", () => {
  const { world, agent } = start();
  agent.sense(near);
  run(world, 1);
  agent.force("spit");
  const events = run(world, 1).filter(({ kind }) => kind.startsWith("move"));
  assert.deepEqual(events.map(({ name }) => name), ["slam", "spit"]);
  assert.throws(() => agent.force("curtsy"), { code: "name" });
  assert.throws(() => world.attach("secret"), /not a token/);
  assert.equal(world.updateLink(), false);
});
