// The panel that lists what the last edit changed.

import { h } from "preact";
import { caveatList, withTables } from "./caveats.js";
import { plural, significant, unlessExact } from "./format.js";
import { askChanges, describeChange, describeOutcome } from "./marks.js";
import { itemLink, tableLink } from "./pack.js";
import { answered, aside, button, capped } from "./parts.js";
import { state, update } from "./state.js";

export function changesPanel() {
  const panel = answered(askChanges(), (changes) => changes && changeList(changes), false);
  return h("div", { id: "changes", "aria-live": "polite" }, panel);
}

/** @param {Changes} answer */
function changeList(answer) {
  const { changes, elsewhere, outcomes, recipes, coefficients, incomplete, caveats, diagnostics } = answer;
  const failures = diagnostics.map(({ message }) => ({ message: `an event fails: ${message}` }));
  const newFailures = outcomes.filter(({ outcome }) => outcome === "failure");
  const dismiss = () => update({ dismissedRevision: state.revision });
  return h(
    "div",
    { class: "panel" },
    h(
      "p",
      { class: "actions" },
      h("b", {}, changesHeading(answer)),
      button("Dismiss", dismiss, { class: "link" }),
    ),
    shortList("failures", newFailures, failureLine),
    shortList("moves", [...changes, ...(answer.variants ?? [])], changeLine),
    shortList("other moves", [...elsewhere, ...(answer.variants_elsewhere ?? [])], changeLine),
    shortList("values", answer.values, valueMoveLine),
    shortList("properties", answer.properties, propertyLine),
    shortList("shared tables", answer.shared, sharedLine),
    shortList("items", answer.items, ({ item, summary }) => h("li", {}, itemLink(item), `: ${summary}`)),
    coefficientList(coefficients),
    recipes.length > 0 &&
      aside(
        "Recipes changed for",
        recipes.map(({ item }) => [" ", itemLink(item)]),
      ),
    caveatList([...failures, ...withTables([...incomplete, ...caveats])]),
  );
}

/** @template T @param {string} name @param {T[]} entries @param {(entry: T) => Content} line */
function shortList(name, entries, line) {
  return entries.length > 0 && h("ul", { class: "plain" }, capped(`changed ${name}`, entries, 4, line));
}

/** @param {Change | Elsewhere} change */
function changeLine(change) {
  return h(
    "li",
    {},
    tableLink(change.table),
    ": ",
    itemLink(change.item),
    " ",
    describeChange(change),
    "description" in change && [
      `, ${change.description}`,
      change.failure && `, where an event fails: ${change.failure}`,
    ],
  );
}

/** @param {OutcomeChange} change */
function failureLine(change) {
  return h("li", {}, tableLink(change.table), ": the event fails ", describeOutcome(change));
}

/** @param {Changes["shared"][0]} shared */
function sharedLine({ table, followers }) {
  return h(
    "li",
    {},
    tableLink(table),
    ` is rolled by ${plural(followers.length, "more table")}, which may move with it`,
  );
}

/** @param {CoefficientChange[]} coefficients */
function coefficientList(coefficients) {
  const show = (/** @type {number | null} */ figure) => (figure === null ? "none" : significant(figure, 5));
  return shortList("coefficients", coefficients, ({ name, before, after }) =>
    h("li", {}, h("a", { href: "#combat" }, "Combat"), `: ${name} ${show(before)} → ${show(after)}`),
  );
}

/** @param {ValueChange} change */
function valueMoveLine(change) {
  const { before, after } = change;
  const text = `mean value ${significant(before.mean, 5)} → ${significant(after.mean, 5)}`;
  const direction = after.mean > before.mean ? "up" : "down";
  return h("li", {}, tableLink(change.table), ": ", directedMove(direction, text, change));
}

/** @param {PropertyChange} change */
function propertyLine(change) {
  const named = change.items.slice(0, 3);
  const others = change.items.length - named.length;
  return h(
    "li",
    {},
    tableLink(change.table),
    ": ",
    named.map((item, index) => [index > 0 && ", ", itemLink(item)]),
    others > 0 && ` and ${others} more`,
    " ",
    directedMove(change.direction, change.summary, change),
  );
}

/** @param {PropertyChange["direction"]} direction @param {string} text @param {ValueChange | PropertyChange} change */
function directedMove(direction, text, { method, description }) {
  const whole = `${text}${unlessExact(method)}${description && `, ${description}`}`;
  if (direction === "neither") return h("span", {}, whole);
  const rose = direction === "up";
  return h("span", { class: rose ? "rose" : "fell" }, `${rose ? "▲" : "▼"} ${whole}`);
}

/** @param {Changes} answer */
function changesHeading(answer) {
  const { changes, elsewhere, values, properties, items, recipes, coefficients, incomplete } = answer;
  const edit = state.kind === "live" ? "The last save" : "The last edit";
  if (changes.length + values.length + properties.length > 0 || answer.variants) return `${edit} moved`;
  if (elsewhere.length > 0 || answer.variants_elsewhere) return `${edit} moved odds at other inputs`;
  if (coefficients.length > 0) return `${edit} changed the combat model`;
  if (items.length > 0) return `${edit} changed items`;
  if (recipes.length > 0) return `${edit} changed recipes`;
  if (incomplete.length + answer.shared.length > 0)
    return "No move was found, but not everything was compared";
  return `${edit} moved no odds at the inputs that were tried`;
}
