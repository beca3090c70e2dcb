// The player's own chart: taking it by file or pasted, and saying how it was read.

import { attempt, post } from "./api.js";
import { el, fill } from "./dom.js";
import { Report } from "./report.js";

/**
 * It is kept as it was given, since some codes mean one play at one table and another at the next.
 * @typedef {object} GivenChart
 * @property {{ name: string, content: string }[]} files In Base64.
 * @property {string} text
 */

/**
 * The reply to POST edge/chart.
 * @typedef {object} Reading
 * @property {string[]} reading
 * @property {string[]} warnings
 * @property {string} verdict
 * @property {string} edge
 * @property {string} basic_edge
 * @property {string[]} upcards
 * @property {Record<string, { code: string, action: string, play: string }[]>} rows
 * @property {string[]} charlie_plays
 * @property {Record<"hand" | "upcard" | "name" | "play" | "basic_play" | "cost", string>[]} costly
 * @property {string} csv
 * @property {string} chart As a `player` has it.
 */

const TOO_LARGE = 2_000_001; // Bytes: enough of a file for it to be refused as too large.

/**
 * @param {GivenChart} chart
 * @param {string} rules
 * @returns {Promise<Reading>}
 */
export const readOwnChart = ({ files, text }, rules) => post("edge/chart", { rules, files, text });

/** @param {File} file */
async function encoded(file) {
  const bytes = new Uint8Array(await file.slice(0, TOO_LARGE).arrayBuffer());
  const content = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return { name: file.name, content };
}

/**
 * @param {HTMLElement} root
 * @param {import("./my-table.js").MyTable} mine
 * @param {(reading: Reading) => unknown} [more] What else the page shows of the chart.
 */
export function ownChartField(root, mine, more = () => null) {
  const error = el("p", { class: "error", role: "alert" });
  const picker = el("input", { type: "file", multiple: true, hidden: true, onchange: takeFiles });
  const pasted = el("textarea", { rows: 8, spellcheck: "false", wrap: "off" });
  /** @type {(words: string, onclick: () => unknown, style?: string) => HTMLElement} */
  const button = (words, onclick, style) =>
    el("button", { type: "button", class: style, onclick }, words);
  const pasting = el(
    "div",
    { class: "stack", hidden: true },
    el("label", { class: "stack muted" }, "The chart’s text, from a sheet or a web page", pasted),
    el(
      "p",
      {},
      button("Read it", () => take(async () => ({ files: [], text: pasted.value })), "primary"),
    ),
  );
  const forget = button(
    "Forget my chart",
    () => attempt(() => mine.change({ chart: null }), error),
    "quiet",
  );
  const source = el("span", { class: "muted" });
  const found = el("div", { class: "stack own-chart" });
  const choose = button("Choose a file", () => picker.click());
  const paste = button("Paste", () => {
    pasting.hidden = !pasting.hidden;
    pasted.focus();
  });
  fill(root, el("div", { class: "row" }, choose, paste, source, forget), picker, pasting);
  root.append(error, found);

  /**
   * A chart that cannot be read leaves the last one in place.
   * @param {() => Promise<GivenChart>} contents
   */
  function take(contents) {
    return attempt(async () => {
      const chart = await contents();
      await mine.change({ chart });
      pasting.hidden = true;
    }, error);
  }

  async function takeFiles() {
    const files = [...picker.files];
    await take(async () => ({ files: await Promise.all(files.map(encoded)), text: "" }));
    picker.value = ""; // Or the same file, once corrected, would not count as a change.
  }

  /** @param {Reading | null} read */
  function draw(read) {
    if (!read) return void fill(found);
    if (read.warnings.length) root.closest("details")?.setAttribute("open", "");
    const lines = read.reading.map((line) => el("li", {}, line));
    fill(
      found,
      el("h3", { role: "status" }, read.verdict),
      el(
        "p",
        {},
        `House edge ${read.edge} with your chart, ${read.basic_edge} with basic strategy.`,
      ),
      read.warnings.map((warning) => el("p", { class: "panel warning" }, warning)),
      el("ul", { class: "muted reading", "aria-label": "How it was read" }, lines),
      more(read),
    );
  }

  const report = new Report(found, () => [mine.rules, mine.chart?.given], { error });
  mine.watch(() => {
    const { chart, rules } = mine;
    forget.hidden = !chart;
    fill(source, chart && (chart.files.map((file) => file.name).join(", ") || "Pasted text"));
    pasted.value ||= chart?.text ?? "";
    report.update(async () => chart && readOwnChart(chart, rules), draw);
  });
}
