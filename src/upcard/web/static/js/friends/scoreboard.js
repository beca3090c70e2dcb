// Chips, and beside them what each player's mistakes cost, so that skill shows through luck.

import { el } from "../parts/dom.js";

/** @param {Py.shared_screen.MatchWords} match */
export const winners = ({ title, winners }) => [
  el("h2", {}, title),
  el(
    "dl",
    {},
    Object.entries(winners).map(([prize, names]) =>
      el("div", {}, el("dt", {}, prize), el("dd", {}, names)),
    ),
  ),
];

/**
 * @param {Py.shared_screen.Common} common
 * @param {number} [own] The number of the guest who is looking.
 */
export function scoreboard({ rows, match, table }, own) {
  const players = rows.filter((row) => row.is_seated || row.rounds);
  const watchers = rows.filter((row) => !players.includes(row)).map((row) => row.name);
  const titles = ["Player", table.has_chips ? "Chips" : "Won–lost–drawn", "Mistakes cost"];

  /** @param {Py.shared_screen.Row} row */
  const line = (row) =>
    el(
      "tr",
      { class: row.number === own && "me" },
      el("th", { scope: "row" }, el("bdi", {}, row.name), el("small", {}, row.doing)),
      el(
        "td",
        {},
        row.standing,
        el("small", { class: { "+": "good", "−": "bad" }[row.net[0]] }, row.rounds > 0 && row.net),
      ),
      el("td", {}, row.rounds ? row.cost : "–", el("small", {}, row.rounds > 0 && row.cost_share)),
    );

  return [
    el(
      "table",
      {},
      el("thead", {}, el("tr", {}, ...titles.map((title) => el("th", { scope: "col" }, title)))),
      el("tbody", {}, players.map(line)),
    ),
    watchers.length > 0 && el("p", { class: "muted" }, `Watching: ${watchers.join(", ")}`),
    match && !match.is_on && el("div", { class: "last-match" }, winners(match)),
  ];
}
