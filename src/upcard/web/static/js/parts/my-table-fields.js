// The controls with which a study page changes "my table".

import { attempt } from "./api.js";
import { byId, el, fill } from "./dom.js";
import { habitsIn, playerOf } from "./habits.js";
import { playerFields } from "./player-fields.js";
import { openRulesDialog } from "./rules-dialog.js";

/** @typedef {import("./my-table.js").MyTable} MyTable */

/**
 * The page's "Rules" button, with a way to the game wherever that has other rules or another count.
 * @param {MyTable} mine
 */
export function rulesButton(mine) {
  const button = /** @type {HTMLElement} */ (byId("pick-rules"));
  /** @param {{ rules: string }} chosen */
  const choose = ({ rules }) => mine.change({ rules });
  button.onclick = () => attempt(() => openRulesDialog(mine.table, { seating: false, choose }));

  const refusal = el("p", { class: "error", role: "alert" });
  const sitDown = async () => {
    if (await attempt(() => mine.sitDown(), refusal)) location.assign("./");
  };
  const play = el("button", { class: "pill quiet", onclick: sitDown }, "Play at this table");
  const notes = el("div", { class: "table-notes" });
  const buttons = el("div", { class: "row" });
  button.replaceWith(buttons);
  buttons.append(button, play);
  buttons.after(notes);

  mine.watch(() => {
    const { game, count = game.count, player = game.player } = mine.choices;
    fill(byId("rules-name"), mine.table.title);
    const countsOtherwise =
      mine.table.has_cut_card && (count !== game.count || player !== game.player);
    play.hidden = mine.rules === game.rules && !countsOtherwise;
    const lines = mine.notes.map((note) => el("p", { class: "muted" }, note));
    fill(notes, lines, fill(refusal));
  });
}

/**
 * Put the player's own bets in a page's field, unless something else was typed there.
 * @param {HTMLInputElement} field
 * @param {MyTable} mine
 */
export function startFromMySpread(field, mine) {
  if (field.value === field.defaultValue) field.value = habitsIn(mine.player).spread || field.value;
}

/**
 * The choice of a count. The field's `value` is what it shows, even while tags are being typed.
 * @param {HTMLElement} root
 * @param {MyTable} mine
 * @param {string} [none] The wording for not counting, where that is a choice.
 * @param {{ spread?: boolean }} [asks] Whether to ask for the bets too.
 * @returns {Promise<{ value: string | null }>}
 */
export async function myCountField(root, mine, none, { spread = false } = {}) {
  const onChange = () => void mine.change({ count: field.value, player: playerOf(field.habits) });
  const field = await playerFields(root, { rules: () => mine.rules, none, spread, onChange });
  mine.watch(() => {
    const count = mine.count ?? (none ? null : "hi-lo");
    if (field.value !== count) field.value = count;
    if (playerOf(field.habits) !== mine.player) field.habits = habitsIn(mine.player);
    for (const select of root.querySelectorAll("select")) {
      select.disabled = !mine.table.has_cut_card;
      select.title = select.disabled ? "This table shuffles after every round" : "";
    }
  });
  return field;
}
