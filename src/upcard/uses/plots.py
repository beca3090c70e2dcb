"""Pictures: the edge by count, the paths that a bankroll can take, and tables side by side."""

import io
import threading
from math import isnan
from textwrap import fill, shorten
from typing import TYPE_CHECKING, Literal, NamedTuple

from upcard.errors import SimulationError
from upcard.simulator.comparison import Comparison
from upcard.simulator.figures import LIKELY, CountRow, Figures, figures_of
from upcard.simulator.result import Result
from upcard.simulator.settings import need
from upcard.text.rules import rules_name
from upcard.uses.compare import Bars, bars_of
from upcard.uses.simulate import bets_text, counts_text, goes_by, risk_text
from upcard.words import chips, listing, number, percent, quoted

if TYPE_CHECKING:
    import numpy as np
    from matplotlib.axes import Axes
    from numpy.typing import NDArray

FORMATS = ("svg", "png", "pdf")
PATHS, SHOWN, STEPS = 2000, 12, 200

_drawing = threading.Lock()  # Matplotlib's figures share their fonts.


class _Colours(NamedTuple):
    paper: str
    ink: str
    win: str
    loss: str
    mark: str
    grid: str


_LIGHT = _Colours("#ffffff", "#1c2420", "#0f5132", "#c0504d", "#b8892b", "#d9ddd9")
_DARK = _Colours("#14231e", "#f4efe2", "#6fcf97", "#eb8f8f", "#e3b85c", "#33493f")


def plot(
    result: Result,
    *,
    format: str = "svg",
    only: Literal["counts", "bankroll"] | None = None,
    dark: bool = False,
) -> bytes:
    """Both pictures, one above the other, or `only` one. Without a count there is only the fan."""
    check_plot(format)
    if not result.rounds:
        raise SimulationError("No round was played, so there is nothing to plot.")
    possible = panels_of(result)
    if only is not None and only not in possible:
        raise SimulationError(f"This run can plot {listing(possible, 'or')}, not {quoted(only)}.")
    from matplotlib.figure import Figure

    panels = [only] if only else possible
    figures, content = figures_of(result), io.BytesIO()
    colours = _DARK if dark else _LIGHT
    with _drawing:
        figure = Figure(figsize=(7.2, 3.8 * len(panels)), facecolor=colours.paper)
        figure.set_layout_engine("constrained", h_pad=0.12, w_pad=0.12)
        if not only:
            figure.suptitle(_title(result, figures), color=colours.ink, fontsize=10, wrap=True)
        for position, panel in enumerate(panels, 1):
            axes = figure.add_subplot(len(panels), 1, position, facecolor=colours.paper)
            if panel == "counts":
                _draw_counts(axes, figures.by_count, goes_by(result), colours)
            else:
                _draw_fan(axes, result, figures, colours)
            axes.spines[["top", "right"]].set_visible(False)
            axes.spines[["bottom", "left"]].set_color(colours.ink)
            axes.tick_params(colors=colours.ink, labelsize=9)
            axes.grid(axis="y", color=colours.grid, linewidth=0.6)
            axes.set_axisbelow(True)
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
            _draw_wins(figure.add_subplot(len(panels), 1, position), panel, _LIGHT)
        figure.savefig(content, format=format, dpi=150)
    return content.getvalue()


def _draw_wins(axes: "Axes", panel: Bars, colours: _Colours) -> None:
    bars = panel.bars
    drawn = axes.barh(
        range(len(bars)),
        [bar.value for bar in bars],
        color=[colours.win if bar.value > 0 else colours.loss for bar in bars],
        xerr=[LIKELY * bar.stderr for bar in bars],
        error_kw={"ecolor": colours.mark, "linewidth": 1.2},
    )
    axes.bar_label(drawn, [bar.text for bar in bars], padding=4, fontsize=9)
    axes.set_yticks(range(len(bars)), [fill(bar.label, 28) for bar in bars], fontsize=9)
    axes.invert_yaxis()
    axes.axvline(0, color=colours.ink, linewidth=0.8)
    axes.margins(x=0.15)
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_title(panel.title, loc="left", color=colours.ink, weight="bold")
    if any(bar.stderr for bar in bars):
        axes.set_xlabel(f"± {LIKELY} standard errors", color=colours.ink)


def panels_of(result: Result) -> list[str]:
    return ["counts", "bankroll"] if result.settings.count else ["bankroll"]


def check_plot(format: str) -> None:
    """Refuse a picture that cannot be drawn, before a long run rather than after it."""
    if format not in FORMATS:
        raise SimulationError(f"A plot is {listing(FORMATS, 'or')}, not {quoted(format)}.")
    need("matplotlib", "sim", "Plotting")


def _title(result: Result, figures: Figures) -> str:
    """Enough to tell one saved picture from another."""
    count = result.settings.count
    title = f"{rules_name(result.rules)}: {number(result.rounds)} rounds"
    title += "" if figures.sign_known else ", too few to tell the sign of the edge"
    bets = shorten(bets_text(result.settings.spread), 160, placeholder=" …")
    return f"{title}\n{count.title if count else 'No count'}; {bets}"


def _draw_counts(axes: "Axes", rows: list[CountRow], count: str, colours: _Colours) -> None:
    edges, places = [row.edge for row in rows], range(len(rows))
    axes.bar(
        places,
        edges,
        color=[colours.win if edge > 0 else colours.loss for edge in edges],
        yerr=[0 if isnan(row.stderr) else LIKELY * row.stderr for row in rows],
        error_kw={"ecolor": colours.mark, "linewidth": 1.2},
    )
    axes.axhline(0, color=colours.ink, linewidth=0.8)
    labels = [f"{counts_text(row.first, row.last)}\n{100 * row.frequency:.1f}" for row in rows]
    every = len(rows) // 18 + 1
    first = sum(row.last < 0 for row in rows) % every  # So that zero has its label.
    axes.set_xticks(places[first::every], labels[first::every])
    axes.yaxis.set_major_formatter(lambda edge, _: chips(100 * edge, signed=True) + "%")
    axes.set_title(f"Your edge by {count}", loc="left", color=colours.ink, weight="bold")
    axes.set_xlabel(f"{count.capitalize()}, and its per cent of the rounds", color=colours.ink)
    axes.set_ylabel(f"Of the first bet, ± {LIKELY} standard errors", color=colours.ink)


def _draw_fan(axes: "Axes", result: Result, figures: Figures, colours: _Colours) -> None:
    import numpy as np

    rounds, paths = bankroll_paths(result)
    hours = rounds / result.settings.table.pace
    for share, alpha in ((0.9, 0.14), (0.5, 0.24)):
        low, high = np.quantile(paths, [(1 - share) / 2, (1 + share) / 2], axis=0)
        label = f"{percent(share, 0)} of trips"
        axes.fill_between(
            hours, low, high, color=colours.win, alpha=alpha, linewidth=0, label=label
        )
    axes.plot(hours, paths[:SHOWN].T, color=colours.win, alpha=0.45, linewidth=0.6)
    axes.plot(hours, np.median(paths, axis=0), color=colours.mark, linewidth=2, label="median")
    if figures.trip_risk is not None and paths.min() <= 0:
        axes.axhline(
            0, color=colours.loss, linewidth=1.2, label=f"ruin: {risk_text(figures.trip_risk)}"
        )
    axes.set_xlim(0, hours[-1])
    axes.yaxis.set_major_formatter(lambda amount, _: chips(amount))
    what = "Your winnings" if result.settings.player.bankroll is None else "Your bankroll"
    axes.set_title(f"{what} over a trip", loc="left", color=colours.ink, weight="bold")
    axes.set_xlabel(
        f"Hours, at {chips(result.settings.table.pace)} rounds an hour", color=colours.ink
    )
    axes.set_ylabel("Chips", color=colours.ink)
    axes.legend(loc="upper left", frameon=False, fontsize=9, labelcolor=colours.ink)


def bankroll_paths(result: Result) -> "tuple[NDArray[np.int64], NDArray[np.float64]]":
    """Some rounds of a trip, and many trips' chips after each. A ruined bankroll stays at zero."""
    import numpy as np

    rounds = np.unique(
        np.linspace(0, result.settings.trip_rounds, STEPS + 1).round().astype(np.int64)
    )
    wins = np.array([float(win * result.settings.spread.base) for win in result.outcomes])
    chances = np.array(list(result.outcomes.values())) / result.rounds
    random = np.random.default_rng(result.seed)
    steps = [random.multinomial(length, chances, PATHS) @ wins for length in np.diff(rounds)]
    paths = np.cumsum([np.full(PATHS, result.settings.player.bankroll or 0.0), *steps], axis=0).T
    if result.settings.player.bankroll is not None:
        paths[np.minimum.accumulate(paths, axis=1) <= 0] = 0
    return rounds, paths
