// Shows the view that the address names, and follows the saves of a live pack.

import { redrawCharts } from "./chart.js";
import { showControls } from "./controls.js";
import { address, ask, isLive, pageState, setPack } from "./data.js";
import { byId, fill, make } from "./dom.js";
import { findingList } from "./findings.js";
import { itemView } from "./item.js";
import { markCurrent, showNav, startNav } from "./nav.js";
import { tableView } from "./table.js";
import { changesPanel, checksView, combatView, observedView } from "./views.js";

/** @type {Map<string, (signal: AbortSignal, id: string) => Promise<View>>} */
const VIEWS = new Map([
  ["table", (signal, id) => tableView(id, signal)],
  ["item", (signal, id) => itemView(id, signal)],
  ["checks", checksView],
  ["combat", combatView],
  ["observed", observedView],
]);

let showing = new AbortController();
/** Whether figures are being computed. */
let isBusy = false;
/** Whether the inputs have changed since that began. */
let isOutdated = false;
/** Whether to show what the last save moved. */
let compares = false;

function currentAddress() {
  const first = pageState.pack?.tables.find(({ event }) => event) ?? pageState.pack?.tables[0];
  return location.hash.length > 1 ? location.hash : first ? address("table", first.id) : "#checks";
}

async function show() {
  showing.abort();
  const { signal } = (showing = new AbortController());
  const holder = byId("view");
  const [, kind, id] = currentAddress().match(/^#([^/]*)\/?(.*)$/) ?? [];
  if (!pageState.pack) return;
  isBusy = true;
  isOutdated = false;
  holder.setAttribute("aria-busy", "true");
  markCurrent(currentAddress());
  try {
    const draw = VIEWS.get(kind);
    if (!draw) throw new Error("there is no such page");
    const changes = compares ? await ask("changes", undefined, signal) : null;
    if (changes !== pageState.changes) showChanges(changes);
    const view = await draw(signal, decodeURIComponent(id));
    signal.throwIfAborted();
    document.title = `${view.title} · ${pageState.pack.name}`;
    // The page keeps its height while the charts are away, so that it does not jump.
    holder.style.minHeight = `${holder.offsetHeight}px`;
    const focused = holder.contains(document.activeElement) && document.activeElement?.id;
    fill(holder, view.content);
    if (isLive) showControls(onInputs, view.inputs ?? []);
    byId("controls").hidden = kind !== "table" && kind !== "item";
    isBusy = false;
    if (isOutdated) return void show();
    holder.removeAttribute("aria-busy");
    await view.finish?.();
    if (focused && document.activeElement === document.body) byId(focused)?.focus({ preventScroll: true });
    redrawCharts();
  } catch (error) {
    if (signal.aborted) return;
    isBusy = false;
    if (isOutdated) return void show();
    if (isLive) showControls(onInputs);
    holder.removeAttribute("aria-busy");
    fill(
      holder,
      make("h1", {}, "Nothing to show"),
      make("p", { class: "note" }, error instanceof Error ? error.message : ""),
    );
  }
  holder.style.minHeight = "";
}

/** A dragged slider asks one question at a time, and always ends on the last. */
function onInputs() {
  if (isBusy) isOutdated = true;
  else void show();
}

/** @param {Changes | null} changes */
function showChanges(changes) {
  pageState.changes = changes;
  showNav();
  const dismiss = () => {
    compares = false;
    void show();
  };
  fill(byId("changes"), changes && changesPanel(changes, dismiss));
}

/** Gives the revision. */
async function load() {
  const { revision, pack, rejected, notes } = await ask("state");
  const explanation = pack
    ? "The figures below are those of the last good version."
    : "There are no figures until they are fixed.";
  fill(
    byId("rejected"),
    notes.map((note) => make("p", { class: "panel" }, note)),
    rejected &&
      make(
        "div",
        { class: "panel" },
        make("p", {}, make("b", {}, "The pack has errors. "), explanation),
        findingList(rejected),
      ),
  );
  showStatus(
    rejected ? "Last save rejected" : isLive ? "Live" : "Drop guide",
    rejected ? "bad" : isLive ? "good" : "",
  );
  if (JSON.stringify(pack) !== JSON.stringify(pageState.pack)) {
    compares = pageState.pack !== null;
    setPack(pack);
    fill(byId("brand"), pack?.name ?? "Lootsmith");
    showNav();
    void show();
  }
  return revision;
}

/** @param {string} text @param {string} kind */
function showStatus(text, kind) {
  byId("status").className = kind;
  fill(byId("status"), text);
}

async function followSaves() {
  for (let revision = -1; ;) {
    try {
      if ((await ask("next", String(revision))) !== revision) revision = await load();
    } catch {
      showStatus("Not connected: figures may be out of date", "bad");
      revision = -1;
      await new Promise((resume) => setTimeout(resume, 1000));
    }
  }
}

function startTheme() {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const apply = (/** @type {boolean} */ isDark) => {
    root.dataset.theme = isDark ? "dark" : "light";
    fill(byId("theme"), isDark ? "Light theme" : "Dark theme");
    redrawCharts();
  };
  system.addEventListener("change", () => apply(system.matches));
  byId("theme").addEventListener("click", () => apply(root.dataset.theme !== "dark"));
  apply(system.matches);
}

startTheme();
startNav();
byId("skip").addEventListener("click", () => byId("main").focus());
addEventListener("hashchange", () => {
  scrollTo(0, 0);
  byId("main").focus({ preventScroll: true });
  void show();
});
void (isLive ? followSaves() : load());
