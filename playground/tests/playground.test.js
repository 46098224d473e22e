// The playground, as `./run build` built it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { strToU8, zipSync } from "fflate";
import {
  assertAccessible,
  lootsmith,
  open,
  row,
  scratch,
  testInBoth,
} from "../../crates/lootsmith-report/tests/support.js";
import { serveSite } from "./site.js";

const site = await serveSite();

/** An object is stored as JSON. */
function zipOf(files) {
  const bytes = (content) => strToU8(typeof content === "string" ? content : JSON.stringify(content));
  return Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([path, content]) => [path, bytes(content)]))),
  );
}

function linkTo(files) {
  return `${site.url}#pack=${zipOf(files).toString("base64url")}`;
}

function chestOf(chest, items = [{ id: "gem" }]) {
  return { items, loot_tables: { chest } };
}

async function replaceText(page, text) {
  await page.locator(".cm-content").click();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(text);
}

async function drop(page, name, bytes) {
  const dropFile = ([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  };
  await page.evaluate(dropFile, [name, [...bytes]]);
}

function minecraftTable(...entries) {
  return { type: "chest", pools: [{ rolls: 1, entries }] };
}

testInBoth("the odds move as the author types, and a mistake is underlined", async (context) => {
  const page = await open(context, site.url);
  await row(page, "wheat_seed", "40%").waitFor();
  await page
    .locator(".cm-content")
    .getByText("40", { exact: true })
    .click({ position: { x: 1, y: 5 } });
  await page.keyboard.type("1");
  await row(page, "wheat_seed", "▲ 40% → 70%").waitFor();

  await page.getByRole("button", { name: "meteor.rhai" }).click();
  await replaceText(page, 'fn meteor(ctx) { /* 🍀 */ drop("daimond"); }');
  await page.locator(".cm-lintRange-error").first().waitFor();
  assert.equal((await page.locator(".cm-lintRange-error").allTextContents()).join(""), '"daimond"');
  await page.locator("#problems").getByText('no item is called "daimond"').waitFor();
  await page.getByRole("link", { name: "Errors: these are the last good odds" }).waitFor();

  await replaceText(page, 'fn meteor(ctx) { if chance(0.125) { drop("diamond"); } }');
  await page.locator("nav").getByRole("link", { name: "meteor_fall" }).click();
  await row(page, "diamond", "1 in 8").waitFor();
  assert.equal(await page.locator(".cm-lintRange-error").count(), 0);

  await page.reload();
  await row(page, "diamond", "1 in 8").waitFor();
});

test("every example opens with its odds and passes its tests, and only games load their module", async (context) => {
  site.requests.length = 0;
  const page = await open(context, site.url);
  const examples = readdirSync("examples");
  const isGame = (name) => /minecraft|survivalcraft/.test(name);
  for (const name of examples.toSorted((a, b) => isGame(a) - isGame(b))) {
    if (!isGame(name)) assert(!site.requests.join().includes("games"));
    await page.getByLabel("Start from an example").selectOption(name);
    await page.locator("#view").getByText("Odds of one event").waitFor();
    await row(page, "%").first().waitFor();
    await page.getByRole("button", { name: "Share" }).click();
    await page.getByLabel("The link").waitFor();
    await page.getByRole("link", { name: "Checks" }).click();
    await page
      .locator('[aria-busy="false"]')
      .getByText(/^(\d+) of \1 tests? passed|has no tests/)
      .waitFor();
  }
  assert(site.requests.join().includes("games"));
});

testInBoth("a link holds the pack, and its text stays text", async (context) => {
  const name = "<img src=x onerror=alert(1)>";
  const page = await open(context, site.url);
  await row(page, "wheat_seed").waitFor();
  await page.getByRole("button", { name: "items.json" }).click();
  await replaceText(
    page,
    readFileSync("examples/lucky_clover/data/items.json", "utf8").replace("木棍", name),
  );
  await page.getByRole("button", { name: "Share" }).click();

  const other = await open(context, await page.getByLabel("The link").inputValue());
  await row(other, name, "30%").waitFor();
  assert.equal(await other.locator("img[src=x]").count(), 0);
  assert(!site.requests.join().includes("pack="));
});

test("a link that is cut short, too large or leaves its folder is refused", async (context) => {
  for (const [link, message] of [
    [linkTo({ "loot.json": chestOf({ item: "gem" }) }).slice(0, -40), "cut short"],
    [linkTo({ "../loot.json": "{}" }), "not a path inside the pack"],
    [linkTo({ "loot.json": " ".repeat(40e6) }), "too long"],
  ]) {
    const page = await open(context, link);
    await page.getByText(message).waitFor();
    await row(page, "wheat_seed", "40%").waitFor();
  }
});

test("the downloaded zip is a pack for the command, and opens here again", async (context) => {
  const page = await open(
    context,
    linkTo({ "pack.json": { name: "mine" }, "data/loot.json": chestOf({ item: "gem" }) }),
  );
  await replaceText(page, JSON.stringify(chestOf({ item: "gem", chance: 0.25 })));
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Download" }).click(),
  ]);
  const file = join(scratch, download.suggestedFilename());
  await download.saveAs(file);
  const odds = JSON.parse(execFileSync(lootsmith, ["odds", "chest", "--pack", file, "--format=json"]));
  assert.equal(odds.items.gem.chance, 0.25);

  const other = await open(context, site.url);
  await other.locator("#picker").setInputFiles(file);
  await row(other, "gem", "1 in 4").waitFor();
  await other.getByRole("button", { name: "loot.json" }).waitFor();
});

testInBoth(
  "a data pack over a game jar gets its diagnostics and odds, and nothing is sent",
  async (context) => {
    const page = await open(context, site.url);
    await page.getByText("Nothing leaves your browser").waitFor();
    const item = (name, weight) => ({ type: "item", name: `minecraft:${name}`, weight });
    const pack = zipOf({
      "pack.mcmeta": { pack: { pack_format: 48, description: "" } },
      "data/cave/loot_table/chest.json": minecraftTable({
        type: "loot_table",
        value: "minecraft:chests/base",
      }),
      "data/cave/loot_table/broken.json": '{"pools": [',
    });
    const jar = zipOf({
      "version.json": { id: "1.21.1", pack_version: { resource: 34, data: 48 } },
      "data/minecraft/loot_table/chests/base.json": minecraftTable(item("apple", 3), item("bone", 1)),
    });
    await drop(page, "cave.zip", pack);
    await drop(page, "1.21.1.jar", jar);
    await page.getByRole("link", { name: "chests/base" }).waitFor();
    await page.getByRole("link", { name: "cave:chest" }).click();
    await row(page, "apple", "75%").waitFor();
    await page.getByRole("link", { name: "Checks" }).click();
    await page.locator("#view").getByText("broken.json").first().waitFor();
    assert(site.requests.every((request) => request.startsWith("GET ") && !request.includes("?")));
  },
);

test("a .scmod gets its odds, and a damaged archive says why it is left out", async (context) => {
  const page = await open(context, site.url);
  const paths = ["modinfo.json", "Assets/BearsHoard.xdb"];
  const files = paths.map((path) => [path, readFileSync(`examples/survivalcraft_mod/${path}`, "utf8")]);
  await drop(page, "bears.scmod", zipOf(Object.fromEntries(files)));
  await row(page, "DiamondChunkBlock", "1 in 50").waitFor();
  await drop(page, "cut.zip", zipOf({ "pack.mcmeta": "{}" }).subarray(0, 40));
  await page.getByText(/It is left out: a pack is a folder/).waitFor();
  await row(page, "DiamondChunkBlock", "1 in 50").waitFor();
});

testInBoth(
  "a slow script leaves the page usable, can be stopped, and gives way to an edit",
  async (context) => {
    const slow = 'fn chest(ctx) { for i in 0..60 { if chance(0.5 + ctx.luck / 99.0) { drop("gem"); } } }';
    const page = await open(
      context,
      linkTo({ "scripts/loot.rhai": slow, "data.json": chestOf({ script: "chest" }) }),
    );
    await page.getByRole("heading", { name: "chest" }).waitFor();
    await page.getByRole("button", { name: "Stop" }).click();
    await page.getByText("Stopped: figures may be out of date").waitFor();
    await page.getByRole("button", { name: "Resume" }).click();
    await page.locator("#status", { hasText: "Computing" }).waitFor();

    await replaceText(page, "fn chest(ctx) { loop {} }");
    await page
      .getByText(/operations/)
      .first()
      .waitFor();
    await replaceText(page, 'fn chest(ctx) { if chance(0.2) { drop("gem"); } }');
    await row(page, "gem", "1 in 5").waitFor();
  },
);

test("a newer archive wins, can be edited, and a half-typed file keeps the last good odds", async (context) => {
  const page = await open(context, site.url);
  const version = (name) =>
    zipOf({
      "pack.mcmeta": { pack: { pack_format: 48, description: "" } },
      "data/cave/loot_table/chest.json": minecraftTable({ type: "item", name }),
    });
  await drop(page, "v1.zip", version("minecraft:bone"));
  await drop(page, "v2.zip", version("minecraft:enchanted_golden_apple"));
  await row(page, "enchanted_golden_apple", "100%").waitFor();

  await page.getByRole("button", { name: "Edit" }).last().click();
  await row(page, "enchanted_golden_apple", "100%").waitFor();
  await replaceText(page, '{"pools": [');
  await page.getByRole("link", { name: "Errors: these are the last good odds" }).waitFor();
  await row(page, "enchanted_golden_apple", "100%").waitFor();
});

test("a pack loads over the one that it depends on, in either order", async (context) => {
  const packs = {
    "base.zip": zipOf({ "pack.json": {}, "data/items.json": { items: [{ id: "gem" }] } }),
    "addon.zip": zipOf({
      "pack.json": { depends: ["../base"] },
      "data/loot.json": chestOf({ item: "gem", chance: 0.2 }, []),
    }),
  };
  for (const order of [Object.keys(packs), Object.keys(packs).reverse()]) {
    const page = await open(context, site.url);
    for (const name of order) await drop(page, name, packs[name]);
    await row(page, "gem", "1 in 5").waitFor();
  }
});

test("a file that is no pack changes nothing, and a failed download can be tried again", async (context) => {
  const page = await open(context, site.url);
  await drop(page, "notes.txt", Buffer.from("hello"));
  await page.getByText("notes.txt cannot be opened").waitFor();
  await row(page, "wheat_seed", "40%").waitFor();

  await page.route("**/games*.wasm", (route) => route.abort(), { times: 1 });
  await page.getByLabel("Start from an example").selectOption("minecraft_pack");
  await page.locator("#status", { hasText: "Failed" }).waitFor();
  await page.getByRole("button", { name: "Stop" }).click();
  await page.getByRole("button", { name: "Resume" }).click();
  await row(page, "%").first().waitFor();
});

test("it passes axe and fits its screen, in both themes and at phone width", async (context) => {
  for (const [colorScheme, width] of [
    ["light", 1440],
    ["dark", 360],
  ]) {
    await assertAccessible(
      await open(context, site.url, { colorScheme, viewport: { width, height: 800 } }),
      width,
    );
  }
});
