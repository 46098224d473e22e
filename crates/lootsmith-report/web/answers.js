// The answers that the page is drawn from.
//
// A view calls `ask` each time that it is drawn, and gets the latest answer at once. Each answer is kept with the
// revision and the inputs that it is for, so the view knows whether it is current. After a draw, `fetchAnswers` gets
// those that are not.

import { state, update } from "./state.js";

/** A view is not worth much without these. @type {Topic[]} */
const FIRST_TOPICS = ["state", "refusals", "table", "item", "roll", "combat", "observed"];
/** These may be slow. They are fetched one by one, in this order, after the others. @type {Topic[]} */
const LATER_TOPICS = ["changes", "waits", "groups", "unlocks", "crafts", "luck", "tests"];
/** @type {Topic[]} */
const TOPICS_WITHOUT_INPUTS = ["state", "tests", "combat", "observed"];
/** In milliseconds. Slow work waits this long, in case the reader is still dragging or typing. */
const PAUSE_BEFORE_LATER_TOPICS = 80;

/** What the last draw asked for. @type {Map<Topic, Question>} */
const wanted = new Map();
/** @type {Map<Topic, { question: Question } & Reply>} */
const received = new Map();
/** @type {Map<Topic, { question: Question, controller: AbortController }>} */
const running = new Map();
let lastFirstReply = 0;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let pause;

/**
 * An answer that is not current is about the same table or item, but at an earlier revision or at other inputs.
 * @template {Topic} T
 * @param {T} topic @param {string} [id]
 * @param {{ seed?: number, withoutInput?: string, fitsAnyId?: boolean }} [options]
 * @returns {Asked<Answers[T]>}
 */
export function ask(topic, id, { seed, withoutInput, fitsAnyId } = {}) {
  /** @type {[string, string][]} */
  const query = [];
  if (id !== undefined) query.push(["id", id]);
  if (seed !== undefined) query.push(["seed", String(seed)]);
  if (!TOPICS_WITHOUT_INPUTS.includes(topic)) {
    for (const [name, value] of Object.entries(state.settings)) {
      if (name !== withoutInput) query.push(["set", `${name}=${value}`]);
    }
    for (const status of state.statuses) query.push(["status", status]);
  }
  const revision = topic === "observed" ? `${state.revision} ${state.worldsRevision}` : state.revision;
  const question = { id, query, revision, key: JSON.stringify([revision, query]) };
  wanted.set(topic, question);

  const reply = received.get(topic);
  if (!reply || (reply.question.id !== id && !fitsAnyId)) return { isCurrent: false };
  const value = /** @type {Answers[T] | undefined} */ (reply.value);
  return { value, error: reply.error, isCurrent: reply.question.key === question.key };
}

/** Call it before each draw. */
export function forgetQuestions() {
  wanted.clear();
}

/** Whether all that the last draw asked for is current. */
export function isSettled() {
  return outdatedTopics([...wanted.keys()]).length === 0;
}

/** Call it after each draw. @param {Source} source */
export function fetchAnswers(source) {
  for (const [topic, { question, controller }] of running) {
    if (!isWorthFinishing(topic, question)) {
      controller.abort();
      running.delete(topic);
    }
  }
  clearTimeout(pause);
  // A tab that nobody sees must not use the connections and the time of the others.
  if (!state.isReachable || (document.hidden && state.kind === "live")) return;

  const first = outdatedTopics(FIRST_TOPICS);
  for (const topic of first) void fetchAnswer(source, topic);
  const later = outdatedTopics(LATER_TOPICS);
  if (state.kind === "guide") {
    for (const topic of later) void fetchAnswer(source, topic);
  } else if (first.length === 0 && running.size === 0 && later.length > 0) {
    const wait = lastFirstReply + PAUSE_BEFORE_LATER_TOPICS - performance.now();
    pause = setTimeout(() => void fetchAnswer(source, later[0]), wait);
  }
}

/** @param {Topic[]} topics */
function outdatedTopics(topics) {
  return topics.filter(
    (topic) => wanted.has(topic) && wanted.get(topic)?.key !== received.get(topic)?.question.key,
  );
}

/** While a slider is dragged, each answer is shown before the next is fetched. @param {Topic} topic @param {Question} question */
function isWorthFinishing(topic, question) {
  const now = wanted.get(topic);
  if (!now) return false;
  if (LATER_TOPICS.includes(topic)) return now.key === question.key;
  return now.revision === question.revision && now.id === question.id;
}

/** @param {Source} source @param {Topic} topic */
async function fetchAnswer(source, topic) {
  const question = wanted.get(topic);
  if (!question || running.has(topic)) return;
  const controller = new AbortController();
  running.set(topic, { question, controller });
  const reply = await source(topic, question.query, controller.signal).catch(() => null);
  if (controller.signal.aborted) return;
  running.delete(topic);
  if (!reply) return update({ isReachable: false });
  received.set(topic, { question, ...reply });
  if (FIRST_TOPICS.includes(topic)) lastFirstReply = performance.now();
  update();
}
