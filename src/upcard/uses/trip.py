"""What a visit to a casino will be like, in words that need no knowledge of the game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from math import sqrt
from typing import Annotated

from upcard.checks import Amount, read_number
from upcard.errors import SettingError
from upcard.game.bets import MAX_BET, check_bet, check_covered, read_bet
from upcard.player.player import Player
from upcard.reading.players import read_amount
from upcard.reading.spreads import parse_spread
from upcard.report import Bar, Cell, Report, Section, Tone
from upcard.simulator.progressions import FLAT, Progression, progression_named
from upcard.simulator.settings import read_hours, read_seed
from upcard.simulator.trips import Band, Kind, Trip, TripPlan, bands_of, trip_steps
from upcard.steps import Steps
from upcard.storage.store import Store
from upcard.table import USUAL_BET, Table
from upcard.text.rules import pace_text, rules_name
from upcard.uses.parts import WHOLE_TABLE, Part, Parts
from upcard.words import chips, listing, number, percent, plural, quoted

USUAL_BANKROLL = 200
USUAL_ROUNDS, MAX_ROUNDS = 100, 10_000
_TONES: dict[Kind, Tone] = {"win": "good", "even": "", "loss": "poor", "broke": "bad"}
_FIGURES = (
    *("ahead", "even", "behind", "broke", "mean", "stderr", "wagered", "percentiles", "ev"),
    *("stopped_ahead", "stopped_behind", "rounds_played", "trips", "seed"),
)


def _read_bet(given: Amount) -> int:
    return read_bet(given) if isinstance(given, str) else check_bet(given)


def _read_rounds(given: Amount) -> int:
    rounds = read_number(given)
    if rounds is None or rounds < 1 or (rounds <= MAX_ROUNDS and rounds != int(rounds)):
        raise SettingError(f"A trip's rounds are a whole number from 1 up, not {quoted(given)}.")
    if rounds > MAX_ROUNDS:
        raise _too_long(quoted(given))
    return int(rounds)


def _too_long(asked: str) -> SettingError:
    return SettingError(
        f"A trip has at most {MAX_ROUNDS:,} rounds, not {asked}. For the long run, simulate."
    )


@dataclass(frozen=True)
class Question:
    """See what a visit will be like: ending ahead, going broke, and the usual range."""

    table: Annotated[Table, WHOLE_TABLE] = Table()
    player: Annotated[Player, Parts("bankroll", "chart")] = Player()
    bet: Annotated[
        int | None,
        Part(
            f"What you bet, or start from: {USUAL_BET}, or the nearest limit.", "CHIPS", _read_bet
        ),
    ] = None
    rounds: Annotated[
        int | None,
        Part(f"How many rounds you play. Default: {USUAL_ROUNDS}.", read=_read_rounds),
    ] = None
    hours: Annotated[
        float | None,
        Part("How many hours you play, instead of --rounds.", read=read_hours),
    ] = None
    progression: Annotated[
        Progression,
        Part(
            "flat, martingale, paroli, dalembert, fibonacci or 1-3-2-6.",
            "NAME",
            progression_named,
            default=FLAT.name,
        ),
    ] = FLAT
    stop_win: Annotated[
        Fraction | None,
        Part(
            "Leave once you are this far ahead.", "CHIPS", partial(read_amount, what="A stop-win")
        ),
    ] = None
    stop_loss: Annotated[
        Fraction | None,
        Part(
            "Leave once you are this far behind.", "CHIPS", partial(read_amount, what="A stop-loss")
        ),
    ] = None
    seed: Annotated[int | None, Part("The same seed gives the same figures.")] = None


def answer(question: Question, store: Store) -> Steps[Trip]:
    table, player, seed = question.table, question.player, question.seed
    usual = USUAL_BET if player.spread is None else parse_spread(player.spread).base
    bet = table.limits.nearest(usual) if question.bet is None else table.limits.check(question.bet)
    bankroll = Fraction(str(player.bankroll or USUAL_BANKROLL))
    check_covered(bet, bankroll)
    plan = TripPlan(
        table=table,
        player=player,
        bankroll=bankroll,
        bet=bet,
        rounds=_length(question),
        progression=question.progression,
        stop_win=question.stop_win,
        stop_loss=question.stop_loss,
        seed=read_seed(seed),
    )
    return trip_steps(plan)


def _length(question: Question) -> int:
    if question.hours is None:
        return question.rounds or USUAL_ROUNDS
    if question.rounds is not None:
        raise SettingError("Give a trip's length in rounds or in hours, not both.")
    rounds = max(round(question.hours * question.table.pace), 1)
    if rounds > MAX_ROUNDS:
        raise _too_long(f"the {rounds:,} that those hours make")
    return rounds


@dataclass(frozen=True, kw_only=True)
class TripReport(Report):
    bands: Sequence[dict[str, object]]  # The figures behind the picture.


def report(trip: Trip) -> TripReport:
    compared = [trip, trip.flat] if trip.flat else [trip]
    ways = [each.plan.progression.title for each in compared]
    bands = bands_of(compared)
    sections = [_picture(bands, ways), Section("In words", lines=_answer(trip))]
    numbers = {"rules": str(trip.plan.table.rules), **_numbers(trip)}
    if flat := trip.flat:
        beside = Section(
            "Beside flat bets", ["", *ways], _comparison(compared), _lesson(trip, flat)
        )
        sections.insert(1, beside)
        numbers["flat"] = _numbers(flat)
    return TripReport(
        numbers=numbers,
        rules=rules_name(trip.plan.table.rules),
        answer=" ".join(_plan(trip.plan)),
        warnings=_warnings(trip.plan),
        headline=[
            ("You end ahead", _chance(trip.ahead)),
            ("You go broke", _chance(trip.broke)),
            ("Usual range", _range(trip, 25, 75)),
            ("Average result", _average(trip.mean, trip, signed=True)),
        ],
        sections=sections,
        notes=[pace_text(trip.plan.table), _method(trip)],
        bands=[{"label": _label(it), "kind": it.kind, "chances": it.chances} for it in bands],
    )


def _numbers(trip: Trip) -> dict[str, object]:
    asked = {"rounds": trip.plan.rounds, "progression": trip.plan.progression.name}
    return asked | {key: getattr(trip, key) for key in _FIGURES}


def _picture(bands: list[Band], ways: list[str]) -> Section:
    most = max(max(band.chances) for band in bands)
    rows: list[list[Cell]] = [
        [_label(band), *(Bar(_share(it), it / most, _TONES[band.kind]) for it in band.chances)]
        for band in bands
    ]
    return Section("How trips end", ["", *ways] if len(ways) > 1 else [], rows)


def _warnings(plan: TripPlan) -> list[str]:
    warnings = []
    if plan.bet == plan.table.limits.minimum > USUAL_BET:
        warnings.append(f"The table's minimum is {plan.bet:,}, so you cannot bet less.")
    if plan.player.at(plan.table.rules).system:
        warnings.append("These figures are for a visit without counting. To count, simulate.")
    return warnings


def _plan(plan: TripPlan) -> list[str]:
    is_flat = plan.progression.name == "flat"
    betting = f"bet {plan.bet:,} a round" if is_flat else f"start at a bet of {plan.bet:,}"
    playing = (
        "by your own chart" if plan.player.chart else "each hand as the basic strategy chart says"
    )
    lines = [
        f"You bring {chips(plan.bankroll)} chips and {betting}, for {plural(plan.rounds, 'round')} "
        f"({_duration(plan.rounds / plan.table.pace)}). You play {playing}."
    ]
    if not is_flat:
        lines.append(f"{plan.progression.title}: {plan.progression.summary}")
        if plan.table.limits.maximum < MAX_BET:
            lines.append(f"No bet may be over {plan.table.limits.maximum:,}.")
    stops = [(plan.stop_win, "ahead"), (plan.stop_loss, "behind")]
    if named := [f"{chips(stop)} {side}" for stop, side in stops if stop]:
        lines.append(f"You leave once you are {listing(named, 'or')}.")
    return lines


def _duration(hours: float) -> str:
    if hours < 1:
        return f"about {plural(max(round(hours * 60), 1), 'minute')}"
    text = number(hours, 1).removesuffix(".0")
    return f"about {text} {'hour' if text == '1' else 'hours'}"


def _answer(trip: Trip) -> list[str]:
    plan = trip.plan
    lines = [
        f"You end ahead on {_chance(trip.ahead)} of such trips, even on {_chance(trip.even)} and "
        f"behind on {_chance(trip.behind)}. On {_chance(trip.broke)} of all trips you go broke: "
        f"you have too little left to bet {plan.bet:,}.",
        f"The middle half of trips end at {_range(trip, 25, 75)}, which is the usual range. "
        f"Nine in ten end at {_range(trip, 5, 95)}.",
    ]
    stops = [
        (plan.stop_win, "ahead", trip.stopped_ahead),
        (plan.stop_loss, "behind", trip.stopped_behind),
    ]
    if reached := [f"{side} on {_chance(chance)}" for stop, side, chance in stops if stop]:
        lines.append(
            f"A stop sends you home {listing(reached)} of trips, and a trip averages "
            f"{plural(round(trip.rounds_played), 'round')}. Stops change how much you bet, and "
            "not what each chip bet costs."
        )
    side = "The house keeps" if trip.ev < 0 else "You gain"
    lines.append(
        f"On average your bets add up to {number(trip.wagered)}, and you "
        f"{'lose' if trip.mean < 0 else 'win'} {_average(abs(trip.mean), trip)}. "
        f"{side} {percent(abs(trip.ev))} of each chip bet"
    )
    if _misses_plays(trip):
        lines[-1] += (
            f", which comes to {_average(abs(trip.ev) * trip.wagered, trip)}. The difference, "
            f"{_average(-_missed(trip), trip)}, is the cost of doubles and splits that your last "
            "chips cannot cover"
        )
    lines[-1] += "."
    return lines


def _missed(trip: Trip) -> float:
    """What the doubles and splits that were not made did to the average."""
    return trip.mean - trip.ev * trip.wagered


def _misses_plays(trip: Trip) -> bool:
    return -_missed(trip) > 0.02 * abs(trip.mean)


def _comparison(compared: list[Trip]) -> list[list[str]]:
    figures: dict[str, Callable[[Trip], str]] = {
        "You end ahead": lambda trip: _chance(trip.ahead),
        "You go broke": lambda trip: _chance(trip.broke),
        "Usual range": lambda trip: _range(trip, 25, 75),
        "Nine trips in ten": lambda trip: _range(trip, 5, 95),
        "Bets add up to": lambda trip: number(trip.wagered),
        "Cost of each chip bet": lambda trip: percent(-trip.ev),
    }
    if any(map(_misses_plays, compared)):
        figures["Doubles and splits missed"] = lambda it: _average(_missed(it), it, signed=True)
    figures["Average result"] = lambda trip: _average(trip.mean, trip, signed=True)
    return [[name, *map(figure, compared)] for name, figure in figures.items()]


def _lesson(trip: Trip, flat: Trip) -> list[str]:
    def average(each: Trip) -> str:
        return _average(each.mean, each, signed=True)

    return [
        "A progression changes the shape of the results, and never the cost of each chip bet: "
        "the cards do not know what you bet last.",
        f"Here {trip.plan.progression.title} bets {number(trip.wagered / flat.wagered, 1)} times "
        f"as much as flat bets do, and averages {average(trip)} against {average(flat)}.",
    ]


def _method(trip: Trip) -> str:
    widest = 2 * sqrt(0.25 / trip.trips)
    return (
        f"From {trip.trips:,} trips, every round off the top of a full shoe (seed {trip.seed}). "
        f"Chances are good to about {number(100 * widest, 1)} points, and the average to "
        f"±{number(max(2 * trip.stderr, 0.01), 2)}."
    )


def _label(band: Band) -> str:
    if band.kind in ("even", "broke"):
        return "Come out even" if band.kind == "even" else "Go broke"
    verb = "Win" if band.kind == "win" else "Lose"
    if band.under is None:
        return f"{verb} {band.least:,} or more"
    if not band.least:
        return f"{verb} under {band.under:,}"
    return f"{verb} {band.least:,} to {band.under:,}"


def _chance(share: float) -> str:
    """Drawn trips cannot show that anything is impossible, or certain."""
    if share < 0.005:
        return "under 1%"
    return "over 99%" if share >= 0.995 else percent(share, 0)


def _share(share: float) -> str:
    """Of the trips that were drawn."""
    return "<1%" if 0 < share < 0.005 else percent(share, 0)


def _range(trip: Trip, low: int, high: int) -> str:
    least, most = (chips(trip.percentiles[end], signed=True) for end in (low, high))
    return least if least == most else f"{least} to {most}"


def _average(amount: float, trip: Trip, *, signed: bool = False) -> str:
    """To the places that the size of the trip's average calls for."""
    size = abs(trip.mean)
    return number(amount, 2 if size < 1 else 1 if size < 100 else 0, signed=signed)
