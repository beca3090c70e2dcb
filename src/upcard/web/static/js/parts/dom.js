// Building views. Text always goes in as text, never as markup.

/** @typedef {Record<string, unknown>} Attributes `onclick` is a listener, and `--size` a style. */

/**
 * Replace an element's children. Lists are flattened, and what is false or empty is left out.
 * @template {Element} T
 * @param {T} element
 * @param {unknown[]} children
 */
export function fill(element, ...children) {
  const wanted = children.flat(3).filter((child) => child || child === 0);
  element.replaceChildren(.../** @type {(Node | string)[]} */ (wanted));
  return element;
}

/**
 * @template {HTMLElement | SVGElement} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {unknown[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value == null) continue;
    if (name.startsWith("on"))
      element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(element, ...children);
}

/** @type {<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, attributes?: Attributes, ...children: unknown[]) => HTMLElementTagNameMap[Tag]} */
export const el = (tag, attributes = {}, ...children) =>
  build(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: unknown[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {(words: unknown, onclick: (event: MouseEvent) => unknown, attributes?: Attributes) => HTMLButtonElement} */
export const button = (words, onclick, attributes = {}) =>
  el("button", { type: "button", onclick, ...attributes }, words);

/** A list's options, from the words for each value. @param {Record<string, string>} choices */
export const options = (choices) =>
  Object.entries(choices).map(([value, words]) => el("option", { value }, words));

/**
 * A tag for fixed markup. It takes no `${values}`, so nothing that a user wrote can become markup.
 * @param {TemplateStringsArray} text
 */
export function markup([text]) {
  return Object.assign(el("template"), { innerHTML: text }).content;
}

/**
 * Finds an element by its id: `$("bet")`, or `$("bet", "input")` to be typed as one.
 * @typedef {{
 *   (id: string): HTMLElement,
 *   <Tag extends keyof HTMLElementTagNameMap>(id: string, tag: Tag): HTMLElementTagNameMap[Tag],
 * }} Parts
 */

/**
 * @param {HTMLElement} root
 * @returns {Parts}
 */
export const partsOf =
  (root) =>
  (/** @type {string} */ id, tag = "") =>
    /** @type {any} */ (root.querySelector(`${tag}#${id}`));

/** Put words in a line that is there only while it has some. @type {(line: HTMLElement, words: unknown) => void} */
export const tell = (line, words) => void (fill(line, words).hidden = !line.hasChildNodes());

/** @type {(milliseconds: number) => Promise<void>} */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Of several requests under way, only the newest may show its answer. */
export function newestOnly() {
  let newest = 0;
  return () => {
    const mine = ++newest;
    return () => mine === newest;
  };
}
