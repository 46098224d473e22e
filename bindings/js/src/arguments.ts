// Checks what a game passes. WebAssembly would wrap a large number, and replace half of a character, in silence.

import { LootsmithError } from "./error.js";
import type { Value } from "./types.js";

const LARGEST_WHOLE = 2n ** 64n - 1n;
const HALF_A_CHARACTER = /\p{Surrogate}/u;

export function invalid(message: string): LootsmithError {
  return new LootsmithError("invalid_argument", message);
}

export function text(value: unknown, name: string): string {
  if (typeof value !== "string") {
    throw invalid(`${name} must be a string`);
  }
  if (HALF_A_CHARACTER.test(value)) {
    throw invalid(`${name} is not valid Unicode: it has half of a surrogate pair`);
  }
  return value;
}

export function texts(values: unknown, name: string): string[] {
  const list: unknown[] = Array.isArray(values) ? values : [values];
  return Array.from(list, (value) => text(value, name));
}

export function number(value: unknown, name: string): number {
  if (typeof value !== "number") {
    throw invalid(`${name} must be a number`);
  }
  return value;
}

/** A seed or a count. */
export function whole(value: unknown, name: string): bigint {
  if (typeof value === "number" && value > Number.MAX_SAFE_INTEGER) {
    throw invalid(`${name} is 2^53 or more, so it may have been rounded; give it as a bigint`);
  }
  const exact = typeof value === "number" && Number.isInteger(value) ? BigInt(value) : value;
  if (typeof exact !== "bigint" || exact < 0n || exact > LARGEST_WHOLE) {
    throw invalid(`${name} must be a whole number from 0 to 2^64 - 1`);
  }
  return exact;
}

/** The engine checks the rest, since it knows the input's type. */
export function inputValue(value: Value, name: string): Value {
  return typeof value === "string" ? text(value, name) : value;
}

export function milliseconds(time: unknown): number {
  return time instanceof Date ? time.getTime() : number(time, "the time, if it is not a Date,");
}
