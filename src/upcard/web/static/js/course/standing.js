// Where a player stands in a course: the figures, the chart filling in, and the lessons.

import { button, el } from "../parts/dom.js";

const UPCARDS = [..."23456789", "10", "A"];
const STATES = { shown: "Got right", taught: "Taught", missed: "Missed", blank: "To come" };

/** @param {[string, string][]} figures */
export const drawFigures = (figures) =>
  figures.length > 0 &&
  el(
    "dl",
    { class: "tiles" },
    figures.map(([name, figure]) => el("div", {}, el("dt", {}, name), el("dd", {}, figure))),
  );

/** @param {Py.standing.Grid} grid */
function drawGrid({ title, lines }) {
  const squares = lines.flatMap((line) => line.squares);
  const filled = squares.filter((it) => it.state !== "blank").length;
  return el(
    "div",
    { class: "filling", role: "img", "aria-label": `${title}: ${filled} of ${squares.length}` },
    el("b", {}, title),
    el("span"),
    UPCARDS.map((upcard) => el("span", { class: "upcard" }, upcard)),
    lines.map(({ label, squares }) => [
      el("span", { class: "label" }, label),
      squares.map(({ code, action, state }) => el("i", { class: `${action} ${state}` }, code)),
    ]),
  );
}

/** @param {Py.standing.Grid[]} grids */
export const drawGrids = (grids) =>
  grids.length > 0 &&
  el(
    "div",
    { class: "stack" },
    el("div", { class: "fillings" }, grids.map(drawGrid)),
    el(
      "p",
      { class: "filling-key muted" },
      Object.entries(STATES).map(([state, words]) =>
        el("span", {}, el("i", { class: `stand ${state}` }), words),
      ),
    ),
  );

/**
 * @param {Py.standing.Standing} standing
 * @param {(lesson: string) => unknown} open
 */
export const drawLessons = ({ lessons, grids }, open) =>
  el(
    "section",
    { "aria-label": "Lessons" },
    el(
      "p",
      { class: "lessons-head muted" },
      el("span", {}, "You may take any lesson."),
      el("span", {}, grids.length ? "House edge after it" : "Gain from index plays"),
    ),
    el(
      "ol",
      { class: "lessons" },
      lessons.map(({ name, title, text, worth, state }, place) =>
        el(
          "li",
          { class: state },
          button(
            [
              el("span", { class: "mark" }, state === "done" ? "✓" : place + 1),
              el("span", {}, el("b", {}, title), el("small", {}, text)),
              el("span", { class: "worth" }, worth),
            ],
            () => open(name),
            { "aria-current": state === "next" && "step" },
          ),
        ),
      ),
    ),
  );
