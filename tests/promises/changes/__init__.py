"""Where today's code departs from a release on purpose. A recording itself is never edited.

Each module here has the `CHANGES` of one subject. By release, each place, as a failing test names
it, has its new value or `GONE`. A comment says why, and a break has its step in CHANGELOG.md.
"""

from importlib import import_module
from pkgutil import iter_modules
from typing import NamedTuple

GONE = object()


class Estimate(NamedTuple):
    """A figure that is now estimated, and so promised only to within so much."""

    value: float
    within: float


def changes_since(release):
    modules = [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)]
    return dict(item for module in modules for item in module.CHANGES.get(release, {}).items())
