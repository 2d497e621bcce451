"""When a task should be brought to mind, and in what words."""

import math
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo

from fairweather.core.clock import Clock, to_stamp
from fairweather.core.replies import printable
from fairweather.language.time.durations import describe_duration
from fairweather.language.time.wording import describe_moment
from fairweather.tasks import moments
from fairweather.tasks.moments import Moment
from fairweather.tasks.task import Task
from fairweather.tasks.wording import quoted
from fairweather.watches.lateness import LATE

MOST_REPEATS = 2000  # followed in one pass; an hourly task left for longer is caught up later

Kind = Literal["early", "due", "overdue", "snoozed"]


class Reminder(NamedTuple):
    at: datetime  # in UTC
    kind: Kind
    due: Moment | None  # of the occurrence that it is about

    @property
    def key(self) -> str:
        """The same in any zone and with any morning time, so that neither repeats a reminder."""
        about = moments.to_text(self.due) if self.due and self.kind != "snoozed" else None
        return f"{self.kind} {about or to_stamp(self.at)}"


class Day(NamedTuple):
    """The user's day: their zone, and when their morning is."""

    zone: ZoneInfo
    morning: time

    def morning_of(self, day: date) -> datetime:
        return datetime.combine(day, self.morning, self.zone).astimezone(UTC)


def reminders_of(task: Task, day: Day, since: datetime, now: datetime) -> list[Reminder]:
    """In order of time. A repeating task adds its occurrences from `since` to just past `now`."""
    found = []
    if task.due:
        following = moments.local_day(task.due, day.zone) + timedelta(days=1)
        found += [Reminder(day.morning_of(following), "overdue", task.due)]
        for due in (task.due, *_later_occurrences(task, day, since, now)):
            found += _before_and_at(task, due, day)
    if task.snoozed_until:
        found.append(Reminder(task.snoozed_until.astimezone(UTC), "snoozed", task.due))
    return sorted(found, key=lambda reminder: reminder.at)


def _before_and_at(task: Task, due: Moment, day: Day) -> list[Reminder]:
    lead = timedelta(minutes=task.remind_before or 0)
    if isinstance(due, datetime):
        at = moments.local(due, day.zone).astimezone(UTC)
        early = at - lead
    else:
        at = day.morning_of(due)
        early = day.morning_of(due - timedelta(days=round(lead / timedelta(days=1))))
    return [Reminder(at, "due", due), *([Reminder(early, "early", due)] if early < at else [])]


def _later_occurrences(task: Task, day: Day, since: datetime, now: datetime) -> Iterator[Moment]:
    """Tablets that were not ticked off yesterday still have to be taken today."""
    if not task.due or not task.repeat or task.repeat.from_completion:
        return
    from fairweather.tasks.formats.exclusions import occurrence_after

    anchor, moved_from = task.repeat.anchor, task.repeat.moved_from
    passed = [moments.begins(each, day.zone) for each in (task.due, moved_from) if each]
    yesterday = timedelta(days=not isinstance(anchor, datetime))
    after = moments.like(anchor, max([since.astimezone(day.zone) - yesterday, *passed]))
    for _ in range(MOST_REPEATS):
        try:
            due = occurrence_after(task, after)
        except ValueError:  # an imported rule that we can't follow still has its due date
            return
        if due is None:
            return
        yield (after := due)
        if all(reminder.at > now for reminder in _before_and_at(task, due, day)):
            return


def wording(task: Task, reminder: Reminder, clock: Clock, *, missed: bool) -> str:
    """`missed` says that an earlier reminder of the task was never given."""
    now = clock.now()
    name, due = f"{printable(quoted(task))} ({task.name})", reminder.due
    late = "Late reminder" if now - reminder.at > LATE else "Reminder"
    if due is None:
        return f"{late}: {name}."
    when = describe_moment(due, now)
    if reminder.kind == "overdue":
        late = "Late reminder, now overdue" if missed else "Overdue"
        return f"{late}: {name} was due {when}.{_slot(task, now)}"
    passed = now - moments.ends(due, clock.zone).astimezone(UTC) > LATE
    if reminder.kind == "early" and isinstance(due, datetime):
        left = moments.local(due, clock.zone).timestamp() - now.timestamp()
        if 0 < (minutes := math.ceil(left / 60)) < 24 * 60:
            when += f", in {describe_duration(timedelta(minutes=minutes))}"
    return f"{late}: {name} {'was' if passed else 'is'} due {when}.{_slot(task, now)}"


def _slot(task: Task, now: datetime) -> str:
    """So that a task which waits for its weather does not seem to be wanted at once."""
    if not task.planned or task.planned.start <= now:
        return ""
    return f" It is planned for {describe_moment(task.planned.start, now)}."
