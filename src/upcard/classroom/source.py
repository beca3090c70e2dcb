"""A student's files: reading them, running them, and finding a line in them."""

import __future__

import ast
import builtins
import os
import re
import sys
import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import decode_source, spec_from_file_location
from pathlib import Path
from traceback import walk_tb
from types import CodeType, FrameType, ModuleType
from typing import Any, NoReturn

from upcard.classroom.faults import FaultError, InputRequested, Place
from upcard.classroom.names import CLASSES

MAX_BYTES = 1_000_000

# Not the student's, even if they lie under the same folder.
_LIBRARIES = (f"{Path(__file__).parents[1]}{os.sep}", f"{Path(os.__file__).parent}{os.sep}")
_SLIPS: dict[type[BaseException], str] = {RecursionError: "recursion", MemoryError: "memory"}
_SEED = re.compile(r"^(?:random\.)?seed\(\d+\)", re.M)  # Not indented, so it always runs.
_DOTTED = re.compile(r"^[ \t]*(?:from|import)[ \t]+(\.+|\w+(?=\.))", re.M)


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
def no_input(noting: Callable[[], None] = lambda: None) -> Iterator[None]:
    def refuse(prompt: object = "") -> NoReturn:
        noting()
        raise InputRequested

    usual, builtins.input = builtins.input, refuse
    try:
        yield
    finally:
        builtins.input = usual


class Source:
    """The files that hold the classes, and the modules that they import.

    While it runs them it is Python's finder and loader for the student's modules. It runs each a
    statement at a time and goes on after a fault, so a stray `input()` hides no class below it.
    """

    latest: "Source | None" = None  # The one whose modules are loaded in this process.

    def __init__(self, files: Sequence[Path], folder: Path) -> None:
        """Of two files with a class of one name, the first counts. `folder` holds all the work."""
        self.files, self.folder = [file.absolute() for file in files], folder.absolute()
        self._entries: list[ModuleType] = []
        self._texts: dict[str, str] = {}
        self._faults: list[FaultError] = []
        self._named: dict[str, Path] = {}  # Modules that Python's own search might not find.
        self._paths: list[str] = []
        self._may_run: Callable[[str], bool] = lambda statement: True

    def run(self, may_run: Callable[[str], bool] = lambda statement: True) -> FaultError | None:
        """Give the first fault, or raise it if the work cannot be judged as it is."""
        if Source.latest:
            Source.latest.forget()
        Source.latest, self._may_run = self, may_run
        sys.meta_path.insert(0, self)
        try:
            for file in self.files:
                loaded = [each for each in self.modules() if each.__file__ == str(file)]
                self._entries.append(loaded[0] if loaded else import_module(self._name(file)))
        finally:
            sys.meta_path.remove(self)
        # These may be no fault of the student's: this Python may be older, or lack a library.
        for fault in self._faults:
            if fault.kind in ("syntax", "encoding", "too long", "unreadable", "import"):
                raise fault
        if not any(map(self.find, CLASSES)):
            raise self._faults[0] if self._faults else FaultError("no classes")
        return self._faults[0] if self._faults else None

    def forget(self) -> None:
        """Make way for another student's modules, which may have the same names."""
        own = self.modules()
        for name, module in list(sys.modules.items()):
            if module in own or name in self._named:
                del sys.modules[name]
        sys.path[:] = [each for each in sys.path if each not in self._paths]

    def find(self, name: str) -> Any:
        """What the work calls `Card`, say, or None. A module of that name is not the class."""
        found = (vars(module)[name] for module in self._entries if name in vars(module))
        return next((each for each in found if not isinstance(each, ModuleType)), None)

    def find_spec(self, name: str, path: Any = None, target: object = None) -> ModuleSpec | None:
        file = self._named.get(name)
        if file and file.is_dir():  # A package with no `__init__.py`.
            spec = ModuleSpec(name, None, is_package=True)
            spec.submodule_search_locations = [str(file)]
            return spec
        if not file and (found := PathFinder.find_spec(name, path)) and found.origin:
            file = Path(found.origin) if found.origin.endswith(".py") else None
        if not (file and self.owns(str(file))):
            return None
        inside = [str(file.parent)] if file.name == "__init__.py" else None
        loader: Any = self
        return spec_from_file_location(name, file, loader=loader, submodule_search_locations=inside)

    def create_module(self, spec: ModuleSpec) -> None:
        """Python's usual module will do."""

    def exec_module(self, module: ModuleType) -> None:
        file = str(module.__file__)
        for line, code in self._compile(file):
            try:
                if self._may_run(f"{file}:{line}"):
                    exec(code, vars(module))
            except BaseException as error:
                fault = self.fault_of(error)
                if isinstance(error, ImportError):
                    fault = FaultError("import", fault.place, why=_said(error).partition(" (")[0])
                self._faults.append(fault)

    def modules(self) -> list[ModuleType]:
        """The student's modules."""
        loaded = [each for each in list(sys.modules.values()) if isinstance(each, ModuleType)]
        return [each for each in loaded if vars(each).get("__loader__") is self]

    def owns(self, file: str) -> bool:
        if file in self._texts:
            return True
        library = file.startswith(_LIBRARIES) or "site-packages" in file
        return file.startswith(f"{self.folder}{os.sep}") and not library

    def place(self, file: str, line: int) -> Place:
        try:
            text = "".join(self._text(file).split("\n")[line - 1 : line])
        except FaultError:
            text = ""
        return Place(Path(file).name, line, text.strip())

    def list_in_class(self, name: str) -> Place | None:
        """The line that makes a list in a class's body, which all its objects then share."""
        for file in map(str, self.files):
            for kind in ast.parse(self._text(file)).body:
                if isinstance(kind, ast.ClassDef) and kind.name == name:
                    for line in kind.body:
                        value = getattr(line, "value", None)
                        is_list = isinstance(value, ast.List | ast.ListComp)
                        if is_list and not getattr(value, "elts", []):
                            return self.place(file, line.lineno)
        return None

    def fixed_seed(self) -> FaultError | None:
        """Checks seed `random` anew, so only the text shows that every real game is the same."""
        for file, text in list(self._texts.items()):
            if (found := _SEED.search(text)) and text.count("seed(") == 1:
                return FaultError("seeded", self.place(file, text[: found.end()].count("\n") + 1))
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
        if isinstance(error, FaultError):
            return error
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
        if isinstance(error, TypeError) and re.search(
            r"(?i)all_?suits\(\) missing 1", _said(error)
        ):
            slip = "no self"
        return FaultError("raised", place, slip, error=type(error).__name__, why=_said(error))

    def _name(self, file: Path) -> str:
        """The name to import a file by. Its folders are put where Python looks for modules."""
        top = self._top_package(file)
        if top and self.folder.is_relative_to(top):
            self.folder = top
        for folder in reversed(file.parents):
            if folder.is_relative_to(self.folder) and str(folder) not in self._paths:
                self._paths.append(str(folder))
                sys.path.insert(0, str(folder))
        name = ""
        packages = [each for each in reversed(file.parents) if top and each.is_relative_to(top)]
        for path in [*packages, file][: -1 if file.name == "__init__.py" else None]:
            own = (path.stem if path == file else path.name).replace(".", "_")
            start = path / "__init__.py"
            target = start if start.is_file() else path
            name = f"{name}.{own}" if name else own
            # Under its own name another module can import it, but it must not replace one in use.
            while self._named.get(name) != target and _is_taken(name):
                name += "_"
            self._named[name] = target
        return name

    def _top_package(self, file: Path) -> Path | None:
        """The outermost folder that the work treats as a package."""
        starts = {each for path in self.files for each in _DOTTED.findall(self._text(str(path)))}
        top = None
        for depth, folder in enumerate(file.parents[:-1], 1):
            if (folder / "__init__.py").is_file() or starts & {"." * depth, folder.name}:
                top = folder
            if not folder.parent.is_relative_to(self.folder) and top != folder:
                break
        return top

    def _text(self, file: str) -> str:
        if file not in self._texts:
            self._texts[file] = read_source(Path(file))
        return self._texts[file]

    def _compile(self, file: str) -> list[tuple[int, CodeType]]:
        text = self._text(file)
        try:
            with warnings.catch_warnings(action="ignore"):
                whole = compile(text, file, "exec", dont_inherit=True)
                flags = whole.co_flags & __future__.annotations.compiler_flag
                return [
                    (each.lineno, compile(ast.Module([each], []), file, "exec", flags, True))
                    for each in ast.parse(text).body
                ]
        except SyntaxError as error:
            place = self.place(file, error.lineno) if error.lineno else None
            raise FaultError("syntax", place, why=error.msg) from None
        except (ValueError, RecursionError, MemoryError) as error:
            raise FaultError("syntax", why=_said(error)) from None


def _is_taken(name: str) -> bool:
    return "." not in name and (name in sys.modules or name in sys.stdlib_module_names)


def _said(error: BaseException) -> str:
    try:
        return str(error)
    except Exception:  # The exception is the student's too.
        return ""
