"""Unpacking zips: within limits, and never outside the folder given."""

import re
import sys
import zipfile
import zlib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from upcard.classroom.source import MAX_BYTES

MAX_FILES, MAX_SIZE = 20_000, 2 * 10**9  # Of a whole class.
MAX_OWN_FILES, MAX_OWN_SIZE = 2_000, 100 * 10**6  # Of one student's zips together.
DAMAGED = " (damaged)"  # Ends the name of an empty file that stands for one that cannot be read.

_LITTER = ("__MACOSX", "__pycache__", "site-packages", "node_modules", "autograder.zip")
_FAILURES = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


class ZipError(Exception):
    """Why a zip cannot be unpacked, in words that follow its name."""


@dataclass
class Allowance:
    """How much may still be unpacked."""

    most_files: int = MAX_FILES
    most_size: int = MAX_SIZE
    within: "Allowance | None" = None
    files: int = 0
    size: int = 0

    def take(self, files: int, size: int) -> None:
        if self.files + files > self.most_files:
            raise ZipError(f"is past the limit of {self.most_files:,} files")
        if self.size + size > self.most_size:
            raise ZipError(f"is past the limit of {self.most_size // 10**6:,} MB, unpacked")
        if self.within:
            self.within.take(files, size)
        self.files, self.size = self.files + files, self.size + size


def is_litter(name: str) -> bool:
    return name.startswith(".") or name in _LITTER


def is_zip(path: Path | PurePosixPath) -> bool:
    return path.suffix.lower() == ".zip"


def top_names(archive: Path) -> list[str]:
    """What a zip holds outside any folder, and its outermost folders."""
    with suppress(*_FAILURES), zipfile.ZipFile(archive) as opened:
        return sorted({path.parts[0] for path, _ in _members(opened.infolist())[0]})
    return []


def unpack(archive: Path, folder: Path, allowance: Allowance) -> list[str]:
    """Gives the names that were passed over, because no file in the folder can have them."""
    try:
        with zipfile.ZipFile(archive) as opened:
            members, refused = _members(opened.infolist())
            sizes = [_kept_size(path, member) for path, member in members]
            allowance.take(len(members), sum(sizes))
            folder.mkdir(parents=True, exist_ok=True)
            for (path, member), size in zip(members, sizes, strict=True):
                try:
                    _write(opened, member, size, folder / path)
                except OSError:
                    refused.append(str(path))
            return refused
    except _FAILURES:
        raise ZipError("is damaged, or is not a zip") from None


def _members(
    listed: Iterable[zipfile.ZipInfo],
) -> tuple[list[tuple[PurePosixPath, zipfile.ZipInfo]], list[str]]:
    members, refused = [], []
    for member in listed:
        name = member.filename.replace("\\", "/")
        if not member.flag_bits & 0x800:  # A Mac writes UTF-8 without saying so.
            with suppress(UnicodeError):
                name = name.encode("cp437").decode()
        if sys.platform == "win32":
            name = re.sub(r'[<>:"|?*]', "_", name)
        path = PurePosixPath(name)
        if path.is_absolute() or ".." in path.parts or len(path.parts) > 50:
            refused.append(name)
        elif path.parts and not any(map(is_litter, path.parts)):
            members.append((path, member))
    environments = {path.parent for path, _ in members if path.name == "pyvenv.cfg"}
    environments.discard(PurePosixPath())
    return [each for each in members if environments.isdisjoint(each[0].parents)], refused


def _kept_size(path: PurePosixPath, member: zipfile.ZipInfo) -> int:
    """Of a large file the start is enough, since it is too long to be checked."""
    return min(member.file_size, MAX_OWN_SIZE if is_zip(path) else MAX_BYTES + 1)


def _write(opened: zipfile.ZipFile, member: zipfile.ZipInfo, size: int, path: Path) -> None:
    """Always a plain file or a folder, and never a link."""
    if member.filename.endswith(("/", "\\")):
        path.mkdir(parents=True, exist_ok=True)
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    # Python bounds the memory for these two methods only, and they are the ones in use.
    if member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        data = None
        with suppress(*_FAILURES), opened.open(member) as stream:
            data = stream.read(size)
        if data is not None:
            path.write_bytes(data)
            return
    path.with_name(path.name + DAMAGED).touch()
