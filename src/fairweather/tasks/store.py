"""Tasks in the database. Every change goes through the journal."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from fairweather.core.clock import from_stamp
from fairweather.core.context import Context
from fairweather.tasks import clauses
from fairweather.tasks.clauses import Clause
from fairweather.tasks.fields import CODECS as CODECS
from fairweather.tasks.fields import EMPTY, from_column, with_meaning
from fairweather.tasks.fields import to_columns as to_columns
from fairweather.tasks.moments import Moment, from_text, to_text
from fairweather.tasks.task import Closed, Task

TABLE = "tasks"  # as the journal names it
STORED = Task._fields[:-1]
BLOCKED_BY = (
    f"iif(tasks.blockers IS NULL, NULL, ({clauses.blocker_rows('group_concat(blocker.id)')}))"
)
COLUMNS = ", ".join([*(f"tasks.{field}" for field in STORED), BLOCKED_BY])
EMPTY_ROW = to_columns(EMPTY)
EVERYTHING = -1  # as a limit
KEPT = clauses.KEPT.sql
OPEN = clauses.OPEN.sql


class Outline(NamedTuple):
    """Where a task stands among the others: quick to read for all of them."""

    id: int
    uid: str
    parent: int | None
    project: str | None
    removed_at: str | None


def from_row(row: sqlite3.Row) -> Task:
    blocked_by = tuple(sorted(map(int, row[-1].split(",")))) if row[-1] else ()
    return Task._make((*map(from_column, STORED, row), blocked_by))


def new_uid() -> str:
    from uuid import uuid4

    return str(uuid4())


class TaskStore:
    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx

    def insert(self, fields: Mapping[str, Any]) -> int:
        """Add a task from fields named and typed as in Task, and return its id."""
        columns = to_columns(with_meaning(fields))
        columns["uid"] = columns.get("uid") or new_uid()
        columns["created_at"] = columns.get("created_at") or self._ctx.clock.stamp()
        return self._ctx.journal.insert(TABLE, columns)

    def insert_many(self, tasks: Sequence[Mapping[str, Any]]) -> None:
        """Add tasks that have their ids and uids, in one statement: each flushes the word index."""
        now = self._ctx.clock.stamp()
        rows = [self._whole_row(fields, now) | {"changed_at": now} for fields in tasks]
        places = ", ".join([f"({', '.join('?' * len(EMPTY))})"] * len(rows))
        values = [value for row in rows for value in row.values()]
        self._ctx.db.execute(f"INSERT INTO tasks ({', '.join(EMPTY)}) VALUES {places}", values)
        for row in rows:
            self._ctx.journal.record(TABLE, row["id"], "removed_at", now, None)

    def replace(self, fields: Mapping[str, Any]) -> None:
        """Make the task with this id hold these fields and no others, even if it was removed."""
        row = self._whole_row(fields, self._ctx.clock.stamp())
        del row["id"], row["uid"], row["changed_at"]
        self._ctx.journal.update(TABLE, fields["id"], row)

    def _whole_row(self, fields: Mapping[str, Any], now: str) -> dict[str, Any]:
        return EMPTY_ROW | {"created_at": now} | to_columns(with_meaning(fields))

    def add(self, **fields: Any) -> Task:
        return self[self.insert(fields)]

    def update(self, task: Task, **fields: Any) -> Task:
        fields = dict(with_meaning(fields))
        self._ctx.journal.update(TABLE, task.id, to_columns(fields))
        if "blockers" in fields:
            fields["blocked_by"] = self[task.id].blocked_by
        return task._replace(**fields)

    def remove(self, task: Task) -> None:
        self._ctx.journal.remove(TABLE, task.id)

    def __getitem__(self, task_id: int) -> Task:
        if task := self.get(task_id):
            return task
        raise KeyError(task_id)

    def get(self, task_id: int) -> Task | None:
        """The task, even if it has been removed."""
        return next(self.scan(Clause("id = ?", (task_id,))), None)

    def with_uid(self, uid: str) -> Task | None:
        """The task, even if it has been removed."""
        return next(self.scan(Clause("uid = ?", (uid,))), None)

    def get_many(self, task_ids: Iterable[int]) -> list[Task]:
        return [task for task_id in task_ids if (task := self.get(task_id))]

    def where(self, condition: str, *values: object) -> list[Task]:
        return list(self.each(condition, *values))

    def each(self, condition: str, *values: object) -> Iterator[Task]:
        query = f"SELECT {COLUMNS} FROM tasks WHERE {condition}"
        return map(from_row, self._ctx.db.execute(query, values))

    def select(self, clause: Clause, order: str = "id", limit: int = EVERYTHING) -> list[Task]:
        """For this package's own queries. Others ask by name, here or in `queries`."""
        return list(self.scan(clause, order, limit))

    def scan(self, clause: Clause, order: str = "id", limit: int = EVERYTHING) -> Iterator[Task]:
        query = f"SELECT {COLUMNS} FROM tasks WHERE {clause.sql} ORDER BY {order} LIMIT ?"
        return map(from_row, self._ctx.db.execute(query, (*clause.values, limit)))

    def exists(self, clause: Clause) -> bool:
        query = f"SELECT 1 FROM tasks WHERE {clause.sql} LIMIT 1"
        return bool(self._ctx.db.execute(query, clause.values).fetchone())

    def all(self) -> Iterator[Task]:
        """Open and finished tasks, oldest first."""
        return self.scan(clauses.KEPT)

    def with_extra(self, name: str) -> Iterator[Task]:
        """Tasks for which an import may have kept something under this name."""
        return self.scan(clauses.KEPT & clauses.containing("extras", f'"{name}"'))

    def with_blockers(self) -> Iterator[Task]:
        return self.scan(clauses.KEPT & Clause("blockers IS NOT NULL"))

    def outlines(self, *, by_project: bool = False) -> Iterator[Outline]:
        """Of every task, removed ones too, oldest first."""
        order = "project, id" if by_project else "id"
        query = f"SELECT {', '.join(Outline._fields)} FROM tasks ORDER BY {order}"
        return map(Outline._make, self._ctx.db.execute(query))

    def last_id(self) -> int:
        """The highest that has ever been given out."""
        used = self._ctx.db.execute("SELECT seq FROM sqlite_sequence WHERE name = ?", (TABLE,))
        return next((number for (number,) in used), 0)

    def not_removed(self, task_ids: Iterable[int]) -> set[int]:
        return self._ids(clauses.among("id", task_ids) & clauses.KEPT)

    def finished_among(self, task_ids: Iterable[int]) -> set[int]:
        return self._ids(clauses.among("id", task_ids) & Clause("done_at IS NOT NULL"))

    def _ids(self, clause: Clause) -> set[int]:
        rows = self._ctx.db.execute(f"SELECT id FROM tasks WHERE {clause.sql}", clause.values)
        return {number for (number,) in rows}

    def has_finished_copy(self, task: Task, due: Moment) -> bool:
        """Whether a finished task with the same title was due then."""
        same = Clause("title = ? AND due = ?", (task.title, to_text(due)))
        return self.exists(clauses.FINISHED & same)

    def has_successor(self, task: Task) -> bool:
        """Whether a newer open task with the same title repeats."""
        newer = Clause("id > ? AND title = ? AND repeat IS NOT NULL", (task.id, task.title))
        return self.exists(clauses.OPEN & newer)

    def children(self, task: Task) -> list[Task]:
        return self.select(Clause("parent = ?", (task.id,)) & clauses.KEPT)

    def descendants(self, task: Task) -> list[Task]:
        """Its subtasks, and theirs."""
        family = (
            "id != ? AND id IN (WITH RECURSIVE family (id) AS (SELECT ? UNION SELECT tasks.id FROM"
            " tasks, family WHERE parent = family.id AND removed_at IS NULL) SELECT id FROM family)"
        )
        return self.select(Clause(family, (task.id, task.id)))

    def is_within(self, task_id: int, ancestor: int) -> bool:
        """Whether it is that task or under it, so that making it the parent would close a ring."""
        query = (
            "WITH RECURSIVE above (id) AS (SELECT ? UNION SELECT parent FROM tasks JOIN above"
            " USING (id) WHERE removed_at IS NULL) SELECT 1 FROM above WHERE id = ?"
        )
        return self._ctx.db.execute(query, (task_id, ancestor)).fetchone() is not None

    def occurrences(self, task_id: int) -> list[Closed]:
        """Those that were finished or skipped, in the order that they were recorded."""
        rows = self._ctx.db.execute(
            "SELECT due, closed_at, skip_reason FROM occurrences"
            " WHERE task = ? AND removed_at IS NULL ORDER BY id",
            (task_id,),
        )
        return [Closed(due and from_text(due), from_stamp(at), why) for due, at, why in rows]

    def ids_with_occurrences(self) -> set[int]:
        query = "SELECT DISTINCT task FROM occurrences WHERE removed_at IS NULL"
        return {number for (number,) in self._ctx.db.execute(query)}

    def add_occurrence(self, task_id: int, closed: Closed) -> None:
        self._ctx.journal.insert("occurrences", closed.to_columns(task_id))

    def knows_occurrence(self, task_id: int, closed: Closed) -> bool:
        """Whether its date is closed, or this very closing has been taken back."""
        query = (
            "SELECT 1 FROM occurrences WHERE task = :task AND due = :due"
            " AND (removed_at IS NULL OR closed_at = :closed_at)"
        )
        return bool(self._ctx.db.execute(query, closed.to_columns(task_id)).fetchone())

    def set_occurrences(self, task_id: int, due: str, closings: Iterable[Closed]) -> None:
        """Those of one date. Rows are reused, since `reopen_occurrence` goes by their order."""
        query = "SELECT id FROM occurrences WHERE task = ? AND due = ? AND removed_at IS NULL"
        rows = sorted(row for (row,) in self._ctx.db.execute(query, (task_id, due)))
        for closed in closings:
            if rows:
                self._ctx.journal.update("occurrences", rows.pop(0), closed.to_columns(task_id))
            else:
                self.add_occurrence(task_id, closed)
        for row in rows:
            self._ctx.journal.remove("occurrences", row)

    def close_occurrence(self, task: Task, skip_reason: str | None = None) -> None:
        """Record that the task's present date was finished or, with a reason, skipped."""
        self.add_occurrence(task.id, Closed(task.due, self._ctx.clock.now(), skip_reason))

    def reopen_occurrence(self, task: Task) -> Moment | None:
        """Forget the occurrence that was closed last, and return when it had been due."""
        row = self._ctx.db.execute(
            "SELECT id, due FROM occurrences WHERE task = ? AND removed_at IS NULL"
            " AND due IS NOT NULL ORDER BY id DESC LIMIT 1",
            (task.id,),
        ).fetchone()
        if not row:
            return None
        self._ctx.journal.remove("occurrences", row["id"])
        return from_text(row["due"])
