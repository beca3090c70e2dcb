"""What the court figures wear and hold."""

from dataclasses import dataclass
from enum import Enum

from upcard.art.drawing import (
    BRONZE,
    BURGUNDY,
    CREAM,
    GOLD,
    INK,
    NAVY,
    PAPER,
    RED,
    STEEL,
    TEAL,
    at,
    beads,
    cord,
    disc,
    dots,
    element,
    flipped,
    group,
    line,
    mark,
    paired,
    pearls,
    shape,
    two_way,
)
from upcard.cards.suit import Suit

# Repeating tiles for the robes.


class Weave(Enum):
    """A 14-unit tile: the path that is stroked, then the path that is filled."""

    LATTICE = ("M0 7 7 0 14 7 7 14Z", "M7 4.5 9 7 7 9.5 5 7Z")
    SCALES = ("M0 0A7 7 0 0 0 14 0M-7 7A7 7 0 0 0 7 7A7 7 0 0 0 21 7", "M7 1 8.3 3 7 5 5.7 3Z")
    STARS = (
        "M0 0h0M14 0h0M0 14h0M14 14h0",
        "M7 2Q7.6 6.4 12 7Q7.6 7.6 7 12Q6.4 7.6 2 7Q6.4 6.4 7 2Z",
    )
    CHEVRONS = ("M0 2 7 6 14 2", "M0 7 7 11 14 7V9.5L7 13.5 0 9.5Z")
    SPRIGS = ("M7 8V12", "M7 1Q10 5 7 8Q4 5 7 1ZM7 9Q8 5 12 6Q11 10 7 9ZM7 9Q6 5 2 6Q3 10 7 9Z")
    STRIPES = ("M3 0V14M11 0V14", "M7 1 9 3.5 7 6 5 3.5ZM7 8 9 10.5 7 13 5 10.5Z")


@dataclass(frozen=True)
class Fabric:
    weave: Weave
    ground: str
    thread: str

    def pattern(self, name: str, scale: float = 1) -> str:
        """Define the fabric as a fill, centred on the figure's midline."""
        stroked, filled = self.weave.value
        return element(
            "pattern",
            shape("M-1-1H15V15H-1Z", self.ground),
            group(
                shape(stroked, "none", stroke=self.thread, stroke_width=0.8),
                shape(filled, self.thread),
            ),
            id=name,
            width=14,
            height=14,
            patternUnits="userSpaceOnUse",
            patternTransform=f"scale({scale:g})",
        )


# The costumes, in card coordinates. Each covers the upper figure down to the sash.

_SASH_TILT = 5


@dataclass(frozen=True)
class Robe:
    mantle: Fabric
    tunic: Fabric
    trim: str


def _brooch(suit: Suit, y: float) -> str:
    return disc(0, y, 11, GOLD) + disc(0, y, 8.3, PAPER, stroke_width=0.7) + mark(suit, 0, y, 11.5)


def royal_mantle(suit: Suit, robe: Robe, tunic: str) -> str:
    """A king's ermine stole and chain of office."""
    spots = ((41, -52), (47, -35), (36, -25), (44, -10), (33, 1))
    tails = "".join(f"M{x} {y - 3}q3.4 6 0 8q-3.4-2 0-8" for x, y in spots)
    flecks = "".join(f"M{x} {y - 6}h0m-2 2h0m4 0h0" for x, y in spots)
    stole = (
        shape("M46-59C66-44 66-10 58 30H40Z", robe.trim)
        + dots("M54-47C61-32 60-10 54 24", GOLD, 2.4, 6)
        + shape("M16-66Q36-66 48-59C57-40 54-10 47 30H22C30-10 30-40 16-66Z", PAPER)
        + shape(tails, INK, stroke="none")
        + line(flecks, INK, 1.5)
    )
    chain = pearls("M0-26Q20-28 26-50", GOLD, 3.6, 5.4)
    return shape("M-30-64H30V30H-30Z", tunic) + paired(stole, chain) + _brooch(suit, -27)


def gown(suit: Suit, robe: Robe, tunic: str) -> str:
    """A queen's bodice, between sweeping embroidered borders."""
    border = "M35-57C50-44 40-14 20 26"
    return (
        shape("M-35-60C-50-44-40-14-20 26H20C40-14 50-44 35-60Z", tunic)
        + paired(cord(border, GOLD, 13), line(border, robe.trim, 8), dots(border, CREAM, 2.6, 6))
        + cord("M-26-56Q0-26 26-56", GOLD, 6)
        + _brooch(suit, -30)
    )


def doublet(suit: Suit, robe: Robe, tunic: str) -> str:
    """A jack's tabard, with slashed shoulder rolls."""
    roll = shape("M40-62C58-62 74-52 78-38Q56-36 42-20Z", robe.trim) + line(
        "M47-56Q50-44 47-32M55-55Q59-46 56-37M63-51Q67-46 66-41", CREAM, 2.4
    )
    edge = "M38-61Q42-20 32 28"
    return (
        shape("M-38-62Q-42-20-32 28H32Q42-20 38-62Q0-68-38-62Z", tunic)
        + paired(roll, cord(edge, GOLD, 6), dots(edge, INK, 1.7, 5))
        + shape("M-12-42H12V-29Q12-19 0-14Q-12-19-12-29Z", PAPER)
        + mark(suit, 0, -30, 16)
    )


def collar(colour: str) -> str:
    return shape("M-12-68Q0-61 12-68L26-58Q18-42 0-42T-26-58Z", GOLD) + dots(
        "M-20-57Q0-38 20-57", colour, 3.4, 5.6
    )


def necklace() -> str:
    return paired(pearls("M0-53Q9-54 12-62", PAPER, 2.4, 3.8))


def ruff() -> str:
    return shape(
        "M-13-68Q0-60 13-68L27-61Q29-53 21-53Q20-46 11-49Q6-42 0-47Q-6-42-11-49Q-20-46-21-53"
        "Q-29-53-27-61Z",
        PAPER,
    ) + paired(line("M0-63V-47M6-64 11-49M11-65 21-53", INK, 0.7))


def materials(robe: Robe, name: str) -> str:
    """Define the robe's two fabrics, and the cut that ends a figure under the sash."""
    cut = element("rect", x=-130, y=-190, width=260, height=190, transform=f"rotate({_SASH_TILT})")
    return element(
        "defs",
        robe.mantle.pattern(f"{name}-mantle"),
        robe.tunic.pattern(f"{name}-tunic", 0.72),
        element("clipPath", cut, id=f"{name}-cut"),
    )


def dressed(name: str, costume: str) -> str:
    """The mantle with a costume over it."""
    hem = "M-122-8C-102-42-54-66 0-66S102-42 122-8"
    mantle = shape(f"{hem}V30H-122Z", f"url(#{name}-mantle)") + cord(hem, GOLD, 3)
    return group(mantle, costume, clip_path=f"url(#{name}-cut)")


def sash(robe: Robe, name: str) -> str:
    """The band where the two halves meet, with its rosette."""
    lozenges = "".join(f"M{x - 4} 0l4-3 4 3-4 3Z" for x in range(20, 118, 12))
    petals = shape(
        "M0-10Q4-6 0-2Q-4-6 0-10ZM10 0Q6 4 2 0Q6-4 10 0ZM7-7Q7-2 2-2Q2-7 7-7ZM7 7Q2 7 2 2Q7 2 7 7Z",
        robe.trim,
        stroke="none",
    )
    return at(
        0,
        0,
        shape("M-120-7H120V7H-120Z", GOLD),
        line("M-120 0H120", robe.trim, 9),
        paired(shape(lozenges, CREAM, stroke="none")),
        disc(0, 0, 12, GOLD),
        two_way(f"{name}-rosette", petals),
        turn=_SASH_TILT,
    )


# What the figures hold. Each object stands upright with its grip at the origin.


def hand(skin: str, sleeve: str) -> str:
    """A fist closed round the grip, on a forearm that rises from the sash."""
    return (
        shape("M-10-6C-28-2-38 14-39 29H-8Q-10 18-3 8Z", sleeve)
        + line("M-20 7Q-28 16-30 28M-14 13Q-18 20-19 28", GOLD, 1.6)
        + cord("M-16-3Q-15 8-7 12", PAPER, 4.5)
        + shape("M-11-4Q-7-10 0-9H5Q9-8 8-4Q10-2 8 1Q10 3 8 5Q8 10 3 10H-3Q-12 8-11-4Z", skin)
        + line("M8-4H-3M8 1H0M8 5H0", INK, 0.8)
    )


def _staff(height: float, colour: str = GOLD) -> str:
    return cord(f"M0 30V{-height:g}", colour, 4)


def _leaf(y: float) -> str:
    return at(0, y, shape("M0 0Q2-17 18-18Q17-2 0 0Z", TEAL), line("M1-1 12-12", CREAM, 0.8))


def _stem(height: float) -> str:
    return cord(f"M0 30V{-height:g}", TEAL, 2.2) + _leaf(-30) + flipped(_leaf(-45))


def sword() -> str:
    return (
        shape("M-6-14V-108L0-123 6-108V-14Z", STEEL)
        + shape("M0-15V-120L5.3-108V-15Z", NAVY, stroke="none", opacity=0.3)
        + cord("M0 16V-12", BURGUNDY, 4)
        + cord("M-16-19Q0-9 16-19", GOLD, 4)
        + beads([(-16, -19), (16, -19), (0, 18)], GOLD, 6)
        + beads([(0, -15)], RED, 5)
    )


def sceptre() -> str:
    return (
        _staff(84)
        + beads([(0, -30), (0, -55)], RED, 6)
        + shape("M0-78C-20-88-18-106 0-117C18-106 20-88 0-78Z", GOLD)
        + mark(Suit.HEARTS, 0, -96, 17)
        + cord("M-7-77H7", GOLD, 3)
        + beads([(0, -119)], PAPER, 4.5)
    )


def orb_staff() -> str:
    return (
        _staff(80)
        + dots("M0-18V-74", INK, 1.6, 6)
        + cord("M0-100V-120M-6-113H6", GOLD, 3.5)
        + disc(0, -90, 14, TEAL)
        + cord("M-13-90Q0-85 13-90M0-88V-103", GOLD, 3)
        + cord("M-6-74H6", GOLD, 3)
    )


def axe() -> str:
    return (
        shape("M0-98H-8L-16-93-8-88H0Z", STEEL)
        + shape("M0-99Q12-99 17-113C29-101 29-83 17-72Q12-87 0-87Z", STEEL)
        + line("M18-106Q25-93 18-79", NAVY, 0.8)
        + _staff(106, RED)
        + shape("M0-123 5-111 0-105-5-111Z", GOLD)
        + cord("M-3-100H3M-3-86H3M-2-50H2", GOLD, 3)
        + mark(Suit.DIAMONDS, 12, -93, 9)
    )


def rose() -> str:
    def whorl(radius: float, colour: str, start: int) -> str:
        petal = disc(0, -radius * 1.1, radius, colour)
        return "".join(at(0, 0, petal, turn=turn) for turn in range(start, 360, 72))

    heart = disc(0, 0, 4, GOLD)
    return _stem(76) + at(0, -88, whorl(9.5, RED, 0), whorl(5.2, PAPER, 36), heart)


def lily() -> str:
    return _stem(76) + at(
        0,
        -72,
        paired(line("M0-10Q4-28 11-35", BRONZE, 1), beads([(11, -35)], GOLD, 3)),
        shape("M0 0Q-14-22 0-42Q14-22 0 0Z", PAPER),
        paired(shape("M0 2C0-22 16-34 23-16C12-21 13-2 0 2Z", PAPER)),
        line("M0-12V-30", GOLD, 1.6),
        beads([(0, 2)], GOLD, 6),
    )


def looking_glass() -> str:
    rim = "M0-62C-22-62-22-106 0-106S22-62 0-62Z"
    return (
        _staff(60)
        + shape(rim, STEEL)
        + line("M-8-83 3-95M-6-76 8-91", PAPER, 2)
        + pearls(rim, GOLD, 4, 5.4)
        + shape("M0-120 5-113 0-106-5-113Z", RED)
        + beads([(0, -55), (0, -32)], RED, 5)
    )


def feather_fan() -> str:
    feather = (
        shape("M0 0C-14-28-8-46 0-50C8-46 14-28 0 0Z", TEAL)
        + disc(0, -35, 4.4, GOLD, stroke="none")
        + disc(0, -35, 2.2, NAVY, stroke="none")
    )
    spread = "".join(at(0, -54, feather, turn=turn) for turn in (-26, 26, -13, 13, 0))
    return spread + _staff(54) + shape("M-9-65Q0-70 9-65Q7-53 0-51Q-7-53-9-65Z", GOLD)


def pennant() -> str:
    return (
        shape("M2-98Q14-102 28-94L18-85 28-73Q14-80 2-76Z", RED)
        + mark(Suit.SPADES, 10.5, -88, 10, CREAM)
        + _staff(102)
        + shape("M0-124Q11-108 0-100Q-11-108 0-124Z", STEEL)
        + line("M0-118V-103", INK, 0.7)
    )


def arrow() -> str:
    return (
        paired(shape("M0-36 9-28V-10L0-18Z", RED), line("M2-28 8-23M2-23 8-18", CREAM, 0.8))
        + cord("M0 30V-98", GOLD, 2.6)
        + shape("M0-122 11-92 0-98-11-92Z", STEEL)
        + line("M0-118V-99", INK, 0.7)
        + cord("M-2-90H2M-2-85H2", RED, 2)
    )


def key() -> str:
    lobes = ((0, -107), (-10, -96), (10, -96), (0, -85))
    return (
        shape("M0-44H16V-38H10V-33H16V-27H0Z", GOLD)
        + _staff(82)
        + "".join(disc(x, y, 8.5, GOLD) + disc(x, y, 3.6, CREAM) for x, y in lobes)
        + beads([(0, -96)], RED, 6)
        + cord("M-5-72H5M-4-66H4", GOLD, 2.6)
    )


def laurel() -> str:
    leaves = (
        paired(at(0, y, _leaf(0), scale=size, turn=-8))
        for y, size in ((-36, 1), (-54, 1), (-71, 0.9), (-86, 0.75))
    )
    return (
        "".join(leaves)
        + cord("M0 30V-96", BRONZE, 1.8)
        + shape("M0-94Q-9-106 0-118Q9-106 0-94Z", TEAL)
        + beads([(0, -37), (0, -55), (0, -72)], RED, 4)
    )
