"""The people at a shared table: their names, their scores, and who wins a match."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import count

from upcard.errors import SettingError
from upcard.game.rules import Rules
from upcard.room.purse import Coaching

MAX_NAME = 16
_JOINERS = "\u200c\u200d"  # Unseen, but Persian and some emoji are spelt with them.
_TAKEN = ("You", "Dealer", *(f"Computer {n}" for n in range(1, 7)))


@dataclass
class Score:
    """Amounts are chips, or bets at a house game."""

    rounds: int = 0
    rounds_away: int = 0  # Those of them in which the table stood for the player.
    wagered: int = 0  # First bets, in the rounds that they played out.
    net: Fraction = Fraction(0)
    mistakes: int = 0
    cost: float = 0.0
    tally: dict[str, int] = field(default_factory=dict)  # Rounds, by their winner.

    @property
    def cost_share(self) -> float:
        """Skill goes by this, so that small bets do not pass for good play."""
        return round(self.cost / self.wagered, 9) if self.wagered else 0.0


@dataclass
class Guest:
    number: int  # Also the sitting in their records.
    key: str  # Their phone's secret.
    name: str
    chips: Fraction  # Between rounds.
    is_here: bool = True  # Or else the host has removed them, or the evening is long over.
    wants_seat: bool = True
    sits_out: bool = False  # Nobody waits for them, and their hands stand.
    is_ready: bool = False  # Their bet is down for the next round.
    bet: int = 0  # That bet, or else the last one.
    side_stakes: list[int] = field(default_factory=list)  # One for each side bet on offer.
    coaching: Coaching = Coaching.OFF
    slips: list[float] = field(default_factory=list)  # What this round's mistakes cost.
    was_away: bool = False  # The table has moved for them in this round.
    scores: dict[str, Score] = field(default_factory=dict)

    def score_at(self, rules: Rules) -> Score:
        """Chips go from table to table. Each house game has a tally of its own."""
        return self.scores.setdefault("chips" if rules.has_chips else str(rules), Score())


@dataclass
class Match:
    rounds: int
    allows_hints: bool = False
    played: int = 0
    is_over: bool = False
    is_news: bool = False  # It is over, and no round has been dealt since.
    most_won: list[str] = field(default_factory=list)  # The winners' names, once it is over.
    best_played: list[str] = field(default_factory=list)

    def end(self, scores: dict[str, Score]) -> None:
        """Sitting out makes no mistakes, so best play takes at least half of the rounds."""
        nets = {name: it.net for name, it in scores.items() if it.rounds}
        shares = {
            name: it.cost_share
            for name, it in scores.items()
            if name in nets and 2 * (it.rounds - it.rounds_away) >= self.played
        }
        self.most_won = [name for name in nets if nets[name] == max(nets.values())]
        self.best_played = [name for name in shares if shares[name] == min(shares.values())]
        self.is_over = self.is_news = True


def name_for(typed: str, others: Iterable[str]) -> str:
    """The name as it is shown. A second Ann is `Ann 2`."""
    seen = (it for it in typed if it.isprintable() or it.isspace() or it in _JOINERS)
    name = unicodedata.normalize("NFC", " ".join("".join(seen).split()))
    if not any(unicodedata.category(it)[0] in "LNS" for it in _likeness(name)):
        raise SettingError("Type your name first.")
    if len(name) > MAX_NAME:
        raise SettingError(f"A name has at most {MAX_NAME} letters. Try a shorter one.")
    taken = set(map(_likeness, (*others, *_TAKEN)))
    names = (name if n == 1 else f"{name} {n}" for n in count(1))
    return next(it for it in names if _likeness(it) not in taken)


def _likeness(name: str) -> str:
    plain = unicodedata.normalize("NFKC", name).casefold()
    return "".join(it for it in plain if it not in f" {_JOINERS}")
