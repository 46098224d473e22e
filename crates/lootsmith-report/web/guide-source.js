// Answers from those that a written guide holds, in the forms that a server would give.

import { indexBases, restoreRates } from "./rates.js";

/** @param {Record<string, unknown>} held @returns {Source} */
export function guideSource(held) {
  const bases = indexBases(/** @type {Record<string, RateList>} */ (held.shared));
  const { pack } = /** @type {State} */ (held.state);

  /** @template {Topic} T @param {T} topic @param {string} [id] */
  const find = (topic, id) =>
    /** @type {Answers[T] | undefined} */ (held[id === undefined ? topic : `${topic}/${id}`]);

  /** @template {Odds} T @param {T} odds @param {string} [only] @returns {T} */
  const restoreOdds = (odds, only) => ({
    ...odds,
    fresh: odds.fresh && restoreRates(odds.fresh, bases, only),
    longRun: odds.longRun && restoreRates(odds.longRun, bases, only),
    variants: odds.variants?.filter(({ item }) => only === undefined || item === only),
  });

  /** @param {string} item @returns {ItemDetails} */
  const itemDetails = (item) => {
    const sources = [];
    for (const { id } of pack?.tables ?? []) {
      const table = find("table", id);
      const odds = table && restoreOdds(table, item);
      if (odds?.fresh?.items.length || odds?.longRun?.items.length) {
        sources.push({ odds, waits: find("waits", id) ?? null });
      }
    }
    return { absences: [], moreAbsences: 0, ...find("item", item), sources };
  };

  return async (topic, query) => {
    const id = new Map(query).get("id");
    if (topic === "item") return { value: itemDetails(id ?? "") };
    if (topic === "table") {
      const table = find("table", id);
      return table ? { value: restoreOdds(table) } : { error: `no table is called "${id}"` };
    }
    if (topic === "luck") {
      const luck = find("luck", id);
      return {
        value: luck ? { ...luck, points: luck.points.map((point) => restoreRates(point, bases)) } : null,
      };
    }
    return { value: find(topic, id) ?? null };
  };
}
