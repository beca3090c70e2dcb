"""The odds of one hand, and what to do with it."""

import re
from dataclasses import asdict, dataclass, replace
from typing import Annotated, NamedTuple

from upcard.cards import Card, Hand, Suit
from upcard.cards.card import Points
from upcard.cards.deck import MAX_DECKS
from upcard.cards.lists import check_suits, parse_cards
from upcard.errors import SettingError
from upcard.game.actions import Action
from upcard.game.hand_state import state_of, suits_matter
from upcard.game.legal import could_be_natural, dealer_peeks
from upcard.game.round import Phase
from upcard.game.rules import HoleCard, Rules
from upcard.report import Bar, Cell, Marked, Report, Section
from upcard.solver.decision import Odds, odds, typed_hand, values_in
from upcard.solver.shoes import read_shoe
from upcard.solver.solution import TIE
from upcard.steps import Steps, at_once
from upcard.storage.store import Store
from upcard.table import Table
from upcard.text.rules import action_word, rules_name, upcard_text, value_text
from upcard.text.scene import total_text
from upcard.uses.parts import Part, Parts, Words
from upcard.words import percent, plural

SHOE = Part(
    "Instead of the rules' decks: ten counts from ace to ten-value, before the round's "
    "cards come out. One deck is '4 4 4 4 4 4 4 4 4 16'.",
    "COUNTS",
)
_SUITS = {None: "in mixed suits", Suit.SPADES: "in spades"}


@dataclass(frozen=True)
class Question:
    """Show what each action is worth for one hand, and how the dealer will end."""

    hand: Annotated[
        str, Part("Your cards, such as '10 6' or A7.", "HAND", kind=Words, is_argument=True)
    ]
    up: Annotated[str, Part("The dealer's upcard.", "CARD")]
    table: Annotated[Table, Parts("rules")] = Table()
    seen: Annotated[
        str, Part("Other cards that are out of the shoe: '5 5 K'.", "CARDS", kind=Words)
    ] = ""
    shoe: Annotated[str | None, SHOE] = None
    hands: Annotated[int, Part("Your hands after a split. Give the split card first.")] = 1
    doubles: Annotated[int, Part("How many times this hand has already doubled.")] = 0
    token: Annotated[bool, Part("At Free Bet, this split hand is on a free token.")] = False


class HandOdds(NamedTuple):
    question: Question
    hand: Hand
    upcard: Card
    odds: Odds

    def takes(self, offer: Action, phase: Phase) -> bool:
        values = values_in(phase, self.odds)
        return values[offer] > values[Action.DECLINE] + TIE


def answer(question: Question, store: Store) -> Steps[HandOdds]:
    rules, seen, shoe = question.table.rules, question.seen, question.shoe
    # Among seen cards, `2-6` might be a range. In a hand it is two cards.
    typed = re.sub(r"(?<=\w)[-–](?=\w)", " ", question.hand)
    hand, upcard = typed_hand(typed, rules), Card.parse(question.up)
    check_suits(f"{typed}, {question.up}, {seen}", rules.decks if shoe is None else MAX_DECKS)
    if question.token and not rules.free_bets:
        raise SettingError("This table has no free tokens.")
    hands = 2 if question.token and question.hands == 1 else question.hands  # It takes a split.
    question = replace(question, hands=hands)
    found = odds(
        hand,
        upcard,
        rules,
        shoe=shoe,
        seen=seen,
        hands=hands,
        doubles=question.doubles,
        token=question.token,
    )
    return at_once(HandOdds(question, hand, upcard, found))


@dataclass(frozen=True, kw_only=True)
class OddsReport(Report):
    hand: Hand
    upcard: Card
    assumes: str


def report(found: HandOdds) -> OddsReport:
    question, hand, upcard, result = found
    rules, sections = question.table.rules, []
    doubled = question.doubles > 0
    play = action_word(rules, result.best, doubled)
    assumes, peeked = _about_blackjack(rules, upcard.points), dealer_peeks(rules, upcard.points)
    if result.before_peek is not None:
        takes = found.takes(Action.SURRENDER, Phase.EARLY_SURRENDER)
        why = f"Playing on {value_text(rules, result.before_peek)}; surrendering loses 50."
        sections.append(_offer("Early surrender", takes, why))
        play = "surrender early" if takes else play
    if result.insurance is not None:
        why = f"On average it {value_text(rules, result.insurance)}."
        sections.append(_offer("Insurance", found.takes(Action.INSURE, Phase.INSURANCE), why))
    total = total_text(rules, hand, question.hands > 1).capitalize()
    return OddsReport(
        numbers={"rules": str(rules), "best": result.best, **asdict(result)},
        rules=rules_name(rules),
        readings=[*shoe_reading(question.shoe, rules), Section("", lines=[_cards(found)])],
        answer=f"{total} against {upcard_text(upcard.points)}: {play}",
        sections=[
            *sections,
            _actions(rules, result, doubled, peeked, assumes),
            _dealer(result, peeked),
        ],
        hand=hand,
        upcard=upcard,
        assumes=assumes,
    )


def shoe_reading(shoe: str | None, rules: Rules) -> list[Section]:
    if shoe is None:
        return []
    counts = read_shoe(shoe, rules)
    listed = " ".join(map(str, counts))
    return [Section("", lines=[f"Shoe: {plural(sum(counts), 'card')} (ace to ten: {listed})"])]


def _cards(found: HandOdds) -> str:
    text = f"Your cards: {' '.join(card.rank for card in found.hand)}"
    question, state = found.question, state_of(found.hand)
    if suits_matter(question.table.rules) and state.run and not question.doubles:
        text += f", {_SUITS.get(state.suit, 'suited')}"
    if question.hands > 1:
        text += f", as one of {question.hands} split hands"
    if question.token:
        text += ", on a free token"
    if question.doubles:
        text += f", after {plural(question.doubles, 'double')}"
    if seen := parse_cards(found.question.seen):
        text += f", with {plural(len(seen), 'other card')} seen"
    return f"{text}."


def _offer(name: str, takes: bool, why: str) -> Section:
    return Section(f"{name}: {'take it' if takes else 'decline'}", lines=[why])


def _actions(rules: Rules, result: Odds, doubled: bool, peeked: bool, assumes: str) -> Section:
    values, rows = result.values, list[list[Cell]]()
    largest = max(1, *map(abs, values.values()))
    for action in sorted(values, key=lambda it: (it != result.best, -values[it])):
        value = values[action]
        name = Marked(
            action_word(rules, action, doubled), "strong" if action is result.best else ""
        )
        bar = Bar(percent(value, signed=True), abs(value) / largest, "good" if value > 0 else "bad")
        rows.append([name, bar, value_text(rules, value)])
    lines = [assumes] if assumes else []
    split, once = values.get(Action.SPLIT), result.split_once
    if split is not None and once is not None and once > split + 5e-5:
        alone = percent(once, signed=True)
        lines.append(f"That split is repeated whenever it can be. Made only once: {alone}.")
    title = "Best play, if the dealer has no blackjack" if peeked else "Best play"
    headers = ["Action", "Value", "On average"]
    best = action_word(rules, result.best, doubled)
    return Section(f"{title}: {best}", headers, rows, lines, [0, 2])


def _dealer(result: Odds, peeked: bool) -> Section:
    most = max(result.dealer.values())
    rows: list[list[Cell]] = [
        ["22, a push" if ending == "22" else ending, Bar(percent(chance, 1), chance / most)]
        for ending, chance in result.dealer.items()
        if chance or ending != "blackjack"
    ]
    return Section("How the dealer ends" + (", given no blackjack" if peeked else ""), rows=rows)


def _about_blackjack(rules: Rules, upcard: Points) -> str:
    """Whether the values count a dealer's blackjack. Nothing, if the upcard cannot make one."""
    if not could_be_natural(rules, upcard):
        return ""
    if dealer_peeks(rules, upcard):
        return "The dealer checks for blackjack first, so these values assume that there is none."
    why = f"does not check under {upcard_text(upcard)}"
    if rules.hole_card is HoleCard.NONE:
        why = "has no second card yet"
    takes = ", which takes only the original bet" if rules.original_bets_only else ""
    return f"The dealer {why}, so these values include the risk of a blackjack{takes}."
