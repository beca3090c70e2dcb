"""The rules in words, read back by a reader that knows only English, against the chart."""

import random
import re

import pytest

from tests.support import random_rules
from upcard import Action, Blackjack, Rules
from upcard.learning import syllabus as ordering
from upcard.learning.judge import judge
from upcard.learning.sayings import chart_from, lineage, rule_for, sayings_for
from upcard.player.chart import CODES, ROWS, UPCARDS, total_of
from upcard.reading.players import player_from_text
from upcard.solver.basic import basic_strategy
from upcard.steps import finish
from upcard.text.advice import rule_of, verdict

TABLES = ["casino", "strip", "single-deck", "european", "classic", "spanish-21", "free-bet"]
TABLES += ["6D S17 ES 5CC", *(str(random_rules(random.Random(seed))) for seed in range(4))]
VERBS = {"stand on": "stand", "rescue": "surrender", "redouble": "double"}
SENTENCE = re.compile(
    r"(?:(?P<when>(?:with|on a|after|for the) .*?(?:cards|more|token|doubling|bonus)), )?"
    r"(?P<always>always )?(?P<verb>hit|stand on|double|split|surrender|rescue|redouble) "
    r"(?P<rest>.*?)(?:, or \w+ if you may not)?(?:, unless you (?P<unless>.*))?\."
)
UPS = (
    r"anything|(?:an? )?(?:\d+|ace)"
    r"(?:(?: to | or |, )(?:\d+|ace)(?![\d+]|(?: to \d+| and \d+|, \d+)* (?:against|and)))*"
)


def numbers_in(text):
    found = set()
    for low, high in re.findall(r"(\d+)(?: to (\d+))?", text.replace("ace", "11")):
        found |= set(range(int(low), int(high or low) + 1))
    return found


def is_named(row, hands, verb):
    if "+" in hands:
        part = {"spades": ["spades"], "suited": ["suited", "spades"]}
        parts = next((part[it] for it in part if it in hands), ["run", "suited", "spades"])
        cards = (
            (row.number,) * 2
            if row.kind == "pair"
            else {13: (6, 7), 14: (6, 8)}.get(row.number, (7, 8))
        )
        return row.part in parts and "{}+{}".format(*cards) in hands
    if verb == "split" or "pair" in hands:
        return row.kind == "pair" and (row.number in numbers_in(hands)) != ("any pair" in hands)
    total = total_of(row)
    if "or less" in hands or "any" in hands:
        top = max(numbers_in(hands))
        lowest = top if "any" in hands else {"hard": 6, "soft": 13}[total.kind]
        return lowest <= total.number <= top
    hard, _, soft = hands.partition("soft")
    return total.number in numbers_in(soft if total.kind == "soft" else hard)


def applies(when, row):
    """A row for so many cards, or for a token, is its own; a sentence must say which it means."""
    if ("doubling" in when) != (row.part == "doubled") or ("token" in when and row.part != "token"):
        return False
    if "cards" not in when:
        return not (when and row.cards)
    counts = numbers_in(when)
    is_own = ("token" in when) == (row.part == "token")
    return is_own and (row.cards >= min(counts) if "more" in when else row.cards in counts)


def follow(plays, sentence):
    """The newest sentence wins, but where it says that it gives way."""
    said = SENTENCE.fullmatch(sentence.lower())
    verb, rest = VERBS.get(said["verb"], said["verb"]), said["rest"]
    parts = re.findall(rf"(.+?) against ({UPS})(?:, and |, |$)", rest) or [(rest, "anything")]
    assert bool(said["always"]) == ("against" not in rest)
    for hands, against in parts:
        upcards = UPCARDS if against == "anything" else numbers_in(against)
        for row, upcard in plays:
            is_meant = upcard in upcards and applies(said["when"] or "", row)
            if (
                is_meant
                and is_named(row, hands, verb)
                and plays[row, upcard] not in (said["unless"] or "")
            ):
                plays[row, upcard] = verb


@pytest.mark.parametrize("table", TABLES)
def test_each_rule_is_true_as_worded_and_together_they_are_the_chart(table, monkeypatch):
    rules, rng = Rules.parse(table), random.Random(table)
    chart = basic_strategy(rules)
    assert chart_from(sayings_for(rules)) == chart
    # The words must hold in any order that their worth could put them in.
    monkeypatch.setattr(ordering, "chart_value", lambda *_: rng.random())
    taught = ordering.syllabus(rules, finish(ordering.best_order(rules)))
    assert len(taught) <= 20

    rows = [row for row in chart.rows if row.kind != "pair" or rules.max_hands > 1]
    places = [(row, upcard) for row in rows for upcard in UPCARDS]
    plays = {
        (row, up): "stand" if total_of(row).number >= 17 or row.part == "doubled" else "hit"
        for row, up in places
    }
    cells = {place: play[0].upper() for place, play in plays.items() if place[0] in ROWS}
    for rule in taught:
        for sentence in rule.sentences:
            follow(plays, sentence)
        cells |= rule.cells
        codes = {
            (row, up): next((cells[it, up] for it in lineage(row) if (it, up) in cells), "S")
            for row, up in places
        }
        assert plays == {place: CODES[code][0] for place, code in codes.items()}, rule.sentences
    assert codes == {place: chart.code(*place) for place in places}


def view_after(rules, cards, *moves):
    game = Blackjack(rules, cards=cards)
    game.deal(10)
    for move in moves:
        game.act(move)
    return game.view


@pytest.mark.parametrize(
    ("rules", "cards", "chosen", "rule"),
    [
        ("casino", "T 5 4 9", "hit", "Stand on hard 13 to 16 against 2 to 6."),
        ("casino", "T 2 2 9", "stand", "Stand on hard 12 only against 4 to 6."),
        ("casino", "5 2 4 9", "double", "Double 9 only against 3 to 6."),
        ("casino", "5 6 5 9", "split", "Never split 5s. Double 10 against 2 to 9."),
        ("casino", "9 7 9 9", "split", "Split 9s only against 2 to 6, 8 or 9."),
        ("casino", "T 7 8 9", "hit", "Always stand on hard 18."),
        ("casino", "T A 9 9", "insure", "Never take insurance."),
        ("strip", "8 T 8 9", "surrender", "Always split aces and 8s."),
        ("spanish-21", "6H 4 8S 9", "stand", "For the bonus, hit 6+8 against a 4."),
    ],
)
def test_the_coach_gives_the_rule_first_and_the_figure_second(rules, cards, chosen, rule):
    said = verdict(judge(view_after(rules, cards), Action(chosen)))
    assert re.match(rf"{re.escape(rule)} [\w ]+ costs \d", said.headline), said.headline


def test_a_counter_is_told_the_index_unless_the_count_is_hidden():
    player = player_from_text("hi-lo", '{"indices": "12 v 4: 3"}')
    judged = judge(view_after("casino", "T 4 2 9"), Action.STAND, player, Action.HIT)
    assert "Stand at +3 or above, rather than hit." in rule_of(judged)
    assert rule_of(judged, hide_count=True) == ""


@pytest.mark.parametrize("table", TABLES[:8])
def test_every_mistake_is_answered_with_a_rule(table):
    game, chart = Blackjack(table, seed=1), basic_strategy(table)
    for _ in range(150):
        game.deal(10)
        while not game.is_over:
            view, book = game.view, chart(game.view)
            for wrong in set(view.legal_actions) - {book}:
                assert rule_for(view, wrong), (view.hand, view.upcard, wrong)
            game.act(book)
