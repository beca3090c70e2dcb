"""The states that a hand can be in, and the tree of all hands in all their states."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain, pairwise
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from upcard.cards.card import Points
from upcard.cards.lists import POINTS
from upcard.game.actions import PLAYING_ACTIONS, Action
from upcard.game.hand_state import TAKES_A_CARD, HandState
from upcard.game.settle import Bets
from upcard.model.dealer import DEALER_BUST, require
from upcard.model.hands import (
    HANDS,
    LEVELS,
    NO_HAND,
    SIZE,
    TEN,
    TOTAL,
    WITH_CARD,
    Bools,
    Floats,
    Ints,
    Rank,
    hand_of,
    rank_of,
)

HIT, STAND, DOUBLE, SPLIT, SURRENDER = (
    PLAYING_ACTIONS.index(Action(word)) for word in ("hit", "stand", "double", "split", "surrender")
)
ACTIONS = len(PLAYING_ACTIONS)

Drawn = tuple[tuple[HandState, float], ...]
"""The hands that a card of one rank can make, each with its chance. Only suits make it several."""


class Game(Protocol):
    """What the walk asks of a `Model`."""

    def drawn(self, hand: HandState, /) -> list[Drawn]: ...
    def choices(self, hand: HandState, /) -> list[tuple[Action, ...]]: ...
    def may_surrender_early(self, hand: HandState, upcard: Points, /) -> bool: ...
    def after(self, hand: HandState, action: Action, /) -> HandState: ...
    def cost(self, hand: HandState, action: Action, /) -> int: ...
    def pays(self, hand: HandState, /) -> tuple[Bets, ...]: ...


class Links(NamedTuple):
    """Where the cards lead. A move's number is its state's or node's `* ACTIONS + action`."""

    first: Ints  # By move, and then the end.
    rank: Ints  # By link, as are the others.
    to: Ints
    share: Floats  # Its chance, given the rank.

    def of(self, moves: Ints) -> tuple[Ints, Ints]:
        """The links of these moves, and for each the position of its move."""
        first = self.first.take(moves)
        counts = self.first.take(moves + 1) - first
        source = np.repeat(np.arange(len(moves)), counts)
        return np.arange(len(source)) + (first - counts.cumsum() + counts).take(source), source


class States:
    """All that hands can become from some starts, short of a split. Arrays are by state's number.

    A hand that has only taken cards always leads on to more, so that any can be asked about.
    """

    def __init__(self, game: Game, starts: Sequence[HandState]) -> None:
        self._game, self.starts = game, len(starts)
        self.listed = list(starts)
        self.number = {hand: number for number, hand in enumerate(starts)}
        self.spent = [0] * len(starts)
        """The player's own bets that the hand has added to its first."""
        self.choices: list[list[tuple[Action, ...]]] = []
        """And by upcard: the legal actions."""
        self._links: dict[tuple[int, Action], list[tuple[Rank, int, float]]] = {}

        for number, hand in enumerate(self.listed):  # The list grows as it is read.
            if hand.total <= 21:
                self._draw(number, Action.HIT)
        may: list[set[Action]] = []  # Against any upcard.
        for number, hand in enumerate(self.listed):
            self.choices.append(game.choices(hand))
            may.append(set().union(*self.choices[number]))
            for action in TAKES_A_CARD:
                if action in may[number] and (number, action) not in self._links:
                    self._draw(number, action)
        self.early: Bools = np.array(
            [[game.may_surrender_early(hand, up) for up in POINTS] for hand in self.listed]
        )
        """And by upcard: whether surrender is offered before the peek."""
        self.pairs = [at for at, actions in enumerate(may) if Action.SPLIT in actions]

        # By action and state: the hand that is paid if that is the last. After a draw it is bust.
        self._ends: list[list[HandState | None]] = [[None] * len(may) for _ in PLAYING_ACTIONS]
        for (number, action), links in self._links.items():
            self._ends[PLAYING_ACTIONS.index(action)][number] = self._bust(links[-1][1])
        for number, (hand, offers) in enumerate(zip(self.listed, self.early.tolist(), strict=True)):
            self._ends[STAND][number] = game.after(hand, Action.STAND)
            if any(offers) or Action.SURRENDER in may[number]:
                self._ends[SURRENDER][number] = game.after(hand, Action.SURRENDER)

    def _draw(self, number: int, action: Action) -> None:
        hand, links = self.listed[number], []
        spent = self.spent[number] + self._game.cost(hand, action)
        for rank, ways in enumerate(self._game.drawn(self._game.after(hand, action))):
            for made, share in ways:
                if (to := self.number.setdefault(made, len(self.listed))) == len(self.listed):
                    self.listed.append(made)
                    self.spent.append(spent)
                elif self.spent[to] != spent:
                    require(False, "a hand's state to tell what it has cost")
                links.append((rank, to, share))
        self._links[number, action] = links

    def _bust(self, number: int) -> HandState:
        hand = self.listed[number]
        while hand.total <= 21:
            hand = self._game.drawn(hand)[TEN][0][0]
        return hand

    @cached_property
    def ended(self) -> list[HandState]:
        """Every hand that can be paid."""
        return list(dict.fromkeys(hand for ends in self._ends for hand in ends if hand))

    @cached_property
    def allowed(self) -> Bools:
        """By action, state and upcard."""
        kinds: dict[tuple[tuple[Action, ...], ...], int] = {}
        numbers = [kinds.setdefault(tuple(row), len(kinds)) for row in self.choices]
        by_kind = [[[action in it for it in row] for row in kinds] for action in PLAYING_ACTIONS]
        return np.take(by_kind, numbers, axis=1)

    @cached_property
    def links(self) -> Links:
        moves = [(at, action) for at in range(len(self.listed)) for action in PLAYING_ACTIONS]
        by_move = [self._links.get(move, ()) for move in moves]
        numbers = np.fromiter(chain.from_iterable(chain(*by_move)), float)
        rank, to, share = numbers.reshape(-1, 3).T
        first = np.cumsum([0, *map(len, by_move)], dtype=np.intp)
        return Links(first, rank.astype(np.intp), to.astype(np.intp), share.copy())

    def links_of(self, number: int, action: Action) -> list[tuple[Rank, int, float]]:
        """Each rank, the state that it leads to, and the chance of that given the rank."""
        return self._links.get((number, action), [])

    @cached_property
    def pays(self) -> Floats:
        """By action, state and the dealer's ending: the payout if the action ends or busts it."""
        return np.array([self._amounts(ends) for ends in self._ends])

    @cached_property
    def lost(self) -> Floats:
        """By state and ending: what the hand would be paid if it went bust with its stake."""
        lost, links = self._amounts(list(map(self._bust, range(len(self.listed))))), self.links
        state, action = np.divmod(
            np.repeat(np.arange(len(lost) * ACTIONS), np.diff(links.first)), ACTIONS
        )
        require(
            (lost[links.to] == self.pays[action, state]).all(),
            "a bust to lose the same whichever cards make it",
        )
        return lost

    def _amounts(self, hands: Sequence[HandState | None]) -> Floats:
        paid = [hand for hand in dict.fromkeys(hands) if hand]
        places = {hand: place for place, hand in enumerate(paid, 1)}
        rows = [self._game.pays(hand) for hand in (self.listed[0], *paid)]
        amounts = np.array(rows, float)
        amounts[0] = 0  # For an action that the hand does not have.
        return amounts.take([places[hand] if hand else 0 for hand in hands], axis=0)

    @cached_property
    def minded(self) -> Bools:
        """By ending and the hand's total: whether it can pay otherwise than the dealer's bust."""
        pays = np.concatenate([self.pays, self.lost[None]])
        differs = (pays[..., :DEALER_BUST] != pays[..., DEALER_BUST, None]).any(axis=0)
        totals = np.array([hand.total for hand in self.listed])
        minded: Bools = differs.T @ (totals[:, None] == np.arange(22))
        return minded

    def plays_like(self, other: "States") -> bool:
        """Whether the two have the same moves and payouts, apart from splitting."""
        return (
            self._links == other._links
            and np.array_equal(self.pays, other.pays)
            and not np.delete(self.allowed != other.allowed, SPLIT, 0).any()
        )


class Level(NamedTuple):
    """The nodes of one total with aces low, and the links from them, ready to be summed."""

    nodes: slice
    moves: Ints  # Those that have links, as `action * len(tree) + node`.
    starts: Ints  # Where each one's links start among these.
    to: Ints
    share: Floats | None  # None where all are 1.

    def add_drawn(self, values: Floats, worths: Floats) -> None:
        """To each move's value, add the `worths` of the nodes that its cards lead to."""
        if len(self.moves):
            drawn = worths.take(self.to, axis=0)
            drawn = drawn if self.share is None else drawn * self.share
            values.reshape(-1, worths.shape[1])[self.moves] += np.add.reduceat(drawn, self.starts)


class Tree:
    """A node is a hand's ten counts together with a state that they can be in. None is bust."""

    def __init__(self, states: States, choices_up_to: int | None = None) -> None:
        """With `choices_up_to`, it leaves out hands of more cards, and those that a double ends."""
        self.states, size = states, len(states.listed)
        goes_on = np.array([not (choices_up_to and hand.finished) for hand in states.listed])
        # A split hand that may not hit, as aces may not, would nearly double the tree.
        hits = states.allowed[HIT].any(axis=1) | [
            hand.hands == 1 or hand.cards < 2 or hand.total == 21 for hand in states.listed
        ]
        barred = np.zeros((size, ACTIONS), bool)
        barred[:, HIT] = ~hits
        goes_on = goes_on[states.links.to] & ~barred.ravel().repeat(np.diff(states.links.first))
        is_kept = np.append((choices_up_to or SIZE.max()) >= SIZE, False)  # The last is `NO_HAND`.
        starts = [
            hand_of([rank_of(card.total)] * card.cards) * size + number
            for number, card in enumerate(states.listed[: states.starts])
        ]
        reached = np.zeros(HANDS * size, bool)
        reached[starts] = True
        keys, moves, targets, links = [], [], [], []
        nodes = 0
        for low, high in pairwise(LEVELS):
            keys.append(np.flatnonzero(reached[low * size : high * size]) + low * size)
            hand, state = np.divmod(keys[-1], size)
            link, move = states.links.of((state[:, None] * ACTIONS + np.arange(ACTIONS)).ravel())
            drawn = WITH_CARD[hand.take(move // ACTIONS), states.links.rank.take(link)]
            fits = np.flatnonzero(is_kept[drawn] & goes_on[link])
            links.append(link.take(fits))
            moves.append(move.take(fits) + nodes * ACTIONS)
            targets.append(drawn.take(fits) * size + states.links.to.take(links[-1]))
            reached[targets[-1]] = True
            nodes += len(hand)

        self._keys, link = np.concatenate(keys), np.concatenate(links)
        self.hand, self.state = np.divmod(self._keys, size)
        self.links = Links(
            np.searchsorted(np.concatenate(moves), np.arange(nodes * ACTIONS + 1)),
            states.links.rank.take(link),
            np.searchsorted(self._keys, np.concatenate(targets)),
            states.links.share.take(link),
        )
        totals = np.array([hand.total for hand in states.listed])
        require((totals[self.state] == TOTAL[self.hand]).all(), "totals to be counted as usual")
        self.allowed: Bools = states.allowed.take(self.state, axis=1)
        """By action, node and upcard."""
        self.two_cards: Ints = np.flatnonzero(SIZE[self.hand] == 2)

    def __len__(self) -> int:
        return len(self._keys)

    def node_of(self, ranks: Iterable[Rank], state: HandState) -> int:
        """`NO_HAND` if these cards cannot come to be in that state."""
        if (number := self.states.number.get(state)) is None:
            return NO_HAND
        key = hand_of(ranks) * len(self.states.listed) + number
        node = int(self._keys.searchsorted(key))
        return node if node < len(self) and self._keys[node] == key else NO_HAND

    def nodes_of(self, part: "Tree") -> Ints:
        """Where the nodes of a smaller tree of the same states are in this one."""
        return self._keys.searchsorted(part._keys)

    def state_at(self, node: int) -> HandState:
        return self.states.listed[int(self.state[node])]

    @cached_property
    def of_hand(self) -> Ints:
        """In the unsplit tree, by hand: its node if it has only taken cards, in mixed suits."""
        plain = np.array([not it.doubled and it.suit is None for it in self.states.listed])
        nodes = np.flatnonzero(plain[self.state])
        of_hand = np.zeros(HANDS, np.intp)
        of_hand[self.hand[nodes]] = nodes
        return of_hand

    @cached_property
    def levels(self) -> list[Level]:
        """The highest first, so that a card always leads to a level that has been worked."""
        levels, links = [], self.links
        bounds = self.hand.searchsorted(LEVELS).tolist()
        for low, high in pairwise(bounds):
            first = links.first[low * ACTIONS : high * ACTIONS + 1]
            moves, here = np.flatnonzero(np.diff(first)), slice(first[0], first[-1])
            node, action = np.divmod(moves, ACTIONS)
            share = None if (links.share[here] == 1).all() else links.share[here, None]
            places = action * len(self) + low + node
            levels.append(
                Level(slice(low, high), places, first[moves] - first[0], links.to[here], share)
            )
        return levels[::-1]

    @cached_property
    def barred(self) -> NDArray[np.float32]:
        """Added to values before the best is taken: minus infinity if illegal, or a split."""
        barred = np.where(self.allowed, np.float32(0), np.float32(-np.inf))
        barred[SPLIT], barred[STAND] = -np.inf, 0
        return barred
