"""The kinds of drill, what each asks, and which answers are right. It loads no solver."""

from dataclasses import dataclass
from enum import StrEnum
from random import Random
from typing import NamedTuple

from upcard.cards import Card, Deck
from upcard.errors import SettingError
from upcard.game.actions import Action
from upcard.game.bets import Limits
from upcard.game.rules import Rules
from upcard.game.shoe import cut_card
from upcard.game.view import View
from upcard.player.counting import CountingSystem, DeckEstimate, Rounding
from upcard.player.indices import IndexPlay
from upcard.player.playbook import Playbook
from upcard.player.player import Player
from upcard.player.spread import Bet, Spread

CARDS_TO_COUNT = 20


class Kind(StrEnum):
    ALL = "all"
    HARD = "hard"
    SOFT = "soft"
    PAIRS = "pairs"
    RUNNING = "running"
    DECKS = "decks"
    TRUE = "true"
    INDEX = "index"
    BETS = "bets"

    @property
    def is_counting(self) -> bool:
        return self in (Kind.RUNNING, Kind.DECKS, Kind.TRUE, Kind.INDEX, Kind.BETS)


@dataclass(frozen=True)
class PlayQuestion:
    view: View
    book: Action


@dataclass(frozen=True)
class MistakeQuestion(PlayQuestion):
    player: Player  # As it was then.


@dataclass(frozen=True)
class IndexQuestion(PlayQuestion):
    true_count: int
    plays: list[IndexPlay]  # The cell's. Insurance has none.
    insurance: int | None
    system: CountingSystem


@dataclass(frozen=True)
class NumberQuestion:
    answer: float
    margin: float

    def accepts(self, given: float) -> bool:
        return round(abs(given - self.answer), 9) <= self.margin


@dataclass(frozen=True)
class RunningCountQuestion(NumberQuestion):
    cards: tuple[Card, ...]
    system: CountingSystem
    start: int


@dataclass(frozen=True)
class DecksQuestion(NumberQuestion):
    discards: int
    size: int


@dataclass(frozen=True)
class TrueCountQuestion(NumberQuestion):
    running: int
    unseen: int
    rounding: Rounding


def ask_running_count(
    rules: Rules, system: CountingSystem, rng: Random, length: int = CARDS_TO_COUNT
) -> RunningCountQuestion:
    deck = Deck(rules.decks, rng.getrandbits(64))
    cards = tuple(deck.draw_random() for _ in range(length))
    start = system.start_at(rules)
    return RunningCountQuestion(start + system.running_count(cards), 0, cards, system, start)


def ask_decks_left(rules: Rules, estimate: DeckEstimate, rng: Random) -> DecksQuestion:
    size, discards = rules.shoe_size, rng.randint(4, cut_card(rules))
    left = round((size - discards) / 52, 1)  # An answer is marked by the figure that is shown.
    return DecksQuestion(left, deck_step(rules, estimate) / 52, discards, size)


def ask_true_count(rules: Rules, player: Player, rng: Random) -> TrueCountQuestion:
    unseen = unseen_to_ask(rules, player.deck_estimate, rng)
    running = rng.choice([count for count in range(-12, 16) if count])
    return TrueCountQuestion(player.count_for(running, unseen), 0, running, unseen, player.rounding)


def unseen_to_ask(rules: Rules, estimate: DeckEstimate, rng: Random) -> int:
    size, step = rules.shoe_size, deck_step(rules, estimate)
    return rng.choice([n for n in range(step, size + 1, step) if n >= size - cut_card(rules)])


def deck_step(rules: Rules, estimate: DeckEstimate) -> int:
    """In cards. Nobody is asked to judge a tray exactly."""
    if estimate is DeckEstimate.EXACT:
        estimate = DeckEstimate.HALF if rules.decks > 2 else DeckEstimate.QUARTER
    return estimate.cards


class BetQuestion(NamedTuple):
    running: int
    unseen: int | None  # An unbalanced count has no need of it.
    at_count: int
    spread: Spread

    @property
    def answer(self) -> Bet:
        return self.spread.at(self.at_count)


Question = PlayQuestion | NumberQuestion | BetQuestion


def ask_bet(book: Playbook, limits: Limits, rng: Random) -> BetQuestion:
    rules, player, spread = book.rules, book.player, book.spread
    if spread is None or spread.is_flat:
        raise SettingError("A flat bet has nothing to drill. Give a spread such as 10-80.")
    spread = spread.within(limits)
    if spread.is_flat:
        raise SettingError(
            f"Within this table's limits, your spread bets {spread.base:,} at every count. "
            "Give a spread that fits them."
        )
    step = rng.choice([counts.start for counts, _ in spread.steps()[1:]])
    near = rng.uniform(step - 2, step + 2)
    if player.system and not player.system.is_balanced:
        return BetQuestion(round(near), None, round(near), spread)
    unseen = unseen_to_ask(rules, player.deck_estimate, rng)
    running = round(near * unseen / 52)
    return BetQuestion(running, unseen, player.count_for(running, unseen), spread)
