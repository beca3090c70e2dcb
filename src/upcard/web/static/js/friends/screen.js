// What a guest's phone and the host's display both are: the felt, the wait and the scoreboard.

import { el, fill, markup, partsOf, sleep, tell } from "../parts/dom.js";
import { Felt, showMessage } from "../parts/felt.js";
import { scoreboard, winners } from "./scoreboard.js";

/** @typedef {Py.shared_screen.Update} Update */
/** @typedef {Py.scene.Scene} Scene */

const RESULT_STAYS = 5000; // Milliseconds, before the next bets take its place.
const MOST_BEHIND = 2; // Moves. A screen that is further behind skips their motion.
const URGENT = 10; // seconds

const screenMarkup = () => markup`
  <h1 class="unseen">Blackjack with friends</h1>
  <div id="bar" class="table-bar"></div>
  <p id="notice" class="alert" role="alert" hidden></p>
  <div class="table-room">
    <div id="felt"></div>
    <div id="winners" class="panel winners" role="status" hidden></div>
    <aside id="side" class="side"><section id="scores" class="panel scores" aria-label="Scoreboard" tabindex="0"></section></aside>
  </div>
  <div id="dock" class="dock">
    <div class="words">
      <p id="message" class="message"></p>
      <p id="wait" class="wait"><span id="waiting-for"></span><span id="clock" class="clock" role="timer"></span></p>
      <div id="advice" class="advice" role="status"></div>
      <p id="error" class="error" role="alert"></p>
    </div>
  </div>
  <p id="announcer" class="unseen" role="status"></p>`;

export class Screen {
  /** The update that is on show. */
  state = /** @type {Update} */ (/** @type {unknown} */ (null));
  /** Cards are moving, so `state` is about to be out of date. */
  isPlaying = false;
  /** @type {{ update: Update, at: number }[]} */
  #queue = [];
  #deadline = Infinity;
  #resultUntil = 0;
  #timer = 0;
  #part;
  #root;
  #signal;

  /**
   * @param {HTMLElement} root
   * @param {AbortSignal} signal
   * @param {object} part What is the guest's or the host's own.
   * @param {() => void} part.draw
   * @param {(circle: import("../parts/felt.js").Circle) => void} [part.onTap]
   */
  constructor(root, signal, part) {
    fill(root, screenMarkup());
    this.#part = part;
    this.#root = root;
    this.#signal = signal;
    this.$ = partsOf(root);
    this.felt = new Felt(this.$("felt"), { signal, onTap: part.onTap });
    this.$("winners").onclick = () => {
      this.$("winners").hidden = true;
      part.draw();
    };
    const ticking = setInterval(() => this.#drawClock(), 250);
    signal.addEventListener("abort", () => {
      clearInterval(ticking);
      clearTimeout(this.#timer);
    });
  }

  /** Updates are shown in their order, each after the motion of the one before. @param {Update} update */
  async take(update) {
    this.#queue.push({ update, at: performance.now() });
    if (this.isPlaying) return;
    for (let next; (next = this.#queue.shift());) {
      const { common, own } = next.update;
      const behind = this.#queue.filter((it) => it.update.common.frames.length).length;
      if (common.frames.length && !document.hidden && behind < MOST_BEHIND)
        await this.#pause(this.#play(next.update));
      // A new table or a match clears the felt, but not before the last result has been seen.
      const stays = common.now.scene.seats.length ? 0 : this.#resultUntil - performance.now();
      if (stays > 0) await this.#pause(sleep(stays));
      if (common.frames.length)
        this.#resultUntil = performance.now() + RESULT_STAYS * (common.match?.is_news ? 2 : 1);
      if (this.#signal.aborted) return;
      this.#deadline = common.seconds === null ? Infinity : next.at + 1000 * common.seconds;
      const isNews = common.turn !== this.state?.common.turn;
      this.state = next.update;
      this.#draw();
      const said = [...common.frames.map((it) => it.said), own?.message || common.waiting];
      if (isNews) fill(this.$("announcer"), said.join(" "));
    }
  }

  /** @param {Update} update */
  async #play({ common, own }) {
    const seat = own?.seat ?? null;
    const frames = common.frames.map((frame) => ({
      ...frame,
      scene: seenFrom(seat, frame.scene),
      said: frame.kind === "action" && frame.seat === seat ? "" : frame.said,
    }));
    tell(this.$("winners"), "");
    this.#dress(common.table, seat, false);
    this.say({}, "");
    const words = this.$("message");
    await this.felt.play(frames, ({ kind, said }) => {
      if (["shuffle", "peek", "action"].includes(kind)) showMessage(words, { message: said });
    });
  }

  /** The buttons and the clock rest meanwhile. @param {Promise<void>} showing */
  async #pause(showing) {
    this.isPlaying = this.#root.classList.toggle("moving", true);
    this.#part.draw();
    await showing;
    this.isPlaying = this.#root.classList.toggle("moving", false);
  }

  #draw() {
    const { common, own } = this.state;
    tell(this.$("notice"), common.notice);
    fill(this.$("scores"), scoreboard(common, own?.number));
    // The winners stay until they are tapped, or the next bets are shown.
    const news = common.match?.is_news ? common.match : null;
    if (!news || !this.$("winners").hasChildNodes()) tell(this.$("winners"), news && winners(news));
    this.#part.draw();
    this.#drawClock();
    clearTimeout(this.#timer);
    const stays = this.#resultUntil - performance.now();
    if (common.bets && stays > 0) this.#timer = setTimeout(() => this.#part.draw(), stays + 20);
  }

  /** Between rounds: whether somebody who only looks on has had time enough for the last one. */
  get isResultStale() {
    const { now, rows } = this.state.common;
    const hasBets = rows.some((row) => row.doing === "Ready");
    return !now.scene.seats.length || (hasBets && performance.now() > this.#resultUntil);
  }

  /**
   * @param {Scene} scene
   * @param {number | null} seat The one that is drawn largest.
   */
  show(scene, seat) {
    const { table, now } = this.state.common;
    this.#dress(table, seat, scene !== now.scene);
    if (scene !== now.scene && now.scene.seats.length) this.$("winners").hidden = true;
    this.felt.show({ shoe: now.shoe, scene: seenFrom(seat, scene) });
  }

  /**
   * @param {Partial<Scene>} words
   * @param {string} waiting What the clock is for.
   */
  say(words, waiting) {
    showMessage(this.$("message"), words);
    fill(this.$("waiting-for"), waiting);
    this.#drawClock();
  }

  /**
   * @param {Py.table.Felt} table
   * @param {number | null} seat
   * @param {boolean} isPlacing
   */
  #dress(table, seat, isPlacing) {
    const { classList } = this.$("felt");
    classList.toggle("mine", seat !== null);
    classList.toggle("placing", isPlacing);
    classList.toggle("takes-bets", isPlacing && seat !== null && table.side_bets.length > 0);
    // Empty circles are for betting on, so only one's own seat has them.
    this.felt.setTable({ ...table, places: [], side_bets: seat === null ? [] : table.side_bets });
  }

  #drawClock() {
    const clock = this.$("clock");
    clock.hidden = this.isPlaying || this.#deadline === Infinity;
    if (clock.hidden) return;
    const { wait } = this.state.common;
    const left = Math.min(Math.max(this.#deadline - performance.now(), 0) / 1000, wait);
    clock.style.setProperty("--left", String(left / wait));
    clock.classList.toggle("urgent", left < Math.min(URGENT, wait / 2));
    fill(clock, el("span", { class: "gauge" }), `${Math.ceil(left)} s`);
  }
}

/**
 * The felt takes every seat but one's own for a computer's.
 * @param {number | null} own
 * @param {Scene} scene
 */
function seenFrom(own, scene) {
  if (own === null) return scene;
  /** `+25` for `Win +25`, which leaves room for the name. @param {Py.scene.HandScene} hand */
  const brief = (hand) => ({ ...hand, result: hand.result.replace(/^.* (?=[+−])/, "") });
  const seats = scene.seats.map((seat, n) =>
    n === own
      ? { ...seat, name: "You" }
      : { ...seat, computer: true, hands: seat.hands.map(brief) },
  );
  return { ...scene, seats };
}
