// The history page.

import { attempt, get } from "./parts/api.js";
import { cardRow } from "./parts/cards.js";
import { byId, el, fill, newestOnly } from "./parts/dom.js";
import { Felt, showMessage } from "./parts/felt.js";
import { firstRound, keepInAddress, nothingFound } from "./parts/history-search.js";

const felt = new Felt(byId("felt"));
const find = byId("find");
const begin = newestOnly();
const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const WORDS = { player: "Win", dealer: "Loss", draw: "Draw" };
// By the amount where there is one, since a side bet may outweigh the hand.
const TONES = { "+": "good", "−": "bad", player: "good", dealer: "bad" };

function roundItem({ number, time, title, scene, mistakes }) {
  const own = scene.seats.filter((seat) => !seat.computer).flatMap((seat) => seat.hands);
  return el(
    "li",
    {},
    el(
      "button",
      { "aria-haspopup": "dialog", onclick: () => attempt(() => replay(number)) },
      el(
        "span",
        {},
        el(
          "b",
          {},
          scene.message,
          mistakes > 0 && el("span", { class: "flag" }, mistakes > 1 ? "Mistakes" : "Mistake"),
        ),
        el(
          "span",
          { class: "muted" },
          `Round ${number} · ${title}${time ? ` · ${when.format(new Date(time))}` : ""}`,
        ),
      ),
      el(
        "span",
        { class: `net ${TONES[scene.net[0] ?? scene.winner] ?? ""}` },
        scene.net || WORDS[scene.winner],
      ),
      el(
        "span",
        { class: "matchup" },
        own.map((hand) => cardRow(hand.hand)),
        el("span", { class: "muted" }, "v"),
        cardRow(scene.dealer.hand),
      ),
    ),
  );
}

// The list changes only once a page has come, so a failed request can simply be made again.
async function list(from) {
  const isNewest = begin();
  const only_mistakes = find.only.checked;
  const up_to = from ?? (await firstRound(find));
  const { rounds, older, faults } =
    up_to === null
      ? { rounds: [], faults: [] }
      : await get("history", { only_mistakes, ...(up_to && { up_to }) });
  if (!isNewest()) return;
  if (!from) for (const id of ["rounds", "faults"]) fill(byId(id));
  byId("faults").append(...faults.map((fault) => el("p", { class: "alert" }, fault)));
  byId("rounds").append(...rounds.map(roundItem));
  byId("found").textContent = rounds.length ? "" : nothingFound(find, older);
  byId("empty").hidden = byId("rounds").children.length > 0 || byId("found").textContent !== "";
  byId("older").hidden = !older;
  byId("older").onclick = () => attempt(() => list(older));
}

async function replay(number) {
  const { table, frames, decisions, mistakes } = await get("history/round", { number });
  byId("replay-title").textContent = `Round ${number} · ${table.title}`;
  fill(
    byId("decisions"),
    decisions.map((decision) => el("li", {}, decision)),
  );
  fill(
    byId("mistakes"),
    mistakes.map((mistake) => el("p", {}, mistake)),
  );
  felt.setTable(table);
  const watch = () =>
    felt.play(frames, ({ scene }) =>
      showMessage(byId("message"), scene.winner ? scene : { message: "" }),
    );
  byId("again").onclick = watch;
  byId("replay").showModal();
  watch();
}

byId("close").onclick = () => byId("replay").close();
find.onsubmit = (event) => {
  event.preventDefault();
  attempt(list);
};
find.round.oninput = () => (find.day.value = "");
find.day.oninput = () => (find.round.value = "");
find.day.onchange = find.only.onchange = () => attempt(list);
keepInAddress(find);
await attempt(list);
