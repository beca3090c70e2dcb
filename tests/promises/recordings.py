"""What a release did and its docs showed, kept as JSON. Later code may only add to it."""

import json
import math
import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from tests.promises.changes import GONE, Estimate, changes_since
from tests.support import ROOT

RELEASES = Path(__file__).parent / "releases"

# Objects that are tables of like things. Their keys are pinned, and their values share one shape.
TABLES = ("rows", "chart", "presets", "fields")


class Release(NamedTuple):
    folder: Path
    is_new: bool

    def recorded(self, name, found=None):
        """A recording, made now from `found` if the release is new. It is never replaced."""
        path = self.folder / f"{name}.json"
        if self.is_new and found is not None and not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(laid_out(found) + "\n", encoding="utf-8")
        return json.loads(path.read_text(encoding="utf-8"))

    def promised(self, name, shown):
        """The recording, with the changes that were made on purpose."""
        return changed(self.recorded(name, shown), name, changes_since(self.folder.name))

    def check(self, name, found, shown=None):
        """`shown` is the part of `found` that the docs show, if they do not show it all."""
        found = json.loads(json.dumps(found))
        refuse(breaks(self.promised(name, shown or found), found, name))

    def check_calls(self, name, found, shown=None):
        """`found` maps each thing to its arguments, as `"how it is given[ = default]"`."""
        promised = self.promised(name, shown or found)
        faults = [f"{thing} is gone" for thing in promised if thing not in found]
        for thing in promised.keys() & found.keys():
            faults += call_breaks(promised[thing], found[thing], thing)
        refuse(faults)


def changed(recording, name, changes):
    for place, value in changes.items():
        first, *path, last = place.split(" > ")
        if first == name:
            holder = recording
            for key in path:
                holder = holder[int(key) if isinstance(holder, list) else key]
            last = int(last) if isinstance(holder, list) else last
            is_new = isinstance(value, Estimate) or holder[last] != value
            assert is_new, f"{place} has not changed"
            if value is GONE:
                del holder[last]
            else:
                holder[last] = value
    return recording


def code_words(pages="*.md", docs=ROOT / "docs"):
    """The names, keys and flags that the user docs set as code."""
    paths = [path for path in docs.glob(pages) if path.name != "architecture.md"]
    text = "\n".join(path.read_text(encoding="utf-8") for path in paths)
    code = " ".join(re.findall(r"```.*?```|`[^`]+`", text, re.S))
    return set(re.findall(r"--[\w-]+|\w+", code))


def shown_in(shape, words):
    """The part of a shape that is reached by documented keys alone."""
    words = words | {"$", "*", "[]"}
    shown = {}
    for place, keys in shape.items():
        path = place.replace("[]", "").split(".")
        if words.issuperset(path):
            is_table = path[-1] in (*TABLES, "*")
            shown[place] = {key: kind for key, kind in keys.items() if is_table or key in words}
    return {place: keys for place, keys in shown.items() if keys}


def refuse(faults):
    faults = list(faults)
    assert not faults, "A promise is broken:\n" + "\n".join(faults)


def breaks(promised, found, where):
    if isinstance(promised, dict) and isinstance(found, dict):
        for key, value in promised.items():
            if key in found:
                yield from breaks(value, found[key], f"{where} > {key}")
            else:
                yield f"{where} > {key} is gone"
    elif isinstance(promised, list) and isinstance(found, list) and len(promised) == len(found):
        for place, pair in enumerate(zip(promised, found, strict=True)):
            yield from breaks(*pair, f"{where} > {place}")
    elif not is_same(promised, found):
        yield f"{where} was {promised!r}, and is now {found!r}"


def is_same(promised, found):
    if isinstance(promised, Estimate):
        return abs(found - promised.value) <= promised.within
    if isinstance(promised, float) and isinstance(found, float):
        return math.isclose(promised, found, rel_tol=1e-9, abs_tol=1e-9)
    return type(promised) is type(found) and promised == found


def call_breaks(promised, found, where):
    """An argument may gain a default, and a new one must have one."""
    for name, was in promised.items():
        now = found.get(name, "gone")
        if was not in (now, now.partition(" = ")[0]):
            yield f"{where}: {name} was {was!r}, and is now {now!r}"
    for name, now in found.items():
        if name not in promised and " = " not in now:
            yield f"{where}: {name} is new, and is required"


def shape_of(*samples):
    """For each place in some JSON, its keys and their types. `[]` stands for a list's items."""
    types = defaultdict(lambda: defaultdict(set))

    def visit(value, place):
        if isinstance(value, list):
            for item in value:
                types[place]["[]"].add(type_of(item))
                visit(item, f"{place}[]")
        elif isinstance(value, dict):
            is_table = place.rpartition(".")[2] in TABLES
            for key, item in value.items():
                types[place][key].add(type_of(item))
                visit(item, f"{place}.{'*' if is_table else key}")

    for sample in samples:
        visit(sample, "$")
    return {
        place: {key: "|".join(sorted(names)) for key, names in keys.items()}
        for place, keys in types.items()
    }


def type_of(value):
    return "null" if value is None else type(value).__name__


def laid_out(data, indent=""):
    """JSON in which a short or flat thing takes one line."""
    line = json.dumps(data, ensure_ascii=False)
    if len(line) <= 100 or not isinstance(data, dict | list):
        return line
    items = data.values() if isinstance(data, dict) else data
    if indent and all(not isinstance(item, dict | list) and len(str(item)) < 25 for item in items):
        return line
    inner = indent + " "
    lines = [laid_out(item, inner) for item in items]
    if isinstance(data, dict):
        keys = [json.dumps(key, ensure_ascii=False) for key in data]
        lines = [f"{key}: {text}" for key, text in zip(keys, lines, strict=True)]
    return f"{line[0]}\n{inner}" + f",\n{inner}".join(lines) + f"\n{indent}{line[-1]}"
