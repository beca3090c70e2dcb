"""A player as people give one, and its one form in JSON.

What is stored is spelled out, so that it keeps its meaning when a default changes. A record has
the parts that bear on its round, with the count beside them.
"""

import json
import re
from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from os import PathLike
from pathlib import Path
from typing import Any, NewType, TypeVar

from upcard.checks import Amount, read_chips, whole_number
from upcard.errors import BetError, ChartError, CountError, SettingError
from upcard.game.actions import Action
from upcard.game.bets import MAX_BANKROLL
from upcard.player.chart import OTHER_ROWS, ROWS, Chart, cell_name, check_chart
from upcard.player.counting import CountingSystem, DeckEstimate, Rounding
from upcard.player.indices import IndexList
from upcard.player.player import BASIC, NamedPlays, Player, Plays
from upcard.player.spread import MAX_COUNT, Spread
from upcard.reading.spreads import parse_spread
from upcard.words import listing, quoted

MOST_PLAYS = 1000

Choice = TypeVar("Choice", bound=StrEnum)

_OTHER_NAMES = {
    "illustrious18": NamedPlays.I18,
    "i18fab4": NamedPlays.I18_FAB4,
    "illustrious18fab4": NamedPlays.I18_FAB4,
}


ListReader = Callable[[str | PathLike[str], Player], IndexList]

PlayerText = NewType("PlayerText", str)
"""A player's JSON form, as text. A request may give the object itself."""

MAX_LENGTH = 40_000

_LETTERS = {
    Action.HIT: "H", Action.STAND: "S", Action.DOUBLE: "D", Action.SPLIT: "P",
    Action.SURRENDER: "R",
}  # fmt: skip
_RUN = re.compile(r"(10|[2-9])?([A-Z][a-z]?)")
_NAMED_ROWS = {
    "/".join(map(str, filter(None, (f"{row.kind[0]}{row.number}", row.cards, row.part)))): row
    for row in OTHER_ROWS
}


def read_player(count: CountingSystem | str | None = None, **parts: Any) -> Player:
    """A whole player from their count, and any other parts that `changed_player` takes."""
    return changed_player(Player(), count=count, **parts)


def changed_player(
    player: Player,
    *,
    count: CountingSystem | str | None = None,
    start: int | None = None,
    indices: Plays | str | PathLike[str] | None = None,
    deck_estimate: str | None = None,
    rounding: str | None = None,
    spread: Spread | str | int | None = None,
    chart: Chart | None = None,
    enter: int | None = None,
    leave: int | None = None,
    bankroll: Amount | None = None,
    read_list: ListReader | None = None,
) -> Player:
    """None leaves a part as it is, but another count starts afresh. What has no effect is refused.

    `indices` may be a file only with `read_list`, which reads it and checks it against the solver.
    """
    system = player.system if count is None else count
    if system is not None:
        player = player.counting(CountingSystem.parse(system, start))
    elif start is not None:
        raise CountError(_needs_a_count("A start"))
    changes: dict[str, Any] = {}
    if deck_estimate is not None:
        changes["deck_estimate"] = _choice(DeckEstimate, deck_estimate, "A deck estimate")
    if rounding is not None:
        changes["rounding"] = _choice(Rounding, rounding, "Rounding")
    if spread is not None:
        parse_spread(spread)
        changes["spread"] = str(spread)
    if chart is not None:
        check_chart(chart)
        changes["chart"] = chart
    if enter is not None:
        changes["enter"] = whole_number(enter, "The count to enter at", -MAX_COUNT, MAX_COUNT)
    if leave is not None:
        changes["leave"] = whole_number(leave, "The count to leave below", -MAX_COUNT, MAX_COUNT)
    if bankroll is not None:
        changes["bankroll"] = float(read_amount(bankroll, "A bankroll"))
    _refuse_idle(player.system, changes, indices)
    if not player.judges_decks:
        changes.pop("deck_estimate", None)
    player = replace(player, **changes)
    if indices is None or player.system is None:
        return player
    return replace(player, plays=_plays(indices, player, read_list))


def read_amount(given: Amount, what: str) -> Fraction:
    """A bankroll, or a part of one."""
    chips = read_chips(given)
    if chips is None or not Fraction(1, 100) <= chips <= MAX_BANKROLL:
        raise BetError(
            f"{what} is a number of chips above 0 and up to {MAX_BANKROLL:,}, not {quoted(given)}."
        )
    return Fraction(chips)


def _refuse_idle(system: CountingSystem | None, changes: dict[str, Any], indices: object) -> None:
    """The default, `exact` and `all` ask for nothing, so they pass with any count or none."""
    estimate = changes.get("deck_estimate")
    for_true_counts = {
        "A deck estimate": estimate not in (None, BASIC.deck_estimate, DeckEstimate.EXACT),
        "Rounding": changes.get("rounding") not in (None, BASIC.rounding),
    }
    for_any_count = {
        "A choice of index plays": indices not in (None, BASIC.plays, NamedPlays.ALL),
        "Entering or leaving": "enter" in changes or "leave" in changes,
    }
    for what, given in (for_any_count | for_true_counts).items():
        if given and system is None:
            raise CountError(_needs_a_count(what))
        if given and system and not system.is_balanced and what in for_true_counts:
            raise CountError(
                f"{what} is for a true count, and {system.title} goes by the running count."
            )


def _needs_a_count(what: str) -> str:
    return f"{what} needs a count: name one too, such as hi-lo."


def _plays(
    given: Plays | str | PathLike[str], player: Player, read_list: ListReader | None
) -> Plays:
    known = given if isinstance(given, NamedPlays | IndexList) else named_plays(given)
    if known is not None:
        return known
    is_name = isinstance(given, str) and re.fullmatch(r"[\w +-]*", given) and given != "-"
    if read_list and isinstance(given, str | PathLike) and (not is_name or Path(given).is_file()):
        return read_list(given, player)
    ways = listing([*NamedPlays, "a number", "a file"], "or")
    raise CountError(f"Index plays are {ways}, not {quoted(given)}.")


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


def _choice(kind: type[Choice], given: str, what: str) -> Choice:
    choices = {choice.value: choice for choice in kind}
    if isinstance(given, str) and given.strip().lower() in choices:
        return choices[given.strip().lower()]
    raise CountError(f"{what} is {listing(list(choices), 'or')}, not {quoted(given)}.")


def player_as_json(player: Player) -> dict[str, Any]:
    return {
        "count": player.system.name if player.system else None,
        "indices": write_plays(player.plays),
        "deck_estimate": player.deck_estimate.value,
        "rounding": player.rounding.value,
        "spread": player.spread,
        "chart": write_chart(player.chart) if player.chart else None,
        "enter": player.enter,
        "leave": player.leave,
        "bankroll": player.bankroll,
    }


def player_from_json(given: object) -> Player:
    """A key that is left out, null or empty is at its default."""
    if not isinstance(given, dict):
        raise SettingError(f"'player' is a JSON object, not {quoted(given)}.")
    keys = list(player_as_json(BASIC))
    for key, value in given.items():
        if key not in keys:
            raise SettingError(f"'player' has {listing(keys)}, but no {quoted(key)}.")
        if not (value is None or type(value) in (str, int, float if key == "bankroll" else int)):
            raise SettingError(f"The player's '{key}' cannot be {quoted(value)}.")
    parts: dict[str, Any] = {
        key: value if key in ("enter", "leave", "bankroll") else str(value)
        for key, value in given.items()
        if value not in (None, "")
    }
    for key, read in (("indices", _read_plays), ("chart", _read_chart)):
        if key in parts:
            parts[key] = read(parts[key])
    return read_player(**parts)


def changed_by_json(player: Player, text: str) -> Player:
    """Only the keys that are given change, but another count starts afresh."""
    given = _json_object(text)
    if "count" in given:
        player = player.counting(player_from_json({"count": given["count"]}).system)
    return player_from_json(player_as_json(player) | given)


@lru_cache(maxsize=64)
def player_from_text(
    count: str | None, player: str | None = None, usual_count: str | None = None
) -> Player:
    """The count may stand beside the rest. If the player has another, it starts afresh."""
    given = _json_object(player or "{}")
    count = count or (None if given.get("count") else usual_count)
    if count and given.get("count"):
        return changed_player(player_from_json(given), count=count)
    return player_from_json(given | {"count": count} if count else given)


def _json_object(text: str) -> dict[str, Any]:
    if len(text) > MAX_LENGTH:
        raise SettingError(f"'player' is at most {MAX_LENGTH:,} characters long.")
    try:
        given = json.loads(text)
    except (ValueError, RecursionError):
        given = None
    if not isinstance(given, dict):
        raise SettingError(f"'player' is a JSON object, not {quoted(text)}.")
    return given


@lru_cache(maxsize=16)
def write_player(player: Player) -> str | None:
    """What differs from the defaults, to stand beside the count. None if nothing does."""
    usual = player_as_json(Player(player.system))
    differing = {key: it for key, it in player_as_json(player).items() if it != usual[key]}
    return json.dumps(differing) if differing else None


@lru_cache(maxsize=16)
def spell_out_player(player: Player) -> str | None:
    """For a record: every part that a round is judged by. None if there is none."""
    keys = ["indices"] if player.system else []
    keys += ["deck_estimate", "rounding"] if player.judges_decks else []
    whole = player_as_json(player)
    spelled = {key: whole[key] for key in (*keys, "spread", "chart") if whole[key] is not None}
    return json.dumps(spelled) if spelled else None


def write_plays(plays: Plays) -> str:
    """A name, a number, or a list such as `16 v 10 S 0+ H; insurance 3`."""
    if not isinstance(plays, IndexList):
        return str(plays)
    lines = [
        f"{cell_name(row, up).removeprefix('hard ')} {_LETTERS[above]} {count}+ {_LETTERS[below]}"
        for row, up, count, above, below in plays.plays
    ]
    insurance = "never" if plays.insurance is None else plays.insurance
    return "; ".join([*lines, f"insurance {insurance}"])


def write_chart(chart: Chart) -> str:
    """A word for each row, such as `H4Dh5H`. Any other row is named: `h15/4:10H`."""
    names = {row: f"{name}:" for name, row in _NAMED_ROWS.items()}

    def word(codes: tuple[str, ...]) -> str:
        runs = ((len(list(run)), code) for code, run in groupby(codes))
        return "".join(f"{times}{code}" if times > 1 else code for times, code in runs)

    return " ".join(names.get(row, "") + word(codes) for row, codes in chart.rows.items())


def _read_plays(text: str) -> Plays:
    """Never a file's name: a record from elsewhere must not open one."""
    if (named := named_plays(text)) is not None:
        return named
    from upcard.reading.index_lists.reader import read_index_list

    return read_index_list(text.replace("; ", "\n"), "The player's 'indices'").indices


def _read_chart(text: str) -> Chart:
    usual, rows = iter(ROWS), {}
    for word in text.split():
        name, _, runs = word.rpartition(":")
        row = _NAMED_ROWS.get(name) if name else next(usual, None)
        if row is None or _RUN.sub("", runs):
            raise ChartError(f"The player's chart cannot have {quoted(word)}.")
        rows[row] = [code for times, code in _RUN.findall(runs) for _ in range(int(times or 1))]
    return Chart(rows)
