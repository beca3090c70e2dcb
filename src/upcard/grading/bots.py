"""A bot: loading it from its author's file, asking it, and saying where it went wrong."""

import inspect
import sys
import sysconfig
import traceback
from collections.abc import Callable
from contextlib import suppress
from importlib.util import decode_source
from inspect import getattr_static, isfunction
from itertools import accumulate
from numbers import Real
from pathlib import Path
from types import FrameType, ModuleType
from typing import cast

from upcard.errors import BetError, BotError, IllegalActionError
from upcard.files import open_bytes
from upcard.game.actions import Action
from upcard.game.bets import Limits, check_bet
from upcard.game.view import View, state_in
from upcard.player.chart import row_of
from upcard.words import listing, plural, quoted

Bot = Callable[[View], Action | str]
Bettor = Callable[[View], int]
_Asked = Callable[[View], object]

_UPCARD = Path(__file__).parent.parent
_LIBRARIES = [Path(sysconfig.get_path(name)) for name in ("stdlib", "purelib", "platlib")]


def ask(bot: Bot, view: View, look: Callable[[], View]) -> Action:
    """The bot's legal answer. It may change its view, so a complaint takes another `look`."""
    legal = view.legal_actions
    answer = _call(bot, view, look)
    if isinstance(answer, str) and answer in legal:
        return legal[legal.index(answer)]
    with suppress(IllegalActionError):
        if isinstance(answer, str) and (action := Action(answer)) in legal:
            return action
    raise _refusal(bot, look, answer, f"the legal actions are {listing(legal)}")


def ask_bet(bettor: Bettor, look: Callable[[], View], limits: Limits) -> int:
    """Whole chips within the limits, or 0 to sit the round out."""
    answer = _call(bettor, look(), look)
    if isinstance(answer, Real) and not isinstance(answer, bool) and answer == 0:
        return 0
    with suppress(BetError):
        return limits.check(check_bet(answer))
    allowed = f"a whole number of chips from {limits.minimum:,} to {limits.maximum:,}"
    raise _refusal(bettor, look, answer, f"a bet is {allowed}, or 0 to sit out")


def _call(bot: _Asked, view: View, look: Callable[[], View]) -> object:
    try:
        return bot(view)
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # Also SystemExit, GeneratorExit and asyncio's CancelledError.
        raise BotError(
            f"{raised_at(error) or _defined_at(bot)}{_situation(look())}, the bot {deed(error)}"
        ) from error


def _refusal(bot: _Asked, look: Callable[[], View], answer: object, rule: str) -> BotError:
    said = answer.value if isinstance(answer, Action) else quoted(answer)
    hint = " Is a return missing?" if answer is None else ""
    return BotError(
        f"{_returned_at(bot, look(), answer) or _defined_at(bot)}{_situation(look())}, the bot "
        f"answered {' '.join(said.split())}, but {rule}.{hint}"
    )


def deed(error: BaseException) -> str:
    """`raised KeyError: 11`, on one line."""
    if isinstance(error, SystemExit):
        return "tried to end the program."
    message = " ".join(str(error).split())
    message = message if len(message) <= 200 else message[:197] + "..."
    return f"raised {type(error).__name__}" + (f": {message}" if message else "")


def raised_at(error: BaseException) -> str:
    """`bot.py, line 7: `: the innermost line that is the author's own, or else nothing."""
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        if _is_authors(frame.f_code.co_filename):
            return place(frame.f_code.co_filename, line)
    return ""


def place(file: str, line: int | None) -> str:
    return f"{Path(file).name}, line {line}: " if line else f"{Path(file).name}: "


def _returned_at(bot: _Asked, view: View, answer: object) -> str:
    """An answer leaves no traceback, so ask again and watch for the line that returns it."""
    last = ""

    def watch(frame: FrameType, event: str, _: object) -> None:
        nonlocal last
        if event == "return" and _is_authors(frame.f_code.co_filename):
            last = place(frame.f_code.co_filename, frame.f_lineno)

    profiler = sys.getprofile()
    sys.setprofile(watch)
    try:
        again, line = bot(view), last
    except KeyboardInterrupt:
        raise
    except BaseException:
        return ""
    finally:
        sys.setprofile(profiler if callable(profiler) else None)
    return line if repr(again) == repr(answer) else ""


def _defined_at(bot: _Asked) -> str:
    code = getattr(inspect.unwrap(bot), "__code__", None)
    own = code and _is_authors(code.co_filename)
    return place(code.co_filename, code.co_firstlineno) if code and own else ""


def _is_authors(file: str) -> bool:
    others = (_UPCARD, *_LIBRARIES)
    return not file.startswith("<frozen") and not any(map(Path(file).is_relative_to, others))


def _situation(view: View) -> str:
    if not view.legal_actions:
        when = "on a fresh shoe" if view.shuffle_due else f"after {plural(len(view.seen), 'card')}"
        return f"Asked for a bet {when}"
    total = row_of(state_in(view), may_split=False)
    split = ", after a split" if view.hands > 1 else ""
    offer = f", offered {view.phase}" if Action.DECLINE in view.legal_actions else ""
    return f"Holding {view.hand} ({total}{split}) against {view.upcard}{offer}"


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
