"""Finds the entry points of installed plugins.

It reads the same files as `importlib.metadata`, whose import costs a quarter of a whole request.
"""

import os
from collections.abc import Iterable, Iterator
from typing import NamedTuple

GROUP = "[fairweather.skills]"
OWN_MODULES = "fairweather."


class Entry(NamedTuple):
    name: str
    target: str  # "module:attribute"
    declared_in: str  # the path of the package's entry_points.txt


def find_entries(folders: Iterable[str]) -> list[Entry]:
    """Our own skills come first, so that no other package can take their names."""
    packages: dict[str, str] = {}
    for folder in folders:
        for name in _listing(folder):
            if name.endswith((".dist-info", ".egg-info")):
                package = name.rpartition(".")[0].partition("-")[0].lower()
                packages.setdefault(package, f"{folder}{os.sep}{name}{os.sep}entry_points.txt")
    entries = [entry for path in packages.values() for entry in _entries_in(path)]
    return sorted(entries, key=lambda entry: (not entry.target.startswith(OWN_MODULES), entry))


def stamps_of(paths: Iterable[str]) -> dict[str, str]:
    """A mark for each file or folder, which changes when it does."""
    return {path: _stamp(path) for path in paths}


def _stamp(path: str) -> str:
    try:
        status = os.stat(path)
    except OSError:
        return ""
    return f"{status.st_mtime_ns}:{status.st_size}"


def _listing(folder: str) -> list[str]:
    try:
        return os.listdir(folder)
    except OSError:
        return []


def _entries_in(path: str) -> Iterator[Entry]:
    try:
        with open(path, encoding="utf-8", errors="replace") as file:
            text = file.read()
    except OSError:
        return
    section = ""
    for row in map(str.strip, text.splitlines() if GROUP in text else ()):
        if row.startswith("["):
            section = row
        elif section == GROUP and "=" in row and not row.startswith(("#", ";")):
            name, _, target = row.partition("=")
            yield Entry(name.strip(), target.partition("[")[0].replace(" ", ""), path)
