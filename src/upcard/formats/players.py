"""The `player` of a record, a saved game or a request: a strategy as JSON, beside its count.

It needs nothing else to be read. What is stored is spelled out, so that it keeps its meaning when
a default changes. The pages are given only what differs from the defaults.
"""

import json
import re
from functools import lru_cache
from itertools import groupby

from upcard.errors import ChartError, SettingError
from upcard.formats.strategies import named_plays, read_strategy
from upcard.game.actions import Action
from upcard.strategy.chart import ROWS, Chart, cell_name
from upcard.strategy.indices import IndexList
from upcard.strategy.strategy import Plays, Strategy
from upcard.words import listing, quoted

KEYS = ("indices", "deck_estimate", "rounding", "spread", "chart")
MAX_LENGTH = 40_000

_LETTERS = {
    Action.HIT: "H", Action.STAND: "S", Action.DOUBLE: "D", Action.SPLIT: "P",
    Action.SURRENDER: "R",
}  # fmt: skip
_RUN = re.compile(r"(10|[2-9])?([A-Z][a-z]?)")
_BY_CARDS = {
    f"{row.kind[0]}{row.number}/{cards}": row._replace(cards=cards)
    for row in ROWS
    for cards in range(3, 7)
    if row.kind != "pair"
}


@lru_cache(maxsize=16)
def write_player(strategy: Strategy) -> str | None:
    """What differs from the defaults. None if nothing does."""
    given, usual = _values(strategy), _values(Strategy())
    differing = {key: value for key, value in given.items() if value != usual[key]}
    return json.dumps(differing) if differing else None


@lru_cache(maxsize=16)
def spell_out_player(strategy: Strategy) -> str | None:
    """Every setting that bears on this player. None if there is none, as without a count."""
    values, system = _values(strategy), strategy.system
    if not system:
        del values["indices"]
    if not (system and system.is_balanced):
        del values["deck_estimate"], values["rounding"]
    spelled = {key: value for key, value in values.items() if value is not None}
    return json.dumps(spelled) if spelled else None


@lru_cache(maxsize=64)
def read_player(count: str | None, player: str | None = None) -> Strategy:
    try:
        given = json.loads(player[:MAX_LENGTH]) if player else {}
    except (ValueError, RecursionError):
        given = None
    if not isinstance(given, dict):
        raise SettingError(f"'player' is a JSON object, not {quoted(player)}.")
    for key, value in given.items():
        if key not in KEYS:
            raise SettingError(f"'player' has {listing(KEYS)}, but no {quoted(key)}.")
        if not (value is None or type(value) in (str, int)):
            raise SettingError(f"The player's '{key}' cannot be {quoted(value)}.")
    text = {key: str(value) for key, value in given.items() if value not in (None, "")}
    return read_strategy(
        count or None,
        plays=_read_plays(text["indices"]) if "indices" in text else None,
        deck_estimate=text.get("deck_estimate"),
        rounding=text.get("rounding"),
        spread=text.get("spread"),
        chart=_read_chart(text["chart"]) if "chart" in text else None,
    )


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
    """A word for each row, such as `H4Dh5H`. A row for so many cards is named: `h15/4:10H`."""
    names = {row: f"{name}:" for name, row in _BY_CARDS.items()}

    def word(codes: tuple[str, ...]) -> str:
        runs = ((len(list(run)), code) for code, run in groupby(codes))
        return "".join(f"{times}{code}" if times > 1 else code for times, code in runs)

    return " ".join(names.get(row, "") + word(codes) for row, codes in chart.rows.items())


def _values(strategy: Strategy) -> dict[str, str | None]:
    chart = write_chart(strategy.chart) if strategy.chart else None
    values = write_plays(strategy.plays), strategy.deck_estimate, strategy.rounding, strategy.spread
    return dict(zip(KEYS, (*values, chart), strict=True))


def _read_plays(text: str) -> Plays:
    """Never a file's name: a record from elsewhere must not open one."""
    if (named := named_plays(text)) is not None:
        return named
    from upcard.formats.index_lists.reader import read_index_list

    return read_index_list(text.replace("; ", "\n"), "The player's 'indices'").indices


def _read_chart(text: str) -> Chart:
    usual, rows = iter(ROWS), {}
    for word in text.split():
        name, _, runs = word.rpartition(":")
        row = _BY_CARDS.get(name) if name else next(usual, None)
        if row is None or _RUN.sub("", runs):
            raise ChartError(f"The player's chart cannot have {quoted(word)}.")
        rows[row] = [code for times, code in _RUN.findall(runs) for _ in range(int(times or 1))]
    return Chart(rows)
