"""Counting systems: a tag for each card, the running count and the true count."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache

from upcard.cards import Card
from upcard.cards.lists import count_cards, full_shoe
from upcard.errors import CountError
from upcard.game.rules import Rules
from upcard.words import MINUS, listing, number, quoted

MAX_TAG = 12
MAX_START = 100  # For a running count at either end of the shoe.


class DeckEstimate(StrEnum):
    """How finely a player judges the unseen decks."""

    EXACT = "exact"
    QUARTER = "quarter"
    HALF = "half"
    FULL = "full"

    @property
    def cards(self) -> int:
        return {"exact": 1, "quarter": 13, "half": 26, "full": 52}[self]

    def judge(self, unseen: int) -> int:
        """In cards: the nearest step, halves up, and never less than one."""
        step = self.cards
        return max(1, (2 * unseen + step) // (2 * step)) * step


class Rounding(StrEnum):
    """How a player makes a true count whole."""

    FLOOR = "floor"
    TRUNCATE = "truncate"
    ROUND = "round"

    def divide(self, above: float, below: int) -> int:
        if self is Rounding.ROUND:
            return int((2 * above + below) // (2 * below))
        return int(above // below if self is Rounding.FLOOR else above / below)

    def middle(self, count: int) -> float:
        """Of the exact counts that are made into this one."""
        if self is Rounding.FLOOR or (self is Rounding.TRUNCATE and count > 0):
            return count + 0.5
        return count - 0.5 if self is Rounding.TRUNCATE and count < 0 else count


@dataclass(frozen=True)
class CountingSystem:
    """A balanced one goes by the true count, and an unbalanced one by the running count."""

    name: str  # What `parse` takes: `hi-lo`, the ten tags, or `ko from 0`.
    title: str
    tags: tuple[float, ...]  # Ace to ten. Whole or half, so that sums are exact.
    start: int = 0  # The running count of a fresh shoe,
    start_per_deck: int = 0  # with so much more for each of its decks.
    red_sevens: bool = False  # A seven's tag is the average of 1 for a red and 0 for a black one.

    @staticmethod
    def parse(text: "str | CountingSystem", start: int | None = None) -> "CountingSystem":
        """A system's name, or ten tags from ace to ten: `-1 1 1 1 1 1 0 0 0 -1`."""
        if isinstance(text, CountingSystem):
            if start is None:
                return text
            text = text.name.partition(" from ")[0]
        if not isinstance(text, str) or len(text) > 200:
            raise _unknown(text)
        if start is not None and (type(start) is not int or abs(start) > MAX_START):
            raise _bad_start(start)
        return _parse(text, start)

    @property
    def surplus(self) -> float:
        """What a whole deck counts to."""
        return _sum_over_a_deck(self.tags)

    @property
    def is_balanced(self) -> bool:
        return not self.surplus

    @property
    def goes_by(self) -> str:
        """The count that indices and spreads refer to, in words."""
        return "true count" if self.is_balanced else "running count"

    @property
    def centred_tags(self) -> tuple[float, ...]:
        """Each tag less the average card's, which balances any system."""
        return tuple(tag - self.surplus / 52 for tag in self.tags)

    @property
    def squares(self) -> float:
        """The sum of a deck's squared centred tags, which sets the scale of the counts."""
        by_rank = sum(n * tag**2 for n, tag in zip(full_shoe(1), self.centred_tags, strict=True))
        return by_rank + (4 * 0.5**2 if self.red_sevens else 0)

    def tag_of(self, card: Card) -> float:
        if self.red_sevens and card.face_value == 7:
            return 1 if card.suit.is_red else 0
        return self.tags[min(card.face_value, 10) - 1]

    def start_at(self, rules: Rules) -> int:
        return self.start + self.start_per_deck * rules.decks

    def check_table(self, rules: Rules) -> None:
        if reason := why_not_count(rules):
            other = "full decks" if rules.spanish_deck else "a cut card"
            raise CountError(f"{reason} Choose one with {other}, such as casino.")
        if abs(end := self.start_at(rules) + self.surplus * rules.decks) > MAX_START:
            raise CountError(
                f"{self.title} would end this shoe at {count_text(end)}. "
                f"A running count must end between -{MAX_START} and {MAX_START}."
            )

    def running_count(self, cards: Iterable[Card]) -> float:
        """What these cards add to the count."""
        if self.red_sevens:
            return sum(map(self.tag_of, cards))
        return sum(tag * n for tag, n in zip(self.tags, count_cards(cards), strict=True))

    def exact_true_count(self, rules: Rules, running: float, unseen: int) -> float:
        """How far the running count is above its average at this depth, for each unseen deck."""
        average = self.start_at(rules) + self.surplus * (rules.shoe_size - unseen) / 52
        return (running - average) * 52 / unseen if unseen > 0 else 0.0

    def __str__(self) -> str:
        return self.name


def why_not_count(rules: Rules) -> str:
    """Why nobody counts at this table. Empty where they do."""
    if rules.spanish_deck:
        return "Counting is not covered at a SPANISH table, where no usual system is balanced."
    if rules.penetration is None:
        return "This table shuffles after every round (CSM), so there is nothing to count."
    return ""


@lru_cache(maxsize=64)  # A review asks several times for each move.
def _sum_over_a_deck(tags: tuple[float, ...]) -> float:
    return sum(tag * n for tag, n in zip(tags, full_shoe(1), strict=True))


SYSTEMS = {
    system.name: system
    for system in (
        CountingSystem("hi-lo", "Hi-Lo", (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1)),
        CountingSystem("ko", "KO", (-1, 1, 1, 1, 1, 1, 1, 0, 0, -1), start=4, start_per_deck=-4),
        CountingSystem(
            "red-7", "Red 7", (-1, 1, 1, 1, 1, 1, 0.5, 0, 0, -1), start_per_deck=-2, red_sevens=True
        ),
        CountingSystem("hi-opt-i", "Hi-Opt I", (0, 0, 1, 1, 1, 1, 0, 0, 0, -1)),
        CountingSystem("hi-opt-ii", "Hi-Opt II", (0, 1, 1, 2, 2, 1, 1, 0, 0, -2)),
        CountingSystem("halves", "Halves", (-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1)),
        CountingSystem("omega-ii", "Omega II", (0, 1, 1, 2, 2, 2, 1, 0, -1, -2)),
        CountingSystem("zen", "Zen", (-1, 1, 1, 2, 2, 2, 1, 0, 0, -2)),
    )
}
USUAL_COUNT = SYSTEMS["hi-lo"]
_OTHER_NAMES = {"knockout": "ko", "redseven": "red-7", "wonghalves": "halves"}


def true_count(
    running: float,
    unseen: int,
    deck_estimate: DeckEstimate = DeckEstimate.EXACT,
    rounding: Rounding = Rounding.FLOOR,
) -> int:
    """The running count for each unseen deck."""
    return rounding.divide(running * 52, deck_estimate.judge(unseen)) if unseen > 0 else 0


def count_text(count: float) -> str:
    """`+3`, `−0.5` or `0`."""
    return number(count, 1, signed=True).removesuffix(".0")


@lru_cache(maxsize=64)
def _parse(text: str, start: int | None) -> CountingSystem:
    plain = text.replace(MINUS, "-").replace("–", "-")
    if with_start := re.fullmatch(r"(.*) from ([+-]?[0-9]+)", plain.strip()):
        plain, start = with_start[1], int(with_start[2]) if start is None else start
    named = _named(plain)
    system = named or _own(plain, text)
    ends_at = f"a whole deck counts to {count_text(system.surplus)}"
    if system.is_balanced:
        if start:
            raise CountError(f"{system.title} is balanced, so its count starts at 0.")
        return system
    if start is None:
        if named:
            return named
        raise CountError(
            f"{system.title} is unbalanced: {ends_at}, not 0. If that is meant, say where its "
            "running count starts: --start 0, or 'from 0' after the tags."
        )
    if abs(start) > MAX_START:
        raise _bad_start(start)
    return replace(system, name=f"{system} from {start}", start=start, start_per_deck=0)


def _named(text: str) -> CountingSystem | None:
    squeezed = re.sub(r"[\s_.-]", "", text.lower()).replace("2", "ii").replace("1", "i")
    names = {name.replace("-", ""): name for name in SYSTEMS} | _OTHER_NAMES
    return SYSTEMS[names[squeezed]] if squeezed in names else None


def _own(plain: str, typed: str) -> CountingSystem:
    words = re.split(r"[\s,;]+", plain.strip(" []()"))
    if not all(re.fullmatch(r"[+-]?(\d+\.?\d*|\.\d+)", word) for word in words):
        raise _unknown(typed)
    if len(words) != 10:
        raise CountError(f"A system has ten tags, from ace to ten; these are {len(words)}.")
    tags = tuple(float(word) + 0.0 for word in words)
    if any(abs(tag) > MAX_TAG or tag % 0.5 for tag in tags):
        raise CountError(f"A tag is a whole or half number from -{MAX_TAG} to {MAX_TAG}.")
    if len(set(tags)) == 1:
        raise CountError(f"Tags that are all {'alike' if tags[0] else 'zero'} count nothing.")
    name = " ".join(f"{tag:g}" for tag in tags)
    return CountingSystem(name, f"The count {name}", tags)


def _bad_start(start: object) -> CountError:
    return CountError(
        f"A count starts at a whole number from -{MAX_START} to {MAX_START}, not {quoted(start)}."
    )


def _unknown(text: object) -> CountError:
    return CountError(
        f"Unknown counting system {quoted(text)}. Name {listing(list(SYSTEMS), 'or')}, "
        "or give ten tags from ace to ten, such as '-1 1 1 1 1 1 0 0 0 -1'."
    )
