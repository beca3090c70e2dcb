"""The court figures' faces, hair and headwear."""

from collections.abc import Callable
from dataclasses import dataclass

from upcard.art.drawing import (
    BLUSH,
    BRONZE,
    CHESTNUT,
    GOLD,
    INK,
    PAPER,
    RAVEN,
    RED,
    STEEL,
    TEAL,
    at,
    beads,
    cord,
    disc,
    dots,
    flipped,
    group,
    line,
    mark,
    paired,
    pearls,
    shape,
)
from upcard.cards.suit import Suit

# Faces in three poses. A head's origin is between its eyes, and it looks to the right.

# Takes the skin colour and whether the face is a lady's.
Pose = Callable[[str, bool], str]


def _eye(lashes: bool, gaze: float = 0) -> str:
    return (
        shape("M-5 .6Q0-4.6 5.5 0Q0 4-5 .6Z", PAPER, stroke_width=0.6)
        + disc(gaze, -0.2, 2.2, INK, stroke="none")
        + line("M-5 .6Q0-4.6 5.5 0" + ("l2.2-1.8" if lashes else ""), INK, 1.4)
    )


def _brow(lady: bool) -> str:
    return line("M-5-6.5Q1-10.5 7-6", INK, 0.9 if lady else 1.8)


def _cheek(x: float) -> str:
    return disc(x, 11, 4.6, BLUSH, stroke="none", opacity=0.35)


def _lips(lady: bool) -> str:
    if lady:
        lips = shape("M-6 0Q-2.5-4 0-2Q2.5-4 6 0Q0 7-6 0Z", RED, stroke="none")
        return lips + line("M-6-.2Q0 1.6 6-.2", INK, 0.6)
    return shape("M-4 1Q0 6 4 1Z", BLUSH, stroke="none") + line("M-6-.4Q0 2.4 6-.4", INK, 1.1)


def _neck(skin: str) -> str:
    shadow = shape("M-10 20H10V34Q0 40-10 30Z", BLUSH, stroke="none", opacity=0.25)
    return shape("M-10 18V36Q-11 43-22 46Q0 72 22 46Q11 43 10 36V18Z", skin) + shadow


def facing(skin: str, lady: bool) -> str:
    """A head that looks straight out of the card."""
    return group(
        _neck(skin),
        shape("M-21-22V3C-21 19-9 32 0 32S21 19 21 3V-22Z", skin),
        paired(_cheek(13), at(10, 0, _eye(lady), _brow(lady))),
        line("M-3.5 12Q0 15 3.5 12M3-3Q2 5 3.6 9", INK, 0.9),
        at(0, 21, _lips(lady)),
    )


def turned(skin: str, lady: bool) -> str:
    """A head in three-quarter view."""
    far_eye = group(_eye(lady, 1), _brow(lady), transform="translate(13.5) scale(.8 1)")
    return group(
        _neck(skin),
        shape("M-21-22V3C-20 20-5 32 4 32C12 32 21 18 21 3V-22Z", skin),
        _cheek(-9),
        at(-6, 0, flipped(_eye(lady, -1.2), _brow(lady))),
        far_eye,
        line("M9.5-6.5Q4-3 6 3L9.5 12Q6 15 2 13", INK, 0.9),
        at(4.5, 21, _lips(lady)),
    )


def profile(skin: str, lady: bool) -> str:
    """A head seen from the side."""
    outline = (
        "M-17-22H17Q21-11 19.5-3L26.5 10Q27 13 20.5 14L22 18.5 20 20.5 21 23 18.5 25.5"
        "C20 33 13 34 7 31.5C-4 28-17 20-17 4Z"
    )
    return group(
        _neck(skin),
        shape(outline, skin),
        _cheek(6),
        shape("M14 20 21.5 17.5 19.5 20.5 20.5 23.5Z", RED if lady else BLUSH, stroke="none"),
        line("M13.5 19.8 20 20.5M17 12q1-2 3-1", INK, 0.9),
        at(10.5, 0, flipped(_eye(lady, -2), _brow(lady)), scale=0.92),
    )


# Hair and beards, in the coordinates of a head.


@dataclass(frozen=True)
class Hair:
    """The part of a hairstyle hidden by the face, and the part that falls over it."""

    behind: str
    front: str


def _strands(course: str, colour: str) -> str:
    return line(course, GOLD if colour in (RAVEN, CHESTNUT) else INK, 0.7, opacity=0.75)


def _curl(x: float, y: float, colour: str, radius: float = 7) -> str:
    spiral = _strands(f"M{x - 5:g} {y + 2:g}c0-7 9-7 9-2c0 4-6 4-5 0", colour)
    return disc(x, y, radius, colour) + spiral


def scrolled(colour: str) -> Hair:
    """Shoulder-length, rolled at the ends."""
    side = shape("M0-22H24C32-8 28 6 34 24L22 34H0Z", colour)
    strands = _strands("M23-16C28-4 24 8 30 22M22 2Q22 14 26 24", colour)
    return Hair(paired(side, strands, _curl(30, 28, colour, 8)), "")


def curly(colour: str) -> Hair:
    """A mass of tight curls."""
    sides = ((20, 21), (27, 13), (27, 1), (24, -11))
    fringe = "".join(_curl(x, -17, colour, 6) for x in (-17, 17, -6, 6))
    return Hair(paired(*(_curl(x, y, colour) for x, y in sides)), fringe)


def bobbed(colour: str) -> Hair:
    """A page's cut with a fringe swept to one side."""
    side = shape("M0-22H23C31-8 34 10 31 22Q27 31 14 28H0Z", colour)
    strands = _strands("M24-10Q31 10 27 22M23 4Q26 18 21 25", colour)
    fringe = shape("M-23-22H23L22-6Q15-10 12-17Q-4-8-18-11L-22 4Z", colour)
    return Hair(paired(side, strands), fringe + _strands("M5-19Q-6-13-18-15", colour))


def swept(colour: str) -> Hair:
    """For a profile: combed back into a row of curls at the nape."""
    mass = shape("M17-22Q12-12 1-12C-3-2 1 12-4 24L-30 27C-27 12-32-6-22-22Z", colour)
    strands = _strands(
        "M-5-15C-10-2-4 10-10 22M-12-16C-17-2-11 10-17 22M-19-16C-25-2-19 10-24 22", colour
    )
    return Hair("", mass + strands + "".join(_curl(x, 26, colour) for x in (-29, -18, -7)))


def cropped(colour: str) -> Hair:
    """For a profile: cut at the jaw and flicked out behind."""
    mass = shape("M19-20Q14-10 3-11C0-2 3 8 0 15C-8 28-28 30-37 17C-24 16-31-6-22-22Z", colour)
    strands = "M-3-13C-8 0 0 14-14 22M-10-14C-15 0-8 16-23 22M-18-14C-22 0-16 16-30 19"
    return Hair("", mass + _strands(strands, colour))


def _parting(colour: str) -> str:
    return paired(
        shape("M0-27C14-29 27-20 25 7C19 0 19-11 9-13Q2-15 0-19Z", colour),
        _strands("M4-20C14-19 21-13 23-2", colour),
    )


def _earring(x: float) -> str:
    return at(
        x, 12, shape("M0 0Q5 8 0 10Q-5 8 0 0Z", PAPER, stroke_width=0.8), disc(0, 0, 1.8, GOLD)
    )


def flowing(colour: str) -> Hair:
    """Long waves that lie over the shoulders."""
    side = shape(
        "M0-27C26-28 31-12 31 2C31 14 41 20 39 34C37 44 44 48 38 58Q20 60 16 44H0Z", colour
    )
    strands = _strands(
        "M27 2C27 16 36 22 34 34S39 48 35 55M23 14C25 24 30 26 28 36S32 48 29 54", colour
    )
    return Hair(paired(side, strands), _parting(colour) + paired(_earring(21)))


def braided(colour: str) -> Hair:
    """Two long plaits."""
    course = ((29, 56), (29, 47), (28, 38), (27, 29), (26, 20), (25, 11))
    links = (
        shape(f"M{x} {y + 7}c-10-5-7-14-3-14l3 4 3-4c4 0 7 9-3 14v-10", colour) for x, y in course
    )
    tassel = shape("M29 60Q21 70 29 78Q37 70 29 60Z", colour) + beads([(29, 63)], RED, 4)
    plait = tassel + "".join(links)
    return Hair("", paired(plait) + _parting(colour))


def veiled(colour: str, veil: str) -> Hair:
    """Parted, under a veil with an embroidered hem."""
    cloth = shape("M0-28H24C36-10 36 20 48 46Q34 56 18 44H0Z", veil)
    hem = line("M26-16C32 2 32 24 42 45", GOLD, 2.2)
    tress = shape("M0-10H25Q31 18 22 34H0Z", colour)
    return Hair(paired(cloth, hem, tress), _parting(colour) + paired(_earring(21)))


def netted(colour: str) -> Hair:
    """For a profile: gathered into a jewelled net."""
    net = at(
        -26,
        9,
        disc(0, 0, 16, RED),
        line("M-15-4 4 15M-11-11 11 11M-4-15 15 4M15-4-4 15M11-11-11 11M4-15-15 4", GOLD, 1),
    )
    mass = shape("M18-24Q17-12 4-10C0 0-2 12-14 18C-28 10-32-14-18-26Z", colour)
    strands = _strands("M10-17C-4-16-2 4-14 13M-3-18C-12-12-10 0-18 8M-13-18Q-21-8-21 2", colour)
    return Hair(net, mass + strands + pearls("M-27-8Q-25 11-13 19", PAPER, 3, 4.6) + _earring(-3))


def _moustache(colour: str) -> str:
    return paired(shape("M0 15C6 12 10 19 18 14C17 23 6 23 0 18.5Z", colour, stroke_width=1))


def _beard(hem: str, strands: str, colour: str, shift: float) -> str:
    # The upper edge runs from the right ear, under the lip, to the left ear.
    cheeks = f"M22 2Q19 16 {shift + 9:g} 19Q{shift:g} 33 {shift - 9:g} 19Q-19 16-22 2"
    return shape(cheeks + hem, colour) + at(
        shift, 0, paired(_strands(strands, colour)), _moustache(colour)
    )


def long_beard(colour: str) -> str:
    """For a facing head."""
    strands = "M18 23Q17 42 5 55M12 27Q12 42 3 52M6 30Q6 40 0 50"
    return _beard("C-27 30-16 52 0 64C16 52 27 30 22 2Z", strands, colour, 0)


def forked_beard(colour: str) -> str:
    """For a turned head."""
    hem = "C-26 28-12 38-9 56Q2 52 4 43Q6 52 17 56C17 38 26 28 22 2Z"
    return _beard(hem, "M13 26Q9 38 10 49M6 30Q4 38 6 45", colour, 4)


def curled_beard(colour: str) -> str:
    """For a turned head."""
    curls = ((-15, 28), (19, 28), (-8, 36), (14, 36), (3, 40))
    base = _beard("C-26 30-10 40 3 40S26 30 22 2Z", "M0 29V33", colour, 4)
    return base + "".join(_curl(x, y, colour, 6.3) for x, y in curls)


def pointed_beard(colour: str) -> str:
    """For a profile."""
    return (
        shape("M-2 0Q2 18 12 22Q15 27 20 25C25 33 24 44 30 52C8 52-8 38-7 14Z", colour)
        + _strands("M-2 18Q2 40 20 48M5 25Q9 38 21 44M14 29Q16 37 21 40", colour)
        + shape("M21 14C13 13 12 20 3 17C6 26 17 23 23 18.5Z", colour, stroke_width=1)
    )


def slim_moustache(colour: str) -> str:
    """For a turned head, with a tuft on the chin."""
    whisker = shape("M0 16Q6 14 9 17Q12 18 14 14Q13 22 0 18Z", colour, stroke_width=0.6)
    return at(4.5, 0, paired(whisker), shape("M-3 27H3L0 36Z", colour, stroke_width=0.6))


# Crowns for the kings, tiaras for the queens and caps for the jacks, in head coordinates.


def _circlet(jewel: str) -> str:
    return (
        shape("M-26-25Q0-30 26-25L25-15Q0-20-25-15Z", GOLD)
        + paired(beads([(19, -21)], jewel, 3), beads([(10, -22)], PAPER, 2))
        + shape("M0-27 4.5-22.5 0-18-4.5-22.5Z", jewel, stroke_width=0.9)
    )


def pointed_crown(suit: Suit, velvet: str) -> str:
    return (
        shape("M-27-26C-30-54 30-54 27-26Z", velvet)
        + shape("M-25-24-34-48-21-36-17-52-9-37 0-55 9-37 17-52 21-36 34-48 25-24Z", GOLD)
        + paired(beads([(34, -49), (17, -53)], PAPER, 4))
        + mark(suit, 0, -36, 11)
        + _circlet(velvet)
    )


def arched_crown(suit: Suit, velvet: str) -> str:
    arch = "M23-26C40-46 16-54 0-45"
    return (
        paired(shape(f"{arch}V-24Z", velvet), cord(arch, GOLD, 4.5), dots(arch, INK, 1.5, 4.5))
        + shape("M-7-26-4-47H4L7-26Z", GOLD)
        + disc(0, -51, 4.5, GOLD)
        + mark(suit, 0, -35, 9)
        + _circlet(velvet)
    )


def flared_crown(suit: Suit, velvet: str) -> str:
    return (
        shape("M-26-26-26-47Q0-57 26-47V-26Z", velvet)
        + shape("M-25-24-35-50Q-17-31-12-44Q-5-44 0-57Q5-44 12-44Q17-31 35-50L25-24Z", GOLD)
        + paired(beads([(35, -50)], velvet, 4), line("M13-32Q21-30 26-36", BRONZE, 1.4))
        + mark(suit, 0, -38, 15)
        + _circlet(velvet)
    )


def leafy_crown(suit: Suit, velvet: str) -> str:
    leaf = shape("M-6 2-3-11C-13-8-12-22-4-18C-9-30 9-30 4-18C12-22 13-8 3-11L6 2Z", GOLD)
    return (
        shape("M-26-26C-28-52 28-52 26-26Z", velvet)
        + paired(at(20, -25, leaf, disc(0, -15, 1.8, velvet, stroke="none"), turn=18, scale=0.9))
        + at(0, -27, leaf, mark(suit, 0, -15, 7), scale=1.08)
        + _circlet(velvet)
    )


def _fillet() -> str:
    return cord("M-22-20Q0-31 22-20", GOLD, 4.5) + dots("M-22-20Q0-31 22-20", INK, 1.5, 4.55)


def petal_tiara(suit: Suit, jewel: str) -> str:
    petal = shape("M0-54Q13-38 0-20Q-13-38 0-54Z", GOLD)
    outer = shape("M0-58Q10-46 0-32Q-10-46 0-58Z", GOLD) + beads([(0, -46)], jewel, 3)
    fans = (at(0, 10, outer, turn=turn, scale=scale) for turn, scale in ((34, 0.98), (17, 1.03)))
    return paired(*fans) + petal + mark(suit, 0, -38, 9) + _fillet()


def pearl_tiara(suit: Suit, jewel: str) -> str:
    outline = "M-21-21-29-40Q-17-31-14-47Q-5-36 0-52Q5-36 14-47Q17-31 29-40L21-21Q0-30-21-21Z"
    return (
        shape(outline, GOLD)
        + paired(beads([(29, -42), (14, -49)], PAPER, 4), beads([(14, -32)], jewel, 2.6))
        + beads([(0, -53)], PAPER, 4.5)
        + mark(suit, 0, -35, 10)
        + _fillet()
    )


def ray_tiara(suit: Suit, jewel: str) -> str:
    rays = shape("M19-21 33-39 13-25 22-48 7-26 11-49 0-27Z", GOLD)
    return (
        paired(rays, beads([(33, -39), (22, -48)], jewel, 3))
        + shape("M0-57 10-38 0-22-10-38Z", GOLD)
        + mark(suit, 0, -39, 11)
        + _fillet()
    )


def halo_tiara(suit: Suit, velvet: str) -> str:
    rim = "M-26-20C-34-38-12-44 0-53C12-44 34-38 26-20"
    return (
        shape(f"{rim}Q0-30-26-20Z", velvet)
        + paired(line("M10-27 14-39M17-24 23-32", GOLD, 1.4))
        + pearls(rim, GOLD, 3.2, 4.9)
        + mark(suit, 0, -37, 13, GOLD)
        + _fillet()
    )


def _plume(colour: str) -> str:
    return shape(
        "M0 0C-2-22-26-30-48-16Q-40-16-38-12Q-30-15-26-8Q-18-11-15-4Q-6-7 0 0Z", colour
    ) + line("M0 0C-8-16-24-22-42-17M-12-13l-1-5M-20-17l-3-4M-19-16l-5 3M-28-18l-6 3", INK, 0.7)


def beret(cloth: str, plume: str) -> str:
    return (
        at(4, -30, _plume(plume), turn=4, scale=0.95)
        + shape("M-23-19C-40-24-32-38-4-41C26-45 46-30 23-19Z", cloth)
        + line(
            "M-14-24Q-20-30-18-34M-3-26Q-5-33-2-37M9-26Q13-32 12-38M18-24Q27-28 26-34", GOLD, 1.4
        )
        + cord("M-22-19Q0-25 22-19", GOLD, 4.5)
        + beads([(-13, -21)], TEAL, 6)
    )


def hunting_cap(cloth: str, plume: str) -> str:
    return (
        shape("M-24-20C-22-40-8-50 2-48Q18-40 24-20Z", cloth)
        + at(-4, -26, _plume(plume), turn=12, scale=0.9)
        + shape("M-30-13-28-34Q0-31 36-17Q0-17-30-13Z", GOLD)
        + dots("M-24-28Q-4-26 16-21", INK, 1.6, 4.5)
        + beads([(-18, -21)], RED, 4.5)
    )


def helmet(band: str, plume: str) -> str:
    return (
        at(-4, -36, _plume(plume), turn=-6, scale=0.85)
        + shape("M-25-16C-27-40-8-42 1-54C8-42 26-40 24-16Z", STEEL)
        + cord("M1-52Q6-38 5-24", GOLD, 2.5)
        + beads([(1, -54)], GOLD, 4)
        + line("M-8-39Q-17-35-19-28", PAPER, 2)
        + shape("M-25-24Q0-27 24-24V-16H-25Z", band)
        + dots("M-20-21.5H22", GOLD, 2.2, 5.5)
        + shape("M-33 2Q-31-10-25-18H24L33-13Q10-15-4-12Q-12 2-33 2Z", STEEL)
    )
