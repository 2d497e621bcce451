"""Lets rain stand in for a repeating task: "water the tomatoes every 2 days unless it rains"."""

from datetime import datetime

from fairweather.core import notices
from fairweather.core.context import Context
from fairweather.planner.availability import busy_time
from fairweather.planner.manifest import SKIP_RAIN
from fairweather.planner.scheduling.fetching import FetchedWeather
from fairweather.planner.scheduling.needs import conditions_of, place_of
from fairweather.tasks import moments
from fairweather.tasks.repeats.closing import advance_with_subtasks
from fairweather.tasks.store import TaskStore
from fairweather.tasks.task import Task
from fairweather.tasks.wording import dated, quoted, when
from fairweather.weather.model import Forecast
from fairweather.weather.units import units_of


def enough_rain(ctx: Context, task: Task) -> float:
    return conditions_of(task).skip_amount or ctx.settings.get(SKIP_RAIN)


def skip_if_it_rained(ctx: Context, task: Task, weather: FetchedWeather) -> str | None:
    """Skip the task's occurrence if it is at hand and enough rain fell, and return the notice."""
    place = place_of(task) or weather.home
    forecast = weather.forecasts.get(place) if place else None
    if not forecast or not task.due or not busy_time.may_be_excused(ctx, task):
        return None
    since = _last_time(ctx, task)
    fallen = _rain_since(forecast, since)
    key = f"plan:skip:{task.name}:{moments.to_text(task.due)}"
    # A skipped occurrence that the user has reopened is theirs to do.
    if fallen < enough_rain(ctx, task) or notices.where(ctx, "key = ?", key):
        return None
    reason = f"{units_of(ctx).amount(fallen)} of rain fell since {when(ctx, since)}"
    after = advance_with_subtasks(ctx, task, reason)
    then = f"Next due {dated(ctx, after.due)}." if after.due and not after.done else ""
    text = f"Skipped {quoted(task)} for {when(ctx, task.due)}: {reason}. {then}".strip()
    notices.post(ctx, key, text, title=task.title, about=task.name)
    return (not after.done and skip_if_it_rained(ctx, after, weather)) or text


def _last_time(ctx: Context, task: Task) -> datetime:
    """When the last occurrence was done or skipped.

    Rain that came after a timed one was missed does not go to that one alone: the next is spared.
    """
    if not (closed := TaskStore(ctx).occurrences(task.id)):
        return task.created_at
    last = max(reversed(closed), key=lambda occurrence: occurrence.at)
    if last.skip_reason and isinstance(last.due, datetime):
        return min(last.at, moments.local(last.due, ctx.clock.zone))
    return last.at


def _rain_since(forecast: Forecast, since: datetime) -> float:
    """Only hours that were over when the data was fetched: rain that is forecast has not fallen."""
    over = min(forecast.now.timestamp(), forecast.fetched_at)
    fell = (
        hour.precipitation or 0
        for hour in forecast.hours(since, forecast.now)
        if since.timestamp() <= hour.start.timestamp() and hour.end.timestamp() <= over
    )
    return round(sum(fell), 2)
