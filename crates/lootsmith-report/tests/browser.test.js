// Opens the report in headless Chromium. LOOTSMITH and CHROMIUM name the two programs, if they are not the usual.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

// The paths in these tests are relative to the repository's root.
process.chdir(fileURLToPath(new URL("../../..", import.meta.url)));

const lootsmith = process.env.LOOTSMITH ?? "target/debug/lootsmith";
const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
  ["chromium", "google-chrome"].map((name) => join(folder, name)),
);
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) });
const scratch = mkdtempSync(join(tmpdir(), "lootsmith-"));
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

/** Fails the test if the page throws, or asks for anything from elsewhere. */
async function open(context, url, options = {}) {
  const page = await browser.newPage(options);
  const problems = [];
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => problems.push(error.message));
  page.on(
    "request",
    (request) => request.url().startsWith(url.split("#")[0]) || problems.push(request.url()),
  );
  context.after(() => page.close().then(() => assert.deepEqual(problems, [])));
  await page.goto(url);
  return page;
}

async function served(context, ...flags) {
  const server = spawn(lootsmith, ["report", "--serve", "--port=0", "--format=json", ...flags], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  context.after(() => server.kill());
  return { server, page: await open(context, JSON.parse(await once(server.stdout, "data")).url) };
}

function written(name, ...flags) {
  execFileSync(lootsmith, ["report", "--out", join(scratch, name), ...flags]);
  return pathToFileURL(join(scratch, name)).href;
}

function row(page, item, ...texts) {
  return texts.reduce(
    (rows, hasText) => rows.filter({ hasText }),
    page.locator(".odds tr", { hasText: item }),
  );
}

test("the live page shows moves in value and in properties", async (context) => {
  const pack = join(scratch, "affixes");
  cpSync("tests/packs/affixes/old", pack, { recursive: true });
  const { page } = await served(context, pack);
  await page.getByRole("link", { name: "chest", exact: true }).first().waitFor();

  writeFileSync(join(pack, "data/loot.json"), readFileSync("tests/packs/affixes/new/data/loot.json"));
  const panel = page.locator(".panel", { hasText: "The last save moved" });
  await panel.getByText("chest: ▲ mean value 30 → 40").waitFor();
  await panel.getByText("chest: axe, sword ▲ icy 25% → 50%").waitFor();
  await panel.getByText("sword: value 40 → 60").waitFor();
});

test("the live page shows value, properties and the rows under with", async (context) => {
  const { page } = await served(context, "examples/action_rpg");
  const line = (...texts) =>
    texts.reduce((lines, hasText) => lines.filter({ hasText }), page.locator(".row"));

  await page.getByRole("link", { name: "shrine", exact: true }).first().click();
  await line("vault_key", "cards 1", "10%").waitFor();
  await page.locator("#value").waitFor();

  await page.getByRole("link", { name: "rare_gear", exact: true }).first().click();
  await line("rune_blade", "damage = 11 to 15", "50%").waitFor();
  await line("for each stack: each on its own", "100%").waitFor();
  await page.getByRole("button", { name: "Roll", exact: true }).click();
  await page.locator("#outcome", { hasText: /^\S.* \(\w+ = .*\) × 1$/ }).waitFor();

  await page.getByRole("link", { name: "suffixes", exact: true }).first().click();
  await page.getByText("chosen for one stack").waitFor();
  // Two different rows of weights 2, 1 and 1 miss the first with chance 2/4 × 1/3.
  await line("life = 10 + level", "83.333%").waitFor();

  await page.goto(`${page.url().split("#")[0]}#item/frost_spear`);
  await page.getByText("#weapon · #frost_set · value 500").waitFor();
});

test("the live page follows the luck control and each save of a script", async (context) => {
  const pack = join(scratch, "live");
  cpSync("examples/lucky_clover", pack, { recursive: true });
  const { server, page } = await served(context, pack);
  await row(page, "lucky_clover", "1%", "1 in 100").waitFor();

  await page.getByLabel("luck slider").focus();
  for (let step = 0; step < 5; step++) await page.keyboard.press("ArrowRight");
  await row(page, "lucky_clover", "1.9802%", "1 in 50.5").waitFor();

  await page.getByRole("button", { name: "Roll", exact: true }).click();
  await page.locator(".trace", { hasText: "lucky_clover: weight 2" }).waitFor();

  const save = (body) => writeFileSync(join(pack, "scripts/meteor.rhai"), `fn meteor(ctx) { ${body} }`);
  await page.getByRole("link", { name: "meteor_fall", exact: true }).click();
  save('if chance(0.1 * ctx.luck) { drop("diamond"); }');
  await row(page, "diamond", "→ 50%", "1 in 2").and(page.locator(".moved")).waitFor();

  save('drop("daimond");');
  await page.getByRole("alert").getByText('no item is called "daimond"').waitFor();
  assert.equal(await row(page, "diamond", "1 in 2").count(), 1);

  save('if chance(0.05 * ctx.luck) { drop("diamond"); }');
  await row(page, "diamond", "▼ 50% → 25%", "1 in 4").waitFor();
  assert.equal(await page.getByRole("alert").textContent(), "");

  server.kill();
  await page.getByText("Not connected").waitFor();
});

test("a refused value can be corrected in place, and a flag that stops fitting is named", async (context) => {
  const pack = mkdtempSync(join(scratch, "inputs"));
  const save = (max) => {
    const inputs = { depth: { type: "int", default: 10, max } };
    const loot_tables = { mine: { item: "gem", chance: "depth / 100.0" } };
    writeFileSync(join(pack, "loot.json"), JSON.stringify({ items: [{ id: "gem" }], inputs, loot_tables }));
  };
  save(100);
  const { page } = await served(context, pack, "--set=depth=90");
  await row(page, "gem", "90%").waitFor();
  await page.getByLabel("depth").fill("250");
  await page.getByText("depth must be at most 100").waitFor();
  await page.keyboard.press("Backspace");
  await row(page, "gem", "25%").waitFor();
  save(50);
  await page.getByText("--set depth=90 is left out").waitFor();
});

test("a written page works offline, shows a rare drop and keeps names as text", async (context) => {
  const pack = mkdtempSync(join(scratch, "names"));
  const name = "</script><img src=x onerror=alert(1)>";
  const rows = [
    { item: "relic", luck_scale: 1 },
    { item: "nothing", weight: 999_999 },
  ];
  writeFileSync(join(pack, "pack.json"), JSON.stringify({ name }));
  writeFileSync(
    join(pack, "loot.json"),
    JSON.stringify({ items: [{ id: "relic", name }], loot_tables: { "__proto__/宝箱": { rows } } }),
  );
  const page = await open(context, written("names.html", pack), { offline: true });
  await row(page, name, "0.0001%", "1 in 1,000,000").waitFor();
  await page.locator("canvas").nth(1).waitFor();

  await page.keyboard.press("/");
  await page.keyboard.type("onerror");
  await page.keyboard.press("Enter");
  await row(page, "__proto__/宝箱", "1 in 1,000,000").waitFor();
  assert.equal(await page.locator("h1").textContent(), name);
  assert.equal(await page.locator("img").count(), 0);
});

test("the views of a table and of an item show the table's caveats", async (context) => {
  const pack = mkdtempSync(join(scratch, "caveats"));
  const loot_tables = { chest: { item: "gem", chance: 0.25, pity: { certain_at: 2 } } };
  const patches = [{ table: "chest", scale: { gem: 2 }, from: "2030-06-01T00:00:00Z" }];
  writeFileSync(join(pack, "loot.json"), JSON.stringify({ items: [{ id: "gem" }], loot_tables, patches }));
  const url = written("caveats.html", pack);
  for (const view of ["table/chest", "item/gem"]) {
    const page = await open(context, `${url}#${view}`);
    // A gem takes 1 try with chance 0.25, and otherwise 2. So the long run has 1 / 1.75 = 57.143%.
    await page.locator(".caveats li", { hasText: "gem from 25% to 57.14" }).waitFor();
    await page.locator(".caveats li", { hasText: "timed patches" }).waitFor();
  }
});

test("every view passes axe and fits its screen, in both themes and at phone width", async (context) => {
  const clover = written("clover.html", "examples/lucky_clover", "--world=tests/worlds/format-1.db");
  const views = ["table/ore_mine", "item/lucky_clover", "checks", "observed"].map(
    (view) => `${clover}#${view}`,
  );
  const actionRpg = written("action_rpg.html", "examples/action_rpg");
  views.push(`${actionRpg}#table/legendary_gear`, `${actionRpg}#table/suffixes`);
  for (const url of [...views, `${written("combat.html", "examples/combat")}#combat`]) {
    for (const [colorScheme, width] of [
      ["light", 1280],
      ["dark", 360],
    ]) {
      const page = await open(context, url, { colorScheme, viewport: { width, height: 800 } });
      await page.locator("section").first().waitFor();
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate("axe.run()");
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        [],
        url,
      );
      assert.equal(await page.evaluate("document.documentElement.scrollWidth"), width, url);
    }
  }
});

test("the chart library in the page is the one that its types come from", () => {
  for (const file of ["uPlot.iife.min.js", "uPlot.min.css"]) {
    const bundled = readFileSync(new URL(`../web/uplot/${file}`, import.meta.url));
    const installed = readFileSync(new URL(`../node_modules/uplot/dist/${file}`, import.meta.url));
    assert(bundled.equals(installed), file);
  }
});
