"""Shoes as people give them."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from numbers import Real

from upcard.cards.deck import MAX_DECKS
from upcard.cards.faces import FACES
from upcard.errors import ShoeError
from upcard.game.rules import Rules
from upcard.model.hands import RANKS
from upcard.words import plural, quoted

Shoe = str | Iterable[int]
"""Ten counts, ace to ten-value, or their text: `"24 24 24 24 24 24 24 24 24 96"`."""

Counts = tuple[int, ...]
MAX_CARDS = 52 * MAX_DECKS

_NAMES = [(face, face + ("es" if face == "six" else "s")) for face in FACES[:9]]
_NAMES.append(("ten-value", "ten-values"))


def read_shoe(shoe: Shoe | None, rules: Rules) -> Counts:
    """The ten counts of a shoe. None is the rules' decks, whole."""
    if shoe is None:
        return rules.shoe_counts
    given: list[object]
    if isinstance(shoe, str):
        words = shoe.strip("[]() ").replace(",", " ").split(maxsplit=len(RANKS))
        given = [int(word) if re.fullmatch(r"[+-]?[0-9]{1,20}", word) else word for word in words]
    elif isinstance(shoe, Iterable) and not isinstance(shoe, bytes | dict | set):
        given = list(islice(shoe, len(RANKS) + 1))
    else:
        raise ShoeError(f"A shoe is ten counts, ace to ten-value, not {quoted(shoe)}.")
    if len(given) != len(RANKS):
        found = "more" if len(given) > len(RANKS) else len(given)
        raise ShoeError(f"A shoe is ten counts, ace to ten-value, but this has {found}.")
    counts = tuple(_count(count, rank) for rank, count in enumerate(given))
    if sum(counts) > MAX_CARDS:
        raise ShoeError(
            f"A shoe holds at most {MAX_DECKS} decks ({MAX_CARDS} cards), not {sum(counts):,}."
        )
    return counts


def _count(count: object, rank: int) -> int:
    if isinstance(count, bool) or not isinstance(count, Real) or count not in range(MAX_CARDS + 1):
        raise ShoeError(
            f"The number of {_NAMES[rank][1]} in a shoe of up to {MAX_DECKS} decks is a whole "
            f"number from 0 to {MAX_CARDS}, not {quoted(count)}."
        )
    return int(float(count))


def take_out(shoe: Counts, ranks: Sequence[int]) -> Counts:
    """What is left of a shoe without these cards."""
    left = tuple(count - ranks.count(rank) for rank, count in enumerate(shoe))
    for rank, count in enumerate(left):
        if count < 0:
            raise ShoeError(
                f"That takes {plural(shoe[rank] - count, *_NAMES[rank])}, "
                f"but the shoe holds {f'only {shoe[rank]}' if shoe[rank] else 'none'}."
            )
    return left
