// Basic strategy for my table, a counter's index plays, and what my own chart costs.

import { get } from "../parts/api.js";
import { actionBars } from "../parts/bars.js";
import { mine } from "../parts/choices.js";
import { countingButton } from "../parts/counting.js";
import { button, el, fill, markup, partsOf, tell } from "../parts/dom.js";
import { picture, save } from "../parts/files.js";
import { figureTable, grids } from "../parts/grids.js";
import { headingWithTable } from "../parts/heading.js";
import { ownChartField } from "../parts/own-chart.js";
import { Report } from "../parts/report.js";
import { attempt } from "../parts/waiting.js";

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -10, ArrowDown: 10 };
const FILES = { html: "Page to print", svg: "SVG", csv: "CSV" };
const LISTED = 10; // Rows of a long table. The rest are folded.

const viewMarkup = () => markup`
  <p id="error" class="error" role="alert"></p>
  <div id="basic" class="chart-layout">
    <div class="stack">
      <div id="chart" class="grids"></div>
      <div id="chart-notes" class="stack"></div>
    </div>
    <aside class="chart-side stack" aria-label="About the chart">
      <section id="cell" class="panel stack cell-panel" aria-live="polite"></section>
      <section class="panel stack">
        <ul id="legend" class="legend"></ul>
        <p id="edge" class="muted"></p>
        <p id="downloads" class="row"></p>
      </section>
    </aside>
  </div>
  <section id="counting" class="stack spaced">
    <h2 id="plays-title">Index plays</h2>
    <p id="counter"></p>
    <p id="no-count" class="muted"></p>
    <p id="count-error" class="error" role="alert"></p>
    <div id="indices" class="stack"></div>
  </section>
  <details id="my-chart" class="panel spaced">
    <summary>My own chart</summary>
    <p class="muted">What does the chart that you play by cost at this table? Give it as a workbook (.xlsx), a saved web page, CSV or plain text.</p>
    <div id="own" class="stack spaced"></div>
  </details>
  <div id="print"><p id="sheet-error"></p><div id="sheet"></div></div>`;

/**
 * @param {string[]} headers
 * @param {string[][]} rows
 */
function foldedTable(headers, rows) {
  const table = (/** @type {string[][]} */ some) =>
    el("div", { class: "plays", tabindex: 0 }, figureTable(headers, some));
  const rest = rows.slice(LISTED);
  return [
    rows.length > 0 && table(rows.slice(0, LISTED)),
    rest.length > 0 && el("details", {}, el("summary", {}, `${rest.length} more`), table(rest)),
  ];
}

/** @param {Py.own_files.OwnChartPage} own */
function costlyCells({ upcards, rows, costly, charlie_plays }) {
  /** @type {(cell: Py.own_files.OwnCell, name: string) => HTMLElement} */
  const draw = ({ code, mark, action, play }, name) => {
    const miss = costly.find(({ hand, upcard }) => `${hand} v ${upcard}` === name);
    const title = miss ? `${play}. Basic strategy: ${miss.basic_play}. Costs ${miss.cost}` : play;
    return el(
      "span",
      { class: `${action} ${miss ? "costly" : ""}`, title },
      code,
      mark && el("small", {}, mark),
    );
  };
  const misses = costly.map(({ name, play, basic_play, cost }) => [name, play, basic_play, cost]);
  return el(
    "div",
    { class: "stack" },
    costly.length > 0 &&
      el("p", { class: "muted" }, "As it was read, with the costly cells ringed:"),
    el("div", { class: costly.length ? "grids marked" : "grids" }, grids(upcards, rows, draw)),
    charlie_plays.length > 0 && el("h3", {}, "With more cards, these plays come first"),
    charlie_plays.map((line) => el("p", {}, line)),
    foldedTable(["Hand", "Your chart", "Basic strategy", "Cost"], misses),
  );
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function mount(root, signal) {
  const about = "The best play for each hand. Pick a square to see what each play is worth.";
  root.append(headingWithTable("Basic strategy", about, signal), viewMarkup());
  const $ = partsOf(root);
  const cells = () => [...$("chart").querySelectorAll("button")];

  function putAway() {
    $("cell").classList.remove("picked");
    const words = "Your hand is down the side, and the dealer’s upcard along the top.";
    fill($("cell"), el("h2", {}, "Pick a square"), el("p", { class: "muted" }, words));
  }

  /** The chart is one stop for the Tab key; the arrow keys move within it. @param {Py.chart.ChartCell} cell */
  function cellButton({ code, mark, action, play, name, often, bars }) {
    function pick() {
      for (const other of cells()) {
        other.tabIndex = other === own ? 0 : -1;
        other.ariaCurrent = other === own ? "true" : null;
      }
      $("cell").classList.add("picked");
      fill(
        $("cell"),
        button("×", putAway, { class: "icon close", "aria-label": "Close" }),
        el("h2", {}, name),
        el("div", {}, el("p", {}, el("b", {}, play)), el("p", { class: "muted" }, often)),
        bars.length
          ? actionBars(bars)
          : el("p", { class: "muted" }, "No hand has this decision here."),
      );
    }
    const choose = () => {
      pick();
      own.scrollIntoView({ block: "nearest" }); // Clear of the panel, where that lies over the chart.
    };
    const own = button([code, mark && el("small", {}, mark)], choose, {
      class: action,
      tabindex: -1,
      "aria-label": `${code}${mark}: ${play}`,
      onfocus: () => own.matches(":focus-visible") && choose(),
    });
    return own;
  }

  /** @param {[Py.Get["chart"], Py.Get["rules/edge"]]} found */
  function showChart([chart, edge]) {
    const heads = chart.upcards.map((up) => el("th", { scope: "col" }, up));
    const corner = el("th", { scope: "col" }, el("span", { class: "unseen" }, "Hand"));
    const tables = chart.grids.map(({ title, note, lines }, n) => {
      const rows = lines.map(({ label, cells }) =>
        el(
          "tr",
          {},
          el("th", { scope: "row" }, label),
          cells.map((cell) => el("td", {}, cellButton(cell))),
        ),
      );
      const isWordy = lines.some(({ label }) => label.length > 5);
      return el(
        "table",
        { class: `grid ${n ? "" : "tall"} ${isWordy ? "wordy" : ""}` },
        el("caption", {}, title, note && el("span", { class: "muted" }, note)),
        el("thead", {}, el("tr", {}, corner, heads).cloneNode(true)),
        el("tbody", {}, rows),
      );
    });
    fill($("chart"), tables);
    tell(
      $("chart-notes"),
      chart.notes.map((note) => el("p", {}, note)),
    );
    cells()[0].tabIndex = 0;
    putAway();
    fill(
      $("legend"),
      chart.legend.map(({ code, action, play }) =>
        el("li", {}, el("span", { class: `swatch ${action}` }, code), play),
      ),
    );
    fill($("edge"), "House edge with this chart: ", el("b", { class: "figure" }, edge.basic));
  }

  $("chart").onkeydown = (event) => {
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    cells()[cells().findIndex((it) => it === event.target) + STEPS[event.key]]?.focus();
  };

  const counter = () => ({
    rules: mine.rules,
    limits: mine.table.limits,
    count: mine.count,
    player: JSON.stringify(mine.player),
  });
  const chart = new Report($("basic"), () => ({ rules: mine.rules }), {
    signal,
    error: $("error"),
    doing: "Working out the chart for this table…",
  });
  const indices = new Report($("indices"), counter, {
    signal,
    error: $("count-error"),
    doing: "Working out the index plays for this table…",
  });
  const sheet = new Report($("sheet"), counter, { signal, error: $("sheet-error") });
  const download = (/** @type {string} */ kind) =>
    attempt(
      async () => save(await get("chart/file", { ...counter(), kind })),
      $("error"),
      "Making the file…",
    );
  fill(
    $("downloads"),
    Object.entries(FILES).map(([kind, words]) =>
      button(words, () => download(kind), { class: "quiet" }),
    ),
  );
  fill($("counter"), countingButton($("count-error"), signal));

  mine.watch(() => {
    $("plays-title").hidden = !mine.chosenCount;
    $("counting").classList.toggle("panel", Boolean(mine.chosenCount));
    tell($("no-count"), mine.chosenCount && mine.table.why_not_count);
    $("my-chart", "details").open ||= Boolean(mine.stored.chart) || location.hash === "#my-chart";
    chart.update(
      (table, signal) =>
        Promise.all([get("chart", table, signal), get("rules/edge", table, signal)]),
      showChart,
    );
    indices.update(
      async (asked, signal) => (asked.count ? get("chart/plays", asked, signal) : null),
      (plays) =>
        fill(
          $("indices"),
          plays?.notes.map((note) => el("p", { class: "muted" }, note)),
          plays && foldedTable(plays.headings, plays.rows),
        ),
    );
    // What the view prints as.
    sheet.update(
      (asked, signal) => get("chart/file", { ...asked, kind: "svg" }, signal),
      (file) => fill($("sheet"), picture(file, "The chart on one sheet")),
    );
  }, signal);
  ownChartField($("own"), signal, costlyCells);
  if (location.hash === "#my-chart") $("my-chart").scrollIntoView();
}
