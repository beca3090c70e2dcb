"""The pages and the card pictures, for the server and for the static site."""

from pathlib import Path
from string import Template

from upcard.art import back_svg, suit_svg
from upcard.cards import Card, Suit

MENU = {
    "Play": ("table", "review", "history", "backup"),
    "Learn": ("chart", "odds", "drill", "trip"),
    "Analyse": ("compare", "simulate"),
}
PAGES = tuple(page for pages in MENU.values() for page in pages)
STATIC = Path(__file__).parent / "static"
_SOURCES = Path(__file__).parent / "pages"


def page_html(name: str) -> str:
    """Every address in it is relative, so that it works under any path."""

    def read(file: str) -> str:
        return (_SOURCES / f"{file}.html").read_text(encoding="utf-8")

    def link(page: str) -> str:
        address = "./" if page == "table" else f"{page}.html"
        current = " aria-current=page" if page == name else ""
        return f'<a href="{address}"{current}>{page.title()}</a>'

    links = "".join(
        f'<div role="group" aria-label="{group}">{"".join(map(link, pages))}</div>'
        for group, pages in MENU.items()
    )
    title = "Upcard" if name == "table" else f"{name.title()} · Upcard"
    return Template(read("frame")).substitute(page=name, title=title, links=links, main=read(name))


def picture_svg(name: str) -> str:
    """A card by its code, `back` or `icon`."""
    if name == "back":
        return back_svg()
    return suit_svg(Suit.HEARTS) if name == "icon" else Card.parse(name).image
