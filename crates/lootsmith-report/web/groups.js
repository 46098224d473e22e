// A table's odds by rarity, type, tag and property.

import { h } from "preact";
import { plural, significant, unlessExact } from "./format.js";
import { oddsTable } from "./odds.js";
import { aside, folded, section } from "./parts.js";

/** @param {Grouping[]} groupings */
export function groupSections(groupings) {
  const ofItems = groupings.filter(({ isProperty }) => !isProperty);
  const properties = groupings.filter(({ isProperty }) => isProperty);
  const [first, ...others] = ofItems;
  return [
    first &&
      section(
        `Rates by ${first.by}`,
        aside(`The chance that one event drops at least one item of each ${first.by}.`),
        groupTable(first),
        others.map((grouping) =>
          folded(`by ${grouping.by}`, `Rates by ${grouping.by}`, () => groupTable(grouping)),
        ),
      ),
    properties.length > 0 && propertiesSection(properties),
  ];
}

/** @param {Grouping} grouping */
function groupTable(grouping) {
  const { by, method } = grouping;
  if (!method) return aside("They are too large to compute.");
  const lines = groupLines(grouping, String);
  return [oddsTable(by[0].toUpperCase() + by.slice(1), lines), moreGroupsNote(grouping)];
}

/** @param {Grouping} grouping @param {(value: InputValue) => string} name */
function groupLines({ groups, method, longRunMethod }, name) {
  return groups.map(({ value, chance, mean, longRunChance = 0 }) => ({
    name: name(value),
    chance,
    mean,
    method: method ?? undefined,
    later: longRunMethod && { chance: longRunChance, method: longRunMethod },
  }));
}

/** @param {Grouping} grouping */
function moreGroupsNote({ by, moreGroups }) {
  return moreGroups > 0 && aside(`${by} has ${plural(moreGroups, "rarer value")}.`);
}

/** @param {Grouping[]} properties */
function propertiesSection(properties) {
  const lines = properties.flatMap((grouping) =>
    groupLines(grouping, (value) => (value === true ? grouping.by : `${grouping.by}: ${value}`)),
  );
  const summaries = properties.filter(({ numbers, method }) => numbers || !method).map(propertySummary);
  return section(
    "Properties",
    lines.length > 0 && [
      aside("The chance that one event drops at least one item with each property."),
      oddsTable("Property", lines),
    ],
    properties.map(moreGroupsNote),
    summaries.length > 0 && h("ul", { class: "plain" }, summaries),
  );
}

/** @param {Grouping} grouping */
function propertySummary({ by, numbers, method }) {
  if (!numbers) return h("li", {}, h("b", {}, by), ": its odds are too large to compute");
  const [min, max, mean] = [numbers.min, numbers.max, numbers.mean].map((figure) => significant(figure, 5));
  const range = min === max ? min : `${min} to ${max}, with a mean of ${mean}`;
  return h("li", {}, h("b", {}, by), ` is ${range} on the items that have it${unlessExact(method)}`);
}
