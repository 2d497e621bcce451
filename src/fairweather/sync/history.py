"""A repeat's history: the occurrences that were finished or skipped, merged date by date."""

import os
from collections.abc import Iterable, Sequence

from fairweather.core.clock import from_stamp
from fairweather.core.context import Context
from fairweather.tasks import moments
from fairweather.tasks.store import TaskStore
from fairweather.tasks.task import Closed, Task

# For each due date, when it was closed and why it was skipped. A date can be closed twice.
History = dict[str, list[list[str]]]

DATES_SENT = 100
# Starts the id of a write that lists the history in full, so that a date which it lacks was taken
# back. The first release lists only the last ten.
IN_FULL = "h"


def new_write_id() -> str:
    return IN_FULL + os.urandom(4).hex()


def is_in_full(writes: Sequence[str], seen: Sequence[str]) -> bool:
    """Whether the last write lists it in full, as did all those not seen before."""
    news = [*writes[-1:], *(each for each in writes if each not in seen)]
    return bool(news) and all(each.startswith(IN_FULL) for each in news)


def of_task(ctx: Context, task: Task) -> History:
    """The part of it that travels."""
    history = _stored(ctx, task)
    return {due: history[due] for due in sorted(history)[-DATES_SENT:]}


def from_closed(occurrences: Iterable[Closed]) -> History:
    rows = (each.to_columns(0) for each in occurrences if each.due)
    return _by_date((row["due"], row["closed_at"], row["skip_reason"]) for row in rows)


def to_closed(history: History) -> list[Closed]:
    return [
        Closed(moments.from_text(due), from_stamp(at), why or None)
        for due, closings in history.items()
        for at, why in closings
    ]


def merge(ctx: Context, task: Task, base: History, remote: History) -> None:
    """Where both sides changed a date, finishing it beats skipping it or taking it back."""
    local = _stored(ctx, task)
    first = min(remote) if len(remote) >= DATES_SENT else ""
    for due in sorted(base.keys() | remote.keys()):
        was, ours, theirs = (side.get(due, []) for side in (base, local, remote))
        if due >= first and theirs not in (was, ours):
            _store(ctx, task, due, theirs if ours == was else max(ours, theirs, key=_weight))


def record(ctx: Context, task: Task, occurrences: Iterable[Closed]) -> None:
    """Add those that are new. One that was taken back here stays so."""
    store = TaskStore(ctx)
    for closed in occurrences:
        if closed.due != task.due and not store.knows_occurrence(task.id, closed):
            store.add_occurrence(task.id, closed)


def reopen(ctx: Context, task: Task, due: str) -> None:
    """The task is due then once more, so that occurrence is no longer finished."""
    _store(ctx, task, due, [])


def is_closed(ctx: Context, task: Task, due: str | None) -> bool:
    return due in _stored(ctx, task)


def _stored(ctx: Context, task: Task) -> History:
    return from_closed(TaskStore(ctx).occurrences(task.id))


def _by_date(rows: Iterable[tuple[str, str, str | None]]) -> History:
    history: History = {}
    for due, at, why in sorted((due, at, why or "") for due, at, why in rows):
        history.setdefault(due, []).append([at, why])
    return history


def _weight(closings: list[list[str]]) -> tuple[int, int, list[list[str]]]:
    return sum(not why for _, why in closings), len(closings), closings


def _store(ctx: Context, task: Task, due: str, closings: list[list[str]]) -> None:
    TaskStore(ctx).set_occurrences(task.id, due, to_closed({due: closings}))
