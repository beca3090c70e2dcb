"""Why a round ended as it did, in the words of `Blackjack.reason`."""

from upcard.cards import Hand, Suit
from upcard.cards.hand import Total
from upcard.game.hand_state import is_charlie
from upcard.game.rules import Rules
from upcard.game.seat import Seat, StakedHand
from upcard.game.settle import Outcome, bonus_of
from upcard.words import listing, plural

VOID = "The cards ran out: the round is void and the stakes go back"

_MANY = {5: "five", 6: "six", 7: "seven", 8: "eight", 9: "nine"}
_REASONS = {
    Outcome.NATURAL: "Blackjack! You win",
    Outcome.DEALER_BUST: "The dealer busts with {dealer}: you win",
    Outcome.HIGHER: "You win, {player} to {dealer}",
    Outcome.CHARLIE: "A Charlie! {cards} cards without a bust: you win",
    Outcome.TWENTY_ONE: "21 always wins: you win",
    Outcome.RESCUED: "You rescue the hand and lose half its stake",
    Outcome.EQUAL: "Both have {player}: a draw",
    Outcome.BOTH_NATURALS: "Both have blackjack: a draw",
    Outcome.BOTH_BUST: "Both bust: a draw",
    Outcome.DEALER_22: "The dealer has 22: a push",
    Outcome.SURRENDERED: "You surrender and lose half the bet",
    Outcome.BUST: "You bust with {player}: the dealer wins",
    Outcome.LOWER: "The dealer wins, {dealer} to {player}",
    Outcome.TIE_LOST: "Both have {player}: the dealer wins ties",
    Outcome.DEALER_NATURAL: "The dealer has blackjack and wins",
}


def reason_for(rules: Rules, seat: Seat, dealer: Hand) -> str:
    """Why a seat won or lost. Empty until the round is settled."""
    first = seat.hands[0]
    if first.outcome is None:
        return ""
    if seat.insurance and first.outcome in (Outcome.NATURAL, Outcome.BOTH_NATURALS):
        return "Blackjack, insured: you win" + (" even money" if seat.main_net == seat.bet else "")
    double_returned = first.state.doubled and first.outcome is Outcome.DEALER_NATURAL
    if rules.original_bets_only and (double_returned or seat.hands[-1].outcome is Outcome.RETURNED):
        reason = "The dealer has blackjack and takes only your original bet"
    elif first.state.surrendered and first.outcome is Outcome.DEALER_NATURAL:
        reason = "The dealer has blackjack and takes the whole bet, though you surrendered"
    elif len(seat.hands) > 1:
        bonuses = [bonus_text(rules, held) for held in seat.hands if held.outcome is Outcome.BONUS]
        reason = "; ".join([count_hands(seat.hands), *bonuses])
        if any(held.outcome is Outcome.DEALER_22 for held in seat.hands):
            reason += ": the dealer has 22"
    elif first.outcome is Outcome.BONUS:
        reason = f"Bonus! Your {bonus_text(rules, first)}"
    elif first.outcome is Outcome.DEALER_NATURAL and is_charlie(rules, first.state):
        reason = "The dealer has blackjack, which beats even a Charlie"
    else:
        reason = reason_of(first.outcome, first.hand.value, dealer.value, len(first.hand))
    if seat.insurance:
        reason += "; the insurance " + ("pays" if seat.insurance_net > 0 else "is lost")
    return reason


def reason_of(outcome: Outcome, player: Total, dealer: Total, cards: int) -> str:
    """`You win, 20 to 18`, for one hand of so many cards."""
    return _REASONS[outcome].format(player=player, dealer=dealer, cards=cards)


def bonus_name(held: StakedHand) -> str:
    """`five-card 21`, `6-7-8`, `suited 6-7-8` or `7-7-7 in spades`."""
    if not held.state.run:
        return f"{_MANY.get(len(held.hand), len(held.hand))}-card 21"
    run = "-".join(card.rank for card in sorted(held.hand))
    if held.state.suit is None:
        return run
    return f"{run} in spades" if held.state.suit is Suit.SPADES else f"suited {run}"


def bonus_text(rules: Rules, held: StakedHand) -> str:
    """`suited 6-7-8 pays 2 to 1`."""
    win, bet = (bonus_of(rules, held.state) or 1).as_integer_ratio()
    return f"{bonus_name(held)} pays {win} to {bet}"


def count_hands(hands: list[StakedHand]) -> str:
    """`You win 2 hands and lose 1 hand`."""
    counts = {
        "win": sum(held.winner == "player" for held in hands),
        "lose": sum(held.winner == "dealer" for held in hands),
        "push": sum(held.winner == "draw" for held in hands),
    }
    return "You " + listing([f"{verb} {plural(n, 'hand')}" for verb, n in counts.items() if n])
