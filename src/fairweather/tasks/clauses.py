"""Conditions on the tasks table, as SQL that composes."""

import json
import re
from collections.abc import Iterable
from datetime import datetime
from typing import Any, NamedTuple

from fairweather.core.clock import to_stamp

# These two are the terms of the index open_tasks, and must be spelled as they are there.
ZONED = "(instr(coalesce(due, ''), 'Z') > 0)"
DUE_KEY = "coalesce(due, '') || '~'"


class Clause(NamedTuple):
    sql: str
    values: tuple[Any, ...] = ()

    def __and__(self, other: "Clause") -> "Clause":
        if ALWAYS in (self, other):
            return other if self == ALWAYS else self
        return Clause(f"{self.sql} AND {other.sql}", self.values + other.values)

    def __invert__(self) -> "Clause":
        """NOT would drop tasks for which the condition is NULL, such as those with no project."""
        return Clause(f"({self.sql}) IS NOT TRUE", self.values)


ALWAYS = Clause("1")
KEPT = Clause("tasks.removed_at IS NULL")
OPEN = KEPT & Clause("done_at IS NULL")
FINISHED = KEPT & Clause("done_at IS NOT NULL")


def blocker_rows(columns: str, task: str = "tasks") -> str:
    """A query for the open tasks that a task waits for, each of which it calls `blocker`."""
    return (
        f"SELECT {columns} FROM json_each({task}.blockers) AS wait CROSS JOIN tasks AS blocker"
        " ON blocker.uid = wait.key WHERE blocker.done_at IS NULL AND blocker.removed_at IS NULL"
    )


def after_now(column: str, now: datetime) -> Clause:
    """For a day, a floating time or an instant that has yet to begin."""
    sql = f"CASE WHEN instr({column}, 'Z') THEN substr({column}, 1, 20) > ? ELSE {column} > ? END"
    return Clause(sql, (to_stamp(now), now.replace(tzinfo=None).isoformat(timespec="seconds")))


def deferred(now: datetime) -> Clause:
    """The flag comes first, since the index holds it."""
    return Clause("deferred AND done_at IS NULL") & after_now("start", now)


def either(clauses: Iterable[Clause]) -> Clause:
    options = list(clauses)
    values = tuple(value for option in options for value in option.values)
    return Clause(f"({' OR '.join(option.sql for option in options) or 0})", values)


def among(column: str, values: Iterable[str | int]) -> Clause:
    """One parameter however many there are."""
    return Clause(f"{column} IN (SELECT value FROM json_each(?))", (json.dumps(list(values)),))


def indexed(query: str) -> Clause:
    """Tasks that the word index finds for this FTS5 query."""
    return Clause("tasks.id IN (SELECT rowid FROM task_words WHERE task_words MATCH ?)", (query,))


def prefix_query(words: str) -> str:
    """Each word quoted, so that none is read as search syntax."""
    return " ".join(f'"{word}"*' for word in re.findall(r"\w+", words)) or '""'


def containing(expression: str, text: str) -> Clause:
    pattern = "%" + re.sub(r"[%_\\]", r"\\\g<0>", text) + "%"
    return Clause(rf"{expression} LIKE ? ESCAPE '\'", (pattern,))


def caseless(column: str, name: str) -> tuple[str, str]:
    """The two, made fit to compare whatever their case. An ASCII name can still use an index."""
    if name.isascii():
        return f"{column} COLLATE NOCASE", name
    return f"casefold({column})", name.casefold()
