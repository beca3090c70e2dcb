"""`upcard edge`"""

from typing import TYPE_CHECKING, Annotated

from rich.text import Text
from typer import Option

from upcard.cli.options import JsonOption, RulesOption
from upcard.cli.output import complain, console, figures, heading, name_rules, print_json
from upcard.cli.own_chart import SEVERAL_FILES, say_reading, take_chart, warn_of
from upcard.cli.shoes import ShoeOption, name_shoe
from upcard.errors import ShoeError
from upcard.game.rules import Rules, options_of
from upcard.player.chart import CODES, cell_name, points_label
from upcard.text.rules import action_word, value_text
from upcard.words import percent, plural

if TYPE_CHECKING:
    from upcard.solver.basic import Miss
    from upcard.solver.perfect import RuleEffect

SHOWN_CELLS = 10
_PLACES = 3
_TITLES = {"ev": "Perfect play", "basic_ev": "Basic strategy", "chart_ev": "Your chart"}


def command(
    rules: RulesOption = "casino",
    shoe: ShoeOption = None,
    chart: Annotated[
        list[str] | None,
        Option(
            metavar="FILE",
            help=f"Your own chart, as text, .xlsx or HTML: what it costs, and in which cells. "
            f"{SEVERAL_FILES}",
        ),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Show the house edge, and what each rule or your own chart does to it."""
    from upcard.solver.perfect import rule_effects
    from upcard.solver.shoes import read_shoe
    from upcard.uses.own_chart import returns_at

    table = Rules.parse(rules)
    own = take_chart(chart, table, shoe) if chart else None
    found = returns_at(table, shoe)
    returns = {"ev": found.perfect, "basic_ev": found.basic}
    if own:
        returns["chart_ev"] = own.value
    try:
        effects = rule_effects(table, shoe)
    except ShoeError:  # These rules cannot use the shoe up, but those of `casino` could.
        effects = []
        complain("The rules are not compared with casino's, under which this shoe could run out.")

    if as_json:
        listed = {"rule_effects": [effect._asdict() for effect in effects]}
        if own:
            say_reading(own, as_json)
            warn_of(own)
            listed["cells"] = [_as_json(miss) for miss in own.misses]
        print_json({"rules": str(table), **returns, **listed})
        return
    name_rules(table)
    if shoe is not None:
        name_shoe(read_shoe(shoe, table))
    _show_edges(table, returns, shoe is None)
    if own:
        heading("How your chart was read")
        say_reading(own, as_json)
        warn_of(own)
        _show_cells(table, own.misses, own.cost)
    if effects:
        _show_effects(table, effects, found.perfect)


def _as_json(miss: "Miss") -> dict[str, object]:
    return {
        "hand": str(miss.row),
        "upcard": points_label(miss.upcard),
        "code": miss.code,
        "basic_code": miss.basic_code,
        "cost": miss.cost,
    }


def _show_edges(rules: Rules, returns: dict[str, float], whole_shoe: bool) -> None:
    heading("House edge, " + ("off the top of the shoe" if whole_shoe else "for the next round"))
    table = figures("", "", "")
    table.columns[2].justify = "left"
    for key, value in returns.items():
        table.add_row(
            _TITLES[key], Text(percent(-value, _PLACES), "bold"), value_text(rules, value, 1000)
        )
    console().print(table)


def _show_cells(rules: Rules, cells: "list[Miss]", cost: float) -> None:
    from upcard.text.files_read import verdict

    if not cells:
        console().print(f"\n{verdict(cost, 0)}.")
        return
    heading(verdict(cost, len(cells)))
    table = figures("Hand", "Your chart", "Basic strategy", "Cost", left=3)
    for miss in cells[:SHOWN_CELLS]:
        table.add_row(
            cell_name(miss.row, miss.upcard),
            _code_in_words(rules, miss.code),
            _code_in_words(rules, miss.basic_code),
            percent(miss.cost, _PLACES + 1),
        )
    if rest := cells[SHOWN_CELLS:]:
        others = percent(sum(miss.cost for miss in rest), _PLACES + 1)
        table.add_row(plural(len(rest), "other"), "", "", others, style="dim")
    console().print(table)


def _code_in_words(rules: Rules, code: str) -> str:
    return ", else ".join(action_word(rules, action) for action in CODES[code])


def _show_effects(rules: Rules, effects: "list[RuleEffect]", value: float) -> None:
    heading("What each rule does to the edge under perfect play")
    table = figures("", "", "", left=2)
    edge = sum(effect.change for effect in effects) - value
    table.add_row("", "The casino preset", percent(edge, _PLACES))
    words = {option.token: option.words for option in options_of(rules).values()}
    for effect in effects:
        change = percent(-effect.change, _PLACES, signed=True)
        style = "" if abs(effect.change) < 5e-6 else "green" if effect.change > 0 else "red"
        table.add_row(Text(effect.token, "dim"), words[effect.token], Text(change, style))
    table.add_row("", "This table", percent(-value, _PLACES), style="bold")
    console().print(table)
