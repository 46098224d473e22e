// The lists of pages, tables and items, and their search.

import { itemLink, pageState, tableLink } from "./data.js";
import { aside, byId, capped, fill, make } from "./dom.js";

const search = /** @type {HTMLInputElement} */ (byId("search"));
const browse = /** @type {HTMLDetailsElement} */ (byId("browse"));
const narrow = matchMedia("(max-width: 800px)");

export function startNav() {
  browse.open = !narrow.matches;
  narrow.addEventListener("change", () => (browse.open = !narrow.matches));
  search.addEventListener("input", () => {
    browse.open = true;
    showNav();
  });
  search.addEventListener(
    "keydown",
    ({ key }) => key === "Enter" && byId("lists").querySelector("a")?.click(),
  );
  byId("lists").addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a")) browse.open = !narrow.matches;
  });
  addEventListener("keydown", (event) => {
    if (event.key === "/" && !(event.target instanceof HTMLInputElement)) {
      event.preventDefault();
      search.focus();
    }
  });
}

export function showNav() {
  const { pack, changes } = pageState;
  if (!pack) return;
  const faults = pack.findings.list.length + pack.findings.omitted;
  fill(
    byId("pages"),
    make(
      "a",
      { href: "#checks" },
      "Checks",
      faults > 0 && [" ", make("span", { class: "count" }, String(faults))],
    ),
    pack.combat && make("a", { href: "#combat" }, "Combat"),
    pack.observed && make("a", { href: "#observed" }, "Observed"),
  );
  const plain = (/** @type {string} */ text) => text.toLowerCase().replaceAll("_", " ");
  const words = plain(search.value).split(/\s+/);
  const matches = (/** @type {Item} */ { id, name }) =>
    words.every((word) => plain(`${id} ${name ?? ""}`).includes(word));
  const moves = changes
    ? [
        ...changes.changes,
        ...(changes.variants ?? []),
        ...changes.elsewhere,
        ...changes.values,
        ...changes.properties,
      ]
    : [];
  const moved = new Set(moves.map(({ table }) => table));
  /** @param {string} heading @param {Item[]} all @param {(id: string) => Content} link */
  const list = (heading, all, link) => {
    const entries = all.filter(matches);
    const links = capped(entries, 40, ({ id }) => make("li", {}, link(id)));
    return (
      entries.length > 0 && [
        make("h2", {}, heading, " ", make("small", {}, entries.length.toLocaleString("en-US"))),
        make("ul", {}, links),
      ]
    );
  };
  const table = (/** @type {string} */ id) => [
    tableLink(id),
    moved.has(id) && make("span", { class: "dot", role: "img", "aria-label": "moved" }),
  ];
  const lists = [
    list(
      "Tables",
      pack.tables.filter(({ event }) => event),
      table,
    ),
    list(
      "Inner tables",
      pack.tables.filter(({ event }) => !event),
      table,
    ),
    list("Items", pack.items, itemLink),
  ];
  fill(byId("lists"), lists.some(Boolean) ? lists : aside("Nothing matches."));
  markCurrent();
}

let current = "";

export function markCurrent(address = current) {
  current = address;
  for (const link of document.querySelectorAll("nav a")) {
    link.setAttribute("aria-current", link.getAttribute("href") === address ? "page" : "false");
  }
}
