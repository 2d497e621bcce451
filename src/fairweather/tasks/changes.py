"""What the journal says has happened to tasks. A change to an occurrence counts as its task's."""

import sqlite3
from collections.abc import Collection, Iterator
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from fairweather.core.clock import from_stamp
from fairweather.core.context import Context

HISTORY = "history"  # stands for the field, in a change to an occurrence


class FieldChange(NamedTuple):
    origin: str
    task: int
    field: str
    old: Any


def ids_changed_since(ctx: Context, change: int) -> list[int]:
    rows = ctx.db.execute(
        "SELECT DISTINCT coalesce(occurrences.task, row) FROM changes"
        " LEFT JOIN occurrences ON entity = 'occurrences' AND occurrences.id = row"
        " WHERE changes.id > ? AND entity IN ('tasks', 'occurrences')",
        (change,),
    )
    return [task_id for (task_id,) in rows]


def dates_set_since(
    ctx: Context, change: int, origins: Collection[str]
) -> dict[int, tuple[datetime, str]]:
    """When each task last arrived or got a date, and from which origin.

    It counts the user's requests that still stand, and all from these other origins.
    """
    rows = ctx.db.execute(
        "SELECT row, at, origin FROM changes JOIN requests ON requests.id = request"
        " WHERE changes.id > ? AND entity = 'tasks'"
        " AND (field = 'due' OR (field = 'removed_at' AND new IS NULL))"
        f" AND (state = 'done' OR origin IN ({', '.join('?' * len(origins))})) ORDER BY changes.id",
        (change, *origins),
    )
    return {row: (from_stamp(at), origin) for row, at, origin in rows}


def uids_in(db: sqlite3.Connection) -> dict[int, str]:
    """By id, in a database other than the one in use."""
    return dict(db.execute("SELECT id, uid FROM tasks"))


def missing_from(db: sqlite3.Connection, older: Path) -> Iterator[FieldChange]:
    """The changes in that database which an older copy of it lacks, in order."""
    db.execute("ATTACH ? AS older", (str(older),))
    rows = db.execute(
        "SELECT origin, coalesce(occurrences.task, row), iif(entity = 'tasks', field, ?), old"
        " FROM (SELECT * FROM main.changes EXCEPT SELECT * FROM older.changes) AS lost"
        " JOIN main.requests ON requests.id = request"
        " LEFT JOIN main.occurrences ON entity = 'occurrences' AND occurrences.id = row"
        " WHERE entity IN ('tasks', 'occurrences') ORDER BY lost.id",
        (HISTORY,),
    )
    return map(FieldChange._make, rows)
