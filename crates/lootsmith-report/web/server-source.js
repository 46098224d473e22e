// Answers from the server of a live page, and news of its saves.

import { state, update } from "./state.js";

/** In milliseconds. */
const POLL_INTERVAL = 100;
const RETRY_INTERVAL = 500;
const LONGEST_SILENCE = 5000;

/** @type {Source} */
export async function serverSource(topic, query, signal) {
  const response = await fetch(`/page/${topic}?${new URLSearchParams(query)}`, { signal });
  return response.ok ? { value: await response.json() } : { error: await response.text() };
}

/** It never ends. */
export async function followServer() {
  for (;;) {
    const now = await serverRevision();
    const isSame = now?.revision === state.revision && now.worldsRevision === state.worldsRevision;
    if (now && !(isSame && state.isReachable)) update({ ...now, isReachable: true });
    if (!now && state.isReachable) update({ isReachable: false });
    await new Promise((resume) =>
      setTimeout(resume, now && !document.hidden ? POLL_INTERVAL : RETRY_INTERVAL),
    );
  }
}

async function serverRevision() {
  try {
    const response = await fetch("/page/revision", { signal: AbortSignal.timeout(LONGEST_SILENCE) });
    const { pack, worlds } = await response.json();
    return { revision: String(pack), worldsRevision: String(worlds) };
  } catch {
    return null;
  }
}
