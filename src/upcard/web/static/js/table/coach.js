// The coach at the table: its settings, its advice, the odds panel and the count quiz.

import { adviceElement, coachModes } from "../parts/advice.js";
import { get, post } from "../parts/api.js";
import { actionBars, dealerBars } from "../parts/bars.js";
import { once } from "../parts/buttons.js";
import { mine } from "../parts/choices.js";
import { countingFields } from "../parts/counting.js";
import { openDialog } from "../parts/dialog.js";
import { button, el, fill, markup, newestOnly } from "../parts/dom.js";
import { keep, kept } from "../parts/kept.js";
import { attempt, spinning, waitFor } from "../parts/waiting.js";

/** @import { Advice } from "../parts/advice.js" */

export const THINKING = "The coach is working out this table…";

const settingsMarkup = () => markup`
  <label class="check switch"><input type="checkbox" role="switch" name="odds">Show the odds for the cards left <kbd aria-hidden="true">O</kbd></label>`;

export class Coach {
  #$;
  #state;
  #signal;
  #rest;
  #settings = "";
  #prepared = "";
  #warnedOf = "";
  #showsOdds = kept("odds") === "shown";
  #begin = newestOnly();

  /**
   * @param {import("../parts/dom.js").Parts} $ Of the table's view.
   * @param {object} table
   * @param {() => Py.table.TableState} table.state
   * @param {(settings: object) => Promise<void>} table.setCoach
   * @param {() => void} table.rest Gives the keys back to the table.
   * @param {AbortSignal} signal
   */
  constructor($, { state, setCoach, rest }, signal) {
    this.#$ = $;
    this.#state = state;
    this.#signal = signal;
    this.#rest = rest;
    $("open-coach").onclick = () => attempt(() => this.#openSettings(setCoach), $("error"));
    $("skip-quiz").onclick = () => this.#answerQuiz("");
    $("quiz").onsubmit = (event) => {
      event.preventDefault();
      this.#answerQuiz($("quiz-answer", "input").value);
    };
  }

  /** @param {(settings: object) => Promise<void>} setCoach */
  async #openSettings(setCoach) {
    const { coach, table } = this.#state();
    const counting = await countingFields(table);
    this.#signal.throwIfAborted();
    const quiz = el("input", { type: "checkbox", checked: coach.quiz });
    const hiding = el(
      "label",
      { class: "check wide" },
      quiz,
      "Hide the count, and ask me now and then",
    );
    counting.element.querySelector("details")?.before(hiding);
    const link = el("a", { href: "chart.html#my-chart" }, "your own chart");
    const ownChart =
      mine.stored.chart && el("p", { class: "muted" }, "The coach goes by ", link, ".");
    const { form } = openDialog({
      title: "Coach",
      body: [coachModes(), settingsMarkup(), ownChart, counting.element],
      confirm: "Done",
      submit: async () => {
        const isClear = await counting.save();
        await setCoach({
          mode: form.mode.value,
          count: mine.stored.player.count,
          quiz: quiz.checked,
        });
        this.showOdds(form.odds.checked);
        return isClear;
      },
    });
    [form.mode.value, form.odds.checked] = [coach.mode, this.#showsOdds];
    /** @type {HTMLElement} */ (form.querySelector(":checked")).focus();
  }

  update() {
    const { coach, table, quiz_due } = this.#state();
    // Advice that was given under other settings no longer holds.
    if (JSON.stringify(coach) !== this.#settings) this.clear();
    this.#settings = JSON.stringify(coach);
    this.#$("dock").classList.toggle("coached", coach.mode !== "off");
    this.#$("quiz").hidden = !quiz_due;
    if (quiz_due && !document.querySelector("dialog[open]")) this.#$("quiz-answer").focus();
    const wanted = `${table.rules} ${coach.count} ${coach.player}`;
    if ((coach.mode !== "off" || coach.count) && wanted !== this.#prepared) {
      this.#prepared = wanted;
      get("coach/prepare", {}, this.#signal).catch(() => {});
    }
    this.#drawOdds();
  }

  clear() {
    this.#warnedOf = "";
    this.#begin();
    fill(this.#$("advice"));
    this.#$("quiz").hidden = true;
    this.#$("odds").classList.add("stale");
  }

  showOdds(shown = !this.#showsOdds) {
    this.#showsOdds = shown;
    keep("odds", shown ? "shown" : "hidden");
    this.#drawOdds();
  }

  /**
   * False if the player is asked to think again. Choosing the same again goes ahead.
   * @param {{ action: string } | { bets: string }} move
   * @param {() => void} goAhead
   */
  async allows(move, goAhead) {
    const { coach, version, bet_choices } = this.#state();
    const isBet = "bets" in move;
    const asked = JSON.stringify({ version, ...move });
    if (!coach.warns || (isBet && !bet_choices.is_judged) || asked === this.#warnedOf) return true;
    const path = isBet ? "bets/warning" : "coach/warning";
    const { warning } = await waitFor(THINKING, get(path, { version, ...move }, this.#signal));
    if (!warning) return true;
    this.#warnedOf = asked;
    this.#say({ ...warning, headline: `Think again. ${warning.headline}` }, "bad");
    const words = isBet ? "Go ahead anyway" : "Play it anyway";
    this.#$("advice").append(button(words, once(goAhead), { class: "quiet" }));
    return false;
  }

  hint() {
    const { version, over } = this.#state();
    const asked = get(over ? "bets/hint" : "coach/hint", { version }, this.#signal);
    const isNewest = this.#begin();
    const show = async () => {
      const hint = await asked;
      if (isNewest()) this.#say(hint, "");
    };
    attempt(show, this.#$("error"), THINKING);
  }

  /** @param {"move" | "bet"} kind */
  async giveVerdict(kind) {
    const { coach, version, bet_choices, new_side_bets } = this.#state();
    if (!coach.gives_verdicts || (kind === "bet" && !bet_choices.is_judged)) return;
    const isNewest = this.#begin();
    const asked = get(kind === "bet" ? "bets/verdict" : "coach/verdict", { version }, this.#signal);
    const verdict = await waitFor(THINKING, asked).catch(() => null);
    if (!verdict || !isNewest()) return;
    const isWrong = "cost" in verdict ? verdict.cost > 0 : verdict.is_wrong;
    // A new side bet's price is told only once, so a right bet makes room for it.
    if (isWrong || kind === "move" || !new_side_bets) this.#say(verdict, isWrong ? "bad" : "good");
  }

  async priceSideBets() {
    const price = await get("coach/side-bets", {}, this.#signal).catch(() => null);
    if (price && !this.#$("advice").hasChildNodes()) this.#say(price, "");
  }

  /**
   * @param {Advice} advice
   * @param {string} tone
   */
  #say(advice, tone) {
    fill(this.#$("advice"), adviceElement(advice, tone));
  }

  /** No answer skips the question. @param {string} text */
  #answerQuiz(text) {
    attempt(async () => {
      const { feedback } = await post("coach/quiz", { version: this.#state().version, text });
      if (feedback) this.#say(feedback, feedback.right ? "good" : "bad");
      this.#$("quiz-answer", "input").value = "";
      this.#state().quiz_due = false;
      this.#$("quiz").hidden = true;
      this.#rest();
    }, this.#$("error"));
  }

  async #drawOdds() {
    const panel = this.#$("odds");
    const { version, over } = this.#state();
    panel.hidden = !this.#showsOdds;
    if (panel.hidden) return;
    if (!over && !panel.querySelector("table")) {
      panel.classList.remove("idle", "stale");
      fill(panel, el("p", { class: "muted" }, spinning("Working out the odds…")));
    }
    const odds = over ? null : await get("coach/odds", { version }, this.#signal).catch(() => null);
    if (version !== this.#state().version) return;
    panel.classList.remove("stale");
    panel.classList.toggle("idle", !odds);
    const note = odds?.note ?? "The odds for the cards left appear here when it is your turn.";
    fill(
      panel,
      odds && [actionBars(odds.actions), dealerBars(odds.dealer)],
      note && el("p", { class: "muted" }, note),
    );
  }
}
