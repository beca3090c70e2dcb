// The simulator page. The server words the report; this only lays it out.

import { attempt, get, post } from "./parts/api.js";
import { listenForKeys } from "./parts/buttons.js";
import { byId, el, fill, sleep } from "./parts/dom.js";
import { drawHeadline, drawReport } from "./parts/draw-report.js";
import { pictureAt } from "./parts/files.js";
import { keepForm, setField } from "./parts/kept.js";
import {
  myCountField,
  rulesButton,
  startFromMySpread,
  suitLimits,
} from "./parts/my-table-fields.js";
import { myTable } from "./parts/my-table.js";
import { ownChartField } from "./parts/own-chart.js";
import { Report } from "./parts/report.js";

const PLOTS = { counts: "The edge at each count", bankroll: "A fan of bankroll paths" };
const OUTDATED = "The last run had other settings. Press Simulate for these.";

const form = byId("run");
let mine, count, report;

// All that a report depends on. The chart is named here, and read when a run starts.
function question() {
  const { bet, spread, use_own, ...typed } = Object.fromEntries(new FormData(form));
  return {
    ...Object.fromEntries(Object.entries(typed).filter(([, value]) => value.trim())),
    table: mine.wholeTable,
    player: mine.counter,
    spread: (count.value ? spread : bet).trim() || null,
    chart: (use_own && mine.chart?.given) || null,
  };
}

async function settings() {
  const asked = { ...question(), label: report.asked };
  return { ...asked, ...(await mine.whole(Boolean(asked.chart))), chart: null };
}

function suggestionButton(spread) {
  const onclick = () => {
    setField(form.spread, spread);
    form.scrollIntoView({ block: "nearest" });
    byId("start").click();
  };
  return el("p", {}, el("button", { onclick }, "Simulate this spread"));
}

function show(run) {
  const { name, rules, plots, suggested_spread, label } = run;
  const picture = (only) => {
    const image = el("img", { class: "picture panel", alt: PLOTS[only] });
    pictureAt("simulate/plot", { name, only }).then(
      (address) => (image.src = address),
      (failure) => (image.alt = failure.message),
    );
    return image;
  };
  const root = byId("report");
  drawReport(root, run, [el("div", { class: "columns" }, plots.map(picture))]);
  root.prepend(el("p", { class: "muted" }, `Rules: ${rules}`));
  if (suggested_spread)
    root.querySelector("[aria-label='Suggested spread']").after(suggestionButton(suggested_spread));
  report.show(label);
}

function setRunning(running) {
  [byId("start").disabled, byId("stop").disabled, byId("progress").hidden] = [
    running,
    !running,
    !running,
  ];
}

async function watch(job) {
  try {
    for (; job.running; job = await get("simulate")) {
      setRunning(true);
      fill(byId("report"), job.so_far.length > 0 && drawHeadline(job.so_far));
      report.show(job.so_far.length > 0 ? job.label : null);
      if (job.done) byId("progress").value = job.done;
      else byId("progress").removeAttribute("value");
      byId("status").textContent = job.done ? "Playing…" : "Getting ready…";
      await sleep(250);
    }
  } finally {
    setRunning(false);
    if (job.running || job.failure) report.show(null);
    byId("status").textContent = job.stopped ? "Stopped" : job.sections ? "Finished" : "";
    if (job.label !== report.asked) fill(byId("status"));
  }
  if (job.failure && job.label === report.asked) throw new Error(job.failure);
  if (job.sections) show(job);
}

function tableChanged() {
  suitLimits(form.bet, mine);
  const counting = count.value !== null;
  byId("bet").hidden = counting;
  byId("spread").hidden = byId("spread-help").hidden = byId("counter").hidden = !counting;
  for (const field of byId("counter").querySelectorAll("input")) field.disabled = !counting;
  byId("no-own").hidden = Boolean(mine.chart);
  byId("use-own").hidden = !mine.chart;
  formChanged();
  report.check();
}

// What was said of the last run is not about this form.
function formChanged() {
  byId("example").hidden = true;
  fill(byId("error"));
  if (!byId("start").disabled) fill(byId("status"));
}

async function simulate() {
  byId("error").textContent = "";
  byId("start").disabled = true; // At once, since a double click is one run.
  await attempt(async () => watch(await post("simulate/start", await settings())));
  byId("start").disabled = false;
}

form.oninput = formChanged;
form.onsubmit = (event) => {
  event.preventDefault();
  simulate();
};
byId("stop").onclick = () => attempt(() => post("simulate/stop"));

listenForKeys();
await attempt(async () => {
  const isReturning = keepForm(form);
  mine = await myTable({ count: "hi-lo" });
  startFromMySpread(form.spread, mine);
  rulesButton(mine);
  count = await myCountField(byId("count"), mine, "Not counting");
  report = new Report(byId("report"), question, { outdated: OUTDATED });
  ownChartField(byId("own"), mine);
  mine.watch(tableChanged);
  const job = await get("simulate");
  if (job.running || job.sections || isReturning) return watch(job);
  byId("example").hidden = false;
  simulate();
});
