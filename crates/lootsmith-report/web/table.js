// The view of one table.

import { caveatList } from "./caveats.js";
import { curvesSection } from "./curves.js";
import { ask, isLive, itemLink, pageState } from "./data.js";
import { aside, capped, make, section } from "./dom.js";
import { findingList } from "./findings.js";
import { significant, unlessExact } from "./format.js";
import { changeOf, customItemLine, oddsTable } from "./odds.js";
import { rollSection, rowsSection } from "./rows.js";

/** @param {string} id @param {AbortSignal} signal @returns {Promise<View>} */
export async function tableView(id, signal) {
  const table = await ask("table", id, signal);
  if (!table) throw new Error(`no table is called "${id}"`);
  if (table.perStack) return propertiesView(id, table);
  const isEvent = pageState.pack?.tables.find((other) => other.id === id)?.event;
  const curves = curvesSection(id, table, signal);
  // A row that only pity can choose fails only in later events.
  const faults = (table.fresh?.failure ? table.fresh : (table.longRun ?? table.fresh))?.faults;
  const content = [
    make("h1", {}, id),
    aside(table.place, isEvent ? "" : " · rolled by other tables"),
    section(
      "Odds of one event",
      table.fresh ? odds(id, table, table.fresh) : aside("They are too large to compute or to sample."),
      caveatList(table.caveats),
      faults && findingList(faults),
    ),
    isLive && rollSection(id),
    curves.content,
    rowsSection(table),
    table.usedBy &&
      section(
        "Used by",
        make(
          "ul",
          {},
          capped(table.usedBy, 10, (use) => make("li", {}, use)),
        ),
      ),
  ];
  return { title: id, content, inputs: table.inputs, finish: curves.finish };
}

/**
 * A table that is made for `with` drops no items, so only its rows have odds.
 * @param {string} id @param {Table} table @returns {View}
 */
function propertiesView(id, table) {
  const content = [
    make("h1", {}, id),
    aside(table.place, " · gives properties to the stacks of other tables"),
    table.assumptions.length > 0 && aside(`With ${table.assumptions.join(", ")}.`),
    table.fresh && findingList(table.fresh.faults),
    rowsSection(table),
  ];
  return { title: id, content, inputs: table.inputs };
}

/** @param {Summary | undefined} summary */
function ratesByItem(summary) {
  return new Map(summary?.items.map(([item, chance, mean]) => [item, { chance, mean }]));
}

/** @param {string} id @param {Table} table @param {Summary} fresh */
function odds(id, { items, longRun, evolves, assumptions, variants = [] }, fresh) {
  const rates = ratesByItem(fresh);
  const laterRates = ratesByItem(longRun);
  const later = (chance = 0) => longRun && { chance, method: longRun.method };
  const gone =
    pageState.changes?.changes.filter((change) => change.table === id).map(({ item }) => item) ?? [];
  const lines = [...new Set([...rates.keys(), ...laterRates.keys(), ...items, ...gone])]
    .map((item) => ({
      item,
      name: itemLink(item),
      chance: 0,
      ...rates.get(item),
      later: later(laterRates.get(item)?.chance),
      change: changeOf(id, item),
    }))
    .sort((a, b) => Math.fround(b.chance) - Math.fround(a.chance))
    .flatMap((line) => [line, ...variants.filter(({ item }) => item === line.item).map(customItemLine)]);
  const rest = [
    {
      name: fresh.unknowns.length > 0 ? "nothing known" : "nothing",
      chance: fresh.empty,
      later: later(longRun?.empty),
    },
    { name: "the event fails", chance: fresh.failure, later: later(longRun?.failure) },
  ].filter((line) => line.chance > 0 || line.later?.chance);
  return [
    aside(
      make("span", { class: `method ${fresh.method}` }, fresh.how),
      assumptions.length > 0 && ` with ${assumptions.join(", ")}`,
      evolves &&
        pageState.pack?.fresh &&
        (assumptions.length > 0 ? ", for a fresh player" : " for a fresh player"),
    ),
    oddsTable("Item", [...lines, ...rest], fresh.method),
    valueLine(fresh, longRun),
    evolves &&
      aside(
        longRun
          ? "The long run is one event among very many, a second apart, with pity, decks and statuses at work."
          : "The long run may differ, and is too large to compute.",
        longRun && longRun.method !== "exact" && ` Its figures are ${longRun.how}.`,
      ),
  ];
}

/** @param {Summary} fresh @param {Summary | undefined} longRun */
function valueLine(fresh, longRun) {
  if (fresh.value === undefined) return undefined;
  const show = (/** @type {Summary} */ { value = 0, method }) => significant(value, 5) + unlessExact(method);
  const later = longRun && show(longRun) !== show(fresh) && `, and ${show(longRun)} in the long run`;
  const note = fresh.valueNote ?? longRun?.valueNote;
  return make(
    "p",
    { id: "value" },
    "Mean value: ",
    make("b", {}, show(fresh)),
    later,
    note && [" ", make("small", {}, `(${note})`)],
  );
}
