// What a reader must know about odds.

import { h } from "preact";
import { shortId } from "./pack.js";
import { capped } from "./parts.js";

/** @param {Pick<Caveat, "message" | "place">[]} caveats */
export function caveatList(caveats) {
  const draw = (/** @type {typeof caveats[0]} */ { message, place }) =>
    h("li", { class: "note" }, `Note: ${message}`, place && ` (${place})`);
  return caveats.length > 0 && h("ul", { class: "caveats" }, capped("caveats", caveats, 10, draw));
}

/** Each message once, after the tables that it is about. @param {TableCaveat[]} caveats */
export function withTables(caveats) {
  /** @type {Map<string, TableCaveat[]>} */
  const byMessage = new Map();
  for (const caveat of caveats) {
    const same = byMessage.get(caveat.message) ?? [];
    same.push(caveat);
    byMessage.set(caveat.message, same);
  }
  return [...byMessage].map(([message, same]) => {
    const tables = [...new Set(same.map(({ table }) => shortId(table)))];
    const more = tables.length > 5 ? ` and ${tables.length - 5} more` : "";
    return { message: `${tables.slice(0, 5).join(", ")}${more}: ${message}`, place: same[0].place };
  });
}
