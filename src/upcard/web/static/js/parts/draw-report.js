// Any use's report, on a page. The server words it; this lays it out.

import { el, fill } from "./dom.js";

/** @typedef {{ text: string, share: number, tone: string }} Bar */
/** @typedef {{ title: string, headers: string[], rows: (string | Bar)[][], lines: string[] }} Section */

/**
 * @typedef {object} Report
 * @property {Record<string, any>} numbers
 * @property {string} rules
 * @property {Section[]} readings
 * @property {string} answer
 * @property {string[]} warnings
 * @property {[string, string][]} headline
 * @property {Section[]} sections
 * @property {string[]} notes
 */

const WIDE = 4; // A table of more columns than this takes the page's whole width.

/** @param {string | Bar} cell */
const content = (cell) =>
  typeof cell === "string"
    ? cell
    : el("span", { class: `band ${cell.tone}`, "--share": cell.share }, cell.text);

/**
 * Bars are cells of a table too, so that they read aloud as well as they look.
 * @param {Section} section
 */
function table({ headers, rows }) {
  const hasBars = rows.some((row) => row.some((cell) => typeof cell !== "string"));
  const kind = hasBars ? "bands" : headers.length ? "" : "words";
  const heads = headers.map((header) => el("th", { scope: "col" }, header));
  const body = rows.map(([name, ...cells]) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, content(name)),
      cells.map((cell) => el("td", {}, content(cell))),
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
  const { title, headers, rows, lines } = section;
  // A table that scrolls sideways must be reachable by keyboard.
  const scroller = { class: "scrolls", tabindex: 0, role: "group", "aria-label": title || "Table" };
  return el(
    "section",
    { class: `panel stack ${headers.length > WIDE ? "wide" : ""}` },
    title && el("h2", {}, title),
    rows.length > 0 && el("div", scroller, table(section)),
    paragraphs(lines, rows.length ? "muted" : ""),
  );
}

/** @param {[string, string][]} figures */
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
 * @param {Report} report
 * @param {Node[]} [extras] What only this page has, such as a button. It follows the headline.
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
