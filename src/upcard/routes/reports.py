"""The request of any use: its parameters from the question's parts, and its report as the reply."""

from collections.abc import Callable
from inspect import Parameter, Signature
from typing import Any, TypeVar

from upcard.files import ChartFile
from upcard.reading.players import PlayerText, player_from_text
from upcard.report import Report
from upcard.routes.app_state import AppState
from upcard.steps import Steps
from upcard.storage.store import Store
from upcard.table import Table
from upcard.uses.questions import Asked, Question, Use, ask, parts_of

Function = TypeVar("Function", bound=Callable[..., object])


def request_for(use: Use) -> Callable[..., Steps[Report]]:
    @with_parameters(use.Question)
    def request(app: AppState, **given: Any) -> Steps[Report]:
        asked: Asked[Any] = ask_request(use.Question, given, app.store)
        return asked.told_in(use.report((yield from use.answer(asked.question, app.store))))

    return request


def with_parameters(question: type, **more: type) -> Callable[[Function], Function]:
    """A request's parameters are read from its signature. They include a whole table and player."""
    parts = parts_of(question)
    kinds = {name: bytes if it.kind == list[ChartFile] else it.kind for name, it in parts.items()}
    wholes = {"table": Table, "player": PlayerText}
    kinds |= {name: kind for name, kind in wholes.items() if name in question.__annotations__}
    needed = {name: kinds[name] for name, part in parts.items() if part.is_needed}
    wanted = [
        Parameter(name, Parameter.KEYWORD_ONLY, annotation=kind | None, default=None)
        for name, kind in (kinds | more).items()
        if name not in needed
    ] + [
        Parameter(name, Parameter.KEYWORD_ONLY, annotation=kind)
        for name, kind in (needed | {"app": AppState}).items()
    ]

    def sign(function: Function) -> Function:
        function.__signature__ = Signature(wanted)  # type: ignore[attr-defined]
        return function

    return sign


def ask_request(question: type[Question], given: dict[str, Any], store: Store) -> Asked[Question]:
    if given.get("chart") is not None:
        given = given | {"chart": [ChartFile("", given["chart"])]}
    if given.get("player"):  # Its `count` may stand beside it.
        given = given | {"player": player_from_text(given.get("count"), given["player"])}
    else:
        given = given | {"player": None}
    return ask(question, given, store, opens_files=False)
