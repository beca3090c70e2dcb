"""The drill page. Each tab has a drill of its own."""

from dataclasses import dataclass

from upcard.cards import Card
from upcard.game.rules import Rules
from upcard.learning.drill_questions import Kind
from upcard.player.counting import USUAL_COUNT, CountingSystem
from upcard.reading.players import PlayerText, player_from_text
from upcard.reading.tables import read_table
from upcard.routes.app_state import AppState
from upcard.routes.requests import request
from upcard.steps import Steps
from upcard.table import Table
from upcard.text.advice import Feedback
from upcard.text.rules import table_title
from upcard.text.scene import Choice, Scene, buttons_of, scene_of
from upcard.uses.drill import Drill, drill_mistakes, start_drill, table_for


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


@request("GET", "drill/table")
def table(rules: Rules, kind: Kind) -> DrillTable:
    at, reason = table_for(Table(rules), kind)
    return DrillTable(str(at.rules), reason)


@request("GET", "drill/question")
def question(app: AppState, drill: str) -> dict[str, DrillPage | None]:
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
    return _page(app.drills.add(drill), drill)


@request("POST", "drill/mistakes")
def mistakes(app: AppState, everything: bool = False) -> Steps[DrillPage]:
    with app.session() as session:
        choices = session.choices
    drill = yield from drill_mistakes(app.store, choices.player_at, everything)
    return _page(app.drills.add(drill), drill)


@request("POST", "drill/answer")
def answer(app: AppState, drill: str, asked: int, text: str) -> MarkedDrillPage:
    with app.drills.answering(drill, lambda it: it.asked == asked) as found:
        feedback = found.answer(text)
        return MarkedDrillPage(**vars(_page(drill, found)), feedback=feedback)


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
