"""Counting systems, rated against what each card is worth."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from upcard.cards.lists import POINTS
from upcard.errors import CountError, SettingError
from upcard.game.rules import Rules
from upcard.player.chart import points_label
from upcard.player.counting import CountingSystem, count_text
from upcard.report import Report, Section
from upcard.solver.removal import CountRating, compare_counts, rate_count
from upcard.steps import Steps, at_once
from upcard.storage.store import Store
from upcard.table import Table
from upcard.text.indices import how_to_count
from upcard.text.rules import rules_name
from upcard.uses.parts import SHARED, Part, Parts
from upcard.words import number

_NOTES = (
    "An effect is the change in your return, in per cent, when one such card leaves the shoe.",
    "Betting and insurance are correlations: how closely the tags follow what matters for each. "
    "1 would be perfect.",
)


@dataclass(frozen=True)
class Question:
    """Compare counting systems, or rate one against what each card is worth."""

    name: Annotated[
        str | None,
        Part(f"{SHARED['count'].help} Without it, all of them.", "[SYSTEM]", is_argument=True),
    ] = None
    table: Annotated[Table, Parts("rules")] = Table()
    count: Annotated[str | None, Part("Another way to name the system.", "SYSTEM")] = None
    start: Annotated[int | None, SHARED["start"]] = None


class Ratings(NamedTuple):
    rules: Rules
    system: CountingSystem | None
    ratings: list[CountRating]  # That system's, or all.


def answer(question: Question, store: Store) -> Steps[Ratings]:
    if question.name is not None and question.count is not None:
        raise SettingError("Name the system once: with --count or without.")
    rules, name = question.table.rules, question.count if question.name is None else question.name
    if name is not None:
        system = CountingSystem.parse(name, question.start)
        return at_once(Ratings(rules, system, [rate_count(system, rules)]))
    if question.start is not None:
        raise CountError("A start needs a count: name one too, such as ko.")
    return at_once(Ratings(rules, None, compare_counts(rules)))


def report(found: Ratings) -> Report:
    rules, system, ratings = found
    if system:
        numbers, sections = ratings[0]._asdict(), _one(ratings[0])
        notes = how_to_count(system, rules)
    else:
        numbers = {"effects": ratings[0].effects, "systems": [it._asdict() for it in ratings]}
        sections, notes = _all(ratings), ["* Unbalanced: it needs no true count."]
    return Report(
        numbers={"rules": str(rules), **numbers},
        rules=rules_name(rules),
        sections=sections,
        notes=[*notes, *_NOTES],
    )


def _one(rating: CountRating) -> list[Section]:
    cards = {
        "Card": [points_label(points) for points in POINTS],
        "Tag": [count_text(tag) for tag in rating.tags],
        "Effect": _effects(rating),
    }
    correlations = [
        ["Betting correlation", number(rating.betting_correlation, 2)],
        ["Insurance correlation", number(rating.insurance_correlation, 2)],
    ]
    return [Section.of_columns(rating.title, cards), Section("How good it is", rows=correlations)]


def _all(ratings: list[CountRating]) -> list[Section]:
    headers = ["System", "Tags, ace to ten", "Betting", "Insurance"]
    systems = [
        [
            rating.title if rating.balanced else f"{rating.title} *",
            " ".join(count_text(tag).removeprefix("+") for tag in rating.tags),
            number(rating.betting_correlation, 2),
            number(rating.insurance_correlation, 2),
        ]
        for rating in ratings
    ]
    cards = [points_label(points) for points in POINTS]
    return [
        Section("Counting systems, the best for betting first", headers, systems, words=[0, 1]),
        Section("Effects of removal", cards, [_effects(ratings[0])], words=[]),
    ]


def _effects(rating: CountRating) -> list[str]:
    return [number(effect * 100, 3, signed=True) for effect in rating.effects]
