// What keeps the table from being read at a glance, as a list of faults. Tests run it in the page.

const LEAST_FONT = 11; // Pixels.
const LEAST_BUTTON = 44;
const LEAST_CARD = 44; // The width of a card's picture.
const SLACK = 0.75;
const CORNER = 0.27; // The share of a card's width that shows its rank and suit.

/** @typedef {{ name: string, box: DOMRect, element: Element }} Piece */

/** Left for screen readers, or a drawing. @type {(element: Element | null) => boolean} */
const isClipped = (element) =>
  element !== null &&
  (element.matches("svg, .token") ||
    getComputedStyle(element).clipPath !== "none" ||
    isClipped(element.parentElement));

/** @param {Element} element */
const isShown = (element) =>
  element.checkVisibility({ visibilityProperty: true }) && !isClipped(element);

/** @param {string} selector */
const shown = (selector) => [...document.querySelectorAll(selector)].filter(isShown);

/** @returns {Piece[]} Each line of text, apart from that in buttons and fields. */
function texts() {
  return shown("body *:not(button, button *, select *, #waiting *)").flatMap((element) =>
    [...element.childNodes]
      .filter((node) => node instanceof Text && node.data.trim())
      .flatMap((node) => {
        const range = document.createRange();
        range.selectNode(node);
        return [...range.getClientRects()].map(({ x, y, width, height }) => ({
          name: `"${node.textContent}"`,
          // Without the font's own leading, which neighbouring lines share.
          box: new DOMRect(x, y + height * 0.1, width, height * 0.8),
          element,
        }));
      }),
  );
}

/** @returns {Piece[]} */
function corners() {
  return shown(".hand .card").map((element) => {
    const { x, y, height } = element.getBoundingClientRect();
    const { width, alt } = /** @type {HTMLImageElement} */ (element.firstChild);
    return { name: alt, box: new DOMRect(x, y, width * CORNER, height), element };
  });
}

/** @returns {Piece[]} */
function boxes(/** @type {string} */ selector) {
  return shown(selector).map((element) => ({
    name: `${element.className || element.id} "${element.textContent}"`,
    box: element.getBoundingClientRect(),
    element,
  }));
}

/** @type {(one: DOMRect, other: DOMRect) => boolean} */
const overlap = (one, other) =>
  Math.min(one.right, other.right) - Math.max(one.left, other.left) > SLACK &&
  Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > SLACK;

/** @type {(inner: DOMRect, outer: DOMRect) => boolean} */
const within = (inner, outer) =>
  Math.max(outer.left - inner.left, inner.right - outer.right) < SLACK &&
  Math.max(outer.top - inner.top, inner.bottom - outer.bottom) < SLACK;

/** @param {Piece[]} pieces */
function* overlaps(pieces) {
  for (const [n, one] of pieces.entries())
    for (const other of pieces.slice(n + 1))
      if (overlap(one.box, other.box)) yield `${one.name} overlaps ${other.name}`;
}

/** @param {Piece} piece */
function* outOfBounds({ name, box, element }) {
  if (!within(box, new DOMRect(0, 0, innerWidth, innerHeight))) yield `${name} is off the screen`;
  for (const holder of [".hand", ".felt", ".odds-panel", ".dock"]) {
    const bounds = element.closest(holder)?.getBoundingClientRect();
    if (bounds?.width && !within(box, bounds)) yield `${name} sticks out of its ${holder}`;
  }
}

function* faults() {
  const [words, cards, controls] = [texts(), corners(), boxes("button, input, select")];
  const pieces = [...words, ...cards, ...controls];
  yield* overlaps(pieces);
  yield* overlaps(boxes(".hand, .pile, .odds-panel, .dock"));
  for (const piece of pieces) yield* outOfBounds(piece);
  for (const { name, element } of [...words, ...controls])
    if (parseFloat(getComputedStyle(element).fontSize) < LEAST_FONT) yield `${name} is too small`;
  for (const { name, box } of cards)
    if (box.width < LEAST_CARD * CORNER) yield `${name} is too small`;
  for (const { name, box, element } of boxes("button, nav a")) {
    if (Math.min(box.width, box.height) < LEAST_BUTTON - SLACK) yield `${name} is too small to tap`;
    if (element.scrollWidth > element.clientWidth) yield `${name} is cut short`;
  }
}

/** Waits for the felt to follow a change of size. */
export async function tableFaults() {
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  return [...faults()];
}
