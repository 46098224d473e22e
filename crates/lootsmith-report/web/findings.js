// Diagnostics.

import { h } from "preact";
import { aside } from "./parts.js";

/** @param {Findings} findings */
export function findingList({ list, omitted }) {
  const draw = (/** @type {Finding} */ { code, severity, message, help, place, excerpt }) =>
    h(
      "div",
      { class: `finding ${severity}` },
      h("p", {}, h("strong", {}, severity), " ", message),
      excerpt.some(Boolean) && h("pre", {}, excerpt[0], h("mark", {}, excerpt[1]), excerpt[2]),
      help && h("p", {}, help),
      aside([place, code].filter(Boolean).join(" · ")),
    );
  return [list.map(draw), omitted > 0 && aside(`… and ${omitted} more.`)];
}
