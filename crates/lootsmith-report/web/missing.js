// The items that a table names but does not drop, and what unlocks them.

import { h } from "preact";
import { ask } from "./answers.js";
import { plural } from "./format.js";
import { oddsTable } from "./odds.js";
import { itemLink, itemNameLink } from "./pack.js";
import { answered, aside, inWords, section } from "./parts.js";

/** @param {Table} table */
export function missingSection({ table, fresh, missing, moreMissing, computesNames }) {
  if (missing.length === 0 && !(computesNames && fresh?.isComplete && ask("unlocks", table).value?.length)) {
    return false;
  }
  const more =
    moreMissing > 0 && aside(`… and ${plural(moreMissing, "more item")}. Each item's own page tells more.`);
  if (!fresh) return section("Items", aside("Its rows name ", itemNames(missing), "."), more);
  if (!fresh.isComplete) {
    const explanation = "These odds are an estimate, which can miss a rare drop. It did not find ";
    return section("Not seen", h("p", {}, explanation, itemNames(missing), "."), more);
  }
  return section(
    "With other inputs",
    answered(ask("unlocks", table), (unlocks) => unlockTables(missing, unlocks ?? [])),
    more,
  );
}

/** @param {Unlock} unlock */
export function unlockConditions({ conditions }) {
  return conditions.join(" and ");
}

/** @param {string[]} items */
function itemNames(items) {
  return inWords(
    items.map((item) => itemNameLink(item)),
    "and",
  );
}

/** @param {string[]} missing @param {Unlock[]} unlocks */
function unlockTables(missing, unlocks) {
  const tables = [...new Set(unlocks.map(unlockConditions))].map((conditions) => {
    const same = unlocks.filter((unlock) => unlockConditions(unlock) === conditions);
    const lines = same.map((unlock) => ({ ...unlock, name: itemLink(unlock.item) }));
    lines.sort((a, b) => Math.fround(b.chance) - Math.fround(a.chance));
    return [h("h3", {}, `With ${conditions}`), oddsTable("Item", lines, { name: conditions })];
  });
  const rest = missing.filter((item) => !unlocks.some((unlock) => unlock.item === item));
  return [
    unlocks.length > 0 &&
      aside("These items do not drop at the inputs above. Here is one way to unlock each."),
    tables,
    rest.length > 0 && h("p", {}, "No inputs were found at which it drops ", itemNames(rest), "."),
  ];
}
