"""A review of saved rounds or of a file: what the mistakes cost, and how much was luck."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from upcard import __version__
from upcard.cards import Card, Hand
from upcard.errors import FileError, UpcardError
from upcard.game.actions import Action
from upcard.game.rules import Rules
from upcard.learning.bets import BetReview
from upcard.learning.summary import INSURANCE, Heat, NetLedger, RepeatedMistake, Review
from upcard.player.chart import UPCARDS, cell_name, points_label
from upcard.reading.players import player_from_text
from upcard.reading.records import parse_record, parse_saved_record
from upcard.records import Record
from upcard.report import Cell, Marked, Report, Section, Style, marked
from upcard.solver.indices import index_steps
from upcard.steps import Steps
from upcard.storage.store import Store
from upcard.text.advice import reason, rule_of, situation
from upcard.text.bet_advice import bets_note, listed_bets
from upcard.text.indices import count_in
from upcard.text.rules import rules_name
from upcard.text.scene import KEYS, Choice, answer_word
from upcard.uses.parts import Part
from upcard.uses.saved_rounds import damage_of, from_one_history
from upcard.words import chips, listing, number, percent, plural

_STEP = 100  # rounds
_KEEP_EVERY = 20_000  # rounds, so that an interrupted first review loses little
COSTLIEST = 10
SMALL_SAMPLE = 100  # decisions
_HEAT: tuple[Style, ...] = ("faint", "heat-1", "heat-2", "heat-3")


@dataclass(frozen=True)
class Question:
    everything: Annotated[bool, Part("All your saved rounds, not just the last sitting.")] = False


def answer(question: Question, store: Store) -> Steps[Review]:
    return review_saved(store, question.everything)


def review_saved(store: Store, everything: bool) -> Steps[Review]:
    """All history, or the last sitting. It is kept, so that only new rounds are read next time."""
    return from_one_history(lambda: _review_saved(store, everything))


def _review_saved(store: Store, everything: bool) -> Steps[Review]:
    database = store.database
    edition = database.edition()
    last, sitting = database.last_round()
    name, done = ("all", 0) if everything else ("sitting", database.before_last_sitting())
    # Another sitting, or another version's way of judging, starts a summary afresh.
    label = f"{__version__} {done} {'' if everything else sitting}\n"
    review = Review()
    kept = database.load_summary(name)
    if kept and kept[1].startswith(label):
        with suppress(ValueError, LookupError, TypeError):
            review, done = Review.from_json(kept[1].removeprefix(label)), kept[0]

    def keep(last_round: int) -> None:
        with suppress(FileError):
            database.save_summary(name, last_round, label + review.to_json(), edition)

    first = place = None
    for place, line in database.rounds(done, None if everything else sitting):
        first = first or place
        share = (place - first) / max(1, last - first)
        try:
            yield from add_round(review, parse_saved_record(line), store, share)
        except UpcardError as error:
            review.leave_out(damage_of(place, error))
        if (review.rounds + review.left_out) % _KEEP_EVERY == 0:
            keep(place)
    if place is not None:
        keep(place)
    database.check_edition(edition)
    return review


def review_lines(
    store: Store, lines: Iterable[tuple[int, str]], leave_out: Callable[[str], None]
) -> Steps[Review]:
    """Review a file of records. `leave_out` is told of each line that cannot be played."""
    review = Review()
    for place, line in lines:
        try:
            yield from add_round(review, parse_record(line), store)
        except UpcardError as error:
            leave_out(f"Line {place} is left out: {error}")
    return review


def add_round(review: Review, record: Record, store: Store, done: float = 0.0) -> Steps[None]:
    """`done` is the share of the whole review, which stands still while indices are computed."""
    player = player_from_text(record.count, record.player)
    if player.system:
        for _ in index_steps(record.rules, player.system, store, player.rounding):
            yield done
    review.add(record)
    if review.rounds % _STEP == 0:
        yield done


class Retry(NamedTuple):
    """A mistake's worst case, to be asked again."""

    question: str  # The hand as the player met it, without the answer.
    hand: Hand
    upcard: Card
    choices: list[Choice]
    book: Action
    sound: list[Action]  # The right answers.
    answer: str
    price: str
    reason: str


@dataclass(frozen=True, kw_only=True)
class ReviewReport(Report):
    """Its sections give no answer away, so that the costliest mistakes can be tried again."""

    rounds: int
    faults: Sequence[str]
    costliest: list[Retry]
    upcards: list[str]
    heat_map: dict[str, list[Heat]]
    insurance: Heat

    @property
    def answers(self) -> list[Section]:
        """The mistakes, for after the second try."""
        if not self.costliest:
            return []
        mistakes: list[list[Cell]] = []
        for place, it in enumerate(self.costliest, 1):
            mistakes.append([str(place), Marked(it.question, "strong")])
            mistakes.append(["", f"{it.answer} {it.price}"])
            mistakes.append(["", Marked(it.reason, "faint")])
        never = [Heat(0, 0, 0.0, 0)] * (len(UPCARDS) - 1)
        grid: list[list[Cell]] = [
            [f" {name}", *map(_heat_cell, cells)]
            for name, cells in (self.heat_map | {INSURANCE: [*never, self.insurance]}).items()
            if any(cell.decisions for cell in cells)
        ]
        return [
            Section("Costliest mistakes", rows=mistakes),
            Section("Mistakes in each cell of the chart", ["", *self.upcards], grid),
        ]


def report(review: Review, faults: Sequence[str] = ()) -> ReviewReport:
    played = [Rules.parse(rules) for rules, _ in Counter(review.rules).most_common()]
    others = [plural(len(played) - 3, "other table")] if len(played) > 3 else []
    costliest = sorted(review.mistakes.values(), key=lambda mistake: -mistake.cost)[:COSTLIEST]
    ledger, heat, bets = review.ledger, review.heat(), review.bets
    faults = [*damage_in(review), *faults]
    sections = [_parts(ledger, bets, "chips" if review.chips.rounds else "bets")]
    path = [[0.0] * 4, *(point for point in ledger.path if point[0] < ledger.rounds), ledger.point]
    if len(path) > 2:
        sections.append(Section("Your result against its expectation", path=path))
    if wrong := listed_bets(bets, COSTLIEST):
        sections.append(Section("Bets off your spread", lines=wrong))
    if remarks := _remarks(review):
        sections.append(Section("What this shows", lines=remarks))
    return ReviewReport(
        numbers=_numbers(review),
        rules=listing([*map(rules_name, played[:3]), *others]) or "none",
        warnings=faults,
        headline=[
            ("Rounds", number(review.rounds)),
            ("Decisions", number(review.decisions)),
            ("Mistakes", number(review.mistakes_made)),
            ("Accuracy", "–" if review.accuracy is None else percent(review.accuracy, 1)),
            *([("Wrong bets", number(bets.wrong_bets))] if bets.judged else []),
            *([("Sat out", number(bets.sat_out))] if bets.sat_out else []),
        ],
        sections=sections,
        rounds=review.rounds,
        faults=faults,
        upcards=[points_label(upcard) for upcard in UPCARDS],
        heat_map={str(row): [heat[cell_name(row, up)] for up in UPCARDS] for row in review.rows},
        insurance=heat[INSURANCE],
        costliest=[retry_of(mistake) for mistake in costliest],
    )


def _numbers(review: Review) -> dict[str, object]:
    ledger = review.ledger
    return {
        "rules": list(review.rules),
        "rounds": review.rounds,
        "decisions": review.decisions,
        "mistakes": review.mistakes_made,
        "cost": ledger.cost,
        "unit": "chips" if review.chips.rounds else "bets",
        "accuracy": review.accuracy,
        "net": float(ledger.net),
        "expected_basic": ledger.house_edge,
        "count_worth": ledger.count_worth or 0.0,
        "bets_judged": review.bets.judged,
        "wrong_bets": review.bets.wrong_bets,
        "bet_worth": ledger.bet_worth,
        "sat_out": review.bets.sat_out,
        "side_bets": ledger.side_edge,
        "side_net": ledger.side_net,
        "luck": ledger.luck,
        "luck_range": ledger.luck_range,
    }


def _heat_cell(cell: Heat) -> Marked:
    text = str(cell.mistakes or ("·" if cell.decisions else ""))
    return Marked(f"{text if len(text) < 3 else '++':>2}", _HEAT[cell.level])


def damage_in(review: Review) -> list[str]:
    """One line about the saved rounds that had to be left out, if any."""
    if review.left_out > 1:
        return [f"{review.damage} ({number(review.left_out)} rounds are left out in all.)"]
    return [review.damage] if review.left_out else []


def retry_of(mistake: RepeatedMistake) -> Retry:
    judged = mistake.worst_case()
    view = judged.view
    question = situation(view)
    if judged.player.system:
        question += f", {count_in(view, judged.player)}"
    words = {action: answer_word(view, action) for action in view.legal_actions}
    cost = f"{number(mistake.cost, 2)} {'chips' if view.rules.has_chips else 'bets'}"
    in_all = f"{mistake.times:,} such mistakes cost {cost} in all."
    return Retry(
        question,
        view.hand,
        view.upcard,
        [Choice(action, word.capitalize(), KEYS[action]) for action, word in words.items()],
        judged.book,
        judged.sound,
        f"You chose to {words[judged.chosen]}; the play is to {words[judged.book]}.",
        f"It cost {cost}." if mistake.times == 1 else in_all,
        f"{rule_of(judged)} {reason(judged)}".strip(),
    )


def _parts(ledger: NetLedger, bets: BetReview, unit: str) -> Section:
    """The result taken apart. Luck is the rest, so that the figures shown add up exactly."""
    wagered = ledger.wagered - ledger.beyond_spread
    edge = percent(-ledger.house_edge / max(1, wagered))
    first_bets = "first bets, as your spread has them" if bets.wrong else "first bets"
    parts = [
        ("House edge", ledger.house_edge, f"{edge} of {chips(wagered)} in {first_bets}"),
        ("Mistakes", -ledger.cost, "what they cost on average"),
    ]
    if ledger.count_worth is not None:
        parts.append(("The count", ledger.count_worth, "estimated at each bet"))
    if bets.judged:
        parts.append(("Wrong bets", ledger.bet_worth, bets_note(bets)))
    if ledger.side_wagered:
        edge = percent(-ledger.side_edge / ledger.side_wagered)
        came_to = chips(ledger.side_net, signed=True)
        note = f"{edge} of {chips(ledger.side_wagered)} staked; with luck, {came_to}"
        parts.append(("Side bets", ledger.side_edge, note))
    parts = [(name, round(amount, 2), note) for name, amount, note in parts]
    luck = float(ledger.net) - sum(amount for _, amount, _ in parts)
    parts.append(("Luck", luck, f"19 times in 20, within ±{number(ledger.luck_range)}"))
    rows: list[list[Cell]] = [
        [name, number(amount, 2, signed=True), Marked(note, "faint")]
        for name, amount, note in parts
    ]
    rows.append(marked("strong", "Result", number(float(ledger.net), 2, signed=True), ""))
    return Section(f"Where the result came from, in {unit}", rows=rows, words=[0, 2])


def _remarks(review: Review) -> list[str]:
    ledger, house, remarks = review.ledger, review.house_games, []
    if house.rounds and ledger is not house:
        remarks.append(
            f"The amounts leave out {plural(house.rounds, 'round')} of games without chips. There, "
            f"in bets, the result was {chips(house.net, signed=True)} and mistakes cost "
            f"{number(house.cost, 2)}."
        )
    if review.decisions < SMALL_SAMPLE:
        remarks.append(
            f"This is a small sample: {plural(review.decisions, 'decision')} "
            "can say little about how well you play."
        )
    if ledger.luck_range > abs(ledger.expected):
        remarks.append(
            "Over so few rounds luck outweighs everything else, so judge your play by "
            "the mistakes and not by the result."
        )
    if abs(ledger.luck) > ledger.luck_range:
        remarks.append(f"Your luck was unusually {'good' if ledger.luck > 0 else 'bad'}.")
    if ledger.house_edge < 0:
        remarks.append("No betting pattern that ignores the cards beats the house edge.")
    return remarks
