"""Dates that another program has taken out of a repeat: iCalendar's EXDATE.

They stay among the lines that go back to that program, and are noted beside them as text.
"""

from collections.abc import Container

from fairweather.language.time.values import day_of
from fairweather.recurrence.occurrences import next_occurrence
from fairweather.tasks.moments import Moment, to_text
from fairweather.tasks.task import Recurrence, Task


def is_excluded(moment: Moment, excluded: Container[str]) -> bool:
    """By its time, or with the whole of its day."""
    return to_text(moment) in excluded or to_text(day_of(moment)) in excluded


def next_included(repeat: Recurrence, after: Moment, excluded: Container[str]) -> Moment | None:
    found = next_occurrence(repeat.rule, repeat.anchor, after)
    while found and is_excluded(found, excluded):
        passed = day_of(found) if to_text(day_of(found)) in excluded else found
        found = next_occurrence(repeat.rule, repeat.anchor, passed)
    return found


def occurrence_after(task: Task, after: Moment) -> Moment | None:
    """As `next_occurrence` for the task's repeat, but never a date that was taken out."""
    assert task.repeat
    excluded = (task.extras or {}).get("ical", {}).get("excluded", ())
    return next_included(task.repeat, after, frozenset(excluded))
