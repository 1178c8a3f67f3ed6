// A response curve, with the point at which it was read.
import { figure, svg } from "../dom";
import type { Engine } from "../engine/engine";
import type { Score } from "../model/history";

const [WIDTH, HEIGHT, EDGE, SAMPLES] = [84, 24, 3, 48];

function domainOf(curve: string, first: number, second: number): [number, number] {
  if (curve === "near") return [first - second, first + second];
  if (curve === "logistic") return [first - 5 / (second || 1), first + 5 / (second || 1)];
  return [first, second];
}

export function drawCurve(engine: Engine, score: Score, tickRate: number): SVGElement | undefined {
  const { curve, input = 0, first = 0, value = 0 } = score;
  if (!curve) return undefined;
  // The compiler has turned a steepness per second into one per tick, while the input arrives in seconds.
  const second = (score.second ?? 0) * (curve === "logistic" && score.isTimed ? tickRate : 1);
  const points = [...domainOf(curve, first, second), input].filter(Number.isFinite);
  const margin = (Math.max(...points) - Math.min(...points)) / 8 || 1;
  const [low, high] = [Math.min(...points) - margin, Math.max(...points) + margin];
  const x = (share: number) => EDGE + Math.max(0, Math.min(share, 1)) * (WIDTH - 2 * EDGE);
  const y = (level: number) => HEIGHT - EDGE - level * (HEIGHT - 2 * EDGE);
  const line = Array.from({ length: SAMPLES + 1 }, (_, i) => {
    return `${x(i / SAMPLES)},${y(engine.curve(curve, low + ((high - low) * i) / SAMPLES, first, second))}`;
  }).join(" ");
  return svg(
    "svg",
    { class: "curve", width: WIDTH, height: HEIGHT, role: "img" },
    svg("title", {}, `${curve}, drawn from ${figure(low)} to ${figure(high)}`),
    svg("polygon", { points: `${x(0)},${y(0)} ${line} ${x(1)},${y(0)}` }),
    svg("polyline", { points: line }),
    svg("circle", { cx: x((input - low) / (high - low)), cy: y(value), r: 3 }),
  );
}
