"""Gathers what is known about one place over one period, from whichever sources reach it."""

from collections.abc import Collection
from datetime import time, timedelta
from typing import NamedTuple

from fairweather.core.context import Context
from fairweather.core.errors import ServiceError
from fairweather.places.place import Place
from fairweather.weather.climate.months import Climate
from fairweather.weather.model import SIMULATED, Forecast, Hour, Series, Summary
from fairweather.weather.period import Period
from fairweather.weather.providers.catalog import FULL, OPEN_METEO
from fairweather.weather.providers.limits import Budget
from fairweather.weather.sources.forecasts import NoWeather, forecast_for
from fairweather.weather.sun import local_time
from fairweather.weather.wording import Spell


class Outlook(NamedTuple):
    """`forecast` has no hours if the whole period is beyond it."""

    period: Period
    forecast: Forecast
    known: list[Summary]  # one for each of the period's days that the forecast covers
    typical: list[Summary]  # for the days beyond those
    used_archive: bool
    gaps: list[str]  # sentences on what could not be had
    climate: Climate | None = None  # where the typical days are from

    def hours(self, windows: list[Spell]) -> list[Hour]:
        if self.period.shape == "now":
            return [self.forecast.current] if self.forecast.current else []
        spans = (_whole_hours(window, self.forecast) for window in windows)
        return [hour for span in spans for hour in self.forecast.hours(*span)]


def outlook_for(
    ctx: Context,
    place: Place,
    period: Period,
    past: bool,
    budget: Budget,
    measures: Collection[str] = (),
) -> Outlook:
    """`past` asks for the hours gone by too; days gone by are always looked up."""
    now = local_time(ctx.clock.timestamp(), place.zone)
    today, days, gaps = now.date(), period.days, []
    earliest, latest = today - timedelta(FULL.days_back), today + timedelta(FULL.days - 1)
    if days[-1] >= earliest and days[0] <= latest:
        past = past or days[0] < today or period.end <= now
        forecast = forecast_for(
            ctx, place, past=past, through=days[-1], measures=measures, budget=budget
        )
    else:
        source, stamp = SIMULATED if ctx.demo else OPEN_METEO.name, now.timestamp()
        forecast = Forecast(place, source, Series(int(stamp), {}), fetched_at=stamp, now=stamp)
    beyond = [day for day in days if day > forecast.last_day]
    before = [day for day in days if day < forecast.first_day]
    typical: list[Summary] = []
    climate = None
    if before or beyond:
        from fairweather.weather.sources import archive

        try:
            if before:
                earlier = archive.past_hours(ctx, place, before[0], before[-1])
                series = forecast.series
                forecast.series = series.after(earlier) if series.length else earlier
            if beyond:
                from fairweather.weather.climate.typical import typical_days

                typical, climate = typical_days(ctx, place, beyond[0], beyond[-1])
        except ServiceError as error:
            gaps.append(f"I have nothing for days outside the forecast: {error}")
    covered = [window for window in period.windows if window[0].date() not in beyond]
    summaries = (forecast.between(*_whole_hours(window, forecast)) for window in covered)
    known = [summary for summary in summaries if summary]
    if not (known or typical or (period.shape == "now" and forecast.current)):
        raise NoWeather(gaps[0] if gaps else f"{forecast.source} has no readings {period.label}.")
    return Outlook(period, forecast, known, typical, bool(before) and not gaps, gaps, climate)


def _whole_hours(window: Spell, forecast: Forecast) -> Spell:
    """The window from the start of an hour. In a half-hour zone, no hour counts for two days."""
    start, end = window
    if not (hour := forecast.hour_at(start)) or hour.start == start:
        return window
    return (hour.end if start.time() == time() and end > hour.end else hour.start), end
