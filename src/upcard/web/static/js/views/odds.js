// The exact odds for any hand, and for any side bet.

import { get } from "../parts/api.js";
import { matchup } from "../parts/cards.js";
import { mine } from "../parts/choices.js";
import { button, el, fill, markup, options, partsOf } from "../parts/dom.js";
import { drawSection } from "../parts/draw-report.js";
import { headingWithTable } from "../parts/heading.js";
import { filledIn, keepForm, setField } from "../parts/kept.js";
import { Report } from "../parts/report.js";
import { attempt } from "../parts/waiting.js";

/** @import { Parts } from "../parts/dom.js" */

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10"];

const viewMarkup = () => markup`
  <div class="columns">
    <form id="question" class="panel stack" autocomplete="off">
      <div class="fields">
        <label>Your cards<input name="hand" value="10 6" maxlength="200"></label>
        <label>Dealer’s upcard<input name="up" value="10" maxlength="8"></label>
      </div>
      <p id="pad-label" class="muted"></p>
      <div id="pad" class="pad" role="group" aria-labelledby="pad-label"></div>
      <p id="best" class="best-play" aria-hidden="true"></p>
      <details>
        <summary>Other cards, and splits</summary>
        <div class="fields">
          <label>Other cards seen<input name="seen" placeholder="none" maxlength="1200"></label>
          <label>Hands after splitting<select name="hands"><option value="1">Not split</option><option>2</option><option>3</option><option>4</option></select></label>
          <label id="doubles-field">Doubled already<select name="doubles" disabled><option value="0">No</option><option value="1">Once</option><option value="2">Twice</option></select></label>
          <label id="token-field" class="check"><input name="token" type="checkbox" disabled>On a free token</label>
        </div>
      </details>
      <p id="error" class="error" role="alert"></p>
    </form>
    <section class="panel stack" aria-label="Answer">
      <div id="answer" class="stack" aria-live="polite"></div>
    </section>
  </div>
  <details id="side-bets" class="spaced" hidden>
    <summary>Side bets</summary>
    <div class="columns">
      <form id="side-question" class="panel fields" autocomplete="off">
        <label>Side bet<select name="bet"></select></label>
        <label>What its lines pay, best first<input name="pays" maxlength="500"></label>
        <label>Cards seen, with their suits<input name="seen" placeholder="none, or such as QH 5S" maxlength="1600"></label>
      </form>
      <section class="panel stack" aria-label="The side bet’s odds">
        <p id="side-error" class="error" role="alert"></p>
        <div id="side-answer" class="stack" aria-live="polite"></div>
      </section>
    </div>
  </details>`;

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function mount(root, signal) {
  const about = "Exact, for the cards that you name. Pick them, or type them as A 7 or 10H 6S.";
  root.append(headingWithTable("Odds for any hand", about, signal), viewMarkup());
  const $ = partsOf(root);
  handOdds($, signal);
  attempt(() => sideBetOdds($, signal), $("side-error"), "Working out the odds…");
}

/**
 * @param {Parts} $
 * @param {AbortSignal} signal
 */
function handOdds($, signal) {
  const form = $("question", "form");
  keepForm(form);
  /** @type {HTMLInputElement} */
  let target;
  let isExample = form.hand.value === form.hand.defaultValue;
  const question = () => ({ rules: mine.rules, ...filledIn(form) });
  const doing = "Working out the odds…";
  const report = new Report($("answer"), question, { signal, error: $("error"), doing });

  /** @param {Py.Get["odds"] | null} odds */
  function show(odds) {
    if (!odds)
      return fill(
        $("answer"),
        el("p", { class: "muted" }, "Name your cards and the dealer’s upcard."),
      );
    fill(
      $("answer"),
      matchup(odds.hand, [odds.upcard]),
      el("h2", {}, odds.answer),
      odds.sections.map(drawSection),
    );
  }

  async function calculate() {
    const { asked } = report;
    if (asked !== $("best").dataset.asked) fill($("best"));
    await report.update(
      async (it, signal) => (it.hand && it.up ? get("odds", it, signal) : null),
      show,
    );
    // On a phone the answer is beneath the form, so its first line is repeated under the keys.
    if (asked !== report.asked || $("answer").hidden) return;
    fill($("best"), $("answer").querySelector(":scope > h2")?.textContent).dataset.asked = asked;
  }

  /** @param {HTMLInputElement} input */
  function aimAt(input) {
    target?.classList.remove("aimed-at");
    (target = input).classList.add("aimed-at");
    fill($("pad-label"), `Pick for: ${input.labels?.[0].firstChild?.textContent?.toLowerCase()}`);
  }

  /** @param {string} rank */
  function enter(rank) {
    const replaces = !rank || target === form.up || (target === form.hand && isExample);
    setField(target, replaces ? rank : `${target.value} ${rank}`.trim());
  }

  fill(
    $("pad"),
    RANKS.map((rank) => button(rank, () => enter(rank))),
    button("Clear", () => enter(""), { class: "quiet clear" }),
  );
  form.oninput = calculate;
  form.hand.addEventListener("input", () => (isExample = false));
  form.onsubmit = (event) => event.preventDefault();
  for (const input of [form.hand, form.up, form.seen]) input.onfocus = () => aimAt(input);
  aimAt(form.hand);
  mine.watch(calculate, signal);
  // Only some games ask more of a hand that has doubled, or deal hands on a token.
  mine.watch(async () => {
    const { rules } = mine;
    const table = await get("rules", { rules }, signal).catch(() => null);
    if (!table || rules !== mine.rules) return;
    const has = (/** @type {string[]} */ ...words) =>
      Object.values(table.tokens).some((it) => words.includes(it));
    $("doubles-field").hidden = form.doubles.disabled = !has("RDBL", "DDR");
    $("token-field").hidden = form.token.disabled = !has("FREE");
    calculate();
  }, signal);
}

/**
 * It prices nothing until it is opened.
 * @param {Parts} $
 * @param {AbortSignal} signal
 */
async function sideBetOdds($, signal) {
  const bets = await get("side-bets", {}, signal);
  $("side-bets").hidden = false;
  const [folded, form] = [$("side-bets", "details"), $("side-question", "form")];
  fill(form.bet, options(Object.fromEntries(bets.map(({ name, title }) => [name, title]))));
  keepForm(form);
  const question = () => ({
    rules: mine.rules,
    name: form.bet.value,
    pays: form.pays.value,
    seen: form.seen.value,
  });
  const report = new Report($("side-answer"), question, { signal, error: $("side-error") });
  const update = () =>
    folded.open &&
    report.update(
      (it, signal) =>
        Promise.all([
          get("side-bets/odds", it, signal),
          get("side-bets", { rules: it.rules }, signal),
        ]),
      ([odds, usual]) => {
        form.pays.placeholder = usual.find(({ name }) => name === form.bet.value)?.pays ?? "";
        fill($("side-answer"), odds.sections.map(drawSection));
      },
    );
  form.bet.oninput = () => (form.pays.value = ""); // One bet's pays do not fit another.
  form.oninput = folded.ontoggle = update;
  form.onsubmit = (event) => event.preventDefault();
  mine.watch(update, signal);
}
