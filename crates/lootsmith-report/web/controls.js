// The controls for luck, the other inputs and statuses.

import { h } from "preact";
import { ask } from "./answers.js";
import { button, folded } from "./parts.js";
import { state, update } from "./state.js";

/** @param {Pack} pack @param {string[]} read The inputs that go first, because the view reads them. */
export function controls(pack, read) {
  const refusals = new Map(Object.entries(ask("refusals").value ?? {}));
  const [luck, ...inputs] = pack.inputs;
  const first = inputs.filter(({ name }) => read.includes(name));
  const rest = inputs.filter(({ name }) => !read.includes(name));
  const field = (/** @type {Input} */ input) => inputField(input, refusals.get(input.name));

  const restCount = rest.length + pack.statuses.length;
  const setCount =
    rest.filter(({ name }) => setting(name) !== undefined).length +
    pack.statuses.filter(({ id }) => state.statuses.includes(id)).length;
  const summary = `Other inputs and statuses (${restCount}${setCount > 0 ? `, ${setCount} set` : ""})`;
  return h(
    "div",
    { class: "panel", role: "group", "aria-label": "Inputs" },
    h(
      "div",
      { class: "fields" },
      inputField(luck, refusals.get(luck.name), pack.luck),
      first.map(field),
      button("Reset", () => update({ settings: {}, statuses: [] }), { id: "reset" }),
    ),
    restCount > 0 &&
      folded("other inputs", summary, () =>
        h("div", { class: "fields" }, rest.map(field), pack.statuses.map(statusField)),
      ),
  );
}

/** The text that the reader gave an input, if any. @param {string} name */
export function setting(name) {
  return Object.hasOwn(state.settings, name) ? state.settings[name] : undefined;
}

/** @param {Status} status */
function statusField({ id, name, given }) {
  const isSet = state.statuses.includes(id);
  const others = state.statuses.filter((other) => other !== id);
  const onChange = () => update({ statuses: isSet ? others : [...others, id] });
  const box = h("input", { type: "checkbox", checked: given || isSet, disabled: given, onChange });
  return h(
    "label",
    { key: `status ${id}` },
    box,
    name ?? id,
    h("small", {}, name ? `status ${id}` : "status"),
  );
}

/** @param {Input} input @param {string | undefined} refusal @param {[number, number]} [range] For a slider. */
function inputField(input, refusal, range) {
  const { name, kind, min, max, allowed } = input;
  const value = setting(name) ?? String(input.value);
  const set = (/** @type {string} */ text) => update({ settings: { ...state.settings, [name]: text } });
  const onInput = (/** @type {Event} */ event) => set(/** @type {HTMLInputElement} */ (event.target).value);
  const isRefused = refusal !== undefined && setting(name) !== undefined;
  const common = { "aria-invalid": isRefused, "aria-describedby": isRefused ? `refusal-${name}` : undefined };

  /** @type {Content} */
  let label;
  let slider;
  if (kind === "bool") {
    const onChange = () => set(String(value !== "true"));
    label = [h("input", { ...common, type: "checkbox", checked: value === "true", onChange }), name];
  } else if (allowed.length > 0) {
    const choices = [...new Set([...allowed.map(String), value])];
    const options = choices.map((choice) => h("option", { value: choice }, choice));
    label = [name, h("select", { ...common, value, onChange: onInput }, options)];
  } else if (kind === "string") {
    label = [name, h("input", { ...common, value, onInput })];
  } else {
    const limits = { min: min ?? undefined, max: max ?? undefined, step: kind === "int" ? 1 : "any" };
    label = [name, h("input", { ...common, ...limits, type: "number", value, onInput })];
    slider =
      range && h("input", { ...sliderLimits(kind, range), value, onInput, "aria-label": `${name} slider` });
  }
  const message = `${refusal}. The figures use ${JSON.stringify(input.value)}.`;
  return h(
    "div",
    { class: "field", key: `input ${name}` },
    h("label", {}, label),
    slider,
    isRefused && h("span", { class: "fell", id: `refusal-${name}`, role: "status" }, message),
  );
}

/** @param {Input["kind"]} kind @param {[number, number]} range */
function sliderLimits(kind, [min, max]) {
  return { type: "range", min, max, step: kind === "int" || max - min >= 10 ? 1 : (max - min) / 20 };
}
