// The pack, the reader's inputs, and the way to answers.

import { byId, make } from "./dom.js";

/** @type {Record<string, unknown> | null} */
const written = JSON.parse(byId("answers").textContent ?? "null");

export const isLive = written === null;

export const pageState = {
  /** @type {Pack | null} */
  pack: null,
  /** @type {Map<string, Item>} */
  items: new Map(),
  /** The inputs that the reader has set. @type {Map<string, string>} */
  settings: new Map(),
  /** @type {Set<string>} */
  statuses: new Set(),
  /** What the last save moved. @type {Changes | null} */
  changes: null,
};

/** @param {Pack | null} pack */
export function setPack(pack) {
  pageState.pack = pack;
  pageState.items = new Map(pack?.items.map((item) => [item.id, item]));
  pageState.settings = new Map(
    [...pageState.settings].filter(([name]) => pack?.inputs.some((input) => input.name === name)),
  );
  pageState.statuses = new Set(
    [...pageState.statuses].filter((id) => pack?.statuses.some((status) => status.id === id)),
  );
}

/**
 * @template {keyof Answers} Question
 * @param {Question} question @param {string} [id] @param {AbortSignal} [signal]
 * @returns {Promise<Answers[Question]>}
 */
export async function ask(question, id, signal) {
  if (written) {
    return /** @type {Answers[Question]} */ (
      written[id === undefined ? question : `${question}/${id}`] ?? null
    );
  }
  const query = new URLSearchParams([
    ["id", id ?? ""],
    ...[...pageState.settings].map(([name, value]) => ["set", `${name}=${value}`]),
    ...[...pageState.statuses].map((status) => ["status", status]),
  ]);
  const response = await fetch(`/page/${question}?${query}`, { signal });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** @param {string} kind @param {string} id */
export function address(kind, id) {
  return `#${kind}/${encodeURIComponent(id).replaceAll("%3A", ":").replaceAll("%2F", "/")}`;
}

/** @param {string} id */
export function itemName(id) {
  return pageState.items.get(id)?.name ?? id.replace(/^minecraft:/, "");
}

/** @param {string} id */
export function itemLink(id) {
  const name = pageState.items.get(id)?.name;
  return make(
    "a",
    { href: address("item", id) },
    itemName(id),
    name && name !== id && [" ", make("small", {}, id)],
  );
}

/** @param {string} id */
export function tableLink(id) {
  const parts = id.replace(/^minecraft:/, "").split(/(?<=[/:_])/);
  return make(
    "a",
    { href: address("table", id) },
    parts.map((text, index) => [index > 0 && make("wbr"), text]),
  );
}
