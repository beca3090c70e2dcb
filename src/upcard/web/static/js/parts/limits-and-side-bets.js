// The folded part of the table picker: limits, side bets and their pays. The server reads them.

import { get } from "./api.js";
import { el, newestOnly } from "./dom.js";

/** @typedef {{ name: string, title: string, about: string, lines: string[], pays: string }} SideBet */

/**
 * @param {string} [rules] The table whose usual pays are wanted.
 * @returns {Promise<SideBet[]>}
 */
export const sideBets = (rules) => get("side-bets", rules ? { rules } : {});

/**
 * @param {SideBet} bet
 * @param {string | undefined} offered Its pays, if the table has it.
 */
function sideBetField({ name, title, about, lines, pays: usual }, offered) {
  const tick = el("input", { type: "checkbox", checked: Boolean(offered) });
  const pays = el("input", {
    value: offered ?? usual,
    placeholder: usual,
    "aria-label": `${title} pays`,
    autocomplete: "off",
    maxlength: 500,
  });
  const paysField = el(
    "label",
    { hidden: !offered },
    `Pays to 1, for: ${lines.join("; ").toLowerCase()}`,
    pays,
  );
  tick.onchange = () => (paysField.hidden = !tick.checked);
  return {
    element: el(
      "div",
      { class: "offer" },
      el("label", { class: "check" }, tick, el("span", {}, el("b", {}, title), ` ${about}.`)),
      el("div", { class: "fields" }, paysField),
    ),
    /** @param {string} others Pays that were left as usual follow the rules. */
    setUsual(others) {
      if (pays.value === pays.placeholder) pays.value = others;
      pays.placeholder = others;
    },
    chosen: () => (tick.checked ? [`${name}:${pays.value.trim() || pays.placeholder}`] : []),
  };
}

/** @param {{ rules: string, limits: string, side_bets: { name: string, title: string, pays: string }[] }} table */
export async function limitsAndSideBets(table) {
  const limits = el("input", {
    value: table.limits,
    placeholder: "None, or such as 10-500",
    autocomplete: "off",
    maxlength: 100,
  });
  const begin = newestOnly();
  const offered = new Map(table.side_bets.map(({ name, pays }) => [name, pays]));
  const fields = (await sideBets(table.rules)).map((bet) =>
    sideBetField(bet, offered.get(bet.name)),
  );
  const now = [table.limits, ...table.side_bets.map(({ title }) => title)]
    .filter(Boolean)
    .join(", ");
  const element = el(
    "details",
    { class: "offers", hidden: true },
    el("summary", {}, "Limits and side bets", now && el("span", { class: "muted" }, `: ${now}`)),
    el("div", { class: "fields" }, el("label", {}, "Smallest and largest bet", limits)),
    fields.map((field) => field.element),
  );
  return {
    element,
    /** @param {{ rules: string, has_chips: boolean, limits: string }} typed */
    async suit(typed) {
      element.hidden = !typed.has_chips; // The house games have neither.
      if (typed.limits) [limits.value, element.open] = [typed.limits, true];
      const isNewest = begin();
      const bets = await sideBets(typed.rules).catch(() => []);
      if (isNewest()) for (const [n, bet] of bets.entries()) fields[n].setUsual(bet.pays);
    },
    /** For `sit`. */
    chosen: () =>
      element.hidden
        ? {}
        : { limits: limits.value, side_bets: fields.flatMap((field) => field.chosen()) },
  };
}
