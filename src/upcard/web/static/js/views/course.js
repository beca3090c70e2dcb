// The course: where the player stands, and the way into today's sitting.

import { drawFigures, drawGrids, drawLessons } from "../course/standing.js";
import { runSitting } from "../course/sitting.js";
import { enquire, get, post } from "../parts/api.js";
import { keycap } from "../parts/buttons.js";
import { preload } from "../parts/cards.js";
import { mine } from "../parts/choices.js";
import { countingButton } from "../parts/counting.js";
import { button, el, fill, newestOnly } from "../parts/dom.js";
import { save } from "../parts/files.js";
import { headingWithTable } from "../parts/heading.js";
import { keep, kept } from "../parts/kept.js";
import { attempt } from "../parts/waiting.js";

const PREPARING = "Preparing your lessons…";
const DECK = [..."A23456789TJQK"].flatMap((rank) =>
  [..."CDHS"].map((suit) => ({ code: rank + suit })),
);

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export async function mount(root, signal) {
  let counts = Boolean(kept("course")?.counts);
  const error = el("p", { class: "error", role: "alert" });
  const shown = el("div", { id: "overview", class: "overview" });
  const pick = (/** @type {boolean} */ chosen) => () => {
    keep("course", { counts: (counts = chosen) });
    showOverview();
  };
  const basic = button("Strategy", pick(false), { class: "pill" });
  const counting = button("Counting", pick(true), { class: "pill" });
  const counter = countingButton(error, signal);
  const about = "From your first card to the casino, in ten minutes a day.";
  const courses = el("span", { class: "row" }, basic, counting); // They wrap as one.
  const head = headingWithTable("Course", about, signal, courses, counter);
  const home = el("div", {}, head, error, shown);
  const begin = newestOnly();
  let asking = new AbortController();
  root.append(home);

  async function question() {
    // The count rests at a table with no shoe, but this course has one.
    const player = mine.table.why_not_count ? mine.stored.player : mine.player;
    const counter = counts ? { ...player, chart: await mine.ownChart() } : undefined;
    return { table: mine.wholeTable, counter };
  }

  async function saveCard() {
    const { html } = await enquire("course/card", await question(), signal);
    save(new File([html], "pocket-card.html", { type: "text/html" }));
  }

  /** @param {string} [lesson] */
  const start = async (lesson) => post("course/start", { ...(await question()), lesson });

  /** @param {Py.course.StepPage} first */
  async function sit(first) {
    begin();
    history.replaceState({ sitting: first.sitting }, ""); // Reload and Back go on with it.
    home.remove();
    if (counts) preload(DECK); // Or a countdown's clock would run while they load.
    const next = await runSitting(root, first, { saveCard }, signal);
    history.replaceState(null, "");
    fill(root, home).focus({ preventScroll: true });
    scrollTo(0, 0);
    await (next === "again" ? open() : showOverview());
    if (next === "lost") fill(error, "That sitting had closed. Your answers so far are saved.");
  }

  /** @param {string} [lesson] */
  async function open(lesson) {
    const isNewest = begin();
    const work = async () => {
      const first = await start(lesson);
      if (isNewest() && !signal.aborted) sit(first);
    };
    await attempt(work, error, PREPARING);
  }

  async function showOverview() {
    if (!home.isConnected) return;
    [basic.ariaPressed, counting.ariaPressed] = [String(!counts), String(counts)];
    counter.hidden = !counts;
    const isNewest = begin();
    fill(shown);
    asking.abort(); // Nobody waits for the other course any more.
    const wanted = AbortSignal.any([signal, (asking = new AbortController()).signal]);
    const work = async () => {
      const { title, standing, remark } = await enquire("course", await question(), wanted);
      if (isNewest()) draw(title, standing, remark);
    };
    await attempt(work, error, PREPARING);
  }

  /** @type {(title: string, standing: Py.standing.Standing, remark: string) => void} */
  function draw(title, standing, remark) {
    const isNew = standing.lessons.every((it) => it.state !== "done");
    const label = standing.is_finished ? "Practise" : isNew ? "Start" : "Go on";
    const card = button("Pocket card", () => attempt(saveCard, error));
    const today = el(
      "section",
      { class: "panel stack today" },
      el("p", { class: "muted" }, title),
      el("h2", {}, standing.is_finished ? "You have finished" : `Next: ${standing.next}`),
      remark && el("p", { class: "muted" }, remark),
      el(
        "div",
        { class: "row" },
        button([label, " ", keycap("Enter")], () => open(), {
          id: "start",
          class: "primary",
          "aria-keyshortcuts": "Enter",
        }),
        !isNew && card,
      ),
      !isNew && [drawFigures(standing.figures), drawGrids(standing.grids)],
      !isNew && el("p", { class: "muted note" }, standing.note),
    );
    fill(shown, today, drawLessons(standing, open));
  }

  const sitting = history.state?.sitting;
  const left = sitting && (await get("course/step", { sitting }, signal)).step;
  if (left && !left.standing) sit(left);
  mine.watch(showOverview, signal);
}
