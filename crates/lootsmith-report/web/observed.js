// The view of what dropped in saved worlds.

import { h } from "preact";
import { ask } from "./answers.js";
import { caveatList } from "./caveats.js";
import { percent, plural, significant, unlessExact } from "./format.js";
import { itemLink, tableLink } from "./pack.js";
import { answered, aside, figureCell, grid, section } from "./parts.js";

const OBSERVED_LEGEND =
  "The expected rate is that for the luck and pity which each event really had. " +
  "The band is the observed rate's 95% interval, and the tick is the expected rate.";

/** @returns {View} */
export function observedView() {
  const sections = answered(ask("observed"), (observed) => [
    aside(observed?.tables.length ? OBSERVED_LEGEND : "No event has been logged."),
    caveatList(observed?.notes.map((message) => ({ message })) ?? []),
    observed?.tables.map(observedSection),
  ]);
  return { title: "Observed drops", content: [h("h1", {}, "Observed drops"), sections] };
}

/** @param {ObservedTable} observed */
function observedSection({ table, events, unanswered, method, items }) {
  const row = (/** @type {typeof items[0]} */ { item, hits, low, high, expected, plausible }) => {
    const across = (/** @type {number} */ rate) =>
      `${(100 * rate) / Math.min(1, Math.max(2 * expected, high))}%`;
    const band = h("span", { style: { left: across(low), width: `max(2px, ${across(high - low)})` } });
    const tick = h("span", { class: "tick", style: { left: across(expected) } });
    return h(
      "tr",
      {},
      h(
        "th",
        { scope: "row" },
        itemLink(item),
        !plausible && h("div", { class: "fell" }, "points to a fault"),
      ),
      h("td", { class: "bars" }, h("span", { class: "bar range", "aria-hidden": "true" }, band, tick)),
      figureCell(h("b", {}, percent(hits / events, 4))),
      figureCell(h("i", {}, "expected "), unanswered > 0 ? "unknown" : percent(expected, 4)),
      figureCell(h("i", {}, "hits "), significant(hits, 15)),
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
