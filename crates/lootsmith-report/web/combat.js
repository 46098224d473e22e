// The view of the combat model.

import { h } from "preact";
import { ask } from "./answers.js";
import { chart } from "./chart.js";
import { answered, aside, section } from "./parts.js";

/** @returns {View} */
export function combatView() {
  const curves = answered(ask("combat"), (combat) =>
    combat ? combatSections(combat) : aside("This pack has no combat model."),
  );
  return { title: "Combat", content: [h("h1", {}, "Combat"), curves] };
}

/** @param {Combat} combat */
function combatSections(combat) {
  const { model, formulas, levels, power, attributes, multiples, marginal } = combat;
  const byLevel = { across: "level", xs: levels };
  return [
    aside(`The ${model} model`),
    section(
      "The standard player",
      h(
        "div",
        { class: "charts" },
        power.map((series) => chart({ ...byLevel, title: `${series.name} against level`, series: [series] })),
      ),
      chart({ ...byLevel, title: "Attributes against level", series: attributes }),
    ),
    section(
      "Marginal values",
      aside(
        `The worth of one more point at level ${levels.at(-1)}, in points of health, as one attribute grows and the rest stay standard.`,
      ),
      chart({
        title: "Worth of the next point",
        across: "times the standard amount",
        xs: multiples,
        series: marginal,
        marker: 1,
      }),
    ),
    section("Formulas", h("pre", {}, formulas.join("\n"))),
  ];
}
