"""Working out a player's strategy for a table. Indices are solved only where it needs them."""

from functools import lru_cache

from upcard.game.rules import Rules
from upcard.player.indices import IndexList, Indices
from upcard.player.playbook import Playbook
from upcard.player.player import NamedPlays, Player
from upcard.player.plays import charts_with, chosen, laid_over
from upcard.player.spread import BY_TRUE_COUNT
from upcard.reading.spreads import parse_spread
from upcard.solver.basic import basic_strategy
from upcard.solver.kept_indices import index_steps
from upcard.steps import Steps, finish
from upcard.storage.store import Store


def playbook_steps(rules: Rules, player: Player, store: Store) -> Steps[Playbook]:
    if system := player.system:
        system.check_table(rules)
        computed = not (player.plays is NamedPlays.NONE or isinstance(player.plays, IndexList))
        if computed or (player.spread and not system.is_balanced):
            solved = yield from index_steps(rules, system, store, player.rounding)
            return _playbook(rules, player, solved)
    return _playbook(rules, player, None)


def playbook(rules: Rules, player: Player) -> Playbook:
    """At once, and with no file."""
    return finish(playbook_steps(rules, player, Store()))


@lru_cache(maxsize=16)
def _playbook(rules: Rules, player: Player, solved: Indices | None) -> Playbook:
    basic = basic_strategy(rules)
    chart, which = player.chart or basic, player.plays
    if solved is None or isinstance(which, IndexList):
        known = which if isinstance(which, IndexList) else IndexList()
        counts, charts = charts_with(rules, chart, known.plays)
    else:
        known = chosen(solved, which)
        if known.plays == solved.plays:
            counts, charts = solved.counts, solved.charts
        else:
            counts, charts = charts_with(rules, basic, known.plays)
        charts = laid_over(chart, basic, charts)
    climb = solved.climb if solved else BY_TRUE_COUNT
    spread = None if player.spread is None else parse_spread(player.spread, climb)
    return Playbook(rules, player, chart, *known, counts, charts, spread, solved)
