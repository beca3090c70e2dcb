// A report is shown only while the view still asks the question that it answers.

import { button, el, fill, sleep, tell } from "./dom.js";
import { spinning, wordsFor } from "./waiting.js";

const PATIENCE = 300; // Milliseconds for which the last answer stays, dimmed, so typing is calm.
const LOOK_EVERY = 400; // Milliseconds.

/** @template Question */
export class Report {
  #root;
  #question;
  #options;
  #standIn = el("p", { class: "muted stand-in", role: "status", hidden: true });
  #request = new AbortController();
  /** @type {string | null} */
  #answered = null;
  /** @type {string | null} */
  #awaited = null;

  /**
   * @param {HTMLElement} root Holds the report.
   * @param {() => Question} question All that the report depends on, as plain data.
   * @param {object} options
   * @param {AbortSignal} options.signal
   * @param {HTMLElement} options.error Where a refusal goes.
   * @param {string} [options.doing] What a wait is for.
   * @param {string} [options.outdated] What stands in for a report that no longer matches.
   * @param {(signal: AbortSignal) => Promise<number>} [options.progress] The share that is done.
   */
  constructor(root, question, options) {
    this.#root = root;
    this.#question = question;
    this.#options = options;
    root.hidden = true;
    root.before(this.#standIn);
    addEventListener("input", () => this.check(), { signal: options.signal });
    options.signal.addEventListener("abort", () => this.#request.abort());
  }

  /** The question as it stands, as text. Hand it to `show` with the answer. */
  get asked() {
    return JSON.stringify(this.#question());
  }

  /** Show or hide the report. Any field does this; call it when something else has changed. */
  check() {
    const { asked } = this;
    if (asked === this.#awaited) return;
    this.#root.classList.remove("stale");
    this.#root.hidden = asked !== this.#answered;
    tell(this.#standIn, this.#root.hidden && this.#answered !== null && this.#options.outdated);
  }

  /**
   * For work that a button starts: the root now holds the answer to `asked`, or to nothing.
   * @param {string | null} asked
   */
  show(asked) {
    this.#answered = asked;
    this.#awaited = null;
    this.check();
  }

  /**
   * For a report that follows its form: get the answer, and draw it unless a newer one is wanted.
   * @template Answer
   * @param {(question: Question, signal: AbortSignal) => Promise<Answer>} answer
   * @param {(answer: Answer) => unknown} draw Fills the root.
   */
  async update(answer, draw) {
    const { asked } = this;
    const { error, doing = "Working it out…", signal: left } = this.#options;
    if (left.aborted) return;
    if (asked === (this.#awaited ?? this.#answered)) return this.check();
    this.#request.abort();
    const { signal } = (this.#request = new AbortController());
    this.#awaited = asked;
    this.#root.classList.add("stale");
    fill(error);
    const waiting = setTimeout(() => {
      if (signal.aborted) return;
      this.#root.hidden = true;
      tell(this.#standIn, spinning(doing));
      if (this.#options.progress) this.#follow(this.#options.progress, signal);
    }, PATIENCE);
    try {
      const found = await answer(this.#question(), signal);
      if (signal.aborted) return;
      draw(found);
      this.show(asked);
    } catch (refusal) {
      if (signal.aborted) return;
      fill(error, wordsFor(refusal));
      this.show(null);
    } finally {
      clearTimeout(waiting);
    }
  }

  /**
   * Beside the wait's words: how far the work has come, and a way to drop it.
   * @param {(signal: AbortSignal) => Promise<number>} progress
   * @param {AbortSignal} signal
   */
  async #follow(progress, signal) {
    const bar = el("progress", { max: 1, value: 0, "aria-label": "Done so far" });
    const stop = () => {
      this.#request.abort();
      this.show(null);
      tell(this.#standIn, ["Stopped. ", this.#options.outdated]);
    };
    this.#standIn.append(el("span", { class: "row" }, bar, button("Stop", stop)));
    // Only if a button asked for it: otherwise the page would move under a finger.
    if (document.activeElement?.matches("button"))
      this.#standIn.scrollIntoView({ block: "nearest" });
    for (; bar.isConnected && !signal.aborted; await sleep(LOOK_EVERY))
      bar.value = Math.max(bar.value, await progress(signal).catch(() => 0));
  }
}
