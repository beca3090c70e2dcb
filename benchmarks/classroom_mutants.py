"""How much wrong work the checks catch: python benchmarks/classroom_mutants.py

Each right solution is changed in one small way at a time. Whether a change is wrong is not a
matter of opinion: a referee, which shares no code with the checks, runs each changed solution on
thousands of random hands, decks and rounds, and compares what it does with the hand-out's rules.
It needs `fork`, so it does not run on Windows.
"""

import ast
import contextlib
import copy
import io
import multiprocessing
import os
import random
import resource
import signal
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from upcard.classroom.checks import steps_of
from upcard.classroom.examiner import Examiner
from upcard.classroom.faults import FaultError
from upcard.classroom.names import JAVA, names_used_in
from upcard.classroom.source import Source
from upcard.classroom.work import Work

SOLUTIONS = Path(__file__).parent.parent / "tests" / "classroom" / "solutions"
GAMES = dict.fromkeys(("modern", "loose", "java", "textbook", "attributes"), "classic")
GAMES["bare"] = "simple"
SWAPS = {
    ast.Gt: (ast.GtE, ast.Lt),
    ast.GtE: (ast.Gt, ast.Eq),
    ast.Lt: (ast.LtE, ast.Gt),
    ast.LtE: (ast.Lt, ast.Eq),
    ast.Eq: (ast.NotEq, ast.GtE, ast.LtE),
    ast.NotEq: (ast.Eq,),
    ast.IsNot: (ast.Is,),
    ast.Add: (ast.Sub,),
    ast.Sub: (ast.Add,),
    ast.And: (ast.Or,),
    ast.Or: (ast.And,),
}
TWINS = [
    ("player", "dealer"),
    ("__player", "__dealer"),
    ("mine", "theirs"),
    ("min", "max"),
    ("face_value", "suit"),
]
TWINS = dict(TWINS) | {second: first for first, second in TWINS}
DECK = {(face, suit) for face in range(1, 14) for suit in range(4)}


def changes(node):
    """What may take a node's place."""

    def but(**fields):
        return type(node)(**(dict(ast.iter_fields(node)) | fields))

    match node:
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Constant("player" | "dealer" | "draw" as word):
            yield from (ast.Constant(each) for each in ("player", "dealer", "draw") if each != word)
        case ast.Compare(ops=ops):
            for at, op in enumerate(ops):
                yield from (but(ops=[*ops[:at], new(), *ops[at + 1 :]]) for new in SWAPS[type(op)])
        case ast.BinOp() | ast.AugAssign() | ast.BoolOp():
            yield from (but(op=new()) for new in SWAPS.get(type(node.op), ()))
            yield from getattr(node, "values", ())
        case ast.UnaryOp():
            yield node.operand
        case ast.While():
            yield ast.If(node.test, node.body, [])
        case ast.If() | ast.IfExp():
            yield from (but(test=ast.Constant(value)) for value in (True, False))
        case ast.Attribute(attr=name) if name in TWINS:
            yield but(attr=TWINS[name])
        case ast.Name(id=name) if name in TWINS:
            yield but(id=TWINS[name])
    if isinstance(node, ast.Assign | ast.AugAssign | ast.Return | ast.Expr | ast.For):
        yield ast.Pass()


def mutants(text):
    """Each changed text, after a note of the change."""
    tree = ast.parse(text)
    seen = {ast.unparse(tree)}
    for node in ast.walk(tree):
        for new in changes(node):
            changed = ast.unparse(ast.fix_missing_locations(copy.deepcopy(tree, {id(node): new})))
            if changed not in seen:
                seen.add(changed)
                old, new = (ast.unparse(each).partition("\n")[0] for each in (node, new))
                yield f"line {node.lineno}: {old}  ->  {new}", changed


def number_of(suit):
    return getattr(suit, "value", suit)


def total(faces):
    low = sum(min(face, 10) for face, _ in faces)
    return low + 10 if low <= 11 and any(face == 1 for face, _ in faces) else low


class Referee:
    """Fails an assertion, or raises, at the first thing done that the hand-out forbids."""

    def __init__(self, text):
        self.own, self.luck = {}, random.Random(0)
        self.renamed = JAVA.renamed if "getSuit" in text else {}
        exec(text, self.own)

    def ask(self, owner, name, *arguments):
        found = getattr(owner, self.renamed.get(name, name))
        return found(*arguments) if callable(found) else found

    def face(self, card):
        return self.ask(card, "face_value"), number_of(self.ask(card, "suit"))

    def faces(self, hand):
        return [self.face(card) for card in self.ask(hand, "cards")]

    def next_card(self, deck):
        self.ask(deck, "deal_to", hand := self.own["Hand"]())
        (face,) = self.faces(hand)
        self.expect_hand(hand, [face])
        return face, hand

    def expect_hand(self, hand, faces):
        held, value = self.faces(hand), total(faces)
        assert sorted(held) == sorted(faces) if self.renamed else held == faces
        said = [self.ask(hand, name) for name in ("value", "is_bust")]
        assert said == [value, value > 21]
        assert not faces or self.ask(hand, "dealer_sticks") == (value >= 17)

    def judge(self, game):
        self.cards()
        self.hands(game)
        self.decks(game)
        if game == "classic":
            self.shuffles()
            self.rounds()

    def cards(self):
        assert sorted(map(number_of, self.ask(self.own["Card"], "all_suits"))) == [0, 1, 2, 3]
        for face, suit in DECK:
            card = self.own["Card"](face, suit)
            assert self.face(card) == (face, suit) and self.ask(card, "is_ace") == (face == 1)
            assert self.ask(card, "points") == total([(face, suit)])

    def hands(self, game):
        texts = {}
        for number in range(1500):
            hand, faces = self.own["Hand"](), []
            self.expect_hand(hand, faces)
            pile = [each for each in sorted(DECK) if number % 2 or each[0] < 7]
            for face in self.luck.sample(pile, 12):
                if total(faces) <= 21:
                    self.ask(hand, "add", self.own["Card"](*face))
                    faces.append(face)
                elif game == "simple" or self.luck.random() < 0.7:
                    break
                else:
                    card = self.luck.choice(list(self.ask(hand, "cards")))
                    faces.remove(self.face(card))
                    self.ask(hand, "remove", card)
                self.expect_hand(hand, faces)
                if game == "classic":
                    assert self.ask(hand, "__len__") == len(faces)
                    text = self.ask(hand, "__str__")
                    assert isinstance(text, str) and " object at " not in text
                    assert texts.setdefault(text, set(faces)) == set(faces)

    def decks(self, game):
        for _ in range(40):
            deck = self.own["Deck"]()
            for _ in range(3 if game == "classic" else 1):
                left = set(DECK)
                for _ in range(52 if game == "simple" else self.luck.choice((52, 52, 3, 30))):
                    if game == "classic" and self.luck.random() < 0.3:
                        left.remove(self.face(self.ask(deck, "draw_random")))
                        continue
                    if game == "classic" and hasattr(deck, "__len__"):
                        assert len(deck) == len(left)
                    top = self.face(self.ask(deck, "top")) if game == "classic" else None
                    face, hand = self.next_card(deck)
                    assert top in (None, face)
                    left.remove(face)
                    for other in ((13, 0), (12, 0)):  # An ace drops.
                        self.ask(hand, "add", self.own["Card"](*other))
                    self.ask(hand, "value")
                if game == "classic":
                    deck.shuffle()
        extra = None
        with contextlib.suppress(Exception):  # An empty deck may do as it likes.
            deck = self.own["Deck"]()
            for _ in range(53):
                self.ask(deck, "deal_to", hand := self.own["Hand"]())
            (extra,) = self.faces(hand)
        assert extra is None or extra in DECK

    def shuffles(self):
        """Any card can come first, second or last in a shuffled deck, and any can be drawn."""
        seen = [set(), set(), set(), set()]
        for _ in range(1500):
            seen[0].add(self.face(self.ask(self.own["Deck"](), "draw_random")))
            (deck := self.own["Deck"]()).shuffle()
            hands = [self.own["Hand"]() for _ in range(2 if len(seen[3]) == 52 else 52)]
            for hand in hands:
                self.ask(deck, "deal_to", hand)
            for found, hand in zip(seen[1:], [*hands[:2], *hands[51:]], strict=False):
                found.update(self.faces(hand))
            if all(found == DECK for found in seen):
                return
        raise AssertionError

    def rounds(self):
        shared, before = 0, set()
        for number in range(4000):
            if number % 20 == 0:
                game = self.own["Blackjack"]()
            self.ask(game, "deal")
            player, dealer = self.table(game)
            assert len(player) == 2 and len(dealer) in (1, 2)
            goal = self.luck.choice((0, 12, 17, 19, 21, 22))
            while total(player) <= 21:
                assert [self.ask(game, name) for name in ("is_over", "winner")] == [False, None]
                move = "hit" if total(player) < goal else "stand"
                self.ask(game, move)
                (mine, theirs), (player, dealer) = (player, dealer), self.table(game)
                assert set(mine) <= set(player) and set(theirs) <= set(dealer)
                assert len(player) == len(mine) + (move == "hit")
                if move == "stand":
                    drawn = [card for card in dealer if card not in theirs]
                    last = drawn if self.renamed else drawn[-1:]
                    assert total(dealer) >= 17
                    assert len(dealer) == 2 or any(
                        total(set(dealer) - {each}) < 17 for each in last
                    )
                    assert len(dealer) == 2 or total(theirs) < 17
                    break
                assert dealer == theirs or total(player) > 21
            mine, theirs = total(player), total(dealer)
            lead = -1 if mine > 21 else 1 if theirs > 21 else (mine > theirs) - (mine < theirs)
            said = [self.ask(game, name) for name in ("is_over", "winner")]
            assert said == [True, ("draw", "player", "dealer")[lead]]
            shared, before = shared + bool(before & {*player, *dealer}), {*player, *dealer}
        assert 1500 < shared < 2600  # Fair rounds share a card about half the time.

    def table(self, game):
        hands = [self.ask(game, name) for name in ("player", "dealer")]
        player, dealer = map(self.faces, hands)
        assert len({*player, *dealer} & DECK) == len(player) + len(dealer)
        assert [self.ask(hand, "value") for hand in hands] == [total(player), total(dealer)]
        return player, dealer


def passes_checks(text, game):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "blackjack.py")
        file.write_text(text, encoding="utf-8")
        source = Source([file], file.parent)
        try:
            if source.run():
                return False
        except FaultError:
            return False
    examiner = Examiner(Work(source, names_used_in(text)), [])
    return not any(examiner.examine(step).message for step in steps_of(game))


def passes_referee(text, game):
    random.seed(0)
    Referee(text).judge(game)
    return True


def in_a_process(judge, text, game):
    """An endless loop or a crash does not pass."""
    if child := os.fork():
        return os.waitpid(child, 0)[1] == 0
    passed = False
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, 4)
        resource.setrlimit(resource.RLIMIT_DATA, (2**29, 2**29))
        sys.stdout, time.sleep = io.StringIO(), lambda seconds: None
        passed = judge(text, game)
    finally:
        os._exit(0 if passed else 1)


def verdict(job):
    text, game = job
    judges = (passes_referee, passes_checks)
    is_right, passes = (in_a_process(judge, text, game) for judge in judges)
    return (("caught", "SURVIVED"), ("REFUSED", "equivalent"))[is_right][passes]


def main():
    counts = Counter()
    with multiprocessing.get_context("fork").Pool() as pool:
        for name in sys.argv[1:] or GAMES:
            text = (SOLUTIONS / f"{name}.py").read_text(encoding="utf-8")
            assert verdict((text, GAMES[name])) == "equivalent"
            notes, texts = zip(*mutants(text), strict=True)
            verdicts = pool.map(verdict, [(each, GAMES[name]) for each in texts], chunksize=1)
            for note, found in zip(notes, verdicts, strict=True):
                if found.isupper():
                    print(f"  {found} {note}")
            print(f"{name}: {dict(Counter(verdicts))}", flush=True)
            counts.update(verdicts)
    wrong = counts["caught"] + counts["SURVIVED"]
    print(f"{counts['caught']} of the {wrong} changes that break a rule are caught.")
    right = counts["equivalent"] + counts["REFUSED"]
    print(f"{counts['equivalent']} of the {right} that break none keep full marks.")


if __name__ == "__main__":
    main()
