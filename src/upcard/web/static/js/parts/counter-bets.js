// A counter at the betting circle: sitting out, a second hand, and the coach on the bet.

import { attempt, get } from "./api.js";
import { once } from "./buttons.js";
import { byId, el, fill } from "./dom.js";

/**
 * @typedef {{ headline: string, reason: string, note: string, is_wrong: boolean }} Advice
 * @typedef {{ bets: string[], side_stakes: string[][] }} Placed
 * @typedef {object} State
 * @property {number} version
 * @property {boolean} new_side_bets
 * @property {string | null} buy_in
 * @property {(import("./my-table.js").Felt & { seats: number, computers: number }) | null} next_table
 * @property {{ mode: string, warns: boolean, gives_verdicts: boolean }} coach
 * @property {{ may_sit_out: boolean, is_judged: boolean, hands: number[] }} bet_choices
 *
 * @typedef {object} Table
 * @property {() => State} state
 * @property {() => Placed} placed
 * @property {(work: () => Promise<void>) => void} move
 * @property {(path: string, body?: object) => Promise<void>} send
 * @property {(advice: Advice, tone: string) => void} say
 */

/** @param {string} label @param {string} key @param {() => void} press */
const button = (label, key, press) =>
  el(
    "button",
    {
      class: "quiet",
      "aria-keyshortcuts": key,
      onclick: once((/** @type {MouseEvent} */ { detail }) => {
        if (detail) byId("controls")?.focus({ preventScroll: true }); // Enter should deal.
        press();
      }),
    },
    `${label} `,
    el("kbd", { class: "wide-only", "aria-hidden": "true" }, key),
  );

export class CounterBets {
  #table;
  #warnedOf = "";
  #shown = "";

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  update() {
    const { bet_choices: choices, coach } = this.#table.state();
    const hints = choices.is_judged && coach.mode !== "off";
    const shown = JSON.stringify([choices, hints]);
    if (shown === this.#shown) return; // The buttons stay, so that a keyboard's focus does.
    this.#shown = shown;
    fill(
      byId("counter-bets"),
      choices.may_sit_out && button("Sit out", "W", () => this.#sitOut()),
      choices.hands.map((hands) =>
        hands === 1
          ? button("1 hand", "Z", () => this.deal(hands))
          : button(`${hands} hands`, "X", () => this.deal(hands)),
      ),
      hints && button("Hint", "?", () => this.#hint()),
    );
  }

  /** @param {number} [hands] Other than one for each seat. They take the first seat's chips. */
  deal(hands) {
    const placed = this.#table.placed();
    const { bets, side_stakes } = hands
      ? {
          bets: [`${hands}x${placed.bets[0]}`],
          side_stakes: placed.side_stakes.map((stakes) => stakes.slice(0, 1)),
        }
      : placed;
    const { next_table, buy_in } = this.#table.state();
    if (next_table) {
      const { rules, seats, computers, limits } = next_table;
      const side_bets = next_table.side_bets.map(({ name, pays }) => `${name}:${pays}`);
      this.#play("", "sit", { table: { rules, limits, side_bets }, seats, computers });
    } else if (buy_in) this.#play("", "buy-in", {});
    else this.#play(bets.join("/"), "deal", { bets, side_stakes });
  }

  #sitOut() {
    this.#play("out", "bets/sit-out", {});
  }

  #hint() {
    const { version } = this.#table.state();
    attempt(async () => {
      const hint = await get("bets/hint", { version });
      if (version === this.#table.state().version) this.#table.say(hint, "");
    });
  }

  /** @param {string} bets @param {string} path @param {object} body */
  #play(bets, path, body) {
    this.#table.move(async () => {
      const { version, coach, bet_choices, buy_in, next_table } = this.#table.state();
      const asked = `${version} ${bets}`;
      const isJudged = bet_choices.is_judged && !buy_in && !next_table;
      if (isJudged && coach.warns && asked !== this.#warnedOf) {
        const { warning } = await get("bets/warning", { version, bets });
        if (warning) return this.#warn(warning, asked, () => this.#play(bets, path, body));
      }
      await this.#table.send(path, body);
      if (isJudged && coach.gives_verdicts) this.#giveVerdict().catch(() => {});
    });
  }

  /** @param {Advice} warning @param {string} asked @param {() => void} goOn */
  #warn(warning, asked, goOn) {
    this.#warnedOf = asked;
    this.#table.say({ ...warning, headline: `Think again. ${warning.headline}` }, "bad");
    byId("advice")?.lastElementChild?.append(
      el("button", { class: "quiet", onclick: once(goOn) }, "Go ahead anyway"),
    );
  }

  async #giveVerdict() {
    const { version, new_side_bets } = this.#table.state();
    const verdict = await get("bets/verdict", { version });
    // A new side bet's price is told only once, so a right bet makes room for it.
    if (version === this.#table.state().version && (verdict.is_wrong || !new_side_bets))
      this.#table.say(verdict, verdict.is_wrong ? "bad" : "good");
  }
}
