"""Which of some tables to sit at, by how much, and why."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import hypot
from typing import Annotated, NamedTuple

from upcard.checks import Amount
from upcard.errors import RulesError, UpcardError
from upcard.game.bets import NO_LIMITS, read_bet
from upcard.game.rules import Rules, options_of, without_cut_card
from upcard.player.chart import Chart
from upcard.player.player import Player
from upcard.reading.spreads import spread_warning
from upcard.reading.tables import read_table
from upcard.report import Report, Section
from upcard.simulator.comparison import (
    Compared,
    Comparison,
    as_numbers,
    comparison_steps,
    wanted_by,
)
from upcard.simulator.figures import SURE
from upcard.simulator.settings import USUAL_RISK, Settings, check
from upcard.steps import Steps
from upcard.storage.store import Store
from upcard.table import USUAL_BET, Table
from upcard.text.betting import (
    SCORE_MEANS,
    about,
    bets_text,
    cut_text,
    ends_text,
    play_text,
    risk_text,
    shoes_text,
)
from upcard.text.rules import pace_text, table_title
from upcard.text.rules_read import reading_of
from upcard.uses.parts import WHOLE_PLAYER, Part, Parts
from upcard.uses.simulate import LENGTH, RISK, WITHIN, betting
from upcard.words import chips, listing, number, percent, plural, quoted

MAX_TABLES = 20
ROUNDS = 3_000_000
PLACES = 3
NOTHING = "–"


class Listed(NamedTuple):
    table: Table
    typed: str  # Empty if it was not given as text.
    chart: Chart | None = None  # The player's own, as it reads at this table.

    @property
    def rules(self) -> Rules:
        return self.table.rules


def read_tables(tables: Sequence[Table | Rules | str]) -> list[Listed]:
    if isinstance(tables, str) or not isinstance(tables, Sequence):
        raise RulesError(f"Tables are a list, such as ['strip', '2D H17'], not {quoted(tables)}.")
    if not 0 < len(tables) <= MAX_TABLES:
        raise RulesError(f"Name from 1 to {MAX_TABLES} tables to compare, not {len(tables):,}.")
    listed = []
    for place, table in enumerate(tables, 1):
        if table is None or (isinstance(table, str) and not table.strip()):
            raise RulesError(f"Table {place} is blank.")
        try:
            listed.append(Listed(read_table(table), table if isinstance(table, str) else ""))
        except UpcardError as error:
            raise RulesError(f"Table {place}, {quoted(table)}: {error}") from None
    return listed


@dataclass(frozen=True)
class Question:
    """Put tables side by side: which is best, by how much, and why.

    A table may name its limits: '2D H17 $25-$500'. --limits is for those that name none.
    """

    tables: Annotated[
        Sequence[Listed],
        Part(
            "Each table in quotes: strip '6D H17 6:5' '2 decks'.",
            "RULES...",
            read_tables,
            kind=list[str],
            is_argument=True,
        ),
    ]
    # For whatever a table does not say itself.
    table: Annotated[Table, Parts("limits", "others", "rounds_per_hour")] = Table()
    player: Annotated[Player, WHOLE_PLAYER] = Player()
    bet: Annotated[
        str | None,
        Part(
            f"What you bet each round. Default: {USUAL_BET}, or the nearest limit.",
            "CHIPS",
            lambda given: str(read_bet(str(given))),
        ),
    ] = None
    risk: Annotated[float, RISK] = USUAL_RISK
    rounds: Annotated[
        Amount | None, Part(f"Rounds at each table. Default: {ROUNDS:,}.", kind=str, group=LENGTH)
    ] = None
    within: Annotated[Amount | None, WITHIN] = None
    seed: Annotated[int, Part("Another seed deals other shoes.", group=LENGTH)] = 0


def answer(question: Question, store: Store) -> Steps[Comparison]:
    rounds, within, seed = question.rounds, question.within, question.seed
    if rounds is None and within is None:
        rounds = ROUNDS

    def checked(table: Table, player: Player) -> Settings:
        settings = check(table, player, rounds=rounds, within=within, seed=seed)
        return replace(settings, risk=question.risk)

    player = betting(question.player, question.bet)
    player = replace(player, spread=player.spread or str(USUAL_BET))
    tables = [_filled_in(it.table, question.table) for it in question.tables]
    players = [replace(player, chart=it.chart or player.chart) for it in question.tables]
    compared, missing = yield from comparison_steps(tables, players, checked, store)
    typed = tuple(it.typed for it in question.tables if it.typed)
    return Comparison(compared, player, question.risk, seed, missing, typed)


def _filled_in(table: Table, usual: Table) -> Table:
    return replace(
        table,
        limits=usual.limits if table.limits == NO_LIMITS else table.limits,
        others=usual.others if table.others is None else table.others,
        rounds_per_hour=table.rounds_per_hour or usual.rounds_per_hour,
    )


def report(comparison: Comparison) -> Report:
    doubt = spread_warning(comparison.player.spread or "")
    warnings = [*([doubt] if doubt else []), *_cuts(comparison)]
    counting = [_counter(comparison)] if comparison.best.counter else []
    read = {" ".join(it.split()): reading_of(it, takes_limits=True) for it in comparison.typed}
    return Report(
        numbers=as_numbers(comparison) | {"warnings": warnings},
        readings=[Section(f"“{text}”", lines=lines) for text, lines in read.items() if lines],
        answer=_verdict(comparison),
        warnings=[*warnings, *_ties(comparison), *_left_out(comparison)],
        sections=[*counting, *_reasons(comparison), _edges(comparison), *differences(comparison)],
        notes=list(dict.fromkeys(pace_text(it.table) for it in comparison.tables)),
    )


def differences(comparison: Comparison) -> list[Section]:
    """Each other table's rules against the best one's."""
    best, *others = comparison.ranked
    chart = _chart_name(comparison)
    return [_difference(best, table, chart) for table in others if table.rules != best.rules]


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


def bars_of(comparison: Comparison) -> list[Bars]:
    """For a plot. The first is what the tables are ranked for."""

    def bar(table: Compared, win: float, stderr: float, best: Compared) -> WinBar:
        return WinBar(_name(table), win, stderr, number(win, 2, signed=True), table is best)

    tables, count = comparison.ranked, comparison.player.system
    cheapest = max(tables, key=lambda table: table.hour)
    flat = [bar(table, table.hour, table.hour_stderr, cheapest) for table in tables]
    bets = listing([chips(bet) for bet in sorted({it.bet for it in tables})], "or")
    plots = [Bars(f"Chips an hour, at flat bets of {bets}", flat)]
    counted = [
        bar(it, it.counter.hour, it.counter.hour_stderr, tables[0]) for it in tables if it.counter
    ]
    if count and counted:
        plots.insert(0, Bars(f"Chips an hour, counting with {count.title}", counted))
    return plots


def _name(table: Compared) -> str:
    title = table_title(table.rules)
    return table.table.name or (f"{title} ({table.limits})" if table.limits else title)


def _chart_name(comparison: Comparison) -> str:
    return "your chart" if comparison.player.chart else "basic strategy"


def _cuts(comparison: Comparison) -> list[str]:
    wanted = wanted_by(comparison.player)
    cuts = (
        f"At {_name(it)} the {cut_text(it.table.limits, wanted, it.spread)}."
        for it in comparison.ranked
        if it.spread != wanted
    )
    return list(dict.fromkeys(cuts))


def _verdict(comparison: Comparison) -> str:
    best, *others = comparison.ranked
    if counter := best.counter:
        result = f"this counter {_wins(counter.hour)}"
        result += f", with a SCORE of {number(counter.score, 1)}" if counter.score else ""
    else:
        bet = plural(best.bet, "chip")
        result = f"at {bet} a round, {_chart_name(comparison)} {_wins(best.hour)}"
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
    if one.table == other.table:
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
    if comparison.player.system:
        rest = "The cut card's share and the counter's figures are"
    return [f"{rest} left out, so this goes by the exact edges alone. {comparison.missing}"]


def _edges(comparison: Comparison) -> Section:
    tables, chart = comparison.ranked, _chart_name(comparison)
    columns = {
        "table": [f"{table.rank}. {_name(table)}" for table in tables],
        "perfect play": [percent(-table.ev, PLACES) for table in tables],
        chart: [percent(-table.chart_ev, PLACES) for table in tables],
    }
    lines = [f"Perfect play and {chart} are exact, for the first round of a shoe."]
    if error := max(table.stderr for table in tables):
        columns["cut card"] = [percent(-(it.cut_card or 0), PLACES, signed=True) for it in tables]
        columns["in all"] = [percent(-table.flat_ev, PLACES) for table in tables]
        lines.append(
            f"The cut card's share is what playing on through the shoe adds to {chart}'s. "
            f"It is simulated, with a standard error of at most {percent(error, PLACES + 1)}."
        )
    if len({table.bet for table in tables}) > 1:
        columns["bet"] = [chips(table.bet) for table in tables]
        lines.append("The cost is in chips, at each table's own bet.")
    else:
        lines.append(f"The cost is in chips, at bets of {chips(tables[0].bet)}.")
    columns["cost an hour"] = [number(-table.hour, 2) for table in tables]
    return Section.of_columns("House edge", columns, lines)


def _counter(comparison: Comparison) -> Section:
    player = comparison.player
    spread, count = wanted_by(player), player.system
    assert count
    tables = comparison.ranked
    found = [table.counter for table in tables if table.counter]
    risks = [risk_text(it.lifetime_risk or 0) for it in found]
    columns = {
        "table": [f"{table.rank}. {_name(table)}" for table in tables],
        "win an hour": [
            f"{number(it.hour, 2, signed=True)} ± {number(it.hour_stderr, 2)}" for it in found
        ],
        **({} if player.bankroll is None else {"risk of ruin": risks}),
        "SCORE": [number(it.score, 1) if it.score else NOTHING for it in found],
        "N0": [about(it.n0) if it.n0 else NOTHING for it in found],
        "bankroll needed": [
            about(it.bankroll_needed) if it.bankroll_needed else NOTHING for it in found
        ],
    }
    bets = bets_text(spread)
    if not (count.is_balanced or spread.is_flat):
        bets = f"{player.spread}, by the running count"
    shoes = shoes_text(player.enter, player.leave)
    lines = [
        f"Play: {play_text(player)}. Bets: {bets}.{f' Shoes: {shoes}.' if shoes else ''}",
        f"The order is by the SCORE of this spread: {SCORE_MEANS}. "
        "Tables that lose go by the loss. ± is one standard error.",
        f"The bankroll needed is for a {100 * comparison.risk:.4g}% lifetime risk of ruin.",
    ]
    if player.bankroll is not None:
        lines[-1] += f" The risk shown is that of {chips(player.bankroll)} chips."
    if any(table.rules.penetration is None for table in tables):
        lines.append("Where every round is shuffled, the counter can only bet the least.")
    return Section.of_columns(f"Counting with {count.title}", columns, lines)


def _reasons(comparison: Comparison) -> list[Section]:
    """For a counter, the house edge is only one reason among several."""
    best, *others = comparison.ranked
    beaten = [it for it in others if it.counter and it.rank not in best.too_close_to]
    return [Section("Why", lines=[_reason(best, table) for table in beaten])] if beaten else []


def _reason(best: Compared, other: Compared) -> str:
    start = f"{_name(best)} beats {_name(other)}"
    assert best.counter
    assert other.counter
    if other.rules.penetration is None and best.counter.score:
        return f"{start}, where every round is shuffled and counting gains nothing."
    ours, theirs = (it.score_without_limits or 0 for it in (best.counter, other.counter))
    if theirs > ours and best.spread != other.spread:
        return (
            f"{start} because of the limits: you bet {ends_text(best.spread)}, against "
            f"{ends_text(other.spread)}. With no limits it would come second, at a SCORE of "
            f"{number(ours, 1)} against {number(theirs, 1)}."
        )
    helps, hurts = _advantages(best, other), _advantages(other, best)
    said = f"{start} with {listing(helps)}." if helps else f"{start}."
    if hurts:
        said += f" That outweighs what the other has: {listing(hurts)}."
    return said


def _advantages(one: Compared, other: Compared) -> list[str]:
    """What one table has over the other, for a counter."""
    cut, other_cut = (options_of(it.rules)["penetration"].token for it in (one, other))
    edge, other_edge = (percent(-it.flat_ev) for it in (one, other))
    width, other_width = (it.spread.largest / it.spread.base for it in (one, other))
    bets = f"({ends_text(one.spread)}, not {ends_text(other.spread)})"
    wins = one.counter is not None and one.counter.hour > 0
    has = {
        f"a deeper deal ({cut}, not {other_cut})": (
            (one.rules.penetration or 0) > (other.rules.penetration or 0)
        ),
        f"fewer decks ({one.rules.decks}, not {other.rules.decks})": (
            one.rules.penetration is not None and one.rules.decks < other.rules.decks
        ),
        f"a wider spread {bets}": width > other_width,
        f"smaller bets {bets}": not wins and width <= other_width and one.bet < other.bet,
        f"a lower house edge ({edge}, not {other_edge})": (
            one.flat_ev - other.flat_ev > max(SURE * hypot(one.stderr, other.stderr), 1e-4)
        ),
    }
    return [advantage for advantage, holds in has.items() if holds]


def _difference(best: Compared, table: Compared, chart: str) -> Section:
    options, best_options = options_of(table.rules), options_of(best.rules)
    words = {option.token: option.words for option in options.values()}
    changes = [
        (f"{words[effect.token]} ({effect.token}, not {effect.instead_of})", effect.change)
        for effect in sorted(table.rule_effects, key=lambda effect: -abs(effect.change))
    ]
    by_the_chart = (table.chart_ev - table.ev) - (best.chart_ev - best.ev)
    changes.append((f"What {chart} gives up to perfect play", by_the_chart))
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
