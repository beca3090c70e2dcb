// What a coach offers and says, alone at the table or among friends.

import { el, markup } from "./dom.js";

/** @typedef {{ headline: string, reason: string, note?: string }} Advice */

export const coachModes = () => markup`
  <fieldset class="options">
    <legend>While you play</legend>
    <label class="option"><input type="radio" name="mode" value="off"><span><b>Nothing</b> Just the game.</span></label>
    <label class="option"><input type="radio" name="mode" value="hint"><span><b>Hints</b> The right play and why, when you ask.</span></label>
    <label class="option"><input type="radio" name="mode" value="verdict"><span><b>Verdicts</b> After each move, with what a mistake cost.</span></label>
    <label class="option"><input type="radio" name="mode" value="warn"><span><b>Think again</b> A second chance before a mistake is played.</span></label>
  </fieldset>`;

/**
 * @param {Advice} advice
 * @param {string} tone
 */
export const adviceElement = ({ headline, reason, note }, tone) =>
  el(
    "div",
    {},
    el("p", { class: tone }, el("b", {}, headline)),
    el("p", {}, reason, " ", note && el("i", { class: "muted" }, note)),
  );
