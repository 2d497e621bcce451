"""Decides each weather task's slot. Nothing here writes."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from fairweather.core.clock import HOUR
from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError
from fairweather.places.place import Place
from fairweather.places.resolve import home
from fairweather.planner.availability import busy_time
from fairweather.planner.availability.spans import Interval, overlap
from fairweather.planner.calendars.diary import Diary
from fairweather.planner.scheduling.fit import Prospects
from fairweather.planner.scheduling.needs import (
    Need,
    conditions_of,
    need_of,
    pinned_start,
    place_of,
)
from fairweather.planner.scheduling.search import Job, assign
from fairweather.tasks import moments
from fairweather.tasks.task import Slot, Task
from fairweather.weather.model import Forecast
from fairweather.weather.sources.forecasts import forecast_for, forecasts_for

PAUSE = 3 * HOUR


class FetchedWeather(NamedTuple):
    """What could be fetched. `trouble` says why any of it is lacking."""

    home: Place | None
    forecasts: Mapping[Place, Forecast]
    trouble: FairweatherError | None = None


class Decision(NamedTuple):
    task: Task  # as it was before
    need: Need
    start: float | None
    pinned: bool = False

    @property
    def span(self) -> Interval | None:
        return None if self.start is None else (self.start, self.start + self.need.length)

    @property
    def slot(self) -> Slot | None:
        return busy_time.slot_of(self.span) if self.span else None

    @property
    def changed(self) -> bool:
        return self.slot != self.task.planned


class Plan(NamedTuple):
    outlook: Prospects
    decisions: dict[int, Decision]
    unreadable: dict[int, FairweatherError]  # tasks from a file or a sync that we can't follow
    trouble: FairweatherError | None


def fetch_weather(
    ctx: Context, tasks: Sequence[Task], also: Iterable[Place] = (), measures: Iterable[str] = ()
) -> FetchedWeather:
    """Never raises: a task with no forecast is planned later."""
    places, trouble, at_home = [*also, *map(place_of, tasks)], None, None
    try:
        at_home = home(ctx)
    except FairweatherError as error:
        trouble = error if None in places else None
    wanted = list(dict.fromkeys(filter(None, (place or at_home for place in places))))
    needed = {*measures, *(name for task in tasks for name in _measures(task))}
    try:
        if len(wanted) == 1:
            past = any(map(_looks_back, tasks))
            forecast = forecast_for(ctx, wanted[0], past=past, measures=needed)
            return FetchedWeather(at_home, {wanted[0]: forecast}, trouble)
        return FetchedWeather(
            at_home, forecasts_for(ctx, wanted, full=True, measures=needed), trouble
        )
    except FairweatherError as error:
        return FetchedWeather(at_home, {}, trouble or error)


def decide(
    ctx: Context,
    weather: FetchedWeather,
    diary: Diary,
    former: Mapping[int, Slot | None] | None = None,
) -> Plan:
    """`former` gives tasks other slots to stay in, if they can, than those that they have."""
    outlook = Prospects(ctx, weather.home, weather.forecasts, diary)
    plan = Plan(outlook, {}, {}, weather.trouble)
    for task in filter(busy_time.wants_slot, busy_time.weather_tasks(ctx)):
        try:
            plan.decisions[task.id] = _pinned(outlook, task, need_of(ctx, task))
        except FairweatherError as error:
            plan.unreadable[task.id] = error
    pins = [each.span for each in plan.decisions.values() if each.span]
    loose = [each for each in plan.decisions.values() if not each.pinned]
    jobs = [
        _job(outlook, each, (former or {}).get(each.task.id, each.task.planned), pins)
        for each in loose
    ]
    jobs.sort(key=lambda job: _urgency(outlook, plan.decisions[job.id], job))
    starts = assign([_after_a_pause(outlook, plan.decisions[job.id], job) for job in jobs])
    if len(starts) < len(jobs) and any(_was_missed(outlook, each.task) for each in loose):
        starts = max(starts, assign(jobs), key=len)
    for task_id, start in starts.items():
        plan.decisions[task_id] = plan.decisions[task_id]._replace(start=start)
    outlook.slots = {key: (d.span, d.task) for key, d in plan.decisions.items() if d.span}
    return plan


def _measures(task: Task) -> tuple[str, ...]:
    try:
        return conditions_of(task).measures
    except FairweatherError:
        return ()


def _looks_back(task: Task) -> bool:
    try:
        return busy_time.rain_excuses(task) or any(
            spell.side == "before" for spell in conditions_of(task).spells
        )
    except FairweatherError:
        return False


def _pinned(outlook: Prospects, task: Task, need: Need) -> Decision:
    start = pinned_start(task)
    holds = start is not None and start + need.length > outlook.now
    return Decision(task, need, start if holds else None, holds)


def _job(
    outlook: Prospects, decision: Decision, slot: Slot | None, pins: Sequence[Interval]
) -> Job:
    need = decision.need

    def is_clear(start: float) -> bool:
        return not any(overlap((start, start + need.length), pin) for pin in pins)

    held = slot.start.timestamp() if slot else None
    if held is not None and not (outlook.still_suits(need, held) and is_clear(held)):
        held = None

    @cache
    def starts() -> list[float]:
        under_way = held is not None and held < outlook.now
        return [] if under_way else list(filter(is_clear, outlook.good_starts(need)))

    return Job(decision.task.id, need.length, starts, held)


def _was_missed(outlook: Prospects, task: Task) -> bool:
    return bool(task.planned and task.planned.end.timestamp() <= outlook.now)


def _after_a_pause(outlook: Prospects, decision: Decision, job: Job) -> Job:
    """A slot that passed undone is tried again on another day, or else some hours later."""
    task = decision.task
    if not task.planned or not _was_missed(outlook, task):
        return job
    zone = outlook.ctx.clock.zone
    day_ends = moments.ends(moments.local_day(task.planned.start, zone), zone).timestamp()
    starts = job.starts()
    later = [start for start in starts if start > day_ends]
    later = later or [start for start in starts if start >= task.planned.end.timestamp() + PAUSE]
    return job._replace(starts=lambda: later or starts[-1:])


def _urgency(outlook: Prospects, decision: Decision, job: Job) -> tuple[float, ...]:
    """What is under way, then the tightest deadline. Among equals, a slot once given is kept."""
    task, under_way = decision.task, job.held is not None and job.held < outlook.now
    due = moments.ends(task.due, outlook.ctx.clock.zone).timestamp() if task.due else math.inf
    return not under_way, due, job.held is None, task.priority, task.id
