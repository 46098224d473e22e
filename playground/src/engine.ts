// Answers the report's questions from a worker, which it keeps up to date with the pack.

import coreUrl from "../wasm/core_bg.wasm";
import gamesUrl from "../wasm/games_bg.wasm";
import { Connection, Ended } from "./connection";
import type { Files, Flavour } from "./messages";
import { changeWorkspace, flavourOf, type Pack, workspace } from "./workspace";

/** In milliseconds. Changes that are closer than this count as one edit. */
const SHORTEST_PAUSE = 1500;
/** In milliseconds. A question that nobody wants any more may run this long, or as long as a new worker would take. */
const LEAST_PATIENCE = 60;

const modules = new Map<Flavour, Promise<WebAssembly.Module>>();
/** The worker, and the version of the pack that it has. */
let running: { connection: Connection; pack?: Pack } | null = null;
/** What a new worker must load to compare the same versions: the one before the last edit, and the last good one. */
let history: { packId: number; previous?: Files; current?: Files; lastGoodTime: number } | null = null;
const milliseconds = { open: 0, load: 0 };
let queue: Promise<unknown> = Promise.resolve();
let stops = 0;

export const engineSource: Source = (topic, query, signal) => {
  const stopsBefore = stops;
  const reply = queue.then(async (): Promise<Reply> => {
    try {
      if (signal.aborted || stops !== stopsBefore) throw new Ended();
      const connection = await catchUp();
      if (signal.aborted) throw new Ended();
      return await ask(connection, topic, query, signal);
    } catch (thrown) {
      if (thrown instanceof Ended) throw thrown;
      running?.connection.end();
      return { error: `The engine failed: ${thrown instanceof Error ? thrown.message : thrown}` };
    }
  });
  queue = reply.catch(() => {});
  return reply;
};

/** Ends all the work at once. The next question starts a new worker. */
export function stopEngine(): void {
  stops += 1;
  running?.connection.end();
}

async function ask(
  connection: Connection,
  topic: Topic,
  query: [string, string][],
  signal: AbortSignal,
): Promise<Reply> {
  const patience = LEAST_PATIENCE + milliseconds.open + 2 * milliseconds.load;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const giveUp = () => (timer = setTimeout(() => connection.end(), patience));
  signal.addEventListener("abort", giveUp);
  try {
    const { json, error } = await connection.call("ask", { topic, query });
    return json === undefined ? { error } : { value: JSON.parse(json) };
  } finally {
    signal.removeEventListener("abort", giveUp);
    clearTimeout(timer);
  }
}

/** Gives a worker that has the present version of the pack. */
async function catchUp(): Promise<Connection> {
  const { pack } = workspace;
  if (history?.packId !== pack.id) history = { packId: pack.id, lastGoodTime: -Infinity };
  const versions = history;
  const fits = running?.pack?.id === pack.id && flavourOf(running.pack) === flavourOf(pack);
  if (!running || running.connection.isEnded || !fits) {
    running?.connection.end();
    running = { connection: new Connection() };
    await open(running.connection, pack);
    for (const files of [versions.previous, versions.current]) {
      if (files) await running.connection.call("load", { name: pack.name, files, continuesEdit: false });
    }
    if (versions.current === pack.files) running.pack = pack;
  }
  if (running.pack?.files === pack.files) return running.connection;

  const start = performance.now();
  const continuesEdit = start - versions.lastGoodTime < SHORTEST_PAUSE;
  const { isAccepted, diagnostics } = await running.connection.call("load", {
    name: pack.name,
    files: pack.files,
    continuesEdit,
  });
  milliseconds.load = performance.now() - start;
  running.pack = pack;
  if (isAccepted) {
    if (!continuesEdit || !versions.previous) versions.previous = versions.current;
    versions.current = pack.files;
    if (versions.previous) versions.lastGoodTime = performance.now();
  }
  changeWorkspace({ checked: { pack, diagnostics } });
  return running.connection;
}

async function open(connection: Connection, pack: Pack): Promise<void> {
  const flavour = flavourOf(pack);
  const module = await compile(flavour);
  const start = performance.now();
  const only = pack.showsAllTables ? ["*"] : [];
  const problems = await connection.call("open", { flavour, module, archives: pack.archives, only });
  milliseconds.open = performance.now() - start;
  changeWorkspace({
    archiveProblems: new Map(pack.archives.map((archive, index) => [archive, problems[index]])),
  });
}

/** Each module is downloaded when it is first needed, and compiled once for all workers. */
function compile(flavour: Flavour): Promise<WebAssembly.Module> {
  const url = new URL(flavour === "core" ? coreUrl : gamesUrl, import.meta.url);
  const module = modules.get(flavour) ?? WebAssembly.compileStreaming(fetch(url));
  modules.set(flavour, module);
  module.catch(() => modules.delete(flavour));
  return module;
}
