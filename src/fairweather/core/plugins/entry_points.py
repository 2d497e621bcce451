"""Finds the entry points of installed plugins, and tells when they may have changed."""

import os
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

GROUP = "fairweather.skills"
OWN_MODULES = "fairweather."


class Entry(NamedTuple):
    name: str
    target: str  # "module:attribute"


def find_entries() -> list[Entry]:
    """Our own skills come first, so that no other package can take their names."""
    from importlib.metadata import distributions  # slow, so the plugin index keeps the answer

    entries = set()
    for package in distributions():
        with suppress(TypeError, ValueError, AttributeError):  # one damaged package stops no other
            declared = package.entry_points.select(group=GROUP)
            entries |= {Entry(e.name, f"{e.module}:{e.attr or 'SKILL'}") for e in declared}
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
