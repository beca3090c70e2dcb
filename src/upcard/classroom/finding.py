"""Which of one student's files hold the classes."""

import re
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from upcard.classroom.faults import FaultError
from upcard.classroom.names import CLASSES, Names, names_used_in
from upcard.classroom.source import read_source

STARTER = "blackjack.py"

# By pattern, not by parsing, since a file with a syntax error must be placed too.
_IMPORTS = re.compile(
    r"^[ \t]*(?:from[ \t]+\.*(\w*)[\w.]*[ \t]+import|import[ \t]+([\w, .]+))", re.M
)
_DEFINES = re.compile(r"^[ \t]*class[ \t]+(Card|Hand|Deck|Blackjack)\b", re.M)
_SET_ASIDE = re.compile(r"(?i)(?<![a-z])(tests?|old|backup|bak|copy)(?![a-z])")


class Script(NamedTuple):
    path: Path
    text: str
    imports: set[str]
    defines: set[str]

    @property
    def is_starter(self) -> bool:
        return self.path.name.lower() == STARTER

    @property
    def blanks(self) -> int:
        """How many of the starter's methods are still to be written."""
        return self.text.count("raise NotImplementedError")


def is_whole(*scripts: Script) -> bool:
    """Whether these files have the classes of a whole solution between them."""
    return len({name for script in scripts for name in script.defines}) >= 3


class Classes(NamedTuple):
    """Where one student's classes are."""

    files: list[Path]  # The main one first.
    folder: Path
    names: Names
    is_classic: bool  # It keeps the starter's line that names the game.
    imports_upcard: bool

    def files_for(self, game: str) -> list[Path]:
        """`simple` asks for no `Blackjack`, so a file with only that is not run."""
        needed = [file for file in self.files if read_script(file).defines != {"Blackjack"}]
        return needed if game == "simple" and is_whole(*map(read_script, needed)) else self.files


class AmbiguousError(Exception):
    """Several files have the classes, and nothing says which of them counts."""

    def __init__(self, files: list[Path]) -> None:
        self.files = files


def read_script(path: Path) -> Script:
    text = ""
    with suppress(FaultError):  # The check itself will say why it cannot be read.
        text = read_source(path)
    imports = {
        name.split()[0].partition(".")[0]
        for module, modules in _IMPORTS.findall(text)
        for name in (module or modules).split(",")
        if name.strip()
    } - sys.stdlib_module_names
    return Script(path, text, imports, set(_DEFINES.findall(text)))


def classes_in_file(path: Path) -> Classes:
    """A file that stands for itself, with whatever it imports from beside it."""
    script = read_script(path)
    beside = (path.with_name(f"{name}.py") for name in sorted(script.imports))
    return _classes([script], [read_script(each) for each in beside if each.is_file()], path.parent)


def find_classes(scripts: Sequence[Script], folder: Path) -> tuple[Classes, list[Path]]:
    """The files to check among a student's, and other versions that were passed over."""
    imported = {name for script in scripts for name in script.imports}
    starters = [script for script in scripts if script.is_starter]
    used = {name for script in starters for name in script.imports}

    def rank(script: Script) -> tuple[int, ...]:
        path = script.path.relative_to(folder)
        return (
            script.blanks >= 11,  # The starter, untouched.
            bool(_SET_ASIDE.search(str(path))),
            not script.is_starter,
            path.stem not in used,
            path.stem not in imported,
            -len(script.defines),
            len(path.parts),
        )

    def best(among: list[Script]) -> Script:
        top = min(map(rank, among))
        equal = [script for script in among if rank(script) == top]
        if len({script.text for script in equal}) > 1:
            raise AmbiguousError([script.path for script in equal])
        return equal[0]

    chosen: list[Script] = []
    for name in reversed(CLASSES):
        rivals = [script for script in scripts if name in script.defines]
        is_spare = name == "Blackjack" and not _is_current(rivals, scripts)
        if rivals and not is_spare and (script := best(rivals)) not in chosen:
            chosen.append(script)
    if not set(CLASSES[:3]) <= {name for script in chosen for name in script.defines}:
        # A class may be made in some other way, or under another name.
        naming = [script for script in scripts if re.search(r"\b(Card|Hand|Deck)\b", script.text)]
        if main := starters or ([] if chosen else naming or list(scripts)):
            chosen = [script := min(main, key=rank), *(each for each in chosen if each != script)]
    chosen.sort(key=lambda script: not script.is_starter)
    texts = {script.text for script in chosen}
    others = [script.path for script in scripts if script.defines and script.text not in texts]
    parts = [script for script in scripts if script.path.stem in imported]
    return _classes(chosen, parts, folder), others


def _is_current(games: list[Script], scripts: Sequence[Script]) -> bool:
    """False if `Blackjack` is only in other versions of a `blackjack.py` that does without it."""
    whole = [each for each in scripts if each.is_starter and is_whole(each)]
    if not whole or any(each.blanks for each in whole):
        return True
    return any(each.is_starter or "Deck" not in each.defines for each in games)


def _classes(chosen: list[Script], parts: Iterable[Script], folder: Path) -> Classes:
    every = [*chosen, *parts]
    text = "\n".join(script.text for script in every)
    return Classes(
        [script.path for script in chosen],
        folder,
        names_used_in(text),
        "--game classic" in text,
        any("upcard" in script.imports for script in every),
    )
