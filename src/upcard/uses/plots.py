"""Pictures: the edge by count, the paths that a bankroll can take, and tables side by side."""

import io
import threading
from collections.abc import Callable
from math import isnan
from textwrap import fill, shorten
from typing import TYPE_CHECKING, Literal

from upcard.errors import SimulationError
from upcard.simulator.comparison import Comparison
from upcard.simulator.figures import LIKELY, by_count, figures_of
from upcard.simulator.result import Result
from upcard.simulator.settings import need
from upcard.text.betting import bets_text, counts_text, risk_text
from upcard.text.plots import DARK, LIGHT, Axis, Palette, Plot, Shape, round_numbers
from upcard.text.rules import rules_name
from upcard.uses.compare import Bars, bars_of
from upcard.uses.simulate import goes_by
from upcard.words import chips, listing, number, percent, quoted

if TYPE_CHECKING:
    import numpy as np
    from matplotlib.axes import Axes
    from numpy.typing import NDArray

FORMATS = ("svg", "png", "pdf")
PATHS, SHOWN, STEPS = 2000, 12, 200

_drawing = threading.Lock()  # Matplotlib's figures share their fonts.


def plot(
    result: Result,
    *,
    format: str = "svg",
    only: Literal["counts", "bankroll"] | None = None,
    dark: bool = False,
) -> bytes:
    """Both pictures, one above the other, or `only` one. Without a count there is only the fan."""
    check_plot(format)
    plots = [plot_of(result, panel) for panel in ([only] if only else panels_of(result))]
    from matplotlib.figure import Figure

    content, colours = io.BytesIO(), DARK if dark else LIGHT
    with _drawing:
        figure = Figure(figsize=(7.2, 3.8 * len(plots)), facecolor=colours["paper"])
        figure.set_layout_engine("constrained", h_pad=0.12, w_pad=0.12)
        if not only:
            figure.suptitle(_title(result), color=colours["ink"], fontsize=10, wrap=True)
        for position, each in enumerate(plots, 1):
            _draw(figure.add_subplot(len(plots), 1, position), each, colours)
        figure.savefig(content, format=format, dpi=150)
    return content.getvalue()


def plot_comparison(comparison: Comparison, *, format: str = "svg") -> bytes:
    """The chips won in an hour at each table, the best at the top."""
    check_plot(format)
    from matplotlib.figure import Figure

    panels, content = bars_of(comparison), io.BytesIO()
    with _drawing:
        height = (1.1 + 0.4 * len(comparison.tables)) * len(panels)
        figure = Figure(figsize=(7.2, height), layout="constrained")
        for position, panel in enumerate(panels, 1):
            _draw_wins(figure.add_subplot(len(panels), 1, position), panel, LIGHT)
        figure.savefig(content, format=format, dpi=150)
    return content.getvalue()


def _draw_wins(axes: "Axes", panel: Bars, colours: Palette) -> None:
    bars = panel.bars
    drawn = axes.barh(
        range(len(bars)),
        [bar.value for bar in bars],
        color=[colours["win"] if bar.value > 0 else colours["loss"] for bar in bars],
        xerr=[LIKELY * bar.stderr for bar in bars],
        error_kw={"ecolor": colours["mark"], "linewidth": 1.2},
    )
    axes.bar_label(drawn, [bar.text for bar in bars], padding=4, fontsize=9)
    axes.set_yticks(range(len(bars)), [fill(bar.label, 28) for bar in bars], fontsize=9)
    axes.invert_yaxis()
    axes.axvline(0, color=colours["ink"], linewidth=0.8)
    axes.margins(x=0.15)
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_title(panel.title, loc="left", color=colours["ink"], weight="bold")
    if any(bar.stderr for bar in bars):
        axes.set_xlabel(f"± {LIKELY} standard errors", color=colours["ink"])


def panels_of(result: Result) -> list[str]:
    return ["counts", "bankroll"] if result.settings.count else ["bankroll"]


def check_plot(format: str) -> None:
    """Refuse a picture that cannot be drawn, before a long run rather than after it."""
    if format not in FORMATS:
        raise SimulationError(f"A plot is {listing(FORMATS, 'or')}, not {quoted(format)}.")
    need("matplotlib", "sim", "Plotting")


def _title(result: Result) -> str:
    """Enough to tell one saved picture from another."""
    count = result.settings.count
    title = f"{rules_name(result.rules)}: {number(result.rounds)} rounds"
    title += (
        ""
        if figures_of(result, quick=True).sign_known
        else ", too few to tell the sign of the edge"
    )
    bets = shorten(bets_text(result.settings.spread), 160, placeholder=" …")
    return f"{title}\n{count.title if count else 'No count'}; {bets}"


def _draw(axes: "Axes", drawn: Plot, colours: Palette) -> None:
    ink = colours["ink"]
    for points, colour, width, opacity, name in drawn.shapes:
        draw = axes.plot if width else axes.fill
        xs, ys = zip(*points, strict=True)
        draw(xs, ys, color=colours[colour], linewidth=width, alpha=opacity, label=name)
    for side, axis in ((axes.xaxis, drawn.x), (axes.yaxis, drawn.y)):
        ticks = dict(axis.at_most(18))
        side.set_ticks(list(ticks), list(ticks.values()))
        side.set_label_text(axis.label, color=ink)
    axes.set(xlim=(drawn.x.low, drawn.x.high), ylim=(drawn.y.low, drawn.y.high))
    axes.set(facecolor=colours["paper"], axisbelow=True)
    axes.set_title(drawn.title, loc="left", color=ink, weight="bold")
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[["bottom", "left"]].set_color(ink)
    axes.tick_params(colors=ink, labelsize=9)
    axes.grid(axis="y", color=colours["grid"], linewidth=0.6)
    if any(shape.name for shape in drawn.shapes):
        axes.legend(loc="upper left", frameon=False, fontsize=9, labelcolor=ink)


def plot_of(result: Result, panel: str) -> Plot:
    if not result.rounds:
        raise SimulationError("No round was played, so there is nothing to plot.")
    if panel not in (possible := panels_of(result)):
        raise SimulationError(f"This run can plot {listing(possible, 'or')}, not {quoted(panel)}.")
    return _counts(result) if panel == "counts" else _fan(result)


def _counts(result: Result) -> Plot:
    rows, count = by_count(result), goes_by(result)
    first = -sum(row.last < 0 for row in rows)  # So that the count of zero is at zero.
    shapes, ticks = [], []
    for x, row in enumerate(rows, first):
        edge, reach = 100 * row.edge, 0 if isnan(row.stderr) else 100 * LIKELY * row.stderr
        corners = [(x - 0.4, 0), (x - 0.4, edge), (x + 0.4, edge), (x + 0.4, 0)]
        shapes.append(Shape(corners, "win" if edge > 0 else "loss"))
        shapes.append(Shape([(x, edge - reach), (x, edge + reach)], "mark", 1.2))
        ticks.append((x, f"{counts_text(row.first, row.last)}\n{100 * row.frequency:.1f}"))
    label = f"{count.capitalize()}, and its per cent of the rounds"
    across = Axis(label, first - 0.6, first + len(rows) - 0.4, ticks or [(0, "")])
    shapes.append(Shape([(across.low, 0), (across.high, 0)], "ink", 0.8))
    label = f"Of the first bet, ± {LIKELY} standard errors"
    upward = _around(shapes, label, lambda edge: chips(edge, signed=True) + "%")
    return Plot(f"Your edge by {count}", across, upward, shapes)


def _fan(result: Result) -> Plot:
    import numpy as np

    rounds, paths = bankroll_paths(result)
    pace = result.settings.table.pace
    hours = (rounds / pace).tolist()

    def along(path: "NDArray[np.float64]") -> list[tuple[float, float]]:
        return list(zip(hours, path.tolist(), strict=True))

    shapes = []
    for share, opacity in ((0.9, 0.14), (0.5, 0.24)):
        low, high = map(along, np.quantile(paths, [(1 - share) / 2, (1 + share) / 2], axis=0))
        shapes.append(Shape(low + high[::-1], "win", 0, opacity, f"{percent(share, 0)} of trips"))
    shapes += [Shape(along(path), "win", 0.6, 0.45) for path in paths[:SHOWN]]
    shapes.append(Shape(along(np.median(paths, axis=0)), "mark", 2, name="median"))
    if paths.min() <= 0 and (risk := figures_of(result).trip_risk) is not None:
        shapes.append(Shape([(0, 0), (hours[-1], 0)], "loss", 1.2, name=f"ruin: {risk_text(risk)}"))
    ticks = [(hour, chips(hour)) for hour in round_numbers(0, hours[-1])]
    across = Axis(f"Hours, at {chips(pace)} rounds an hour", 0, hours[-1], ticks)
    what = "Your winnings" if result.settings.player.bankroll is None else "Your bankroll"
    return Plot(f"{what} over a trip", across, _around(shapes, "Chips", chips), shapes)


def _around(shapes: list[Shape], label: str, words: Callable[[float], str]) -> Axis:
    """An upward axis with room for all of these."""
    heights = [y for shape in shapes for _, y in shape.points]
    room = (max(heights) - min(heights)) / 20 or 1
    low, high = min(heights) - room, max(heights) + room
    return Axis(label, low, high, [(tick, words(tick)) for tick in round_numbers(low, high)])


def bankroll_paths(result: Result) -> "tuple[NDArray[np.int64], NDArray[np.float64]]":
    """Some rounds of a trip, and many trips' chips after each. A ruined bankroll stays at zero."""
    import numpy as np

    rounds = np.unique(
        np.linspace(0, result.settings.trip_rounds, STEPS + 1).round().astype(np.int64)
    )
    # With the likeliest first, a draw soon has no rounds left to share out.
    outcomes = dict(sorted(result.outcomes.items(), key=lambda outcome: -outcome[1]))
    wins = np.array([float(win * result.settings.spread.base) for win in outcomes])
    chances = np.array(list(outcomes.values()), np.float64) / result.rounds
    random = np.random.default_rng(result.seed)
    steps = [random.multinomial(int(length), chances, PATHS) @ wins for length in np.diff(rounds)]
    paths = np.cumsum([np.full(PATHS, result.settings.player.bankroll or 0.0), *steps], axis=0).T
    if result.settings.player.bankroll is not None:
        paths[np.minimum.accumulate(paths, axis=1) <= 0] = 0
    return rounds, paths
