"""Rules in words: `6 decks, dealer hits soft 17, no surrender`.

    line      = statement, (joint, statement)*
    statement = ["no"], phrase, ["yes" | "no"]

At each place the longest phrase of `spellings.py` is taken. Every word must belong to a statement
or a joint: one that is left over might have changed the meaning, so it refuses the whole line.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache, partial
from itertools import chain
from operator import methodcaller
from typing import NamedTuple

from upcard.errors import RulesError
from upcard.rule_book.penetration import DEPTHS, Depth, per_cent_dealt
from upcard.rule_book.reading import ALIASES, RulesRead, Said, fields_by_token, settle
from upcard.rule_book.rule import Rule
from upcard.rule_book.spellings import (
    ASIDES,
    LIMITS,
    NUMBERS,
    OPPOSITES,
    PARTS,
    PHRASES,
    REFUSALS,
    WORDS,
)
from upcard.words import quoted

_WORD = re.compile(
    r"""(?P<money> [$€£]\ ?[0-9]+(,[0-9]{3})*(\.[0-9]+)?k? | [0-9]+(,[0-9]{3})*[$€£] )
      | (?P<skipped> \ba(?=\ (ten|soft|blackjack|natural|hole)\b) | (?<=after\ )a\b
                   | \b(?-i:a)(?=\ (peek|dealer|single|double|six|deck|[1-8].deck))
                   | (?<=[a-z])[-_](?=\w) | (?<=\w)[-_](?=[a-z]) )
      | single-deck\b | 17'?s\b | w/o\b | w/ | (pen|any)(?=[0-9]) | [a-z]+('[a-z]+|[0-9]+)?
      | [0-9]{1,3}(,[0-9]{3})+\b | [0-9]+(\.[0-9]+)? | (?<!\w)\.[0-9]+
      | (?<!\S)-[a-z]\w*  # `-DAS` may be a denial or an item of a list, so it stays unknown.
      | [^\W\d_]+ | \n | \S""",
    re.VERBOSE | re.IGNORECASE,
)
_JOINT = "([,/:+-]|and|or|but|with|player|blackjack|read as|assumed|from preset) "
# A bare `no` belongs to what follows it, if anything does.
_NO_AFTER = "([:-] )?no (yes (?!to )|(?=[,/] |$))|: no (?=[^,]*: [a-z])"
_YES_AFTER = "([:-] )?yes (?!to )"
_LONG = 5  # A shorter word is one letter away from too many others.
_HELP = "Write a preset, or rules such as '6D S17 LS' or '6 decks, no surrender'."


class _Aside(NamedTuple):
    why: str


class _Refusal(NamedTuple):
    why: str


class _Part(NamedTuple):
    token: str
    line: str  # Which of the token's `PARTS`.


_Statement = str | Depth | _Aside | _Part
_Meaning = _Statement | _Refusal


def _compile() -> Iterator[tuple[re.Pattern[str], Callable[[re.Match[str]], _Meaning]]]:
    def each(table: Mapping[str, list[str]]) -> list[tuple[re.Pattern[str], str]]:
        return [(re.compile(f"{it} "), key) for key, patterns in table.items() for it in patterns]

    for pattern, shorthand in each(PHRASES):
        yield pattern, methodcaller("expand", shorthand)
    for spelling, depth in DEPTHS.items():
        yield re.compile(f"{spelling} "), partial(lambda depth, it: depth(*it.groups()), depth)
    for pattern, token in each(PARTS):
        yield pattern, partial(lambda meaning, it: meaning, _Part(token, pattern.pattern))
    for kind, table in ((_Aside, ASIDES), (_Refusal, REFUSALS)):
        for pattern, why in each(table):
            yield pattern, partial(lambda meaning, it: meaning, kind(why))


_PATTERNS = list(_compile())
_SPELT = [*DEPTHS, *WORDS, *chain(*PHRASES.values(), *ASIDES.values(), *PARTS.values())]
VOCABULARY = frozenset(re.findall("[a-z][a-z0-9]*", " ".join([*_SPELT, "no but"])))
"""The words of which phrases are made."""


class _LeftOverError(RulesError):
    def __init__(self, start: int, end: int) -> None:
        self.start, self.end = start, end


class _Line:
    """A text as plain words, each followed by a space, and a place in it."""

    def __init__(self, text: str) -> None:
        self.text, self.plain, self.at = text, "", 0
        self._spans: dict[int, tuple[int, int]] = {}  # Where each plain word was typed.
        self._phrases: dict[int, tuple[int, _Meaning] | None] = {}
        for word in _WORD.finditer(re.sub("[\u2018’]", "'", text)):
            plain = "$" if word["money"] else WORDS.get(word[0].lower(), word[0].lower())
            if plain and not word["skipped"]:
                self._spans[len(self.plain)] = word.span()
                self.plain += plain + " "

    def take(self, pattern: str) -> str:
        match = re.compile(pattern).match(self.plain, self.at)
        self.at = match.end() if match else self.at
        return match[0] if match else ""

    def span(self, start: int) -> tuple[int, int]:
        """Where the words from `start` to the present place were typed."""
        first, last = (max(at for at in self._spans if at < end) for end in (start + 1, self.at))
        return self._spans[first][0], self._spans[last][1]

    def typed(self, start: int) -> str:
        return self.text[slice(*self.span(start))]

    def phrase(self, tokens: Mapping[str, str]) -> tuple[int, _Meaning] | None:
        """The end and the meaning of the longest phrase that starts here. Of equals, the first."""
        if self.at not in self._phrases:  # Each place is asked about several times.
            self._phrases[self.at] = self._longest_phrase(tokens)
        return self._phrases[self.at]

    def _longest_phrase(self, tokens: Mapping[str, str]) -> tuple[int, _Meaning] | None:
        ended = self.plain + ", "
        found: list[tuple[int, _Meaning]] = [
            (self.at + len(words.removesuffix(", ")), token)
            for words, token in tokens.items()
            if ended.startswith(words, self.at)
        ]
        for pattern, meaning in _PATTERNS:
            if match := pattern.match(self.plain, self.at):
                found.append((match.end(), meaning(match)))
        return max(found, key=lambda it: it[0], default=None)


def read_phrases(text: str, book: Mapping[str, Rule]) -> RulesRead:
    try:
        return _read(text, book)
    except _LeftOverError as error:
        raise RulesError(_left_over(text, error.start, error.end, book)) from None


def _read(text: str, book: Mapping[str, Rule]) -> RulesRead:
    said, depths, notes, limits = [], [], [], []
    parts: dict[_Part, str] = {}
    for typed, meaning in _statements(_Line(text), _tokens(book)):
        if meaning == _Aside(LIMITS):
            limits.append(typed)
        elif isinstance(meaning, _Aside):
            notes.append(f"Passed over {quoted(typed)}: {meaning.why}.")
        elif isinstance(meaning, _Part):
            parts[meaning] = typed
        elif isinstance(meaning, Depth):
            depths.append((typed, meaning))
            if meaning.decks and not meaning.needs_decks:
                said.append(Said(typed, (f"{meaning.decks}D",)))
        else:
            said += [Said(typed, tuple(choice.split("|"))) for choice in meaning.split()]
    said += _whole_rules(parts, said, book)
    if not said and not depths:
        hints = ["Name the rules too, or give --limits 10-500."] if limits else notes[:1]
        raise RulesError(" ".join([f"There is no rule in {quoted(text)}.", *hints]))
    table = settle(said, book)
    decks = table.options["decks"].value
    decks_given = str(decks) if table.preset or "decks" in table.said else None
    for typed, depth in depths:
        if depth.needs_decks and depth.decks != decks_given:
            raise RulesError(
                f"{quoted(typed)} may be two sizes of shoe, or the decks dealt from one. "
                "Give the decks and a per cent."
            )
        share = per_cent_dealt(typed, depth, decks)
        said.append(Said(typed, (f"{round(share)}%",)))
        if share.denominator > 1:
            notes.append(f"Rounded {quoted(typed)} to {round(share)}% dealt.")
    reading = settle(said, book)
    surrenders_loosely = "surrender" in reading.left_open and any("ES" in it.tokens for it in said)
    if surrenders_loosely and reading.options["hole_card"].token != "PEEK":
        raise RulesError(
            "Where the dealer does not always peek, the kind of surrender matters: write late "
            "(LS), early (ES), or early but not against an ace (ES10)."
        )
    return reading._replace(notes=tuple(dict.fromkeys(notes)), limits=tuple(limits))


def _whole_rules(
    parts: Mapping[_Part, str], said: list[Said], book: Mapping[str, Rule]
) -> list[Said]:
    """The rules that these lines of a placard belong to."""
    has = {option.token for option in settle(said, book).options.values()}
    lines = Counter(part.token for part in parts)
    for (token, _), typed in parts.items():
        if token not in has and lines[token] < len(PARTS[token]):
            rule = book[fields_by_token(book)[token]]
            words = next(option.words for option in rule.options if option.token == token)
            raise RulesError(
                f"{quoted(typed)} is covered only as part of a whole rule. If the table has all "
                f"of it, add {token}: {words[0].lower()}{words[1:]}."
            )
    return [Said(typed, (part.token,)) for part, typed in parts.items()]


def _tokens(book: Mapping[str, Rule]) -> dict[str, str]:
    """The phrases that the rule book brings, in plain words: its tokens, and its own wording."""
    # `DEPTHS` reads the per cents.
    spelt = {token: token for token in fields_by_token(book) if "%" not in token} | ALIASES
    for rule in book.values():
        for token, _, words in rule.options:
            if not words.startswith("No "):  # The grammar says how far a `no` reaches.
                # Only as a whole clause; and in both cases, since `A` may be an ace.
                spelt |= dict.fromkeys((f"{words},", f"{words.lower()},"), token)
    return {_plain(typed): token for typed, token in spelt.items()}


@cache
def _plain(text: str) -> str:
    return _Line(text).plain


def _statements(line: _Line, tokens: Mapping[str, str]) -> Iterator[tuple[str, _Statement]]:
    """Each statement as it was typed, and what it means."""
    last, last_denied, last_deniable = 0, False, False
    while True:
        joints = []
        while not line.phrase(tokens) and (joint := line.take(_JOINT)):
            joints.append(joint.strip())
        if line.at == len(line.plain):
            return
        start = line.at
        no = not line.phrase(tokens) and bool(line.take("no "))
        line.take("yes to ")
        meaning = _take_phrase(line, tokens, start)
        no_after, yes_after = bool(line.take(_NO_AFTER)), bool(line.take(_YES_AFTER))
        deniable = meaning in OPPOSITES and meaning != "H17" and not (no_after or yes_after)
        paired = joints == ["and"] or (joints == ["/"] and line.plain.count("/ ") == 1)
        answers = line.typed(start).lower().endswith("yes")
        if (
            (no and (no_after or answers))  # surrender no DAS yes
            or (paired and last_denied and deniable and not no)  # no DAS and RSA
            or (paired and last_deniable and no_after)  # DAS and RSA not allowed
            or (joints == [":"] and last_deniable and no)  # DAS: no RSA
        ):
            raise RulesError(
                f"{quoted(line.typed(last))} can be read in two ways. "
                "Part the rules with commas, and give each its own 'no'."
            )
        if "or" in joints and not last_denied:
            raise RulesError(f"{quoted(line.typed(last))} leaves a choice open: give one table.")
        last, last_denied = start, no or "or" in joints
        last_deniable = deniable and not last_denied
        if (last_denied or no_after) and not isinstance(meaning, _Aside):
            if not isinstance(meaning, str) or meaning not in OPPOSITES:
                typed = quoted(line.typed(start))
                raise RulesError(f"{typed} says only what the table lacks: write what it has.")
            meaning = OPPOSITES[meaning]
        yield line.typed(start), meaning


def _take_phrase(line: _Line, tokens: Mapping[str, str], start: int) -> _Statement:
    found = line.phrase(tokens)
    if found is None:
        # Blame the first word that no phrase has, if there is one: it is likely to be a typo.
        rest = re.finditer(r"\S*[a-z]\S* ", line.plain[line.at :].split(",")[0])
        strange = (it for it in rest if it[0] not in tokens and it[0].strip() not in VOCABULARY)
        if word := next(strange, None):
            start = line.at + word.start()
        elif line.at < len(line.plain):
            start = line.at
        line.at = line.plain.index(" ", start) + 1
        raise _LeftOverError(*line.span(start))
    line.at, meaning = found
    if isinstance(meaning, _Refusal):
        raise RulesError(f"{quoted(line.typed(start))} {meaning.why}")
    return meaning


def _left_over(text: str, start: int, end: int, book: Mapping[str, Rule]) -> str:
    word = text[start:end]
    if re.fullmatch("[0-9]*[.]?[0-9]+", word):
        return (
            f"{quoted(word)} does not say what it counts. It may be decks, decks cut off, hands "
            "or a payout: write it out, or leave it out."
        )
    if word.lower() in VOCABULARY or not any(letter.isalpha() for letter in word):
        before, after = text[:start].split(" ")[-3:], text[end:].split(" ")[:3]
        near = " ".join(before) + word + " ".join(after)
        where = f" in {quoted(near)}" if near != word else ""
        return f"Cannot tell what {quoted(word)} says of the rules{where}. {_HELP}"
    mended = _meant(word, fields_by_token(book))
    if mended:
        with suppress(RulesError):
            _read(text[:start] + mended + text[end:], book)
            return f"Unknown rule {quoted(word)}. Did you mean {mended}?"
    return f"Unknown rule {quoted(word)}. {_HELP}"


def _meant(word: str, tokens: Iterable[str]) -> str | None:
    """The one token or word of which `word` is a plain typo, if there is just one.

    It is only for a hint: a near spelling may be a far rule.
    """
    known = {it: it for it in VOCABULARY - NUMBERS.keys()} | {it.lower(): it for it in tokens}
    near = sorted(spelt for plain, spelt in known.items() if _is_typo(word.lower(), plain))
    return near[0] if len({WORDS.get(it, it) for it in near}) == 1 else None


def _is_typo(typed: str, known: str) -> bool:
    """Two neighbours swapped; or in a long word one letter wrong, missing or too many."""
    if typed[0] != known[0] or len(known) < 3:  # A first N denies a rule.
        return False
    same = next((at for at, (a, b) in enumerate(zip(typed, known, strict=False)) if a != b), None)
    at = min(len(typed), len(known)) if same is None else same
    a, b = typed[at:], known[at:]
    if len(a) > 1 and a[1] + a[0] + a[2:] == b:
        return True
    words = len(known) >= _LONG and typed.isalpha() and known.isalpha()
    return words and (a[1:] == b[1:] or a[1:] == b or a == b[1:])
