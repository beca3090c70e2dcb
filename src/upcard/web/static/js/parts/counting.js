// Counting cards: the one switch, and behind it the one set of fields for how the player counts.

import { Refusal, get, upload } from "./api.js";
import { mine } from "./choices.js";
import { openDialog } from "./dialog.js";
import { button, el, fill, markup, options, partsOf, tell } from "./dom.js";
import { fileButton } from "./files.js";
import { keep, kept } from "./kept.js";
import { attempt } from "./waiting.js";

/** @import { Player } from "./choices.js" */

const LONGEST_LIST = 200_000; // Bytes.

/** @type {Py.Get["coach/systems"] | undefined} */
let known;
const countingSystems = async () => (known ??= await get("coach/systems"));

const fieldsMarkup = () => markup`
  <label class="check switch"><input id="counts" type="checkbox" role="switch">I count cards</label>
  <div id="how" class="fields">
    <p id="rests" class="muted wide"></p>
    <label>Counting system<select id="system"></select></label>
    <label id="tags-field">Ten tags, ace to ten<input id="tags" maxlength="100"></label>
    <label>My bets by the count<input id="bets" placeholder="such as 10-80" maxlength="500"></label>
    <label>Index plays that I know<select id="plays">
      <option value="i18+fab4">Illustrious 18 and Fab 4</option>
      <option value="i18">The Illustrious 18</option>
      <option value="all">All of them</option>
      <option value="best">The best few</option>
      <option value="own">My book’s numbers</option>
      <option value="none">None</option>
    </select></label>
    <label id="best-field">How many plays<input id="best" inputmode="numeric" value="10" maxlength="4"></label>
    <div id="own-list" class="wide stack">
      <label>One play a line<textarea id="list" rows="4" placeholder="16 v 10: stand at 0&#10;insurance +3"></textarea></label>
      <div id="list-buttons" class="row"></div>
      <p id="list-error" class="error" role="alert"></p>
      <div id="list-reading" class="stack" role="status"></div>
    </div>
    <details class="wide">
      <summary>More about how I count</summary>
      <div class="fields">
        <label id="estimate-field">I judge the decks left<select id="estimate">
          <option value="half">To half a deck</option>
          <option value="full">To a whole deck</option>
          <option value="quarter">To a quarter deck</option>
          <option value="exact">Exactly</option>
        </select></label>
        <label id="rounding-field">I round the true count<select id="rounding">
          <option value="floor">Down</option>
          <option value="truncate">Towards zero</option>
          <option value="round">To the nearest</option>
        </select></label>
        <label>I watch until a count of<input id="enter" type="number" min="-200" max="200" placeholder="I always play"></label>
        <label>I leave below a count of<input id="leave" type="number" min="-200" max="200" placeholder="I never leave"></label>
      </div>
    </details>
  </div>`;

/**
 * For a dialog. Nothing is stored until `save`, which reads all that has been typed by then.
 * @param {Py.table.Felt} table Where the player is.
 * @param {boolean} [switchOn]
 */
export async function countingFields(table, switchOn = false) {
  const [systems] = await Promise.all([countingSystems(), mine.catchUp()]);
  const element = el("div", { class: "stack counting" }, fieldsMarkup());
  const $ = partsOf(element);
  const [counts, tags, bets, best, enter, leave] = "counts tags bets best enter leave"
    .split(" ")
    .map((id) => $(id, "input"));
  const [system, plays, estimate, rounding] = "system plays estimate rounding"
    .split(" ")
    .map((id) => $(id, "select"));
  const list = $("list", "textarea");
  const count = () => (system.value === "own" ? tags.value : system.value);
  const isBalanced = () => systems[count()]?.balanced ?? !count().includes(" from ");
  /** The list as it was last read, and the text in its field then. */
  let read = { indices: "", text: "" };

  /** @param {Player} player */
  function show({ indices = plays.options[0].value, ...player }) {
    const isNamed = [...plays.options].some((it) => it.value === indices);
    plays.value = isNamed ? indices : /^[\d.-]+$/.test(indices) ? "best" : "own";
    if (plays.value === "best") best.value = indices;
    list.value = plays.value === "own" ? indices.replaceAll("; ", "\n") : "";
    read = { indices, text: list.value };
    fill($("list-reading"));
    bets.value = player.spread ?? "";
    estimate.value = player.deck_estimate ?? estimate.options[0].value;
    rounding.value = player.rounding ?? rounding.options[0].value;
    [enter.value, leave.value] = [String(player.enter ?? ""), String(player.leave ?? "")];
  }

  function arrange() {
    $("how").hidden = !counts.checked;
    $("tags-field").hidden = system.value !== "own";
    $("best-field").hidden = plays.value !== "best";
    $("own-list").hidden = plays.value !== "own";
    $("estimate-field").hidden = $("rounding-field").hidden = !isBalanced();
  }

  /** False if there is a doubt, which the player should see before going on. @param {Blob} [file] */
  async function readList(file) {
    const given = file ?? new Blob([list.value]);
    if (given.size > LONGEST_LIST) throw new Refusal("That is too large for a list of indices.");
    if (!given.size) throw new Refusal("Type your index plays, or choose a file that has them.");
    const [by, typed] = [count(), list.value];
    const rules = table.why_not_count ? null : table.rules;
    const { indices, reading, warnings } = await upload("player/indices", given, {
      rules,
      count: by,
    });
    if (count() !== by) return false; // A book's numbers are for one count only.
    if (file) list.value = indices.replaceAll("; ", "\n");
    read = { indices, text: file ? list.value : typed };
    const lines = reading.map((line) => el("li", {}, line));
    fill(
      $("list-reading"),
      warnings.map((warning) => el("p", { class: "panel warning" }, warning)),
      el("ul", { class: "muted reading", tabindex: 0, "aria-label": "How it was read" }, lines),
    ).scrollIntoView({ block: "nearest" });
    return !warnings.length;
  }

  const stored = mine.stored.player;
  // Switching off forgets nothing that was typed: it is all there when the switch goes on again.
  /** @type {Player} */
  const last = stored.count ? stored : (kept("last count") ?? { count: "hi-lo" });
  const first = mine.proposed.count ?? last.count ?? "hi-lo";
  const titles = Object.entries(systems).map(([name, { title }]) => [name, title]);
  fill(system, options({ ...Object.fromEntries(titles), own: "My own tags" }));
  system.value = first in systems ? first : "own";
  tags.value = first in systems ? systems["hi-lo"].tags.join(" ") : first;
  counts.checked = switchOn || Boolean(mine.chosenCount);
  tell($("rests"), table.why_not_count);
  show(first === last.count ? last : {});
  system.onchange = () => show(count() === last.count ? last : {}); // Bets belong to their count.
  element.onchange = arrange;
  arrange();
  const check = (/** @type {Blob | undefined} */ file) =>
    attempt(() => readList(file), $("list-error"), "Checking your index plays…");
  fill(
    $("list-buttons"),
    button("Check them", () => check(undefined)),
    fileButton("Choose a file", ([file]) => check(file)),
  );

  /** False if the dialog should stay open, to show a doubt about what has been saved. */
  async function save() {
    if (!counts.checked) {
      if (stored.count) keep("last count", { ...stored, chart: undefined, bankroll: undefined });
      if (mine.chosenCount) await mine.change({ player: { count: null } });
      return true;
    }
    const isUnread = plays.value === "own" && (list.value !== read.text || !list.value);
    const isClear = !isUnread || (await readList());
    /** @type {Player} */
    const player = {
      count: count(),
      indices: { best: best.value, own: read.indices }[plays.value] ?? plays.value,
      spread: bets.value.trim(),
      enter: enter.value ? Number(enter.value) : null,
      leave: leave.value ? Number(leave.value) : null,
      ...(isBalanced() && { deck_estimate: estimate.value, rounding: rounding.value }),
    };
    await mine.change({ player });
    return isClear;
  }

  return { element, save };
}

/**
 * A view's way to the counting fields. Until counting is on, it only offers to switch it on.
 * @param {HTMLElement} error
 * @param {AbortSignal} signal
 */
export function countingButton(error, signal) {
  async function open() {
    const { element, save } = await countingFields(mine.table, true);
    signal.throwIfAborted();
    openDialog({ title: "Counting", body: element, confirm: "Done", submit: save });
  }
  const pill = button("", () => attempt(open, error), { "aria-haspopup": "dialog" });
  mine.watch(async () => {
    const count = mine.chosenCount;
    pill.className = count ? "pill" : "pill quiet";
    if (!count) return void fill(pill, "I count cards…");
    const systems = await countingSystems().catch(() => undefined);
    if (count !== mine.chosenCount) return;
    const title = systems?.[count]?.title ?? (count.includes(" ") ? "My own tags" : count);
    fill(pill, el("span", { class: "muted" }, "Counting "), title, !mine.count && ", not here");
  }, signal);
  return pill;
}

/**
 * Bind a view's field to the player's own bets. What is typed is kept at once, but for this count
 * only, and it goes to the store only if it can be read. Gives what stores it.
 * @param {HTMLInputElement} field
 * @param {HTMLElement} error
 * @param {AbortSignal} signal
 */
export function spreadField(field, error, signal) {
  const name = `spread typed on ${document.body.dataset.view}`;
  const over = () => JSON.stringify([mine.count, mine.player.spread ?? null]);
  let shown = "";
  mine.watch(() => {
    field.placeholder = `${mine.table.usual_bet}-${12 * mine.table.usual_bet}`;
    if (shown === over()) return;
    shown = over();
    const draft = kept(name);
    field.value = draft?.over === shown ? draft.text : (mine.player.spread ?? "");
  }, signal);
  field.addEventListener("input", () => keep(name, { over: over(), text: field.value }));

  async function store() {
    const spread = field.value.trim();
    if (!mine.count || mine.count !== mine.stored.player.count) return; // It is only a link's.
    if (spread === (mine.player.spread ?? "")) return;
    shown = JSON.stringify([mine.count, spread || null]); // The reply must not undo later typing.
    await mine.change({ player: { spread } });
    keep(name, { over: over(), text: field.value });
    if (field.value.trim() === spread) keep(name, null);
  }
  field.addEventListener("change", () => attempt(store, error));
  return store;
}
