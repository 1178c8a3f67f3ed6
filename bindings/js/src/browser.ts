import { Bosskit } from "./bosskit.js";
import { Native } from "./native.js";

export * from "./api.js";

async function fetchWasm(): Promise<ArrayBuffer> {
  const response = await fetch(new URL("./bosskit.wasm", import.meta.url));
  if (!response.ok) throw new Error(`cannot fetch ${response.url}: status ${response.status}`);
  return response.arrayBuffer();
}

/** Loads the library from beside this module, or from the bytes of bosskit.wasm. */
export async function load(wasm?: Uint8Array | ArrayBuffer): Promise<Bosskit> {
  return new Bosskit(await Native.instantiate(wasm ?? (await fetchWasm())));
}
