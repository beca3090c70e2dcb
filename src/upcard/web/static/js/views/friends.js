// Opening a table for friends. It has a server of its own, from which this app cannot be reached.

import { invitation } from "../friends/invitation.js";
import { get, post } from "../parts/api.js";
import { mine } from "../parts/choices.js";
import { button, el, fill } from "../parts/dom.js";
import { heading } from "../parts/heading.js";
import { openTableDialog } from "../parts/table-dialog.js";
import { attempt } from "../parts/waiting.js";

const STEPS = [
  "Open the table, and a QR code appears. The rules are last time’s, or else Casino’s.",
  "Friends on your Wi-Fi scan it and type a name. Seven play, and any more watch.",
  "Each has their own chips and coach. The scoreboard shows what their mistakes cost.",
];

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export async function mount(root, signal) {
  const panel = el("div", { class: "panel stack" });
  const error = el("p", { class: "error", role: "alert" });
  const afresh = el("input", { type: "checkbox" });
  root.append(heading("Friends", "One table, with everybody on their own phone."), panel, error);

  /** @param {import("../parts/choices.js").Table} [table] */
  const open = async (table) => show(await post("friends/open", { table, afresh: afresh.checked }));

  /** @type {(words: string, href: string, looks: string) => HTMLElement} */
  const link = (words, href, looks) => el("a", { href, target: "_blank", class: looks }, words);

  /** @type {(friends: Py.friends.Friends) => unknown} */
  function show({ why_not, invitation: opened }) {
    afresh.checked = false;
    if (why_not) return fill(panel, el("p", {}, why_not));
    if (opened)
      return fill(
        panel,
        el("div", { class: "invite" }, invitation(opened.ways)),
        el(
          "div",
          { class: "row" },
          link("Open the host’s screen", opened.display, "button primary"),
          link("Take a seat yourself", opened.ways[0].url, "button"),
          button("Stop", () => attempt(async () => show(await post("friends/close")), error)),
        ),
        el(
          "p",
          { class: "muted" },
          "The host’s screen shows the game to the room, and runs matches.",
        ),
      );
    return fill(
      panel,
      el("ol", {}, ...STEPS.map((step) => el("li", {}, step))),
      el(
        "div",
        { class: "row" },
        button("Open a table for friends", () => attempt(open, error, "Setting the table…"), {
          class: "primary",
        }),
        button("Choose the rules first", () =>
          attempt(() => openTableDialog(mine.table, { choose: open }), error),
        ),
      ),
      el(
        "label",
        { class: "check" },
        afresh,
        "Forget the last guests, their chips and their rounds",
      ),
      el(
        "p",
        { class: "muted" },
        "It is for a network that you trust. Guests cannot reach your own game, history or settings.",
      ),
    );
  }

  show(await get("friends", {}, signal));
}
