// The chart page.

import { attempt, get } from "./parts/api.js";
import { actionBars } from "./parts/bars.js";
import { listenForKeys } from "./parts/buttons.js";
import { charliePlays, costlyCells, offerSheet } from "./parts/chart-extras.js";
import { byId, el, fill } from "./parts/dom.js";
import { figureTable, grids } from "./parts/grids.js";
import { myCountField, rulesButton } from "./parts/my-table-fields.js";
import { myTable } from "./parts/my-table.js";
import { ownChartField } from "./parts/own-chart.js";
import { Report } from "./parts/report.js";

const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -10, ArrowDown: 10 };

const cells = () => [...byId("chart").querySelectorAll("button")];

// The chart is one stop for the Tab key; the arrow keys move within it.
function pick(button, cell) {
  for (const other of cells()) {
    other.tabIndex = other === button ? 0 : -1;
    other.ariaCurrent = other === button ? "true" : null;
  }
  byId("cell").classList.add("picked");
  fill(
    byId("cell"),
    el("h2", {}, cell.name),
    el("div", {}, el("p", {}, el("b", {}, cell.play)), el("p", { class: "muted" }, cell.often)),
    cell.bars.length
      ? actionBars(cell.bars)
      : el("p", { class: "muted" }, "No hand has this decision at this table."),
  );
  button.scrollIntoView({ block: "nearest" }); // Clear of the panel, where that lies over the chart.
}

function cellButton(cell) {
  const choose = (event) => pick(event.currentTarget, cell);
  return el(
    "button",
    {
      class: cell.action,
      tabindex: -1,
      "aria-label": `${cell.code}: ${cell.play}`,
      onfocus: choose,
      onclick: choose,
    },
    cell.code,
  );
}

const getChart = (table) => Promise.all([get("chart", table), get("rules/edge", table)]);

function showChart([chart, edge]) {
  fill(byId("chart"), grids(chart.upcards, chart.rows, cellButton));
  fill(byId("charlie"), charliePlays(chart.charlie_plays));
  cells()[0].tabIndex = 0;
  byId("cell").classList.remove("picked");
  fill(
    byId("cell"),
    el("h2", {}, "Pick a cell"),
    el(
      "p",
      { class: "muted" },
      "Your hand is down the side, and the dealer’s upcard along the top.",
    ),
  );
  fill(
    byId("legend"),
    chart.legend.map(({ code, action, play }) =>
      el("li", {}, el("span", { class: `swatch ${action}` }, code), play),
    ),
  );
  fill(byId("edge"), "House edge with this chart: ", el("b", { class: "figure" }, edge.basic));
}

const getIndices = async (asked) => (asked.count ? get("chart/plays", asked) : null);

function showIndices(plays) {
  fill(
    byId("indices"),
    plays?.notes.map((note) => el("p", { class: "muted" }, note)),
    plays?.rows.length > 0 &&
      el("div", { class: "plays", tabindex: 0 }, figureTable(plays.headings, plays.rows)),
  );
}

byId("chart").onkeydown = (event) => {
  if (!(event.key in STEPS)) return;
  event.preventDefault();
  cells()[cells().indexOf(event.target) + STEPS[event.key]]?.focus();
};

listenForKeys();
await attempt(async () => {
  const mine = await myTable();
  rulesButton(mine);
  const count = await myCountField(byId("count"), mine, "Not counting", { spread: true });
  const chart = new Report(byId("basic"), () => ({ rules: mine.rules }));
  const counter = () => ({ rules: mine.rules, count: count.value, player: mine.player });
  const indices = new Report(byId("indices"), counter, {
    error: byId("count-error"),
  });
  mine.watch(() => {
    byId("no-cut-card").textContent = mine.table.why_not_count;
    byId("no-cut-card").hidden = !mine.table.why_not_count;
    chart.update(getChart, showChart);
    indices.update(getIndices, showIndices);
  });
  offerSheet(mine);
  ownChartField(byId("own"), mine, costlyCells);
});
