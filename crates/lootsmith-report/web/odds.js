// Chances as bars and as "1 in N".

import { pageState } from "./data.js";
import { aside, bar, button, capped, figureCell, fill, grid, make } from "./dom.js";
import { oneIn, percent, significant, unlessExact } from "./format.js";

/**
 * @typedef {object} Line
 * @property {Content} name
 * @property {number} chance
 * @property {number} [mean]
 * @property {Method} [method]
 * @property {{ chance: number, method: Method }} [later] In the long run.
 * @property {Change} [change]
 */

/** Unset until the reader chooses. @type {boolean | undefined} */
let prefersLog;

/** @param {string} table @param {string} item */
export function changeOf(table, item) {
  return pageState.changes?.changes.find((change) => change.table === table && change.item === item);
}

/** A line for a named or custom item, under that of its item. @param {CustomItem} custom @returns {Line} */
export function customItemLine({ item, pattern, name, chance, mean, method }) {
  const tests = make("small", {}, pattern.slice(item.length));
  return { name: make("div", { class: "custom" }, name && `${name} `, tests), chance, mean, method };
}

/** The figure that moved, before and after. @param {Change} change */
export function describeChange(change) {
  const differ = (/** @type {number} */ a, /** @type {number} */ b, /** @type {number} */ margin) =>
    Math.abs(a - b) > margin + 1e-10 * Math.max(a, b);
  const chanceMoved = (/** @type {Move} */ { before, after, error }) =>
    differ(before.chance, after.chance, error);
  const meanMoved = (/** @type {Move} */ { before, after, error }) =>
    differ(before.mean, after.mean, 4 * error * Math.max(1, before.mean));
  const isFresh = chanceMoved(change) || meanMoved(change) || change.range;
  const move = isFresh ? change : (change.within ?? change.long_run ?? change);
  const { before, after, method, methods, range } = move;
  const later = change.within ? ` within ${change.within.events} events` : " in the long run";
  const how = methods ? ` (${methods.before} → ${methods.after})` : unlessExact(method);
  const ending = `${isFresh ? "" : later}${how}`;
  const byChance = chanceMoved(move);
  if (range && !byChance) {
    const counts = (/** @type {CountRange} */ { min, max, deviation }) =>
      `${min} to ${max} (standard deviation ${significant(deviation, 4)})`;
    return make("span", {}, `count ${counts(range.before)} → ${counts(range.after)}${ending}`);
  }
  const show = (/** @type {Rate} */ rate) => (byChance ? percent(rate.chance) : significant(rate.mean, 5));
  const rose = byChance ? after.chance > before.chance : after.mean > before.mean;
  const text = `${rose ? "▲" : "▼"} ${byChance ? "" : "mean "}${show(before)} → ${show(after)}${ending}`;
  return make("span", { class: rose ? "rose" : "fell" }, text);
}

/** @param {string} subject @param {Line[]} lines @param {Method} [methodOfAll] For lines without their own. */
export function oddsTable(subject, lines, methodOfAll) {
  const rarest = lines.reduce((least, { chance }) => (chance > 0 ? Math.min(least, chance) : least), 1);
  const decades = Math.max(1, Math.ceil(-Math.log10(rarest) + 0.3));
  const hasLater = lines.some(
    ({ later, chance }) => later && Math.abs(later.chance - chance) > 1e-9 * chance,
  );
  const holder = make("div");
  const draw = () => {
    // On a plain scale all that is rare looks alike.
    const isLog = prefersLog ?? rarest < 0.001;
    const row = (/** @type {Line} */ { name, chance, mean, method, later, change }) =>
      make(
        "tr",
        { class: change ? "moved" : chance === 0 && !later?.chance && "closed" },
        make("th", { scope: "row" }, name, change && make("div", {}, describeChange(change))),
        make("td", { class: "bars" }, bar(isLog && chance > 0 ? 1 + Math.log10(chance) / decades : chance)),
        figureCell(make("b", {}, percent(chance)), unlessExact(method)),
        figureCell(oneIn(chance, method ?? methodOfAll)),
        figureCell(mean !== undefined && [make("i", {}, "mean "), significant(mean, 4)]),
        hasLater &&
          figureCell(later && [make("i", {}, "long run "), percent(later.chance), unlessExact(later.method)]),
      );
    const rows = capped(lines, 200, row, (more) => make("tr", {}, make("td", { colspan: 6 }, more)));
    const toggle = () => {
      prefersLog = !isLog;
      draw();
    };
    fill(
      holder,
      grid(
        [subject, isLog ? "Log scale" : "Of 100%", ">Chance", ">Odds", ">Mean", hasLater && ">Long run"],
        rows,
        "odds",
      ),
      aside(
        isLog ? `Bars run from ${oneIn(10 ** -decades)} to always, in steps of ten times. ` : "",
        button(isLog ? "Use a plain scale" : "Use a log scale", toggle, { id: "scale", class: "link" }),
      ),
    );
  };
  draw();
  return holder;
}
