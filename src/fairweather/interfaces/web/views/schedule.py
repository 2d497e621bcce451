"""What takes up the user's time: calendar events, one-off changes and planned slots."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple

from fairweather.core.context import Context
from fairweather.core.replies import capital
from fairweather.planner.availability import one_offs
from fairweather.planner.availability.sittings import Sittings
from fairweather.planner.calendars.diary import Diary
from fairweather.tasks.task import Task


class Booking(NamedTuple):
    start: datetime
    end: datetime
    title: str
    kind: str  # "event", "slot", a one-off's state, or "note" for an event that blocks no time
    id: str = ""  # of a slot's task

    def times_within(self, first: datetime, last: datetime) -> str:
        """By the clock of `first`; empty if it lies outside."""
        if self.start >= last or (self.end <= first and self.start < first):
            return ""
        start, end = (f"{each.astimezone(first.tzinfo):%H:%M}" for each in (self.start, self.end))
        if self.start <= first:
            return "All day" if self.end >= last else f"Until {end}"
        return f"From {start}" if self.end > last else "–".join(dict.fromkeys((start, end)))


def fixed(ctx: Context, diary: Diary) -> list[Booking]:
    events = [
        _booking((e.start, e.end), e.title, "event" if e.busy else "note") for e in diary.events
    ]
    changes = [_booking(e.span, capital(e.state), e.state) for e in one_offs.coming(ctx)]
    return sorted(events + changes)


def slots(ctx: Context, tasks: Iterable[Task]) -> list[Booking]:
    """A job that is split has one for each sitting."""
    sittings = Sittings(ctx)
    return sorted(
        _booking(span, task.title, "slot", task.name)
        for task in tasks
        if task.planned
        for span in sittings.of(task)
    )


def _booking(span: tuple[float, float], *rest: str) -> Booking:
    return Booking(
        datetime.fromtimestamp(span[0], UTC), datetime.fromtimestamp(span[1], UTC), *rest
    )
