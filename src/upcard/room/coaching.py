"""The coach, as a table shows it. The solver is loaded only when it is first asked."""

from typing import TYPE_CHECKING, NamedTuple

from upcard.errors import IllegalActionError
from upcard.game.actions import Action
from upcard.game.rules import Rules
from upcard.game.view import View
from upcard.player.counting import count_text
from upcard.player.player import Player
from upcard.reading.answers import read_count
from upcard.room.purse import Coaching
from upcard.room.session import Session
from upcard.steps import Steps
from upcard.storage.store import Store
from upcard.text import advice
from upcard.text.advice import Bar, Feedback, action_bars, dealer_bars, mark_quiz
from upcard.text.scene import choices_of

if TYPE_CHECKING:
    from upcard.learning.judge import Judgement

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


def prepare(store: Store, rules: Rules, player: Player) -> Steps[None]:
    """Solve a table ahead of the first question."""
    from upcard.solver.playbooks import playbook_steps

    yield from playbook_steps(rules, player, store)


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
