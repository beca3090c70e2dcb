// The player's own chart: taking it by file or pasted, and saying how it was read.

import { enquire } from "./api.js";
import { mine } from "./choices.js";
import { button, el, fill } from "./dom.js";
import { fileButton } from "./files.js";
import { keep, kept } from "./kept.js";
import { Report } from "./report.js";
import { attempt } from "./waiting.js";

const TOO_LARGE = 2_000_001; // Bytes: enough of a file for it to be refused as too large.

/** @param {File} file */
async function encoded(file) {
  const bytes = new Uint8Array(await file.slice(0, TOO_LARGE).arrayBuffer());
  const content = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return { name: file.name, content };
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @param {(reading: Py.own_files.OwnChartPage) => unknown} [more] What else the view shows of the chart.
 */
export function ownChartField(root, signal, more = () => null) {
  const error = el("p", { class: "error", role: "alert" });
  const pasted = el("textarea", { rows: 8, spellcheck: "false", wrap: "off" });
  const source = el("span", { class: "muted" });
  const found = el("div", { class: "stack own-chart" });

  /** A chart that cannot be read leaves the last in place. @type {(files: File[], text: string) => unknown} */
  const take = (files, text) =>
    attempt(
      async () => {
        await mine.change({ chart: { files: await Promise.all(files.map(encoded)), text } });
        pasting.hidden = true;
        keep("pasted chart", null);
      },
      error,
      "Reading your chart…",
    );
  const pasting = el(
    "div",
    { class: "stack", hidden: !kept("pasted chart") },
    el("label", { class: "stack muted" }, "The chart’s text, from a sheet or a web page", pasted),
    el(
      "p",
      {},
      button("Read it", () => take([], pasted.value), { class: "primary" }),
    ),
  );
  pasted.value = kept("pasted chart") ?? "";
  pasted.oninput = () => keep("pasted chart", pasted.value);
  const paste = button("Paste", () => {
    pasting.hidden = !pasting.hidden;
    pasted.focus();
  });
  const forget = button(
    "Forget my chart",
    () => attempt(() => mine.change({ chart: null }), error),
    {
      class: "quiet",
    },
  );
  const choose = fileButton("Choose a file", (files) => take(files, ""), { multiple: true });
  fill(root, el("div", { class: "row" }, choose, paste, source, forget), pasting, error, found);

  /** @param {Py.own_files.OwnChartPage | null} read */
  function draw(read) {
    if (!read) return fill(found);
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

  const doing = "Working out what your chart costs…";
  const report = new Report(found, () => [mine.rules, mine.chartMark], { signal, error, doing });
  mine.watch(() => {
    const { chart } = mine.stored;
    forget.hidden = !chart;
    fill(source, chart && (chart.files.map((file) => file.name).join(", ") || "Pasted text"));
    pasted.value ||= chart?.text ?? "";
    report.update(
      async (_, signal) => chart && enquire("edge/chart", { rules: mine.rules, ...chart }, signal),
      draw,
    );
  }, signal);
}

/**
 * The same in a form, with a box by which to play basic strategy after all. Call it before `keepForm`.
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function ownChartChoice(root, signal) {
  const tick = el("input", { name: "use_own", type: "checkbox", checked: true });
  const use = el("label", { class: "check" }, tick, "Play by my own chart");
  const offer = el("p", { class: "muted" }, "My own chart, instead of basic strategy:");
  const field = el("div", { class: "stack" });
  fill(root, use, offer, field);
  ownChartField(field, signal);
  mine.watch(() => {
    use.hidden = !mine.stored.chart;
    offer.hidden = !use.hidden;
  }, signal);
  return {
    mark: () => tick.checked && mine.chartMark,
    read: () => (tick.checked ? mine.ownChart() : null),
  };
}
