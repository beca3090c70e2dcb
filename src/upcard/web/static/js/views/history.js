// Every saved round, and any of them played again.

import { get } from "../parts/api.js";
import { cardRow } from "../parts/cards.js";
import { openDialog } from "../parts/dialog.js";
import { button, el, fill, markup, newestOnly, partsOf } from "../parts/dom.js";
import { Felt, showMessage } from "../parts/felt.js";
import { heading } from "../parts/heading.js";
import { filledIn } from "../parts/kept.js";
import { attempt } from "../parts/waiting.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
/** @type {Record<string, string>} */
const WORDS = { player: "Win", dealer: "Loss", draw: "Draw" };
/** By the amount where there is one, since a side bet may outweigh the hand. @type {Record<string, string>} */
const TONES = { "+": "good", "−": "bad", player: "good", dealer: "bad" };

const viewMarkup = () => markup`
  <form id="find" class="find">
    <details id="where">
      <summary>Find a round</summary>
      <div class="fields narrow">
        <label>From round<input name="round" type="number" min="1" max="999999999999" inputmode="numeric" placeholder="Newest"></label>
        <label>or from the day<input name="day" type="date" max="9999-12-30"></label>
        <p><button>Go</button></p>
      </div>
    </details>
    <label class="check switch"><input name="only" type="checkbox" role="switch">Only mistakes</label>
  </form>
  <p id="error" class="error" role="alert"></p>
  <div id="faults"></div>
  <ol id="rounds" class="rounds"></ol>
  <p id="empty" class="panel" hidden>No rounds yet. <a href="./">Play a few</a> and they will be here.</p>
  <p id="found" class="muted" role="status"></p>
  <button id="older" class="spaced" hidden>Show older rounds</button>`;

/**
 * @param {Py.history.ListedRound} round
 * @param {() => unknown} open
 */
function roundItem({ number, time, title, scene, mistakes }, open) {
  const own = scene.seats.filter((seat) => !seat.computer).flatMap((seat) => seat.hands);
  const flag = mistakes > 0 && el("span", { class: "flag" }, mistakes > 1 ? "Mistakes" : "Mistake");
  const facts = [`Round ${number}`, title, time && WHEN.format(new Date(time))].filter(Boolean);
  const tone = TONES[scene.net[0] ?? scene.winner] ?? "";
  const parts = [
    el(
      "span",
      {},
      el("b", {}, scene.message, flag),
      el("span", { class: "muted" }, facts.join(" · ")),
    ),
    el("span", { class: `net ${tone}` }, scene.net || WORDS[scene.winner]),
    el(
      "span",
      { class: "matchup" },
      own.map((hand) => cardRow(hand.hand)),
      el("span", { class: "muted" }, "v"),
      cardRow(scene.dealer.hand),
    ),
  ];
  return el("li", {}, button(parts, open, { "aria-haspopup": "dialog" }));
}

/**
 * @param {number} number
 * @param {AbortSignal} left
 */
async function replay(number, left) {
  const { table, frames, decisions, mistakes } = await get("history/round", { number }, left);
  const [cloth, message] = [el("div"), el("p", { class: "message", role: "status" })];
  const watch = () =>
    felt.play(frames, ({ scene }) => showMessage(message, scene.winner ? scene : {}));
  const { dialog, form, signal } = openDialog({
    title: `Round ${number} · ${table.title}`,
    body: [
      cloth,
      message,
      el("ol", { class: "muted" }, ...decisions.map((decision) => el("li", {}, decision))),
      el("div", { class: "bad" }, ...mistakes.map((mistake) => el("p", {}, mistake))),
    ],
    foot: button("Watch again", watch, { class: "quiet" }),
    confirm: "Close",
    cancel: null,
  });
  dialog.classList.add("replay");
  /** @type {HTMLElement} */ (form.querySelector(".primary")).focus({ preventScroll: true });
  const felt = new Felt(cloth, { signal });
  felt.setTable(table);
  watch();
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function mount(root, signal) {
  root.append(
    heading("Rounds", "Every saved round, newest first. Pick one to watch it again."),
    viewMarkup(),
  );
  const $ = partsOf(root);
  const find = $("find", "form");
  const { round, day, only } = find;
  const begin = newestOnly();

  /** Undefined for the newest, and null if there is none. */
  async function firstRound() {
    if (!day.value) return round.valueAsNumber || undefined;
    const midnight = new Date(`${day.value}T00:00`); // In the player's own time zone.
    midnight.setDate(midnight.getDate() + 1);
    return (await get("history/before", { time: midnight.toISOString() }, signal)).number;
  }

  /** Empty if nothing has been played. @param {number | null} older */
  function whyNone(older) {
    if (!only.checked) return day.value ? "No rounds were played on that day or before it." : "";
    return older ? `No more mistakes back to round ${older + 1}.` : "No mistakes from here back.";
  }

  /** The list changes only once a page has come, so a failed request can be made again. @param {number} [from] */
  async function showPage(from) {
    const isNewest = begin();
    const up_to = from ?? (await firstRound());
    const { rounds, older, faults } =
      up_to === null
        ? { rounds: [], older: null, faults: [] }
        : await get("history", { only_mistakes: only.checked, up_to }, signal);
    if (!isNewest()) return;
    if (!from) for (const id of ["rounds", "faults"]) fill($(id));
    const open = (/** @type {number} */ number) =>
      attempt(() => replay(number, signal), $("error"), "Fetching the round…");
    $("faults").append(...faults.map((fault) => el("p", { class: "alert" }, fault)));
    $("rounds").append(...rounds.map((it) => roundItem(it, () => open(it.number))));
    fill($("found"), !rounds.length && whyNone(older));
    $("empty").hidden = $("rounds").hasChildNodes() || $("found").hasChildNodes();
    $("older").hidden = !older;
    $("older").onclick = () => list(older ?? undefined);
  }

  /** @param {number} [from] */
  const list = (from) => attempt(() => showPage(from), $("error"), "Going through the rounds…");

  // Reload, Back and a bookmark show the same list.
  const asked = new URLSearchParams(location.search);
  [round.value, day.value, only.checked] = [
    asked.get("round") ?? "",
    asked.get("day") ?? "",
    asked.has("only"),
  ];
  $("where", "details").open = Boolean(round.value || day.value);
  find.onchange = ({ target }) => {
    history.replaceState(null, "", `?${new URLSearchParams(filledIn(find))}`);
    if (target !== round) list();
  };
  find.onsubmit = (event) => {
    event.preventDefault();
    list();
  };
  round.oninput = () => (day.value = "");
  day.oninput = () => (round.value = "");
  list();
}
