// A guest's phone: their bet, their moves and their own coach.

import { adviceElement, coachModes } from "../parts/advice.js";
import { get, post } from "../parts/api.js";
import { actionButton, holdFocus, keycap, onOtherKeys, once } from "../parts/buttons.js";
import { openDialog } from "../parts/dialog.js";
import { button, el, fill } from "../parts/dom.js";
import { save } from "../parts/files.js";
import { soundSwitch } from "../parts/sound.js";
import { attempt } from "../parts/waiting.js";
import { Betting } from "../table/betting.js";
import { scoreboard } from "./scoreboard.js";
import { Screen } from "./screen.js";

const soundButton = el("button", { type: "button", class: "pill" }, "Sound");
soundSwitch(soundButton);

/** @param {HTMLElement} error */
export const recordsButton = (error) =>
  button("Save my rounds", () => attempt(async () => save(await get("guest/records")), error));

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function mountGuest(root, signal) {
  let isSending = false;
  let isPlacing = false; // The felt shows the next bets, in place of the last round.
  let [offered, drawn, warnedOf, alerted] = ["", "", "", -1];

  const screen = new Screen(root, signal, {
    draw,
    onTap: (circle) => takesBets() && betting.chooseCircle(circle),
  });
  const { $, felt } = screen;
  const own = () => /** @type {Py.shared_screen.Own} */ (screen.state.own);
  const actions = el("div", { class: "actions" });
  const circle = el("div", { id: "betting", class: "betting", hidden: true });
  const looks = { id: "controls", class: "controls", role: "group", "aria-label": "Your move" };
  const controls = el("div", { ...looks, tabindex: -1 }, circle, actions);
  const who = el("p", { class: "who" });
  const scores = el("div", { class: "scores" });
  $("dock").append(controls);
  fill(
    $("bar"),
    who,
    button("Scores", () => show("Scoreboard", scores), { id: "open-scores", class: "pill" }),
    button("Coach", openCoach, { class: "pill" }),
    button("More", openMore, { class: "pill" }),
  );
  const betting = new Betting(circle, {
    deal: () => $("deal")?.click(),
    rest: () => controls.focus({ preventScroll: true }),
    onChange() {
      isPlacing = true;
      fill($("error"));
      draw();
    },
  });

  function takesBets() {
    if (!screen.state || screen.isPlaying || !$("winners").hidden) return false;
    const { bets, table } = screen.state.common;
    const { place, is_ready, sits_out, is_out, buy_in } = own();
    const mayBet = place !== null && !(is_ready || sits_out || is_out || buy_in);
    return Boolean(bets) && table.has_chips && mayBet;
  }

  /** One request at a time. What comes of it comes down the line. @param {() => Promise<unknown>} work */
  async function send(work) {
    if (isSending) return;
    [isSending, controls.ariaBusy] = [true, "true"];
    await attempt(work, $("error"));
    [isSending, controls.ariaBusy] = [false, "false"];
  }

  /** @param {string} action */
  function act(action) {
    const { turn } = screen.state.common;
    const { coaching, has_hints } = own();
    send(async () => {
      if (coaching === "warn" && has_hints && warnedOf !== `${turn} ${action}`) {
        const { warning } = await get("guest/coach/warning", { turn, action });
        if (warning) {
          warnedOf = `${turn} ${action}`;
          const advice = adviceElement(
            { ...warning, headline: `Think again. ${warning.headline}` },
            "bad",
          );
          const anyway = button(
            "Play it anyway",
            once(() => act(action)),
            { class: "quiet" },
          );
          return fill($("advice"), advice, anyway);
        }
      }
      fill($("advice"));
      await post("guest/act", { turn, action });
      if (["verdict", "warn"].includes(coaching)) giveVerdict();
    });
  }

  async function giveVerdict() {
    const verdict = await get("guest/coach/verdict").catch(() => null);
    if (verdict && !signal.aborted)
      fill($("advice"), adviceElement(verdict, verdict.cost ? "bad" : "good")).dataset.turn = "";
  }

  function hint() {
    const { turn } = screen.state.common;
    send(async () => {
      fill($("advice"), adviceElement(await get("guest/coach/hint", { turn }), ""));
      $("advice").dataset.turn = String(turn);
    });
  }

  function bet() {
    const { bets, side_stakes } = betting.placed;
    const { turn } = screen.state.common;
    betting.startOver();
    send(() => post("guest/bet", { turn, bet: bets[0], side_stakes: side_stakes.flat() }));
  }

  function draw() {
    if (!screen.state) return;
    if (screen.isPlaying) {
      isPlacing = false;
      fill($("error"));
      for (const each of actions.querySelectorAll("button")) each.disabled = true;
      drawn = "";
      if (screen.state.common.bets) drawControls();
      return;
    }
    const { common } = screen.state;
    const { name, standing, bets, side_stakes, is_ready, buttons, seat } = own();
    const offer = JSON.stringify([bets, side_stakes, common.table, common.bets && common.turn]);
    if (offer !== offered) betting.offer({ bets, side_stakes, table: common.table });
    offered = offer;
    isPlacing = Boolean(common.bets) && (isPlacing || is_ready || (takesBets() && !own().message));
    // A hint or a warning is about one decision, and a verdict about one round.
    const about = $("advice").querySelector("button") ? warnedOf : $("advice").dataset.turn;
    if (isPlacing || (about && parseInt(about) !== common.turn)) fill($("advice"));

    const round = common.match?.is_on && el("b", { class: "round" }, common.match.title);
    fill(who, round || el("b", {}, name), el("span", {}, standing));
    fill(scores, scoreboard(common, own().number));
    root.classList.toggle("my-turn", buttons.length > 0);
    document.title = buttons.length ? "Your turn · Upcard" : "Upcard";
    if (buttons.length && alerted !== common.turn - 1 && alerted !== common.turn) buzz();
    if (buttons.length) alerted = common.turn;
    const showsBets = isPlacing || (Boolean(common.bets) && seat === null && screen.isResultStale);
    drawControls();
    drawWords(showsBets);
    if (showsBets) drawBets();
    else screen.show(common.now.scene, seat);
  }

  function drawBets() {
    const { bets, table } = screen.state.common;
    const scene = /** @type {Py.scene.Scene} */ (bets);
    const { place } = own();
    const [mine] = betting.scene({ ...table, places: [{ name: "You", computer: false }] }).seats;
    const seats = scene.seats.map((seat, n) => (n === place && takesBets() ? mine : seat));
    screen.show({ ...scene, seats }, place);
    if (takesBets() && table.side_bets.length) felt.ring((spot) => betting.takesChips(spot));
  }

  /** @param {boolean} showsBets */
  function drawWords(showsBets) {
    const { bets, now, waiting, table, match } = screen.state.common;
    const { message, winner, net, seat, place, buttons, ...me } = own();
    const seats = seat === null ? [] : [now.scene.seats[seat]];
    const why = [
      place === null && (me.wants_seat ? "You get a seat when one is free" : "You are watching"),
      me.sits_out && "You are sitting out",
      me.is_out && "You are out of chips until the match ends",
      me.buy_in && "You have too few chips for this table",
      !bets && seat === null && "You play from the next round",
    ].find(Boolean);
    if (buttons.length) return screen.say({ message, seats }, "Your turn");
    if (!bets) return screen.say({ message: waiting }, why || "");
    const isAwaited = !why && !me.is_ready && waiting;
    const line = why || (isAwaited ? "The others are betting" : waiting);
    if (!showsBets)
      return screen.say({ message: message || now.scene.message, winner, net, seats }, line);
    const invite = table.has_chips ? "Place your bet" : "Ready to play?";
    const start = match?.is_on && !now.scene.seats.length ? "A match! All start level" : invite;
    if (me.is_ready || why) screen.say({ message: waiting || "Bets, please" }, why || "");
    else screen.say({ message: start }, line);
  }

  /** Only when they differ, so that another player's bet takes no button from under a finger. */
  function drawControls() {
    const { table, turn } = screen.state.common;
    const { bets, side_stakes } = own();
    const { buttons, place, wants_seat, sits_out, is_ready, is_out, buy_in, has_hints } = own();
    const isBetween = Boolean(screen.state.common.bets) && !screen.isPlaying;
    /** @type {[unknown, string, () => unknown][]} */
    const steps = [
      [!$("winners").hidden, "Play on", () => $("winners").click()],
      [!wants_seat, "Take a seat", () => send(() => post("guest/seat", { wanted: true }))],
      [place === null, "", () => {}],
      [sits_out, "I’m back", () => send(() => post("guest/sit-out", { sits_out: false }))],
      [!isBetween || is_out, "", () => {}],
      [buy_in, `Buy in for ${buy_in}`, () => send(() => post("guest/buy-in"))],
      [is_ready, "Take it back", () => send(() => post("guest/take-back", { turn }))],
      [!table.has_chips, "Deal me in", bet],
      [
        true,
        isPlacing
          ? "Place bet"
          : `Bet ${[bets[0], ...side_stakes.flat().filter(Boolean)].map((it) => it.toLocaleString("en")).join(" + ")}`,
        bet,
      ],
    ];
    const [, words, press] = steps.find(([applies]) => applies) ?? steps[2];
    // The chips come out only when asked for, so that the result has the whole felt.
    circle.hidden = !controls.classList.toggle("bets", takesBets() && isPlacing);
    const wanted = JSON.stringify([buttons, words, has_hints, turn]);
    if (wanted === drawn) return;
    drawn = wanted;
    const restoreFocus = holdFocus(controls);
    const main = is_ready
      ? button(words, once(press), { class: "action hint" })
      : button([words, keycap("Enter")], once(press), {
          id: "deal",
          class: "action primary",
          "aria-keyshortcuts": "Enter",
        });
    const asks = { class: "action hint", "aria-keyshortcuts": "?" };
    fill(
      actions,
      takesBets() &&
        !isPlacing &&
        button("Change bet", () => betting.chooseCircle({ seat: 0, spot: 0 }), {
          class: "action hint",
        }),
      buttons.map((choice) => actionButton(choice, act)),
      buttons.length ? has_hints && button(["Hint", keycap("?")], once(hint), asks) : words && main,
    );
    restoreFocus();
  }

  function openCoach() {
    const note =
      "Only you see what it says. In a match it gives hints only if the host allows them.";
    const { form } = openDialog({
      title: "Coach",
      body: [coachModes(), el("p", { class: "muted" }, note)],
      confirm: "Done",
      submit: () => post("guest/coach/settings", { mode: form.mode.value }),
    });
    form.mode.value = own().coaching;
  }

  function openMore() {
    const { table } = screen.state.common;
    const { place, wants_seat, sits_out } = own();
    const list = el("div", { class: "stack menu" });
    const { dialog, error } = show(table.title, list);
    /** @type {(words: string, work: () => Promise<unknown>) => HTMLElement} */
    const item = (words, work) =>
      button(words, async () => (await attempt(work, error)) && dialog.close());
    fill(
      list,
      el("p", { class: "muted" }, [...table.lettering, ...table.placard].join(" · ")),
      table.side_bets.map((it) => el("p", { class: "muted" }, `${it.title} pays ${it.pays}`)),
      place !== null &&
        !sits_out &&
        item("Sit out, and keep my seat", () => post("guest/sit-out", { sits_out: true })),
      wants_seat &&
        item(place === null ? "Only watch" : "Give up my seat", () =>
          post("guest/seat", { wanted: false }),
        ),
      recordsButton(error),
      soundButton,
    );
  }

  onOtherKeys((event) => {
    if (screen.isPlaying) felt.hurry();
    if (!takesBets()) return;
    if (event.key === "b") betting.nextSpot();
    else if (/^\d$/.test(event.key)) betting.type(event.key);
    else return;
    event.preventDefault();
  }, signal);
  // A closed dialog hands the focus back to its button, where Enter would open it again.
  const rest = () => setTimeout(() => controls.focus({ preventScroll: true }));
  addEventListener("close", rest, { capture: true, signal });
  return screen;
}

/** @type {(title: string, body: unknown) => ReturnType<typeof openDialog>} */
const show = (title, body) => openDialog({ title, body, confirm: "Close", cancel: null });

/** A browser allows it only once the page has been touched. */
function buzz() {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
}
