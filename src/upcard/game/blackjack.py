"""The game, as a program plays it. It knows nothing of any screen."""

from collections.abc import Sequence
from fractions import Fraction

from upcard.cards import Deck, Hand
from upcard.cards.lists import Cards
from upcard.checks import whole_number
from upcard.errors import IllegalActionError
from upcard.game.actions import Action, parse_action
from upcard.game.bets import MAX_SEATS, check_bankroll, check_bets
from upcard.game.reasons import VOID, reason_for
from upcard.game.rules import Rules
from upcard.game.seat import winner_of
from upcard.game.shoe import Shoe
from upcard.game.sitting import Sitting
from upcard.game.view import View
from upcard.words import quoted


class Blackjack:
    """A game of blackjack. It checks what you ask, and passes it on to a `Sitting`.

    >>> game = Blackjack("classic", cards="TS 9H QD 9C")
    >>> game.deal()
    >>> game.stand()
    >>> game.reason
    'You win, 20 to 18'
    """

    def __init__(
        self,
        rules: Rules | str = "classic",
        *,
        seed: int | None = None,
        cards: Cards | None = None,
        seats: int = 1,
        bankroll: float | Fraction | None = None,
    ) -> None:
        """A `seed` gives the same rounds on every run.

        `cards` are dealt first: to the player, the dealer, the player, the dealer, and so on.
        `bankroll` is the chips that all the seats have to bet with. None is no limit.
        """
        rules = Rules.parse(rules)
        self._seats = whole_number(seats, "The number of seats", 1, MAX_SEATS)
        chips = None if bankroll is None else check_bankroll(bankroll)
        shoe = Shoe(rules, seed, () if cards is None else cards)
        self._table = Sitting(rules, shoe, chips, own_seats=range(self._seats))

    def deal(self, bet: int | Sequence[int] = 1) -> None:
        """Start a round: `deal(10)` bets 10 at every seat, and `deal([10, 25])` seat by seat."""
        self._table.deal(check_bets(bet, self._seats))

    def act(self, action: Action | str, seat: int | None = None) -> None:
        """Take an action: `act("hit")`. With `seat`, refuse it unless it is that seat's turn."""
        action = parse_action(action)
        round = self._table.round
        if seat is not None and round and not round.is_over and seat != round.seat:
            raise IllegalActionError(
                f"Cannot {action} for seat {quoted(seat)}: it is seat {round.seat}'s turn."
            )
        self._table.act(action)

    def hit(self, seat: int | None = None) -> None:
        self.act(Action.HIT, seat)

    def stand(self, seat: int | None = None) -> None:
        self.act(Action.STAND, seat)

    stay = stick = stand  # Two more names for the same method.

    def double(self, seat: int | None = None) -> None:
        """Double the stake, and take exactly one more card.

        >>> game = Blackjack("casino", cards="6 9 5 9 K", bankroll=100)
        >>> game.deal(10)
        >>> game.double()
        >>> print(game.player.value, game.winner, game.net, game.bankroll)
        21 player 20 120
        """
        self.act(Action.DOUBLE, seat)

    def split(self, seat: int | None = None) -> None:
        """Make two hands of a pair, and play them in turn.

        >>> game = Blackjack("casino", cards="8S 9H 8D 9C 3H")
        >>> game.deal()
        >>> game.split()
        >>> print(game.player, game.view.hands)
        8♠ 3♥ 2
        """
        self.act(Action.SPLIT, seat)

    def surrender(self, seat: int | None = None) -> None:
        self.act(Action.SURRENDER, seat)

    def insure(self, seat: int | None = None) -> None:
        self.act(Action.INSURE, seat)

    def decline(self, seat: int | None = None) -> None:
        self.act(Action.DECLINE, seat)

    @property
    def rules(self) -> Rules:
        return self._table.rules

    @property
    def deck(self) -> Deck:
        """The cards still to be dealt: the table's own shoe, not a copy."""
        return self._table.shoe

    @property
    def legal_actions(self) -> tuple[Action, ...]:
        """What may be done now: `if "double" in game.legal_actions: game.double()`."""
        round = self._table.round
        return round.legal_actions(self._table.spare_chips()) if round else ()

    @property
    def player(self) -> Hand:
        """A copy of the hand in play. Once the round is over, that is the first seat's first."""
        round = self._table.round
        return round.in_play.hand.copy() if round else Hand()

    @property
    def dealer(self) -> Hand:
        """A copy of the dealer's cards that are face up."""
        round = self._table.round
        return round.dealer.copy() if round else Hand()

    @property
    def view(self) -> View:
        """A snapshot of all that a player may know."""
        return self._table.view()

    @property
    def is_over(self) -> bool:
        """True whenever a new round may be dealt."""
        return self._table.is_over

    @property
    def bankroll(self) -> Fraction | None:
        """The player's chips, less those at stake, or None if there is no limit."""
        return self._table.bankroll

    @property
    def net(self) -> Fraction:
        """The chips that the first seat won or lost: zero until the round is over."""
        round = self._table.round
        return round.seats[0].net if round else Fraction(0)

    @property
    def winner(self) -> str | None:
        """`player`, `dealer` or `draw`, once a round has ended."""
        round = self._table.round
        if round is None:
            return "draw" if self._table.void else None
        return winner_of(round.seats[0].net) if round.is_over else None

    @property
    def reason(self) -> str:
        """Why, in words: `You win, 20 to 18`. Empty until a round has ended."""
        round = self._table.round
        if round is None:
            return VOID if self._table.void else ""
        return reason_for(round.rules, round.seats[0], round.dealer)

    def __repr__(self) -> str:
        if self._table.round is None:
            return "<Blackjack: no cards dealt>"
        return f"<Blackjack: player {self.player}, dealer {self.dealer}>"
