"""A run in the caller's own thread, a step at a time. Its figures are those of `run.play`."""

from dataclasses import replace

from upcard.simulator.arrays import build_arrays
from upcard.simulator.chunks import TableBatch, cut_up, spells, without_end
from upcard.simulator.players import game_of, worked_out
from upcard.simulator.result import Result
from upcard.simulator.settings import Settings
from upcard.simulator.tally import Tally, added
from upcard.steps import Steps
from upcard.storage.store import Store


def play_in_steps(settings: Settings, store: Store) -> Steps[Result]:
    preparing = worked_out(settings, store)
    try:
        while True:
            next(preparing)
            yield 0
    except StopIteration as ready:
        settings = ready.value
    arrays, within, seed = build_arrays(game_of(settings)), settings.within, settings.seed
    tally: Tally = {}
    played, done = 0, 0.0
    for chunk in without_end(seed) if within else cut_up(settings.rounds, seed):
        batch = TableBatch(arrays, chunk)
        for rounds in spells(chunk):
            yield max(done, played / settings.rounds)
            batch.play(rounds)
            played += rounds
        tally = added(tally, batch.close())
        if within:
            result = Result.of(settings, tally)
            if result.stderr <= within:
                return replace(result, has_enough=True)
            done = max(done, (within / result.stderr) ** 2)
    return Result.of(settings, tally)
