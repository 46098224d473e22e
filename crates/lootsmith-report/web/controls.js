// The live page's controls for luck, the other inputs and statuses.

import { pageState } from "./data.js";
import { button, byId, fill, make } from "./dom.js";

/** What the controls were drawn for. Drawing them again would end a drag. */
let drawnFor = "";

/** The inputs that go first. @type {string[]} */
let relevant = [];

/** @param {() => void} onChange @param {string[]} [read] The inputs that the view reads, if that is known. */
export function showControls(onChange, read) {
  relevant = read ?? relevant;
  const { pack, settings, statuses } = pageState;
  const key = JSON.stringify([
    pack?.inputs,
    pack?.statuses,
    pack?.luck,
    relevant.filter((name) => name !== "luck"),
  ]);
  if (key === drawnFor || !pack) return;
  drawnFor = key;
  const [luck, ...inputs] = pack.inputs;
  const first = inputs.filter(({ name }) => relevant.includes(name));
  const rest = inputs.filter(({ name }) => !relevant.includes(name));
  const status = (/** @type {Pack["statuses"][0]} */ { id, name, given }) => {
    const box = make("input", {
      type: "checkbox",
      id: `status-${id}`,
      checked: given || statuses.has(id),
      disabled: given,
    });
    box.addEventListener("change", () => {
      statuses[box.checked ? "add" : "delete"](id);
      onChange();
    });
    return make("label", {}, box, name ?? id, make("small", {}, name ? `status ${id}` : "status"));
  };
  const reset = () => {
    settings.clear();
    statuses.clear();
    drawnFor = "";
    showControls(onChange);
    onChange();
  };
  const more = [...rest.map((input) => control(input, onChange)), ...pack.statuses.map(status)];
  const wasOpen = byId("controls").querySelector("details")?.open;
  fill(
    byId("controls"),
    make(
      "div",
      { class: "panel", role: "group", "aria-label": "Inputs" },
      make(
        "div",
        { class: "fields" },
        control(luck, onChange, pack.luck),
        first.map((input) => control(input, onChange)),
        button("Reset", reset, { id: "reset" }),
      ),
      more.length > 0 &&
        make(
          "details",
          { open: wasOpen },
          make("summary", {}, `Other inputs and statuses (${more.length})`),
          make("div", { class: "fields" }, more),
        ),
    ),
  );
}

/** @param {Input} input @param {() => void} onChange @param {[number, number]} [range] For a slider beside it. */
function control({ name, kind, value, min, max, allowed }, onChange, range) {
  const id = `input-${name}`;
  const current = pageState.settings.get(name) ?? String(value);
  const set = (/** @type {string} */ text) => {
    pageState.settings.set(name, text);
    onChange();
  };
  if (kind === "bool") {
    const box = make("input", { type: "checkbox", id, checked: current === "true" });
    box.addEventListener("change", () => set(String(box.checked)));
    return make("label", {}, box, name);
  }
  if (allowed.length > 0) {
    const choices = [...new Set([current, ...allowed.map(String)])];
    const list = make(
      "select",
      { id },
      choices.map((choice) => make("option", { value: choice, selected: choice === current }, choice)),
    );
    list.addEventListener("change", () => set(list.value));
    return make("label", {}, name, list);
  }
  const numeric = kind === "string" ? {} : { type: "number", min, max, step: kind === "int" ? 1 : "any" };
  const field = make("input", { id, value: current, ...numeric });
  const step = range && (kind === "int" || range[1] - range[0] >= 10 ? 1 : (range[1] - range[0]) / 20);
  const slider =
    range &&
    make("input", {
      type: "range",
      id: `slider-${name}`,
      min: range[0],
      max: range[1],
      step,
      value: current,
      "aria-label": `${name} slider`,
    });
  field.addEventListener("input", () => {
    // A number that is half typed reads as empty.
    if (kind !== "string" && field.value === "") return;
    if (slider) slider.value = field.value;
    set(field.value);
  });
  field.addEventListener("blur", () => (field.value = pageState.settings.get(name) ?? String(value)));
  slider?.addEventListener("input", () => set((field.value = slider.value)));
  return make("div", { class: "field" }, make("label", {}, name, field), slider);
}
