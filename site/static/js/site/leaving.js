// What becomes of the worker when the browser sets its page aside for the Back button.

import { isInTrouble } from "./status.js";

/**
 * WebKit freezes the worker even in the middle of a transaction, and every later page then waits
 * for the storage. So the worker is ended, and Back loads the page anew.
 * @param {Worker} worker
 */
export function endOnLeaving(worker) {
  addEventListener("pagehide", ({ persisted }) => {
    if (!persisted || isInTrouble()) return; // Unsaved rounds are nowhere but in the worker.
    worker.terminate();
    addEventListener("pageshow", () => location.reload());
  });
}
