"""Matches words against the rules of the phrasebook.

Results are remembered by position, and only a few kinds of slot may be long, so the work grows
no faster than the sentence.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from fairweather.language.phrasebook import (
    Elements,
    Section,
    alternatives_of,
    elements_of,
    forms_of,
    phrasebook,
    settings_in,
    words_of,
)
from fairweather.language.words import Words

Args = dict[str, Any]
Reader = Callable[[str, Words], Any]  # a slot's value from its kind and words, or None

LONGEST_SLOT = 30
_OPEN_ENDED = frozenset("<%[!,")  # a group with none of these can start only with its own words
READ_BY_NAME = frozenset(["request", "picks", "tags", "drop_tags", "feeling", "project", "tag"])
LONG_SLOTS = frozenset(["body", "title", "text", "add_note", "notes", "which", "tasks"])


class Matcher:
    def __init__(self, words: Words, read: Reader) -> None:
        self.words = words
        self.size = len(words.keys)
        self._read = read
        self._keys = (*words.keys, "")
        self._ends: dict[tuple[str, int], tuple[int, ...]] = {}
        self._rests: dict[tuple[Elements, int, int], Args | None] = {}
        self._slots: dict[tuple[str, int, int], Args | None] = {}

    def matches(self, section: Section, start: int = 0, stop: int | None = None) -> Iterator[Args]:
        """The arguments given by each rule that covers these words, in the order written."""
        for rule in section.rules:
            if rule[0].isalpha() and not rule.startswith(self._keys[start]):
                continue  # quicker than splitting the rule
            args = self.match(elements_of(rule), start, self.size if stop is None else stop)
            if args is not None:
                yield args | settings_in(rule.partition(" => ")[2])

    def part(self, name: str, start: int = 0, stop: int | None = None) -> Args | None:
        return next(self.matches(phrasebook().parts[name], start, stop), None)

    def find(self, template: str) -> tuple[int, int] | None:
        """Where a template with no slots first occurs, at its longest."""
        for at in range(self.size):
            if end := self.after(template, at):
                return at, end
        return None

    def after(self, template: str, at: int = 0) -> int:
        """Where a template with no slots ends if it starts here, at its longest; else 0."""
        return max(self.ends(f"({template})", at), default=0)

    def has(self, name: str) -> bool:
        """Whether any word is in this class of single words."""
        return not words_of(name).isdisjoint(self._keys)

    def is_all(self, template: str) -> bool:
        return self.after(template) == self.size > 0

    def match(self, elements: Elements, at: int, stop: int) -> Args | None:
        if not elements:
            is_over = at == stop or (stop == self.size and stop in self.ends("<trailing>+", at))
            return {} if is_over else None
        if elements[0][0] not in "{.*":
            for end in self.ends(elements[0], at):
                if end <= stop and (rest := self.match(elements[1:], end, stop)) is not None:
                    return rest
            return None
        key = (elements, at, stop)
        if key not in self._rests:
            fill = self._fill if elements[0][0] == "{" else self._skip
            self._rests[key] = fill(elements[0], elements[1:], at, stop)
        return self._rests[key]

    def _skip(self, gap: str, elements: Elements, at: int, stop: int) -> Args | None:
        for end in range(at, min(at + LONGEST_SLOT, stop) + 1):
            if (rest := self.match(elements, end, stop)) is not None:
                return rest
            if gap == "..." and self.is_foreign(end):
                break
        return None

    def is_foreign(self, at: int) -> bool:
        """Whether a word is another program's business. "Bank" in "Red Bank" is only a name."""
        if self._keys[at] not in words_of("<foreign>"):
            return False
        return at == 0 or not self.words.source(at, at + 1).istitle()

    def _fill(self, slot: str, elements: Elements, at: int, stop: int) -> Args | None:
        """A slot takes as few words as it can, but the last takes as many as it can."""
        name, _, kind = slot[1:-1].partition(":")
        last = stop if name in LONG_SLOTS else min(at + LONGEST_SLOT, stop)
        ends: Iterable[int] = range(at + 1, last + 1) if elements else range(last, at, -1)
        if kind.startswith("<"):
            ends = [end for end in self.ends(kind, at) if at < end <= stop]
        elif at > LONGEST_SLOT and last - at > LONGEST_SLOT:
            ends = (stop,)  # two long slots in one rule would make the work quadratic
        for end in ends:
            if (rest := self.match(elements, end, stop)) is None:
                continue
            if (slot, at, end) not in self._slots:
                self._slots[slot, at, end] = self._value(name, kind, at, end)
            if (filled := self._slots[slot, at, end]) is not None:
                return filled | rest
        return None

    def _value(self, name: str, kind: str, start: int, end: int) -> Args | None:
        reader = name if not kind or (kind[0] == "<" and name in READ_BY_NAME) else kind
        if reader in phrasebook().parts:
            args = self.part(reader, start, end)
            if kind and args:  # the part's one value goes under the slot's name
                return {} if name == "_" else {name: next(iter(args.values()))}
            return args
        value = self._read(reader, self.words.part(start, end))
        return None if value is None else {} if name == "_" else {name: value}

    def ends(self, element: str, at: int) -> tuple[int, ...]:
        """Each position at which the element can end, the furthest first."""
        if element[0].isalnum():
            return (at + 1,) if self._keys[at] in forms_of(element) else ()
        found = self._ends.get((element, at))
        if found is None:
            found = self._ends[element, at] = tuple(sorted(self._reach(element, at), reverse=True))
        return found

    def _reach(self, element: str, at: int) -> set[int]:
        key = self._keys[at]
        if element == ",":
            return {at} if self.words.pauses_before(at) else set()
        if element[0] == "!":
            return set() if self.ends(element[1:], at) else {at}
        if element[-1] == "+":
            return self._repeat(element[:-1], at)
        if element[0] == "%":
            return {at + 1} if key and _SHAPES[element](key) else set()
        if key not in element and _OPEN_ENDED.isdisjoint(element[1:]) and element[0] != "<":
            return {at} if element[0] == "[" else set()  # quicker than splitting the group
        options = alternatives_of(element)
        reached = {at} if element[0] == "[" else set()
        for alternative in (*options.get("", ()), *(options.get(key, ()) if key else ())):
            positions = {at}
            for each in elements_of(alternative):
                positions = {end for start in positions for end in self.ends(each, start)}
            reached |= positions
        return reached

    def _repeat(self, element: str, at: int) -> set[int]:
        reached: set[int] = set()
        fresh = {at}
        for _ in range(LONGEST_SLOT * 4):
            fresh = {end for start in fresh for end in self.ends(element, start)} - reached
            if not fresh:
                break
            reached |= fresh
        return reached


def _is_row(key: str) -> bool:
    """ "2", "#2", "2-4" or "2..4"."""
    return key.removeprefix("#").replace("..", "-").replace("-", "", 1).isdecimal()


_SHAPES: dict[str, Callable[[str], bool]] = {
    "%word": lambda key: True,
    "%number": lambda key: key.rstrip("°cf").replace(".", "", 1).isdecimal(),
    "%sign": lambda key: key == "+",
    "%clock": lambda key: key[0].isdigit(),
    "%signed": lambda key: key.removeprefix("-").replace(".", "", 1).isdecimal(),
    "%row": _is_row,
    "%nth": lambda key: key[:-2].isdecimal() and key[-2:] in ("st", "nd", "rd", "th"),
    "%task": lambda key: key[0] == "t" and key[1:].isdecimal(),
    "%watch": lambda key: key[0] == "w" and key[1:].isdecimal(),
    "%project": lambda key: key[0] in "#+" and key[1:2].isalpha(),
    "%tag": lambda key: key[0] == "@" and key[1:2].isalpha(),
}
