"""The first course: the game, then basic strategy a rule at a time, then a test."""

from dataclasses import replace
from functools import partial

from upcard.course import opening
from upcard.course.course import TEST, Course, Lesson
from upcard.course.pocket_card import pocket_card
from upcard.course.shoes import Shoes
from upcard.course.sitting import Option, Script, Sitting, Step, go_on, step_for
from upcard.course.standing import Grid, Line, Square
from upcard.game.actions import Action
from upcard.game.round import Phase
from upcard.learning.drill_questions import Kind, PlayQuestion
from upcard.learning.judge import Judgement, chart_return
from upcard.learning.lessons import StrategyLesson
from upcard.learning.sayings import FIRST_RULE, place_of, rule_for, with_cells
from upcard.learning.schedule import deck_of
from upcard.learning.syllabus import Rule
from upcard.player.chart import CODES, UPCARDS, Chart, Row, cell_name, longer_rows
from upcard.player.player import BASIC
from upcard.solver.basic import basic_strategy
from upcard.solver.charts import Place
from upcard.solver.playbooks import playbook
from upcard.storage.store import Store
from upcard.table import Table
from upcard.text.sheet.contents import Strip, blocks
from upcard.words import chips, number

FIRST = "first rule"
GUIDED = 2  # Hands that are played with the rule in sight. They show nothing.
FEWEST_HANDS, MOST_HANDS, NEIGHBOURS = 8, 26, 6  # In a lesson.
MOST_SITTINGS_OF_RULES = 12
TEST_CARDS = 468  # Two shoes at `casino`.
ONE_MISTAKE_IN = 20

TOPICS = {
    "standing": (
        "Let the dealer bust",
        "A dealer who shows a low card often busts. So do not risk busting first.",
    ),
    "best doubles": ("The best doubles", "One more card is likely to give you a strong hand."),
    "small doubles": ("Smaller doubles", "These need a weak dealer to be worth a second bet."),
    "best splits": ("The best splits", "These cards do far better apart than together."),
    "low splits": ("Splitting low pairs", "Two fresh starts do better than one weak hand."),
    "splits": ("Splitting 4s and 6s", "Split these only when the dealer is likely to bust."),
    "high splits": ("Splitting high pairs", "One good hand is fine, but two can win more."),
    "soft 17": ("Soft 17", "17 seldom wins, and one more card cannot bust a soft hand."),
    "soft 18": ("When 18 is too little", "A strong dealer beats it, and one card cannot bust you."),
    "high soft doubles": (
        "Doubling high soft hands",
        "No card can bust you, and the dealer is weak.",
    ),
    "low soft doubles": (
        "Doubling low soft hands",
        "You would hit anyway, and the dealer is weak.",
    ),
    "surrender": ("Giving up", "These hands lose so often that keeping half the bet is better."),
    "odd pairs": ("Pairs that are special", "The two cards that you hold change what may come."),
    "doubled": ("After a double", "At this table you get another choice once you have doubled."),
    "token": ("Hands on a token", "A token loses you nothing, so a tie is no better than a loss."),
    "bonus": ("Trying for 6-7-8", "One more card could make a hand that pays a bonus."),
    "long low hands": ("Low hands of many cards", "Here the number of cards matters too."),
    "long hard hands": ("Hard hands of many cards", "Here the number of cards matters too."),
    "long soft hands": ("Soft hands of many cards", "Here the number of cards matters too."),
}
"""Each topic's title, and why its plays are right."""

_FIRST_HANDS = [(12, 10), (17, 9), (16, 7), (19, 6), (8, 10), (15, 8), (18, 10), (14, 9)]
_CODE_OF = {"hit": "H", "stand": "S", "double": "Dh", "split": "P", "surrender": "Rh"}


class BasicCourse(Course):
    title = "Basic strategy"

    def __init__(self, store: Store, table: Table, rules: list[Rule]) -> None:
        self._chart = basic_strategy(table.rules)
        self._hands = StrategyLesson(table.rules, Kind.ALL, self._chart)
        super().__init__(store, table, deck_of(table.rules), self._hands.still_counts)
        self._rules = {f"{it.topic} {it.part}".removesuffix(" 1"): it for it in rules}
        # A cell is asked only once the last rule that changes it has been taught.
        self._teacher = {place: name for name, it in self._rules.items() for place in it.cells}
        self._chapters = opening.chapters(table)
        self._start = chart_return(self.rules, with_cells({}))
        self._end = rules[-1].ev if rules else self._start
        first = [cell_name(Row("hard", total), upcard) for total, upcard in _FIRST_HANDS]
        self._first_hands = [item for item in first if item in self._items_of(FIRST)]
        self.lessons = self._lessons()
        for name in self._rules:  # It may be known from the drill.
            if self._is_shown(name):
                self.progress.finish(name)

    def _lessons(self) -> list[Lesson]:
        ev = self._start
        lessons = [
            Lesson(it.name, it.title, it.text, script, ev=ev, leads_on=True)
            for it in self._chapters
            for script in [partial(opening.teach, table=self.table, chapter=it)]
        ]
        first = " ".join(FIRST_RULE)
        lessons.append(Lesson(FIRST, "A first rule", first, self._first_rule, _listed(ev), ev))
        # Where there are many rules, the shortest share a sitting with the next.
        by_size = sorted(list(self._rules)[:-1], key=lambda name: len(self._items_of(name)))
        short = by_size[: max(0, len(self._rules) - MOST_SITTINGS_OF_RULES)]
        for name, rule in self._rules.items():
            title = TOPICS[rule.topic][0] + (f", part {rule.part}" if rule.part > 1 else "")
            script = partial(self._teach, name=name, title=title, before=ev)
            text, worth = " ".join(rule.sentences), _listed(rule.ev)
            lessons.append(
                Lesson(name, title, text, script, worth, rule.ev, rule.cells, name in short)
            )
            ev = rule.ev
        text = "Play whole shoes with no hints, and take a pocket card with you."
        return [*lessons, Lesson(TEST, "The test", text, self._test, ev=ev)]

    def _items_of(self, lesson: str) -> list[str]:
        """The cells that can be asked, with the most valuable first."""
        cells = self._hands.cells
        return [item for item in cells if self._teacher.get(cells[item], FIRST) == lesson]

    def _is_shown(self, lesson: str) -> bool:
        items = self._items_of(lesson)
        return all(map(self.schedule.is_shown, items)) if items else self.progress.is_done(lesson)

    def _is_taught(self, place: Place) -> bool:
        return self.progress.is_done(self._teacher.get(place, FIRST)) or self.progress.is_done(TEST)

    def taught(self) -> list[str]:
        """The first rule has so many cells that only those that were met come again."""
        return [
            item
            for item, place in self._hands.cells.items()
            if self._is_taught(place) and (place in self._teacher or self.schedule.is_met(item))
        ]

    def ask(self, sitting: Sitting, item: str) -> Script[bool]:
        question = self._hands.ask(item, sitting.rng, own_play=True)

        def note(answer: str, right: bool) -> None:
            self._hands.note(self.schedule, item, question, Action(answer), right, sitting.now())

        # Until there is another rule, the coach's would be news.
        is_first = not any(map(self.progress.is_done, [*self._rules, TEST]))
        is_first = is_first and item in self._first_hands
        rule = FIRST_RULE[question.book is Action.STAND] if is_first else ""
        return sitting.ask(question, note, rule=rule)

    def welcome(self, sitting: Sitting) -> Script[None]:
        """Whoever knows the game shows that, and skips the chapters that they get right."""
        if any(map(self.progress.is_done, [TEST, *(it.name for it in self._chapters)])):
            return
        sitting.begin("Welcome")
        days = sum(not lesson.leads_on for lesson in self.lessons)
        words = [
            f"In {days} short sittings, you will learn the best way to play every hand.",
            "The first is about the game itself. If you know it already, a quick test skips that.",
        ]
        options = [Option("new", "I am new", "n"), Option("test", "I know the game", "k")]
        if (yield Step(options=options, heading="Have you played before?", words=words)) == "new":
            return
        sitting.begin("A quick test")
        for place, chapter in enumerate(self._chapters):
            sitting.done, marks = place / len(self._chapters), []
            for asked in chapter.check:
                marks.append((yield from opening.quiz(sitting, asked)))
            if marks and all(marks):
                self.progress.finish(chapter.name)
        if all(self.progress.is_done(it.name) for it in self._chapters if it.check):
            # That took no time, so the first real rule comes today too.
            self.lessons = [
                it._replace(leads_on=True) if it.name == FIRST else it for it in self.lessons
            ]

    def _first_rule(self, sitting: Sitting) -> Script[bool]:
        (edge,), best = _edges(self._start), _edges(self._end)[0]
        words = [
            f"Play like this, and on average you lose {edge} of what you bet. That is called the "
            f"house edge. Each lesson makes it smaller, down to {best}.",
            self._an_hour,
        ]
        figures = [("House edge", edge), ("An hour costs", self._hourly(self._start))]
        yield Step("", go_on("Try it"), "A first rule", FIRST_RULE, words, figures)
        yield from sitting.practise(self._first_hands, partial(self.ask, sitting))
        return True

    def _teach(self, sitting: Sitting, name: str, title: str, before: float) -> Script[bool]:
        rule, items = self._rules[name], self._items_of(name)
        figures = [
            ("House edge", " → ".join(_edges(before, rule.ev))),
            ("An hour costs", self._hourly(before, rule.ev)),
        ]
        words = [TOPICS[rule.topic][1], *self._remarks(name)]
        yield Step("", go_on("Try it"), title, rule.sentences, words, figures)

        for item in sitting.shuffled(items[:MOST_HANDS])[:GUIDED]:
            question = self._hands.ask(item, sitting.rng, own_play=True)
            reminder = replace(step_for(question), rule=[rule_for(question.view)])
            yield from sitting.ask(question, step=reminder)
            sitting.done += 0.04
        hands = (items * 3)[:FEWEST_HANDS] if len(items) < FEWEST_HANDS else items[:MOST_HANDS]
        others = sitting.shuffled(self._neighbours(items))[:NEIGHBOURS]
        yield from sitting.practise(sitting.shuffled(hands + others), partial(self.ask, sitting))
        return True

    def _remarks(self, name: str) -> list[str]:
        """What a beginner would wonder, the first time that it comes up."""
        names = list(self._rules)
        earlier = [
            it for lesson in names[: names.index(name)] for it in self._rules[lesson].sayings
        ]
        sayings, said = self._rules[name].sayings, []
        new = {it.action for it in sayings} - {it.action for it in earlier}
        if "against" in " ".join(map(str, sayings)) and "against" not in " ".join(
            map(str, earlier)
        ):
            said.append("The numbers after “against” are the card that the dealer shows.")
        if Action.DOUBLE in new:
            said.append("Where a hand may not double, hit or stand as before.")
        return said

    def _neighbours(self, items: list[str]) -> list[str]:
        """Cells just outside a rule, without which every answer in its lesson would be the same."""
        cells = self._hands.cells
        plays = {CODES[self._chart.code(*cells[item])][0] for item in items}
        beside = {
            place
            for row, upcard in (cells[item] for item in items)
            for step in (-1, 1)
            for place in [
                (row, upcard + step),
                (row._replace(number=row.number + step), upcard),
                (row.plain, upcard),
            ]
        }
        return [
            item
            for item, place in cells.items()
            if place in beside
            and item not in items
            and self._is_taught(place)
            and CODES[self._chart.code(*place)][0] not in plays
        ]

    def _test(self, sitting: Sitting) -> Script[bool]:
        shoes = Shoes(sitting, self.table, playbook(self.rules, BASIC), TEST_CARDS)
        words = [
            f"You will play {shoes} beside other players, with no hints. "
            + ("A shoe is all the rounds between two shuffles." if self.rules.penetration else ""),
            f"To pass, get {ONE_MISTAKE_IN - 1} of every {ONE_MISTAKE_IN} choices right. It does "
            "not matter whether the hands win. You can try again as often as you like.",
        ]
        yield Step(options=go_on("Deal"), heading="The test", words=words)

        def note(judged: Judgement) -> None:
            row, upcard = place_of(judged.view)
            while row.fallback and cell_name(row, upcard) not in self._hands.cells:
                row = row.fallback
            item, question = cell_name(row, upcard), PlayQuestion(judged.view, judged.book)
            if item in self._hands.cells and judged.view.phase is not Phase.INSURANCE:
                right, now = not judged.cost, sitting.now()
                self._hands.note(self.schedule, item, question, judged.chosen, right, now)

        yield from shoes.play(note)
        passed = shoes.plays.passes(ONE_MISTAKE_IN)
        again = "" if passed else " Next time you will practise the others, and try again."
        words = [f"You got {shoes.plays} choices right.{again}", *shoes.plays.listed()]
        yield Step(options=go_on(), heading="You passed" if passed else "Not yet", words=words)
        return passed

    def shown_chart(self) -> Chart:
        """Each hand as it was last answered. One that was never asked is played by the first rule.

        A rule's cells that cannot be asked, or not yet, go with those that can.
        """
        cells = {
            place: code
            for name, rule in self._rules.items()
            if self._is_shown(name)
            for place, code in rule.cells.items()
        }
        for item, place in self._hands.cells.items():
            if self.schedule.is_shown(item):
                cells[place] = self._chart.code(*place)
            elif code := _CODE_OF.get(self.schedule.wrong_answer(item)):
                cells[place] = code
        return with_cells(cells)

    def figures(self) -> tuple[list[tuple[str, str]], str]:
        ev = chart_return(self.rules, self.shown_chart())
        note = (
            "The chart has a square for each hand. The house edge is the share of your bets that "
            f"you lose on average. Yours goes by the answers that you have given. {self._an_hour}"
        )
        return [("Your house edge today", _edges(ev)[0]), ("An hour costs", self._hourly(ev))], note

    def grids(self) -> list[Grid]:
        def square(strip: Strip, upcard: int) -> Square:
            code, places = strip.codes[upcard - 2], [(row, upcard) for row in strip.rows]
            items = [cell_name(*place) for place in places]
            longer = [(row, upcard) for row in longer_rows(strip.rows[0])]
            has_digit = all(self._is_taught(it) for it in longer if it in self._teacher)
            shown = strip.cells[upcard - 2] if has_digit else code
            if any(map(self.schedule.is_missed, items)):
                return Square(shown, CODES[code][0], "missed")
            if any(map(self.schedule.is_shown, items)):
                return Square(shown, CODES[code][0], "shown")
            if all(map(self._is_taught, places)):
                return Square(shown, CODES[code][0], "taught")
            return Square("", None, "blank")

        return [
            Grid(title, [Line(it.label, [square(it, up) for up in UPCARDS]) for it in strips])
            for title, strips in blocks(self._chart, self.rules).items()
        ]

    def last_words(self) -> list[str]:
        ready = "You are ready. Print your pocket card, and ask the dealer if you may use it."
        if self._end >= 0:
            return [ready, "These rules favour you, so you will hardly find them in a casino."]
        return [
            ready,
            f"The house still wins. With no mistakes, an hour costs {self._hourly(self._end)} on "
            "average, and no betting system changes that.",
            "One visit can go far better or far worse, so bring only what you can afford to lose.",
        ]

    def pocket_card(self) -> str:
        return pocket_card(self.rules)

    @property
    def _an_hour(self) -> str:
        bet = f", with {self.table.usual_bet:,} chips on each" if self.rules.has_chips else ""
        return f"An hour means {chips(self.table.pace)} rounds{bet}."

    def _hourly(self, *evs: float) -> str:
        """`62 chips`, or `62 → 29 chips`."""
        bet, unit = (self.table.usual_bet, "chips") if self.rules.has_chips else (1, "bets")
        return f"{' → '.join(_told_apart([-ev * bet * self.table.pace for ev in evs]))} {unit}"


def _listed(ev: float) -> str:
    """All to the same places, or 1.04% would be rounded to less than the 1.02% after it."""
    return f"{number(-100 * ev, 2)}%"


def _edges(*evs: float) -> list[str]:
    return [f"{edge}%" for edge in _told_apart([-100 * ev for ev in evs])]


def _told_apart(values: list[float]) -> list[str]:
    """Each to two figures, or as many more as it takes."""
    for more in range(3):
        said = [number(it, (abs(it) < 10) + (abs(it) < 1) + more) for it in values]
        if len(set(said)) == len(said):
            break
    return said
