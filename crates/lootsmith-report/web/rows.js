// The tree of a table's rows, and the trace of one roll.

import { ask, itemLink, tableLink } from "./data.js";
import { aside, bar, button, capped, fill, make, section } from "./dom.js";
import { findingList } from "./findings.js";
import { percent, unlessExact } from "./format.js";

/** @param {Table} table */
export function rowsSection({ rows, rowsMethod, perStack }) {
  const meaning = rowsMethod
    ? `Each row's chance of being chosen ${perStack ? "for one stack" : "in one event"}${unlessExact(rowsMethod)}.`
    : "The rows' chances are too large to compute.";
  return section("Rows", aside(meaning), make("ul", { class: "tree" }, branch(rows)));
}

/** @param {Row} row @param {string} [introduction] @returns {HTMLElement} */
function branch(row, introduction) {
  const { item, table, label, chance, share, blocked, fallback, rules, rows = [] } = row;
  const name = item ? itemLink(item) : table ? ["table ", tableLink(table)] : label;
  const perRoll = !!share && percent(share) !== percent(chance ?? -1) && `${percent(share)} of each roll`;
  const notes = [perRoll, ...rules].map((note) => note && make("span", { class: "rule" }, note));
  const line = make(
    "div",
    { class: chance === 0 ? "row closed" : "row" },
    make(
      "span",
      {},
      introduction,
      fallback && "if nothing dropped: ",
      name,
      " ",
      notes,
      blocked && make("span", { class: "blocked" }, blocked),
    ),
    chance !== undefined && [bar(chance), make("b", { class: "figure" }, percent(chance))],
  );
  const children =
    rows.length > 0 &&
    make(
      "ul",
      {},
      capped(rows, 100, (child) => branch(child)),
    );
  const forEachStack = row.with && make("ul", {}, branch(row.with, "for each stack: "));
  return make("li", {}, line, children, forEachStack);
}

/** @param {Stack} stack */
function describeStack({ item, count, properties = {} }) {
  const texts = Object.entries(properties).map(([name, value]) => `${name} = ${value}`);
  return [itemLink(item), texts.length > 0 && ` (${texts.join(", ")})`, ` × ${count}`];
}

/** @param {string} table */
export function rollSection(table) {
  const result = make("div", { id: "rolled" });
  const outcome = make("span", { id: "outcome", role: "status" });
  const roll = async () => {
    try {
      const { seed, drops, stacks, trace, faults } = await ask("roll", table);
      const dropped = (stacks ?? drops).map((stack, index) => [index > 0 && ", ", describeStack(stack)]);
      const line = (/** @type {typeof trace[0]} */ { depth, kind, text, place }) => {
        const words = make("span", { class: kind }, text);
        words.style.paddingLeft = `${Math.min(depth, 12)}em`;
        return make("li", {}, words, make("small", {}, place));
      };
      fill(
        outcome,
        faults.list.length > 0 ? "The event failed." : drops.length > 0 ? dropped : "Nothing dropped.",
      );
      const lines = capped(trace, 300, line);
      fill(result, make("ol", { class: "trace" }, lines), findingList(faults), aside(`Seed ${seed}`));
    } catch (error) {
      fill(outcome, error instanceof Error && error.message);
    }
  };
  return section(
    "Try it",
    make("p", { class: "actions" }, button("Roll", roll, { id: "roll", class: "primary" }), outcome),
    result,
  );
}
