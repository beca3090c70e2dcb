import copy
import random
import subprocess
import sys
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import any_rules
from upcard import Action, Blackjack, Hand, UpcardError
from upcard.cards.lists import ONE_DECK, codes
from upcard.errors import BetError, CardError, IllegalActionError, SettingError
from upcard.reading.records import parse_record, write_record
from upcard.records import Record, Replay


def played(rules, cards, actions="", bet=10, **options):
    game = Blackjack(rules, cards=cards, **options)
    game.deal(bet)
    for action in actions.split():
        game.act(action)
    return game


def stand_out(game):
    while not game.is_over:
        game.act("decline" if Action.DECLINE in game.legal_actions else "stand")


@pytest.mark.parametrize(
    ("rules", "cards", "actions", "winner", "reason"),
    [
        ("classic", "T 9 Q 9", "stay", "player", "You win, 20 to 18"),
        ("classic", "T 9 8 Q", "stay", "dealer", "The dealer wins, 19 to 18"),
        ("classic", "T 9 9 Q", "stay", "draw", "Both have 19: a draw"),
        ("classic", "T 6 6 T K", "hit", "dealer", "You bust with 26: the dealer wins"),
        ("classic", "T 6 2 T K", "stay", "player", "The dealer busts with 26: you win"),
        ("simple", "T 6 6 K T K", "hit", "draw", "Both bust: a draw"),
        ("simple", "T 9 9 Q", "stick", "dealer", "Both have 19: the dealer wins ties"),
        ("casino", "A 9 K 9", "", "player", "Blackjack! You win"),
        ("casino", "A A K 9", "insure", "player", "Blackjack, insured: you win even money"),
        ("casino", "T A 9 7", "insure stand", "player", "You win, 19 to 18; the insurance is lost"),
        ("casino", "A T A 8 5 9", "split", "draw", "You win 1 hand and lose 1 hand"),
        ("ENHC 5CC", "2 T 3 4 2 5 A", "hit hit hit", "dealer",
         "The dealer has blackjack, which beats even a Charlie"),
    ],
)  # fmt: skip
def test_the_winner_and_why(rules, cards, actions, winner, reason):
    game = played(rules, cards, actions)
    assert (game.winner, game.reason) == (winner, reason)


def test_the_hole_card_is_kept_apart_until_it_is_turned():
    game = played("classic", "TS 9H QD 8C")
    assert (game.dealer, game.winner, game.reason, game.net) == (Hand("9H"), None, "", 0)
    assert game.legal_actions == (Action.HIT, Action.STAND)
    game.stick()
    assert (game.dealer, game.player, game.net) == (Hand("9H 8C"), Hand("TS QD"), 10)


@pytest.mark.parametrize(
    "bet", [0, -1, 11, 2.5, float("nan"), float("inf"), "5", True, None, [5, 5]]
)
def test_a_bad_bet_is_refused_before_a_card_moves(bet):
    game = Blackjack("6D S17", bankroll=10)
    with pytest.raises(BetError):
        game.deal(bet)
    assert (game.deck.dealt, game.bankroll, game.is_over) == (0, 10, True)


@pytest.mark.parametrize(
    ("cards", "action"), [("6 6 5 T", "double"), ("8 6 8 T", "split"), ("T A 9 5", "insure")]
)
def test_what_the_bankroll_cannot_cover_is_not_legal(cards, action):
    assert action in played("6D S17", cards, bankroll=20).legal_actions
    game = played("6D S17", cards, bankroll=14.5)
    assert action not in game.legal_actions
    with pytest.raises(IllegalActionError, match="bankroll"):
        game.act(action)


def test_payouts_are_exact():
    assert played("6:5", "A 9 K 9", bet=999_999_999).net == Fraction(999_999_999 * 6, 5)


@pytest.mark.parametrize(
    ("cards", "before", "refused", "cause"),
    [
        ("T 9 Q 9", "stand", lambda game: game.hit(), "round is over"),
        ("T 9 Q 9", "", lambda game: game.deal(), "not over"),
        ("T 9 Q 9", "", lambda game: game.act("stnad"), "not an action"),
        ("T 9 Q 9", "", lambda game: game.hit(seat=1), "seat 0's turn"),
        ("T 9 9 9", "", lambda game: game.split(), "equal points"),
        ("T 9 9 9", "", lambda game: game.surrender(), "no surrender"),
        ("T 9 9 9", "", lambda game: game.insure(), "not being offered"),
        ("2 9 3 9 4", "hit", lambda game: game.double(), "two cards"),
        ("T A 9 9", "", lambda game: game.hit(), "insure or decline"),
    ],
)
def test_a_refusal_names_the_cause_and_changes_nothing(cards, before, refused, cause):
    game = played("casino", cards, before)
    view, dealt = game.view, game.deck.dealt
    with pytest.raises(IllegalActionError, match=cause):
        refused(game)
    assert (game.view, game.deck.dealt) == (view, dealt)


def test_bad_tables_are_refused():
    with pytest.raises(CardError, match="ace of spades"):
        Blackjack("classic", cards="AS 2D AS")
    with pytest.raises(SettingError, match="seats"):
        Blackjack(seats=8)
    with pytest.raises(BetError, match="bankroll"):
        Blackjack(bankroll=-1)
    assert issubclass(UpcardError, ValueError)


def test_no_shuffle_comes_until_the_stacked_cards_are_used():
    game = played("classic", "TS 9H QD 9C 2S 3S 4S 5S", "stand")
    game.deal()
    assert (game.player, game.dealer, game.deck.dealt) == (Hand("2S 4S"), Hand("3S"), 8)
    stand_out(game)
    game.deal()
    assert game.deck.dealt == 4


def test_the_cut_card_brings_one_shuffle_before_the_next_bet():
    game = played("1D 10%", "T 9 8 9", "stand")  # The cut card is the fifth.
    assert not game.view.shuffle_due
    game.deal()
    assert len(game.view.seen) == 4
    stand_out(game)
    assert game.view.shuffle_due and game.deck.dealt >= 8
    game.deal()
    assert game.view.seen == ()


def test_a_shoe_that_runs_out_goes_on_from_its_discards():
    game, ran_out = Blackjack("1D 90%", seats=5, seed=1), 0
    for _ in range(60):
        game.deal()
        had_discards = bool(game.view.seen)
        stand_out(game)
        view = game.view
        assert len(set(view.shown)) == len(view.shown) == 52 - len(game.deck)
        if had_discards and not view.seen:
            ran_out += 1
            assert view.shuffle_due
    assert ran_out


def test_a_round_with_no_card_left_at_all_is_void():
    # Seven seats that split and hit whenever they may will sometimes use the whole deck.
    game = Blackjack("1D HIT21 RSA HSA CSM", seats=7, seed=1, bankroll=10**6)
    for _ in range(5000):
        before = game.bankroll
        game.deal(10)
        while not game.is_over:
            game.act(next(a for a in ("split", "hit", "decline") if a in game.legal_actions))
        if "void" in game.reason:
            break
    assert "void" in game.reason
    assert (game.bankroll, game.net, game.winner) == (before, 0, "draw")
    game.deal(10)
    assert game.deck.dealt == 16


SEEDED = """
game, hands = Blackjack("casino", seed=7), []
for _ in range(80):
    game.deal()
    random.random()
    while not game.is_over:
        game.act(game.legal_actions[1])
    hands.append(str(game.player))
"""


def test_a_seed_gives_the_same_rounds_in_any_process():
    here = {"Blackjack": Blackjack, "random": random}
    exec(SEEDED, here)
    script = f"import random\nfrom upcard import Blackjack\n{SEEDED}\nprint(ascii(hands))"
    there = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert there.stdout.strip() == ascii(here["hands"])
    assert len(set(here["hands"])) > 60


def test_a_view_and_a_copy_are_apart_from_the_game():
    game = played("casino", "T 9 2 9 5")
    twin, view = copy.deepcopy(game), game.view
    view.hand.add("K")
    twin.hit()
    assert (game.player.value, twin.player.value, game.deck.dealt) == (12, 17, 4)


def test_importing_upcard_loads_nothing_heavy():
    script = (
        "import sys, upcard; upcard.Blackjack().deal(); "
        "print({'numpy', 'numba', 'fastapi', 'rich', 'sqlite3'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


@settings(max_examples=150)
@given(any_rules, st.integers(1, 7), st.integers(0, 2**32))
def test_random_play_loses_no_chip_and_no_card_and_replays_the_same(rules, seats, seed):
    rng = random.Random(seed)
    game = Blackjack(rules, seats=seats, seed=seed, bankroll=rng.choice([300, 10**6]))
    for _ in range(12):
        before, bets = game.bankroll, [rng.randint(1, 25) for _ in range(seats)]
        if sum(bets) > before:
            break
        game.deal(bets)
        for _ in range(500):
            if game.is_over:
                break
            assert 0 <= game.bankroll == before - sum(seat.staked for seat in game.view.seats)
            game.act(rng.choice(game.legal_actions))
        assert game.is_over
        view = game.view
        assert game.bankroll == before + sum(seat.net for seat in view.seats) >= 0
        if not view.seats:
            continue  # Void.
        left = copy.deepcopy(game.deck)
        rest = [left.draw() for _ in range(len(left))]
        assert Counter([*view.shown, *rest]) == dict.fromkeys(rules.deck, rules.decks)

        round = game._table.round
        record = Record(rules, tuple(round.cards), tuple(round.actions), tuple(bets))
        assert parse_record(write_record(record)) == record
        assert tuple(Replay(record).finish().seats) == view.seats


@settings(max_examples=150)
@given(any_rules.filter(lambda rules: rules.hole_card != "ENHC"), st.integers(0, 2**32))
def test_the_view_never_depends_on_the_hole_card(rules, seed):
    rng = random.Random(seed)
    *cards, other = rng.sample(rules.deck, 45)
    one = played(rules, codes(cards), seats=2)
    two = played(rules, codes([*cards[:5], other, *cards[6:]]), seats=2)
    while not (one.is_over or two.is_over):
        assert one.view == two.view and one.dealer == two.dealer
        assert one.view.unseen == two.view.unseen
        action = rng.choice(one.legal_actions)
        one.act(action)
        two.act(action)
    # Only a peek that finds a natural may end one game before the other.
    assert one.is_over == two.is_over or 21 in (one.dealer.value, two.dealer.value)


def test_the_games_own_deck_and_hands_cannot_be_used_to_cheat():
    game = played("1D", "TS 9H 5D 9C")
    game.player.add("6")
    with pytest.raises(IllegalActionError, match="Cannot shuffle"):
        game.deck.shuffle()
    game.stand()
    assert game.reason == "The dealer wins, 18 to 15"
    game.deck.shuffle()
    game.deck.draw_random()
    game.deal()
    stand_out(game)
    assert len(set(game.view.shown)) == len(game.view.shown) == game.deck.dealt


def test_the_shoe_deals_three_cards_in_every_order_equally_often():
    shoe, orders = Blackjack(seed=3).deck, Counter()
    shoe._all = ONE_DECK[:3]
    for _ in range(60_000):
        shoe.shuffle()
        orders[shoe.draw(), shoe.draw(), shoe.draw()] += 1
    assert len(orders) == 6 and all(abs(times - 10_000) < 400 for times in orders.values())
