"""The card artwork: valid, self-contained, distinct and laid out like a real deck."""

import re
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import pytest

from upcard.art import back_svg, face_svg, suit_svg

SVG = "{http://www.w3.org/2000/svg}"
SUITS = range(4)
DECK = [(value, suit) for value in range(1, 14) for suit in SUITS]
COURTS = [(value, suit) for value, suit in DECK if value > 10]
CARDS = {f"{value}-{suit}": face_svg(value, suit) for value, suit in DECK} | {"back": back_svg()}
PICTURES = CARDS | {f"suit-{suit}": suit_svg(suit) for suit in SUITS}
DRAWING_TAGS = {"svg", "title", "defs", "pattern", "clipPath", "g", "use", "path", "rect", "circle"}


def parse(svg: str) -> Element:
    return ElementTree.fromstring(svg)


def ids(svg: str) -> list[str]:
    return [node.attrib["id"] for node in parse(svg).iter() if "id" in node.attrib]


def outline(suit: int) -> str:
    return next(parse(suit_svg(suit)).iter(f"{SVG}path")).attrib["d"]


def pips(value: int, suit: int) -> list[tuple[float, float, bool]]:
    """Each pip's offset from the centre and whether it is inverted; the index is left out."""
    found = []
    for node in parse(face_svg(value, suit)).findall(f"{SVG}g/{SVG}g"):
        if node[0].get("d") == outline(suit):
            transform = node.attrib["transform"]
            x, y = re.findall(r"-?[\d.]+", transform)[:2]
            found.append((float(x), float(y), "rotate(180)" in transform))
    return found


def repeated_upside_down(svg: str, part: str) -> bool:
    return any(
        use.attrib["href"].endswith(f"-{part}") and use.attrib["transform"] == "rotate(180)"
        for use in parse(svg).iter(f"{SVG}use")
    )


@pytest.mark.parametrize("name", PICTURES)
def test_picture_is_a_labelled_self_contained_drawing(name: str) -> None:
    svg = PICTURES[name]
    root = parse(svg)
    assert root.tag == f"{SVG}svg"
    assert root.get("role") == "img"
    assert root.findtext(f"{SVG}title")
    for node in root.iter():
        assert node.tag.removeprefix(SVG) in DRAWING_TAGS
        assert not [key for key in node.attrib if key in ("style", "class") or key.startswith("on")]
    references = re.findall(r'(?:href="|url\()([^")]*)', svg)
    assert set(references) <= {f"#{own}" for own in ids(svg)}


def test_cards_share_one_size_and_stay_small() -> None:
    for svg in CARDS.values():
        root = parse(svg)
        assert root.get("viewBox") == "0 0 250 350"
        assert (root.get("width"), root.get("height")) == ("100", "140")
        assert len(svg) < 13_000


def test_faces_differ_in_their_drawing_and_not_only_their_labels() -> None:
    drawings = {re.sub(r"<title>.*</title>|upcard-\w+", "", face_svg(*card)) for card in DECK}
    assert len(drawings) == 52


def test_ids_are_unique_across_the_deck() -> None:
    every = [own for svg in PICTURES.values() for own in ids(svg)]
    assert len(every) == len(set(every))


@pytest.mark.parametrize(
    ("value", "suit", "title"),
    [
        (1, 0, "Ace of hearts"),
        (10, 1, "Ten of clubs"),
        (11, 2, "Jack of diamonds"),
        (12, 3, "Queen of spades"),
        (13, 0, "King of hearts"),
    ],
)
def test_title_names_the_card(value: int, suit: int, title: str) -> None:
    assert parse(face_svg(value, suit)).findtext(f"{SVG}title") == title


@pytest.mark.parametrize("value", range(2, 11))
@pytest.mark.parametrize("suit", SUITS)
def test_number_cards_have_their_pips_with_the_lower_ones_inverted(value: int, suit: int) -> None:
    found = pips(value, suit)
    places = {(x, y) for x, y, _ in found}
    assert len(found) == len(places) == value
    assert all(inverted == (y > 0) for _, y, inverted in found)
    # The seven is the one traditional layout that differs upside down.
    assert (places == {(-x, -y) for x, y in places}) == (value != 7)


def test_every_face_has_an_index_in_both_corners() -> None:
    assert all(repeated_upside_down(face_svg(*card), "index") for card in DECK)


@pytest.mark.parametrize(("value", "suit"), COURTS)
def test_courts_are_two_headed(value: int, suit: int) -> None:
    assert repeated_upside_down(face_svg(value, suit), "figure")


@pytest.mark.parametrize(("value", "suit"), [(0, 0), (14, 0), (-1, 0), (1, 4), (1, -1)])
def test_unknown_cards_are_refused(value: int, suit: int) -> None:
    with pytest.raises(ValueError, match=r"face value|A suit is"):
        face_svg(value, suit)
