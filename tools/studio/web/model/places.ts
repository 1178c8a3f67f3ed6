import type { Text } from "@codemirror/state";
import type { Place } from "../engine/types";

export function parsePlace(place: Place): { path: string; line: number; column: number } {
  const [, path = "", line = 1, column = 1] = /^(.*):(\d+):(\d+)$/s.exec(place) ?? [];
  return { path, line: Number(line), column: Number(column) };
}

/** The editor's offset of a place, or of so many characters after it. The editor counts UTF-16 units. */
export function offsetOf(text: Text, place: Place, characters = 0): number {
  const { line, column } = parsePlace(place);
  const found = text.line(Math.min(Math.max(line, 1), text.lines));
  return found.from + [...found.text].slice(0, column - 1 + characters).join("").length;
}

export function isStandard(path: string): boolean {
  return path.startsWith("<");
}

export function shortPath(path: string): string {
  return isStandard(path) ? path.replace(/[<>]/g, "") : path.slice(path.lastIndexOf("/") + 1);
}
