// Asking Python. The replies' types, `Py`, are written by scripts/reply_types.py.

import { sleep } from "./dom.js";
import { PATIENCE, reach, started } from "./transport.js";

const TRY_AGAIN_AFTER = 1000; // Milliseconds.
const MOST_TRIES = 3; // Of a request that fails although others get through.
const NO_ANSWER = "Upcard did not answer. Try again in a moment.";

/** Its message is for the player to read. */
export class Refusal extends Error {
  name = "Refusal";
}

/** @type {Set<(isLost: boolean) => void>} */
const watchers = new Set();
/** @type {Promise<boolean> | null} */
let checking = null;

/**
 * Hear when Upcard stops answering, and when it is back.
 * @param {(isLost: boolean) => void} watcher
 * @param {AbortSignal} [signal]
 */
export function watchConnection(watcher, signal) {
  watchers.add(watcher);
  signal?.addEventListener("abort", () => watchers.delete(watcher));
}

/** Ends once Upcard answers: true if it had been lost. Nothing that is slow delays the table. */
async function untilItAnswers() {
  await started;
  const answers = () => reach("table", { signal: AbortSignal.timeout(PATIENCE) }).catch(() => null);
  if (await answers()) return false;
  for (const watcher of watchers) watcher(true);
  do await sleep(TRY_AGAIN_AFTER);
  while (!(await answers()));
  for (const watcher of watchers) watcher(false);
  return true;
}

const checkConnection = () => (checking ??= untilItAnswers().finally(() => (checking = null)));

/**
 * @param {string} path
 * @param {RequestInit} options
 * @param {boolean} mayRepeat It changes nothing, so it is sent again when the connection is back.
 */
async function ask(path, options, mayRepeat) {
  for (let tries = 1; ; tries++) {
    const watchdog = setInterval(checkConnection, PATIENCE);
    try {
      const response = await reach(path, options);
      const isJson = response.headers.get("Content-Type")?.includes("application/json");
      const isFile = response.headers.has("Content-Disposition");
      if (response.ok) return await (isJson && !isFile ? response.json() : fileOf(response));
      throw await refusalOf(response);
    } catch (error) {
      options.signal?.throwIfAborted();
      if (error instanceof Refusal) throw error;
      const checked = checkConnection();
      if (!mayRepeat || (!(await checked) && tries >= MOST_TRIES)) throw new Refusal(NO_ANSWER);
    } finally {
      clearInterval(watchdog);
    }
  }
}

/** @param {Response} response */
async function fileOf(response) {
  const name = response.headers.get("Content-Disposition")?.match(/filename="(.*)"/)?.[1];
  const content = await response.blob();
  return new File([content], name ?? "", { type: content.type });
}

/** @param {Response} response */
async function refusalOf(response) {
  if (response.status === 413)
    return new Refusal("That is too large for the browser. The upcard command can read it.");
  const { error } = await response.json().catch(() => ({}));
  return new Refusal(error ?? `Something went wrong (${response.status}).`);
}

/** @type {(path: string, query: object) => string} */
const withQuery = (path, query) =>
  `${path}?${new URLSearchParams(Object.entries(query).filter(([, value]) => value != null))}`;

/** @type {(body: object, signal?: AbortSignal) => RequestInit} */
const posting = (body, signal) => ({
  method: "POST",
  headers: { "Content-Type": "application/json" },
  body: JSON.stringify(body),
  signal,
});

/** @type {<Path extends keyof Py.Get>(path: Path, query?: object, signal?: AbortSignal) => Promise<Py.Get[Path]>} */
export const get = (path, query = {}, signal) => ask(withQuery(path, query), { signal }, true);

/** @type {<Path extends keyof Py.Post>(path: Path, body?: object) => Promise<Py.Post[Path]>} */
export const post = (path, body = {}) => ask(path, posting(body), false);

/**
 * A POST that changes nothing, such as a question for a report.
 * @type {<Path extends keyof Py.Post>(path: Path, body: object, signal?: AbortSignal) => Promise<Py.Post[Path]>}
 */
export const enquire = (path, body, signal) => ask(path, posting(body, signal), true);

/** @type {<Path extends keyof Py.Post>(path: Path, body: Blob | string, query?: object) => Promise<Py.Post[Path]>} */
export const upload = (path, body, query = {}) =>
  ask(
    withQuery(path, query),
    { method: "POST", headers: { "Content-Type": "application/octet-stream" }, body },
    false,
  );
