// The written guide.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { indexBases, restoreRates } from "../web/rates.js";
import { assertAccessible, lootsmith, newPack, open, packOf, row, testInBoth, written } from "./support.js";

const PHONE = { viewport: { width: 360, height: 700 } };

function openGuide(context, pack, view, ...flags) {
  return open(context, `${written(pack.folder, ...flags)}#${view}`);
}

testInBoth(
  "an item's page says what unlocks it, and leads with what a player can trigger",
  async (context) => {
    const loot_tables = {
      prizes: { item: "gem", chance: 0.2 },
      chest: { table: "prizes", when: "level >= 3", chance: 0.1 },
    };
    const pack = packOf(["gem"], { inputs: { level: { type: "int" } }, loot_tables });
    const page = await openGuide(context, pack, "item/gem");
    const first = await page.locator("section").first().textContent();
    assert.match(first, /chest drops it with level = 3\. Its chance is then 2%, or 1 in 50\./);
    assert.match(first, /"level >= 3" is false/);
    assert.equal(await page.getByText("1 in 5", { exact: true }).count(), 0);
    await page.getByText("Inner tables (1)").click();
    await row(page, "prizes", "1 in 5").waitFor();

    await page.locator("main").getByRole("link", { name: "chest" }).click();
    await page.getByRole("heading", { name: "With level = 3" }).waitFor();
    await row(page, "gem", "1 in 50").waitFor();
  },
);

testInBoth("it gives the tries in words, and the long run as 1 in N", async (context) => {
  const page = await openGuide(context, { folder: "examples/lucky_clover" }, "item/diamond");
  // With 2% a try, 0.98^35 is the first power below a half. The long run is 0.02 / (1 − 0.98^50).
  await page
    .getByText("Half of all players have one after 35 tries, 90% after 50, and 99% after 50.")
    .waitFor();
  await page.getByText(/You always get .* within 50 tries/).waitFor();
  await row(page, "ore_mine", "3.1455%", "1 in 31.8").waitFor();
});

test("the item with pity has its curve, among any number of rarer ones", async (context) => {
  const rare = Array.from({ length: 40 }, (_, index) => `rare${index}`);
  const rows = [...rare.map((item) => ({ item })), { item: "gem", weight: 10, pity: { certain_at: 4 } }];
  const pack = packOf([...rare, "gem"], { loot_tables: { chest: { rows } } });
  const page = await openGuide(context, pack, "table/chest", "--pity=gem=3");
  assert.equal(await page.getByLabel("Item", { exact: false }).last().inputValue(), "gem");
  await page.getByText("Figures", { exact: true }).click();
  // The flag makes the first try certain. Without pity it has 10 / 50.
  await page.getByRole("row", { name: "1 100% 20%", exact: true }).waitFor();
});

test("the luck curve reaches the guide's luck, and shows failures", async (context) => {
  const pack = packOf(["gem"], { loot_tables: { chest: { script: "chest" } } });
  pack.write(
    "scripts/rules.rhai",
    'fn chest(ctx) { if ctx.luck < 0.0 { throw "bad"; } if chance(ctx.luck / 100.0) { drop("gem"); } }',
  );
  const page = await openGuide(context, pack, "table/chest", "--luck=40");
  await page.getByText("Events can fail at luck -2.").waitFor();
  await page.locator("figure", { hasText: "against luck" }).getByText("Figures").click();
  await page.getByRole("row", { name: "40 40% 0%", exact: true }).waitFor();
});

test("a sampled table rules no drop out and gives no row a false chance", async (context) => {
  const pack = packOf(["gem", "relic"], { loot_tables: { chest: { script: "chest" } } });
  const script = 'for i in 0..60 { if chance(0.5) { drop("gem"); } } if chance(1e-12) { drop("relic"); }';
  pack.write("scripts/rules.rhai", `fn chest(ctx) { ${script} }`);
  const page = await openGuide(context, pack, "table/chest");
  await page.getByText("an estimate, which can miss a rare drop. It did not find relic").waitFor();
  assert.equal(await page.locator(".row").textContent(), "script chest ");
  await page.locator("main").getByRole("link", { name: "relic" }).click();
  await page.getByText("chest may drop it").waitFor();
});

test("a drop that is nearly certain does not read 1 in 1", async (context) => {
  const page = await openGuide(
    context,
    packOf(["gem"], { loot_tables: { chest: { item: "gem", chance: 0.999 } } }),
    "",
  );
  await row(page, "99.9%", "all but 1 in 1,000").waitFor();
});

testInBoth("search puts exact matches first, and finds rarities, plurals and accents", async (context) => {
  const items = ["sticky_piston", "stick", "ruby", { id: "blade", name: "Épée", rarity: "legendary" }];
  const page = await openGuide(
    context,
    packOf(items, { loot_tables: { sticks_chest: { item: "stick" } } }),
    "",
  );
  await page.locator("h1").waitFor();
  for (const [text, found] of [
    ["stick", "stick"],
    ["epee", "Épée"],
    ["sticks", "stick"],
    ["legendary", "Épée"],
    ["rubies", "ruby"],
  ]) {
    // The key selects the last text, so typing replaces it.
    await page.keyboard.press("/");
    await page.keyboard.type(text);
    await page.keyboard.press("Enter");
    await page.getByRole("heading", { name: found, exact: true, level: 1 }).waitFor();
  }
});

testInBoth("Back restores the scroll position", async (context) => {
  const items = Array.from({ length: 300 }, (_, index) => `item${index}`);
  const pack = packOf(items, { loot_tables: { chest: { rows: items.map((item) => ({ item })) } } });
  const page = await openGuide(context, pack, "table/chest");
  await page.locator(".odds").getByRole("button", { name: "Show all 300" }).click();
  const link = page.locator(".odds").getByRole("link", { name: "item280" });
  await link.scrollIntoViewIfNeeded();
  const position = await page.evaluate("scrollY");
  await link.click();
  await page.getByRole("heading", { name: "item280" }).waitFor();
  assert.equal(await page.evaluate("scrollY"), 0);
  await page.evaluate("history.back()");
  await page.waitForFunction((position) => position > 5000 && Math.abs(scrollY - position) < 2, position);
});

test("on a phone the list closes on navigating, and a long title keeps the header low", async (context) => {
  const pack = packOf(["gem"], { loot_tables: { chest: { item: "gem" } } });
  pack.write("pack.json", { name: "The Very Long Name of a Map About the Sunken Kingdom of the North" });
  const page = await open(context, written(pack.folder), PHONE);
  for (const name of ["gem", "Checks"]) {
    await page.getByRole("button", { name: "Tables and items" }).click();
    await page.locator("#lists").waitFor();
    await page.locator("nav").getByRole("link", { name }).click();
    await page.locator("#lists").waitFor({ state: "hidden" });
  }
  for (const part of await page.locator("header > *").all()) assert((await part.boundingBox()).height < 40);
});

test("Minecraft's rows read as words, with its custom items", async (context) => {
  const shears = { condition: "match_tool", predicate: { items: "minecraft:shears" } };
  const entries = [
    {
      type: "item",
      name: "minecraft:vine",
      conditions: [shears],
      functions: [{ function: "set_count", count: { min: 1, max: 3 } }],
    },
    {
      type: "item",
      name: "minecraft:stick",
      conditions: [{ condition: "inverted", term: shears }, { condition: "survives_explosion" }],
    },
  ];
  const pack = newPack("examples/minecraft_pack");
  pack.write("data/cave/loot_table/blocks/ivy.json", { type: "block", pools: [{ rolls: 1, entries }] });
  const page = await openGuide(context, pack, "table/cave:blocks/ivy");
  const rules = await page.locator(".tree").textContent();
  for (const words of [
    "if the tool is shears",
    "count 1 to 3",
    "if the tool is not shears",
    "if it survives any explosion",
  ]) {
    assert(rules.includes(words), rules);
  }
  assert.doesNotMatch(rules, /_/);
  await page.getByRole("link", { name: "cave:chests/shrine" }).click();
  await row(page, "Frostbite", "10%").waitFor();
});

test("the rates that a guide stores through a shared table are those of the odds", async (context) => {
  const ids = Array.from({ length: 60 }, (_, index) => `i${index}`);
  const rows = (ids) =>
    ids.map((item, index) => ({ item, weight: (index + 1) ** 2, count: { min: 1, max: 1 + (index % 3) } }));
  const loot_tables = {
    common: { rows: rows(ids.slice(0, 40)) },
    rare: { rows: rows(ids.slice(40)) },
    rat: { table: "common", chance: 0.3 },
    wolf: { table: "common", rolls: { min: 1, max: 6 } },
    bat: { table: "rare", repeat_chance: 0.5 },
    owl: { table: "rare", chance: 0.25, pity: { certain_at: 3 } },
    boss: {
      mode: "each",
      rows: [
        { item: "i3", chance: 0.5 },
        { table: "common", rolls: 2 },
        { table: "rare", chance: 0.1 },
      ],
    },
  };
  const pack = packOf(ids, { loot_tables });
  const url = written(pack.folder, "--public");
  const held = JSON.parse(readFileSync(new URL(url), "utf8").match(/id="answers">(.*?)<\/script>/)[1]);
  for (const table of ["rat", "wolf", "bat", "owl", "boss"]) {
    const { fresh } = held[`table/${table}`];
    assert(fresh.items.length < 3, table);
    const odds = JSON.parse(execFileSync(lootsmith, ["odds", table, "--pack", pack.folder, "--format=json"]));
    const restored = restoreRates(fresh, indexBases(held.shared)).items;
    assert.equal(restored.length, Object.keys(odds.items).length);
    for (const [item, chance, mean] of restored) {
      assert(Math.abs(chance / odds.items[item].chance - 1) < 2e-9, `${table} ${item}`);
      assert(Math.abs(mean / odds.items[item].mean - 1) < 2e-9, `${table} ${item}`);
    }
  }
  // The weights of `common` add up to 40 × 41 × 81 / 6 = 22,140.
  const page = await open(context, `${url}#item/i0`);
  await row(page, "rat", "1 in 73,800").waitFor();
});

test("a public guide has rates by rarity and pity in a sentence, and no rows or checks", async (context) => {
  const page = await openGuide(context, { folder: "examples/gacha" }, "", "--public");
  await row(page, "5-star", "0.6%", "1.6052%").waitFor();
  await page
    .getByText(
      /You always get one 5-star item .* within 90 tries. The chance rises by 6 percentage points after 73 misses/,
    )
    .waitFor();
  assert.doesNotMatch(await page.locator("#report").textContent(), /Rows|Checks|\.json|fifty_fifty|weight/);
});

test("it works offline, shows a rare drop and keeps names as text", async (context) => {
  const name = "</script><img src=x onerror=alert(1)>";
  const rows = [
    { item: "relic", luck_scale: 1 },
    { item: "nothing", weight: 999_999 },
  ];
  const pack = packOf([{ id: "relic", name }], { loot_tables: { "__proto__/宝箱": { rows } } });
  pack.write("pack.json", { name });
  const page = await open(context, written(pack.folder), { offline: true });
  await row(page, name, "0.0001%", "1 in 1,000,000").waitFor();
  await page.locator("canvas").nth(1).waitFor();

  await page.getByRole("searchbox").fill("onerror");
  await page.keyboard.press("Enter");
  await row(page, "__proto__/宝箱", "1 in 1,000,000").waitFor();
  assert.equal(await page.locator("h1").textContent(), name);
  assert.equal(await page.locator("img").count(), 0);
});

test("the views of a table and of an item show the table's caveats", async (context) => {
  const loot_tables = { chest: { item: "gem", chance: 0.25, pity: { certain_at: 2 } } };
  const patches = [{ table: "chest", scale: { gem: 2 }, from: "2030-06-01T00:00:00Z" }];
  const url = written(packOf(["gem"], { loot_tables, patches }).folder);
  for (const view of ["table/chest", "item/gem"]) {
    const page = await open(context, `${url}#${view}`);
    // A gem takes 1 try with chance 0.25, and otherwise 2. So the long run has 1 / 1.75 = 57.143%.
    await page.locator(".caveats li", { hasText: "gem from 25% to 57.14" }).waitFor();
    await page.locator(".caveats li", { hasText: "timed patches" }).waitFor();
  }
});

test("every view passes axe and fits its screen, in both themes and at phone width", async (context) => {
  const clover = written("examples/lucky_clover", "--world=tests/worlds/format-1.db");
  const actionRpg = written("examples/action_rpg");
  const urls = [
    ...["table/ore_mine", "item/lucky_clover", "checks", "observed"].map((view) => `${clover}#${view}`),
    ...["table/boss", "table/suffixes"].map((view) => `${actionRpg}#${view}`),
    `${written("examples/combat")}#combat`,
    written("examples/minecraft_pack", "--public"),
  ];
  for (const url of urls) {
    for (const [colorScheme, width] of [
      ["light", 1280],
      ["dark", 360],
    ]) {
      await assertAccessible(
        await open(context, url, { colorScheme, viewport: { width, height: 800 } }),
        width,
      );
    }
  }
});

test("the libraries in the page are those that their types come from", () => {
  for (const file of ["uplot/uPlot.iife.min.js", "uplot/uPlot.min.css", "preact/preact.min.js"]) {
    const bundled = readFileSync(new URL(`../web/vendor/${file}`, import.meta.url));
    const installed = readFileSync(
      new URL(`../node_modules/${file.replace("/", "/dist/")}`, import.meta.url),
    );
    assert(bundled.equals(installed), file);
  }
});
