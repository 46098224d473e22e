// One event of a table, with its steps.

import { h } from "preact";
import { ask } from "./answers.js";
import { findingList } from "./findings.js";
import { itemLink } from "./pack.js";
import { answered, aside, button, capped, section } from "./parts.js";
import { state, update } from "./state.js";

/** After an edit, or with other inputs, it shows the event of the same seed again. @param {string} table */
export function rollSection(table) {
  const roll = () => update({ roll: { table, seed: Math.floor(Math.random() * 2 ** 53) } });
  const rolled = state.roll?.table === table ? ask("roll", table, { seed: state.roll.seed }) : undefined;
  const outcome = h("span", { id: "outcome", role: "status" }, rolled?.value && describeRoll(rolled.value));
  return section(
    "Try it",
    h("p", { class: "actions" }, button("Roll", roll, { class: "primary" }), outcome),
    rolled && answered(rolled, traceList),
  );
}

/** @param {Roll} roll */
function describeRoll({ drops, stacks, faults }) {
  if (faults.list.length > 0) return "The event failed.";
  if (drops.length === 0) return "Nothing dropped.";
  return (stacks ?? drops).map((stack, index) => [index > 0 && ", ", describeStack(stack)]);
}

/** @param {Stack} stack */
function describeStack({ item, count, properties = {} }) {
  const texts = Object.entries(properties).map(([name, value]) => `${name} = ${value}`);
  return [itemLink(item), texts.length > 0 && ` (${texts.join(", ")})`, ` × ${count}`];
}

/** @param {Roll} roll */
function traceList({ seed, trace, faults }) {
  const line = (/** @type {Roll["trace"][0]} */ { depth, kind, text, place }) => {
    const words = h("span", { class: kind, style: { paddingLeft: `${Math.min(depth, 12)}em` } }, text);
    return h("li", {}, words, h("small", {}, place));
  };
  return [
    h("ol", { class: "trace" }, capped("trace", trace, 300, line)),
    findingList(faults),
    aside(`Seed ${seed}`),
  ];
}
