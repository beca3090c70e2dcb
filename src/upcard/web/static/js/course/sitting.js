// A sitting of the course. It draws each step that Python gives, and passes on the answer.

import { get, post } from "../parts/api.js";
import { actionButton, holdFocus, onOtherKeys } from "../parts/buttons.js";
import { cardElement, preload } from "../parts/cards.js";
import { button, el, fill, markup, partsOf, sleep, tell } from "../parts/dom.js";
import { Felt, discards, showMessage } from "../parts/felt.js";
import { sound } from "../parts/sound.js";
import { attempt } from "../parts/waiting.js";
import { drawFigures, drawGrids } from "./standing.js";

/** @typedef {Py.course.StepPage} Step */
/** @typedef {"home" | "again" | "lost"} Ending */

const FLASH = 1000; // Milliseconds for each card.
const SETTLING = 350; // A tap so soon after a correction was meant for the question before it.
const LONG_LABEL = 11; // Letters. Such answers stand one under another.
const KEYPAD = [..."12345−⌫67890."];

const sittingMarkup = () => markup`
  <div class="sitting-bar">
    <button id="stop" class="icon" aria-label="Stop for now" aria-keyshortcuts="Escape">×</button>
    <div><h1 id="part"></h1><progress id="done" aria-labelledby="part"></progress></div>
  </div>
  <p id="unsaved" class="alert" role="alert" hidden></p>
  <div class="table-room">
    <div id="felt" hidden></div>
    <div id="stage" class="felt stage" hidden></div>
    <article id="page" class="page" tabindex="0" aria-live="polite" hidden></article>
  </div>
  <section class="dock" aria-label="Question">
    <div class="words" role="status">
      <p id="result" class="message"></p>
      <div id="feedback"></div>
      <p id="reminder" class="rule"></p>
      <p id="prompt" class="prompt"></p>
    </div>
    <p id="error" class="error" role="alert"></p>
    <div id="controls" class="actions"></div>
  </section>`;

/**
 * Ends when the player leaves it.
 * @param {HTMLElement} root
 * @param {Step} first
 * @param {{ saveCard: () => Promise<void> }} course
 * @param {AbortSignal} leavingView
 * @returns {Promise<Ending>}
 */
export function runSitting(root, first, { saveCard }, leavingView) {
  const over = new AbortController();
  const { signal } = over;
  leavingView.addEventListener("abort", () => over.abort());
  root.classList.add("fills");
  fill(root, sittingMarkup()).focus({ preventScroll: true });
  const $ = partsOf(root);
  const felt = new Felt($("felt"), { signal });
  let step = first;
  let isBusy = false;
  let readyAt = 0;
  /** @type {((key: string) => void) | null} */
  let onKey = null;
  /** @type {(ending: Ending) => void} */
  let leave;

  /** @type {(label: string, press: () => unknown, key?: string) => HTMLElement} */
  const main = (label, press, key = "Enter") =>
    actionButton({ action: "primary", label, key, legal: true }, press);

  /** @param {string} text */
  async function answer(text) {
    if (isBusy || performance.now() < readyAt) return;
    isBusy = true;
    const restoreFocus = holdFocus($("controls"));
    /** @type {Step | null | undefined} */
    let next;
    const send = async () => {
      const { sitting } = step;
      next = await post("course/answer", { sitting, step: step.step, text }).catch(
        // It is also refused when Upcard has been restarted, or when the last reply was lost.
        async (refusal) => {
          const open = (await get("course/step", { sitting }, signal)).step;
          if (open?.step === step.step) throw refusal;
          return open;
        },
      );
    };
    await attempt(send, $("error"));
    if (signal.aborted) return;
    if (next === null) return leave("lost");
    if (next) await show(next);
    isBusy = false;
    restoreFocus();
  }

  /** @param {Step} next */
  async function show(next) {
    const { now, cards, tray, feedback, frames } = next;
    const hands = now ? [now.scene.dealer, ...now.scene.seats.flatMap((it) => it.hands)] : [];
    await preload([...cards, ...hands.flatMap((it) => it.hand)]);
    if (signal.aborted) return;
    [step, onKey] = [next, null];
    fill($("part"), next.part);
    $("done", "progress").value = next.done;
    tell($("unsaved"), next.unsaved);
    const place = now ? "felt" : cards.length || tray ? "stage" : "page";
    for (const id of ["felt", "stage", "page"]) $(id).hidden = id !== place;
    for (const id of ["result", "reminder", "prompt"]) fill($(id));
    for (const each of $("controls").querySelectorAll("button")) each.disabled = true;
    $("feedback").className = feedback ? `feedback ${feedback.right ? "right" : "wrong"}` : "";
    fill($("feedback"), feedback && [el("b", {}, feedback.headline), el("p", {}, feedback.reason)]);

    if (now) {
      fill($("reminder"), next.rule.join(" "));
      $("felt").classList.toggle("whole-shoe", Boolean(tray));
      $("felt").classList.toggle("one-hand", !next.table);
      if (next.table) felt.setTable(next.table);
      if (frames.length) await felt.play(frames, (it) => showFrame(it));
      if (signal.aborted) return;
      felt.show(now);
      showMessage($("result"), now.scene.winner ? now.scene : {});
      if (!next.table && feedback?.right !== false) sound("card");
    } else if (place === "page") {
      fill($("page"), page(next)).scrollTop = 0;
    } else if (tray) fill($("stage"), discards(tray[0] / tray[1]));
    else await showCards(next);
    if (signal.aborted) return;
    fill($("prompt"), next.prompt);
    readyAt = feedback?.right === false ? performance.now() + SETTLING : 0;
    showControls(next);
  }

  /** @param {Py.table.Happening} frame */
  const showFrame = ({ kind, said }) =>
    showMessage($("result"), { message: ["shuffle", "peek", "action"].includes(kind) ? said : "" });

  /** @param {Step} shown */
  async function showCards({ cards, pace }) {
    const size = { together: cards.length, flashed: 1, turned: 2 }[pace];
    for (let at = 0; at < cards.length && !signal.aborted; at += size) {
      const some = cards.slice(at, at + size);
      // The tilt makes an equal card look new.
      const tilt = { class: "turned", "--tilt": `${(at / size) % 2 ? 3 : -3}deg` };
      fill($("stage"), el("div", tilt, some.map(cardElement)));
      sound("card");
      if (pace === "together") return;
      fill($("prompt"), el("span", { class: "unseen" }, some.map((it) => it.name).join(", ")));
      if (pace === "flashed") await (fill($("controls")), sleep(FLASH));
      else await untilTurned(at === 0);
    }
    [$("stage").onclick, onKey] = [null, null];
    fill($("stage"), el("p", { class: "sum" }, "?"));
  }

  /** Quick taps are the point here, so each click of a double click counts. @param {boolean} isFirst */
  const untilTurned = (isFirst) =>
    new Promise((turn) => {
      const attributes = { class: "action", "aria-keyshortcuts": "Enter" };
      if (isFirst)
        fill(
          $("controls"),
          button("Next cards", () => $("stage").click(), attributes),
        );
      $("stage").onclick = turn;
      onKey = (key) => key === " " && turn(null);
    });

  /** @param {Step} shown */
  function showControls({ options, standing }) {
    const isList = options.length > 1 && options.some((it) => it.label.length > LONG_LABEL);
    const kind = options.length || standing ? (isList && !step.now ? "list" : "") : "keypad";
    $("controls").className = `actions ${kind}`;
    if (standing) {
      const more = standing.is_finished
        ? button("Pocket card", () => attempt(saveCard, $("error")), { class: "action hint" })
        : button("Go on now", () => leave("again"), { class: "action hint" });
      fill(
        $("controls"),
        more,
        main("Done", () => leave("home")),
      );
    } else if (options.length) {
      fill(
        $("controls"),
        options.map((option) => {
          // An answer in words must not take the colour, or the place in the page, of a class.
          const isMove = Boolean(step.now) && /^[a-z]+$/.test(option.action);
          const look = isMove || option.key === "Enter" ? option.action : "choice";
          return actionButton({ ...option, action: look }, () => answer(option.action));
        }),
      );
    } else showKeypad();
  }

  /** A phone's own keyboard would hide the cards, and may have no minus. */
  function showKeypad() {
    const typed = el("output", { id: "typed" });
    $("prompt").append(" ", typed);
    onKey = (key) => {
      const text = typed.value;
      if (key === "⌫" || key === "Backspace") typed.value = text.slice(0, -1);
      else if (/^[−-]$/.test(key)) typed.value = text[0] === "−" ? text.slice(1) : `−${text}`;
      else if (/^[\d.,]$/.test(key) && text.length < 6) typed.value = text + key;
    };
    const names = { "−": "minus", "⌫": "delete", ".": "point" };
    const keys = KEYPAD.map((key) =>
      button(key, () => onKey?.(key), {
        "aria-label": /** @type {Record<string, string>} */ (names)[key],
        onmousedown: (/** @type {Event} */ event) => event.preventDefault(), // Enter must answer.
      }),
    );
    const send = button("OK", () => typed.value && answer(typed.value), {
      class: "primary",
      "aria-keyshortcuts": "Enter",
    });
    fill($("controls"), keys, send);
  }

  onOtherKeys((event) => {
    if (isBusy) felt.hurry();
    if (!onKey || event.key === "Tab") return;
    if (event.key === " " && event.target instanceof HTMLButtonElement) return;
    onKey(event.key);
    if (event.key.length === 1) event.preventDefault();
  }, signal);

  return new Promise((resolve) => {
    leave = (ending) => {
      over.abort();
      root.classList.remove("fills");
      resolve(ending);
    };
    $("stop").onclick = () => leave("home");
    isBusy = true;
    show(first).then(() => (isBusy = false));
  });
}

/** @param {Step} step */
const page = ({ heading, rule, words, figures, standing }) => [
  el("h2", {}, heading),
  rule.length > 0 &&
    el(
      "div",
      { class: "rule" },
      rule.map((line) => el("p", {}, line)),
    ),
  words.map((line) => el("p", {}, line)),
  drawFigures([...figures, ...(standing?.figures ?? [])]),
  standing && [drawGrids(standing.grids), el("p", { class: "muted note" }, standing.note)],
];
