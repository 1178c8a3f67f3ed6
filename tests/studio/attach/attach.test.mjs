// The real studio and real games, on ports that the system gave to the studio. run.sh builds what these need.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { COMMAND, eventually, launchBrowser, makeFolder, openPage, projectFile, ROOT, shows } from "../harness.mjs";

const browser = await launchBrowser();
after(() => browser.close());

const SENTRY = `enemy Sentry {
  move jab { windup 0.3s; active 0.1s { hit(circle(3), damage: 0) }; recover 0.4s }
  brain {
    state guarding { choose first { jab when distance < 9 } }
    state resting { wait }
  }
}
`;
const NODE_GAME = ["--experimental-websocket", join(ROOT, "tests/studio/attach/game.mjs")];
const harmless = (text) => text.replaceAll(/damage: \d+/g, "damage: 0");

/** Runs a command, in a process group of its own, for the length of the test. */
function start(t, command, args, { token = "", env, cwd } = {}) {
  const child = spawn(command, args, { cwd, detached: true, env: { ...process.env, ...env, BOSSKIT_TOKEN: token } });
  const ended = once(child, "close");
  const running = { child, ended, output: "", errors: "" };
  child.stdout.on("data", (bytes) => (running.output += bytes));
  child.stderr.on("data", (bytes) => (running.errors += bytes));
  running.prints = (pattern) => eventually(() => pattern.exec(running.output) ?? assert.fail(running.errors));
  running.stop = (signal = "SIGKILL") => {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, signal);
    return ended;
  };
  t.after(() => running.stop());
  return running;
}

async function startStudio(t, file, token) {
  const studio = start(t, COMMAND, ["studio", "--attach", "--no-open", ...(file ? [file] : [])], { token });
  const [, address, printed] = await studio.prints(/^(.+)\n(.+)\n/);
  return { ...studio, address, token: printed };
}

const newestTick = async (page) => Number(await page.getAttribute("#scrubber", "max"));

async function force(page, label) {
  await page.selectOption("#forced", { label });
  await page.click("#force");
}

/** Adds a line to the enemy, just inside its last brace, and saves. */
async function addAndSave(page, line) {
  await page.focus(".cm-content");
  for (const key of ["Control+End", "ArrowUp", "Home"]) await page.keyboard.press(key);
  await page.keyboard.insertText(`  ${line}\n`);
  await page.keyboard.press("Control+s");
}

const isLive = (page) => shows(page, "#game-status", /^● Live$/);

test("the packed LÖVE game is watched, rewound, asked why, forced and edited", async (t) => {
  const outside = makeFolder(t, {});
  execFileSync("tar", ["-xzf", join(ROOT, "build/packages/bosskit-love.tar.gz"), "-C", outside]);
  const cwd = join(outside, "bosskit-love");
  // Only `quake` hurts. It reaches the hero from anywhere, and the golem never chooses it.
  const golem = harmless(readFileSync(join(cwd, "golem.boss"), "utf8")).replace("4.5), damage: 0", "30), damage: 1");
  writeFileSync(join(cwd, "golem.boss"), golem.replace("distance < 4", "distance > 90"));
  // The studio has a copy, so that an edit can reach the game by the link alone.
  const copy = join(makeFolder(t, { "golem.boss": readFileSync(join(cwd, "golem.boss")) }), "golem.boss");
  const { address, token } = await startStudio(t, copy);
  const page = await openPage(t, browser, address);
  await shows(page, "#game-status", new RegExp(`Waiting for a game with the token ${token}`));
  const game = start(t, "xvfb-run", ["--auto-servernum", "love", "."], { token, cwd, env: { TMPDIR: outside } });
  await isLive(page);
  await shows(page, "#watched", /Golem/);

  await force(page, "state cracked");
  await shows(page, "#why", /quake[^]*when distance > 90/);
  await page.screenshot({ path: join(ROOT, "build/attach/live.png") });
  await page.locator("#scrubber").fill("1");
  await shows(page, "#game-status", /Rewound/);
  assert.doesNotMatch(await page.innerText("#why"), /quake/);
  await page.click("#next-decision");
  await shows(page, "#why", /quake[^]*when distance > 90/);
  const tick = await newestTick(page);
  await eventually(async () => assert.ok((await newestTick(page)) > tick));

  await force(page, "move quake");
  await isLive(page);
  await page.click("#show-log");
  await shows(page, "#log", /Golem#\d+ hits .* with quake for 1/);
  await addAndSave(page, "move smite { windup 0.2s; active 0.2s { hit(circle(30), damage: 7) } }");
  await game.prints(/Reloaded from the studio/);
  await force(page, "move smite");
  await shows(page, "#log", /Golem#\d+ hits .* with smite for 7/);
  await page.screenshot({ path: join(ROOT, "build/attach/edited.png") });
});

async function takesAnEdit(page, game, enemy) {
  await isLive(page);
  await addAndSave(page, "move smite { active 0.2s { hit(circle(30), damage: 7) } }");
  await game.prints(/Reloaded from the studio/);
  await force(page, "move smite");
  await page.click("#show-log");
  await shows(page, "#log", new RegExp(`${enemy}#\\d+ hits .* with smite for 7`));
}

test("the Chipmunk game outlives a vanished studio, and attaches to the next", async (t) => {
  const cwd = makeFolder(t, { "examples/ogre.boss": harmless(projectFile("examples/ogre.boss")) });
  const file = join(cwd, "examples/ogre.boss");
  const first = await startStudio(t, file);
  const env = { SDL_VIDEODRIVER: "dummy" };
  const game = start(t, join(ROOT, "build/examples/example_chipmunk"), [], { token: first.token, cwd, env });
  const oldPage = await openPage(t, browser, first.address);
  await isLive(oldPage);
  await first.stop();
  await shows(oldPage, "#game-status", /no longer running/);
  const page = await openPage(t, browser, (await startStudio(t, file, first.token)).address);
  await takesAnEdit(page, game, "Ogre");
  await page.screenshot({ path: join(ROOT, "build/attach/chipmunk.png") });
});

test("a C# game attaches, and so does the JavaScript one that follows it", async (t) => {
  const cwd = makeFolder(t, { "sentry.boss": SENTRY, "first/sentry.boss": SENTRY });
  const { address, token } = await startStudio(t, join(cwd, "sentry.boss"));
  const page = await openPage(t, browser, address);
  const mono = start(t, "mono", [join(ROOT, "build/attach/Game.exe"), "first/sentry.boss"], { token, cwd });
  await takesAnEdit(page, mono, "Sentry");
  await mono.stop();
  await shows(page, "#game-status", /The game has gone/);

  // It starts with the old text, and is sent the saved one.
  const node = start(t, process.execPath, [...NODE_GAME, "./first/sentry.boss"], { token, cwd });
  await node.prints(/Reloaded from the studio/);
  await isLive(page);
  await force(page, "move smite");
  await shows(page, "#log", /Sentry#\d+ hits .* with smite for 7/);
});

test("only the token's holder gets a connection", async (t) => {
  const { address, token } = await startStudio(t);
  const [, port, key, answer] = /^(\d+)-(.{16})(.{16})$/.exec(token);
  const firstMessage = (path) =>
    new Promise((done) => {
      const socket = new WebSocket(`ws://127.0.0.1:${port}${path}`);
      socket.binaryType = "arraybuffer";
      socket.onerror = () => done("refused");
      socket.onmessage = ({ data }) => {
        done(Buffer.from(data).toString());
        socket.close();
      };
    });
  for (const path of [`/game/${answer}`, "/game/", `/game/${key}0`, `/${key}${answer}/link`, "/link"])
    assert.equal(await firstMessage(path), "refused");
  assert.equal(await firstMessage(`/game/${key}`), `key\0${answer}\0`);
  assert.equal(await firstMessage(`${new URL(address).pathname}link`), "watch");

  const second = start(t, COMMAND, ["studio", "--attach", "--no-open"], { token });
  const wrong = start(t, COMMAND, ["studio", "--attach", "--no-open"], { token: "secret" });
  await Promise.all([second.ended, wrong.ended]);
  assert.match(second.errors, /is another studio running/);
  assert.match(wrong.errors, /BOSSKIT_TOKEN is not a token/);
});

test("an hour attached takes no more memory than ten minutes, on either side", async (t) => {
  const TICKS_A_MINUTE = 600;
  const cwd = makeFolder(t, { "sentry.boss": `tick_rate 10\n${SENTRY}` });
  const { address, token } = await startStudio(t);
  const page = await openPage(t, browser, address);
  const game = start(t, process.execPath, [...NODE_GAME, "sentry.boss", "paced"], { token, cwd });
  await isLive(page);
  const devtools = await page.context().newCDPSession(page);
  const sizes = [];
  for (let minutes = 5; minutes <= 60; minutes += 5) {
    game.child.stdin.write(`${5 * TICKS_A_MINUTE}\n`);
    await eventually(async () => assert.equal(await newestTick(page), minutes * TICKS_A_MINUTE));
    await devtools.send("HeapProfiler.collectGarbage");
    const { usedSize, backingStorageSize } = await devtools.send("Runtime.getHeapUsage");
    sizes.push({ page: usedSize + backingStorageSize, game: game.output.trim().split(" ").at(-1) });
  }
  t.diagnostic(`bytes, every five minutes: ${JSON.stringify(sizes)}`);
  assert.equal(sizes.at(-1).game, sizes[1].game);
  assert.ok(sizes.at(-1).page < sizes[1].page + (1 << 20));
  assert.equal(await page.getAttribute("#scrubber", "min"), String(55 * TICKS_A_MINUTE));
  await page.locator("#scrubber").fill(String(55 * TICKS_A_MINUTE));
  await shows(page, "#why", /jab/);
});
