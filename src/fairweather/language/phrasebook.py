"""Loads the phrasing files. Their notation is described at the top of phrasing/common.txt.

Nothing is compiled: a rule is split into its elements only when a sentence reaches it.
"""

import re
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

FOLDER = Path(__file__).with_name("phrasing")
# Sections are tried in this order, and the first rule that gives a reading wins.
FILES = ("common", "conversation", "personal", "watches", "planner", "tasks", "travel", "weather")

_GROUP = r"[(\[](?:[^][()]++|[(\[][^][()]*+[])])*+[])]"  # with at most one level within it
_ELEMENT = re.compile(rf"!*{_GROUP}|\S+")
_ALTERNATIVE = re.compile(rf"(?:{_GROUP}|[^|])+")

Elements = tuple[str, ...]


class Section(NamedTuple):
    name: str  # an action, or a part such as {list}
    options: dict[str, Any]
    rules: list[str]


class Phrasebook(NamedTuple):
    classes: dict[str, str]
    requests: list[Section]
    parts: dict[str, Section]


@cache
def phrasebook() -> Phrasebook:
    book = Phrasebook({}, [], {})
    rules: list[str] = []
    for line in (line for name in FILES for line in _lines(name)):
        head, equals, rest = line.partition(" = ")
        if equals:
            book.classes[head] = rest
        elif line[0] == "=":
            name, _, options = line[2:].partition(" ")
            section = Section(name, settings_in(options), rules := [])
            if name[0] == "{":
                book.parts[name[1:-1]] = section
            else:
                book.requests.append(section)
        else:
            rules.append(line)
    return book


@cache
def spellings() -> dict[str, list[str]]:
    """Contractions, shorthand and common slips, each with the words that the rules use."""
    pairs = (line.split(" = ") for line in _lines("spellings"))
    return {form: meant.split() for meant, forms in pairs for form in forms.split()}


def _lines(name: str) -> list[str]:
    text = (FOLDER / f"{name}.txt").read_text("utf-8").replace("\n    ", " ")
    return [line for line in text.splitlines() if line and not line.startswith("# ")]


@cache
def elements_of(template: str) -> Elements:
    return tuple(_ELEMENT.findall(template.partition(" => ")[0]))


def settings_in(text: str) -> dict[str, Any]:
    """Reads "view=done all priority=1"."""
    pairs = (each.partition("=") for each in text.split())
    return {name: int(value) if value.isdecimal() else value or True for name, _, value in pairs}


@cache
def alternatives_of(element: str) -> dict[str, list[str]]:
    """A group's or a class's alternatives by first word. Those with no fixed one are under ""."""
    body = phrasebook().classes[element] if element[0] == "<" else element[1:-1]
    is_nested = "(" in body or "[" in body
    index: dict[str, list[str]] = {}
    for alternative in _ALTERNATIVE.findall(body) if is_nested else body.split("|"):
        first = alternative.split(None, 1)[0]
        for word in forms_of(first) if first[0].isalnum() else ("",):
            index.setdefault(word, []).append(alternative)
    return index


def forms_of(word: str) -> tuple[str, ...]:
    """ "tasks?" stands for "tasks" and "task"."""
    return (word[:-1], word[:-2]) if word[-1] == "?" else (word,)


@cache
def words_of(name: str) -> frozenset[str]:
    """The members of a class that holds single words, and other such classes."""
    members = phrasebook().classes[name].replace("|", " ").split()
    return frozenset(
        word for each in members for word in (words_of(each) if each[0] == "<" else forms_of(each))
    )
