// The review page.

import { attempt, get, upload } from "./parts/api.js";
import { actionButton } from "./parts/buttons.js";
import { matchup } from "./parts/cards.js";
import { byId, el, fill, newestOnly } from "./parts/dom.js";
import { drawHeadline, drawLegend, drawSection } from "./parts/draw-report.js";
import { grids, section } from "./parts/grids.js";

const begin = newestOnly();

// The answer stays out of sight until the hand has been tried again, or the player gives up.
function mistakeItem(mistake) {
  const outcome = el("div", { class: "stack", tabindex: -1 });
  function reveal(action) {
    const right = mistake.sound.includes(action);
    const mark =
      action &&
      el("b", { class: right ? "good" : "bad" }, right ? "Right this time. " : "Not that either. ");
    fill(
      outcome,
      el("p", {}, mark, mistake.answer),
      el("p", { class: "muted" }, mistake.reason),
    ).focus();
  }
  const giveUp = el("button", { class: "quiet", onclick: () => reveal(null) }, "Show the answer");
  const tries = mistake.choices.map((choice) => actionButton(choice, reveal));
  for (const button of tries) button.ariaKeyShortcuts = null;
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

function heatCell({ decisions, mistakes, level }, name) {
  const words = decisions ? `${mistakes} wrong of ${decisions}` : "not met";
  const mark = mistakes > 999 ? "1k+" : mistakes ? String(mistakes) : "";
  return el(
    "span",
    {
      class: `heat-${decisions ? level : "none"}`,
      role: "img",
      title: `${name}: ${words}`,
      "aria-label": words,
    },
    mark,
  );
}

const insuranceGrid = (heat) =>
  el(
    "table",
    { class: "grid insurance" },
    el("caption", {}, "Insurance"),
    el("tr", {}, el("th", { scope: "row" }, "v A"), el("td", {}, heatCell(heat, "Insurance"))),
  );

function show(review) {
  const faults = review.faults.map((fault) => el("p", { class: "alert" }, fault));
  if (!review.rounds)
    return fill(
      byId("review"),
      faults,
      el(
        "p",
        { class: "panel" },
        "No rounds to review yet. ",
        el("a", { href: "./" }, "Play a few"),
        " first.",
      ),
    );
  const met = Object.fromEntries(
    Object.entries(review.heat_map).filter(
      ([name, cells]) =>
        review.numbers.unit === "chips" ||
        !name.startsWith("pair") ||
        cells.some((cell) => cell.decisions),
    ),
  );
  fill(
    byId("review"),
    faults,
    el("p", { class: "muted" }, `Rules: ${review.rules}`),
    drawHeadline(review.headline),
    el("div", { class: "report-sections" }, review.sections.map(drawSection)),
    section(
      "Costliest mistakes",
      review.costliest.length
        ? [
            el("p", { class: "muted" }, "Try each one again before you look."),
            el("ol", { class: "mistakes" }, review.costliest.map(mistakeItem)),
          ]
        : el("p", {}, "None. Every decision was right."),
    ),
    section(
      "Where you go wrong",
      drawLegend({
        "heat-0": "Always right",
        "heat-1": "Mistakes",
        "heat-3": "The costliest",
        "heat-none": "Not met",
      }),
      el(
        "div",
        { class: "grids" },
        grids(review.upcards, met, heatCell),
        review.insurance.decisions > 0 && insuranceGrid(review.insurance),
      ),
    ),
  );
}

async function open(scope, ask) {
  const isNewest = begin();
  for (const button of byId("scopes").querySelectorAll("button"))
    button.ariaPressed = button.dataset.scope === scope;
  fill(byId("review"), el("p", { class: "muted" }, "Going through the rounds…"));
  const done = await attempt(async () => {
    const review = await ask();
    if (isNewest()) show(review);
  });
  if (!done && isNewest()) fill(byId("review"));
}

const openSaved = (scope) => open(scope, () => get("review", { everything: scope === "all" }));

byId("scopes").onclick = ({
  target: {
    dataset: { scope },
  },
}) => {
  if (scope === "file") byId("file").click();
  else if (scope) openSaved(scope);
};
byId("file").onchange = ({ target }) => {
  const [file] = target.files;
  if (file) open("file", () => upload("review/file", file));
  target.value = "";
};
openSaved("sitting");
