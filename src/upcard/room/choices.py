"""What a person has chosen: their tables, how they play, and their own chart."""

from dataclasses import dataclass, replace
from functools import lru_cache

from upcard.errors import ChartError, SettingError
from upcard.files import ChartFile
from upcard.game.rules import Rules
from upcard.player.chart import Chart
from upcard.player.player import BASIC, Player
from upcard.room.table import Seating
from upcard.table import Table
from upcard.text.rules import table_title
from upcard.words import quoted

MOST_TABLES = 100


@dataclass(frozen=True)
class GivenFile:
    name: str
    content: bytes


@dataclass(frozen=True)
class GivenChart:
    """Kept as it was given, since some codes mean one play at one table and another at the next."""

    files: tuple[GivenFile, ...] = ()
    text: str = ""  # Pasted.

    def chart_files(self) -> list[ChartFile]:
        files = [ChartFile(file.name, file.content) for file in self.files]
        if self.text.strip():
            files.append(ChartFile("", self.text))
        if not files:
            raise ChartError("Choose a chart's file, or paste its text.")
        return files


@dataclass(frozen=True)
class Choices:
    table: Table = Table()  # The one that is studied. It follows the game, but to no house game.
    tables: tuple[Table, ...] = ()  # Each has a name of its own.
    player: Player = BASIC  # It has a chart only if that came already read, with no `chart`.
    chart: GivenChart | None = None
    count_is_chosen: bool = False  # Tells "not counting" from not having said.

    def player_at(self, rules: Rules) -> Player:
        """With their chart as it reads at this table. If it cannot be, `chart_fault` says why."""
        if self.chart is None:
            return self.player
        return replace(self.player, chart=_read(self.chart, rules)[0])

    def chart_fault(self, rules: Rules) -> str:
        fault = self.chart and _read(self.chart, rules)[1]
        return f"Your own chart is not used at {table_title(rules)}. {fault}" if fault else ""

    def with_player(self, player: Player, rules: Rules) -> "Choices":
        """The chart stays as it was given, if the player's is just how it reads at these rules."""
        is_chosen = self.count_is_chosen or player.system is not None
        if self.chart and player.chart == self.player_at(rules).chart:
            return replace(self, player=replace(player, chart=None), count_is_chosen=is_chosen)
        return replace(self, player=player, chart=None, count_is_chosen=is_chosen)

    def with_chart(self, chart: GivenChart | None) -> "Choices":
        return replace(self, player=replace(self.player, chart=None), chart=chart)

    def with_table(self, table: Table) -> "Choices":
        return replace(self, table=Seating(table).checked().table)

    def sitting_at(self, table: Table) -> "Choices":
        """A table that is one of the person's own is known by its name and its pace."""
        if not table.rules.has_chips:
            return self
        known = () if table.name or table.rounds_per_hour else (self.table, *self.tables)
        dealt = Seating(table).plain
        return self.with_table(next((it for it in known if Seating(it).plain == dealt), table))

    def keeping(self, table: Table) -> "Choices":
        """It takes the place of one with the same name."""
        before = self._named(table.name)
        if before is None and len(self.tables) >= MOST_TABLES:
            raise SettingError(f"You can keep {MOST_TABLES} tables. Remove one first.")
        return self._replacing(before, Seating(table).checked().table)

    def renaming(self, name: str, new_name: str) -> "Choices":
        table = self._kept(name)
        if self._named(new_name) not in (None, table):
            raise SettingError(f"You already have a table named {quoted(new_name)}.")
        return self._replacing(table, replace(table, name=new_name))

    def without(self, name: str) -> "Choices":
        """If it is the current table, it stays that, with no name."""
        table = self._kept(name)
        current = replace(self.table, name="") if self.table.name == table.name else self.table
        return replace(self, table=current, tables=tuple(it for it in self.tables if it != table))

    def _replacing(self, old: Table | None, new: Table) -> "Choices":
        if not new.name:
            raise SettingError("A table that is kept needs a name.")
        tables = [new if it == old else it for it in self.tables] if old else [*self.tables, new]
        is_current = self.table in (old, replace(new, name=""))
        return replace(self, table=new if is_current else self.table, tables=tuple(tables))

    def _named(self, name: str) -> Table | None:
        return next((it for it in self.tables if it.name.casefold() == name.casefold()), None)

    def _kept(self, name: str) -> Table:
        if table := self._named(name):
            return table
        raise SettingError(f"You have no table named {quoted(name)}.")


@lru_cache(maxsize=8)
def _read(chart: GivenChart, rules: Rules) -> tuple[Chart | None, str]:
    """The chart, or why there is none."""
    from upcard.reading.charts.reader import reading_of  # Most players never need it.

    try:
        return reading_of(chart.chart_files(), rules).chart, ""
    except ChartError as error:
        return None, str(error)
