"""The drill page. Each tab has a drill of its own."""

import secrets
from dataclasses import dataclass

from upcard.cards import Card
from upcard.errors import IllegalActionError
from upcard.game.rules import Rules
from upcard.learning.drill_questions import Kind
from upcard.player.counting import CountingSystem
from upcard.reading.players import PlayerText, player_from_text
from upcard.reading.tables import read_table
from upcard.routes.app_state import AppState
from upcard.routes.requests import request
from upcard.steps import Steps
from upcard.text.advice import Feedback
from upcard.text.rules import table_title
from upcard.text.scene import Choice, Scene, buttons_of, scene_of
from upcard.uses.drill import USUAL_COUNT, Drill, drill_mistakes, start_drill, table_for

OPEN_DRILLS = 16


@dataclass
class DrillPage:
    drill: str
    asked: int  # Sent back, so that a repeated request does not answer the next question.
    score: str
    unsaved: str
    prompt: str
    scene: Scene | None
    buttons: list[Choice]
    cards: tuple[Card, ...]
    tray: tuple[int, int] | None
    opening: str
    table: str


@dataclass
class MarkedDrillPage(DrillPage):
    feedback: Feedback


@dataclass
class DrillTable:
    rules: str
    reason: str  # Why it is not the table that was asked for.


@request("GET", "drill/counting")
def counting_kinds() -> list[Kind]:
    return [kind for kind in Kind if kind.is_counting]


@request("GET", "drill/table")
def table(rules: Rules, kind: Kind) -> DrillTable:
    at, reason = table_for(rules, kind)
    return DrillTable(str(at), reason)


@request("GET", "drill/question")
def question(app: AppState, drill: str) -> dict[str, DrillPage | None]:
    """None if the drill has gone, as it does when Upcard is restarted."""
    with app.lock:
        found = app.drills.get(drill)
        return {"question": _page(drill, found) if found else None}


@request("POST", "drill/start")
def start(
    app: AppState,
    rules: str,
    kind: Kind,
    limits: str | None = None,
    count: str | None = None,
    player: PlayerText | None = None,
) -> Steps[DrillPage]:
    system = None if count is None else CountingSystem.parse(count)
    chosen = player_from_text(system.name if system else None, player, USUAL_COUNT.name)
    drill = yield from start_drill(
        app.store, read_table(rules, limits=limits or None), kind, chosen
    )
    return _opened(app, drill)


@request("POST", "drill/mistakes")
def mistakes(app: AppState, everything: bool = False) -> Steps[DrillPage]:
    with app.session() as session:
        choices = session.choices
    return _opened(app, (yield from drill_mistakes(app.store, choices.player_at, everything)))


def _opened(app: AppState, drill: Drill) -> DrillPage:
    name = secrets.token_hex(8)
    with app.lock:
        app.drills[name] = drill
        if len(app.drills) > OPEN_DRILLS:
            del app.drills[next(iter(app.drills))]
        return _page(name, drill)


@request("POST", "drill/answer")
def answer(app: AppState, drill: str, asked: int, text: str) -> MarkedDrillPage:
    with app.lock:
        found = app.drills.get(drill)
        if found is None or found.asked != asked:
            raise IllegalActionError("That question is no longer open.")
        del app.drills[drill]  # Marking may take a solve, which the table must not wait for.
    try:
        feedback = found.answer(text)
        return MarkedDrillPage(**vars(_page(drill, found)), feedback=feedback)
    finally:
        with app.lock:
            app.drills[drill] = found


def _page(name: str, drill: Drill) -> DrillPage:
    text, view, cards, tray = drill.prompt
    scene, buttons = (scene_of(view), buttons_of(view)) if view else (None, [])
    return DrillPage(
        name,
        drill.asked,
        drill.score,
        drill.unsaved,
        text,
        scene,
        buttons,
        cards,
        tray,
        drill.opening,
        table_title(drill.rules),
    )
