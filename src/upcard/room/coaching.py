"""The coach at a table, on plays, bets and the count. The solver is loaded when first asked."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from upcard.errors import IllegalActionError
from upcard.game.actions import Action
from upcard.game.bets import check_bets, check_covered
from upcard.game.rules import Rules
from upcard.game.view import Frame, View
from upcard.learning.bets import BetJudgement, BetSpot, judge_bet, placed_in
from upcard.player.counting import count_text
from upcard.player.player import Player
from upcard.reading.answers import read_count, says_hands
from upcard.room.purse import Coaching
from upcard.room.session import Session
from upcard.steps import Steps
from upcard.storage.store import Store
from upcard.text import advice
from upcard.text.advice import Bar, Feedback, action_bars, dealer_bars, mark_quiz
from upcard.text.bet_advice import BetAdvice, bet_hint, bet_verdict
from upcard.text.scene import choices_of

if TYPE_CHECKING:
    from upcard.learning.judge import Judgement
    from upcard.player.playbook import Playbook

APPROXIMATE = "Approximate: the shoe could run out, so the discards are counted in."


class OddsPanel(NamedTuple):
    actions: list[Bar]
    dealer: list[Bar]
    note: str


class Coach(NamedTuple):
    """The coach for one decision. It holds no session, so it can think while play goes on."""

    view: View
    mode: Coaching
    player: Player  # As it was at the deal.
    hides_count: bool
    store: Store

    @classmethod
    def at(cls, session: Session, view: View | None = None) -> "Coach":
        player, purse = session.table.player, session.purse
        return cls(view or session.table.view, purse.coaching, player, purse.quiz, session.store)

    def hint(self) -> Steps[advice.Advice]:
        return advice.hint((yield from self._judge(None)), self.hides_count)

    def verdict(self, action: Action) -> Steps[advice.Advice]:
        return advice.verdict((yield from self._judge(action)), self.hides_count)

    def warning(self, action: Action) -> Steps[advice.Advice | None]:
        """The reason to think again, if the player wants to hear one and there is one."""
        if not (self.mode.warns and action in self.view.legal_actions):
            return None
        verdict = yield from self.verdict(action)
        return verdict if verdict.cost else None

    def _judge(self, action: Action | None) -> Steps["Judgement"]:
        from upcard.learning.judge import judge

        yield from prepare(self.store, self.view.rules, self.player)
        return judge(self.view, action, self.player)


def prepare(store: Store, rules: Rules, player: Player) -> Steps["Playbook"]:
    """Solve a table ahead of the first question. The result also plays a round that is sat out."""
    from upcard.solver.playbooks import playbook_steps

    return playbook_steps(rules, player, store)


def odds_panel(view: View) -> OddsPanel:
    from upcard.learning.judge import in_this_shoe

    values = in_this_shoe(view)
    labels = {choice.action: choice.label for choice in choices_of(view)}
    return OddsPanel(
        action_bars({labels[action]: value for action, value in values.actions.items()}),
        dealer_bars(values.dealer),
        APPROXIMATE if values.approximate else "",
    )


def count_line(session: Session, view: View) -> str:
    """`Running +3 · true +1`, unless the count is off or hidden."""
    if session.system is None or session.purse.quiz:
        return ""
    running, true = session.player.count(view)
    line = f"Running {count_text(running)}"
    return f"{line} · true {count_text(true)}" if session.system.is_balanced else line


def answer_quiz(session: Session, text: str) -> Feedback | None:
    """No answer skips the question."""
    if not (session.quiz_due and session.system):
        raise IllegalActionError("There is no question to answer.")
    running, value = session.player.count(session.table.view)
    true = value if session.system.is_balanced else None
    feedback = mark_quiz(read_count(text) == running, running, true) if text.strip() else None
    session.end_quiz()
    return feedback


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
        book = yield from prepare(self.store, view.rules, player)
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
    return session.sit_out((yield from prepare(session.store, session.rules, session.player)))
