"""Format 1 kept a task's RDATE lines and its dependencies without following them."""

import re

from fairweather.core.context import Context
from fairweather.formats.exports import kept
from fairweather.formats.ical.syntax import unescape
from fairweather.tasks.fields import to_columns
from fairweather.tasks.store import TaskStore

DEPENDS_ON = re.compile("RELATED-TO[^:]*;RELTYPE=DEPENDS-ON", re.IGNORECASE)


def follow_dependencies(ctx: Context) -> None:
    """From Taskwarrior, whose `wait` now defers, and from Obsidian and iCalendar."""
    tasks = TaskStore(ctx).where("extras IS NOT NULL AND removed_at IS NULL")
    owners = {kept(task, "markdown").get("fields", {}).get("id"): task.uid for task in tasks}
    for task in tasks:
        theirs, ical = kept(task, "taskwarrior"), kept(task, "ical")
        uids = [uuid.lower() for uuid in theirs.pop("depends", ())]
        names = kept(task, "markdown").get("fields", {}).get("dependson", "").split(",")
        uids += [owners[name] for name in map(str.strip, names) if name in owners]
        for line in [each for each in ical.get("lines", ()) if DEPENDS_ON.match(each)]:
            ical["lines"].remove(line)
            uids.append(unescape(line.partition(":")[2]))
        deferred = bool(task.start and theirs and not theirs.get("scheduled"))
        if uids or deferred:
            fields = {
                "extras": task.extras,
                "blockers": dict.fromkeys(uids, 0),
                "deferred": deferred,
            }
            query = "UPDATE tasks SET extras = :extras, blockers = :blockers, deferred = :deferred"
            ctx.db.execute(f"{query} WHERE id = :id", to_columns(fields) | {"id": task.id})


def follow_added_dates(ctx: Context) -> None:
    for task in TaskStore(ctx).where("done_at IS NULL AND extras LIKE '%\"RDATE%'"):
        from fairweather.formats.ical.reader import read_task
        from fairweather.formats.ical.writer import write_task

        zone, extras = ctx.clock.zone, task.extras or {}
        todo = read_task(write_task(task, None, zone), ctx.clock.now(), zone)
        if todo and (added := (todo.fields["extras"] or {}).get("ical", {}).get("added")):
            extras["ical"]["added"] = added
            columns = to_columns({"extras": extras, "repeat": task.repeat or todo.fields["repeat"]})
            query = "UPDATE tasks SET extras = :extras, repeat = :repeat WHERE id = :id"
            ctx.db.execute(query, columns | {"id": task.id})
