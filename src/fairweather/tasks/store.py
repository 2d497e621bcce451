"""Tasks in the database. Every change goes through the journal."""

import json
import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from fairweather.core.clock import from_stamp, to_stamp
from fairweather.core.context import Context
from fairweather.tasks.moments import Moment, from_text, to_text
from fairweather.tasks.task import Recurrence, Slot, Task

COLUMNS = ", ".join(f"tasks.{field}" for field in Task._fields)
KEPT = "tasks.removed_at IS NULL"
OPEN = f"{KEPT} AND done_at IS NULL"


class Codec(NamedTuple):
    write: Callable[[Any], str | None]
    read: Callable[[str], Any]


def _write_json(value: Any) -> str | None:
    return json.dumps(value, ensure_ascii=False) if value else None


def _write_repeat(repeat: Recurrence) -> str:
    moved_from = repeat.moved_from and to_text(repeat.moved_from)
    return json.dumps(
        repeat._asdict() | {"anchor": to_text(repeat.anchor), "moved_from": moved_from}
    )


def _read_repeat(text: str) -> Recurrence:
    stored = json.loads(text)
    moved_from = stored["moved_from"] and from_text(stored["moved_from"])
    return Recurrence(**stored | {"anchor": from_text(stored["anchor"]), "moved_from": moved_from})


def _write_slot(slot: Slot) -> str:
    return json.dumps({"start": to_stamp(slot.start), "end": to_stamp(slot.end)})


def _read_slot(text: str) -> Slot:
    stored = json.loads(text)
    return Slot(from_stamp(stored["start"]), from_stamp(stored["end"]))


CODECS = {
    "tags": Codec(_write_json, lambda text: tuple(json.loads(text))),
    "repeat": Codec(_write_repeat, _read_repeat),
    "planned": Codec(_write_slot, _read_slot),
    **dict.fromkeys(("due", "start"), Codec(to_text, from_text)),
    **dict.fromkeys(("weather", "slot_wishes", "extras"), Codec(_write_json, json.loads)),
    **dict.fromkeys(
        ("snoozed_until", "created_at", "done_at", "changed_at", "removed_at"),
        Codec(to_stamp, from_stamp),
    ),
}


def to_columns(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {
        name: CODECS[name].write(value) if value is not None and name in CODECS else value
        for name, value in fields.items()
    }


def from_row(row: sqlite3.Row) -> Task:
    fields = {
        name: CODECS[name].read(value) if value is not None and name in CODECS else value
        for name, value in zip(Task._fields, row, strict=False)
    }
    fields["tags"] = fields["tags"] or ()
    return Task(**fields)


def new_uid() -> str:
    """A random UUID, made without the `uuid` module, which is slow to import."""
    digits = os.urandom(16).hex()
    return f"{digits[:8]}-{digits[8:12]}-4{digits[13:16]}-a{digits[17:20]}-{digits[20:]}"


class TaskStore:
    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx

    def insert(self, fields: Mapping[str, Any]) -> int:
        """Add a task from fields named and typed as in Task, and return its id."""
        columns = to_columns(fields)
        columns["uid"] = columns.get("uid") or new_uid()
        columns["created_at"] = columns.get("created_at") or self._ctx.clock.stamp()
        return self._ctx.journal.insert("tasks", columns)

    def add(self, **fields: Any) -> Task:
        return self[self.insert(fields)]

    def update(self, task: Task, **fields: Any) -> Task:
        self._ctx.journal.update("tasks", task.id, to_columns(fields))
        return task._replace(**fields)

    def remove(self, task: Task) -> None:
        self._ctx.journal.remove("tasks", task.id)

    def __getitem__(self, task_id: int) -> Task:
        if task := self.get(task_id):
            return task
        raise KeyError(task_id)

    def get(self, task_id: int) -> Task | None:
        """The task, even if it has been removed."""
        return next(iter(self.where("id = ?", task_id)), None)

    def get_many(self, task_ids: Iterable[int]) -> list[Task]:
        return [task for task_id in task_ids if (task := self.get(task_id))]

    def where(self, condition: str, *values: object) -> list[Task]:
        return list(self.each(condition, *values))

    def each(self, condition: str, *values: object) -> Iterator[Task]:
        query = f"SELECT {COLUMNS} FROM tasks WHERE {condition}"
        return map(from_row, self._ctx.db.execute(query, values))

    def descendants(self, task: Task) -> list[Task]:
        """Its subtasks, and theirs."""
        return self.where(
            "id != ? AND id IN (WITH RECURSIVE family (id) AS (SELECT ? UNION SELECT tasks.id"
            f" FROM tasks, family WHERE parent = family.id AND {KEPT}) SELECT id FROM family)",
            task.id,
            task.id,
        )

    def close_occurrence(self, task: Task, skip_reason: str | None = None) -> None:
        """Record that the task's present date was finished or, with a reason, skipped."""
        occurrence = {
            "task": task.id,
            "due": task.due and to_text(task.due),
            "closed_at": self._ctx.clock.stamp(),
            "skip_reason": skip_reason,
        }
        self._ctx.journal.insert("occurrences", occurrence)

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
