"""What a round is worth before it is dealt, for each chip of the first bet."""

from functools import lru_cache

from upcard.game.rules import Rules
from upcard.game.view import View
from upcard.player.chart import Chart
from upcard.player.player import Player
from upcard.solver.basic import basic_return
from upcard.solver.charts import chart_value
from upcard.solver.kept_indices import kept_indices


@lru_cache(maxsize=256)
def chart_return(rules: Rules, chart: Chart | None) -> float:
    """Off the top. Without a chart, basic strategy's."""
    return chart_value(chart, rules) if chart else basic_return(rules)


def count_gain(view: View, player: Player) -> float:
    """What a typical shoe at this count adds to that."""
    rules, system = view.rules, player.system
    if system is None:
        return 0.0
    unseen = max(1, rules.shoe_size - (0 if view.shuffle_due else len(view.shown)))
    # Not rounded as the player does it: a floor would take half a count off every bet.
    exact = system.exact_true_count(rules, player.count(view).running, unseen)
    return kept_indices(rules, system, player.rounding).gain_at(exact)
