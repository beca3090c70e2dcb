"""From settings to a result."""

import threading
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from os import PathLike

from upcard.checks import Amount
from upcard.errors import SimulationError
from upcard.game.rules import Rules
from upcard.player.chart import Chart
from upcard.player.counting import CountingSystem
from upcard.player.spread import Spread
from upcard.reading.players import read_player
from upcard.simulator.result import BrokenOffError, Result
from upcard.simulator.settings import Settings, check
from upcard.storage.folder import data_folder
from upcard.storage.store import Store


def simulate(
    rules: Rules | str = "casino",
    *,
    rounds: Amount | None = None,
    within: Amount | None = None,
    seed: int | None = None,
    workers: int | None = None,
    chart: Chart | None = None,
    count: CountingSystem | str | None = None,
    spread: Spread | str | int | None = None,
    others: int = 0,
    indices: bool = True,
    plays: str | int | PathLike[str] | None = None,
    start: int | None = None,
    deck_estimate: str | None = None,
    rounding: str | None = None,
    enter: int | None = None,
    leave: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[float], None] | None = None,
    stop: threading.Event | None = None,
    so_far: Callable[[Result], None] | None = None,
) -> Result:
    """Play real shoes, in the last seat after `others` players.

    Give either so many `rounds`, or the standard error to get `within`, such as "0.002%".
    `progress` is told the share that is done and `so_far` the result until then, in the calling
    thread. Once `stop` is set, that result is the answer. Other threads keep running meanwhile.
    """
    from upcard.solver.playbooks import checked_file

    store = Store(data_folder(), saves=False)
    player = read_player(
        count,
        start=start,
        indices=plays,
        deck_estimate=deck_estimate,
        rounding=rounding,
        spread=spread,
        chart=chart,
        read_list=partial(checked_file, rules, store),
    )
    settings = check(
        rules,
        player,
        rounds=rounds,
        within=within,
        seed=seed,
        workers=workers,
        others=others,
        indices=indices,
        enter=enter,
        leave=leave,
        scheduler=scheduler,
    )

    def go_on(done: float) -> bool:
        if progress:
            progress(done)
        return not (stop and stop.is_set())

    return play(settings, store, go_on, so_far)


def play(
    settings: Settings,
    store: Store,
    go_on: Callable[[float], bool],
    so_far: Callable[[Result], None] | None = None,
) -> Result:
    """`simulate`, for checked settings. `go_on` is told the share that is done, and may refuse."""
    from upcard.simulator.chunks import cut_up, without_end
    from upcard.simulator.players import game_of, worked_out
    from upcard.simulator.tally import Ledger

    within, done = settings.within, 0.0
    ledger = Ledger((lambda tally: Result.of(settings, tally).stderr <= within) if within else None)

    def watch(rounds: int) -> bool:
        nonlocal done
        done = max(done, rounds / settings.rounds)
        if ledger.tally and (so_far or within):
            result = Result.of(settings, ledger.tally)
            if within:  # The error falls with the root of the rounds.
                done = max(done, (within / max(result.stderr, within)) ** 2)
            if so_far:
                so_far(result)
        return go_on(done)

    preparing = worked_out(settings, store)
    try:
        while watch(0):
            next(preparing)
        return Result(settings, {}, 0.0)
    except StopIteration as ready:
        settings = ready.value

    game = game_of(settings)
    chunks = without_end(settings.seed) if within else cut_up(settings.rounds, settings.seed)
    failure = ""
    if settings.scheduler is None:
        from upcard.simulator.threads import play_on_threads

        seconds = play_on_threads(game, chunks, settings.workers or 1, watch, ledger)
    else:
        from upcard.simulator.cluster import play_on_cluster

        gathered = play_on_cluster(game, chunks, settings.scheduler, watch, ledger)
        seconds, failure = gathered.seconds, gathered.failure
    result = replace(
        Result.of(settings, ledger.tally), seconds=seconds, has_enough=ledger.has_enough
    )
    if failure:
        raise BrokenOffError(failure, result) if result.rounds else SimulationError(failure)
    return result
