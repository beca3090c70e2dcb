"""Dataclasses of tables, players, chips and files, to JSON and back, as Upcard stores them."""

from base64 import b64decode, b64encode
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from fractions import Fraction
from typing import Any, TypeVar

from cattrs import Converter
from cattrs.gen import make_dict_structure_fn

from upcard.player.player import Player
from upcard.reading.players import player_as_json, player_from_json
from upcard.reading.tables import table_as_json, table_from_json
from upcard.table import Table

Value = TypeVar("Value")


def as_json(value: object) -> Any:
    return _converter.unstructure(value)


def from_json(stored: object, kind: type[Value]) -> Value:
    return _converter.structure(stored, kind)


def _with_every_field(kind: Any) -> Callable[[Any, Any], object]:
    """A field that is missing is damage, whatever its default. A new one needs a migration."""
    names, read = {each.name for each in fields(kind)}, make_dict_structure_fn(kind, _converter)

    def read_whole(stored: Any, _: Any) -> object:
        if lost := names - stored.keys():
            raise KeyError(min(lost))
        return read(stored, kind)

    return read_whole


_converter = Converter(detailed_validation=False, unstruct_collection_overrides={tuple: list})
_converter.register_structure_hook_factory(is_dataclass, _with_every_field)
_converter.register_structure_hook(Table, lambda stored, _: table_from_json(stored))
_converter.register_unstructure_hook(Table, table_as_json)
_converter.register_structure_hook(Player, lambda stored, _: player_from_json(stored))
_converter.register_unstructure_hook(Player, player_as_json)
_converter.register_structure_hook(Fraction, lambda stored, _: Fraction(stored))
_converter.register_unstructure_hook(Fraction, str)
_converter.register_structure_hook(bytes, lambda stored, _: b64decode(stored))
_converter.register_unstructure_hook(bytes, lambda content: b64encode(content).decode())
