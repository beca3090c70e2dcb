"""A plot as plain data, and as SVG for a page. Only saving one as a file takes Matplotlib."""

from collections.abc import Iterator, Sequence
from html import escape
from math import ceil, floor, log10
from typing import Literal, NamedTuple

Colour = Literal["paper", "ink", "win", "loss", "mark", "grid"]
Palette = dict[Colour, str]
Tick = tuple[float, str]

LIGHT: Palette = {
    "paper": "#ffffff",
    "ink": "#1c2420",
    "win": "#0f5132",
    "loss": "#c0504d",
    "mark": "#b8892b",
    "grid": "#d9ddd9",
}
DARK: Palette = {
    "paper": "#14231e",
    "ink": "#f4efe2",
    "win": "#6fcf97",
    "loss": "#eb8f8f",
    "mark": "#e3b85c",
    "grid": "#33493f",
}


class Shape(NamedTuple):
    """A line through some points. One with no `width` is filled."""

    points: Sequence[tuple[float, float]]
    colour: Colour
    width: float = 0
    opacity: float = 1
    name: str = ""  # For the legend.


class Axis(NamedTuple):
    label: str
    low: float
    high: float
    ticks: Sequence[Tick]  # Their words may have two lines.

    def at_most(self, ticks: int) -> Sequence[Tick]:
        """Evenly spaced, and with that nearest to zero."""
        every = ceil(len(self.ticks) / ticks)
        zero = self.ticks.index(min(self.ticks, key=lambda tick: abs(tick[0])))
        return self.ticks[zero % every :: every]

    def share(self, value: float) -> float:
        return (value - self.low) / (self.high - self.low)


class Plot(NamedTuple):
    title: str
    x: Axis
    y: Axis
    shapes: Sequence[Shape]


def round_numbers(low: float, high: float, most: int = 7) -> list[float]:
    power = 10 ** floor(log10((high - low) / most))
    step = next(power * n for n in (1, 2, 5, 10, 20) if (high - low) / (power * n) < most)
    return [n * step for n in range(ceil(low / step), floor(high / step + 1e-9) + 1)]


# In pixels. The picture takes any width from the narrowest up, and its text keeps its size.
_HEIGHT, _NARROWEST, _LINE, _LETTER = 320, 280, 15, 7.6


def as_svg(plot: Plot, colours: Palette = DARK) -> str:
    named = [shape for shape in plot.shapes if shape.name]
    x_ticks = plot.x.at_most(8)
    lines = max(words.count("\n") for _, words in x_ticks) + 1
    top = 3.6 * _LINE + _LINE * ceil(len(named) / 2)
    bottom = _HEIGHT - (lines + 2) * _LINE
    left = (max(len(words) for _, words in plot.y.ticks) * _LETTER + 6) / _NARROWEST
    width = 0.97 - left

    def across(value: float) -> str:
        return f"{left + width * plot.x.share(value):.2%}"

    def down(value: float) -> float:
        return bottom - (bottom - top) * plot.y.share(value)

    def text(x: str | int, y: float, words: str, look: str = "") -> str:
        return f'<text x="{x}" y="{y:.1f}" {look}>{escape(words)}</text>'

    def painted(shape: Shape) -> str:
        colour = colours[shape.colour]
        line = f'fill="none" stroke="{colour}" stroke-width="{1.2 * shape.width:g}"'
        return f'opacity="{shape.opacity}" ' + (line if shape.width else f'fill="{colour}"')

    def parts() -> Iterator[str]:
        yield text(0, _LINE, plot.title, 'font-size="16" font-weight="bold"')
        yield text(0, 2.3 * _LINE, plot.y.label, 'opacity="0.75"')
        for place, shape in enumerate(named):
            x, y = place % 2 * _NARROWEST // 2, (3.4 + place // 2) * _LINE
            key = f"M{x} {y - 4}h16" if shape.width else f"M{x} {y - 9}h16v10h-16"
            yield f'<path d="{key}" {painted(shape)}/>' + text(x + 22, y, shape.name)
        for value, words in plot.y.ticks:
            y = down(value)
            yield f'<rect x="{left:.2%}" y="{y:.1f}" width="{width:.2%}" height="1" '
            yield f'fill="{colours["grid"]}"/>'
            yield text(f"{left:.2%}", y + 4, words, 'dx="-6" text-anchor="end"')
        for value, words in x_ticks:
            for line, part in enumerate(words.split("\n"), 1):
                look = f'text-anchor="middle" opacity="{1 if line == 1 else 0.75}"'
                yield text(across(value), bottom + line * _LINE + 2, part, look)
        yield text("50%", _HEIGHT - 5, plot.x.label, 'text-anchor="middle" opacity="0.75"')
        yield f'<svg x="{left:.2%}" width="{width:.2%}" height="{_HEIGHT}" '
        yield f'viewBox="0 0 1000 {_HEIGHT}" preserveAspectRatio="none">'
        for shape in plot.shapes:
            points = " ".join(
                f"{1000 * plot.x.share(x):.0f},{down(y):.1f}" for x, y in shape.points
            )
            yield f'<polyline points="{points}" {painted(shape)} '
            yield 'vector-effect="non-scaling-stroke"/>'
        yield "</svg>"

    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="100%" height="{_HEIGHT}" '
        f'font-family="system-ui, sans-serif" font-size="12" fill="{colours["ink"]}">'
        f"{''.join(parts())}</svg>"
    )
