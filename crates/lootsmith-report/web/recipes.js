// The recipes that make an item, and those that use it.

import { h } from "preact";
import { ask } from "./answers.js";
import { caveatList } from "./caveats.js";
import { significant, unlessExact } from "./format.js";
import { itemLink, itemName, tableLink } from "./pack.js";
import { answered, aside, capped, section } from "./parts.js";

/** @param {Pack} pack @param {string} item */
export function recipeSections({ recipes }, item) {
  const making = recipes.filter(({ output }) => output === item);
  const using = recipes.filter(({ ingredients }) =>
    ingredients.some(({ choices }) => choices.includes(item)),
  );
  const withCost = (/** @type {Recipe} */ recipe) => {
    const details = answered(
      ask("crafts", item),
      (crafts) => crafts?.[recipe.index] && craftDetails(crafts[recipe.index]),
      false,
    );
    return h("li", {}, describeRecipe(recipe), details);
  };
  const withoutCost = (/** @type {Recipe} */ recipe) => h("li", {}, describeRecipe(recipe, item));
  return [
    making.length > 0 &&
      section("Made by", h("ul", { class: "list" }, capped("made by", making, 50, withCost))),
    using.length > 0 &&
      section("Used in", h("ul", { class: "list" }, capped("used in", using, 50, withoutCost))),
  ];
}

/** @param {Recipe} recipe @param {string} [subject] The choice to name first. */
function describeRecipe({ ingredients, output, count, station, when }, subject) {
  const notes = [station && `at ${station}`, when && `when ${when}`];
  return [
    ingredients.map((ingredient, index) => [index > 0 && " + ", describeIngredient(ingredient, subject)]),
    ` → ${count} `,
    itemLink(output),
    " ",
    notes.map((note) => note && h("span", { class: "rule" }, note)),
  ];
}

/** @param {Recipe["ingredients"][0]} ingredient @param {string} [subject] */
function describeIngredient({ choices, amount }, subject) {
  const first = choices.find((choice) => choice === subject) ?? choices[0];
  const others = choices.filter((choice) => choice !== first);
  const alternatives =
    others.length > 2
      ? h("span", { title: others.map(itemName).join(", ") }, ` or ${others.length} others`)
      : others.map((other) => [" or ", itemLink(other)]);
  return [`${amount} `, first ? itemLink(first) : "of something unknown", alternatives];
}

/** What blocks a recipe, and the events of each table that it takes. @param {Craft} craft */
function craftDetails({ blocker, cost, noCost, notes = [] }) {
  const tables = cost?.tables.map(({ table, events }, index) => {
    const amount = significant(events, 4);
    return [index > 0 && " + ", `${amount} ${amount === "1" ? "event" : "events"} of `, tableLink(table)];
  });
  return [
    blocker && blockerLine(blocker),
    cost &&
      aside(
        cost.at_most ? "Each takes at most " : "Each takes ",
        tables?.length ? tables : "no events",
        unlessExact(cost.method),
      ),
    noCost && aside(noCost),
    caveatList(notes),
  ];
}

/** A public guide has no reason. @param {NonNullable<Craft["blocker"]>} blocker */
function blockerLine({ verdict, reason, place }) {
  if (reason) return h("div", { class: "fell" }, `${verdict}: ${reason} `, h("small", {}, place));
  return verdict === "closed" && aside("With the inputs of this guide, this recipe is closed.");
}
