"""What a time expression means, and the clock it is read against."""

from collections.abc import Callable, Sequence
from datetime import date, datetime, time
from typing import Literal, NamedTuple

Purpose = Literal["task", "weather", "past"]
"""When a task is due; which days a question covers; or the same, looking back."""
Span = tuple[int, int]
USUAL_MORNING = time(8)


class Calendar(NamedTuple):
    """The reader's clock and customs. `now` is aware; `country` is a two-letter code."""

    now: datetime
    day_first: bool = False
    country: str | None = None
    morning: Callable[[], time] = lambda: USUAL_MORNING
    """When a task for "the morning" is due. Like the trips, it is looked up only if needed."""
    trips: Callable[[], Sequence[tuple[str, date, date]]] = tuple
    """The place, first day and last day of each trip that is not over, soonest first."""


class Repeat(NamedTuple):
    """An RFC 5545 rule without "RRULE:" or DTSTART. The time of day lives in the start."""

    rule: str
    from_completion: bool = False


class When(NamedTuple):
    """A day, a moment, a range or a repeat.

    A day is a `date` and a wall-clock time a naive `datetime`. A time said with a zone, or as
    hours or minutes from now, is aware. A range's `end` is its last day (or its closing time),
    and a repeat's `start` is its first occurrence.
    """

    start: date | datetime | None
    end: date | datetime | None = None
    repeat: Repeat | None = None
    part: str | None = None
    """A part of the day, such as "morning". `start` is then the time a task would be due."""
    hours: tuple[int, int] | None = None
    """The hours that `part` covers, the last excluded. Above 24 they run into the next day."""
    deadline: bool = False
    """Said with "by", "before" or "due"."""
    is_now: bool = False
    day_stated: bool = False
    time_stated: bool = False


class Found(NamedTuple):
    """A time within a sentence: its meaning, the ranges to cut, and the words in those ranges."""

    when: When
    spans: tuple[Span, ...]
    words: str


def day_of(value: date | datetime) -> date:
    """The calendar day of a day or a moment, in the value's own zone."""
    return value.date() if isinstance(value, datetime) else value
