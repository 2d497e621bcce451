"""Loads the patterns in cues.txt, whose notation is described at its top."""

import re
from functools import cache
from pathlib import Path


@cache
def cue(name: str) -> re.Pattern[str]:
    return re.compile(_source(name), re.IGNORECASE)


def _source(name: str) -> str:
    pattern = _patterns()[name].replace(" | ", "|")
    return re.sub(r"\{([a-z_]+)\}", lambda used: f"(?:{_source(used[1])})", pattern)


@cache
def _patterns() -> dict[str, str]:
    text = Path(__file__).with_name("cues.txt").read_text("utf-8").replace("\n    ", " ")
    pairs = (line.partition(" = ") for line in text.splitlines() if not line.startswith("#"))
    return {name: pattern for name, _, pattern in pairs}
