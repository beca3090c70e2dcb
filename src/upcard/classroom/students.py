"""Who the students are, in a folder or a course site's download, and what each handed in."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import NamedTuple

from upcard.classroom import archives
from upcard.classroom.archives import DAMAGED, Allowance, ZipError, is_litter, is_zip, unpack
from upcard.classroom.finding import (
    STARTER,
    AmbiguousError,
    Classes,
    Script,
    classes_in_file,
    find_classes,
    is_whole,
    read_script,
)
from upcard.classroom.source import MAX_BYTES
from upcard.errors import FileError
from upcard.words import listing

MOODLE, CANVAS, ANONYMOUS_CANVAS = "Moodle", "Canvas", "anonymous Canvas"

_FILE = r"(?:(?P<order>\d+)_(?P<file>.+)|(?P<page>(?:text|link)\.html))"
_SITES = (
    (MOODLE, r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?"),
    (ANONYMOUS_CANVAS, rf"(?:LATE_)?(?P<name>anon)_(?P<id>[^\W_]+)_{_FILE}"),
    (CANVAS, rf"(?P<name>[^.]*?)(?:_LATE|_late)?_(?P<id>\d+)_{_FILE}"),
)
# Canvas numbers a file that is sent again, and from the eighth time on gives it a UUID.
_SENT_AGAIN = re.compile(r"-(\d+|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12})(?=(\.\w+){1,2}$)")
# Work that is not Python. Any other file among the students, such as a sheet of marks, is nobody's.
_OTHER_WORK = """
    .7z .rar .gz .tgz .tar .ipynb .java .pyc .pdf .doc .docx .odt .rtf .pages
""".split()  # noqa: SIM905
_PARTS = ("blackjack", "src", "lib")
_NOBODY = ("test", "tests", "doc", "docs", "feedback", "venv", "images", "assets")
# What tells one student's versions apart: `v2`, `game (1)`, `blackjack3`, `Blackjack_FINAL`.
_VERSION = re.compile(
    r"(?i)(?<![a-z])(?:blackjack\d?|(?:v|version|draft|final|old|new|copy|backup|fixed)\d{0,2})"
    r"(?![a-z\d])|\(\d\)|[\W_]"
)
_DEEPEST_ZIP = 3


class Student(NamedTuple):
    name: str
    id: str | None
    site: str | None
    file: str  # Where the work is, as its owner would look for it.
    classes: Classes | None
    unchecked: str | None = None  # Why there are no classes.


class _Item(NamedTuple):
    """A file or a folder. One from a zip is shown as lying in that zip."""

    path: Path
    shown: Path

    def __truediv__(self, name: str | Path) -> "_Item":
        return _Item(self.path / name, self.shown / name)


@dataclass
class _HandIn:
    name: str
    id: str | None = None
    site: str | None = None
    items: list[tuple[int, str, _Item]] = field(default_factory=list)  # When, as what, and which.
    alone: _Item | None = None  # A file that is checked where it lies.


def find_students(
    paths: Iterable[Path], scratch: Path, *, only_one: bool = False
) -> tuple[list[Student], list[str]]:
    """The students, and what was not checked although it may be work. Copies go in `scratch`."""
    search, paths = _Search(scratch), list(paths)
    for path in paths:
        item = _Item(path, path)
        if not path.exists():
            raise FileError(f"Cannot read {path}: No such file or directory.")
        if only_one:
            search.add(_own_name(path), item)
        elif (len(paths) > 1 or path.is_file()) and search.add_from_site(item):
            continue
        elif path.is_dir() or (is_zip(path) and len(paths) == 1):
            search.look_in(search.opened(item), is_among_others=len(paths) > 1)
        elif is_zip(path) and search.is_download(item):
            search.look_in(search.opened(item))
        elif path.suffix.lower() in (".csv", ".xlsx", ".md"):  # A sheet, or the hand-out.
            search.left_out.append(str(path))
        elif is_zip(path) or (len(paths) > 1 and path.suffix.lower() != ".py"):
            search.add(_own_name(path), item)
        elif path.suffix.lower() in _OTHER_WORK:
            raise FileError(f"{path} is not a Python file. Give .py files, a folder or a zip.")
        else:
            is_named = path.name.lower() == STARTER and len(path.parts) > 1
            search.add_alone((path.parent if is_named else path.with_suffix("")).as_posix(), item)
    if not search.hand_ins:
        raise FileError(f"There is no Python file in {listing(list(map(str, paths)))}.")
    students = [search.student(hand_in) for hand_in in search.hand_ins.values()]
    return sorted(students, key=lambda each: (each.name.casefold(), each.id or "")), search.left_out


class _Search:
    def __init__(self, scratch: Path) -> None:
        self.hand_ins: dict[object, _HandIn] = {}
        self.left_out: list[str] = []
        self._folders = (scratch / str(number) for number in count())
        self._allowance = Allowance()
        self._opened: dict[Path, _Item] = {}
        self._files: dict[Path, list[Path]] = {}
        self._seen: set[Path] = set()

    # First, who they are.

    def look_in(self, folder: _Item, is_among_others: bool = False) -> None:
        items = self._listed(folder)
        if self._are_from_a_site(items):
            items = [item for item in items if not self.add_from_site(item)]
        elif self._is_one_students(items, is_among_others):
            self.add(_own_name(folder.shown), folder)
            return
        scripts = {item: read_script(item.path) for item in items if _is_python(item.path)}
        imported = {name for each in scripts.values() for name in each.imports - {each.path.stem}}
        for item in items:
            name, suffix = _own_name(item.path), item.path.suffix.lower()
            is_nobody = name.lower() in _NOBODY and not self._defined_in(item)
            if item.path.is_dir() and (name in imported or is_nobody):
                continue
            if self._is_a_class(item, is_only=len(items) == 1):
                self.look_in(self.opened(item))
            elif item in scripts and suffix == ".py":
                if _stands_alone(scripts[item], list(scripts.values()), imported):
                    self.add_alone(name, item)
            elif item in scripts or item.path.is_dir() or suffix in (".zip", *_OTHER_WORK):
                self.add(name, item)

    def add_from_site(self, item: _Item) -> bool:
        if not (found := _site_of(item.path.name)):
            return False
        site, parts = found
        file = parts.get("file") or parts.get("page") or ""
        if site != MOODLE:
            file = _SENT_AGAIN.sub("", file)
        key = site, parts["id"], parts["name"]
        hand_in = self.hand_ins.setdefault(key, _HandIn(parts["name"], parts["id"], site))
        hand_in.items.append((int((parts.get("order") or "0")[-18:]), file, item))
        return True

    def add(self, name: str, item: _Item) -> None:
        self._hand_in(name, item).items.append((0, item.path.name, item))

    def add_alone(self, name: str, item: _Item) -> None:
        self._hand_in(name, item).alone = item

    def opened(self, item: _Item) -> _Item:
        """A folder, or a zip as a folder."""
        if item.path.is_dir():
            return item
        if item.path not in self._opened:
            try:
                folder = _Item(next(self._folders), item.shown)
                self._unpack(item, folder, self._allowance)
            except ZipError as error:
                raise FileError(f"{item.shown} {error}.") from None
            self._opened[item.path] = folder
        return self._opened[item.path]

    def is_download(self, item: _Item) -> bool:
        """Whether a folder or a zip among the students is itself a site's download."""
        names = [each.path.name for each in self._listed(item)] if item.path.is_dir() else []
        if is_zip(item.path) and item.path.is_file():
            names = archives.top_names(item.path)
        sites = [found for name in names if (found := _site_of(name))]
        people = {parts["id"] for _, parts in sites}
        is_sure = len(people) > 1 or any(site == MOODLE for site, _ in sites)
        return is_sure and 2 * len(sites) > len(names)

    def _hand_in(self, name: str, item: _Item) -> _HandIn:
        """`ann.py` and `ann.pdf` in one folder are one student's."""
        key = os.path.realpath(item.shown.parent), _own_name(item.path)
        return self.hand_ins.setdefault(key, _HandIn(name))

    def _are_from_a_site(self, items: list[_Item]) -> bool:
        """Other names can look like Canvas's: `screen_2026_01_05.png`, or `week_3_1_ann.py`."""
        named = {item: found for item in items if (found := _site_of(item.path.name))}
        if any(site == MOODLE for site, _ in named.values()):
            return True
        people = {(parts["name"], parts["id"]) for _, parts in named.values()}
        if len(people) == 1 and sum(map(self._is_whole, named)) >= 3:
            return False
        has_work = any(_is_python(item.path) or is_zip(item.path) for item in named)
        return has_work or len(named) == len(items) > 0

    def _is_one_students(self, items: list[_Item], is_among_others: bool) -> bool:
        """A folder that is named among others is taken for one student's, if it can be."""
        items = [item for item in items if item.path.name.lower() not in _NOBODY]
        holders = {item: defined for item in items if (defined := self._defined_in(item))}
        folders = [item for item in holders if item.path.is_dir()]
        has_starter = any(item.path.name.lower() == STARTER for item in items)
        packed = [item for item in items if any(map(is_zip, self._files_of(item)))]
        if len(packed) > (1 if has_starter or is_among_others else 0):
            return False
        if len(holders) == 1 and folders:
            only = folders[0].path
            if only.name.lower() in _PARTS or (only / "__init__.py").is_file():
                return True
            if self._is_a_class(folders[0], is_only=True):
                return False
        if len(holders) <= 1:
            return has_starter or is_among_others
        # Classes that are spread over several files, each of them once.
        names = [name for defined in holders.values() for name in defined]
        is_spread = len(names) == len(set(names)) and (has_starter or not folders)
        is_copied = has_starter and all("blackjack" in each.path.name.lower() for each in holders)
        return is_spread or (is_copied and is_among_others and not folders)

    def _is_a_class(self, item: _Item, is_only: bool) -> bool:
        """A folder of students, such as one section's, and not one student's own."""
        if self.is_download(item):
            return True
        if not item.path.is_dir():
            return False
        inside = self._listed(item)
        if is_only and len(inside) == 1:
            return self._is_a_class(inside[0], is_only)
        if any(each.path.name.lower() == STARTER for each in inside):
            return False
        works = {_VERSION.sub("", _own_name(each.path)) for each in filter(self._is_whole, inside)}
        return len(works) >= (2 if is_only else 3)

    def _is_whole(self, item: _Item) -> bool:
        return is_zip(item.path) or is_whole(*self._scripts_in(item))

    def _files_of(self, item: _Item) -> list[Path]:
        return self._files_in(item.path) if item.path.is_dir() else [item.path]

    def _scripts_in(self, item: _Item) -> list[Script]:
        return [read_script(file) for file in self._files_of(item) if _is_python(file)]

    def _defined_in(self, item: _Item) -> set[str]:
        return {name for script in self._scripts_in(item) for name in script.defines}

    # Then, each one's classes.

    def student(self, hand_in: _HandIn) -> Student:
        who = hand_in.name, hand_in.id, hand_in.site
        if alone := hand_in.alone:
            others = [item for *_, item in hand_in.items if item.path.suffix not in _OTHER_WORK]
            self.left_out += [str(item.shown) for item in others]
            return Student(*who, str(alone.shown), classes_in_file(alone.path))
        folder = next(self._folders)
        shown, troubles = self._gather(hand_in, folder)
        where = str(hand_in.items[0][2].shown)
        scripts = [read_script(file) for file in shown if file.suffix.lower() == ".py"]
        if troubles and not is_whole(*scripts):
            return Student(*who, where, None, troubles[0])
        if not scripts:
            return Student(*who, where, None, _no_python([file.name for file in shown]))
        try:
            classes, versions = find_classes(scripts, folder)
        except AmbiguousError as error:
            names = listing([file.relative_to(folder).as_posix() for file in error.files[:5]])
            why = f"The classes are in several versions: {names}. Check the one that counts."
            return Student(*who, where, None, why)
        self.left_out += [str(shown[file]) for file in versions]
        return Student(*who, str(shown[classes.files[0]]), classes)

    def _gather(self, hand_in: _HandIn, folder: Path) -> tuple[dict[Path, Path], list[str]]:
        """Copy the work to a folder, under its own names. Gives each copy's origin, and mishaps."""
        shown: dict[Path, Path] = {}
        troubles: list[str] = []
        own = Allowance(archives.MAX_OWN_FILES, archives.MAX_OWN_SIZE, self._allowance)

        def take(item: _Item, copy: Path, depth: int = 0) -> None:
            if item.path.is_dir():
                for file in self._files_in(item.path):
                    inside = file.relative_to(item.path)
                    take(item / inside, copy / inside, depth)
            elif item.path.name.endswith(DAMAGED):
                name = copy.name.removesuffix(DAMAGED)
                troubles.append(f"{name} is damaged, locked, or packed in an unusual way.")
            elif is_zip(item.path):
                try:
                    if depth == _DEEPEST_ZIP:
                        raise ZipError(f"lies in more than {_DEEPEST_ZIP} zips")
                    self._unpack(item, unpacked := _Item(next(self._folders), item.shown), own)
                    take(unpacked, copy.with_suffix(""), depth + 1)
                except ZipError as error:
                    troubles.append(f"{copy.name} {error}.")
            else:
                if _is_python(item.path):
                    copy = copy.with_name(re.sub(r"(?i)(\.pyw?|\.txt)+$", "", copy.name) + ".py")
                if copy in shown:  # The one that was sent last came first.
                    copy = folder / "old" / str(len(shown)) / copy.name
                try:
                    _copy(item.path, copy)
                    shown[copy] = item.shown
                except OSError as error:
                    troubles.append(f"{copy.name} cannot be read: {error.strerror}.")

        for _, name, item in sorted(hand_in.items, key=lambda each: (-each[0], each[1])):
            name = name if name.strip(".") else "work"
            take(item, folder if item.path.is_dir() else folder / name)
        return shown, troubles

    def _unpack(self, archive: _Item, folder: _Item, allowance: Allowance) -> None:
        refused = unpack(archive.path, folder.path, allowance)
        self.left_out += [f"{archive.shown}{os.sep}{name}" for name in refused]

    def _listed(self, folder: _Item) -> list[_Item]:
        try:
            names = sorted(path.name for path in folder.path.iterdir())
        except OSError as error:
            raise FileError(f"Cannot read {folder.shown}: {error.strerror}.") from None
        return [folder / name for name in names if _is_wanted(folder.path / name)]

    def _files_in(self, folder: Path) -> list[Path]:
        if folder not in self._files:
            self._files[folder] = list(self._walk(folder))
        return self._files[folder]

    def _walk(self, top: Path) -> Iterator[Path]:
        def refuse(error: OSError) -> None:
            raise FileError(f"Cannot read {error.filename}: {error.strerror}.")

        for name, folders, files in os.walk(top, onerror=refuse):
            folders[:] = sorted(each for each in folders if _is_wanted(Path(name, each)))
            paths = [Path(name, each) for each in sorted(files)]
            self._seen.update(paths, [Path(name)])
            if len(self._seen) > 2 * archives.MAX_FILES:
                limit = f"{2 * archives.MAX_FILES:,}"
                raise FileError(f"There are over {limit} files. Name a folder of submissions.")
            yield from filter(_is_wanted, paths)


def _site_of(name: str) -> tuple[str, dict[str, str]] | None:
    for site, pattern in _SITES:
        if found := re.fullmatch(pattern, name, re.S):
            return site, found.groupdict()
    return None


def _stands_alone(script: Script, beside: list[Script], imported: set[str]) -> bool:
    """False for a module that another file uses, and for a file that only drives or tests one."""
    others = {each.path.stem for each in beside if each.defines and each is not script}
    whole = {each.path.stem for each in beside if is_whole(each)} & others
    if is_whole(script) or script.is_starter:
        return True
    is_driver = not script.defines and bool(script.imports & whole)
    return not (is_driver or script.path.stem in imported or script.path.stem == "__init__")


def _is_wanted(path: Path) -> bool:
    is_environment = os.path.isfile(path / "pyvenv.cfg")  # noqa: PTH113  (it never raises)
    return not (is_litter(path.name) or is_environment) and (path.is_dir() or path.is_file())


def _is_python(path: Path) -> bool:
    """Also one that was saved as text, as Notepad does unasked, or with no ending."""
    if not path.is_file():
        return False
    if path.name.lower().endswith((".py", ".pyw", ".py.txt")):
        return True
    return path.suffix.lower() in (".txt", "") and is_whole(read_script(path))


def _own_name(path: Path) -> str:
    name = Path(os.path.abspath(path)).name  # noqa: PTH100  (a link keeps its own name)
    return name if path.is_dir() else re.sub(r"(?i)(\.py|\.tar)?\.\w{1,5}$", "", name)


def _copy(file: Path, copy: Path) -> None:
    copy.parent.mkdir(parents=True, exist_ok=True)
    with file.open("rb") as stream:  # Of a large file the start is enough to refuse it.
        copy.write_bytes(stream.read(MAX_BYTES + 1))


def _no_python(names: list[str]) -> str:
    if not names:
        return "There are no files."
    if {"onlinetext.html", "text.html"} & set(names):
        return "The work is text typed into the site, and not a Python file."
    if "link.html" in names:
        return "The work is a link, and not a Python file."
    more = [f"{len(names) - 3} more"] if len(names) > 3 else []
    return f"There is no Python file, only {listing(names[:3] + more)}."
