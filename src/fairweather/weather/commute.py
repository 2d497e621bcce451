"""The journeys to work and back, and their weather."""

from datetime import date, datetime, timedelta
from typing import NamedTuple

from fairweather.core.context import Context
from fairweather.core.replies import Line, Span, line
from fairweather.places.place import Place
from fairweather.places.trips import trip_on
from fairweather.weather.commute_times import Commute
from fairweather.weather.hazards import hazards_in
from fairweather.weather.manifest import COMMUTE
from fairweather.weather.model import Forecast, wall_clock
from fairweather.weather.units import Units
from fairweather.weather.wording import clock

LASTS = timedelta(minutes=30)
NOTABLE_GUST = 40  # km/h


class Journey(NamedTuple):
    leg: str  # "out" or "home"
    start: datetime
    end: datetime


def journeys(commute: Commute, place: Place, day: date) -> list[Journey]:
    """Whether or not it is a working day. A night shift comes home on the next."""
    out, home = (each.hour + each.minute / 60 for each in (commute.out, commute.home))
    starts = wall_clock(place, day, out), wall_clock(place, day, home + 24 * (home <= out))
    return [Journey(leg, at, at + LASTS) for leg, at in zip(("out", "home"), starts, strict=True)]


def commutes_on(ctx: Context, commute: Commute, day: date) -> bool:
    return day.weekday() in commute.days and not trip_on(ctx, day)


def commute_lines(ctx: Context, forecast: Forecast, day: date, units: Units) -> list[Line]:
    """A line on the journeys still to come on a working day at home, or none."""
    commute = ctx.settings.get(COMMUTE)
    if not commute or not commutes_on(ctx, commute, day):
        return []
    ahead = [each for each in journeys(commute, forecast.place, day) if each.end > forecast.now]
    text = "; ".join(describe_journey(each, forecast, units) for each in ahead)
    return [line(Span("Commute: ", "strong"), f"{text}.")] if ahead else []


def describe_journey(journey: Journey, forecast: Forecast, units: Units) -> str:
    """Such as "home at 17:30, rain (3 mm an hour), 13°C"."""
    hours, parts = forecast.hours(journey.start, journey.end), []
    if wet := [hour for hour in hours if hour.wet]:
        rate = units.amount(max(hour.precipitation or 0 for hour in wet))
        parts.append(f"{'snow' if wet[0].snowy else 'rain'} ({rate} an hour)")
    elif not hours or any(hour.wet is None for hour in hours):
        parts.append("rain not known")
    else:
        parts.append("dry")
    if hours and hours[0].temperature is not None:
        parts.append(units.temperature(hours[0].temperature))
    if (gust := max((hour.wind_gusts or 0 for hour in hours), default=0)) >= NOTABLE_GUST:
        parts.append(f"gusts of {units.speed(gust)}")
    parts += (each.name for each in hazards_in(hours, ("ice", "thunder")))
    return f"{journey.leg} at {clock(journey.start)}, {', '.join(parts)}"
