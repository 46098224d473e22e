// How many tries an item takes, and what pity and decks promise, in plain sentences.

import { h } from "preact";
import { plural, significant, unlessExact } from "./format.js";
import { itemNameLink } from "./pack.js";
import { aside, inWords } from "./parts.js";

/** For tries that all have the same chance. @param {number} chance @param {Method} method @returns {Tries} */
export function steadyTries(chance, method) {
  // The fewest n with 1 − (1 − chance)ⁿ ≥ share. A share that is met exactly must not be missed through rounding.
  const needed = (/** @type {number} */ share) =>
    chance >= 1 ? 1 : Math.max(1, Math.ceil((Math.log1p(-share) / Math.log1p(-chance)) * (1 - 1e-12)));
  return { 50: needed(0.5), 90: needed(0.9), 99: needed(0.99), method };
}

/** `null` if they are not known. @param {string} item @param {Odds} odds @param {Waits | null} waits */
export function triesFor(item, odds, waits) {
  const listed = waits?.items.find((wait) => wait.item === item);
  if (listed) return listed.tries;
  const chance = odds.fresh?.items.find(([id]) => id === item)?.[1];
  const isSteady = !odds.evolves || waits?.othersAreSteady;
  return odds.fresh && chance && isSteady ? steadyTries(chance, odds.fresh.method) : null;
}

/** @param {Tries} tries */
export function triesSentence(tries) {
  const method = unlessExact(tries.method);
  if (tries[50] === null) return `Fewer than half of all players ever get one${method}.`;
  if (tries[99] === 1) return `One try is enough for 99% of players or more${method}.`;
  const half = `Half of all players have one after ${plural(tries[50], "try", "tries")}`;
  if (tries[90] === null) return `${half}, and fewer than 90% ever get one${method}.`;
  const most = `90% after ${significant(tries[90], 15)}`;
  if (tries[99] === null) return `${half}, ${most}, and fewer than 99% ever get one${method}.`;
  return `${half}, ${most}, and 99% after ${significant(tries[99], 15)}${method}.`;
}

/** With `item`, it leaves out the pity of other items. @param {Waits} waits @param {string} [item] */
export function guaranteeList({ pities, morePities, deck }, item) {
  const shown = pities.filter(({ items }) => item === undefined || items.includes(item));
  const sentences = [...shown.map(pitySentence), ...(deck ? [deckSentence(deck)] : [])];
  const list = sentences.map((sentence) => h("li", {}, sentence));
  return [
    list.length > 0 && h("ul", { class: "plain guarantees" }, list),
    item === undefined && morePities > 0 && aside(`${plural(morePities, "more drop")} with pity.`),
  ];
}

/** @param {Pity} pity */
function pitySentence(pity) {
  const { certainAt, ramp, rampFrom, isGuaranteed, isAlwaysTried, isOnce } = pity;
  const subject = pitySubject(pity);
  const misses = (/** @type {number} */ attempt) => `${plural(attempt - 1, "miss", "misses")} in a row`;
  /** @type {Content} */
  let opening = ["Misses make ", subject, " more likely."];
  if (certainAt !== null) {
    opening = isGuaranteed
      ? ["You always get ", subject, ` within ${plural(certainAt, "try", "tries")}.`]
      : ["After ", misses(certainAt), ", ", subject, " is due."];
  }
  const points = plural(Number((100 * ramp).toPrecision(5)), "percentage point");
  const when =
    rampFrom > 2 ? `after ${misses(rampFrom)}, and again with each further miss` : "with each miss";
  return [
    opening,
    ramp > 0 && ` The chance rises by ${points} ${when}.`,
    !isAlwaysTried &&
      " A miss is a roll for this drop that fails, and a try may have no such roll, or several.",
    certainAt !== null && !isGuaranteed && " This is no guarantee: it can come later.",
    isOnce && " This pity works only once for each player.",
  ];
}

/** @param {Pity} pity */
function pitySubject({ items, moreItems, rarity }) {
  const others = moreItems > 0 ? [plural(moreItems, "other item")] : [];
  const names = inWords([...items.map(itemNameLink), ...others], "or");
  return rarity ? [`one ${rarity} item (`, names, ")"] : names;
}

/** @param {NonNullable<Waits["deck"]>} deck */
function deckSentence({ cards }) {
  const rule = "A card that was drawn does not come again until the deck is used up and shuffled.";
  return cards === null
    ? `Some drops are drawn from a deck of cards. ${rule}`
    : `The drops are drawn from a deck of ${plural(cards, "card")}. ${rule}`;
}
