"""A review in words, the same for the terminal and the page."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from upcard.cards import Card, Hand
from upcard.game.actions import Action
from upcard.game.rules import Rules
from upcard.learning.bets import BetReview
from upcard.learning.summary import INSURANCE, Heat, NetLedger, RepeatedMistake, Review
from upcard.player.chart import ROWS, UPCARDS, cell_name, points_label
from upcard.text.advice import reason, situation
from upcard.text.bet_advice import ListedBet, bets_note, listed_bets
from upcard.text.indices import count_in
from upcard.text.rules import rules_name
from upcard.text.scene import KEYS, Choice, answer_word
from upcard.words import chips, listing, number, percent, plural

COSTLIEST = 10
SMALL_SAMPLE = 100  # decisions


class Part(NamedTuple):
    name: str
    amount: float
    note: str
    text: str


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


class ReviewReport(NamedTuple):
    rounds: int
    rules: str
    unit: str  # What amounts are counted in. A round of a house game is one bet.
    headline: list[tuple[str, str]]
    parts: list[Part]
    remarks: list[str]
    path: list[list[float]]  # From the start: rounds, net, expected net, and luck's range.
    upcards: list[str]
    heat_map: dict[str, list[Heat]]
    insurance: Heat
    costliest: list[Retry]
    faults: Sequence[str]
    wrong_bets: list[ListedBet]


def report_of(review: Review, faults: Sequence[str] = ()) -> ReviewReport:
    played = [Rules.parse(rules) for rules, _ in Counter(review.rules).most_common()]
    others = [plural(len(played) - 3, "other table")] if len(played) > 3 else []
    costliest = sorted(review.mistakes.values(), key=lambda mistake: -mistake.cost)[:COSTLIEST]
    ledger, heat, bets = review.ledger, review.heat(), review.bets
    return ReviewReport(
        rounds=review.rounds,
        rules=listing([*map(rules_name, played[:3]), *others]) or "none",
        unit="chips" if review.chips.rounds else "bets",
        headline=[
            ("Rounds", number(review.rounds)),
            ("Decisions", number(review.decisions)),
            ("Mistakes", number(review.mistakes_made)),
            ("Accuracy", "–" if review.accuracy is None else percent(review.accuracy, 1)),
            *([("Wrong bets", number(bets.wrong_bets))] if bets.judged else []),
            *([("Sat out", number(bets.sat_out))] if bets.sat_out else []),
        ],
        parts=_parts(ledger, bets),
        remarks=_remarks(review),
        path=[[0, 0, 0, 0], *(p for p in ledger.path if p[0] < ledger.rounds), ledger.point],
        upcards=[points_label(upcard) for upcard in UPCARDS],
        heat_map={str(row): [heat[cell_name(row, up)] for up in UPCARDS] for row in ROWS},
        insurance=heat[INSURANCE],
        costliest=[retry_of(mistake) for mistake in costliest],
        faults=[*damage_in(review), *faults],
        wrong_bets=listed_bets(bets, COSTLIEST),
    )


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
        reason(judged),
    )


def _parts(ledger: NetLedger, bets: BetReview) -> list[Part]:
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
    parts.append(("Result", float(ledger.net), ""))
    return [
        Part(name, amount, note, number(amount, 2, signed=True)) for name, amount, note in parts
    ]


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
