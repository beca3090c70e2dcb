"""The `side_bets` of a record."""

from itertools import product

from upcard.cards import Card, Suit
from upcard.cards.faces import WrittenCard
from upcard.errors import RecordError
from upcard.game.bets import as_number, check_bet
from upcard.game.side_bets import SIDE_BETS, Deal, SideWager, first_cards
from upcard.reading.pay_tables import read_pay_table
from upcard.words import quoted

_KEYS = {"seat", "name", "pays", "stake"}


def write_wager(wager: SideWager) -> dict[str, object]:
    pays = [as_number(pay) for pay in wager.offer.pays]
    return {"seat": wager.seat, "name": wager.offer.name, "pays": pays, "stake": wager.stake}


def read_wagers(listed: list[object], seats: int, cards: list[WrittenCard]) -> list[SideWager]:
    """`cards` are the record's, as they were written."""
    if len(listed) > (most := seats * len(SIDE_BETS)):
        raise RecordError(f"'side_bets' holds at most {most} bets at this table.")
    wagers = [_read_wager(data, seats) for data in listed]
    if len(cards) > 2 * seats:  # Or else the replay says that there are too few.
        for wager in wagers:
            _check_suits(wager, first_cards(cards, wager.seat, seats))
    return wagers


def _read_wager(data: object, seats: int) -> SideWager:
    if not (isinstance(data, dict) and {"name", "stake"} <= data.keys()):
        raise RecordError(
            f"A side bet has a 'seat', a 'name', a 'stake' and perhaps 'pays', not {quoted(data)}."
        )
    seat, pays = data.get("seat", 0 if seats == 1 else None), data.get("pays")
    if pays is None and (others := data.keys() - _KEYS):  # It may be `pays`, misspelt.
        raise RecordError(f"A side bet has {quoted(min(others))} and no 'pays'. Add its pays.")
    if type(seat) is not int or not 0 <= seat < seats:
        raise RecordError(f"A side bet's 'seat' is from 0 to {seats - 1}, not {quoted(seat)}.")
    return SideWager(seat, read_pay_table(data["name"], pays), check_bet(data["stake"]))


def _check_suits(wager: SideWager, cards: tuple[WrittenCard, ...]) -> None:
    """A card without a suit is given any, which must not decide a bet."""
    could_be = [
        [Card(face_value, each) for each in (Suit if suit is None else [suit])]
        for face_value, suit in cards
    ]
    bet = wager.offer.bet
    if len({bet.lines_made(Deal(one, other, up)) for one, other, up in product(*could_be)}) > 1:
        raise RecordError(f"{bet.title} depends on the first cards' suits. Write them like QH.")
