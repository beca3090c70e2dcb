"""Plays that are given in words: `Surrender 16 against 9 to A`, or `* only with DAS`."""

import re
from typing import NamedTuple

from upcard.game.actions import Action
from upcard.game.rules import RULE_BOOK, Rules, Surrender
from upcard.player.chart import CODES, UPCARDS, Row
from upcard.reading.charts.cells import MARK, NO, YES, Legend
from upcard.reading.charts.labels import (
    CARD_COUNT,
    NOT_EIGHTS,
    Section,
    rows_in,
    upcards_in,
    with_cards,
)

LONGEST_SENTENCE = 300

_ACTIONS = {
    "hit": Action.HIT,
    "stand": Action.STAND,
    "stay": Action.STAND,
    "stick": Action.STAND,
    "double": Action.DOUBLE,
    "split": Action.SPLIT,
    "surrender": Action.SURRENDER,
    "give up": Action.SURRENDER,
}
_ACTION = rf"\b({'|'.join(_ACTIONS)})s?\b"
_HAND = r"\b([hs]?[12]\d|[2-9]{1,2}|a[,-]?[2-9a]|tt|ace|four|five|eight|nine|ten)'?s?\b(?! cards?)"
_SURRENDER = r"\b(surrenders?|give up)\b"
_STIFF_HAND = r"(?<!soft )\b(1[2-7]|7[,-]?7|8[,-]?8)s?\b"
_AGAINST = r"\b(?:against|versus|vs?\b\.?)"
_BREAK = r" ?[;.] ?|,? and |, "
_FILLER = (
    r"\b(?:always|on|with|all|only|down|late|early|dealer(?:'s)?|(?:if|when) (?:allowed|offered))\b"
)
_TABLE_RULES = (
    # A printed sheet says them as the rule book does, each as a sentence.
    *(
        rf"{re.escape(option.words.lower())}(?=\.)"
        for field, rule in RULE_BOOK.items()
        for option in rule.options
        if field != "penetration"
    ),
    r"\b(hit|stand|stick)s? (on )?(soft|all) 17",
    r"\bdealer \w+ (\w+ )?(on )?1[67]",
    r"\b[hs]17\b(?! v)",
    r"\bdouble (on |only )*(9|10) ?(-|to|or|and) ?11(?! v| ag)",
    r"(hit|to|on) split aces|split aces (get|receive)",
    r"(\d ?(-|to) ?)?\d[ -]?(deck|hand|time)|\bdecks\W+\d",
    r"\bblackjack under (an? )?(ace|ten)( or (an? )?(ace|ten))?",
    r"\bhand of \w+ cards that is not bust",
    r"\bno surrender|\d:\d|\b21\b",
)
"""What titles say of the table, in words that plays use too."""
_MEETING = rf"{_HAND}.{{0,30}}{_AGAINST}"
_CARDS = r"\b([3-7]|three|four|five|six|seven)(\+| or more)?[ -]cards?\b(?! charlie)"
_NEAR = rf"\W+(?:(?:{_FILLER}|an?|any|hard|soft|pairs? of)\W+){{0,4}}"

_FOOTNOTE = re.compile(
    rf"(?im)(?:(?:^|(?<=[\s,;|\"(]))({MARK})|\b[a-z]{{1,4}}({MARK})(?= ?[=:]))"
    rf"[ \t,;|\"=:-]{{0,20}}((?:(?!{MARK}).)+)"
)
_DAS = r"(?:das|doubl(?:e|ing)(?: down)? after (?:a )?split(?:s|ting)?)"
_CONDITIONS = {
    _DAS: ("double_after_split", True),
    "ndas": ("double_after_split", False),
    "h17|dealer hits (?:on )?soft 17": ("hits_soft_17", True),
    "s17|dealer stands (?:on )?(?:soft 17|all 17s)": ("hits_soft_17", False),
    "surrender": ("surrender", True),
    "doubl(?:e|ing)|": ("", True),
}
"""The rule that a footnote asks about. `If allowed` names none: the chart's codes say that."""
_CONDITION = re.compile(
    r"(?P<play>.*?) ?(?:only )?\b(?P<word>with|without|if|when|where|unless|in|for) ?"
    r"(?P<no>no )?(?P<rule>.*?) ?(?P<not>\bnot ?)?"
    r"(?:allowed|permitted|offered|available|possible|games?)?(?: only)?"
    r"(?: (?:or )?(?:otherwise|else|if not) (?P<otherwise>.+))?"
)


class Footnote(NamedTuple):
    """`[PLAY] [only] if RULE [, otherwise PLAY]`"""

    play: str | None
    rule: str  # A field of `Rules`.
    wanted: bool
    otherwise: str | None

    def holds(self, rules: Rules) -> bool:
        has = getattr(rules, self.rule) not in (False, Surrender.NONE) if self.rule else True
        return has == self.wanted

    def settle(self, cell: str, rules: Rules, among_surrenders: bool) -> str | None:
        """The play of a marked cell at this table. None if the footnote leaves that open."""
        if cell == YES:
            cell = "R" if among_surrenders else "P"
        play = cell if self.play is None or self.play == cell[0] else self.play
        otherwise = self.otherwise or (None if play == cell else cell)
        if cell[0] not in (play[0], (otherwise or play)[0]):
            return None  # It speaks of other cells.
        if among_surrenders:
            if play[0] != "R" or otherwise not in (None, NO):
                return None
            return play if self.holds(rules) else NO
        if not self.rule and not self.wanted:  # `Stand if not allowed` is the s of `Ds`.
            code = cell[0] + play.lower()
            return code if code in CODES and not self.otherwise else None
        if self.holds(rules) or (self.rule == "surrender" and self.wanted and play[0] == "R"):
            code = play + (otherwise or "")[-1:].lower()
            return code if code in CODES else play
        return otherwise or (NO if play == "P" else None)


class Sentence(NamedTuple):
    action: Action
    never: bool
    cells: list[tuple[Row, int]]


def footnotes_in(text: str) -> dict[str, set[str]]:
    """By mark, the words that follow it wherever it begins a line or a cell."""
    found: dict[str, set[str]] = {}
    for note in _FOOTNOTE.finditer(text):
        if words := " ".join(note[3].split()).strip(',;|" '):
            found.setdefault(note[1] or note[2], set()).add(words)
    return found


def read_footnote(text: str) -> Footnote | None:
    """None unless every word is understood."""
    if len(text) > LONGEST_SENTENCE:
        return None
    text = re.sub(rf"{MARK}|[.,;:|()\"-]|\b(the|is|a|are|you|can|may|note)\b", " ", text.lower())
    text = re.sub(r"^(\w+ )?(n?das|[hs]17) only\b", r"\1with \2", " ".join(text.split()))
    if not (found := _CONDITION.fullmatch(text)):
        return None
    rules = [rule for words, rule in _CONDITIONS.items() if re.fullmatch(words, found["rule"])]
    play, otherwise = (Legend([]).play(found[part] or "") for part in ("play", "otherwise"))
    if not rules or (found["play"] and not play) or (found["otherwise"] and not otherwise):
        return None
    rule, wanted = rules[0]
    denials = (found["word"] in ("without", "unless"), found["no"], found["not"])
    return Footnote(play, rule, wanted != (sum(map(bool, denials)) % 2 == 1), otherwise)


def names_play(text: str) -> bool:
    """Whether a line tells how to play a hand, as a title or the table's rules do not."""
    text = _without_rules(text)
    by_cards = names_action(text) and re.search(_CARDS, text)
    return bool(by_cards or re.search(_MEETING, text)) or _joins(_ACTION, _HAND, text)


def names_surrender(text: str) -> bool:
    text = _without_rules(text)
    meets = re.search(_SURRENDER, text) and re.search(_MEETING, text)
    return bool(meets) or _joins(_SURRENDER, _STIFF_HAND, text)


def _without_rules(text: str) -> str:
    return re.sub("|".join(_TABLE_RULES), "rule", " ".join(text.lower().split()))


def _joins(action: str, hand: str, text: str) -> bool:
    """Whether an action stands next to a hand."""
    return re.search(f"{action}{_NEAR}{hand}|{hand}{_NEAR}{action}", text) is not None


def names_action(text: str) -> bool:
    return re.search(_ACTION, text.lower()) is not None


def read_sentence(text: str) -> Sentence | None:
    """`[never] ACTION HANDS [against UPCARDS [and HANDS against UPCARDS]...]`, and nothing else."""
    if len(text) > LONGEST_SENTENCE:
        return None
    text = re.sub(r"\b(an?|the) (?=\d|ace|ten|nine|pair|hard|soft|dealer)", "", text).lower()
    actions = {_ACTIONS[word] for word in re.findall(_ACTION, text)}
    text, never = re.subn(r"^\W*(never|don't|do not)\b", "", text)
    text = NOT_EIGHTS.sub(" ", text)
    text = re.sub(rf"{_ACTION}|{_FILLER}|^\W*notes?\b|[*:()\"|]", " ", text)
    hands, *rest = (_bare(part) for part in re.split(_AGAINST, text))
    if len(actions) != 1 or (actions == {Action.SURRENDER} and not (rest or never)):
        return None
    cells = _cells(hands, rest or ["anything"])
    return Sentence(actions.pop(), bool(never), cells) if cells else None


def unwrapped(text: str) -> str:
    """The text with each list of plays by the number of cards on one line, as before it wrapped."""

    def joined(found: re.Match[str]) -> str:
        line = " ".join(found[0].split())
        return line + "\n" * found[0].count("\n") if read_by_cards(line) else found[0]

    return re.sub(rf"(?im)^{CARD_COUNT}:(?:[^.\n]+\n){{1,40}}[^.\n]+\. *$", joined, text)


def read_by_cards(text: str) -> list[tuple[Row, int, str]]:
    """`Four cards: PLAY HANDS against UPCARDS; ...` as cells and their plays, or nothing."""
    line = re.fullmatch(rf"\W*(?:with )?({CARD_COUNT})[:,] ?(.+)", " ".join(text.lower().split()))
    if not line:
        return []
    found = []
    for clause in line[2].split(";"):
        both = re.match(r" ?(\w+)(,? (or )?else (\w+))?(.*)", clause)
        sentence = both and read_sentence(both[1] + both[5])
        if not both or not sentence or sentence.never:
            return []
        for row, upcard in sentence.cells:
            if not (rows := with_cards([row], line[1])):
                return []
            found += [(row, upcard, clause[: both.start(5)].strip()) for row in rows]
    return found


def _cells(hands: str, rest: list[str]) -> list[tuple[Row, int]]:
    """`rest` is what follows each `against`: upcards, and then the next clause's hands."""
    upcards = rest[0]
    later: list[tuple[Row, int]] = []
    if rest[1:]:
        cuts = [(upcards[: at.start()], upcards[at.end() :]) for at in re.finditer(_BREAK, upcards)]
        cuts = [(before, after) for before, after in cuts if _upcards(before) and _rows(after)]
        if len(cuts) != 1 or not (later := _cells(cuts[0][1], rest[1:])):
            return []
        upcards = cuts[0][0]
    first = [(row, upcard) for row in _rows(hands) for upcard in _upcards(upcards)]
    return first + later if first else []


def _bare(text: str) -> str:
    return " ".join(text.split()).strip(" ,;.!#-")


def _rows(text: str) -> list[Row]:
    if rows := rows_in(_bare(text)):
        return list(rows)
    kind: Section | None = "soft" if _bare(text).startswith("soft") else None
    parts = [rows_in(part, kind) for part in re.split(r",? and |,? or |, ", _bare(text))]
    return [row for rows in parts for row in rows] if all(parts) else []


def _upcards(text: str) -> list[int]:
    text = re.sub(r"through|thru", "to", _bare(text))
    if text in ("anything", "everything"):
        return list(UPCARDS)
    parts = [upcards_in(part.strip()) for part in re.split(r",? and |,? or |[,&]", text)]
    return [upcard for upcards in parts for upcard in upcards] if all(parts) else []
