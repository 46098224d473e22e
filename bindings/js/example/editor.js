// The script of editor.html.

import { Pack, Player } from "lootsmith";

const FRAME_MS = 250;

const editor = /** @type {HTMLTextAreaElement} */ (document.getElementById("loot"));
const files = () => ({ "data/loot.json": editor.value });

const pack = await Pack.fromFiles(files());
const roller = pack.roller(7);
const player = new Player("alice");

/**
 * @param {string} id
 * @param {string[]} lines
 */
function show(id, lines) {
  document.getElementById(id)?.replaceChildren(lines.join("\n"));
}

/** @param {() => void} work */
function showingProblems(work) {
  try {
    work();
  } catch (error) {
    show("problems", [String(error)]);
  }
}

function reload() {
  pack.reload(files());
  const warnings = pack.diagnostics().map((warning) => warning.text);
  show("problems", warnings);

  const { method, items, caveats } = pack.odds("chest").compute();
  const chances = items.map(({ item, chance }) => `${item}: ${(100 * chance).toPrecision(3)}% (${method})`);
  show("odds", [...chances, ...caveats.map((caveat) => caveat.message)]);
}

function frame() {
  const drops = roller.roll("chest", player).drops.map(({ item, count }) => `${count} x ${item}`);
  show("drops", drops);
}

reload();
editor.addEventListener("input", () => showingProblems(reload));
setInterval(() => showingProblems(frame), FRAME_MS);
