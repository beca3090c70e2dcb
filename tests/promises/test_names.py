"""The public names, their members and their arguments."""

import inspect
import re
from enum import Enum
from importlib import import_module

import pytest

from tests.promises.recordings import code_words
from tests.support import DATA, ROOT
from upcard import Blackjack, Card, Deck, Hand, Rules, errors
from upcard.analysis import basic_strategy, odds, rate_count, side_bet_odds
from upcard.classroom import check_assignment, new_assignment, play_assignment
from upcard.grading import grade
from upcard.gym import UpcardEnv
from upcard.simulation import Money, compare, report, simulate, trip
from upcard.strategy.charts import read_charts
from upcard.web import BlackjackGUI

PAGE = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
LISTED = {
    module: re.findall(r"`(\w+)`", names)
    for module, names in re.findall(r"^\| `(upcard[\w.]*)` \| (`.*`) \|", PAGE, re.M)
}
# The members that the docs show. A class is called by users only if it has "()".
MEMBERS = {
    "Card": "() parse all_suits face_value suit face name points is_ace image reduced",
    "Hand": "() add remove cards value is_soft is_bust is_pair reduced_aces dealer_sticks "
    "index count __len__ __iter__ __contains__ __getitem__",
    "Deck": "() shuffle top draw deal_to draw_random cards dealt "
    "index count __len__ __iter__ __contains__ __getitem__",
    "Blackjack": "() deal legal_actions act hit stand double split surrender insure decline player "
    "dealer view is_over net winner reason rules deck bankroll",
    "Rules": "() parse decks max_hands natural_pays hole_card double surrender charlie penetration "
    "hits_soft_17 double_after_split resplit_aces hit_split_aces insurance ties_lose "
    "both_bust_push hit_21 original_bets_only double_split_aces",
    "View": "hand upcard legal_actions phase hands hand_number seats seat dealer hole_card_down "
    "seen shown unseen shuffle_due rules bankroll",
    "BlackjackGUI": "() display",
    "Odds": "values best dealer insurance before_peek split_once",
    "CountRating": "name title tags balanced start effects betting_correlation "
    "insurance_correlation",
    "SideBetOdds": "ev sd lines",
    "Chart": "__call__",
    "Reading": "chart tables filled idle spellings in_words skipped unfollowed replaced",
    "Money": "() bankroll rounds_per_hour hours risk kelly limits",
    "Result": "rules rounds seed seconds stopped ev stderr played_ev sd n0 score with_spread",
    "Report": "numbers warnings",
    "Comparison": "tables ranked best",
    "Trip": "ahead even behind broke mean stderr percentiles wagered rounds_played ev "
    "stopped_ahead stopped_behind trips seed flat results",
    "Grade": "rules ev best_ev gap exact stderr rounds why_played mistakes played_ev sd score bets",
    "Mistake": "hand upcard chosen best chance cost",
    "Bets": "smallest largest average sat_out few_decide",
    "UpcardEnv": "() reset step render action_masks",
    "Marks": "game left_out submissions",
    "Submission": "file student passed total imports_upcard checks",
    "Check": "name passed message waiting",
    "StudentGame": "deal hit stand is_over winner reason player dealer",
}
ARGUMENTS_NOT_SHOWN = {"export_rounds": "leave_out", "import_rounds": "progress"}


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    """One of each class, by its name, since an attribute may show only on an instance."""
    game = Blackjack(cards="T 9 6 8")
    game.deal()
    result = simulate("classic", rounds=1000, seed=1, workers=1)
    graded = grade(lambda view: "stand", "classic")
    betting = grade(lambda view: "stand", "classic", bet=lambda view: 1, rounds=1000)
    _, starter = new_assignment(tmp_path_factory.mktemp("week"))
    marks = check_assignment(starter)
    student_game = play_assignment(ROOT / "tests/classroom/solutions/modern.py", seed=1)
    student_game.deal()
    made = [
        game, game.view, Card.parse("AS"), Deck(), Hand(), Rules(), BlackjackGUI(),
        UpcardEnv(), odds("T 6", "9"), basic_strategy("classic"), Money(), result, report(result),
        graded, graded.mistakes[0], betting.bets, rate_count("ko", "1D"), side_bet_odds("21+3"),
        read_charts(DATA / "charts" / "clean.csv"), compare(["1D CSM", "1D S17 CSM"]),
        trip(rounds=5, seed=1), marks, marks.submissions[0], marks.submissions[0].checks[0],
        student_game,
    ]  # fmt: skip
    return {type(example).__name__: example for example in made} | {"Report": report(result)}


def exported():
    for module in LISTED:
        for name in import_module(module).__all__:
            yield module, name, getattr(import_module(module), name)


def members_of(name, examples):
    keys = [key for key in MEMBERS.get(name, "").split() if key != "()"]
    return {key: getattr(examples[name], key) for key in keys}


def arguments_of(function):
    """A number is a place among the arguments; such an argument may also be given by name."""
    found = {}
    for place, argument in enumerate(inspect.signature(function).parameters.values()):
        default = argument.default
        how = {
            argument.POSITIONAL_ONLY: f"{place} only",
            argument.POSITIONAL_OR_KEYWORD: str(place),
            argument.KEYWORD_ONLY: "keyword",
        }.get(argument.kind, f"{argument.kind.description} = nothing")
        if default is not argument.empty:
            how += f" = {default.value if isinstance(default, Enum) else default!r}"
        found[argument.name] = how
    return found


def test_each_module_exports_what_the_docs_list():
    assert LISTED
    for module, names in LISTED.items():
        assert import_module(module).__all__ == names


def test_the_docs_show_each_member():
    listed = {key for keys in MEMBERS.values() for key in keys.split() if key[0].isalpha()}
    assert listed - code_words() == set()


def test_names_and_members(release, examples):
    found = {module: {} for module in LISTED}
    for module, name, thing in exported():
        if inspect.isclass(thing) and issubclass(thing, Enum):
            about = {member.name: member.value for member in thing}
        else:
            about = {
                key: "method" if inspect.isroutine(member) else "value"
                for key, member in members_of(name, examples).items()
            }
        found[module][name] = about
    release.check("names", found)


def test_arguments(release, examples):
    found = {}
    for _, name, thing in exported():
        if "()" in MEMBERS.get(name, "") or (callable(thing) and not inspect.isclass(thing)):
            found[name] = arguments_of(thing)
            found[name].pop(ARGUMENTS_NOT_SHOWN.get(name), None)
        for key, member in members_of(name, examples).items():
            if inspect.isroutine(member) and key[0] != "_" and key not in ("index", "count"):
                found[f"{name}.{key}"] = arguments_of(member)
    release.check_calls("arguments", found)


def test_kinds_of_error(release):
    names = re.findall(r"`(\w+Error)`", PAGE)
    found = {
        name: {base.__name__: "base" for base in getattr(errors, name).__mro__[1:-3]}
        for name in names
        if name != "ValueError"
    }
    release.check("errors", found)
