"""The two sets of names that the work may be set in. The checks themselves use Python's."""

import re
from dataclasses import dataclass, field
from string import Template

from upcard.errors import SettingError
from upcard.words import quoted

CLASSES = ("Card", "Hand", "Deck", "Blackjack")

_PROPERTIES = {
    "face_value": "getFaceValue",
    "suit": "getSuit",
    "points": "getPointValue",
    "is_ace": "isAce",
    "cards": "getCardsInHand",
    "value": "getHandValue",
    "is_bust": "isBust",
    "top": "getTopOfDeck",
    "player": "getPlayerHand",
    "dealer": "getDealerHand",
    "is_over": "isOver",
    "winner": "getWinner",
}
_METHODS = {
    "all_suits": "getAllSuits",
    "add": "addCard",
    "dealer_sticks": "dealerSticks",
    "remove": "removeCard",
    "__len__": "getCardCount",
    "__str__": "toString",
    "deal_to": "dealToHand",
    "draw_random": "getRandomCard",
    "deal": "dealInitialCards",
    "stand": "stay",
}


@dataclass(frozen=True)
class Names:
    """In Java's names every member is a method."""

    style: str
    renamed: dict[str, str] = field(default_factory=dict)

    def of(self, member: str) -> str:
        """What the student calls `value`: that, or `getHandValue`."""
        return self.renamed.get(member, member)

    def fill(self, text: str) -> str:
        """Write each `$value` or `$add` as it is used: `value` and `add()`, or `addCard()`."""
        shown = {}
        for member in _PROPERTIES | _METHODS:
            brackets = "()" if self.renamed or member in _METHODS else ""
            shown[member.strip("_")] = self.of(member).strip("_") + brackets
        return Template(text).safe_substitute(shown)


PYTHON, JAVA = Names("python"), Names("java", _PROPERTIES | _METHODS)


def names_called(style: object) -> Names:
    for names in (PYTHON, JAVA):
        if isinstance(style, str) and style.strip().lower() == names.style:
            return names
    raise SettingError(f"The assignment's names are python or java, not {quoted(style)}.")


def names_used_in(text: str) -> Names:
    """Those that most of the methods have, so that one misnamed method is only that."""
    defined = set(re.findall(r"\bdef[ \t]+(\w+)", text))
    java = set(re.findall(r"\w+", text)) & set(JAVA.renamed.values()) - {"stay"}
    return JAVA if len(java) > len(defined & JAVA.renamed.keys()) else PYTHON
