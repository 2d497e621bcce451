"""The inbox, and the unread notice that every view shows at its top."""

from typing import NamedTuple

from fairweather.core.clock import from_stamp, to_stamp
from fairweather.core.context import Context
from fairweather.core.notices import Notice, newest, where
from fairweather.core.replies import Line
from fairweather.interfaces.web.visit import Shown, Visit
from fairweather.notices.inbox import UNREAD, count_unread
from fairweather.tasks.store import TaskStore
from fairweather.tasks.task import Task, task_id

FEW, MOST = 4, 100
MOST_ANSWERED = 5  # tasks of one notice that get buttons
REMINDER = "key LIKE 'reminder %'"


class Entry(NamedTuple):
    id: int
    at: str
    lines: list[Line]
    unread: bool
    tasks: list[Task]  # that it reminds of, and that still wait for an answer
    names_several: bool


def banner(visit: Visit) -> Shown:
    """A reminder comes before a report, however new."""
    ctx = visit.ctx
    first = where(ctx, f"{UNREAD} ORDER BY {REMINDER} DESC, id DESC LIMIT 1")
    return {
        "banner": _entry(ctx, first[0]) if first else None,
        "unread": count_unread(ctx),
        "newest_notice": newest(ctx),
    }


def inbox(visit: Visit) -> Shown:
    count = min(visit.number("notices") or FEW, MOST)
    found = where(visit.ctx, "1 ORDER BY id DESC LIMIT ?", count + 1)
    return {
        "notices": [_entry(visit.ctx, each) for each in found[:count]],
        "has_older": count < min(len(found), MOST),
    }


def _entry(ctx: Context, notice: Notice) -> Entry:
    query = f"SELECT {UNREAD}, {REMINDER} AND NOT superseded FROM notices WHERE id = ?"
    unread, is_standing = ctx.db.execute(query, (notice.id,)).fetchone()
    named = [number for name in notice.about.split() if (number := task_id(name))]
    tasks = TaskStore(ctx).get_many(named[:MOST]) if is_standing else []
    # A notice of several tasks stands when one is answered, so that one's change must tell.
    waiting = [
        task
        for task in tasks
        if not (task.done or task.removed_at)
        and (len(named) == 1 or to_stamp(task.changed_at) <= notice.at)
    ]
    at = from_stamp(notice.at).isoformat()
    return Entry(notice.id, at, notice.lines, unread, waiting[:MOST_ANSWERED], len(named) > 1)
