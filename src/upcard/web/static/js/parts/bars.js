// Figures with a bar beside each.

import { el } from "./dom.js";

function barTable(caption, bars, kind, scale) {
  const row = ({ label, value, text, best }) =>
    el(
      "tr",
      { class: best && "best" },
      el("th", { scope: "row" }, label, best && el("span", { class: "unseen" }, " (best)")),
      el(
        "td",
        { class: "track" },
        el("span", { class: value < 0 && "below", "--size": Math.abs(value) / scale }),
      ),
      el("td", {}, text),
    );
  return el(
    "table",
    { class: `bars ${kind}` },
    el("caption", {}, caption),
    el("tbody", {}, bars.map(row)),
  );
}

const largest = (bars) => Math.max(...bars.map((bar) => Math.abs(bar.value)));

const signedBars = (caption, bars) =>
  barTable(caption, bars, "signed", Math.max(largest(bars), 0.5));
export const actionBars = (bars) => signedBars("Average result, as a share of the bet", bars);
export const dealerBars = (bars) => barTable("How the dealer’s hand ends", bars, "", largest(bars));
