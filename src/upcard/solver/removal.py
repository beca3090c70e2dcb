"""What taking one card out of the shoe is worth, and how well a count's tags follow that."""

from collections.abc import Sequence
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from upcard.cards.lists import POINTS, full_shoe
from upcard.game.rules import Rules, without_cut_card
from upcard.player.counting import SYSTEMS, CountingSystem
from upcard.solver.basic import basic_strategy
from upcard.solver.charts import chart_value


class CountRating(NamedTuple):
    """Tags and effects go from ace to ten."""

    name: str
    title: str
    tags: tuple[float, ...]
    balanced: bool
    start: int  # The running count of a fresh shoe.
    effects: tuple[float, ...]  # On basic strategy's return, of taking one such card out.
    betting_correlation: float
    insurance_correlation: float


def rate_count(count: CountingSystem | str = "hi-lo", rules: Rules | str = "casino") -> CountRating:
    """How well a system's tags suit a table. A correlation of 1 would be perfect."""
    system, table = CountingSystem.parse(count), Rules.parse(rules)
    effects = _effects_of_removal(without_cut_card(table))
    return CountRating(
        system.name,
        system.title,
        system.tags,
        system.is_balanced,
        system.start_at(table),
        effects,
        _correlation(system, effects),
        _correlation(system, [points != 10 for points in POINTS]),
    )


def compare_counts(rules: Rules | str = "casino") -> list[CountRating]:
    """The named systems, the best for betting first."""
    ratings = (rate_count(name, rules) for name in SYSTEMS)
    return sorted(ratings, key=lambda rating: -rating.betting_correlation)


@lru_cache(maxsize=8)
def _effects_of_removal(rules: Rules) -> tuple[float, ...]:
    chart, full = basic_strategy(rules), rules.shoe_counts
    shoes = ([n - (rank == out) for rank, n in enumerate(full)] for out in range(len(full)))
    usual = chart_value(chart, rules)
    return tuple(chart_value(chart, rules, shoe=shoe) - usual for shoe in shoes)


def _correlation(system: CountingSystem, effects: Sequence[float]) -> float:
    """Pearson's, over the cards of a deck."""
    deck = full_shoe(1)
    mean = sum(n * effect for n, effect in zip(deck, effects, strict=True)) / 52
    ranks = list(zip(deck, system.centred_tags, effects, strict=True))
    together = sum(n * tag * (effect - mean) for n, tag, effect in ranks)
    return together / sqrt(system.squares * sum(n * (effect - mean) ** 2 for n, _, effect in ranks))
