// How a request reaches Python on the site. This takes the place of the server's transport.js.

import { endOnLeaving } from "../site/leaving.js";
import { NO_START, failure } from "../site/messages.js";
import { showLoading, showTrouble } from "../site/status.js";
import { keepOffline, noteRound, offlineState } from "../site/versions.js";

/** @import { Answer, Build, News } from "../site/messages.js" */

const written = document.querySelector("meta[name=upcard-build]")?.getAttribute("content");
/** @type {Build} */
const build = { ...JSON.parse(written ?? ""), root: new URL("../../../..", import.meta.url).href };

/** Milliseconds without an answer, after which Python is taken to have hung. */
export const PATIENCE = 30_000;
export const LOST = "Upcard is not answering. Your saved game is safe: load the page again.";

const TRY_AGAIN_AFTER = 1000;

let noteStart = () => {};
/** From when an answer can be expected. */
export const started = new Promise((resolve) => (noteStart = () => resolve(null)));

/** @type {Map<number, (answer: Answer) => void>} */
const waiting = new Map();
let asked = 0;
let hasAnswered = false;
let hasAskedToKeep = false;
let failed = false;

const worker = new Worker(new URL("../worker/main.js", import.meta.url), { type: "module" });
endOnLeaving(worker);
worker.postMessage({ start: build, deals: true });
worker.onmessage = (/** @type {MessageEvent<Answer | News>} */ { data }) => {
  if ("id" in data) return answer(data);
  if (data.loading !== undefined) showLoading(data.loading);
  if (data.trouble !== undefined) showTrouble(data.trouble, backUp);
  if (data.inRound !== undefined) noteRound(build, data.inRound);
};
addEventListener("error", ({ target }) => target instanceof HTMLScriptElement && loadAgain(), true);
worker.onerror = () => {
  if (!hasAnswered && loadAgain()) return;
  failed = true;
  for (const id of waiting.keys()) answer(failure(id, NO_START));
};

/**
 * A script did not come, and only a reload asks for it again. False if that has been tried: then
 * it is this browser that cannot run it.
 */
function loadAgain() {
  if (history.state?.isSecondTry) return false;
  showLoading({ what: "Upcard", share: 0, isStuck: true });
  const timer = setInterval(async () => {
    if (!(await fetch(build.root, { cache: "no-store" }).catch(() => null))) return;
    clearInterval(timer);
    history.replaceState({ isSecondTry: true }, "");
    location.reload();
  }, TRY_AGAIN_AFTER);
  return true;
}

async function backUp() {
  // These import this module, and lie beside it only in the built site.
  const beside = (/** @type {string} */ name) => import(new URL(name, import.meta.url).href);
  const [{ get }, { save }] = await Promise.all(["api.js", "files.js"].map(beside));
  save(await get("backup/file"));
}

/** @param {Answer} reply */
function answer(reply) {
  if (reply.status === 503) {
    showLoading(null);
    if (!hasAnswered) noteRound(build, false); // A version that cannot start must not be held to.
  }
  if (!hasAnswered) keepOffline(build); // Not sooner: the first card comes first.
  noteStart();
  hasAnswered = true;
  waiting.get(reply.id)?.(reply);
  waiting.delete(reply.id);
}

/**
 * Like `fetch`, for a path under api/.
 * @param {string} path
 * @param {RequestInit} [options]
 * @returns {Promise<Response>}
 */
export async function reach(path, { method = "GET", body, signal } = {}) {
  const bytes =
    typeof body === "string"
      ? new TextEncoder().encode(body)
      : new Uint8Array(await new Response(body).arrayBuffer());
  signal?.throwIfAborted();
  const id = ++asked;
  /** @type {Answer} */
  const { status, headers, content } = await new Promise((resolve, reject) => {
    if (failed) return resolve(failure(id, NO_START));
    waiting.set(id, resolve);
    signal?.addEventListener("abort", () => {
      if (waiting.delete(id)) worker.postMessage({ drop: id });
      reject(signal.reason);
    });
    worker.postMessage({ id, method, path, body: bytes }, [bytes.buffer]);
  });
  if (method === "POST" && !hasAskedToKeep) {
    hasAskedToKeep = true; // Now there is something to lose.
    navigator.storage?.persist?.().catch(() => {});
  }
  return new Response(content, { status, headers });
}

/** Where the saved data is, and how safe it is there. */
export async function whereKept() {
  const promised = await navigator.storage?.persisted?.().catch(() => false);
  const licences = document.createElement("a");
  licences.href = `${build.version}/licences.txt`;
  licences.textContent = "Licences of Upcard, Python and its libraries";
  return [
    "Everything is kept in this browser, on this device, and is sent nowhere.",
    promised
      ? "The browser has agreed to keep it, but clearing its data for sites still erases it."
      : "Upcard asks the browser to keep it, but the browser may still clear it, when space is " +
        "short or after a week or more without a visit. Adding Upcard to the home screen helps.",
    offlineState(),
    licences,
  ];
}
