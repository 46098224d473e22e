// The live page.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
  assertAccessible,
  lootsmith,
  newPack,
  packOf,
  row,
  served,
  startServer,
  testInBoth,
} from "./support.js";

/** Saves that are closer than a second count as one edit. */
const PAUSE_BETWEEN_EDITS = 1200;

function chestPack(rows, more = {}) {
  const pack = packOf(["gem", "coal"], { loot_tables: { chest: { rows } }, ...more });
  return { ...pack, edit: (before, after) => pack.edit("loot.json", before, after) };
}

testInBoth("after a save, a status changes the odds and the rolls, and Reset undoes it", async (context) => {
  const pack = newPack("examples/lucky_clover");
  const { page } = await served(context, pack.folder);
  await row(page, "lucky_clover", "1%", "1 in 100").waitFor();
  await page.getByText("Other inputs and statuses").click();
  pack.edit("data/loot_tables.json", '"chance": "5%"', '"chance": "6%"');
  await page.getByText("The last save moved").waitFor();

  // The status adds 5 luck, which doubles the weight: 2 / 101.
  await page.getByLabel("status lucky").check();
  await row(page, "lucky_clover", "1.9802%", "1 in 50.5").waitFor();
  await page.getByRole("button", { name: "Roll", exact: true }).click();
  await page.locator(".trace", { hasText: "lucky_clover: weight 2" }).waitFor();

  await page.getByRole("button", { name: "Reset" }).click();
  await row(page, "lucky_clover", "1%", "1 in 100").waitFor();
  assert.equal(await page.getByLabel("status lucky").isChecked(), false);
});

testInBoth("it follows the luck control and each save of a script", async (context) => {
  const pack = newPack("examples/lucky_clover");
  const { page } = await served(context, pack.folder);
  await page.getByLabel("luck slider").focus();
  for (let step = 0; step < 5; step++) await page.keyboard.press("ArrowRight");
  await row(page, "lucky_clover", "1.9802%", "1 in 50.5").waitFor();

  const save = (body) => pack.write("scripts/meteor.rhai", `fn meteor(ctx) { ${body} }`);
  await page.getByRole("link", { name: "meteor_fall", exact: true }).click();
  save('if chance(0.1 * ctx.luck) { drop("diamond"); }');
  await row(page, "diamond", "→ 50%", "1 in 2").and(page.locator(".moved")).waitFor();

  save('drop("daimond");');
  await page.getByRole("alert").getByText('no item is called "daimond"').waitFor();
  await row(page, "diamond", "1 in 2").waitFor();

  await sleep(PAUSE_BETWEEN_EDITS);
  save('if chance(0.05 * ctx.luck) { drop("diamond"); }');
  await row(page, "diamond", "▼ 50% → 25%", "1 in 4").waitFor();
  assert.equal(await page.getByRole("alert").textContent(), "");
});

test("a server that starts again with other flags replaces the figures and the curves", async (context) => {
  const { server, page, url } = await served(context, "examples/lucky_clover");
  const figures = page.locator("figure", { hasText: "against luck" });
  await figures.getByText("Figures").click();
  await figures.getByRole("row", { name: "0 1%", exact: true }).waitFor();

  server.kill();
  await once(server, "exit");
  await page.getByText("Not connected").waitFor();
  await startServer(context, "examples/lucky_clover", `--port=${new URL(url).port}`, "--status=lucky");
  await row(page, "lucky_clover", "1.9802%", "1 in 50.5").waitFor();
  await figures.getByRole("row", { name: "0 1.98%", exact: true }).waitFor();
  await page.getByText("Live", { exact: true }).waitFor();
});

test("Observed follows a world that is played, and warns of a copy", async (context) => {
  const pack = chestPack([{ item: "gem" }]);
  const [world, copy] = ["world.db", "copy.db"].map((name) => join(newPack({}).folder, name));
  const play = (events) =>
    execFileSync(lootsmith, ["play", "--pack", pack.folder, "--world", world], {
      input: `trigger chest ${events}\n`,
      stdio: "pipe",
    });
  play(3);
  cpSync(world, copy);
  const { page } = await served(context, pack.folder, "--world", world, "--world", copy);
  await page.getByRole("link", { name: "Observed" }).click();
  await page.getByText("6 events.").waitFor();
  await page.getByText("copy.db begins just as world.db does").waitFor();
  play(4);
  await page.getByText("10 events.").waitFor();
  await page.getByText("Live", { exact: true }).waitFor();
});

test("a rejected save shows when scrolled down, and Checks has it and the failed tests", async (context) => {
  const pack = chestPack([{ item: "gem" }, { item: "coal" }], {
    tests: [{ table: "chest", item: "gem", chance: 0.9 }],
  });
  const { page } = await served(context, pack.folder);
  await page.setViewportSize({ width: 1280, height: 400 });
  await page.getByRole("link", { name: "Checks 1" }).waitFor();
  await page.getByRole("heading", { name: "Rows" }).scrollIntoViewIfNeeded();

  pack.edit('"item":"coal"', '"item":"caol"');
  const status = page.getByRole("link", { name: "Last save rejected" });
  const { y } = await status.boundingBox();
  assert(y >= 0 && y < 50 && (await page.evaluate("scrollY")) > 200);
  await status.click();
  await page.locator("#view").getByText('no item is called "caol"').waitFor();
  assert.equal(await page.getByText("No faults").count(), 0);
});

testInBoth("a refused value has its message beside its field, and the views stay", async (context) => {
  const inputs = { depth: { type: "int", default: 10, max: 100 } };
  const pack = packOf(["gem"], { inputs, loot_tables: { mine: { item: "gem", chance: "depth / 100.0" } } });
  const { page } = await served(context, pack.folder, "--set=depth=90");
  await row(page, "gem", "90%").waitFor();
  await page.getByLabel("depth").press("Control+a");
  await page.keyboard.type("250");
  await page.locator(".field", { hasText: /depth must be at most 100.* The figures use 90/ }).waitFor();
  await row(page, "gem", "90%").waitFor();
  await page.keyboard.press("Backspace");
  await row(page, "gem", "25%").waitFor();

  pack.edit("loot.json", '"max":100', '"max":50');
  await page.getByText("--set depth=90 is left out").waitFor();
});

test("eight tabs hold no connection open, and all follow a save", async (context) => {
  const pack = chestPack([{ item: "gem", weight: 1 }, { item: "coal" }]);
  const { page, url } = await served(context, pack.folder);
  const tabs = [page];
  while (tabs.length < 8) {
    tabs.push(await page.context().newPage());
    await tabs.at(-1).goto(url);
  }
  for (const tab of tabs) {
    await row(tab, "gem", "50%").waitFor();
    // With no save, a request that waits for one would not end.
    await tab.waitForEvent("requestfinished", (request) => request.url().endsWith("/revision"));
  }
  pack.edit('"weight":1', '"weight":3');
  for (const tab of tabs) await row(tab, "gem", "75%").waitFor();
});

test("a formatter's save keeps the marks of the save before it", async (context) => {
  const pack = chestPack([{ item: "gem", weight: 1 }, { item: "coal" }]);
  const { page } = await served(context, pack.folder);
  await row(page, "gem", "50%").waitFor();
  pack.edit('"weight":1', '"weight":3');
  await sleep(150);
  pack.edit('"loot_tables"', '\n\n"loot_tables"');
  await page.getByText("loot.json:3").waitFor();
  await row(page, "gem", "▲ 50% → 75%").waitFor();
});

test("nothing and a new failure are marked", async (context) => {
  const script = (rest) => `fn chest(ctx) { if chance(0.5) { drop("gem"); } ${rest} }`;
  const pack = packOf(["gem"], { loot_tables: { chest: { script: "chest" } } });
  pack.write("scripts/rules.rhai", script(""));
  const { page } = await served(context, pack.folder);
  await row(page, "nothing", "50%").waitFor();
  pack.write("scripts/rules.rhai", script('if chance(0.2) { throw "sprung"; }'));
  await row(page, "gem", "▼ 50% → 40%").waitFor();
  await row(page, "nothing", "▼ 50% → 40%").waitFor();
  await row(page, "the event fails", "▲ 0% → 20%").waitFor();
});

test("an edit of the combat model is marked", async (context) => {
  const pack = newPack("examples/combat");
  const { page } = await served(context, pack.folder);
  await page.getByRole("link", { name: "Combat", exact: true }).last().click();
  const model = JSON.parse(readFileSync(join(pack.folder, "combat.json"), "utf8"));
  pack.write("combat.json", { ...model, fight_seconds: 33 });
  await page.getByText("The last save changed the combat model").waitFor();
  await page.locator("#pages a", { hasText: "Combat" }).getByRole("img", { name: "moved" }).waitFor();
});

test("it shows moves in value and in properties", async (context) => {
  const pack = newPack("tests/packs/affixes/old");
  const { page } = await served(context, pack.folder);
  await page.locator(".odds").first().waitFor();
  pack.write("data/loot.json", readFileSync("tests/packs/affixes/new/data/loot.json", "utf8"));
  const panel = page.locator(".panel", { hasText: "The last save moved" });
  await panel.getByText("chest: ▲ mean value 30 → 40").waitFor();
  await panel.getByText("chest: axe, sword ▲ icy 25% → 50%").waitFor();
  await panel.getByText("sword: value 40 → 60").waitFor();
  await assertAccessible(page, 1280);
});

test("a table in view is marked although it only follows a shared table", async (context) => {
  const mobs = Array.from({ length: 9 }, (_, index) => [`mob${index}`, { table: "shared", chance: 0.1 }]);
  const shared = { rows: [{ item: "gem", weight: 1 }, { item: "coal" }] };
  const pack = packOf(["gem", "coal"], { loot_tables: { shared, ...Object.fromEntries(mobs) } });
  const { page } = await served(context, pack.folder);
  await page.getByRole("link", { name: "mob5" }).click();
  await row(page, "gem", "5%").waitFor();
  pack.edit("loot.json", '"weight":1', '"weight":3');
  await row(page, "gem", "▲ 5% → 7.5%").waitFor();
  await page.getByText("shared is rolled by 8 more tables").waitFor();
});

testInBoth("a reload keeps the inputs and the theme", async (context) => {
  const { page } = await served(context, "examples/lucky_clover");
  await page.getByLabel("luck", { exact: true }).fill("5");
  await page.getByRole("button", { name: "Dark theme" }).click();
  await page.reload();
  await row(page, "lucky_clover", "1.9802%", "1 in 50.5").waitFor();
  assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
});

test("it shows value, properties, decks and the rows under with", async (context) => {
  const { page, url } = await served(context, "examples/action_rpg");
  const line = (...texts) =>
    texts.reduce((lines, hasText) => lines.filter({ hasText }), page.locator(".row"));

  await page.goto(`${url}#table/shrine`);
  await line("Vault key", "cards 1", "10%").waitFor();
  await page.getByText("drawn from a deck of 10 cards").waitFor();
  await page.locator("#value").waitFor();

  await page.goto(`${url}#table/rare_gear`);
  await line("Rune blade", "damage = 11 to 15", "50%").waitFor();
  await line("for each stack: each on its own", "100%").waitFor();
  await page.getByRole("button", { name: "Roll", exact: true }).click();
  await page.locator("#outcome", { hasText: /^\S.* \(\w+ = .*\) × 1$/ }).waitFor();

  await page.goto(`${url}#table/legendary_gear`);
  await row(page, "name: Winter's Edge", "75%").waitFor();
  await page.getByText("damage is 30 to 40, with a mean of 35").waitFor();

  await page.goto(`${url}#table/suffixes`);
  // Two different rows of weights 2, 1 and 1 miss the first with chance 2/4 × 1/3.
  await line("life = 10 + level", "83.333%").waitFor();

  await page.goto(`${url}#item/frost_spear`);
  await page.getByText("#weapon · #frost_set · value 500").waitFor();
});
