// The table picker and the rules editor. The server reads the rules and says what they mean.

import { attempt, get } from "./api.js";
import { byId, el, fill, newestOnly } from "./dom.js";
import { limitsAndSideBets } from "./limits-and-side-bets.js";
import { myCasino } from "./my-table.js";

const MOST_SEATS = 7;

const numbers = (from, chosen) =>
  el(
    "select",
    {},
    Array.from({ length: MOST_SEATS }, (_, n) =>
      el("option", { selected: n + from === chosen }, String(n + from)),
    ),
  );

// `choose` is given the rules, with limits and side bets if `whole`, and the seats if `seating`.
// It may refuse by throwing.
export async function openRulesDialog(current, { seating, whole = seating, choose }) {
  const { presets, fields } = await get("rules/choices");
  const casino = await myCasino(presets);
  const offers = whole && (await limitsAndSideBets(current));
  if (document.querySelector("dialog[open]")) return;
  const begin = newestOnly();
  const edge = el("p", { class: "muted", role: "status", id: "house-edge" });
  const error = el("p", { class: "error", role: "alert", hidden: true });
  const shorthand = el("input", {
    autocomplete: "off",
    spellcheck: "false",
    maxlength: 1000,
    oninput: () => read(shorthand.value),
  });
  const reading = el("div", { class: "muted wide", id: "rules-reading" });
  let shownTable = current;
  let editor = false; // Whether the lists made the text.
  const radios = {};
  const selects = {};
  const seats = numbers(1, current.seats);
  const computers = numbers(0, current.computers);
  // Ends a refusal of the seats.
  seats.onchange = computers.onchange = () => read(shorthand.value, editor && "controls");

  async function read(text, source) {
    const isNewest = begin();
    if (source) shorthand.value = text;
    editor = source === "controls";
    try {
      const rules = await get("rules", { rules: text, editor });
      if (!isNewest()) return;
      shownTable = rules;
      if (offers) offers.suit(rules);
      fill(reading, !source && rules.reading.map((line) => el("p", {}, line)));
      if (source) shorthand.value = rules.rules;
      for (const [name, radio] of Object.entries(radios)) radio.checked = name === rules.rules;
      for (const [field, select] of Object.entries(selects)) {
        select.value = rules.tokens[field];
        select.disabled = rules.idle.includes(field);
      }
      [error.hidden, edge.hidden] = [true, false];
      edge.textContent = "Working out the house edge…";
      const { basic, perfect } = await get("rules/edge", { rules: text });
      if (isNewest())
        fill(
          edge,
          "House edge ",
          el("b", { class: "figure" }, basic),
          ` with basic strategy, ${perfect} with perfect play`,
        );
    } catch (refusal) {
      if (!isNewest()) return;
      fill(reading);
      error.textContent = refusal.message;
      [error.hidden, edge.hidden] = [false, true];
    }
  }

  const presetOption = ([name, { title, description }]) =>
    el(
      "label",
      {},
      (radios[name] = el("input", {
        type: "radio",
        name: "preset",
        checked: name === current.rules,
        onchange: () => read(name, "preset"),
      })),
      el("span", {}, el("b", {}, title), ` ${description}`),
    );

  const fromControls = () =>
    read(
      Object.values(selects)
        .map((select) => select.value)
        .join(" "),
      "controls",
    );
  const ruleField = ([field, { label, options }]) => {
    const choices = Object.entries(options).map(([token, words]) =>
      el("option", { value: token }, words),
    );
    selects[field] = el("select", { name: field, onchange: fromControls }, choices);
    return el("label", {}, label, selects[field]);
  };

  async function submit(event) {
    event.preventDefault();
    const chosen = {
      rules: shorthand.value,
      ...(offers && offers.chosen()),
      ...(seating && { seats: +seats.value, computers: +computers.value }),
    };
    const use = async () => {
      if (editor) await get("rules", { rules: chosen.rules, editor });
      await choose(chosen);
    };
    if (await attempt(use, error)) dialog.close();
    else [error.hidden, edge.hidden] = [false, true];
  }

  const parts = {
    Tables: el(
      "fieldset",
      { class: "options" },
      el("legend", { class: "unseen" }, "Tables"),
      Object.entries(presets).map(presetOption),
    ),
    "My casino’s rules": el(
      "div",
      { class: "fields", "--field": "300px" },
      Object.entries(fields).map(ruleField),
    ),
  };
  const tabs = Object.keys(parts).map((name) =>
    el("button", { type: "button", class: "pill", onclick: () => showPart(name) }, name),
  );
  function showPart(shown) {
    for (const [name, part] of Object.entries(parts)) part.hidden = name !== shown;
    for (const tab of tabs) tab.ariaPressed = tab.textContent === shown;
    // A house game has no peek and no insurance, which nobody would think to put back.
    const isHouseGame = shownTable.rules in presets && !shownTable.has_chips;
    if (shown !== "Tables" && isHouseGame && shorthand.value === shownTable.rules)
      read(casino, "preset");
  }

  const dialog = el(
    "dialog",
    { "aria-labelledby": "rules-title", onclose: () => dialog.remove() },
    el(
      "form",
      { onsubmit: submit },
      el("h2", { id: "rules-title" }, "Choose a table"),
      el("div", { class: "row" }, tabs),
      el(
        "div",
        { class: "fields", "--field": "130px" },
        el(
          "label",
          { class: seating ? "roomy" : "wide" },
          "Rules, in shorthand or words",
          shorthand,
        ),
        seating && [
          el("label", {}, "Your seats", seats),
          el("label", {}, "Computer players", computers),
        ],
        reading,
      ),
      offers && offers.element,
      Object.values(parts),
      el(
        "div",
        { class: "dialog-foot" },
        edge,
        error,
        el("button", { type: "button", class: "quiet", onclick: () => dialog.close() }, "Cancel"),
        el("button", { class: "primary" }, seating ? "Sit down" : "Use these rules"),
      ),
    ),
  );
  document.body.append(dialog);
  showPart(Object.keys(parts)[current.rules in presets ? 0 : 1]);
  dialog.showModal();
  radios[current.rules]?.focus({ preventScroll: true });
  read(current.rules, "table");
}
