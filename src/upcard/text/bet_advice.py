"""What the coach, a review and a drill say of a bet."""

from collections.abc import Sequence
from typing import NamedTuple

from upcard.learning.bets import BetJudgement, BetReview, WrongBets
from upcard.player.counting import count_text
from upcard.player.spread import Bet, Spread
from upcard.words import chips, listing, number, percent, plural


class BetAdvice(NamedTuple):
    headline: str
    reason: str
    note: str = ""
    is_wrong: bool = False


def bet_hint(bet: BetJudgement, hide_count: bool) -> BetAdvice:
    """The edge would give a hidden count away, so it is hidden too."""
    reason = "" if hide_count else f"{_edge(bet)}."
    return BetAdvice(_spread_says(bet, hide_count), reason, _why_not_as_wanted(bet))


def bet_verdict(bet: BetJudgement, hide_count: bool) -> BetAdvice:
    hint = bet_hint(bet, hide_count)
    doing = f"Betting {_amounts(bet.placed)}" if bet.placed else "Sitting out"
    if not bet.is_wrong:
        return hint._replace(headline=f"{doing} is right.")
    price = "" if hide_count else f"{_edge(bet)}, so {_price(bet)}"
    return BetAdvice(f"{doing} is off your spread. {hint.headline}", price, hint.note, True)


def listed_bets(review: BetReview, most: int) -> list[str]:
    """Those that move the average furthest come first, whichever way."""
    wrong = sorted(review.wrong.values(), key=lambda each: -abs(each.worth))
    return [_listed(each) for each in wrong[:most]]


def bets_note(review: BetReview) -> str:
    """Beside their sum, so that a gain is never shown without what bought it."""
    wrong = review.wrong.values()
    note = f"{number(review.wrong_bets)} of {number(review.judged)} were off your spread"
    if risked := sum(each.worth for each in wrong if each.worth > 0 and each.worst.extra > 0):
        note += f"; {number(risked, 2, signed=True)} of this was bought with more risk"
    return note


def bet_words(bet: Bet) -> str:
    return _order((bet.chips,) * bet.hands if bet.chips else ())


def steps_of(spread: Spread) -> str:
    """`10 up to +1, 40 from +2, 2x40 from +4`."""
    (lowest, first), *rest = spread.steps()
    higher = (f"{bet} from {count_text(counts.start)}" for counts, bet in rest)
    return ", ".join([f"{first} up to {count_text(lowest[-1])}", *higher])


def _listed(wrong: WrongBets) -> str:
    bet = wrong.worst
    did = f"bet {_amounts(bet.placed)}" if bet.placed else "sat out"
    what = f"{bet.goes_by.capitalize()} {count_text(bet.at_count)}: you {did}"
    price = f"Your spread says: {_order(bet.right)}. {_edge(bet)}, so {_price(bet)}"
    if wrong.times > 1:
        in_all = number(wrong.worth, 2, signed=True)
        price += f" {plural(wrong.times, 'such bet')} come to {in_all} in all."
    return f"{what}. {price}"


def _spread_says(bet: BetJudgement, hide_count: bool) -> str:
    source = "By the count" if hide_count else f"At a {bet.goes_by} of {count_text(bet.at_count)}"
    return f"{source}: {_order(bet.right)}."


def _why_not_as_wanted(bet: BetJudgement) -> str:
    if not bet.wanted.chips or bet.right.count(bet.wanted.chips) >= bet.wanted.hands:
        return ""
    return f"Your spread has {bet.wanted}; this is the nearest that the table and your chips allow."


def _order(bets: Sequence[int]) -> str:
    return f"bet {_amounts(bets)}" if bets else "sit out"


def _amounts(bets: Sequence[int]) -> str:
    """`8`, `2 hands of 8` or `8 and 10`."""
    if len(bets) > 1 and len(set(bets)) == 1:
        return f"{len(bets)} hands of {chips(bets[0])}"
    return listing([chips(bet) for bet in bets])


def _edge(bet: BetJudgement) -> str:
    return f"{'Your' if bet.edge > 0 else 'The house’s'} edge is about {percent(abs(bet.edge))}"


def _price(bet: BetJudgement) -> str:
    if not bet.extra:
        return "the same chips have the same average, but not the same risk."
    amount = number(abs(bet.worth), 2) if abs(bet.worth) >= 0.005 else "under 0.01"
    average = f"{amount} chips on average"
    if bet.extra < 0:
        return f"holding back {chips(-bet.extra)} {'costs' if bet.edge > 0 else 'saves'} {average}."
    if bet.edge > 0:
        return f"the extra {chips(bet.extra)} gains {average}, at more risk than you planned."
    return f"the extra {chips(bet.extra)} costs {average}, and adds risk."
