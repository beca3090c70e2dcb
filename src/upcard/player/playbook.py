"""A player's strategy, worked out for one table."""

from dataclasses import dataclass

from upcard.game.actions import Action
from upcard.game.round import Phase
from upcard.game.rules import Rules
from upcard.game.view import View
from upcard.player.chart import Chart
from upcard.player.indices import IndexPlay, Indices, place_in
from upcard.player.player import Player
from upcard.player.spread import Spread


@dataclass(frozen=True)
class Playbook:
    """Called with a view, it is a bot that plays as this player should."""

    rules: Rules
    player: Player
    chart: Chart  # The player's own, or basic strategy.
    plays: tuple[IndexPlay, ...]  # Those that this player knows.
    insurance: int | None  # Insure at or above this count. None: never.
    counts: range  # Beyond this range, a count is played as the nearest one in it.
    charts: tuple[Chart, ...]  # One for each count: the chart with the plays applied.
    spread: Spread | None
    solved: Indices | None  # Every play of the system, if this strategy needed any computed.

    def chart_at(self, count: int) -> Chart:
        return self.charts[place_in(self.counts, count)]

    def insures(self, count: int) -> bool:
        return self.insurance is not None and count >= self.insurance

    def play_at(self, count: int, view: View) -> Action:
        if view.phase is Phase.INSURANCE:
            insure = self.insures(count) and Action.INSURE in view.legal_actions
            return Action.INSURE if insure else Action.DECLINE
        return self.chart_at(count)(view)

    def __call__(self, view: View) -> Action:
        return self.play_at(self.player.count(view).value, view)
