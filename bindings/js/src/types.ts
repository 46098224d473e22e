// The answers. They are plain data, and need not be freed.

/** Of an input or a property. An integer from 2^53 on is a `bigint`. */
export type Value = number | bigint | boolean | string;

/** A finding about a place in a pack. */
export interface Diagnostic {
  /** A stable name for the kind of fault, such as `unknown-item`. */
  code: string;
  severity: "error" | "warning" | "advice";
  message: string;
  /** What to do about it. */
  help: string | null;
  /** The folder of the pack that has the file. It may be empty. */
  pack: string;
  /** Relative to its pack. */
  file: string;
  /** From 1. */
  line: number;
  /** From 1, in characters. */
  column: number;
  /** All of it as one line, for a log. */
  text: string;
}

export interface Item {
  id: string;
  /** Its name, or else its id. */
  name: string;
  type: string | null;
  rarity: string | null;
  tags: string[];
  value: number | null;
  maxStack: number | bigint | null;
  /** Its `extra` as JSON text. */
  extra: string | null;
}

export interface Drop {
  item: string;
  /** From 2^53 on, reading it throws, since it would be rounded. */
  count: number;
  /** It is there only from 2^53 on. */
  exactCount?: bigint;
}

export interface Stack extends Drop {
  properties: Record<string, Value>;
}

/** Something else that happened to a player. Later releases may add kinds. */
export interface Change {
  kind: "status_granted" | "status_ended" | "achievement_unlocked";
  /** Of the status or the achievement. */
  id: string;
}

export interface LootEvent {
  /** One for each item, in the order in which they first dropped. */
  drops: Drop[];
  /** The same drops, stack by stack and with their properties. */
  stacks: Stack[];
  changes: Change[];
  /** The luck that the event used, including that of statuses. */
  luck: number;
}

export interface TracedEvent extends LootEvent {
  trace: TraceLine[];
}

/** One step of an event. */
export interface TraceLine {
  /** How many tables and rows the step is inside. */
  depth: number;
  /** Such as `draw` or `drop`. */
  kind: string;
  text: string;
  file: string | null;
  line: number | null;
}

export interface Status {
  id: string;
  stacks: number;
}

/** A reason why an answer may not be what its reader expects. */
export interface Caveat {
  /** A stable name, such as `long_run_differs`. */
  kind: string;
  message: string;
}

/** How far an answer can be trusted. */
export interface Estimate {
  method: "exact" | "bounded" | "sampled" | "partial";
  /** 0 if exact, the unexplored probability if bounded, and the largest half-width of a 95% interval if sampled. */
  error: number;
  /** Show these wherever you show the answer. Even an exact answer can have some. */
  caveats: Caveat[];
  /** The ways in which an event can fail. */
  failures: Diagnostic[];
}

export interface ItemOdds {
  item: string;
  /** Of at least one. */
  chance: number;
  /** The expected count. */
  mean: number;
}

export interface Odds extends Estimate {
  /** The items that can drop, in load order. */
  items: ItemOdds[];
  /** The chance that nothing drops, and nothing fails. */
  empty: number;
  /** The chance that an event fails. */
  failure: number;
  /** The mean of what all the drops are worth, if any item of the pack has a value. */
  value: number | null;
}

export interface Rate extends Estimate {
  /** Of at least one. */
  chance: number;
  /** The expected count. */
  mean: number;
}

export interface Tries extends Estimate {
  /** It is `null` if no number of events gives the chance. */
  tries: number | bigint | null;
  /** The 95% interval of a sampled number. It may have no upper end. */
  interval: { low: number | bigint; high: number | bigint | null } | null;
}
