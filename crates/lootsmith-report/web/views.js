// The views of the pack as a whole.

import { caveatList } from "./caveats.js";
import { chart } from "./chart.js";
import { ask, itemLink, pageState, tableLink } from "./data.js";
import { aside, button, capped, figureCell, grid, make, section } from "./dom.js";
import { findingList } from "./findings.js";
import { percent, plural, significant, unlessExact } from "./format.js";
import { describeChange } from "./odds.js";

/** What the last save changed. @param {Changes} answer @param {() => void} dismiss */
export function changesPanel(answer, dismiss) {
  const { changes, elsewhere, recipes, coefficients, incomplete, caveats, diagnostics } = answer;
  const line = (/** @type {Change | Elsewhere} */ change) =>
    make(
      "li",
      {},
      tableLink(change.table),
      ": ",
      change.item === "nothing" || change.item.endsWith("]") ? change.item : itemLink(change.item),
      " ",
      describeChange(change),
      "description" in change && [
        `, ${change.description}`,
        change.failure && `, where an event fails: ${change.failure}`,
      ],
    );
  const failures = diagnostics.map(({ code, message }) => ({
    kind: code,
    message: `an event fails: ${message}`,
  }));
  return make(
    "div",
    { class: "panel" },
    make(
      "p",
      { class: "actions" },
      make("b", {}, changesHeading(answer)),
      button("Dismiss", dismiss, { class: "link" }),
    ),
    shortList([...changes, ...(answer.variants ?? [])], line),
    shortList([...elsewhere, ...(answer.variants_elsewhere ?? [])], line),
    shortList(answer.values, valueMoveLine),
    shortList(answer.properties, propertyLine),
    shortList(answer.items, ({ item, summary }) => make("li", {}, itemLink(item), `: ${summary}`)),
    recipes.length > 0 &&
      aside(
        "Recipes changed for",
        recipes.map(({ item }) => [" ", itemLink(item)]),
      ),
    coefficients.length > 0 && aside("The ", make("a", { href: "#combat" }, "combat model"), " changed."),
    caveatList([...failures, ...withTables([...incomplete, ...caveats])]),
  );
}

/** @template T @param {T[]} entries @param {(entry: T) => HTMLElement} line */
function shortList(entries, line) {
  return entries.length > 0 && make("ul", { class: "plain" }, capped(entries, 4, line));
}

/** @param {ValueChange} change */
function valueMoveLine(change) {
  const { before, after } = change;
  const text = `mean value ${significant(before.mean, 5)} → ${significant(after.mean, 5)}`;
  const direction = after.mean > before.mean ? "up" : "down";
  return make("li", {}, tableLink(change.table), ": ", directedMove(direction, text, change));
}

/** @param {PropertyChange} change */
function propertyLine(change) {
  const named = change.items.slice(0, 3);
  const others = change.items.length - named.length;
  return make(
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
  if (direction === "neither") return make("span", {}, whole);
  const rose = direction === "up";
  return make("span", { class: rose ? "rose" : "fell" }, `${rose ? "▲" : "▼"} ${whole}`);
}

/** @param {Changes} answer */
function changesHeading(answer) {
  const { changes, elsewhere, values, properties, items, incomplete } = answer;
  if (changes.length + values.length + properties.length > 0 || answer.variants) return "The last save moved";
  if (elsewhere.length > 0 || answer.variants_elsewhere) return "The last save moved odds at other inputs";
  if (items.length > 0) return "The last save edited items";
  if (incomplete.length > 0) return "No move was found, but not everything was compared";
  return "The last save moved no odds at the inputs that were tried";
}

/** Each message once, after the tables that it is about. @param {TableCaveat[]} caveats */
function withTables(caveats) {
  /** @type {Map<string, TableCaveat[]>} */
  const byMessage = new Map();
  for (const caveat of caveats) {
    byMessage.set(caveat.message, [...(byMessage.get(caveat.message) ?? []), caveat]);
  }
  return [...byMessage].map(([message, same]) => {
    const named = same.slice(0, 5).map(({ table }) => table);
    const more = same.length > named.length ? ` and ${same.length - named.length} more` : "";
    return { kind: same[0].kind, message: `${named.join(", ")}${more}: ${message}` };
  });
}

/** @param {AbortSignal} signal @returns {Promise<View>} */
export async function checksView(signal) {
  const findings = pageState.pack?.findings;
  const tests = await ask("tests", undefined, signal);
  const passed = tests.filter((test) => test.findings.list.length === 0).length;
  const verdict = (/** @type {typeof tests[0]} */ { name, findings, caveats }) => {
    const failed = findings.list.length > 0;
    const attributes = {
      class: failed ? "fell" : "rose",
      role: "img",
      "aria-label": failed ? "failed" : "passed",
    };
    const mark = make("span", attributes, failed ? "✗ " : "✓ ");
    return make("li", {}, mark, name, findingList(findings), caveatList(caveats));
  };
  const content = [
    make("h1", {}, "Checks"),
    section("Diagnostics", findings?.list.length ? findingList(findings) : aside("No faults were found.")),
    section(
      "Tests",
      aside(
        tests.length > 0 ? `${passed} of ${plural(tests.length, "test")} passed.` : "This pack has no tests.",
      ),
      make("ul", { class: "list" }, tests.map(verdict)),
    ),
  ];
  return { title: "Checks", content };
}

/** @param {AbortSignal} signal @returns {Promise<View>} */
export async function combatView(signal) {
  const combat = await ask("combat", undefined, signal);
  if (!combat) throw new Error("this pack has no combat model");
  const { model, formulas, levels, power, attributes, multiples, marginal } = combat;
  const byLevel = { across: "level", xs: levels };
  const content = [
    make("h1", {}, "Combat"),
    aside(`The ${model} model`),
    section(
      "The standard player",
      make(
        "div",
        { class: "charts" },
        power.map((series) => chart({ ...byLevel, title: `${series.name} against level`, series: [series] })),
      ),
      chart({ ...byLevel, title: "Attributes against level", series: attributes }),
    ),
    section(
      "Marginal values",
      aside(
        `The worth of one more point at level ${levels.at(-1)}, in points of health, as one attribute grows and the rest stay standard.`,
      ),
      chart({
        title: "Worth of the next point",
        across: "times the standard amount",
        xs: multiples,
        series: marginal,
        marker: 1,
      }),
    ),
    section("Formulas", make("pre", {}, formulas.join("\n"))),
  ];
  return { title: "Combat", content };
}

/** @param {AbortSignal} signal @returns {Promise<View>} */
export async function observedView(signal) {
  const tables = await ask("observed", undefined, signal);
  const content = [
    make("h1", {}, "Observed drops"),
    aside(
      tables.length > 0
        ? "The expected rate is that for the luck and pity which each event really had. The band is the observed rate's 95% interval, and the tick is the expected rate."
        : "No event has been logged.",
    ),
    tables.map(observedSection),
  ];
  return { title: "Observed drops", content };
}

/** @param {Observed} observed */
function observedSection({ table, events, unanswered, method, items }) {
  const row = (/** @type {typeof items[0]} */ { item, hits, low, high, expected, plausible }) => {
    const across = (/** @type {number} */ rate) =>
      `${(100 * rate) / Math.min(1, Math.max(2 * expected, high))}%`;
    const band = make("span");
    const tick = make("span", { class: "tick" });
    Object.assign(band.style, { left: across(low), width: `max(2px, ${across(high - low)})` });
    tick.style.left = across(expected);
    return make(
      "tr",
      {},
      make(
        "th",
        { scope: "row" },
        itemLink(item),
        !plausible && make("div", { class: "fell" }, "points to a fault"),
      ),
      make("td", { class: "bars" }, make("span", { class: "bar range", "aria-hidden": "true" }, band, tick)),
      figureCell(make("b", {}, percent(hits / events, 4))),
      figureCell(make("i", {}, "expected "), unanswered > 0 ? "unknown" : percent(expected, 4)),
      figureCell(make("i", {}, "hits "), significant(hits, 15)),
    );
  };
  let verdict = "Luck alone explains every gap.";
  if (!items.every(({ plausible }) => plausible)) verdict = "Some gaps are too wide for luck.";
  else if (unanswered > 0) verdict = `The odds of ${plural(unanswered, "event")} are too large to compare.`;
  return section(
    tableLink(table),
    aside(`${plural(events, "event")}. ${verdict}`),
    grid(
      ["Item", "Interval", ">Observed", `>Expected${unlessExact(method)}`, ">Hits"],
      items.map(row),
      "odds",
    ),
  );
}
