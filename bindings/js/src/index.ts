// Everything that the package offers. Node enters through node.ts.

export { init } from "./engine.js";
export { LootsmithError, type ErrorKind } from "./error.js";
export { Pack, type Files, type ReloadResult } from "./pack.js";
export { Player } from "./player.js";
export type { OddsQuery } from "./query.js";
export type { Roller } from "./roller.js";
export type * from "./types.js";
