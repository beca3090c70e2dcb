// Drills. A right answer brings the next question at once; a wrong one waits to be read.

import { get, post } from "../parts/api.js";
import { actionButton, holdFocus } from "../parts/buttons.js";
import { FACE_DOWN, cardElement, preload } from "../parts/cards.js";
import { mine } from "../parts/choices.js";
import { countingButton } from "../parts/counting.js";
import { el, fill, markup, newestOnly, partsOf, sleep, tell } from "../parts/dom.js";
import { Felt, discards } from "../parts/felt.js";
import { headingWithTable } from "../parts/heading.js";
import { keepForm } from "../parts/kept.js";
import { sound } from "../parts/sound.js";
import { attempt } from "../parts/waiting.js";

/** @typedef {Py.drill.DrillPage} Question */

const setupMarkup = () => markup`
  <form id="setup" class="contents">
    <select name="kind" aria-label="Practise">
      <option value="all">All hands</option>
      <option value="hard">Hard totals</option>
      <option value="soft">Soft totals</option>
      <option value="pairs">Pairs</option>
      <optgroup id="counting-kinds" label="Counting">
        <option value="running">Running count</option>
        <option value="decks">Decks left</option>
        <option value="true">True count</option>
        <option value="index">Index plays</option>
        <option value="bets">Bets</option>
      </optgroup>
    </select>
    <select id="speed" name="speed" aria-label="Cards a second" hidden>
      <option value="0.5">1 card in 2 seconds</option>
      <option value="1" selected>1 card a second</option>
      <option value="1.5">1.5 cards a second</option>
      <option value="2">2 cards a second</option>
      <option value="3">3 cards a second</option>
      <option value="4">4 cards a second</option>
    </select>
  </form>`;

const viewMarkup = () => markup`
  <p id="unsaved" class="alert" role="alert" hidden></p>
  <p id="other-table" class="muted" hidden></p>
  <div class="table-room">
    <div id="felt"></div>
    <div id="stage" class="felt stage" hidden></div>
  </div>
  <section class="dock coached" aria-label="Question">
    <div class="words">
      <div id="feedback" class="advice" role="status"></div>
      <p id="prompt" class="message" role="status"></p>
      <p id="error" class="error" role="alert"></p>
    </div>
    <div class="controls"><div id="controls" class="actions"></div></div>
    <form id="number" class="row" hidden>
      <input id="answer" class="short" aria-labelledby="prompt" autocomplete="off" maxlength="10">
      <button class="primary">Answer</button>
    </form>
    <p id="score" class="muted"></p>
  </section>`;

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function mount(root, signal) {
  root.classList.add("fills");
  root.append(viewMarkup());
  const $ = partsOf(root);
  const about = "Your own mistakes come first. What you miss comes back sooner.";
  const counter = countingButton($("error"), signal);
  root.prepend(headingWithTable("Drill", about, signal, setupMarkup(), counter));
  const [setup, countingKinds] = [$("setup", "form"), $("counting-kinds")];
  const felt = new Felt($("felt"), { signal });
  const begin = newestOnly();
  signal.addEventListener("abort", begin);
  /** @type {Question} */
  let question;
  let isAnswering = false;
  let started = "";
  // A review's button names its mistakes, which come first until another drill is chosen.
  let reviewed = new URLSearchParams(location.search).get("mistakes");

  /** @type {(label: string, press: () => unknown) => void} */
  const onlyButton = (label, press) =>
    void fill(
      $("controls"),
      actionButton({ action: "primary", label, key: "Enter", legal: true }, press),
    );

  async function start() {
    const kind = setup.kind.value;
    const counts = countingKinds.contains(setup.kind.selectedOptions[0]);
    if (counts || mine.chosenCount) setup.kind.append(countingKinds);
    else countingKinds.remove();
    counter.hidden = !counts;
    $("speed").hidden = kind !== "running";
    // The count rests at a table with no shoe, but this drill has one.
    const player = counts ? (mine.table.why_not_count ? mine.stored.player : mine.player) : {};
    const { limits } = mine.table;
    const asked = JSON.stringify([mine.rules, limits, kind, player, mine.chartMark]);
    if (asked === started) return;
    if (started) reviewed = null;
    started = asked;
    const isNewest = begin();
    for (const id of ["feedback", "prompt", "controls", "score"]) fill($(id));
    $("number").hidden = true;
    const ask = async () => {
      if (reviewed) {
        const first = await post("drill/mistakes", { everything: reviewed === "all" });
        if (!isNewest()) return;
        const isAway = first.table !== mine.table.title;
        tell($("other-table"), isAway && `This drill is at ${first.table}, where you played.`);
        return show(first);
      }
      const { rules, reason } = await get("drill/table", { rules: mine.rules, kind }, signal);
      const chart = await mine.ownChart();
      if (!isNewest()) return;
      tell($("other-table"), reason);
      const wanted = { rules, limits, kind, player: { ...player, chart } };
      const first = await post("drill/start", wanted);
      if (isNewest()) await show(first);
    };
    if (!(await attempt(ask, $("error"), "Getting the drill ready…")) && isNewest()) {
      [started, reviewed] = ["", null];
      onlyButton("Try again", start);
    }
  }

  /** @param {string} text */
  async function answer(text) {
    if (isAnswering) return;
    isAnswering = true;
    const restoreFocus = holdFocus($("controls"));
    const { drill, asked } = question;
    const isNewest = begin();
    const mark = async () => {
      const next = await post("drill/answer", { drill, asked, text }).catch(catchUp);
      if (!next || !isNewest()) return;
      const { right, headline, reason } = next.feedback;
      const said = el("p", { class: right ? "good" : "bad" }, el("b", {}, headline));
      fill($("feedback"), el("div", {}, said, el("p", {}, reason)));
      fill($("score"), next.score);
      if (right) return show(next);
      fill($("prompt"), question.scene?.message);
      $("number").hidden = true;
      onlyButton("Next", async () => {
        const restoreFocus = holdFocus($("controls"));
        fill($("feedback"));
        await show(next);
        restoreFocus();
      });
    };
    await attempt(mark, $("error"), "Marking your answer…");
    isAnswering = false;
    restoreFocus();
  }

  /** An answer is also refused when Upcard has been restarted, or when its last reply was lost. @param {unknown} refusal */
  async function catchUp(refusal) {
    const { drill, asked } = question;
    const open = (await get("drill/question", { drill }, signal)).question;
    if (question.drill !== drill) return;
    if (open?.asked === asked) throw refusal;
    if (!open) started = "";
    await (open ? show(open) : start());
    fill($("feedback"), el("p", {}, "That question had closed, so here is the next."));
  }

  /** @param {Question} next */
  async function show(next) {
    const { scene, cards, tray, prompt } = next;
    const isNewest = begin();
    const hand = scene?.seats[0].hands.flatMap((held) => held.hand) ?? [];
    await preload([...cards, ...hand, ...(scene?.dealer.hand ?? [])]);
    if (!isNewest()) return;
    question = next;
    fill($("score"), next.score);
    tell($("unsaved"), next.unsaved);
    [$("felt").hidden, $("stage").hidden, $("number").hidden] = [!scene, Boolean(scene), true];
    fill(
      $("controls"),
      next.buttons.map((choice) => actionButton(choice, answer)),
    );
    if (scene) {
      fill($("prompt"), `${scene.message.replace(/([^?])$/, "$1.")} ${prompt}`);
      felt.show({ scene });
      sound("card");
    } else if (cards.length) {
      fill($("stage"), cardElement({ ...FACE_DOWN, name: "" }));
      fill($("prompt"), next.opening);
      onlyButton("Start", () => flash(next));
    } else {
      const [first, ...rest] = prompt.split(". ");
      fill($("stage"), tray ? discards(tray[0] / tray[1]) : el("p", { class: "sum" }, first));
      askForNumber(rest.join(". ") || first);
    }
  }

  /** @param {Question} flashed */
  async function flash({ cards, prompt }) {
    const isNewest = begin();
    fill($("controls"));
    fill($("feedback"));
    for (const [position, card] of cards.entries()) {
      const element = cardElement(card);
      element.style.rotate = position % 2 ? "3deg" : "-3deg"; // So that an equal card looks new.
      fill($("stage"), element);
      fill($("prompt"), el("span", { class: "unseen" }, card.name));
      sound("card");
      await sleep(1000 / Number($("speed", "select").value));
      if (!isNewest()) return;
    }
    fill($("stage"), el("p", { class: "sum" }, "?"));
    askForNumber(prompt);
  }

  /** @param {string} prompt */
  function askForNumber(prompt) {
    fill($("prompt"), prompt);
    $("number").hidden = false;
    $("answer", "input").value = "";
    if (!setup.querySelector(":focus-visible")) $("answer").focus();
  }

  $("number").onsubmit = (event) => {
    event.preventDefault();
    answer($("answer", "input").value);
  };
  // After a choice by mouse the keys should answer, not change the choice.
  let isByPointer = false;
  setup.onpointerdown = () => (isByPointer = true);
  setup.onkeydown = () => (isByPointer = false);
  setup.onchange = () => {
    if (isByPointer) root.focus({ preventScroll: true });
    start();
  };
  keepForm(setup);
  mine.watch(start, signal);
}
