// The controls with which a study page changes "my table".

import { attempt, get } from "./api.js";
import { byId, el, fill } from "./dom.js";
import { playerFields } from "./player-fields.js";
import { openRulesDialog } from "./rules-dialog.js";

/** @typedef {import("./my-table.js").MyTable} MyTable */

/**
 * The page's "Rules" button, with a way to the game wherever that is at another table.
 * @param {MyTable} mine
 */
export function rulesButton(mine) {
  const button = /** @type {HTMLElement} */ (byId("pick-rules"));
  /** @param {import("./my-table.js").Table} table */
  const choose = (table) => {
    const isSame = table.rules === mine.rules; // Then it keeps its name and its pace.
    return mine.change({ table: { ...(isSame && mine.wholeTable), ...table } });
  };
  const options = { seating: false, whole: true, choose };
  button.onclick = () => attempt(() => openRulesDialog(mine.table, options));

  const refusal = el("p", { class: "error", role: "alert" });
  const sitDown = async () => {
    if (await attempt(() => mine.sitDown(), refusal)) location.assign("./");
  };
  const play = el("button", { class: "pill quiet", onclick: sitDown }, "Play at this table");
  const accept = () => attempt(() => mine.accept(), refusal);
  const take = el("button", { class: "pill quiet", onclick: accept }, "Make it my table");
  const notes = el("div", { class: "table-notes" });
  const buttons = el("div", { class: "row" });
  button.replaceWith(buttons);
  buttons.append(button, take, play);
  buttons.after(notes);

  /** @param {import("./my-table.js").Felt} felt */
  const dealt = ({ rules, limits, side_bets }) => JSON.stringify([rules, limits, side_bets]);
  play.hidden = true;
  mine.watch(async () => {
    const { title, limits } = mine.table;
    fill(byId("rules-name"), limits ? `${title}, ${limits}` : title);
    take.hidden = !mine.proposed.felt;
    const said = [...mine.notes, mine.choices.notice].filter(Boolean);
    const lines = said.map((note) => el("p", { class: "muted" }, note));
    fill(notes, lines, fill(refusal));
    const game = await get("table").catch(() => null);
    play.hidden = !game || dealt(game.table) === dealt(mine.table);
  });
}

/**
 * Put the player's own bets in a page's field, unless something else was typed there.
 * @param {HTMLInputElement} field
 * @param {MyTable} mine
 */
export function startFromMySpread(field, mine) {
  if (field.value === field.defaultValue) field.value = mine.counter.spread || field.value;
}

/**
 * Move a page's example of a bet inside the table's limits. One that was typed stays.
 * @param {HTMLInputElement} field
 * @param {MyTable} mine
 */
export function suitLimits(field, { table: { minimum, maximum } }) {
  if (![field.defaultValue, field.dataset.suited].includes(field.value)) return;
  field.value = String(Math.min(Math.max(Number(field.defaultValue), minimum), maximum));
  field.dataset.suited = field.value;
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
  const error = byId("count-error") ?? byId("error");
  const onChange = () => void attempt(() => mine.change({ player: field.player }), error);
  const field = await playerFields(root, { rules: () => mine.rules, none, spread, onChange });
  let shown = "";
  mine.watch(() => {
    const player = { ...mine.counter, count: mine.count ?? (none ? null : "hi-lo") };
    if (shown !== JSON.stringify(player)) field.player = player;
    shown = JSON.stringify(player);
    for (const select of root.querySelectorAll("select")) {
      select.disabled = Boolean(mine.table.why_not_count);
      select.title = mine.table.why_not_count;
    }
  });
  return field;
}
