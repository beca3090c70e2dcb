"""What the person has chosen. Every request here gives all of it back, as it then stands."""

import json
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple, TypedDict

from upcard.errors import SettingError, UpcardError
from upcard.game.rules import Rules, preset_name
from upcard.player.player import Player
from upcard.reading.json_forms import as_json, from_json
from upcard.reading.migrations import choices_in_browser
from upcard.reading.players import PlayerText, changed_by_json, player_from_json
from upcard.reading.tables import read_name
from upcard.room.choices import Choices, GivenChart
from upcard.room.session import Session
from upcard.room.table import Seating
from upcard.routes.app_state import AppState
from upcard.routes.requests import request
from upcard.routes.table import Felt, felt_of
from upcard.table import Table

Json = dict[str, Any]

_LEFT_OUT = GivenChart()  # Since null forgets the chart.


class TableForm(TypedDict):
    rules: str
    limits: str
    side_bets: list[str]
    others: int | None
    rounds_per_hour: float | None
    name: str


class PlayerForm(TypedDict):
    count: str | None
    indices: str
    deck_estimate: str
    rounding: str
    spread: str | None
    chart: str | None
    enter: int | None
    leave: int | None
    bankroll: float | None


class FileForm(TypedDict):
    name: str
    content: str  # In Base64.


class ChartForm(TypedDict):
    files: list[FileForm]
    text: str


class Chosen(NamedTuple):
    table: TableForm
    felt: Felt  # The same table, in words.
    tables: list[TableForm]
    felts: list[Felt]
    player: PlayerForm  # With the chart as it reads at `table`.
    count_is_chosen: bool
    chart: ChartForm | None
    saved: bool
    notice: str


@request("GET", "choices")
def look(app: AppState) -> Chosen:
    with app.session() as session:
        return _chosen(session)


@request("POST", "choices")
def change(
    app: AppState,
    table: Table | None = None,
    player: PlayerText | None = None,
    chart: GivenChart | None = _LEFT_OUT,
) -> Chosen:
    with app.session() as session:
        choices, rules = session.choices, session.choices.table.rules
        if player:
            choices = choices.with_player(changed_by_json(choices.player_at(rules), player), rules)
            if "count" in json.loads(player):
                choices = replace(choices, count_is_chosen=True)
        if table:
            choices = choices.with_table(table)
        if chart is not _LEFT_OUT:
            choices = choices.with_chart(_readable(chart, choices.table.rules))
        return _choose(session, choices)


@request("POST", "choices/keep-table")
def keep_table(app: AppState, table: Table) -> Chosen:
    with app.session() as session:
        return _choose(session, session.choices.keeping(table))


@request("POST", "choices/rename-table")
def rename_table(app: AppState, name: str, new_name: str) -> Chosen:
    with app.session() as session:
        return _choose(session, session.choices.renaming(read_name(name), read_name(new_name)))


@request("POST", "choices/remove-table")
def remove_table(app: AppState, name: str) -> Chosen:
    with app.session() as session:
        return _choose(session, session.choices.without(read_name(name)))


@request("POST", "choices/from-browser", upload=2_000_000)
def from_browser(app: AppState, data: bytes) -> Chosen:
    """Take over what the pages of 0.2.0 kept as "my table". It undoes no later choice.

    Each part is taken by itself: those pages would also keep a spread that cannot be read.
    """
    try:
        old = choices_in_browser(json.loads(data))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise SettingError("What this browser remembered cannot be read.") from None
    with app.session() as session:
        choices = session.choices
        with suppress(UpcardError):
            if old.rules:
                choices = _with_old_table(choices, old.rules, old.game_rules, session)
        with suppress(UpcardError):
            now = choices.player
            # Not counting on a study page left the game's count alone, and still does.
            if old.player and replace(now, chart=None) == player_from_json(old.game_player):
                player = _as_far_as_it_reads(old.player)
                choices = replace(choices, count_is_chosen=True)
                if player.system:
                    choices = replace(choices, player=replace(player, chart=now.chart))
        with suppress(ValueError, LookupError, TypeError, AttributeError):
            if old.chart and choices.chart is None:
                choices = choices.with_chart(from_json(old.chart, GivenChart))
        return _choose(session, choices)


def _with_old_table(choices: Choices, typed: str, game_rules: str, session: Session) -> Choices:
    table, seated = Table(Rules.parse(typed)), session.table.seating.table
    if table.rules == seated.rules and seated.rules.has_chips:
        table = seated  # With its limits and side bets.
    game_stayed = not game_rules or Rules.parse(game_rules) == seated.rules
    if game_stayed and choices.table in (Table(), seated):
        choices = choices.with_table(table)
    if preset_name(table.rules) is None and all(it.rules != table.rules for it in choices.tables):
        taken = {it.name.casefold() for it in choices.tables}
        names = ("My casino", *(f"My casino {n}" for n in range(2, len(taken) + 2)))
        name = next(it for it in names if it.casefold() not in taken)
        choices = choices.keeping(replace(table, name=name))
    return choices


def _as_far_as_it_reads(parts: Json) -> Player:
    player = player_from_json({"count": parts["count"]})
    for key, value in parts.items():
        with suppress(UpcardError):
            player = changed_by_json(player, json.dumps({key: value}))
    return player


def _readable(chart: GivenChart | None, rules: Rules) -> GivenChart | None:
    from upcard.reading.charts.reader import reading_of

    if chart:
        reading_of(chart.chart_files(), rules)
    return chart


def _choose(session: Session, choices: Choices) -> Chosen:
    session.choose(choices)
    return _chosen(session)


def _chosen(session: Session) -> Chosen:
    choices = session.choices
    chart, rules = choices.chart, choices.table.rules
    if choices.player.chart:
        from upcard.text.sheet.csv import to_csv

        chart = GivenChart(text=to_csv(choices.player.chart))
    return Chosen(
        table=as_json(choices.table),
        felt=felt_of(Seating(choices.table)),
        tables=[as_json(table) for table in choices.tables],
        felts=[felt_of(Seating(table)) for table in choices.tables],
        player=as_json(choices.player_at(rules)),
        count_is_chosen=choices.count_is_chosen,
        chart=as_json(chart),
        saved=not (session.practice or session.unsaved),
        notice=f"{choices.chart_fault(rules)} {session.unsaved}".strip(),
    )
