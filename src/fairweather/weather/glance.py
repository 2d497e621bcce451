"""The weather in a few words, from what is already in the cache."""

from datetime import timedelta
from typing import NamedTuple

from fairweather.core.clock import HOUR
from fairweather.core.context import Context
from fairweather.core.settings import PLACE
from fairweather.places.place import Place
from fairweather.places.trips import trip_on
from fairweather.weather.model import SIMULATED, Forecast
from fairweather.weather.providers.catalog import FULL, PROVIDERS
from fairweather.weather.sources import stored
from fairweather.weather.units import Units, units_of

AHEAD = timedelta(hours=12)
WORTH_DATING = 3 * HOUR


class Glance(NamedTuple):
    text: str  # empty if there is no home
    is_old: bool = False  # a fresh forecast is wanted


def where_now(ctx: Context) -> Place | None:
    if ctx.folders.database_file.exists() and (trip := trip_on(ctx, ctx.clock.today())):
        return trip.place
    if place := Place.from_ref(ctx.settings.get(PLACE) or ""):
        return place
    from fairweather.places.resolve import home_or_none

    return home_or_none(ctx)


def glance(ctx: Context) -> Glance:
    now = ctx.clock.timestamp()
    if not (place := where_now(ctx)):
        return Glance("", bool(ctx.settings.get(PLACE)))
    if ctx.demo:
        from fairweather.weather.sources.simulation import simulated_forecast

        return Glance(
            f"{_words(simulated_forecast(place, now, FULL), units_of(ctx))} ({SIMULATED})"
        )
    if not (entry := stored.newest(ctx, PROVIDERS, place, FULL)):
        return Glance("no forecast yet", True)
    is_old, age = not entry.is_fresh(now), now - entry.fetched_at
    forecast = Forecast(
        place,
        entry.source,
        entry.series,
        fetched_at=entry.fetched_at,
        now=now,
        latest=entry.latest,
        stale=is_old,
    )
    dated = f" ({age // HOUR:.0f} h old)" if age >= WORTH_DATING else ""
    return Glance(_words(forecast, units_of(ctx)) + dated, is_old)


def _words(forecast: Forecast, units: Units) -> str:
    """Such as "13°C overcast, rain 17:00". A hazard takes the place of rain."""
    current, hours = forecast.current, forecast.hours(forecast.now, forecast.now + AHEAD)
    if not current:
        return "no forecast yet"
    text = f"{units.temperature(current.temperature)} {current.condition or ''}".strip()
    if danger := next((hour for hour in hours if hour.hazards), None):
        when = "now" if danger is hours[0] else units.clock(danger.start)
        return f"{text}, {danger.hazards[0]} {when}"
    wet = None if current.wet else next((hour for hour in hours if hour.wet), None)
    if not wet:
        return text
    return f"{text}, rain {'soon' if wet is hours[0] else units.clock(wet.start)}"
