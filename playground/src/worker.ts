// Runs the engine. It gets one request at a time, and the page ends it to stop a slow one.

import * as core from "../wasm/core.js";
import * as games from "../wasm/games.js";
import type { Request, Requests, Response, Results } from "./messages";

let session: core.Session | games.Session;

async function open({ flavour, module, archives, only }: Requests["open"]): Promise<Results["open"]> {
  if (flavour === "core") {
    await core.default({ module_or_path: module });
    session = new core.Session(only);
    return [];
  }
  await games.default({ module_or_path: module });
  const withGames = new games.Session(only);
  session = withGames;
  return archives.map(({ name, bytes }) => attempt(() => withGames.addArchive(name, bytes)).error ?? null);
}

function load({ name, files, continuesEdit }: Requests["load"]): Results["load"] {
  for (const [path, bytes] of files) session.addFile(path, bytes);
  return JSON.parse(session.load(name, continuesEdit));
}

function ask({ topic, query }: Requests["ask"]): Results["ask"] {
  const { value, error } = attempt(() => session.answer(topic, JSON.stringify(query)));
  return { json: value, error };
}

/** The engine throws its messages as strings. Anything else is a crash. */
function attempt<T>(call: () => T): { value?: T; error?: string } {
  try {
    return { value: call() };
  } catch (thrown) {
    if (typeof thrown === "string") return { error: thrown };
    throw thrown;
  }
}

async function respond(request: Request): Promise<Response> {
  try {
    if (request.kind === "open") return { result: await open(request) };
    return { result: request.kind === "load" ? load(request) : ask(request) };
  } catch (thrown) {
    return { crash: String(thrown) };
  }
}

addEventListener("message", async ({ data }: MessageEvent<Request>) => postMessage(await respond(data)));
