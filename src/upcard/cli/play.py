"""`upcard play`"""

from contextlib import closing, suppress
from dataclasses import replace
from typing import Annotated, Any

from typer import Option

from upcard.cli.loading import loading
from upcard.cli.options import (
    CardsOption,
    ComputersOption,
    CountOption,
    DeckEstimateOption,
    IndicesOption,
    LimitsOption,
    PracticeBankrollOption,
    RoundingOption,
    SeatsOption,
    SeedOption,
    SideBetsOption,
    SpreadOption,
    StartOption,
    TableRulesOption,
)
from upcard.cli.player_options import OwnChartOption, take_changes
from upcard.cli.terminal.keys import is_interactive
from upcard.errors import BetError, SettingError
from upcard.game.bets import check_covered, read_bet, read_stake
from upcard.room.choices import Choices
from upcard.room.purse import Coaching, Purse
from upcard.room.session import Session
from upcard.room.table import Seating
from upcard.storage.folder import data_folder
from upcard.storage.retrying import retrying
from upcard.storage.store import Store
from upcard.table import USUAL_BET
from upcard.text.rules import rules_name
from upcard.uses.parts import COUNTING
from upcard.words import plural


def command(
    rules: TableRulesOption = None,
    seats: SeatsOption = None,
    computers: ComputersOption = None,
    typed_bet: Annotated[
        str | None,
        Option(
            "--bet",
            metavar="CHIPS",
            help=f"Each seat's bet: {USUAL_BET} unless you say. "
            "With 'ask', a pipe reads each bet too.",
        ),
    ] = None,
    limits: LimitsOption = None,
    side_bets: SideBetsOption = None,
    typed_stakes: Annotated[
        list[str] | None,
        Option(
            "--side-stake",
            metavar="CHIPS",
            help="Each seat's stake on every side bet. Or repeat it, once for each.",
        ),
    ] = None,
    bankroll: PracticeBankrollOption = None,
    seed: SeedOption = None,
    cards: CardsOption = None,
    coach: Annotated[
        Coaching | None,
        Option(
            metavar="MODE",
            help="off, hint (on request), verdict (after each move) or warn (before a mistake).",
        ),
    ] = None,
    charts: OwnChartOption = None,
    count: CountOption = None,
    start: StartOption = None,
    indices: IndicesOption = None,
    deck_estimate: DeckEstimateOption = None,
    rounding: RoundingOption = None,
    spread: SpreadOption = None,
    no_count: Annotated[
        bool, Option("--no-count", help="Stop counting.", rich_help_panel=COUNTING)
    ] = False,
    quiz: Annotated[
        bool | None,
        Option(
            "--quiz/--no-quiz",
            help="Hide the count and ask for it now and then.",
            rich_help_panel=COUNTING,
        ),
    ] = None,
    save: Annotated[bool, Option("--save", help="Save the game, even from a pipe.")] = False,
) -> None:
    """Play in the terminal: by single keys, or from a pipe with one decision a line."""
    interactive = is_interactive()
    if save and (seed is not None or cards is not None):
        raise SettingError("A game with --seed or --cards is practice, so --save cannot keep it.")
    if save and bankroll is not None:
        raise SettingError("A game with --bankroll is practice, so --save cannot keep it.")
    if no_count and count is not None:
        raise SettingError("Give --count or --no-count, not both.")
    if quiz and not interactive:
        raise SettingError("--quiz needs a terminal: a pipe reads only decisions.")
    asks_bets = typed_bet is not None and typed_bet.lower() == "ask"
    bet = None if typed_bet is None or asks_bets else read_bet(typed_bet)
    stakes = [read_stake(text) for text in typed_stakes or ()]
    flags: dict[str, Any] = {
        "count": count, "start": start, "indices": indices, "deck_estimate": deck_estimate,
        "rounding": rounding, "spread": spread,
    }  # fmt: skip
    touch_the_count = any(given is not None for given in flags.values())
    chosen = Choices()

    def check(table: Seating, purse: Purse, choices: Choices) -> None:
        nonlocal chosen
        if typed_bet is not None and not table.rules.has_chips:
            raise BetError(
                f"{rules_name(table.rules)} is played without chips. Leave out --bet, "
                "or choose a table such as --rules casino."
            )
        first_bet = table.limits.check(bet or table.usual_bet)
        total = (first_bet + sum(_for_each_offer(stakes, table))) * table.seats
        if (bet or stakes) and total > table.buy_in:
            check_covered(total, purse.bankroll)
        if no_count:
            choices = replace(choices, player=choices.player.counting(None))
        chosen = take_changes(choices, table.rules, charts, **flags)
        system = chosen.player.system
        if system and touch_the_count:
            system.check_table(table.rules)
        if quiz and not system:
            raise SettingError("--quiz needs a count to ask for: add --count hi-lo.")

    store = Store(data_folder(), saves=interactive or save)
    session = Session(
        rules,
        seats=seats,
        computers=computers,
        seed=seed,
        cards=cards,
        limits=limits,
        side_bets=side_bets or None,
        bankroll=bankroll,
        store=store,
        check=check,
    )
    with closing(session), retrying(store):
        session.choose(replace(chosen, table=session.choices.table))
        purse = session.purse
        session.set_coaching(coach or purse.coaching, purse.quiz if quiz is None else quiz)
        placed = _for_each_offer(stakes, session.next_table or session.table.seating)
        with suppress(EOFError, KeyboardInterrupt):
            if interactive:
                with loading():
                    from upcard.cli.terminal import table

                table.play(session, bet, placed)
            else:
                from upcard.cli.terminal import pipe

                pipe.play(session, bet, placed, asks_bets)


def _for_each_offer(stakes: list[int], table: Seating) -> list[int]:
    offers = len(table.side_bets)
    if stakes and not offers:
        raise SettingError("--side-stake needs a side bet: add one such as --side-bet 21+3.")
    if len(stakes) not in (0, 1, offers):
        offered = plural(offers, "side bet")
        raise SettingError(f"The table offers {offered}: give --side-stake once, or once for each.")
    return stakes * offers if len(stakes) == 1 else stakes
