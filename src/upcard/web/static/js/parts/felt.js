// The felt. It knows no rules and asks for nothing: whoever mounts it feeds it scenes.

import { FACE_DOWN, cardElement, preload } from "./cards.js";
import { el, fill, sleep, svg } from "./dom.js";
import { Fitter } from "./fit.js";
import { printLettering } from "./lettering.js";
import { lift, slideFrom, stillness, stopSliding, turnOver, waitForCard } from "./motion.js";
import { sound } from "./sound.js";

/** @typedef {Py.scene.Scene} Scene */
/** @typedef {Py.scene.HandScene} Hand */
/** @typedef {{ scene: Scene, shoe?: Py.table.ShoeLevel }} Moment */
/** @typedef {Moment & { kind: string, said: string }} Frame */
/** @typedef {(name: string, card: Py.Card) => HTMLElement} Placing */
/** @typedef {{ seat: number, spot: number }} Circle An own seat, from 0. Spot 0 is its main bet. */

/** Milliseconds to dwell on each kind of event. @type {Record<string, number>} */
const DWELL = {
  shuffle: 1000,
  card: 270,
  "hole card": 300,
  "side bets": 1100,
  peek: 650,
  action: 120,
  reveal: 620,
};
const DEALER_DRAW = 680;
const SAID_TWICE = /^(Win|Lose) [+−]/;
/** @type {Record<string, Parameters<typeof sound>[0]>} */
const SOUNDS = { shuffle: "shuffle", card: "card", "hole card": "card", reveal: "turn" };

/** @type {Hand} */
export const NO_CARDS = {
  hand: [],
  total: "",
  stake: "",
  result: "",
  winner: "",
  active: false,
  hole_card_down: false,
  tokens: 0,
};

/** @param {number} share */
const trayElement = (share) => el("div", { class: "tray", "--filled": share });

/** A tray by itself, to be judged by eye. @param {number} share */
export const discards = (share) => [
  Object.assign(trayElement(share), {
    role: "img",
    ariaLabel: `The discard tray, ${Math.round(100 * share)}% full`,
  }),
  el("p", {}, "The discards. A full tray would hold the whole shoe."),
];

export class Felt {
  /** @type {Map<string, { code: string, element: HTMLElement }>} */
  #cards = new Map();
  /** @type {Py.table.Felt | undefined} */
  #table;
  #root;
  #fitter;
  #showing = 0;
  #hurried = false;
  #wake = () => {};
  #dealer = el("div", { class: "dealer-place" });
  #lettering = svg("svg", { class: "lettering", role: "img", hidden: true });
  #seats = el("div", { class: "seats" });
  #topCard = cardElement({ ...FACE_DOWN, name: "" });
  #gauge = trayElement(1);
  #left = el("span");
  #shoe = el(
    "div",
    { class: "pile shoe" },
    el("div", { class: "box" }, this.#topCard, this.#gauge),
    this.#left,
  );
  #tray = trayElement(0);
  #discards = el(
    "div",
    { class: "pile discards" },
    el("div", { class: "box" }, this.#tray),
    "Discards",
  );
  #placard = el("p", { class: "placard", hidden: true });

  /**
   * @param {HTMLElement} root
   * @param {object} [options]
   * @param {AbortSignal} [options.signal] Stops whatever is being played.
   * @param {(circle: Circle) => void} [options.onTap] Hears taps on the own seats and their circles.
   */
  constructor(root, { signal, onTap } = {}) {
    this.#root = root;
    this.#gauge.hidden = this.#discards.hidden = true;
    root.classList.add("felt");
    root.addEventListener("pointerdown", () => this.hurry());
    root.addEventListener("click", ({ target }) => {
      const [seat, spot] = ["data-seat", "data-spot"].map((name) =>
        /** @type {Element} */ (target).closest(`[${name}]`)?.getAttribute(name),
      );
      if (seat) onTap?.({ seat: Number(seat), spot: Number(spot ?? 0) });
    });
    signal?.addEventListener("abort", () => this.#showing++);
    const dealerRow = [this.#dealer, this.#shoe, this.#discards, this.#placard];
    fill(root, el("div", { class: "dealer-row" }, dealerRow), this.#lettering, this.#seats);
    this.#fitter = new Fitter(root, this.#seats);
  }

  /** The lettering, the placard and the empty places. A felt can do without. @param {Py.table.Felt} table */
  setTable(table) {
    this.#table = table;
    this.#placard.hidden = !table.placard.length;
    fill(
      this.#placard,
      table.placard.map((limit) => el("span", {}, limit)),
    );
    this.#lettering.removeAttribute("hidden");
    printLettering(this.#lettering, table.lettering);
  }

  /**
   * Go through what happened, one event at a time. Showing anything else cuts it short.
   * @template {Frame} F
   * @param {F[]} frames
   * @param {(frame: F) => void} [onFrame]
   */
  async play(frames, onFrame = () => {}) {
    const mine = ++this.#showing;
    this.#hurried = false;
    const hands = frames.flatMap(({ scene }) => [
      scene.dealer,
      ...scene.seats.flatMap((seat) => seat.hands),
    ]);
    await preload([FACE_DOWN, ...hands.flatMap((hand) => hand.hand)]);
    if (frames[0]?.scene.dealer.hand.length === 0) this.#cards.clear(); // A new round.
    const pace = frames[0]?.scene.seats.length > 2 ? 0.6 : 1; // A full table is dealt briskly.
    for (const frame of frames) {
      const { kind, said, scene } = frame;
      if (mine !== this.#showing) return;
      if (kind === "shuffle" && !said) continue; // Some tables shuffle every round.
      const isLast = frame === frames.at(-1);
      if (isLast || !this.#hurried) this.#draw(frame, !stillness.matches && !this.#hurried);
      onFrame(frame);
      this.#shoe.classList.toggle("shuffling", kind === "shuffle");
      if (isLast && scene.net.startsWith("+")) sound("chips");
      if (this.#hurried) continue;
      if (kind in SOUNDS) sound(SOUNDS[kind]);
      if (kind === "peek" && !stillness.matches) lift(this.#cards.get("dealer 1")?.element);
      const isSlow = kind === "card" ? scene.dealer.hand.length > 1 : kind === "action" && said;
      const dwell = isSlow ? DEALER_DRAW : (DWELL[kind] ?? 0);
      await Promise.race([
        new Promise((resolve) => (this.#wake = () => resolve(null))),
        sleep(stillness.matches && kind !== "shuffle" ? dwell / 4 : dwell * pace),
      ]);
    }
  }

  /** Skip to the end of what is being played. */
  hurry() {
    this.#hurried = true;
    this.#wake();
  }

  /** @param {Moment} moment */
  show(moment) {
    this.#showing++;
    this.#draw(moment, false, true);
  }

  /** Ring the circles that take the next chip. @param {(circle: Circle) => boolean} isChosen */
  ring(isChosen) {
    for (const circle of this.#seats.querySelectorAll("[data-spot]")) {
      const seat = Number(circle.closest("[data-seat]")?.getAttribute("data-seat"));
      const spot = Number(circle.getAttribute("data-spot"));
      circle.classList.toggle("chosen", isChosen({ seat, spot }));
    }
  }

  /**
   * @param {Moment} moment
   * @param {boolean} animate
   * @param {boolean} [afresh] The cards may grow again. Otherwise they do so only with a new round.
   */
  #draw({ scene, shoe }, animate, afresh = false) {
    const before = new Map(
      [...this.#cards].map(([place, card]) => [
        place,
        { ...card, at: card.element.getBoundingClientRect() },
      ]),
    );
    this.#cards = new Map();
    /** @type {Placing} */
    const place = (name, card) => {
      const old = before.get(name);
      const element = old?.code === card.code ? old.element : cardElement(card);
      this.#cards.set(name, { code: card.code, element });
      return element;
    };

    const empty = { hands: [NO_CARDS], insurance: "", side_bets: [] };
    const seats = scene.seats.length
      ? scene.seats
      : (this.#table?.places ?? []).map((chair) => ({ ...chair, ...empty }));
    const hands = seats.reduce((sum, seat) => sum + seat.hands.length, 0);
    this.#root.style.setProperty("--hands", String(hands));
    this.#root.toggleAttribute("data-crowd", hands > 1);
    const dealt = [...scene.dealer.hand, ...(scene.dealer.hole_card_down ? [FACE_DOWN] : [])];
    const dealerCards = dealt.map((card, n) => place(`dealer ${n}`, card));
    fill(this.#dealer, handElement("Dealer", "Dealer", scene.dealer, dealerCards));
    fill(
      this.#seats,
      seats.map((seat) => seatElement(seat, seats, place, this.#table?.side_bets ?? [])),
    );
    curve([...this.#seats.children].flatMap((seat) => [...seat.children]));
    this.#drawShoe(shoe);
    this.#fitter.fit(afresh || before.size === 0);
    if (!animate) return;

    const from = this.#topCard.getBoundingClientRect();
    for (const [name, { code, element }] of this.#cards) {
      const old = before.get(name);
      stopSliding(element);
      slideFrom(element, old?.at ?? from, !old);
      if (code === (old ?? FACE_DOWN).code) continue;
      turnOver(element, cardElement(FACE_DOWN).firstChild, old ? 0 : 110);
      waitForCard(element.closest(".hand")?.querySelectorAll(".total, .result"), old ? 130 : 240);
    }
  }

  /** @param {Moment["shoe"]} shoe */
  #drawShoe(shoe) {
    const isPlain = !shoe || !this.#table?.has_cut_card;
    this.#gauge.hidden = this.#discards.hidden = this.#left.hidden = isPlain;
    if (isPlain) return;
    this.#gauge.style.setProperty("--filled", String(shoe.left / shoe.size));
    this.#gauge.style.setProperty("--cut", String(shoe.behind_cut / shoe.size));
    this.#tray.style.setProperty("--filled", String(shoe.discards / shoe.size));
    this.#left.textContent = shoe.shuffle_due ? "Shuffle next" : `${shoe.left} cards`;
  }
}

/**
 * @param {Py.scene.SeatScene} seat
 * @param {Py.scene.SeatScene[]} seats
 * @param {Placing} place
 * @param {Py.table.Offer[]} offers
 */
function seatElement(seat, seats, place, offers) {
  // A card keeps its name when a split moves it to another hand, so it slides there.
  /** @type {Record<string, number>} */
  const copies = {};
  const named = (/** @type {Py.Card} */ { code }) =>
    `seat ${seats.indexOf(seat)} ${code} ${(copies[code] = (copies[code] ?? 0) + 1)}`;
  const isSplit = seat.hands.length > 1;
  const whose = seats.length > 1 ? `${seat.name} ·` : "Hand";
  const hands = seat.hands.map((hand, n) =>
    handElement(
      isSplit ? `${seat.name}, hand ${n + 1}` : seat.name,
      isSplit ? `${whose} ${n + 1}` : seat.name,
      hand,
      hand.hand.map((card) => place(named(card), card)),
    ),
  );
  // What the seat has bet besides its hands lies under the first of them.
  const insurance = seat.insurance && el("span", { class: "insurance" }, seat.insurance);
  hands[0].append(el("div", { class: "besides" }, insurance, circlesOf(seat, offers)));
  if (seat.computer) return el("div", { class: "seat" }, hands);
  hands[0].querySelector(".cards")?.setAttribute("data-spot", "0");
  const own = seats.filter((it) => !it.computer).indexOf(seat);
  return el("div", { class: "seat own", "data-seat": own }, hands);
}

/**
 * One for each side bet on offer. A replay knows only those that were placed.
 * @param {Py.scene.SeatScene} seat
 * @param {Py.table.Offer[]} offers
 */
function circlesOf({ computer, side_bets: placed }, offers) {
  if (computer) return [];
  return (offers.length ? offers : placed).map(({ title, short }, n) => {
    const bet = placed.find((it) => it.title === title);
    return el(
      "span",
      {
        class: `circle ${bet ? bet.winner : "empty"}`,
        role: "img",
        "aria-label": bet?.words ?? `${title}: no stake`,
        title: bet?.words ?? title,
        "data-spot": n + 1,
      },
      el("span", {}, short),
      bet && el("b", {}, bet.amount),
    );
  });
}

/** The hands follow the curve of the rail. @param {Element[]} hands */
function curve(hands) {
  const middle = (hands.length - 1) / 2;
  for (const [n, hand] of hands.entries()) {
    const inward = (middle ** 2 - (n - middle) ** 2) / Math.max(middle, 2) ** 2;
    /** @type {HTMLElement} */ (hand).style.setProperty("--inward", String(inward));
  }
}

/**
 * @param {string} label
 * @param {string} name
 * @param {Hand} hand
 * @param {HTMLElement[]} cards
 */
function handElement(label, name, { active, total, stake, tokens, result, winner }, cards) {
  const staked = [
    stake && [el("span", { class: "chip", role: "img", "aria-label": "stake" }), stake],
    Array.from({ length: tokens }, () =>
      el("span", { class: "token", role: "img", "aria-label": "free token" }, "Free"),
    ),
  ];
  return el(
    "div",
    {
      class: active ? "hand active" : "hand",
      role: "group",
      "aria-label": label,
      "aria-current": active && "true",
    },
    el("span", { class: "name", "aria-hidden": "true" }, name),
    el("div", { class: "cards" }, cards),
    el(
      "div",
      { class: "tags" },
      total && el("span", { class: "total" }, total),
      (stake || tokens > 0) && el("span", { class: "stake" }, staked),
      result && el("span", { class: `result ${winner}` }, result.replace(SAID_TWICE, "$1 ")),
    ),
  );
}

/**
 * The words under the felt: the question being asked, or who won and why, and what a side bet won by.
 * @param {HTMLElement} element
 * @param {Partial<Scene>} scene
 */
export function showMessage(element, { message, winner = "", net = "", seats = [] }) {
  const sideBets = seats.flatMap((seat) => seat.side_bets);
  const wins = sideBets
    .filter(({ line }) => line)
    .map(({ title, line, words }) => (winner ? `${title}: ${line}` : words));
  const isWin = net.startsWith("+"); // A side bet may outweigh the hand.
  const amount = `${isWin ? "Up" : "Down"} ${net.slice(1)} ${sideBets.length ? "in all" : "this round"}`;
  element.className = `message ${winner}`;
  fill(
    element,
    el("span", {}, message),
    el(
      "small",
      {},
      [...new Set(wins)].map((words) => el("span", { class: "side-win" }, words)),
      net && net !== "0" && el("span", { class: `net ${isWin ? "good" : "bad"}` }, amount),
    ),
  );
}
