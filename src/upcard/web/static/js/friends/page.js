// A shared table's page. At the host's address it is the display, and at the other a guest's phone.

import { get, post } from "../parts/api.js";
import { listenForKeys } from "../parts/buttons.js";
import { cardRow } from "../parts/cards.js";
import { button, el, fill, partsOf } from "../parts/dom.js";
import { attempt, wordsFor } from "../parts/waiting.js";
import { mountGuest, recordsButton } from "./guest.js";
import { listen } from "./line.js";

const root = partsOf(document.body)("view");
const code = location.pathname.slice(1);
const isHost = code === "host";

/** @param {unknown[]} parts */
function showDoor(...parts) {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  [root.className, document.title] = ["door", "Upcard"];
  const cards = cardRow(["AS", "KH"].map((code) => ({ code, name: "" })));
  fill(root, cards, el("h1", {}, "Blackjack with friends"), parts);
}

/** @param {string} why */
const showEnd = (why) =>
  showDoor(
    el("p", { role: "alert" }, why),
    button("Try again", () => location.reload(), { class: "primary" }),
  );

/** @param {Py.shared_table.Me | null} me Who they were, if they have been here. */
function askName(me) {
  const name = el("input", { value: me?.name, autocomplete: "given-name", enterkeyhint: "go" });
  const error = el("p", { class: "error", role: "alert" });
  const join = el("button", { class: "primary" }, "Join");
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    join.disabled = true;
    if (await attempt(() => post("guest/join", { code, name: name.value }), error)) sit();
    join.disabled = false;
  }
  const about = me
    ? "You are no longer at this table. If you join again, your chips are as you left them."
    : "Play money only. There is nothing to install.";
  showDoor(
    el("p", { class: "muted" }, about),
    el("form", { class: "stack", onsubmit }, el("label", {}, "Your name", name), join, error),
    me && recordsButton(error),
  );
  if (!me) name.focus();
}

async function sit() {
  const seated = new AbortController();
  root.className = "shared fills";
  const mount = isHost ? (await import("./host.js")).mountHost : mountGuest;
  const screen = await mount(root, seated.signal);
  root.inert = true; // Until there is a table to act on.
  listen(isHost ? "host" : "guest", {
    onUpdate(update) {
      root.inert = false;
      screen.take(update);
    },
    onEnd(why) {
      root.inert = false;
      seated.abort();
      if (why || isHost) showEnd(why || "This table has ended. Open the host’s new address.");
      else arrive();
    },
  });
}

async function arrive() {
  const me = isHost ? null : await get("guest/me").catch(() => null);
  if (isHost || me?.is_here) await sit().catch((error) => showEnd(wordsFor(error)));
  else askName(me);
}

listenForKeys();
arrive();
