"""Print the types of every request's reply, for tsc. `scripts/check-js` runs this each time.

A Python class is `Py.<its module>.<its name>`, and a reply `Py.Get["path"]` or `Py.Post["path"]`.
"""

import ast
import json
import typing
from collections import abc
from dataclasses import is_dataclass
from enum import Enum
from importlib import import_module
from inspect import getsource
from types import NoneType, UnionType
from typing import Any, Literal, get_args, get_origin, get_type_hints, is_typeddict

from upcard.cards import Card, Hand
from upcard.routes.requests import API, ENDPOINTS, MODULES, USES, Reply, endpoints_at
from upcard.routes.shared_screen import Update
from upcard.routes.shared_table import FOR_GUESTS, FOR_THE_HOST

# As `routes.requests` sends them.
PLAIN: dict[object, str] = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    NoneType: "null",
    None: "null",
    Any: "any",
    object: "unknown",
    Card: "Py.Card",
    Hand: "Py.Card[]",
    Reply: "File",
}
declared: dict[type, str] = {}


def type_of(kind: Any) -> str:
    origin, parts = get_origin(kind), get_args(kind)
    if kind in PLAIN:
        return PLAIN[kind]
    if origin is abc.Generator:
        return type_of(parts[2])
    if origin in (UnionType, typing.Union):
        return f"({' | '.join(map(type_of, parts))})"
    if origin is Literal:
        return f"({' | '.join(map(json.dumps, parts))})"
    if origin in (dict, abc.Mapping):
        return f"Record<string, {type_of(parts[1])}>"
    if origin is tuple and parts[-1] is not ...:
        return f"[{', '.join(map(type_of, parts))}]"
    if origin in (list, tuple, abc.Sequence):
        return f"{type_of(parts[0])}[]"
    if isinstance(kind, type) and issubclass(kind, Enum):
        return f"({' | '.join(json.dumps(member.value) for member in kind)})"
    if is_dataclass(kind) or is_typeddict(kind) or hasattr(kind, "_fields"):
        return _declare(kind)
    raise TypeError(f"A reply cannot hold {kind}.")


def _declare(kind: Any) -> str:
    module = kind.__module__.rpartition(".")[2]
    if kind not in declared:
        declared[kind] = ""  # It may hold itself.
        fields = "".join(f"  {name}: {type_of(it)};\n" for name, it in _hints(kind).items())
        interface = f"interface {kind.__name__} {{\n{fields}}}"
        declared[kind] = f"declare namespace Py.{module} {{ {interface} }}"
    return f"Py.{module}.{kind.__name__}"


def _hints(annotated: Any) -> dict[str, Any]:
    """With the names that its module imports only `if TYPE_CHECKING`."""
    names: dict[str, Any] = {}
    for statement in ast.parse(getsource(import_module(annotated.__module__))).body:
        if isinstance(statement, ast.If) and ast.unparse(statement.test) == "TYPE_CHECKING":
            exec(compile(ast.Module(statement.body, []), annotated.__module__, "exec"), names)
    return get_type_hints(annotated, localns=names)


def main() -> None:
    for name in MODULES:
        import_module(f"{API}.{name}")
    for name in USES:
        endpoints_at(name)
    for (method, path), endpoint in (FOR_GUESTS | FOR_THE_HOST).items():
        ENDPOINTS[path] = {method: endpoint}
    # A shared table's server answers these itself.
    print('declare namespace Py { interface Get { "host/ways": Py.app_state.Way[] } }')
    print('declare namespace Py { interface Post { "guest/join": null } }')
    type_of(Update)
    print("declare namespace Py { interface Card { code: string; name: string } }")
    for method in ("GET", "POST"):
        print(f"declare namespace Py {{ interface {method.title()} {{")
        for path, endpoints in sorted(ENDPOINTS.items()):
            if method in endpoints:
                print(f'  "{path}": {type_of(_hints(endpoints[method].function)["return"])};')
        print("} }")
    print("\n".join(declared.values()))


if __name__ == "__main__":
    main()
