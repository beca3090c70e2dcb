"""What a player can do."""

from enum import StrEnum

from upcard.errors import IllegalActionError
from upcard.words import listing, quoted


class Action(StrEnum):
    """What a player can do. Each action is equal to its word.

    >>> Action("stay") == Action.STAND == "stand"
    True
    """

    HIT = "hit"  # Take a card.
    STAND = "stand"  # Take no more. Also called "stay" or "stick".
    DOUBLE = "double"  # Double the stake, and take exactly one more card.
    SPLIT = "split"  # Make two hands of a pair, with a bet on each.
    SURRENDER = "surrender"  # Give up, and lose only half the bet.
    INSURE = "insure"  # Bet that a dealer who shows an ace has 21 in two cards.
    DECLINE = "decline"  # Say no to an offer of insurance or surrender.

    @classmethod
    def _missing_(cls, value: object) -> "Action":
        """Python calls this for a word that is not listed above, as in `Action("STAY ")`."""
        word = value.strip().lower() if isinstance(value, str) else ""
        if word in _WORDS:
            return _WORDS[word]
        raise IllegalActionError(
            f"{quoted(value)} is not an action. The actions are {listing(list(cls))}."
        )


_WORDS = {action.value: action for action in Action}
_WORDS["stay"] = _WORDS["stick"] = Action.STAND
_WORDS["redouble"], _WORDS["rescue"] = Action.DOUBLE, Action.SURRENDER  # Said of a doubled hand.


def parse_action(word: str) -> Action:
    """`Action(word)`, but quicker for the usual spellings."""
    if isinstance(word, str) and word in _WORDS:
        return _WORDS[word]
    return Action(word)


PLAYING_ACTIONS = (Action.HIT, Action.STAND, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)
"""What a hand chooses from in its turn. The other two only answer an offer."""
