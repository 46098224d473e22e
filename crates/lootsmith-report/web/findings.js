// Diagnostics.

import { aside, make } from "./dom.js";

/** @param {Findings} findings */
export function findingList({ list, omitted }) {
  const draw = (/** @type {Finding} */ { code, severity, message, help, place, excerpt }) =>
    make(
      "div",
      { class: `finding ${severity}` },
      make("p", {}, make("strong", {}, severity), " ", message),
      excerpt.some(Boolean) && make("pre", {}, excerpt[0], make("mark", {}, excerpt[1]), excerpt[2]),
      help && make("p", {}, help),
      aside([place, code].filter(Boolean).join(" · ")),
    );
  return [list.map(draw), omitted > 0 && aside(`… and ${omitted} more.`)];
}
