// The action buttons, and the keys that press them.

import { button, el } from "./dom.js";

/** The second click of a double click is not a second move. @param {(event: MouseEvent) => unknown} press */
export const once = (press) => (/** @type {MouseEvent} */ event) => {
  if (event.detail <= 1) press(event);
};

/** A key's name on its button. A phone does not show it. @param {string} key */
export const keycap = (key) => el("kbd", { "aria-hidden": "true" }, key);

/**
 * @param {{ action: string, label: string, key: string, legal: boolean }} choice
 * @param {(action: string) => unknown} choose
 */
export function actionButton({ action, label, key, legal }, choose) {
  const name = key.length > 1 ? key : key.toUpperCase();
  return button(
    [label, keycap(name)],
    once(() => choose(action)),
    {
      class: `action ${action}`,
      "data-action": action,
      "aria-keyshortcuts": name,
      disabled: !legal,
    },
  );
}

/** @type {Set<(event: KeyboardEvent) => void>} */
const listeners = new Set();

/**
 * Hear the keys that no button has.
 * @param {(event: KeyboardEvent) => void} listener
 * @param {AbortSignal} signal
 */
export function onOtherKeys(listener, signal) {
  listeners.add(listener);
  signal.addEventListener("abort", () => listeners.delete(listener));
}

/** A key presses the button that names it. The page's shell calls this, once. */
export function listenForKeys() {
  addEventListener("keydown", (event) => {
    const { key = "", repeat } = event;
    const target = /** @type {Element} */ (event.target);
    // A field that is marked `data-no-letters` leaves the letters to the buttons.
    const isTyping =
      target.matches("input:not([type=radio], [type=checkbox]), select, textarea") &&
      !(target.matches("[data-no-letters]") && /^[a-z?]$/i.test(key));
    if (event.ctrlKey || event.metaKey || event.altKey || isTyping) return;
    if (repeat && key === "Enter") event.preventDefault(); // A held key is one press.
    if (repeat || (key === "Enter" && target.matches("a, button, summary"))) return;
    const dialog = document.querySelector("dialog[open]");
    const named = [...(dialog ?? document).querySelectorAll("button")].find(
      (it) =>
        it.ariaKeyShortcuts?.toLowerCase() === key.toLowerCase() && !it.disabled && it.offsetParent,
    );
    if (named) {
      event.preventDefault();
      named.click();
    } else if (!dialog) for (const listener of listeners) listener(event);
  });
}

/**
 * Buttons come and go. Call this before they do; what it returns puts a keyboard's focus back.
 * @param {HTMLElement} area
 */
export function holdFocus(area) {
  const held = document.activeElement;
  if (!held || !area.contains(held) || !held.matches("button:focus-visible")) return () => {};
  return () => {
    if (document.activeElement !== document.body && !area.contains(document.activeElement)) return;
    // Never on another action, which a second press of Enter would then take.
    const same = area.querySelector(`[data-action="${held.getAttribute("data-action")}"]:enabled`);
    area.tabIndex = -1;
    (same instanceof HTMLElement ? same : area).focus({ preventScroll: true });
  };
}
