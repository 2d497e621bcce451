"""Brings every slot up to date, and records what the user should hear of it."""

from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple

from fairweather.core import notices
from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError
from fairweather.places.place import Place
from fairweather.planner.availability import busy_time
from fairweather.planner.calendars.diary import read_diary
from fairweather.planner.replies.news import news_of
from fairweather.planner.scheduling.plan import (
    Decision,
    FetchedWeather,
    Plan,
    decide,
    fetch_weather,
)
from fairweather.planner.scheduling.skipping import skip_if_it_rained
from fairweather.tasks.store import TaskStore
from fairweather.tasks.task import Slot, Task


class Update(NamedTuple):
    plan: Plan
    news: dict[int, str]  # by task


def replan(
    ctx: Context,
    *,
    asked_about: Collection[int] | None = None,
    former: Mapping[int, Slot | None] | None = None,
    also: Iterable[Place] = (),
    measures: Iterable[str] = (),
) -> Update:
    """Fetch, decide and save. A read-only connection gets the plan as it stands, unsaved.

    After a write, `asked_about` holds its tasks. The reply then tells of those and of what the
    write itself displaced, so only the forecast's doings become notices.
    """
    tasks = busy_time.weather_tasks(ctx)
    excusable = [
        task for task in tasks if asked_about is None and busy_time.may_be_excused(ctx, task)
    ]
    waiting = [*filter(busy_time.wants_slot, tasks), *excusable]
    weather = fetch_weather(ctx, waiting, also, measures)
    diary = read_diary(ctx)
    version = ctx.journal.last_change()
    plan = decide(ctx, weather, diary, former)
    if ctx.read_only or not tasks:
        return Update(plan, {})
    with ctx.journal.apart("planner"):
        news = _skip(ctx, weather) if asked_about is None else {}
        if (
            ctx.journal.last_change() != version
        ):  # someone has written since; deciding takes no network
            plan = decide(ctx, weather, diary, former)
        for task_id, decision in plan.decisions.items():
            TaskStore(ctx).update(decision.task, planned=decision.slot)
            if text := news_of(plan.outlook, decision):
                news[task_id] = text
                if asked_about is None or (task_id not in asked_about and _turned(plan, decision)):
                    _post(ctx, decision.task, text)
    return Update(plan, news)


def _skip(ctx: Context, weather: FetchedWeather) -> dict[int, str]:
    news = {}
    for task in filter(busy_time.rain_excuses, busy_time.weather_tasks(ctx)):
        TaskStore(ctx).update(task, planned=None)  # an import may have brought one
        with suppress(FairweatherError):  # one task that can't be followed stops no other
            if text := skip_if_it_rained(ctx, task, weather):
                news[task.id] = text
    return news


def _turned(plan: Plan, decision: Decision) -> bool:
    """Whether the task's old slot was spoiled by the weather, or has passed."""
    old, outlook = decision.task.planned, plan.outlook
    if not old or not decision.changed:
        return False
    start, end = busy_time.span_of(old)
    return end <= outlook.now or bool(outlook.faults(decision.need, start))


def _post(ctx: Context, task: Task, text: str) -> None:
    """The saved slot and the remarks already keep news from repeating, so any new key will do."""
    key = f"plan:news:{task.name}:{ctx.clock.stamp()}:{notices.newest(ctx) + 1}"
    notices.post(ctx, key, text, title=task.title, about=task.name, topic=f"slot {task.name}")
