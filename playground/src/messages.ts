// What the page and its worker send to each other.

/** `games` also reads Minecraft and Survivalcraft, and is larger. */
export type Flavour = "core" | "games";

/** By path. */
export type Files = ReadonlyMap<string, Uint8Array>;

export interface Archive {
  name: string;
  bytes: Uint8Array;
}

/** Lines and columns count from 1, and columns count code points. */
export interface Diagnostic {
  code: string;
  severity: "error" | "warning" | "advice";
  message: string;
  help: string | null;
  file: string;
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

export interface Requests {
  open: { flavour: Flavour; module: WebAssembly.Module; archives: readonly Archive[]; only: string[] };
  load: { name: string; files: Files; continuesEdit: boolean };
  ask: { topic: Topic; query: [string, string][] };
}

export interface Results {
  /** Why each archive cannot be read, or null if it can. */
  open: (string | null)[];
  load: { isAccepted: boolean; diagnostics: Diagnostic[] };
  ask: { json?: string; error?: string };
}

export type Request = { [Kind in keyof Requests]: { kind: Kind } & Requests[Kind] }[keyof Requests];

/** After a crash, the worker's memory cannot be trusted. */
export type Response = { result: Results[keyof Results] } | { crash: string };
