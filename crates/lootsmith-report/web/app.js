// Draws the whole page from the state and the answers. Nothing else changes the page.

import { h, render } from "preact";
import { ask, fetchAnswers, forgetQuestions, isSettled } from "./answers.js";
import { changesPanel } from "./changes.js";
import { checksView } from "./checks.js";
import { combatView } from "./combat.js";
import { controls } from "./controls.js";
import { findingList } from "./findings.js";
import { itemView } from "./item.js";
import { listenForSearchKey, navigation } from "./nav.js";
import { address, followAddress, parseAddress, restoreScroll } from "./navigation.js";
import { observedView } from "./observed.js";
import { aside, button } from "./parts.js";
import { onUpdate, state, update } from "./state.js";
import { tableView } from "./table.js";

const systemTheme = matchMedia("(prefers-color-scheme: dark)");

/** @param {Element} root @param {Source} source */
export function startReport(root, source) {
  onUpdate(() => {
    document.documentElement.dataset.theme = isDark() ? "dark" : "light";
    forgetQuestions();
    render(page(), root);
    restoreScroll(isSettled());
    fetchAnswers(source);
  });
  followAddress();
  listenForSearchKey();
  systemTheme.addEventListener("change", () => update());
  document.addEventListener("visibilitychange", () => update());
  update({ address: location.hash });
}

function isDark() {
  return state.theme ? state.theme === "dark" : systemTheme.matches;
}

function page() {
  const overview = ask("state");
  const { pack, rejected, notes = [] } = overview.value ?? {};
  const current = pack ? currentAddress(pack) : "";
  const view = pack ? chosenView(pack, current) : undefined;
  document.title = pack && view ? `${view.title} · ${pack.name}` : "Lootsmith";

  const hasInputs = pack && view?.inputs && state.kind !== "guide";
  // The playground has its errors beside the text, and nothing above the odds may jump while the author types.
  const isEditor = state.kind === "playground";
  const showsErrors = rejected && (!pack || (!isEditor && current !== "#checks"));
  const main = h(
    "main",
    { tabindex: -1 },
    notes.map((note) => h("p", { class: "panel" }, note)),
    h("div", { id: "rejected", role: "alert" }, showsErrors && errorPanel(rejected, Boolean(pack))),
    overview.error && h("p", { class: "panel" }, overview.error),
    hasInputs && controls(pack, view.inputs ?? []),
    pack && !isEditor && changesPanel(),
    h("div", { id: "view", key: current }, view ? view.content : !overview.isCurrent && aside("Loading…")),
    pack && isEditor && changesPanel(),
  );
  const columns = h("div", { class: "columns" }, pack ? navigation(pack, current) : h("div", {}), main);
  // The status depends on all that was asked above.
  const header = pageHeader(overview.value);
  return h(
    "div",
    { class: "report" },
    button("Skip to the content", () => document.querySelector("main")?.focus(), { class: "skip" }),
    header,
    columns,
  );
}

/** @param {Pack} pack */
function currentAddress(pack) {
  if (state.address.length > 1) return state.address;
  const first = pack.tables.find(({ event }) => event) ?? pack.tables[0];
  return first ? address("table", first.id) : "#checks";
}

/** @param {Pack} pack @param {string} current @returns {View} */
function chosenView(pack, current) {
  const { kind, id } = parseAddress(current);
  if (kind === "table") return tableView(pack, id);
  if (kind === "item") return itemView(pack, id);
  if (kind === "checks" && !pack.public) return checksView(pack);
  if (kind === "combat" && !pack.public) return combatView();
  if (kind === "observed") return observedView();
  return { title: "Not found", content: [h("h1", {}, "Nothing to show"), aside("There is no such page.")] };
}

/** @param {Findings} findings @param {boolean} hasFigures */
function errorPanel(findings, hasFigures) {
  const explanation = hasFigures
    ? "The figures below are those of the last good version."
    : "There are no figures until they are fixed.";
  const heading = h("p", {}, h("b", {}, "The pack has errors. "), explanation);
  return h("div", { class: "panel" }, heading, findingList(findings));
}

/** It stays in sight while the page scrolls. @param {State | undefined} overview */
function pageHeader(overview) {
  const name = overview?.pack?.name ?? "Lootsmith";
  const switchTheme = () => update({ theme: isDark() ? "light" : "dark" });
  return h(
    "header",
    { class: overview?.rejected || !state.isReachable ? "troubled" : undefined },
    h("a", { class: "brand", href: "#", title: name }, name),
    h("span", { id: "status", role: "status" }, pageStatus(overview)),
    button(isDark() ? "Light theme" : "Dark theme", switchTheme, { id: "theme" }),
  );
}

/** @param {State | undefined} overview */
function pageStatus(overview) {
  const isEditor = state.kind === "playground";
  if (state.kind === "guide") return "Drop guide";
  if (!state.isReachable) {
    return h(
      "span",
      { class: "bad" },
      `${isEditor ? "Stopped" : "Not connected"}: figures may be out of date`,
    );
  }
  if (ask("state").error) return h("span", { class: "bad" }, "Failed");
  if (overview?.rejected) {
    const text = isEditor ? "Errors: these are the last good odds" : "Last save rejected";
    return h("a", { class: "bad", href: "#checks" }, overview.pack ? text : "Errors");
  }
  return isSettled() ? h("span", { class: "good" }, "Live") : h("span", { class: "busy" }, "Computing…");
}
