"""Open-Meteo's archive: days before the forecast's memory, and typical weather beyond its reach."""

from collections.abc import Callable, Sequence
from datetime import UTC, date, datetime, timedelta
from typing import Any

from fairweather.core.clock import DAY, HOUR
from fairweather.core.context import Context
from fairweather.core.errors import ServiceError
from fairweather.core.http import Service
from fairweather.places.place import Place
from fairweather.weather.model import Series, Summary, days_from, wall_clock
from fairweather.weather.providers import open_meteo
from fairweather.weather.providers.catalog import open_meteo_service
from fairweather.weather.providers.limits import Budget, cached_or_fetched
from fairweather.weather.providers.readings import reading
from fairweather.weather.sources.simulation import simulated_period
from fairweather.weather.sources.stored import place_key

NAME = "Open-Meteo's archive"
PATH = "/v1/archive"
PATIENCE = 30  # seconds: it reads old years from slow disks
YEARS = 10
MARGIN = timedelta(days=3)  # neighbouring days steady the averages
LAG = timedelta(days=7)  # the archive's newest days are provisional
WET_DAY = 1  # mm
DAILY = {
    "temperature_2m_min": "temperature",
    "temperature_2m_max": "temperature",
    "precipitation_sum": "daily_precipitation",
}

Year = list[Sequence[float | None]]  # for each day: low, high and precipitation


def past_hours(ctx: Context, place: Place, first: date, last: date) -> Series:
    """The hours of these days, and a day more at each end for zones and late nights."""
    now = ctx.clock.timestamp()
    today = datetime.fromtimestamp(now, UTC).date()
    first, last = first - timedelta(days=1), min(last + timedelta(days=1), today)
    if ctx.demo:
        start, end = wall_clock(place, first), wall_clock(place, last, 24)
        return simulated_period(place, start.timestamp(), end.timestamp(), now).series
    query = {"hourly": open_meteo.variables(*open_meteo.BASIC), **_ranges([(first, last)])}
    keep = 30 * DAY if last < today - LAG else HOUR
    days = (last - first).days + 1
    return Series(*_ask(ctx, place, query, days, keep, _read_hours))


def typical_days(ctx: Context, place: Place, first: date, last: date) -> list[Summary]:
    """Averages for the week around each day over the last ten years, in one request.

    A day's `precipitation_chance` is the share of those days that had 1 mm or more.
    """
    years_back = int((last + MARGIN + LAG - ctx.clock.today()).days / 365.25) + 1
    shifts = [timedelta(days=round(365.25 * (years_back + n))) for n in range(YEARS)]
    ranges = [(first - MARGIN - shift, last + MARGIN - shift) for shift in shifts]
    days = (last - first + 2 * MARGIN).days + 1
    if ctx.demo:
        years = [_simulated_year(place, *each) for each in ranges[: max(1, 300 // days)]]
    else:
        query = {"daily": ",".join(DAILY), **_ranges(ranges)}
        years = _ask(ctx, place, query, days, 90 * DAY, _read_years)
    width = 2 * MARGIN.days + 1
    typical = [
        _average(place, day, [row for year in years for row in year[n : n + width]])
        for n, day in enumerate(days_from(first, last))
    ]
    if all(day.high is None for day in typical):
        raise ServiceError(NAME, "has no usable readings")
    return typical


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


def _ranges(ranges: Sequence[tuple[date, date]]) -> dict[str, str]:
    firsts, lasts = (",".join(map(str, days)) for days in zip(*ranges, strict=True))
    return {"start_date": firsts, "end_date": lasts}


def _read_hours(replies: list[Any]) -> Series:
    return open_meteo.read_hours(replies[0])


def _read_years(replies: list[Any]) -> list[Year]:
    return [
        list(
            zip(*(open_meteo.column(reply, "daily", *each) for each in DAILY.items()), strict=True)
        )
        for reply in replies
    ]


def _simulated_year(place: Place, first: date, last: date) -> Year:
    start, end = wall_clock(place, first).timestamp(), wall_clock(place, last, 24).timestamp()
    days = map(simulated_period(place, start, end, end).day, days_from(first, last))
    return [(day.low, day.high, day.precipitation) for day in days if day]


def _average(place: Place, day: date, rows: Year) -> Summary:
    def mean(values: Sequence[float]) -> float | None:
        return round(sum(values) / len(values), 1) if values else None

    lows, highs, amounts = ([v for row in rows if (v := row[n]) is not None] for n in range(3))
    return Summary(
        wall_clock(place, day),
        wall_clock(place, day, 24),
        True,
        mean(lows),
        mean(highs),
        precipitation=mean(amounts),
        precipitation_chance=mean([100 * (amount >= WET_DAY) for amount in amounts]),
    )
