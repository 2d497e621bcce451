"""What already has a claim on the user's time. Light, as every write may need it."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from fairweather.core.clock import DAY
from fairweather.core.context import Context
from fairweather.planner.availability.spans import Interval
from fairweather.tasks import moments
from fairweather.tasks.clauses import DUE_KEY, OPEN, Clause
from fairweather.tasks.finding import queries
from fairweather.tasks.store import TaskStore
from fairweather.tasks.task import WANTED, Slot, Task

HORIZON = timedelta(days=17)  # no forecast reaches further
USUAL_MINUTES = 60
EXCUSED_AHEAD = 45  # minutes

# Each has an index of its own.
_KINDS = [OPEN & Clause(f"{column} IS NOT NULL") for column in ("weather", "slot_wishes")]
_FOLLOWED = Clause(
    f"id IN ({' UNION '.join(f'SELECT id FROM tasks WHERE {each.sql}' for each in _KINDS)})"
)


def is_open(task: Task) -> bool:
    return not task.done and not task.removed_at


def rain_excuses(task: Task) -> bool:
    """Such a task keeps its own days, and takes no slot."""
    return bool(task.weather and task.weather.get("skips") and task.repeat)


def may_be_excused(ctx: Context, task: Task) -> bool:
    """Whether it is time to count the rain: from the due day, or just before a timed reminder."""
    if not rain_excuses(task) or not task.due:
        return False
    lead = (EXCUSED_AHEAD + (task.remind_before or 0)) * 60 * isinstance(task.due, datetime)
    return moments.begins(task.due, ctx.clock.zone).timestamp() - lead <= ctx.clock.timestamp()


def wants_slot(task: Task) -> bool:
    return is_followed(task) and not rain_excuses(task) and not is_set_off(task)


def is_set_off(task: Task) -> bool:
    """It is done ahead of its weather, and not in it."""
    return bool(task.weather and task.weather.get("ahead"))


def is_followed(task: Task) -> bool:
    """Whether the planner has any say in when it is done."""
    return is_open(task) and bool(task.weather or (task.slot_wishes or {}).get(WANTED))


def followed(ctx: Context) -> list[Task]:
    """Oldest first."""
    return list(filter(is_followed, TaskStore(ctx).select(_FOLLOWED)))


def followed_by_slot(ctx: Context, limit: int) -> list[Task]:
    """Those with a slot first, soonest first: the stored slot begins with its start."""
    return TaskStore(ctx).select(_FOLLOWED, "planned IS NULL, planned, id", limit)


def wanting_slots(ctx: Context) -> list[Task]:
    return list(filter(wants_slot, followed(ctx)))


def waiting(ctx: Context, limit: int) -> list[Task]:
    """The most urgent of those that are followed and have no slot."""
    unplanned = _FOLLOWED & Clause("+planned IS NULL")
    return TaskStore(ctx).select(unplanned, f"due IS NULL, {DUE_KEY}, priority, id", limit)


def excusable(ctx: Context) -> list[Task]:
    repeating = TaskStore(ctx).select(_KINDS[0] & Clause("repeat IS NOT NULL"))
    return list(filter(rain_excuses, repeating))


def any_followed(ctx: Context) -> bool:
    return any(map(TaskStore(ctx).exists, _KINDS))


def length_of(task: Task) -> float:
    return (task.duration or USUAL_MINUTES) * 60


def span_of(slot: Slot) -> Interval:
    return slot.start.timestamp(), slot.end.timestamp()


def slot_of(span: Interval) -> Slot:
    return Slot(*(datetime.fromtimestamp(edge, UTC) for edge in span))


def with_slots(ctx: Context) -> list[Task]:
    """Open tasks that have a slot, soonest first."""
    return TaskStore(ctx).select(OPEN & Clause("planned IS NOT NULL"), "planned")


def appointments(ctx: Context) -> list[tuple[Interval, Task]]:
    """The coming times of timed tasks, repeats included."""
    today = ctx.clock.today()
    tasks = queries.timed_tasks(ctx, today - timedelta(days=2), today + HORIZON)
    return [(span, task) for task in tasks for span in times_of(ctx, task)]


def times_of(ctx: Context, task: Task) -> Iterator[Interval]:
    """When a timed task keeps the user busy, from now to the horizon."""
    if wants_slot(task) or is_set_off(task) or not isinstance(task.due, datetime):
        return
    now = ctx.clock.now()
    for due in occurrences(task, now):
        start = moments.begins(due, ctx.clock.zone).timestamp()
        if start > (now + HORIZON).timestamp():
            return
        if start + length_of(task) > now.timestamp():
            yield start, start + length_of(task)


def occurrences(task: Task, now: datetime) -> Iterator[moments.Moment]:
    """A repeat that comes every few hours or minutes is a nudge, and leaves the day free."""
    assert task.due
    yield task.due
    repeat = task.repeat
    if not repeat or repeat.from_completion or "HOURLY" in repeat.rule or "MINUTELY" in repeat.rule:
        return
    from fairweather.tasks.repeats.added_dates import occurrence_after

    assert isinstance(now.tzinfo, ZoneInfo)
    lasts = timedelta(seconds=length_of(task) if isinstance(task.due, datetime) else DAY)
    since = max(moments.begins(task.due, now.tzinfo), now - lasts)
    after: moments.Moment | None = moments.like(repeat.anchor, since)
    try:
        while after and (after := occurrence_after(task, after)):
            yield after
    except ValueError:  # an imported rule that we can't follow; finishing the task says so
        return
