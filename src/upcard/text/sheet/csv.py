"""A chart as CSV."""

from upcard.player.chart import UPCARDS, Chart, check_chart, points_label


def to_csv(chart: Chart) -> str:
    """Every row under the header `hand,2,3,4,5,6,7,8,9,10,A`."""
    check_chart(chart)
    lines = [
        ("hand", *map(points_label, UPCARDS)),
        *((str(row), *chart.rows[row]) for row in chart.rows),
    ]
    return "".join(",".join(line) + "\n" for line in lines)
