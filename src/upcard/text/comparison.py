"""Tables side by side, in words: the same wherever they are shown."""

from collections.abc import Sequence
from itertools import pairwise
from math import hypot
from typing import NamedTuple

from upcard.game.rules import options_of, without_cut_card
from upcard.report import Section
from upcard.simulator.comparison import Compared, Comparison
from upcard.simulator.figures import SURE
from upcard.text.rules import table_title
from upcard.text.rules_read import reading_of
from upcard.text.simulation import about, bets_text, play_text, risk_text, shoes_text
from upcard.words import chips, number, percent, plural

PLACES = 3
NOTHING = "–"


class WinBar(NamedTuple):
    """Chips won in an hour at one table."""

    label: str
    value: float
    stderr: float
    text: str
    best: bool


class Bars(NamedTuple):
    title: str
    bars: list[WinBar]


class Conclusion(NamedTuple):
    verdict: str
    doubts: list[str]  # Which tables cannot be told apart, and what was left out.
    sections: list[Section]
    differences: list[Section]  # Each other table against the best.


def answer(comparison: Comparison) -> Conclusion:
    best, *others = comparison.ranked
    sections = [_counter(comparison)] if best.counter else []
    return Conclusion(
        _verdict(comparison),
        [*comparison.warnings, *_ties(comparison), *_left_out(comparison)],
        [*sections, _edges(comparison)],
        [_difference(best, table) for table in others if table.rules != best.rules],
    )


def readings(typed: Sequence[str]) -> list[Section]:
    """What each text but a preset's name was taken to mean."""
    read = {" ".join(text.split()): reading_of(text) for text in typed}
    return [Section(f"“{text}”", lines=lines) for text, lines in read.items() if lines]


def bars_of(comparison: Comparison) -> list[Bars]:
    """For a plot. The first is what the tables are ranked for."""
    player = comparison.player
    spread, count, money = player.spread, player.count, player.money

    def bar(table: Compared, win: float, stderr: float, best: Compared) -> WinBar:
        return WinBar(_name(table), win, stderr, number(win, 2, signed=True), table is best)

    tables, staked = comparison.ranked, spread.base * money.rounds_per_hour
    cheapest = max(tables, key=lambda table: table.hour)
    flat = [bar(table, table.hour, table.stderr * staked, cheapest) for table in tables]
    plots = [Bars(f"Chips an hour, at flat bets of {chips(spread.base)}", flat)]
    counted = [
        bar(it, it.counter.hour, it.counter.hour_stderr, tables[0]) for it in tables if it.counter
    ]
    if count and counted:
        plots.insert(0, Bars(f"Chips an hour, counting with {count.title}", counted))
    return plots


def _name(table: Compared) -> str:
    return table_title(table.rules)


def _verdict(comparison: Comparison) -> str:
    best, *others = comparison.ranked
    if counter := best.counter:
        result = f"this counter {_wins(counter.hour)}"
        result += f", with a SCORE of {number(counter.score, 1)}" if counter.score else ""
    else:
        bet = plural(comparison.player.spread.base, "chip")
        result = f"at {bet} a round, basic strategy {_wins(best.hour)}"
    if not others:
        return f"{_name(best)}: {result}. Name another table to compare it with."
    if tied := [table for table in others if table.rank in best.too_close_to]:
        names = " or ".join(dict.fromkeys(map(_name, [best, *tied])))
        return f"Sit at {names}: {result}{' at the first' if ' or ' in names else ''}."
    return f"Sit at {_name(best)}: {result}."


def _wins(hour: float) -> str:
    return f"{'wins' if hour > 0 else 'loses'} {number(abs(hour), 2)} chips an hour"


def _ties(comparison: Comparison) -> list[str]:
    pairs = pairwise(comparison.ranked)
    return [_tie(one, other) for one, other in pairs if other.rank in one.too_close_to]


def _tie(one: Compared, other: Compared) -> str:
    if one.rules == other.rules:
        return f"{_name(one)} is listed twice."
    start = f"{_name(one)} and {_name(other)} cannot be told apart"
    if one.counter or one.stderr or other.stderr:
        return f"{start}: they are within {SURE} standard errors. More rounds may part them."
    if without_cut_card(one.rules) == without_cut_card(other.rules):
        return f"{start} without the simulator: only the cut card differs."
    return f"{start}: their edges off the top are equal."


def _left_out(comparison: Comparison) -> list[str]:
    if not comparison.missing:
        return []
    rest = "The cut card's share is"
    if comparison.player.count:
        rest = "The cut card's share and the counter's figures are"
    return [f"{rest} left out, so this goes by the exact edges alone. {comparison.missing}"]


def _edges(comparison: Comparison) -> Section:
    spread, money = comparison.player.spread, comparison.player.money
    tables = comparison.ranked
    columns = {
        "table": [f"{table.rank}. {_name(table)}" for table in tables],
        "perfect play": [percent(-table.ev, PLACES) for table in tables],
        "basic strategy": [percent(-table.basic_ev, PLACES) for table in tables],
    }
    lines = ["Perfect play and basic strategy are exact, for the first round of a shoe."]
    if error := max(table.stderr for table in tables):
        columns["cut card"] = [percent(-(it.cut_card or 0), PLACES, signed=True) for it in tables]
        columns["in all"] = [percent(-table.flat_ev, PLACES) for table in tables]
        lines.append(
            "The cut card's share is what playing on through the shoe adds to basic strategy's. "
            f"It is simulated, with a standard error of at most {percent(error, PLACES + 1)}."
        )
    columns["cost an hour"] = [number(-table.hour, 2) for table in tables]
    lines.append(
        f"The cost is in chips, for {chips(money.rounds_per_hour)} rounds of {chips(spread.base)}."
    )
    return _section("House edge", columns, lines)


def _counter(comparison: Comparison) -> Section:
    player = comparison.player
    spread, count, money = player.spread, player.count, player.money
    assert count
    tables = comparison.ranked
    found = [table.counter for table in tables if table.counter]
    columns = {
        "table": [f"{table.rank}. {_name(table)}" for table in tables],
        "win an hour": [
            f"{number(it.hour, 2, signed=True)} ± {number(it.hour_stderr, 2)}" for it in found
        ],
        "SCORE": [number(it.score, 1) if it.score else NOTHING for it in found],
        "N0": [about(it.n0) if it.n0 else NOTHING for it in found],
        "bankroll needed": [
            about(it.bankroll_needed) if it.bankroll_needed else NOTHING for it in found
        ],
    }
    bets = bets_text(spread)
    if not (count.is_balanced or spread.is_flat):
        bets = f"{player.strategy.spread}, by the running count"
    shoes = shoes_text(player.wonging)
    lines = [
        f"Play: {play_text(player.strategy)}. Bets: {bets}.{f' Shoes: {shoes}.' if shoes else ''}",
        "The order is by SCORE, the win from 10,000 chips in 100 rounds at the best stakes; "
        "for tables that lose, by the loss. ± is one standard error.",
        f"The bankroll needed is for a {100 * money.risk:.4g}% lifetime risk of ruin.",
    ]
    if money.bankroll is not None:
        columns["risk of ruin"] = [risk_text(it.lifetime_risk or 0) for it in found]
        lines[-1] += f" The risk shown is that of {chips(money.bankroll)} chips."
    if any(table.rules.penetration is None for table in tables):
        lines.append("Where every round is shuffled, the counter can only bet the least.")
    return _section(f"Counting with {count.title}", columns, lines)


def _section(title: str, columns: dict[str, list[str]], lines: list[str]) -> Section:
    rows = [list(row) for row in zip(*columns.values(), strict=True)]
    return Section(title, list(columns), rows, lines)


def _difference(best: Compared, table: Compared) -> Section:
    options, best_options = options_of(table.rules), options_of(best.rules)
    words = {option.token: option.words for option in options.values()}
    changes = [
        (f"{words[effect.token]} ({effect.token}, not {effect.instead_of})", effect.change)
        for effect in sorted(table.rule_effects, key=lambda effect: -abs(effect.change))
    ]
    by_the_chart = (table.basic_ev - table.ev) - (best.basic_ev - best.ev)
    changes.append(("What basic strategy gives up to perfect play", by_the_chart))
    changes = [(name, change) for name, change in changes if round(100 * change, PLACES)]
    cut, best_cut = options["penetration"].token, best_options["penetration"].token
    if table.cut_card is not None and best.cut_card is not None:
        change = table.cut_card - best.cut_card
        if cut != best_cut or abs(change) > hypot(table.stderr, best.stderr):
            where = "" if cut == best_cut else f" ({cut}, not {best_cut})"
            changes.append((f"The cut card{where}", change))
    changes.append(("In all", table.flat_ev - best.flat_ev))
    rows = [[name, percent(-change, PLACES, signed=True)] for name, change in changes]
    return Section(f"{_name(table)}, against {_name(best)}", ["rule", "house edge"], rows)
