// "My table": the table, the player and the own chart that a person has chosen. The store has them.
//
// A link's `?rules=` and `?count=` only propose others, for the page that the link opens.

import { get, post, upload } from "./api.js";
import { keep, kept } from "./kept.js";
import { readOwnChart } from "./own-chart.js";

/**
 * A table's JSON form. Any key may be left out.
 * @typedef {object} Table
 * @property {string} rules
 * @property {string} [limits]
 * @property {number | null} [others]
 * @property {number | null} [rounds_per_hour]
 * @property {string[]} [side_bets]
 */

/**
 * A player's JSON form. Any key may be left out.
 * @typedef {object} Player
 * @property {string | null} [count] A system's name or ten tags; null for not counting.
 * @property {string} [indices] A name, a number, or the player's own list.
 * @property {string} [deck_estimate]
 * @property {string} [rounding]
 * @property {string | null} [spread]
 * @property {string | null} [chart]
 * @property {number | null} [bankroll]
 */

/**
 * A table in words.
 * @typedef {object} Felt
 * @property {string} rules
 * @property {string} title
 * @property {string} limits
 * @property {number} minimum
 * @property {number} maximum
 * @property {boolean} has_chips
 * @property {string} why_not_count Empty where a player may.
 * @property {{ name: string, title: string, pays: string }[]} side_bets
 */

/**
 * The reply to GET choices.
 * @typedef {object} Choices
 * @property {Table} table
 * @property {Felt} felt
 * @property {Table[]} tables
 * @property {Player} player
 * @property {boolean} count_is_chosen
 * @property {import("./own-chart.js").GivenChart | null} chart
 * @property {boolean} saved
 * @property {string} notice
 */

const KEPT_BY_OLD_PAGES = "my table";

/** Hand the store what the pages of 0.2.0 kept in this browser, until it has been saved there. */
export async function moveOldChoices() {
  const old = kept(KEPT_BY_OLD_PAGES);
  if (!old || old.moved) return;
  const choices = await upload("choices/from-browser", JSON.stringify(old)).catch(() => null);
  if (choices?.saved) keep(KEPT_BY_OLD_PAGES, { ...old, moved: true });
}

/**
 * The rules that the editor starts from: the player's own, if there are any.
 * @param {Record<string, unknown>} presets
 */
export async function myCasino(presets) {
  /** @type {Choices} */
  const { felt, tables } = await get("choices");
  return felt.rules in presets ? (tables.at(-1)?.rules ?? "casino") : felt.rules;
}

/** A number that tells one text from another. @param {string} text */
const fingerprint = (text) =>
  [...text].reduce((sum, letter) => (Math.imul(sum, 31) + letter.charCodeAt(0)) >>> 0, 1) + 1;

export class MyTable {
  /** How the address's rules were read, or why they were not. @type {string[]} */
  notes = [];
  /** What the link proposes. @type {{ felt?: Felt, count?: string | null }} */
  proposed = {};
  /** @type {(() => void)[]} */
  #watchers = [];
  #usualCount;
  /** The last request about the choices. They go one at a time. @type {Promise<unknown>} */
  #last = Promise.resolve();

  /**
   * @param {Choices} choices
   * @param {string | null} usualCount
   */
  constructor(choices, usualCount) {
    this.choices = choices;
    this.#usualCount = usualCount;
  }

  get table() {
    return this.proposed.felt ?? this.choices.felt;
  }

  get rules() {
    return this.table.rules;
  }

  /** The rules and the limits, as one would type them. */
  get typed() {
    const { rules, limits } = this.table;
    return limits ? `${rules} ${limits.replace(/\d+/g, "$$$&")}` : rules;
  }

  /** The count rests at a table that shuffles every round. */
  get count() {
    const { player, count_is_chosen } = this.choices;
    const { count = count_is_chosen ? player.count : this.#usualCount } = this.proposed;
    return (!this.table.why_not_count && count) || null;
  }

  /** @returns {Table} */
  get wholeTable() {
    const { felt } = this.proposed;
    return felt ? { rules: felt.rules, limits: felt.limits } : this.choices.table;
  }

  /**
   * The player at this page's table, but for the chart. Another count starts afresh.
   * @returns {Player}
   */
  get counter() {
    const { player } = this.choices;
    const { count } = this;
    return count === player.count
      ? { ...player, chart: null }
      : { count, bankroll: player.bankroll };
  }

  /** The same as text, for a query. */
  get player() {
    return JSON.stringify(this.counter);
  }

  get chart() {
    const { chart } = this.choices;
    return chart && { ...chart, given: fingerprint(JSON.stringify(chart)) };
  }

  /**
   * The `table` and the `player` for a request.
   * @param {boolean} byOwnChart
   */
  async whole(byOwnChart = true) {
    const { wholeTable: table, counter, chart, rules } = this;
    const own = byOwnChart && chart ? await readOwnChart(chart, rules) : null;
    return { table, player: { ...counter, chart: own?.chart } };
  }

  /**
   * Call `watcher` now, and after each change.
   * @param {() => void} watcher
   */
  watch(watcher) {
    this.#watchers.push(watcher);
    watcher();
  }

  /**
   * What cannot be read is refused, and nothing changes.
   * @param {{ table?: Table, player?: Player, chart?: Choices["chart"] }} changes
   */
  change(changes) {
    return this.#ask(async () => {
      this.choices = await post("choices", changes);
      if (changes.table) [this.proposed.felt, this.notes] = [undefined, []];
      if (changes.player) this.proposed.count = undefined;
      dropFromAddress(changes.table && "rules", changes.player && "count");
    });
  }

  /** Choose what the link proposes. */
  async accept() {
    const { felt, count } = this.proposed;
    const player = count === undefined ? undefined : { count };
    if (felt || player) await this.change({ table: felt && this.wholeTable, player });
  }

  /** Another tab may have chosen. */
  async catchUp() {
    const choices = await get("choices");
    if (JSON.stringify(choices) !== JSON.stringify(this.choices))
      await this.#ask(async () => (this.choices = await get("choices")));
  }

  /** Move the game to this table. It refuses in the middle of a round. */
  async sitDown() {
    await this.accept();
    await this.#last;
    const { version, table: seated } = await get("table");
    await post("sit", { version, table: this.choices.table, seats: seated.seats });
  }

  /** @param {() => Promise<unknown>} request */
  async #ask(request) {
    const asked = this.#last.then(request);
    const last = (this.#last = asked.catch(() => {}));
    await asked;
    // An older reply must not undo, on the page, a choice that is still on its way.
    if (last === this.#last) for (const watcher of this.#watchers) watcher();
  }
}

/** @param {(string | undefined)[]} names */
function dropFromAddress(...names) {
  const address = new URL(location.href);
  for (const name of names) if (name) address.searchParams.delete(name);
  history.replaceState(null, "", address);
}

/**
 * @param {object} [usual] What this page shows to a player who has not chosen.
 * @param {string | null} [usual.count]
 */
export async function myTable({ count = null } = {}) {
  await moveOldChoices();
  const mine = new MyTable(await get("choices"), count);
  const link = new URLSearchParams(location.search);
  dropFromAddress("token");
  const [rules, linkedCount] = [link.get("rules"), link.get("count") || null];
  if (link.has("count")) mine.proposed.count = linkedCount;
  try {
    /** @type {(Felt & { reading: string[] }) | null} */
    const felt = rules ? await get("rules", { rules }) : null;
    if (felt && felt.rules !== rules) mine.notes = felt.reading;
    const isMine = felt?.rules === mine.rules && ["", mine.table.limits].includes(felt.limits);
    if (felt && !isMine) mine.proposed.felt = felt;
  } catch (refusal) {
    mine.notes = [`The rules “${rules}” are not used. ${/** @type {Error} */ (refusal).message}`];
  }
  const catchUp = () => document.hidden || mine.catchUp().catch(() => {});
  addEventListener("visibilitychange", catchUp);
  addEventListener("focus", catchUp);
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  return mine;
}
