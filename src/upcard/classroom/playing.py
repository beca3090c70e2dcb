"""A game on a student's own classes. It shows what they say, right or wrong."""

import io
import random
import shutil
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from upcard.cards import Card, Hand
from upcard.checks import check_seed
from upcard.classroom import wording
from upcard.classroom.checks import check_game
from upcard.classroom.faults import FaultError
from upcard.classroom.finding import Classes
from upcard.classroom.source import Source, no_input
from upcard.classroom.students import find_students
from upcard.classroom.work import WHOLE_DECK, Work, faces_of, plain
from upcard.errors import AssignmentError, FileError, IllegalActionError
from upcard.game.hand_state import HandState
from upcard.game.reasons import reason_of
from upcard.game.rules import Rules
from upcard.game.seat import winner_of
from upcard.game.settle import outcome_of, winnings

_MOST_CARDS = 21  # More than any hand can hold, so a dealer who gets there will never stick.


class ShownHand(NamedTuple):
    """Upcard's copy of a student's hand, and what the student's code says of it."""

    hand: Hand
    value: int
    is_bust: bool


class _Nowhere(io.StringIO):
    def write(self, text: str) -> int:
        return len(text)


class StudentGame:
    """`deal()`, `hit()` and `stand()`, then `player`, `dealer`, `is_over`, `winner`, `reason`.

    In `classic` the student's `Blackjack` runs the round. In `simple` this class does, with the
    student's `Deck` and `Hand`. A fault in the student's code raises `AssignmentError`.
    """

    def __init__(self, path: Path, classes: Classes, game: str | None) -> None:
        self._path = path
        source = Source(classes.files, classes.folder)
        self._work = Work(source, classes.names, may_borrow=True)
        with self._students_code():
            if fault := source.run():
                said = wording.at_import(fault, classes.names)
                raise AssignmentError(wording.in_play(path, said))
            has_game = source.find("Blackjack") or classes.is_classic
            self.game = game or ("classic" if has_game else "simple")
            self._round: Any = self._work.new("Blackjack") if self.game == "classic" else None
        self.rules = Rules.parse(self.game)
        self.player = self.dealer = ShownHand(Hand(), 0, False)
        self.is_over, self.reason = True, ""
        self.winner: str | None = None

    @property
    def hole_card_down(self) -> bool:
        return self.game == "classic" and not self.is_over

    def deal(self) -> None:
        self._move("deal")

    def hit(self) -> None:
        self._move("hit")

    def stand(self) -> None:
        self._move("stand")

    def _move(self, name: str) -> None:
        if self.is_over != (name == "deal"):
            why = "deal first" if self.is_over else "the round is not over"
            raise IllegalActionError(f"Cannot {name}: {why}.")
        work = self._work
        with self._students_code():
            if self.game == "classic":
                work.do(self._round, name)
                hands = [work.get(self._round, each) for each in ("player", "dealer")]
                self.is_over = bool(work.get(self._round, "is_over"))
            else:
                if name == "deal":
                    self._round = _SimpleRound(work)
                getattr(self._round, name)()
                hands, self.is_over = [self._round.player, self._round.dealer], self._round.is_over
            earlier = (Hand(), Hand()) if name == "deal" else (self.player.hand, self.dealer.hand)
            self.player, self.dealer = map(self._shown, hands, earlier)
            if self.hole_card_down:
                upcard = Hand(self.dealer.hand.cards[:1])
                self.dealer = ShownHand(upcard, upcard.value, False)
            self.winner, self.reason = self._result() if self.is_over else (None, "")

    def _shown(self, hand: object, earlier: Hand) -> ShownHand:
        work = self._work
        faces, value = work.faces(hand), work.read(hand, "value")
        for face in faces:
            if face not in WHOLE_DECK:
                raise FaultError("strange card", card=face)
        if not isinstance(total := plain(value.value), int):
            raise work.wrong(hand, value, "no number", "no return" if total is None else "")
        if work.keeps_a_set(hand):  # The cards on the table should not change places.
            known = faces_of(earlier)
            faces.sort(key=lambda face: known.index(face) if face in known else len(known))
        cards = Hand([Card(*face) for face in faces[:_MOST_CARDS]])
        return ShownHand(cards, total, bool(work.get(hand, "is_bust")))

    def _result(self) -> tuple[str, str]:
        player, dealer = (
            HandState(max(each.value, 22) if each.is_bust else min(each.value, 21))
            for each in (self.player, self.dealer)
        )
        outcome = outcome_of(self.rules, player, dealer)
        winner = winner_of(winnings(self.rules, player, outcome))
        if self.game == "classic":
            answer = self._work.read(self._round, "winner")
            said = plain(answer.value)
            if said not in ("player", "dealer", "draw"):
                raise self._work.wrong(self._round, answer, "no winner")
            if said != winner:
                return str(said), wording.own_winner(str(said))
        totals = self.player.value, self.dealer.value
        return winner, reason_of(outcome, *totals, len(self.player.hand))

    @contextmanager
    def _students_code(self) -> Iterator[None]:
        try:
            with no_input(), redirect_stdout(_Nowhere()), redirect_stderr(_Nowhere()):
                yield
        except FaultError as fault:
            said = wording.sentence(fault, self._work.names)
            raise AssignmentError(wording.in_play(self._path, said)) from None


class _SimpleRound:
    def __init__(self, work: Work) -> None:
        self.work, self.is_over = work, False
        self.deck, self.player, self.dealer = work.new("Deck"), work.new("Hand"), work.new("Hand")

    def deal(self) -> None:
        # The shuffle is given, not asked for, so a right answer may have none.
        self.mixed: list[object] = []
        if hasattr(self.deck, "shuffle"):
            self.work.do(self.deck, "shuffle")
        else:
            for hand in (self.work.new("Hand") for _ in WHOLE_DECK):
                self.work.do(self.deck, "deal_to", hand)
                self.mixed += self.work.cards(hand)
            random.shuffle(self.mixed)
        for hand in (self.player, self.dealer, self.player):
            self._deal_to(hand)

    def hit(self) -> None:
        self._deal_to(self.player)
        if self.work.get(self.player, "is_bust"):
            self.stand()

    def stand(self) -> None:
        for _ in range(_MOST_CARDS):
            answer = self.work.call(self.dealer, "dealer_sticks")
            if answer.value:
                self.is_over = True
                return
            self._deal_to(self.dealer)
        raise self.work.wrong(self.dealer, answer, "never sticks", count=_MOST_CARDS)

    def _deal_to(self, hand: object) -> None:
        if self.mixed:
            self.work.do(hand, "add", self.mixed.pop())
        else:
            self.work.do(self.deck, "deal_to", hand)


def play_assignment(
    file: str | PathLike[str], game: str | None = None, *, seed: int | None = None
) -> StudentGame:
    """The game on the classes in a file, or in a folder's one submission, run in this process.

    Without a `game` it is `classic` if the file has a `Blackjack`. `seed` seeds Python's `random`.
    """
    game = None if game is None else check_game(game)
    if seed is not None:
        random.seed(check_seed(seed))
    scratch = tempfile.mkdtemp(prefix="upcard-")
    try:
        (student, *others), _ = find_students([Path(file)], Path(scratch))
        if others:
            raise FileError(f"{file} holds {len(others) + 1:,} submissions. Name the one to play.")
        if not student.classes:
            raise FileError(f"Cannot play {file}. {wording.printable(student.unchecked or '')}")
        own = StudentGame(Path(student.file), student.classes, game)
    except BaseException:
        shutil.rmtree(scratch, ignore_errors=True)
        raise
    weakref.finalize(own, shutil.rmtree, scratch, ignore_errors=True)  # It may import more later.
    return own
