// The address of each view, and the scroll position that goes with each entry of the history.

import { update } from "./state.js";

/** By the number of a history entry. @type {Map<number, number>} */
const scrollPositions = new Map();
let currentEntry = 0;
/** Where to scroll, as soon as the view is tall enough. @type {number | null} */
let scrollTarget = null;

/** @param {string} kind @param {string} id */
export function address(kind, id) {
  return `#${kind}/${encodeURIComponent(id).replaceAll("%3A", ":").replaceAll("%2F", "/")}`;
}

/** @param {string} hash */
export function parseAddress(hash) {
  const [, kind = "", id = ""] = hash.match(/^#([^/]*)\/?(.*)$/) ?? [];
  try {
    return { kind, id: decodeURIComponent(id) };
  } catch {
    return { kind, id };
  }
}

export function followAddress() {
  // The browser would scroll before the view is there.
  history.scrollRestoration = "manual";
  enterHistoryEntry();
  addEventListener("hashchange", () => {
    scrollPositions.set(currentEntry, scrollY);
    enterHistoryEntry();
    scrollTarget = scrollPositions.get(currentEntry) ?? topOfReport();
    document.querySelector("main")?.focus({ preventScroll: true });
    update({ address: location.hash, isListOpen: false });
  });
  for (const sign of ["wheel", "touchmove", "keydown", "pointerdown"]) {
    addEventListener(sign, () => (scrollTarget = null), { passive: true });
  }
}

/** Call it after each draw. @param {boolean} isLastDraw */
export function restoreScroll(isLastDraw) {
  if (scrollTarget !== null) scrollTo(0, scrollTarget);
  if (isLastDraw) scrollTarget = null;
}

function enterHistoryEntry() {
  if (typeof history.state !== "number") history.replaceState(Math.random(), "");
  currentEntry = history.state;
}

/** On a phone, the playground's editor is above the report. */
function topOfReport() {
  const top = (document.querySelector(".report")?.getBoundingClientRect().top ?? 0) + scrollY;
  return top > innerHeight / 2 ? top : 0;
}
