"""Charts as files: read as people keep them, and written as CSV or to print on one sheet."""

from upcard.player.chart import Chart
from upcard.reading.charts.reader import Reading, parse_chart, read_chart, read_charts
from upcard.text.sheet.csv import to_csv
from upcard.text.sheet.html import to_html
from upcard.text.sheet.svg import to_svg

__all__ = [
    "Chart",
    "Reading",
    "parse_chart",
    "read_chart",
    "read_charts",
    "to_csv",
    "to_html",
    "to_svg",
]
