"""A round's return under perfect play."""

import numpy as np

from upcard.game.rules import Rules
from upcard.solver.hands import PAIRS, TWO_CARDS
from upcard.solver.running_out import check_round
from upcard.solver.shoes import Shoe, read_shoe
from upcard.solver.solution import Solution
from upcard.solver.splits import split_values
from upcard.solver.tables import SPLIT, SURRENDER


def expected_value(rules: Rules | str = "casino", *, shoe: Shoe | None = None) -> float:
    """A round's return per unit of the first bet, with perfect play and no insurance.

    -0.004 is a house edge of 0.4%. `shoe` is ten counts, ace first; by default the rules' decks.
    """
    rules = Rules.parse(rules)
    counts = read_shoe(shoe, rules)
    check_round(rules, counts)
    return perfect_return(solve(rules, counts))


def solve(rules: Rules, shoe: tuple[float, ...]) -> Solution:
    """Every action's value for every hand and upcard, splits included."""
    solution = Solution(rules, shoe)
    solution.values[SPLIT, PAIRS] = split_values(solution)
    return solution


def perfect_return(solution: Solution) -> float:
    allowed = solution.legal()[:, solution.kind[TWO_CARDS]]
    allowed[SURRENDER] |= solution.early
    return solution.round_value(np.where(allowed, solution.values[:, TWO_CARDS], -np.inf).max(0))
