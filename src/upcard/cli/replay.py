"""`upcard replay`"""

from collections import Counter
from typing import Annotated

from typer import Argument, Exit

from upcard.cli.options import JsonOption
from upcard.cli.output import complain, print_json
from upcard.errors import UpcardError
from upcard.files import open_bytes
from upcard.game.bets import as_number
from upcard.reading.records import numbered_lines, parse_record
from upcard.records import Record, Replay
from upcard.text.account import account_of, hand_lines, result_line
from upcard.text.rules import rules_name


def command(
    file: Annotated[
        str, Argument(metavar="FILE", help="Records, one round a line. - is standard input.")
    ],
    as_json: JsonOption = False,
) -> None:
    """Play recorded rounds again, and say how each went."""
    with open_bytes(file) as stream:
        played = Counter(_replay(number, line, as_json) for number, line in numbered_lines(stream))
    if not played:
        complain(f"{'Standard input' if file == '-' else file} holds no records.")
    if played[False]:
        raise Exit(2)


def _replay(number: int, line: str, as_json: bool) -> bool:
    try:
        record = parse_record(line)
        if as_json:
            _print_result(record)
        else:
            _print_account(number, record)
    except UpcardError as error:
        if as_json:
            print_json({"error": str(error), "line": number})
        complain(f"Line {number}: {error}")
        return False
    return True


def _print_result(record: Record) -> None:
    round = Replay(record).finish()
    paid = (*record.own_seats, *record.computers)  # A stand-in moves no chips.
    nets = [as_number(seat.net) if n in paid else 0 for n, seat in enumerate(round.seats)]
    print_json({"net": nets, "cards_used": len(round.cards)})


def _print_account(number: int, record: Record) -> None:
    account = account_of(record)
    lines = [*account.decisions, *hand_lines(account.ending), result_line(account.ending)]
    print(f"Rules: {rules_name(record.rules)} (line {number})", *lines, sep="\n  ", end="\n\n")
