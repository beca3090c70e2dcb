"""`compare`, for a program. It is apart from the work so that importing it loads no NumPy."""

from collections.abc import Callable, Sequence
from functools import partial
from os import PathLike

from upcard.checks import Amount
from upcard.game.rules import Rules
from upcard.player.counting import CountingSystem
from upcard.player.spread import Spread
from upcard.reading.players import read_player
from upcard.simulator.comparison import Comparison
from upcard.simulator.money import Money
from upcard.steps import finish
from upcard.storage.folder import data_folder
from upcard.storage.store import Store


def compare(
    tables: Sequence[Rules | str],
    *,
    bet: Amount | None = None,
    count: CountingSystem | str | None = None,
    spread: Spread | str | int | None = None,
    plays: str | int | PathLike[str] | None = None,
    start: int | None = None,
    deck_estimate: str | None = None,
    rounding: str | None = None,
    enter: int | None = None,
    leave: int | None = None,
    money: Money | None = None,
    rounds: Amount | None = None,
    within: Amount | None = None,
    seed: int = 0,
    progress: Callable[[float], None] | None = None,
) -> Comparison:
    """Put tables side by side: `compare(["strip", "2D H17"]).best.rules`.

    Without Numba the exact figures are there, and `missing` says what the rest needs.
    """
    from upcard.simulator.comparing import comparison_steps, read_tables
    from upcard.solver.playbooks import checked_file

    store = Store(data_folder(), saves=False)
    strategy = read_player(
        count,
        start=start,
        indices=plays,
        deck_estimate=deck_estimate,
        rounding=rounding,
        spread=spread,
        read_list=partial(checked_file, read_tables(tables)[0], store),
    )
    steps = comparison_steps(
        tables,
        store,
        strategy,
        bet=bet,
        enter=enter,
        leave=leave,
        money=money,
        rounds=rounds,
        within=within,
        seed=seed,
    )
    return finish(steps, progress)
