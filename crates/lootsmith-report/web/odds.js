// Chances as bars and as "1 in N".

import { h } from "preact";
import { oneIn, percent, significant, unlessExact } from "./format.js";
import { aside, bar, button, capped, figureCell, grid } from "./parts.js";
import { state, update } from "./state.js";

/**
 * @typedef {object} Line
 * @property {Content} name
 * @property {number} chance
 * @property {number} [mean]
 * @property {Method} [method]
 * @property {{ chance: number, method: Method }} [later] In the long run.
 * @property {Content} [mark] How the last edit moved it.
 */

/** A line for a named or custom item, under that of its item. @param {CustomItem} custom @param {Content} [mark] @returns {Line} */
export function customItemLine({ item, pattern, name, chance, mean, method }, mark) {
  const tests = h("small", {}, pattern.slice(item.length));
  return { name: h("div", { class: "custom" }, name && `${name} `, tests), chance, mean, method, mark };
}

/**
 * @param {string} subject @param {Line[]} lines
 * @param {{ name?: string, method?: Method, hasScaleButton?: boolean }} [options] `method` is for lines without their own.
 */
export function oddsTable(
  subject,
  lines,
  { name = subject, method: methodOfAll, hasScaleButton = false } = {},
) {
  const rarest = lines.reduce((least, { chance }) => (chance > 0 ? Math.min(least, chance) : least), 1);
  const decades = Math.max(1, Math.ceil(-Math.log10(rarest) + 0.3));
  const hasLater = differsLater(lines);
  // On a plain scale all that is rare looks alike.
  const isLog = state.prefersLog ?? rarest < 0.001;

  const laterCell = (/** @type {Line} */ { chance, later }) =>
    figureCell(
      later && [
        h("i", {}, "long run "),
        percent(later.chance),
        unlessExact(later.method),
        h(
          "small",
          { class: "second" },
          " ",
          chance > 0 && later.chance === 0 && later.method === "exact"
            ? "it stops"
            : oneIn(later.chance, later.method),
        ),
      ],
    );
  const row = (/** @type {Line} */ { name, chance, mean, method, later, mark }) =>
    h(
      "tr",
      { class: mark ? "moved" : undefined },
      h("th", { scope: "row" }, name, mark && h("div", {}, mark)),
      h("td", { class: "bars" }, bar(isLog && chance > 0 ? 1 + Math.log10(chance) / decades : chance)),
      figureCell(h("b", {}, percent(chance)), unlessExact(method)),
      figureCell(chance === 0 && later?.chance ? "not at first" : oneIn(chance, method ?? methodOfAll)),
      figureCell(mean !== undefined && [h("i", {}, "mean "), significant(mean, 4)]),
      hasLater && laterCell({ name, chance, later }),
    );
  const rows = capped(name, lines, 200, row, (more) => h("tr", {}, h("td", { colspan: 6 }, more)));
  const headings = [
    subject,
    isLog ? "Log scale" : "Of 100%",
    ">Chance",
    ">Odds",
    ">Mean count",
    hasLater && ">Long run",
  ];
  const toggle = () => update({ prefersLog: !isLog });
  return [
    grid(headings, rows, "odds"),
    hasScaleButton &&
      aside(
        isLog && `Bars run from ${oneIn(10 ** -decades)} to always, in steps of ten times. `,
        button(isLog ? "Use a plain scale" : "Use a log scale", toggle, { class: "link" }),
      ),
  ];
}

/** Whether the long run needs a column. @param {Line[]} lines */
export function differsLater(lines) {
  return lines.some(({ later, chance }) => later && Math.abs(later.chance - chance) > 1e-8 * chance);
}
