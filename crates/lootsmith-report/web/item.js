// The view of one item.

import { h } from "preact";
import { ask } from "./answers.js";
import { caveatList, withTables } from "./caveats.js";
import { oneIn, percent, plural, significant, unlessExact } from "./format.js";
import { marksBy } from "./marks.js";
import { unlockConditions } from "./missing.js";
import { customItemLine, oddsTable } from "./odds.js";
import { findItem, isEvent, itemName, tableLink } from "./pack.js";
import { answered, aside, folded, section } from "./parts.js";
import { recipeSections } from "./recipes.js";
import { guaranteeList, steadyTries, triesFor, triesSentence } from "./tries.js";

/** How many of the likeliest tables get their tries in words. */
const SOURCES_IN_WORDS = 3;

/** @param {Pack} pack @param {string} id @returns {View} */
export function itemView(pack, id) {
  const item = findItem(id);
  if (!item)
    return { title: id, content: [h("h1", {}, id), h("p", { class: "note" }, `no item is called "${id}"`)] };
  const details = ask("item", id);
  const content = [
    h("h1", {}, itemName(id)),
    aside(describeItem(item)),
    answered(details, (details) => dropSections(pack, id, details)),
    recipeSections(pack, id),
  ];
  // A field must stay in its place while the reader types in it, so the inputs do not follow the sources.
  return { title: itemName(id), content, inputs: [] };
}

/** @param {Item} item */
function describeItem({ id, kind, rarity, tags = [], value }) {
  const worth = value !== undefined && `value ${significant(value, 15)}`;
  return [id, kind, rarity, ...tags.map((tag) => `#${tag}`), worth].filter(Boolean).join(" · ");
}

/** @param {Pack} pack @param {string} item @param {ItemDetails} details */
function dropSections(pack, item, { sources, absences, moreAbsences }) {
  const likeliestFirst = sources.toSorted((a, b) => bestChance(b.odds) - bestChance(a.odds));
  const events = likeliestFirst.filter(({ odds }) => isEvent(odds.table));
  const inner = likeliestFirst.filter(({ odds }) => !isEvent(odds.table));
  const shown = pack.hiddenTables > 0 || pack.public ? " in this report" : "";
  const innerTables = () => [
    aside("Other tables roll these. The chances are for one such roll, so they are not a player's odds."),
    oddsTable("Inner table", sourceLines(item, inner)),
  ];
  return [
    events.length > 0 && section("Drops from", eventSources(item, events)),
    absences.length > 0 &&
      section(
        events.length > 0 ? "Other ways" : "How to get it",
        h("ul", { class: "list" }, absences.map(absenceLine)),
        moreAbsences > 0 && aside(`… and ${plural(moreAbsences, "more table")}.`),
      ),
    events.length + absences.length === 0 &&
      section("Drops from", aside(`No table${shown} was found that drops it for a player.`)),
    inner.length > 0 &&
      h("section", {}, folded("inner tables", `Inner tables (${inner.length})`, innerTables)),
  ];
}

/** @param {Odds} odds */
function bestChance({ fresh, longRun }) {
  return fresh?.items[0]?.[1] || longRun?.items[0]?.[1] || 0;
}

/** @param {string} item @param {ItemSource[]} sources */
function eventSources(item, sources) {
  const describe = (/** @type {ItemSource} */ { odds, waits }) => {
    const tries = triesFor(item, odds, waits);
    const sentence = tries ? triesSentence(tries) : "The number of tries was not computed.";
    return [
      h("p", { class: "tries" }, tableLink(odds.table), ": ", sentence),
      waits && guaranteeList(waits, item),
    ];
  };
  const assumptions = [...new Set(sources.flatMap(({ odds }) => odds.assumptions))];
  const caveats = sources.flatMap(({ odds }) =>
    odds.caveats.map((caveat) => ({ ...caveat, table: odds.table })),
  );
  return [
    sources.slice(0, SOURCES_IN_WORDS).map(describe),
    aside("In one event", assumptions.length > 0 && `, with ${assumptions.join(", ")}`, "."),
    oddsTable("Table", sourceLines(item, sources), { hasScaleButton: true }),
    caveatList(withTables(caveats)),
  ];
}

/** @param {string} item @param {ItemSource[]} sources @returns {import("./odds.js").Line[]} */
function sourceLines(item, sources) {
  const marks = marksBy("table", (change) => change.item === item);
  return sources.flatMap(({ odds: { table, fresh, longRun, variants = [] } }) => {
    // Only the long run is known if the first event is too large.
    const summary = fresh ?? longRun;
    const [, chance = 0, mean = 0] = summary?.items[0] ?? [];
    const name = [
      tableLink(table),
      !fresh && h("small", {}, " in the long run"),
      !!summary?.failure && h("div", { class: "fell" }, `${percent(summary.failure)} of its events fail`),
    ];
    const later = longRun && { chance: longRun.items[0]?.[1] ?? 0, method: longRun.method };
    const line = { name, chance, mean, method: summary?.method, later, mark: marks.get(table) };
    return [line, ...variants.map((custom) => customItemLine(custom))];
  });
}

/** @param {Absence} absence */
function absenceLine({ table, isCertain, unlock, reasons }) {
  /** @type {Content} */
  let verdict = isCertain
    ? " does not drop it, and no inputs were found at which it does."
    : " may drop it, but its odds are too large to compute in full, and it was not seen.";
  if (unlock) {
    const { chance, method } = unlock;
    verdict = [
      " drops it with ",
      h("b", {}, unlockConditions(unlock)),
      ". Its chance is then ",
      h("b", {}, percent(chance)),
      `${chance < 1 - 1e-12 ? `, or ${oneIn(chance, method)}` : ""}${unlessExact(method)}.`,
      unlock.isSteady && chance < 0.99 && ` ${triesSentence(steadyTries(chance, method))}`,
    ];
  }
  const reasonLines = reasons.map(({ message, place }) =>
    aside(`Closed now: ${message}`, place && ` (${place})`),
  );
  return h("li", {}, h("p", {}, tableLink(table), verdict), reasonLines);
}
