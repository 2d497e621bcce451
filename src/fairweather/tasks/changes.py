"""What the journal says has happened to tasks. A change to an occurrence counts as its task's."""

import sqlite3
from collections.abc import Collection, Iterator
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from fairweather.core.clock import from_stamp
from fairweather.core.context import Context
from fairweather.core.replies import listed, one_line
from fairweather.tasks.store import TaskStore

HISTORY = "history"  # stands for the field, in a change to an occurrence
LONGEST_NOTE = 80
# What nobody typed is no loss.
UNTYPED = ("planned", "slot_wishes", "snoozed_until", "removed_at")
AFTER = (
    "FROM changes JOIN requests ON requests.id = request JOIN tasks ON tasks.id = row"
    " WHERE request > ? AND origin = 'sync' AND entity = 'tasks' AND removed_at IS NULL"
)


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


def synced_since(ctx: Context, request: int, task_ids: set[int]) -> list[str]:
    """A sentence for each of these tasks that a sync has changed since that request."""
    gains: dict[int, dict[str, None]] = {}
    for task_id, gain in _gains(ctx, request) if task_ids else ():
        if task_id in task_ids:
            gains.setdefault(task_id, {})[gain] = None
    return [
        f"{_quoted(ctx, task_id)} has {listed([*gained])} from another device or app."
        for task_id, gained in gains.items()
    ]


def _gains(ctx: Context, request: int) -> Iterator[tuple[int, str]]:
    query = f"SELECT row, field, old, new, parent {AFTER} ORDER BY changes.id"
    for task_id, field, old, new, parent in ctx.db.execute(query, (request,)).fetchall():
        if field == "notes" and (added := one_line(new.removeprefix(old))):
            shown = added[:LONGEST_NOTE] + "…" * (len(added) > LONGEST_NOTE)
            yield task_id, f"the note '{shown}'"
        elif field == "parent" and parent and parent == new:
            yield parent, f"the subtask {_quoted(ctx, task_id)}"
        elif field not in UNTYPED:
            yield task_id, "edits"


def _quoted(ctx: Context, task_id: int) -> str:
    return f"'{TaskStore(ctx)[task_id].title}'"
