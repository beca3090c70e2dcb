"""What the coach says of a move: hints, verdicts, marks, and the bars that back them."""

from typing import TYPE_CHECKING, NamedTuple

from upcard.game.actions import Action
from upcard.game.hand_state import is_free
from upcard.game.legal import could_be_natural, dealer_peeks
from upcard.game.round import Phase
from upcard.game.rules import Rules, Surrender
from upcard.game.settle import INSURANCE_COSTS, INSURANCE_PAYS
from upcard.game.view import View, state_in
from upcard.player.counting import count_text
from upcard.text.indices import index_rules
from upcard.text.rules import action_word, upcard_text
from upcard.text.scene import answer_word
from upcard.words import chips, number, percent

if TYPE_CHECKING:
    from upcard.learning.judge import Judgement

RUNNING_COUNT = "What is the running count?"
_DOING = {
    "hit": "hitting", "stand": "standing", "stay": "staying", "stick": "sticking",
    "double": "doubling", "split": "splitting", "surrender": "surrendering",
    "insure": "insuring", "decline": "declining", "redouble": "redoubling", "rescue": "rescuing",
}  # fmt: skip


class Advice(NamedTuple):
    action: Action  # The book's play.
    headline: str
    reason: str
    note: str = ""  # Where the exact cards or the shoe favour another play.
    cost: float = 0.0  # Chips. Above zero only for a mistake.


def hint(judged: "Judgement", hide_count: bool = False) -> Advice:
    why = f"{rule_of(judged, hide_count)} {reason(judged)}".strip()
    return Advice(judged.book, _book_says(judged, hide_count), why, _note(judged))


def verdict(judged: "Judgement", hide_count: bool = False) -> Advice:
    says, move, note = _book_says(judged, hide_count), _doing_on(judged.view, judged.chosen), ""
    if judged.cost:
        cost = f"{move.capitalize()} costs {_cost_text(judged)}."
        headline = f"{rule_of(judged, hide_count)} {cost} {says}".strip()
    elif judged.chosen is judged.book:
        headline, note = f"{move.capitalize()} is right.", _note(judged)
    else:
        cards = "the cards left" if judged.player.system else "these exact cards"
        headline, note = f"No mistake: {move} is as good or better with {cards}.", says
    return Advice(judged.book, headline, reason(judged), note, judged.cost)


def rule_of(judged: "Judgement", hide_count: bool = False) -> str:
    """The rule that decides the hand, as the course words it. A chart of one's own has none."""
    from upcard.learning.sayings import lineage, place_of, rule_for
    from upcard.solver.basic import basic_strategy
    from upcard.solver.playbooks import playbook

    view, player = judged.view, judged.player
    if player.system:
        book, (row, upcard) = playbook(view.rules, player), place_of(view)
        is_offer = view.phase is Phase.INSURANCE
        plays = [it for it in book.plays if it.row in lineage(row) and it.upcard == upcard]
        moves = {judged.book, judged.chosen}
        deciding = [it for it in plays if moves <= {it.at_or_above, it.below}]
        if (is_offer and book.insurance is not None) or (plays and not is_offer):
            # An index would give a hidden count away.
            is_said = (is_offer or deciding) and not hide_count
            return index_rules(view.rules, deciding, book.insurance) if is_said else ""
    is_basic = player.chart is None and judged.book is basic_strategy(view.rules)(view)
    return rule_for(view, judged.chosen) if is_basic else ""


def _cost_text(judged: "Judgement") -> str:
    """In chips, or as a share of the bet where that says more."""
    if judged.view.rules.has_chips and judged.cost >= 0.01:
        return f"{chips(judged.cost)} chips on average"
    share = judged.cost / judged.bet
    return f"{percent(share, 1 if share >= 0.001 else 3)} of a bet"


def reason(judged: "Judgement") -> str:
    """A sentence or two that set the book's play against the chosen one, or the next best."""
    view, values = judged.view, judged.values.actions
    if view.phase is Phase.INSURANCE:
        return _insurance_reason(values)
    rivals = [action for action in values if action is not judged.book]
    if not rivals:
        return "There is no other choice."
    rival = judged.chosen if judged.chosen in rivals else max(rivals, key=values.__getitem__)
    gap = abs(values[rival] - values[judged.book]) * 100
    places = 0 if gap >= 2 else 1 if gap >= 0.2 else 2

    def worth(action: Action) -> str:
        verb = "wins" if values[action] >= 0 else "loses"
        return f"{verb} {number(abs(values[action]) * 100, places)}"

    unit = "chip" if view.rules.has_chips else "bet"
    unit = unit if worth(rival).endswith(" 1") else f"{unit}s"
    comparison = (
        f"{_doing_on(view, rival).capitalize()} {worth(rival)} {unit} in 100, "
        f"{doing(view, judged.book)} {worth(judged.book)}."
    )
    if view.phase is Phase.EARLY_SURRENDER:
        return comparison
    bust = judged.values.dealer["bust"]
    busts = (
        f"{upcard_text(view.upcard.points).capitalize()} busts the dealer "
        f"{'only ' if bust < 0.3 else ''}{percent(bust, 0)} of the time"
        f"{', not counting a 22, which pushes' if '22' in judged.values.dealer else ''}."
    )
    return " ".join([busts, *_rules_that_tell(view, {rival, judged.book}), comparison])


def _rules_that_tell(view: View, compared: set[Action]) -> list[str]:
    """What makes these values differ from those at a usual table."""
    rules, upcard, told = view.rules, view.upcard.points, []
    if rules.charlie and (short := rules.charlie - len(view.hand)) <= 2:
        more = "One more card" if short == 1 else "Two more cards"
        told.append(f"{more} without going bust would make a Charlie.")
    hand = state_in(view)
    if rules.bonuses and Action.HIT in compared and hand.cards >= 4:
        told.append("A 21 of five cards or more earns a bonus, unless it is doubled.")
    elif rules.bonuses and Action.HIT in compared and hand.run:
        told.append(f"One more card could make {'7-7-7' if hand.pair else '6-7-8'}, for a bonus.")
    if free := [action for action in sorted(compared) if is_free(rules, hand, action)]:
        told.append(f"It is free to {' or '.join(free)}.")
    elif hand.free:
        told.append("This hand is on a token, so a push is worth no more than a loss.")
    unchecked = could_be_natural(rules, upcard) and not dealer_peeks(rules, upcard)
    if unchecked and compared & {Action.DOUBLE, Action.SPLIT}:
        takes = "only the first bet" if rules.original_bets_only else "the extra bet too"
        told.append(f"The dealer may still have blackjack, which takes {takes}.")
    late = rules.surrender is Surrender.LATE and len(view.hand) == 2  # A rescue is final.
    if unchecked and Action.SURRENDER in compared and late:
        told.append("A dealer's blackjack takes the whole bet even if you surrender.")
    return told


def situation(view: View) -> str:
    """`8♠ 3♦ against 6♣, after a split`."""
    hand = state_in(view)
    facts = {
        ", after a split": view.hands > 1,
        ", on a token": hand.free,
        ", doubled": hand.doubled,
    }
    return f"{view.hand} against {view.upcard}{''.join(filter(facts.get, facts))}"


def doing(view: View, action: Action) -> str:
    return _DOING.get(answer_word(view, action), "playing on")


def _doing_on(view: View, action: Action) -> str:
    """`standing on 16`, `doubling soft 18`, `splitting`."""
    if action not in (Action.HIT, Action.STAND, Action.DOUBLE):
        return doing(view, action)
    total = f"soft {view.hand.value}" if view.hand.is_soft else view.hand.value
    return f"{doing(view, action)} {'on ' if action is Action.STAND else ''}{total}"


def _book_says(judged: "Judgement", hide_count: bool) -> str:
    player = judged.player
    source = "Your chart" if player.chart else "Basic strategy"
    if player.system:
        count = f"{player.system.goes_by} of {count_text(player.count(judged.view).value)}"
        source = "By the count" if hide_count else f"At a {count}"
    return f"{source}: {answer_word(judged.view, judged.book)}."


def _insurance_reason(values: dict[Action, float]) -> str:
    if Action.INSURE not in values:
        return "There is no other choice."
    per_chip = values[Action.INSURE] / INSURANCE_COSTS
    chance = (per_chip + 1) / (INSURANCE_PAYS + 1)
    return (
        f"The dealer has blackjack {percent(chance, 1)} of the time, and insurance needs "
        f"{percent(1 / (INSURANCE_PAYS + 1), 1)} to break even."
    )


def _note(judged: "Judgement") -> str:
    better = judged.better_play()
    if better is None:
        return ""
    cards = "The cards left in the shoe" if better.by_the_shoe else "These exact cards"
    by = percent(better.gain, 1 if better.gain >= 0.001 else 3)
    return f"{cards} favour {doing(judged.view, better.action)}, by {by} of the bet."


class Feedback(NamedTuple):
    right: bool
    headline: str
    reason: str = ""


def mark(right: bool, answer: str, reason: str) -> Feedback:
    return Feedback(right, f"{'Right' if right else 'Wrong'}: {answer}.", reason)


def mark_quiz(right: bool, running: float, true: int | None) -> Feedback:
    answer = f"the running count is {count_text(running)}"
    return mark(right, answer, "" if true is None else f"The true count is {count_text(true)}.")


class Bar(NamedTuple):
    label: str
    value: float
    text: str
    best: bool = False


def action_bars(values: dict[str, float]) -> list[Bar]:
    """Best first."""
    ranked = sorted(values.items(), key=lambda item: -item[1])
    return [
        Bar(label, value, percent(value, signed=True), place == 0)
        for place, (label, value) in enumerate(ranked)
    ]


def value_bars(rules: Rules, values: dict[Action, float], doubled: bool = False) -> list[Bar]:
    return action_bars({action_word(rules, a, doubled).capitalize(): v for a, v in values.items()})


def dealer_bars(chances: dict[str, float]) -> list[Bar]:
    return [
        Bar(total.capitalize(), chance, percent(chance, 1))
        for total, chance in chances.items()
        if chance or total != "blackjack"
    ]
