// A person's keys, as the controls that the arena takes.
import type { Controls } from "./engine/types";

// In the order of the ARENA_BUTTON bits: light, heavy, fire, block, parry, dodge, drink.
const BUTTONS = ["KeyJ", "KeyK", "KeyL", "ShiftLeft", "KeyI", "Space", "KeyF"];
const WAYS = {
  left: ["KeyA", "ArrowLeft"],
  right: ["KeyD", "ArrowRight"],
  up: ["KeyW", "ArrowUp"],
  down: ["KeyS", "ArrowDown"],
};
const ALL = new Set([...BUTTONS, ...Object.values(WAYS).flat()]);

/** Listens while the element has the focus, and returns a function that reads one tick's controls. */
export function listenForControls(element: HTMLElement, isWanted: () => boolean, onPress: () => void): () => Controls {
  const held = new Set<string>();
  // A tap that falls between two ticks still counts for one.
  const tapped = new Set<string>();
  element.addEventListener("keydown", (event) => {
    if (!isWanted() || !ALL.has(event.code) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    held.add(event.code);
    tapped.add(event.code);
    if (!event.repeat) onPress();
  });
  element.addEventListener("keyup", ({ code }) => held.delete(code));
  element.addEventListener("blur", () => held.clear());
  return () => {
    const down = (...codes: string[]) => Number(codes.some((code) => held.has(code) || tapped.has(code)));
    const [x, y] = [down(...WAYS.right) - down(...WAYS.left), down(...WAYS.up) - down(...WAYS.down)];
    const buttons = BUTTONS.reduce((bits, code, bit) => bits | (down(code) << bit), 0);
    const length = Math.hypot(x, y) || 1;
    tapped.clear();
    return [x / length, y / length, buttons];
  };
}
