// The view of one table.

import { h } from "preact";
import { ask } from "./answers.js";
import { caveatList } from "./caveats.js";
import { curvesSection } from "./curves.js";
import { findingList } from "./findings.js";
import { significant, unlessExact } from "./format.js";
import { groupSections } from "./groups.js";
import { currentChanges, describeOutcome, marksBy } from "./marks.js";
import { missingSection } from "./missing.js";
import { customItemLine, differsLater, oddsTable } from "./odds.js";
import { isEvent, itemLink, shortId } from "./pack.js";
import { answered, aside, capped, section } from "./parts.js";
import { rollSection } from "./roll.js";
import { rowsSection } from "./rows.js";
import { state } from "./state.js";
import { guaranteeList } from "./tries.js";

/** @param {Pack} pack @param {string} id @returns {View} */
export function tableView(pack, id) {
  const table = ask("table", id);
  const sections = answered(table, (table) =>
    table.perStack ? perStackSections(table) : tableSections(pack, table),
  );
  return {
    title: shortId(id),
    content: [h("h1", {}, shortId(id)), sections],
    inputs: table.value?.inputs ?? [],
  };
}

/** @param {Pack} pack @param {Table} table */
function tableSections(pack, table) {
  const id = table.table;
  const waits = table.evolves ? ask("waits", id) : { value: null, isCurrent: true };
  // A row that only pity can choose fails only in later events.
  const faults = table.fresh?.faults ?? table.longRun?.faults;
  const uses = capped("uses", table.usedBy ?? [], 10, (use) => h("li", {}, use));
  return [
    table.place && aside(table.place, !isEvent(id) && " · an inner table, which no player triggers directly"),
    section(
      "Odds of one event",
      table.fresh
        ? eventOdds(pack, table, table.fresh)
        : aside("They are too large to compute or to sample."),
      answered(waits, (waits) => waits && guaranteeList(waits), false),
      caveatList(table.caveats),
      faults && findingList(faults),
    ),
    answered(ask("groups", id), (groupings) => groupSections(groupings ?? []), false),
    state.kind !== "guide" && rollSection(id),
    curvesSection(pack, table, waits),
    missingSection(table),
    rowsSection(table),
    uses.length > 0 && section("Used by", h("ul", {}, uses)),
  ];
}

/** A table that is made for `with` drops no items, so only its rows have odds. @param {Table} table */
function perStackSections(table) {
  return [
    aside(table.place, " · gives properties to the stacks of other tables"),
    table.assumptions.length > 0 && aside(`With ${table.assumptions.join(", ")}.`),
    table.fresh?.faults && findingList(table.fresh.faults),
    rowsSection(table),
  ];
}

/** @param {Pack} pack @param {Table} table @param {Summary} fresh */
function eventOdds(pack, table, fresh) {
  const { longRun, evolves, assumptions } = table;
  const lines = [...itemLines(table, fresh), ...outcomeLines(table, fresh)];
  const explanation = longRun
    ? "The long run is one event among very many, a second apart, with pity, decks and statuses at work."
    : "The long run may differ, and is too large to compute.";
  return [
    aside(
      h("span", { class: `method ${fresh.method}` }, fresh.how),
      evolves && pack.fresh && " for a fresh player",
      assumptions.length > 0 && ` with ${assumptions.join(", ")}`,
    ),
    oddsTable("Item", lines, { method: fresh.method, hasScaleButton: true }),
    valueLine(fresh, longRun),
    evolves &&
      (!longRun || differsLater(lines)) &&
      aside(explanation, longRun && longRun.method !== "exact" && ` Its figures are ${longRun.how}.`),
  ];
}

/** @param {Summary | undefined} summary */
function ratesByItem(summary) {
  return new Map(summary?.items.map(([item, chance, mean]) => [item, { chance, mean }]));
}

/** An item that the last edit took away keeps its line, for the mark. @param {Table} table @param {Summary} fresh */
function itemLines({ table, longRun, variants = [] }, fresh) {
  const rates = ratesByItem(fresh);
  const laterRates = ratesByItem(longRun);
  const marks = marksBy("item", (change) => change.table === table);
  const moved = currentChanges()?.changes.filter(
    (change) => change.table === table && change.item !== "nothing",
  );
  const items = new Set([...rates.keys(), ...laterRates.keys(), ...(moved ?? []).map(({ item }) => item)]);
  const lines = [...items].map((item) => ({
    item,
    name: itemLink(item),
    chance: 0,
    ...rates.get(item),
    later: longRun && { chance: laterRates.get(item)?.chance ?? 0, method: longRun.method },
    mark: marks.get(item),
  }));
  lines.sort((a, b) => Math.fround(b.chance) - Math.fround(a.chance));
  const customLines = (/** @type {string} */ item) =>
    variants
      .filter((custom) => custom.item === item)
      .map((custom) => customItemLine(custom, marks.get(custom.fullPattern ?? custom.pattern)));
  return lines.flatMap((line) => [line, ...customLines(line.item)]);
}

/** @param {Table} table @param {Summary} fresh */
function outcomeLines({ table, longRun }, fresh) {
  const changes = currentChanges()?.outcomes.filter((change) => change.table === table);
  const line = (/** @type {string} */ name, /** @type {OutcomeChange["outcome"]} */ outcome) => {
    const change = changes?.find((change) => change.outcome === outcome);
    const later = longRun && { chance: longRun[outcome], method: longRun.method };
    return { name, chance: fresh[outcome], later, mark: change && describeOutcome(change) };
  };
  const lines = [
    line(fresh.method === "partial" ? "nothing known" : "nothing", "empty"),
    line("the event fails", "failure"),
  ];
  return lines.filter(({ chance, later, mark }) => chance > 0 || later?.chance || mark);
}

/** @param {Summary} fresh @param {Summary | undefined} longRun */
function valueLine(fresh, longRun) {
  if (fresh.value === undefined) return false;
  const show = (/** @type {Summary} */ { value = 0, method }) => significant(value, 5) + unlessExact(method);
  const later = longRun && show(longRun) !== show(fresh) && `, and ${show(longRun)} in the long run`;
  const note = fresh.valueNote ?? longRun?.valueNote;
  return h(
    "p",
    { id: "value" },
    "Mean value: ",
    h("b", {}, show(fresh)),
    later,
    note && [" ", h("small", {}, `(${note})`)],
  );
}
