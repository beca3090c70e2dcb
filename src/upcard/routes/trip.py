"""What the trip page needs, besides the trip itself."""

from upcard.routes.requests import request
from upcard.simulator.progressions import PROGRESSIONS


@request("GET", "trip/progressions")
def progressions() -> dict[str, str]:
    """Their titles, by name."""
    return {progression.name: progression.title for progression in PROGRESSIONS}
