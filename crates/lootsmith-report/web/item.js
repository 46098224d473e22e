// The view of one item.

import { caveatList } from "./caveats.js";
import { ask, itemLink, itemName, pageState, tableLink } from "./data.js";
import { aside, capped, make, section } from "./dom.js";
import { percent, significant, unlessExact } from "./format.js";
import { changeOf, customItemLine, oddsTable } from "./odds.js";

/** @param {string} id @param {AbortSignal} signal @returns {Promise<View>} */
export async function itemView(id, signal) {
  const item = pageState.items.get(id);
  if (!item || !pageState.pack) throw new Error(`no item is called "${id}"`);
  const { recipes, tables } = pageState.pack;
  const ownRecipes = recipes.filter(({ output }) => output === id);
  const sources = await ask("sources", id, signal);
  const crafts = (ownRecipes.length > 0 && (await ask("crafts", id, signal))) || [];
  const events = new Set(tables.filter(({ event }) => event).map((table) => table.id));
  const lines = sources
    .flatMap(({ table, fresh, longRun, variants = [] }) => {
      const name = [
        tableLink(table),
        !events.has(table) && make("small", {}, " inner table"),
        !!fresh?.failure && make("div", { class: "fell" }, `${percent(fresh.failure)} of its events fail`),
      ];
      return fresh ? [{ name, ...fresh, later: longRun, change: changeOf(table, id), variants }] : [];
    })
    .sort((a, b) => b.chance - a.chance)
    .flatMap((line) => [line, ...line.variants.map(customItemLine)]);
  const content = [
    make("h1", {}, itemName(id)),
    aside(describeItem(item)),
    section(
      "Drops from",
      sources.length === 0 && aside("No table drops it."),
      lines.length > 0 && [
        aside("In one event. A table's own page lists the inputs and the player that it assumes."),
        oddsTable("Table", lines),
      ],
      sources.map(
        ({ table, fresh }) => !fresh && aside("The odds of ", tableLink(table), " are too large to compute."),
      ),
      sources.map(
        ({ table, caveats }) =>
          caveats && [aside("About the odds of ", tableLink(table), ":"), caveatList(caveats)],
      ),
    ),
    recipeSection(
      "Made by",
      ownRecipes.map((recipe, index) => ({ ...recipe, craft: crafts[index] })),
    ),
    recipeSection(
      "Used in",
      recipes.filter(({ ingredients }) => ingredients.some(({ choices }) => choices.includes(id))),
      id,
    ),
  ];
  return { title: itemName(id), content };
}

/** @param {Item} item */
function describeItem({ id, kind, rarity, tags = [], value }) {
  const worth = value !== undefined && `value ${significant(value, 15)}`;
  return [id, kind, rarity, ...tags.map((tag) => `#${tag}`), worth].filter(Boolean).join(" · ");
}

/** What blocks a recipe, and the events of each table that it takes. @param {Craft} craft */
function craftDetails({ blocker, cost, noCost, notes = [] }) {
  const tables = cost?.tables.map(({ table, events }, index) => {
    const amount = significant(events, 4);
    return [index > 0 && " + ", `${amount} ${amount === "1" ? "event" : "events"} of `, tableLink(table)];
  });
  return [
    blocker &&
      make(
        "div",
        { class: "fell" },
        `${blocker.verdict}: ${blocker.reason} `,
        make("small", {}, blocker.place),
      ),
    cost &&
      aside(
        cost.at_most ? "Each takes at most " : "Each takes ",
        tables?.length ? tables : "no events",
        unlessExact(cost.method),
      ),
    noCost && aside(noCost),
    notes.map(({ message, place }) =>
      make("p", { class: "note" }, `Note: ${message}`, place && ` (${place})`),
    ),
  ];
}

/** @typedef {Recipe & { craft?: Craft }} ShownRecipe */

/** @param {string} heading @param {ShownRecipe[]} recipes @param {string} [subject] */
function recipeSection(heading, recipes, subject) {
  const ingredient = (
    /** @type {Recipe["ingredients"][0]} */ { choices, amount },
    /** @type {number} */ index,
  ) => {
    const first = choices.find((choice) => choice === subject) ?? choices[0];
    const others = choices.filter((choice) => choice !== first);
    const alternatives =
      others.length > 2
        ? make("span", { title: others.map(itemName).join(", ") }, ` or ${others.length} others`)
        : others.map((other) => [" or ", itemLink(other)]);
    return [index > 0 && " + ", `${amount} `, first ? itemLink(first) : "of something unknown", alternatives];
  };
  const draw = (/** @type {ShownRecipe} */ { ingredients, output, count, station, when, craft }) =>
    make(
      "li",
      {},
      ingredients.map(ingredient),
      ` → ${count} `,
      itemLink(output),
      " ",
      [station && `at ${station}`, when && `when ${when}`].map(
        (note) => note && make("span", { class: "rule" }, note),
      ),
      craft && craftDetails(craft),
    );
  return recipes.length > 0 && section(heading, make("ul", { class: "list" }, capped(recipes, 50, draw)));
}
