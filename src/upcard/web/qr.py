"""The table's addresses as QR codes, for a phone's camera."""

import io

import segno
from rich.columns import Columns
from rich.console import Console, Group
from rich.text import Text

BORDER = 3  # The widest with which two codes stand side by side in 80 columns.


def show_codes(captions: dict[str, str]) -> None:
    """For each address. Only on a terminal, and one that can draw blocks."""
    console = Console(stderr=True)
    if console.is_terminal and not console.options.ascii_only:
        codes = [Group(_code(url), Text(caption)) for url, caption in captions.items()]
        console.print(Columns(codes))


def code_svg(url: str) -> str:
    drawn = io.BytesIO()
    segno.make_qr(url).save(drawn, kind="svg", light="white", border=3, omitsize=True)
    return drawn.getvalue().decode()


def _code(url: str) -> Text:
    drawn = io.StringIO()
    segno.make_qr(url).terminal(drawn, border=BORDER, compact=True)
    # The blocks are the light squares, so the colours are set for a terminal with a light theme.
    return Text(drawn.getvalue().removesuffix("\n"), "bright_white on black", no_wrap=True)
