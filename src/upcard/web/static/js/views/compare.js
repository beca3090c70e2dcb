// My table beside others. Python words the answer; this only lays it out.

import { enquire, get } from "../parts/api.js";
import { mine } from "../parts/choices.js";
import { countingButton, spreadField } from "../parts/counting.js";
import { button, el, fill, markup, partsOf } from "../parts/dom.js";
import { drawReport } from "../parts/draw-report.js";
import { section } from "../parts/grids.js";
import { headingWithTable, suitLimits } from "../parts/heading.js";
import { filledIn, keepForm, setField } from "../parts/kept.js";
import { Report } from "../parts/report.js";
import { openTableDialog } from "../parts/table-dialog.js";
import { attempt } from "../parts/waiting.js";

const EXAMPLES = ["strip", "vegas"];
const MOST_RIVALS = 7;

const viewMarkup = () => markup`
  <form id="tables" class="panel stack" autocomplete="off">
    <fieldset>
      <legend class="muted">Against these, in shorthand or words</legend>
      <div id="rivals" class="rivals"></div>
    </fieldset>
    <div class="fields narrow">
      <label id="flat">Bet<input name="bet" value="10" maxlength="30"></label>
      <label class="counters">Bet spread<input id="spread" maxlength="500"></label>
      <label class="counters">Bankroll<input name="bankroll" value="10,000" inputmode="numeric" maxlength="30"></label>
    </div>
    <details>
      <summary>More settings</summary>
      <div class="fields narrow">
        <label>Rounds an hour<input name="rounds_per_hour" inputmode="numeric" maxlength="30" placeholder="usual"></label>
        <label>Rounds to simulate<select name="rounds"><option value="">Usual</option><option value="3e6">3 million</option><option value="3e7">30 million</option><option value="3e8">300 million</option></select></label>
      </div>
    </details>
    <div id="buttons" class="row"><button class="primary">Compare</button></div>
    <p id="error" class="error" role="alert"></p>
  </form>
  <div id="report" class="stack spaced"></div>`;

/** Rules and limits, as one would type them. @param {{ rules?: string, limits?: string }} table */
const typed = ({ rules = "", limits }) =>
  limits ? `${rules} ${limits.replace(/\d[\d,]*/g, "$$$&")}` : rules;

/** The player's own table with these rules and limits, if there is one. @param {string} text */
function keptAs(text) {
  const { tables, felts } = mine.stored;
  const alike = tables.filter((_, n) => typed(felts[n]) === text.trim());
  return alike.find(({ name }) => name === mine.stored.table.name) ?? alike[0];
}

/** Losses reach left from zero and wins right, on one scale. @param {Py.compare.Bars} plot */
function barPlot({ title, bars }) {
  const values = bars.map((bar) => bar.value);
  const low = Math.min(0, ...values);
  const span = Math.max(0, ...values) - low || 1;
  const rows = bars.map(({ label, value, text, best }) => {
    const reach = { "--from": (Math.min(value, 0) - low) / span, "--size": Math.abs(value) / span };
    return el(
      "li",
      { class: best && "best" },
      el("span", {}, label),
      el("span", {}, text),
      el("span", { class: "reach" }, el("span", { class: value < 0 && "below", ...reach })),
    );
  });
  return section(title, el("ol", { class: "wins", "--zero": -low / span }, rows));
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function mount(root, signal) {
  root.append(
    headingWithTable("Compare", "Which of these tables should I sit at?", signal),
    viewMarkup(),
  );
  const $ = partsOf(root);
  const [form, spread, error] = [$("tables", "form"), $("spread", "input"), $("error")];

  /** @param {number} place */
  function rival(place) {
    const name = `Table ${place + 2}`;
    const input = el("input", {
      name: `rival${place}`,
      value: EXAMPLES[place],
      placeholder: "Another table",
      maxlength: 1000,
      spellcheck: "false",
      "aria-label": name,
    });
    const choose = (/** @type {import("../parts/choices.js").Table} */ table) => {
      setField(input, typed(table));
      compare();
    };
    const edit = async () => {
      const rules = input.value.trim() || EXAMPLES[0]; // A preset, so that the list is shown.
      const table = await get("rules", { rules }).catch(() => mine.table);
      await openTableDialog(table, { choose });
    };
    const chooser = button("Choose", () => attempt(edit, error), {
      class: "quiet",
      "aria-label": `Choose ${name}`,
    });
    return { input, row: el("div", { class: "rival" }, input, chooser) };
  }
  const rivals = Array.from({ length: MOST_RIVALS }, (_, place) => rival(place));

  /** There is always one blank line for the next table. */
  function showRivals() {
    const used = rivals.findLastIndex(({ input }) => input.value.trim() !== "");
    for (const [place, { input, row }] of rivals.entries())
      row.hidden = place > used + 1 && input !== document.activeElement;
  }

  /** Those that are not my table over again. */
  const others = () =>
    rivals
      .map(({ input }) => input)
      .filter(({ value }) => !["", typed(mine.table)].includes(value.trim()));

  function question() {
    const { rounds, rounds_per_hour, bet, bankroll } = filledIn(form);
    const { others: players, rounds_per_hour: pace } = mine.wholeTable;
    const tables = [typed(mine.table), ...others().map((input) => input.value)];
    return {
      tables,
      names: tables.map((text) => keptAs(text)?.name ?? ""),
      // The others are compared at my table's pace, but each has limits of its own.
      table: { others: players, rounds_per_hour: pace },
      player: { ...mine.player, spread: null },
      chart: mine.chartMark,
      rounds,
      rounds_per_hour,
      ...(mine.count ? { spread: spread.value.trim() || spread.placeholder, bankroll } : { bet }),
    };
  }

  /** The best table becomes mine, and mine takes its line. @param {HTMLInputElement} input */
  async function adopt(input) {
    const before = typed(mine.table);
    await mine.change({ table: keptAs(input.value) ?? { rules: input.value } });
    setField(input, before);
    compare();
  }

  /** @param {Py.Post["compare"]} found */
  function show({ report: told, plots, best }) {
    const winner = others()[best - 1];
    drawReport($("report"), told, [
      winner &&
        el(
          "p",
          {},
          button("Make it my table", () => attempt(() => adopt(winner), error)),
        ),
      el("div", { class: "columns" }, plots.map(barPlot)),
    ]);
  }

  fill(
    $("rivals"),
    rivals.map(({ row }) => row),
  );
  $("buttons").append(countingButton(error, signal));
  suitLimits(form.bet, signal);
  keepForm(form);
  spreadField(spread, error, signal);
  showRivals();
  const report = new Report($("report"), question, {
    signal,
    error,
    doing: "Comparing the tables…",
    outdated: "Press Compare for these tables.",
    progress: (signal) => get("compare/progress", {}, signal),
  });
  const compare = () =>
    report.update(async (asked, signal) => {
      const player = { ...asked.player, chart: await mine.ownChart() };
      const own_chart = Boolean(mine.stored.chart);
      return enquire("compare", { ...asked, player, chart: null, own_chart }, signal);
    }, show);
  form.oninput = showRivals;
  form.onsubmit = async (event) => {
    event.preventDefault();
    await compare();
    $("report").firstElementChild?.scrollIntoView({ block: "nearest" });
  };
  mine.watch(() => {
    $("flat").hidden = Boolean(mine.count);
    for (const label of form.querySelectorAll(".counters"))
      label.toggleAttribute("hidden", !mine.count);
    compare();
  }, signal);
}
