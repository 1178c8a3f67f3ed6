import address from "../../../../build-wasm/studio.wasm?url";

/** The engine's code, which the build writes into the script as a data address. */
export const binary = Uint8Array.from(atob(address.slice(address.indexOf(",") + 1)), (byte) => byte.charCodeAt(0));
