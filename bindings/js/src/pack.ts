import * as wasm from "../wasm/engine.js";
import { parse } from "./answers.js";
import { invalid, text, texts, whole } from "./arguments.js";
import { Disk } from "./disk.js";
import { guarded, Handle, init } from "./engine.js";
import { LootsmithError } from "./error.js";
import { platform } from "./platform.js";
import { OddsQuery } from "./query.js";
import { Roller } from "./roller.js";
import type { Diagnostic, Item } from "./types.js";

type Content = string | ArrayBuffer | ArrayBufferView;

/** From paths such as `data/items.json` to the contents of those files. */
export type Files = Readonly<Record<string, Content>> | ReadonlyMap<string, Content>;

export interface ReloadResult {
  /** Why the save was not used. It is `null` if the pack has moved to it. */
  error: LootsmithError | null;
}

/** A checked pack that can be reloaded. Its rollers move to each new version. */
export class Pack {
  readonly #handle: Handle<wasm.Pack>;
  readonly #folders: string[];
  readonly #disk: Disk | null;
  /** The message of the error that `poll` last returned, until a save has none. */
  #lastProblem: string | null = null;

  private constructor(loaded: wasm.Pack, folders: string[], disk: Disk | null) {
    this.#handle = new Handle("pack", loaded);
    this.#folders = folders;
    this.#disk = disk;
  }

  /**
   * Loads a pack from memory. Without `folders`, the files are one pack. With them, the files may be several packs, as
   * on a disk, and those in the named folders are loaded in order.
   */
  static async fromFiles(files: Files, folders: readonly string[] = []): Promise<Pack> {
    const names = texts(folders, "a folder");
    await init();
    return new Pack(loadFiles(files, names), names, null);
  }

  /** Loads the packs in these folders as one. A later pack may change an earlier one. It needs Node. */
  static async load(folders: string | readonly string[]): Promise<Pack> {
    const { fileSystem } = platform;
    if (fileSystem === null) {
      throw new LootsmithError("io", "there is no disk here; fetch the files, and use Pack.fromFiles");
    }
    const paths = texts(folders, "a folder").map((folder) => fileSystem.absolute(folder));
    const disk = new Disk(fileSystem);
    await init();
    return new Pack(loadFolders(disk, paths), paths, disk);
  }

  /** A hash of the pack's content. */
  get version(): string {
    return guarded(() => this.#handle.get().version());
  }

  /** The pack's warnings and advice. */
  diagnostics(): Diagnostic[] {
    return parse(guarded(() => this.#handle.get().diagnostics()));
  }

  /** The ids of the tables, in load order. */
  tables(): string[] {
    return guarded(() => this.#handle.get().tables());
  }

  /** The ids of the items, in load order. */
  items(): string[] {
    return guarded(() => this.#handle.get().items());
  }

  /** It throws if the pack does not define the id. */
  item(id: string): Item {
    return parse(guarded(() => this.#handle.get().item(text(id, "the id"))));
  }

  /** The same seed, player and inputs give the same drops everywhere. From 2^53 on, the seed must be a `bigint`. */
  roller(seed: number | bigint): Roller {
    return new Roller(guarded(() => new wasm.Roller(this.#handle.get(), whole(seed, "the seed"))));
  }

  /** Starts a question about one event of a new player, at the default inputs. */
  odds(table: string): OddsQuery {
    const id = text(table, "the table");
    return new OddsQuery(() => new wasm.Query(this.#handle.get(), id));
  }

  /**
   * Moves to a new version now. Give all the files of a pack from memory, and none for a pack on disk.
   * If they have errors it throws, and the last good version stays.
   */
  reload(files?: Files): void {
    const current = this.#handle.get();
    const loaded = this.#loadAgain(files);
    guarded(() => current.replace(loaded));
    this.#lastProblem = null;
  }

  /**
   * Moves to the newest save on disk, and returns `null` if there was none since the last call. Call it once a frame.
   * If the save has errors, they are returned once, and the last good version stays.
   */
  poll(): ReloadResult | null {
    if (!this.#disk?.hasChanged()) {
      return null;
    }
    const version = this.version;
    const problem = this.#lastProblem;
    try {
      this.reload();
    } catch (error) {
      if (!(error instanceof LootsmithError) || error.kind === "internal") {
        throw error;
      }
      this.#lastProblem = error.message;
      return error.message === problem ? null : { error };
    }
    return problem === null && version === this.version ? null : { error: null };
  }

  /** Frees its memory now, instead of when it is collected. Its rollers keep working. */
  free(): void {
    this.#handle.free();
  }

  #loadAgain(files?: Files): wasm.Pack {
    if (this.#disk === null && files !== undefined) {
      return loadFiles(files, this.#folders);
    }
    if (this.#disk !== null && files === undefined) {
      return loadFolders(this.#disk, this.#folders);
    }
    throw invalid("reload takes files for a pack from memory, and none for a pack on disk");
  }
}

function loadFolders(disk: Disk, folders: string[]): wasm.Pack {
  disk.forget();
  return guarded(() => wasm.Pack.load(disk, folders));
}

function loadFiles(files: Files, folders: string[]): wasm.Pack {
  if (typeof files !== "object" || files === null || Array.isArray(files)) {
    throw invalid("the files must be an object or a Map from paths to contents");
  }
  const entries = Array.from(files instanceof Map ? files : Object.entries(files), ([path, content]) => ({
    path: text(path, "a path"),
    bytes: toBytes(content, `the content of ${JSON.stringify(path)}`),
  }));
  return guarded(() => {
    const inModule = new wasm.Files();
    for (const { path, bytes } of entries) {
      inModule.add(path, bytes);
    }
    return wasm.Pack.fromFiles(inModule, folders);
  });
}

function toBytes(content: unknown, name: string): Uint8Array {
  if (typeof content === "string") {
    return new TextEncoder().encode(text(content, name));
  }
  if (content instanceof ArrayBuffer) {
    return new Uint8Array(content);
  }
  if (ArrayBuffer.isView(content)) {
    return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  }
  throw invalid(`${name} must be a string or bytes`);
}
