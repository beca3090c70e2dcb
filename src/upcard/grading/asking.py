"""Calling a bot, and saying where in its own code it went wrong."""

import inspect
import sys
import sysconfig
import traceback
from collections.abc import Callable
from contextlib import suppress
from numbers import Real
from pathlib import Path
from types import FrameType

from upcard.errors import BetError, BotError, IllegalActionError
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
    if isinstance(answer, Action) and answer in legal:
        return answer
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
