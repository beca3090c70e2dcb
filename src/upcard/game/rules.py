"""A table's rules: the one value behind the game, the coach, the chart and the simulator.

Each field of `Rules` lists its options: the players' shorthand, the value, and what it means. To
follow the game, look those up. The code after the fields only checks, reads and writes rules.
"""

# ruff: noqa: RUF009  (`rule` makes a dataclass field, as `field` does)

from dataclasses import dataclass, fields, replace
from enum import StrEnum
from fractions import Fraction
from functools import cached_property, lru_cache

from upcard.cards.card import Card
from upcard.cards.deck import MAX_DECKS
from upcard.cards.lists import ONE_DECK, count_cards
from upcard.errors import RulesError
from upcard.rule_book.presets import PRESETS
from upcard.rule_book.rule import ClashError, Option, Rule, rule
from upcard.rule_book.shorthand import read_shorthand
from upcard.words import listing, plural, quoted

MAX_HANDS = 4
MAX_STAKE = 8  # Bets on one hand, after three doubles.
MAX_LENGTH = 1000  # Characters of typed rules.


class HoleCard(StrEnum):
    PEEK = "PEEK"
    PEEK_UNDER_ACE = "PEEK-A"
    NO_PEEK = "NOPEEK"
    NONE = "ENHC"


class Double(StrEnum):
    ANY = "DA2"
    ANY_CARDS = "DAN"
    NINE_TO_ELEVEN = "D9"
    TEN_TO_ELEVEN = "D10"
    NEVER = "ND"


class Surrender(StrEnum):
    NONE = "NS"
    LATE = "LS"
    EARLY = "ES"
    EARLY_BUT_NOT_ACE = "ES10"


def _doubles(rules: "Rules") -> bool:
    return rules.double is not Double.NEVER


def _splits_and_doubles(rules: "Rules") -> bool:
    return rules.max_hands > 1 and _doubles(rules)


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """The rules of one table. The defaults are the `casino` preset.

    >>> rules = Rules.parse("2D S17")
    >>> rules.decks, rules.hits_soft_17, rules == Rules(decks=2, hits_soft_17=False)
    (2, False, True)
    """

    decks: int = rule(
        "Decks",
        *[Option(f"{n}D", n, plural(n, "deck")) for n in range(1, MAX_DECKS + 1)],
        default=6,
    )
    hits_soft_17: bool = rule(
        "Soft 17",
        Option("S17", False, "The dealer stands on soft 17"),
        Option("H17", True, "The dealer hits soft 17"),
        default=True,
    )
    natural_pays: Fraction | None = rule(
        "Blackjack",
        *[
            Option(f"{win}:{bet}", Fraction(win, bet), f"Blackjack pays {win} to {bet}")
            for win, bet in [(3, 2), (6, 5), (7, 5), (1, 1), (2, 1)]
        ],
        Option("NOBJ", None, "A two-card 21 is an ordinary 21"),
        default=Fraction(3, 2),
    )
    hole_card: HoleCard = rule(
        "Dealer's second card",
        Option("PEEK", HoleCard.PEEK, "The dealer checks for blackjack under an ace or ten"),
        Option("PEEK-A", HoleCard.PEEK_UNDER_ACE, "The dealer checks only under an ace"),
        Option(
            "NOPEEK",
            HoleCard.NO_PEEK,
            "The dealer's second card stays hidden until you have played",
        ),
        Option("ENHC", HoleCard.NONE, "The dealer takes no second card until you have played"),
        default=HoleCard.PEEK,
    )
    double: Double = rule(
        "Double",
        Option("DA2", Double.ANY, "Double on any first two cards"),
        Option("DAN", Double.ANY_CARDS, "Double on any number of cards"),
        Option("D9", Double.NINE_TO_ELEVEN, "Double on hard 9 to 11 only"),
        Option("D10", Double.TEN_TO_ELEVEN, "Double on hard 10 or 11 only"),
        Option("ND", Double.NEVER, "No doubling"),
        default=Double.ANY,
    )
    double_after_split: bool = rule(
        "Double after a split",
        Option("DAS", True, "Double after a split"),
        Option("NDAS", False, "No doubling after a split"),
        default=True,
        matters=_splits_and_doubles,
    )
    max_hands: int = rule(
        "Split",
        Option("NSP", 1, "No splitting"),
        Option("SP2", 2, "Split once, to 2 hands"),
        *[Option(f"SP{n}", n, f"Split to {n} hands") for n in range(3, MAX_HANDS + 1)],
        default=4,
    )
    resplit_aces: bool = rule(
        "Resplit aces",
        Option("RSA", True, "Aces may be split again"),
        Option("NRSA", False, "Aces may be split only once"),
        default=False,
        matters=lambda rules: rules.max_hands > 2,
    )
    hit_split_aces: bool = rule(
        "Hit split aces",
        Option("HSA", True, "Split aces may hit"),
        Option("NHSA", False, "Split aces get one card each"),
        default=False,
        matters=lambda rules: rules.max_hands > 1,
    )
    surrender: Surrender = rule(
        "Surrender",
        Option("NS", Surrender.NONE, "No surrender"),
        Option("LS", Surrender.LATE, "Late surrender, unless the dealer has blackjack"),
        Option("ES", Surrender.EARLY, "Early surrender, even if the dealer has blackjack"),
        Option("ES10", Surrender.EARLY_BUT_NOT_ACE, "Early surrender, but never against an ace"),
        default=Surrender.NONE,
    )
    insurance: bool = rule(
        "Insurance",
        Option("INS", True, "Insurance pays 2 to 1"),
        Option("NINS", False, "No insurance"),
        default=True,
    )
    ties_lose: bool = rule(
        "Equal totals",
        Option("TIES-PUSH", False, "Equal totals are a draw"),
        Option("TIES-LOSE", True, "The dealer wins equal totals"),
        default=False,
    )
    both_bust_push: bool = rule(
        "Both bust",
        Option("BUST-LOSE", False, "If you bust you lose, whatever the dealer does"),
        Option("BUST-PUSH", True, "If you and the dealer both bust it is a draw"),
        default=False,
    )
    hit_21: bool = rule(
        "A hand of 21",
        Option("STAND21", False, "A hand of 21 stands by itself"),
        Option("HIT21", True, "A hand of 21 may still act"),
        default=False,
    )
    penetration: int | None = rule(
        "Shuffle",
        *[Option(f"{n}%", n, f"Shuffled once {n}% of the cards are dealt") for n in range(10, 91)],
        Option("CSM", None, "Shuffled after every round"),
        default=75,
    )
    original_bets_only: bool = rule(
        "A late dealer's blackjack",
        Option("NOBO", False, "A dealer's blackjack takes doubles and splits too"),
        Option("OBO", True, "A dealer's blackjack takes only the original bet"),
        default=False,
        matters=lambda rules: bool(rules.natural_pays) and rules.hole_card is not HoleCard.PEEK,
    )
    double_split_aces: bool = rule(
        "Double split aces",
        Option("NDSA", False, "Split aces may not double"),
        Option("DSA", True, "Split aces may double"),
        default=False,
        matters=lambda rules: rules.double_after_split and _splits_and_doubles(rules),
    )
    charlie: int | None = rule(
        "Charlie",
        Option("NCC", None, "No number of cards wins by itself"),
        *[Option(f"{n}CC", n, f"{n} cards without a bust win") for n in (5, 6, 7)],
        default=None,
    )
    spanish_deck: bool = rule(
        "Cards",
        Option("NSPANISH", False, "Full decks of 52 cards"),
        Option("SPANISH", True, "Each deck has 48 cards, without the 10s"),
        default=False,
        variant=True,
    )
    twenty_one_wins: bool = rule(
        "Your 21",
        Option("N21WINS", False, "Your 21 is compared with the dealer's hand"),
        Option("21WINS", True, "Your 21 always wins"),
        default=False,
        matters=lambda rules: rules.natural_pays is not None,
        variant=True,
    )
    bonuses: bool = rule(
        "Bonuses",
        Option("NBONUS", False, "No bonuses"),
        Option("BONUS", True, "Bonuses for 6-7-8, 7-7-7 and a 21 of five or more cards"),
        default=False,
        matters=lambda rules: rules.twenty_one_wins,
        variant=True,
    )
    rescue: bool = rule(
        "Rescue",
        Option("NDDR", False, "No rescue"),
        Option("DDR", True, "A doubled hand may be rescued for half its stake"),
        default=False,
        matters=_doubles,
        variant=True,
    )
    redouble: bool = rule(
        "Redouble",
        Option("NRDBL", False, "No redoubling"),
        Option("RDBL", True, "A hand may double up to three times"),
        default=False,
        matters=_doubles,
        variant=True,
    )
    free_bets: bool = rule(
        "Free bets",
        Option("NFREE", False, "Doubles and splits cost chips"),
        Option("FREE", True, "Free doubles on hard 9 to 11 and free splits of all pairs but tens"),
        default=False,
        matters=lambda rules: _doubles(rules) or rules.max_hands > 1,
        variant=True,
    )
    push_22: bool = rule(
        "A dealer's 22",
        Option("NPUSH22", False, "A dealer's 22 is a bust"),
        Option("PUSH22", True, "A dealer's 22 pushes"),
        default=False,
        variant=True,
    )
    # A new rule goes last: see `_ALWAYS_WRITTEN`.

    def __post_init__(self) -> None:
        for name, described in RULE_BOOK.items():
            value = getattr(self, name)
            # By way of text, so that 1.2 is exactly 6/5.
            exact = Fraction(str(value)) if isinstance(value, float) and 0 <= value < 100 else value
            option = described.option(exact)
            if option is None:
                allowed = listing([str(option.value) for option in described.options], "or")
                if name == "penetration":
                    allowed = "a whole per cent from 10 to 90, or None"
                raise RulesError(f"{name} is {allowed}, not {quoted(value)}.")
            # Keep the option's own value, so that "LS" becomes Surrender.LATE.
            object.__setattr__(self, name, option.value)
        self._refuse_nonsense()

    @classmethod
    def parse(cls, text: "str | Rules") -> "Rules":
        """Read shorthand (`6D H17 DAS LS 3:2`, `classic 7D`) or words (`8 decks, no surrender`)."""
        if isinstance(text, Rules):
            return text
        if not isinstance(text, str):
            raise RulesError(
                f"Rules are a preset or shorthand such as '6D S17', not {quoted(text)}."
            )
        if len(text) > MAX_LENGTH:
            raise RulesError(f"Rules are at most {MAX_LENGTH:,} characters long.")
        return _parse(text)

    @cached_property
    def deck(self) -> tuple[Card, ...]:
        """The cards of one deck. A Spanish deck keeps its jacks, queens and kings."""
        if self.spanish_deck:
            return tuple(card for card in ONE_DECK if card.face_value != 10)
        return ONE_DECK

    @cached_property
    def shoe_counts(self) -> tuple[int, ...]:
        """Ten counts: how many aces, twos, ... and ten-values a full shoe has."""
        return tuple(self.decks * count for count in count_cards(self.deck))

    @property
    def shoe_size(self) -> int:
        return len(self.deck) * self.decks

    @cached_property
    def has_chips(self) -> bool:
        """False where a round can only be won, lost or drawn, as in `classic` and `simple`."""
        return (
            self.natural_pays is not None
            or self.double is not Double.NEVER
            or self.max_hands > 1
            or self.surrender is not Surrender.NONE
        )

    def __str__(self) -> str:
        return self._shorthand

    def __repr__(self) -> str:
        return f"Rules.parse({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        """Quicker than comparing each field, and rules are the key of many a cache."""
        return self._shorthand == other._shorthand if isinstance(other, Rules) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._shorthand)

    @cached_property
    def _shorthand(self) -> str:
        return _written(self, always=_ALWAYS_WRITTEN)

    def _refuse_nonsense(self) -> None:
        peeks = self.hole_card in (HoleCard.PEEK, HoleCard.PEEK_UNDER_ACE)
        if self.natural_pays is None and (peeks or self.insurance):
            raise self._clash(
                "With NOBJ there is no natural to peek for (PEEK) or to insure against (INS). "
                f"Write NOBJ {HoleCard.NO_PEEK if peeks else self.hole_card} NINS, "
                "or give blackjack a payout.",
                "natural_pays",
                hole_card=peeks,
                insurance=self.insurance,
            )
        if self.double_split_aces and not self.double_after_split:
            raise self._clash(
                "DSA is a double after a split, and NDAS allows none. Write DAS or NDSA.",
                "double_split_aces",
                double_after_split=True,
            )
        if self.both_bust_push and self.has_chips:
            raise self._clash(
                "BUST-PUSH is only for games of hit and stand alone. Write it with "
                "NOBJ ND NSP NS NOPEEK NINS, or write BUST-LOSE.",
                "both_bust_push",
                natural_pays=self.natural_pays is not None,
                double=self.double is not Double.NEVER,
                max_hands=self.max_hands > 1,
                surrender=self.surrender is not Surrender.NONE,
            )

        if self.bonuses and not self.twenty_one_wins:
            raise self._clash(
                "BONUS is paid on a 21 that wins at once. Write 21WINS too, or NBONUS.",
                "bonuses",
                twenty_one_wins=True,
            )
        if self.bonuses:
            self._refuse_mix("bonuses", charlie=self.charlie is not None)
        if self.twenty_one_wins:
            self._refuse_mix(
                "twenty_one_wins",
                natural_pays=self.natural_pays is None,
                hit_21=self.hit_21,
                original_bets_only=self.original_bets_only,
            )
        if self.free_bets:
            self._refuse_mix(
                "free_bets",
                rescue=self.rescue,
                redouble=self.redouble,
                bonuses=self.bonuses,
                original_bets_only=self.original_bets_only,
            )

    def _refuse_mix(self, field: str, **others: bool) -> None:
        """Refuse a rule if the table has any of these others."""
        options = options_of(self)
        tokens = [options[name].token for name, clashes in others.items() if clashes]
        if tokens:
            message = f"{options[field].token} with {listing(tokens, 'or')} is not covered."
            raise self._clash(f"{message} Leave one of them out.", field, **others)

    def _clash(self, message: str, field: str, **others: bool) -> ClashError:
        options = options_of(self)
        clashing = [field, *(name for name, clashes in others.items() if clashes)]
        return ClashError(message, {name: options[name] for name in clashing})


RULE_BOOK: dict[str, Rule] = {field.name: field.metadata["rule"] for field in fields(Rules)}
"""Each field of `Rules`, with its description."""

# Saved tallies and drills are filed under `str(rules)`, so that text must never change. It spells
# out the first fifteen rules, and any later one only where a table departs from its default.
_ALWAYS_WRITTEN = tuple(RULE_BOOK)[:15]


def options_of(rules: Rules) -> dict[str, Option]:
    """For each field, the option that this table has."""
    return {
        name: option
        for name, described in RULE_BOOK.items()
        for option in described.options
        if option.value == getattr(rules, name)
    }


@lru_cache(maxsize=256)
def brief(rules: Rules, *fields: str) -> str:
    """The decks, the soft 17, these fields, and whatever else differs from `casino`.

    It parses back.
    """
    return _written(rules, always=("decks", "hits_soft_17", *fields))


@lru_cache(maxsize=256)
def preset_name(rules: Rules) -> str | None:
    """The name of the preset that has exactly these rules, if there is one."""
    return next((name for name in PRESETS if Rules.parse(name) == rules), None)


@lru_cache(maxsize=256)
def without_cut_card(rules: Rules) -> Rules:
    """The cut card changes no round off the top, so tables that differ only in it share results."""
    return replace(rules, penetration=None)


@lru_cache(maxsize=256)
def _parse(text: str) -> Rules:
    options = read_shorthand(text, RULE_BOOK).options
    return Rules(**{name: option.value for name, option in options.items()})


def _written(rules: Rules, always: tuple[str, ...]) -> str:
    return " ".join(
        option.token
        for name, option in options_of(rules).items()
        if name in always or option.value != RULE_BOOK[name].default
    )
