// The choice of a count, with how the player uses it folded away beneath.

import { attempt, get, upload } from "./api.js";
import { countField } from "./count-field.js";
import { el, fill } from "./dom.js";

/** @typedef {import("./my-table.js").Player} Player */

/**
 * @typedef {object} PlayerFields
 * @property {string | null} value The count that is shown, even while tags are being typed.
 * @property {Player} player The parts that these fields ask for.
 */

const TOO_LARGE = 200_000; // Bytes.
// The first of each list is the default.
const PLAYS = {
  "i18+fab4": "Illustrious 18 and Fab 4",
  i18: "The Illustrious 18",
  all: "All of them",
  best: "The best few",
  own: "My book’s numbers",
  none: "None",
};
const ESTIMATES = {
  half: "To half a deck",
  full: "To a whole deck",
  quarter: "To a quarter deck",
  exact: "Exactly",
};
const ROUNDINGS = { floor: "Down", truncate: "Towards zero", round: "To the nearest" };

/**
 * @param {Record<string, string>} options
 * @returns {HTMLSelectElement}
 */
const menu = (options) =>
  el(
    "select",
    {},
    Object.entries(options).map(([value, words]) => el("option", { value }, words)),
  );

/** @type {(words: string, field: HTMLElement) => HTMLElement} */
const labelled = (words, field) => el("label", {}, words, field);

/**
 * A book's own list, from a file or typed. One that cannot be read leaves the last in place.
 * @param {() => Record<string, string>} table The rules and the count to check it by.
 * @param {() => void} onChange
 */
function ownList(table, onChange) {
  const picker = el("input", { type: "file", hidden: true });
  const typed = el("textarea", { rows: 4, placeholder: "16 v 10: stand at 0\ninsurance +3" });
  const error = el("p", { class: "error", role: "alert" });
  const checking = el("p", { class: "muted", hidden: true }, "Checking the plays…");
  const doubts = el("div", { class: "stack", role: "status" });
  const reading = el("ul", {
    class: "muted reading",
    tabindex: 0,
    "aria-label": "How it was read",
  });
  const field = { indices: "", element: el("div", { class: "wide stack" }), show };

  /** @param {Blob} file */
  const take = (file) =>
    attempt(async () => {
      if (file.size > TOO_LARGE) throw new Error("That is too large for a list of indices.");
      if (!file.size) throw new Error("Type a list, or choose a file that has one.");
      const checkedBy = table();
      checking.hidden = false;
      const read = await upload(`player/indices?${new URLSearchParams(checkedBy)}`, file).finally(
        () => (checking.hidden = true),
      );
      if (table().count !== checkedBy.count) return; // A book's numbers are for one count only.
      field.indices = read.indices;
      draw(read.reading, read.warnings);
      onChange();
    }, error);

  /**
   * @param {string[]} lines
   * @param {string[]} [warnings]
   */
  function draw(lines, warnings = []) {
    doubts.hidden = !warnings.length;
    fill(doubts, ...warnings.map((warning) => el("p", { class: "panel warning" }, warning)));
    reading.hidden = !lines.length;
    fill(reading, ...lines.map((line) => el("li", {}, line)));
  }

  /** @param {string} indices */
  function show(indices) {
    if (indices === field.indices) return;
    field.indices = indices;
    typed.value = indices.replaceAll("; ", "\n");
    draw([]);
  }

  picker.onchange = async () => {
    await take(picker.files[0]);
    picker.value = ""; // Or the same file, once corrected, would not count as a change.
  };
  typed.onchange = () => take(new Blob([typed.value]));
  const buttons = el(
    "div",
    { class: "row" },
    el("button", { type: "button", onclick: typed.onchange }, "Read it"),
    el("button", { type: "button", onclick: () => picker.click() }, "Choose a file"),
  );
  draw([]);
  fill(
    field.element,
    labelled("One play a line", typed),
    buttons,
    picker,
    checking,
    error,
    doubts,
    reading,
  );
  return field;
}

/**
 * @param {HTMLElement} root
 * @param {object} options
 * @param {() => string} options.rules Of the table that the player is at.
 * @param {string} [options.none] The wording for not counting, where that is a choice.
 * @param {boolean} [options.spread] Whether to ask for the bets too.
 * @param {() => void} [options.onChange]
 * @returns {Promise<PlayerFields>}
 */
export async function playerFields(root, { rules, none, spread = false, onChange = () => {} }) {
  const systems = await get("coach/systems");
  const options = { none, onChange: changeCount };
  /** @type {{ value: string | null }} */
  const count = await countField(root, options);
  const [plays, estimate, rounding] = [menu(PLAYS), menu(ESTIMATES), menu(ROUNDINGS)];
  const best = el("input", { type: "number", min: 1, max: 1000, value: 10 });
  const bets = el("input", { placeholder: "10-80", maxlength: 500, autocomplete: "off" });
  const own = ownList(() => ({ rules: rules(), count: count.value ?? "" }), onChange);
  const howMany = labelled("How many plays", best);
  const forTrueCounts = [
    labelled("I judge the decks left", estimate),
    labelled("I round the true count", rounding),
  ];
  const fields = [labelled("Index plays that I know", plays), howMany, own.element, forTrueCounts];
  const folded = el(
    "details",
    { class: "wide how-i-count" },
    el("summary", {}, "How I count"),
    el("div", { class: "fields" }, fields, spread && labelled("My bets by the count", bets)),
  );
  root.append(folded);
  for (const field of [plays, best, estimate, rounding, bets]) field.onchange = change;

  const isBalanced = () => systems[count.value ?? ""]?.balanced ?? !count.value?.includes(" from ");

  function arrange() {
    folded.hidden = !count.value;
    howMany.hidden = plays.value !== "best";
    own.element.hidden = plays.value !== "own";
    for (const label of forTrueCounts) label.hidden = !isBalanced();
  }

  function change() {
    arrange();
    onChange();
  }

  /** A book's numbers and the bets are for one count only. */
  function changeCount() {
    if (plays.value === "own") plays.selectedIndex = 0;
    bets.value = "";
    own.show("");
    change();
  }

  arrange();
  return {
    get value() {
      return count.value;
    },
    get player() {
      if (!count.value) return { count: null };
      return {
        count: count.value,
        indices: { best: best.value, own: own.indices || "none" }[plays.value] ?? plays.value,
        ...(isBalanced() && { deck_estimate: estimate.value, rounding: rounding.value }),
        ...(spread && { spread: bets.value.trim() }),
      };
    },
    set player(player) {
      if (count.value !== player.count) count.value = player.count ?? null;
      const { indices = plays.options[0].value } = player;
      // Until a list has been read, "My book's numbers" stands for none.
      const awaitsList = plays.value === "own" && indices === "none" && !own.indices;
      const isNumber = /^[\d.-]+$/.test(indices);
      if (!awaitsList) plays.value = indices in PLAYS ? indices : isNumber ? "best" : "own";
      if (isNumber) best.value = indices;
      own.show(plays.value === "own" && !awaitsList ? indices : "");
      estimate.value = player.deck_estimate ?? estimate.options[0].value;
      rounding.value = player.rounding ?? rounding.options[0].value;
      bets.value = player.spread ?? "";
      // On a phone the open fields would push a drill's question off the screen.
      const hasRoom = matchMedia("(min-width: 600px) and (min-height: 600px)").matches;
      const isUsual = [plays, estimate, rounding].every((it) => it.selectedIndex === 0);
      folded.open ||= hasRoom && (!isUsual || Boolean(spread && bets.value));
      arrange();
    },
  };
}
