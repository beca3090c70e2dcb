"""A student's file: reading it, running it, and finding a line in it."""

import __future__

import ast
import builtins
import linecache
import os
import sys
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import decode_source
from pathlib import Path
from traceback import walk_tb
from types import CodeType, FrameType, ModuleType
from typing import NoReturn

from upcard.classroom.faults import FaultError, InputRequested, Place

MAX_BYTES = 1_000_000
CLASSES = ("Card", "Hand", "Deck", "Blackjack")

# Not the student's, even if they lie under the same folder.
_LIBRARIES = (f"{Path(__file__).parents[1]}{os.sep}", f"{Path(os.__file__).parent}{os.sep}")
_SLIPS: dict[type[BaseException], str] = {RecursionError: "recursion", MemoryError: "memory"}


def read_source(path: Path) -> str:
    try:
        with path.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise FaultError("unreadable", why=error.strerror) from None
    if len(data) > MAX_BYTES:
        raise FaultError("too long", limit=MAX_BYTES)
    try:
        return decode_source(data)
    except (SyntaxError, UnicodeError, LookupError):
        raise FaultError("encoding") from None


@contextmanager
def no_input() -> Iterator[None]:
    def refuse(prompt: object = "") -> NoReturn:
        raise InputRequested

    usual, builtins.input = builtins.input, refuse
    try:
        yield
    finally:
        builtins.input = usual


class Source:
    """The file, and the modules beside it that it imports."""

    def __init__(self, path: Path, text: str) -> None:
        self.path, self._text = path.absolute(), text
        # Under its own name a module beside it can import it; but it must not replace one in use.
        taken = path.stem in sys.modules or path.stem in sys.stdlib_module_names
        self.module = ModuleType("submission" if taken or path.stem == "__main__" else path.stem)
        self._file = self.module.__file__ = str(self.path)
        self._folder = str(self.path.parent)

    def run(self, may_run: Callable[[int], bool] = lambda line: True) -> FaultError | None:
        """Run the file a statement at a time, and give its first fault.

        Going on after a fault keeps a stray `input()` from hiding the classes below it.
        """
        first = None
        statements = self._compile()
        sys.modules[self.module.__name__] = self.module
        sys.path.insert(0, self._folder)
        for line, code in statements:
            try:
                if may_run(line):
                    exec(code, vars(self.module))
            except BaseException as error:
                first = first or self.fault_of(error)
        if not any(name in vars(self.module) for name in CLASSES):
            raise first or FaultError("no classes")
        return first

    def modules(self) -> list[ModuleType]:
        """The student's modules."""
        loaded = [each for each in list(sys.modules.values()) if isinstance(each, ModuleType)]
        return [each for each in loaded if self.owns(vars(each).get("__file__") or "")]

    def owns(self, file: str) -> bool:
        if file == self._file:
            return True
        library = file.startswith(_LIBRARIES) or "site-packages" in file
        return file.startswith(self._folder) and not library

    def place(self, file: str, line: int) -> Place:
        if file == self._file:
            text = "".join(self._text.split("\n")[line - 1 : line])
        else:
            text = linecache.getline(file, line)
        return Place(Path(file).name, line, text.strip())

    def list_in_class(self, name: str) -> Place | None:
        """The line that makes a list in a class's body, which all its objects then share."""
        for kind in ast.parse(self._text).body:
            if isinstance(kind, ast.ClassDef) and kind.name == name:
                for line in kind.body:
                    value = getattr(line, "value", None)
                    if isinstance(value, ast.List | ast.ListComp) and not getattr(
                        value, "elts", []
                    ):
                        return self.place(self._file, line.lineno)
        return None

    def own_frames(self, frame: FrameType | None) -> list[FrameType]:
        """The student's calls that led to this frame, the innermost first."""
        frames = []
        while frame:
            if self.owns(frame.f_code.co_filename):
                frames.append(frame)
            frame = frame.f_back
        return frames

    def place_in(self, frame: FrameType | None) -> Place | None:
        for own in self.own_frames(frame):
            # Between two lines, at the jump back of a loop, a frame has no line number.
            return self.place(own.f_code.co_filename, own.f_lineno or own.f_code.co_firstlineno)
        return None

    def fault_of(self, error: BaseException) -> FaultError:
        """What an exception from the student's code means."""
        own = [
            (frame.f_code, line)
            for frame, line in walk_tb(error.__traceback__)
            if self.owns(frame.f_code.co_filename)
        ]
        if isinstance(error, RecursionError) and own:
            own = [Counter(own).most_common(1)[0][0]]  # The line that repeats.
        place = self.place(own[-1][0].co_filename, own[-1][1]) if own else None
        if isinstance(error, SyntaxError) and error.filename and error.lineno:
            return FaultError("syntax", self.place(error.filename, error.lineno), why=error.msg)
        if isinstance(error, NotImplementedError) and own:
            return FaultError("blank", place, name=own[-1][0].co_qualname)
        if isinstance(error, InputRequested):
            return FaultError("input", place)
        if isinstance(error, SystemExit):
            return FaultError("exit", place)
        if isinstance(error, KeyboardInterrupt):
            return FaultError("interrupted", place)
        slip = _SLIPS.get(type(error), "")
        if isinstance(error, AttributeError) and "has no setter" in _said(error):
            slip = "no setter"
        if isinstance(error, TypeError) and "all_suits() missing 1" in _said(error):
            slip = "no self"
        return FaultError("raised", place, slip, error=type(error).__name__, why=_said(error))

    def _compile(self) -> list[tuple[int, CodeType]]:
        file = self._file
        try:
            with warnings.catch_warnings(action="ignore"):
                whole = compile(self._text, file, "exec", dont_inherit=True)
                flags = whole.co_flags & __future__.annotations.compiler_flag
                return [
                    (each.lineno, compile(ast.Module([each], []), file, "exec", flags, True))
                    for each in ast.parse(self._text).body
                ]
        except SyntaxError as error:
            place = self.place(file, error.lineno) if error.lineno else None
            raise FaultError("syntax", place, why=error.msg) from None
        except (ValueError, RecursionError, MemoryError) as error:
            raise FaultError("syntax", why=_said(error)) from None


def _said(error: BaseException) -> str:
    try:
        return str(error)
    except Exception:  # The exception is the student's too.
        return ""
