// A dialog with a form. It is built when it opens, so it always starts from what is chosen now.

import { button, el } from "./dom.js";
import { attempt } from "./waiting.js";

/**
 * @param {object} dialog
 * @param {string} dialog.title
 * @param {unknown} dialog.body
 * @param {string} dialog.confirm The main button's words.
 * @param {() => unknown} [dialog.submit] It stays open if this throws a refusal, or gives false.
 * @param {string} [dialog.doing] What a wait for `submit` is for.
 * @param {unknown} [dialog.foot] What stands beside the buttons.
 * @param {string | null} [dialog.cancel] The other button's words, or null for none.
 */
export function openDialog({ title, body, confirm, submit, doing, foot, cancel = "Cancel" }) {
  const error = el("p", { class: "error", role: "alert" });
  const main = el("button", { class: "primary" }, confirm);
  const dialog = el("dialog", { "aria-labelledby": "dialog-title" });
  const closed = new AbortController();

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (main.ariaBusy) return;
    main.ariaBusy = "true";
    const work = async () => (await submit?.()) === false || dialog.close();
    await attempt(work, error, doing ?? "Saving…");
    main.ariaBusy = null;
  }

  const form = el(
    "form",
    { onsubmit, oninput: () => error.replaceChildren(), autocomplete: "off" },
    el("h2", { id: "dialog-title" }, title),
    body,
    el(
      "div",
      { class: "dialog-foot" },
      foot,
      error,
      cancel && button(cancel, () => dialog.close(), { class: "quiet" }),
      main,
    ),
  );
  dialog.append(form);
  dialog.onclose = () => {
    closed.abort();
    dialog.remove();
  };
  document.querySelector("dialog")?.close(); // A second tap may have asked for it twice.
  document.body.append(dialog);
  dialog.showModal();
  return { dialog, form, error, signal: closed.signal };
}
