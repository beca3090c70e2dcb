// The drill page. An answer brings the next question at once, so keys alone will do.

import { attempt, get, post } from "./parts/api.js";
import { actionButton, holdFocus, listenForKeys } from "./parts/buttons.js";
import { cardElement, matchup, preload } from "./parts/cards.js";
import { byId, el, fill, newestOnly, sleep } from "./parts/dom.js";
import { Felt, trayElement } from "./parts/felt.js";
import { keepForm } from "./parts/kept.js";
import { myCountField, rulesButton } from "./parts/my-table-fields.js";
import { myTable } from "./parts/my-table.js";

const setup = byId("setup");
const felt = new Felt(byId("felt"));
const begin = newestOnly();
let mine, countingKinds, question;
let answering = false;

async function start() {
  const isNewest = begin();
  const kind = setup.kind.value;
  const counting = countingKinds.includes(kind);
  byId("count").hidden = !counting;
  byId("speed").hidden = kind !== "running";
  byId("drill").hidden = true;
  fill(byId("feedback"));
  await attempt(async () => {
    const { rules, reason } = await get("drill/table", { rules: mine.rules, kind });
    if (!isNewest()) return;
    byId("other-table").hidden = !reason;
    byId("why-other").textContent = reason;
    byId("take-table").onclick = () => attempt(() => mine.change({ table: { rules } }));
    // The count rests at a table with no shoe, but this drill has one.
    const { player: own } = await mine.whole();
    const counter = mine.table.why_not_count ? mine.choices.player : own;
    const player = { ...(counting && counter), chart: own.chart };
    const first = await post("drill/start", { rules, kind, player });
    if (isNewest()) await show(first);
  });
}

async function answer(text) {
  if (answering) return;
  answering = true;
  const restoreFocus = holdFocus(byId("controls"));
  const { drill, asked, scene } = question;
  await attempt(async () => {
    const next = await post("drill/answer", { drill, asked, text }).catch(catchUp);
    if (!next || question.drill !== drill) return;
    const { right, headline, reason } = next.feedback;
    const words = el(
      "div",
      {},
      el("p", { class: right ? "good" : "bad" }, el("b", {}, headline)),
      el("p", {}, reason),
    );
    fill(
      byId("feedback"),
      scene && matchup(scene.seats[0].hands.find((hand) => hand.active).hand, scene.dealer.hand),
      words,
    );
    await show(next);
  });
  answering = false;
  restoreFocus();
}

// An answer is also refused when Upcard has been restarted, or when its last reply was lost.
async function catchUp(refusal) {
  const { drill, asked } = question;
  const open = (await get("drill/question", { drill })).question;
  if (question.drill !== drill) return;
  if (open?.asked === asked) throw refusal;
  await (open ? show(open) : start());
  fill(byId("feedback"), el("p", {}, "That question had closed, so here is the next."));
}

async function show(next) {
  const { scene, cards, tray, prompt } = next;
  const hand = scene?.seats[0].hands.flatMap((held) => held.hand) ?? [];
  await preload([...cards, ...hand, ...(scene?.dealer.hand ?? [])]);
  question = next;
  byId("drill").hidden = false;
  byId("score").textContent = next.score;
  byId("unsaved").textContent = next.unsaved;
  byId("unsaved").hidden = !next.unsaved;
  [byId("felt").hidden, byId("stage").hidden, byId("number").hidden] = [
    !scene,
    Boolean(scene),
    true,
  ];
  fill(
    byId("controls"),
    next.buttons.map((choice) => actionButton(choice, answer)),
  );
  if (scene) {
    felt.show({ scene });
    fill(byId("prompt"), `${scene.message.replace(/([^?])$/, "$1.")} ${prompt}`);
  } else if (cards.length) {
    fill(byId("stage"), cardElement({ code: "back", name: "" }));
    fill(byId("prompt"), next.opening);
    fill(
      byId("controls"),
      actionButton({ action: "primary", label: "Start", key: "Enter", legal: true }, () =>
        flash(next),
      ),
    );
  } else {
    const picture =
      tray &&
      Object.assign(trayElement(tray[0] / tray[1]), {
        role: "img",
        ariaLabel: `The discard tray, ${Math.round((100 * tray[0]) / tray[1])}% full`,
      });
    const [first, ...rest] = prompt.split(". ");
    fill(
      byId("stage"),
      picture || el("p", { class: "sum" }, first),
      tray && el("p", { class: "name" }, "The discards. A full tray would hold the whole shoe"),
    );
    askForNumber(rest[0] ?? first);
  }
}

async function flash(flashed) {
  const isNewest = begin();
  fill(byId("controls"));
  fill(byId("feedback"));
  for (const [position, card] of flashed.cards.entries()) {
    const element = cardElement(card);
    element.style.rotate = position % 2 ? "3deg" : "-3deg"; // So that an equal card looks new.
    fill(byId("stage"), element);
    fill(byId("prompt"), el("span", { class: "unseen" }, card.name));
    await sleep(1000 / setup.speed.value);
    if (!isNewest()) return;
  }
  fill(byId("stage"), el("p", { class: "sum" }, "?"));
  askForNumber(flashed.prompt);
}

function askForNumber(prompt) {
  fill(byId("prompt"), prompt);
  byId("number").hidden = false;
  byId("answer").value = "";
  if (!setup.querySelector(":focus-visible")) byId("answer").focus();
}

byId("number").onsubmit = (event) => {
  event.preventDefault();
  answer(byId("answer").value);
};
setup.onsubmit = (event) => event.preventDefault();
setup.kind.onchange = start;
// After a choice by mouse the keys should answer, not change the choice.
let byPointer = false;
setup.addEventListener("pointerdown", () => (byPointer = true));
setup.addEventListener("keydown", () => (byPointer = false));
setup.addEventListener("change", (event) => byPointer && event.target.blur());

listenForKeys();
await attempt(async () => {
  countingKinds = await get("drill/counting");
  keepForm(setup);
  mine = await myTable();
  rulesButton(mine);
  await myCountField(byId("count"), mine, undefined, { spread: true });
  mine.watch(start);
});
