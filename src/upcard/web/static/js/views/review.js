// What the mistakes cost, and how much of the result was luck.

import { get, upload } from "../parts/api.js";
import { actionButton } from "../parts/buttons.js";
import { matchup } from "../parts/cards.js";
import { button, el, fill } from "../parts/dom.js";
import { drawHeadline, drawLegend, drawSection } from "../parts/draw-report.js";
import { fileButton } from "../parts/files.js";
import { grids, section } from "../parts/grids.js";
import { heading } from "../parts/heading.js";
import { Report } from "../parts/report.js";

const HEAT = {
  "heat-0": "Always right",
  "heat-1": "Mistakes",
  "heat-3": "The costliest",
  "heat-none": "Not met",
};

/** The answer stays out of sight until the hand has been tried again. @param {Py.review.Retry} mistake */
function mistakeItem(mistake) {
  const outcome = el("div", { class: "stack", tabindex: -1 });
  /** @param {string} [action] */
  function reveal(action) {
    const isRight = mistake.sound.some((it) => it === action);
    const mark = el(
      "b",
      { class: isRight ? "good" : "bad" },
      isRight ? "Right this time. " : "Not that either. ",
    );
    fill(
      outcome,
      el("p", {}, action && mark, mistake.answer),
      el("p", { class: "muted" }, mistake.reason),
    ).focus();
  }
  const tries = mistake.choices.map((choice) => actionButton(choice, reveal));
  for (const each of tries) each.ariaKeyShortcuts = null;
  const giveUp = button("Show the answer", () => reveal(), { class: "quiet" });
  fill(outcome, el("div", { class: "row" }, tries, giveUp));
  const words = el(
    "p",
    {},
    el("b", {}, `${mistake.question}. `),
    el("span", { class: "muted" }, mistake.price),
  );
  return el(
    "li",
    {},
    matchup(mistake.hand, [mistake.upcard]),
    el("div", { class: "stack" }, words, outcome),
  );
}

/**
 * @param {Py.summary.Heat} heat
 * @param {string} name
 */
function heatCell({ decisions, mistakes, level }, name) {
  const words = decisions ? `${mistakes} wrong of ${decisions}` : "not met";
  return el(
    "span",
    {
      class: `heat-${decisions ? level : "none"}`,
      role: "img",
      title: `${name}: ${words}`,
      "aria-label": words,
    },
    mistakes > 999 ? "1k+" : mistakes || "",
  );
}

/**
 * @param {Py.review.ReviewReport} review
 * @param {string} [saved] Which saved rounds it is of. A file's mistakes cannot be drilled.
 */
function drawReview(review, saved) {
  const faults = review.faults.map((fault) => el("p", { class: "alert" }, fault));
  const play = el("a", { href: "./" }, "Play a few");
  if (!review.rounds)
    return [faults, el("p", { class: "panel" }, "No rounds to review yet. ", play, " first.")];
  // A house game has no splits, so its pairs are left out.
  const met = Object.entries(review.heat_map).filter(
    ([name, cells]) =>
      review.numbers.unit === "chips" ||
      !name.startsWith("pair") ||
      cells.some((it) => it.decisions),
  );
  const insurance = el(
    "table",
    { class: "grid insurance" },
    el("caption", {}, "Insurance"),
    el(
      "tr",
      {},
      el("th", { scope: "row" }, "v A"),
      el("td", {}, heatCell(review.insurance, "Insurance")),
    ),
  );
  return [
    faults,
    el("p", { class: "muted" }, `Rules: ${review.rules}`),
    drawHeadline(review.headline),
    el("div", { class: "report-sections" }, review.sections.map(drawSection)),
    section(
      "Costliest mistakes",
      review.costliest.length
        ? [
            el(
              "div",
              { class: "row" },
              saved &&
                el(
                  "a",
                  { href: `drill.html?mistakes=${saved}`, class: "button primary" },
                  "Drill these mistakes",
                ),
              el("p", { class: "muted" }, "Try each one again before you look."),
            ),
            el("ol", { class: "mistakes" }, review.costliest.map(mistakeItem)),
          ]
        : el("p", {}, "None. Every decision was right."),
    ),
    section(
      "Where you go wrong",
      drawLegend(HEAT),
      el(
        "div",
        { class: "grids" },
        grids(review.upcards, Object.fromEntries(met), heatCell),
        review.insurance.decisions > 0 && insurance,
      ),
    ),
  ];
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function mount(root, signal) {
  const error = el("p", { class: "error", role: "alert" });
  const shown = el("div", { id: "review", class: "stack" });
  const pill = { class: "pill" };
  const sitting = button("Last sitting", () => open(sitting), pill);
  const all = button("All history", () => open(all), pill);
  const [fromFile, picker] = fileButton("A file…", ([file]) => open(fromFile, file), pill);
  const about = "What your mistakes cost, and how much of the result was luck.";
  root.append(heading("Review", about, sitting, all, fromFile, picker), error, shown);
  let opened = 0;
  const report = new Report(shown, () => opened, {
    signal,
    error,
    doing: "Going through the rounds…",
  });

  /**
   * @param {HTMLElement} scope
   * @param {File} [file]
   * @returns {Promise<void>}
   */
  function open(scope, file) {
    for (const each of [sitting, all, fromFile]) each.ariaPressed = String(each === scope);
    opened++;
    return report.update(
      (_, signal) =>
        file ? upload("review/file", file) : get("review", { everything: scope === all }, signal),
      (review) => fill(shown, drawReview(review, file ? "" : scope === all ? "all" : "last")),
    );
  }
  open(sitting);
}
