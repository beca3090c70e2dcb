// The Odds page's folded part for side bets. It prices nothing until it is opened.

import { attempt, get } from "./api.js";
import { el, fill } from "./dom.js";
import { drawSection } from "./draw-report.js";
import { keepForm } from "./kept.js";
import { sideBets } from "./limits-and-side-bets.js";
import { Report } from "./report.js";

/**
 * @param {HTMLDetailsElement} root
 * @param {() => string | undefined} rules
 * @returns {() => void} To be called when the rules change.
 */
export function sideBetOdds(root, rules) {
  const part = (/** @type {string} */ selector) =>
    /** @type {HTMLElement} */ (root.querySelector(selector));
  const form = /** @type {HTMLFormElement} */ (part("form"));
  const [answer, error] = [part("#side-answer"), part(".error")];
  /** @type {import("./limits-and-side-bets.js").SideBet[]} */
  let bets = [];
  attempt(async () => {
    bets = await sideBets(rules());
    fill(
      form.bet,
      bets.map(({ name, title }) => el("option", { value: name }, title)),
    );
    keepForm(form);
  }, error).then(update);
  const report = new Report(
    answer,
    () => ({ rules: rules(), name: form.bet.value, pays: form.pays.value, seen: form.seen.value }),
    { error },
  );

  function update() {
    const bet = bets[form.bet.selectedIndex];
    if (!bet || !root.open || !rules()) return;
    form.pays.placeholder = bet.pays;
    report.update(
      (question) => get("side-bets/odds", question),
      (/** @type {import("./draw-report.js").Report} */ odds) =>
        fill(answer, odds.sections.map(drawSection)),
    );
  }

  form.bet.oninput = () => (form.pays.value = ""); // One bet's pays do not fit another.
  form.oninput = root.ontoggle = update;
  form.onsubmit = (event) => event.preventDefault();
  return async () => {
    if (bets.length) bets = await sideBets(rules()).catch(() => bets); // For their usual pays.
    update();
  };
}
