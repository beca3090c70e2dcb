// The bet being placed, and all that it comes to. Python checks it.

import { button, el, fill, markup, options, partsOf } from "../parts/dom.js";
import { NO_CARDS } from "../parts/felt.js";
import { sound } from "../parts/sound.js";

/** @import { Circle } from "../parts/felt.js" */

const CHIPS = [1, 5, 25, 100, 500];
const MAIN_BET = { title: "Main bet", short: "Bet", pays: "" };

/** The chips that a field asks for: `25`, `1,000` or `2x40`. NaN if Python must say. @param {string} text */
function chipsIn(text) {
  const [, hands = "1", each = "NaN"] =
    text.match(/^\s*(?:(\d)\s*[x×*])?\s*\$?([\d,]*)\s*$/i) ?? [];
  return Number(hands) * Number(each.replaceAll(",", ""));
}

/** @param {string[]} amounts */
const sumOf = (amounts) => amounts.reduce((sum, text) => sum + chipsIn(text), 0);

/** @param {number} chips */
const written = (chips) => (Number.isNaN(chips) ? "?" : chips.toLocaleString("en"));

export class Betting {
  /** By spot, and then by seat. The spots are the main bet and each side bet. @type {string[][]} */
  #amounts = [[]];
  /** @type {string[][]} */
  #last = [[]];
  #spots = [MAIN_BET];
  #spot = 0;
  #maximum = Infinity;
  #addsChips = false; // The first chip starts a new bet; the rest add to it.
  #addsDigits = false; // So does the first digit.
  #isNext = false; // It was begun after the last move was sent, so it is the next round's.
  #$;
  #input;
  #seat;
  #table;

  /**
   * @param {HTMLElement} root
   * @param {object} table
   * @param {() => void} table.deal
   * @param {() => void} table.onChange The bet, or where the next chip goes, is another.
   * @param {() => void} table.rest Gives the keys back to the table, where Enter deals.
   */
  constructor(root, table) {
    root.append(markup`
      <div id="spots" class="spots" role="group" aria-label="Where the chips go"></div>
      <div class="row bet-row">
        <select id="bet-seat" aria-label="Seat to bet on"></select>
        <label class="bet"><span id="bet-name">Bet</span> <input id="bet" class="short" inputmode="numeric" autocomplete="off" maxlength="13" data-no-letters></label>
        <button id="clear-bet" class="quiet">Clear</button>
        <button id="repeat-bet" class="quiet">Repeat</button>
      </div>
      <p id="total" class="total-bet" role="status"></p>
      <div id="chips" class="chips" role="group" aria-label="Add chips to the bet"></div>`);
    const $ = (this.#$ = partsOf(root));
    this.#input = $("bet", "input");
    this.#seat = $("bet-seat", "select");
    this.#table = table;
    const chip = (/** @type {number} */ value) => {
      const add = () => {
        const adds = this.#addsChips;
        this.#change((bet) => String(Math.min(((adds && chipsIn(bet)) || 0) + value, this.#most)));
        sound("chip");
      };
      const looks = { class: "chip", "data-value": value, "aria-label": `Add ${value}` };
      return button(String(value), add, looks);
    };
    fill($("chips"), CHIPS.map(chip));
    $("clear-bet").onclick = () => this.#change(() => "");
    $("repeat-bet").onclick = () => {
      this.#amounts = structuredClone(this.#last);
      this.#choose(this.#spot);
    };
    root.addEventListener("click", ({ detail, target }) => {
      if (detail && /** @type {Element} */ (target).closest("button")) table.rest();
    });
    this.#seat.onchange = () => this.#choose(this.#spot);
    this.#input.oninput = () => this.#change(() => this.#input.value);
    this.#input.onfocus = () => this.#input.select();
    this.#input.onkeydown = ({ key, repeat }) => {
      if (key === "Enter" && !repeat) table.deal();
      if (key === "Escape") table.rest();
    };
  }

  get placed() {
    const [bets, ...side_stakes] = this.#amounts;
    return { bets, side_stakes };
  }

  /** The table's maximum bounds only the main bet. */
  get #most() {
    return this.#spot ? Infinity : this.#maximum;
  }

  /** @param {number} seat */
  #isChosen(seat) {
    return this.#seat.value === "" || Number(this.#seat.value) === seat;
  }

  /** Whether the next chip goes there. @param {Circle} circle */
  takesChips({ seat, spot }) {
    return spot === this.#spot && this.#isChosen(seat);
  }

  /**
   * The felt before the deal, with the bet as it stands.
   * @param {Py.table.Felt} table
   * @returns {Py.scene.Scene}
   */
  scene({ places, side_bets: offers }) {
    const own = places.filter((place) => !place.computer);
    const seats = places.map((place) => {
      const [stake, ...stakes] = this.#amounts.map((amounts) => {
        const chips = chipsIn(amounts[own.indexOf(place)] ?? "");
        return chips === 0 ? "" : written(chips);
      });
      const side_bets = offers
        .map(({ title, short }, n) => {
          const words = `${title}: ${stakes[n]} at stake`;
          return { title, short, amount: stakes[n], winner: "", words, line: "" };
        })
        .filter(({ amount }) => amount);
      return { ...place, hands: [{ ...NO_CARDS, stake }], insurance: "", side_bets };
    });
    return { dealer: NO_CARDS, seats, message: "", winner: "", net: "" };
  }

  /** A move is on its way. Whatever is typed from now on is for the round after it. */
  noteMove() {
    this.#isNext = false;
  }

  /**
   * Start again from the last bets.
   * @param {Pick<Py.table.TableState, "bets" | "side_stakes" | "table">} state
   * @param {boolean} [keepsNext] Unless a bet was typed while the move was on its way.
   */
  offer({ bets, side_stakes, table }, keepsNext = false) {
    if (bets.length !== this.#last[0].length) {
      const seats = Object.fromEntries(bets.map((_, n) => [n, `Seat ${n + 1}`]));
      fill(this.#seat, options({ "": "Every seat" }), options(seats)).hidden = bets.length === 1;
    }
    [this.#spots, this.#maximum] = [[MAIN_BET, ...table.side_bets], table.maximum];
    this.#last = [bets, ...side_stakes].map((amounts) => amounts.map((it) => String(it || "")));
    if (keepsNext && this.#isNext) return;
    this.#amounts = structuredClone(this.#last);
    [this.#spot, this.#addsChips, this.#addsDigits] = [0, false, false];
    this.#show();
    // A field that kept the focus would add the next digit to the last bet.
    if (document.activeElement === this.#input) this.#table.rest();
  }

  /** After a refusal or a warning, the next digit or chip is a new bet. */
  startOver() {
    this.#addsChips = this.#addsDigits = false;
    if (document.activeElement === this.#input) this.#input.select();
  }

  nextSpot() {
    this.#choose((this.#spot + 1) % this.#spots.length);
  }

  /** @param {Circle} circle */
  chooseCircle({ seat, spot }) {
    if (!this.#seat.hidden && seat < this.#last[0].length) this.#seat.value = String(seat);
    this.#choose(spot);
  }

  /** A digit typed outside the field, which is hidden until the last card has landed. @param {string} digit */
  type(digit) {
    const adds = this.#addsDigits;
    this.#change((bet) => (adds ? bet : "") + digit);
    this.#addsDigits = true;
    this.#input.focus();
    this.#input.setSelectionRange(this.#input.value.length, this.#input.value.length);
  }

  /** @param {number} spot */
  #choose(spot) {
    this.#spot = spot;
    this.#show();
    this.startOver();
    this.#table.onChange();
  }

  /** @param {(bet: string) => string} change */
  #change(change) {
    const before = this.#amounts[this.#spot];
    this.#amounts[this.#spot] = before.map((bet, seat) =>
      this.#isChosen(seat) ? change(bet) : bet,
    );
    [this.#addsChips, this.#addsDigits, this.#isNext] = [true, false, true];
    this.#show();
    this.#table.onChange();
  }

  #show() {
    const $ = this.#$;
    const bets = new Set(this.#amounts[this.#spot].filter((_, seat) => this.#isChosen(seat)));
    const [bet = ""] = bets.size > 1 ? [] : bets;
    if (this.#input.value !== bet) this.#input.value = bet;
    this.#input.placeholder = bets.size > 1 ? "mixed" : "";
    $("bet-name").textContent = this.#spots[this.#spot].short;
    for (const chip of $("chips").querySelectorAll("button"))
      chip.disabled = Number(chip.dataset.value) > this.#most;
    this.#showSpots();
    this.#showTotal();
  }

  /** Each shows what is on it at every seat, so that no stake is out of sight. */
  #showSpots() {
    const root = this.#$("spots");
    root.hidden = this.#spots.length < 2;
    // The buttons themselves stay, so that a keyboard's focus does.
    if (root.children.length !== this.#spots.length)
      fill(
        root,
        this.#spots.map((_, spot) => button("", () => this.#choose(spot), { class: "circle" })),
      );
    for (const [spot, { title, short, pays }] of this.#spots.entries()) {
      const each = root.children[spot];
      const sum = sumOf(this.#amounts[spot]);
      fill(each, el("span", {}, short), " ", el("b", {}, sum === 0 ? "–" : written(sum)));
      each.ariaLabel = `${title}: ${sum === 0 ? "no stake" : written(sum)}`;
      each.ariaPressed = String(spot === this.#spot);
      each.setAttribute("title", pays ? `${title} pays ${pays}` : title);
    }
  }

  #showTotal() {
    const seats = this.#amounts[0].map((_, seat) =>
      this.#amounts.map((amounts) => amounts[seat]).filter((text) => chipsIn(text) !== 0),
    );
    const parts = seats.map(
      (amounts) => amounts.map((it) => written(chipsIn(it))).join("+") || "0",
    );
    const total = el("b", {}, written(sumOf(this.#amounts.flat())));
    const each = new Set(parts).size > 1 ? parts.join(" · ") : `${parts[0]} a seat`;
    fill(this.#$("total"), "Total bet ", total, seats.length > 1 && ` (${each})`);
  }
}
