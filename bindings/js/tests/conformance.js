// Runs bindings/conformance/cases.txt. It uses nothing of Node, so a browser can run it too.

import { LootsmithError, Pack, Player } from "lootsmith";

const SIGNS = { status_granted: "+", status_ended: "-", achievement_unlocked: "!" };
const PARSERS = { float: Number, int: BigInt, bool: (text) => text === "true", text: String };
/** JavaScript cannot tell the float 1.0 from the integer 1. */
const FLOAT_PROPERTIES = ["speed"];

const float = (number) => number.toFixed(9);
const amount = (drop) => `${drop.item}*${drop.exactCount ?? drop.count}`;
const changes = (list) => list.map(({ kind, id }) => SIGNS[kind] + id);
const traced = (trace) => `traced ${trace.find((line) => line.file)?.file}`;
const estimate = ({ method, caveats }) => `${method} [${caveats.map((caveat) => caveat.kind).join(" ")}]`;

function showEvent(event) {
  const parts = event.drops.map(amount);
  for (const stack of event.stacks) {
    const properties = Object.entries(stack.properties).map(
      ([name, value]) => `${name}=${FLOAT_PROPERTIES.includes(name) ? float(value) : value}`,
    );
    if (properties.length > 0) {
      parts.push([amount(stack), ...properties].join(","));
    }
  }
  return [...parts, ...changes(event.changes)].join(" ");
}

function showError(error) {
  if (!(error instanceof LootsmithError) || error.kind === "internal") {
    throw error;
  }
  const places = error.diagnostics.slice(0, 1).map(({ code, file, line }) => `${code}@${file}:${line}`);
  return ["error", error.kind, ...places, ...(error.trace.length > 0 ? [traced(error.trace)] : [])];
}

const files = new Map();
let pack, roller, player, query, luck;

/** The commands whose answer is `ok`. */
const actions = {
  forget: () => files.clear(),
  load: async (...folders) => (pack = await Pack.fromFiles(files, folders)),
  reload: () => pack.reload(files),
  roller: (seed) => (roller = pack.roller(BigInt(seed))),
  player: (name) => (player = new Player(name)),
  save_and_restore: () => (player = Player.fromJSON(player.toJSON())),
  set: (type, name, value) => roller.setInput(name, PARSERS[type](value)),
  time: (seconds) => roller.setTime(seconds * 1000),
  ask: (table) => (query = pack.odds(table)),
  with_input: (name, value) => (query = query.input(name, Number(value))),
  with_status: (id) => (query = query.status(id)),
  ask_roller: (table) => (query = roller.odds(table, player)),
  at: (seconds) => (query = query.at(new Date(seconds * 1000))),
  within: (events) => (query = query.within(Number(events))),
  long_run: () => (query = query.longRun()),
};

/** Each gives a text, or a list of words. */
const questions = {
  warnings: () =>
    pack.diagnostics().map(({ code, file, line, column }) => `${code}@${file}:${line}:${column}`),
  tables: () => pack.tables(),
  items: () => pack.items(),
  item(id) {
    const { name, type, rarity, tags, value, maxStack, extra } = pack.item(id);
    const fields = [name, type, rarity, tags.join(" "), value?.toFixed(9), maxStack, extra];
    return fields.map((field) => field ?? "-").join("|");
  },
  restore: (json) => (player = Player.fromJSON(json)).name,
  roll(table) {
    const event = roller.roll(table, player);
    luck = event.luck;
    return showEvent(event);
  },
  rolls(table, count) {
    const events = Array.from({ length: count }, () => `${showEvent(roller.roll(table, player))}\n`);
    return new TextEncoder()
      .encode(events.join(""))
      .reduce((digest, byte) => (31 * digest + byte) % 2 ** 32, 0);
  },
  trace(table) {
    const event = roller.trace(table, player);
    return [showEvent(event), traced(event.trace)];
  },
  luck: () => float(luck),
  craft: (item, times) => changes(roller.craft(item, BigInt(times), player)),
  give: (item, count) => changes(roller.give(item, BigInt(count), player)),
  take: (item, count) => changes(roller.take(item, BigInt(count), player)),
  grant: (status) => changes(roller.grant(status, player)),
  statuses: () => roller.statuses(player).map(({ id, stacks }) => `${id}*${stacks}`),
  inventory: () => player.inventory().map(amount),
  holding: (item) => `owned ${player.owned(item)} gained ${player.gained(item)}`,
  achievements: () => player.achievements(),
  pity: (id) => player.pity(id),
  odds() {
    const odds = query.compute();
    return [
      estimate(odds),
      ...odds.items.map(({ item, chance, mean }) => `${item}:${float(chance)}:${float(mean)}`),
      `empty ${float(odds.empty)} failure ${float(odds.failure)} value ${odds.value?.toFixed(9) ?? "-"}`,
    ];
  },
  rate(pattern) {
    const rate = query.rate(pattern);
    return [estimate(rate), float(rate.chance), float(rate.mean)];
  },
  tries(pattern, chance) {
    const answer = query.tries(pattern, Number(chance));
    return [estimate(answer), answer.tries ?? "never"];
  },
};

async function answer(name, ...words) {
  try {
    if (name in questions) {
      return questions[name](...words);
    }
    await actions[name](...words);
    return "ok";
  } catch (error) {
    return showError(error);
  }
}

/** Gives the number of commands, and those that had another answer. */
export async function runCases(cases) {
  const differences = [];
  let commands = 0;
  let path;
  for (const line of cases.split("\n").filter((line) => line && !line.startsWith("#"))) {
    if (line.startsWith("file ")) {
      path = line.slice("file ".length);
      files.set(path, "");
    } else if (line.startsWith("| ")) {
      files.set(path, `${files.get(path)}${line.slice(2)}\n`);
    } else {
      const [command, expected = "ok"] = line.split(" =>");
      const given = [await answer(...command.split(" "))].flat().join(" ");
      commands += 1;
      if (given !== expected.trim()) {
        differences.push(`${line} gave ${given}`);
      }
    }
  }
  return { commands, differences };
}
