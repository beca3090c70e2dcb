"""`upcard drill`"""

from contextlib import closing, suppress
from typing import Annotated, Any

from typer import Argument, Option

from upcard.cli.options import (
    CountOption,
    DeckEstimateOption,
    IndicesOption,
    RoundingOption,
    SpreadOption,
    StartOption,
    TableRulesOption,
)
from upcard.cli.output import progress_bar
from upcard.cli.player_options import OwnChartOption, take_changes
from upcard.cli.terminal import drill as terminal
from upcard.cli.terminal.keys import is_interactive
from upcard.errors import SettingError
from upcard.learning.drill_questions import Kind
from upcard.player.counting import USUAL_COUNT
from upcard.reading.tables import read_table
from upcard.room.session import Session
from upcard.steps import finish
from upcard.storage.folder import data_folder
from upcard.storage.retrying import retrying
from upcard.storage.store import Store
from upcard.uses.drill import drill_mistakes, start_drill, table_for
from upcard.words import listing, quoted

MISTAKES = "mistakes"


def command(
    name: Annotated[
        str,
        Argument(
            metavar="[KIND]",
            help="Strategy: all, hard, soft or pairs. Counting: running (the count of a run of "
            "cards), decks (left in the shoe), true (the true count), index (index plays) or "
            "bets (by your spread). Or mistakes: those of your last sitting, each at its table.",
        ),
    ] = Kind.ALL.value,
    rules: TableRulesOption = None,
    charts: OwnChartOption = None,
    count: CountOption = None,
    start: StartOption = None,
    indices: IndicesOption = None,
    deck_estimate: DeckEstimateOption = None,
    rounding: RoundingOption = None,
    spread: SpreadOption = None,
    speed: Annotated[
        float | None,
        Option(metavar="N", help="Cards a second in the running drill: 1 unless you say."),
    ] = None,
    seed: Annotated[
        int | None, Option(metavar="N", help="The same questions on every run. Nothing is saved.")
    ] = None,
    save: Annotated[bool, Option("--save", help="Save progress, even from a pipe.")] = False,
) -> None:
    """Practise strategy, beginning with your own mistakes, or practise counting."""
    name, interactive = name.lower(), is_interactive()
    if name not in (*Kind, MISTAKES):
        raise SettingError(f"The drills are {listing([*Kind, MISTAKES])}, not {quoted(name)}.")
    if name == MISTAKES and rules is not None:
        raise SettingError("Each mistake is asked at its own table, so leave --rules out.")
    kind = Kind.ALL if name == MISTAKES else Kind(name)
    flags: dict[str, Any] = {
        "count": count, "start": start, "indices": indices, "deck_estimate": deck_estimate,
        "rounding": rounding, "spread": spread,
    }  # fmt: skip
    touch_the_count = any(given is not None for given in flags.values())
    if touch_the_count and not kind.is_counting:
        raise SettingError(
            "--count and its flags go with a counting drill: running, decks, true, index or bets."
        )
    if speed is not None and not (kind is Kind.RUNNING and interactive and 0.2 <= speed <= 10):
        raise SettingError("--speed is 0.2 to 10 cards a second, for 'running' in a terminal.")
    if save and seed is not None:
        raise SettingError("A drill with --seed is practice, so --save cannot keep it.")
    chosen = None if rules is None else read_table(rules)
    store = Store(data_folder(), saves=interactive or save)
    with closing(Session(seed=seed, store=store)) as session, retrying(store):
        table, reason = (chosen, "") if chosen else table_for(session.choices.table, kind)
        remark = reason and f"{reason} Choose another with --rules."
        if touch_the_count and count is None and not session.choices.player.system:
            flags["count"] = USUAL_COUNT.name
        choices = take_changes(session.choices, table.rules, charts, **flags)
        player = choices.player_at(table.rules)
        remark = f"{remark} {choices.chart_fault(table.rules)}".strip()
        with progress_bar("Preparing") as progress:
            steps = start_drill(session.store, table, kind, player, seed)
            if name == MISTAKES:
                steps = drill_mistakes(session.store, choices.player_at, False, seed)
            drill = finish(steps, progress)
        session.choose(choices)
        with suppress(EOFError, KeyboardInterrupt):
            if interactive:
                terminal.by_keys(drill, speed or 1.0, session.unsaved, remark)
            else:
                terminal.by_lines(drill, session.unsaved, remark)
        print(drill.score)
