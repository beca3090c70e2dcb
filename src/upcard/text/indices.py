"""A counter's way of playing in words, and what each index play is worth."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from upcard.game.rules import Rules
from upcard.game.view import View
from upcard.player.chart import cell_name
from upcard.player.counting import CountingSystem, DeckEstimate, Rounding, count_text
from upcard.player.indices import USUAL_SPREAD, IndexList, IndexPlay, Indices
from upcard.player.playbook import NAMED, Playbook
from upcard.player.player import NamedPlays, Player
from upcard.text.rules import action_word
from upcard.words import listing, percent, plural

INDEX_HEADINGS = ("Hand", "Index", "At or above", "Below")
ROUNDED = {
    Rounding.FLOOR: "rounded down",
    Rounding.TRUNCATE: "rounded towards zero",
    Rounding.ROUND: "rounded to the nearest, halves up",
}
NEAREST = {
    DeckEstimate.QUARTER: "to the nearest quarter",
    DeckEstimate.HALF: "to the nearest half",
    DeckEstimate.FULL: "to the nearest whole deck",
}
_PLAYS = {
    NamedPlays.ALL: "every index play, and insurance",
    NamedPlays.NONE: "no index plays",
    NamedPlays.I18: "the Illustrious 18",
    NamedPlays.I18_FAB4: "the Illustrious 18 and Fab 4",
}
_NEXT_PLAYS = 3


class PlayTable(NamedTuple):
    """The plays that a player knows, with insurance among them."""

    title: str
    headings: tuple[str, ...]
    rows: list[tuple[str, ...]]
    notes: list[str]


def index_line(play: IndexPlay, rules: Rules) -> tuple[str, str, str, str]:
    """An index play in the words that go under `INDEX_HEADINGS`."""
    return (
        cell_name(play.row, play.upcard),
        count_text(play.true_count),
        action_word(rules, play.at_or_above),
        action_word(rules, play.below),
    )


def index_rules(rules: Rules, plays: Sequence[IndexPlay], insurance: int | None) -> str:
    """For one cell. Insurance has no plays."""
    if not plays:
        return "" if insurance is None else f"Insure at {count_text(insurance)} or above."
    lines = (index_line(play, rules) for play in plays)
    return " ".join(
        f"{above.capitalize()} at {index} or above, rather than {below}."
        for _, index, above, below in lines
    )


def count_in(view: View, player: Player) -> str:
    """`true count +2`."""
    assert player.system
    return f"{player.system.goes_by} {count_text(player.count(view).value)}"


def summary_of(player: Player) -> str:
    """`Hi-Lo, the Illustrious 18, decks to the nearest half`."""
    parts = [player.system.title] if player.system else []
    if isinstance(player.plays, IndexList):
        parts.append("your own indices")
    elif player.system:
        named = isinstance(player.plays, NamedPlays) and _PLAYS[player.plays]
        parts.append(named or f"the best {plural(int(player.plays), 'index play')}")
    if player.judges_decks and player.deck_estimate in NEAREST:
        parts.append(f"decks {NEAREST[player.deck_estimate]}")
    if player.rounding is not Rounding.FLOOR:
        parts.append(f"true count {ROUNDED[player.rounding]}")
    if player.spread:
        parts.append(f"bets of {player.spread}")
    if player.chart:
        parts.append("your own chart")
    return "; ".join(parts)


def how_to_count(system: CountingSystem, rules: Rules) -> list[str]:
    """What the tags alone do not say."""
    said = ["A red 7 counts +1, and a black 7 nothing."] if system.red_sevens else []
    if not system.is_balanced:
        start = count_text(system.start_at(rules))
        said.append(f"The running count starts at {start}, and there is no true count to work out.")
    return said


def index_notes(book: Playbook) -> list[str]:
    """How to use the index plays."""
    player, system = book.player, book.player.system
    assert system
    said = [f"Tags, ace to ten: {' '.join(map(count_text, system.tags))}."]
    said += how_to_count(system, book.rules)
    if system.is_balanced:
        rounded = ROUNDED[player.rounding]
        said.append(f"The true count is the running count for each unseen deck, {rounded}.")
    elif book.solved:
        said.append(f"You first have the edge at {count_text(book.solved.climb.first)}.")
    if player.judges_decks and player.deck_estimate in NEAREST:
        said.append(f"Judge the unseen decks {NEAREST[player.deck_estimate]}.")
    if book.rules.free_bets:
        said.append("On a free token, keep to the chart unless you hold a pair that you may split.")
    if book.rules.bonuses:
        said.append("With three cards or more, keep to the chart.")
    if book.spread:
        said.append(f"Bets by {system.goes_by}: {book.spread}.")
    return [
        *said,
        "An index play overrides its cell. Surrender, split and double come before hit and stand.",
    ]


def shares_of(solved: Indices) -> dict[IndexPlay | None, float]:
    """Each play's share of what all of them gain, the largest first. None is insurance."""
    worths: dict[IndexPlay | None, float] = dict(zip(solved.plays, solved.worths, strict=True))
    if solved.insurance is not None:
        worths[None] = solved.insurance_worth
    whole = sum(worths.values()) or 1
    return {play: worths[play] / whole for play in sorted(worths, key=lambda play: -worths[play])}


def play_table(book: Playbook) -> PlayTable:
    assert book.player.system
    title = f"{book.player.system.title}: index plays"
    lines: dict[IndexPlay | None, tuple[str, ...]] = {}
    if book.insurance is not None:
        lines[None] = ("insurance", count_text(book.insurance), "insure", "decline")
    lines |= {play: index_line(play, book.rules) for play in book.plays}
    if book.solved is None or isinstance(book.player.plays, IndexList):
        return PlayTable(title, INDEX_HEADINGS, list(lines.values()), index_notes(book))
    shares = shares_of(book.solved)
    known = {play: share for play, share in shares.items() if play in lines}
    rows = [
        (*lines[play], percent(share, 1), percent(so_far, 0))
        for (play, share), so_far in zip(known.items(), accumulate(known.values()), strict=True)
    ]
    headings = (*INDEX_HEADINGS, "Worth", "So far")
    notes = [*_worth_notes(book, shares, known), *index_notes(book)]
    return PlayTable(f"{title}, the most valuable first", headings, rows, notes)


def _worth_notes(
    book: Playbook, shares: dict[IndexPlay | None, float], known: dict[IndexPlay | None, float]
) -> list[str]:
    if not known:
        return []
    said = [
        f"Worth is a play's share of what all {len(shares)} gain together, "
        f"with bets of {USUAL_SPREAD}."
    ]
    if further := [play for play in shares if play not in known][:_NEXT_PLAYS]:
        names = [
            f"{cell_name(play.row, play.upcard) if play else 'insurance'} "
            f"({percent(shares[play], 1)})"
            for play in further
        ]
        said.append(f"The best to learn next: {listing(names)}.")
    plays = book.player.plays
    if isinstance(plays, NamedPlays) and plays in NAMED and len(known) <= len(NAMED[plays]):
        said.append(f"The rest of {_PLAYS[plays]} make no difference at this table.")
    return said
