"""A strategy chart: what to do with each total, soft total and pair against each upcard."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from types import MappingProxyType
from typing import Literal, NamedTuple, get_args

from upcard.cards.card import ACE_POINTS, Points
from upcard.cards.suit import Suit
from upcard.errors import ChartError
from upcard.game.actions import Action
from upcard.game.hand_state import HandState, add_points, many_cards, simplified
from upcard.game.legal import allowed_actions, may_surrender_early
from upcard.game.round import Phase
from upcard.game.rules import Rules
from upcard.game.view import View, state_in
from upcard.words import quoted

UPCARDS = range(2, 12)
"""The columns, by the upcard's points: an ace is 11."""

CODES: dict[str, tuple[Action, ...]] = {
    "H": (Action.HIT,),
    "S": (Action.STAND,),
    "P": (Action.SPLIT,),
    "Dh": (Action.DOUBLE, Action.HIT),
    "Ds": (Action.DOUBLE, Action.STAND),
    "Rh": (Action.SURRENDER, Action.HIT),
    "Rs": (Action.SURRENDER, Action.STAND),
    "Rp": (Action.SURRENDER, Action.SPLIT),
}
"""What each cell says: take the first of these actions that is legal."""

DIGIT_NOTE = "A digit means: hit instead with that many cards or more."
MOST_CARDS = 6  # One short of the longest Charlie, and of the highest bonus.
_STANDS = ("S",) * len(UPCARDS)


def points_label(points: Points) -> str:
    return "A" if points == ACE_POINTS else str(points)


Part = Literal["", "run", "suited", "spades", "token", "doubled"]
"""Hands that may be played otherwise than their total: see `part_of`."""

_PARTS: tuple[Part, ...] = get_args(Part)
_FALLS_BACK: dict[Part, Part] = {"spades": "suited", "suited": "run"}
_TOTAL_NAMES = {
    "run": "{} with a 6-7-8 chance",
    "suited": "{} with a suited 6-7-8 chance",
    "spades": "{} with a 6-7-8 chance in spades",
    "token": "{} on a token",
    "doubled": "doubled {}",
}
_PAIR_NAMES = {"suited": "suited {}", "spades": "{} in spades"}


class Row(NamedTuple):
    kind: Literal["hard", "soft", "pair"]
    number: int  # The total; for a pair, the points of one card.
    cards: int = 0  # A row may be for hands of just so many cards. 0 is any number.
    part: Part = ""

    @property
    def of_any_cards(self) -> "Row":
        return self._replace(cards=0)

    @property
    def plain(self) -> "Row":
        return Row(self.kind, self.number)

    @property
    def fallback(self) -> "Row | None":
        """The row that is played where a chart has not this one. A doubled hand just stands."""
        if self.cards:
            return self.of_any_cards
        if self.part in ("", "doubled"):
            return None
        return self._replace(part=_FALLS_BACK.get(self.part, ""))

    def __str__(self) -> str:
        name = f"{self.kind} {points_label(self.number) if self.kind == 'pair' else self.number}"
        name = f"{name} with {self.cards} cards" if self.cards else name
        return (
            (_PAIR_NAMES if self.kind == "pair" else _TOTAL_NAMES).get(self.part, "{}").format(name)
        )


def in_order(rows: Iterable[Row]) -> list[Row]:
    """Each comes after the row that it falls back on."""
    return sorted(rows, key=lambda row: (_PARTS.index(row.part), row.cards, row))


ROWS = (
    *(Row("hard", total) for total in range(4, 22)),
    *(Row("soft", total) for total in range(12, 22)),
    *(Row("pair", points) for points in range(2, 12)),
)


RUN_LABELS = {
    row._replace(part=part): f"{cards} {'any' if part == 'run' else part}"
    for row, cards in {
        Row("hard", 13): "6,7",
        Row("hard", 14): "6,8",
        Row("hard", 15): "7,8",
        Row("pair", 7): "7,7",
    }.items()
    for part in _PARTS
    if part in ("suited", "spades") or (part == "run" and row.kind != "pair")
}
"""The rows of two cards that may become a 6-7-8 or 7-7-7, as a printed chart names them."""


OTHER_ROWS = (
    *RUN_LABELS,
    *(
        Row(row.kind, row.number, cards, part)
        for part in _PARTS
        for cards in (0, *range(3, MOST_CARDS + 1))
        for row in ROWS
        if row.kind != "pair" and (part in ("token", "doubled") or (cards and not part))
    ),
)
"""Those that a chart may have beside the `ROWS`."""
_MAY_HAVE = frozenset(OTHER_ROWS)


def row_of(hand: HandState, may_split: bool) -> Row:
    """A pair that cannot be split plays its total's row."""
    if hand.pair and may_split:
        return Row("pair", hand.pair_card)
    return Row("soft" if hand.soft else "hard", hand.total)


def part_of(hand: HandState, may_split: bool) -> Part:
    """Of a simplified hand. A pair that may be split again is played as it was the first time."""
    if hand.doubled:
        return "doubled"
    if hand.pair and may_split and (hand.hands > 1 or hand.suit is None):
        return ""
    if hand.free:
        return "token"
    if not hand.run or hand.cards > 2:
        return ""
    return "run" if hand.suit is None else "spades" if hand.suit is Suit.SPADES else "suited"


@lru_cache(maxsize=16384)
def exact_row_of(rules: Rules, hand: HandState, may_split: bool) -> Row:
    """The same, with all else that these rules make worth knowing.

    That is the number of cards on the way to a Charlie or a bonus, where the last row stands for
    that many or more.
    """
    hand = simplified(rules, hand)
    kind, number, *_ = row_of(hand, may_split)
    cards = 0 if hand.doubled and rules.bonuses else min(hand.cards, many_cards(rules) - 1)
    return Row(kind, number, cards if cards > 2 else 0, part_of(hand, may_split))


def is_played(rules: Rules, row: Row) -> bool:
    """Whether these rules ever send a hand to a row."""
    uses = {"": True, "token": rules.free_bets, "doubled": rules.rescue or rules.redouble}
    return row.cards < many_cards(rules) and uses.get(row.part, rules.bonuses)


def longer_rows(row: Row, fewest: int = 3) -> list[Row]:
    """A total's rows for so many cards and more, as far as so many cards can make it."""
    most = row.number - 10 if row.kind == "soft" else row.number // 2
    counts = range(fewest, min(most, MOST_CARDS) + 1)
    return [] if row.kind == "pair" else [row._replace(cards=cards) for cards in counts]


def total_of(row: Row) -> Row:
    """The plain row of a hand's total, which a pair plays when it is not split."""
    if row.kind != "pair":
        return row.plain
    total, soft = add_points(*add_points(0, False, row.number), row.number)
    return Row("soft" if soft else "hard", total)


def cell_name(row: Row, upcard: Points) -> str:
    return f"{row} v {points_label(upcard)}"


def choices(rules: Rules, hand: HandState, upcard: Points) -> tuple[Action, ...]:
    """The actions to read a chart by: the legal ones, and a surrender that came before them."""
    allowed = allowed_actions(rules, hand, upcard)
    return (*allowed, Action.SURRENDER) if may_surrender_early(rules, hand, upcard) else allowed


def choices_in(view: View) -> tuple[Action, ...]:
    """The actions to read a chart by. An early surrender looks ahead to those that would follow."""
    if view.phase is Phase.EARLY_SURRENDER:
        return choices(view.rules, state_in(view), view.upcard.points)
    return view.legal_actions


def action_of(code: str, legal: Collection[Action]) -> Action:
    """What a cell's code says to do, among the actions that are legal."""
    for action in CODES[code]:
        if action in legal:
            return action
    return Action.STAND  # A split ace that may not hit.


class Chart:
    """A code for every row and upcard. Called with a view, it is a bot that never insures.

    Any but a plain row is kept only where it differs from the one that it falls back on.
    """

    def __init__(self, rows: Mapping[Row, Sequence[str]]) -> None:
        rows = {Row(*row): codes for row, codes in rows.items()}
        self._rows = {row: tuple(rows.get(row, ())) for row in ROWS}
        for row in in_order(row for row in rows if row != row.plain):
            if row not in _MAY_HAVE:
                raise ChartError(f"A chart has no row {row}.")
            if tuple(rows[row]) != self.codes(row):
                self._rows[row] = tuple(rows[row])
        for row, codes in self.rows.items():
            if len(codes) != len(UPCARDS):
                raise ChartError(f"Row {row} needs a cell for each of the ten upcards.")
            for upcard, code in zip(UPCARDS, codes, strict=True):
                if code not in CODES or (Action.SPLIT in CODES[code] and row.kind != "pair"):
                    raise ChartError(
                        f"Row {row}, column {points_label(upcard)} cannot be {quoted(code)}."
                    )

    @property
    def rows(self) -> Mapping[Row, tuple[str, ...]]:
        """Read-only, since one computed chart is shared by all who ask for it."""
        return MappingProxyType(self._rows)

    def codes(self, row: Row) -> tuple[str, ...]:
        """By upcard, for any row."""
        while row not in self._rows:
            if (fallback := row.fallback) is None:
                return _STANDS if row.part else self._rows[row]
            row = fallback
        return self._rows[row]

    def code(self, row: Row, upcard: Points) -> str:
        return self.codes(row)[upcard - 2]

    def action(
        self, rules: Rules, hand: HandState, upcard: Points, legal: Collection[Action]
    ) -> Action:
        """The chart's play for a hand, among the actions that are legal."""
        row = exact_row_of(rules, hand, Action.SPLIT in legal)
        return action_of(self.code(row, upcard), legal)

    def __call__(self, view: View) -> Action:
        if view.phase is Phase.INSURANCE:
            return Action.DECLINE
        action = self.action(view.rules, state_in(view), view.upcard.points, choices_in(view))
        if view.phase is Phase.EARLY_SURRENDER and action is not Action.SURRENDER:
            return Action.DECLINE
        return action

    def __eq__(self, other: object) -> bool:
        return self._rows == other._rows if isinstance(other, Chart) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._cells)

    @cached_property
    def _cells(self) -> str:
        """As one string, which remembers its hash."""
        return "".join(map("".join, self._rows.values()))

    def _repr_html_(self) -> str:
        """A notebook calls this to show the chart."""
        from upcard.text.notebook import chart_html

        return chart_html(self)


def check_chart(chart: object) -> None:
    if not isinstance(chart, Chart):
        raise ChartError(f"A chart comes from basic_strategy or read_chart, not {quoted(chart)}.")
