"""The week's chart: seven days of weather, with the tasks that wait for it in their slots."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import NamedTuple

from fairweather.core.context import Context
from fairweather.core.dispatch import perform
from fairweather.core.errors import FairweatherError
from fairweather.interfaces.web.plot import Band, Label, Plot, Scale, markers
from fairweather.interfaces.web.views.verdicts import Stretch, joined, stretch_of
from fairweather.interfaces.web.views.waiting import (
    DAYS,
    chosen_task,
    page,
    shows_second_week,
    waiting_tasks,
)
from fairweather.interfaces.web.visit import Shown, Visit
from fairweather.places.place import Place
from fairweather.places.resolve import default_place
from fairweather.planner.manifest import EXPLAIN
from fairweather.planner.scheduling.needs import pinned_start
from fairweather.tasks.finding import queries
from fairweather.tasks.manifest import TaskData
from fairweather.tasks.task import Slot, Task
from fairweather.weather.model import Forecast, Hour
from fairweather.weather.sources.forecasts import forecast_for
from fairweather.weather.units import Units, units_of
from fairweather.weather.wording import source_lines

MOST_DUE = 4


class Placed(NamedTuple):
    number: int
    task: Task
    band: Band
    times: str


class Day(NamedTuple):
    plot: Plot
    slots: list[Placed]
    markers: list[Label]
    due: list[Task]
    more_due: int
    stretches: list[Stretch]
    readings: list[tuple[float, str, str, str]]  # each hour's position, time, weather and verdict


def chart(visit: Visit) -> Shown:
    """Without a forecast, the tasks are still there to choose from."""
    try:
        return page(visit) | _forecast(visit) | {"error": None}
    except FairweatherError as error:
        return page(visit) | {"error": error}


def _forecast(visit: Visit) -> Shown:
    ctx, stored = visit.ctx, chosen_task(visit)
    explained = perform(ctx, EXPLAIN.call({"ids": [stored.name]})) if stored else None
    why = explained.data if explained else None
    chosen = _as_explained(stored, why["tasks"][0]) if stored and why else None
    waiting, later = waiting_tasks(ctx, chosen), shows_second_week(visit, stored)
    forecasts = _forecasts(ctx, Place(**why["place"]) if why else None, later)
    scale = Scale.fitting(
        [hour for day, f in forecasts.items() for hour in f.hours(f.at(day), f.at(day, 24))]
    )
    units, verdicts = units_of(ctx), [stretch_of(each) for each in (why["hours"] if why else ())]
    return {
        "days": [
            _day(ctx, Plot(forecast, day, scale, units), waiting, verdicts)
            for day, forecast in forecasts.items()
        ],
        "today": next(iter(forecasts.values())).today,
        "other_zone": any(
            each.now.utcoffset() != ctx.clock.now().utcoffset() for each in forecasts.values()
        ),
        "waiting": waiting,
        "chosen": chosen,
        "moving": chosen != stored,
        "later": later,
        "account": why["account"] if why else "",
        "offer": explained and explained.offer,
        "pinned": bool(chosen and pinned_start(chosen)),
        "wished": bool(chosen and chosen.slot_wishes),
        "scale": scale,
        "units": units,
        "sources": source_lines(forecasts.values()),
    }


def _as_explained(task: Task, explained: TaskData) -> Task:
    """A new forecast may give it a slot that the runner has yet to save."""
    if not (slot := explained["planned"]):
        return task._replace(planned=None)
    start, end = (datetime.fromisoformat(text) for text in (slot["start"], slot["end"]))
    return task._replace(planned=Slot(start, end))


def _day(ctx: Context, plot: Plot, waiting: dict[int, Task], verdicts: list[Stretch]) -> Day:
    within = [each for each in verdicts if plot.band(each.start, each.end)]
    slots, units = _placed(plot, waiting), units_of(ctx)
    return Day(
        plot,
        slots,
        markers({slot.number: slot.band for slot in slots}),
        *_due(ctx, plot.day, len(waiting)),
        joined(within),
        [_reading(plot, hour, within, units) for hour in plot.hours],
    )


def _forecasts(ctx: Context, fixed: Place | None, later: bool) -> dict[date, Forecast]:
    """Each day's weather is that of where the user will be, unless a task fixes the place."""
    here = fixed or default_place(ctx)
    first = ctx.clock.now().astimezone(here.zone).date() + timedelta(days=DAYS * later)
    days = [first + timedelta(days=ahead) for ahead in range(DAYS)]
    places = {day: fixed or default_place(ctx, day) for day in days}
    known = {place: forecast_for(ctx, place) for place in dict.fromkeys(places.values())}
    return {day: known[place] for day, place in places.items()}


def _placed(plot: Plot, waiting: dict[int, Task]) -> list[Placed]:
    return [
        Placed(number, task, band, f"{start:%H:%M}–{end:%H:%M}")
        for number, task in waiting.items()
        if task.planned and (band := plot.band(*task.planned))
        for start, end in [(moment.astimezone(plot.zone) for moment in task.planned)]
    ]


def _due(ctx: Context, day: date, most_planned: int) -> tuple[list[Task], int]:
    """The first few that have no slot, and how many more there are."""
    page = queries.open_tasks(ctx, {"due": {"on": str(day)}}, MOST_DUE + most_planned)
    unplanned = [task for task in page.tasks if not task.planned]
    return unplanned[:MOST_DUE], page.total - len(page.tasks) + len(unplanned[MOST_DUE:])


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
