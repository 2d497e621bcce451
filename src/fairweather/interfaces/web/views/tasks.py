"""The to-do list: one page of it, its filters, and one task for editing."""

from datetime import date, timedelta
from itertools import groupby
from typing import NamedTuple

from fairweather.core.context import Context
from fairweather.interfaces.web.rendering import read_moment
from fairweather.interfaces.web.views.waiting import weather_wish
from fairweather.interfaces.web.visit import Shown, Visit
from fairweather.language.time.durations import describe_duration
from fairweather.language.time.repeat_wording import describe_repeat
from fairweather.language.time.values import Repeat, day_of
from fairweather.planner.availability.busy_time import wants_slot
from fairweather.tasks import labels
from fairweather.tasks.finding.selection import PAGE_SIZE
from fairweather.tasks.manifest import TaskData
from fairweather.tasks.store import TaskStore
from fairweather.tasks.task import task_id

VIEWS = {"open": "All", "today": "Today", "overdue": "Overdue", "done": "Done"}
MOST_OPTIONS = 200


class Row(NamedTuple):
    task: TaskData
    heading: str
    nested: bool
    repeat: str | None
    wish: str
    wants_slot: bool  # not every task with a condition does: rain merely excuses some


def listing(visit: Visit) -> Shown:
    view = asked if (asked := visit.text("view")) in VIEWS else "open"
    wanted = {name: visit.text(name) for name in ("search", "project", "tag")}
    priority = asked_for if (asked_for := visit.number("priority")) in (1, 2, 3, 4) else None
    offset = visit.number("offset")
    page = visit.read("tasks.list", view=view, priority=priority, offset=offset, **wanted)
    if offset and not page["tasks"]:  # the last page has emptied
        offset = max(0, page["total"] - 1) // PAGE_SIZE * PAGE_SIZE
        page = visit.read("tasks.list", view=view, priority=priority, offset=offset, **wanted)
    rows = _rows(visit.ctx, page["tasks"], headed=view != "done" and not wanted["search"])
    return {
        "views": VIEWS,
        "view": view,
        "groups": [(name, list(run)) for name, run in groupby(rows, lambda row: row.heading)],
        "total": page["total"],
        "offset": offset,
        "shown": len(rows),
        "page_size": PAGE_SIZE,
        "filtered": any([*wanted.values(), priority]),
    }


def filters(visit: Visit) -> Shown:
    """Apart from the page, since gathering these reads every task."""
    return {
        "projects": labels.projects(visit.ctx)[:MOST_OPTIONS],
        "tags": labels.tags(visit.ctx)[:MOST_OPTIONS],
    }


def one_task(visit: Visit) -> Shown:
    (task,) = visit.read("tasks.show", ids=[visit.text("id") or ""])["tasks"]
    duration = describe_duration(timedelta(minutes=task["duration"])) if task["duration"] else ""
    return {"task": task, "repeat": _repeat(task), "duration": duration}


def _rows(ctx: Context, tasks: list[TaskData], *, headed: bool) -> list[Row]:
    rows: dict[str, Row] = {}
    listed = []
    numbers = [task_id(task["id"]) or 0 for task in tasks if task["weather"]]
    outdoor = {task.name: task for task in TaskStore(ctx).get_many(numbers)}
    for task in tasks:
        parent = None if task["due"] else rows.get(task["parent"] or "")
        heading = parent.heading if parent else _heading(task, ctx.clock.today())
        stored = outdoor.get(task["id"])
        wish, waits = (weather_wish(stored), wants_slot(stored)) if stored else ("", False)
        row = Row(task, heading if headed else "", bool(parent), _repeat(task), wish, waits)
        rows[task["id"]] = row
        listed.append(row)  # a repeating task may have been finished more than once
    return listed


def _heading(task: TaskData, today: date) -> str:
    if not task["due"]:
        return "Any time"
    days = (day_of(read_moment(task["due"])) - today).days
    return "Earlier" if days < 0 else {0: "Today", 1: "Tomorrow"}.get(days, "Later")


def _repeat(task: TaskData) -> str | None:
    return task["repeat"] and describe_repeat(Repeat(task["repeat"], task["from_completion"]))
