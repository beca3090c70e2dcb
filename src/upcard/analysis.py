"""Exact values: for one decision, for a whole round, and for a chart."""

from upcard.learning.syllabus import rules_to_learn
from upcard.solver.basic import basic_strategy
from upcard.solver.charts import chart_value
from upcard.solver.decision import Odds, odds
from upcard.solver.perfect import expected_value
from upcard.solver.removal import CountRating, compare_counts, rate_count
from upcard.solver.side_bets import SideBetOdds, side_bet_odds

__all__ = [
    "CountRating",
    "Odds",
    "SideBetOdds",
    "basic_strategy",
    "chart_value",
    "compare_counts",
    "expected_value",
    "odds",
    "rate_count",
    "rules_to_learn",
    "side_bet_odds",
]
