// Light and dark, and the style sheet's colours for those who draw on a canvas.

const colours = new Map<string, string>();
const root = document.documentElement;

export function colour(name: string): string {
  if (!colours.has(name)) colours.set(name, getComputedStyle(root).getPropertyValue(`--${name}`));
  return colours.get(name)!;
}

/** Follows the system's choice until the button is pressed. */
export function setUpTheme(toggle: HTMLElement, onChange: () => void): void {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const apply = (isDark: boolean) => {
    root.dataset.theme = isDark ? "dark" : "light";
    colours.clear();
    onChange();
  };
  system.addEventListener("change", () => apply(system.matches));
  toggle.addEventListener("click", () => apply(root.dataset.theme !== "dark"));
  apply(system.matches);
}

/** Clears a canvas, matched to its size on screen, and returns a context that draws in CSS pixels. */
export function blankCanvas(canvas: HTMLCanvasElement): [CanvasRenderingContext2D, width: number, height: number] {
  const { clientWidth: width, clientHeight: height } = canvas;
  const pixels = (length: number) => Math.round(length * devicePixelRatio);
  if (canvas.width !== pixels(width)) canvas.width = pixels(width);
  if (canvas.height !== pixels(height)) canvas.height = pixels(height);
  const pen = canvas.getContext("2d")!;
  pen.reset();
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = `11px ${colour("sans")}`;
  pen.textBaseline = "middle";
  return [pen, width, height];
}
