"""Reads the words that fill a rule's slot. A reader gives None for words that don't fit."""

from collections.abc import Callable
from typing import Any

from fairweather.language.phrasebook import words_of
from fairweather.language.situation import Situation
from fairweather.language.time.values import Purpose, When
from fairweather.language.vocabulary import is_ordinary
from fairweather.language.words import Words, unquoted

LONGEST_VALUE = 16  # words in a date, a length of time or a name
LIKELY_PLACE = 0.3


def read_slot(kind: str, words: Words, situation: Situation) -> Any:
    if kind in ("body", "aside", "request", "picks"):
        return words
    if kind not in _READERS:
        return unquoted(words.phrase())
    return _READERS[kind](words, situation) if len(words.keys) <= LONGEST_VALUE else None


def number_in(key: str) -> int | None:
    from fairweather.language.positions import COUNTS

    more = {"fifteen": 15, "twenty": 20, "dozen": 12, "couple": 2}
    return int(key) if key.isdecimal() and len(key) < 7 else (COUNTS | more).get(key)


def whole_time(words: Words, situation: Situation, purpose: Purpose = "task") -> When | None:
    """The time that these words name, if they say nothing else."""
    from fairweather.language.time.find import read_time

    return read_time(words.phrase(), situation.calendar, purpose=purpose)


def _when(words: Words, situation: Situation) -> str | None:
    return words.phrase() if whole_time(words, situation) else None


def _day(words: Words, situation: Situation) -> str | None:
    when = whole_time(words, situation)
    return words.phrase() if when and not (when.time_stated or when.part or when.repeat) else None


def _occasion(words: Words, situation: Situation) -> str | None:
    when = whole_time(words, situation)
    return words.phrase() if when and when.day_stated and not when.repeat else None


def _period(words: Words, situation: Situation) -> str | None:
    return words.phrase() if whole_time(words, situation, "weather") else None


def _duration(words: Words, situation: Situation) -> str | None:
    from fairweather.language.time.durations import read_duration

    return words.phrase() if read_duration(words.phrase()) else None


def _weather(words: Words, situation: Situation) -> str | None:
    from fairweather.language.conditions.find import find_conditions

    found = find_conditions(text := words.phrase())
    return text if found and found[1] == (0, len(text)) else None


def _name(words: Words, situation: Situation) -> str | None:
    """What could name a project or a tag."""
    unfit = words_of("<grammar>") | words_of("<not_a_project>")
    if len(words.keys) > 3 or not unfit.isdisjoint(words.keys):
        return None
    return unquoted(words.phrase()).lstrip("#+@")


def _tags(words: Words, situation: Situation) -> list[str] | None:
    named = [words.part(at, at + 1) for at, key in enumerate(words.keys) if key != "and"]
    tags = [_name(each, situation) or "" for each in named]
    return tags if tags and all(tags) else None


def _place(words: Words, situation: Situation) -> str | None:
    """A name that is known as a place, or is no ordinary word and so may be a village."""
    text = words.phrase()
    if situation.is_lesson(text) or situation.familiarity(text) > 0:
        return text
    if len(words.keys) > 4 or not words_of("<grammar>").isdisjoint(words.keys):
        return None
    return text if text.istitle() or not all(map(is_ordinary, words.keys)) else None


def _known_place(words: Words, situation: Situation) -> str | None:
    text = words.phrase()
    return (
        text if situation.is_lesson(text) or situation.familiarity(text) >= LIKELY_PLACE else None
    )


def _peer(words: Words, situation: Situation) -> str | None:
    return next(
        (name for name in situation.peers() if name.lower() == words.phrase().lower()), None
    )


_READERS: dict[str, Callable[[Words, Situation], Any]] = {
    "when": _when,
    "day": _day,
    "occasion": _occasion,
    "period": _period,
    "duration": _duration,
    "weather": _weather,
    "project": _name,
    "tag": _name,
    "tags": _tags,
    "drop_tags": _tags,
    "place": _place,
    "known_place": _known_place,
    "peer": _peer,
    "count": lambda words, _: number_in(words.keys[0]) if len(words.keys) == 1 else None,
    "lesson": lambda words, known: words.phrase() if known.is_lesson(words.phrase()) else None,
    "task": lambda words, known: words.phrase() if known.is_task(words.phrase()) else None,
}
