// The simulator. Python words the report; this only lays it out.

import { get, post } from "../parts/api.js";
import { mine } from "../parts/choices.js";
import { countingButton, spreadField } from "../parts/counting.js";
import { button, el, fill, markup, partsOf, sleep } from "../parts/dom.js";
import { drawHeadline, drawReport } from "../parts/draw-report.js";
import { picture } from "../parts/files.js";
import { headingWithTable, suitLimits } from "../parts/heading.js";
import { filledIn, keepForm, setField } from "../parts/kept.js";
import { ownChartChoice } from "../parts/own-chart.js";
import { Report } from "../parts/report.js";
import { wordsFor } from "../parts/waiting.js";

const LOOK_EVERY = 250; // Milliseconds.
/** @type {Record<string, string>} */
const PLOTS = { counts: "The edge at each count", bankroll: "A fan of bankroll paths" };

const viewMarkup = () => markup`
  <form id="run" class="panel stack" autocomplete="off">
    <div class="fields narrow">
      <label id="flat">Bet<input name="bet" value="10" maxlength="30"></label>
      <label class="counters">Bet spread<input id="spread" maxlength="500" aria-describedby="spread-help"></label>
      <label>Bankroll<input name="bankroll" value="10,000" inputmode="numeric" maxlength="30"></label>
    </div>
    <p id="spread-help" class="muted counters">A spread is <code>10-120</code>, or a bet for each count: <code>&lt;0:out, 0:10, 2:40, 4:2x60</code>. The last is two hands of 60.</p>
    <details>
      <summary>More settings</summary>
      <div class="fields narrow">
        <label>Rounds<select name="rounds"><option value="">Until it is clear</option><option value="1e6">1 million</option><option value="1e7">10 million</option><option value="1e8">100 million</option><option value="1e9">1 billion</option><option value="1e10">10 billion</option></select></label>
        <label>Table limits<input name="limits" maxlength="60" placeholder="my table’s"></label>
        <label>Other players<select name="others"><option value="">As at my table</option><option>0</option><option>1</option><option>2</option><option>3</option><option>4</option><option>5</option><option>6</option></select></label>
        <label>Rounds an hour<input name="rounds_per_hour" inputmode="numeric" maxlength="30" placeholder="usual"></label>
        <label>Hours in a trip<input name="hours" value="20" inputmode="decimal" maxlength="30" required></label>
        <label>Risk to allow<input name="risk" value="5%" maxlength="30" required></label>
        <label class="counters">Share of Kelly<input name="kelly" inputmode="decimal" maxlength="30" placeholder="0.5"></label>
        <label>Seed<input name="seed" inputmode="numeric" pattern=" *[0-9]* *" title="A whole number, or nothing for a new deal each time" maxlength="19" placeholder="random"></label>
      </div>
      <div id="own" class="stack spaced"></div>
    </details>
    <div class="row">
      <button id="start" class="primary">Simulate</button>
      <button id="stop" type="button" hidden>Stop</button>
      <progress id="progress" max="1" aria-label="Rounds played" hidden></progress>
      <span id="status" class="muted" role="status"></span>
    </div>
    <p id="error" class="error" role="alert"></p>
  </form>
  <div id="report" class="stack spaced"></div>`;

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function mount(root, signal) {
  const about = "What will I win or lose in an hour, and will my bankroll last?";
  root.append(headingWithTable("Simulate", about, signal), viewMarkup());
  const $ = partsOf(root);
  const [form, spread, error] = [$("run", "form"), $("spread", "input"), $("error")];
  const own = ownChartChoice($("own"), signal);
  $("stop").after(countingButton(error, signal));
  suitLimits(form.bet, signal);
  const isReturning = keepForm(form);
  const storeSpread = spreadField(spread, error, signal);
  let isStarting = false;
  let watching = 0;

  /** All that a report depends on. The chart is named here, and read when a run starts. */
  function question() {
    const { bet, kelly, ...typed } = filledIn(form);
    return {
      ...typed,
      use_own: own.mark(),
      table: mine.wholeTable,
      player: { ...mine.player, spread: null },
      ...(mine.count
        ? { spread: spread.value.trim() || spread.placeholder, kelly }
        : { spread: bet }),
    };
  }
  const outdated = "The last run had other settings. Press Simulate for these.";
  const report = new Report($("report"), question, { signal, error, outdated });

  /** @param {Py.simulate.FinishedRun} run */
  function show(run) {
    const plots = run.plots.map((only) => {
      const panel = el("figure", { class: "panel" });
      get("simulate/plot", { name: run.name, only }, signal).then(
        (drawn) => fill(panel, picture(drawn, PLOTS[only])),
        (refusal) => fill(panel, wordsFor(refusal)),
      );
      return panel;
    });
    drawReport($("report"), run, [el("div", { class: "columns" }, plots)]);
    const trySuggested = () => {
      setField(spread, run.suggested_spread ?? "");
      form.scrollIntoView({ block: "nearest" });
      form.requestSubmit();
    };
    if (run.suggested_spread && mine.count)
      $("report")
        .querySelector("[aria-label='Suggested spread']")
        ?.after(el("p", {}, button("Simulate this spread", trySuggested)));
    report.show(run.label);
  }

  /** Follow the run that Python has, whoever began it, and through any loss of the connection. */
  async function watch() {
    const mineIs = ++watching;
    for (; ; await sleep(LOOK_EVERY)) {
      const run = await get("simulate", {}, signal);
      if (mineIs !== watching) return run;
      $("stop").hidden = $("progress").hidden = !run.running;
      $("start").ariaDisabled = String(run.running);
      if (run.running) fill(error); // It was of a start that turned out to have been made.
      if ("so_far" in run && run.running) {
        fill($("report"), run.so_far.length > 0 && drawHeadline(run.so_far));
        report.show(run.so_far.length > 0 ? run.label : null);
        if (run.done) $("progress", "progress").value = run.done;
        else $("progress").removeAttribute("value");
        if ($("status").textContent !== `${run.doing}…`) fill($("status"), `${run.doing}…`);
        continue;
      }
      const isThis = run.label === report.asked;
      fill($("status"), "sections" in run && isThis && (run.stopped ? "Stopped" : "Finished"));
      if ("sections" in run) show(run);
      else report.show(null);
      if ("failure" in run && isThis) fill(error, run.failure);
      return run;
    }
  }

  /** @param {unknown} refusal */
  const refuse = (refusal) => void fill(error, wordsFor(refusal));

  async function simulate() {
    if (isStarting || !$("stop").hidden) return; // A double click is one run.
    isStarting = true;
    watching++;
    fill(error);
    fill($("status"), "Getting ready…");
    try {
      await storeSpread();
      const [asked, label] = [question(), report.asked];
      const player = { ...asked.player, chart: await own.read() };
      await post("simulate/start", { ...asked, use_own: undefined, player, label });
    } catch (refusal) {
      refuse(refusal);
    }
    isStarting = false;
    // Also after a failure: the run may have begun, and only its reply been lost.
    const run = await watch().catch(refuse);
    if (run && "sections" in run && run.label === report.asked) {
      fill(error);
      $("report").querySelector(".tiles")?.scrollIntoView({ block: "nearest" });
    }
  }

  // What was said of the last run is not about this form.
  function formChanged() {
    fill(error);
    if ($("stop").hidden && !isStarting) fill($("status"));
  }
  form.oninput = formChanged;
  form.onsubmit = (event) => {
    event.preventDefault();
    simulate();
  };
  $("stop").onclick = () => post("simulate/stop").catch(refuse);
  mine.watch(() => {
    $("flat").hidden = Boolean(mine.count);
    for (const part of form.querySelectorAll(".counters"))
      part.toggleAttribute("hidden", !mine.count);
    report.check();
  }, signal);

  // A first visit gets a worked example.
  fill($("status"), "Getting ready…");
  watch().then((run) => {
    if (!run.label && !isReturning && watching === 1) simulate();
  }, refuse);
}
