"""How a rule is described: all that the shorthand, the editor and the reports know of it."""

from collections.abc import Callable
from dataclasses import field
from typing import Any, NamedTuple, TypeVar

from upcard.errors import RulesError

Value = TypeVar("Value")


class Option(NamedTuple):
    """One way in which a table can settle a rule."""

    token: str  # In shorthand: `H17`.
    value: Any  # In `Rules`.
    words: str


class Rule(NamedTuple):
    label: str  # In the editor.
    options: tuple[Option, ...]
    default: Any
    matters: Callable[[Any], bool]  # Given the `Rules`: whether it can come up at that table.
    variant: bool  # It makes another game, so it is spoken of only where a table has it.

    def option(self, value: object) -> Option | None:
        return next((option for option in self.options if option.value == value), None)


class ClashError(RulesError):
    """Rules that do not go together."""

    def __init__(self, message: str, options: dict[str, Option] | None = None) -> None:
        super().__init__(message)
        self.options = options or {}  # By field. The first clashes with each of the others.


def rule(
    label: str,
    *options: Option,
    default: Value,
    matters: Callable[[Any], bool] = lambda rules: True,
    variant: bool = False,
) -> Value:
    """A field of `Rules` that carries its own description."""
    described = Rule(label, options, default, matters, variant)
    return field(default=default, metadata={"rule": described})
