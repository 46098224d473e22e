// The installed package in Node. bindings/test runs this in a folder that has cases.txt and the pack "deepest".

import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Pack, Player } from "lootsmith";
import { runCases } from "./conformance.js";

const data = (count) =>
  JSON.stringify({ items: [{ id: "gem" }], loot_tables: { t: { item: "gem", count } } });
const oneGem = () => Pack.fromFiles({ "data/loot.json": data(1) });
const refused = (message) => ({ name: "LootsmithError", kind: "invalid_argument", message });

async function nextReload(pack) {
  for (let frame = 0; frame < 2000; frame++) {
    const reload = pack.poll();
    if (reload) {
      return reload;
    }
    await sleep(10);
  }
  assert.fail("the save was not noticed");
}

test("a player can be made before the module has started, but not restored", async () => {
  const player = new Player("alice");
  assert.throws(() => Player.fromJSON("{}"), refused(/init/));
  assert.deepEqual((await oneGem()).roller(7).roll("t", player).drops, [{ item: "gem", count: 1 }]);
});

test("every conformance case has its answer", async () => {
  const { commands, differences } = await runCases(readFileSync("cases.txt", "utf8"));
  assert.ok(commands > 100);
  assert.deepEqual(differences, []);
});

test("the deepest pack works", async () => {
  const pack = await Pack.load("deepest");
  for (const table of ["chain", "nested", "sum", "affixes", "hooks"]) {
    assert.deepEqual(pack.roller(1).trace(table, new Player("alice")).drops, [{ item: "gem", count: 1 }]);
    assert.equal(pack.odds(table).rate("gem").mean, 1);
  }
});

test("no number is rounded or wrapped in silence", async () => {
  const pack = await oneGem();
  assert.throws(() => pack.roller(2 ** 53), refused(/bigint/));
  for (const seed of [-1, 1.5, NaN, 2n ** 64n, "7", undefined]) {
    assert.throws(() => pack.roller(seed), refused(/whole number/));
  }
  const roller = pack.roller(1);
  const player = new Player("alice");
  assert.throws(() => roller.give("gem", -1, player), refused(/whole number/));
  assert.throws(() => roller.setInput("luck", 2n ** 64n), refused(/64 bits/));
  assert.throws(() => roller.setTime(new Date("never")), refused(/valid date/));

  roller.give("gem", 2 ** 53 - 1, player);
  assert.equal(player.owned("gem"), 2 ** 53 - 1);
  roller.give("gem", 2, player);
  const restored = Player.fromJSON(JSON.parse(JSON.stringify({ player })).player);
  const [gems] = restored.inventory();
  assert.equal(gems.exactCount, 2n ** 53n + 1n);
  assert.throws(() => gems.count, { kind: "too_large" });
  assert.throws(() => restored.owned("gem"), { kind: "too_large", message: /9007199254740993/ });
});

test("an argument of the wrong type is an error, and everything works afterwards", async () => {
  const pack = await oneGem();
  const roller = pack.roller(1);
  const player = new Player("alice");
  assert.throws(() => roller.roll(null, player), refused(/must be a string/));
  assert.throws(() => roller.roll("t", "alice"), refused(/must be a Player/));
  assert.throws(() => roller.roll("t", new Proxy(player, {})), refused(/proxy/));
  assert.throws(() => roller.setInput("luck", {}), refused(/must be a number/));
  assert.throws(() => new Player("\ud83d"), refused(/surrogate/));
  assert.throws(() => pack.reload(), refused(/takes files/));
  await assert.rejects(Pack.fromFiles(null), refused(/object or a Map/));
  await assert.rejects(Pack.fromFiles({ "a.json": { items: [] } }), refused(/string or bytes/));
  await assert.rejects(Pack.fromFiles({ "a/b.json": "", "a\\b.json": "" }), refused(/two files/));

  pack.free();
  pack.free();
  assert.throws(() => pack.tables(), refused(/freed/));
  assert.equal(roller.roll("t", player).drops.length, 1);
});

test("bytes are decoded as a file would be", async () => {
  const utf16 = Buffer.from(`\ufeff${data(3)}`, "utf16le");
  const pack = await Pack.fromFiles(new Map([["data\\loot.json", utf16]]));
  assert.equal(pack.odds("t").rate("gem").mean, 3);
});

test("polling follows edits, new files and deletions, and reports a broken save once", async () => {
  const folder = mkdtempSync("pack-");
  writeFileSync(`${folder}/loot.json`, data(1));
  const pack = await Pack.load(folder);
  const roller = pack.roller(1);
  const gems = () => roller.roll("t", new Player("alice")).drops[0].count;
  assert.equal(pack.poll(), null);

  writeFileSync(`${folder}/loot.json`, data("size()"));
  assert.equal((await nextReload(pack)).error.kind, "invalid_pack");
  await sleep(150);
  assert.equal(pack.poll(), null);
  assert.equal(gems(), 1);

  mkdirSync(`${folder}/scripts`);
  writeFileSync(`${folder}/scripts/size.rhai`, "fn size() { 5 }");
  assert.deepEqual(await nextReload(pack), { error: null });
  assert.equal(gems(), 5);

  rmSync(folder, { recursive: true });
  assert.equal((await nextReload(pack)).error.kind, "io");
  mkdirSync(folder);
  writeFileSync(`${folder}/loot.json`, data(2));
  assert.deepEqual(await nextReload(pack), { error: null });
  assert.equal(gems(), 2);
});

test("links that lead in a cycle are an error", async () => {
  const folder = mkdtempSync("pack-");
  mkdirSync(`${folder}/data`);
  writeFileSync(`${folder}/data/loot.json`, data(1));
  symlinkSync(".", `${folder}/data/here`);
  symlinkSync(".", `${folder}/data/again`);
  await assert.rejects(Pack.load(folder), { kind: "io", message: /folder that contains it/ });
});
