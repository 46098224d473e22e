import type { Diagnostic, TraceLine } from "./types.js";

export type ErrorKind =
  /** A file or folder, or the WebAssembly module, could not be read. */
  | "io"
  /** The pack has errors. */
  | "invalid_pack"
  /** An unknown name, or a value of the wrong type or size. */
  | "invalid_argument"
  /** A script or formula failed, or ran into a limit. */
  | "script"
  /** The rules do not allow it, as when a player has too few items. */
  | "refused"
  /** The odds need too much work, or a count does not fit in a `number`. */
  | "too_large"
  /** A fault in Lootsmith itself. */
  | "internal";

/** What every call throws when it fails. No player has gained or lost anything then. */
export class LootsmithError extends Error {
  override readonly name = "LootsmithError";
  readonly kind: ErrorKind;
  /** The places in the pack that are at fault, if any. */
  readonly diagnostics: readonly Diagnostic[];
  /** The steps up to the failure, if it was in `Roller.trace`. */
  readonly trace: readonly TraceLine[];

  /** @internal */
  constructor(kind: ErrorKind, message: string, diagnostics: Diagnostic[] = [], trace: TraceLine[] = []) {
    super(message);
    this.kind = kind;
    this.diagnostics = diagnostics;
    this.trace = trace;
  }
}
