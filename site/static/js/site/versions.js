// The page's side of sw.js: asking to be kept for offline use, and making way for a new version.

import { announce } from "./status.js";

/** @import { Build } from "./messages.js" */

const LEFT_ALONE = 5000; // Milliseconds without a touch, after which the table may be reloaded.
const [FIRST_WAIT, LONGEST_WAIT] = [1000, 60_000]; // Between tries at a download.
const READY = "Upcard is ready to work with no network.";

/** @type {boolean | undefined} */
let inRound;
/** @type {Promise<unknown>} */
let noted = Promise.resolve();
let lastTouch = 0;
let isWhole = false;

/**
 * While a round is open, the service worker goes on serving the version that it is played in.
 * @param {Build} build
 * @param {boolean} isOpen
 */
export function noteRound({ root, version }, isOpen) {
  if (isOpen === inRound) return;
  inRound = isOpen;
  lastTouch = performance.now();
  noted = noted
    .then(async () => {
      const cache = await caches.open(`${root} round`);
      await (isOpen ? cache.put(root, new Response(version)) : cache.delete(root));
    })
    .catch(() => {});
}

/** Keep the whole site in the browser, trying again until it is all there. @param {Build} build */
export function keepOffline(build) {
  /** @type {ServiceWorkerContainer} */
  let workers;
  try {
    workers = navigator.serviceWorker;
    workers.startMessages();
  } catch {
    return; // The browser allows no service worker. The page works without.
  }
  let wait = FIRST_WAIT;
  let isNew = !workers.controller;
  let isLeaving = false;
  const askVersion = () => workers.controller?.postMessage(build.version);
  workers.oncontrollerchange = askVersion;
  workers.onmessage = ({ data }) => {
    if (typeof data === "string") {
      if (data !== build.version && !isLeaving) reloadBetweenRounds();
      isLeaving ||= data !== build.version;
      return;
    }
    if (data.isWhole && isNew) announce(READY);
    [isWhole, isNew] = [data.isWhole, !data.isWhole];
    dispatchEvent(new Event("upcard-kept"));
  };

  async function tryToKeep() {
    askVersion();
    // On the home screen, a page may stay open for weeks, so this also looks for a new version.
    const registration = await workers.register(new URL("sw.js", build.root)).catch(() => null);
    if (!registration?.installing) await registration?.update().catch(() => {});
  }
  async function keepTrying() {
    if (isWhole) return;
    await tryToKeep();
    setTimeout(keepTrying, (wait = Math.min(2 * wait, LONGEST_WAIT)));
  }
  keepTrying();
  addEventListener("online", tryToKeep);
  addEventListener("visibilitychange", () => document.hidden || tryToKeep());
}

export function offlineState() {
  if (!isSecureContext) return "It cannot work offline from this address, which is not https.";
  return isWhole ? READY : "Upcard is not yet stored for use with no network.";
}

/** Other views may hold work, so this waits for the table. */
function reloadBetweenRounds() {
  for (const touch of ["pointerdown", "keydown"])
    addEventListener(touch, () => (lastTouch = performance.now()), true);
  const timer = setInterval(async () => {
    await noted;
    const isIdle = document.hidden || performance.now() - lastTouch > LEFT_ALONE;
    if (inRound || !isIdle || document.body.dataset.view !== "table") return;
    if (document.querySelector("dialog[open], [aria-busy=true]")) return;
    clearInterval(timer);
    location.reload();
  }, 500);
}
