"""Every change to a user's data, field by field, with the request and origin that made it.

A journalled table has the columns `id`, `changed_at` and `removed_at`. Rows are never deleted:
adding one is recorded as clearing its `removed_at`, so that undo treats every change alike.
"""

import sqlite3
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple, cast

from fairweather.core.clock import Clock
from fairweather.core.storage.database import transaction

AUTOMATIC_ORIGINS = ("planner", "runner", "sync")  # undo passes over what these do
SETTINGS = "settings"  # not a table: its rows are the names in the settings file


class Change(NamedTuple):
    entity: str
    row: Any
    field: str
    old: Any
    new: Any


class Journal:
    def __init__(self, db: sqlite3.Connection, clock: Clock, origin: str) -> None:
        self._db = db
        self._clock = clock
        self._origin = origin
        self._request: int | None = None
        self._cause: int | None = None
        self._undoable = origin not in AUTOMATIC_ORIGINS

    @contextmanager
    def apart(self, origin: str) -> Iterator[None]:
        """A transaction whose changes are their own request, which undo never reverses."""
        outer = self._origin, self._cause, self._request, self._undoable
        self._cause = self._cause or self._request
        self._origin, self._request, self._undoable = origin, None, False
        try:
            with transaction(self._db):
                yield
        finally:
            self._origin, self._cause, self._request, self._undoable = outer

    @contextmanager
    def writing(self) -> Iterator[None]:
        """A transaction whose changes join the current request, and so one undo."""
        request = self._request
        try:
            with transaction(self._db):
                yield
        except BaseException:
            self._request = request
            raise

    def describe(self, summary: str) -> None:
        """Add to what undo will say that the current request did."""
        self._db.execute(
            "UPDATE requests SET summary = ltrim(summary || char(10) || ?, char(10)) WHERE id = ?",
            (summary, self._request),
        )

    def last_change(self) -> int:
        """Grows with every change to the user's data."""
        return int(self._db.execute("SELECT coalesce(max(id), 0) FROM changes").fetchone()[0])

    def changes_of(self, request: int | None) -> list[Change]:
        """In the order that they were made."""
        query = "SELECT entity, row, field, old, new FROM changes WHERE request = ? ORDER BY id"
        return list(map(Change._make, self._db.execute(query, (request,))))

    def values_before(self, request: int, field: str) -> dict[int, Any]:
        """By row, what a field held before that request, or what followed from it, replaced it."""
        query = (
            "SELECT row, old FROM changes WHERE field = ?2 AND old IS NOT NULL AND request IN"
            " (SELECT ?1 UNION SELECT id FROM requests WHERE cause = ?1) ORDER BY id DESC"
        )
        return dict(self._db.execute(query, (request, field)))

    def changed_now(self, table: str, fields: Collection[str]) -> bool:
        """Whether the current request has changed any of these fields."""
        query = "SELECT DISTINCT field FROM changes WHERE request = ? AND entity = ?"
        return any(field in fields for (field,) in self._db.execute(query, (self._request, table)))

    def rows_changed_since(self, change: int, table: str, fields: Collection[str]) -> set[int]:
        query = "SELECT row, field FROM changes WHERE id > ? AND entity = ?"
        return {row for row, field in self._db.execute(query, (change, table)) if field in fields}

    def rows_added_by(self, origin: str, table: str) -> set[int]:
        """By requests that have not been undone."""
        query = (
            "SELECT row FROM requests JOIN changes ON request = requests.id WHERE state = 'done'"
            " AND origin = ? AND entity = ? AND field = 'removed_at'"
        )
        return {row for (row,) in self._db.execute(query, (origin, table))}

    def next_to_undo(self) -> int | None:
        query = "SELECT max(id) FROM requests WHERE state = 'done'"
        return cast(int | None, self._db.execute(query).fetchone()[0])

    def next_to_redo(self) -> int | None:
        query = "SELECT min(id) FROM requests WHERE state = 'undone'"
        return cast(int | None, self._db.execute(query).fetchone()[0])

    def insert(self, table: str, values: Mapping[str, Any]) -> int:
        now = self._clock.stamp()
        row = {**values, "changed_at": now}
        added = self._db.execute(
            f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})",
            tuple(row.values()),
        ).lastrowid
        assert added is not None
        self.record(table, added, "removed_at", now, None)
        return added

    def update(self, table: str, row: int, values: Mapping[str, Any]) -> list[str]:
        """Set these columns, and return the names of those that changed."""
        if not values:
            return []
        query = f"SELECT {', '.join(values)} FROM {table} WHERE id = ?"
        old = self._db.execute(query, (row,)).fetchone()
        changed = [field for field in values if old[field] != values[field]]
        if changed:
            columns = ", ".join(f"{field} = ?" for field in changed)
            self._db.execute(
                f"UPDATE {table} SET {columns}, changed_at = ? WHERE id = ?",
                (*(values[field] for field in changed), self._clock.stamp(), row),
            )
        for field in changed:
            self.record(table, row, field, old[field], values[field])
        return changed

    def remove(self, table: str, row: int) -> None:
        self.update(table, row, {"removed_at": self._clock.stamp()})

    def record(self, table: str, row: int | str, field: str, old: Any, new: Any) -> None:
        assert self._db.in_transaction, "a change and its record must commit together"
        self._request = self._request or self._open_request()
        self._db.execute(
            "INSERT INTO changes (request, entity, row, field, old, new) VALUES (?, ?, ?, ?, ?, ?)",
            (self._request, table, row, field, old, new),
        )

    def _open_request(self) -> int | None:
        if self._undoable:
            self._db.execute("UPDATE requests SET state = 'dropped' WHERE state = 'undone'")
        return self._db.execute(
            "INSERT INTO requests (at, origin, state, cause) VALUES (?, ?, ?, ?)",
            (self._clock.stamp(), self._origin, "done" if self._undoable else "final", self._cause),
        ).lastrowid
