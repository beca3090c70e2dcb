"""What the drill of bets asks: counts near the steps of the player's spread."""

from random import Random
from typing import NamedTuple

from upcard.errors import SettingError
from upcard.learning.questions import unseen_to_ask
from upcard.player.playbook import Playbook
from upcard.player.spread import Bet, Spread


class BetQuestion(NamedTuple):
    running: int
    unseen: int | None  # An unbalanced count has no need of it.
    at_count: int
    spread: Spread

    @property
    def answer(self) -> Bet:
        return self.spread.at(self.at_count)


def ask_bet(book: Playbook, rng: Random) -> BetQuestion:
    rules, player, spread = book.rules, book.player, book.spread
    if spread is None or spread.is_flat:
        raise SettingError("A flat bet has nothing to drill. Give a spread such as 10-80.")
    step = rng.choice([counts.start for counts, _ in spread.steps()[1:]])
    near = rng.uniform(step - 2, step + 2)
    if player.system and not player.system.is_balanced:
        return BetQuestion(round(near), None, round(near), spread)
    unseen = unseen_to_ask(rules, player.deck_estimate, rng)
    running = round(near * unseen / 52)
    return BetQuestion(running, unseen, player.count_for(running, unseen), spread)
