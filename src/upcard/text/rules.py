"""Rules in words, for people who do not read shorthand."""

from upcard.cards.card import Points
from upcard.game.actions import Action
from upcard.game.rules import (
    RULE_BOOK,
    Double,
    HoleCard,
    Rules,
    Surrender,
    brief,
    options_of,
    preset_name,
)
from upcard.rule_book.presets import PRESETS
from upcard.table import Table
from upcard.words import chips, number, plural


def explain(rules: Rules) -> dict[str, str]:
    """Each token that matters at this table, and what it means."""
    return {
        it.token: it.words
        for name, it in options_of(rules).items()
        if RULE_BOOK[name].matters(rules) and (it.value or not RULE_BOOK[name].variant)
    }


def rules_name(rules: Rules) -> str:
    """How every report names its rules: `classic`, `strip (6D S17 DAS RSA LS)` or `4D S17 DAS`."""
    # Players look for DAS, since charts differ by it.
    das = RULE_BOOK["double_after_split"].matters(rules)
    shorthand = brief(rules, "double_after_split") if das else brief(rules)
    name = preset_name(rules)
    if name is None:
        return shorthand
    return f"{name} ({shorthand})" if rules.has_chips else name


def table_title(rules: Rules) -> str:
    """The name on the table: `Atlantic City`, `4D S17`, or `Spanish 21 RDBL`."""
    if name := preset_name(rules):
        return PRESETS[name].title
    for name, preset in PRESETS.items():
        own = options_of(Rules.parse(name))
        changed = {field: it.token for field, it in options_of(rules).items() if it != own[field]}
        marks = {field for field, it in own.items() if RULE_BOOK[field].variant and it.value}
        if marks and marks.isdisjoint(changed):  # It is still that game.
            return " ".join([preset.title, *changed.values()])
    return brief(rules)


def pace_text(table: Table) -> str:
    """The rounds an hour, and where that figure comes from."""
    pace = f"The pace is {chips(table.pace)} rounds an hour"
    if table.rounds_per_hour is not None:
        return f"{pace}, as given."
    if table.others is None:
        return f"{pace}, which is typical."
    company = f"with {plural(table.others, 'other player')}" if table.others else "alone"
    return f"{pace}, which is usual when you play {company}."


def lettering(rules: Rules) -> list[str]:
    """The lines printed on the felt, the largest first."""
    dealer = "Dealer must hit soft 17" if rules.hits_soft_17 else "Dealer must stand on all 17s"
    options = options_of(rules)
    if rules.natural_pays is None:
        headline = "Closest to 21 wins"
        small = {
            "Dealer wins ties": rules.ties_lose,
            "Equal totals draw": not rules.ties_lose,
            "both bust draws": rules.both_bust_push,
        }
    else:
        headline = options["natural_pays"].words
        small = {
            options["insurance"].words: rules.insurance,
            "Dealer wins ties": rules.ties_lose,
            "Late surrender": rules.surrender is Surrender.LATE,
            "Early surrender": rules.surrender in (Surrender.EARLY, Surrender.EARLY_BUT_NOT_ACE),
            "No hole card": rules.hole_card is HoleCard.NONE,
            "Peek under aces only": rules.hole_card is HoleCard.PEEK_UNDER_ACE,
            "Original bets only": "OBO" in explain(rules),
        }
    said = explain(rules)
    free_doubles = "10, 11" if rules.double is Double.TEN_TO_ELEVEN else "9, 10, 11"
    small |= {
        f"{rules.charlie}-card Charlie": rules.charlie is not None,
        "No pip tens": rules.spanish_deck,
        "Your 21 always wins": rules.twenty_one_wins,
        "Rescue": "DDR" in said,
        "Redouble up to 8 bets": "RDBL" in said,
        f"Free double on hard {free_doubles}": "FREE" in said and rules.double is not Double.NEVER,
        "Free split except tens": "FREE" in said and rules.max_hands > 1,
        "Dealer 22 pushes": rules.push_22,
        "21 in 5, 6, 7+ cards pays 3:2, 2:1, 3:1": rules.bonuses,
        "678 or 777 3:2, suited 2:1, spades 3:1": rules.bonuses,
    }
    return [headline, dealer, " · ".join(words for words, holds in small.items() if holds)]


def action_word(rules: Rules, action: Action, doubled: bool = False) -> str:
    """The table's own word for an action: `stand` is `stay` or `stick` in the house games."""
    if doubled and action in (Action.SURRENDER, Action.DOUBLE):
        return "rescue" if action is Action.SURRENDER else "redouble"
    name = preset_name(rules)
    return PRESETS[name].word_for_stand if name and action is Action.STAND else action.value


def upcard_text(points: Points) -> str:
    """`a 7`, `an 8`, `an ace`."""
    return {8: "an 8", 11: "an ace"}.get(points, f"a {points}")


def value_text(rules: Rules, value: float, per: int = 100) -> str:
    """An average result in bets, as `loses 54.1 chips for each 100 bet`."""
    if round(per * value, 1) == 0:
        return "breaks even"
    amount = number(abs(per * value), 1)
    if rules.has_chips:
        return f"{'wins' if value > 0 else 'loses'} {amount} chips for each {per:,} bet"
    more = "wins than losses" if value > 0 else "losses than wins"
    return f"{amount} more {more} in {per:,} rounds"
