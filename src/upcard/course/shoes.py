"""Whole shoes with no hints, beside other players. The coach's verdicts are told at the end."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from upcard.course.sitting import Option, Script, Sitting, Step, asking, go_on, lettered, moves_of
from upcard.game.actions import Action
from upcard.game.bets import MAX_SEATS
from upcard.game.shoe import cut_card
from upcard.game.view import Frame
from upcard.learning.bets import BetSpot, judge_bet
from upcard.learning.drill_questions import deck_step
from upcard.learning.judge import Judgement, judge
from upcard.player.counting import count_text
from upcard.player.playbook import Playbook
from upcard.player.spread import MOST_HANDS, Spread
from upcard.reading.answers import read_bet_or_out, read_count
from upcard.room.table import SeatedTable, Seating
from upcard.table import Table
from upcard.text.advice import mark_quiz, rule_of
from upcard.text.bet_advice import bet_words
from upcard.text.indices import count_in
from upcard.text.scene import answer_word, scene_of
from upcard.words import plural

OTHERS = 2  # Players, unless the table says how many.
COUNT_EVERY = 4  # Rounds.
_CARDS_A_HAND = 2.7  # On average.
_MOST_LISTED = 3
_NEVER_SHORT = Fraction(10**12)  # Chips.


@dataclass
class Marks:
    """Of plays, bets or counts."""

    asked: int = 0
    slips: list[str] = field(default_factory=list)

    def add(self, slip: str) -> None:
        self.asked += 1
        self.slips += [slip.strip()] if slip else []

    def passes(self, one_in: int) -> bool:
        return len(self.slips) * one_in <= self.asked

    def __str__(self) -> str:
        return f"{self.asked - len(self.slips)} of {self.asked}"

    def listed(self) -> list[str]:
        """The most frequent first."""
        times = Counter(self.slips)
        said = [it if n == 1 else f"{it} ({n} times)" for it, n in times.most_common(_MOST_LISTED)]
        more = len(times) - len(said)
        return [*said, f"And {plural(more, 'other')}."] if more else said


def bets_on_offer(spread: Spread) -> list[Option]:
    bets = sorted({bet for _, bet in spread.steps()}, key=lambda it: it.chips * it.hands)
    return lettered([str(bet) for bet in bets])


class Shoes:
    """A player with a count is asked for it now and then, and with a spread, for each bet."""

    def __init__(self, sitting: Sitting, table: Table, book: Playbook, cards: int) -> None:
        """So many whole shoes are played as deal about so many `cards`."""
        self._sitting, self._book, rules = sitting, book, table.rules
        others = min(table.others or OTHERS, MAX_SEATS - MOST_HANDS)
        self._seating = Seating(Table(rules, table.limits, others=others))
        self._seated = SeatedTable(self._seating, _NEVER_SHORT, sitting.rng.getrandbits(64))
        spread = book.spread.within(table.limits) if book.spread and rules.has_chips else None
        self._spread = None if spread is None or spread.is_flat else spread
        if book.player.system is None:  # A fuller table must not make the test shorter.
            cards = cards * (others + 2) // (OTHERS + 2)
        # Where every round is shuffled for, the rounds are counted in place of the shoes.
        per_shoe = cut_card(rules) if rules.penetration else _CARDS_A_HAND * (others + 2)
        self._shoes = max(1, round(cards / per_shoe))
        self.plays, self.bets, self.counts = Marks(), Marks(), Marks()

    def __str__(self) -> str:
        if self._seating.rules.penetration is None:
            return plural(self._shoes, "round")
        return "a whole shoe" if self._shoes == 1 else f"{self._shoes} whole shoes"

    def play(self, note: Callable[[Judgement], None]) -> Script[None]:
        """`note` hears each verdict on a play."""
        seated, sitting = self._seated, self._sitting
        frames: Sequence[Frame] = []
        shoes = rounds = 0
        while shoes < self._shoes:
            frames = yield from self._bet_and_deal(frames)
            while not seated.is_over:
                view = seated.view
                prompt = asking(scene_of(view, seated.dealt.computer_seats))
                chosen = Action((yield self._step(frames, prompt, moves_of(view))))
                self._mark(judged := judge(view, chosen, self._book.player))
                note(judged)
                frames = seated.act(chosen)
            view, rounds = seated.view, rounds + 1
            is_last = view.shuffle_due or seated.is_void
            shoes += is_last
            share = 0 if is_last else len(view.shown) / cut_card(view.rules)
            sitting.done = (shoes + share) / self._shoes
            if self._book.player.system and (is_last or rounds % COUNT_EVERY == 0):
                yield from self._ask_the_count(frames)
                frames = []
        if frames:
            yield self._step(frames, "That was the last round.", go_on("See my result"))

    def _step(self, frames: Sequence[Frame], prompt: str, options: Sequence[Option] = ()) -> Step:
        view, seating = self._seated.view, self._seated.dealt
        is_counted = self._book.player.judges_decks
        tray = (len(view.seen), view.rules.shoe_size) if is_counted else None
        return Step(prompt, options, view=view, frames=frames, seating=seating, tray=tray)

    def _bet_and_deal(self, frames: Sequence[Frame]) -> Script[list[Frame]]:
        seated, book, view = self._seated, self._book, self._seated.view
        is_fresh = view.shuffle_due and view.rules.penetration is not None
        shuffle = "The dealer will shuffle now." if is_fresh else ""
        if self._spread is None:
            if view.seats:
                yield self._step(frames, shuffle, go_on("Deal"))
            return seated.deal([self._seating.usual_bet], book.player)
        prompt = f"{shuffle} What is your bet?".strip()
        bet = read_bet_or_out((yield self._step(frames, prompt, bets_on_offer(self._spread))))
        placed = (bet.chips,) * bet.hands if bet.chips else ()
        spot = BetSpot(view, self._seating.limits, 1, self._seating.computers)
        judged = judge_bet(book, spot, placed, edge=0.0)  # Its price is not told.
        at = f"At a {judged.goes_by} of {count_text(judged.at_count)}"
        right = bet_words(self._spread.at(judged.at_count))
        slip = f"{at} you chose to {bet_words(bet)}, but your spread says to {right}."
        is_right = not judged.is_wrong or bet in map(self._spread.at, self._counts_by_eye())
        self.bets.add("" if is_right else slip)
        self._sitting.count(is_right)
        return seated.deal(placed, book.player) if placed else seated.watch(book.player, book)

    def _counts_by_eye(self) -> list[int]:
        """Judging the decks a step too high or too low is no mistake."""
        player, view = self._book.player, self._seated.view
        running, unseen = player.count(view).running, sum(view.unseen)
        step = deck_step(view.rules, player.deck_estimate)
        return [player.count_for(running, max(1, unseen + error)) for error in (-step, step)]

    def _mark(self, judged: Judgement) -> None:
        slip = ""
        if judged.cost:
            view = judged.view
            hand = scene_of(replace(view, seats=(view.seats[view.seat],), seat=0)).message
            hand = hand.rpartition(": ")[2].rstrip("?")
            if self._book.player.system:
                hand += f" ({count_in(view, self._book.player)})"
            chosen, book = (answer_word(view, it) for it in (judged.chosen, judged.book))
            slip = f"{hand}: you chose to {chosen}, but the play is to {book}. {rule_of(judged)}"
        self.plays.add(slip)
        self._sitting.count(not slip)

    def _ask_the_count(self, frames: Sequence[Frame]) -> Script[None]:
        """The right count is told, so that one slip does not spoil every bet after it."""
        player, view = self._book.player, self._seated.view
        running = player.count(replace(view, shuffle_due=False)).running
        step = self._step(frames, "What is the running count now?")
        is_right = read_count((yield step)) == running
        self.counts.add("" if is_right else "You lost the count.")
        yield from self._sitting.tell(step, mark_quiz(is_right, running, None))
