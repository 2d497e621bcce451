"""Dates that another program has added to a repeat or taken out of it.

They stay among the lines that go back to that program, and are noted beside them as text.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from fairweather.recurrence.exclusions import Exceptions
from fairweather.tasks.moments import Moment, from_text
from fairweather.tasks.task import Task


def exceptions_in(kept: Mapping[str, Any]) -> Exceptions:
    """`kept` is the "ical" part of a task's extras, which a backup may have brought in damaged."""
    added: set[Moment] = set()
    excluded: set[Moment] = set()
    for name, dates in (("added", added), ("excluded", excluded)):
        for text in kept.get(name, ()):
            with suppress(ValueError, LookupError):
                dates.add(from_text(text))
    return Exceptions(added, excluded)


def occurrence_after(task: Task, after: Moment) -> Moment | None:
    assert task.repeat
    exceptions = exceptions_in((task.extras or {}).get("ical", {}))
    return exceptions.next_occurrence(task.repeat.rule, task.repeat.anchor, after)
