// Finds tables and items by what a player would type.

/** @typedef {{ kind: "table" | "item", id: string, names: string[], labels: string }} SearchEntry */

/** @type {WeakMap<Pack, SearchEntry[]>} */
const searchEntries = new WeakMap();

/** The best matches come first. @param {Pack} pack @param {string} text */
export function search(pack, text) {
  if (!searchEntries.has(pack)) searchEntries.set(pack, listEntries(pack));
  const words = plainText(text).split(" ");
  const ranked = (searchEntries.get(pack) ?? []).map((entry) => ({ entry, rank: rank(entry, words) }));
  const matches = ranked.filter(({ rank }) => rank !== Infinity);
  matches.sort((a, b) => a.rank - b.rank || a.entry.id.length - b.entry.id.length);
  return matches.map(({ entry }) => entry);
}

/** @param {Pack} pack @returns {SearchEntry[]} */
function listEntries({ items, tables }) {
  const withoutNamespace = (/** @type {string} */ id) => id.replace(/^[^:]*:/, "");
  return [
    ...items.map(({ id, name = "", rarity, kind, tags = [] }) => ({
      kind: /** @type {const} */ ("item"),
      id,
      names: [name, withoutNamespace(id), id].map(plainText),
      labels: plainText([rarity, kind, ...tags].join(" ")),
    })),
    ...tables.map(({ id }) => ({
      kind: /** @type {const} */ ("table"),
      id,
      names: [withoutNamespace(id), id].map(plainText),
      labels: "",
    })),
  ];
}

/** Without case, accents or separators, so that "epee" finds "Épée". @param {string} text */
function plainText(text) {
  const withoutAccents = text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "");
  return withoutAccents
    .toLowerCase()
    .replace(/[\s_:/.#-]+/g, " ")
    .trim();
}

/** The word, and what it would be the English plural or singular of. @param {string} word */
function wordForms(word) {
  /** @type {[RegExp, string][]} */
  const endings = [
    [/ies$/, "y"],
    [/ves$/, "f"],
    [/ves$/, "fe"],
    [/es$/, ""],
    [/s$/, ""],
    [/y$/, "ies"],
    [/$/, "s"],
  ];
  return [
    word,
    ...endings.map(([ending, other]) => word.replace(ending, other)).filter((form) => form.length > 2),
  ];
}

/** Lower is better, and `Infinity` is no match. @param {SearchEntry} entry @param {string[]} words */
function rank({ names, labels }, words) {
  if (names.includes(words.join(" "))) return 0;
  const forms = words.map(wordForms);
  const isWholeName = (/** @type {string[]} */ name) =>
    name.length === forms.length && forms.every((choices, index) => choices.includes(name[index]));
  if (names.some((name) => isWholeName(name.split(" ")))) return 1;

  const name = ` ${names.join(" ")} `;
  const all = `${name}${labels} `;
  const eachWord = (/** @type {(form: string) => boolean} */ test) =>
    forms.every((choices) => choices.some(test));
  if (eachWord((form) => name.includes(` ${form} `))) return 2;
  if (eachWord((form) => all.includes(` ${form} `))) return 3;
  if (eachWord((form) => all.includes(` ${form}`))) return 4;
  return eachWord((form) => all.includes(form)) ? 5 : Infinity;
}
