"""Who sits at the table, and how each of them plays."""

from dataclasses import replace

from upcard.player.spread import TRUE_COUNTS
from upcard.simulator.arrays import Game, Style
from upcard.simulator.settings import Settings
from upcard.solver.basic import basic_strategy
from upcard.solver.playbooks import playbook, playbook_steps
from upcard.steps import Steps
from upcard.storage.store import Store


def worked_out(settings: Settings, store: Store) -> Steps[Settings]:
    """Solve the player's indices, and with them where a plain range of bets climbs."""
    book = yield from playbook_steps(settings.rules, settings.player, store)
    return replace(settings, spread=book.spread or settings.spread)


def game_of(settings: Settings) -> Game:
    rules, book = settings.rules, playbook(settings.rules, settings.player)
    return Game(
        rules,
        [Style(book.chart_at(count), book.insures(count)) for count in TRUE_COUNTS],
        [basic_strategy(rules) for _ in range(settings.others)],
        settings.player,
        settings.spread.hands,
        settings.wonging,
    )
