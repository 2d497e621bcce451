"""Says whether the calendars can be read, and how to add one."""

from fairweather.core.actions import Nothing
from fairweather.core.context import Context
from fairweather.core.replies import Result, counted, line
from fairweather.planner.calendars.diary import read_diary
from fairweather.planner.manifest import CALENDARS

HOW = (
    "Their addresses are secrets, so they are set with `fairweather config set calendars`:"
    " iCalendar feeds or .ics files, separated by spaces."
)


def show(ctx: Context, args: Nothing) -> Result:
    diary, count = read_diary(ctx), len(ctx.settings.get(CALENDARS))
    coming = sum(event.end > ctx.clock.timestamp() for event in diary.events)
    state = (
        f"I read {counted(count, 'calendar')}, with {counted(coming, 'event')} in the next month."
    )
    lines = [line(state if count else "I read no calendars yet."), *diary.warnings(), line(HOW)]
    return Result({"calendars": count, "warnings": diary.troubles}, lines)
