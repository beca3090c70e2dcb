// The state that every view shares: the table, the player and the own chart that a person has
// chosen. The store has them, and this is the page's one copy.
//
// A link's `?rules=` and `?count=` only propose others, for the view that the link opens.

import { enquire, get, post, upload } from "./api.js";
import { keep, kept } from "./kept.js";
import { wordsFor } from "./waiting.js";

/** @typedef {Partial<Py.choices.TableForm>} Table */
/** @typedef {Partial<Py.choices.PlayerForm>} Player */
/** @typedef {Py.choices.ChartForm} GivenChart */

class Choices {
  /** How the address's rules were read, or why they were not. @type {string[]} */
  notes = [];
  /** What the link proposes. @type {{ felt?: Py.table.Felt, count?: string | null }} */
  proposed = {};
  /** As the store last gave them. No view is mounted before they have come. */
  stored = /** @type {Py.choices.Chosen} */ (/** @type {unknown} */ (null));
  /** @type {Set<() => void>} */
  #watchers = new Set();
  /** The last request about the choices. They go one at a time. @type {Promise<unknown>} */
  #last = Promise.resolve();

  get table() {
    return this.proposed.felt ?? this.stored.felt;
  }

  get rules() {
    return this.table.rules;
  }

  /** @returns {Table} */
  get wholeTable() {
    const { felt } = this.proposed;
    return felt ? { rules: felt.rules, limits: felt.limits } : this.stored.table;
  }

  /** The count that is switched on, even at a table where it rests. */
  get chosenCount() {
    const { count = this.stored.player.count } = this.proposed;
    return count;
  }

  get count() {
    return this.table.why_not_count ? null : this.chosenCount;
  }

  /** The player at this table, but for the chart. Another count starts afresh. @returns {Player} */
  get player() {
    const { player } = this.stored;
    const { count } = this;
    return count === player.count
      ? { ...player, chart: null }
      : { count, bankroll: player.bankroll };
  }

  /** A short stand-in for the own chart, by which to tell that it has changed. */
  get chartMark() {
    const text = this.stored.chart ? JSON.stringify(this.stored.chart) : "";
    return [...text].reduce((sum, letter) => (Math.imul(sum, 31) + letter.charCodeAt(0)) | 0, 0);
  }

  /** The own chart as it reads at this table, for a request's `player`. */
  async ownChart() {
    const { chart, player } = this.stored;
    if (!chart) return null;
    if (!this.proposed.felt) return player.chart; // If it cannot be read here, the notice says so.
    return (await enquire("edge/chart", { rules: this.rules, ...chart })).chart;
  }

  /**
   * Call `watcher` now, and after each change until the signal fires.
   * @param {() => void} watcher
   * @param {AbortSignal} signal
   */
  watch(watcher, signal) {
    if (signal.aborted) return;
    this.#watchers.add(watcher);
    signal.addEventListener("abort", () => this.#watchers.delete(watcher));
    watcher();
  }

  /**
   * What cannot be read is refused, and nothing changes.
   * @param {{ table?: Table, player?: Player, chart?: GivenChart | null }} changes
   */
  change(changes) {
    return this.#ask(async () => {
      const stored = await post("choices", changes);
      if (changes.table) [this.proposed.felt, this.notes] = [undefined, []];
      if (changes.player) this.proposed.count = undefined;
      dropFromAddress(changes.table && "rules", changes.player && "count");
      return stored;
    });
  }

  /**
   * @param {"keep-table" | "rename-table" | "remove-table"} change
   * @param {object} body
   */
  changeTables(change, body) {
    return this.#ask(() => post(`choices/${change}`, body));
  }

  /** Choose what the link proposes. */
  async accept() {
    const { felt, count } = this.proposed;
    const player = count === undefined ? undefined : { count };
    if (felt || player) await this.change({ table: felt && this.wholeTable, player });
  }

  /** Another tab may have chosen, or the game may have moved, or a backup have been restored. */
  catchUp() {
    return this.#ask(() => get("choices"));
  }

  /** For the shell: get ready for the view at the page's address. @param {AbortSignal} signal */
  async follow(signal) {
    [this.proposed, this.notes] = [{}, []];
    dropFromAddress("token");
    const lookAgain = () => document.hidden || this.catchUp().catch(() => {});
    if (this.stored) lookAgain();
    else await this.#ask(takeOverOldChoices).catch((error) => this.#withoutGame(error));
    for (const event of ["visibilitychange", "focus"])
      addEventListener(event, lookAgain, { signal });

    const link = new URLSearchParams(location.search);
    const rules = link.get("rules");
    signal.throwIfAborted();
    if (link.has("count")) this.proposed.count = link.get("count") || null;
    if (!rules) return;
    try {
      const felt = await get("rules", { rules }, signal);
      const isMine = felt.rules === this.rules && ["", this.table.limits].includes(felt.limits);
      if (felt.rules !== rules) this.notes = felt.reading;
      if (!isMine) this.proposed.felt = felt;
    } catch (error) {
      signal.throwIfAborted();
      this.notes = [`The rules “${rules}” are not used. ${wordsFor(error)}`];
    }
  }

  /** Where the saved game is damaged, a backup must still be within reach. @param {unknown} error */
  #withoutGame(error) {
    if (document.body.dataset.view !== "backup") throw error;
  }

  /** @param {() => Promise<Py.choices.Chosen>} request */
  async #ask(request) {
    const asked = this.#last.then(async () => {
      const before = JSON.stringify([this.stored, this.proposed]);
      this.stored = await request();
      return before !== JSON.stringify([this.stored, this.proposed]);
    });
    this.#last = asked.catch(() => {});
    if (await asked) for (const watcher of this.#watchers) watcher();
  }
}

/** @param {(string | undefined)[]} names */
function dropFromAddress(...names) {
  const address = new URL(location.href);
  for (const name of names) if (name) address.searchParams.delete(name);
  if (address.href !== location.href) history.replaceState(null, "", address);
}

/** These kept their defaults too, which nobody chose and which would now overrule the table's. */
const OLD_FORMS = {
  "form simulate-page run": { bet: "10", rounds: "1e7", others: "0", rounds_per_hour: "100" },
  "form compare-page tables": { bet: "10", rounds: "3e6", rounds_per_hour: "100" },
};

/** Hand the store what the pages of 0.2.0 kept in this browser, until it has been saved there. */
async function takeOverOldChoices() {
  const old = kept("my table");
  if (old && !old.moved) {
    const moved = await upload("choices/from-browser", JSON.stringify(old)).catch(() => null);
    if (moved?.saved) keep("my table", { ...old, moved: true });
  }
  let stored = await get("choices");
  // Simulate and Compare each kept a counter's bets, and Simulate used Hi-Lo unless told otherwise.
  for (const [name, defaults] of Object.entries(OLD_FORMS)) {
    const { spread, enter, leave, ...rest } = kept(name) ?? {};
    const typed = {
      spread: spread !== "10-120" && spread,
      enter: enter && Number(enter),
      leave: leave && Number(leave),
    };
    const count = stored.count_is_chosen ? stored.player.count : "hi-lo";
    for (const [part, value] of Object.entries(typed)) {
      const isNew = stored.player[/** @type {keyof typeof typed} */ (part)] === null;
      if (!count || !isNew || (!value && value !== 0)) continue;
      stored = await post("choices", { player: { count, [part]: value } }).catch(() => stored);
    }
    for (const [field, usual] of Object.entries(defaults))
      if (rest[field] === usual) delete rest[field];
    if (spread !== undefined && stored.saved) keep(name, rest);
  }
  return stored;
}

export const mine = new Choices();
