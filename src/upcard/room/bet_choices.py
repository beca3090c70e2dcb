"""What a counter may do at the betting circle, besides placing a bet."""

from typing import NamedTuple

from upcard.game.bets import MAX_SEATS
from upcard.player.player import Player
from upcard.reading.spreads import parse_spread
from upcard.room.table import Seating


class BetChoices(NamedTuple):
    may_sit_out: bool = False
    is_judged: bool = False  # By a spread.
    hands: tuple[int, ...] = ()  # Numbers of hands to play, other than one for each seat.


def choices_for(player: Player, seating: Seating) -> BetChoices:
    if not (player.system and seating.rules.has_chips):
        return BetChoices()
    if player.spread is None:
        return BetChoices(may_sit_out=True)
    hands = set(parse_spread(player.spread).hands)
    room = MAX_SEATS - seating.computers
    others = [n for n in sorted(hands) if n != seating.seats and n <= room]
    return BetChoices(True, True, tuple(others) if max(hands) > 1 else ())
