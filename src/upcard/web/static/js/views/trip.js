// How a visit to the casino tends to end.

import { enquire, get } from "../parts/api.js";
import { mine } from "../parts/choices.js";
import { fill, markup, options, partsOf } from "../parts/dom.js";
import { drawReport } from "../parts/draw-report.js";
import { headingWithTable, suitLimits } from "../parts/heading.js";
import { filledIn, keepForm } from "../parts/kept.js";
import { ownChartChoice } from "../parts/own-chart.js";
import { Report } from "../parts/report.js";

const PAUSE = 350; // Milliseconds without typing, after which the question is asked.
const NEEDED = { bankroll: "", bet: "", hours: "" }; // Sent even if blank, to be refused by name.

const viewMarkup = () => markup`
  <form id="plan" class="panel stack" autocomplete="off">
    <div class="fields">
      <label>I bring<input name="bankroll" value="200" inputmode="decimal" maxlength="30"></label>
      <label>I bet<input name="bet" value="10" inputmode="numeric" maxlength="30"></label>
      <label>Hours<input name="hours" value="2" inputmode="decimal" maxlength="30"></label>
      <label id="system">Betting system<select name="progression"></select></label>
    </div>
    <details>
      <summary>Stops, limits and my own chart</summary>
      <div class="fields narrow">
        <label>Leave when up by<input name="stop_win" inputmode="decimal" maxlength="30" placeholder="never"></label>
        <label>Leave when down by<input name="stop_loss" inputmode="decimal" maxlength="30" placeholder="never"></label>
        <label>Table limits<input name="limits" maxlength="100" placeholder="my table’s"></label>
        <label>Rounds an hour<input name="rounds_per_hour" placeholder="usual" inputmode="numeric" maxlength="30"></label>
        <label>Seed<input name="seed" value="1" inputmode="numeric" maxlength="19" placeholder="random"></label>
      </div>
      <div id="own" class="stack spaced"></div>
    </details>
    <p id="error" class="error" role="alert"></p>
  </form>
  <div id="report" class="stack spaced"></div>`;

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export async function mount(root, signal) {
  const progressions = await get("trip/progressions", {}, signal);
  const about = "Will I come home ahead, or broke? See how a visit like yours tends to end.";
  root.append(headingWithTable("Trip", about, signal), viewMarkup());
  const $ = partsOf(root);
  const form = $("plan", "form");
  fill(form.progression, options(progressions));
  const own = ownChartChoice($("own"), signal);
  suitLimits(form.bet, signal);
  keepForm(form);

  const question = () => ({
    ...NEEDED,
    ...filledIn(form),
    use_own: own.mark(),
    table: mine.wholeTable,
  });
  const doing = "Playing your trip many times over…";
  const report = new Report($("report"), question, {
    signal,
    error: $("error"),
    doing,
    outdated: doing,
  });
  const update = () =>
    report.update(
      async (asked, signal) =>
        enquire(
          "trip",
          { ...asked, use_own: undefined, player: { chart: await own.read() } },
          signal,
        ),
      (found) => drawReport($("report"), found),
    );
  let waiting = 0;
  form.oninput = () => {
    clearTimeout(waiting);
    waiting = setTimeout(update, PAUSE);
  };
  form.onsubmit = (event) => event.preventDefault();
  mine.watch(update, signal);
}
