"""What each of a table's rules is worth, against another table's."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from upcard.errors import RulesError
from upcard.game.rules import Rules, options_of
from upcard.solver.perfect import expected_value
from upcard.solver.shoes import Shoe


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
