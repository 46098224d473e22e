// One item's chance against luck, and against tries.

import { chart } from "./chart.js";
import { ask, itemName, pageState } from "./data.js";
import { aside, fill, make, section } from "./dom.js";
import { percent, significant, unlessExact } from "./format.js";

/** By table, the item that the reader picked. @type {Map<string, string>} */
const picked = new Map();

/**
 * The last question about luck. Moving luck itself leaves the answer as it is.
 * @type {{ key: string, answer: Promise<Answers["luck"]>, asking: AbortController } | undefined}
 */
let remembered;

/** @param {string} id */
function luckCurves(id) {
  const others = [...pageState.settings].filter(([name]) => name !== "luck");
  const key = JSON.stringify([id, pageState.pack?.version, others, [...pageState.statuses]]);
  if (remembered?.key !== key) {
    remembered?.asking.abort();
    const asking = new AbortController();
    const asked = (remembered = { key, answer: ask("luck", id, asking.signal), asking });
    asked.answer.catch(() => (asked.key = ""));
  }
  return remembered.answer;
}

/** @param {string} id @param {Table} table @param {AbortSignal} signal */
export function curvesSection(id, table, signal) {
  const holder = make("div", { class: "curves" }, aside("Computing…"));
  const finish = async () => {
    const waits = await ask("waits", id, signal);
    const luck = await luckCurves(id);
    signal.throwIfAborted();
    const chances = new Map(table.fresh?.items.map(([item, chance]) => [item, chance]));
    const items = [
      ...new Set([
        ...chances.keys(),
        ...[luck, waits].flatMap((all) => all?.curves.map(({ item }) => item) ?? []),
      ]),
    ];
    items.sort((a, b) => (chances.get(a) ?? 0) - (chances.get(b) ?? 0));
    const later = new Map(table.longRun?.items.map(([item, chance]) => [item, chance]));
    const gainsFromPity = (/** @type {string} */ item) =>
      (later.get(item) ?? 0) > 1.05 * (chances.get(item) ?? 0);
    const first =
      items.find((item) => item === picked.get(id)) ??
      items.find(gainsFromPity) ??
      items.find((item) => chances.has(item)) ??
      items[0];
    if (first === undefined) {
      const reason = table.fresh?.method === "exact" ? "Nothing drops" : "No drop was found";
      return fill(holder, aside(`${reason}, so there is nothing to draw.`));
    }
    const choice = make(
      "select",
      { id: "focus" },
      items.map((item) =>
        make(
          "option",
          { value: item, selected: item === first },
          itemName(item),
          pageState.items.get(item)?.name && ` (${item})`,
        ),
      ),
    );
    const both = make("div", { class: "charts" });
    const draw = () => {
      picked.set(id, choice.value);
      fill(
        both,
        againstLuck(choice.value, table, luck),
        againstTries(choice.value, chances.get(choice.value) ?? 0, table, waits),
      );
    };
    choice.addEventListener("change", draw);
    fill(holder, make("label", {}, "Item ", choice), both);
    draw();
  };
  return { content: section("Curves", holder), finish };
}

/** @param {string} item @param {Table} table @param {Answers["luck"]} luck */
function againstLuck(item, table, luck) {
  const curve = luck?.curves.find((curve) => curve.item === item);
  if (!luck) return aside("Luck does not change this table.");
  const stop = luck.stopsAt !== undefined && `At luck ${luck.stopsAt} the odds are too large to compute.`;
  if (!curve) {
    if (stop) return aside(stop);
    return aside(
      `At these inputs, no luck in range makes it drop${forFirstEvent(table)}${unlessExact(luck.method)}.`,
    );
  }
  const varies = (/** @type {number[]} */ values) => values.some((value) => value !== values[0]);
  const byMean = !varies(curve.chances) && varies(curve.means);
  const name = byMean ? "mean" : "chance";
  const limit = stop ? `, up to luck ${luck.luck.at(-1)}, past which it is too large to compute` : "";
  return chart({
    title: `${byMean ? "Mean count" : "Chance"} against luck${forFirstEvent(table)}${limit}${unlessExact(luck.method)}`,
    across: "luck",
    xs: luck.luck,
    series: [{ name, values: byMean ? curve.means : curve.chances }],
    show: byMean ? (mean) => significant(mean, 4) : percent4,
    marker: Number(pageState.settings.get("luck") ?? pageState.pack?.inputs[0].value),
  });
}

/** Later events of such a table have other odds. @param {Table} table */
function forFirstEvent(table) {
  return table.evolves ? " in the first event" : "";
}

/** @param {number} chance */
function percent4(chance) {
  return percent(chance, 4);
}

/** @param {string} item @param {number} chance @param {Table} table @param {Answers["waits"]} waits */
function againstTries(item, chance, table, waits) {
  const within = (/** @type {number} */ tries) =>
    tries === 0 ? 0 : -Math.expm1(tries * Math.log1p(-chance));
  const options = { across: "tries", show: percent4, top: 1 };
  const title = "Chance of at least one against tries";
  if (!waits) {
    if (!table.fresh) return aside("Its odds at these inputs are too large to compute.");
    if (chance === 0) return aside(`It does not drop at these inputs${unlessExact(table.fresh.method)}.`);
    const end = Math.max(10, Math.ceil(Math.log(0.005) / Math.log1p(-chance)));
    const xs = [...new Set(Array.from({ length: 101 }, (_, step) => Math.round((end * step) / 100)))];
    return chart({
      ...options,
      title: title + unlessExact(table.fresh?.method),
      xs,
      series: [{ name: "chance", values: xs.map(within) }],
    });
  }
  const curve = waits.curves.find((curve) => curve.item === item);
  if (!curve) return aside("Its curve against tries was not computed. Ask lootsmith odds with --item.");
  const plain = curve.tries.map(within);
  const differs = table.fresh && plain.some((value, index) => Math.abs(value - curve.chances[index]) > 1e-4);
  const series = [
    { name: "chance", values: curve.chances },
    ...(differs
      ? [{ name: `without pity or statuses${unlessExact(table.fresh?.method)}`, values: plain, dashed: true }]
      : []),
  ];
  return chart({ ...options, title: title + unlessExact(waits.method), xs: curve.tries, series });
}
