"""How an index list was read, line by line."""

from upcard.player.chart import cell_name
from upcard.player.counting import count_text
from upcard.reading.index_lists.reader import IndexReading, ReadLine
from upcard.words import plural, quoted


def account_of(reading: IndexReading) -> list[str]:
    plays, insurance = reading.indices
    found = plural(len(plays) + (insurance is not None), "index play")
    said = [f"Read {found}:", *(f"  Line {line.number}: {_sense(line)}" for line in reading.lines)]
    if not any(line.insurance for line in reading.lines):
        said.append("  No line is for insurance, so it is never taken.")
    return said


def _sense(line: ReadLine) -> str:
    said = [
        "never insure." if count is None else f"insure at {count_text(count)} or above."
        for count in line.insurance
    ]
    said += [
        f"{cell_name(row, upcard)}, {above} at {count_text(count)} or above, else {below}."
        for row, upcard, count, above, below in line.plays
    ]
    if not (said or line.is_header):
        return f"no play in {quoted(line.text, 60)}."
    sense = " ".join(said) or "the header."
    return f"{sense} Not followed: {quoted(line.unused, 60)}." if line.unused else sense
