"""A Gymnasium environment on the real engine: `gymnasium.make("upcard.gym:Upcard-v0")`."""

from collections.abc import Callable
from functools import cache
from typing import Any, SupportsIndex

from upcard.cards import Hand, Suit
from upcard.errors import IllegalActionError, MissingExtraError, SettingError
from upcard.game import Action, Blackjack, Rules, View
from upcard.game.reasons import reason_for
from upcard.game.round import Phase
from upcard.game.rules import MAX_STAKE
from upcard.game.view import state_in
from upcard.words import MINUS, chips, listing, quoted

try:
    import gymnasium
except ImportError:
    raise MissingExtraError.naming("gym", "The Gymnasium environment") from None
import numpy as np
from numpy.typing import NDArray

__all__ = ["ACTIONS", "UpcardEnv", "as_bot"]

ACTIONS = tuple(map(Action, ("hit", "stand", "double", "split", "surrender", "insure", "decline")))
"""What each action number means. Trained policies rely on this list, so it never grows."""

Observation = NDArray[np.int64]
Info = dict[str, Any]

_HIGHEST_TOTAL = 31  # A ten on a hard 21, where the rules let that hand hit.
_MANY_CARDS = 7
_HIGHEST_EXTRAS = (_MANY_CARDS, 3, MAX_STAKE, MAX_STAKE)
_FORCED = (Action.STAND,)
_NUMBERS = range(len(ACTIONS))
_PLAIN = str.maketrans({suit.symbol: suit.letter for suit in Suit} | {MINUS: "-"})


class UpcardEnv(gymnasium.Env[Observation, SupportsIndex]):
    """One round is one episode, and the last step's reward is the round's net win in bets.

    An observation holds the hand's total, the upcard's points, whether the hand is soft, whether
    it is a pair, and for each of `ACTIONS` whether it is legal. With `show_shoe`, the ten counts
    of unseen cards follow, ace to ten-value. Where the rules mind them, the hand's cards, run,
    stake and tokens come last. A masked action stands, or declines what is offered.
    """

    metadata = {"render_modes": ["ansi", "human", "rgb_array"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self, rules: Rules | str = "casino", show_shoe: bool = False, render_mode: str | None = None
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise SettingError(
                f"render_mode is 'ansi', 'human' or 'rgb_array', not {quoted(render_mode)}."
            )
        self.rules, self.show_shoe, self.render_mode = Rules.parse(rules), show_shoe, render_mode
        highest = [_HIGHEST_TOTAL, 11, 1, 1, *(1 for _ in ACTIONS)]
        highest += self.rules.shoe_counts if show_shoe else ()
        highest += _HIGHEST_EXTRAS if _needs_extras(self.rules) else ()
        self.observation_space = gymnasium.spaces.MultiDiscrete(np.array(highest) + 1)
        self.action_space = gymnasium.spaces.Discrete(len(ACTIONS))
        self._game: Blackjack | None = None
        self._legal: tuple[Action, ...] = ()
        self._upcard = 0

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Deal the next round. A seed, or the option `cards` to stack, starts a new shoe."""
        options = dict(options or {})
        cards = options.pop("cards", None)
        if options:
            raise SettingError(f"The only option is 'cards', not {quoted(next(iter(options)))}.")
        if cards is not None:
            Blackjack(self.rules, cards=cards)  # Refuses bad cards before the generator moves on.
        super().reset(seed=seed)
        if self._game is None or seed is not None or cards is not None:
            shoe_seed = int(self.np_random.integers(2**63))
            self._game = Blackjack(self.rules, seed=shoe_seed, cards=cards)
        game = self._game
        while not game.is_over:  # A round that was left is stood out: its cards have been seen.
            game.act(_passive(game.legal_actions))
        game.deal()
        view = game.view
        self._upcard = view.upcard.points
        # A round that the deal decides still takes one step, or its reward would be lost.
        return self._tell(view, view.legal_actions or _FORCED)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        game = self._game
        if game is None or not self._legal:
            raise gymnasium.error.ResetNeeded("No round is in play: call reset().")
        wanted = _numbered(action)
        masked = wanted not in self._legal
        if not game.is_over:
            game.act(_passive(self._legal) if masked else wanted)
        view = game.view
        observation, info = self._tell(view, view.legal_actions)
        info["masked"] = masked
        over = not view.legal_actions
        return observation, float(game.net) if over else 0.0, over, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that Stable-Baselines3's MaskablePPO looks for."""
        return _mask(self._legal).astype(np.bool_)

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        if self._game is None:
            raise gymnasium.error.ResetNeeded("There is nothing to show before reset().")
        if self.render_mode == "rgb_array":
            from upcard.text.snapshot import snapshot  # Training never needs Pillow.

            return snapshot(self._game.view)
        text = _picture(self._game.view)
        if self.render_mode == "ansi":
            return text
        try:
            print(text)
        except UnicodeEncodeError:
            print(text.translate(_PLAIN))
        return None

    def _tell(self, view: View, legal: tuple[Action, ...]) -> tuple[Observation, Info]:
        self._legal = legal
        if self.render_mode == "human":
            self.render()
        observation = _observe(view, self._upcard, legal, self.show_shoe)
        return observation, {"action_mask": _mask(legal).copy()}


def as_bot(
    policy: Callable[[Observation], SupportsIndex], *, show_shoe: bool = False
) -> Callable[[View], Action]:
    """A bot, for `upcard.grading.grade`, from a function that plays the environment."""

    def bot(view: View) -> Action:
        legal = view.legal_actions
        wanted = _numbered(policy(_observe(view, view.upcard.points, legal, show_shoe)))
        return wanted if wanted in legal else _passive(legal)

    return bot


def _observe(view: View, upcard: int, legal: tuple[Action, ...], show_shoe: bool) -> Observation:
    hand = view.hand
    known = _known(hand.value, upcard, hand.is_soft, hand.is_pair, legal)
    seen = np.concatenate((known, view.unseen)) if show_shoe else known.copy()
    return np.concatenate((seen, _extras(view))) if _needs_extras(view.rules) else seen


def _needs_extras(rules: Rules) -> bool:
    return rules.bonuses or rules.rescue or rules.redouble or rules.free_bets


def _extras(view: View) -> tuple[int, ...]:
    """A run is 1 in mixed suits, 2 in one suit and 3 in spades."""
    hand = state_in(view)
    run = {None: 1, Suit.SPADES: 3}.get(hand.suit, 2) if hand.run else 0
    return min(hand.cards, _MANY_CARDS), run, hand.stake, hand.free


@cache
def _known(
    total: int, upcard: int, soft: bool, pair: bool, legal: tuple[Action, ...]
) -> Observation:
    return np.array([total, upcard, soft, pair, *_mask(legal)], np.int64)


@cache
def _mask(legal: tuple[Action, ...]) -> NDArray[np.int8]:
    return np.array([action in legal for action in ACTIONS], np.int8)


def _numbered(action: SupportsIndex) -> Action:
    try:
        return ACTIONS[_NUMBERS.index(action.__index__())]
    except (AttributeError, TypeError, ValueError):
        raise IllegalActionError(
            f"An action is a whole number from 0 to {len(ACTIONS) - 1}, not {quoted(action)}."
        ) from None


def _passive(legal: tuple[Action, ...]) -> Action:
    return Action.DECLINE if Action.DECLINE in legal else Action.STAND


def _picture(view: View) -> str:
    def total(hand: Hand) -> str:
        return f"(soft {hand.value})" if hand.is_soft else f"({hand.value})"

    seat = view.seats[0]
    lines = [f"Dealer: {view.dealer} {'??' if view.hole_card_down else total(view.dealer)}"]
    for number, held in enumerate(seat.hands):
        in_play = view.hands > 1 and view.phase is Phase.PLAYING and number == view.hand_number
        lines.append(f"Player: {held.hand} {total(held.hand)}{' in play' if in_play else ''}")
    if view.legal_actions:
        lines.append(listing(view.legal_actions, "or").capitalize() + "?")
    else:
        lines.append(
            f"{reason_for(view.rules, seat, view.dealer)} ({chips(seat.net, signed=True)})"
        )
    return "\n".join(lines) + "\n"


gymnasium.register("Upcard-v0", entry_point="upcard.gym:UpcardEnv")
