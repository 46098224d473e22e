// The small parts that views are made of. Elements are built, never parsed, so text from a pack stays text.

import { h } from "preact";
import { significant } from "./format.js";
import { isOpen, setOpen, state } from "./state.js";

/** @param {string} label @param {() => void} onClick @param {Record<string, unknown>} [attributes] */
export function button(label, onClick, attributes = {}) {
  return h("button", { type: "button", onClick, ...attributes }, label);
}

/** @param {Content} heading @param {Content[]} content */
export function section(heading, ...content) {
  return h("section", {}, h("h2", {}, heading), ...content);
}

/** @param {Content[]} content */
export function aside(...content) {
  return h("p", { class: "aside" }, ...content);
}

/**
 * Draws an answer, and dims it while it is out of date.
 * @template T @param {Asked<T>} asked @param {(value: T) => Content} draw @param {Content} [placeholder]
 */
export function answered(
  { value, error, isCurrent },
  draw,
  placeholder = aside(state.isReachable ? "Computing…" : "Not computed."),
) {
  /** @type {Content} */
  let content = placeholder;
  if (error !== undefined) content = h("p", { class: "note" }, error);
  else if (value !== undefined) content = draw(value);
  return h("div", { class: "answer", "aria-busy": !isCurrent }, content);
}

/**
 * The first of a long list, and a button for the rest. `name` tells the list from the view's others.
 * @template Entry
 * @param {string} name @param {Entry[]} entries @param {number} most
 * @param {(entry: Entry, index: number) => Content} draw @param {(more: Content) => Content} [wrap]
 */
export function capped(name, entries, most, draw, wrap = (more) => h("li", {}, more)) {
  const key = `${state.address} ${name}`;
  if (entries.length <= most || isOpen(key)) return entries.map(draw);
  const more = button(`Show all ${significant(entries.length, 15)}`, () => setOpen(key, true));
  return [...entries.slice(0, most).map(draw), wrap(more)];
}

/** Its content is drawn only while it is open. @param {string} name @param {Content} summary @param {() => Content} draw */
export function folded(name, summary, draw) {
  const open = isOpen(name);
  const onClick = (/** @type {Event} */ event) => {
    event.preventDefault();
    setOpen(name, !open);
  };
  return h("details", { open }, h("summary", { onClick }, summary), open && draw());
}

/** As in "a, b or c". @param {Content[]} entries @param {string} lastLink */
export function inWords(entries, lastLink) {
  const link = (/** @type {number} */ index) => (index === entries.length - 1 ? ` ${lastLink} ` : ", ");
  return entries.map((entry, index) => [index > 0 && link(index), entry]);
}

/** Headings that start with > are those of figures. @param {(string | false)[]} headings @param {Content} rows */
export function grid(headings, rows, kind = "") {
  const heading = (/** @type {string} */ text) =>
    h("th", { scope: "col", class: text.startsWith(">") ? "figure" : undefined }, text.replace(/^>/, ""));
  const cells = headings.map((text) => text && heading(text));
  return h("table", { class: kind }, h("thead", {}, h("tr", {}, cells)), h("tbody", {}, rows));
}

/** @param {Content[]} content */
export function figureCell(...content) {
  return h("td", { class: "figure" }, ...content);
}

/** @param {number} length From 0 to 1. */
export function bar(length) {
  const width = length > 0 ? `max(2px, ${100 * Math.min(length, 1)}%)` : "0";
  return h("span", { class: "bar", "aria-hidden": "true" }, h("span", { style: { width } }));
}

/** The mark of something that the last edit changed. */
export function dot() {
  return h("span", { class: "dot", role: "img", "aria-label": "moved" });
}
