"""Forecasts from the cache, or from the first provider that answers."""

from collections.abc import Collection, Iterable, Sequence
from datetime import date

from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError, ServiceError
from fairweather.core.http import Service
from fairweather.core.replies import listed
from fairweather.measures.table import MEASURES
from fairweather.places.place import Place
from fairweather.weather.manifest import PROVIDER
from fairweather.weather.model import Forecast
from fairweather.weather.providers.catalog import (
    FAR,
    FULL,
    NEAR,
    OPENWEATHERMAP,
    PROVIDERS,
    Extent,
    Provider,
    services,
)
from fairweather.weather.providers.limits import PATIENCE, Budget
from fairweather.weather.sources import stored
from fairweather.weather.sources.stored import Stored
from fairweather.weather.sun import local_time

KEY_REFUSED = "OpenWeatherMap refused the key. A new key can take about two hours to start working."
KEY_MISSING = "OpenWeatherMap needs a key: set openweathermap_api_key with `fairweather config`."
UNATTENDED_PATIENCE = 20  # seconds, for a batch that nobody is waiting for

Providers = Sequence[tuple[Provider, Service]]


class NoWeather(FairweatherError):
    """No provider answered, and the cache holds nothing of use."""


def forecast_for(
    ctx: Context,
    place: Place,
    *,
    past: bool = False,
    through: date | None = None,
    measures: Collection[str] = (),
    budget: Budget | None = None,
) -> Forecast:
    """All that one provider knows of the place.

    Providers that have the last two weeks (`past`), or that reach `through`, are asked first.
    `measures` are those that the caller can't do without; any that it lacks are fetched besides.
    """
    providers = _in_order(ctx, past, _days_to(ctx, [place], through))
    return _gather(ctx, [place], FULL, providers, budget or Budget(), measures)[place]


def forecasts_for(
    ctx: Context,
    places: Iterable[Place],
    *,
    full: bool = False,
    through: date | None = None,
    measures: Collection[str] = (),
) -> dict[Place, Forecast]:
    """Many places in one request. Those with no weather are left out, unless all are.

    To spare the quota they have no past, and only the measures that are always fetched or are
    named, unless `full`. Naming the last day needed can shorten the forecasts.
    """
    wanted = list(dict.fromkeys(places))
    days = _days_to(ctx, wanted, through)
    extent = FULL if full else NEAR if through and days < NEAR.days else FAR
    budget = Budget(UNATTENDED_PATIENCE if ctx.origin == "runner" else PATIENCE)
    return (
        _gather(ctx, wanted, extent, _in_order(ctx, False, days), budget, measures)
        if wanted
        else {}
    )


def _days_to(ctx: Context, places: Sequence[Place], through: date | None) -> int:
    if not through:
        return 1
    now = ctx.clock.timestamp()
    return max(((through - local_time(now, p.zone).date()).days + 1 for p in places), default=1)


def _in_order(ctx: Context, past: bool, days: int) -> Providers:
    def falls_short(pair: tuple[Provider, Service]) -> tuple[bool, bool]:
        return past and not pair[0].has_past, pair[0].days < min(days, FULL.days)

    return sorted(services(ctx), key=falls_short)


def _gather(
    ctx: Context,
    places: Sequence[Place],
    extent: Extent,
    providers: Providers,
    budget: Budget,
    measures: Collection[str],
) -> dict[Place, Forecast]:
    forecasts = _from_one_provider(ctx, places, extent, providers, budget)
    for name in measures:
        if MEASURES[name].fetched != "always" and (
            lacking := [each for each in forecasts.values() if name not in each.series.columns]
        ):
            from fairweather.weather.sources.further_measures import add_measure

            try:
                add_measure(ctx, lacking, name, budget, extent if places[1:] else FULL)
            except ServiceError as error:
                for each in lacking:
                    each.remarks = [*each.remarks, f"I have no {MEASURES[name].label}: {error}"]
    return forecasts


def _from_one_provider(
    ctx: Context, places: Sequence[Place], extent: Extent, providers: Providers, budget: Budget
) -> dict[Place, Forecast]:
    now = ctx.clock.timestamp()
    if ctx.demo:
        from fairweather.weather.sources.simulation import simulated_forecast

        return {place: simulated_forecast(place, now, extent) for place in places}
    found = _cached(ctx, places, extent, providers)
    stale: dict[Place, Stored] = {}
    if lacking := [place for place in places if place not in found]:
        from fairweather.weather.sources.failover import Failover

        failover = Failover(ctx, lacking, extent)
        failover.run(providers, budget)
        found |= failover.found
        for place in lacking:
            if place not in found and (entry := stored.newest(ctx, PROVIDERS, place, extent)):
                found[place] = stale[place] = entry
        if not found:
            causes = listed([f"{e.service} {e.reason}" for e in failover.errors.values()])
            where = places[0].full_name if len(places) == 1 else "those places"
            remarks = "".join(f" {remark}" for remark in _remarks(ctx, providers))
            raise NoWeather(f"I could not get the weather for {where}: {causes}.{remarks}")
    about_key = _remarks(ctx, providers)
    return {
        place: Forecast(
            place,
            entry.source,
            entry.series,
            fetched_at=entry.fetched_at,
            now=now,
            latest=entry.latest,
            stale=place in stale,
            remarks=about_key,
        )
        for place in places
        if (entry := found.get(place))
    }


def _cached(
    ctx: Context, places: Sequence[Place], extent: Extent, providers: Providers
) -> dict[Place, Stored]:
    """A stand-in provider's fresh forecast is used only while those before it are failing."""
    found: dict[Place, Stored] = {}
    for provider, service in providers:
        for place in places:
            if place not in found and (entry := stored.fresh(ctx, provider, place, extent)):
                found[place] = entry
        if len(found) == len(places) or not ctx.http.failing(service):
            break
    return found


def _remarks(ctx: Context, providers: Providers) -> list[str]:
    service = next((each for provider, each in providers if provider is OPENWEATHERMAP), None)
    if not service:
        return [KEY_MISSING] if ctx.settings.get(PROVIDER) == OPENWEATHERMAP.key else []
    failing = ctx.http.failing(service)
    return [KEY_REFUSED] if failing and failing.http_status == 401 else []
