// The tables of a chart: hard totals, soft totals, pairs, and any rows that only some games have.

import { el } from "./dom.js";

const TITLES = { hard: "Hard totals", soft: "Soft totals", pair: "Pairs", other: "Other hands" };
const kindOf = (name) => name.match(/^(\w+) \w+$/)?.[1] ?? "other";

// `rows` maps names such as "hard 16" to ten cells; `draw` makes the content of one.
export function grids(upcards, rows, draw) {
  return Object.entries(TITLES).map(([kind, title]) => {
    const own = Object.entries(rows).filter(([name]) => kindOf(name) === kind);
    const label = (name) =>
      Array(kind === "pair" ? 2 : 1)
        .fill(kind === "other" ? name : name.split(" ")[1])
        .join(",");
    const head = el(
      "tr",
      {},
      el("th", { scope: "col" }, el("span", { class: "unseen" }, "Hand")),
      upcards.map((up) => el("th", { scope: "col" }, up)),
    );
    const body = own.map(([name, cells]) =>
      el(
        "tr",
        {},
        el("th", { scope: "row" }, label(name)),
        cells.map((cell, n) => el("td", {}, draw(cell, `${name} v ${upcards[n]}`))),
      ),
    );
    return (
      own.length > 0 &&
      el(
        "table",
        { class: { hard: "grid tall", other: "grid wordy" }[kind] ?? "grid" },
        el("caption", {}, title),
        el("thead", {}, head),
        el("tbody", {}, body),
      )
    );
  });
}

export const figureTable = (headers, rows) =>
  el(
    "table",
    { class: "figures" },
    headers.some(Boolean) &&
      el(
        "thead",
        {},
        el(
          "tr",
          {},
          headers.map((header) => el("th", { scope: "col" }, header)),
        ),
      ),
    el(
      "tbody",
      {},
      rows.map(([first, ...rest]) =>
        el(
          "tr",
          {},
          el("th", { scope: "row" }, first),
          rest.map((cell) => el("td", {}, cell)),
        ),
      ),
    ),
  );

export const tiles = (pairs) =>
  el(
    "dl",
    { class: "tiles" },
    pairs.map(([name, figure]) =>
      el("div", { class: "panel" }, el("dt", {}, name), el("dd", {}, figure)),
    ),
  );

export const section = (title, ...children) =>
  el("section", { class: "panel stack" }, el("h2", {}, title), ...children);
