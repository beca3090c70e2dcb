// Tables side by side. The server words the answer; this only lays it out.

import { attempt, get, post } from "./parts/api.js";
import { listenForKeys } from "./parts/buttons.js";
import { byId, el, fill } from "./parts/dom.js";
import { drawReport } from "./parts/draw-report.js";
import { section } from "./parts/grids.js";
import { keepForm, setField } from "./parts/kept.js";
import { myCountField, rulesButton, startFromMySpread } from "./parts/my-table-fields.js";
import { myTable } from "./parts/my-table.js";
import { Report } from "./parts/report.js";
import { openRulesDialog } from "./parts/rules-dialog.js";

/** @typedef {{ label: string, value: number, text: string, best: boolean }} Bar */
/** @typedef {{ title: string, bars: Bar[] }} Plot */

/**
 * The reply to POST compare.
 * @typedef {object} Compared
 * @property {import("./parts/draw-report.js").Report} report
 * @property {Plot[]} plots
 * @property {number} best
 */

const EXAMPLES = ["strip", "vegas"];
const MOST_RIVALS = 7;
const OUTDATED = "Press Compare for these tables.";

const form = /** @type {HTMLFormElement} */ (byId("tables"));
const root = /** @type {HTMLElement} */ (byId("report"));
/** @type {import("./parts/my-table.js").MyTable} */
let mine;
/** @type {{ value: string | null }} */
let count;
/** @type {Report<ReturnType<typeof question>>} */
let report;

/** @param {number} place */
function rival(place) {
  const name = `Table ${place + 2}`;
  const input = document.createElement("input");
  Object.assign(input, { name: `rival${place}`, maxLength: 1000, spellcheck: false });
  Object.assign(input, { defaultValue: EXAMPLES[place] ?? "", placeholder: "Another table" });
  input.setAttribute("aria-label", name);

  /** @param {{ rules: string }} chosen */
  const choose = ({ rules }) => {
    setField(input, rules);
    compare();
  };
  const edit = async () => {
    const table = await get("rules", { rules: input.value || mine.rules }).catch(() => mine.table);
    await openRulesDialog(table, { seating: false, choose });
  };
  const button = el(
    "button",
    {
      type: "button",
      class: "quiet",
      "aria-label": `Choose ${name}`,
      onclick: () => attempt(edit),
    },
    "Choose",
  );
  return { input, row: el("div", { class: "rival" }, input, button) };
}

const rivals = Array.from({ length: MOST_RIVALS }, (_, place) => rival(place));
const filled = () => rivals.map(({ input }) => input).filter((input) => input.value.trim());

/** There is always one blank line for the next table. */
function showRivals() {
  const used = rivals.map(({ input }) => input.value.trim() !== "").lastIndexOf(true);
  rivals.forEach(({ input, row }, place) => {
    row.toggleAttribute("hidden", place > used + 1 && input !== document.activeElement);
  });
}

/** Those that are not my table over again. */
const others = () => filled().filter((input) => input.value.trim() !== mine.typed);

function question() {
  const typed = new FormData(form);
  const field = (/** @type {string} */ name) => String(typed.get(name)).trim() || null;
  const counter = {
    spread: field("spread"),
    bankroll: field("bankroll"),
  };
  return {
    player: mine.counter,
    chart: mine.chart?.given,
    tables: [mine.typed, ...others().map((input) => input.value)],
    rounds: field("rounds"),
    rounds_per_hour: field("rounds_per_hour"),
    ...(count.value ? counter : { bet: field("bet") }),
  };
}

/** Losses reach left from zero and wins right, on one scale. @param {Plot} plot */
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

/** The best table becomes mine, and mine takes its line. @param {HTMLInputElement} input */
async function adopt(input) {
  const [before, rules] = [mine.typed, input.value];
  setField(input, before);
  await mine.change({ table: { rules } });
}

/** @param {Compared} found */
function show({ report: told, plots, best }) {
  const winner = others()[best - 1];
  const extras = [el("div", { class: "columns" }, plots.map(barPlot))];
  if (winner) {
    const onclick = () => attempt(() => adopt(winner));
    extras.unshift(el("p", {}, el("button", { onclick }, "Make it my table")));
  }
  drawReport(root, told, extras);
}

/** @param {ReturnType<typeof question>} asked The chart is only named in it. */
async function answer(asked) {
  const { table, player } = await mine.whole();
  // The others are compared at my table's pace, but each has limits of its own.
  const pace = { others: table.others, rounds_per_hour: table.rounds_per_hour };
  return post("compare", { ...asked, table: pace, player, chart: null });
}

const compare = () => report.update(answer, show);

function tableChanged() {
  const counting = count.value !== null;
  byId("bet")?.toggleAttribute("hidden", counting);
  for (const label of form.querySelectorAll("#spread, .counters"))
    label.toggleAttribute("hidden", !counting);
  compare();
}

fill(
  byId("rivals"),
  rivals.map(({ row }) => row),
);
keepForm(form);
showRivals();
form.oninput = showRivals;
form.onsubmit = async (event) => {
  event.preventDefault();
  if (!report) return;
  await compare();
  root.firstElementChild?.scrollIntoView({ block: "nearest" });
};

listenForKeys();
await attempt(async () => {
  mine = await myTable();
  startFromMySpread(form.spread, mine);
  rulesButton(mine);
  count = await myCountField(/** @type {HTMLElement} */ (byId("count")), mine, "Not counting");
  report = new Report(root, question, { outdated: OUTDATED });
  mine.watch(tableChanged);
});
