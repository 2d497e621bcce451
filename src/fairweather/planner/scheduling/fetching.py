"""Gets the forecasts that a plan needs."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError
from fairweather.measures.conditions import Conditions
from fairweather.places.place import Place
from fairweather.places.resolve import home
from fairweather.planner.availability import busy_time
from fairweather.planner.scheduling.needs import conditions_of, place_of
from fairweather.tasks.task import Task
from fairweather.weather.model import Forecast
from fairweather.weather.sources.forecasts import forecast_for, forecasts_for


class FetchedWeather(NamedTuple):
    """What could be fetched. `trouble` says why any of it is lacking."""

    home: Place | None
    forecasts: Mapping[Place, Forecast]
    trouble: FairweatherError | None = None


def fetch_weather(
    ctx: Context, tasks: Sequence[Task], also: Iterable[Place] = (), measures: Iterable[str] = ()
) -> FetchedWeather:
    """Never raises: a task with no forecast is planned later."""
    outdoors = [task for task in tasks if task.weather]
    places, trouble, at_home = [*also, *map(place_of, outdoors)], None, None
    try:
        at_home = home(ctx) if places else None
    except FairweatherError as error:
        trouble = error if None in places else None
    wanted = list(dict.fromkeys(filter(None, (place or at_home for place in places))))
    asked = set(map(_conditions, outdoors))
    needed = {*measures, *(name for each in asked for name in each.measures)}
    try:
        if len(wanted) == 1:
            past = any(spell.side == "before" for each in asked for spell in each.spells)
            past |= any(map(busy_time.rain_excuses, outdoors))
            forecast = forecast_for(ctx, wanted[0], past=past, measures=needed)
            return FetchedWeather(at_home, {wanted[0]: forecast}, trouble)
        return FetchedWeather(
            at_home, forecasts_for(ctx, wanted, full=True, measures=needed), trouble
        )
    except FairweatherError as error:
        return FetchedWeather(at_home, {}, trouble or error)


def weather_at_hand(ctx: Context, tasks: Sequence[Task]) -> FetchedWeather:
    """The last forecasts, for a request that must not wait for the network."""
    with ctx.http.withheld():
        weather = fetch_weather(ctx, tasks)
    for forecast in weather.forecasts.values():
        forecast.stale, forecast.remarks = False, []  # no service has failed, as none was asked
    return weather._replace(trouble=FairweatherError("I have no forecast at hand."))


def _conditions(task: Task) -> Conditions:
    try:
        return conditions_of(task)
    except FairweatherError:
        return Conditions()
