"""Checks of `Blackjack`. The rules are tried on stacked deals, and the shuffling by chance."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain, product

from upcard.classroom import wording
from upcard.classroom.checks.rounds import Deal, Round, by_chance, hand_of, stacked, wrong_draw
from upcard.classroom.faults import FaultError, WaitingError
from upcard.classroom.work import Face, Work

_RANKS = "A23456789TJQK"
# Every total, and the hands that other games pay more for: a two-card 21, many cards, 7-7-7.
_PLAYERS = """
    22 23 24 34 35 45 46 56 T2 T3 T4 T5 T6 88 T7 T8 T9 KQ AA A2 A6 A7 A9 AJ AT T25 T28 A5T A55 AA9
    678 777 KQA 2345 T235 22334 23456 23457 A2345 223345 223347 A223346
""".split()  # noqa: SIM905
_BUST = """
    T2T T3T T4T T5T T6T T7T T8T T9T KQJ KQ2 A5T7 KQAA 2345T 22334T
""".split()  # noqa: SIM905
_DEALERS = """
    T7 7T 98 A6 6A T8 A7 99 T9 A8 KQ A9 AK KA T6A A5A AA5 A24 T25 T26 T27 T28 T29 T65 A55 A5TA
    A5T5 2348 A2T35 23453 23457 AA2T23 2233443 T2T T3T T4T T5T T6T T66 A5TT 2345T 22334T
""".split()  # noqa: SIM905
_FEW_PLAYERS = ("23", "T6", "T8", "KQ", "AJ", "678", "23456")


def deal(work: Work) -> None:
    for name in ("player", "dealer"):
        work.read(Round(work).game, name, strictly=True)
    for _ in range(60):
        _expect_deal(Round(work))


def deal_shuffles(work: Work) -> None:
    rounds = [Round(work) for _ in range(20)]
    if not rounds[0].player:
        raise WaitingError("Blackjack.deal")
    # A fair deck gives a hand so few different cards in twenty rounds less than once in 10^9.
    for hands in zip(*((round.player, round.dealer) for round in rounds), strict=True):
        if hands[0] and len(set().union(*hands)) < 8:
            if "Deck.shuffle" in work.faulty and _has_own_deck(work):
                raise WaitingError("Deck.shuffle")
            raise rounds[0].fault("deal", "same deal", "game not shuffled")


def round_is_open(work: Work) -> None:
    players = [each for each in _PLAYERS if len(each) == 2]
    for round in stacked(work, _deals(players, ("T7", "AK"))):
        if len(round.player) != 2:
            raise WaitingError("Blackjack.deal")
        has_21 = 21 in (hand_of(round.player).value, hand_of(round.dealer).value)
        round.expect("is_over", False, "over at 21" if has_21 else "over at once", strictly=True)


def hit(work: Work) -> None:
    for round in chain(by_chance(work, 120), stacked(work, _deals(_PLAYERS + _BUST, ["T6T"]))):
        dealer = round.dealer
        for before in round.hits(22):
            if round.player[:-1] != before or len(round.player) != len(before) + 1:
                raise round.fault("hit", "one card", before=before)
            if round.dealer != dealer and round.goes_on():
                raise round.fault("hit", "dealer moved", before=dealer)
            _expect_different(round, "hit")


def bust_ends(work: Work) -> None:
    rounds = stacked(work, _deals(_PLAYERS + _BUST, ["T7"]))
    for round in _at_least_one(each for each in rounds for _ in each.hits(22)):
        slip = "many cards" if len(round.player) > 4 else ""
        slip = "over at 21" if hand_of(round.player).value == 21 else slip
        round.expect("is_over", round.is_bust, "bust goes on" if round.is_bust else slip)


def stand(work: Work) -> None:
    rounds = chain(stacked(work, _deals(_FEW_PLAYERS, _DEALERS)), by_chance(work, 200))
    for round in _ready_to_stand(rounds):
        player, dealer = round.player, round.dealer
        round.move("stand")
        if round.player != player:
            raise round.fault("stand", "player moved", before=player)
        if round.dealer[: len(dealer)] != dealer:
            raise round.fault("stand", "dealer changed", before=dealer)
        _expect_different(round, "stand")
        _expect_dealers_play(round)


def stand_ends(work: Work) -> None:
    for round in _after_standing(stacked(work, _deals(("T6", "678"), _DEALERS))):
        round.expect("is_over", True)


def no_winner_yet(work: Work) -> None:
    for round in _ready_to_stand(stacked(work, _deals(_PLAYERS, ("T7", "AK")))):
        round.expect("winner", None, "early winner", strictly=True)


def bust_loses(work: Work) -> None:
    rounds = stacked(work, _deals(_BUST, ("T7", "AK", "T2T", "T6T")))
    for round in _at_least_one(each for each in rounds if each.hit_to(22).is_bust):
        round.expect("winner", "dealer", "bust wins")


def dealer_bust_loses(work: Work) -> None:
    for round in _stood(work, lambda player, dealer: dealer > 21):
        round.expect("winner", "player", "bust wins")


def higher_wins(work: Work) -> None:
    for round in _stood(work, lambda player, dealer: player != dealer <= 21):
        round.expect("winner", _winner(round), "only values" if len(round.player) > 4 else "")


def equal_draws(work: Work) -> None:
    for round in _stood(work, lambda player, dealer: player == dealer):
        is_special = len(round.player) > 4 or hand_of(round.player).value == 21
        round.expect("winner", "draw", "only values" if is_special else "tie")


def next_round(work: Work) -> None:
    """One game goes on for more rounds than one deck could last, and short games are compared."""
    try:
        _expect_deal(Round(work))
    except FaultError:
        raise WaitingError("Blackjack.deal") from None
    long_game = _game_of(work, 60)
    if work.faulty & {"Blackjack.shuffling", "Deck.shuffle"}:
        return
    place = work.definition(work.kind("Blackjack"), "deal")
    if len({frozenset(cards) for cards in long_game}) < 30:
        raise FaultError("same deal", place, "game not shuffled")
    if not work.faulty:
        _expect_draws_by_chance(work)
    # Two fair rounds share a card at least a third of the time.
    unshared = {1, 2, 3}
    for _ in range(60):
        cards = _game_of(work, max(unshared) + 1)
        unshared = {number for number in unshared if not cards[number] & cards[number - 1]}
        if not unshared:
            return
    work.case = wording.later_case(min(unshared) + 1, wording.NEW_GAME)
    raise FaultError("not back", place, "shuffled when low")


def _expect_draws_by_chance(work: Work) -> None:
    """A fair deal is not enough: the cards that are drawn after it must be left to chance too."""
    rounds = [Round(work) for _ in range(100)]
    for round in rounds:
        round.play_out(15)
    hands = {"hit": [it.player for it in rounds], "stand": [it.dealer for it in rounds]}
    for move, held in hands.items():
        drawn = [cards[2].face_value for cards in held if len(cards) > 2]
        # Fair cards have so few face values less than once in 10^9.
        if len(drawn) >= 25 and len(set(drawn)) < 5:
            raise rounds[-1].fault(move, "same draw", "deck reordered")


def _game_of(work: Work, rounds: int) -> list[set[Face]]:
    """Play rounds of one game, and give the cards of each."""
    game, cards = work.new("Blackjack"), []
    is_sound = not any(member.startswith("Blackjack") for member in work.faulty)
    for number in range(1, rounds + 1):
        try:
            round = Round(work, game)
            _expect_fresh(round)
            round.play_out()
            if is_sound:
                _expect_different(round, "deal")
                if not round.is_bust:
                    _expect_dealers_play(round)
                round.expect("is_over", True)
                round.expect("winner", _winner(round))
        except FaultError as fault:
            work.case = wording.later_case(number, work.case)
            fault.slip = fault.slip or "old round"
            raise
        cards.append({*round.player, *round.dealer})
    return cards


def _expect_fresh(round: Round) -> None:
    work = round.work
    _expect_deal(round)
    for name, expected in (("is_over", False), ("winner", None)):
        if not work.faulty & {"Blackjack.is_over", f"Blackjack.{name}"}:
            round.expect(name, expected)
    if not work.faulty & {"Hand.value", "Card.points", "Deck.shuffle", "Deck.__init__"}:
        player = work.get(round.game, "player")
        work.expect(player, work.read(player, "value"), hand_of(round.player).value, "old ace")


def _expect_deal(round: Round) -> None:
    # The hole card may be in `dealer`, or kept back until the end, as Upcard keeps it.
    if len(round.player) != 2 or len(round.dealer) not in (1, 2):
        raise round.fault("deal", "two each")
    _expect_different(round, "deal")


def _expect_different(round: Round, move: str) -> None:
    cards, work = round.player + round.dealer, round.work
    if len(set(cards)) == len(cards):
        return
    for member in sorted(work.faulty):
        if member.startswith("Deck") and _has_own_deck(work):
            raise WaitingError(member)
    if move == "deal" or not work.faulty & {"Blackjack.deal", "Blackjack.hit"}:
        raise round.fault(move, "dealt twice", "" if move == "deal" else "shuffled in")


def _expect_dealers_play(round: Round) -> None:
    if before := wrong_draw(round.dealer):
        slip = "hits soft 17" if before.is_soft else "hits 17"
        slip = slip if before.value == 17 else "chases"
        raise round.fault("stand", "dealer went on", slip, total=before.value)
    if not (dealer := hand_of(round.dealer)).dealer_sticks():
        raise round.fault("stand", "dealer stopped", "stops early", total=dealer.value)


def _has_own_deck(work: Work) -> bool:
    """Whether the student's deck is in use, and not a stand-in."""
    return work.definition(work.kind("Deck"), "shuffle") is not None


def _winner(round: Round) -> str:
    player, dealer = hand_of(round.player), hand_of(round.dealer)
    if player.is_bust or player.value < dealer.value <= 21:
        return "dealer"
    return "draw" if player.value == dealer.value else "player"


def _at_least_one(rounds: Iterable[Round], waits_for: str = "Blackjack.is_over") -> Iterator[Round]:
    """A check that finds no round to try must not pass."""
    round = None
    for round in rounds:
        yield round
    if round is None:
        raise WaitingError(waits_for)


def _ready_to_stand(rounds: Iterable[Round]) -> Iterator[Round]:
    """Those that still go on once the player has taken the cards that are wanted."""
    return _at_least_one(each for each in rounds if each.gets_to_stand())


def _after_standing(rounds: Iterable[Round]) -> Iterator[Round]:
    for round in _ready_to_stand(rounds):
        round.move("stand")
        yield round


def _stood(work: Work, wanted: Callable[[int, int], bool]) -> Iterator[Round]:
    """Rounds in which the player stood, chosen by the player's total and the dealer's."""

    def is_wanted(player: list[Face], dealer: list[Face]) -> bool:
        return len(dealer) > 1 and wanted(hand_of(player).value, hand_of(dealer).value)

    # Unequal totals are too many to try every pair of hands, so each hand meets a few.
    every = _deals(_PLAYERS, _DEALERS)
    some = _deals(_PLAYERS, ("T7", "T8", "T9", "KQ", "AK", "T29", "T2T", "T6T"))
    some += _deals(_FEW_PLAYERS, _DEALERS)
    is_tie = wanted(17, 17)
    deals = (each for each in (every if is_tie else some) if is_wanted(*each))
    rounds = _after_standing(stacked(work, deals, or_else=1500 if is_tie else 700))
    wanted_rounds = (each for each in rounds if is_wanted(each.player, each.dealer))
    return _at_least_one(wanted_rounds, "Blackjack.stand")


def _deals(players: Iterable[str], dealers: Iterable[str]) -> list[Deal]:
    """Each pair of hands that one deck can give, those of fewest cards first."""
    pairs = sorted(product(players, dealers), key=lambda pair: len("".join(pair)))
    return [deal for pair in pairs if (deal := _deal_of(*pair))]


@cache
def _deal_of(player: str, dealer: str) -> Deal | None:
    """The player gets spades where there are any, since some games pay more for those."""
    faces: list[Face] = []
    for rank in player + dealer:
        face_value = _RANKS.index(rank) + 1
        suit = 3 - sum(face.face_value == face_value for face in faces)
        if suit < 0:
            return None
        faces.append(Face(face_value, suit))
    return faces[: len(player)], faces[len(player) :]
