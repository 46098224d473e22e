// The marks on the figures that the last edit moved.

import { h } from "preact";
import { ask } from "./answers.js";
import { percent, significant, unlessExact } from "./format.js";
import { parseAddress } from "./navigation.js";
import { state } from "./state.js";

/** @returns {Asked<Changes | null>} */
export function askChanges() {
  if (state.kind === "guide" || state.dismissedRevision === state.revision)
    return { value: null, isCurrent: true };
  const { kind, id } = parseAddress(state.address);
  const firstTable = ask("state").value?.pack?.tables.find(({ event }) => event)?.id;
  const tableInView = kind === "table" ? id : firstTable;
  return ask("changes", tableInView, { fitsAnyId: true });
}

/** A mark from other inputs would contradict the figure beside it. */
export function currentChanges() {
  const { value, isCurrent } = askChanges();
  return isCurrent ? value : null;
}

/** The marks of some changes, by their item or their table. @param {"item" | "table"} key @param {(change: Change) => boolean} isWanted */
export function marksBy(key, isWanted) {
  const changes = currentChanges();
  const all = [...(changes?.changes ?? []), ...(changes?.variants ?? [])];
  return new Map(all.filter(isWanted).map((change) => [change[key], describeChange(change)]));
}

/** @param {OutcomeChange} change */
export function describeOutcome({ outcome, before, after, method }) {
  const rose = after > before;
  const isGood = outcome === "failure" ? !rose : rose;
  return h(
    "span",
    { class: isGood ? "rose" : "fell" },
    `${rose ? "▲" : "▼"} ${movement(percent(before), percent(after), method)}${unlessExact(method)}`,
  );
}

/** The tables in which something moved, or may have. @param {Changes | null | undefined} changes */
export function movedTables(changes) {
  if (!changes) return new Set();
  const { variants = [], variants_elsewhere = [], elsewhere, values, properties, shared } = changes;
  const moves = [
    ...changes.changes,
    ...variants,
    ...variants_elsewhere,
    ...elsewhere,
    ...values,
    ...properties,
  ];
  return new Set([...moves.map(({ table }) => table), ...shared.flatMap(({ followers }) => followers)]);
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
    return h("span", {}, `count ${counts(range.before)} → ${counts(range.after)}${ending}`);
  }
  const show = (/** @type {Rate} */ rate) => (byChance ? percent(rate.chance) : significant(rate.mean, 5));
  const rose = byChance ? after.chance > before.chance : after.mean > before.mean;
  const text = `${rose ? "▲" : "▼"} ${byChance ? "" : "mean "}${movement(show(before), show(after), methods?.after ?? method)}${ending}`;
  return h("span", { class: rose ? "rose" : "fell" }, text);
}

/**
 * A comparison takes a sample of its own, whose result would differ from the figure beside the mark.
 * @param {string} before @param {string} after @param {Method} method
 */
function movement(before, after, method) {
  return method === "sampled" ? `from ${before}` : `${before} → ${after}`;
}
