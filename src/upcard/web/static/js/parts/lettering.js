// The words that are printed on the felt, along arcs.

import { fill, svg } from "./dom.js";

const BETWEEN = " · ";
const LONGEST_ROW = 42; // Letters of small print that fit on an arc, in a phone's larger type.
const ROW_HEIGHT = 26;

let printings = 0; // A page may have several felts, and each needs arcs with ids of their own.

/** @param {number} depth */
const arc = (depth) => `M 10 ${depth - 34} Q 350 ${depth + 44} 690 ${depth - 34}`;

/**
 * An arc cuts off what it cannot hold, so the small print is broken between its rules.
 * @param {string} smallPrint
 */
function rowsOf(smallPrint) {
  const rows = [""];
  for (const rule of smallPrint.split(BETWEEN)) {
    const joined = [rows.at(-1), rule].filter(Boolean).join(BETWEEN);
    if (joined.length > LONGEST_ROW) rows.push(rule);
    else rows[rows.length - 1] = joined;
  }
  return rows;
}

/**
 * @param {SVGElement} root
 * @param {string[]} lines The headline, the dealer's rule and the small print.
 */
export function printLettering(root, lines) {
  const [headline, dealer, smallPrint] = lines;
  const arcs = `arcs-${++printings}`;
  const rows = rowsOf(smallPrint);
  const extra = (rows.length - 1) * ROW_HEIGHT;
  const printed = [
    { words: headline, kind: 0, depth: 34 },
    { words: dealer, kind: 1, depth: 64 },
    ...rows.map((words, row) => ({ words, kind: 2, depth: 104 + row * ROW_HEIGHT })),
  ];
  root.setAttribute("viewBox", `0 0 700 ${132 + extra}`);
  root.ariaLabel = lines.filter(Boolean).join(". ");
  fill(
    root,
    printed.map(({ words, kind, depth }, line) => [
      svg("path", { id: `${arcs}-${line}`, d: arc(depth) }),
      svg(
        "text",
        { class: `line-${kind}` },
        svg("textPath", { href: `#${arcs}-${line}`, startOffset: "50%" }, words),
      ),
    ]),
    smallPrint && [82, 115 + extra].map((depth) => svg("path", { class: "rule", d: arc(depth) })),
  );
}
