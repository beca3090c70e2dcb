"""A bot from its author's file."""

import sys
from importlib.util import decode_source
from inspect import getattr_static, isfunction
from itertools import accumulate
from pathlib import Path
from types import ModuleType
from typing import cast

from upcard.errors import BotError
from upcard.files import open_bytes
from upcard.grading.asking import Bettor, Bot, deed, place, raised_at
from upcard.words import listing, quoted

MAX_BYTES = 10_000_000


def split_target(target: str, example: str = "play") -> tuple[str, str]:
    """The file and the function in `FILE.py:FUNCTION`. A drive's colon is part of the file."""
    file, _, name = target.rpartition(":")
    if not file or not _is_name(name):
        raise BotError(
            f"Name the bot's file and its function, as in my_bot.py:{example}, "
            f"not {quoted(target, 80)}."
        )
    return file, name


def load_bot(target: str) -> Bot:
    """Run the file, as Python would import it, and take the function from it."""
    file, name = split_target(target)
    return cast(Bot, _function_in(_run(file), file, name, "an action"))


def load_bot_and_bet(target: str, bet: str) -> tuple[Bot, Bettor]:
    """A file is run only once, so that the two functions can share a count.

    For one in the bot's own file, `bet` may be the function's name alone.
    """
    file, name = split_target(target)
    is_bare = _is_name(bet) and not bet.endswith(".py")
    bet_file, bet_name = (file, bet) if is_bare else split_target(bet, "bet")
    bot = _function_in(module := _run(file), file, name, "an action")
    if Path(bet_file).resolve() != Path(file).resolve():
        module = _imported(bet_file) or _run(bet_file)
    return cast(Bot, bot), cast(Bettor, _function_in(module, bet_file, bet_name, "whole chips"))


def _is_name(name: str) -> bool:
    return all(part.isidentifier() for part in name.split("."))


def _imported(file: str) -> ModuleType | None:
    """The file's module, if the bot has imported it."""
    path = Path(file).resolve()
    module = sys.modules.get(path.stem)
    return module if getattr(module, "__file__", None) == str(path) else None


def _function_in(module: ModuleType, file: str, name: str, answer: str) -> object:
    try:
        *_, owner, bot = accumulate(name.split("."), getattr, initial=module)
    except AttributeError:
        own = [
            key
            for key, value in vars(module).items()
            if isfunction(value) and value.__module__ == module.__name__ and key[0] != "_"
        ]
        others = f" It defines {listing(own[:6])}." if own else ""
        raise BotError(f"{file} has no function {name}.{others}") from None
    last = name.rpartition(".")[2]
    is_method = isinstance(owner, type) and isfunction(getattr_static(owner, last, None))
    if isinstance(kind := owner if is_method else bot, type):
        raise BotError(
            f"{kind.__name__} is a class. Add `agent = {kind.__name__}()` to the file, and grade "
            f"{file}:agent.{last if is_method else 'METHOD'}."
        )
    if not callable(bot):
        raise BotError(
            f"{file}:{name} is not a function from a view to {answer}: it is {quoted(bot)}."
        )
    return bot


def _run(file: str) -> ModuleType:
    with open_bytes(file) as stream:
        data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise BotError(f"A bot's file is at most {MAX_BYTES:,} bytes long.")
    try:
        source = decode_source(data)
    except (SyntaxError, UnicodeError, LookupError):
        raise BotError(f"Python cannot read {file} as text. Save it as UTF-8.") from None
    path = Path(file).resolve()
    # Under its own name a sibling can import it; but it must not replace a module in use.
    module = ModuleType("upcard_bot" if path.stem in sys.modules else path.stem)
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    sys.path.insert(0, str(path.parent))
    try:
        exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    except SyntaxError as error:
        where = place(error.filename or file, error.lineno)
        raise BotError(f"{where}{type(error).__name__}: {error.msg}") from error
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        where = raised_at(error) or place(file, None)
        raise BotError(f"{where}While being loaded, the bot's file {deed(error)}") from error
    return module
