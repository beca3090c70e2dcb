import json
import random
from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import pairwise
from unittest.mock import patch

import pytest

from tests.course.learner import Learner
from tests.support import random_rules, run, saved_session
from upcard import Action, Rules
from upcard.course import opening
from upcard.course.sitting import Sitting
from upcard.errors import IllegalActionError
from upcard.learning import syllabus
from upcard.learning.drill_questions import Kind
from upcard.learning.schedule import Schedule, deck_of
from upcard.player.chart import ROWS, UPCARDS, Chart, points_label, total_of
from upcard.player.player import BASIC, Player
from upcard.reading.players import player_from_text
from upcard.reading.tables import read_table
from upcard.solver.basic import basic_return, basic_strategy
from upcard.solver.charts import chart_value
from upcard.steps import at_once, finish
from upcard.storage.folder import data_folder
from upcard.storage.store import Store
from upcard.table import Table
from upcard.uses import learn
from upcard.uses.drill import drill_mistakes, start_drill

CASINO = Rules.parse("casino")
order_of = cache(lambda rules: finish(syllabus.best_order(rules)))


@pytest.fixture(autouse=True)
def orders_found_once():
    random.seed(0)  # The scheduler blurs its intervals.
    with patch.object(learn, "best_order", lambda rules: at_once(order_of(rules))):
        yield


def course_at(store, rules="casino", counter=None):
    return finish(learn.open_course(store, read_table(rules), counter))


def figures(course):
    return dict(course.standing().figures)


def take_the_course(learner, store, rules="casino", counter=None):
    """The minutes of each sitting, at one a day."""
    minutes = []
    while (course := course_at(store, rules, counter)).next_lesson:
        assert len(minutes) < 30, "The course does not end."
        minutes.append(learner.sit(course))
        learner.sleep()
    return minutes


def test_the_list_prices_each_lesson_exactly():
    listed = json.loads(run("learn", "--list", "--json", "--rules", "casino").stdout)
    assert Rules.parse(listed["rules"]) == CASINO
    codes = {
        (str(row), points_label(up)): "HS"[total_of(row).number >= 17]
        for row in ROWS
        for up in UPCARDS
    }
    for lesson in listed["lessons"]:
        codes |= {(it["hand"], it["upcard"]): it["code"] for it in lesson["cells"]}
        chart = Chart({row: [codes[str(row), points_label(up)] for up in UPCARDS] for row in ROWS})
        assert lesson["ev"] == pytest.approx(chart_value(chart, CASINO), abs=1e-12)
    assert chart == basic_strategy(CASINO)
    evs = [listed["lessons"][0]["ev"], *(it["ev"] for it in listed["lessons"] if it["cells"])]
    assert [round(-100 * ev, 1) for ev in evs[:3]] == [6.2, 2.9, 1.7]
    assert round(-100 * evs[-1], 2) == 0.62 and len(evs) == 12
    gains = [after - before for before, after in pairwise(evs)]
    assert gains == sorted(gains, reverse=True)
    assert not (data_folder() / "upcard.sqlite3").exists()


@pytest.mark.parametrize("seed", range(2))
def test_a_learner_who_forgets_and_slips_ends_in_about_two_weeks(seed):
    store, learner = Store(), Learner(seed)
    minutes = take_the_course(learner, store)
    assert 13 <= len(minutes) <= 17
    assert max(minutes) <= 12 and 4 <= sorted(minutes)[len(minutes) // 2] <= 10
    assert "The house still wins" in " ".join(learner.steps[-1].words)
    assert figures(course_at(store))["Days practised"] == str(len(minutes))


def test_the_edge_today_falls_to_basic_strategys_and_a_slip_raises_it():
    store, learner = Store(), Learner(1, slips=0, forgets=False)
    assert figures(course_at(store))["Your house edge today"] == "6.2%"
    for edge, cost in (("6.2%", "62 chips"), ("2.9%", "29 chips"), ("1.7%", "17 chips")):
        learner.sit(course := course_at(store))
        assert list(figures(course).values())[:2] == [edge, cost]
        learner.sleep()
    take_the_course(learner, store)
    course = course_at(store)
    assert chart_value(course.shown_chart(), CASINO) == pytest.approx(basic_return(CASINO))
    course.schedule.note("hard 18 v 10", False, learner.now, "hit")
    assert float(figures(course_at(store))["Your house edge today"][:-1]) > 1


def test_a_sitting_ends_for_someone_who_gets_everything_wrong_after_a_year_away():
    store, learner = Store(), Learner(1)
    for _ in range(6):
        learner.sit(course_at(store))
    learner.sleep(365)
    learner.slips, learner.steps = 1, []
    learner.sit(course := course_at(store))
    assert len(learner.steps) < 200
    learner.sit(course, "test")
    assert learner.steps[-2].heading == "Not yet" and course.next_lesson


@pytest.mark.parametrize("table", ["free-bet", "classic"])
def test_other_games_have_no_dead_end(table):
    assert len(take_the_course(Learner(2), Store(), table)) <= 16


@pytest.mark.parametrize(
    ("count", "settings", "table"),
    [
        ("hi-lo", '{"spread": "10-80"}', "casino"),
        ("hi-lo", '{"indices": "none", "spread": "<0:out, 0:5, 3:2x400"}', "6D H17 $10-$200"),
    ],
)
def test_a_counter_reaches_the_end_and_keeps_a_best_time(count, settings, table):
    store, player = Store(), player_from_text(count, settings)
    learner = Learner(0, player=player)
    minutes = take_the_course(learner, store, table, player)
    assert 7 <= len(minutes) <= 17 and max(minutes) <= 12
    graded = [name for name, _ in learner.steps[-2].figures]
    assert graded == ["Counts right", "Bets right", "Plays right"]
    course = course_at(store, table, player)
    best = course.progress.best
    assert 50 < best < 60 and "Count +1 for 2, 3, 4, 5 and 6." in course.pocket_card()

    sitting = course.sit("countdown", now=lambda: learner.now)
    while not sitting.is_over:  # Quick, but wrong.
        learner.now += timedelta(seconds=1)
        sitting.answer("next" if sitting.step.options else "40")
    assert course.progress.best == best


def test_the_opening_hands_end_as_their_words_say_at_any_table():
    rng = random.Random(0)
    for rules in [CASINO, *(random_rules(rng) for _ in range(60))]:
        table, endings = Table(rules), {}
        for chapter in opening.chapters(table):
            script = lambda it, chapter=chapter, table=table: opening.teach(it, table, chapter)  # noqa: E731
            sitting = Sitting(script, rng, None, lambda: None)
            with pytest.raises(StopIteration):
                while True:
                    step = sitting.step
                    if step.view and (winner := step.scene(step.view).winner):
                        endings[step.prompt[:14]] = winner, step.view.dealer.value
                    sitting.answer(next(it.label for it in step.options if it.legal))
        tie = "dealer" if rules.ties_lose else "draw"
        expected = {"The dealer pla": ("player", 18), "The dealer had": ("player", 25)}
        expected |= {"You won twice ": ("player", 18), "One weak 16 be": ("player", 17)}
        expected |= {"Never take ins": ("player", 19), "A tie is calle": (tie, 19)}
        assert all(endings[it] == expected[it] for it in expected if it in endings), rules
        assert endings["Going over 21 "][0] == "dealer" and len(endings) >= 4


def test_a_short_test_skips_only_what_it_shows_to_be_known():
    known = {it.answers[0] for chapter in opening.chapters(Table()) for it in chapter.check}
    for unknown, first in (("", "5. A first rule"), ("Never", "3. Your other choices")):
        sitting = course_at(Store()).sit()
        sitting.answer("I know the game")
        while sitting.part == "A quick test":
            answers = [it.action for it in sitting.step.options]
            right = sitting.step.heading.startswith(("You wave", "You add"))
            wanted = {"Stand" if "wave" in sitting.step.heading else "Double"} if right else known
            sitting.answer(max(answers, key=lambda it: (it in wanted) != (unknown in answers)))
        assert sitting.part == first


def test_a_wrong_answer_waits_and_a_typo_is_no_answer():
    sitting = course_at(Store()).sit("standing", random.Random(0))
    sitting.answer("")
    with pytest.raises(IllegalActionError, match="'hti' is not a choice here"):
        sitting.answer("hti")
    hand = sitting.step.view.hand
    sitting.answer(" H ")
    assert sitting.step.view.hand == hand and sitting.asked == 1
    assert sitting.step.feedback.headline.startswith("Wrong: the play is to stand. Stand on hard 1")
    with pytest.raises(IllegalActionError):
        sitting.answer("stand")


def drill_at(store, rules, kind=Kind.ALL):
    return finish(start_drill(store, read_table(rules), kind, BASIC, seed=1))


@pytest.mark.parametrize("table", ["strip", "6D S17 ES 5CC", "spanish-21"])
def test_a_cell_is_first_asked_with_its_own_play(table):
    store, chart = Store(), basic_strategy(table)
    drill = drill_at(store, table, Kind.HARD)
    for _ in range(110):
        item, view = drill._item, drill.prompt.view
        first = chart.code(*drill._lesson.cells[item])[0]
        assert chart(view) == {"H": "hit", "S": "stand", "D": "double", "R": "surrender"}[first]
        drill.answer(chart(view))


def test_a_right_fallback_does_not_make_a_double_known():
    store = Store()
    lesson, rng = drill_at(store, "casino")._lesson, random.Random(0)
    schedule = Schedule(store.database, deck_of(CASINO), lesson.items, {})
    asked = (lesson.ask("hard 11 v 6", rng) for _ in range(100))
    three_cards = next(it for it in asked if it.book is Action.HIT)
    lesson.note(schedule, "hard 11 v 6", three_cards, Action.HIT, True)
    assert not schedule.is_met("hard 11 v 6")
    lesson.note(schedule, "hard 11 v 6", three_cards, Action.STAND, False)
    assert schedule.is_missed("hard 11 v 6")


def test_the_drills_progress_carries_in_and_belongs_to_its_table():
    store, chart = Store(), basic_strategy(CASINO)
    drill = drill_at(store, "casino", Kind.SOFT)
    for _ in range(len(drill._lesson.items)):
        drill.answer(chart(drill.prompt.view))
    course = course_at(store, "6D H17 60%")
    done = {it.name for it in course.standing().lessons if it.state == "done"}
    assert done == {"soft 17", "soft 18", "high soft doubles", "low soft doubles"}
    first_rule = {row: "HS"[total_of(row).number >= 17] * 10 for row in ROWS}
    soft = {row: chart.rows[row] for row in ROWS if row.kind == "soft"}
    assert course.shown_chart() == Chart(first_rule | soft)
    assert figures(course_at(store, "classic"))["Lessons done"].startswith("0 of")


def test_a_reviews_mistakes_are_asked_at_their_own_tables_until_they_are_right():
    session = saved_session("strip")
    for rules in ("strip", "downtown"):
        session.change_table(session.table.seating.__class__(read_table(rules)))
        mistakes = 0
        while not mistakes:
            session.deal()
            while not session.table.is_over:
                view = session.table.view
                is_wrong = view.hand.value in (19, 20) and Action.HIT in view.legal_actions
                mistakes += is_wrong
                session.act("hit" if is_wrong else basic_strategy(rules)(view))
    drill, tables = finish(drill_mistakes(session.store, lambda _: BASIC, False)), set()
    assert not drill.answer("hit").right
    while "so now" not in drill.score:
        view = drill.prompt.view
        tables.add(view.rules)
        assert ("This was at" in drill.prompt.text) == (view.rules != drill.rules)
        assert drill.answer(basic_strategy(view.rules)(view)).right
    assert tables == {Rules.parse("strip"), Rules.parse("downtown")}
    session.close()


def test_the_terminal_saves_as_it_goes_and_a_backup_has_it(tmp_path):
    done = run("learn", "--lesson", "5", stdin="\nxyz\n" + "hit\nstand\nnext\n" * 40)
    assert "Hit 16 or less." in done.stdout and "Days practised: 1" in done.stdout
    assert "'xyz' is not a choice here" in done.stderr
    run("backup", tmp_path / "backup")
    elsewhere = {"UPCARD_HOME": str(tmp_path / "elsewhere")}
    assert "✓" not in run("learn", "--list", env=elsewhere).stdout
    run("restore", tmp_path / "backup", env=elsewhere)
    assert "✓   5  A first rule" in run("learn", "--list", env=elsewhere).stdout
    run("learn", "--card", tmp_path / "card.html")
    assert "Always split aces and 8s." in (tmp_path / "card.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("args", "why"),
    [
        (["--lesson", "99"], "The lessons are 1 to 17"),
        (["--card", "card.pdf"], "ends in .html"),
        (["--list", "--lesson", "2"], "Choose one of"),
        (["--count", "hi-lo", "--rules", "spanish-21"], "SPANISH"),
    ],
)
def test_what_cannot_be_done_is_refused_by_name(args, why):
    done = run("learn", *args)
    assert done.returncode == 2 and why in done.stderr


def test_the_listed_edge_never_seems_to_rise():
    listed = [it.worth for it in course_at(Store(), "free-bet").lessons if it.worth]
    edges = [float(worth.rstrip("%")) for worth in listed]
    assert len(edges) > 5 and edges == sorted(edges, reverse=True)


def learn_in_the_drill(store, player, kind=Kind.ALL):
    drill = finish(start_drill(store, Table(), kind, player, seed=1))
    chart = player.chart or basic_strategy(CASINO)
    for _ in range(len(drill._lesson.items)):
        drill.answer(chart(drill.prompt.view))


def test_right_answers_by_an_own_chart_show_only_the_plays_that_it_shares():
    store, basic = Store(), basic_strategy(CASINO)
    timid = Chart({row: [code[-1].upper() for code in codes] for row, codes in basic.rows.items()})
    learn_in_the_drill(store, Player(chart=timid), Kind.SOFT)
    course = course_at(store)
    done = {it.name for it in course.standing().lessons if it.state == "done"}
    assert not done & {"high soft doubles", "low soft doubles"}
    assert course.schedule.is_shown("soft 18 v 9") and not course.schedule.is_shown("soft 17 v 5")


def test_a_double_from_a_release_is_asked_again_and_keeps_its_history():
    """Its drill credited a cell for any hand, such as 11 in three cards, and saved no code."""
    store, deck, items = Store(), deck_of(CASINO), ["hard 11 v 6", "hard 13 v 4", "pair 8 v 6"]
    old = Schedule(store.database, deck, items, {})
    for item in items * 2:
        old.note(item, True)
    for item, text in store.database.drill_progress(deck).items():
        released = {key: json.loads(text)[key] for key in ("memory", "missed")}
        store.database.save_drill(deck, item, json.dumps(released))

    schedule = course_at(store).schedule
    assert [schedule.is_shown(item) for item in items] == [False, True, True]
    assert schedule.waiting(items, datetime.now(UTC)) == ["hard 11 v 6"]
    drill = drill_at(store, "casino")
    assert drill.score.startswith("3 of") and drill.score.endswith("2 learned")
    schedule.note("hard 11 v 6", True, code="Dh")
    assert drill_at(store, "casino").score.endswith("3 learned")


def test_two_tabs_add_to_each_others_progress():
    store = Store()
    one, other = course_at(store), course_at(store)
    for course, seconds in ((one, 30.0), (other, 45.0)):
        course.schedule.note("hard 13 v 4", True, code="S")
        course.progress.keep_best(seconds)
    assert course_at(store).progress.best == 30
    assert drill_at(store, "casino").score.endswith("1 learned")  # That takes both answers.
