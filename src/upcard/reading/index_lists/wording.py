"""What one play says. Each of its words is taken for something, or the play is refused."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from upcard.errors import CountError
from upcard.game.actions import Action
from upcard.player.chart import Row, cell_name, total_of
from upcard.player.indices import FAB_4, ILLUSTRIOUS_18, QUESTIONS, IndexPlay
from upcard.player.spread import MAX_COUNT
from upcard.reading.charts.labels import Section, rows_in, upcards_in
from upcard.words import quoted

EXAMPLE = "Write a play as '16 v 10: stand at 0'."

_ACTION_WORDS = {
    Action.HIT: "h hit hits hitting draw",
    Action.STAND: "s st stand stands standing stay stick",
    Action.DOUBLE: "d dd dbl double doubles doubling",
    Action.SPLIT: "p sp split splits splitting",
    Action.SURRENDER: "r sur surr surrender surrenders",
}
ACTIONS = {word: [action] for action, words in _ACTION_WORDS.items() for word in words.split()}
ACTIONS |= {code: ACTIONS[code[0]] + ACTIONS[code[1]] for code in ("dh", "ds", "rh", "rs", "rp")}
NEGATION = re.compile(r"\b(don'?t|not|never|no|none|n|decline)\b")
INSURANCE = re.compile(r"\b(insurance|insure|ins)\b")
SIDE = re.compile(
    r"[<>]=?|=>|\b(at(?: or |/)(?:above|over|below|under)|at least|at most|up to|from|above|over"
    r"|below|under|(?:more|greater|higher|less|lower) than(?: or equal to)?)\b"
)
_UP = r"(?:1[01]|[1-9]|[atjqk]|ace|deuce|two|three|four|five|six|seven|eight|nine|ten)s?(?![\da-z])"
VERSUS = re.compile(
    rf"""(?: (?<![a-z])(?:vs?|versus|against)(?![a-z])\.? | (?<=[\dat])vs?(?=[\dat]) ) \s*
    (?:(?:the\ |a\ )?dealer(?:'?s)?\ | an\ | (?<=against\ )a\ (?={_UP}.*\d) )?
    (?P<upcards> {_UP} (?: (?:,\ ?{_UP})* (?:,?\ (?:or|and|&|to)\ |/|-) {_UP}
                         | (?:,\ ?{_UP})+ (?=:|\ at\ |\ \|) )* )""",
    re.VERBOSE,
)
_WORD = re.compile(
    rf"""(?: (?P<before>{SIDE.pattern.replace(" ", "[ ]")})
            (?:\ ?\b(?:a|tc|rc|true|running|count|of))*\ ? )?
        (?<![\w.+-]) (?P<count>[+-]?\d+(?:\.\d+)?)
        (?: (?P<suffix>[+-])(?!\w) | \ (?:or|and|&)\ (?P<after>more|higher|above|up|over|greater
            |better|less|lower|below|under|down)\b )?
    | (?P<usual>\b(?:instead\ of|rather\ than|else|otherwise|normally|usually|basic)\b)
    | (?P<word>[\w']+|[<>])""",
    re.VERBOSE,
)
_PADDING = re.compile(
    r"an?|allowed|always|and|any|at|but|buy|count|do|down|even|hands?|i|if|in|index|instead|is|it"
    r"|late|money|of|on|only|or|possible|rc|reaches|running|strategy|take|tc|the|then|to|true"
    r"|when|with|y|yes|you"
)
# Every play between hit and stand gives way to a surrender, so this remark changes nothing.
_NO_SURRENDER = re.compile(
    r"\b(if|when|where) ((late )?surrender (is )?(not |un|isn't )(available|allowed|offered)"
    r"|(there is |you )?(no|can't|cannot) surrender)\b"
)


class Words(NamedTuple):
    """What a play says apart from its hand and upcard, or what a heading says for many plays."""

    from_count: int | None = None  # The first count of the upper side.
    actions: tuple[Action, ...] = ()
    first_is_high: bool | None = None  # Where the first action is taken, if that is said.
    above: bool | None = None  # The side that the count speaks of.
    negated: bool = False
    remark: str = ""


class Heading(NamedTuple):
    """It only fills in what a line leaves out."""

    section: Section | None = None
    words: Words = Words()
    side: str = ""  # For a count that has none.


def words_in(text: str, side: str = "") -> Words:
    text = _NO_SURRENDER.sub(" ", text)
    remarks = [it for it in re.findall(r"\([^()]*\)", text) if not is_understood(it[1:-1])]
    for remark in remarks:
        text = text.replace(remark, " ")
    text, remark = _plain(text), " ".join(remarks)
    if apart := re.search(
        r"([<>]=?+|\bat or \w++)(?! ?(a |[+-]?\d|tc|rc|true|running|count))", text
    ):
        text, side = text.replace(apart[0], " ", 1), apart[0]  # From a column of its own, say.
    actions: list[tuple[int, Action]] = []  # Each with its place, as are the sides.
    usual: list[Action] = []
    sides: list[tuple[int, bool]] = []
    counts: dict[int, str] = {}
    above, negated, turned = None, False, False
    for at, found in enumerate(_WORD.finditer(text)):
        word = found["word"] or ""
        if found["count"]:
            count, said = _count(found, side)
            counts[count] = found["count"]
            if said is not None:
                above = said if above is None else above
                sides.append((at, said))
        elif word in ("above", "below"):
            sides.append((at, word == "above"))
        elif word in ACTIONS:
            first, *others = ACTIONS[word]
            if turned or (negated and actions):
                usual.append(first)
            else:
                actions.append((at, first))
            usual += others
        elif NEGATION.fullmatch(word):
            negated = negated or not (turned or actions)
            turned = turned or bool(actions)
        elif found["usual"]:
            turned = True
        elif not (_PADDING.fullmatch(word) or INSURANCE.fullmatch(word)):
            raise CountError(f"the word {quoted(word)} is not understood.")
        turned = turned and not (word == "but" or word in ACTIONS)
    if len(counts) > 1:
        raise CountError(
            f"it has more than one count: {' and '.join(counts.values())}. Keep the one for your "
            "rules, and write a side as in 'stand at 0, hit below 0'."
        )
    named = tuple(dict.fromkeys([*(action for _, action in actions), *usual]))
    if len(named) > 2:
        raise CountError("it names more than two actions.")
    claims = set(_claims(actions, sides, negated))
    if len(claims) > 1:
        raise CountError("it gives its actions for the same counts.")
    if not claims and usual and sides and not actions:
        claims = {not sides[0][1]}
    return Words(next(iter(counts), None), named, next(iter(claims), None), above, negated, remark)


def _claims(
    actions: list[tuple[int, Action]], sides: list[tuple[int, bool]], negated: bool
) -> Iterator[bool]:
    """By each side that is named, whether the first action is the one for high counts."""
    for nth, (place, above) in enumerate(sides if actions else ()):
        before = [action for at, action in actions if at < place] or [actions[0][1]]
        action = actions[nth][1] if len(sides) == len(actions) else before[-1]
        yield (above == (action is actions[0][1])) != negated


def _plain(text: str) -> str:
    """Words and counts, with a space between them. A sign that is in doubt is refused."""
    text = re.sub(r"[<+-]?\d+([.,]\d+)? ?%|-+>|(?<![<>])=(?!>)", " ", text).replace("=<", "<=")
    text = re.sub(r"\bat( ?/ ?| and )(?=above|over|below|under)", "at or ", text)
    text = re.sub(r"\bzero\b", "0", re.sub(r"\b(minus|negative) (?=\d)", "-", text))
    text = re.sub(r"(?<![\d])(\+|\bplus) (?=\d)", "+", text)
    text = re.sub(
        r"(\b(?:at|tc|rc|of|from|below|above|under|over)|[<>]=?) ?- ?(?=\d)", r"\1 -", text
    )
    if unclear := re.search(r"[?\ufffd~±]\d+|[\w+-]-[1-9]\d*", text):
        raise CountError(f"the sign of {quoted(unclear[0])} is unclear. Write -1 or +1.")
    if re.search(r"(?<!\d)- +[1-9]", text):
        raise CountError("a dash before its count may be a minus. Write -1 or +1.")
    if unclear := re.search(r"(?<![\d+-])[1-9]\d*-(?!\w)", text):
        raise CountError(f"the sign of {quoted(unclear[0])} is unclear. Write -1, or '1 or less'.")
    text = re.sub(r"(?<=[a-z]{2})(?=\+?\d)|(?<=[a-z])(?=\+\d)|[^\w'<>=+.&-]|_|\.(?!\d)", " ", text)
    return " ".join(re.sub(r"(?<!\w)'|'(?!\w)", " ", text).split())


def _count(found: re.Match[str], side: str) -> tuple[int, bool | None]:
    """The first count of the upper side, and whether the words speak of that side."""
    count = float(found["count"])
    if abs(count) >= MAX_COUNT or count % 1:
        raise CountError(
            f"an index is a whole number between -{MAX_COUNT} and {MAX_COUNT}, "
            f"not {found['count']:.20}."
        )
    after = found["after"] or found["suffix"]
    if not (words := after or found["before"] or side):
        return int(count), None
    below = bool(re.search(r"<|-|below|under|less|lower|down|up to|most", words))
    includes_it = bool(after or re.search(r"=|\bat\b|from|up to|equal", words))
    return int(count) + (below == includes_it), not below


def is_understood(remark: str) -> bool:
    try:
        words_in(remark)
    except CountError:
        return False
    return True


def insurance_in(text: str, heading: Heading) -> tuple[int | None, str]:
    """The count to insure from, or None for never. Then any remark."""
    said = words_in(re.sub(r"\b(vs?\.?|against) (an )?(ace|a)\b|\bace\b", " ", text), heading.side)
    if said.actions:
        raise CountError("it has insurance and another play. Give each its own line.")
    if said.from_count is None and not said.negated:
        said = heading.words._replace(remark=said.remark)
        if said.from_count is None:
            raise CountError("it has no count. Write it as 'insurance +3'.")
    if said.above == said.negated:
        raise CountError("insurance is taken at and above a count, not below it.")
    return said.from_count, said.remark


def hands_in(label: str, section: Section | None) -> tuple[Row, ...]:
    rows = rows_in(label, section) or rows_in(label)
    return () if any(row.cards for row in rows) else rows


def parts_of(text: str, versus: re.Match[str]) -> tuple[str, list[int], str]:
    """The hand, the upcards and all else of a play such as `At +4 stand on 15 v 10`."""
    before = text[: versus.start()].rstrip(" \t,|*")
    for start in re.finditer(r"(?:^|[\s|:;\"*]|[a-z]{2},|^[+-]\d+,)(?=(?!split)[\w<>])", before):
        if hands_in(hand := before[start.end() :], None):
            lead = before[: start.end()]
            if numbering := re.match(r"(\d+) (?!\1$)(?=\d)", hand):
                lead = numbering[0]
            if re.fullmatch(r"\W*(?<![+<>=-])[1-9]\d*[\s,;|]*", lead):
                raise CountError(f"{quoted(lead.strip())} may be a count, a card or a numbering.")
            listed = re.split(r",? (?:or|and|&) |[,/]", versus["upcards"])
            each = [upcards_in(re.sub(r"(?<=\w)s\b", "", card.strip())) for card in listed]
            if not all(each):
                raise CountError(f"{quoted(versus['upcards'])} is not an upcard.")
            upcards = dict.fromkeys(upcard for some in each for upcard in some)
            return hand, list(upcards), f"{lead} | {text[versus.end() :]}"
    raise CountError(f"{quoted(before)} is not a hand such as 16, soft 18, A,7 or 8,8.")


def plays_of(
    hand: str, upcards: list[int] | tuple[int, ...], said: Words, heading: Heading
) -> dict[IndexPlay, bool]:
    """Each play, and whether the words say which of its actions is for high counts."""
    count, actions, first_is_high, above, negated, _ = said
    if count is None:
        count, above = heading.words.from_count, heading.words.above
        if count is None:
            raise CountError(f"it has no count. {EXAMPLE}")
    if first_is_high is None and above is not None and len(actions) == 1:
        first_is_high = above != negated
    given = heading.words.actions if len(heading.words.actions) == 1 else ()
    if not actions:
        actions, first_is_high = given, None
    elif actions == (Action.HIT,) and given and given != actions:
        actions += given  # `Hit below 0`, under `Surrender`.
    section = heading.section
    if Action.SPLIT in actions:
        section = "pair"
    elif section == "pair" and Action.DOUBLE in actions:
        section = None
    if not (rows := hands_in(hand, section)):
        raise CountError(f"{quoted(hand)} is not a hand such as 16, soft 18, A,7 or 8,8.")
    plays = {}
    for row, upcard in ((row, upcard) for row in rows for upcard in upcards):
        if Action.SPLIT in said.actions and row.kind != "pair":
            raise CountError(f"only a pair can split, and this is {row}. Write a pair as 8,8.")
        named = [action for action in actions if action is not Action.SPLIT or row.kind == "pair"]
        first, *second = named or [_usual_play(row, upcard, section)]
        pair = first, second[0] if second else _other(row, upcard, first)
        high = first is _high_one(row, upcard, *pair) if first_is_high is None else first_is_high
        play = IndexPlay(row, upcard, count, *(pair if high else pair[::-1]))
        plays[play] = first_is_high is not None
    return plays


def _usual_play(row: Row, upcard: int, section: Section | None) -> Action:
    in_doubt = (row, upcard, Action.SURRENDER) in FAB_4 and section is None
    if in_doubt and (row, upcard, Action.STAND) not in ILLUSTRIOUS_18:
        raise CountError(f"say whether {cell_name(row, upcard)} is to stand or to surrender.")
    if row.kind == "pair" and row.number != 5:
        return Action.SPLIT
    return Action.DOUBLE if _may_double(row, upcard) else Action.STAND


def _may_double(row: Row, upcard: int) -> bool:
    """Whether doubling is what a book would weigh for this hand."""
    total = total_of(row)
    return total.number <= 11 or (total.kind == "soft" and upcard <= 6)


def _other(row: Row, upcard: int, named: Action) -> Action:
    total = total_of(row)
    stands = total.number >= (18 if total.kind == "soft" else 17)
    may_split = row.kind == "pair" and row.number != 5 and (row.number >= 8 or upcard <= 7)
    if may_split and named not in (Action.SPLIT, Action.DOUBLE):
        return Action.SPLIT
    if named is Action.SPLIT and row.number == 8:
        return Action.STAND
    if named in (Action.HIT, Action.STAND):
        if _may_double(row, upcard):
            return Action.DOUBLE
        return Action.STAND if named is Action.HIT else Action.HIT
    return Action.STAND if stands else Action.HIT


def _high_one(row: Row, upcard: int, *actions: Action) -> Action:
    """The action that suits high counts, for a stored list. In a new one the solver decides."""
    bolder, plainer = sorted(actions, key=QUESTIONS.index)
    if bolder is Action.SURRENDER:
        return plainer if upcard == 11 and row in (Row("hard", 17), Row("pair", 8)) else bolder
    if bolder is Action.SPLIT:
        eights = row.number == 8 and upcard >= 9
        return plainer if eights or plainer is Action.DOUBLE else bolder
    return bolder
