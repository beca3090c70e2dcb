// The coach at the table: its settings, its advice, the odds panel and the count quiz.

import { attempt, get, post } from "./api.js";
import { actionBars, dealerBars } from "./bars.js";
import { once } from "./buttons.js";
import { byId, el, fill, newestOnly } from "./dom.js";
import { playerFields } from "./player-fields.js";
import { recall, remember } from "./remembered.js";

export class Coach {
  #state;
  #prepared = "";
  #warnedOf = null;
  #showsOdds = recall("odds") === "shown";
  #begin = newestOnly();

  // `send` posts a move and shows the table that comes back.
  constructor(send) {
    const form = byId("coach-form");
    const dialog = byId("coach-dialog");
    let count;
    byId("open-coach").onclick = () =>
      attempt(async () => {
        count ??= await playerFields(byId("coach-count"), {
          rules: () => this.#state.table.rules,
          none: "Not counting",
          spread: true,
        });
        const { coach } = this.#state;
        [form.mode.value, form.quiz.checked] = [coach.mode, coach.quiz];
        count.player = { ...JSON.parse(coach.player ?? "{}"), count: coach.count };
        form.odds.checked = this.#showsOdds;
        byId("coach-error").textContent = "";
        dialog.showModal();
        form.querySelector(":checked").focus();
      });
    form.oninput = () => fill(byId("coach-error"));
    byId("coach-cancel").onclick = () => dialog.close();
    form.onsubmit = async (event) => {
      event.preventDefault();
      const { chart } = JSON.parse(this.#state.coach.player ?? "{}");
      const player = { ...count.player, chart };
      const settings = {
        mode: form.mode.value,
        count: count.value,
        quiz: form.quiz.checked,
        player,
      };
      if (!(await attempt(() => send("coach/settings", settings), byId("coach-error")))) return;
      this.showOdds(form.odds.checked);
      dialog.close();
    };
    byId("hint").onclick = once(() => this.hint());
    byId("skip-quiz").onclick = () => attempt(() => this.#answerQuiz(""));
    byId("quiz").onsubmit = (event) => {
      event.preventDefault();
      attempt(() => this.#answerQuiz(byId("quiz-answer").value));
    };
  }

  update(state) {
    // Advice that was given under other settings no longer holds.
    if (JSON.stringify(state.coach) !== JSON.stringify(this.#state?.coach)) this.clear();
    this.#state = state;
    const { mode, count, player } = state.coach;
    document.body.classList.toggle("coached", mode !== "off");
    byId("quiz").hidden = !state.quiz_due;
    if (state.quiz_due && !document.querySelector("dialog[open]")) byId("quiz-answer").focus();
    const wanted = `${state.table.rules} ${count} ${player}`;
    if ((mode !== "off" || count) && wanted !== this.#prepared) {
      this.#prepared = wanted;
      get("coach/prepare").catch(() => {});
    }
    this.#drawOdds();
  }

  clear() {
    this.#warnedOf = null;
    this.#begin();
    fill(byId("advice"));
    byId("quiz").hidden = true;
    byId("odds").classList.add("stale");
  }

  showOdds(shown = !this.#showsOdds) {
    this.#showsOdds = shown;
    remember("odds", shown ? "shown" : "hidden");
    this.#drawOdds();
  }

  // False if the player is asked to think again. Choosing the same action again plays it.
  async allows(action, playAnyway) {
    if (!this.#state.coach.warns || action === this.#warnedOf) return true;
    const { warning } = await get("coach/warning", { version: this.#state.version, action });
    if (!warning) return true;
    this.#warnedOf = action;
    this.say({ ...warning, headline: `Think again. ${warning.headline}` }, "bad");
    byId("advice").lastChild.append(
      el("button", { class: "quiet", onclick: once(playAnyway) }, "Play it anyway"),
    );
    return false;
  }

  hint() {
    attempt(() => this.#advise("hint", () => ""));
  }

  giveVerdict() {
    if (!this.#state.coach.gives_verdicts) return;
    this.#advise("verdict", (advice) => (advice.cost ? "bad" : "good")).catch(() => {});
  }

  async priceSideBets() {
    const price = await get("coach/side-bets").catch(() => null);
    if (price && !byId("advice").hasChildNodes()) this.say(price, "");
  }

  async #advise(kind, tone) {
    const isNewest = this.#begin();
    const advice = await get(`coach/${kind}`, { version: this.#state.version });
    if (isNewest()) this.say(advice, tone(advice));
  }

  say({ headline, reason, note }, tone) {
    fill(
      byId("advice"),
      el("p", { class: tone }, el("b", {}, headline)),
      el("p", {}, reason, " ", note && el("i", { class: "muted" }, note)),
    );
  }

  // No answer skips the question.
  async #answerQuiz(text) {
    const { feedback } = await post("coach/quiz", { version: this.#state.version, text });
    if (feedback) this.say(feedback, feedback.right ? "good" : "bad");
    byId("quiz-answer").value = "";
    this.#state.quiz_due = false;
    byId("quiz").hidden = true;
    byId("controls").focus({ preventScroll: true });
  }

  async #drawOdds() {
    const panel = byId("odds");
    const { version, over } = this.#state;
    panel.hidden = !this.#showsOdds;
    if (panel.hidden) return;
    const odds = over ? null : await get("coach/odds", { version }).catch(() => null);
    if (version !== this.#state.version) return;
    panel.classList.remove("stale");
    panel.classList.toggle("idle", !odds);
    if (!odds)
      fill(
        panel,
        el(
          "p",
          { class: "muted" },
          "The odds for the cards left in the shoe appear here when it is your turn.",
        ),
      );
    else
      fill(
        panel,
        actionBars(odds.actions),
        dealerBars(odds.dealer),
        odds.note && el("p", { class: "muted" }, odds.note),
      );
  }
}
