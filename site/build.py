"""Build the static site into a folder. `scripts/site DIR` runs this."""

import argparse
import base64
import hashlib
import html
import json
import shutil
import sys
from pathlib import Path
from string import Template

from licences import section
from runtime import (
    BuildError,
    Files,
    Runtime,
    digest,
    pack,
    read_folder,
    without,
    write_folder,
)

import upcard
from upcard import Deck
from upcard.web.pages import STATIC, VIEWS, page_html, picture_svg

HERE = Path(__file__).parent
MARK = ".upcard-site"  # A folder with this file may be built over.
DESCRIPTION = "Blackjack that knows the exact odds. Play money only, offline, no accounts."
NIGHT = "#0b1512"
ICON_SIZES = (180, 192, 512)
NOT_IN_A_BROWSER = (
    *("*__pycache__*", "art/*", "classroom/*", "cli/*", "gym.py", "web/*"),
    *("room/shared_table.py", "room/evening.py", "room/guests.py", "routes/shared_*"),
    *("simulator/kernel.py", "simulator/threads.py", "simulator/cluster.py"),
)


def ingredients() -> tuple[Files, Files]:
    """Python's files, and Upcard's own."""
    runtime = Runtime()
    python = runtime.files
    licences = section("Upcard", _text("../LICENSE")).encode() + python.pop("licences.txt")
    sources = without(read_folder(Path(upcard.__file__).parent), NOT_IN_A_BROWSER)
    deck = Deck()
    cards = ("back", "icon", *(deck.draw().code for _ in range(len(deck))))
    own = {
        **_inside("static", read_folder(STATIC) | read_folder(HERE / "static")),
        **{f"cards/{name}.svg": picture_svg(name).encode() for name in cards},
        "upcard.pack": pack(runtime.compiled(_inside("upcard", sources))),
        "licences.txt": licences,
    }
    return python, own


def site_of(python: Files, own: Files) -> Files:
    # A folder's name holds a hash of its contents. Python's stays the same from one version of
    # Upcard to the next, so it is downloaded once.
    runtime_folder = f"python-{digest(python)}"
    recipe = {path.name: path.read_bytes() for path in (Path(__file__), *HERE.glob("*.html"))}
    recipe["page"] = page_html().encode()
    version = f"upcard-{digest(own | python | recipe)}"
    files = _inside(runtime_folder, python) | _inside(version, own)

    def sized(path: str) -> dict[str, object]:
        return {"path": path, "size": len(files[path])}

    first = (f"{runtime_folder}/python", f"{runtime_folder}/libraries", f"{version}/upcard")
    facts = {
        "version": version,
        "runtime": f"{runtime_folder}/",
        "first": [sized(f"{name}.pack") for name in first],
        "numpy": sized(f"{runtime_folder}/numpy.pack"),
    }
    page = _page(version, json.dumps(facts)).encode()
    names = ["index", *VIEWS]
    # The service worker's copy is not .html, which hosts redirect and rewrite.
    files[f"{version}/index.page"] = page
    kept = {
        "version": version,
        "pages": names,
        "hashes": {path: _integrity(content) for path, content in files.items()},
    }
    icons = {f"{size}.svg": _icon(size).encode() for size in ICON_SIZES}
    worker = _text("sw.js").replace('JSON.parse("$build")', json.dumps(kept))
    return {
        MARK: b"",
        ".nojekyll": b"",
        **files,
        **{f"{name}.html": page for name in names},
        **_inside("icons", Runtime().drawn(icons)),
        "manifest.json": _manifest().encode(),
        "sw.js": worker.encode(),
    }


def _page(version: str, facts: str) -> str:
    head = Template(_text("head.html")).substitute(
        description=DESCRIPTION, build=html.escape(facts)
    )
    page = page_html()
    for old, new in {
        "initial-scale=1": "initial-scale=1, viewport-fit=cover",
        "<title>": f"{head}<title>",
        "<main>": f"<main>\n{_text('status.html')}",
    }.items():
        if page.count(old) != 1:
            raise BuildError(f"The page must have {old} once.")
        page = page.replace(old, new)
    for folder in ("static/", "cards/"):
        page = page.replace(f'="{folder}', f'="{version}/{folder}')
    return page


def _manifest() -> str:
    icons = [
        {"src": f"icons/{size}.png", "sizes": f"{size}x{size}", "purpose": purpose}
        for size in ICON_SIZES
        for purpose in ("any", "maskable")
    ]
    manifest = {
        "name": "Upcard",
        "description": DESCRIPTION,
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": NIGHT,
        "theme_color": NIGHT,
        "icons": icons,
    }
    return json.dumps(manifest, indent=2)


def _icon(size: int) -> str:
    """An upcard beside the hole card, within the middle that no phone's mask cuts off."""

    def card(name: str, x: int, turn: int) -> str:
        picture = base64.b64encode(picture_svg(name).encode()).decode()
        return (
            f'<image href="data:image/svg+xml;base64,{picture}" x="{x}" y="24" width="37" '
            f'height="52" transform="rotate({turn} 50 76)"/>'
        )

    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" '
        f'width="{size}" height="{size}">'
        '<radialGradient id="felt" r="0.75"><stop stop-color="#187549"/>'
        '<stop offset="1" stop-color="#093823"/></radialGradient>'
        '<rect width="100" height="100" fill="url(#felt)"/>'
        f"{card('back', 27, -11)}{card('AS', 36, 9)}</svg>"
    )


def _inside(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": content for name, content in files.items()}


def _integrity(content: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"


def _text(name: str) -> str:
    return (HERE / name).read_text(encoding="utf-8")


def write_site(folder: Path) -> None:
    if folder.exists() and any(folder.iterdir()) and not (folder / MARK).exists():
        raise BuildError(f"{folder} holds other files. Name a new or empty folder.")
    files = site_of(*ingredients())
    for old in (*folder.glob("upcard-??????????/"), *folder.glob("python-??????????/")):
        shutil.rmtree(old)
    write_folder(folder, files)


def main() -> None:
    parser = argparse.ArgumentParser("scripts/site", description="Build Upcard as a static site.")
    parser.add_argument("DIR", type=Path, help="a new or empty folder, or an earlier build")
    folder = parser.parse_args().DIR
    try:
        write_site(folder)
    except (BuildError, OSError) as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    print(f"The site is in {folder}. To try it: python -m http.server --directory {folder}")


if __name__ == "__main__":
    main()
