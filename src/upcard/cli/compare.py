"""`upcard compare`"""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from upcard.cli.output import complain, progress_bar
from upcard.cli.reports import ask_flags, check_plot_file, format_of, print_report, with_options
from upcard.errors import RulesError
from upcard.files import write_file
from upcard.reading.tables import HOW_TO_PART, doubt_about, is_one_word, tables_in
from upcard.steps import finish
from upcard.storage.folder import data_folder
from upcard.storage.store import Store
from upcard.text.rules_read import notes_on
from upcard.uses.compare import Question, answer, report
from upcard.uses.plots import plot_comparison


def _compare(tables: list[str], as_json: bool, plot: Path | None, **given: Any) -> None:
    if plot:
        check_plot_file(plot)
    store, typed = Store(data_folder()), tables_in(tables)
    try:
        asked = ask_flags(Question, given | {"tables": typed}, store)
    except RulesError as error:
        if len(tables) > 1 and typed == tables and any(map(is_one_word, tables)):
            raise RulesError(f"{error} {HOW_TO_PART}") from None
        raise
    with progress_bar("Comparing") as progress:
        found = finish(answer(asked.question, store), progress)
    told = report(found)
    # The readings of many tables would push the verdict off the screen, so they come last.
    told = replace(told, readings=(), sections=[*told.sections, *told.readings])
    print_report(asked, told, as_json)
    if as_json:
        for note in (note for text in typed for note in notes_on(text, takes_limits=True)):
            print(note, file=sys.stderr)
    if split := doubt_about(tables):
        complain(split)
    if plot:
        write_file(plot, plot_comparison(found, format=format_of(plot)))


command = with_options(_compare, Question, has_plot=True)
