"""The house edge of a table, what each rule does to it, and what a player's own chart costs."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, NamedTuple

from upcard.errors import ShoeError
from upcard.files import ChartFile
from upcard.game.rules import Rules, options_of
from upcard.player.chart import CODES, cell_name, points_label
from upcard.player.player import Player
from upcard.report import Cell, Marked, Report, Section, Style, marked
from upcard.solver.basic import Miss, basic_return
from upcard.solver.perfect import RuleEffect, expected_value, rule_effects
from upcard.steps import Steps, at_once
from upcard.storage.store import Store
from upcard.table import Table
from upcard.text.files_read import verdict
from upcard.text.rules import action_word, rules_name, value_text
from upcard.uses.odds import SHOE, shoe_reading
from upcard.uses.parts import Part, Parts
from upcard.words import percent, plural

if TYPE_CHECKING:
    from upcard.uses.own_files import OwnChart

SHOWN_CELLS = 10
_PLACES = 3
_TITLES = {"ev": "Perfect play", "basic_ev": "Basic strategy", "chart_ev": "Your chart"}
_NOT_COMPARED = "The rules are not compared with casino's, under which this shoe could run out."


@dataclass(frozen=True)
class Question:
    """Show the house edge, and what each rule or your own chart does to it."""

    table: Annotated[Table, Parts("rules")] = Table()
    player: Annotated[Player, Parts()] = Player()
    shoe: Annotated[str | None, SHOE] = None
    # Read here and not as a part of the player, since its costly cells depend on the shoe.
    chart: Annotated[
        list[ChartFile] | None,
        Part(
            "Your own chart, as text, .xlsx or HTML: what it costs, and in which cells. "
            "Repeat it for a chart that is kept in several files.",
            "FILE",
            kind=list[ChartFile],
        ),
    ] = None


class Edge(NamedTuple):
    question: Question
    perfect: float  # The player's average result in bets: the house edge with its sign turned.
    basic: float
    own: "OwnChart | None"
    effects: list[RuleEffect] | None  # None if casino's rules could use the shoe up.


def answer(question: Question, store: Store) -> Steps[Edge]:
    rules, shoe, own = question.table.rules, question.shoe, None
    if question.chart:
        from upcard.uses.own_files import own_chart  # The readers are slow to load.

        own = own_chart(question.chart, rules, shoe)
    elif question.player.chart:
        from upcard.uses.own_files import priced

        own = priced(question.player.chart, rules, shoe)
    perfect, basic = expected_value(rules, shoe=shoe), basic_return(rules, shoe)
    try:
        effects = rule_effects(rules, shoe)
    except ShoeError:
        effects = None
    return at_once(Edge(question, perfect, basic, own, effects))


def report(edge: Edge) -> Report:
    rules, shoe, own = edge.question.table.rules, edge.question.shoe, edge.own
    returns = {"ev": edge.perfect, "basic_ev": edge.basic}
    lists = {"rule_effects": [effect._asdict() for effect in edge.effects or ()]}
    readings, sections = shoe_reading(shoe, rules), []
    warnings = [_NOT_COMPARED] if edge.effects is None else []
    if own:
        returns["chart_ev"] = own.value
        lists["cells"] = [_cell_numbers(miss) for miss in own.misses]
        warnings += own.warnings
        sections.append(_costly_cells(rules, own))
        if own.reading:
            readings.append(Section("How your chart was read", lines=own.reading))
    if edge.effects:
        sections.append(_rule_by_rule(rules, edge.effects, edge.perfect))
    edges: list[list[Cell]] = [
        [_TITLES[key], Marked(percent(-value, _PLACES), "strong"), value_text(rules, value, 1000)]
        for key, value in returns.items()
    ]
    when = "off the top of the shoe" if shoe is None else "for the next round"
    return Report(
        numbers={"rules": str(rules), **returns, **lists},
        rules=rules_name(rules),
        readings=readings,
        warnings=warnings,
        sections=[Section(f"House edge, {when}", rows=edges, words=[0, 2]), *sections],
    )


def _cell_numbers(miss: Miss) -> dict[str, object]:
    return {
        "hand": str(miss.row),
        "upcard": points_label(miss.upcard),
        "code": miss.code,
        "basic_code": miss.basic_code,
        "cost": miss.cost,
    }


def _costly_cells(rules: Rules, own: "OwnChart") -> Section:
    def play(code: str) -> str:
        return ", else ".join(action_word(rules, action) for action in CODES[code])

    rows: list[list[Cell]] = [
        [cell_name(it.row, it.upcard), play(it.code), play(it.basic_code), percent(it.cost, 4)]
        for it in own.misses[:SHOWN_CELLS]
    ]
    if rest := own.misses[SHOWN_CELLS:]:
        cost = percent(sum(miss.cost for miss in rest), 4)
        rows.append(marked("faint", plural(len(rest), "other"), "", "", cost))
    headers = ["Hand", "Your chart", "Basic strategy", "Cost"]
    return Section(verdict(own.cost, len(own.misses)), headers, rows, words=[0, 1, 2])


def _rule_by_rule(rules: Rules, effects: list[RuleEffect], value: float) -> Section:
    words = {option.token: option.words for option in options_of(rules).values()}
    at_casino = sum(effect.change for effect in effects) - value
    rows: list[list[Cell]] = [["", "The casino preset", percent(at_casino, _PLACES)]]
    for it in effects:
        style: Style = "" if abs(it.change) < 5e-6 else "good" if it.change > 0 else "bad"
        change = Marked(percent(-it.change, _PLACES, signed=True), style)
        rows.append([Marked(it.token, "faint"), words[it.token], change])
    rows.append(marked("strong", "", "This table", percent(-value, _PLACES)))
    return Section("What each rule does to the edge under perfect play", rows=rows, words=[0, 1])
