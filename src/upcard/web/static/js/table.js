// The table page: it shows what the server says, and passes on what the player chooses.

import { attempt, get, post } from "./parts/api.js";
import { Betting } from "./parts/betting.js";
import { actionButton, holdFocus, listenForKeys, once } from "./parts/buttons.js";
import { Coach } from "./parts/coach.js";
import { CounterBets } from "./parts/counter-bets.js";
import { byId, el, fill } from "./parts/dom.js";
import { Felt, showMessage } from "./parts/felt.js";
import { moveOldChoices } from "./parts/my-table.js";
import { openRulesDialog } from "./parts/rules-dialog.js";

const LOOK_EVERY = 2000; // Milliseconds: another tab may have played, or the server stopped.

const felt = new Felt(byId("felt"));
const clearError = () => fill(byId("error"));
const betting = new Betting(() => byId("deal").click(), clearError);
const coach = new Coach(send);
const counter = new CounterBets({
  state: () => state,
  placed: () => betting.placed,
  move,
  send,
  say: (advice, tone) => coach.say(advice, tone),
});
let state = null;
let busy = false;

async function send(path, body = {}) {
  const next = await post(path, { version: state.version, ...body });
  clearError();
  if (next.frames.length) {
    coach.clear();
    betting.offer(next); // Before the cards move, so that the next bet can be typed meanwhile.
    showMessage(byId("message"), { message: "" });
    await felt.play(next.frames, (frame) => {
      showStanding(state, frame);
      showMessage(byId("message"), {
        message: ["shuffle", "peek", "action", "side bets"].includes(frame.kind) ? frame.said : "",
      });
    });
  }
  show(next);
  announce(next);
  if (path === "deal" && next.frames.length && next.new_side_bets) coach.priceSideBets();
}

// One move at a time: the buttons rest until the last one has been shown.
async function move(work) {
  if (busy) return;
  const restoreFocus = holdFocus(byId("controls"));
  setBusy(true);
  clearError();
  if (!(await attempt(work))) await look();
  setBusy(false);
  restoreFocus();
}

const act = (action) =>
  move(async () => {
    if (!(await coach.allows(action, () => act(action)))) return;
    await send("act", { action });
    coach.giveVerdict();
  });

const deal = () => counter.deal();

async function look() {
  const seen = state;
  const next = await get("table").catch(() => null);
  if (!next || state !== seen || JSON.stringify(next) === JSON.stringify({ ...state, frames: [] }))
    return;
  if (state && next.version !== state.version) coach.clear();
  if (!busy) clearError(); // It was about the table as it stood.
  show(next);
  showControls();
}

function show(next) {
  const newTable = next.table.rules !== state?.table.rules;
  const offered = ({ bets, side_stakes, table }) => JSON.stringify([bets, side_stakes, table]);
  const sameBets = !newTable && (next.frames.length || offered(next) === offered(state));
  state = next;
  if (newTable) coach.clear();
  if (!sameBets) betting.offer(state);
  byId("table-title").textContent = state.table.title;
  byId("notice").hidden = !state.notice;
  byId("notice").textContent = state.notice;
  showStanding(state, state.now);
  const { scene } = state.now;
  const welcome = state.table.has_chips ? "Place your bet" : "Press Deal to play";
  showMessage(byId("message"), { ...scene, message: scene.message || welcome });
  coach.update(state);
  counter.update();
  if (!busy) showControls();
  arrange();
  felt.setTable(state.table);
  felt.show(state.now);
}

// In a low window the controls go beside the felt.
function arrange() {
  const lowest = state?.coach.mode === "off" ? 520 : 720;
  document.body.classList.toggle(
    "side-dock",
    innerHeight < lowest && innerWidth > 1.5 * innerHeight,
  );
}

function showStanding({ table, tally, winnings, bought, practice }, { bankroll, count }) {
  byId("count").textContent = count;
  const parts = table.has_chips
    ? [
        ["Chips ", el("b", { id: "bankroll" }, bankroll)],
        `Winnings ${winnings}`,
        el("span", { class: "wide-only" }, `Bought in ${bought}`),
      ]
    : tally;
  fill(
    byId("standing"),
    practice && el("i", { title: "Nothing is saved" }, "Practice"),
    parts.map((part) => el("span", {}, part)),
  );
}

function setBusy(now) {
  busy = now;
  byId("controls").ariaBusy = busy;
  if (busy)
    for (const button of byId("controls").querySelectorAll(".action")) button.disabled = true;
  else showControls();
}

function showControls() {
  if (busy) return;
  const { over, table, next_table, buy_in } = state;
  const bets = over && table.has_chips;
  byId("controls").className =
    `controls ${bets ? "bets" : ""} ${table.has_chips ? "with-chips" : ""}`;
  byId("betting").hidden = !bets || Boolean(next_table || buy_in);
  byId("deal").hidden = table.has_chips && !over;
  byId("deal").disabled = !over;
  byId("deal-label").textContent = over ? state.next_step : "Deal";
  fill(byId("actions"), !bets && state.buttons.map((choice) => actionButton(choice, act)));
  byId("hint").hidden = bets || state.coach.mode === "off";
  byId("hint").disabled = over;
}

function announce({ frames, now: { scene }, over }) {
  const totals = over && scene.dealer.total ? `Dealer has ${scene.dealer.total}.` : "";
  const said = [...frames.map((frame) => frame.said), totals, scene.message, scene.net];
  byId("announcer").textContent = said.filter(Boolean).join(" ");
}

byId("deal").onclick = once(deal);
byId("pick-table").onclick = () =>
  attempt(() =>
    openRulesDialog(state.table, { seating: true, choose: (seating) => send("sit", seating) }),
  );

// A closed dialog hands the focus back to its button, where Enter would open it again, not deal.
addEventListener(
  "close",
  () => setTimeout(() => byId("controls").focus({ preventScroll: true })),
  true,
);

addEventListener("resize", arrange);
listenForKeys((event) => {
  if (busy) felt.hurry();
  if (event.key.toLowerCase() === "o") coach.showOdds();
  else if (event.key === "?" && !busy && !state.over) coach.hint();
  else if (event.key.toLowerCase() === "b" && (busy || !byId("betting").hidden)) betting.nextSpot();
  else if (/^\d$/.test(event.key) && (busy || !byId("betting").hidden)) betting.type(event.key);
  else return;
  event.preventDefault();
});

await moveOldChoices();
await attempt(async () => show(await get("table")));
setInterval(() => busy || document.hidden || look(), LOOK_EVERY);
addEventListener("visibilitychange", () => busy || look());
