"""A result taken apart: the house edge, the mistakes, the count, bets, side bets, and luck."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from upcard.game.side_bets import SideWager
from upcard.solver.side_bets import SideBetOdds

MAX_POINTS = 400


@dataclass
class NetLedger:
    """Rounds whose amounts are in one unit. Its size does not grow with their number."""

    rounds: int = 0
    wagered: int = 0  # First bets.
    net: Fraction = Fraction(0)
    house_edge: float = 0.0  # What basic strategy expects from those bets.
    count_worth: float | None = None  # None: no round was counted.
    cost: float = 0.0
    luck_squared: float = 0.0
    bets_squared: int = 0
    path: list[list[float]] = field(default_factory=list)  # Rounds, net, expected, luck's range.
    step: int = 1  # Rounds between two points of the path.
    side_wagered: int = 0
    side_edge: float = 0.0  # What side bets expect from a full shoe,
    side_variance: float = 0.0
    side_net: float = 0.0  # and what they came to, which is part of `net`.
    beyond_spread: int = 0  # Of `wagered`, less what was held back. The edge and the count
    bet_worth: float = 0.0  # leave those chips out, and this is what they expect.

    @property
    def expected(self) -> float:
        by_the_book = self.house_edge + (self.count_worth or 0.0)
        return by_the_book - self.cost + self.bet_worth + self.side_edge

    @property
    def luck(self) -> float:
        return float(self.net) - self.expected

    @property
    def luck_range(self) -> float:
        """Two standard deviations. A few quiet rounds understate them, so the bets set a floor."""
        return 2 * float(max(self.luck_squared, self.bets_squared + self.side_variance) ** 0.5)

    @property
    def point(self) -> list[float]:
        return [self.rounds, float(self.net), round(self.expected, 2), round(self.luck_range, 2)]

    def add(
        self,
        bets: list[int],
        net: Fraction,
        cost: float,
        basic: float,
        gain: float | None,
        side_bets: Sequence[tuple[SideWager, SideBetOdds]] = (),
        beyond_spread: int = 0,
    ) -> None:
        """One round. `basic` is basic strategy's return, and `gain` what a count adds to it."""
        bet = sum(bets)
        self.rounds += 1
        self.wagered += bet
        self.net += net
        self.cost += cost
        self.beyond_spread += beyond_spread
        self.bet_worth += beyond_spread * (basic + (gain or 0.0))
        self.house_edge += (bet - beyond_spread) * basic
        if gain is not None:
            self.count_worth = (self.count_worth or 0.0) + (bet - beyond_spread) * gain
        expected = bet * (basic + (gain or 0.0)) - cost
        for wager, odds in side_bets:
            self.side_wagered += wager.stake
            self.side_edge += wager.stake * odds.ev
            self.side_variance += (wager.stake * odds.sd) ** 2
            self.side_net += float(wager.net)
            expected += wager.stake * odds.ev
        self.luck_squared += (float(net) - expected) ** 2
        self.bets_squared += sum([each**2 for each in bets])
        if self.rounds % self.step == 0:
            self.path.append(self.point)
            if len(self.path) == MAX_POINTS:
                self.path, self.step = self.path[1::2], 2 * self.step
