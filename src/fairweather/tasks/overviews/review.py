"""The weekly review."""

from datetime import timedelta

from fairweather.core.actions import Nothing
from fairweather.core.context import Context
from fairweather.core.replies import Result, line
from fairweather.tasks.finding import queries
from fairweather.tasks.finding.filters import compile_filter
from fairweather.tasks.manifest import Filter
from fairweather.tasks.overviews.sections import Section, lay_out

ROWS_EACH = 10
WEEK, STALE_AFTER = 7, 30  # days


def review(ctx: Context, args: Nothing) -> Result:
    sections = [_section(ctx, name, where) for name, where in _parts(ctx).items()]
    data, lines = lay_out(ctx, sections)
    if not data["tasks"]:
        lines = [line("Nothing to review: no task is finished, overdue, coming up or waiting.")]
    return Result(data, lines)


def _parts(ctx: Context) -> dict[str, Filter]:
    def day(offset: int) -> str:
        return (ctx.clock.today() + timedelta(days=offset)).isoformat()

    return {
        f"Finished in the last {WEEK} days": {"finished": {"since": day(1 - WEEK)}},
        "Overdue": {"state": "overdue"},
        f"Untouched for {STALE_AFTER} days": {
            "changed": {"until": day(-STALE_AFTER)},
            "lacks": ["due"],
            "deferred": False,
            "none_of": [{"tag": "someday"}, {"tag": "waiting"}],
        },
        "Tagged @waiting": {"tag": "waiting"},
        f"Coming up in {WEEK} days": {
            "any_of": [
                {"due": {"since": day(0), "until": day(WEEK)}},
                {"deferred": True, "start": {"until": day(WEEK)}},
            ],
            "none_of": [{"state": "overdue"}],
        },
    }


def _section(ctx: Context, name: str, where: Filter) -> Section:
    if "finished" in where:
        return Section(name, *queries.listed_tasks(ctx, compile_filter(ctx, where), ROWS_EACH))
    return Section(name, *queries.open_tasks(ctx, where, ROWS_EACH))
