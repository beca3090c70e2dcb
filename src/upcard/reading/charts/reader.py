"""Reading a strategy chart from its files. What could be read in two ways is refused."""

import logging
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from upcard.errors import ChartError
from upcard.files import MAX_CHART_BYTES, ChartFile, open_bytes
from upcard.game.actions import Action
from upcard.game.rules import Rules, Surrender
from upcard.player.chart import (
    CODES,
    DIGIT_NOTE,
    ROWS,
    UPCARDS,
    Chart,
    Row,
    is_played,
    longer_rows,
    points_label,
    total_of,
)
from upcard.reading.charts.cells import (
    BLANKS,
    MARK,
    NO,
    ONLY_WITH_DAS,
    SURRENDERS,
    YES,
    Legend,
    unmarked,
)
from upcard.reading.charts.labels import Section, rows_in, section_in_name
from upcard.reading.charts.lines import Sheet, sheets_of
from upcard.reading.charts.sentences import (
    footnotes_in,
    names_action,
    names_play,
    names_surrender,
    read_by_cards,
    read_footnote,
    read_sentence,
    unwrapped,
)
from upcard.reading.charts.tables import (
    NO_UPCARDS,
    Aside,
    WrittenRow,
    read_grids,
    read_json,
    read_list,
)
from upcard.words import listing, quoted

MAX_FILES = 10

_NO_SUCH_TOTAL = re.compile(r"(?i)(hard ?|[hn])?[0-3]|(soft ?)?11")
LEFT_OUT = (
    {Row("hard", total): "H" for total in range(4, 9)}
    | {Row("hard", total): "S" for total in range(17, 22)}
    | {Row("soft", 12): "H", Row("soft", 20): "S", Row("soft", 21): "S"}
    | {Row("pair", 5): NO, Row("pair", 10): NO}
)
"""The rows that charts commonly leave out, and what they mean by that."""

Place = tuple[Row, int]


class FoundTable(NamedTuple):
    file: str
    kinds: tuple[Section, ...]
    rows: int  # As written: `13-16` is one.


class Remark(NamedTuple):
    """A line that is no part of a table or of a legend."""

    file: str
    place: str  # `line 12`
    text: str


class Spelling(NamedTuple):
    """A way to write a cell that could have meant something else, and what it was taken for."""

    text: str
    codes: tuple[str, ...]  # `N` is a pair that plays its total.
    needs_das: bool


@dataclass(frozen=True)
class Reading:
    """A chart, and all that its reader found, assumed and left aside."""

    chart: Chart
    tables: tuple[FoundTable, ...]
    filled: tuple[Row, ...]
    """The rows that the chart leaves out, and that were filled in."""
    idle: tuple[Row, ...]
    """Rows for a number of cards or for another game, which this table has no use for."""
    spellings: tuple[Spelling, ...]
    in_words: tuple[Remark, ...]
    """Sentences whose plays are in the chart: footnotes, surrenders, plays by number of cards."""
    skipped: tuple[Remark, ...]
    """Titles, notes, and plays that the tables hold already."""
    unfollowed: tuple[Remark, ...]
    """Lines that name plays which the chart may not make."""
    replaced: tuple[str, ...]
    """The files that do not count, since a whole chart came after them."""


class Entry(NamedTuple):
    """A cell, under one of the rows and upcards that it stands for."""

    row: Row
    upcard: int
    text: str
    play: str  # As `Legend.play` gives it.
    section: Section | None
    file: str
    place: str
    explained: bool = False  # Whether a legend gives the text a meaning,
    redefined: bool = False  # and whether that is not the usual one.
    footnote: str = ""

    def refused(self, why: str) -> ChartError:
        where = f"Row {self.row} ({self.place}), column {points_label(self.upcard)}"
        return _refusal([self.file], f"{where}: {why}.")


class ChartPart(NamedTuple):
    """One file of a chart, or one sheet of a workbook."""

    file: str
    entries: list[Entry]
    tables: list[FoundTable]
    asides: list[Aside]
    has_upcards: bool


def read_chart(path: str | Path, rules: Rules | str | None = None) -> Chart:
    """The chart in a file; `-` is standard input. See `parse_chart`."""
    return _chart_alone(read_charts([path], rules))


def parse_chart(text: str | bytes, rules: Rules | str | None = None) -> Chart:
    """The chart in a text. `rules` settle cells such as `Ph`, which split only with `DAS`."""
    return _chart_alone(reading_of([ChartFile("", text)], rules))


def read_charts(paths: Sequence[str | Path], rules: Rules | str | None = None) -> Reading:
    """The chart that these files make together, and how it was read."""
    return reading_of(open_charts([paths] if isinstance(paths, str | Path) else paths), rules)


def open_charts(paths: Sequence[str | Path]) -> list[ChartFile]:
    _check_count(len(paths))
    files = []
    for path in paths:
        with open_bytes(path) as stream:
            name = "Standard input" if str(path) == "-" else str(path)
            files.append(ChartFile(name, stream.read(MAX_CHART_BYTES + 1)))
    return files


def reading_of(files: Sequence[ChartFile], rules: Rules | str | None = None) -> Reading:
    """Partial charts add up. A whole one replaces what came before it, but for surrenders."""
    table = None if rules is None else Rules.parse(rules)
    _check_count(len(files))
    parts: list[ChartPart] = []
    replaced: list[str] = []
    has_whole = False
    for file in reversed(files):
        if not has_whole:
            found = _parts(file, table, section_in_name(file.name) if files[1:] else None)
            has_whole = _is_whole(found, table)
        elif not (found := _surrenders(file, table)):
            replaced.insert(0, file.name)
        parts = found + parts
    return _assemble(parts, table, tuple(replaced))


def _parts(file: ChartFile, rules: Rules | None, heading: Section | None) -> list[ChartPart]:
    """The sheets of a workbook add up, and share their legends and footnotes."""
    try:
        sheets = sheets_of(file.content)
    except ChartError as error:
        raise _refusal([file.name], str(error)) from None
    text = "\n".join(sheet.text for sheet in sheets)
    legend, footnotes = Legend(filter(None, text.split("\n"))), footnotes_in(text)

    def read(sheet: Sheet) -> ChartPart:
        name = f"{file.name} (sheet {quoted(sheet.title)})".strip() if sheets[1:] else file.name
        if named := section_in_name(sheet.title) or heading:
            with suppress(ChartError):  # A whole chart has its own headings, whatever its name.
                part = _part(name, sheet.text, legend, footnotes, None)
                if _is_whole([part], rules):
                    return part
        return _part(name, sheet.text, legend, footnotes, named)

    parts = [read(sheet) for sheet in sheets]
    if not any(part.has_upcards for part in parts):
        raise _refusal([file.name], NO_UPCARDS)
    whole = [part for part in parts if _is_whole([part], rules)]
    if len({frozenset((cell[:2], cell.play) for cell in part.entries) for part in whole}) > 1:
        raise _refusal(
            [part.file for part in whole[:2]], "These are different charts. Hide all but one."
        )
    return parts


def _is_whole(parts: list[ChartPart], rules: Rules | None) -> bool:
    return not _missing_rows([entry for part in parts for entry in part.entries], rules)


def _surrenders(file: ChartFile, rules: Rules | None) -> list[ChartPart]:
    with suppress(ChartError):
        parts = _parts(file, rules, section_in_name(file.name))
        if all(entry.section == "surrender" for part in parts for entry in part.entries):
            return parts
    return []


def _check_count(files: int) -> None:
    if not 1 <= files <= MAX_FILES:
        raise ChartError(f"A chart is kept in 1 to {MAX_FILES} files, not {files:,}.")


def _chart_alone(reading: Reading) -> Chart:
    """A caller that gets no reading still learns of plays that are not in the chart."""
    if lines := reading.unfollowed:
        logging.getLogger("upcard").warning(
            "The chart leaves out the plays in %s%s: %s",
            lines[0].place,
            f" and {len(lines) - 1} more" if lines[1:] else "",
            quoted(lines[0].text, 80),
        )
    return reading.chart


def _refusal(files: list[str], why: str) -> ChartError:
    return ChartError(f"{listing(files)}: {why}" if all(files) else why)


def _part(
    name: str, text: str, legend: Legend, footnotes: dict[str, set[str]], heading: Section | None
) -> ChartPart:
    """`heading` is that of every table that has none of its own."""
    text = unwrapped(text)
    try:
        written = (
            read_json(text, heading)
            or read_list(text, legend, heading)
            or read_grids(text, legend, heading)
        )
        rows = [[(row, _rows(row, legend)) for row in table] for table in written.tables]
    except ChartError as error:
        raise _refusal([name], str(error)) from None
    part = ChartPart(name, [], [], written.asides, written.has_upcards)
    for table in rows:
        read = [(row, hands) for row, hands in table if hands]
        part.asides.extend(Aside(row.place, row.label) for row, hands in table if not hands)
        for row, hands in read:
            part.entries.extend(_entries(row, hands, legend, footnotes, name))
        if read:
            kinds = dict.fromkeys(_kind(row, hands) for row, hands in read)
            count = len({(row.section, hands) for row, hands in read})
            part.tables.append(FoundTable(name, tuple(kinds), count))
    return part


def _kind(written: WrittenRow, rows: tuple[Row, ...]) -> Section:
    return "surrender" if written.section == "surrender" else rows[0].kind


def _rows(written: WrittenRow, legend: Legend) -> tuple[Row, ...]:
    """A label's rows; none for a hard 2 or 3 or a soft 11, which programs list as hits."""
    place, label, section, cells = written
    rows = rows_in(label, section)
    plays = {legend.play(text) for _, text in cells}
    if not rows:
        if section in (None, "hard", "soft") and _NO_SUCH_TOTAL.fullmatch(label) and plays == {"H"}:
            return ()
        hint = "" if section or not rows_in(label, "pair") else ", or head the table 'Pairs'"
        raise ChartError(
            f"Row {quoted(label)} ({place}) does not name a hand. "
            f"Write it like hard 16, 13-16, soft 18, A,7 or 8,8{hint}."
        )
    if section == "soft" and rows == (Row("pair", 11),) and not plays & {"P", "Rp", YES}:
        return (Row("soft", 12),)  # Among the soft totals, `A,A` is two aces that stay together.
    return rows


def _entries(
    written: WrittenRow,
    rows: tuple[Row, ...],
    legend: Legend,
    footnotes: dict[str, set[str]],
    file: str,
) -> Iterator[Entry]:
    surrenders = written.section == "surrender"
    for upcard, text in written.cells:
        play = NO if surrenders and text in BLANKS else legend.play(text) or ""
        meaning = text.lower() in legend.own, legend.redefines(text)
        entry = Entry(rows[0], upcard, text, play, written.section, file, written.place, *meaning)
        if surrenders and play not in (*SURRENDERS, NO):
            raise entry.refused(
                f"a table of surrenders holds R, Y, N or nothing, not {quoted(text)}"
            )
        if not play:
            raise entry.refused(_why_no_play(text))
        if (mark := unmarked(text)[1]) and not entry.explained:
            entry = entry._replace(footnote=_footnote_of(entry, footnotes.get(mark, set())))
        yield from (entry._replace(row=row) for row in rows)
        if fewest := legend.hits_from(text):
            longer = [it for row in rows if row == row.plain for it in longer_rows(row, fewest)]
            if not longer:
                raise entry.refused(f"this hand cannot have the {fewest} cards of {quoted(text)}")
            yield from (entry._replace(row=row, play="H") for row in longer)


def _footnote_of(entry: Entry, found: set[str]) -> str:
    if len(found) != 1:
        raise entry.refused(
            f"{quoted(entry.text)} points to a footnote, and there "
            f"{'are several with its mark' if found else 'is none'}. "
            "Write one, such as '* only with DAS', or take the mark away"
        )
    return next(iter(found))


def _by_footnote(entry: Entry, rules: Rules | None) -> Entry:
    """The cell with the play that its footnote gives at this table."""
    if not entry.footnote:
        return entry
    note = read_footnote(entry.footnote)
    if note and note.rule and rules is None:
        raise entry.refused(f"its footnote, {quoted(entry.footnote)}, needs the table's rules")
    is_surrender = entry.section == "surrender"
    if not note or not (play := note.settle(entry.play, rules or Rules(), is_surrender)):
        raise entry.refused(
            f"its footnote, {quoted(entry.footnote)}, cannot be followed. "
            "Write the play that you make, without the mark"
        )
    return entry._replace(play=play, redefined=True)


def _why_no_play(text: str) -> str:
    if re.fullmatch(r"\d", text):
        return f"{quoted(text)} is not a play. Add a legend, such as '0 = stand, 1 = hit'"
    if re.fullmatch(r"[A-Za-z]{0,3} ?[-+<>=≤≥]{0,2} ?\d+[-+]?", text):
        mend = "Write the play that you make with no count"
        if re.fullmatch(r"(?i)(s|d[hs]?)[3-6]", text):
            mend += f". If it counts cards, add the line {DIGIT_NOTE[:-1]!r}"
        return f"{quoted(text)} is an index, not a play. {mend}"
    wrong = f"{quoted(text)} is not a play" if text else "the cell is empty"
    return f"{wrong}. Write {listing(list(CODES), 'or')}"


def _missing_rows(entries: list[Entry], rules: Rules | None) -> list[Row]:
    """The rows without which these entries are no whole chart."""
    given = {entry.row for entry in entries if entry.section != "surrender"}
    splits = rules is None or rules.max_hands > 1
    needed = (row for row in ROWS if row not in LEFT_OUT and (splits or row.kind != "pair"))
    return [row for row in needed if row not in given]


def _assemble(parts: list[ChartPart], rules: Rules | None, replaced: tuple[str, ...]) -> Reading:
    entries = [_by_footnote(entry, rules) for part in parts for entry in part.entries]
    footnotes = {entry.footnote for entry in entries} - {""}
    cells = [entry for entry in entries if entry.section != "surrender"]
    surrenders = [entry for entry in entries if entry.section == "surrender"]
    _check_what_s_means(cells)

    # Beside surrenders in a table, those in words are exceptions for other rules or for a count.
    tabled = bool(surrenders) or any(entry.play.startswith("R") for entry in cells)
    in_words, others = [], []
    for part in parts:
        for aside in part.asides:
            if _is_among(aside, footnotes):
                in_words.append(_remark(part.file, aside))
                continue
            _check_loose_footnote(part.file, aside, rules)
            if found := _plays_by_cards(part.file, aside, rules):
                cells += found
            elif not tabled and (found := _surrenders_in(part.file, aside, rules)):
                surrenders += found
            if found:
                in_words.append(_remark(part.file, aside))
            elif any(map(str.isalnum, aside.text)):
                others.append((_remark(part.file, aside), aside))

    codes = _agreed([(entry, _code(entry, rules)) for entry in cells])
    _check_whole([part.file for part in parts], cells, rules)
    filled = tuple(row for row in ROWS if (row, UPCARDS[0]) not in codes)
    codes |= {(row, upcard): LEFT_OUT.get(row, NO) for row in filled for upcard in UPCARDS}
    chart = _chart(codes, surrenders)
    return Reading(
        chart,
        tables=tuple(table for part in parts for table in part.tables),
        filled=filled,
        idle=tuple(row for row in chart.rows if _is_idle(row, rules)),
        spellings=_spellings(cells, codes),
        in_words=tuple(in_words),
        skipped=tuple(line for line, aside in others if _is_followed(aside, chart)),
        unfollowed=tuple(line for line, aside in others if not _is_followed(aside, chart)),
        replaced=replaced,
    )


def _check_what_s_means(entries: list[Entry]) -> None:
    """Where stand has another spelling, an S in the rows that split or surrender may mean that."""
    stands = [entry for entry in entries if entry.play == "S"]
    bare = [entry for entry in stands if entry.text.lower() == "s" and not entry.explained]
    other = next((entry.text for entry in stands if entry.text.lower() != "s"), None)
    surrendered = [Row("hard", total) for total in range(14, 18)]
    if bare and other and all(cell.row.kind == "pair" or cell.row in surrendered for cell in bare):
        raise bare[0].refused(
            f"the chart writes stand as {quoted(other)}, so S could be split or surrender. "
            "Write P or R, or add a line such as 'S = split'"
        )


def _code(entry: Entry, rules: Rules | None) -> str:
    """One of the chart's codes, or `NO` for a pair that plays its total."""
    play = entry.play
    if entry.row.kind != "pair" and play in ("P", "Rp", YES, NO, *ONLY_WITH_DAS):
        raise entry.refused(f"{quoted(entry.text)} is for pairs, and this row is not read as one")
    if play in ONLY_WITH_DAS:
        if rules is None:
            raise entry.refused(
                f"{quoted(entry.text)} depends on whether the table allows doubling after a split. "
                "Write the one play that you make"
            )
        play = "P" if rules.double_after_split else ONLY_WITH_DAS[play]
    if play in ("D", "R"):
        return _with_fallback(play, entry)
    return "P" if play == YES else play


def _with_fallback(play: str, entry: Entry) -> str:
    if entry.row == Row("pair", 8):
        if play == "D":
            raise entry.refused("no code doubles or else splits. Write Dh, Ds or P")
        return "Rp"
    total = total_of(entry.row)
    stands = entry.row.part == "doubled" or total.number >= (18 if total.kind == "soft" else 17)
    return play + ("s" if stands else "h")


def _agreed(answers: list[tuple[Entry, str]]) -> dict[Place, str]:
    """The answer for each row and upcard, which may be given twice but not in two ways."""
    first: dict[Place, tuple[Entry, str]] = {}
    for entry, answer in answers:
        earlier, agreed = first.setdefault((entry.row, entry.upcard), (entry, answer))
        if answer != agreed:
            raise entry.refused(_contradiction(entry, earlier))
    return {place: answer for place, (_, answer) in first.items()}


def _contradiction(entry: Entry, earlier: Entry) -> str:
    if (earlier.file, earlier.place) == (entry.file, entry.place):
        return f"its columns disagree, {quoted(earlier.text)} and {quoted(entry.text)}"
    where = earlier.place if earlier.file == entry.file else f"{earlier.place} of {earlier.file}"
    said = f"{quoted(entry.text)} contradicts {quoted(earlier.text)} in {where}"
    if entry.row.kind == "hard" and None in (entry.section, earlier.section):
        return (
            f"{said}. Bare numbers are hard totals unless their table is headed 'Soft' or 'Pairs'"
        )
    return said


def _check_whole(files: list[str], entries: list[Entry], rules: Rules | None) -> None:
    if missing := [str(row) for row in _missing_rows(entries, rules)]:
        named = missing if len(missing) <= 5 else [*missing[:4], f"{len(missing) - 4} more"]
        raise _refusal(files, f"The chart has no row for {listing(named)}.")
    given = {(entry.row, entry.upcard) for entry in entries}
    for row in sorted({row for row, _ in given if not row.cards}):
        if gaps := [points_label(upcard) for upcard in UPCARDS if (row, upcard) not in given]:
            raise _refusal(files, f"Row {row} has no play against {listing(gaps, 'or')}.")


def _chart(codes: dict[Place, str], surrenders: list[Entry]) -> Chart:
    """Surrenders only say yes or no; the other tables say what to do otherwise."""
    _agreed([(entry, NO if entry.play == NO else YES) for entry in surrenders])
    taken = {(entry.row, entry.upcard): entry for entry in surrenders if entry.play != NO}
    rows: dict[Row, list[str]] = {}
    # Totals come first, so a row that has no play of its own finds its total's ready.
    for row in dict.fromkeys([*ROWS, *(row for row, _ in [*codes, *taken])]):
        rows[row] = []
        for at, upcard in enumerate(UPCARDS):
            code = codes.get((row, upcard), NO)
            if code == NO:
                code = rows[total_of(row)][at]
            entry = taken.get((row, upcard))
            rows[row].append(_surrender_or(code, entry) if entry else code)
    return Chart(rows)


def _surrender_or(code: str, entry: Entry) -> str:
    if code.startswith("D"):
        raise entry.refused("one table says to surrender and another to double")
    surrender = "R" + code[-1].lower()
    if entry.play not in ("R", YES, surrender):
        raise entry.refused(f"{quoted(entry.text)} contradicts {quoted(code)} in another table")
    return surrender


def _spellings(entries: list[Entry], codes: dict[Place, str]) -> tuple[Spelling, ...]:
    taken: dict[tuple[str, bool], set[str]] = {}
    for entry in entries:
        needs_das = entry.play in ONLY_WITH_DAS
        if needs_das or entry.redefined or entry.play in ("D", "R"):
            taken.setdefault((entry.text, needs_das), set()).add(codes[entry.row, entry.upcard])
    return tuple(
        Spelling(text, tuple(sorted(found)), needs_das)
        for (text, needs_das), found in sorted(taken.items())
    )


def _remark(file: str, aside: Aside) -> Remark:
    return Remark(file, aside.place, " ".join(aside.text.split()).strip(',;|" '))


def _is_among(aside: Aside, footnotes: set[str]) -> bool:
    """Whether a line holds footnotes that cells point to, and no others."""
    found = {words for notes in footnotes_in(aside.text).values() for words in notes}
    return bool(found) and found <= footnotes


def _check_loose_footnote(file: str, aside: Aside, rules: Rules | None) -> None:
    """One that no cell points to is harmless only if it changes nothing at this table."""
    is_proviso = re.match(r"(?i)\W*(only|unless|except)\b", aside.text)
    is_marked = re.match(rf"\W*?{MARK}", aside.text)
    note = read_footnote(aside.text) if is_marked or is_proviso or aside.is_beside else None
    if note and note.rule:
        # With no play of its own, or with a split, it only restricts what the cells say.
        matters = rules is None or note.holds(rules) == (note.play not in (None, "P"))
    else:
        matters = bool(is_marked and is_proviso and not note)
    if matters:
        raise _refusal(
            [file],
            f"No cell is marked for the footnote in {aside.place}, "
            f"{quoted(_remark(file, aside).text)}. Mark its cells, as in P*, or take it away.",
        )


def _surrenders_in(file: str, aside: Aside, rules: Rules | None) -> list[Entry]:
    """The surrenders that a line gives in words. To miss them would misprice the chart."""
    text = _in_full(aside)
    if sentence := read_sentence(text):
        if sentence.action is not Action.SURRENDER or sentence.never:
            return []
        return [
            Entry(row, upcard, "surrender", YES, "surrender", file, aside.place)
            for row, upcard in sentence.cells
        ]
    if names_surrender(text) and (rules is None or rules.surrender is not Surrender.NONE):
        raise _refusal(
            [file],
            f"The surrenders in {aside.place}, {quoted(_remark(file, aside).text)}, cannot be "
            "read. Write R in their cells, or a line such as 'Surrender 16 against 9, 10 or A'.",
        )
    return []


def _plays_by_cards(file: str, aside: Aside, rules: Rules | None) -> list[Entry]:
    """The plays that a line gives for a number of cards, if the table has a use for them."""
    entries = [
        Entry(row, upcard, text, Legend([]).play(text) or "", None, file, aside.place)
        for row, upcard, text in read_by_cards(aside.text)
    ]
    is_clear = all(entry.play for entry in entries)
    return entries if is_clear and not all(_is_idle(entry.row, rules) for entry in entries) else []


def _is_idle(row: Row, rules: Rules | None) -> bool:
    return rules is not None and not is_played(rules, row)


def _is_followed(aside: Aside, chart: Chart) -> bool:
    """Whether a line names no play, or only plays that the chart makes."""
    text = _in_full(aside)
    if sentence := read_sentence(text):
        made = (sentence.action in CODES[chart.code(*cell)] for cell in sentence.cells)
        return not any(made) if sentence.never else all(made)
    return not (aside.has_cells or names_play(text))


def _in_full(aside: Aside) -> str:
    """Under the heading `Surrender`, `15 against 10` need not say it again."""
    if aside.section == "surrender" and not names_action(aside.text):
        return f"surrender {aside.text}"
    return aside.text
