// Restores the rates that a written guide stores through shared tables. ../src/data/shared_rates.rs has the formula.

/** The rates of each shared table, by its key and then by item. @typedef {Map<string, Map<string, ItemRate>>} Bases */

/** @param {Record<string, RateList>} lists @returns {Bases} */
export function indexBases(lists) {
  const index = (/** @type {RateList} */ { items }) => new Map(items.map((rate) => [rate[0], rate]));
  return new Map(Object.entries(lists).map(([key, list]) => [key, index(list)]));
}

/**
 * The same list with all its rates in `items`. With `only`, it has no other item.
 * @template {RateList} List @param {List} list @param {Bases} bases @param {string} [only] @returns {List}
 */
export function restoreRates(list, bases, only) {
  const own = list.items.filter(([item]) => only === undefined || item === only);
  const rates = new Map(own.map((rate) => [rate[0], rate]));
  for (const [key, meanFactor, anchors] of list.shared ?? []) {
    const base = bases.get(key) ?? new Map();
    for (const item of only === undefined ? base.keys() : [only]) {
      const inner = base.get(item);
      if (inner && !rates.has(item))
        rates.set(item, [item, outerChance(inner[1], anchors), inner[2] * meanFactor]);
    }
  }
  return { ...list, items: [...rates.values()].filter(([, chance]) => chance > 0), shared: undefined };
}

/** @param {number} innerChance @param {[number, number][]} anchors */
function outerChance(innerChance, anchors) {
  let ratio = 0;
  for (const [at, value] of anchors) {
    let term = value;
    for (const [other] of anchors) {
      if (other !== at) term *= (innerChance - other) / (at - other);
    }
    ratio += term;
  }
  return innerChance * ratio;
}
