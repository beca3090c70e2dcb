// Work that the player waits for: saying what it is, and why it could not be done.

import { Refusal, watchConnection } from "./api.js";
import { el, fill } from "./dom.js";

const UNNOTICED = 400; // Milliseconds. A shorter wait needs no word.
const FAULT = "Something went wrong in Upcard. Your saved game is safe: load the page again.";

const note = el("p", { id: "waiting", role: "status" });
/** @type {Set<{ words: string }>} */
const waits = new Set();
let isLost = false;
document.body.append(note);
// A dialog covers the shell's own warning.
watchConnection((lost) => {
  isLost = lost;
  showWaits();
});

function showWaits() {
  const within = document.querySelector("dialog[open]") ?? document.body;
  if (note.parentNode !== within) within.append(note);
  const newest = [...waits].at(-1);
  fill(note, newest && spinning(isLost ? "Upcard is not answering…" : newest.words));
}

/** @param {string} words */
export const spinning = (words) => el("span", { class: "spinning" }, words);

/**
 * Say what is being waited for, if it takes long enough to notice.
 * @template T
 * @param {string} words
 * @param {Promise<T>} work
 */
export async function waitFor(words, work) {
  const wait = { words };
  const timer = setTimeout(() => waits.add(wait) && showWaits(), UNNOTICED);
  try {
    return await work;
  } finally {
    clearTimeout(timer);
    if (waits.delete(wait)) showWaits();
  }
}

/** What to tell the player of an error. A script's own fault goes to the console. @param {unknown} error */
export function wordsFor(error) {
  if (error instanceof Refusal) return error.message;
  if (error instanceof DOMException && error.name === "AbortError") return "";
  reportError(error);
  return FAULT;
}

let attempts = 0;
/** @type {WeakMap<HTMLElement, number>} */
const refusedAt = new WeakMap();

/**
 * Do some work, and show a refusal. True if the work was done.
 * @param {() => unknown} work
 * @param {HTMLElement} where
 * @param {string} [doing] What the wait is for.
 */
export async function attempt(work, where, doing = "One moment…") {
  const number = ++attempts;
  try {
    await waitFor(doing, Promise.resolve(work()));
    // Work that ends late must not wipe the refusal of something asked since.
    if (number > (refusedAt.get(where) ?? 0)) fill(where);
    return true;
  } catch (error) {
    refusedAt.set(where, number);
    if (fill(where, wordsFor(error)).textContent) where.scrollIntoView({ block: "nearest" });
    return false;
  }
}
