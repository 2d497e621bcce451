"""The week's chart: seven days of weather, with the tasks that wait for it in their slots."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import NamedTuple

from fairweather.core.context import Context
from fairweather.core.dispatch import perform
from fairweather.core.errors import FairweatherError
from fairweather.interfaces.web.editing import hour_of
from fairweather.interfaces.web.plot import Band, Label, Plot, Scale, markers
from fairweather.interfaces.web.views import schedule
from fairweather.interfaces.web.views.schedule import Booking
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
from fairweather.planner.availability import one_offs
from fairweather.planner.availability.spans import overlap
from fairweather.planner.calendars.diary import read_diary
from fairweather.planner.manifest import EXPLAIN
from fairweather.planner.scheduling.needs import pinned_start
from fairweather.tasks.finding import queries
from fairweather.tasks.manifest import TaskData
from fairweather.tasks.task import Slot, Task
from fairweather.weather.model import Forecast, Hour
from fairweather.weather.sources.forecasts import forecast_for
from fairweather.weather.units import Units, units_of
from fairweather.weather.wording import source_lines

MOST_DUE, MOST_OFFERED = 4, 40


class Placed(NamedTuple):
    number: int
    task: Task
    band: Band
    times: str


class Fixture(NamedTuple):
    booking: Booking
    band: Band | None  # None for what takes no time
    times: str


class Reading(NamedTuple):
    x: float
    at: str
    time: str
    weather: str
    verdict: str


class Day(NamedTuple):
    plot: Plot
    slots: list[Placed]
    markers: list[Label]
    fixtures: list[Fixture]
    due: list[Task]
    more_due: int
    stretches: list[Stretch]
    readings: list[Reading]


def chart(visit: Visit) -> Shown:
    """Without a forecast, the tasks are still there to choose from."""
    try:
        return page(visit) | _forecast(visit) | {"error": None}
    except FairweatherError as error:
        return page(visit) | {"error": error}


def one_hour(visit: Visit) -> Shown:
    """What an hour of the chart can be given to."""
    ctx, chosen, start = visit.ctx, chosen_task(visit), hour_of(visit.text("at") or "")
    end = start + timedelta(hours=1)
    if end <= ctx.clock.now():
        raise FairweatherError("That hour has passed.")
    others = queries.open_tasks(ctx, {}, MOST_OFFERED).tasks
    offered = {task.name: task.title for task in (*waiting_tasks(ctx, chosen).values(), *others)}
    span = start.timestamp(), end.timestamp()
    return {
        "start": start,
        "offered": offered,
        "chosen": chosen and chosen.name,
        "is_changed": any(overlap(each.span, span) for each in one_offs.coming(ctx)),
    }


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
    diary = read_diary(ctx)
    bookings = schedule.fixed(ctx, diary) + schedule.slots(ctx, waiting.values())
    return {
        "days": [
            _day(
                ctx, Plot(forecast, day, ctx.clock.zone, scale, units), waiting, bookings, verdicts
            )
            for day, forecast in forecasts.items()
        ],
        "today": ctx.clock.today(),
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
        "troubles": diary.warnings(),
        "sources": source_lines(forecasts.values()),
    }


def _as_explained(task: Task, explained: TaskData) -> Task:
    """A new forecast may give it a slot that the runner has yet to save."""
    if not (slot := explained["planned"]):
        return task._replace(planned=None)
    start, end = (datetime.fromisoformat(text) for text in (slot["start"], slot["end"]))
    return task._replace(planned=Slot(start, end))


def _day(
    ctx: Context,
    plot: Plot,
    waiting: dict[int, Task],
    bookings: list[Booking],
    verdicts: list[Stretch],
) -> Day:
    within = [each for each in verdicts if plot.band(each.start, each.end)]
    slots, units = _placed(plot, waiting, bookings), units_of(ctx)
    return Day(
        plot,
        slots,
        markers({slot.number: slot.band for slot in slots}),
        [
            Fixture(each, plot.band(each.start, each.end), times)
            for each in bookings
            if not each.id
            and (times := each.times_within(plot.start.astimezone(plot.zone), plot.end))
        ],
        *_due(ctx, plot.day, len(waiting)),
        joined(within),
        [_reading(plot, hour, within, units) for hour in plot.hours],
    )


def _forecasts(ctx: Context, fixed: Place | None, later: bool) -> dict[date, Forecast]:
    """Each day's weather is that of where the user will be, unless a task fixes the place."""
    first = ctx.clock.today() + timedelta(days=DAYS * later)
    days = [first + timedelta(days=ahead) for ahead in range(DAYS)]
    places = {day: fixed or default_place(ctx, day) for day in days}
    known = {place: forecast_for(ctx, place) for place in dict.fromkeys(places.values())}
    return {day: known[place] for day, place in places.items()}


def _placed(plot: Plot, waiting: dict[int, Task], bookings: list[Booking]) -> list[Placed]:
    numbers = {task.name: number for number, task in waiting.items()}
    return [
        Placed(numbers[each.id], waiting[numbers[each.id]], band, f"{start:%H:%M}–{end:%H:%M}")
        for each in bookings
        if each.id and (band := plot.band(each.start, each.end))
        for start, end in [(moment.astimezone(plot.zone) for moment in (each.start, each.end))]
    ]


def _due(ctx: Context, day: date, most_planned: int) -> tuple[list[Task], int]:
    """The first few that have no slot, and how many more there are."""
    page = queries.open_tasks(ctx, {"due": {"on": str(day)}}, MOST_DUE + most_planned)
    unplanned = [task for task in page.tasks if not task.planned]
    return unplanned[:MOST_DUE], page.total - len(page.tasks) + len(unplanned[MOST_DUE:])


def _reading(plot: Plot, hour: Hour, verdicts: Sequence[Stretch], units: Units) -> Reading:
    facts = [
        hour.temperature is not None and units.temperature(hour.temperature),
        hour.condition,
        hour.wet and units.amount(hour.precipitation),
        hour.wind_speed is not None and f"wind {units.speed(hour.wind_speed)}",
    ]
    weather = ", ".join(fact for fact in facts if isinstance(fact, str)) or "No forecast"
    during = (each.reason for each in verdicts if each.start < hour.end and hour.start < each.end)
    verdict = ", then ".join(dict.fromkeys(during))
    start = hour.start.astimezone(plot.zone)
    at = start.isoformat(timespec="minutes")
    return Reading(max(0, plot.x(hour.start)), at, f"{start:%a %H:%M}", weather, verdict)
