// The progress bar, and the line that says why nothing is being saved. Both are in status.html.

const panel = /** @type {HTMLElement} */ (document.getElementById("loading"));
const words = /** @type {HTMLElement} */ (panel.querySelector("p"));
const bar = /** @type {HTMLProgressElement} */ (panel.querySelector("progress"));
const unsaved = /** @type {HTMLElement} */ (document.getElementById("not-saving"));

const SHOWN_FOR = 4000; // Milliseconds.

/** @param {import("./messages.js").Loading | null} loading */
export function showLoading(loading) {
  panel.hidden = !loading;
  if (!loading) return panel.classList.add("later");
  const { what, share, isStuck } = loading;
  bar.value = share;
  const text = isStuck
    ? `The download of ${what} has stopped. Trying again…`
    : `${share < 1 ? "Loading" : "Starting"} ${what}…`;
  if (words.textContent !== text) words.textContent = text;
}

/** @param {string} news */
export function announce(news) {
  const line = /** @type {HTMLElement} */ (document.getElementById("kept-offline"));
  Object.assign(line, { textContent: news, className: "toast" });
  setTimeout(() => Object.assign(line, { textContent: "", className: "" }), SHOWN_FOR);
}

/**
 * What is unsaved is only in this page, so the backup is offered here at once.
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
