// The game's own rules: bodies, movement, hits and health. Bosskit decides only what the golem wants to do.

export const FLOOR = { width: 18, depth: 12 };
export const HERO = { maxHp: 100, radius: 0.4, speed: 5.5, reach: 1.9, damage: 10, swingTime: 0.4 };
const JUMP_SPEED = 8;

const distanceBetween = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const clamp = (value, limit) => Math.max(-limit, Math.min(limit, value));

function slide(position, velocity, seconds) {
  position.x += velocity.x * seconds;
  position.y += velocity.y * seconds;
}

function pushOut(position, centre, distance) {
  const gap = distanceBetween(position, centre);
  if (gap === 0) position.x += distance;
  else if (gap < distance) slide(position, { x: position.x - centre.x, y: position.y - centre.y }, distance / gap - 1);
}

function keepOnFloor(position, radius) {
  position.x = clamp(position.x, FLOOR.width / 2 - radius);
  position.y = clamp(position.y, FLOOR.depth / 2 - radius);
}

export class Game {
  hero = { position: { x: -4, y: 0 }, hp: HERO.maxHp, swingLeft: 0 };
  golem = { position: { x: 4, y: 0 }, facing: { x: -1, y: 0 }, hp: 0 };
  hits = new Map(); // Those that are open, by serial.
  rocks = [];
  telegraph = null;
  jump = null;

  constructor(bosskit, program, seed) {
    this.bosskit = bosskit;
    this.world = bosskit.createWorld(program, { seed });
    this.agent = this.world.add("Golem", this.golem);
    this.intent = this.agent.intent();
    this.golem.hp = this.intent.maxHp;
  }

  get winner() {
    if (this.golem.hp <= 0) return "hero";
    return this.hero.hp <= 0 ? "golem" : null;
  }

  update(seconds, controls) {
    if (this.winner) return;
    this.#moveHero(seconds, controls);
    this.agent.sense({ ...this.golem, target: { position: this.hero.position, hp: this.hero.hp } });
    this.world.advance(seconds);
    this.intent = this.agent.intent();
    for (const event of this.world.takeEvents()) this.#carryOut(event);
    this.#moveGolem(seconds);
    for (const hit of this.hits.values()) this.#testHit(hit);
    this.#moveRocks(seconds);
  }

  #moveHero(seconds, { stick, swing }) {
    const { hero, golem } = this;
    slide(hero.position, stick, (seconds * HERO.speed) / Math.max(1, Math.hypot(stick.x, stick.y)));
    if (!this.jump) pushOut(hero.position, golem.position, HERO.radius + this.intent.radius);
    keepOnFloor(hero.position, HERO.radius);
    hero.swingLeft = Math.max(0, hero.swingLeft - seconds);
    if (!swing || hero.swingLeft > 0) return;
    hero.swingLeft = HERO.swingTime;
    if (this.jump || distanceBetween(hero.position, golem.position) > HERO.reach + this.intent.radius) return;
    golem.hp -= HERO.damage;
    this.agent.raise("hurt", { damage: HERO.damage, from: hero.position });
  }

  #moveGolem(seconds) {
    const { golem, intent, jump } = this;
    golem.facing = this.bosskit.turnToward(golem.facing, intent.facing, intent.turnRate * seconds);
    slide(golem.position, jump?.velocity ?? intent.velocity, seconds);
    keepOnFloor(golem.position, intent.radius);
    if (!jump) return;
    jump.time += seconds;
    if (jump.time < jump.duration) return;
    this.agent.report(jump.serial, "succeeded");
    this.jump = null;
  }

  // The jump's length depends on how far away the hero is, so the game holds the stage until the golem lands.
  #beginJump(serial) {
    this.agent.report(serial, "hold");
    const [from, to] = [this.golem.position, this.hero.position];
    const duration = 0.4 + distanceBetween(from, to) / JUMP_SPEED;
    const velocity = { x: (to.x - from.x) / duration, y: (to.y - from.y) / duration };
    this.jump = { serial, duration, velocity, time: 0, to: { ...to } };
  }

  #carryOut({ kind, name, serial, shape, args }) {
    if (kind === "telegraph") this.telegraph = { shape, ...args };
    if (kind === "emit" && name === "jump") this.#beginJump(this.intent.stageSerial);
    if (kind === "moveEnded") this.jump = null;
    if (kind === "hitOpened") this.hits.set(serial, { shape, ...args });
    if (kind === "hitClosed") {
      this.#testHit(this.hits.get(serial)); // A slow frame can open and close a hit at once.
      this.hits.delete(serial);
    }
    if (kind === "shot") this.rocks.push({ ...args, position: { ...this.golem.position }, way: this.golem.facing });
  }

  #testHit(hit) {
    const { hero, golem } = this;
    const way = { x: hero.position.x - golem.position.x, y: hero.position.y - golem.position.y };
    const ahead = way.x * golem.facing.x + way.y * golem.facing.y;
    const aside = way.y * golem.facing.x - way.x * golem.facing.y;
    if (hit.hasLanded || Math.hypot(ahead, aside) > hit.reach + HERO.radius) return;
    if (hit.shape === "arc" && Math.abs(this.bosskit.angleOf({ x: ahead, y: aside })) > hit.width / 2) return;
    hit.hasLanded = true;
    this.#hurtHero(hit.damage);
  }

  #moveRocks(seconds) {
    this.rocks = this.rocks.filter((rock) => {
      slide(rock.position, rock.way, rock.speed * seconds);
      const strikes = distanceBetween(rock.position, this.hero.position) < 2 * HERO.radius;
      if (strikes) this.#hurtHero(rock.damage);
      return !strikes && Math.hypot(rock.position.x, rock.position.y) < FLOOR.width;
    });
  }

  #hurtHero(damage) {
    this.hero.hp -= damage;
    this.agent.raise("landed");
  }
}
