"""Week: seven days of weather, with the tasks that wait for it in their slots."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from itertools import groupby, takewhile
from typing import Literal, NamedTuple

from fairweather.core.calls import Call
from fairweather.core.context import Context
from fairweather.core.dispatch import perform
from fairweather.core.replies import Line
from fairweather.interfaces.web.plot import Band, Plot, Scale
from fairweather.interfaces.web.visit import Shown, Visit
from fairweather.places.place import Place
from fairweather.places.resolve import default_place
from fairweather.planner.diary import wants_slot
from fairweather.planner.manifest import Verdict
from fairweather.planner.needs import pinned_start
from fairweather.tasks import queries
from fairweather.tasks.store import OPEN, TaskStore
from fairweather.tasks.task import Task
from fairweather.weather.forecasts import forecast_for
from fairweather.weather.model import Forecast, Hour, Summary
from fairweather.weather.units import Units, units_of
from fairweather.weather.wording import capital, source_lines

DAYS = 7
MOST_WAITING, MOST_DUE = 60, 4

Grade = Literal["suits", "busy", "unsuited"]  # busy: the weather would do, but something else won't


class Waiting(NamedTuple):
    number: int
    task: Task
    later: bool  # its slot is in the second week


class Placed(NamedTuple):
    number: int
    task: Task
    band: Band
    times: str


class Stretch(NamedTuple):
    start: datetime
    end: datetime
    grade: Grade
    reason: str


class Day(NamedTuple):
    date: date
    place: Place
    summary: Summary | None
    plot: Plot
    slots: list[Placed]
    due: list[Task]
    more_due: int
    stretches: list[Stretch]
    readings: list[tuple[float, str, str, str]]  # each hour's position, time, weather and verdict


def page(visit: Visit) -> Shown:
    waiting = _waiting(visit.ctx)
    return {"waiting": waiting, "chosen": _chosen(visit, waiting), "most": MOST_WAITING}


def chart(visit: Visit) -> Shown:
    ctx, waiting = visit.ctx, _waiting(visit.ctx)
    chosen = _chosen(visit, waiting)
    explained = perform(ctx, Call("planner.explain", {"ids": [chosen.name]})) if chosen else None
    why = explained.data if explained else None
    forecasts = _forecasts(ctx, Place(**why["place"]) if why else None, bool(visit.text("later")))
    scale = Scale.fitting(
        [hour for day, f in forecasts.items() for hour in f.hours(f.at(day), f.at(day, 24))]
    )
    units, verdicts = units_of(ctx), [_stretch(each) for each in (why["hours"] if why else ())]
    days = []
    for day, forecast in forecasts.items():
        plot = Plot(forecast, day, scale, units)
        within = [each for each in verdicts if plot.band(each.start, each.end)]
        slots, stretches = _placed(plot, waiting), _joined(within)
        due, more = _due(ctx, day)
        readings = [_reading(plot, hour, within, units) for hour in plot.hours]
        summary = forecast.day(day)
        days.append(Day(day, forecast.place, summary, plot, slots, due, more, stretches, readings))
    return {
        "days": days,
        "today": next(iter(forecasts.values())).today,
        "other_zone": any(
            each.now.utcoffset() != ctx.clock.now().utcoffset() for each in forecasts.values()
        ),
        "chosen": chosen,
        "account": _account(explained.lines) if explained else [],
        "offer": explained and explained.offer,
        "pinned": bool(chosen and pinned_start(chosen)),
        "wished": bool(chosen and chosen.slot_wishes),
        "scale": scale,
        "units": units,
        "sources": source_lines(forecasts.values()),
    }


def _account(lines: Sequence[Line]) -> list[Line]:
    """The planner's sentences, between its heading and the indented days that the chart draws."""
    return list(takewhile(lambda each: not each[0].text.startswith(" "), lines[1:]))


def _waiting(ctx: Context) -> list[Waiting]:
    """Those with a slot first, soonest first: the stored slot begins with its start."""
    order = "planned IS NULL, planned, id"
    tasks = TaskStore(ctx).where(
        f"{OPEN} AND weather IS NOT NULL ORDER BY {order} LIMIT ?", MOST_WAITING
    )
    second_week = ctx.clock.today() + timedelta(days=DAYS)
    return [
        Waiting(number, task, bool(slot and slot.start.astimezone(zone).date() >= second_week))
        for number, task in enumerate(filter(wants_slot, tasks), 1)
        for slot, zone in [(task.planned, ctx.clock.zone)]
    ]


def _chosen(visit: Visit, waiting: Sequence[Waiting]) -> Task | None:
    return next((each.task for each in waiting if each.task.name == visit.text("task")), None)


def _forecasts(ctx: Context, fixed: Place | None, later: bool) -> dict[date, Forecast]:
    """Each day's weather is that of where the user will be, unless a task fixes the place."""
    here = fixed or default_place(ctx)
    first = ctx.clock.now().astimezone(here.zone).date() + timedelta(days=DAYS * later)
    days = [first + timedelta(days=ahead) for ahead in range(DAYS)]
    places = {day: fixed or default_place(ctx, day) for day in days}
    known = {place: forecast_for(ctx, place) for place in dict.fromkeys(places.values())}
    return {day: known[place] for day, place in places.items()}


def _placed(plot: Plot, waiting: Sequence[Waiting]) -> list[Placed]:
    return [
        Placed(number, task, band, f"{start:%H:%M}–{end:%H:%M}")
        for number, task, _ in waiting
        if task.planned and (band := plot.band(*task.planned))
        for start, end in [(moment.astimezone(plot.zone) for moment in task.planned)]
    ]


def _due(ctx: Context, day: date) -> tuple[list[Task], int]:
    """The first few that have no slot, and how many more there are."""
    page = queries.open_tasks(ctx, queries.Filter(first_day=day, last_day=day), MOST_DUE)
    return [task for task in page.tasks if not task.planned], page.total - len(page.tasks)


def _stretch(verdict: Verdict) -> Stretch:
    grade: Grade = (
        "suits" if verdict["suits"] else "busy" if verdict["weather_suits"] else "unsuited"
    )
    reason = "Suits it" if verdict["suits"] else capital(verdict["reason"] or "doesn't suit it")
    start, end = (datetime.fromisoformat(text) for text in (verdict["start"], verdict["end"]))
    return Stretch(start, end, grade, reason)


def _joined(hours: Sequence[Stretch]) -> list[Stretch]:
    """Neighbours with one reason become one stretch. A figure in brackets is for its hour alone."""
    runs = groupby(hours, lambda hour: (hour.grade, hour.reason.partition(" (")[0]))
    return [
        Stretch(run[0].start, run[-1].end, grade, reason)
        for (grade, reason), members in runs
        for run in [list(members)]
    ]


def _reading(
    plot: Plot, hour: Hour, verdicts: Sequence[Stretch], units: Units
) -> tuple[float, str, str, str]:
    facts = [
        hour.temperature is not None and units.temperature(hour.temperature),
        hour.condition,
        hour.wet and units.amount(hour.precipitation),
        hour.wind_speed is not None and f"wind {units.speed(hour.wind_speed)}",
    ]
    weather = ", ".join(fact for fact in facts if isinstance(fact, str)) or "No forecast"
    verdict = next((each.reason for each in verdicts if each.start <= hour.start < each.end), "")
    return max(0, plot.x(hour.start)), f"{hour.start:%a %H:%M}", weather, verdict
