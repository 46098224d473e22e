// Reads packs for the engine, and notices when what it read has changed.

import type { FileSystem } from "./platform.js";

const SHORTEST_PAUSE_MS = 100;
/** So that looking at a pack with many files takes at most 2% of the game's time. */
const PAUSE_PER_LOOK = 50;

export class Disk {
  readonly #files: FileSystem;
  /** Of each path that was read or tried. */
  readonly #stamps = new Map<string, string>();
  #nextLook = 0;

  constructor(files: FileSystem) {
    this.#files = files;
  }

  list(folder: string): string[] {
    this.#remember(folder);
    return this.#files.list(folder);
  }

  read(path: string): Uint8Array {
    this.#remember(path);
    return this.#files.read(path);
  }

  /** Call it before each load. */
  forget(): void {
    this.#stamps.clear();
  }

  hasChanged(): boolean {
    const start = performance.now();
    if (start < this.#nextLook) {
      return false;
    }
    const hasChanged = [...this.#stamps].some(([path, stamp]) => this.#files.stamp(path) !== stamp);
    const end = performance.now();
    this.#nextLook = end + Math.max(SHORTEST_PAUSE_MS, (end - start) * PAUSE_PER_LOOK);
    return hasChanged;
  }

  /** The stamp is taken before the first read, so that a save during the load is noticed afterwards. */
  #remember(path: string): void {
    if (!this.#stamps.has(path)) {
      this.#stamps.set(path, this.#files.stamp(path));
    }
  }
}
