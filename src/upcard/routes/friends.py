"""The button under Play. The shared table that it opens has a server of its own."""

from typing import NamedTuple

from upcard.errors import ServerError
from upcard.routes.app_state import AppState, Invitation
from upcard.routes.requests import request
from upcard.table import Table

NO_SERVER = "This copy of Upcard has no server, so it cannot seat friends."


class Friends(NamedTuple):
    why_not: str
    invitation: Invitation | None  # While the table is open.


@request("GET", "friends")
def look(app: AppState) -> Friends:
    return Friends("", app.hosting.invitation) if app.hosting else Friends(NO_SERVER, None)


@request("POST", "friends/open")
def open_table(app: AppState, table: Table | None = None, afresh: bool = False) -> Friends:
    """Without a `table` it is the one that friends last sat at."""
    if app.hosting is None:
        raise ServerError(NO_SERVER)
    app.hosting.open(lambda last: table or last, afresh=afresh)
    return look(app)


@request("POST", "friends/close")
def close_table(app: AppState) -> Friends:
    if app.hosting:
        app.hosting.close()
    return look(app)
