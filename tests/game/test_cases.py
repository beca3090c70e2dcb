"""Every worked round in the test data, through replay and through the game."""

import json
from fractions import Fraction

import pytest

from tests.support import DATA
from upcard import Blackjack, UpcardError
from upcard.reading.records import parse_record
from upcard.records import Replay

LINES = [
    line
    for name in ("rounds.jsonl", "other-games.jsonl")
    for line in (DATA / name).read_text(encoding="utf-8").splitlines()
]
GOOD = [line for line in LINES if "net" in json.loads(line)["expect"]]
BAD = [line for line in LINES if line not in GOOD]


@pytest.mark.parametrize("line", GOOD, ids=range(len(GOOD)))
def test_a_round_ends_as_expected(line):
    case = json.loads(line)
    expected = [Fraction(str(net)) for net in case["expect"]["net"]]

    round = Replay(parse_record(line)).finish()
    assert [seat.net for seat in round.seats] == expected
    assert len(round.cards) == case["expect"]["cards_used"]

    game = Blackjack(case["rules"], cards=case["cards"], seats=len(expected), bankroll=1000)
    game.deal(case["bets"])
    for action in case["actions"].split():
        game.act(action)
    assert game.is_over
    assert (game.net, game.bankroll) == (expected[0], 1000 + sum(expected))
    assert game.deck.dealt == case["expect"]["cards_used"]


@pytest.mark.parametrize("line", BAD, ids=range(len(BAD)))
def test_a_faulty_round_is_refused(line):
    with pytest.raises(UpcardError):
        Replay(parse_record(line)).finish()
