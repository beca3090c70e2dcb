"""A player's bankroll and pace."""

from collections.abc import Sequence
from dataclasses import dataclass

from upcard.checks import Amount, positive_number, read_chips, read_share
from upcard.errors import BetError, SettingError
from upcard.game.bets import MAX_BANKROLL, NO_LIMITS, Limits
from upcard.reading.tables import read_limits
from upcard.simulator.settings import Settings
from upcard.words import quoted

MAX_PACE, MAX_HOURS = 10_000, 1_000_000
USUAL_KELLY, MAX_KELLY = 0.5, 2  # At twice Kelly's bets, a bankroll no longer grows.
_KELLY_WORDS = {"full": 1, "half": 0.5, "third": 1 / 3, "quarter": 0.25}
_KELLY_WORDS |= {f"1/{parts}": 1 / parts for parts in range(1, 11)}


@dataclass(frozen=True, init=False)
class Money:
    """What turns a result into wins an hour and risks. The bankroll is in chips, like the bets."""

    bankroll: float | None
    rounds_per_hour: float
    hours: float  # A trip's.
    risk: float  # The lifetime risk of ruin for which to find the bankroll.
    kelly: float | None  # The share of Kelly's bets to suggest. None: the usual.
    limits: Limits | None  # The table's, for those bets. None: from the base bet up.

    def __init__(
        self,
        bankroll: Amount | None = None,
        rounds_per_hour: Amount = 100,
        hours: Amount = 20,
        risk: Amount = 0.05,
        kelly: Amount | None = None,
        limits: str | Sequence[int] | None = None,
    ) -> None:
        """Each may be text: `Money("10,000", risk="1%")`."""
        chips = None if bankroll is None else read_chips(bankroll)
        if bankroll is not None and (chips is None or not 0 < float(chips) <= MAX_BANKROLL):
            raise BetError(
                f"A bankroll is a number of chips above 0 and up to {MAX_BANKROLL:,}, "
                f"not {quoted(bankroll)}."
            )
        table = NO_LIMITS if limits is None else read_limits(limits)
        checked = {
            "bankroll": None if chips is None else float(chips),
            "rounds_per_hour": positive_number(rounds_per_hour, "Rounds an hour", MAX_PACE),
            "hours": positive_number(hours, "A trip's hours", MAX_HOURS),
            "risk": _risk(risk),
            "kelly": None if kelly is None else _kelly(kelly),
            "limits": None if table == NO_LIMITS else table,
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)
        if self.bankroll is None and (self.kelly or self.limits):
            raise SettingError("Kelly bets and their limits need a bankroll: give one too.")

    def check_for(self, settings: Settings) -> None:
        """Better to hear of this before a long run than after it."""
        if settings.count is None and (self.kelly or self.limits):
            raise SettingError("Kelly bets and their limits need a count: name one, such as hi-lo.")

    @property
    def trip_rounds(self) -> int:
        return max(round(self.hours * self.rounds_per_hour), 1)


def money_or_usual(money: object) -> Money:
    if not isinstance(money, Money | None):
        raise SettingError(f"Give the bankroll as Money(10_000), not as {quoted(money)}.")
    return money or Money()


def _kelly(value: object) -> float:
    share = _KELLY_WORDS.get(str(value).strip().lower()) or read_share(value)
    if share is None or not 0 < share <= MAX_KELLY:
        raise SettingError(
            f"A share of Kelly is above 0 and up to {MAX_KELLY}, such as 0.5, not {quoted(value)}."
        )
    return share


def _risk(value: object) -> float:
    share = read_share(value)
    if share is None or not 0 < share < 1:
        raise SettingError(
            f"A risk of ruin is between 0% and 100%, written as 5% or 0.05, not {quoted(value)}."
        )
    return share
