// What a reader must know about a table's odds.

import { capped, make } from "./dom.js";

/** @param {Caveat[]} caveats */
export function caveatList(caveats) {
  const draw = (/** @type {Caveat} */ { message, place }) =>
    make("li", { class: "note" }, `Note: ${message}`, place && ` (${place})`);
  return caveats.length > 0 && make("ul", { class: "caveats" }, capped(caveats, 10, draw));
}
