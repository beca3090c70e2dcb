// The felt. It knows no rules: it is given a scene, and shows it.

import { FACE_DOWN, cardElement, preload } from "./cards.js";
import { circlesOf } from "./circles.js";
import { el, fill, sleep, svg } from "./dom.js";
import { Fitter } from "./fit.js";
import { printLettering } from "./lettering.js";
import { lift, slideFrom, stillness, stopSliding, turnOver, waitForCard } from "./motion.js";

// Milliseconds to dwell on each kind of event. The dealer's own draws take longer.
const DWELL = {
  shuffle: 1000,
  card: 270,
  "hole card": 300,
  "side bets": 1100,
  peek: 650,
  action: 120,
  reveal: 620,
  settle: 0,
};
const DEALER_DRAW = 680;
const NO_CARDS = { hand: [], total: "" };

export const trayElement = (share) => el("div", { class: "tray", "--filled": share });

export class Felt {
  #cards = new Map();
  #fitter;
  #showing = 0;
  #hurried = false;
  #wake = () => {};

  constructor(root) {
    this.root = root;
    this.dealer = el("div", { class: "dealer-place" });
    this.lettering = svg("svg", { class: "lettering", role: "img" });
    this.seats = el("div", { class: "seats" });
    this.topCard = cardElement({ ...FACE_DOWN, name: "" });
    this.gauge = trayElement(1);
    this.left = el("span");
    this.shoe = el(
      "div",
      { class: "pile shoe" },
      el("div", { class: "box" }, this.topCard, this.gauge),
      this.left,
    );
    this.tray = trayElement(0);
    this.discards = el(
      "div",
      { class: "pile discards" },
      el("div", { class: "box" }, this.tray),
      "Discards",
    );
    this.placard = el("p", { class: "placard", hidden: true });
    this.gauge.hidden = this.discards.hidden = true;
    this.lettering.style.display = "none";
    root.classList.add("felt");
    root.addEventListener("pointerdown", () => this.hurry());
    const dealerRow = el(
      "div",
      { class: "dealer-row" },
      this.dealer,
      this.shoe,
      this.discards,
      this.placard,
    );
    fill(root, dealerRow, this.lettering, this.seats);
    this.#fitter = new Fitter(root, this.seats);
  }

  setTable(table) {
    this.table = table;
    this.placard.hidden = !table.placard.length;
    fill(
      this.placard,
      table.placard.map((limit) => el("span", {}, limit)),
    );
    this.lettering.style.display = "";
    printLettering(this.lettering, table.lettering);
  }

  // Go through what happened, one event at a time. Showing anything else cuts it short.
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
      if (mine !== this.#showing) return;
      if (frame.kind === "shuffle" && !frame.said) continue; // Some tables shuffle every round.
      this.#draw(frame, !stillness.matches && !this.#hurried);
      onFrame(frame);
      this.shoe.classList.toggle("shuffling", frame.kind === "shuffle");
      if (frame.kind === "peek" && !stillness.matches) lift(this.#cards.get("dealer 1")?.element);
      const dealerDraws = frame.kind === "card" && frame.scene.dealer.hand.length > 1;
      const dwell =
        dealerDraws || (frame.kind === "action" && frame.said) ? DEALER_DRAW : DWELL[frame.kind];
      if (this.#hurried) continue;
      const woken = new Promise((resolve) => (this.#wake = resolve));
      await Promise.race([
        woken,
        sleep(stillness.matches && frame.kind !== "shuffle" ? dwell / 4 : dwell * pace),
      ]);
    }
  }

  // Skip to the end of what is being played.
  hurry() {
    this.#hurried = true;
    this.#wake();
  }

  show(moment) {
    this.#showing++;
    this.#draw(moment, false);
  }

  #draw({ scene, shoe }, animate) {
    const before = new Map(
      [...this.#cards].map(([place, card]) => [
        place,
        { ...card, at: card.element.getBoundingClientRect() },
      ]),
    );
    this.#cards = new Map();
    const place = (name, card) => {
      const old = before.get(name);
      const element = old?.code === card.code ? old.element : cardElement(card);
      this.#cards.set(name, { code: card.code, element });
      return element;
    };

    const seats = scene.seats.length
      ? scene.seats
      : this.table.places.map((empty) => ({ ...empty, hands: [NO_CARDS] }));
    const hands = seats.reduce((sum, seat) => sum + seat.hands.length, 0);
    this.root.style.setProperty("--hands", hands);
    this.root.toggleAttribute("data-crowd", hands > 1);
    const dealerCards = [...scene.dealer.hand, ...(scene.dealer.hole_card_down ? [FACE_DOWN] : [])];
    fill(
      this.dealer,
      handElement(
        "Dealer",
        "Dealer",
        scene.dealer,
        dealerCards.map((card, n) => place(`dealer ${n}`, card)),
      ),
    );
    fill(
      this.seats,
      seats.map((seat, number) =>
        seatElement(seat, number, seats.length, place, this.table?.side_bets ?? []),
      ),
    );
    curve(this.seats.querySelectorAll(".hand"));
    this.#drawShoe(shoe);
    this.#fitter.fit(!animate || before.size === 0);
    if (animate) this.#move(before);
  }

  #move(before) {
    const shoe = this.topCard.getBoundingClientRect();
    const back = () => cardElement(FACE_DOWN).firstChild;
    for (const [place, { code, element }] of this.#cards) {
      const old = before.get(place);
      stopSliding(element);
      slideFrom(element, old?.at ?? shoe, !old);
      if (code === (old ?? FACE_DOWN).code) continue;
      turnOver(element, back(), old ? 0 : 110);
      waitForCard(element.closest(".hand").querySelectorAll(".total, .result"), old ? 130 : 240);
    }
  }

  #drawShoe(shoe) {
    const plain = !shoe || !this.table.has_cut_card;
    this.gauge.hidden = this.discards.hidden = this.left.hidden = plain;
    if (plain) return;
    this.gauge.style.setProperty("--filled", shoe.left / shoe.size);
    this.gauge.style.setProperty("--cut", shoe.behind_cut / shoe.size);
    this.tray.style.setProperty("--filled", shoe.discards / shoe.size);
    this.left.textContent = shoe.shuffle_due ? "Shuffle next" : `${shoe.left} cards`;
  }
}

function seatElement(seat, number, seats, place, offers) {
  // A card keeps its name when a split moves it to another hand, so it slides there.
  const copies = {};
  const named = (card) =>
    `seat ${number} ${card.code} ${(copies[card.code] = (copies[card.code] ?? 0) + 1)}`;
  const hands = seat.hands.map((hand, n) => {
    const split = seat.hands.length > 1;
    const whose = seats > 1 ? `${seat.name} ·` : "Hand";
    return handElement(
      split ? `${seat.name}, hand ${n + 1}` : seat.name,
      split ? `${whose} ${n + 1}` : seat.name,
      hand,
      hand.hand.map((card) => place(named(card), card)),
    );
  });
  // What the seat has bet besides its hands lies under the first of them.
  const besides = [
    seat.insurance && el("span", { class: "insurance" }, seat.insurance),
    circlesOf(seat, offers),
  ];
  hands[0].append(el("div", { class: "besides" }, besides));
  return el("div", { class: seat.computer ? "seat" : "seat own" }, hands);
}

// The hands follow the curve of the rail.
function curve(hands) {
  const middle = (hands.length - 1) / 2;
  for (const [n, hand] of hands.entries())
    hand.style.setProperty(
      "--inward",
      (middle ** 2 - (n - middle) ** 2) / Math.max(middle, 2) ** 2,
    );
}

function handElement(label, name, hand, cards) {
  return el(
    "div",
    {
      class: hand.active ? "hand active" : "hand",
      role: "group",
      "aria-label": label,
      "aria-current": hand.active && "true",
    },
    el("span", { class: "name", "aria-hidden": "true" }, name),
    el("div", { class: "cards" }, cards),
    el(
      "div",
      { class: "tags" },
      hand.total && el("span", { class: "total" }, hand.total),
      (hand.stake || hand.tokens > 0) && stakeElement(hand),
      hand.result && el("span", { class: `result ${hand.winner}` }, hand.result),
    ),
  );
}

const stakeElement = ({ stake, tokens = 0 }) =>
  el(
    "span",
    { class: "stake" },
    stake && [el("span", { class: "chip", role: "img", "aria-label": "stake" }), stake],
    Array.from({ length: tokens }, () =>
      el("span", { class: "token", role: "img", "aria-label": "free token" }, "Free"),
    ),
  );

// The line under the felt: the question being asked, or who won and why.
export function showMessage(element, { message, winner = "", net = "" }) {
  element.className = `message ${winner}`;
  const tone = net.startsWith("+") ? "good" : "bad"; // A side bet may outweigh the hand.
  fill(
    element,
    el("span", {}, message),
    net && net !== "0" && el("span", { class: `net ${tone}` }, net),
  );
}
