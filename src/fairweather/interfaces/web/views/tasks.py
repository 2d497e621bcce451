"""The to-do list: one page of it, its filters, and one task for editing."""

from collections.abc import Iterable
from datetime import date, timedelta
from itertools import groupby
from typing import Any, NamedTuple

from fairweather.agent.perceive import situation_of
from fairweather.agent.understanding import understand
from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError, StorageError
from fairweather.interfaces.web.rendering import read_moment
from fairweather.interfaces.web.views.waiting import slot_words, weather_wish
from fairweather.interfaces.web.visit import Shown, Visit
from fairweather.language.time.durations import describe_duration
from fairweather.language.time.repeat_wording import describe_repeat
from fairweather.language.time.values import Repeat, day_of
from fairweather.planner.availability.busy_time import wants_slot
from fairweather.tasks.finding import short_forms
from fairweather.tasks.finding.selection import PAGE_SIZE, by_name
from fairweather.tasks.manifest import TaskData
from fairweather.tasks.store import TaskStore
from fairweather.tasks.task import Task, task_id

VIEWS = {"open": "All", "today": "Today", "overdue": "Overdue", "done": "Done"}
MOST_OPTIONS = 200


class Row(NamedTuple):
    task: TaskData
    heading: str
    nested: bool
    repeat: str | None
    wish: str
    blockers: list[str]
    slot: str  # empty unless it has a slot or waits for one


def listing(visit: Visit) -> Shown:
    view = asked if (asked := visit.text("view")) in VIEWS else "open"
    wanted: dict[str, Any] = {
        name: visit.text(name) for name in ("search", "project", "tag", "saved")
    }
    wanted["priority"] = number if (number := visit.number("priority")) in (1, 2, 3, 4) else None
    offset, fault = visit.number("offset"), None
    try:
        args = {name: value for name, value in wanted.items() if value} | _in_words(visit)
        args |= {"view": view} if view != "open" else {}
        if visit.number("deferred"):
            args["where"] = {"all_of": [{"deferred": True}, *filter(None, [args.get("where")])]}
        page = visit.read("tasks.list", offset=offset, **args)
        if offset and not page["tasks"]:  # the last page has emptied
            offset = max(0, page["total"] - 1) // PAGE_SIZE * PAGE_SIZE
            page = visit.read("tasks.list", offset=offset, **args)
    except StorageError:
        raise
    except FairweatherError as error:
        args, page, fault = {}, {"tasks": [], "total": 0, "filter": ""}, str(error)
    headed = view != "done" and not (args.keys() & {"search", "saved", "sort", "reverse", "limit"})
    rows = _rows(visit.ctx, page["tasks"], headed=headed)
    return {
        "views": VIEWS,
        "view": view,
        "groups": [(name, list(run)) for name, run in groupby(rows, lambda row: row.heading)],
        "total": page["total"],
        "offset": offset,
        "shown": len(rows),
        "page_size": PAGE_SIZE,
        "filtered": bool(fault or args.keys() - {"view"}),
        "filter_words": page["filter"],
        "fault": fault,
        "listing": args,
        "hidden": page.get("hidden", 0),
        "choosing": bool(visit.number("choose")) and view != "done",
    }


def filters(visit: Visit) -> Shown:
    """Apart from the page, since counting these reads every task."""
    return {
        kind: {
            each["name"]: each["open"] for each in visit.read(f"tasks.{kind}")[kind][:MOST_OPTIONS]
        }
        for kind in ("projects", "tags")
    } | {"saved": {each["name"]: each["total"] for each in visit.read("tasks.views")["views"]}}


def one_task(visit: Visit) -> Shown:
    task = by_name(visit.ctx, visit.text("id") or "").to_data(visit.ctx.clock)
    return {
        "task": task,
        "repeat": _repeat(task),
        "duration": _length(task["duration"]),
        "reminders": ", ".join(map(_length, task["reminders"])),
        "remind_every": _length(task["remind_every"]),
        "blockers": _named(visit.ctx, task["blocked_by"]),
    }


def next_up(visit: Visit) -> Shown:
    """Advice is only worth its room when there is a choice."""
    found = visit.read("tasks.next")["tasks"]
    return {"suggestions": found if len(found) > 1 else []}


def _named(ctx: Context, names: Iterable[str]) -> dict[str, Task]:
    found = TaskStore(ctx).get_many([task_id(name) or 0 for name in names])
    return {task.name: task for task in found}


def _length(minutes: int | None) -> str:
    return describe_duration(timedelta(minutes=minutes)) if minutes else ""


def _in_words(visit: Visit) -> dict[str, Any]:
    """The typed filter, read as it would be after "view"."""
    if not (words := visit.text("where")):
        return {}
    for opening in ("view", "view tasks"):
        reading = understand(f"{opening} {words}", situation_of(visit.ctx))
        if [call.action for call in reading.calls] == ["tasks.list"] and not reading.unread:
            break
    else:
        raise FairweatherError(f"I can't read {reading.unread_quoted or repr(words)} as a filter.")
    typed: Any = reading.calls[0].args
    ordering = {
        name: typed[name] for name in ("sort", "reverse", "limit", "saved") if name in typed
    }
    return ordering | {"where": short_forms.of_listing(visit.ctx, typed)}


def _rows(ctx: Context, tasks: list[TaskData], *, headed: bool) -> list[Row]:
    rows: dict[str, Row] = {}
    listed = []
    records = _named(ctx, (task["id"] for task in tasks))
    for task in tasks:
        parent = None if task["due"] else rows.get(task["parent"] or "")
        heading = parent.heading if parent else _heading(task, ctx.clock.today())
        stored = records.get(task["id"])
        wish = weather_wish(stored) if stored else ""
        blockers = [each.title for each in _named(ctx, task["blocked_by"][:3]).values()]
        has_slot = stored and not task["done"] and (stored.planned or wants_slot(stored))
        slot = slot_words(stored, ctx.clock) if stored and has_slot else ""
        row = Row(
            task, heading if headed else "", bool(parent), _repeat(task), wish, blockers, slot
        )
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
