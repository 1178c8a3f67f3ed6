import { readFile } from "node:fs/promises";
import { Bosskit } from "./bosskit.js";
import { Native } from "./native.js";

export * from "./api.js";

/** Loads the library from the package, or from the bytes of bosskit.wasm. */
export async function load(wasm?: Uint8Array | ArrayBuffer): Promise<Bosskit> {
  return new Bosskit(await Native.instantiate(wasm ?? (await readFile(new URL("./bosskit.wasm", import.meta.url)))));
}
