"""An index list's layout. A table's row or a grid's cell is read as the play that it spells out."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from os import PathLike, fspath
from typing import NamedTuple

from upcard.errors import CountError
from upcard.files import decode, open_bytes
from upcard.game.actions import Action
from upcard.player.chart import cell_name
from upcard.player.indices import IndexList, IndexPlay, question_of
from upcard.reading.charts.labels import section_in, upcards_in
from upcard.reading.charts.lines import SEPARATORS, cleaned, separated, tidy
from upcard.reading.index_lists.wording import (
    ACTIONS,
    EXAMPLE,
    INSURANCE,
    NEGATION,
    SIDE,
    VERSUS,
    Heading,
    Words,
    hands_in,
    insurance_in,
    is_understood,
    parts_of,
    plays_of,
    words_in,
)
from upcard.words import quoted

MAX_BYTES = 200_000
MAX_LINES = 2000
LONGEST_LINE = 300

_GAPS, _SPACES = r"\s{2,}", r"\s+"
# The first that fits. The cells of any other column are read as words of the play.
_ROLES = {
    "hand": r"(your |player'?s? )?(hand|total|cards)s?( vs?\.? .*)?|player|you|situation",
    "upcard": r"(vs?\.? )?(dealer'?s? )?(up[ -]?card|card|up|shows|showing)|dealer|vs?\.?|against",
    "usual": r"(usual|normal(ly)?|basic|default)( strategy| play| action)?|otherwise|else|bs",
    "above": r"((play|action|if) )?(at or |at/)?(above|over|>=)( (the )?index)?",
    "below": r"((play|action|if) )?(below|under|<)( (the )?index)?",
    "remark": r"notes?|remarks?|comments?|why|reason|description|explanation",
    "unused": r"#|no\.?|nr\.?|rank|order|priority|worth|so far|(ev )?gain|ev|frequency|importance",
    "index": r".*\b(index|indices|count|tc|rc|threshold)\b.*|\w+ (at|if)\b.*",
}
_ACTION = re.compile(rf"\b({'|'.join(word for word in ACTIONS if len(word) > 2)})\b")
_ANY_ACTION = re.compile(rf"\b({'|'.join(ACTIONS)})\b")
_FAB_4 = r"\bfab(ulous)? ?(4|four)\b"
# Numbers that a title may have, and which are no part of a play.
_IN_TITLES = re.compile(
    rf"{_FAB_4}|\b(illustrious |i-?|sweet |catch |top |red |table |page )\d+"
    r"|\b[hs]17\b|\b\d{{4}}\b|\b\d+(st|nd|rd|th)\b"
    r"|(\d ?(-|to|or) ?)?\d[ -]?(decks?|d)\b|\d+ ?%|\d(:| to )\d\b|\d+ (index )?(plays|deviations)"
    r"|(hits?|stands?)( on)? (soft |all )?17s?\b|^\W*\d+[.)] "
)
# What Upcard prints around its own list. A terminal may have broken it at any space.
_OWN_NOTES = re.compile(
    r"""^\ *(?: the\ best\ to\ learn\ next: ([\w\s]+\([\d.%<]+\),?)+
      | (tags,\ ace\ to\ ten:|you\ first\ have\ the\ edge\ at) [-+\d.\s]+?
      | bets\ by\ \w+\ count: ([-+<>=\d,.:\s]|at|or|and|from|to|sit\sout|below|above|more|less)+?
      | the\ running\ count\ starts\ at\ \S+ [a-z\s]+ | a\ red\ 7\ counts\ .*\ nothing
      | worth\ is\ a\ play's\ share\ of\ what\ all\ \d+ [a-z,\s]+ 1-8
      | [a-z]+\ cards: ([\s,;]+(hit|stand|double|split|surrender|or|else|hard|soft|to|and|against
                                |anything|a|[1-9]\d?)\b)+
      | a\ hand\ is\ soft\ while\ an\ ace\ counts\ 11
      | no\ line\ is\ for\ insurance,\ so\ it\ is\ never\ taken | line\ \d+:\ no\ play\ in\ .*
    )\.\ *$""",
    re.MULTILINE | re.VERBOSE,
)


@dataclass
class ReadLine:
    """A line with neither plays nor insurance is a header, a title or a grid's plain row."""

    number: int
    text: str
    plays: dict[IndexPlay, bool] = field(default_factory=dict)  # Whether each says its side.
    insurance: list[int | None] = field(default_factory=list)  # From this count, or never.
    unused: str = ""  # A remark, or a header's columns that are not read.
    is_header: bool = False

    def refusal(self, name: str, cause: object) -> CountError:
        return CountError(f"{name}, line {self.number} ({quoted(self.text)}): {cause}")

    @property
    def leaves_out_a_play(self) -> bool:
        """Whether a remark has a count, a hand or a further action in it."""
        named = {ACTIONS[word][0] for word in _ACTION.findall(self.unused)}
        if self.plays and named - {action for play in self.plays for action in play[3:]}:
            return True
        return bool(re.search(r"(?<!\w)[+-]\d", self.unused) or VERSUS.search(self.unused))


class IndexReading(NamedTuple):
    name: str
    indices: IndexList
    lines: list[ReadLine]


def read_index_file(path: str | PathLike[str]) -> IndexReading:
    with open_bytes(fspath(path)) as stream:
        return read_index_list(stream.read(MAX_BYTES + 1), fspath(path))


def read_index_list(content: str | bytes, name: str = "The index list") -> IndexReading:
    """As it is written. A list that a user has just given goes on to `playbooks.check_steps`."""
    if len(content) > MAX_BYTES:
        raise CountError(f"{name} is over {MAX_BYTES // 1000} kB, too large for a list of indices.")
    if content[:4] in (b"PK\x03\x04", b"%PDF", b"\xd0\xcf\x11\xe0"):
        raise CountError(f"{name} is not text. Save it as CSV.")
    text = tidy(decode(content) if isinstance(content, bytes) else content)
    plain = text.lower().replace("≥", ">=").replace("≤", "<=")
    plain = _OWN_NOTES.sub(lambda note: "\n" * note[0].count("\n"), plain)
    written = [
        (ReadLine(number, " ".join(typed.split())), lowered)
        for number, (typed, lowered) in enumerate(
            zip(text.split("\n"), plain.split("\n"), strict=True), 1
        )
        if re.search(r"[^\W_]", typed)
    ]
    if len(written) > MAX_LINES:
        raise CountError(f"{name} has over {MAX_LINES:,} lines, too many for a list of indices.")
    reader = _Reader()
    for line, lowered in written:
        try:
            if len(" ".join(lowered.split())) > LONGEST_LINE:
                raise CountError(f"it is longer than {LONGEST_LINE} characters.")
            if lowered:
                reader.read(line, re.sub(r"[^\S\t]{2,}", "  ", lowered))
        except CountError as error:
            raise line.refusal(name, error) from None
    for line in reader.waiting:
        raise line.refusal(name, f"no play goes with its numbers. {EXAMPLE}")
    return gathered(name, [line for line, _ in written])


class _Reader:
    """Reads line after line, by the header and the heading that came last."""

    def __init__(self) -> None:
        self.separator = ""
        self.columns: list[str] = []  # A table's headings, or a grid's upcards.
        self.corner = 0  # The cells before a grid's first upcard. 0 for a table.
        self.heading = Heading()
        self.waiting: list[ReadLine] = []  # `At +4:` or a grid's upcards, until a line uses it.
        self.opened_by: ReadLine | None = None
        self.numbered = 0

    def read(self, line: ReadLine, text: str) -> None:
        text = re.sub(r"^\s*##+|\*\*", "", text)
        if self._header(line, text):
            line.is_header = True
            return
        text, *comment = re.split(r"#(?!\d)|//|not followed:", text, maxsplit=1)
        if comment and not text.strip() and not VERSUS.search(comment[0]):
            if (titled := self._titled(comment[0])).words.from_count is None:
                self.heading = titled
            return
        _note(line, "".join(f"#{remark}" for remark in comment))
        cells = _cut(text, self.separator) if self.columns else []
        if self.corner and not VERSUS.search(text) and self._grid_row(line, cells):
            return
        if rows := [] if self.corner else self._table_rows(cells):
            for row in rows:
                self._play(line, _spelled_out(line, row), self.heading)
        elif text.strip():
            self._sentence(line, text)

    def _header(self, line: ReadLine, text: str) -> bool:
        if _holds_a_play(text):
            return False
        for separator in (*SEPARATORS, _GAPS, _SPACES):
            cells = _cut(text, separator)
            while cells and not cells[-1]:
                cells.pop()
            corner = next((at for at, cell in enumerate(cells) if upcards_in(cell)), len(cells))
            upcards = [upcards_in(cell) for cell in cells[corner:]]
            is_grid = (
                separator != _GAPS
                and len(upcards) > (3 if separator == _SPACES or not corner else 1)
                and all(a and b and (a < b or a == (11,) != b) for a, b in pairwise(upcards))
                and not re.search(r"\d", "".join(cells[:corner]))
                and (separator == _SPACES or sum(map(bool, cells[:corner])) < 2)
            )
            roles = [_role(cell) for cell in cells]
            is_table = separator != _SPACES and len(set(roles) - {None}) + ("play" in cells) > 1
            if is_grid:
                titled = self._titled(" ".join(cells[:corner]))
                self.heading = titled if titled.section else self.heading
                cells = cells[corner:]
                self.waiting.append(line)
                self.opened_by = line
                self.corner = 1 if separator == _SPACES else max(corner, 1)
            elif is_table and not re.search(r"\d", _IN_TITLES.sub("", text)):
                unused = (cell for cell, role in zip(cells, roles, strict=True) if role == "unused")
                line.unused, self.corner = ", ".join(unused), 0
            else:
                continue
            self.separator, self.columns = separator, cells
            return True
        return False

    def _grid_row(self, line: ReadLine, cells: list[str]) -> bool:
        width = len(self.columns)
        while len(cells) > width + self.corner and not cells[-1]:
            cells.pop()
        start = max(len(cells) - width, 1)
        hand = ("," if self.separator == "," else " ").join(filter(None, cells[:start]))
        heading = self.heading._replace(section=self.heading.section or "hard")
        rows = hands_in(hand, heading.section)
        has_a_cell_too_many = len(rows) > 1 and start > self.corner and cells[start - 2].isdigit()
        if len(cells) < width + self.corner or not rows or has_a_cell_too_many:
            return False
        self._followed()
        for column, cell in zip(self.columns, cells[start:], strict=True):
            said = words_in(re.sub(r"^(\d+)-$", r"\1 or less", cell))
            if said.from_count is not None:
                line.plays |= plays_of(hand, upcards_in(column), said, heading)
            _note(line, said.remark)
        return True

    def _table_rows(self, cells: list[str]) -> list[list[tuple[str, str]]]:
        """Each cell with its heading. Two tables may stand side by side."""
        columns = self.columns
        while len(cells) > len(columns) and not cells[-1]:
            cells.pop()
        hands = [at for at, column in enumerate(columns) if _role(column) == "hand"]
        if self.separator == "," and hands and len(cells) == len(columns) + 1:
            pair = slice(hands[0], hands[0] + 2)  # `8,8`, with no quotes around it.
            cells[pair] = [",".join(cells[pair])]
        if len(cells) != len(columns) or sum(map(bool, cells)) < 2:
            return []
        first = next(filter(None, columns))
        starts = [0, *[at for at, column in enumerate(columns) if column == first][1:], len(cells)]
        row = list(zip(columns, cells, strict=True))
        return [row[start:end] for start, end in pairwise(starts) if any(cells[start:end])]

    def _sentence(self, line: ReadLine, whole: str) -> None:
        whole = re.sub(r"^([\s|>*•·]|-(?!\d)|line \d+:)*(?!=)", "", whole)
        text = (
            self._unnumbered(whole) if _holds_a_play(whole) else _with_versus(whole, self.heading)
        )
        is_insurance = INSURANCE.search(text) and (
            re.search(r"\d|\b(at|from|if|when|take)\b", _IN_TITLES.sub(" ", text))
            or NEGATION.search(text)
            or text != whole
            or self.heading.words.from_count is not None
        )
        if not (VERSUS.search(text) or is_insurance):
            self._title(line, text)
            return
        plays = [""]
        for piece in re.split(r"(?<=;)|(?<=, )|(?<=\. )(?=hard|soft|pair)", text):
            if _holds_a_play(piece) and _holds_a_play(plays[-1]):
                plays.append("")
            plays[-1] += piece
        heading, lead = self.heading, re.match(r"[^:]*\d[^:]*:", text)
        if len(plays) > 1 and lead and not _holds_a_play(lead[0]):
            # In `+4: stand 15 v 10, double 10 v A` the count is for both.
            heading = heading._replace(words=words_in(lead[0]))
            plays[0] = plays[0][lead.end() :]
        if len({bool(_ANY_ACTION.search(play)) for play in plays if VERSUS.search(play)}) > 1:
            raise CountError("only some of its plays name an action. Give each its own line.")
        for play in plays:
            self._play(line, play, heading)

    def _unnumbered(self, text: str) -> str:
        """A bare number before a play is its numbering only if it is the next one."""
        found = re.match(
            r"#?(\d{1,3})([.)](?!\d)|\s*[|;\t]|[\s,:])[\s|]*(?!v|ag)(?=[\w\"+-])", text
        )
        if not found:
            return text
        is_next = int(found[1]) in (1, self.numbered + 1)
        if not (is_next or text[0] == "#" or found[2][-1] in ".)|;\t"):
            return text
        self.numbered = int(found[1])
        return text[found.end() :]

    def _play(self, line: ReadLine, text: str, heading: Heading) -> None:
        versus = list(VERSUS.finditer(text))
        if INSURANCE.search(text) and not any(it["upcards"][0] != "a" for it in versus):
            count, remark = insurance_in(text, heading)
            line.insurance.append(count)
        elif len(versus) > 1 or INSURANCE.search(text):
            raise CountError("it has two plays. Give each its own line.")
        elif not versus:
            raise CountError(f"cannot tell its hand and upcard. {EXAMPLE}")
        else:
            hand, upcards, rest = parts_of(text, versus[0])
            said = words_in(rest, heading.side)
            line.plays |= plays_of(hand, upcards, said, heading)
            remark = said.remark
        _note(line, remark)
        self._followed()

    def _followed(self) -> None:
        if self.opened_by in self.waiting:
            self.waiting.pop()

    def _title(self, line: ReadLine, text: str) -> None:
        title = _IN_TITLES.sub(" ", text)
        heading, numbers = self._titled(text), re.findall(r"(?<![\w.])[+-]?\d+", title)
        if heading.words.from_count is not None and not text.strip(" ,;\t").isdigit():
            self.waiting.append(line)
            self.opened_by, line.is_header = line, True
            self.heading = heading._replace(section=self.heading.section)
            return
        is_bare = not re.search(r"[a-z]{3}", title)
        names_a_hand = re.search(r"\b(vs?|versus|against|hard|soft|pair)\b", title)
        has_a_count = (
            any(number[0] in "+-" for number in numbers)
            or re.search(r"\b(at|from) (plus|minus|zero|one|two|three|four|five|six)\b", title)
            or (len(numbers) > 1 and re.search(r"\b(dealer|up ?card|index|count|tc)\b", title))
        )
        if has_a_count or (numbers and (is_bare or names_a_hand or _ACTION.search(title))):
            raise CountError(
                f"cannot tell its hand and upcard. {EXAMPLE} If it is no play, start it with #."
            )
        # Neither prose nor a header with single spaces ends a section.
        is_prose = heading == Heading() and text.rstrip().endswith(".")
        if not (is_prose or re.search(r"\b(hand|play|situation)\b.*\b(index|count|tc)\b", text)):
            self.heading, self.opened_by = heading, None

    @staticmethod
    def _titled(title: str) -> Heading:
        """`Fab 4` stands for surrenders, but not in `Hi-Lo deviations and Fab 4`."""
        title = re.sub(_FAB_4, "surrender", title)
        if re.search(r"\w ?(\band\b|\bwith\b|[&+,/]) ?[a-z]", title) and not re.search(
            r"\d", title
        ):
            return Heading()
        name = re.sub(r"\(.*\)|^\W*\d+[.)]|\b(index|indices|plays|deviations|hi-?lo)\b", " ", title)
        name = re.sub(r"\bsurrenders\b", "surrender", name)
        section, side = section_in(name), SIDE.search(name)
        if section == "surrender":
            return Heading(section, Words(actions=(Action.SURRENDER,)))
        try:
            if side and not re.search(r"\d", name):
                return Heading(section, words_in(name.replace(side[0], " ")), side[0])
            return Heading(section, words_in(name))
        except CountError:
            return Heading(section)


def _spelled_out(line: ReadLine, row: list[tuple[str, str]]) -> str:
    """A table's row as a sentence, with what its columns' headings say of their cells."""
    parts: dict[str | None, list[str]] = {
        role: [] for role in ("hand", "upcard", None, "index", "above", "below", "usual")
    }
    for column, cell in row:
        role = _role(column)
        if role == "remark" and not is_understood(cell):
            _note(line, cell)
        elif role == "unused" or not cell.strip("-"):
            continue
        elif role == "index" and re.fullmatch(r"\([\d.]+\)", cell):
            raise CountError(f"the sign of {quoted(cell)} is unclear. Write -1 or +1.")
        elif role == "index" and re.fullmatch(r"[+-]?\d+([.,]\d+)?", cell):
            side, action = SIDE.search(column), _ACTION.search(column)
            said = f"{action[0] if action else ''} {side[0] if side else ''}"
            parts[role].append(f"{said} {cell.replace(',', '.')}")
        else:
            is_words = role == "remark" or (role == "index" and not re.search(r"\d", cell))
            parts[None if is_words else role].append(cell)
    hand, upcard = " ".join(parts.pop("hand")), " ".join(parts.pop("upcard"))
    if INSURANCE.search(" ".join([hand, *parts[None]])):
        if any(not NEGATION.search(cell) for cell in parts["below"]) or any(
            map(NEGATION.search, parts["above"])
        ):
            raise CountError("insurance is taken at and above a count, not below it.")
        hand = "" if re.fullmatch("any( hand)?|all", hand) else hand
        said = " | ".join([hand, *parts[None], *parts["index"], *parts["above"]])
        return said if upcards_in(upcard) == (11,) else f"{said} {upcard}"
    for role in ("above", "below"):
        for at, cell in enumerate(parts[role]):
            if not SIDE.search(cell.partition("(")[0]):
                parts[role][at] = _ANY_ACTION.sub(rf"\1 {role} ", cell, count=1)
    parts["usual"] = [f"else {cell}" for cell in parts["usual"]]
    if upcard:
        hand = hand or (parts[None].pop(0) if parts[None] else "")  # Under `Play`, say.
        hand += f" v {re.sub(r'^vs?[. ]+', '', upcard)}"
    return " | ".join(filter(None, [hand, *(cell for it in parts.values() for cell in it)]))


def _holds_a_play(text: str) -> bool:
    return bool(VERSUS.search(text) or INSURANCE.search(text))


def _with_versus(text: str, heading: Heading) -> str:
    """`16,10,0,stand` as `16 v 10 0 stand`. Any other text stays as it is."""
    cells = [cell for cell in re.split(r"[\s,;|\"]+", text) if cell]
    for length in (2, 1):
        hand, upcard, rest = " ".join(cells[:length]), cells[length:][:1], cells[length + 1 :]
        has_count = any(re.search(r"\d", cell) for cell in rest)
        is_one_hand = len(hands_in(hand, heading.section)) == 1
        if has_count and is_one_hand and upcards_in(upcard[0]) and "deck" not in text:
            return f"{hand} v {upcard[0]} {' '.join(rest)}"
    return text


def _cut(line: str, separator: str) -> list[str]:
    if separator in (_GAPS, _SPACES):
        return cleaned(re.split(separator, line.strip()))
    lines = separated(line, separator)
    return lines[0].cells if lines else []


def _role(heading: str) -> str | None:
    words = re.sub(r"\(.*\)", "", heading.replace("_", " ")).strip(" :")
    return next((role for role, names in _ROLES.items() if re.fullmatch(names, words)), None)


def _note(line: ReadLine, remark: str) -> None:
    line.unused = f"{line.unused} {remark}".strip()


def gathered(name: str, lines: list[ReadLine]) -> IndexReading:
    """A line may repeat another, but not contradict it."""
    insurances = {count: line.number for line in lines for count in line.insurance}
    if len(insurances) > 1:
        raise _contradiction(name, "insurance", *list(insurances.values())[:2])
    plays = {play: line.number for line in lines for play in line.plays}
    if not (plays or insurances):
        raise CountError(f"{name} has no index play. {EXAMPLE}")
    in_order = sorted(plays, key=lambda play: (*play[:2], question_of(play), play.true_count))
    for low, high in pairwise(in_order):
        question = question_of(low)
        if low[:2] == high[:2] and question is question_of(high):
            turns_back = (low.at_or_above is question) == (high.below is question)
            if low.true_count == high.true_count or not turns_back:
                raise _contradiction(name, cell_name(*low[:2]), *sorted((plays[low], plays[high])))
    return IndexReading(name, IndexList(tuple(plays), next(iter(insurances), None)), lines)


def _contradiction(name: str, what: str, first: int, second: int) -> CountError:
    return CountError(f"{name} gives {what} in two ways, in lines {first} and {second}.")
