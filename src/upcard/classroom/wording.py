"""All that a check says. It names the case and the likely cause, and never gives the code."""

import inspect
import sys
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from upcard.cards import Card
from upcard.cards.faces import RANKS
from upcard.classroom.faults import FaultError
from upcard.classroom.names import JAVA, Names
from upcard.classroom.work import Face
from upcard.errors import CardError
from upcard.words import plural, quoted

# A `$` marks a member, which is written in the names that the student uses.
TITLES = {
    "loads": "The file loads",
    "card_keeps": "Card: keeps its $face_value and $suit",
    "number_points": "Card: $points of a number card",
    "court_points": "Card: $points of a jack, queen or king",
    "ace_points": "Card: $points of an ace",
    "is_ace": "Card: $is_ace",
    "all_suits": "Card: $all_suits",
    "starts_empty": "Hand: starts with no cards",
    "own_cards": "Hand: each has its own cards",
    "add": "Hand: $add keeps the cards in order",
    "plain_value": "Hand: $value without aces",
    "high_ace": "Hand: $value counts an ace as 11",
    "one_ace_drops": "Hand: $value drops an ace to 1",
    "more_aces_drop": "Hand: $value drops several aces",
    "value_keeps_up": "Hand: $value keeps up as cards come",
    "is_bust": "Hand: $is_bust",
    "dealer_draws": "Hand: $dealer_sticks is False up to 16",
    "dealer_sticks": "Hand: $dealer_sticks is True from 17",
    "length": "Hand: $len",
    "text": "Hand: $str",
    "remove": "Hand: $remove takes that card out",
    "value_after_remove": "Hand: $value after $remove",
    "deal_to": "Deck: $deal_to gives a hand one card",
    "own_deck": "Deck: each has its own cards",
    "moves_on_from_top": "Deck: $deal_to takes the top card, and moves on",
    "moves_on": "Deck: $deal_to moves on to the next card",
    "whole_deck": "Deck: has 52 different cards",
    "stays_whole": "Deck: has 52 different cards",
    "top": "Deck: $top is the next card",
    "shuffle_mixes": "Deck: shuffle() mixes the cards",
    "shuffle_puts_back": "Deck: shuffle() puts every card back",
    "draw_random_takes": "Deck: $draw_random takes a card out",
    "draw_random_is_random": "Deck: $draw_random can give any card",
    "deal": "Blackjack: $deal gives two cards each",
    "deal_shuffles": "Blackjack: the deck is shuffled",
    "round_is_open": "Blackjack: $is_over is False after $deal",
    "hit": "Blackjack: hit() gives the player one card",
    "bust_ends": "Blackjack: $is_over after hit(), only if bust",
    "stand": "Blackjack: $stand plays the dealer's hand",
    "stand_ends": "Blackjack: $is_over after $stand",
    "no_winner_yet": "Blackjack: $winner is None during a round",
    "bust_loses": "Blackjack: $winner when the player busts",
    "dealer_bust_loses": "Blackjack: $winner when the dealer busts",
    "higher_wins": "Blackjack: $winner has the higher value",
    "equal_draws": "Blackjack: $winner when the values are equal",
    "next_round": "Blackjack: $deal starts a fresh round",
}

_FAULTS = {
    "unreadable": "the file cannot be read: {why}",
    "too long": "the file is over {limit} bytes long",
    "syntax": f"Python {sys.version_info.major}.{sys.version_info.minor} cannot read the file. "
    "SyntaxError: {why}",
    "import": "an import fails: {why}",
    "all borrowed": "the classes are Upcard's own, and not written here",
    "borrowed": "{name} is Upcard's own class. Write one of your own",
    "aided": "Upcard's own classes do this work. Write it yourself",
    "encoding": "Python cannot read the file as text. Save it as UTF-8",
    "no classes": "the file has no class Card, Hand or Deck",
    "no class": "there is no class {name} yet",
    "blank": "{name} is not written yet",
    "raised": "your code raised {error}: {why}",
    "input": "the code waits for input(), but nobody is there to type",
    "exit": "the code ends the program, by sys.exit() or the like",
    "interrupted": "the code was interrupted",
    "endless": "the code ran out of time after {seconds} s. Is there an endless loop?",
    "flood": "the code kept printing, and ran out of time after {seconds} s. Is there an "
    "endless loop?",
    "seeded": "random is always given the same seed, so every game deals the same cards",
    "crashed": "Python itself stopped while it ran this code",
    "missing": "{owner} has no {name} yet",
    "method": "{name} is a method, but should be a property, which is read without brackets. "
    "Put @property above it",
    "property": "{name} should be a method, which is called with brackets: {name}()",
    "wrong": "{name} should be {expected}, got {got}",
    "no number": "$value should be a whole number, got {got}",
    "no winner": "$winner should be 'player', 'dealer' or 'draw' once the round is over, got {got}",
    "never sticks": "$dealer_sticks still gives {got} after {count} cards",
    "no list": "$cards should be a list of the cards, got {got}",
    "no card": "the hand should hold cards, but it holds {got}",
    "not empty": "$cards should be empty, but it has {count} in it",
    "holds": "$cards should be {expected}, got {got}",
    "shared hand": "a card added to one hand turned up in another: all hands share one list",
    "no text": "$str should show the cards, got {got}",
    "same text": "$str should show every card, but gives {got} both for {one} and for {other}",
    "deals": "after $deal_to number {calls}, the hand's cards should number {calls}, got {got}",
    "shared deck": "using a second deck changed the first: all decks share one list",
    "same card": "$deal_to should give a new card each time, got {card} again and again",
    "not the top": "$deal_to should give the top card, {expected}, got {got}",
    "strange card": "a deck should have only real cards, got {card}",
    "runs out": "it should deal 52 cards, got {count}, without {missing}",
    "twice": "it should deal 52 different cards, got {card} twice and no {missing}",
    "top no card": "{name} should give a card, got {got}",
    "top moves": "$top should leave the card where it is, but looking twice gave two cards",
    "top differs": "$top should be the card that is dealt next, {card}, got {got}",
    "same order": "shuffle() should give a new order each time, got the same ones again",
    "stay together": "shuffle() should part the cards, but about {count} of them keep their "
    "neighbour each time",
    "stay put": "shuffle() should move any card anywhere, but card {number} from the top is nearly "
    "always {card}",
    "never there": "shuffle() should move any card anywhere, but card {number} from the top is "
    "never {card}",
    "lost": "every card should turn up, but {missing} never did",
    "drawn twice": "each card should come once, got {card} twice",
    "not random": "$draw_random should give any of the cards, got only {count} of them in {tries} "
    "tries",
    "two each": "the player and the dealer should each get two cards",
    "dealt twice": "one deck has each card only once",
    "same deal": "each deal should be different, got the same cards again and again",
    "same draw": "any card that is left should be drawn, got the same few again and again",
    "not back": "every round should start with all 52 cards, but no card of the round before ever "
    "came again",
    "one card": "the player had {before}, and should have one card more",
    "dealer moved": "the dealer had {before}, and should wait until the player stands",
    "player moved": "the player had {before}, and should keep just those cards",
    "dealer changed": "the dealer had {before}, and should keep those cards",
    "dealer stopped": "the dealer should draw on {total}, but stopped",
    "dealer went on": "the dealer should stick on {total}, but drew again",
}

_SLIPS = {
    "no return": "Is a return missing?",
    "no setter": "A property cannot be assigned to: keep the value under another name.",
    "recursion": "Does a property or a method use its own name, and so call itself for ever?",
    "memory": "It ran out of memory. Does a list grow without end?",
    "no self": "It is called on the class, so it takes no self: see @staticmethod.",
    "swapped": "Are the face value and the suit the wrong way round?",
    "court": "Jacks, queens and kings are all worth the same as a ten.",
    "new ace": "A new ace is worth 11. Only a hand can drop it to 1.",
    "jack": "An ace's face value is 1; 11 is a jack's.",
    "shared list": "A list in the class's body, or in a default argument, is made only once.",
    "face values": "Is it adding face values where it should add points?",
    "ace is low": "An ace counts 11 unless that takes the hand over 21.",
    "all aces drop": "All the aces drop at once. They drop one at a time, only while over 21.",
    "no ace drops": "No ace drops. An ace counts 1 when 11 would take the hand over 21.",
    "only one ace drops": "Only one ace drops. Here more of them have to.",
    "stale": "Is a total kept from an earlier look at the hand?",
    "bust at 21": "Exactly 21 is not bust.",
    "bust with aces": "Aces drop to 1 before a hand is bust.",
    "sticks on 16": "The dealer must draw on 16.",
    "hits 17": "The dealer hits 17, but must stick on it.",
    "hits soft 17": "The dealer hits a soft 17, but here sticks on every 17.",
    "draws when bust": "A dealer who is bust takes no more cards either.",
    "ace stays low": "An ace that had dropped to 1 counts 11 again once there is room.",
    "top never moves": "The top card never moves: a card that is dealt must leave the deck.",
    "range": "Face values run from 1 to 13 and suits from 0 to 3, and a range stops one short.",
    "skips": "Does each deal use up two cards?",
    "cards left": "A deck's length is the number of cards left in it.",
    "no shuffle": "Is a copy shuffled and not the deck, or random given the same seed each time?",
    "only cuts": "Cutting the deck, or swapping a few cards, leaves most of the order as it was.",
    "part shuffled": "Is only a part of the deck shuffled, or is a range out by one?",
    "gone for good": "A shuffle must find the cards that were dealt. Does $deal_to throw them "
    "away?",
    "ace stays dropped": "The ace is still worth 1, as it was in an earlier hand.",
    "shuffled in": "Is the deck shuffled during the round? That puts the dealt cards back.",
    "deck reordered": "Is the deck sorted or made anew during the round?",
    "shuffled when low": "Is the deck shuffled only now and then?",
    "only values": "Only the values count, and not how many cards make them, or which.",
    "many cards": "No number of cards ends the round: the player still chooses.",
    "not put back": "A shuffle also puts back the cards that were dealt.",
    "not taken": "A card that is drawn must be one that is left, and must leave the deck.",
    "game not shuffled": "Is the deck shuffled before each deal?",
    "over at once": "A round that has just been dealt is not over.",
    "over at 21": "In this game 21 does not end the round: the player still chooses.",
    "bust goes on": "A player who busts loses at once.",
    "stops early": "The dealer draws up to 16, whatever the player has.",
    "chases": "The dealer sticks from 17 on, whatever the player has.",
    "early winner": "Nobody has won until the round is over.",
    "bust wins": "A hand that is bust loses, however high its value.",
    "tie": "In this game equal values are a draw.",
    "old round": "Is something left over from the round before?",
    "old ace": "Is an ace still worth 1 from an earlier round?",
}

NEW_DECK = "A new deck"
DEALT_DECK = "A deck that has dealt a card"
ACES_SHUFFLED = "An ace that had dropped to 1, shuffled and dealt to a new hand"
ACES_ANEW = "An ace from a new deck, after one from another deck had dropped to 1"
SHUFFLED_DECK = "A deck that has been shuffled"
DRAWN_DECK = "A deck that has drawn a card at random"
NEW_GAME = "A new game"
NOT_LOADED = "Not checked, since the file does not load."
_AT_IMPORT = (
    ' Checking imports the file, so a game may start only under `if __name__ == "__main__":`.'
)


def card_case(card: Card) -> str:
    return f"Card({card.face_value}, {int(card.suit)}), the {card.name}"


def hand_case(faces: Sequence[Face]) -> str:
    return f"Hand of {_ranks(faces)}" if faces else "A new hand"


def remove_case(faces: Sequence[Face], gone: Face) -> str:
    return f"Hand of {_shown(list(faces))}, after removing {_shown(gone)}"


def shuffle_case(dealt: int) -> str:
    return f"A deck shuffled after dealing {plural(dealt, 'card')}"


def draw_case(dealt: int, drawn: int, is_shuffled: bool) -> str:
    first = f"dealt {dealt} and " if dealt else ""
    deck = "A shuffled deck" if is_shuffled else "A deck"
    return f"{deck} that {first}drew {plural(drawn, 'card')} at random, then dealt the rest"


def round_case(move: str, player: Sequence[Face], dealer: Sequence[Face]) -> str:
    return f"After {move}(), the player has {_ranks(player)} and the dealer {_ranks(dealer)}"


def move_case(move: str, player: Sequence[Face], dealer: Sequence[Face]) -> str:
    return f"In {move}(), with the player on {_ranks(player)} and the dealer on {_ranks(dealer)}"


def later_case(number: int, case: str) -> str:
    return f"Round {number} of one game" + ("" if case == NEW_GAME else f". {case}")


def waiting(member: str, names: Names) -> str:
    kind, _, name = member.removesuffix(".__init__").partition(".")
    needed = f"{kind}.{names.of(name)}" if name else f"{kind}()"
    if member == "Blackjack.shuffling":
        needed = "a shuffled deck"
    return f"Not checked yet: it needs {needed} to work first."


def sentence(fault: FaultError, names: Names, advice: str = "") -> str:
    """The case, what was wrong and the likely cause; then, on a line of its own, the student's."""
    facts = {
        name: _shown(value) if name in ("got", "expected") or _is_cards(value) else _cut(value)
        for name, value in fault.facts.items()
    }
    what = names.fill(_FAULTS[fault.kind]).format(**facts).removesuffix(": ")
    in_any_case = ("blank", "no class", "borrowed", "aided", "missing", "method", "property")
    if fault.case and fault.kind not in in_any_case:
        what = f"{fault.case}: {what}"
    elif not _FAULTS[fault.kind].startswith(("{", "$")):
        what = what[0].upper() + what[1:]
    what += "" if what.endswith(("?", ".")) else "."
    cause = _other_name(fault) if fault.kind == "missing" else _SLIPS.get(fault.slip, "")
    lines = [f"{what} {names.fill(cause)}".strip() + advice]
    if place := fault.place:
        lines.append(f"{place.file}, line {place.line}: {_cut(place.text)}")
    return "\n".join(map(printable, lines))


def at_import(fault: FaultError, names: Names) -> str:
    started = fault.kind in ("input", "exit", "endless", "flood")
    return sentence(fault, names, _AT_IMPORT if started else "")


def in_play(file: Path, message: str) -> str:
    """A fault that ends a game, on one line."""
    what, _, line = message.partition("\n")
    where = line.partition(": ")[0] or printable(str(file))
    return f"{where}: {what}"


def own_winner(winner: str) -> str:
    return f"Your code says that the winner is {winner!r}, which these values do not bear out"


def printable(text: str) -> str:
    """A student's text, without what would steer a terminal or could not be saved."""
    unsafe = ("Cc", "Cs", "Zl", "Zp")
    return "".join(
        ascii(each)[1:-1] if unicodedata.category(each) in unsafe else each
        for each in unicodedata.normalize("NFC", text)
    )


def _other_name(fault: FaultError) -> str:
    """Spot `getHandValue` or `isBust`, written for `value` or `is_bust`."""
    name, has = str(fault.facts["name"]), fault.facts["has"]
    assert isinstance(has, list)
    twins = [each for pair in JAVA.renamed.items() if name in pair for each in pair]
    for other in has:
        is_like = name.lower().replace("_", "") in other.lower().replace("_", "")
        if not other.startswith("_") and (is_like or other in twins):
            return f"It has {other}, but the name must be exactly {name}."
    return ""


def _is_cards(value: object) -> bool:
    if isinstance(value, list) and value:
        return all(isinstance(each, Face) for each in value)
    return isinstance(value, Face)


def _shown(value: object) -> str:
    """A value that came from a student's code, without running any more of that code."""
    if isinstance(value, Face):
        card = _card(value)
        return str(card) if card else f"Card({_shown(value.face_value)}, {_shown(value.suit)})"
    if isinstance(value, list | tuple):
        listed = ", ".join(_shown(each) if each is not value else "..." for each in value[:12])
        listed += ", ..." if len(value) > 12 else ""
        return listed if _is_cards(value) else f"[{listed}]"
    if value is None or type(value) in (bool, int, float, str):
        return quoted(value, 60)
    return "a method" if inspect.isroutine(value) else f"an object of class {type(value).__name__}"


def _ranks(faces: Sequence[Face]) -> str:
    ranks = [_rank(face) for face in faces[:12]]
    return ", ".join([*ranks, "..."] if len(faces) > 12 else ranks) or "no cards"


def _rank(face: Face) -> str:
    is_real = type(face.face_value) is int and 1 <= face.face_value <= len(RANKS)
    return RANKS[face.face_value - 1] if is_real else _shown(face)


def _card(face: Face) -> Card | None:
    try:
        return Card(*face)
    except (CardError, TypeError):
        return None


def _cut(value: object, limit: int = 160) -> str:
    text = f"{value:,.10g}" if isinstance(value, int | float) else str(value)
    return text if len(text) <= limit else text[: limit - 3] + "..."
