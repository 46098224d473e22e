// Starts the WebAssembly module, and guards each call into it.

import startModule, { __wbg_reset_state as resetModule, type InitInput, lastPanic } from "../wasm/engine.js";
import { invalid } from "./arguments.js";
import { LootsmithError } from "./error.js";
import { platform } from "./platform.js";

/** The names of a panic, and of a full stack in each browser. */
const TRAPS = ["RuntimeError", "RangeError", "InternalError"];

let starting: Promise<void> | null = null;
let isStarted = false;
/** How often the module had to start again. Each time, all of its objects are lost. */
let restarts = 0;

/**
 * Starts the WebAssembly module, once. Loading a pack does that too, so call it only to restore a player before any
 * pack, or to say where the file `lootsmith/engine.wasm` is. Give its URL, its bytes, a response or a compiled module.
 */
export async function init(source?: string | object): Promise<void> {
  starting ??= start(source);
  try {
    await starting;
  } catch (cause) {
    starting = null;
    const help = "If you use a bundler, first call `init` with the URL or the bytes of lootsmith/engine.wasm";
    throw new LootsmithError("io", `the WebAssembly module could not be loaded: ${cause}. ${help}`);
  }
}

async function start(source?: string | object): Promise<void> {
  // Bundlers look for this form, and then copy the file.
  source ??= platform.readModule(new URL("../wasm/engine_bg.wasm", import.meta.url));
  await startModule({ module_or_path: (await source) as InitInput });
  isStarted = true;
}

/** @internal Every call into the module is inside this function. */
export function guarded<T>(call: () => T): T {
  if (!isStarted) {
    throw invalid("first load a pack, or call `await init()`");
  }
  try {
    return call();
  } catch (thrown) {
    throw toError(thrown);
  }
}

function toError(thrown: unknown): unknown {
  if (typeof thrown === "string") {
    const { kind, message, diagnostics, trace } = JSON.parse(thrown);
    return new LootsmithError(kind, message, diagnostics, trace);
  }
  if (!(thrown instanceof Error && TRAPS.includes(thrown.name))) {
    return thrown;
  }
  // The module stopped in the middle of its work, so its memory cannot be trusted.
  const cause = lastPanic() ?? thrown;
  resetModule();
  restarts += 1;
  return new LootsmithError(
    "internal",
    `a fault in Lootsmith itself: ${cause}. Load packs and players again`,
  );
}

/** @internal Holds one object of the module. */
export class Handle<T extends { free(): void }> {
  readonly #noun: string;
  readonly #restarts = restarts;
  #object: T | null;

  constructor(noun: string, object: T) {
    this.#noun = noun;
    this.#object = object;
  }

  get(): T {
    if (this.#object === null) {
      throw invalid(`this ${this.#noun} was freed`);
    }
    if (this.#restarts !== restarts) {
      throw new LootsmithError("internal", `this ${this.#noun} was lost in an earlier fault in Lootsmith`);
    }
    return this.#object;
  }

  free(): void {
    const object = this.#object;
    this.#object = null;
    if (object !== null && this.#restarts === restarts) {
      guarded(() => object.free());
    }
  }
}
