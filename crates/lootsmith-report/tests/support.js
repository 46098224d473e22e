// What the browser tests of the report and of the playground share.
// LOOTSMITH, CHROMIUM and FIREFOX name the programs, if they are not the usual ones.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import axe from "axe-core";
import { chromium, firefox } from "playwright-core";

// The paths in the tests are relative to the repository's root.
process.chdir(fileURLToPath(new URL("../../..", import.meta.url)));

export const lootsmith = process.env.LOOTSMITH ?? "target/debug/lootsmith";
export const scratch = mkdtempSync(join(tmpdir(), "lootsmith-"));
const browsers = {};
after(async () => {
  for (const browser of Object.values(browsers)) await (await browser).close();
  rmSync(scratch, { recursive: true });
});

function onPath(...names) {
  const folders = process.env.PATH.split(delimiter);
  return folders.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
}

export function launch(name) {
  if (name === "Chromium") {
    return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath("chromium", "google-chrome") });
  }
  // This channel drives an ordinary Firefox. From version 1.65, Playwright sends a command that Firefox 153 lacks.
  return firefox.launch({
    channel: "moz-firefox",
    executablePath: process.env.FIREFOX ?? onPath("firefox-esr", "firefox"),
  });
}

/** The same test in Chromium and in Firefox. Other tests run in Chromium. */
export function testInBoth(name, body) {
  for (const browser of ["Chromium", "Firefox"]) {
    test(`${name}, in ${browser}`, (context) => body(Object.assign(context, { browser })));
  }
}

/** Fails the test if a page throws, or asks for anything from elsewhere. */
export async function open(context, url, options = {}) {
  const name = context.browser ?? "Chromium";
  browsers[name] ??= launch(name);
  const tabs = await (await browsers[name]).newContext(options);
  const page = await tabs.newPage();
  const problems = [];
  const ownUrl = url.split("#")[0];
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("request", (request) => {
    if (![ownUrl, "data:", "blob:"].some((start) => request.url().startsWith(start)))
      problems.push(request.url());
  });
  context.after(() => tabs.close().then(() => assert.deepEqual(problems, [])));
  await page.goto(url);
  return page;
}

/** A new folder with a copy of a pack, or with these files. An object is written as JSON. */
export function newPack(content) {
  const folder = mkdtempSync(join(scratch, "pack-"));
  const write = (path, text) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), typeof text === "string" ? text : JSON.stringify(text));
  };
  const edit = (path, before, after) => {
    const text = readFileSync(join(folder, path), "utf8");
    assert(text.includes(before), before);
    write(path, text.replace(before, after));
  };
  if (typeof content === "string") cpSync(content, folder, { recursive: true });
  else for (const [path, text] of Object.entries(content)) write(path, text);
  return { folder, write, edit };
}

/** A pack of one file, with an item for each of these ids. */
export function packOf(items, data) {
  return newPack({
    "loot.json": { items: items.map((id) => (typeof id === "string" ? { id } : id)), ...data },
  });
}

export async function startServer(context, ...flags) {
  const port = flags.some((flag) => flag.startsWith("--port")) ? [] : ["--port=0"];
  const server = spawn(lootsmith, ["report", "--serve", "--format=json", ...port, ...flags], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  context.after(() => server.kill());
  const { url } = JSON.parse(await once(server.stdout, "data"));
  return { server, url };
}

export async function served(context, ...flags) {
  const { server, url } = await startServer(context, ...flags);
  return { server, url, page: await open(context, url) };
}

/** Gives the guide's URL. */
export function written(...flags) {
  const file = join(mkdtempSync(join(scratch, "guide-")), "guide.html");
  execFileSync(lootsmith, ["report", "--out", file, ...flags], { stdio: "pipe" });
  return pathToFileURL(file).href;
}

/** The lines of odds that have all these texts, and are up to date. */
export function row(page, ...texts) {
  const current = page.locator('.odds tr:not([aria-busy="true"] *)');
  return texts.reduce((rows, hasText) => rows.filter({ hasText }), current);
}

export async function assertAccessible(page, width) {
  await page.locator("main section").first().waitFor();
  await page.locator('[aria-busy="true"]').first().waitFor({ state: "detached" });
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run()");
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
    page.url(),
  );
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), width, page.url());
}
