"""The app's one page and the card pictures, for the server and for the static site."""

from pathlib import Path
from string import Template

from upcard.art import back_svg, suit_svg
from upcard.cards import Card, Suit

VIEWS = {
    "table": ("Play", "Table"),
    "friends": ("Play", "Friends"),
    "course": ("Learn", "Course"),
    "chart": ("Learn", "Chart"),
    "drill": ("Learn", "Drill"),
    "odds": ("Tools", "Odds"),
    "trip": ("Tools", "Trip"),
    "compare": ("Tools", "Compare"),
    "simulate": ("Tools", "Simulate"),
    "review": ("History", "Review"),
    "history": ("History", "Rounds"),
    "backup": ("History", "Backup"),
}
"""Each view's place and title. A place opens on its first, and the app on the first of all."""

STATIC = Path(__file__).parent / "static"
_SHARED_STYLES = ("base", "controls", "felt", "crowd", "props", "report")


def page_html() -> str:
    """The same at every view's address. Its addresses are relative, so it works under any path."""
    home = next(iter(VIEWS))
    addresses = {name: "./" if name == home else f"{name}.html" for name in VIEWS}
    places: dict[str, str] = {}
    for name, (place, _) in VIEWS.items():
        places.setdefault(place, f'<a href="{addresses[name]}">{place}</a>')
    views = (
        f'<a href="{addresses[name]}" data-view="{name}" data-place="{place}" hidden>{title}</a>'
        for name, (place, title) in VIEWS.items()
    )
    frame = Template(Path(__file__).with_name("frame.html").read_text(encoding="utf-8"))
    return frame.substitute(
        styles=style_links(*VIEWS), places="".join(places.values()), views="".join(views)
    )


def shared_page_html(refusal: str = "") -> str:
    """A shared table's page, for guests and the host. It has no way into the app."""
    frame = Template(Path(__file__).with_name("shared.html").read_text(encoding="utf-8"))
    script = '<script type="module" src="static/js/friends/page.js"></script>'
    return frame.substitute(
        styles=style_links("table", "friends"),
        script="" if refusal else script,
        refusal=f'<p class="panel refusal">{refusal}</p>' if refusal else "",
    )


def style_links(*views: str) -> str:
    """The styles that all share, and those of the views that have their own."""
    own = (f"views/{name}" for name in views if (STATIC / f"css/views/{name}.css").exists())
    names = (*_SHARED_STYLES, *own)
    return "\n  ".join(f'<link rel="stylesheet" href="static/css/{name}.css">' for name in names)


def picture_svg(name: str) -> str:
    """A card by its code, `back` or `icon`."""
    if name == "back":
        return back_svg()
    return suit_svg(Suit.HEARTS) if name == "icon" else Card.parse(name).image
