"""The occurrences of a repeating task from its due date on, and which of them the user means."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import islice
from zoneinfo import ZoneInfo

from fairweather.core import notices
from fairweather.core.clock import Clock
from fairweather.core.context import Context
from fairweather.core.replies import listed
from fairweather.language.time.wording import describe_moment
from fairweather.tasks import moments
from fairweather.tasks.moments import Moment
from fairweather.tasks.task import Task

MOST_FOLLOWED = 2000  # at one go
MOST_NAMED = 7  # more than this are named by the first and the last


def occurrences_after(task: Task, since: datetime | None, zone: ZoneInfo) -> Iterator[Moment]:
    """Those that follow the due date and have not ended by `since`.

    There are none if they count from completion, or by an imported rule that we can't follow.
    """
    repeat = task.repeat
    if not task.due or not repeat or repeat.from_completion:
        return
    from fairweather.tasks.repeats.added_dates import occurrence_after

    passed = [moments.begins(each, zone) for each in (task.due, repeat.moved_from) if each]
    if since:
        whole_day = timedelta(days=not isinstance(repeat.anchor, datetime))
        passed.append(since.astimezone(zone) - whole_day)
    due: Moment | None = moments.like(repeat.anchor, max(passed))
    with suppress(ValueError):
        while due and (due := occurrence_after(task, due)):
            yield due


def series_so_far(task: Task, clock: Clock) -> list[Moment]:
    """From the due date to the first that has yet to begin, less the middle of a very long run."""
    series = [task.due] if task.due else []
    for since in (None, clock.now() - timedelta(days=1)):
        reached = task._replace(due=series[-1]) if series else task
        for each in islice(occurrences_after(reached, since, clock.zone), MOST_FOLLOWED):
            series.append(each)
            if moments.begins(each, clock.zone).timestamp() > clock.timestamp():
                return series
    return series


def last_reminded_of(ctx: Context, task: Task, series: Sequence[Moment]) -> int:
    """Its position in the series; 0 if there was no reminder of a later one."""
    rows = ctx.db.execute(
        "SELECT reminder FROM reminded WHERE task = ? AND coalesce(given_at, '') <= ?",
        (task.id, notices.latest_true_stamp(ctx)),
    )
    told = {key.partition(" ")[2] for (key,) in rows if not key.startswith("snoozed")}
    for position in reversed(range(1, len(series))):
        due = series[position]
        if moments.to_text(due) in told and _has_taken_over(due, series[position - 1], ctx.clock):
            return position
    return 0


def _has_taken_over(due: Moment, previous: Moment, clock: Clock) -> bool:
    """An early reminder may come a whole period ahead, while the one before is still at hand."""
    zone, now, today = clock.zone, clock.timestamp(), clock.today()
    if moments.local_day(previous, zone) < today:
        return True
    wait = moments.begins(due, zone).timestamp() - now
    is_nearer = wait < now - moments.ends(previous, zone).timestamp()
    return is_nearer and moments.local_day(due, zone) == today


def passed_over(occurrences: Sequence[Moment], clock: Clock) -> str:
    """A sentence that names them, or nothing."""
    now = clock.now()
    if len(occurrences) > MOST_NAMED:
        first, last = (describe_moment(occurrences[end], now) for end in (0, -1))
        return f"Passed over: every one from {first} to {last}."
    named = listed([describe_moment(each, now) for each in occurrences]) if occurrences else ""
    return named and f"Passed over: {named}."
