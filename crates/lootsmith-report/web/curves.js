// One item's tries in words, and its chance against tries and against luck.

import { h } from "preact";
import { ask } from "./answers.js";
import { chart } from "./chart.js";
import { setting } from "./controls.js";
import { percent, significant, unlessExact } from "./format.js";
import { findItem, itemName, shortId } from "./pack.js";
import { answered, aside, section } from "./parts.js";
import { state, update } from "./state.js";
import { triesFor, triesSentence } from "./tries.js";

/** @param {Pack} pack @param {Table} table @param {Asked<Waits | null>} waits */
export function curvesSection(pack, table, waits) {
  const ownLuck = Number(setting("luck") ?? pack.inputs[0].value);
  // The curve stays the same while luck moves within its range.
  const isInRange = ownLuck >= pack.luck[0] && ownLuck <= pack.luck[1];
  const luck = table.inputs.includes("luck")
    ? ask("luck", table.table, { withoutInput: isInRange ? "luck" : undefined })
    : undefined;

  const rarestFirst = [...(table.fresh?.items ?? [])].sort((a, b) => a[1] - b[1]);
  const items = [
    ...new Set([
      ...(waits.value?.items.map(({ item }) => item) ?? []),
      ...rarestFirst.map(([item]) => item),
      ...(luck?.value?.points.flatMap((point) => point.items.map(([item]) => item)) ?? []),
    ]),
  ];
  if (items.length === 0) return false;
  const item = items.find((item) => item === state.pickedItems[`of ${table.table}`]) ?? items[0];
  return section(
    "How long it takes",
    itemChoice(table.table, items, item),
    answered(waits, (waits) => triesParagraph(item, table, waits), false),
    h(
      "div",
      { class: "charts" },
      answered(waits, (waits) => againstTries(item, table, waits)),
      luck && answered(luck, (luck) => luck && againstLuck(item, table, luck, ownLuck)),
    ),
  );
}

/** @param {string} table @param {string[]} items @param {string} picked */
function itemChoice(table, items, picked) {
  const option = (/** @type {string} */ item) =>
    h("option", { value: item }, itemName(item), findItem(item)?.name && ` (${shortId(item)})`);
  const onChange = (/** @type {Event} */ event) => {
    const { value } = /** @type {HTMLSelectElement} */ (event.target);
    update({ pickedItems: { ...state.pickedItems, [`of ${table}`]: value } });
  };
  return h("label", {}, "Item ", h("select", { value: picked, onChange }, items.map(option)));
}

/** @param {string} item @param {Table} table @param {Waits | null} waits */
function triesParagraph(item, table, waits) {
  const tries = triesFor(item, table, waits);
  return tries && h("p", { class: "tries" }, triesSentence(tries));
}

/** @param {number} chance */
function shortPercent(chance) {
  return percent(chance, 4);
}

/** @param {string} item @param {Table} table @param {LuckCurves} luck @param {number} ownLuck */
function againstLuck(item, table, { points, method, gaps }, ownLuck) {
  const rates = points.map((point) => point.items.find(([id]) => id === item));
  const chances = rates.map((rate) => rate?.[1] ?? 0);
  const means = rates.map((rate) => rate?.[2] ?? 0);
  const varies = (/** @type {number[]} */ values) =>
    values.some((value) => Math.abs(value - values[0]) > 1e-7 * value);
  const byMean = !varies(chances) && varies(means);
  const failing = points.filter(({ failure }) => failure);

  const xs = [...points.map(({ luck }) => luck), ...gaps].sort((a, b) => a - b);
  const atEachLuck = (/** @type {number[]} */ values) =>
    xs.map((x) => values[points.findIndex(({ luck }) => luck === x)] ?? null);
  /** @type {Series[]} */
  const series = [{ name: byMean ? "mean" : "chance", values: atEachLuck(byMean ? means : chances) }];
  if (failing.length > 0 && !byMean) {
    series.push({ name: "the event fails", values: atEachLuck(points.map(({ failure = 0 }) => failure)) });
  }
  const events = table.evolves ? " in the first event" : "";
  return [
    chart({
      title: `${byMean ? "Mean count" : "Chance"} against luck${events}${unlessExact(method)}`,
      across: "luck",
      xs,
      series,
      show: byMean ? (mean) => significant(mean, 4) : shortPercent,
      marker: ownLuck,
    }),
    failing.length > 0 &&
      h("p", { class: "note" }, `Events can fail at luck ${failing.map(({ luck }) => luck).join(", ")}.`),
    gaps.length > 0 &&
      h("p", { class: "note" }, `At luck ${gaps.join(", ")} the odds are too large to compute.`),
  ];
}

/** @param {string} item @param {Table} table @param {Waits | null} waits */
function againstTries(item, table, waits) {
  const options = { across: "tries", show: shortPercent, top: 1 };
  const title = "Chance of at least one against tries";
  const listed = waits?.items.find((wait) => wait.item === item);
  if (listed?.curve) {
    const { tries, chances, method, plainChance } = listed.curve;
    /** @type {Series[]} */
    const series = [{ name: "chance", values: chances }];
    const plain = plainChance === null ? chances : tries.map((count) => chanceWithin(count, plainChance));
    if (plain.some((value, index) => Math.abs(value - chances[index]) > 1e-4)) {
      series.push({ name: "without pity or statuses", values: plain, dashed: true });
    }
    return chart({ ...options, title: title + unlessExact(method), xs: tries, series });
  }
  if (listed || (table.evolves && !waits?.othersAreSteady) || !table.fresh) {
    return aside("Its curve against tries was not computed.");
  }
  const chance = table.fresh.items.find(([id]) => id === item)?.[1];
  if (!chance)
    return aside(table.fresh.isComplete ? "It does not drop at these inputs." : "It was not seen to drop.");
  const end = Math.max(10, Math.ceil(Math.log(0.005) / Math.log1p(-Math.min(chance, 0.999))));
  const xs = [...new Set(Array.from({ length: 101 }, (_, step) => Math.round((end * step) / 100)))];
  const series = [{ name: "chance", values: xs.map((count) => chanceWithin(count, chance)) }];
  return chart({ ...options, title: title + unlessExact(table.fresh.method), xs, series });
}

/** 1 − (1 − chance)^tries. @param {number} tries @param {number} chance */
function chanceWithin(tries, chance) {
  return tries === 0 ? 0 : -Math.expm1(tries * Math.log1p(-Math.min(chance, 1)));
}
