"""Reads "2", "1, 3 and 5", "2-4", "the second one" or "the last two" as positions in a list."""

import re
from collections.abc import Sequence
from typing import TypeVar

from fairweather.language.lexicon import NUMBERS, ORDINALS

COUNTS = {word: number for word, number in NUMBERS.items() if 0 < number <= 20}
PLACES = ORDINALS | {"top": 1}
FILLER = {"the", "my", "and", "no", "number", "numbers", "ones", "both"}
NOUNS = {"task", "item", "row", "thing", "entry", "reminder", "todo"}
THROUGH = {"-", "–", "to", "through", "thru"}
LAST = ("last", "bottom", "final")

Stretch = tuple[int, int]  # first and last position from 1; below 0 they count from the end
T = TypeVar("T")


class NotOnTheList(LookupError):
    """Of a stretch that doesn't fit: the first number that is off the list, and its highest."""

    def __init__(self, number: int, highest: int) -> None:
        super().__init__(number)
        self.number = number
        self.highest = highest


def pick(items: Sequence[T], stretches: Sequence[Stretch]) -> list[T]:
    """The items at these positions, each once, in the order named."""
    chosen: dict[T, None] = {}
    for stretch in stretches:
        ends = [number + len(items) + 1 if number < 0 else number for number in stretch]
        for number in ends:
            if not 1 <= number <= len(items):
                raise NotOnTheList(number, max(ends))
        chosen |= dict.fromkeys(items[min(ends) - 1 : max(ends)])
    return list(chosen)


def read_positions(words: str) -> list[Stretch] | None:
    """None unless the words are nothing but positions."""
    tokens = [
        token
        for token in re.findall(r"[^\s,#&.–-]+|[–-]", words.lower())
        if token not in FILLER and token.removesuffix("s") not in NOUNS
    ]
    stretches: list[Stretch] = []
    at = 0
    while at < len(tokens):
        token, following = tokens[at], tokens[at + 1] if at + 1 < len(tokens) else ""
        count = _count(following)
        if token in (*LAST, "first", "top") and count:
            stretches.append((-count, -1) if token in LAST else (1, count))
        elif token in THROUGH and stretches and (end := _position(following)):
            stretches[-1] = (stretches[-1][0], end)
        elif (position := _position(token)) is not None:
            stretches.append((position, position))
            at -= not (following == "one" and _count(token) is None)  # "the second one"
        else:
            return None
        at += 2
    return stretches or None


def _count(token: str) -> int | None:
    return int(token) if token.isdecimal() and len(token) < 10 else COUNTS.get(token)


def _position(token: str) -> int | None:
    if token in LAST:
        return -1
    if token[-2:] in ("st", "nd", "rd", "th") and token[:-2].isdecimal():
        return _count(token[:-2])
    return PLACES.get(token, _count(token))
