"""Adds to forecasts the measures that are fetched only when needed, such as air quality."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from fairweather.core.clock import DAY, HOUR
from fairweather.core.context import Context
from fairweather.core.errors import ServiceError
from fairweather.measures.table import MEASURES, Measure
from fairweather.weather.model import Forecast, Series
from fairweather.weather.providers.catalog import FULL, OPEN_METEO, Extent, open_meteo_service
from fairweather.weather.providers.limits import Budget, turn
from fairweather.weather.sources.stored import place_key

FRESH_FOR = HOUR
KEPT_FOR = DAY  # for when the service does not answer


class MeasureSource(NamedTuple):
    name: str
    host: str
    path: str
    days: int
    credit: str | None = None
    days_back: int = 0


SOURCES = {
    "forecast": MeasureSource(
        OPEN_METEO.name, "api", "/v1/forecast", FULL.days, None, FULL.days_back
    ),
    "air": MeasureSource(
        "Open-Meteo's air quality service", "air-quality-api", "/v1/air-quality", 5, "CAMS", 2
    ),
}


def add_measure(
    ctx: Context, forecasts: Iterable[Forecast], name: str, budget: Budget, extent: Extent = FULL
) -> None:
    """From the cache, or by one request for each scale. Raises if a place is left without it."""
    row, by_variable = MEASURES[name], dict[str, list[Forecast]]()
    source = SOURCES[row.service]
    source = source._replace(
        days=min(source.days, extent.days), days_back=min(source.days_back, extent.days_back)
    )
    for forecast in forecasts:
        variable = row.open_meteo.format(scale=forecast.scale.lower())
        by_variable.setdefault(variable, []).append(forecast)
    for variable, group in by_variable.items():
        if ctx.demo:
            _simulate(group, row)
            continue
        try:
            _refresh(ctx, group, row, source, variable, budget)
        except ServiceError:
            if not all(ctx.cache.get(_key(source, variable, forecast)) for forecast in group):
                raise
        for forecast in group:
            if entry := ctx.cache.get(_key(source, variable, forecast)):
                _add(forecast, row, Series(*entry[1]))


def _add(forecast: Forecast, row: Measure, series: Series) -> None:
    forecast.add(series)
    if any(reading is not None for reading in forecast.series.columns[row.name]):
        forecast.credits += filter(None, [OPEN_METEO.credit, SOURCES[row.service].credit])


def _refresh(
    ctx: Context,
    forecasts: Sequence[Forecast],
    row: Measure,
    source: MeasureSource,
    variable: str,
    budget: Budget,
) -> None:
    def lacking() -> Mapping[str, Forecast]:
        now, keyed = (
            ctx.clock.timestamp(),
            {_key(source, variable, each): each for each in forecasts},
        )
        ages = {key: now - (ctx.cache.get(key) or [0])[0] for key in keyed}
        return {key: keyed[key] for key, age in ages.items() if not 0 <= age < FRESH_FOR}

    if not lacking():
        return
    from fairweather.weather.providers.open_meteo import ask
    from fairweather.weather.providers.readings import reading

    service = open_meteo_service(ctx, source.name, source.host)
    ctx.http.check_rested(service)
    with turn(ctx, OPEN_METEO, budget):
        if not (wanted := lacking()):  # another process has just fetched them
            return
        places = [forecast.place for forecast in wanted.values()]
        query = {"hourly": variable, "forecast_days": source.days, "past_days": source.days_back}
        replies = ask(
            ctx, service, source.path, places, query, source.days + source.days_back, budget
        )
        with reading(ctx, service):
            found = [_series(reply, row, variable) for reply in replies]
            now = ctx.clock.timestamp()
            entries = [(key, (now, series)) for key, series in zip(wanted, found, strict=True)]
        ctx.cache.put_many(entries, KEPT_FOR)


def _series(reply: Any, row: Measure, variable: str) -> Series:
    """A measure of several variables keeps each of them too, under the variable's name."""
    from fairweather.weather.providers.open_meteo import hourly_start, read_measures

    parts = {each: read_measures(reply, {row.name: each})[row.name] for each in variable.split(",")}
    highest = [
        max((value for value in values if value is not None), default=None)
        for values in zip(*parts.values(), strict=True)
    ]
    return Series(hourly_start(reply), (parts if len(parts) > 1 else {}) | {row.name: highest})


def _simulate(forecasts: Sequence[Forecast], row: Measure) -> None:
    from fairweather.weather.sources.simulation import simulated_measure

    for each in forecasts:
        start, end = (each.at(each.today, 24 * days) for days in (0, SOURCES[row.service].days))
        each.add(simulated_measure(each.place, row.name, start.timestamp(), end.timestamp()))


def _key(source: MeasureSource, variable: str, forecast: Forecast) -> str:
    return f"measure:{variable}:{source.days_back}:{source.days}:{place_key(forecast.place)}"
