"""Format 1 kept a task's RDATE lines without following them."""

from fairweather.core.context import Context
from fairweather.tasks.fields import to_columns
from fairweather.tasks.store import TaskStore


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
