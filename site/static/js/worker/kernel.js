// The simulator's loop, for a browser, which has no Numba. It deals the same shoes as
// simulator/kernel.py and finds the same sums, and knows no more of the rules. simulator/layout.py
// says what each array holds; here they are flat, and a number "by card" has ten places.

/**
 * @typedef {object} Facts The plain numbers of `flattened` in simulator/script.py.
 * @property {number} top
 * @property {number} cut
 * @property {number} seats
 * @property {number} has_hole
 * @property {number} has_suits
 * @property {number} fresh_count
 * @property {number} hands
 * @property {number} poorest
 * @property {number} grade_width
 * @property {number} enter
 * @property {number} leave
 * @property {number} bottom
 * @property {number} no_count
 * @property {number} counts How many true counts there are. The row after theirs is for watching.
 * @property {number} batches
 * @property {number} even
 * @property {number} grains_a_tenth
 * @property {number} deals
 * @property {number} dealer_hands
 * @property {number} endings
 */

const [CARDS, SUITS, COLUMNS, GRADES, NEEDS, SUMS] = [10, 4, 11, 7, 4, 3];
const NO_CARD = CARDS;
const TWO_32 = 2 ** 32;

/** The upper half of the product of two unsigned 32-bit numbers. @type {(a: number, b: number) => number} */
const upper = (a, b) => Math.round((a * b - (Math.imul(a, b) >>> 0)) / TWO_32);

/** The halves of a word, low and high. In a typed array they wrap, and are never boxed. */
const word = new Uint32Array(2);

/** @type {(shift: number) => void} */
function fold(shift) {
  word[0] ^= (word[0] >>> shift) | (word[1] << (32 - shift));
  word[1] ^= word[1] >>> shift;
}

/** @type {(high: number, low: number) => void} */
function multiply(high, low) {
  word[1] = upper(word[0], low) + Math.imul(word[0], high) + Math.imul(word[1], low);
  word[0] = Math.imul(word[0], low);
}

/** Puts SplitMix64's next in `word`. @param {Uint32Array} state */
function nextWord(state) {
  const low = state[0] + 0x7f4a7c15;
  word[0] = state[0] = low;
  word[1] = state[1] += 0x9e3779b9 + (low >= TWO_32 ? 1 : 0);
  fold(30);
  multiply(0xbf58476d, 0x1ce4e5b9);
  fold(27);
  multiply(0x94d049bb, 0x133111eb);
  fold(31);
}

/** What lasts at a table from one round to the next. */
class Table {
  left = new Int32Array(CARDS);
  richness = 0;
  redealt = false;
  entered = false;

  /**
   * @param {number} number
   * @param {Facts} facts
   * @param {Record<string, Int32Array>} arrays
   */
  constructor(number, facts, { random, shoe, suits }) {
    this.random = Uint32Array.from(random.subarray(2 * number, 2 * number + 2));
    this.shoe = Uint8Array.from(shoe);
    this.suits = Uint8Array.from(suits);
    this.counts = new Int32Array(shoe.length);
    this.dealt = this.cut = facts.bottom; // So that all of it is shuffled first.
    this.batch = number;
  }
}

/** Tables with the same game, which add their rounds to `results` and `sums`. */
export class Tables {
  // Of the round in progress.
  #luck = 0;
  #grade = 0;
  #column = 0;
  #hidden = 0;
  #needs = 0;
  #settled = 0;
  #payouts = new Int32Array(64);
  #waitingSuits = new Int32Array(16);
  #picks = new Int32Array(4);

  #facts;
  #arrays;
  #tables;
  #counting;
  #results;
  #sums;

  /**
   * @param {Facts} facts
   * @param {Record<string, Int32Array>} arrays
   */
  constructor(facts, arrays) {
    this.#facts = facts;
    this.#arrays = arrays;
    this.#counting = arrays.true_counts.length > 0;
    const length = arrays.random.length / 2;
    this.#tables = Array.from({ length }, (_, number) => new Table(number, facts, arrays));
    this.#results = new Float64Array((facts.counts + 1) * (2 * facts.even + 1));
    this.#sums = new Float64Array((facts.counts + 1) * facts.batches * SUMS);
  }

  /**
   * Play so many rounds, at each table in turn. Gives those that there was no time for.
   * @param {number} rounds
   * @param {number} milliseconds
   */
  play(rounds, milliseconds) {
    const until = performance.now() + milliseconds;
    for (let pass = 1; rounds && (pass % 64 || performance.now() < until); pass++) {
      const busy = Math.min(rounds, this.#tables.length);
      for (let number = 0; number < busy; number++) {
        const table = this.#tables[number];
        if (table.dealt <= table.cut) this.#newShoe(table);
        if (this.#round(table, 1)) rounds--;
      }
    }
    return rounds;
  }

  /** Play out the shoes in use, for the sums alone. Gives the results and the sums. */
  close() {
    for (const table of this.#tables) while (table.dealt > table.cut) this.#round(table, 0);
    return [this.#results, this.#sums];
  }

  /** @param {Table} table */
  #newShoe(table) {
    const { top, cut, bottom, batches } = this.#facts;
    this.#shuffle(table, table.dealt, top);
    table.dealt = top;
    table.cut = cut;
    table.redealt = table.entered = false;
    table.batch = (table.batch + this.#tables.length) % batches;
    table.left.set(this.#arrays.full_shoe);
    table.richness = dot(this.#arrays.effects, 0, table.left) / (top - bottom);
  }

  /**
   * Put each card from `place` up to `end` back at random, and count through the new shoe.
   * @param {Table} table
   * @param {number} place
   * @param {number} end
   */
  #shuffle(table, place, end) {
    const { top, bottom, fresh_count } = this.#facts;
    const picks = this.#picks;
    while (place < end) {
      nextWord(table.random);
      // The word's low 55 bits are a fraction, and each pick is what a product carries out of it.
      let [high, low, ways] = [word[1] & 0x7fffff, word[0], 1];
      for (let n = 0; n < 4; n++) {
        const choices = place - bottom + n + 1;
        high = high * choices + Math.floor((low * choices) / TWO_32);
        low = Math.imul(low, choices) >>> 0;
        picks[n] = bottom + (high >>> 23);
        high &= 0x7fffff;
        ways *= choices;
      }
      const rest = high * TWO_32 + low;
      if (rest < ways && rest < (TWO_32 * 0x800000) % ways) continue;
      for (let n = 0; n < 4 && place < end; n++) swap(table, place++, picks[n]);
    }
    if (!this.#counting) return;
    let count = (table.counts[top] = fresh_count);
    for (place = top - 1; place >= bottom; place--)
      table.counts[place] = count += this.#step(table.shoe[place], table.suits[place]);
  }

  /**
   * Slide the shuffled discards under a shoe that ran out, for the round to be dealt again.
   * @param {Table} table
   * @param {number} began Where the round did.
   */
  #addDiscards(table, began) {
    const { top, bottom, fresh_count } = this.#facts;
    const [discards, counted] = [top - began, table.counts[began] - fresh_count];
    for (let place = began - 1; place >= bottom; place--) swap(table, place, place + discards);
    this.#shuffle(table, bottom, bottom + discards);
    // The count forgets the discards only when the first of them is drawn.
    for (let place = bottom + discards; place <= top; place++) table.counts[place] += counted;
    table.dealt = top;
    table.cut = top - 1;
    table.redealt = true;
  }

  /** How a card moves the count. @type {(card: number, suit: number) => number} */
  #step(card, suit) {
    return this.#arrays.steps[card * SUITS + suit];
  }

  /** @type {(table: Table, place: number, hidden: number) => number} */
  #trueCount(table, place, hidden) {
    if (!this.#counting) return this.#facts.no_count;
    return this.#arrays.true_counts[table.counts[place] - hidden];
  }

  /**
   * What the card at `place` is worth, less the mean over it and all the cards below it.
   * @type {(table: Table, worths: Int32Array, row: number, place: number) => number}
   */
  #luckOf(table, worths, row, place) {
    const cards = place - this.#facts.bottom + 1;
    if (cards < 1) return 0;
    const start = (row * GRADES + this.#grade) * CARDS;
    return worths[start + table.shoe[place]] - dot(worths, start, table.left) / cards;
  }

  /**
   * The hand that a seat is dealt, with the offers before the peek answered.
   * @type {(table: Table, row: number, first: number, second: number) => number}
   */
  #opening({ shoe, suits }, row, first, second) {
    const bySuits = this.#facts.has_suits ? suits[first] * SUITS + suits[second] : 0;
    const deal = this.#arrays.deals[(bySuits * CARDS + shoe[first]) * CARDS + shoe[second]];
    return this.#arrays.openings[row * this.#facts.deals + deal];
  }

  /**
   * False if the shoe ran out, and the round is to be dealt again.
   * @param {Table} table
   * @param {number} weight What it adds to the results.
   */
  #round(table, weight) {
    const facts = this.#facts;
    const arrays = this.#arrays;
    const { shoe, left, dealt: top } = table;
    const count = this.#trueCount(table, top, 0);
    table.entered ||= count >= facts.enter;
    const others = facts.seats - 1;
    const seats = others + (table.entered ? arrays.seats_taken[count] : 1);

    const upcard = shoe[top - seats - 1];
    const dealt = (table.dealt = top - 2 * seats - 1 - facts.has_hole);
    const hole = facts.has_hole ? shoe[dealt] : NO_CARD;
    const showing = upcard * (NO_CARD + 1) + hole;
    this.#column = arrays.columns[showing];
    this.#hidden = this.#step(hole, table.suits[dealt]);
    const steps = (table.richness - facts.poorest) / facts.grade_width;
    this.#grade = Math.min(Math.max(steps, 0), GRADES - 1) | 0;
    const asked = this.#trueCount(table, dealt, this.#hidden);
    const offers = (others * facts.counts + asked) * CARDS + upcard;

    // The deal, with the luck of the player's cards and of the peek.
    let luck = 0;
    let place = top;
    for (let seat = 0; seat < seats; seat++) {
      place--;
      if (seat >= others) luck += this.#luckOf(table, arrays.first_worths, 0, place);
      left[shoe[place]]--;
    }
    place--;
    for (let hand = 0; hand < seats - others; hand++)
      luck += this.#luckOf(table, arrays.upcard_worths, shoe[place + 1 + hand], place);
    left[upcard]--;
    for (let seat = 0; seat < seats; seat++) {
      place--;
      const row = shoe[place + seats + 1] * CARDS + upcard;
      if (seat >= others) luck += this.#luckOf(table, arrays.second_worths, row, place);
      left[shoe[place]]--;
    }
    if (facts.has_hole) {
      for (let hand = 0; hand < seats - others; hand++) {
        const opening = this.#opening(table, offers, place + hand + seats + 1, place + hand);
        luck += this.#luckOf(table, arrays.peek_worths, opening * CARDS + upcard, dealt);
      }
      left[hole]--;
    }
    this.#luck = luck;

    this.#needs = 0;
    for (let seat = 0; seat < seats; seat++) {
      // The player's second hand is played like the first.
      const charts = Math.min(seat, others) * facts.counts;
      const [first, second] = [top - seat - 1, top - seat - seats - 2];
      const hand = this.#opening(table, (charts + asked) * CARDS + upcard, first, second);
      if (seat <= others) this.#settled = 0;
      this.#playSeat(table, charts, hand, table.suits[first], table.suits[second], seat >= others);
    }
    const dealer = this.#playDealer(table, hole, arrays.dealt_hands[showing * NEEDS + this.#needs]);
    return this.#settle(table, top, table.entered ? count : facts.counts, dealer, weight);
  }

  /**
   * @param {Table} table
   * @param {number} charts Where the seat's begin.
   * @param {number} hand
   * @param {number} firstSuit
   * @param {number} suit Of the hand's newest card.
   * @param {boolean} isPlayer
   */
  #playSeat(table, charts, hand, firstSuit, suit, isPlayer) {
    const arrays = this.#arrays;
    const columnStart = this.#column * this.#facts.hands;
    for (let waiting = 0, resume = 0; ;) {
      const chart = arrays.charts[charts + this.#trueCount(table, table.dealt, this.#hidden)];
      let move = arrays.plays[chart + columnStart + hand];
      this.#needs |= arrays.needs[move];
      if (arrays.payout[move]) this.#payouts[this.#settled++] = arrays.payout[move];
      if (arrays.splits[move]) {
        this.#waitingSuits[waiting++] = suit;
        resume = arrays.resume[move];
      } else if (!arrays.draws[move]) {
        if (!waiting) return;
        firstSuit = this.#waitingSuits[--waiting]; // The hand that was split off last plays next.
        move = resume;
      }
      const dealt = --table.dealt;
      if (isPlayer)
        this.#luck += this.#luckOf(table, arrays.worths, move * COLUMNS + this.#column, dealt);
      const card = table.shoe[dealt];
      table.left[card]--;
      suit = table.suits[dealt];
      const bySuits = this.#facts.has_suits ? firstSuit * SUITS + suit : 0;
      hand = arrays.after[(move * SUITS * SUITS + bySuits) * CARDS + card];
    }
  }

  /** Gives the hand that the dealer ends with. @type {(table: Table, hole: number, hand: number) => number} */
  #playDealer(table, hole, hand) {
    const { holes, hole_worths, dealer_worths, dealer_draws, dealer_after } = this.#arrays;
    const { has_hole, bottom, dealer_hands } = this.#facts;
    const payouts = this.#payouts;
    // The hole card could have been any unseen card that the peek left open.
    if (has_hole && table.dealt >= bottom) {
      const cards = dot(holes, this.#column * CARDS, table.left) + 1;
      for (let n = 0; n < this.#settled; n++) {
        const start = ((payouts[n] * COLUMNS + this.#column) * GRADES + this.#grade) * CARDS;
        const worth = hole_worths[start + hole];
        this.#luck += worth - (dot(hole_worths, start, table.left) + worth) / cards;
      }
    }
    while (dealer_draws[hand]) {
      const dealt = --table.dealt;
      for (let n = 0; n < this.#settled; n++)
        this.#luck += this.#luckOf(table, dealer_worths, payouts[n] * dealer_hands + hand, dealt);
      table.left[table.shoe[dealt]]--;
      hand = dealer_after[hand * CARDS + table.shoe[dealt]];
    }
    return hand;
  }

  /**
   * @param {Table} table
   * @param {number} began Where the round did.
   * @param {number} row The true count at the bet, or that for watching.
   * @param {number} dealer
   * @param {number} weight
   */
  #settle(table, began, row, dealer, weight) {
    const { effects, pays, dealer_ending } = this.#arrays;
    const { top, bottom, batches, even, endings, grains_a_tenth, leave } = this.#facts;
    const [sums, batch] = [this.#sums, (row * batches + table.batch) * SUMS];
    if (!table.redealt) {
      const cards = table.dealt - bottom;
      const richness =
        cards > 0 ? dot(effects, 0, table.left) / cards : effects[table.shoe[bottom]];
      sums[batch + 1] -= this.#luck;
      sums[batch + 2] += (richness - table.richness) * (began - table.cut);
      table.richness = richness;
    }
    if (table.dealt < bottom) {
      if (began < top) {
        this.#addDiscards(table, began);
        return false;
      }
      table.dealt = bottom; // No discards either: it is void.
      this.#settled = 0;
    }
    let won = 0;
    for (let n = 0; n < this.#settled; n++)
      won += pays[this.#payouts[n] * endings + dealer_ending[dealer]];
    this.#results[row * (2 * even + 1) + even + won] += weight;
    sums[batch] += 1;
    sums[batch + 1] += won * grains_a_tenth;
    if (table.entered && this.#trueCount(table, table.dealt, 0) < leave) table.cut = table.dealt;
    return true;
  }
}

/** @type {(byCard: Int32Array, start: number, left: Int32Array) => number} */
function dot(byCard, start, left) {
  let sum = 0;
  for (let card = 0; card < CARDS; card++)
    sum = (sum + Math.imul(byCard[start + card], left[card])) | 0;
  return sum;
}

/** @type {(table: Table, one: number, other: number) => void} */
function swap({ shoe, suits }, one, other) {
  const card = shoe[one];
  shoe[one] = shoe[other];
  shoe[other] = card;
  const suit = suits[one];
  suits[one] = suits[other];
  suits[other] = suit;
}
