"""What every picture is drawn with: the colours, SVG shapes and the suit marks."""

from collections.abc import Iterable

from upcard.cards.suit import Suit

# Every colour in the deck.

PAPER = "#fffdf7"
EDGE = "#cfc7b4"
CREAM = "#f7ecd2"
INK = "#151b2c"
NAVY = "#213a66"
TEAL = "#1f7a78"
RED = "#c01d2e"
BURGUNDY = "#781426"
GOLD = "#e2b04a"
BRONZE = "#b07d2b"
STEEL = "#d9e0e6"

# Skin and hair of the court figures.
FAIR = "#fbe3c8"
TAN = "#ecc39a"
BROWN = "#c98f62"
BLUSH = "#e2604f"
SILVER = "#eeeae2"
AUBURN = "#b04e26"
CHESTNUT = "#6d3a24"
RAVEN = "#2f3550"


# A few SVG building blocks. Card coordinates have their origin at the centre of the card.

Point = tuple[float, float]


def element(tag: str, *children: str, **attributes: str | float) -> str:
    """Write one element; ``stroke_width=2`` becomes ``stroke-width="2"``."""
    written = "".join(
        f' {name.replace("_", "-")}="{value if isinstance(value, str) else f"{value:g}"}"'
        for name, value in attributes.items()
    )
    return f"<{tag}{written}>{''.join(children)}</{tag}>" if children else f"<{tag}{written}/>"


def group(*children: str, **attributes: str | float) -> str:
    return element("g", *children, **attributes)


def shape(outline: str, fill: str, **attributes: str | float) -> str:
    """A filled path, outlined by whatever stroke it inherits."""
    return element("path", d=outline, fill=fill, **attributes)


def line(course: str, colour: str = INK, width: float = 1, **attributes: str | float) -> str:
    return element("path", d=course, fill="none", stroke=colour, stroke_width=width, **attributes)


def disc(x: float, y: float, radius: float, fill: str, **attributes: str | float) -> str:
    return element("circle", cx=x, cy=y, r=radius, fill=fill, **attributes)


def cord(course: str, colour: str, width: float) -> str:
    """A thick line with an ink outline: a staff, a hem, a lock of hair."""
    return line(course, INK, width + 2.2) + line(course, colour, width)


def dots(course: str, colour: str, size: float, spacing: float) -> str:
    """Dots along a curve, made of zero-length dashes with round caps."""
    return line(course, colour, size, stroke_dasharray=f"0 {spacing:g}")


def pearls(course: str, colour: str, size: float, spacing: float) -> str:
    """Outlined beads along a curve."""
    return dots(course, INK, size + 2, spacing) + dots(course, colour, size, spacing)


def beads(points: Iterable[Point], colour: str, size: float) -> str:
    """Outlined beads at the given points."""
    return cord("".join(f"M{x:g} {y:g}h0" for x, y in points), colour, size)


def at(x: float, y: float, *children: str, scale: float = 1, turn: float = 0) -> str:
    """Move a drawing's origin to (x, y), turning it clockwise and scaling it about that point."""
    transform = f"translate({x:g} {y:g})"
    if turn:
        transform += f" rotate({turn:g})"
    if scale != 1:
        transform += f" scale({scale:g})"
    return group(*children, transform=transform)


def flipped(*children: str) -> str:
    return group(*children, transform="scale(-1 1)")


def paired(*children: str) -> str:
    """A drawing and its left-right reflection."""
    return "".join(children) + flipped(*children)


def two_way(name: str, *children: str) -> str:
    """A drawing and the same drawing upside down, so the card reads from either end."""
    return group(*children, id=name) + element("use", href=f"#{name}", transform="rotate(180)")


def radial(name: str, count: int, *children: str) -> str:
    """A drawing repeated evenly around the origin."""
    copies = (
        element("use", href=f"#{name}", transform=f"rotate({360 * step / count:g})")
        for step in range(1, count)
    )
    return group(*children, id=name) + "".join(copies)


def panel(inset: float, radius: float, **attributes: str | float) -> str:
    """A rounded rectangle set in from the card's edge."""
    width, height = 250 - 2 * inset, 350 - 2 * inset
    return element(
        "rect", x=-width / 2, y=-height / 2, width=width, height=height, rx=radius, **attributes
    )


def document(title: str, view_box: str, width: int, height: int, *children: str) -> str:
    return element(
        "svg",
        element("title", title),
        *children,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=view_box,
        width=width,
        height=height,
        role="img",
    )


def card(title: str, *children: str) -> str:
    """A whole picture: blank card stock with the given artwork printed on it."""
    printed = group(
        panel(0.75, 16, fill=PAPER, stroke=EDGE, stroke_width=1.5),
        *children,
        transform="translate(125 175)",
        stroke_linecap="round",
        stroke_linejoin="round",
    )
    return document(title, "0 0 250 350", 100, 140, printed)


# The four suit marks, each drawn in a 100-unit square around the origin.

OUTLINES = {
    Suit.HEARTS: (
        "M0 48C-12 26-47 6-47-21C-47-37-36-46-24-46C-12-46-3-38 0-27"
        "C3-38 12-46 24-46C36-46 47-37 47-21C47 6 12 26 0 48Z"
    ),
    Suit.CLUBS: (
        "M-17 50Q-5 40-3 18A23 23 0 1 1-15-11A22.5 22.5 0 1 1 15-11A23 23 0 1 1 3 18Q5 40 17 50Z"
    ),
    Suit.DIAMONDS: "M0-50Q17-22 41 0Q17 22 0 50Q-17 22-41 0Q-17-22 0-50Z",
    Suit.SPADES: (
        "M0-50C12-29 45-13 45 12C45 26 35 34 24 34C15 34 7 29 3 21Q5 41 17 50H-17"
        "Q-5 41-3 21C-7 29-15 34-24 34C-35 34-45 26-45 12C-45-13-12-29 0-50Z"
    ),
}


def colour_of(suit: Suit) -> str:
    return RED if suit.is_red else INK


def mark(suit: Suit, x: float, y: float, size: float, fill: str = "", turn: float = 0) -> str:
    """The suit's shape centred on (x, y), in its own colour unless ``fill`` is given."""
    outline = shape(OUTLINES[suit], fill or colour_of(suit), stroke="none")
    return at(x, y, outline, scale=size / 100, turn=turn)


def suit_svg(suit: int) -> str:
    """A square picture of one suit: 0 hearts, 1 clubs, 2 diamonds, 3 spades."""
    known = Suit(suit)
    return document(known.name.capitalize(), "0 0 100 100", 100, 100, mark(known, 50, 50, 96))
