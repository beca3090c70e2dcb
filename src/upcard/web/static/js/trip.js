// The trip page.

import { attempt, get, post } from "./parts/api.js";
import { listenForKeys } from "./parts/buttons.js";
import { byId, el, fill } from "./parts/dom.js";
import { drawReport } from "./parts/draw-report.js";
import { keepForm } from "./parts/kept.js";
import { rulesButton, suitLimits } from "./parts/my-table-fields.js";
import { myTable } from "./parts/my-table.js";
import { ownChartField } from "./parts/own-chart.js";
import { Report } from "./parts/report.js";

/** @typedef {import("./parts/my-table.js").MyTable} MyTable */

const PAUSE = 350; // Milliseconds without typing, after which the question is asked.
const NEEDED = ["bankroll", "bet", "hours"]; // Sent even if blank, to be refused by name.

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (byId(id));
const form = /** @type {HTMLFormElement} */ (part("plan"));

/**
 * All that the answer depends on. The chart is only named.
 * @param {MyTable} mine
 */
function question(mine) {
  const { use_own, ...typed } = Object.fromEntries(new FormData(form));
  const given = Object.entries(typed).filter(
    ([name, value]) => NEEDED.includes(name) || String(value).trim(),
  );
  const chart = (use_own && mine.chart?.given) || null;
  return { ...Object.fromEntries(given), table: mine.wholeTable, player: mine.counter, chart };
}

/**
 * @param {MyTable} mine
 * @param {ReturnType<typeof question>} asked
 * @returns {Promise<import("./parts/draw-report.js").Report>}
 */
async function answer(mine, asked) {
  return post("trip", { ...asked, ...(await mine.whole(Boolean(asked.chart))), chart: null });
}

listenForKeys();
await attempt(async () => {
  /** @type {[Record<string, string>, MyTable]} */
  const [titles, mine] = await Promise.all([get("trip/progressions"), myTable()]);
  fill(
    form.progression,
    Object.entries(titles).map(([value, title]) => el("option", { value }, title)),
  );
  keepForm(form);
  rulesButton(mine);
  ownChartField(part("own"), mine);

  const report = new Report(part("report"), () => question(mine), { outdated: "Working it out…" });
  const update = () =>
    report.update(
      (asked) => answer(mine, asked),
      (found) => drawReport(part("report"), found),
    );
  let waiting = 0;
  form.oninput = () => {
    clearTimeout(waiting);
    waiting = setTimeout(update, PAUSE);
  };
  form.onsubmit = (event) => event.preventDefault();
  mine.watch(() => {
    suitLimits(form.bet, mine);
    part("no-own").hidden = Boolean(mine.chart);
    part("use-own").hidden = !mine.chart;
    update();
  });
});
