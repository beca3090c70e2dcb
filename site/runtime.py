"""Python for the browser and the libraries, from the package registries.

They are downloaded and compiled once, and kept in the user's cache folder.
"""

import gzip
import hashlib
import io
import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path

from licences import notices
from platformdirs import user_cache_path

HERE = Path(__file__).parent
WHEELS_FOR = ("--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32")
RECIPE = ("package.json", "requirements.txt", "toolbox.mjs", "runtime.py", "licences.py")

# Tools for a terminal, a network or a compiler, which a first visit should not have to download.
UNUSED_STANDARD = (
    *("_pyrepl/*", "http/*", "multiprocessing/*", "unittest/*", "wsgiref/*"),
    *("xmlrpc/*", "doctest.py", "imaplib.py", "mailbox.py", "pdb.py", "pydoc.py", "smtplib.py"),
    *("bdb.py", "ftplib.py", "modulefinder.py", "optparse.py", "pickletools.py", "plistlib.py"),
    *("poplib.py", "profile.py", "pstats.py", "trace.py", "wave.py", "logging/[ch]*.py"),
    *("_pydatetime.py", "_pydecimal.py", "_pyio.py"),  # Pyodide has these in C.
)
UNUSED_IN_WHEELS = (
    *("*.dist-info/*", "*/tests/*", "*/include/*", "*/_examples/*", "*.a", "*.pxd", "*.pyi"),
    *("numpy/f2py/*", "numpy/testing/*", "numpy/_pyinstaller/*", "numpy/conftest.py"),
)
LATER = {
    "numpy": ("numpy-", "chardet-"),
    "workbooks": ("openpyxl-", "et_xmlfile-", "defusedxml-"),
}
"""The packs that the first card does not wait for, and their wheels."""

Files = dict[str, bytes]


class BuildError(Exception):
    pass


class Runtime:
    def __init__(self) -> None:
        recipe = {name: (HERE / name).read_bytes() for name in RECIPE}
        self._folder = user_cache_path("upcard-site", appauthor=False) / digest(recipe)
        if not self._folder.exists():
            print(f"Fetching Python for the browser into {self._folder}, once.", file=sys.stderr)
            self._folder.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=self._folder.parent) as scratch:
                _fetch(Path(scratch, "draft"))
                with suppress(OSError):  # Another build may have finished first.
                    Path(scratch, "draft").rename(self._folder)

    @property
    def files(self) -> Files:
        return read_folder(self._folder / "shipped")

    @property
    def pyodide(self) -> Files:
        """As it came."""
        return read_folder(self._folder / "node_modules" / "pyodide")

    def compiled(self, sources: Files) -> Files:
        return _run_toolbox(self._folder, "compile", {"upcard": sources})["upcard"]

    def drawn(self, pictures: Files) -> Files:
        return _run_toolbox(self._folder, "draw", {"": pictures})[""]


def pack(files: Files) -> bytes:
    """A line of JSON with each file's name and size, then the files, all in gzip.

    The site compresses for itself, since a host may not.
    """
    index = json.dumps([(name, len(content)) for name, content in files.items()])
    return gzip.compress(b"".join([index.encode(), b"\n", *files.values()]), mtime=0)


def digest(files: Mapping[str, bytes]) -> str:
    hashes = sorted((name, hashlib.sha256(content).hexdigest()) for name, content in files.items())
    return hashlib.sha256(json.dumps(hashes).encode()).hexdigest()[:10]


def read_folder(folder: Path) -> Files:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def write_folder(folder: Path, files: Files) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def without(files: Files, patterns: tuple[str, ...]) -> Files:
    return {
        name: content
        for name, content in files.items()
        if not any(fnmatch(name, pattern) for pattern in patterns)
    }


def _fetch(folder: Path) -> None:
    write_folder(folder, {name: (HERE / name).read_bytes() for name in RECIPE[:3]})
    _run(folder, "npm", "install", "--ignore-scripts", "--no-package-lock", "--no-audit")
    pip = (sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:")
    _run(folder, *pip, *WHEELS_FOR, "--requirement", "requirements.txt", "--dest", "wheels")

    pyodide = read_folder(folder / "node_modules" / "pyodide")
    wheels = {name: _unzipped(wheel) for name, wheel in read_folder(folder / "wheels").items()}
    sources = {
        "standard": without(_unzipped(pyodide["python_stdlib.zip"]), UNUSED_STANDARD),
        "libraries": {},
        **{part: {} for part in LATER},
    }
    for name, wheel in wheels.items():
        part = next((part for part in LATER if name.startswith(LATER[part])), "libraries")
        sources[part] |= without(wheel, UNUSED_IN_WHEELS)
    compiled = _run_toolbox(folder, "compile", sources)
    python = {
        "pyodide.asm.wasm": pyodide["pyodide.asm.wasm"],
        "python_stdlib.zip": _zipped(compiled["standard"]),
        "pyodide-lock.json": json.dumps(
            json.loads(pyodide["pyodide-lock.json"]) | {"packages": {}}
        ).encode(),
    }
    shipped = {
        # Some hosts do not know that .mjs is JavaScript.
        "pyodide.js": pyodide["pyodide.mjs"].partition(b"//# sourceMappingURL")[0],
        "pyodide.asm.js": pyodide["pyodide.asm.mjs"],
        "python.pack": pack(python),
        **{f"{part}.pack": pack(compiled[part]) for part in ("libraries", *LATER)},
        "licences.txt": notices(folder / "node_modules", wheels).encode(),
    }
    write_folder(folder / "shipped", shipped)


def _run_toolbox(folder: Path, step: str, parts: dict[str, Files]) -> dict[str, Files]:
    with tempfile.TemporaryDirectory() as scratch:
        for part, files in parts.items():
            write_folder(Path(scratch, part), files)
        _run(folder, "node", "toolbox.mjs", step, scratch)
        return {part: read_folder(Path(scratch, part)) for part in parts}


def _run(folder: Path, program: str, *arguments: str) -> None:
    if not (path := shutil.which(program)):
        raise BuildError(f"Building the site needs Node 20 and npm, and {program} was not found.")
    done = subprocess.run([path, *arguments], cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise BuildError(f"{Path(program).name} {' '.join(arguments)} failed:\n{done.stderr}")


def _unzipped(archive: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        return {name: opened.read(name) for name in opened.namelist() if not name.endswith("/")}


def _zipped(files: Files) -> bytes:
    """Not compressed: the browser unpacks the whole pack faster than Python would each file."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as opened:
        for name, content in files.items():
            opened.writestr(zipfile.ZipInfo(name), content)
    return archive.getvalue()
