"""`upcard learn`"""

import sys
from contextlib import closing, suppress
from typing import Annotated

from typer import Option

from upcard.cli.options import JsonOption, TableRulesOption
from upcard.cli.output import name_rules, print_json, progress_bar
from upcard.cli.terminal import course as terminal
from upcard.cli.terminal.keys import is_interactive
from upcard.errors import SettingError
from upcard.files import write_file
from upcard.learning.drill_questions import Kind
from upcard.player.counting import CountingSystem
from upcard.reading.tables import read_table
from upcard.room.session import Session
from upcard.steps import finish
from upcard.storage.folder import data_folder
from upcard.storage.retrying import retrying
from upcard.storage.store import Store
from upcard.uses.drill import table_for
from upcard.uses.learn import numbers, open_course
from upcard.words import quoted


def command(
    rules: TableRulesOption = None,
    count: Annotated[
        str | None,
        Option(metavar="SYSTEM", help="Take the course on counting, with a count such as hi-lo."),
    ] = None,
    lesson: Annotated[
        str | None, Option(metavar="N", help="Take just this lesson, out of turn or again.")
    ] = None,
    listed: Annotated[bool, Option("--list", help="Print the lessons.")] = False,
    card: Annotated[
        str | None, Option(metavar="FILE.html", help="Write the pocket card, to print.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Learn blackjack from the first card to the casino, in one short sitting a day."""
    listed = listed or as_json
    if listed + (lesson is not None) + (card is not None) > 1:
        raise SettingError("Choose one of --list, --lesson and --card.")
    if card is not None and not card.lower().endswith((".html", ".htm")):
        raise SettingError(f"--card takes a name that ends in .html, not {quoted(card)}.")
    chosen = None if rules is None else read_table(rules)
    system = None if count is None else CountingSystem.parse(count)
    store = Store.existing(data_folder()) if listed or card else Store(data_folder())
    with closing(Session(store=store)) as session, retrying(store):
        table, remark = chosen or session.choices.table, ""
        if system and not chosen:
            table, remark = table_for(table, Kind.RUNNING, "course")
        counter = session.choices.player_at(table.rules).counting(system) if system else None
        with progress_bar("Preparing the course") as progress:
            course = finish(open_course(session.store, table, counter), progress)
        if as_json:
            print_json(numbers(course))
        elif card is not None:
            write_file(card, course.pocket_card())
            print(f"Wrote the pocket card to {card}. Open it in a browser.", file=sys.stderr)
        elif listed:
            name_rules(course.rules, takes_limits=True)
            terminal.show_lessons(course.standing())
        else:
            sitting = course.sit(lesson)
            name_rules(course.rules, takes_limits=True)
            if remark:
                print(remark)
            with suppress(EOFError, KeyboardInterrupt):
                (terminal.by_keys if is_interactive() else terminal.by_lines)(course, sitting)
            flags = {"--rules": rules, "--count": count}
            again = " ".join(f'{flag} "{it}"' for flag, it in flags.items() if it is not None)
            terminal.show_end(course, sitting, f"upcard learn {again}".strip())
