"""Whole cards: the 52 faces and the back."""

from functools import cache

from upcard.art.courts import court
from upcard.art.drawing import (
    BRONZE,
    BURGUNDY,
    CREAM,
    GOLD,
    INK,
    OUTLINES,
    PAPER,
    RED,
    Point,
    at,
    card,
    colour_of,
    disc,
    dots,
    element,
    group,
    line,
    mark,
    paired,
    panel,
    radial,
    shape,
    two_way,
)
from upcard.cards.faces import FACES
from upcard.cards.suit import Suit

# The corner index. Ranks are pen strokes, 50 units tall, so that no font is needed.

_STROKES = {
    1: "M-18 50 0 0 18 50M-12 35H12",
    2: "M-15 12C-13-4 15-4 15 13C15 26-6 35-15 50H16",
    3: "M-14 0H14L-2 19C21 18 21 50 0 50Q-11 50-16 42",
    4: "M9 50V0L-18 36H18",
    5: "M13 0H-11L-13 22C0 13 16 20 16 34C16 52-8 55-16 43",
    6: "M7 0Q-16 14-16 34A16 16 0 0 0 16 34A16 16 0 0 0-16 34",
    7: "M-16 0H16Q0 24-5 50",
    8: "M0 23A13.5 11.5 0 0 1 0 0A13.5 11.5 0 0 1 0 23A16 13.5 0 0 1 0 50A16 13.5 0 0 1 0 23",
    9: "M-7 50Q16 36 16 16A16 16 0 0 0-16 16A16 16 0 0 0 16 16",
    10: "M-21 4-16 0V50M-1 14C-1-5 21-5 21 14V36C21 55-1 55-1 36Z",
    11: "M0 0H12V35C12 54-13 55-15 38",
    12: "M-17 19C-17-6 17-6 17 19V31C17 56-17 56-17 31ZM3 35 19 54",
    13: "M-14 0V50M15 0-14 31M-3 20 17 50",
}

# Overlapped cards show only their left 30 %, and the index has to be whole within that strip.
_CENTRE = -92


def index(face_value: int, suit: Suit) -> str:
    """The top-left rank with its suit beneath."""
    rank = at(_CENTRE, -155, line(_STROKES[face_value], colour_of(suit), 8.5))
    return rank + mark(suit, _CENTRE, -74, 37)


# The traditional arrangements of pips on the two to the ten.

_SIDE = 35
_END = 114


def _pairs(*rows: float) -> tuple[Point, ...]:
    return tuple((x, y) for y in rows for x in (-_SIDE, _SIDE))


def _middle(*rows: float) -> tuple[Point, ...]:
    return tuple((0, y) for y in rows)


_SIX = _pairs(-_END, 0, _END)
_FOUR_ROWS = _pairs(-_END, -_END / 3, _END / 3, _END)

_LAYOUTS = {
    2: _middle(-100, 100),
    3: _middle(-_END, 0, _END),
    4: _pairs(-_END, _END),
    5: _pairs(-_END, _END) + _middle(0),
    6: _SIX,
    7: _SIX + _middle(-_END / 2),
    8: _SIX + _middle(-_END / 2, _END / 2),
    9: _FOUR_ROWS + _middle(0),
    10: _FOUR_ROWS + _middle(-_END * 2 / 3, _END * 2 / 3),
}


def pips(count: int, suit: Suit) -> str:
    """The pips of a number card; those below the middle are upside down."""
    size = 66 if count <= 3 else 48 if count <= 8 else 45
    return "".join(mark(suit, x, y, size, turn=180 if y > 0 else 0) for x, y in _LAYOUTS[count])


# The aces: one large pip in a gold sunburst, and the ornate ace of spades.


def ace(suit: Suit, name: str) -> str:
    if suit is Suit.SPADES:
        return _ace_of_spades()
    return (
        disc(0, 0, 66, "none", stroke=GOLD, stroke_width=1.5)
        + radial(f"{name}-ray", 16, line("M0-71V-79", GOLD, 1.5), disc(14.4, -72.6, 1.5, GOLD))
        + mark(suit, 0, {Suit.HEARTS: 5, Suit.CLUBS: -3}.get(suit, 0), 92)
    )


def _ace_of_spades() -> str:
    body = at(0, 0, shape(OUTLINES[Suit.SPADES], INK), scale=1.72)
    inlay = paired(
        line("M0-72C20-44 70-20 70 21C70 40 56 51 41 51C24 51 10 40 0 18", GOLD, 1.6),
        dots("M0-60C20-35 63-16 63 21C63 36 52 44 41 44", PAPER, 1.8, 5.5),
        line("M0 18C8-6 50-8 52 20C53 38 28 41 26 25C25 14 40 12 41 22", GOLD, 2),
        disc(38, 24, 3.2, GOLD),
        shape("M1 6C2-12 14-22 30-18C24-8 12-8 1 6Z", GOLD),
        shape("M8-24C10-31 14-33 19-31Q16-25 8-24Z", PAPER),
        line("M0 58Q4 73 13 80H0", GOLD, 1.4),
    )
    bud = shape("M0-48C10-33 8-20 0-4C-8-20-10-33 0-48Z", GOLD) + shape(
        "M0-36 3-27 0-17-3-27Z", RED
    )
    crown = group(
        shape("M-15 0-20-20-9-11 0-26 9-11 20-20 15 0Z", GOLD),
        line("M-14 5H14", BRONZE, 2.5),
        paired(disc(21, -24, 2.4, RED)),
        disc(0, -31, 2.8, RED),
    )
    flourish = paired(line("M9 0C22-9 30 7 44 0", BRONZE, 1.5), disc(49, -2, 1.8, BRONZE))
    return (
        at(0, -4, body, inlay, bud, scale=0.94)
        + at(0, -100, crown)
        + at(0, 96, flourish, disc(0, 0, 3.5, RED))
    )


# Puts a card's face together: two corner indices around an ace, pips or a court figure.


@cache
def face_svg(face_value: int, suit: int) -> str:
    """The face of a card, from 1 (ace) to 13 (king) of 0 hearts, 1 clubs, 2 diamonds, 3 spades."""
    if face_value not in range(1, 14):
        raise ValueError(f"face value must be from 1 (ace) to 13 (king), not {face_value!r}")
    known = Suit(suit)
    # Ids are shared by all the SVGs inline on a page, so each card prefixes its own.
    name = f"upcard-{face_value}{known.name[0].lower()}"
    if face_value == 1:
        artwork = ace(known, name)
    elif face_value <= 10:
        artwork = pips(face_value, known)
    else:
        artwork = court(face_value, known, name)
    title = f"{FACES[face_value - 1].capitalize()} of {known.name.lower()}"
    return card(title, artwork, two_way(f"{name}-index", index(face_value, known)))


# The card back: a gold rosette on a burgundy trellis, the same either way up.

_NAME = "upcard-back"
_DEEP = "#590d1c"
_BRIGHT = "#962033"


def _trellis() -> str:
    tile = element(
        "pattern",
        line(
            "M14 0A14 14 0 0 1 0 14A14 14 0 0 1 14 28A14 14 0 0 1 28 14A14 14 0 0 1 14 0", GOLD, 0.7
        ),
        disc(14, 14, 13.8, "none", stroke=GOLD, stroke_width=0.7),
        shape("M14 9 15.5 12.5 19 14 15.5 15.5 14 19 12.5 15.5 9 14 12.5 12.5Z", CREAM),
        line("M0 0h0M28 0h0M0 28h0M28 28h0", GOLD, 3),
        id=f"{_NAME}-trellis",
        x=-14,
        y=-14,
        width=28,
        height=28,
        patternUnits="userSpaceOnUse",
    )
    return element("defs", tile) + panel(26, 2, fill=f"url(#{_NAME}-trellis)", opacity=0.8)


def _border() -> str:
    fan = (
        shape("M0 0H32A32 32 0 0 1 0 32Z", _DEEP, stroke=GOLD, stroke_width=1.4)
        + shape("M4 4Q18 8 20 20Q8 18 4 4Z", CREAM)
        + shape("M9 4Q19 1 27 8Q17 10 9 4ZM4 9Q1 19 8 27Q10 17 4 9Z", GOLD)
    )
    return panel(26, 1, fill="none", stroke=GOLD, stroke_width=1.4) + two_way(
        f"{_NAME}-border",
        dots("M-104.5-154.5H104.5", CREAM, 2.6, 209 / 28),
        dots("M-104.5-154.5V154.5", CREAM, 2.6, 309 / 42),
        paired(at(-99, -149, fan)),
    )


def _medallion() -> str:
    outline = "M0-118C14-84 76-66 76 0S14 84 0 118C-14 84-76 66-76 0S-14-84 0-118Z"
    finial = shape("M0-96Q9-78 0-62Q-9-78 0-96Z", CREAM) + paired(
        shape("M3-62Q8-77 21-72Q15-63 3-62Z", GOLD), disc(28, -63, 2, CREAM)
    )
    long_petal = shape("M0-50Q13-34 0-14Q-13-34 0-50Z", _BRIGHT, stroke=GOLD, stroke_width=1.2)
    short_petal = at(0, 0, shape("M0-47 3-41 0-35-3-41Z", CREAM), turn=15)
    return "".join(
        (
            shape(outline, _DEEP, stroke=GOLD, stroke_width=2),
            at(0, 0, line(outline, CREAM, 0.8), scale=0.93),
            two_way(f"{_NAME}-finial", finial),
            disc(0, 0, 58, BURGUNDY, stroke=GOLD, stroke_width=1.6),
            disc(0, 0, 53, "none", stroke=CREAM, stroke_width=2, stroke_dasharray="0 5.55"),
            radial(f"{_NAME}-petal", 12, long_petal, short_petal, line("M0-40V-24", GOLD, 1)),
            disc(0, 0, 21, GOLD),
            radial(f"{_NAME}-star", 8, shape("M0-18Q6-10 0-4Q-6-10 0-18Z", _DEEP)),
            disc(0, 0, 3, CREAM),
        )
    )


@cache
def back_svg() -> str:
    """The picture on the back of every card."""
    return card("Face-down card", panel(11, 8, fill=BURGUNDY), _trellis(), _border(), _medallion())
