"""What a result means in chips, for a bankroll and a pace."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, fields
from math import isnan, sqrt
from typing import Any

from upcard.game.bets import MAX_BET, NO_LIMITS, Limits
from upcard.player.indices import IndexList
from upcard.player.player import NamedPlays
from upcard.reading.tables import write_limits
from upcard.simulator.result import Result
from upcard.simulator.risk import bankroll_for, lifetime_risk, trip_risk
from upcard.simulator.suggest import best_spread, kelly_spread, safest_spread

SURE = 3  # Standard errors from zero at which the sign of the edge counts as known.
LIKELY = 2  # Standard errors either way, for the range of what follows from the return.


@dataclass(frozen=True)
class Period:
    """The chips won over some rounds."""

    rounds: float
    win: float
    stderr: float
    sd: float


@dataclass(frozen=True)
class TripPeriod(Period):
    hours: float


@dataclass(frozen=True)
class CountRow:
    """The rounds dealt at some counts, from the first to the last."""

    first: int
    last: int
    frequency: float
    edge: float
    stderr: float
    bets: list[int]  # The least and the most, on each hand.
    hands: int


@dataclass(frozen=True)
class Suggestion:
    """What another spread would have given."""

    spread: str
    score: float | None
    n0: float | None
    hour: Period
    bankroll_needed: float | None
    lifetime_risk: float | None


@dataclass(frozen=True)
class Kelly(Suggestion):
    """Bets that fit the bankroll, as far as the table's limits allow."""

    share: float
    minimum: int
    maximum: int | None
    safe: bool  # Whether their lifetime risk is within the one allowed.
    safest: Suggestion | None  # If not: the spread with the least risk, unless none wins.


@dataclass(frozen=True)
class Figures:
    """A figure that does not exist is None. A range is from the best case to the worst."""

    sign_known: bool
    average_bet: float | None
    sat_out: float
    watched: float  # The part of `sat_out` that came before entering a shoe.
    hour: Period
    trip: TripPeriod
    bankroll: float | None
    risk: float
    bankroll_needed: float | None
    bankroll_needed_range: list[float | None]
    lifetime_risk: float | None
    lifetime_risk_range: list[float] | None
    trip_risk: float | None
    by_count: list[CountRow]
    suggestion: Suggestion | None  # The best by SCORE, within the spread's own limits.
    kelly: Kelly | None

    @property
    def advised(self) -> Suggestion | None:
        """The spread to try next. With a bankroll, SCORE alone does not decide that."""
        if self.kelly is None:
            return self.suggestion
        return self.kelly if self.kelly.safe else self.kelly.safest


def figures_of(result: Result, quick: bool = False) -> Figures:
    """The figures of a run that played at least one round. `quick` leaves out the slow ones."""
    settings = result.settings
    spread, bankroll = settings.spread, settings.player.bankroll
    bets = [(spread.total_at(count), sum(won.values())) for count, won in result.tally.items()]
    played = sum(rounds for bet, rounds in bets if bet)
    one = _over(result, 1)
    doubt = LIKELY * result.stderr * spread.base
    likely_wins = (one.win + doubt, one.win - doubt)
    lifetime = lifetime_range = trip = None
    if bankroll is not None:
        lifetime = lifetime_risk(one.win, one.sd, bankroll)
        lifetime_range = [lifetime_risk(win, one.sd, bankroll) for win in likely_wins]
    if bankroll is not None and not quick:
        trip = trip_risk(result.outcomes, bankroll / spread.base, settings.trip_rounds)
    return Figures(
        sign_known=abs(result.ev) > SURE * result.stderr > 0,
        average_bet=sum(bet * rounds for bet, rounds in bets) / played if played else None,
        sat_out=(result.rounds - played) / result.rounds,
        watched=result.watched / result.rounds,
        hour=_over(result, float(settings.table.pace)),
        trip=TripPeriod(**asdict(_over(result, settings.trip_rounds)), hours=float(settings.hours)),
        bankroll=bankroll,
        risk=settings.risk,
        bankroll_needed=bankroll_for(one.win, one.sd, settings.risk),
        bankroll_needed_range=[bankroll_for(win, one.sd, settings.risk) for win in likely_wins],
        lifetime_risk=lifetime,
        lifetime_risk_range=lifetime_range,
        trip_risk=trip,
        by_count=by_count(result) if result.settings.count and not quick else [],
        suggestion=None if quick else _best(result),
        kelly=None if quick else _kelly(result),
    )


def as_numbers(result: Result, figures: Figures | None) -> dict[str, Any]:
    """The settings and every figure, as data for JSON. With no round played the keys stay."""
    settings, player = result.settings, result.settings.player
    plays = "own" if isinstance(player.plays, IndexList) else player.plays
    numbers = {
        "rules": str(result.rules),
        "rounds": result.rounds,
        "ev": result.ev,
        "stderr": result.stderr,
        "played_ev": result.played_ev,
        "sd": result.sd,
        "seconds": result.seconds,
        "seed": settings.seed,
        "within": settings.within,
        "stopped": result.stopped,
        "sign_known": False,
        "others": settings.others,
        "count": settings.count and settings.count.name,
        "goes_by": settings.count and settings.count.goes_by,
        "indices": settings.count is not None and player.plays is not NamedPlays.NONE,
        "limits": write_limits(settings.table.limits) or None,
        "plays": settings.count and str(plays),
        "deck_estimate": player.deck_estimate.value,
        "rounding": player.rounding.value,
        **settings.wonging._asdict(),
        "spread": str(settings.spread),
        "base_bet": settings.spread.base,
        "n0": result.n0,
        "score": result.score,
    }
    if figures is None:
        numbers |= {field.name: numbers.get(field.name) for field in fields(Figures)}
    else:
        numbers |= asdict(figures, dict_factory=_for_json)
    return _for_json(numbers.items())


def _for_json(items: Iterable[tuple[str, object]]) -> dict[str, object]:
    keys = {"first": "from", "last": "to"}
    return {
        keys.get(name, name): None if isinstance(value, float) and isnan(value) else value
        for name, value in items
    }


def _over(result: Result, rounds: float) -> Period:
    base = result.settings.spread.base
    win, stderr, sd = result.ev * base, result.stderr * base, result.sd * base
    return Period(rounds, win * rounds, stderr * rounds, sd * sqrt(rounds))


def by_count(result: Result) -> list[CountRow]:
    rows, spread = [], result.settings.spread
    for counts in result.count_groups:
        if frequency := result.at(counts).rounds / result.rounds:
            bets, hands = [spread.bet_at(count) for count in counts], spread.hands_at(counts[0])
            edge, stderr = (figure / hands for figure in result.edge_at(counts))
            limits = [min(bets), max(bets)]
            rows.append(CountRow(counts[0], counts[-1], frequency, edge, stderr, limits, hands))
    return rows


def _best(result: Result) -> Suggestion | None:
    spread = result.settings.spread
    if spread.base == spread.largest:
        return None
    # The search goes by each count's edge alone, so it can lose a close race.
    best = max(
        result.with_spread(best_spread(result) or spread), result, key=lambda r: r.score or 0
    )
    return _suggestion(best) if best.score else None


def _kelly(result: Result) -> Kelly | None:
    settings = result.settings
    own, bankroll, limits = settings.spread, settings.player.bankroll, settings.table.limits
    if bankroll is None or settings.count is None:
        return None
    if limits.minimum == NO_LIMITS.minimum:  # None was named.
        limits = Limits(own.base, limits.maximum)
    kelly = result.with_spread(kelly_spread(result, settings.kelly * bankroll, limits))
    one = _over(kelly, 1)
    safe = one.win > 0 and lifetime_risk(one.win, one.sd, bankroll) <= settings.risk
    safest = None
    if not safe:
        found = result.with_spread(safest_spread(result, limits) or kelly.settings.spread)
        rivals = [found, kelly, result]
        winning = [_suggestion(rival) for rival in rivals if rival.score]
        safest = min(winning, key=lambda each: each.bankroll_needed or 0, default=None)
    return Kelly(
        **vars(_suggestion(kelly)),
        share=settings.kelly,
        minimum=limits.minimum,
        maximum=None if limits.maximum == MAX_BET else limits.maximum,
        safe=safe,
        safest=safest,
    )


def _suggestion(other: Result) -> Suggestion:
    settings, bankroll = other.settings, other.settings.player.bankroll
    one, hour = _over(other, 1), _over(other, float(settings.table.pace))
    needed = bankroll_for(one.win, one.sd, settings.risk)
    risk = None if bankroll is None else lifetime_risk(one.win, one.sd, bankroll)
    return Suggestion(str(other.settings.spread), other.score, other.n0, hour, needed, risk)
