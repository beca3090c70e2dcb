"""A view in the words and figures that a screen shows, so that no front end works any out."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from typing import NamedTuple

from upcard.cards import Hand
from upcard.game.actions import PLAYING_ACTIONS, Action
from upcard.game.hand_state import is_free, is_natural, state_of
from upcard.game.reasons import bonus_name, count_hands, reason_for
from upcard.game.round import Phase
from upcard.game.rules import Double, Rules, Surrender
from upcard.game.seat import Seat, StakedHand, winner_of
from upcard.game.settle import INSURANCE_COSTS, Outcome
from upcard.game.view import View, state_in
from upcard.text.circles import Circle, circle_of, side_result
from upcard.text.rules import action_word, explain, upcard_text
from upcard.words import chips

KEYS = dict(zip(Action, "hsdprin", strict=True))
SAT_OUT = "You sat this round out"

_OWN_WORDS = {
    Outcome.SURRENDERED: "Surrendered",
    Outcome.RESCUED: "Rescued",
    Outcome.BUST: "Bust",
    Outcome.CHARLIE: "Charlie",
    Outcome.RETURNED: "Returned",
}


class Choice(NamedTuple):
    action: Action
    label: str
    key: str
    legal: bool = True


class HandScene(NamedTuple):
    hand: Hand
    total: str
    stake: str = ""  # Empty where the table has no chips.
    result: str = ""  # `Win +10`, once the hand is settled.
    winner: str = ""
    active: bool = False
    hole_card_down: bool = False
    tokens: int = 0  # Free bets, which lie beside the stake.


class SeatScene(NamedTuple):
    name: str
    computer: bool
    hands: list[HandScene]
    insurance: str
    side_bets: Sequence[Circle] = ()


class Scene(NamedTuple):
    dealer: HandScene
    seats: list[SeatScene]
    message: str  # The question being asked, or who won and why.
    winner: str  # Empty until the round is over. Side bets have no say in it,
    net: str  # but they count here.


def scene_of(view: View, computers: Collection[int] = ()) -> Scene:
    own = [number for number in range(len(view.seats)) if number not in computers]
    seats = [
        SeatScene(
            name_in(view, number, computers),
            number in computers,
            [_hand_scene(view, number, held) for held in seat.hands],
            "" if view.sat_out else _insurance(seat),
            [circle_of(wager) for wager in seat.side_bets],
        )
        for number, seat in enumerate(view.seats)
    ]
    total = total_text(view.rules, view.dealer)
    dealer = HandScene(view.dealer, total, hole_card_down=view.hole_card_down)
    if view.phase is not Phase.OVER or not view.seats:
        return Scene(dealer, seats, _question(view, seats), "", "")
    if view.sat_out:
        return Scene(dealer, seats, SAT_OUT, "draw", "0")
    net = sum((view.seats[number].net for number in own), Fraction(0))
    amount = chips(net, signed=True) if view.rules.has_chips else ""
    message = _result(view, own)
    if wagers := [wager for number in own for wager in view.seats[number].side_bets]:
        message += f"; {side_result(wagers)}"
    winner = winner_of(sum(view.seats[number].main_net for number in own))
    return Scene(dealer, seats, message, winner, amount)


def name_in(view: View, number: int, computers: Collection[int]) -> str:
    if view.sat_out and number not in computers:
        return "Stand-in"
    return seat_name(number, len(view.seats), computers)


def seat_name(number: int, seats: int, computers: Collection[int]) -> str:
    if number in computers:
        return f"Computer {sorted(computers).index(number) + 1}"
    earlier = sum(computer < number for computer in computers)
    return "You" if seats - len(computers) == 1 else f"Seat {number - earlier + 1}"


def total_text(rules: Rules, hand: Hand, split: bool = False) -> str:
    """`16`, `soft 17` or `blackjack`."""
    if is_natural(rules, state_of(hand, 2 if split else 1)):
        return "blackjack"
    if hand.is_soft and len(hand) > 1 and hand.value < 21:
        return f"soft {hand.value}"
    return str(hand.value) if hand else ""


def cards_left(view: View) -> int:
    """How many cards are in the shoe."""
    return sum(view.unseen) - view.hole_card_down


def choices_of(view: View) -> list[Choice]:
    """The legal actions, in the table's words."""
    return [_choice(view, action) for action in view.legal_actions]


def buttons_of(view: View) -> list[Choice]:
    """The answers to the question being asked, or else every action that this table has."""
    if view.phase in (Phase.EARLY_SURRENDER, Phase.INSURANCE):
        return choices_of(view)
    rules = view.rules
    has = {
        Action.DOUBLE: rules.double is not Double.NEVER,
        Action.SPLIT: rules.max_hands > 1,
        Action.SURRENDER: rules.surrender is not Surrender.NONE or "DDR" in explain(rules),
    }
    return [_choice(view, action) for action in PLAYING_ACTIONS if has.get(action, True)]


def answer_word(view: View, action: Action) -> str:
    """The table's word for an action, as an answer to what is being asked."""
    if action is Action.DECLINE and view.phase is Phase.EARLY_SURRENDER:
        return "play on"
    return move_word(view, action)


def move_word(view: View, action: Action) -> str:
    """The table's word for an action of the hand in play. Each may be typed."""
    rules = view.rules
    if action is Action.SURRENDER and rules.rescue and rules.surrender is Surrender.NONE:
        return action_word(rules, action, doubled=True)  # There is no other kind.
    has = {Action.DOUBLE: rules.redouble, Action.SURRENDER: rules.rescue}
    doubled = has.get(action, False) and view.phase is Phase.PLAYING and state_in(view).doubled
    return action_word(rules, action, doubled)


def _choice(view: View, action: Action) -> Choice:
    label = answer_word(view, action).capitalize()
    if action is Action.INSURE and _is_even_money(view):
        label = "Even money"
    legal = action in view.legal_actions
    if legal and view.rules.free_bets and is_free(view.rules, state_in(view), action):
        label = f"Free {action}"
    return Choice(action, label, KEYS[action], legal)


def _is_even_money(view: View) -> bool:
    """Insuring a natural wins the bet whatever the dealer has, but only at 3:2."""
    rules = view.rules
    could_push = is_natural(rules, state_of(view.hand)) and not rules.twenty_one_wins
    return could_push and rules.natural_pays == 1 + INSURANCE_COSTS


def _hand_scene(view: View, number: int, held: StakedHand) -> HandScene:
    rules, seat = view.rules, view.seats[number]
    deciding = view.phase in (Phase.EARLY_SURRENDER, Phase.INSURANCE, Phase.PLAYING)
    shows_chips = rules.has_chips and not view.sat_out
    result = winner = ""
    if held.outcome:
        winner = held.winner
        usual = {"player": "Win", "dealer": "Lose", "draw": "Push" if rules.has_chips else "Draw"}
        result = _OWN_WORDS.get(held.outcome) or usual[winner]
        if held.outcome is Outcome.BONUS:
            result = bonus_name(held).capitalize()
        if shows_chips and held.net:
            result += " " + chips(held.net, signed=True)
    elif held.state.surrendered:
        result = _OWN_WORDS[Outcome.RESCUED if held.state.doubled else Outcome.SURRENDERED]
    elif held.hand.is_bust:
        result = _OWN_WORDS[Outcome.BUST]
    return HandScene(
        held.hand,
        total_text(rules, held.hand, split=len(seat.hands) > 1),
        chips(held.stake) if shows_chips and held.stake else "",
        result,
        winner,
        deciding and number == view.seat and held is seat.hands[view.hand_number],
        tokens=held.state.free if shows_chips else 0,
    )


def _insurance(seat: Seat) -> str:
    if seat.insurance_net:
        return f"Insurance {chips(seat.insurance_net, signed=True)}"
    return f"Insured for {chips(seat.insurance)}" if seat.insurance else ""


def _question(view: View, seats: list[SeatScene]) -> str:
    if not view.legal_actions:
        return ""
    if view.phase is Phase.EARLY_SURRENDER:
        question = "Surrender before the dealer checks for blackjack?"
    elif view.phase is Phase.INSURANCE:
        question = f"Insurance for {chips(view.seats[view.seat].bet * INSURANCE_COSTS)}?"
        if Action.INSURE not in view.legal_actions:
            question = "You have too few chips for insurance"
        elif _is_even_money(view):
            question = "Take even money?"
    else:
        total = total_text(view.rules, view.hand, view.hands > 1)
        hand = f"doubled {total}" if state_in(view).doubled else total
        question = f"{hand.capitalize()} against {upcard_text(view.upcard.points)}"
    name = seats[view.seat].name
    whose = [] if name == "You" else [name]
    if view.hands > 1:
        whose.append(f"hand {view.hand_number + 1}")
    return f"{', '.join(whose).capitalize()}: {question}" if whose else question


def _result(view: View, own: list[int]) -> str:
    if len(own) == 1:
        return reason_for(view.rules, view.seats[own[0]], view.dealer)
    hands = [held for number in own for held in view.seats[number].hands]
    return f"{dealer_ending(view)}. {count_hands(hands)}"


def dealer_ending(view: View) -> str:
    busts = view.dealer.is_bust and not (view.rules.push_22 and view.dealer.value == 22)
    return "The dealer busts" if busts else f"The dealer has {total_text(view.rules, view.dealer)}"
