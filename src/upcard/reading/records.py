"""Files of records: one round a line, as JSON."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from io import BufferedReader
from itertools import chain, dropwhile, filterfalse, islice, product
from typing import Any

from upcard.cards import Card, Suit
from upcard.cards.faces import WrittenCard
from upcard.cards.lists import ONE_DECK, codes, pick_cards, written_cards
from upcard.errors import RecordError
from upcard.files import MARK, Piece, cut_lines, read_pieces
from upcard.game.actions import parse_action
from upcard.game.bets import MAX_SEATS, NO_LIMITS, as_number, check_bankroll, check_bet
from upcard.game.rules import Rules
from upcard.game.shoe import check_in_deck
from upcard.game.side_bets import SIDE_BETS, Deal, SideWager, first_cards
from upcard.reading.migrations import RECORD_FORMAT, migrate_record
from upcard.reading.pay_tables import read_pay_table
from upcard.reading.tables import read_limits, write_limits
from upcard.records import Record
from upcard.words import quoted

MAX_LINE = 100_000

_WAGER_KEYS = {"seat", "name", "pays", "stake"}

# Every record that Upcard writes has all of these.
_KEYS = {
    "format", "rules", "bets", "cards", "actions", "seen", "time", "sitting", "bankroll", "count",
    "computers", "player",
}  # fmt: skip
_BY_CODE = {card.code: card for card in ONE_DECK}
_BLANK = f" \t\n\xa0\x1a{MARK}"
_NOT_BY_LINES = re.compile(r"\[\s*([{\]]|$)|\{\s*$")


def write_record(record: Record) -> str:
    """The record as one line of JSON."""
    data: dict[str, object] = {
        "format": RECORD_FORMAT,
        "rules": str(record.rules),
        "bets": record.bets,
        "cards": codes(record.cards),
        "actions": " ".join(record.actions),
        "seen": codes(record.seen),
        "time": record.time,
        "sitting": record.sitting,
        "bankroll": None if record.bankroll is None else as_number(record.bankroll),
        "count": record.count,
        "computers": record.computers,
        "player": json.loads(record.player or "{}"),
    }
    if record.side_bets:
        data["side_bets"] = [_write_wager(wager) for wager in record.side_bets]
    if record.unchosen:
        data["unchosen"] = record.unchosen
    if record.sat_out:
        data["sat_out"] = True
    if record.limits != NO_LIMITS:
        data["limits"] = write_limits(record.limits)
    return json.dumps(data)


def parse_record(line: str) -> Record:
    return _record_of(_migrated(_load(line)))


def parse_saved_record(line: str) -> Record:
    """Upcard wrote this one itself, so what a person's file may have is a sign of damage here."""
    data = _migrated(_load(line))
    if data.keys() - _KEYS and (lost := _KEYS - data.keys()):
        raise RecordError(f"The record has no '{min(lost)}'.")
    record = _record_of(data)
    if record.time is not None and not _is_time(record.time):
        raise RecordError(f"{quoted(record.time)} is not a time.")
    return record


def _migrated(data: dict[str, Any]) -> dict[str, Any]:
    version = _get(data, "format", int, 1)
    if version > RECORD_FORMAT:
        raise RecordError(
            f"This record has format {quoted(version)}, and this Upcard reads format "
            f"{RECORD_FORMAT}. Use a newer Upcard."
        )
    if version < 1:
        raise RecordError(f"There is no format {quoted(version)}.")
    return migrate_record(data, version)


def _player_of(data: dict[str, Any]) -> str | None:
    player = _get(data, "player", dict, None)
    if player and "count" in player:
        raise RecordError("A record's 'count' stands beside its 'player', not in it.")
    return json.dumps(player) if player else None


def _record_of(data: dict[str, Any]) -> Record:
    for key in ("rules", "cards"):
        if data.get(key) is None:
            raise RecordError(f"The record has no '{key}'.")
    rules = Rules.parse(data["rules"])
    bets = _get(data, "bets", list, [1])
    if not 1 <= len(bets) <= MAX_SEATS:
        raise RecordError(f"'bets' has one bet for each of 1 to {MAX_SEATS} seats.")
    computers = _get(data, "computers", list, [])
    if not all(type(seat) is int and 0 <= seat < len(bets) for seat in computers):
        raise RecordError(f"'computers' lists seats, counted from 0 to {len(bets) - 1}.")
    actions = _get(data, "actions", str | list, "")
    if isinstance(actions, str):
        actions = actions.replace(",", " ").split()
    unchosen = _get(data, "unchosen", list, [])
    if not all(type(place) is int and 0 <= place < len(actions) for place in unchosen):
        raise RecordError("'unchosen' lists places in 'actions', counted from 0.")
    bankroll, count = data.get("bankroll"), _get(data, "count", str | list, None)
    cards, side_bets = _get(data, "cards", str | list, ""), _get(data, "side_bets", list, [])
    sat_out, limits = _get(data, "sat_out", bool, False), _get(data, "limits", str | list, "")
    if sat_out and side_bets:
        raise RecordError("A round that was sat out has no side bets.")
    dealt = _cards(cards, rules.decks)
    seen = _cards(_get(data, "seen", str | list, ""), rules.decks)
    check_in_deck(rules, dealt + seen)
    return Record(
        rules,
        dealt,
        tuple(map(parse_action, actions)),
        tuple(check_bet(bet) for bet in bets),
        seen,
        None if data.get("time") is None else str(data["time"]),
        _get(data, "sitting", int | str, None),
        None if bankroll is None else check_bankroll(bankroll),
        " ".join(map(str, count)) if count and isinstance(count, list) else count or None,
        tuple(computers),
        tuple(_read_wagers(side_bets, len(bets), written_cards(cards)) if side_bets else ()),
        sat_out=sat_out,
        unchosen=tuple(unchosen),
        player=_player_of(data),
        limits=read_limits(limits) if limits else NO_LIMITS,
    )


def _cards(written: str | list[str], decks: int) -> tuple[Card, ...]:
    """A record has hundreds, so those written as Upcard writes them are just looked up."""
    if isinstance(written, str):
        words = written.split()
        if len(words) <= decks or max(Counter(words).values()) <= decks:
            with suppress(KeyError):
                return tuple(map(_BY_CODE.__getitem__, words))
    return tuple(pick_cards(written, decks))


def numbered_lines(stream: BufferedReader) -> Iterator[Piece]:
    """Stream the text of each record in a file, with the number of the line on which it begins.

    The file has one record a line, or else it is a JSON array or a run of indented objects.
    """
    pieces = dropwhile(_is_blank_line, read_pieces(stream, MAX_LINE + 1))
    for first in islice(pieces, 1):
        whole = chain([first], pieces)
        if _NOT_BY_LINES.match(first[1].lstrip(_BLANK)):
            yield from _objects(whole)
        else:
            yield from filterfalse(_is_blank_line, cut_lines(whole, MAX_LINE))


def _is_blank_line(piece: Piece) -> bool:
    return len(piece[1]) <= MAX_LINE and not piece[1].strip(_BLANK)


def _objects(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Cut at the braces, not parsed whole: memory stays flat, and a bad record is one error."""
    text: list[str] = []
    start = depth = 0
    in_string = escaped = False
    for number, piece in pieces:
        for letter in piece:
            if not text:
                if letter in _BLANK or letter in "[],":
                    continue
                start = number
            if len(text) <= MAX_LINE:
                text.append(letter)
            if in_string:
                in_string = letter != "\n" and (escaped or letter != '"')
                escaped = letter == "\\" and not escaped
            elif letter == '"':
                in_string = True
            elif letter == "{":
                depth += 1
            elif letter == "}":
                depth -= 1
            if depth <= 0 and not in_string and letter in "},\n":
                yield start, "".join(text).removesuffix(",")
                text, depth = [], 0
    if text:
        yield start, "".join(text)


def _is_time(text: str) -> bool:
    try:
        return datetime.fromisoformat(text).isoformat() == text
    except ValueError:
        return False


def _number(text: str) -> int | float:
    """Data tools write a whole number back as `1.0`."""
    number = float(text)
    return int(number) if number.is_integer() else number


_JSON = json.JSONDecoder(parse_float=_number)


def _load(line: str) -> dict[str, Any]:
    if len(line) > MAX_LINE:
        raise RecordError(f"A record is at most {MAX_LINE:,} characters long.")
    try:
        data = _JSON.decode(line)
    except json.JSONDecodeError as error:
        fault = error.msg.removesuffix(" starting at").removesuffix(" at")
        raise RecordError(
            f"Not JSON ({fault}, at character {error.colno}). Each line holds one whole round."
        ) from None
    except (ValueError, RecursionError):
        raise RecordError("A number is too long, or brackets are nested too deeply.") from None
    if not isinstance(data, dict):
        raise RecordError('A record is a JSON object: {"rules": "6D S17", "cards": "..."}.')
    return data


def _get(data: dict[str, Any], key: str, kinds: Any, default: Any) -> Any:
    value = data.get(key)
    if value is None:
        return default
    if isinstance(value, bool) != (kinds is bool) or not isinstance(value, kinds):
        raise RecordError(f"'{key}' cannot be {quoted(value)}.")
    return value


def _write_wager(wager: SideWager) -> dict[str, object]:
    pays = [as_number(pay) for pay in wager.offer.pays]
    return {"seat": wager.seat, "name": wager.offer.name, "pays": pays, "stake": wager.stake}


def _read_wagers(listed: list[object], seats: int, cards: list[WrittenCard]) -> list[SideWager]:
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
    if pays is None and (others := data.keys() - _WAGER_KEYS):  # It may be `pays`, misspelt.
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
