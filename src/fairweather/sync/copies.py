"""A task as the server holds it, with the stamp that Fairweather leaves on each of its writes.

The stamp tells apart what a merge could otherwise only guess: whether a write that got no answer
arrived, whether a copy is an old one, and which fields another app has changed since.
"""

import json
import re
from collections.abc import Mapping
from datetime import datetime
from typing import Any, NamedTuple
from zlib import crc32

from fairweather.core.clock import from_stamp, to_stamp
from fairweather.core.context import Context
from fairweather.formats import values
from fairweather.formats.exports import kept
from fairweather.formats.ical.reader import BLANK, Todo, read_task
from fairweather.formats.ical.syntax import escape, unescape
from fairweather.formats.ical.writer import OWN, write_task
from fairweather.tasks.fields import SYNCED, from_column, to_columns
from fairweather.tasks.moments import to_text
from fairweather.tasks.store import TaskStore
from fairweather.tasks.task import Closed, Task

# The fields that sync, as their columns hold them, except that the parent is named by its UID.
Snapshot = dict[str, Any]

DERIVED = "planned"
STAMP = f"{OWN}SYNC:"
WRITES_KEPT = 8
_CHANGED_AT = re.compile(r"^(?:LAST-MODIFIED|DTSTAMP)[^:\n]*:(\d{8}T\d{6})", re.MULTILINE)


class Stamp(NamedTuple):
    writes: list[str]  # an id for each of the last few writes, oldest first
    sums: list[str]  # a checksum of each field, as it was written
    closed: list[Closed]  # a repeat's history

    def line(self) -> str:
        closed = [[due and to_text(due), to_stamp(at), why] for due, at, why in self.closed]
        parts = [" ".join(self.writes), " ".join(self.sums), closed]
        return STAMP + escape(json.dumps(parts, separators=(",", ":")))

    @classmethod
    def read(cls, line: str) -> "Stamp | None":
        try:
            writes, sums, closed = json.loads(unescape(line.removeprefix(STAMP)))
            occurrences = [
                Closed(values.iso_moment(due), _instant(at), why and values.text(why))
                for due, at, why in closed
            ]
            stamp = cls(values.text(writes).split(), values.text(sums).split(), occurrences)
        except (ValueError, TypeError, OverflowError, RecursionError):
            return None
        return stamp if stamp.writes else None


class Copy(NamedTuple):
    todo: Todo
    fields: Snapshot
    others: dict[str, Any]  # what other apps keep in it
    stamp: Stamp | None
    changed_at: datetime

    def edited_elsewhere(self, field: str) -> bool:
        """Whether the value is not the one that a Fairweather last wrote."""
        written = dict(zip(SYNCED, self.stamp.sums, strict=False)) if self.stamp else {}
        return written.get(field, _sum(None)) != _sum(self.fields[field])


def snapshot(fields: Mapping[str, Any], parent_uid: str | None) -> Snapshot:
    return to_columns({name: fields.get(name) for name in SYNCED}) | {"parent": parent_uid}


def blank() -> Snapshot:
    return snapshot(BLANK, None)


def snapshot_of(ctx: Context, task: Task) -> Snapshot:
    parent = TaskStore(ctx).get(task.parent) if task.parent else None
    return snapshot(task._asdict(), parent.uid if parent else kept(task, "ical").get("parent"))


def value_of(fields: Snapshot, name: str) -> Any:
    """A field as Task has it."""
    return from_column(name, fields[name])


def differ(one: Snapshot, other: Snapshot) -> bool:
    """In anything that a person set."""
    return any(one[name] != other[name] for name in SYNCED if name != DERIVED)


def with_others(task: Task, others: Mapping[str, Any]) -> dict[str, Any]:
    """The task's extras, with those that belong to iCalendar replaced."""
    rest = {name: value for name, value in (task.extras or {}).items() if name != "ical"}
    filled = {name: value for name, value in others.items() if value}
    return rest | {"ical": filled} if filled else rest


def read_copy(ctx: Context, text: str) -> Copy | None:
    """None if it holds no task."""
    now = ctx.clock.now()
    if not (todo := read_task(text, now, ctx.clock.zone)):
        return None
    others = dict((todo.fields["extras"] or {}).get("ical", {}))
    lines = others.get("lines", [])
    stamp = next((Stamp.read(line) for line in lines if line.startswith(STAMP)), None)
    others["lines"] = _unstamped(lines)
    try:
        changed_at = _instant(max(_CHANGED_AT.findall(text)) + "Z")
    except (ValueError, OverflowError):
        changed_at = now
    return Copy(todo, snapshot(todo.fields, todo.parent_uid), others, stamp, min(changed_at, now))


def echo_of(ctx: Context, task: Task, parent_uid: str | None) -> Snapshot:
    """The task as it would be read back. Not every value survives to the letter."""
    copy = read_copy(ctx, write_task(task, parent_uid, ctx.clock.zone))
    assert copy
    return copy.fields


def write_copy(ctx: Context, task: Task, parent_uid: str | None, stamp: Stamp) -> str:
    others = kept(task, "ical")
    lines = [*_unstamped(others.get("lines", [])), stamp.line()]
    stamped = task._replace(extras=with_others(task, others | {"lines": lines}))
    return write_task(stamped, parent_uid, ctx.clock.zone)


def sums_of(fields: Snapshot) -> list[str]:
    return [_sum(fields[name]) for name in SYNCED]


def _sum(value: object) -> str:
    return "0" if value is None else f"{crc32(str(value).encode()):x}"


def _unstamped(lines: list[str]) -> list[str]:
    return [line for line in lines if not line.startswith(STAMP)]


def _instant(stamp: str) -> datetime:
    moment = from_stamp(stamp)
    values.in_range(moment)
    return from_stamp(to_stamp(moment))
