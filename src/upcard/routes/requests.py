"""The table of the pages' requests, for any transport to dispatch.

A request is a function in this package, in the module that `module_for` names. That module is
loaded when it is first asked for, so playing loads no solver. Every use with a question is a
request too: a POST to its name.
"""

import json
from base64 import b64decode
from collections.abc import Callable, Generator, Mapping
from dataclasses import is_dataclass
from enum import StrEnum
from importlib import import_module
from inspect import Parameter, signature
from pkgutil import iter_modules
from typing import Any, NamedTuple, TypeVar, get_args

from cattrs import Converter

from upcard import uses
from upcard.cards import Card, Hand
from upcard.errors import FileError, IllegalActionError, SettingError, UpcardError
from upcard.files import MAX_CHART_BYTES
from upcard.game.rules import Rules
from upcard.reading.players import PlayerText
from upcard.reading.tables import table_from_json
from upcard.steps import Steps
from upcard.table import Table
from upcard.words import quoted

MAX_BODY = 65_536
MAX_WITH_A_CHART = MAX_CHART_BYTES * 3 // 2  # Base64 adds a third.
API = "upcard.routes"
MODULES = frozenset(module.name for module in iter_modules(import_module(API).__path__))
_SHARING = {"bets": "coach", "review": "history", "edge": "own_files", "player": "own_files"}

USES = frozenset(module.name.replace("_", "-") for module in iter_modules(uses.__path__))
Function = TypeVar("Function", bound=Callable[..., object])


class Reply(NamedTuple):
    """A request may return one itself, to send something other than JSON."""

    content: str | bytes
    media_type: str = "application/json"
    headers: Mapping[str, str] = {}
    status: int = 200


class Endpoint(NamedTuple):
    method: str
    function: Callable[..., object]
    upload: int = 0  # If the body is a file, for the parameter `data`: the most bytes it may have.
    max_json: int = MAX_BODY

    @property
    def max_body(self) -> int:
        takes_a_chart = signature(self.function).parameters.keys() & {"chart", "files"}
        return self.upload or (MAX_WITH_A_CHART if takes_a_chart else self.max_json)

    @property
    def is_at_the_table(self) -> bool:
        """Such a request solves nothing, and should never wait for those that do."""
        return self.function.__module__ == f"{API}.table"

    def answer(self, app: object, query: Mapping[str, str], body: bytes) -> Steps[Reply]:
        """The reply, which may be a refusal. Only long work takes any steps."""
        try:
            result = self.function(**self._arguments(app, query, body))
            if isinstance(result, Generator):
                result = yield from result
        except UpcardError as error:
            return refusal(error)
        return result if isinstance(result, Reply) else Reply(json_of(result))

    def _arguments(self, app: object, query: Mapping[str, str], body: bytes) -> dict[str, object]:
        wanted = signature(self.function).parameters
        handed: dict[str, object] = {"app": app} if "app" in wanted else {}
        if self.upload:
            if not body:
                raise FileError("The file is empty.")
            handed["data"] = body
        names = [name for name in wanted if name not in handed]
        in_body = names and self.method == "POST" and not self.upload
        given = _fields(body, names) if in_body else query
        return handed | {name: _argument(wanted[name], given) for name in names}


ENDPOINTS: dict[str, dict[str, Endpoint]] = {}  # By path, then method.


def module_for(path: str) -> str:
    """The one that is named after the path's first part, unless that shares another."""
    first = path.partition("/")[0].replace("-", "_")
    return first if first in MODULES else _SHARING.get(first, "table")


def endpoints_at(path: str) -> dict[str, Endpoint]:
    """By method, the requests at a path such as `chart/plays`."""
    import_module(f"{API}.{module_for(path)}")
    if path in USES and "POST" not in ENDPOINTS.get(path, {}):
        from upcard.routes.reports import request_for
        from upcard.uses.questions import use_named

        if use := use_named(path):
            request("POST", path)(request_for(use))
    return ENDPOINTS.get(path, {})


def request(method: str, path: str, upload: int = 0) -> Callable[[Function], Function]:
    """Enter a function in the table. A GET's arguments come from its query, a POST's from JSON."""

    def enter(function: Function) -> Function:
        ENDPOINTS.setdefault(path, {})[method] = Endpoint(method, function, upload)
        return function

    return enter


def refusal(error: Exception) -> Reply:
    status = 409 if isinstance(error, IllegalActionError) else 400
    return Reply(json.dumps({"error": str(error)}), status=status)


def _malformed(name: str, fault: str) -> SettingError:
    return SettingError(f"Malformed request ({name}): {fault}.")


def _fields(body: bytes, names: list[str]) -> Mapping[str, object]:
    try:
        given = _exactly(json.loads(body), dict)
    except (ValueError, TypeError, RecursionError):
        raise _malformed("body", "It is not a JSON object") from None
    if unknown := given.keys() - names:
        raise _malformed("body", f"There is no field {quoted(min(unknown))}")
    return dict(given)


def _argument(wanted: Parameter, given: Mapping[str, object]) -> object:
    if wanted.name not in given:
        if wanted.default is Parameter.empty:
            raise _malformed(wanted.name, "Field required")
        return wanted.default
    try:
        return _converter.structure(given[wanted.name], wanted.annotation)
    except UpcardError:
        raise
    except Exception:  # cattrs lets through whatever a type's constructor raises.
        raise _malformed(wanted.name, f"It cannot be {quoted(given[wanted.name])}") from None


def _exactly(value: object, kind: type) -> Any:
    if not isinstance(value, kind):
        raise TypeError
    return value


# Left to itself cattrs would read 1.5 as 1, null as "None", "false" as true and "12" as two bets.
_TRUTHS = dict.fromkeys(("true", "1", "yes", "on", "t", "y"), True)
_TRUTHS |= dict.fromkeys(("false", "0", "no", "off", "f", "n"), False)
_converter = Converter(detailed_validation=False)
_converter.register_structure_hook(str, lambda text, _: _exactly(text, str).encode().decode())
_converter.register_structure_hook(StrEnum, lambda text, kind: kind(text))
_converter.register_structure_hook(int, lambda value, _: int(str(value).removesuffix(".0")))
_converter.register_structure_hook(bool, lambda value, _: _TRUTHS[str(value).lower()])
_converter.register_structure_hook(bytes, lambda text, _: b64decode(text))
_converter.register_structure_hook(Rules, lambda text, _: Rules.parse(_exactly(text, str)))
_converter.register_structure_hook(
    PlayerText, lambda given, _: json.dumps(given) if type(given) is dict else _exactly(given, str)
)
_converter.register_structure_hook(Table, lambda given, _: table_from_json(given))
_converter.register_structure_hook_func(
    lambda kind: getattr(kind, "__origin__", None) is list,
    lambda items, kind: [
        _converter.structure(it, get_args(kind)[0]) for it in _exactly(items, list)
    ],
)


def json_of(reply: object) -> str:
    return json.dumps(_plain(reply))


def _plain(data: Any) -> object:
    if isinstance(data, str | int):
        return data
    if isinstance(data, Card):
        return {"code": data.code, "name": data.name}
    if hasattr(data, "_asdict"):
        data = data._asdict()
    elif is_dataclass(data):
        data = vars(data)
    if isinstance(data, dict):
        return {key: _plain(value) for key, value in data.items()}
    return [_plain(item) for item in data] if isinstance(data, list | tuple | Hand) else data
