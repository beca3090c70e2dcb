"""A round's return under perfect play, and what each of a table's rules adds to it."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from upcard.errors import RulesError
from upcard.game.rules import Rules, options_of, without_cut_card
from upcard.model.game import model_of
from upcard.model.hands import Floats
from upcard.model.states import SPLIT, SURRENDER, Tree
from upcard.solver.running_out import check_round
from upcard.solver.shoes import Shoe, read_shoe
from upcard.solver.solution import Solution
from upcard.solver.splits import allowed_splits, split_values


def expected_value(rules: Rules | str = "casino", *, shoe: Shoe | None = None) -> float:
    """A round's return per unit of the first bet, with perfect play and no insurance.

    -0.004 is a house edge of 0.4%. `shoe` is ten counts, ace first; by default the rules' decks.
    """
    rules = Rules.parse(rules)
    if shoe is None:
        return _return_off_the_top(without_cut_card(rules))
    counts = read_shoe(shoe, rules)
    check_round(model_of(rules), counts)
    return perfect_return(solve(rules, counts))


def solve(rules: Rules, shoe: tuple[float, ...]) -> Solution:
    """Every action's value for every hand and upcard, splits included."""
    solution = Solution(model_of(rules), shoe)
    splits, places = allowed_splits(solution)
    solution.unsplit[SPLIT][places] = split_values(solution, splits)
    return solution


def solved_off_the_top(rules: Rules) -> Solution:
    """Shared between callers and threads, so only to be read."""
    return _solved(without_cut_card(rules))


@lru_cache(maxsize=8)
def _solved(rules: Rules) -> Solution:
    return solve(rules, read_shoe(None, rules))


@lru_cache(maxsize=256)
def _return_off_the_top(rules: Rules) -> float:
    return perfect_return(_solved(rules))


def perfect_return(solution: Solution) -> float:
    return solution.round_value(best_first_plays(solution.model.unsplit, solution.unsplit))


def best_first_plays(tree: Tree, values: Floats) -> Floats:
    """By two-card node and upcard: the highest of these values that the rules allow."""
    states, nodes = tree.states, tree.two_cards
    allowed = tree.allowed[:, nodes]
    allowed[SURRENDER] |= states.early[tree.state[nodes]]
    best: Floats = np.where(allowed, values[:, nodes], -np.inf).max(axis=0)
    return best


class RuleEffect(NamedTuple):
    token: str
    instead_of: str
    change: float  # In the player's return.


def rule_effects(rules: Rules, shoe: Shoe | None = None) -> list[RuleEffect]:
    """From `casino`, under perfect play. The decks are left out if a `shoe` takes their place."""
    start = Rules() if shoe is None else Rules(decks=rules.decks)
    return effects_between(start, rules, lambda table: expected_value(table, shoe=shoe))


def effects_between(
    table: Rules, rules: Rules, value_of: Callable[[Rules], float]
) -> list[RuleEffect]:
    """Change a table into these rules, one rule at a time.

    Each change is made on top of those before it, so the effects add up to the whole difference. A
    rule that makes no sense without another, as `NOBJ` without `NINS`, waits for that one. The cut
    card is left out: a return is for the first round after a shuffle.
    """
    usual, wanted = options_of(table), options_of(rules)
    waiting = [field for field in usual if field != "penetration" and usual[field] != wanted[field]]
    if not waiting:
        return []
    effects, value = [], value_of(table)
    while waiting:
        field, table = next(
            (field, changed) for field in waiting if (changed := _changed(table, field, rules))
        )
        waiting.remove(field)
        before, value = value, value_of(table)
        effects.append(RuleEffect(wanted[field].token, usual[field].token, value - before))
    return effects


def _changed(table: Rules, field: str, towards: Rules) -> Rules | None:
    try:
        return replace(table, **{field: getattr(towards, field)})
    except RulesError:
        return None
