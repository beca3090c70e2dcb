// The head of a view that answers for "my table": its title, and the way to change the table.

import { get, post } from "./api.js";
import { keycap } from "./buttons.js";
import { mine } from "./choices.js";
import { button, el, fill } from "./dom.js";
import { isSameTable, nameOf, openTableDialog } from "./table-dialog.js";
import { attempt } from "./waiting.js";

/** Go to a view, as a link to it would. @param {string} href */
export function goTo(href) {
  const link = document.body.appendChild(el("a", { href }));
  link.click();
  link.remove();
}

/**
 * @param {string} title
 * @param {string} about
 * @param {unknown[]} controls
 */
export const heading = (title, about, ...controls) =>
  el(
    "div",
    { class: "view-head" },
    el("div", {}, el("h1", {}, title), el("p", { class: "muted" }, about)),
    controls.length > 0 && el("div", { class: "row" }, ...controls),
  );

/**
 * @param {string} title
 * @param {string} about
 * @param {AbortSignal} signal
 * @param {unknown[]} controls
 */
export function headingWithTable(title, about, signal, ...controls) {
  const error = el("p", { class: "error", role: "alert" });
  const notes = el("div", { class: "muted" });
  const name = el("span", { id: "rules-name" });

  /** @param {import("./choices.js").Table} table */
  const choose = (table) => {
    const isSame = table.rules === mine.rules; // Then it keeps its pace.
    return mine.change({ table: { ...(isSame && mine.wholeTable), ...table } });
  };
  const pick = button(
    [el("span", { class: "muted" }, "Table "), name, keycap("T")],
    () => attempt(() => openTableDialog(mine.table, { choose }), error),
    { id: "pick-rules", class: "pill", "aria-haspopup": "dialog", "aria-keyshortcuts": "T" },
  );

  async function sitDown() {
    await mine.accept();
    const { version, table } = await get("table");
    await post("sit", { version, table: mine.stored.table, seats: table.seats });
    goTo("./");
  }
  const quiet = { class: "pill quiet", hidden: true };
  const take = button("Make it my table", () => attempt(() => mine.accept(), error), quiet);
  const play = button("Play at this table", () => attempt(sitDown, error), {
    ...quiet,
    id: "play",
  });

  mine.watch(async () => {
    const { table } = mine;
    fill(name, [nameOf(table), table.limits].filter(Boolean).join(", "));
    take.hidden = !mine.proposed.felt;
    const said = [...mine.notes, mine.stored.notice].filter(Boolean);
    fill(notes, ...said.map((note) => el("p", {}, note)));
    const game = await get("table", {}, signal).catch(() => null);
    play.hidden = !game || isSameTable(game.table, mine.table);
  }, signal);

  const head = heading(title, about, pick, ...controls, take, play);
  head.append(el("div", { class: "table-notes" }, notes, error));
  return head;
}

/**
 * A field's example of a bet follows the table's limits. One that was typed stays.
 * @param {HTMLInputElement} field
 * @param {AbortSignal} signal
 */
export const suitLimits = (field, signal) =>
  mine.watch(() => (field.defaultValue = String(mine.table.usual_bet)), signal);
