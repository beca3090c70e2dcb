"""Cards, hands, bars and the discard tray, drawn with characters."""

from collections.abc import Iterable, Sequence

from rich.text import Text

from upcard.cards import Card
from upcard.game.rules import Rules
from upcard.room.coaching import OddsPanel
from upcard.text.advice import Bar
from upcard.text.rules import table_title
from upcard.text.scene import Choice, HandScene, Scene
from upcard.words import plural

TONES = {"player": "bold green", "dealer": "bold red", "draw": "bold yellow", "": "bold"}
KEY = "bold yellow"

_PAPER = "on #ffffff"
_EDGE = f"#8a8a8a {_PAPER}"
_BACK = "#e3b85c on #870000"
_TOKEN = "bold #000000 on #e3b85c"
_TRAY_WIDTH = 28
_WHOLE, _OVERLAPPED = 6, 3  # Columns that a card takes.


def _ink(card: Card) -> str:
    return f"bold {'#d70000' if card.suit.is_red else '#000000'} {_PAPER}"


def big_cards(cards: Sequence[Card | None], width: int) -> list[Text]:
    """Four lines for each row of cards. None is a card face down. They overlap when they must."""
    fit = (width - 2 - _WHOLE) // _OVERLAPPED + 1
    if len(cards) > max(fit, 1):
        return big_cards(cards[: max(fit, 1)], width) + big_cards(cards[max(fit, 1) :], width)
    shown = _WHOLE if 2 + _WHOLE * len(cards) <= width else _OVERLAPPED
    lines = [Text("  ") for _ in range(4)]
    for position, card in enumerate(cards, 1):
        for line, part in zip(lines, _big_card(card), strict=True):
            line.append(part if position == len(cards) else part[:shown])
    return lines


def _big_card(card: Card | None) -> list[Text]:
    edge, ink = (_EDGE, _ink(card)) if card else (_BACK, _BACK)
    middle = (f"{card.rank:<3}", f"{card.suit.symbol:<3}") if card else ("░░░", "░░░")
    sides = [Text.assemble(("│", edge), (text, ink), ("│", edge), " ") for text in middle]
    return [Text.assemble(("╭───╮", edge), " "), *sides, Text.assemble(("╰───╯", edge), " ")]


def small_cards(cards: Iterable[Card | None]) -> Text:
    return Text(" ").join(Text(str(c), _ink(c)) if c else Text("??", _BACK) for c in cards)


def hand_picture(name: str, hand: HandScene, width: int, big: bool) -> list[Text]:
    cards = [*hand.hand, *[None] * hand.hole_card_down]
    label = Text.assemble(
        ("▸ " if hand.active else "  ", KEY),
        (name, KEY if hand.active else ""),
        (f"  {hand.total}", "bold"),
        (f"  bet {hand.stake}" if hand.stake and not hand.winner else "", "dim"),
        *[Text.assemble(" ", ("(FREE)", _TOKEN))] * (0 if hand.winner else hand.tokens),
        (f"  {hand.result}" if hand.result else "", TONES[hand.winner]),
    )
    if big:
        return [label, *big_cards(cards, width)]
    line = Text("  ").join([label, small_cards(cards)])
    return [line] if len(line) <= width else [label, Text("    ") + small_cards(cards)]


def table_picture(scene: Scene, width: int, height: int) -> list[Text]:
    """The largest picture of the table that fits: all cards big, only those in play, or none."""
    for big_dealer, big_others in ((True, True), (True, False), (False, False)):
        dealer = hand_picture("Dealer", scene.dealer, width, big_dealer)
        blocks: list[list[Text]] = []
        ranks: list[tuple[bool, bool]] = []
        for seat in scene.seats:
            for number, hand in enumerate(seat.hands, 1):
                name = seat.name
                if len(seat.hands) > 1:
                    name = f"Hand {number}" if len(scene.seats) == 1 else f"{name}/{number}"
                big = big_others or (big_dealer and hand.active)
                blocks.append(hand_picture(name, hand, width, big))
                ranks.append((hand.active, not seat.computer))
            if seat.insurance:
                blocks[-1].append(Text(f"    {seat.insurance}", "dim"))
            for circle in seat.side_bets:
                settled = Text(circle.amount, TONES[circle.winner])
                amount = settled if circle.winner else Text(f"bet {circle.amount}", "dim")
                blocks[-1].append(Text.assemble(f"    {circle.title}  ", amount))
        if len(dealer) + sum(map(len, blocks)) <= height:
            return dealer + [line for block in blocks for line in block]
    # Too many hands for the screen: leave out the computers' first, and never the one in play.
    shown = sorted(range(len(blocks)), key=ranks.__getitem__, reverse=True)
    while len(shown) > 1 and len(dealer) + sum(len(blocks[n]) for n in shown) >= height:
        shown.pop()
    more = Text(f"  and {plural(len(blocks) - len(shown), 'more hand')}", "dim")
    return [*dealer, *(line for n in sorted(shown) for line in blocks[n]), more]


def key_hints(hints: Iterable[tuple[str, str]], width: int, style: str = "") -> list[Text]:
    """`[h] Hit  [s] Stand`, broken only between hints."""
    lines = [Text(style=style)]
    for key, label in hints:
        hint = Text.assemble((f"[{key}]", "" if style else KEY), f" {label}")
        if lines[-1] and len(lines[-1]) + 2 + len(hint) > width:
            lines.append(Text(style=style))
        lines[-1].append("  " if lines[-1] else "").append(hint)
    return lines


def choice_hints(choices: Iterable[Choice]) -> list[tuple[str, str]]:
    return [(choice.key, choice.label) for choice in choices]


def odds_picture(panel: OddsPanel) -> list[Text]:
    widest = max(10, *(len(each.label) for each in panel.actions))

    def bar(each: Bar) -> Text:
        blocks = "█" * max(1, round(min(abs(each.value), 1.0) * 16))
        return Text.assemble(
            (f"  {each.label:<{widest}}{each.text:>9} ", "bold" if each.best else ""),
            (blocks, "green" if each.value >= 0 else "red"),
        )

    dealer = ", ".join(f"{each.label.lower()}:\xa0{each.text}" for each in panel.dealer)
    notes = filter(None, [f"Dealer {dealer}", panel.note])
    return [*map(bar, panel.actions), *(Text(note, "dim") for note in notes)]


def tray_line(discards: int, size: int) -> str:
    """It is full when it holds the whole shoe."""
    filled = round(_TRAY_WIDTH * discards / size)
    return f"Discards │{'█' * filled:<{_TRAY_WIDTH}}│"


def title_line(rules: Rules) -> Text:
    return Text.assemble(("Upcard", "bold green"), f" · {table_title(rules)}")


def flashed(cards: Sequence[Card], place: int, width: int) -> list[Text]:
    """Cards to be counted. Moving sideways each time shows that an equal card is new."""
    return [Text(" " * 6 * (place % 2)) + line for line in big_cards(cards, width)]
