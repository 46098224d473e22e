// A tiny game. Save a file of the pack while it runs, and the drops change.
//
//     node game.js PACK TABLE

import { LootsmithError, Pack, Player } from "lootsmith";

const FRAME_MS = 250;

const [folder, table] = process.argv.slice(2);
if (table === undefined) {
  console.error("usage: node game.js PACK TABLE");
  process.exit(2);
}

const pack = await Pack.load(folder);
const roller = pack.roller(7);
const player = new Player("alice");

function frame() {
  const reload = pack.poll();
  if (reload?.error) {
    console.log(`keeping the last good version: ${reload.error.message}`);
  } else if (reload) {
    console.log(`now on version ${pack.version}`);
  }

  try {
    for (const { item, count } of roller.roll(table, player).drops) {
      console.log(`${count} x ${item}`);
    }
  } catch (error) {
    if (!(error instanceof LootsmithError)) {
      throw error;
    }
    // A failed event drops nothing, so the game can go on until the next save.
    console.log(error.message);
  }
}

setInterval(frame, FRAME_MS);
