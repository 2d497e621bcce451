"""Open-Meteo's archive: days before the forecast's memory."""

from collections.abc import Callable, Sequence
from datetime import UTC, date, datetime, timedelta
from typing import Any

from fairweather.core.clock import DAY, HOUR
from fairweather.core.context import Context
from fairweather.core.http import Service
from fairweather.places.place import Place
from fairweather.weather.model import Series, wall_clock
from fairweather.weather.providers import open_meteo
from fairweather.weather.providers.catalog import open_meteo_service
from fairweather.weather.providers.limits import Budget, cached_or_fetched
from fairweather.weather.providers.readings import reading
from fairweather.weather.sources.simulation import simulated_period
from fairweather.weather.sources.stored import place_key

NAME = "Open-Meteo's archive"
PATH = "/v1/archive"
PATIENCE = 30  # seconds: it reads old years from slow disks
LAG = timedelta(days=7)  # the archive's newest days are provisional


def past_hours(ctx: Context, place: Place, first: date, last: date) -> Series:
    """The hours of these days, and a day more at each end for zones and late nights."""
    now = ctx.clock.timestamp()
    today = datetime.fromtimestamp(now, UTC).date()
    first, last = first - timedelta(days=1), min(last + timedelta(days=1), today)
    if ctx.demo:
        start, end = wall_clock(place, first), wall_clock(place, last, 24)
        return simulated_period(place, start.timestamp(), end.timestamp(), now).series
    query = {"hourly": open_meteo.variables(*open_meteo.BASIC), **date_ranges([(first, last)])}
    keep = 30 * DAY if last < today - LAG else HOUR
    days = (last - first).days + 1
    return Series(*_ask(ctx, place, query, days, keep, _read_hours))


def _ask(
    ctx: Context,
    place: Place,
    query: dict[str, str],
    days: int,
    keep: float,
    read: Callable[[list[Any]], Any],
) -> Any:
    budget = Budget(PATIENCE)

    def fetch(service: Service) -> Any:
        if ctx.wiring.on_slow:
            ctx.wiring.on_slow(f"Reading {NAME}, which can take some seconds...")
        replies = open_meteo.ask(ctx, service, PATH, [place], query, days, budget)
        with reading(ctx, service):
            return read(replies)

    key = f"archive:{place_key(place)}:{':'.join(query.values())}"
    service = open_meteo_service(ctx, NAME, "archive-api")
    return cached_or_fetched(ctx, key, keep, service, budget, fetch)


def date_ranges(ranges: Sequence[tuple[date, date]]) -> dict[str, str]:
    firsts, lasts = (",".join(map(str, days)) for days in zip(*ranges, strict=True))
    return {"start_date": firsts, "end_date": lasts}


def _read_hours(replies: list[Any]) -> Series:
    return open_meteo.read_hours(replies[0])
