"""Gives a slot to each weather task that an import or a sync has brought in or changed."""

from fairweather.core.calls import Call
from fairweather.core.context import Context
from fairweather.core.replies import Result, counted, line
from fairweather.planner.availability import busy_time
from fairweather.tasks import fields
from fairweather.tasks.store import TABLE
from fairweather.tasks.wording import MOST_NAMED

MOST_PLANNED = 1000  # any more would keep the user waiting


def plan_arrivals(ctx: Context, since: int, result: Result) -> Result:
    """`since` is the journal's last change before they came. The result is told of their slots."""
    if not (waiting := busy_time.followed(ctx)):
        return result
    changed = ctx.journal.rows_changed_since(since, TABLE, fields.PLANNED_BY - {"planned"})
    if not (
        arrived := [t.id for t in waiting if t.id in changed and not busy_time.rain_excuses(t)]
    ):
        return result
    if len(waiting) > MOST_PLANNED:
        remark = f"`fairweather run` will plan the {counted(len(arrived), 'weather task')}."
    else:
        from fairweather.planner.replies.confirming import confirm

        result = confirm(ctx, Call("import", {}), result, arrived, former={})
        if len(arrived) <= MOST_NAMED:
            return result
        remark = f"Say 'view' to see the rest of the {len(arrived)} weather tasks."
    return result._replace(lines=[*result.lines, line(remark)])
