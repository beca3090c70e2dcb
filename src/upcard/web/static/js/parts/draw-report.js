// Any use's report, on a page. The server words it; this lays it out.

import { el, fill } from "./dom.js";
import { plot } from "./plot.js";

/** @typedef {Py.report.Section} Section */
/** @typedef {Section["rows"][number][number]} Cell */

const PLOT_KEY = {
  "result-line": "Result",
  "expected-line": "Expected",
  band: "Luck’s usual range",
};
const WIDE = 4; // A table of more columns than this takes the page's whole width.

/** @param {Cell} cell */
function content(cell) {
  if (typeof cell === "string") return cell;
  if ("style" in cell) return el("span", { class: `marked ${cell.style}` }, cell.text);
  return el("span", { class: `band ${cell.tone}`, "--share": cell.share }, cell.text);
}

/** @param {Record<string, string>} entries Each swatch's class, and what it means. */
export const drawLegend = (entries) =>
  el(
    "ul",
    { class: "legend row muted" },
    Object.entries(entries).map(([look, words]) =>
      el("li", {}, el("span", { class: `swatch ${look}` }), words),
    ),
  );

/**
 * Bars are cells of a table too, so that they read aloud as well as they look.
 * @param {Section} section
 */
function table({ headers, rows, words }) {
  const hasBars = rows.some((row) =>
    row.some((cell) => typeof cell !== "string" && "share" in cell),
  );
  const kind = hasBars ? "bands" : headers.length || words ? "" : "words";
  const look = (/** @type {number} */ column) => (words?.includes(column) ? "in-words" : null);
  const heads = headers.map((header, at) => el("th", { scope: "col", class: look(at) }, header));
  const body = rows.map(([name, ...cells]) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, content(name)),
      cells.map((cell, at) => el("td", { class: look(at + 1) }, content(cell))),
    ),
  );
  return el(
    "table",
    { class: `figures ${kind}` },
    headers.some(Boolean) && el("thead", {}, el("tr", {}, heads)),
    el("tbody", {}, body),
  );
}

/**
 * @param {string[]} lines
 * @param {string} kind
 */
const paragraphs = (lines, kind) => lines.map((line) => el("p", { class: kind }, line));

/** @param {Section} section */
export function drawSection(section) {
  const { title, headers, rows, lines, path } = section;
  // A table that scrolls sideways must be reachable by keyboard.
  const scroller = { class: "scrolls", tabindex: 0, role: "group", "aria-label": title || "Table" };
  return el(
    "section",
    { class: `panel stack ${headers.length > WIDE ? "wide" : ""}` },
    title && el("h2", {}, title),
    rows.length > 0 && el("div", scroller, table(section)),
    path.length > 0 && [plot(path), drawLegend(PLOT_KEY)],
    paragraphs(lines, rows.length ? "muted" : ""),
  );
}

/** @param {string[][]} figures */
export const drawHeadline = (figures) =>
  el(
    "dl",
    { class: "tiles" },
    figures.map(([name, figure]) =>
      el("div", { class: "panel" }, el("dt", {}, name), el("dd", {}, figure)),
    ),
  );

/**
 * @param {HTMLElement} root
 * @param {Py.report.Report} report
 * @param {unknown[]} [extras] What only this view has, such as a button. It follows the headline.
 */
export function drawReport(root, report, extras = []) {
  const { answer, warnings, headline, sections, readings, notes } = report;
  const read = readings.map(({ title, lines }) =>
    title
      ? el("details", {}, el("summary", {}, title), paragraphs(lines, "muted"))
      : el("p", { class: "muted" }, lines.join(" ")),
  );
  fill(
    root,
    answer && el("p", { class: headline.length ? "" : "panel verdict" }, answer),
    paragraphs(warnings, "panel warning"),
    headline.length > 0 && drawHeadline(headline),
    extras,
    el("div", { class: "report-sections" }, sections.map(drawSection)),
    read,
    paragraphs(notes, "muted"),
  );
}
