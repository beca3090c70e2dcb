"""Side bets and limits in words: on offer, on the felt, and priced."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from upcard.game.bets import MAX_BET, NO_LIMITS, Limits
from upcard.game.seat import winner_of
from upcard.game.side_bets import SideWager
from upcard.words import chips, number, percent

if TYPE_CHECKING:
    from upcard.solver.side_bets import LineOdds, SideBetOdds

ROUNDS = 100  # Over which a side bet's spread of results is told.


class Circle(NamedTuple):
    """One seat's side bet, as the felt shows it."""

    title: str
    short: str
    amount: str  # The stake, and once it is settled the net.
    winner: str  # Empty until then.
    words: str


class LineRow(NamedTuple):
    name: str
    pays: str
    chance: str
    how_often: str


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
    if wager.lines:
        words += f" ({bet.name_of(wager.lines).lower()})"
    return Circle(bet.title, bet.short, chips(wager.net, signed=True), winner_of(wager.net), words)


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


def row_of(line: "LineOdds") -> LineRow:
    if not line.chance:
        return LineRow(line.name, f"{chips(line.pays)} to 1", "0%", "never")
    once_in = number(1 / line.chance, 1 if line.chance > 0.01 else 0)
    return LineRow(
        line.name, f"{chips(line.pays)} to 1", percent(line.chance, 4), f"1 in {once_in}"
    )


def edge_text(ev: float) -> str:
    return f"Your edge: {percent(ev)}" if ev > 0 else f"House edge: {percent(-ev)}"


def per_hundred(ev: float) -> str:
    """`loses 6.11 chips`, of each 100 that are bet."""
    return f"{'wins' if ev > 0 else 'loses'} {number(abs(100 * ev), 2)} chips"


def cost_text(ev: float, main_ev: float) -> str:
    """Beside the main bet, played by basic strategy from a full shoe."""
    words = (
        f"On average it {per_hundred(ev)} for each 100 staked. The main bet, by basic strategy "
        f"from a full shoe, {per_hundred(main_ev)}"
    )
    if main_ev < -0.0005 and ev < 2 * main_ev:
        return f"{words}, so this costs {number(ev / main_ev)} times as much."
    return f"{words}."


def spread_text(odds: "SideBetOdds") -> str:
    wins = sum(line.chance for line in odds.lines if line.pays)
    return (
        f"It wins in {percent(wins, 1)} of rounds. Its standard deviation is "
        f"{number(odds.sd, 2)} stakes a round: {ROUNDS} such bets of 1 chip come to "
        f"{number(ROUNDS * odds.ev, signed=True)} on average, give or take "
        f"{number(ROUNDS**0.5 * odds.sd)}."
    )
