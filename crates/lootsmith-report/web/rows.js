// The tree of a table's rows.

import { h } from "preact";
import { percent, unlessExact } from "./format.js";
import { itemLink, tableLink } from "./pack.js";
import { aside, bar, capped, section } from "./parts.js";

/** @param {Table} table */
export function rowsSection({ rows, rowsMethod, perStack }) {
  const meaning = rowsMethod
    ? `Each row's chance of being chosen ${perStack ? "for one stack" : "in one event"}${unlessExact(rowsMethod)}.`
    : "The rows' own chances are too large to compute.";
  return rows && section("Rows", aside(meaning), h("ul", { class: "tree" }, branch(rows, "row")));
}

/** @param {Row} row @param {string} path It tells this row from all others. @param {string} [introduction] @returns {Content} */
function branch(row, path, introduction) {
  const { item, table, label, chance, share, blocked, fallback, rules, rows = [] } = row;
  const name = item ? itemLink(item) : table ? ["table ", tableLink(table)] : label;
  const perRoll = !!share && percent(share) !== percent(chance ?? -1) && `${percent(share)} of each roll`;
  const notes = [perRoll, ...rules].map((note) => note && h("span", { class: "rule" }, note));
  const line = h(
    "div",
    { class: chance === 0 ? "row closed" : "row" },
    h(
      "span",
      {},
      introduction,
      fallback && "if nothing dropped: ",
      name,
      " ",
      notes,
      blocked && h("span", { class: "blocked" }, blocked),
    ),
    chance !== undefined && [bar(chance), h("b", { class: "figure" }, percent(chance))],
  );
  const children = capped(path, rows, 100, (child, index) => branch(child, `${path} ${index}`));
  const forEachStack = row.with && h("ul", {}, branch(row.with, `${path} with`, "for each stack: "));
  return h("li", {}, line, rows.length > 0 && h("ul", {}, children), forEachStack);
}
