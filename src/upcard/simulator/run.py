"""From settings to a result, a step at a time in the caller's thread."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from time import perf_counter

from upcard.player.spread import TRUE_COUNTS
from upcard.simulator.arrays import Game, Style, build_arrays
from upcard.simulator.chunks import Chunk, TableBatch, cut_up, spells, without_end
from upcard.simulator.result import Result
from upcard.simulator.script import ScriptBatch
from upcard.simulator.settings import IN_A_BROWSER, Settings
from upcard.simulator.tally import Ledger
from upcard.solver.basic import basic_strategy
from upcard.solver.playbooks import playbook, playbook_steps
from upcard.steps import Steps
from upcard.storage.store import Store


def worked_out(settings: Settings, store: Store) -> Steps[Settings]:
    """Solve the player's indices, and with them where a plain range of bets climbs."""
    book = yield from playbook_steps(settings.rules, settings.player, store)
    return replace(settings, wanted=book.spread or settings.wanted)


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


def chunks_of(settings: Settings) -> Iterator[Chunk]:
    seed = settings.seed
    return without_end(seed) if settings.within else cut_up(settings.rounds, seed)


def ledger_for(settings: Settings) -> Ledger:
    if not (settings.within or settings.is_open):
        return Ledger(None)
    return Ledger(lambda tally: Result.of(settings, tally).progress >= 1)


def play_in_steps(
    settings: Settings,
    store: Store,
    so_far: Callable[[Result], None] = lambda result: None,
    should_stop: Callable[[], bool] = lambda: False,
) -> Steps[Result]:
    """`so_far` is told the result after each chunk. A run that is stopped gives what it has."""
    preparing = worked_out(settings, store)
    try:
        while not should_stop():
            next(preparing)
            yield 0
        return Result(settings, {}, 0.0)
    except StopIteration as ready:
        settings = ready.value
    arrays, ledger = build_arrays(game_of(settings)), ledger_for(settings)
    played, done, seconds = 0, 0.0, 0.0
    for chunk in chunks_of(settings):
        batch = (ScriptBatch if IN_A_BROWSER else TableBatch)(arrays, chunk)
        for rounds in spells(chunk):
            left = rounds
            while left and not should_stop():
                yield max(done, played / settings.rounds)
                start, asked = perf_counter(), left
                left = batch.play(asked)
                seconds += perf_counter() - start
                played += asked - left
        ledger.add(chunk.number, batch.close())
        result = replace(Result.of(settings, ledger.tally), seconds=seconds)
        if ledger.has_enough or should_stop():
            break
        done = max(done, result.progress)
        so_far(result)
    return replace(result, has_enough=ledger.has_enough)
