"""What the felt says of side bets and limits: the betting circles and the placard."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from upcard.game.bets import MAX_BET, NO_LIMITS, Limits
from upcard.game.seat import winner_of
from upcard.game.side_bets import SideWager
from upcard.words import chips


class Circle(NamedTuple):
    """One seat's side bet, as the felt shows it."""

    title: str
    short: str
    amount: str  # The stake, and once it is settled the net.
    winner: str  # Empty until then.
    words: str
    line: str = ""  # What won: `flush`.


def placard_of(limits: Limits) -> list[str]:
    """`Min 10` and `Max 500`, as far as the table has them."""
    if limits == NO_LIMITS:
        return []
    top = [] if limits.maximum == MAX_BET else [f"Max {chips(limits.maximum)}"]
    return [f"Min {chips(limits.minimum)}", *top]


def circle_of(wager: SideWager) -> Circle:
    bet, stake = wager.offer.bet, chips(wager.stake)
    if wager.lines is None:
        return Circle(bet.title, bet.short, stake, "", f"{bet.title}: {stake} at stake")
    words = f"{bet.title} {_comes_to([wager])}"
    if line := bet.name_of(wager.lines).lower() if wager.lines else "":
        words += f" ({line})"
    net = chips(wager.net, signed=True)
    return Circle(bet.title, bet.short, net, winner_of(wager.net), words, line)


def side_result(wagers: Sequence[SideWager]) -> str:
    """What follows the hands' result: `21+3 wins 25`."""
    titles = {wager.offer.bet.title for wager in wagers}
    if len(titles) == 1:
        return f"{titles.pop()} {_comes_to(wagers)}"
    return f"the side bets {_comes_to(wagers, ending='')}"


def _comes_to(wagers: Sequence[SideWager], ending: str = "s") -> str:
    net = Fraction(sum(wager.net for wager in wagers))
    if net == 0:
        return f"break{ending} even"
    return f"{'win' if net > 0 else 'lose'}{ending} {chips(abs(net))}"
