// Choosing a table: one's own, a preset, or any rules, with limits and side bets. Python reads them.

import { get } from "./api.js";
import { mine } from "./choices.js";
import { openDialog } from "./dialog.js";
import { el, fill, markup, options, partsOf, tell } from "./dom.js";
import { attempt, spinning, wordsFor } from "./waiting.js";

/** @import { Table } from "./choices.js" */

const MOST_SEATS = 7;

const dialogMarkup = () => markup`
  <div id="tabs" class="tabs">
    <button id="show-tables" type="button">Tables</button>
    <button id="show-editor" type="button">My casino’s rules</button>
  </div>
  <div id="about" class="row about"><p id="about-table" class="muted"></p><button id="remove" type="button" class="quiet">Remove</button></div>
  <fieldset id="tables" class="options tables"><legend class="unseen">Tables</legend></fieldset>
  <div class="fields">
    <label class="wide">Rules, in shorthand or words<input id="typed" spellcheck="false" maxlength="1000"></label>
    <div id="rules-reading" class="muted wide"></div>
  </div>
  <div class="fields narrow">
    <label id="name-field" class="roomy">Keep this table as<input id="name" placeholder="Do not keep it" maxlength="40"></label>
    <label id="seats-field">Your seats<select id="seats"></select></label>
    <label id="computers-field">Computer players<select id="computers"></select></label>
    <p id="replaces" class="muted wide"></p>
  </div>
  <details id="offers" class="offers">
    <summary>Limits and side bets<span id="offered" class="muted"></span></summary>
    <div class="fields"><label>Smallest and largest bet<input id="limits" placeholder="None, or such as 10-500" maxlength="100"></label></div>
  </details>
  <div id="editor" class="fields rule-lists"></div>`;

/** @param {Py.table.Felt} felt */
export const tableOf = ({ rules, limits, side_bets }) => ({
  rules,
  limits,
  side_bets: side_bets.map(({ name, pays }) => `${name}:${pays}`),
});

/** Whether two tables deal alike. @type {(one: Py.table.Felt, other: Py.table.Felt) => boolean} */
export const isSameTable = (one, other) =>
  JSON.stringify(tableOf(one)) === JSON.stringify(tableOf(other));

/** The player's own name for a table, or else its title. @param {Py.table.Felt} felt */
export function nameOf(felt) {
  const { table, tables, felts, felt: current } = mine.stored;
  const name = isSameTable(felt, current) && table.name;
  return name || tables[felts.findIndex((it) => isSameTable(it, felt))]?.name || felt.title;
}

/** @param {Py.side_bets.SideBetChoice} bet */
function sideBetField({ name, title, about, lines, pays: usual }) {
  const tick = el("input", { type: "checkbox" });
  const pays = el("input", { placeholder: usual, "aria-label": `${title} pays`, maxlength: 500 });
  const label = el("label", {}, `Pays to 1, for: ${lines.join("; ").toLowerCase()}`, pays);
  tick.onchange = () => (label.hidden = !tick.checked);
  return {
    title,
    element: el(
      "div",
      { class: "offer" },
      el("label", { class: "check" }, tick, el("span", {}, el("b", {}, title), ` ${about}.`)),
      el("div", { class: "fields" }, label),
    ),
    /** @param {Py.table.Felt["side_bets"]} offers */
    show(offers) {
      const offer = offers.find((it) => it.name === name);
      [tick.checked, label.hidden] = [Boolean(offer), !offer];
      pays.value = offer?.pays ?? pays.placeholder;
    },
    /** Pays that were left as usual follow the rules. @param {Py.side_bets.SideBetChoice[]} bets */
    suit(bets) {
      const others = bets.find((it) => it.name === name)?.pays ?? usual;
      if (pays.value === pays.placeholder) pays.value = others;
      pays.placeholder = others;
    },
    chosen: () => (tick.checked ? [`${name}:${pays.value.trim() || pays.placeholder}`] : []),
  };
}

function freeName() {
  const taken = mine.stored.tables.map(({ name }) => name.toLowerCase());
  for (let n = 1; ; n++) {
    const name = n > 1 ? `My casino ${n}` : "My casino";
    if (!taken.includes(name.toLowerCase())) return name;
  }
}

/**
 * A table that the player made is kept under a name, so that choosing another loses nothing.
 * @param {Py.table.Felt} current
 * @param {object} options
 * @param {(table: Table, seating: { seats: number, computers: number }) => unknown} options.choose It may refuse.
 * @param {boolean} [options.seating] Whether it is for sitting down.
 */
export async function openTableDialog(current, { choose, seating = false }) {
  const [{ presets, fields }, sideBets] = await Promise.all([
    get("rules/choices"),
    get("side-bets", { rules: current.rules }),
    mine.catchUp(),
  ]);
  const body = el("div", { class: "stack" }, dialogMarkup());
  const $ = partsOf(body);
  const [typed, limits, name] = ["typed", "limits", "name"].map((id) => $(id, "input"));
  const [seats, computers] = [$("seats", "select"), $("computers", "select")];
  const edge = el("p", { class: "muted", role: "status", id: "house-edge" });
  const offers = sideBets.map(sideBetField);
  const lists = Object.entries(fields).map(([field, rule]) =>
    el("select", { name: field, onchange: readLists }, options(rule.options)),
  );
  let shown = current;
  let isFromLists = false;
  let isUnread = false; // The lists do not yet show what has been typed or picked.
  let isNamed = false; // By the player, in this dialog.
  let isChanged = false;
  /** The kept table that the fields started from. @type {Table | undefined} */
  let origin;
  let reading = new AbortController();
  /** @type {Promise<unknown>} */
  let lastRead = Promise.resolve();

  const chosen = () => ({
    rules: typed.value,
    limits: shown.has_chips ? limits.value.trim() : "",
    side_bets: shown.has_chips ? offers.flatMap((offer) => offer.chosen()) : [],
  });
  const keptAs = (/** @type {string} */ words) =>
    mine.stored.tables.find((it) => it.name.toLowerCase() === words.trim().toLowerCase());
  const hasOriginsRules = () =>
    mine.stored.felts[mine.stored.tables.findIndex((it) => it.name === origin?.name)]?.rules ===
    shown.rules;

  /** Other rules are another table, so they never take a kept one's name unasked. */
  function suggestName() {
    const { limits, side_bets } = chosen();
    const isPreset = shown.rules in presets && !limits && !side_bets.length;
    const isKept = hasOriginsRules();
    if (!isNamed) name.value = isKept ? (origin?.name ?? "") : isPreset ? "" : freeName();
    $("name-field").hidden = isPreset && !name.value;
    const replaced = keptAs(name.value);
    const isLost = replaced && (isChanged || replaced.name !== origin?.name);
    tell($("replaces"), isLost && `This takes the place of your table “${replaced.name}”.`);
    const picked = isKept ? `own ${origin?.name}` : shown.rules;
    for (const radio of $("tables").querySelectorAll("input"))
      radio.checked = radio.value === picked;
    fill($("about-table"), $("tables").querySelector(":checked")?.getAttribute("aria-description"));
    fill($("remove"), "Remove").hidden = !isKept;
    const offered = [limits, ...offers.filter((it) => it.chosen().length).map((it) => it.title)];
    fill($("offered"), offered.some(Boolean) && `: ${offered.filter(Boolean).join(", ")}`);
  }

  /** @param {"typed" | "lists" | "preset" | "table"} source */
  function read(source) {
    reading.abort();
    const { signal } = (reading = new AbortController());
    isFromLists = source === "lists";
    const rules = typed.value;
    const asked = get("rules", { rules, editor: isFromLists }, signal).then((table) => {
      signal.throwIfAborted();
      [shown, isUnread] = [table, false];
      const lines = source === "typed" ? table.reading : [];
      fill($("rules-reading"), ...lines.map((line) => el("p", {}, line)));
      if (isFromLists && document.activeElement !== typed) typed.value = table.rules;
      for (const list of lists) {
        list.value = table.tokens[list.name];
        list.disabled = table.idle.includes(list.name);
      }
      $("offers").hidden = !table.has_chips; // The house games have neither.
      if (table.limits) [limits.value, $("offers", "details").open] = [table.limits, true];
      suggestName();
      fill(error);
    });
    const suited = asked.then(async () => {
      const bets = await get("side-bets", { rules }, signal);
      if (source !== "table") for (const offer of offers) offer.suit(bets);
    });
    isUnread = !isFromLists;
    lastRead = suited.catch(() => {});
    fill(edge, spinning("Working out the house edge…"));
    suited
      .then(async () => {
        const { basic, perfect } = await get("rules/edge", { rules }, signal);
        signal.throwIfAborted();
        const figure = el("b", { class: "figure" }, basic);
        fill(edge, "House edge ", figure, ` with basic strategy, ${perfect} with perfect play`);
      })
      .catch((refusal) => {
        if (signal.aborted) return;
        fill(error, wordsFor(refusal));
        for (const line of [edge, $("rules-reading")]) fill(line);
      });
  }

  /** @param {Event} event */
  async function readLists({ target }) {
    const changed = /** @type {HTMLSelectElement} */ (target);
    const [{ value }, before] = [changed, reading];
    if (isUnread) await lastRead;
    if (before !== reading && !isFromLists) return; // Other rules have been typed since.
    changed.value = value;
    typed.value = lists.map((list) => list.value).join(" ");
    read("lists");
  }

  /**
   * @param {Pick<Py.table.Felt, "rules" | "limits" | "side_bets">} felt
   * @param {Table} [own]
   */
  function startFrom(felt, own) {
    [origin, isNamed, isChanged] = [own, false, false];
    [typed.value, limits.value] = [felt.rules, felt.limits];
    for (const offer of offers) offer.show(felt.side_bets);
    read(own || felt === current ? "table" : "preset");
  }

  function listTables() {
    /** @type {(value: string, title: string, about: string, pick: () => void) => HTMLElement} */
    const option = (value, title, about, onchange) =>
      el(
        "label",
        { class: "option" },
        el("input", { type: "radio", name: "table", value, onchange, "aria-description": about }),
        el("b", {}, title),
      );
    const own = mine.stored.tables.map((table, n) => {
      const felt = mine.stored.felts[n];
      return option(`own ${table.name}`, table.name, `Your own table: ${felt.title}.`, () =>
        startFrom(felt, table),
      );
    });
    const usual = Object.entries(presets).map(([rules, { title, description }]) =>
      option(rules, title, description, () => startFrom({ rules, limits: "", side_bets: [] })),
    );
    fill($("tables"), $("tables").firstChild, own, usual);
  }

  async function remove() {
    if ($("remove").textContent === "Remove") return void fill($("remove"), "Remove for good");
    await mine.changeTables("remove-table", { name: origin?.name });
    [origin, isNamed, name.value] = [undefined, true, ""];
    listTables();
    suggestName();
  }

  /** @param {boolean} isEditor */
  function showPart(isEditor) {
    [$("tables").hidden, $("editor").hidden] = [isEditor, !isEditor];
    $("about").hidden = isEditor;
    $("show-tables").ariaPressed = String(!isEditor);
    $("show-editor").ariaPressed = String(isEditor);
  }

  function showEditor() {
    showPart(true);
    const isUntouched = shown.rules in presets && typed.value === shown.rules && !isChanged;
    const { tables, felts } = mine.stored;
    if (!isUntouched || origin) return;
    if (tables.length) startFrom(felts[tables.length - 1], tables.at(-1));
    // A house game has no peek and no insurance, which nobody would think to put back.
    else if (!shown.has_chips) startFrom({ rules: "casino", limits: "", side_bets: [] });
  }

  async function submit() {
    await lastRead;
    await get("rules", { rules: typed.value, editor: isFromLists });
    const isOrigin = hasOriginsRules();
    const table = { ...(isOrigin && origin), ...chosen(), name: name.value.trim() };
    await choose(table, { seats: Number(seats.value), computers: Number(computers.value) });
    if (!table.name) return mine.catchUp();
    if (isOrigin && !isChanged && !keptAs(table.name))
      await mine.changeTables("rename-table", { name: origin?.name, new_name: table.name });
    await mine.changeTables("keep-table", { table });
  }

  const numbers = (/** @type {number} */ from) =>
    Array.from({ length: MOST_SEATS }, (_, n) => el("option", {}, String(from + n)));
  fill(seats, numbers(1)).value = String(current.seats);
  fill(computers, numbers(0)).value = String(current.computers);
  $("seats-field").hidden = $("computers-field").hidden = !seating;
  fill(
    $("editor"),
    lists.map((list) => el("label", {}, fields[list.name].label, list)),
  );
  $("offers").append(...offers.map((offer) => offer.element));
  $("show-tables").onclick = () => showPart(false);
  $("show-editor").onclick = showEditor;
  $("remove").onclick = () => attempt(remove, error);
  typed.oninput = () => read("typed");
  $("offers").oninput = () => {
    isChanged = true;
    suggestName();
  };
  name.oninput = () => {
    isNamed = true;
    suggestName();
  };
  listTables();

  const { error, signal } = openDialog({
    title: "Choose a table",
    body,
    foot: edge,
    confirm: seating ? "Sit down" : "Use this table",
    submit,
  });
  signal.addEventListener("abort", () => reading.abort());
  const own = keptAs(nameOf(current));
  showPart(!own && !(current.rules in presets));
  startFrom(current, own);
  suggestName();
  /** @type {HTMLElement | null} */ ($("tables").querySelector(":checked"))?.focus();
}
