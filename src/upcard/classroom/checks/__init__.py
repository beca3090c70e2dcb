"""The checks, in the order in which to build the game. `wording` has their titles."""

from collections.abc import Callable
from typing import NamedTuple

from upcard.classroom.checks import card, deck, game, hand
from upcard.classroom.work import Work
from upcard.errors import SettingError
from upcard.words import quoted

LOADS = "loads"
"""The first check of all: the file can be imported."""


class Step(NamedTuple):
    run: Callable[[Work], None]
    member: str  # What is at fault if it fails.
    # Its points of the 100 in each game. A check with none is not made.
    simple: int = 0
    classic: int = 0

    @property
    def key(self) -> str:
        return self.run.__name__

    @property
    def is_about_sharing(self) -> bool:
        return self.member.endswith(".__init__")


_STEPS = (
    Step(card.card_keeps, "Card", simple=4, classic=2),
    Step(card.number_points, "Card.points", simple=3, classic=1),
    Step(card.court_points, "Card.points", simple=4, classic=2),
    Step(card.ace_points, "Card.points", simple=4, classic=2),
    Step(card.is_ace, "Card.is_ace", simple=3, classic=1),
    Step(card.all_suits, "Card.all_suits", simple=2, classic=1),
    Step(hand.starts_empty, "Hand.cards", simple=2, classic=1),
    Step(hand.own_cards, "Hand.__init__", simple=4, classic=1),
    Step(hand.add, "Hand.add", simple=4, classic=2),
    Step(hand.plain_value, "Hand.value", simple=6, classic=2),
    Step(hand.high_ace, "Hand.value", simple=4, classic=2),
    Step(hand.one_ace_drops, "Hand.value", simple=7, classic=3),
    Step(hand.more_aces_drop, "Hand.value", simple=6, classic=3),
    Step(hand.value_keeps_up, "Hand.value", simple=3, classic=1),
    Step(hand.is_bust, "Hand.is_bust", simple=6, classic=2),
    Step(hand.dealer_draws, "Hand.dealer_sticks", simple=4, classic=1),
    Step(hand.dealer_sticks, "Hand.dealer_sticks", simple=4, classic=2),
    Step(hand.length, "Hand.__len__", classic=1),
    Step(hand.text, "Hand.__str__", classic=1),
    Step(hand.remove, "Hand.remove", classic=2),
    Step(hand.value_after_remove, "Hand.remove", classic=1),
    Step(deck.deal_to, "Deck.deal_to", simple=7, classic=2),
    Step(deck.own_deck, "Deck.__init__", simple=4, classic=1),
    Step(deck.moves_on_from_top, "Deck.deal_to", simple=8),
    Step(deck.moves_on, "Deck.deal_to", classic=2),
    Step(deck.stays_whole, "Deck", simple=9),
    Step(deck.whole_deck, "Deck", classic=3),
    Step(deck.top, "Deck.top", classic=2),
    Step(deck.shuffle_mixes, "Deck.shuffle", classic=4),
    Step(deck.shuffle_puts_back, "Deck.shuffle", classic=3),
    Step(deck.draw_random_takes, "Deck.draw_random", classic=2),
    Step(deck.draw_random_is_random, "Deck.draw_random", classic=1),
    Step(game.deal, "Blackjack.deal", classic=4),
    Step(game.deal_shuffles, "Blackjack.shuffling", classic=4),
    Step(game.round_is_open, "Blackjack.is_over", classic=2),
    Step(game.hit, "Blackjack.hit", classic=5),
    Step(game.bust_ends, "Blackjack.is_over", classic=2),
    Step(game.stand, "Blackjack.stand", classic=10),
    Step(game.stand_ends, "Blackjack.is_over", classic=2),
    Step(game.no_winner_yet, "Blackjack.winner", classic=1),
    Step(game.bust_loses, "Blackjack.winner", classic=3),
    Step(game.dealer_bust_loses, "Blackjack.winner", classic=3),
    Step(game.higher_wins, "Blackjack.winner", classic=4),
    Step(game.equal_draws, "Blackjack.winner", classic=2),
    Step(game.next_round, "Blackjack.deal", classic=3),
)


def check_game(game: object) -> str:
    name = game.strip().lower() if isinstance(game, str) else None
    if name not in ("simple", "classic"):
        raise SettingError(f"The assignment's game is simple or classic, not {quoted(game)}.")
    return name


def steps_of(game: str) -> list[Step]:
    return [step for step in _STEPS if getattr(step, game)]


def points_of(game: str) -> dict[str, int]:
    """Each check's points, in order. They add up to 100, with the few for a file that loads."""
    points = {step.key: getattr(step, game) for step in steps_of(game)}
    return {LOADS: 100 - sum(points.values())} | points
