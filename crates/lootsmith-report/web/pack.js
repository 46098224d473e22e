// The overview of the pack, and the names and links that come from it.

import { h } from "preact";
import { ask } from "./answers.js";
import { address } from "./navigation.js";

/** @type {WeakMap<Pack, { items: Map<string, Item>, isEvent: Map<string, boolean> }>} */
const packIndexes = new WeakMap();

function packIndex() {
  const pack = ask("state").value?.pack;
  if (!pack) return undefined;
  if (!packIndexes.has(pack)) {
    const items = new Map(pack.items.map((item) => [item.id, item]));
    packIndexes.set(pack, { items, isEvent: new Map(pack.tables.map(({ id, event }) => [id, event])) });
  }
  return packIndexes.get(pack);
}

/** @param {string} id */
export function findItem(id) {
  return packIndex()?.items.get(id);
}

/** Whether a player can trigger the table. @param {string} id */
export function isEvent(id) {
  return packIndex()?.isEvent.get(id) ?? false;
}

/** @param {string} id */
export function shortId(id) {
  return id.replace(/^minecraft:/, "");
}

/** @param {string} id */
export function itemName(id) {
  return findItem(id)?.name ?? shortId(id);
}

/** The name, and the id if that tells more. @param {string} id */
export function itemLabel(id) {
  const plain = (/** @type {string} */ text) => text.toLowerCase().replaceAll(" ", "_");
  const repeatsName = plain(itemName(id)) === plain(shortId(id));
  return [
    itemName(id),
    !repeatsName && !ask("state").value?.pack?.public && [" ", h("small", {}, shortId(id))],
  ];
}

/** A long id may break after each of its parts. @param {string} id */
export function tableLabel(id) {
  const parts = shortId(id).split(/(?<=[/:_])/);
  return parts.map((part, index) => [index > 0 && h("wbr", {}), part]);
}

/** An item that the report leaves out gets no link. @param {string} id @param {Content} [label] */
export function itemLink(id, label = itemLabel(id)) {
  return findItem(id) ? h("a", { href: address("item", id) }, label) : label;
}

/** Only the name, for a sentence. @param {string} id */
export function itemNameLink(id) {
  return itemLink(id, itemName(id));
}

/** A table that the report leaves out gets no link. @param {string} id */
export function tableLink(id) {
  return packIndex()?.isEvent.has(id)
    ? h("a", { href: address("table", id) }, tableLabel(id))
    : tableLabel(id);
}
