// The progress bar, and the line that says why nothing is being saved. Both are in status.html.

const panel = /** @type {HTMLElement} */ (document.getElementById("loading"));
const words = /** @type {HTMLElement} */ (panel.querySelector("p"));
const bar = /** @type {HTMLProgressElement} */ (panel.querySelector("progress"));
const unsaved = /** @type {HTMLElement} */ (document.getElementById("not-saving"));

/** @param {{what: string, share: number} | null} loading */
export function showLoading(loading) {
  panel.hidden = !loading;
  if (!loading) return;
  bar.value = loading.share;
  const text = `${loading.share < 1 ? "Loading" : "Starting"} ${loading.what}…`;
  if (words.textContent !== text) words.textContent = text;
}

/**
 * What is unsaved is only in this page, so the backup is offered here and not on the Backup page.
 * @param {string} trouble
 * @param {() => unknown} backUp
 */
export function showTrouble(trouble, backUp) {
  unsaved.hidden = !trouble;
  if (unsaved.firstChild?.textContent === trouble) return;
  const button = document.createElement("button");
  button.textContent = "Save a backup now";
  button.onclick = backUp;
  unsaved.replaceChildren(trouble, " ", ...(trouble ? [button] : []));
}

export const isInTrouble = () => !unsaved.hidden;
