// Elements are built, never parsed, so text from a pack stays text.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | undefined>} attributes
 * @param {Content[]} content
 */
export function make(tag, attributes = {}, ...content) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  return add(element, content);
}

/** @template {Element} Parent @param {Parent} parent @param {Content} content */
function add(parent, content) {
  if (Array.isArray(content)) content.forEach((part) => add(parent, part));
  else if (content) parent.append(content);
  return parent;
}

/** Keeps the keyboard's focus on the element with the same id. @param {Element} parent @param {Content[]} content */
export function fill(parent, ...content) {
  const focused = parent.contains(document.activeElement) && document.activeElement?.id;
  parent.replaceChildren();
  add(parent, content);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} label @param {() => void} act */
export function button(label, act, attributes = {}) {
  const element = make("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", act);
  return element;
}

/** @param {Content} heading @param {Content[]} content */
export function section(heading, ...content) {
  return make("section", {}, make("h2", {}, heading), content);
}

/** @param {Content[]} content */
export function aside(...content) {
  return make("p", { class: "aside" }, content);
}

/**
 * The first of a long list, and a button for the rest.
 * @template Entry @param {Entry[]} entries @param {number} most @param {(entry: Entry) => HTMLElement} draw
 * @param {(more: HTMLElement) => HTMLElement} [wrap]
 */
export function capped(entries, most, draw, wrap = (more) => make("li", {}, more)) {
  const shown = entries.slice(0, most).map(draw);
  if (entries.length <= most) return shown;
  const more = wrap(
    button(`Show all ${entries.length.toLocaleString("en-US")}`, () => {
      const rest = document.createDocumentFragment();
      entries.slice(most).forEach((entry) => rest.append(draw(entry)));
      const first = rest.querySelector("a");
      more.replaceWith(rest);
      first?.focus();
    }),
  );
  return [...shown, more];
}

/** Headings that start with > are those of figures. @param {(string | false)[]} headings @param {Content} rows */
export function grid(headings, rows, kind = "") {
  const heading = (/** @type {string} */ text) =>
    make("th", { scope: "col", class: text.startsWith(">") && "figure" }, text.replace(/^>/, ""));
  const head = make(
    "thead",
    {},
    make(
      "tr",
      {},
      headings.map((text) => text && heading(text)),
    ),
  );
  return make("table", { class: kind }, head, make("tbody", {}, rows));
}

/** @param {Content[]} content */
export function figureCell(...content) {
  return make("td", { class: "figure" }, content);
}

/** @param {number} length From 0 to 1. */
export function bar(length) {
  const filled = make("span");
  filled.style.width = length > 0 ? `max(2px, ${100 * Math.min(length, 1)}%)` : "0";
  return make("span", { class: "bar", "aria-hidden": "true" }, filled);
}
