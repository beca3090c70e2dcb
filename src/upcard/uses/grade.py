"""A bot's grade, as a report. It has no question, since no request may run a bot's code."""

from math import sqrt

from upcard.grading.report import Grade
from upcard.report import Cell, Marked, Report, Section, marked
from upcard.simulator.figures import SURE
from upcard.text.betting import SCORE_MEANS
from upcard.text.rules import rules_name
from upcard.words import chips, number, percent, plural

SHOWN_MISTAKES = 10


def report(grade: Grade) -> Report:
    how = f"Played out for {number(grade.rounds)} rounds, so not exact. {grade.why_played}"
    return Report(
        numbers=_numbers(grade),
        rules=rules_name(grade.rules),
        answer="Exact: the bot was asked about every hand that it can reach."
        if grade.exact
        else how,
        warnings=doubts_about(grade),
        sections=[_returns(grade), _mistakes(grade)],
    )


def _numbers(grade: Grade) -> dict[str, object]:
    return {
        "rules": str(grade.rules),
        "ev": grade.ev,
        "best_ev": grade.best_ev,
        "gap": grade.gap,
        "exact": grade.exact,
        "stderr": grade.stderr,
        "rounds": grade.rounds,
        "why_played": grade.why_played,
        "played_ev": grade.played_ev,
        "sd": grade.sd,
        "bets": grade.bets and grade.bets._asdict(),
        "score": grade.score,
        "mistakes": [mistake._asdict() for mistake in grade.mistakes],
    }


def _returns(grade: Grade) -> Section:
    places = 3 if grade.exact or grade.stderr < 0.001 else 2
    margin = "" if grade.exact else f"± {percent(grade.stderr, places)}"
    perfect = "Perfect play, flat bets" if grade.bets else "Perfect play"
    gap = "Ahead by" if grade.gap < 0 and not grade.exact else "Distance"
    rows: list[list[Cell]] = [
        ["This bot", Marked(percent(grade.ev, places, signed=True), "strong"), margin],
        [perfect, percent(grade.best_ev, places, signed=True), ""],
        [gap, percent(abs(grade.gap), places), margin],
    ]
    title = f"Return a round, as a share of the {'smallest ' if grade.bets else ''}bet"
    return Section(title, rows=rows, lines=_notes_on(grade), words=[0])


def _mistakes(grade: Grade) -> Section:
    if not grade.mistakes:
        return Section("The bot made no mistake.")
    rows: list[list[Cell]] = [
        [
            f"{mistake.hand} v {mistake.upcard}",
            mistake.example,
            mistake.chosen,
            mistake.best,
            f"1 in {number(1 / mistake.chance)}",
            percent(mistake.cost, 4),
        ]
        for mistake in grade.mistakes[:SHOWN_MISTAKES]
    ]
    if rest := grade.mistakes[SHOWN_MISTAKES:]:
        cost = percent(sum(mistake.cost for mistake in rest), 4)
        rows.append(marked("faint", plural(len(rest), "other"), "", "", "", "", cost))
    if not grade.exact:
        cost = percent(sum(mistake.cost for mistake in grade.mistakes), 4)
        rows.append(marked("strong", "In all", "", "", "", "", cost))
    priced = "" if grade.exact else ", priced off the top of a full shoe"
    title = f"Costliest decisions{priced}{' at flat bets' if grade.bets else ''}"
    headers = ["Hand", "Such as", "Plays", "Best", "Comes up", "Cost"]
    return Section(title, headers, rows, words=[0, 1, 2, 3])


def _notes_on(grade: Grade) -> list[str]:
    if grade.played_ev is None or grade.sd is None:
        return []
    lines = ["± is one standard error."]
    if grade.played_ev != grade.ev:
        played = percent(grade.played_ev, signed=True)
        error = percent(grade.sd / sqrt(grade.rounds))
        lines.append(f"Each card's luck is taken out. With it, the bot got {played} ± {error}.")
    if grade.rules.penetration is not None:
        lines.append("Perfect play is for a shoe's first round; this bot played to the cut card.")
    if bets := grade.bets:
        largest = plural(bets.largest, "chip")
        if bets.smallest == bets.largest:
            lines.append(f"Every bet was {largest}.")
        else:
            average = chips(bets.average)
            lines.append(f"It bet {chips(bets.smallest)} to {largest}, {average} on average.")
        if bets.sat_out:
            lines.append(f"It sat out {percent(bets.sat_out, 1)} of the rounds; they count as 0.")
    if grade.score:
        score, error = number(grade.score, 1), number(2 * grade.score * grade.stderr / grade.ev, 1)
        lines.append(f"SCORE is {score} ± {error} for these bets: {SCORE_MEANS}.")
    return lines


def doubts_about(grade: Grade) -> list[str]:
    if grade.exact:
        return []
    doubts = []
    if grade.bets and grade.rules.penetration is None:
        doubts.append(
            "This table shuffles after every round, so no bet can gain from a count. "
            "Add a cut card to the rules, such as 75%."
        )
    if grade.bets and grade.bets.few_decide:
        doubts.append(
            "A few of the bets outweigh all the rest, so the error may be larger than it says. "
            "Set --limits, or play more --rounds."
        )
    elif abs(grade.gap) <= SURE * grade.stderr:
        doubts.append(
            "Too few rounds to tell this bot from perfect play: luck could make that distance. "
            "A hundred times the --rounds gives a tenth the error."
        )
    return doubts
