"""`upcard odds`"""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

from rich.text import Text
from typer import Argument, Option

from upcard.cards import Card, Hand
from upcard.cards.lists import parse_cards
from upcard.cli.options import JsonOption, RulesOption
from upcard.cli.output import console, figures, heading, name_rules, print_json
from upcard.cli.shoes import ShoeOption, name_shoe
from upcard.game.actions import Action
from upcard.game.hand_state import is_natural, state_of
from upcard.game.legal import dealer_peeks
from upcard.game.rules import Rules
from upcard.player.chart import row_of
from upcard.text.rules import action_word, upcard_text, value_text
from upcard.words import percent, plural

if TYPE_CHECKING:
    from upcard.solver.decision import Odds
    from upcard.uses.odds import HandOdds

_BAR = 30  # Columns for the dealer's likeliest ending.
_BESIDE_BAR = len("  blackjack  100.0%  ")


def command(
    cards: Annotated[list[str], Argument(metavar="HAND", help="Your cards, such as '10 6' or A7.")],
    up: Annotated[str, Option("--up", metavar="CARD", help="The dealer's upcard.")],
    rules: RulesOption = "casino",
    seen: Annotated[
        list[str] | None,
        Option("--seen", metavar="CARDS", help="Other cards that are out of the shoe: '5 5 K'."),
    ] = None,
    shoe: ShoeOption = None,
    hands: Annotated[
        int,
        Option(metavar="N", help="After a split: how many hands you have. Split card first."),
    ] = 1,
    as_json: JsonOption = False,
) -> None:
    """Show what each action is worth for one hand, and how the dealer will end."""
    from upcard.solver.shoes import read_shoe
    from upcard.uses.odds import hand_odds, read_hand

    table, others = Rules.parse(rules), " ".join(seen or ())
    hand, upcard = read_hand(table, " ".join(cards), up, others, shoe)
    gone = parse_cards(others)
    found = hand_odds(table, hand, upcard, gone, hands, shoe)
    result = found.odds
    if as_json:
        print_json({"rules": str(table), "best": result.best, **asdict(result)})
        return
    name_rules(table)
    if shoe is not None:
        name_shoe(read_shoe(shoe, table))
    console().print(_situation(table, hand, upcard, hands, len(gone)))
    _show_offers(table, found)
    peeked = dealer_peeks(table, upcard.points)
    _show_actions(table, result, peeked)
    _show_dealer(result, peeked)


def _situation(rules: Rules, hand: Hand, upcard: Card, hands: int, seen: int) -> str:
    state = state_of(hand, hands)
    total = "blackjack" if is_natural(rules, state) else row_of(state, may_split=False)
    text = f"{' '.join(card.rank for card in hand)} ({total}) against {upcard_text(upcard.points)}"
    if hands > 1:
        text += f", as one of {hands} split hands"
    return text + (f", with {plural(seen, 'other card')} seen" if seen else "")


def _show_offers(rules: Rules, found: "HandOdds") -> None:
    """The questions that come before the hand is played."""
    result = found.odds
    if result.before_peek is not None:
        heading("Early surrender: " + ("take it" if found.surrenders_early else "decline"))
        console().print(
            f"  Playing on {value_text(rules, result.before_peek)}; surrendering loses 50."
        )
    if result.insurance is not None:
        heading("Insurance: " + ("take it" if found.insures else "decline"))
        console().print(f"  On average it {value_text(rules, result.insurance)}.")


def _show_actions(rules: Rules, result: "Odds", peeked: bool) -> None:
    best = action_word(rules, result.best)
    heading(
        f"Best play, if the dealer has no blackjack: {best}" if peeked else f"Best play: {best}"
    )
    table = figures("Action", "Value", "On average")
    table.columns[2].justify = "left"
    for action in sorted(result.values, key=lambda it: (it != result.best, -result.values[it])):
        value = result.values[action]
        table.add_row(
            action_word(rules, action),
            percent(value, signed=True),
            value_text(rules, value),
            style="bold" if action is result.best else None,
        )
    console().print(table)
    split = result.values.get(Action.SPLIT)
    if split is not None and result.split_once is not None and result.split_once > split + 5e-5:
        once = percent(result.split_once, signed=True)
        console().print(f"  That split is repeated whenever it can be. Made only once: {once}.")


def _show_dealer(result: "Odds", peeked: bool) -> None:
    heading("How the dealer ends, given no blackjack" if peeked else "How the dealer ends")
    table = figures("", "", "")
    table.columns[2].justify = "left"
    scale = min(_BAR, console().width - _BESIDE_BAR) / max(result.dealer.values())
    for ending, chance in result.dealer.items():
        if chance or ending != "blackjack":
            table.add_row(ending, percent(chance, 1), Text("█" * round(scale * chance), "dim"))
    console().print(table)
