"""Sitting out, and the coach on a bet. The solver is loaded only when it is first asked."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from upcard.errors import IllegalActionError
from upcard.game.bets import check_bets, check_covered
from upcard.game.rules import Rules
from upcard.game.view import Frame
from upcard.learning.bets import BetJudgement, BetSpot, judge_bet, placed_in
from upcard.player.player import Player
from upcard.reading.answers import says_hands
from upcard.room.session import Session
from upcard.steps import Steps
from upcard.storage.store import Store
from upcard.text.bet_advice import BetAdvice, bet_hint, bet_verdict

if TYPE_CHECKING:
    from upcard.player.playbook import Playbook


class BetCoach(NamedTuple):
    """The coach for one bet. It holds no session, so it can think while play goes on."""

    spot: BetSpot
    player: Player
    placed: tuple[int, ...] | None  # None until there is a bet to judge. Nothing sits out.
    hides_count: bool
    store: Store

    @classmethod
    def before_deal(cls, session: Session, bets: Sequence[int] | None = None) -> "BetCoach":
        """A bet that the table would refuse is refused here too, and not argued with."""
        if not (session.bet_choices.is_judged and session.table.is_over and session.takes_bets):
            raise IllegalActionError("There is no bet to judge: that takes a count and a spread.")
        view, seating = session.table.view, session.table.seating
        if bets:
            check_bets(bets, session.seating_for(bets).seats)
        check_covered(sum(map(seating.limits.check, bets or ())), view.bankroll)
        spot = BetSpot(view, seating.limits, seating.seats, seating.computers)
        placed = None if bets is None else tuple(bets)
        return cls(spot, session.player, placed, session.purse.quiz, session.store)

    @classmethod
    def after_deal(cls, session: Session) -> "BetCoach | None":
        record = session.table.record()
        if record is None or not (session.table.player.spread and session.rules.has_chips):
            return None
        spot, placed = BetSpot.of(record), placed_in(record)
        return cls(spot, session.table.player, placed, session.purse.quiz, session.store)

    def hint(self) -> Steps[BetAdvice]:
        return bet_hint((yield from self._judge()), self.hides_count)

    def verdict(self) -> Steps[BetAdvice]:
        return bet_verdict((yield from self._judge()), self.hides_count)

    def warning(self) -> Steps[BetAdvice | None]:
        verdict = yield from self.verdict()
        return verdict if verdict.is_wrong else None

    def _judge(self) -> Steps[BetJudgement]:
        from upcard.learning.judge import chart_return, count_gain
        from upcard.solver.indices import index_steps

        view, player = self.spot.view, self.player
        if player.system:
            yield from index_steps(view.rules, player.system, self.store, player.rounding)
        book = yield from stand_in(view.rules, player, self.store)
        edge = chart_return(view.rules, player.chart) + count_gain(view, player)
        return judge_bet(book, self.spot, self.placed, edge)


def read_placed(session: Session, text: str) -> list[int]:
    """A bet for each hand, from `10`, `10/25` or `2x8`. `out` places none."""
    if text.strip().lower() == "out":
        return []
    fields = text.split("/")
    bets = session.read_bets(fields) or session.bets
    is_for_every_seat = len(fields) == 1 and not says_hands(text)
    return bets[:1] * session.table.seating.seats if is_for_every_seat else bets


def sit_out(session: Session) -> Steps[list[Frame]]:
    return session.sit_out((yield from stand_in(session.rules, session.player, session.store)))


def stand_in(rules: Rules, player: Player, store: Store) -> Steps["Playbook"]:
    """Someone who plays as this player should, to take the seat in a round that is sat out."""
    from upcard.solver.playbooks import playbook_steps

    return playbook_steps(rules, player, store)
