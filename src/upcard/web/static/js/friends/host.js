// The host's screen: a display for the room, with the code to join and the host's few controls.

import { get, post } from "../parts/api.js";
import { once } from "../parts/buttons.js";
import { openDialog } from "../parts/dialog.js";
import { button, el, fill, options } from "../parts/dom.js";
import { soundSwitch } from "../parts/sound.js";
import { attempt } from "../parts/waiting.js";
import { invitation } from "./invitation.js";
import { Screen } from "./screen.js";

const WAITS = [10, 15, 20, 30, 45, 60, 120, 600];

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export async function mountHost(root, signal) {
  const [ways, tables] = await Promise.all([get("host/ways"), get("host/tables")]);
  const screen = new Screen(root, signal, { draw });
  const { $ } = screen;
  const common = () => screen.state.common;
  const title = el("span", { id: "table-title" });
  const progress = el("p", { class: "progress" });
  const match = button("Match", openMatch, { class: "pill" });
  const sound = el("button", { class: "pill wide-only" }, "Sound");
  const code = el(
    "section",
    { class: "panel invite", "aria-label": "How to join" },
    invitation(ways),
  );
  const closed = el("p", { class: "panel muted", hidden: true }, "Closed to newcomers");
  const guests = el("ul", { class: "guests" });
  const goOn = button(
    "Don’t wait",
    once(() => attempt(() => post("host/go-on", { turn: common().turn }), $("error"))),
    { class: "pill quiet", hidden: true },
  );
  const fullScreen = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.body.requestFullscreen();
  soundSwitch(sound);
  root.classList.add("display");
  $("side").prepend(code, closed);
  $("wait").append(goOn);
  fill(
    $("bar"),
    button([el("span", { class: "unseen" }, "Change table: "), title], openTable, {
      id: "pick-table",
      class: "pill",
    }),
    button("Guests", openGuests, { class: "pill" }),
    match,
    progress,
    sound,
    document.fullscreenEnabled && button("Full screen", fullScreen, { class: "pill wide-only" }),
  );

  function draw() {
    goOn.hidden = true;
    if (screen.isPlaying) return;
    const { table, rows, now, bets, waiting, seconds, is_closed, match: state } = common();
    fill(title, [table.title, table.limits].filter(Boolean).join(", "));
    fill(progress, state?.is_on && state.title);
    fill(match, state?.is_on ? "End the match" : "Match");
    [code.hidden, closed.hidden, goOn.hidden] = [is_closed, !is_closed, seconds === null];
    root.classList.toggle("lobby", !rows.length && !is_closed);
    root.classList.toggle("full", rows.length > 4 || Boolean(state));
    drawGuests();
    if (bets && screen.isResultStale) {
      const invite = table.has_chips ? "Place your bets" : "Who is in?";
      const hasPlayers = rows.some((row) => row.is_seated);
      screen.say({ message: waiting || (hasPlayers ? invite : "Waiting for players") }, "");
      screen.show(bets, null);
    } else {
      screen.say({ message: now.scene.message || waiting }, bets ? waiting : "");
      screen.show(now.scene, null);
    }
  }

  /** Only when it differs, so that no button moves while it is being pressed. */
  function drawGuests() {
    const rows = common().rows.toSorted((a, b) => a.number - b.number);
    const listed = JSON.stringify(rows.map((row) => [row.number, row.name, row.is_seated]));
    if (guests.dataset.listed === listed) return;
    guests.dataset.listed = listed;
    /** @param {Py.shared_screen.Row} row */
    const line = ({ number, name, is_seated }) =>
      el(
        "li",
        {},
        el("bdi", {}, name),
        el("span", { class: "muted" }, is_seated ? "" : "Watching"),
        button(
          "Remove",
          once(() => attempt(() => post("host/remove", { number }), $("error"))),
          { class: "quiet", "aria-label": `Remove ${name}` },
        ),
      );
    fill(guests, rows.map(line));
  }

  function openGuests() {
    const { is_closed, wait } = common();
    const door = el("input", { type: "checkbox", role: "switch", checked: is_closed });
    const seconds = el(
      "select",
      {},
      options(Object.fromEntries(WAITS.map((n) => [n, `${n} seconds`]))),
    );
    seconds.value = String(wait);
    const { error } = openDialog({
      title: "Guests",
      body: [
        guests,
        el("label", { class: "check switch" }, door, "Close the table to newcomers"),
        el("div", { class: "fields" }, el("label", {}, "Wait for a bet or a move", seconds)),
      ],
      confirm: "Done",
      cancel: null,
    });
    door.onchange = () => attempt(() => post("host/door", { is_closed: door.checked }), error);
    seconds.onchange = () => attempt(() => post("host/wait", { seconds: seconds.value }), error);
  }

  function openMatch() {
    if (common().match?.is_on)
      return openDialog({
        title: "End the match?",
        body: el("p", {}, "A round that is under way is its last. Then the winners are named."),
        confirm: "End it",
        submit: () => post("host/end-match"),
      });
    const rounds = el("input", { type: "number", value: 10, min: 1, max: 500, required: true });
    const hints = el("input", { type: "checkbox" });
    const about =
      "Everybody starts level, with a clean score, and nobody buys in again. There are two " +
      "winners: whoever wins the most, and whoever’s mistakes cost the least for what they bet.";
    return openDialog({
      title: "Play a match",
      body: [
        el("p", {}, about),
        el("div", { class: "fields" }, el("label", {}, "Rounds", rounds)),
        el("label", { class: "check" }, hints, "Let the coach give hints"),
      ],
      confirm: "Start the match",
      submit: () => post("host/match", { rounds: rounds.value, allows_hints: hints.checked }),
    });
  }

  function openTable() {
    const { table } = common();
    const preset = el("select", {}, options({ "": "Other rules", ...tables.presets }));
    const rules = el("input", { value: table.rules, required: true, spellcheck: "false" });
    const limits = el("input", { value: table.limits, placeholder: "None, or such as 10-500" });
    const computers = el(
      "select",
      {},
      [0, 1, 2, 3, 4, 5, 6].map((n) => el("option", {}, n)),
    );
    const offers = Object.entries(tables.side_bets).map(([name, words]) => {
      const offer = table.side_bets.find((it) => it.name === name);
      const tick = el("input", { type: "checkbox", checked: Boolean(offer), value: name });
      return { tick, offer, label: el("label", { class: "check" }, tick, words) };
    });
    const withChips = el(
      "div",
      { class: "fields" },
      el("label", { class: "wide" }, "Smallest and largest bet", limits),
      offers.map((it) => it.label),
    );
    const follow = () => {
      preset.value = rules.value in tables.presets ? rules.value : "";
      withChips.hidden = tables.house_games.includes(rules.value);
    };
    computers.value = String(table.computers);
    rules.oninput = follow;
    preset.onchange = () => {
      if (preset.value) rules.value = preset.value;
      withChips.hidden = tables.house_games.includes(rules.value);
    };
    follow();
    // Pays that the host has set stay with the rules that they were set for.
    const sideBets = () =>
      offers
        .filter(({ tick }) => tick.checked)
        .map(({ tick, offer }) =>
          offer && rules.value === table.rules ? `${offer.name}:${offer.pays}` : tick.value,
        );
    openDialog({
      title: "Choose a table",
      body: [
        el(
          "div",
          { class: "fields" },
          el("label", {}, "Table", preset),
          el("label", {}, "Computers, in free seats", computers),
          el("label", { class: "wide" }, "Rules, in shorthand or words", rules),
        ),
        withChips,
      ],
      confirm: "Use this table",
      doing: "Setting the table…",
      submit: () =>
        post("host/table", {
          rules: rules.value,
          computers: computers.value,
          ...(!withChips.hidden && { limits: limits.value.trim(), side_bets: sideBets() }),
        }),
    });
  }

  return screen;
}
