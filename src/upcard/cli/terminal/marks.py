"""The results of checking the assignment: one student's, or a class's."""

from collections import Counter

from rich.padding import Padding
from rich.text import Text

from upcard.classroom import Check, Marks
from upcard.classroom.results import IMPORTS_UPCARD, summary, verdict
from upcard.classroom.wording import printable
from upcard.cli.output import console, figures, heading
from upcard.words import plural


def show_checks(marks: Marks, out_of: float) -> None:
    (submission,) = marks.submissions
    out = console()
    out.print(f"{printable(submission.file)}: the {marks.game} game", style="bold", soft_wrap=True)
    out.print()
    said = ""
    for check in submission.checks[:1] if submission.unchecked else submission.checks:
        out.print(_mark(check), soft_wrap=True)
        if check.message not in ("", said) and not check.waiting:
            sentence, _, line = check.message.partition("\n")
            out.print(Padding.indent(Text(sentence), 8))
            if line:
                out.print(Text(" " * 8 + line, "cyan"), soft_wrap=True)
            said = check.message
    out.print()
    if submission.unchecked:
        out.print("The work could not be checked, so it has no mark yet.", style="bold")
    elif failure := submission.first_failure:
        out.print(summary(submission, out_of), style="bold")
        out.print(f"Next: {failure.name}")
    else:
        out.print(summary(submission, out_of), style="bold green")
    if submission.imports_upcard:
        out.print(IMPORTS_UPCARD)


def show_class(marks: Marks, out_of: float) -> None:
    submissions, out = marks.submissions, console()
    checked = [each for each in submissions if not each.unchecked]
    out.print(f"{plural(len(submissions), 'student')}: the {marks.game} game", style="bold")
    out.print()
    table = figures("Student", f"Mark of {out_of:g}", "Passed", "First failure", left=4)
    for each in submissions:
        failure = each.first_failure
        said = "" if not failure else failure.name
        if each.unchecked:
            table.add_row(Text(each.label), "", "", Text("Not checked", "yellow"))
            continue
        if failure is each.checks[0]:  # That check's name says too little.
            said = failure.message.partition("\n")[0].split(". ")[0].removesuffix(".")
        if each.imports_upcard:
            said = f"{said} (imports Upcard)".strip()
        mark = Text(f"{each.mark(out_of):.7g}", "" if failure else "green")
        table.add_row(Text(each.label), mark, f"{each.passed:>2} of {each.total}", Text(said))
    table.columns[1].justify = "right"
    table.columns[1].no_wrap = table.columns[2].no_wrap = True
    out.print(table)
    if unchecked := [each for each in submissions if each.unchecked]:
        heading("Not checked, so these have no mark")
        table = figures("", "", left=2)
        for each in unchecked:
            table.add_row(Text(each.label), Text(each.unchecked or ""))
        out.print(table)
    failures = Counter(
        name
        for each in checked
        for name, check in zip(marks.check_names, each.checks, strict=True)
        if not (check.passed or check.waiting)
    )
    if failures:
        heading("Failed most often")
        table = figures("", "")
        for name, count in failures.most_common(5):
            table.add_row(name, str(count))
        out.print(table)
    perfect = sum(not each.first_failure for each in submissions)
    heading(f"Passed every check: {perfect} of {len(submissions)}.")


def left_out(path: str) -> str:
    return f"This file was passed over: {printable(path)}"


def _mark(check: Check) -> Text:
    if check.waiting:
        return Text(f"  wait  {check.name}", "dim")
    word, style = f"{verdict(check):4}", "green" if check.passed else "bold red"
    return Text.assemble("  ", (word, style), "  ", (check.name, "" if check.passed else "bold"))
