"""The counter's course: the tags, the count, bets and index plays, and then a whole shoe."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from upcard.cards import Card, Deck
from upcard.course.course import TEST, WARM_UP, Course, Lesson
from upcard.course.pocket_card import pocket_card
from upcard.course.shoes import COUNT_EVERY, Shoes, bets_on_offer
from upcard.course.sitting import Script, Sitting, Step, go_on, lettered, step_for
from upcard.game.round import Phase
from upcard.learning.drill_questions import (
    CARDS_TO_COUNT,
    ask_bet,
    ask_decks_left,
    ask_running_count,
    ask_true_count,
)
from upcard.learning.judge import Judgement
from upcard.learning.lessons import IndexLesson
from upcard.learning.sayings import lineage, place_of
from upcard.learning.schedule import deck_of
from upcard.learning.summary import INSURANCE
from upcard.player.chart import cell_name
from upcard.player.counting import count_text
from upcard.player.playbook import Playbook
from upcard.reading.answers import read_count
from upcard.storage.store import Store
from upcard.table import Table
from upcard.text.advice import mark
from upcard.text.indices import NEAREST, ROUNDED, how_to_count, index_rules, shares_of
from upcard.text.rules import upcard_text
from upcard.words import chips, listing, number, percent, plural

HELD_BACK = 2  # Cards of the deck that is counted down, so that the answer cannot be known.
PLAYS_A_LESSON = 4
MOST_OPTIONS = 5  # More sums than this are typed.
TEST_CARDS = 234  # One shoe at `casino`.
ONE_SLIP_IN = {"plays": 10, "bets": 5, "counts": 5}
_TIMES_IN_A_WARM_UP = 10  # At most, for one skill.
_RANKS = {"A": ["ace"], "T": ["10", "jack", "queen", "king"]}
_HELD = "Two cards are held back, so that you cannot know the answer."


class Skill(NamedTuple):
    title: str
    rule: Sequence[str]
    words: Sequence[str]
    ask: Callable[[Sitting], Script[bool]]
    times: int  # In its lesson.


class CountingCourse(Course):
    def __init__(self, store: Store, table: Table, book: Playbook) -> None:
        assert book.player.system
        self._book, self._player, self._system = book, book.player, book.player.system
        super().__init__(store, table, deck_of(table.rules, self._system))
        self.title = f"Counting with {self._system.title}"
        self._plays = IndexLesson(self.rules, book)
        self._shares = dict.fromkeys(self._plays.items, 0.0)  # Of what all index plays gain.
        for play, share in shares_of(book.solved).items() if book.solved else ():
            if play is None and INSURANCE in self._shares:
                self._shares[INSURANCE] = share
            elif play and play in self._plays.plays.get(cell_name(play.row, play.upcard), ()):
                self._shares[cell_name(play.row, play.upcard)] += share
        items = sorted(self._shares, key=lambda item: -self._shares[item])
        groups = [items[n : n + PLAYS_A_LESSON] for n in range(0, len(items), PLAYS_A_LESSON)]
        self._groups = {f"plays: {', '.join(group)}".lower(): group for group in groups}
        self._skills = self._skills_needed()
        self.lessons = self._lessons()
        for name, group in self._groups.items():  # They may be known from the drill.
            if all(map(self.schedule.is_shown, group)):
                self.progress.finish(name)

    def _skills_needed(self) -> dict[str, Skill]:
        system, player, spread = self._system, self._player, self._book.spread
        why = [
            "When many low cards have gone, the cards that are left favour you. To keep track of "
            "that, each card has a number, called its tag.",
            "Counting builds on basic strategy, so take that course first.",
        ]
        start = count_text(system.start_at(self.rules))
        running = [f"Start at {start} after each shuffle.", "Add the tag of every card you see."]
        deck = ["Count through a deck, two cards at a time, against the clock."]
        skills = {
            "tags": Skill("The tags", self._tags(), why, self._ask_tag, 60),
            "running": Skill(
                "The running count",
                running,
                ["That sum is the running count. The higher it is, the better for you."],
                self._ask_running,
                10,
            ),
            "countdown": Skill(
                "Counting down a deck",
                deck,
                ["A high card and a low one often cancel out. Be right first, and quick later."],
                self._count_down,
                3,
            ),
        }
        if system.is_balanced:
            nearest = NEAREST.get(player.deck_estimate, "as well as you can")
            skills["decks"] = Skill(
                "Judging the decks",
                [f"Judge the decks that are left, {nearest}."],
                [
                    f"This table uses {plural(self.rules.decks, 'deck')}. Used cards go into a "
                    f"tray, so when that is half full, {chips(self.rules.decks / 2)} of them "
                    "are left.",
                ],
                lambda it: it.ask(ask_decks_left(self.rules, player.deck_estimate, it.rng)),
                24,
            )
            example = count_text(player.count_for(7, 104))
            skills["true"] = Skill(
                "The true count",
                [f"Divide the running count by the decks left, {ROUNDED[player.rounding]}."],
                [
                    "A count means more when few cards are left. The true count allows for that.",
                    f"With 2 decks left, +7 gives a true count of {example}, "
                    f"and −7 gives {count_text(player.count_for(-7, 104))}.",
                ],
                lambda it: it.ask(ask_true_count(self.rules, player, it.rng)),
                20,
            )
        if spread and self.rules.has_chips and not spread.within(self.table.limits).is_flat:
            words = [
                f"Bet more when the {system.goes_by} is high. This plan is called your spread, "
                "and most of what counting gains comes from it."
            ]
            skills["bets"] = Skill("What to bet", self._bets(), words, self._ask_bet, 20)
        return skills

    def _lessons(self) -> list[Lesson]:
        lessons = [
            Lesson(name, it.title, " ".join(it.rule), partial(self._teach, name=name))
            for name, it in self._skills.items()
        ]
        so_far = 0.0
        for place, (name, group) in enumerate(self._groups.items(), 1):
            so_far += sum(self._shares[item] for item in group)
            title, text = f"Index plays, part {place}", " ".join(map(self._index_rule, group))
            words = [
                f"At some counts the best play changes. The {self._system.goes_by} where it "
                "changes is called the index. You learn the most valuable plays first."
            ] * (place == 1)
            worth = percent(so_far, 0) if so_far else ""
            words += [f"With these, you have {worth} of all that index plays gain."] * bool(worth)
            script = partial(self._teach_plays, title=title, group=group, words=words)
            lessons.append(Lesson(name, title, text, script, worth))
        text = "Play a whole shoe beside other players, and be graded on count, bets and plays."
        return [*lessons, Lesson(TEST, "The test", text, self._test)]

    def _tags(self) -> list[str]:
        ranks: dict[float, list[str]] = {}
        for rank in "23456789TA":
            if rank != "7" or not self._system.red_sevens:
                tag = self._system.tag_of(Card.parse(f"{rank}S"))
                ranks.setdefault(tag, []).extend(_RANKS.get(rank, [rank]))
        said = [f"Count {count_text(tag)} for {listing(names)}." for tag, names in ranks.items()]
        return said + how_to_count(self._system, self.rules)[: self._system.red_sevens]

    def _bets(self) -> list[str]:
        assert self._book.spread
        steps, said = self._book.spread.within(self.table.limits).steps(), []
        for counts, bet in steps:
            low, high = count_text(counts[0]), count_text(counts[-1])
            at = low if low == high else f"{low} {'or' if len(counts) == 2 else 'to'} {high}"
            at = f"{high} or less" if counts is steps[0][0] else at
            at = f"{low} or more" if counts is steps[-1][0] else at
            hands = f" on each of {bet.hands} hands" if bet.hands > 1 else ""
            said.append(f"At {at}, {f'bet {chips(bet.chips)}{hands}' if bet.chips else 'sit out'}.")
        return said

    def _index_rule(self, item: str) -> str:
        plays = self._plays.plays.get(item, [])
        rule = index_rules(self.rules, plays, self._book.insurance)
        if not plays:
            return rule
        row, upcard = plays[0].row, upcard_text(plays[0].upcard)
        hand = f"A pair of {row.number}s".replace("11s", "aces") if row.kind == "pair" else str(row)
        return f"{hand.capitalize()} against {upcard}: {rule[0].lower()}{rule[1:]}"

    def taught(self) -> list[str]:
        done = self.progress.is_done
        plays = [it for name, group in self._groups.items() if done(name) for it in group]
        return [*(it for it in self._skills if done(it) and it != "countdown"), *plays]

    def ask(self, sitting: Sitting, item: str) -> Script[bool]:
        def note(_: str, right: bool) -> None:
            self.schedule.note(item, right, sitting.now())

        if item not in self._skills:
            return (yield from sitting.ask(self._plays.ask(item, sitting.rng), note))
        right = yield from self._skills[item].ask(sitting)
        note("", right)
        return right

    def warm_up(self, sitting: Sitting, items: Sequence[str]) -> Script[None]:
        """A skill takes more than one question, and the countdown comes every time."""
        skills = [it for it in items if it in self._skills and it != "running"]
        again = sitting.shuffled(skills * _TIMES_IN_A_WARM_UP)[: max(0, WARM_UP - len(items))]
        yield from super().warm_up(sitting, [*items, *again])
        if self.progress.is_done("countdown"):
            yield from self._count_down(sitting)

    def _teach(self, sitting: Sitting, name: str) -> Script[bool]:
        skill = self._skills[name]
        yield Step("", go_on("Try it"), skill.title, skill.rule, skill.words)
        if name == "countdown":  # It takes too long to be asked again when it is missed.
            for tries in range(skill.times):
                sitting.done = tries / skill.times
                yield from skill.ask(sitting)
        else:
            yield from sitting.practise([name] * skill.times, partial(self.ask, sitting))
        return True

    def _teach_plays(
        self, sitting: Sitting, title: str, group: list[str], words: list[str]
    ) -> Script[bool]:
        yield Step("", go_on("Try it"), title, list(map(self._index_rule, group)), words)
        for item in group:
            question = self._plays.ask(item, sitting.rng)
            reminder = replace(step_for(question), rule=[self._index_rule(item)])
            yield from sitting.ask(question, step=reminder)
            sitting.done += 0.05
        yield from sitting.practise(sitting.shuffled(group * 4), partial(self.ask, sitting))
        return True

    def _ask_tag(self, sitting: Sitting) -> Script[bool]:
        """One card at first, and then two together, as a counter takes them in."""
        deck, system = Deck(seed=sitting.rng.getrandbits(64)), self._system
        tags, prompt = {system.tag_of(card) for card in deck.cards}, "What is its tag?"
        cards = [deck.draw_random()]
        if sitting.done >= 0.5:
            cards.append(deck.draw_random())
            tags, prompt = {a + b for a in tags for b in tags}, "Add their two tags."
        is_few = len(tags) <= MOST_OPTIONS
        options = lettered(list(map(count_text, sorted(tags)))) if is_few else []
        step, count = Step(prompt, options, cards=cards), system.running_count(cards)
        right = read_count((yield step)) == count
        answer = f"{listing(list(map(str, cards)))} {'count' if cards[1:] else 'counts'}"
        feedback = mark(right, f"{answer} {count_text(count)}", " ".join(self._tags()))
        return (yield from sitting.tell(step, feedback))

    def _ask_running(self, sitting: Sitting) -> Script[bool]:
        """In its own lesson, the runs grow longer."""
        length = CARDS_TO_COUNT
        if not self.progress.is_done("running"):
            length = 5 + round((CARDS_TO_COUNT - 2) * sitting.done)
        question = ask_running_count(self.rules, self._system, sitting.rng, length)
        start = count_text(question.start)
        ready = f"Count {length} cards as they come, starting at {start}."
        yield Step(options=go_on("Start"), heading=ready)
        return (yield from sitting.ask(question))

    def _ask_bet(self, sitting: Sitting) -> Script[bool]:
        question = ask_bet(self._book, self.table.limits, sitting.rng)
        step = replace(step_for(question), options=bets_on_offer(question.spread))
        return sitting.ask(question, step=replace(step, prompt="What is your bet?"))

    def _count_down(self, sitting: Sitting) -> Script[bool]:
        deck = Deck(seed=sitting.rng.getrandbits(64))
        deck.shuffle()
        cards, best = deck.cards[HELD_BACK:], self.progress.best
        words = [f"Start at 0, and turn the cards as fast as you can count them. {_HELD}"]
        figures = [("Your best", _seconds(best))] if best else []
        yield Step("", go_on("Start the clock"), "Count down a deck", (), words, figures)
        started = sitting.now()
        step = Step("What is the running count?", cards=cards, pace="turned")
        given, running = read_count((yield step)), self._system.running_count(cards)
        seconds = round((sitting.now() - started).total_seconds(), 1)
        right = given == running
        held = listing(list(map(str, deck.cards[:HELD_BACK])))
        words = [f"The count was {count_text(running)}. The cards held back were {held}."]
        heading = f"Right, in {_seconds(seconds)}" if right else f"Not {count_text(given)}"
        if right:
            self.progress.keep_best(seconds)
            words += ["That is your best yet."] if best and seconds < best else []
        else:
            words.append("Only a right count sets a time. Go as slowly as you need.")
        sitting.count(right)
        figures = [("Your best", _seconds(self.progress.best))] if self.progress.best else []
        yield Step("", go_on(), heading, (), words, figures)
        return right

    def _test(self, sitting: Sitting) -> Script[bool]:
        shoes = Shoes(sitting, self.table, self._book, TEST_CARDS)
        words = [
            f"You will play {shoes} beside other players. Count their cards too. "
            f"After every {COUNT_EVERY} rounds you are asked for the running count.",
            "To pass, get 9 of every 10 plays right, and 4 of every 5 bets and counts. "
            "You can try again as often as you like.",
        ]
        yield Step(options=go_on("Sit down"), heading="The test", words=words)

        def note(judged: Judgement) -> None:
            row, upcard = place_of(judged.view)
            cells = [cell_name(it, upcard) for it in lineage(row)]
            cells = [INSURANCE] if judged.view.phase is Phase.INSURANCE else cells
            for item in cells:
                if judged.cost and item in self._shares:
                    self.schedule.note(item, False, sitting.now())

        yield from shoes.play(note)
        marks = {"counts": shoes.counts, "bets": shoes.bets, "plays": shoes.plays}
        failed = [name for name, it in marks.items() if not it.passes(ONE_SLIP_IN[name])]
        for name, skill in (("counts", "running"), ("bets", "bets"), ("bets", "decks")):
            if name in failed and skill in self._skills:
                self.schedule.note(skill, False, sitting.now())
        words = [*shoes.bets.listed(), *shoes.plays.listed()]
        if failed:
            words.insert(0, f"Your {listing(failed)} need more practice. Then try again.")
        figures = [
            (f"{name.capitalize()} right", str(it)) for name, it in marks.items() if it.asked
        ]
        yield Step("", go_on(), "Not yet" if failed else "You passed", (), words, figures)
        return not failed

    def figures(self) -> tuple[list[tuple[str, str]], str]:
        best, shown = self.progress.best, list(filter(self.schedule.is_shown, self._shares))
        figures = [("Best countdown", _seconds(best) if best else "none yet")]
        if not self._shares:
            return figures, ""
        figures.append(("Index plays known", f"{len(shown)} of {len(self._shares)}"))
        share = sum(self._shares[item] for item in shown)
        note = "A play is known if your last answer to it was right." if shown else ""
        gain = f" Yours bring {percent(share, 0)} of all that index plays gain." if share else ""
        return figures, note + gain

    def last_words(self) -> list[str]:
        return [
            "You can count a whole shoe. Your pocket card has the tags, the bets and the plays. "
            "Leave it at home: a casino may turn counters away.",
            "At best, counting gives a small edge, and at some tables none. Luck is far larger, so "
            "a good counter can lose for hundreds of hours. Simulate your table before you play.",
        ]

    def pocket_card(self) -> str:
        counting = {"Tags": self._tags()}
        if "bets" in self._skills:
            counting[f"Bets, by the {self._system.goes_by}"] = self._bets()
        plays = [
            self._index_rule(item).replace("rather than", "else").replace(" against ", " v ")
            for group in self._groups.values()
            for item in group
        ]
        return pocket_card(self.rules, counting | {"Index plays": plays})


def _seconds(seconds: float) -> str:
    return f"{number(seconds, 1)} seconds"
