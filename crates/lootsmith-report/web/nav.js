// The lists of pages, tables and items, and the search box.

import { h } from "preact";
import { checksBadge } from "./checks.js";
import { significant } from "./format.js";
import { askChanges, movedTables } from "./marks.js";
import { address } from "./navigation.js";
import { findItem, itemLabel, tableLabel } from "./pack.js";
import { aside, button, dot } from "./parts.js";
import { search } from "./search.js";
import { isOpen, setOpen, state, update } from "./state.js";

const MOST_LINKS = 40;

/** @param {Pack} pack @param {string} current The address of the view. */
export function navigation(pack, current) {
  const changes = askChanges().value;
  const moved = movedTables(changes);
  const pageLink = (/** @type {string} */ href, /** @type {Content[]} */ ...content) =>
    h("a", { href, "aria-current": href === current ? "page" : undefined }, ...content);
  const line = (/** @type {{ kind: string, id: string }} */ { kind, id }) => {
    const label = state.search && (kind === "table" ? "table" : findItem(id)?.rarity);
    return h(
      "li",
      {},
      pageLink(address(kind, id), kind === "table" ? tableLabel(id) : itemLabel(id)),
      label && h("small", {}, label),
      kind === "table" && moved.has(id) && dot(),
    );
  };

  const isSearching = state.search.trim() !== "";
  const lists = (
    isSearching ? [{ heading: "Matches", entries: search(pack, state.search) }] : allLists(pack)
  ).filter(({ entries }) => entries.length > 0);
  const toggle = () => update({ isListOpen: !state.isListOpen });
  return h(
    "nav",
    { "aria-label": "The pack", class: state.isListOpen ? "open" : undefined },
    searchBox(pack),
    h(
      "div",
      { id: "pages" },
      button("Tables and items", toggle, { id: "browse", "aria-expanded": state.isListOpen }),
      !pack.public && pageLink("#checks", "Checks", checksBadge(pack)),
      pack.combat && pageLink("#combat", "Combat", !!changes?.coefficients.length && dot()),
      pack.observed && pageLink("#observed", "Observed"),
    ),
    h(
      "div",
      { id: "lists", onClick: closeListOnLink },
      lists.map(({ heading, entries }) => linkList(heading, entries, line)),
      lists.length === 0 && aside("Nothing matches."),
      pack.hiddenTables > 0 && aside(`${significant(pack.hiddenTables, 15)} other tables are left out.`),
    ),
  );
}

/** The key `/` goes to the search box, unless the reader is typing. */
export function listenForSearchKey() {
  addEventListener("keydown", (event) => {
    const { target } = event;
    const isTyping =
      target instanceof HTMLElement &&
      (target.isContentEditable || target.matches("input:not([type=range], [type=checkbox]), textarea"));
    const box = document.getElementById("search");
    if (event.key !== "/" || !(box instanceof HTMLInputElement) || isTyping) return;
    event.preventDefault();
    box.focus();
    box.select();
  });
}

/** A link to the view that is already shown changes no address. @param {Event} event */
function closeListOnLink({ target }) {
  if (target instanceof Element && target.closest("a")) update({ isListOpen: false });
}

/** @param {Pack} pack */
function allLists({ tables, items }) {
  const tableEntries = (/** @type {boolean} */ areEvents) =>
    tables.filter(({ event }) => event === areEvents).map(({ id }) => ({ kind: "table", id }));
  return [
    { heading: "Tables", entries: tableEntries(true) },
    { heading: "Items", entries: items.map(({ id }) => ({ kind: "item", id })) },
    { heading: "Inner tables", entries: tableEntries(false) },
  ];
}

/** @template Entry @param {string} heading @param {Entry[]} entries @param {(entry: Entry) => Content} line */
function linkList(heading, entries, line) {
  const count = significant(entries.length, 15);
  const isWhole = entries.length <= MOST_LINKS || isOpen(heading);
  const more = h(
    "li",
    {},
    button(`Show all ${count}`, () => setOpen(heading, true)),
  );
  return [
    h("h2", {}, heading, " ", h("small", {}, count)),
    h("ul", {}, (isWhole ? entries : entries.slice(0, MOST_LINKS)).map(line), !isWhole && more),
  ];
}

/** @param {Pack} pack */
function searchBox(pack) {
  const onInput = (/** @type {Event} */ event) =>
    update({ search: /** @type {HTMLInputElement} */ (event.target).value, isListOpen: true });
  const onKeyDown = (/** @type {KeyboardEvent} */ { key, isComposing }) => {
    if (key !== "Enter" || isComposing || state.search.trim() === "") return;
    const [best] = search(pack, state.search);
    if (!best) return;
    location.hash = address(best.kind, best.id);
    document.querySelector("main")?.focus({ preventScroll: true });
    update({ isListOpen: false });
  };
  const label = "Search tables and items";
  const attributes = {
    id: "search",
    type: "search",
    placeholder: "Search",
    "aria-label": label,
    "aria-keyshortcuts": "/",
  };
  return h("input", { ...attributes, value: state.search, onInput, onKeyDown });
}
