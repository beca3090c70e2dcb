"""`upcard count`"""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from upcard.cards.lists import POINTS
from upcard.cli.options import SYSTEM_HELP, JsonOption, RulesOption
from upcard.cli.output import console, figures, heading, name_rules, print_json
from upcard.cli.strategy_options import StartOption
from upcard.errors import CountError, SettingError
from upcard.game.rules import Rules
from upcard.player.chart import points_label
from upcard.player.counting import CountingSystem, count_text
from upcard.text.indices import how_to_count
from upcard.words import number

if TYPE_CHECKING:
    from upcard.solver.removal import CountRating

_NOTES = (
    "An effect is the change in your return, in per cent, when one such card leaves the shoe.",
    "Betting and insurance are correlations: how closely the tags follow what matters for each. "
    "1 would be perfect.",
)


def command(
    name: Annotated[
        str | None, Argument(metavar="[SYSTEM]", help=f"{SYSTEM_HELP} Without it, all of them.")
    ] = None,
    rules: RulesOption = "casino",
    count: Annotated[str | None, Option(metavar="SYSTEM", help="The same as the argument.")] = None,
    start: StartOption = None,
    as_json: JsonOption = False,
) -> None:
    """Compare counting systems, or rate one against what each card is worth."""
    if name is not None and count is not None:
        raise SettingError("Name the system once: with --count or without.")
    table, name = Rules.parse(rules), count if name is None else name
    if name is None and start is not None:
        raise CountError("A start needs a count: name one too, such as ko.")
    system = None if name is None else CountingSystem.parse(name, start)

    from upcard.solver.removal import compare_counts, rate_count

    ratings = [rate_count(system, table)] if system else compare_counts(table)
    if as_json and system:
        print_json({"rules": str(table), **ratings[0]._asdict()})
    elif as_json:
        systems = [rating._asdict() for rating in ratings]
        print_json({"rules": str(table), "effects": ratings[0].effects, "systems": systems})
    else:
        name_rules(table)
        (_show_one if system else _show_all)(ratings)
        notes = how_to_count(system, table) if system else ["* Unbalanced: it needs no true count."]
        console().print("", *notes, *_NOTES, sep="\n", style="dim")


def _show_one(ratings: list["CountRating"]) -> None:
    [rating] = ratings
    heading(rating.title)
    cards = figures("Card", "Tag", "Effect")
    for points, tag, effect in zip(POINTS, rating.tags, rating.effects, strict=True):
        cards.add_row(points_label(points), count_text(tag), _effect(effect))
    correlations = figures("", "")
    correlations.add_row("Betting correlation", number(rating.betting_correlation, 2))
    correlations.add_row("Insurance correlation", number(rating.insurance_correlation, 2))
    console().print(cards, "", correlations)


def _show_all(ratings: list["CountRating"]) -> None:
    heading("Counting systems, the best for betting first")
    systems = figures("System", "Tags, ace to ten", "Betting", "Insurance", left=2)
    for rating in ratings:
        systems.add_row(
            rating.title if rating.balanced else f"{rating.title} *",
            " ".join(count_text(tag).removeprefix("+") for tag in rating.tags),
            number(rating.betting_correlation, 2),
            number(rating.insurance_correlation, 2),
        )
    console().print(systems)
    heading("Effects of removal")
    effects = figures(*map(points_label, POINTS), left=0)
    effects.padding = (0, 0, 0, 1)
    effects.add_row(*map(_effect, ratings[0].effects))
    console().print(effects)


def _effect(effect: float) -> str:
    return number(effect * 100, 3, signed=True)
