"""Gives a slot to each weather task that an import or a sync has brought in or changed."""

from fairweather.core.calls import Call
from fairweather.core.context import Context
from fairweather.core.replies import Result, counted, line
from fairweather.planner import diary
from fairweather.planner.effects import LABELS
from fairweather.tasks.store import OPEN, TaskStore
from fairweather.tasks.wording import MOST_NAMED

MOST_PLANNED = 100  # any more would keep the user waiting
WITH_WEATHER = f"{OPEN} AND weather IS NOT NULL"


def plan_arrivals(ctx: Context, since: int, result: Result) -> Result:
    """`since` is the journal's last change before they came. The result is told of their slots."""
    if not (
        total := ctx.db.execute(f"SELECT count(*) FROM tasks WHERE {WITH_WEATHER}").fetchone()[0]
    ):
        return result
    unplanned = (*LABELS, "extras", "planned")
    changed = TaskStore(ctx).each(
        f"{WITH_WEATHER} AND id IN (SELECT row FROM changes WHERE id > ? AND entity = 'tasks'"
        f" AND field NOT IN ({', '.join('?' * len(unplanned))})) ORDER BY id",
        since,
        *unplanned,
    )
    if not (arrived := [task.id for task in changed if diary.wants_slot(task)]):
        return result
    if total > MOST_PLANNED:
        remark = f"`fairweather run` will plan the {counted(len(arrived), 'weather task')}."
    else:
        from fairweather.planner.confirming import confirm

        result = confirm(ctx, Call("import", {}), result, arrived, former={})
        if len(arrived) <= MOST_NAMED:
            return result
        remark = f"Say 'view' to see the rest of the {len(arrived)} weather tasks."
    return result._replace(lines=[*result.lines, line(remark)])
