"""Reads the answer to a question of which several choices may be taken."""

import re

from fairweather.core.questions import Choice
from fairweather.language.positions import NotOnTheList, pick, read_positions

_AGREEING = r"^(?:(?:yes|ok|okay|please|add|just|only|keep|take|accept)\b[\s,]*)+"
_CLOSING = r"\b(?:please|thanks|only)$"
_EVERY = r"(?:them )?(?:all|everything|both|them|these|those)(?: of (?:them|these|those))?"
_EXCEPT = rf"(?:{_EVERY},? )?(?:but not|but|except for|except|apart from|not) (.+)"


def accepted(text: str, choices: tuple[Choice, ...]) -> Choice | None:
    """ "All", "1 3", "the first two" or "all but 2", as one choice that makes all their calls."""
    said = " ".join(text.lower().split()).strip(".!")
    said = re.sub(_CLOSING, "", re.sub(_AGREEING, "", said)).strip(" ,")
    every = set(range(len(choices)))
    if re.fullmatch(_EVERY, said):
        taken = every
    elif leaving := re.fullmatch(_EXCEPT, said):
        left = _indexes(leaving[1], len(choices))
        taken = every - left if left else set()
    else:
        taken = _indexes(said, len(choices))
    calls = tuple(call for index in sorted(taken) for call in choices[index].calls)
    return Choice(text, calls) if calls else None


def _indexes(words: str, count: int) -> set[int]:
    """None at all if any number is not on the list: a slip must not take the wrong ones."""
    try:
        return set(pick(range(count), read_positions(words) or ()))
    except NotOnTheList:
        return set()
