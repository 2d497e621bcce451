"""The open tasks that a pass of reminders must look at, each found through an index."""

import json
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from fairweather.core.clock import to_stamp
from fairweather.core.context import Context
from fairweather.tasks.finding.queries import DUE_KEY, ZONED
from fairweather.tasks.store import OPEN, TaskStore
from fairweather.tasks.task import Task

# The second term of the index early_reminders, spelled as it is there.
EARLY_KEY = "julianday(substr(due, 1, 19)) - remind_before / 1440.0"


def timed_between(ctx: Context, since: datetime, until: datetime, zone: ZoneInfo) -> Iterator[int]:
    """Those that are due, or have an early reminder, after `since` and up to `until`."""
    by_due = f"{ZONED} = ? AND {DUE_KEY} > ? || '~~' AND {DUE_KEY} <= ? || '~'"
    early = (
        f"remind_before IS NOT NULL AND (instr(due, 'Z') > 0) = ? AND {EARLY_KEY}"
        " BETWEEN julianday(?, '+0.5 seconds') AND julianday(?, '+0.5 seconds')"
    )
    for zoned, clock in ((0, zone), (1, UTC)):
        first, last = (
            moment.astimezone(clock).replace(tzinfo=None).isoformat(timespec="seconds")
            for moment in (since, until)
        )
        for condition in (by_due, early):
            yield from _ids(ctx, condition, zoned, first, last)


def snoozed_between(ctx: Context, since: datetime, until: datetime) -> list[int]:
    return _ids(ctx, "snoozed_until > ? AND snoozed_until <= ?", to_stamp(since), to_stamp(until))


def changed_and_near(ctx: Context, after_change: int, until: datetime) -> list[int]:
    """Those changed since that journal entry which may have a reminder by then."""
    condition = (
        "id IN (SELECT row FROM changes WHERE id > ? AND entity = 'tasks')"
        " AND (due < ? OR coalesce(remind_before, later_reminders, snoozed_until) IS NOT NULL)"
    )
    return _ids(ctx, condition, after_change, to_stamp(until))


def open_tasks(ctx: Context, ids: Iterable[int]) -> Iterator[Task]:
    chosen = f"id IN (SELECT value FROM json_each(?)) AND {OPEN}"
    return TaskStore(ctx).each(chosen, json.dumps(sorted(ids)))


def _ids(ctx: Context, condition: str, *values: object) -> list[int]:
    rows = ctx.db.execute(f"SELECT id FROM tasks WHERE {condition} AND {OPEN}", values)
    return [task for (task,) in rows]
