"""A repeat that was finished elsewhere becomes one done and one open, whatever the app's habit.

An app may tick the series and leave it, tick it and start a new one, move it on and leave a done
copy, or list the finished occurrences inside it. A move alone may be a postponement, so it is
never recorded as work done.
"""

import copy
from contextlib import suppress
from datetime import datetime

from fairweather.core.clock import Clock, from_stamp, to_stamp
from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError
from fairweather.formats import repeats
from fairweather.sync import history
from fairweather.sync.copies import Copy, Snapshot, value_of
from fairweather.tasks import moments
from fairweather.tasks.repeats.closing import advance_with_subtasks, next_due
from fairweather.tasks.store import TaskStore
from fairweather.tasks.task import Closed, Task


class _StoppedClock(Clock):
    def __init__(self, clock: Clock, at: datetime) -> None:
        self.zone = clock.zone
        self._at = at

    def timestamp(self) -> float:
        return self._at.timestamp()


def _back_then(ctx: Context, at: datetime) -> Context:
    """The next date follows from when it was finished, so every device finds the same one."""
    then = copy.copy(ctx)
    then.clock = _StoppedClock(ctx.clock, min(at, ctx.clock.now()))
    return then


def closed_in(arrived: Copy) -> list[Closed]:
    if not arrived.fields["repeat"]:
        return []
    return [*(arrived.stamp.closed if arrived.stamp else ()), *arrived.todo.closed]


def was_ticked(arrived: Copy, before: Snapshot) -> bool:
    """Whether another app marked the series itself as done."""
    return bool(
        arrived.fields["repeat"]
        and arrived.fields["done_at"]
        and not before["done_at"]
        and arrived.edited_elsewhere("done_at")
        and arrived.others.get("status") != "CANCELLED"
    )


def was_moved_on(ctx: Context, task: Task, arrived: Copy, before: Snapshot) -> bool:
    """Whether another app moved it to where finishing it would have."""
    repeat, was = value_of(before, "repeat"), value_of(before, "due")
    due, zone = value_of(arrived.fields, "due"), ctx.clock.zone
    if not (repeat and was and due and arrived.fields["repeat"]):
        return False
    if not arrived.edited_elsewhere("due") or not is_later(ctx, arrived.fields, before):
        return False
    with suppress(FairweatherError, ValueError, OverflowError):
        if not repeat.from_completion and repeats.falls_on(repeat, due):
            return True
        then = _back_then(ctx, arrived.changed_at)
        if following := next_due(then, task._replace(due=was, repeat=repeat)):
            return moments.local_day(following[0], zone) == moments.local_day(due, zone)
    return False


def is_later(ctx: Context, one: Snapshot, other: Snapshot) -> bool:
    first, second = value_of(one, "due"), value_of(other, "due")
    zone = ctx.clock.zone
    return bool(first and second and moments.begins(first, zone) > moments.begins(second, zone))


def note_finished(ctx: Context, task: Task, due: str, at: datetime) -> None:
    ctx.db.execute("REPLACE INTO sync_finished VALUES (?, ?, ?)", (task.id, due, to_stamp(at)))


def settle(ctx: Context) -> None:
    """Once everything has arrived, supply the half that the other app did not."""
    store = TaskStore(ctx)
    for task_id, due, at in ctx.db.execute("SELECT * FROM sync_finished").fetchall():
        task = store[task_id]
        if not task.done_at:
            if not store.has_finished_copy(task, moments.from_text(due)):
                history.record(ctx, task, [Closed(moments.from_text(due), from_stamp(at))])
        elif task.repeat and not task.removed_at and not store.has_successor(task):
            then = _back_then(ctx, task.done_at)
            advance_with_subtasks(then, store.update(task, done_at=None))
    ctx.db.execute("DELETE FROM sync_finished")
