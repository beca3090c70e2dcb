"""Filling in a use's question from what a command, a request or a program gave.

A question is a frozen dataclass. It takes a whole `table` and a whole `player`, and names the parts
of them that are offered one by one. Each of its other fields says what it is for:

    table: Annotated[Table, Parts("rules", "limits")] = Table()
    hours: Annotated[float, Part("How long you play.", read=read_hours)] = 1

The parts become the command's options and the request's parameters.
"""

import warnings
from collections.abc import Callable, Mapping
from dataclasses import MISSING, fields, replace
from importlib import import_module
from os import PathLike
from pkgutil import iter_modules
from typing import Any, Generic, NamedTuple, Protocol, TypeVar, cast, get_args

from upcard.files import ChartFile
from upcard.game.rules import Rules
from upcard.player.chart import Chart
from upcard.player.indices import IndexList
from upcard.player.player import Player
from upcard.reading.players import changed_player
from upcard.reading.spreads import spread_warning
from upcard.reading.tables import changed_table
from upcard.report import Report, Section
from upcard.steps import Steps, finish
from upcard.storage.folder import data_folder
from upcard.storage.store import Store
from upcard.table import Table
from upcard.text.rules_read import notes_on, reading_of
from upcard.uses.parts import SHARED, Part, Parts

Question = TypeVar("Question")


class Use(Protocol):
    """A module of this package. It may also have `plot(answer, format=...)`, which gives bytes."""

    @property
    def Question(self) -> type: ...  # noqa: N802

    def answer(self, question: Any, store: Store) -> Steps[Any]: ...

    def report(self, answer: Any) -> Report: ...


def use_named(name: str) -> Use | None:
    """The use behind a command or a route such as `side-bet`, if it has a question."""
    package, name = import_module("upcard.uses"), name.replace("-", "_")
    if name not in (module.name for module in iter_modules(package.__path__)):
        return None
    module = import_module(f"{package.__name__}.{name}")
    return cast(Use, module) if hasattr(module, "answer") else None


def parts_of(question: type) -> dict[str, Part]:
    """All that may be given, each with its `kind`."""
    parts: dict[str, Part] = {}
    for field in fields(question):
        kind, about = get_args(field.type)
        if isinstance(about, Parts):
            parts |= {name: _with_kind(SHARED[name], str) for name in about.names}
        else:
            plain = field.default if isinstance(field.default, int | str) else None
            about = replace(
                about, is_needed=field.default is MISSING, default=about.default or plain
            )
            parts[field.name] = _with_kind(about, str if about.read else kind)
    return parts


def _with_kind(part: Part, kind: object) -> Part:
    return replace(part, kind=part.kind or kind)


class Asked(NamedTuple, Generic[Question]):
    """A question, and what its asker should hear of how it was read."""

    question: Question
    readings: list[Section]
    warnings: list[str]
    passed_over: list[str]  # Of typed rules. It is in the `readings` too.

    def told_in(self, report: Report) -> Report:
        return replace(
            report,
            readings=[*self.readings, *report.readings],
            warnings=list(dict.fromkeys([*self.warnings, *report.warnings])),
        )


def ask(
    question: type[Question], given: Mapping[str, Any], store: Store, *, opens_files: bool = True
) -> Asked[Question]:
    """Fill in a question. What is None or left out stays as in the given `table` and `player`.

    Everything may be text, as people type it. Without `opens_files`, no text names a file.
    """
    offered = {field.name: get_args(field.type)[1] for field in fields(cast(type, question))}
    said = {name: value for name, value in given.items() if value is not None}
    values: dict[str, Any] = {
        name: part.read(said[name]) if part.read else said[name]
        for name, part in offered.items()
        if isinstance(part, Part) and name in said
    }

    def parts(whole: str) -> dict[str, Any]:
        return {name: said[name] for name in offered[whole].names if name in said}

    reader = _Reader(store)
    if "table" in offered:
        takes_limits = "limits" in offered["table"].names
        values["table"] = reader.table(said.get("table", Table()), parts("table"), takes_limits)
    if "player" in offered:
        rules = (values.get("tables") or [values["table"]])[0].rules
        before = said.get("player", Player())
        values["player"] = reader.player(before, parts("player"), rules, opens_files)
    if "tables" in values and isinstance(files := said.get("chart"), list):
        from upcard.uses.own_files import chart_at  # It loads the solver.

        values["tables"] = [it._replace(chart=chart_at(files, it.rules)) for it in values["tables"]]
    return Asked(question(**values), reader.readings, reader.warnings, reader.passed_over)


def answer_now(
    use: Use, given: Mapping[str, Any], progress: Callable[[float], None] | None = None
) -> Any:
    question: Any
    question, store = ask_now(use.Question, given, depth=2)
    return finish(use.answer(question, store), progress)


def ask_now(
    question: type[Question], given: Mapping[str, Any], depth: int = 1
) -> tuple[Question, Store]:
    """For a program, which writes no file and gets Python's warnings, `depth` calls up."""
    store = Store(data_folder(), saves=False)
    asked = ask(question, given, store)
    for warning in asked.warnings:
        warnings.warn(warning, stacklevel=depth + 2)
    return asked.question, store


class _Reader:
    """Reads a table and a player, and keeps what there is to say of it."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.readings: list[Section] = []
        self.warnings: list[str] = []
        self.passed_over: list[str] = []

    def table(self, before: Table, parts: dict[str, Any], takes_limits: bool) -> Table:
        table = changed_table(before, **parts)
        if isinstance(typed := parts.get("rules"), str) and (
            lines := reading_of(typed, takes_limits)
        ):
            self.readings.append(Section("", lines=lines))
            self.passed_over += notes_on(typed, takes_limits)
        return table

    def player(
        self, before: Player, parts: dict[str, Any], rules: Rules, opens_files: bool
    ) -> Player:
        def read_list(path: str | PathLike[str], player: Player) -> IndexList:
            return self._index_list(path, player, rules)

        if isinstance(files := parts.get("chart"), list):
            parts["chart"] = self._chart(files, rules)
        player = changed_player(before, read_list=read_list if opens_files else None, **parts)
        if "spread" in parts and (doubt := spread_warning(player.spread or "")):
            self.warnings.append(doubt)
        return player

    def _chart(self, files: list[ChartFile], rules: Rules) -> Chart:
        from upcard.uses.own_files import own_chart  # It loads the solver.

        own = own_chart(files, rules)
        self.readings.append(Section("How your chart was read", lines=own.reading))
        self.warnings += own.warnings
        return own.chart

    def _index_list(self, path: str | PathLike[str], player: Player, rules: Rules) -> IndexList:
        from upcard.uses.own_files import own_indices

        own = finish(own_indices(path, rules, player, self.store))
        self.readings.append(Section("How your index plays were read", lines=own.reading))
        self.warnings += own.warnings
        return own.indices
