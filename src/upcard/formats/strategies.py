"""A player's strategy, from flags, fields or arguments."""

import re
from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum
from os import PathLike
from pathlib import Path
from typing import TypeVar

from upcard.errors import CountError
from upcard.formats.spreads import parse_spread
from upcard.strategy.chart import Chart, check_chart
from upcard.strategy.counting import CountingSystem, DeckEstimate, Rounding
from upcard.strategy.indices import IndexList
from upcard.strategy.spread import Spread
from upcard.strategy.strategy import NamedPlays, Plays, Strategy
from upcard.words import listing, quoted

MOST_PLAYS = 1000

Choice = TypeVar("Choice", bound=StrEnum)

_OTHER_NAMES = {
    "illustrious18": NamedPlays.I18,
    "i18fab4": NamedPlays.I18_FAB4,
    "illustrious18fab4": NamedPlays.I18_FAB4,
}


def read_strategy(
    count: CountingSystem | str | None = None,
    *,
    start: int | None = None,
    plays: Plays | str | PathLike[str] | None = None,
    deck_estimate: str | None = None,
    rounding: str | None = None,
    spread: Spread | str | int | None = None,
    chart: Chart | None = None,
    read_list: Callable[[str | PathLike[str], Strategy], IndexList] | None = None,
) -> Strategy:
    """None is the default of each. What would have no effect is refused.

    `plays` may be a file only with `read_list`, which reads it and checks it against the solver.
    """
    system = None if count is None else CountingSystem.parse(count, start)
    known = plays if isinstance(plays, NamedPlays | IndexList) else named_plays(plays)
    if chart is not None:
        check_chart(chart)
    if spread is not None:
        parse_spread(spread)
    strategy = Strategy(
        system,
        NamedPlays.ALL if plays is None else known or IndexList(),
        _choice(DeckEstimate.EXACT, deck_estimate, "A deck estimate"),
        _choice(Rounding.FLOOR, rounding, "Rounding"),
        None if spread is None else str(spread),
        chart,
    )
    for_true_counts = {
        "A deck estimate": strategy.deck_estimate is not DeckEstimate.EXACT,
        "Rounding": strategy.rounding is not Rounding.FLOOR,
    }
    for_any_count = {
        "A start": start is not None,
        "A choice of index plays": strategy.plays is not NamedPlays.ALL,
    }
    for what, given in (for_any_count | for_true_counts).items():
        if given and system is None:
            raise CountError(f"{what} needs a count: name one too, such as hi-lo.")
        if given and system and not system.is_balanced and what in for_true_counts:
            raise CountError(
                f"{what} is for a true count, and {system.title} goes by the running count."
            )
    if plays is None or known is not None:
        return strategy
    is_name = isinstance(plays, str) and re.fullmatch(r"[\w +-]*", plays) and plays != "-"
    if read_list and isinstance(plays, str | PathLike) and (not is_name or Path(plays).is_file()):
        return replace(strategy, plays=read_list(plays, strategy))
    ways = listing([*NamedPlays, "a number", "a file"], "or")
    raise CountError(f"Index plays are {ways}, not {quoted(plays)}.")


def named_plays(given: object) -> NamedPlays | int | None:
    """None for what is neither a name nor a number."""
    text = str(given).strip().lower() if type(given) in (int, str) else ""
    squeezed = "".join(letter for letter in text if letter not in " +-_,&")
    if named := ({name.value: name for name in NamedPlays} | _OTHER_NAMES).get(squeezed):
        return named
    if not (text.isascii() and text.removeprefix("-").isdigit()):
        return None
    if len(text) > 9 or not 0 <= int(text) <= MOST_PLAYS:
        raise CountError(f"A number of index plays is from 0 to {MOST_PLAYS}, not {text:.20}.")
    return int(text) or NamedPlays.NONE


def _choice(default: Choice, given: str | None, what: str) -> Choice:
    choices = {choice.value: choice for choice in type(default)}
    if given is None:
        return default
    if isinstance(given, str) and given.strip().lower() in choices:
        return choices[given.strip().lower()]
    raise CountError(f"{what} is {listing(list(choices), 'or')}, not {quoted(given)}.")
