// The installed package in headless Chromium, with no bundler. CHROMIUM names the browser, if it is not the usual.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

// Nothing is served: the test answers each request itself, from its folder.
const ORIGIN = "http://localhost";
const PAGE = `<script type="importmap">{"imports": {"lootsmith": "/node_modules/lootsmith/dist/index.js"}}</script>`;

const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
  ["chromium", "google-chrome"].map((name) => join(folder, name)),
);
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) });
after(() => browser.close());

async function open(html = PAGE) {
  const page = await browser.newPage();
  await page.route("**", (route) => {
    const path = `.${new URL(route.request().url()).pathname}`;
    return route.fulfill(path === "./" ? { contentType: "text/html", body: html } : { path });
  });
  await page.goto(ORIGIN);
  return page;
}

test("every conformance case has its answer", async () => {
  const page = await open();
  const run = async (cases) => (await import("/conformance.js")).runCases(cases);
  const { commands, differences } = await page.evaluate(run, readFileSync("cases.txt", "utf8"));
  assert.ok(commands > 100);
  assert.deepEqual(differences, []);
});

test("the cases have the same answers in a worker, whose stack is smaller", async () => {
  const page = await open();
  const run = async (cases) => {
    // A worker has no import map.
    const runner = (await (await fetch("/conformance.js")).text()).replace(
      '"lootsmith"',
      `"${location.origin}/node_modules/lootsmith/dist/index.js"`,
    );
    const source = `${runner}; postMessage(await runCases(${JSON.stringify(cases)}).catch(String));`;
    const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    const worker = new Worker(url, { type: "module" });
    return new Promise((resolve) => (worker.onmessage = (message) => resolve(message.data)));
  };
  const result = await page.evaluate(run, readFileSync("cases.txt", "utf8"));
  assert.deepEqual(result.differences ?? result, []);
});

test("the deepest pack works, and there is no disk", async () => {
  const page = await open();
  const run = async () => {
    const { Pack, Player } = await import("lootsmith");
    const files = {};
    for (const path of ["data/loot.json", "scripts/keep.rhai"]) {
      files[path] = await (await fetch(`deepest/${path}`)).arrayBuffer();
    }
    const pack = await Pack.fromFiles(files);
    const tables = ["chain", "nested", "sum", "affixes", "hooks"];
    return {
      counts: tables.map((table) => pack.roller(1).roll(table, new Player("alice")).drops[0].count),
      means: tables.map((table) => pack.odds(table).rate("gem").mean),
      onDisk: await Pack.load("deepest").catch((error) => error.kind),
    };
  };
  assert.deepEqual(await page.evaluate(run), {
    counts: [1, 1, 1, 1, 1],
    means: [1, 1, 1, 1, 1],
    onDisk: "io",
  });
});

test("an edit in the example page changes its drops, and a broken one does not", async () => {
  const page = await open(readFileSync("editor.html", "utf8"));
  const shows = (id, text) => page.locator(id).filter({ hasText: text }).waitFor();
  await shows("#drops", "stone");
  const text = await page.inputValue("#loot");
  await page.fill("#loot", text.replaceAll("stone", "ruby"));
  await shows("#drops", "ruby");
  await page.fill("#loot", text.replace('"item": "stone"', '"item": "stnoe"'));
  await shows("#problems", "stnoe");
  await shows("#odds", "ruby");
});
