// The calculator.

import { attempt, get } from "./parts/api.js";
import { listenForKeys } from "./parts/buttons.js";
import { matchup } from "./parts/cards.js";
import { byId, el, fill } from "./parts/dom.js";
import { drawSection } from "./parts/draw-report.js";
import { keepForm, setField } from "./parts/kept.js";
import { rulesButton } from "./parts/my-table-fields.js";
import { myTable } from "./parts/my-table.js";
import { Report } from "./parts/report.js";
import { sideBetOdds } from "./parts/side-bet-odds.js";

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10"];

const form = byId("question");
let rules, target;
const report = new Report(byId("answer"), () => ({
  rules,
  ...Object.fromEntries(new FormData(form)),
}));
keepForm(form);
let isExample = form.hand.value === form.hand.defaultValue;

function calculate() {
  if (!rules) return;
  const isWhole = ({ hand, up }) => hand.trim() && up.trim();
  report.update(async (question) => isWhole(question) && get("odds", question), show);
}

function show(odds) {
  if (!odds)
    return fill(
      byId("answer"),
      el("p", { class: "muted" }, "Name your cards and the dealer’s upcard."),
    );
  fill(
    byId("answer"),
    matchup(odds.hand, [odds.upcard]),
    el("h2", {}, odds.answer),
    odds.sections.map(drawSection),
  );
}

function aimAt(input) {
  target = input;
  byId("pad-label").textContent =
    `Pick for: ${input.labels[0].firstChild.textContent.toLowerCase()}`;
}

function enter(rank) {
  const replaces = !rank || target === form.up || (target === form.hand && isExample);
  setField(target, replaces ? rank : `${target.value} ${rank}`.trim());
}

fill(
  byId("pad"),
  RANKS.map((rank) => el("button", { type: "button", onclick: () => enter(rank) }, rank)),
  el("button", { type: "button", class: "quiet clear", onclick: () => enter("") }, "Clear"),
);
form.oninput = calculate;
form.hand.addEventListener("input", () => (isExample = false));
form.onsubmit = (event) => event.preventDefault();
for (const input of form.querySelectorAll("input")) input.onfocus = () => aimAt(input);
aimAt(form.hand);

listenForKeys();
await attempt(async () => {
  const mine = await myTable();
  rulesButton(mine);
  const priceSideBet = sideBetOdds(byId("side-bets"), () => rules);
  mine.watch(() => {
    rules = mine.rules;
    calculate();
    priceSideBet();
  });
});
