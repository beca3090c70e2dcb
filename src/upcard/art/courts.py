"""The twelve two-headed court figures."""

from dataclasses import dataclass

from upcard.art import costumes, heads
from upcard.art.costumes import Fabric, Robe, Weave
from upcard.art.drawing import (
    AUBURN,
    BRONZE,
    BROWN,
    BURGUNDY,
    CHESTNUT,
    CREAM,
    FAIR,
    GOLD,
    INK,
    NAVY,
    PAPER,
    RAVEN,
    RED,
    SILVER,
    TAN,
    TEAL,
    at,
    disc,
    element,
    flipped,
    group,
    line,
    shape,
    two_way,
)
from upcard.cards.suit import Suit

# Who the twelve figures are: each one's face, hair, headwear, robe and emblem.

JACK, QUEEN, KING = 11, 12, 13


@dataclass(frozen=True)
class Character:
    skin: str
    pose: heads.Pose
    hair: heads.Hair
    headwear: str
    robe: Robe
    holds: str
    beard: str = ""
    looks_left: bool = False


CAST = {
    (KING, Suit.HEARTS): Character(
        skin=FAIR,
        pose=heads.turned,
        hair=heads.scrolled(AUBURN),
        beard=heads.curled_beard(AUBURN),
        headwear=heads.arched_crown(Suit.HEARTS, RED),
        robe=Robe(Fabric(Weave.SPRIGS, RED, GOLD), Fabric(Weave.LATTICE, NAVY, GOLD), NAVY),
        holds=costumes.sceptre(),
        looks_left=True,
    ),
    (KING, Suit.CLUBS): Character(
        skin=BROWN,
        pose=heads.turned,
        hair=heads.scrolled(RAVEN),
        beard=heads.forked_beard(RAVEN),
        headwear=heads.leafy_crown(Suit.CLUBS, RED),
        robe=Robe(Fabric(Weave.SCALES, TEAL, GOLD), Fabric(Weave.CHEVRONS, RED, GOLD), NAVY),
        holds=costumes.orb_staff(),
    ),
    (KING, Suit.DIAMONDS): Character(
        skin=TAN,
        pose=heads.profile,
        hair=heads.swept(SILVER),
        beard=heads.pointed_beard(SILVER),
        headwear=heads.flared_crown(Suit.DIAMONDS, NAVY),
        robe=Robe(Fabric(Weave.LATTICE, GOLD, BURGUNDY), Fabric(Weave.STARS, NAVY, GOLD), RED),
        holds=costumes.axe(),
        looks_left=True,
    ),
    (KING, Suit.SPADES): Character(
        skin=FAIR,
        pose=heads.facing,
        hair=heads.scrolled(SILVER),
        beard=heads.long_beard(SILVER),
        headwear=heads.pointed_crown(Suit.SPADES, RED),
        robe=Robe(Fabric(Weave.STARS, NAVY, GOLD), Fabric(Weave.SCALES, RED, GOLD), RED),
        holds=costumes.sword(),
    ),
    (QUEEN, Suit.HEARTS): Character(
        skin=FAIR,
        pose=heads.turned,
        hair=heads.flowing(GOLD),
        headwear=heads.halo_tiara(Suit.HEARTS, RED),
        robe=Robe(Fabric(Weave.SCALES, RED, GOLD), Fabric(Weave.SPRIGS, CREAM, RED), NAVY),
        holds=costumes.rose(),
    ),
    (QUEEN, Suit.CLUBS): Character(
        skin=FAIR,
        pose=heads.facing,
        hair=heads.braided(AUBURN),
        headwear=heads.pearl_tiara(Suit.CLUBS, TEAL),
        robe=Robe(Fabric(Weave.SPRIGS, TEAL, CREAM), Fabric(Weave.LATTICE, NAVY, GOLD), RED),
        holds=costumes.feather_fan(),
    ),
    (QUEEN, Suit.DIAMONDS): Character(
        skin=BROWN,
        pose=heads.profile,
        hair=heads.netted(RAVEN),
        headwear=heads.petal_tiara(Suit.DIAMONDS, RED),
        robe=Robe(Fabric(Weave.STARS, GOLD, BURGUNDY), Fabric(Weave.LATTICE, RED, GOLD), TEAL),
        holds=costumes.looking_glass(),
    ),
    (QUEEN, Suit.SPADES): Character(
        skin=TAN,
        pose=heads.turned,
        hair=heads.veiled(RAVEN, RED),
        headwear=heads.ray_tiara(Suit.SPADES, RED),
        robe=Robe(Fabric(Weave.LATTICE, NAVY, GOLD), Fabric(Weave.SCALES, CREAM, NAVY), BURGUNDY),
        holds=costumes.lily(),
        looks_left=True,
    ),
    (JACK, Suit.HEARTS): Character(
        skin=TAN,
        pose=heads.turned,
        hair=heads.bobbed(CHESTNUT),
        beard=heads.slim_moustache(CHESTNUT),
        headwear=heads.beret(RED, PAPER),
        robe=Robe(Fabric(Weave.STRIPES, RED, GOLD), Fabric(Weave.SCALES, NAVY, CREAM), TEAL),
        holds=costumes.laurel(),
    ),
    (JACK, Suit.CLUBS): Character(
        skin=FAIR,
        pose=heads.profile,
        hair=heads.swept(AUBURN),
        headwear=heads.hunting_cap(TEAL, RED),
        robe=Robe(Fabric(Weave.CHEVRONS, TEAL, GOLD), Fabric(Weave.STARS, NAVY, GOLD), RED),
        holds=costumes.arrow(),
    ),
    (JACK, Suit.DIAMONDS): Character(
        skin=BROWN,
        pose=heads.turned,
        hair=heads.curly(RAVEN),
        headwear=heads.beret(NAVY, RED),
        robe=Robe(Fabric(Weave.STRIPES, GOLD, BURGUNDY), Fabric(Weave.CHEVRONS, RED, GOLD), NAVY),
        holds=costumes.key(),
        looks_left=True,
    ),
    (JACK, Suit.SPADES): Character(
        skin=FAIR,
        pose=heads.profile,
        hair=heads.cropped(GOLD),
        headwear=heads.helmet(NAVY, RED),
        robe=Robe(Fabric(Weave.CHEVRONS, NAVY, GOLD), Fabric(Weave.LATTICE, RED, GOLD), TEAL),
        holds=costumes.pennant(),
        looks_left=True,
    ),
}


# Layers a character into the upper half of a card, then repeats it upside down.

_COSTUMES = {JACK: costumes.doublet, QUEEN: costumes.gown, KING: costumes.royal_mantle}

# The frame steps round the two corner indices.
_FRAME = (
    "M-50-164H104Q114-164 114-154V34Q114 44 104 44H70Q60 44 60 54V154Q60 164 50 164"
    "H-104Q-114 164-114 154V-34Q-114-44-104-44H-70Q-60-44-60-54V-154Q-60-164-50-164Z"
)


def _framed(name: str, artwork: str) -> str:
    frame = f"{name}-frame"
    # One dashed circle, stroked as wide as the card, makes the whole sunburst.
    rays = disc(0, 0, 105, "none", stroke=PAPER, stroke_width=200, stroke_dasharray=9.163)
    return (
        element("clipPath", shape(_FRAME, "none"), id=frame)
        + shape(_FRAME, CREAM)
        + group(
            group(rays, stroke_linecap="butt", opacity=0.55), artwork, clip_path=f"url(#{frame})"
        )
        + line(_FRAME, BRONZE, 1.4)
    )


def _on_shoulders(character: Character, *parts: str) -> str:
    drawing = flipped(*parts) if character.looks_left else "".join(parts)
    return at(0, -100, drawing, scale=1.03)


def court(face_value: int, suit: Suit, name: str) -> str:
    """The artwork of a jack, queen or king. ``name`` prefixes every id in it."""
    character = CAST[face_value, suit]
    robe = character.robe
    costume = _COSTUMES[face_value](suit, robe, f"url(#{name}-tunic)")
    face = character.pose(character.skin, face_value == QUEEN)
    neckwear = {JACK: costumes.ruff(), QUEEN: costumes.necklace(), KING: costumes.collar(robe.trim)}
    sleeve = robe.trim if face_value == QUEEN else robe.tunic.ground
    figure = (
        costumes.dressed(name, costume),
        _on_shoulders(character, character.hair.behind, face),
        neckwear[face_value],
        _on_shoulders(character, character.beard, character.hair.front, character.headwear),
        at(80, -26, character.holds, costumes.hand(character.skin, sleeve), turn=1),
    )
    printed = group(
        two_way(f"{name}-figure", *figure), costumes.sash(robe, name), stroke=INK, stroke_width=1.1
    )
    return costumes.materials(robe, name) + _framed(name, printed)
