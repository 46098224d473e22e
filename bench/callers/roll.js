// Times rolls. Its arguments are a pack, a number of events, and the path of `lootsmith` to use the pipe.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { Pack, Player } from "lootsmith";

const [folder, count, binary] = process.argv.slice(2);

/** @typedef {(events: number) => Promise<Record<string, number>>} Rolls */

/** @returns {Promise<Rolls>} */
async function inProcess() {
  const roller = (await Pack.load(folder)).roller(7);
  return async (events) => {
    const player = new Player("alice");
    for (let index = 0; index < events; index++) {
      roller.roll("grass", player);
    }
    return Object.fromEntries(player.inventory().map((drop) => [drop.item, drop.count]));
  };
}

/** @returns {Rolls} */
function throughPipe() {
  const play = spawn(binary, ["play", "--format=json", "--seed=7", "--pack", folder]);
  const answers = createInterface({ input: play.stdout })[Symbol.asyncIterator]();
  return async (events) => {
    /** @type {Record<string, number>} */
    const tally = {};
    for (let index = 0; index < events; index++) {
      play.stdin.write("trigger grass\n");
      const answer = JSON.parse((await answers.next()).value);
      for (const drop of answer.events[0].drops) {
        tally[drop.item] = (tally[drop.item] ?? 0) + drop.count;
      }
    }
    return tally;
  };
}

const roll = binary ? throughPipe() : await inProcess();
// The first run lets the compiler warm up.
await roll(Number(count));
const start = performance.now();
const answer = await roll(Number(count));
console.log(JSON.stringify({ seconds: (performance.now() - start) / 1000, answer }));
process.exit();
