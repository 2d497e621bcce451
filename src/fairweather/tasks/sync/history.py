"""A repeat's history: the occurrences that were finished or skipped, merged date by date."""

import os
from collections.abc import Iterable, Sequence

from fairweather.core.clock import from_stamp
from fairweather.core.context import Context
from fairweather.tasks import moments
from fairweather.tasks.formats.drafts import Closed
from fairweather.tasks.task import Task

# For each due date, when it was closed and why it was skipped. A date can be closed twice.
History = dict[str, list[list[str]]]

DATES_SENT = 100
LIVE = "task = ? AND removed_at IS NULL"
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
    for closed in occurrences:
        row = closed.to_columns(task.id)
        known = ctx.db.execute(
            "SELECT 1 FROM occurrences WHERE task = :task AND due = :due"
            " AND (removed_at IS NULL OR closed_at = :closed_at)",
            row,
        ).fetchone()
        if not known and closed.due != task.due:
            ctx.journal.insert("occurrences", row)


def reopen(ctx: Context, task: Task, due: str) -> None:
    """The task is due then once more, so that occurrence is no longer finished."""
    _store(ctx, task, due, [])


def is_closed(ctx: Context, task: Task, due: str | None) -> bool:
    query = f"SELECT 1 FROM occurrences WHERE {LIVE} AND due = ?"
    return ctx.db.execute(query, (task.id, due)).fetchone() is not None


def _stored(ctx: Context, task: Task) -> History:
    query = f"SELECT due, closed_at, skip_reason FROM occurrences WHERE {LIVE} AND due IS NOT NULL"
    return _by_date(ctx.db.execute(query, (task.id,)))


def _by_date(rows: Iterable[tuple[str, str, str | None]]) -> History:
    history: History = {}
    for due, at, why in sorted((due, at, why or "") for due, at, why in rows):
        history.setdefault(due, []).append([at, why])
    return history


def _weight(closings: list[list[str]]) -> tuple[int, int, list[list[str]]]:
    return sum(not why for _, why in closings), len(closings), closings


def _store(ctx: Context, task: Task, due: str, closings: list[list[str]]) -> None:
    """Rows are reused, since their order says which occurrence `reopen` takes back first."""
    query = f"SELECT id FROM occurrences WHERE {LIVE} AND due = ? ORDER BY id"
    rows = [row for (row,) in ctx.db.execute(query, (task.id, due))]
    for at, why in closings:
        values = {"task": task.id, "due": due, "closed_at": at, "skip_reason": why or None}
        if rows:
            ctx.journal.update("occurrences", rows.pop(0), values)
        else:
            ctx.journal.insert("occurrences", values)
    for row in rows:
        ctx.journal.remove("occurrences", row)
