"""A player's bets and risks in words, as every report, plot and chart says them."""

from dataclasses import replace

from upcard.game.bets import MAX_BET, Limits
from upcard.player.counting import count_text
from upcard.player.player import Player
from upcard.player.spread import MAX_COUNT, Bet, Spread
from upcard.text.indices import summary_of
from upcard.words import chips, percent, plural

SCORE_MEANS = "what 10,000 chips win in 100 rounds, with all the bets scaled alike to suit them"


def counts_text(first: int, last: int) -> str:
    """`+2`, `+2 to +4`, `≤0` or `≥+5`."""
    if first == -MAX_COUNT:
        return "any" if last == MAX_COUNT else f"≤{count_text(last)}"
    if last == MAX_COUNT:
        return f"≥{count_text(first)}"
    return count_text(first) + ("" if first == last else f" to {count_text(last)}")


def risk_text(risk: float) -> str:
    """Only what is certain is written as 100%, and nothing as 0%."""
    if risk < 0.00005:
        return f"under {percent(0.0001)}"
    if 0.9995 <= risk < 1:
        return f"over {percent(0.999, 1)}"
    return percent(risk, 0 if risk == 1 else 2 if risk < 0.01 else 1)


def play_text(player: Player) -> str:
    parts = ["your chart" if player.chart else "basic strategy"]
    if player.system:
        parts.append(summary_of(replace(player, spread=None, chart=None)))
    return "; ".join(parts)


def shoes_text(enter: int | None, leave: int | None) -> str:
    steps = [] if enter is None else [f"watch each until {count_text(enter)}"]
    steps += [] if leave is None else [f"leave for a fresh one below {count_text(leave)}"]
    return ", then ".join(steps)


def bets_text(spread: Spread) -> str:
    if spread.is_flat:
        hands = "two hands of " if spread.hands_at(0) > 1 else ""
        return f"{hands}{plural(spread.base, 'chip')} a round"
    return ", ".join(
        f"{bet_text(bet)} at {counts_text(counts[0], counts[-1])}" for counts, bet in spread.steps()
    )


def bet_text(bet: Bet) -> str:
    amount = chips(bet.chips) if bet.chips else "out"
    return f"{bet.hands}×{amount}" if bet.hands > 1 else amount


def cut_text(limits: Limits, wanted: Spread | None, made: Spread) -> str:
    """What a table's limits did to the bets. None is `wanted` by a player who named no bet."""
    low, high = limits
    if high == MAX_BET:
        said = f"minimum is {low:,}"
    else:
        said = f"limits are {low:,} to {high:,}" if low > 1 else f"maximum is {high:,}"
    instead = f", not {ends_text(wanted)}" if wanted else ""
    return f"{said}, so you bet {ends_text(made)}{instead}"


def ends_text(spread: Spread) -> str:
    return " to ".join(map(chips, dict.fromkeys([spread.base, spread.largest])))


def about(amount: float) -> str:
    """To three digits."""
    return chips(float(f"{amount:.3g}"))
