"""Index plays, computed only if neither memory nor the store has them."""

from collections import OrderedDict

from upcard.game.rules import Rules, without_cut_card
from upcard.player.counting import CountingSystem, Rounding
from upcard.player.indices import Indices
from upcard.solver.index_solver import solve_indices
from upcard.steps import Steps, finish
from upcard.storage.store import Store

MOST_IN_MEMORY = 16

_in_memory: OrderedDict[tuple[Rules, CountingSystem, Rounding], Indices] = OrderedDict()


def index_steps(
    rules: Rules, system: CountingSystem, store: Store, rounding: Rounding = Rounding.FLOOR
) -> Steps[Indices]:
    """Indices that are kept take no step."""
    system.check_table(rules)
    # An unbalanced count's indices are those for half-way to the cut card.
    table = without_cut_card(rules) if system.is_balanced else rules
    key = table, system, rounding
    indices = _in_memory.get(key) or store.load_indices(*key)
    if indices is None:
        indices = yield from solve_indices(*key)
    _in_memory[key] = indices
    if len(_in_memory) > MOST_IN_MEMORY:
        _in_memory.popitem(last=False)
    store.save_indices(table, indices)
    return indices


def kept_indices(
    rules: Rules | str, system: CountingSystem | str, rounding: Rounding = Rounding.FLOOR
) -> Indices:
    """At once, and with no file."""
    return finish(index_steps(Rules.parse(rules), CountingSystem.parse(system), Store(), rounding))
