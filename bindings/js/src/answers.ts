// Reads the engine's JSON, without rounding any integer.

import { LootsmithError } from "./error.js";

/** The engine writes an integer that is too large for a `number` as `{"$bigint": DIGITS}`. */
const BIGINT_KEY = "$bigint";

export function parse<T>(json: string): T {
  // Reviving is slow, and hardly ever needed.
  return json.includes(BIGINT_KEY) ? JSON.parse(json, revive) : JSON.parse(json);
}

export function toNumber(count: bigint): number {
  if (count > Number.MAX_SAFE_INTEGER) {
    throw new LootsmithError("too_large", `the count ${count} does not fit in a number`);
  }
  return Number(count);
}

function revive(_key: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null) {
    return value;
  }
  if (BIGINT_KEY in value) {
    return BigInt(String(value[BIGINT_KEY]));
  }
  if ("item" in value && "count" in value && typeof value.count === "bigint") {
    const exactCount = value.count;
    return {
      ...value,
      exactCount,
      get count() {
        return toNumber(exactCount);
      },
    };
  }
  return value;
}
