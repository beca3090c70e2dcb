// The game: it shows what Python says, and passes on what the player chooses.

import { Refusal, get, post } from "../parts/api.js";
import { actionButton, holdFocus, keycap, onOtherKeys, once } from "../parts/buttons.js";
import { mine } from "../parts/choices.js";
import { button, el, fill, markup, partsOf, tell } from "../parts/dom.js";
import { Felt, showMessage } from "../parts/felt.js";
import { nameOf, openTableDialog, tableOf } from "../parts/table-dialog.js";
import { attempt, waitFor, wordsFor } from "../parts/waiting.js";
import { Betting } from "../table/betting.js";
import { Coach, THINKING } from "../table/coach.js";

/** @typedef {Py.table.TableState} State */
/** @typedef {"deal" | "act" | "sit" | "buy-in" | "bets/sit-out" | "coach/settings"} Move */

const LOOK_EVERY = 2000; // Milliseconds: another tab may have played.
const DOUBLE_TAP = { milliseconds: 500, pixels: 30 };
const SAID_ALOUD = ["shuffle", "peek", "action", "side bets"];
/** @type {Partial<Record<Move, string>>} */
const DOING = { deal: "Dealing…", act: "Playing your move…", "bets/sit-out": THINKING };

const viewMarkup = () => markup`
  <h1 class="unseen">Blackjack table</h1>
  <div class="table-bar">
    <button id="pick-table" class="pill" aria-haspopup="dialog" aria-keyshortcuts="T" disabled><span class="unseen">Change table: </span><span id="table-title">Table</span><kbd aria-hidden="true">T</kbd></button>
    <button id="open-coach" class="pill" aria-haspopup="dialog" aria-keyshortcuts="C" disabled>Coach<kbd aria-hidden="true">C</kbd></button>
    <a id="to-friends" href="friends.html" class="button pill"><svg viewBox="0 0 24 16" aria-hidden="true"><circle cx="8.5" cy="4.5" r="3"/><path d="M2 15c0-7 13-7 13 0M15 2a3 3 0 1 1 0 5.4M18 10c2.5 .7 4 2.4 4 5"/></svg>Friends</a>
    <div class="figures-now"><p id="count" class="count"></p><p id="standing" class="standing"></p></div>
  </div>
  <p id="notice" class="alert" role="alert" hidden></p>
  <div class="table-room">
    <div id="felt"></div>
    <aside id="odds" class="panel odds-panel" aria-label="Odds" hidden></aside>
  </div>
  <div id="dock" class="dock">
    <div class="words">
      <p id="message" class="message"></p>
      <p id="broke" class="bad" role="status" hidden></p>
      <div id="advice" class="advice" role="status"></div>
      <p id="error" class="error" role="alert"></p>
    </div>
    <form id="quiz" class="row" hidden>
      <label for="quiz-answer">What is the running count?</label>
      <input id="quiz-answer" class="short" autocomplete="off" required data-no-letters>
      <button class="primary">Answer</button>
      <button id="skip-quiz" type="button" class="quiet">Skip</button>
    </form>
    <div id="controls" class="controls" role="group" aria-label="Your move" tabindex="-1">
      <div id="betting" class="betting" hidden></div>
      <div class="actions">
        <div id="counter-bets" class="contents"></div>
        <button id="change-bet" class="action hint" hidden>Change bet</button>
        <button id="deal" class="action primary" aria-keyshortcuts="Enter" disabled><span id="deal-label">Deal</span><kbd aria-hidden="true">Enter</kbd></button>
        <div id="actions" class="contents"></div>
        <button id="hint" class="action hint" aria-keyshortcuts="?" hidden>Hint<kbd aria-hidden="true">?</kbd></button>
      </div>
    </div>
  </div>
  <p id="announcer" class="unseen" role="status"></p>`;

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export async function mount(root, signal) {
  root.classList.add("fills");
  root.append(viewMarkup());
  const $ = partsOf(root);

  /** @type {State} */
  let state;
  let isBusy = false;
  let isLooking = false;
  let isPlacing = false; // The felt shows the next bet, in place of the last round.
  const takesBets = () => state.over && state.table.has_chips && !state.next_table && !state.buy_in;
  const hasChoice = () => state.table.seats > 1 || state.table.side_bets.length > 0;
  const rest = () => $("controls").focus({ preventScroll: true });
  const felt = new Felt($("felt"), {
    signal,
    onTap: (circle) => !isBusy && state && takesBets() && betting.chooseCircle(circle),
  });
  const betting = new Betting($("betting"), {
    deal: () => $("deal").click(),
    rest,
    onChange() {
      fill($("error"));
      if (isBusy) return; // The result of this round is still to be seen.
      isPlacing ||= hasChoice();
      showFelt();
    },
  });
  const setCoach = (/** @type {object} */ settings) => send("coach/settings", settings);
  const coach = new Coach($, { state: () => state, setCoach, rest }, signal);

  /**
   * @param {Move} path
   * @param {object} [body]
   */
  async function send(path, body = {}) {
    const asked = post(path, { version: state.version, ...body });
    const next = await waitFor(DOING[path] ?? "One moment…", asked);
    fill($("error"));
    if (next.frames.length) {
      isPlacing = false;
      $("felt").classList.remove("takes-bets", "placing");
      coach.clear();
      // Before the cards move, so that the next bet can be typed meanwhile.
      betting.offer(next, next.bets.length === state.bets.length);
      showMessage($("message"), {});
      await felt.play(next.frames, (frame) => {
        showStanding(frame);
        showMessage($("message"), { message: SAID_ALOUD.includes(frame.kind) ? frame.said : "" });
      });
    }
    signal.throwIfAborted();
    show(next);
    const { scene } = next.now;
    const totals = next.over && scene.dealer.total ? `Dealer has ${scene.dealer.total}.` : "";
    const result = [...$("message").querySelectorAll("span")].map((it) => it.textContent);
    const said = [...next.frames.map((frame) => frame.said), totals, ...result];
    $("announcer").textContent = said.filter(Boolean).join(" ");
  }

  /** One move at a time: the buttons rest until the last one has been shown. @param {() => Promise<unknown>} work */
  async function move(work) {
    if (isBusy) return;
    const restoreFocus = holdFocus($("controls"));
    betting.noteMove();
    [isBusy, $("controls").ariaBusy] = [true, "true"];
    for (const action of $("controls").querySelectorAll("button"))
      if (action.matches(".action")) action.disabled = true;
    fill($("error"));
    try {
      await work();
    } catch (refusal) {
      const words = wordsFor(refusal);
      fill($("error"), words);
      await look();
      fill($("error"), words);
    }
    [isBusy, $("controls").ariaBusy] = [false, "false"];
    showControls();
    restoreFocus();
  }

  /** @param {string} action */
  function act(action) {
    move(async () => {
      if (!(await coach.allows({ action }, () => act(action)))) return;
      await send("act", { action });
      coach.giveVerdict("move");
    });
  }

  /**
   * @param {string} bets As the coach reads them.
   * @param {Move} path
   * @param {object} [body]
   */
  function bet(bets, path, body) {
    move(async () => {
      betting.startOver();
      if (!(await coach.allows({ bets }, () => bet(bets, path, body)))) return;
      await send(path, body);
      coach.giveVerdict("bet");
      if (state.new_side_bets) coach.priceSideBets();
    });
  }

  /** @param {number} [hands] Other than one for each seat. They take the first seat's chips. */
  function deal(hands) {
    const { next_table: next, buy_in } = state;
    const { bets, side_stakes } = betting.placed;
    if (next) {
      const { seats, computers } = next;
      move(() =>
        send("sit", { table: tableOf(next), seats, computers }).then(() => mine.catchUp()),
      );
    } else if (buy_in) move(() => send("buy-in"));
    else if (hands) {
      const each = `${hands}x${bets[0]}`;
      bet(each, "deal", { bets: [each], side_stakes: side_stakes.map((it) => it.slice(0, 1)) });
    } else bet(bets.join("/"), "deal", { bets, side_stakes });
  }

  async function look() {
    const seen = state;
    isLooking = true;
    const next = await get("table", {}, signal).catch(() => null);
    isLooking = false;
    const isNews = JSON.stringify(next) !== JSON.stringify({ ...state, frames: [] });
    if (!next || !isNews || state !== seen) return;
    if (next.version !== state.version) coach.clear();
    fill($("error")); // It was about the table as it stood.
    show(next);
  }

  /** @param {State} next */
  function show(next) {
    const offered = (/** @type {State} */ it) =>
      JSON.stringify([it.bets, it.side_stakes, it.table]);
    const isNewTable = next.table.rules !== state?.table.rules;
    const hasNewBets = isNewTable || (!next.frames.length && offered(next) !== offered(state));
    const hasBoughtIn = Boolean(state?.buy_in) && !next.buy_in;
    state = next;
    if (isNewTable) coach.clear();
    if (hasNewBets) betting.offer(state);
    isPlacing = takesBets() && (isPlacing || hasBoughtIn || !state.now.scene.seats.length);
    fill($("table-title"), nameOf(state.table));
    tell($("notice"), state.notice);
    const isOut = state.now.bankroll === "0";
    const tooFew = isOut ? "You are out of chips." : "You have too few chips for this table.";
    tell($("broke"), state.buy_in && !state.next_table && tooFew);
    showStanding(state.now);
    coach.update();
    showControls();
    felt.setTable(state.table);
    showFelt();
  }

  function showFelt() {
    const { now, table, next_table, buy_in } = state;
    const scene = isPlacing && takesBets() ? betting.scene(table) : now.scene;
    const welcome = table.has_chips ? "Place your bet" : "Press Deal to play";
    showMessage($("message"), {
      ...scene,
      message: scene.message || (next_table || buy_in ? "" : welcome),
    });

    $("felt").classList.toggle("takes-bets", takesBets() && hasChoice());
    $("felt").classList.toggle("placing", scene !== now.scene);
    // On a phone, a busy table's result needs the room that the chips would take.
    $("change-bet").hidden = !takesBets() || !hasChoice() || isPlacing;
    felt.show({ ...now, scene });

    if (isPlacing && hasChoice()) felt.ring((circle) => betting.takesChips(circle));
  }

  /** @param {Py.table.Moment} moment */
  function showStanding({ bankroll, count }) {
    const { table, tally, winnings, bought, practice } = state;
    const parts = table.has_chips
      ? [
          el("span", {}, "Chips ", el("b", { id: "bankroll" }, bankroll)),
          el("span", {}, `Winnings ${winnings}`),
          el("span", { class: "wide-only" }, `Bought in ${bought}`),
        ]
      : tally.map((part) => el("span", {}, part));
    fill($("standing"), practice && el("i", { title: "Nothing is saved" }, "Practice"), parts);
    fill($("count"), count);
  }

  function showControls() {
    if (isBusy) return;
    const { over, table, bet_choices: choices } = state;
    const bets = over && table.has_chips;
    $("controls").classList.toggle("bets", bets);
    $("controls").classList.toggle("with-chips", table.has_chips);
    $("betting").hidden = !takesBets();
    $("deal").hidden = table.has_chips && !over;
    $("deal", "button").disabled = $("change-bet", "button").disabled = !over;
    fill($("deal-label"), over ? state.next_step : "Deal");
    fill($("actions"), !bets && state.buttons.map((choice) => actionButton(choice, act)));
    $("hint").hidden = state.coach.mode === "off" || (bets && !(takesBets() && choices.is_judged));
    $("hint", "button").disabled = over && !bets;

    /** @type {(words: string, key: string, press: () => void) => HTMLElement} */
    const counters = (words, key, press) =>
      button([words, keycap(key)], once(press), {
        class: "action hint",
        "aria-keyshortcuts": key,
        "data-action": key,
      });
    fill(
      $("counter-bets"),
      takesBets() && [
        choices.may_sit_out && counters("Sit out", "W", () => bet("out", "bets/sit-out")),
        choices.hands.map((n) =>
          counters(n > 1 ? `${n} hands` : "1 hand", n > 1 ? "X" : "Z", () => deal(n)),
        ),
      ],
    );
  }

  show(await waitFor("Setting the table…", get("table", {}, signal)));
  mine.watch(() => fill($("table-title"), nameOf(state.table)), signal);

  $("deal").onclick = once(() => deal());
  $("change-bet").onclick = () => {
    isPlacing = true;
    showFelt();
    rest();
  };
  $("hint").onclick = once(() => coach.hint());
  $("pick-table").onclick = () =>
    attempt(() => {
      // Said now, and not once a casino's rules have been typed in vain.
      if (!state.over) throw new Refusal("Finish this round before you change tables.");
      return openTableDialog(state.table, {
        seating: true,
        choose: (table, seating) => send("sit", { table, ...seating }),
      });
    }, $("error"));
  $("pick-table", "button").disabled = $("open-coach", "button").disabled = false;
  ignoreSecondTaps($("controls"), $("betting"), () => Boolean(state.buy_in || state.next_table));

  // A closed dialog hands the focus back to its button, where Enter would open it again, not deal.
  const afterDialog = () =>
    setTimeout(() => ($("quiz").hidden ? rest() : $("quiz-answer").focus()));
  addEventListener("close", afterDialog, { capture: true, signal });
  onOtherKeys((event) => {
    const key = event.key.toLowerCase();
    const mayBet = isBusy ? state.table.has_chips : takesBets();
    if (isBusy) felt.hurry();
    if (key === "o") coach.showOdds();
    else if (key === "?" && !isBusy && !state.over) coach.hint();
    else if (key === "b" && mayBet) betting.nextSpot();
    else if (/^\d$/.test(key) && mayBet) betting.type(key);
    else return;
    event.preventDefault();
  }, signal);

  const lookAgain = () => isBusy || isLooking || document.hidden || look();
  const timer = setInterval(lookAgain, LOOK_EVERY);
  addEventListener("visibilitychange", lookAgain, { signal });
  signal.addEventListener("abort", () => clearInterval(timer));
}

/**
 * The first tap of two may put other buttons under the finger. The second must not bet with them.
 * @param {HTMLElement} controls
 * @param {HTMLElement} betting
 * @param {() => boolean} isBeforeBets Whether the main button buys in or moves on.
 */
function ignoreSecondTaps(controls, betting, isBeforeBets) {
  let last = { at: -Infinity, x: 0, y: 0, wasBeforeBets: false };
  const check = (/** @type {MouseEvent} */ event) => {
    const { timeStamp: at, x, y, detail } = event;
    const isBet = betting.contains(/** @type {Node} */ (event.target));
    const isSecond =
      at - last.at < DOUBLE_TAP.milliseconds &&
      Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP.pixels;
    if (!detail) return; // A key pressed it.
    if (isSecond && (isBet || last.wasBeforeBets)) event.stopPropagation();
    else if (!isBet) last = { at, x, y, wasBeforeBets: isBeforeBets() };
  };
  controls.addEventListener("click", check, true);
}
