"""What a player wins an hour and whether the bankroll lasts, from real shoes."""

from dataclasses import dataclass, replace
from math import floor, isnan, log10, sqrt
from typing import Annotated

from upcard.checks import Amount
from upcard.errors import BetError
from upcard.game.rules import options_of
from upcard.player.player import Player
from upcard.player.spread import Bet
from upcard.reading.spreads import spread_warning
from upcard.report import Report, Section
from upcard.simulator.figures import (
    LIKELY,
    SURE,
    Figures,
    Kelly,
    Period,
    Suggestion,
    TripPeriod,
    as_numbers,
    figures_of,
)
from upcard.simulator.result import Result
from upcard.simulator.settings import (
    SMALL_ERROR,
    USUAL_HOURS,
    USUAL_KELLY,
    USUAL_RISK,
    Settings,
    check,
    read_hours,
    read_kelly,
    read_risk,
)
from upcard.simulator.wonging import Wonging
from upcard.steps import Steps
from upcard.storage.store import Store
from upcard.table import Table
from upcard.text.betting import (
    SCORE_MEANS,
    about,
    bet_text,
    bets_text,
    counts_text,
    cut_text,
    ends_text,
    play_text,
    risk_text,
    shoes_text,
)
from upcard.text.rules import pace_text, rules_name
from upcard.uses.parts import WHOLE_PLAYER, WHOLE_TABLE, Part
from upcard.words import chips, number, percent, plural

_KELLY_SHARES = {1: "full", 0.5: "half", 0.25: "quarter"}
_FITTED = "It is fitted to this run: check it with another seed."

MONEY, LENGTH = "Money", "The run"  # Groups of options.
RISK = Part(
    "Find the bankroll with this lifetime risk of ruin.",
    "SHARE",
    read_risk,
    group=MONEY,
    default=percent(USUAL_RISK, 0),
)
WITHIN = Part("Play until the error is this small: 0.002%.", "ERROR", kind=str, group=LENGTH)


@dataclass(frozen=True)
class Question:
    """Play real shoes: win rate, risk of ruin and bet spreads. Ctrl-C reports what it has.

    The cut card is part of the rules: --rules '6D S17 80%'.
    """

    table: Annotated[Table, WHOLE_TABLE] = Table()
    player: Annotated[Player, WHOLE_PLAYER] = Player()
    bet: Annotated[
        str | None, Part("The same as --spread. Default: 1, or the minimum.", "CHIPS", str)
    ] = None
    hours: Annotated[
        float, Part("The length of a trip.", read=read_hours, group=MONEY, default=str(USUAL_HOURS))
    ] = USUAL_HOURS
    risk: Annotated[float, RISK] = USUAL_RISK
    kelly: Annotated[
        float | None,
        Part(
            f"The share of the Kelly bet to suggest. Default: {USUAL_KELLY}.",
            "SHARE",
            read_kelly,
            group=MONEY,
        ),
    ] = None
    rounds: Annotated[
        Amount | None,
        Part(
            f"Rounds, such as 1e9. Default: until the error is {SMALL_ERROR:.0%} of the return.",
            kind=str,
            group=LENGTH,
        ),
    ] = None
    within: Annotated[Amount | None, WITHIN] = None
    seed: Annotated[int | None, Part("The same seed gives the same figures.", group=LENGTH)] = None

    def settings(self, workers: int | None = None, scheduler: str | None = None) -> Settings:
        """For a front end that plays them on several cores, or a cluster, with `threads.play`."""
        checked = check(
            self.table,
            betting(self.player, self.bet),
            rounds=self.rounds,
            within=self.within,
            seed=self.seed,
            workers=workers,
            scheduler=scheduler,
        )
        return replace(checked, hours=self.hours, risk=self.risk).with_kelly(self.kelly)


def betting(player: Player, bet: str | None) -> Player:
    if bet is not None and player.spread is not None:
        raise BetError("Give either a bet or a spread. A spread is in chips, such as 25-200.")
    return player if bet is None else replace(player, spread=bet)


def answer(question: Question, store: Store) -> Steps[Result]:
    settings = question.settings()
    from upcard.simulator.run import play_in_steps  # It loads NumPy.

    return play_in_steps(settings, store)


@dataclass(frozen=True, kw_only=True)
class SimulationReport(Report):
    suggested_spread: str | None  # Never the one that was played.


def report(result: Result) -> SimulationReport:
    figures = figures_of(result) if result.rounds else None
    sections, advised = [_run(result)], None
    if figures:
        sections += [_return(result, figures), _risk(figures)]
        if figures.by_count:
            sections.append(_by_count(result, figures))
        sections += _suggestion(result, figures)
        advised = figures.advised.spread if figures.advised else None
    warnings = _warnings(result, figures)
    return SimulationReport(
        numbers=as_numbers(result, figures) | {"warnings": warnings},
        rules=rules_name(result.rules),
        warnings=warnings,
        headline=_headline(figures) if figures else [],
        sections=sections,
        notes=[pace_text(result.settings.table)],
        suggested_spread=None if advised == str(result.settings.spread) else advised,
    )


def headline_so_far(result: Result) -> list[tuple[str, str]]:
    """Of a run that is under way."""
    if not result.rounds:
        return []
    first, *rest = _headline(figures_of(result, quick=True))
    return [first, ("Rounds so far", about(result.rounds)), *rest]


def _headline(figures: Figures) -> list[tuple[str, str]]:
    win, error, _ = _win(figures.hour)
    answers = [("Chips an hour", f"{win} {error}")]
    if figures.trip_risk is not None:
        answers.append((f"Ruin within {_hours(figures.trip)}", risk_text(figures.trip_risk)))
    if figures.lifetime_risk is not None:
        answers.append(("Ruin over a lifetime", risk_text(figures.lifetime_risk)))
    if figures.bankroll_needed:
        answers.append((_bankroll_for(figures), about(figures.bankroll_needed)))
    return answers


def _run(result: Result) -> Section:
    settings = result.settings
    table = f"last seat, after {plural(settings.others, 'other player')}"
    shuffle = options_of(result.rules)["penetration"].words.lower()
    rounds = f"{number(result.rounds)} in {number(result.seconds, 1)} s, seed {settings.seed}"
    running = settings.count and not (settings.count.is_balanced or settings.spread.is_flat)
    rows = [
        ["Play", play_text(settings.player)],
        ["Bets", bets_text(settings.spread) + (", by the running count" if running else "")],
        *([["Shoes", shoes_text(*settings.wonging)]] if settings.wonging != Wonging() else []),
        ["Table", f"{table if settings.others else 'you and the dealer'}; {shuffle}"],
        ["Rounds", rounds],
    ]
    return Section("The run", rows=rows)


def _return(result: Result, figures: Figures) -> Section:
    ev, stderr, base = result.ev, result.stderr, result.settings.spread.base
    hour, trip = figures.hour, figures.trip
    places = _places(100 * stderr)
    a_round = [percent(ev, places, signed=True), "± " + percent(stderr, places)]
    rows = [
        ["A round, of the base bet", *a_round, percent(result.sd, 1)],
        [f"An hour of {chips(hour.rounds)} rounds, chips", *_win(hour)],
        [f"A trip of {_hours(trip)}, chips", *_win(trip)],
    ]
    lines = [f"The base bet is {plural(base, 'chip')}; ± is one standard error."]
    if ev != result.played_ev:
        played = percent(
            result.played_ev, _places(100 * result.sd / sqrt(result.rounds)), signed=True
        )
        lines.append(f"Each card's luck is taken out. With it, the rounds returned {played}.")
    if (average := figures.average_bet) and (average != base or figures.sat_out):
        scale = base / (average * (1 - figures.sat_out))
        edge = percent(ev * scale, _places(100 * stderr * scale), signed=True)
        lines.append(f"The average first bet is {chips(average)}, and the return {edge} of that.")
    if figures.sat_out:
        lines.append(f"You sit out {percent(figures.sat_out, 1)} of the rounds; they count as 0.")
    if result.n0:
        score = _score(result.score)
        lines += [
            f"N0 is {about(result.n0)} rounds: by then the win is one standard deviation.",
            f"SCORE is {score} for this spread: {SCORE_MEANS}.",
        ]
        if (best := figures.suggestion) and _score(best.score) != score:
            ends = ends_text(result.settings.spread)
            lines.append(f"The best spread from {ends} has a SCORE of {_score(best.score)}.")
    elif ev < 0 and figures.sign_known:
        lines.append("A losing game has no N0 or SCORE.")
    return Section("Return", ["", "expected", "error", "standard deviation"], rows, lines)


def _win(period: Period) -> list[str]:
    places = _places(period.stderr)
    win, error = number(period.win, places, signed=True), number(period.stderr, places)
    return [win, f"± {error}", number(period.sd, 1)]


def _risk(figures: Figures) -> Section:
    rows, lines = [], []
    bankroll, ever, soon = figures.bankroll, figures.lifetime_risk, figures.trip_risk
    if bankroll is not None and ever is not None and soon is not None:
        lifetime, low, high = map(risk_text, [ever, *(figures.lifetime_risk_range or ())])
        rows += [
            ["Bankroll", f"{chips(bankroll)} chips"],
            [f"Within {_hours(figures.trip)}", risk_text(soon)],
            ["Over a lifetime", lifetime + ("" if low == high else f" ({low} to {high})")],
        ]
    needed = "none is enough without an edge"
    least, most = figures.bankroll_needed_range
    if figures.bankroll_needed and least:
        needed = f"{about(figures.bankroll_needed)} chips "
        needed += f"({about(least)} to {about(most)})" if most else f"({about(least)} or more)"
    rows.append([_bankroll_for(figures), needed])
    if any("(" in words for _, words in rows):
        lines.append(f"In brackets: with the return {LIKELY} standard errors higher or lower.")
    if bankroll is None:
        lines.append("Give a bankroll to see its risk over a trip and over a lifetime.")
    return Section("Risk of ruin", rows=rows, lines=lines)


def _by_count(result: Result, figures: Figures) -> Section:
    places = max(2, *(_places(100 * row.stderr) - 1 for row in figures.by_count))
    rows = [
        [
            counts_text(row.first, row.last),
            percent(row.frequency),
            percent(row.edge, places, signed=True),
            "" if isnan(row.stderr) else "± " + percent(row.stderr, places),
            " to ".join(bet_text(Bet(bet, row.hands)) for bet in dict.fromkeys(row.bets)),
        ]
        for row in figures.by_count
    ]
    lines = ["The count is that at the bet. The edge is of the first bets."]
    if figures.watched:
        lines.append(f"Not shown: the {percent(figures.watched, 1)} of rounds that you watch.")
    title = f"By {goes_by(result)}"
    return Section(title, ["count", "rounds", "your edge", "error", "bet"], rows, lines)


def goes_by(result: Result) -> str:
    return result.settings.count.goes_by if result.settings.count else "count"


def _suggestion(result: Result, figures: Figures) -> list[Section]:
    """One spread: Kelly's if that is safe, or else the safest. With no bankroll, by SCORE."""
    own, kelly, advised = result.settings.spread, figures.kelly, figures.advised
    if kelly:
        upward = f"to {chips(kelly.maximum)}" if kelly.maximum else "up"
        limits = f"from {chips(kelly.minimum)} {upward}"
        share = _KELLY_SHARES.get(kelly.share, f"{kelly.share:.3g} times")
        lines = [] if kelly.safe else [_why_unsafe(figures, kelly, limits)]
        kind = f"{share} Kelly for your bankroll" if kelly.safe else "the safest spread"
        kind += f", {limits}"
    elif own.base < own.largest:
        kind = f"the best spread by SCORE, from {ends_text(own)}"
        lines = [] if advised else ["No spread within these limits won in this run."]
    else:
        return []
    rows = []
    if advised and advised.spread == str(own):
        lines.append(f"Keep your bets: they are {kind}.")
    elif advised:
        rows = _beside_yours(result, figures, advised)
        caution = "" if kelly else " At these stakes it may win less than yours, or risk more."
        lines += [f"This is {kind}.{caution}", *_more_risk(figures, advised), _FITTED]
    return [Section("Suggested spread", rows=rows, lines=lines)]


def _why_unsafe(figures: Figures, kelly: Kelly, limits: str) -> str:
    cures = "a lower minimum, or to sit out the counts at which you have no edge"
    if kelly.safest is None:
        return f"No spread is safe: none {limits} won in this run. You need a better game, {cures}."
    if (kelly.safest.lifetime_risk or 0) <= figures.risk:
        return f"Kelly bets would have a risk of ruin above {_allowed(figures)}."
    return (
        f"No spread is safe: even the safest has a risk of ruin above {_allowed(figures)}. "
        f"You need {about(kelly.safest.bankroll_needed or 0)} chips, {cures}."
    )


def _beside_yours(result: Result, figures: Figures, other: Suggestion) -> list[list[str]]:
    def against(theirs: str, yours: str | None) -> str:
        return f"{theirs}, against your {yours}" if yours else theirs

    (win, error, _), (own_win, _, _) = _win(other.hour), _win(figures.hour)
    rows = [["Spread", other.spread]]
    if other.score:
        own_score = _score(result.score) if result.score else None
        rows.append(["SCORE", against(_score(other.score), own_score)])
    rows.append(["An hour", against(f"{win} {error} chips", own_win)])
    if other.lifetime_risk is not None and figures.lifetime_risk is not None:
        risks = map(risk_text, (other.lifetime_risk, figures.lifetime_risk))
        rows.append(["Ruin over a lifetime", against(*risks)])
    if other.bankroll_needed:
        own_need = about(figures.bankroll_needed) if figures.bankroll_needed else None
        rows.append([_bankroll_for(figures), against(about(other.bankroll_needed), own_need)])
    return rows


def _more_risk(figures: Figures, other: Suggestion) -> list[str]:
    before, after = figures.lifetime_risk or 0, other.lifetime_risk or 0
    if after <= before or risk_text(after) == risk_text(before):
        return []
    return [f"This spread raises your risk of ruin from {risk_text(before)} to {risk_text(after)}."]


def _warnings(result: Result, figures: Figures | None) -> list[str]:
    settings = result.settings
    doubt = spread_warning(settings.player.spread or "")
    warnings = [doubt] if doubt else []
    if settings.spread != settings.wanted:
        wanted = settings.wanted if settings.player.spread else None
        cut = cut_text(settings.table.limits, wanted, settings.spread)
        warnings.append(f"The table's {cut}. All the figures are for those bets.")
    if result.stopped and (within := result.settings.within):
        played, error = plural(result.rounds, "round"), f"{100 * within:f}".rstrip("0").rstrip(".")
        warnings.append(f"Stopped after {played}, before the error was down to {error}%.")
    elif result.stopped and settings.is_open:
        warnings.append(f"Stopped after {plural(result.rounds, 'round')}.")
    elif result.stopped:
        asked = plural(result.settings.rounds, "round")
        warnings.append(f"Stopped after {number(result.rounds)} of {asked}.")
    if figures is None:
        return warnings
    if figures.sat_out == 1:
        warnings.append("No round reached a count at which this spread bets.")
    elif not figures.sign_known:
        warnings.append(
            "This run is too short to tell the sign of the edge: the return is within "
            f"{SURE} standard errors of zero. A hundred times the rounds gives a tenth the error."
        )
    return warnings


def _bankroll_for(figures: Figures) -> str:
    return f"Bankroll for a {_allowed(figures)} lifetime risk"


def _allowed(figures: Figures) -> str:
    return f"{100 * figures.risk:.4g}%"


def _hours(trip: TripPeriod) -> str:
    return f"{chips(trip.hours)} {'hour' if trip.hours == 1 else 'hours'}"


def _score(score: float | None) -> str:
    return number(score or 0, 1)


def _places(error: float) -> int:
    """Decimals that show two digits of an error."""
    return max(1 - floor(log10(error)), 0) if error > 0 else 2
