// Fitting the hands on the felt. CSS cannot size cards by how many rows they wrap into, so this
// tries layouts and sizes, and measures. Whatever else stands in the felt's rows is measured too.

/** @typedef {{ layout: string, card: number }} Fit `card` is a card's width in pixels. */

/** The layouts of felt.css and crowd.css, handsomest first, each with the smallest card that suits it. */
const LAYOUTS = [
  { layout: "roomy", card: 60 },
  { layout: "close", card: 46 },
  { layout: "tight", card: 48 },
];
/** Among friends, a felt that is marked `mine` has the own hand largest: views/friends.css. */
const WITH_MINE = [
  { layout: "mine", card: 78 },
  { layout: "mine-tight", card: 44 },
  { layout: "tight", card: 48 },
];
/** @type {Fit} */
const LARGEST = { layout: "roomy", card: 168 };

/**
 * The largest whole number from `least` to `most` that passes, given that `least` does.
 * @param {number} least
 * @param {number} most
 * @param {(number: number) => boolean} passes
 */
function largest(least, most, passes) {
  while (least < most) {
    const middle = Math.ceil((least + most) / 2);
    if (passes(middle)) least = middle;
    else most = middle - 1;
  }
  return least;
}

export class Fitter {
  #felt;
  #seats;
  #fit = LARGEST;

  /**
   * @param {HTMLElement} felt
   * @param {HTMLElement} seats The felt's last row.
   */
  constructor(felt, seats) {
    this.#felt = felt;
    this.#seats = seats;
    // A frame later, since a fit may itself resize a felt that is as high as its hands.
    const resizes = new ResizeObserver(() => requestAnimationFrame(() => this.fit(true)));
    resizes.observe(felt, { box: "border-box" });
  }

  /**
   * Cards only shrink as a round goes on, so that the table keeps still.
   * @param {boolean} afresh Let them grow again.
   */
  fit(afresh) {
    this.#felt.classList.remove("scrolls");
    this.#felt.removeAttribute("tabindex");
    this.#narrow(0);
    const isSameKind = this.#layouts.some(({ layout }) => layout === this.#fit.layout);
    const best = { ...LARGEST, layout: this.#layouts[0].layout };
    const last = this.#fit;
    if (this.#fits(afresh || !isSameKind ? best : last) || this.#search(last)) this.#evenRows();
    else this.#scroll();
  }

  get #layouts() {
    return this.#felt.matches(".mine:has(.seat:not(.own))") ? WITH_MINE : LAYOUTS;
  }

  /** Use the best fit. False if there is none. @param {Fit} last */
  #search(last) {
    const least = this.#layouts.find((fit) => this.#fits(fit));
    if (!least) return false;
    const { layout } = least;
    const fits = (/** @type {number} */ card) => this.#fits({ layout, card });
    // Each try lays out the felt, and the last size is usually right again.
    const isAsLast = layout === last.layout && last.card >= least.card && fits(last.card);
    const isBest = isAsLast && (last.card === LARGEST.card || !fits(last.card + 1));
    const card = isBest ? last.card : largest(least.card, LARGEST.card, fits);
    this.#use({ layout, card });
    return true;
  }

  /** Rows of five and five look better than rows of eight and two. */
  #evenRows() {
    if (this.#fit.layout !== "close") return;
    const { offsetWidth, offsetHeight } = this.#seats;
    const hands = [...this.#seats.querySelectorAll(".hand")];
    const [first, last] = [hands[0], hands.at(-1)].map((it) => it?.getBoundingClientRect());
    if (!first || !last || last.top < first.bottom - first.height / 2) return; // One row.
    const costsNoRow = (/** @type {number} */ margin) => {
      this.#narrow(margin);
      return this.#seats.offsetHeight <= offsetHeight;
    };
    this.#narrow(largest(0, Math.floor(offsetWidth / 4), costsNoRow));
  }

  /** @param {number} margin Pixels, on each side of the seats. */
  #narrow(margin) {
    this.#seats.style.setProperty("--spare", `${margin}px`);
  }

  #scroll() {
    this.#felt.classList.add("scrolls");
    this.#felt.tabIndex = 0;
    const inPlay = this.#seats.querySelector(".active") ?? this.#seats.querySelector(".own .hand");
    if (inPlay instanceof HTMLElement)
      this.#felt.scrollTop = inPlay.offsetTop + (inPlay.offsetHeight - this.#felt.clientHeight) / 2;
  }

  /** @param {Fit} fit */
  #use(fit) {
    this.#fit = fit;
    this.#felt.dataset.layout = fit.layout;
    this.#felt.style.setProperty("--fitted", `${fit.card}px`);
  }

  /**
   * Use a fit, and say whether all is on the felt. Cards in motion do not count.
   * @param {Fit} fit
   */
  #fits(fit) {
    this.#use(fit);
    const [felt, seats] = [this.#felt, this.#seats].map((each) => each.getBoundingClientRect());
    const { paddingBottom, borderBottomWidth } = getComputedStyle(this.#felt);
    const rim = parseFloat(paddingBottom) + parseFloat(borderBottomWidth);
    return seats.bottom + rim < felt.bottom + 0.5 && seats.width <= this.#felt.clientWidth;
  }
}
