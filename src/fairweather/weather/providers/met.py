"""MET Norway: no key, about nine days, hourly at first and then in steps of six hours."""

import math
from collections.abc import Mapping, Sequence
from datetime import datetime
from email.utils import parsedate_to_datetime
from typing import Any

from fairweather.core.clock import HOUR
from fairweather.core.context import Context
from fairweather.measures.table import MEASURES
from fairweather.places.place import Place
from fairweather.weather.model import Kind, Series
from fairweather.weather.providers.catalog import MET, contact_headers
from fairweather.weather.providers.limits import permit
from fairweather.weather.providers.readings import (
    FRESH_FOR,
    OVER_A_PERIOD,
    Accumulation,
    Fetched,
    Report,
    Request,
    from_si,
    one,
    one_by_one,
    reading,
    spread,
)
from fairweather.weather.units import KMH_IN_MS

PATH = "/weatherapi/locationforecast/2.0/complete"
SYMBOL_WORDS: tuple[tuple[str, Kind], ...] = (
    ("thunder", "thunderstorm"),
    ("sleet", "sleet"),
    ("snow", "snow"),
    ("rain", "rain"),
    ("fog", "fog"),
)

Points = dict[int, dict[str, float | None]]


def fetch(ctx: Context, places: Sequence[Place], request: Request) -> Fetched:
    return one_by_one(places, lambda place: _fetch_one(ctx, place, request))


def _fetch_one(ctx: Context, place: Place, request: Request) -> Report:
    service, earlier = request.service, request.earlier(place)
    permit(ctx, MET, service, request.budget, 1)
    since = {"If-Modified-Since": earlier.modified} if earlier and earlier.modified else {}
    response = ctx.http.get(
        service,
        PATH,
        {"lat": f"{place.latitude:.3f}", "lon": f"{place.longitude:.3f}"},
        headers=contact_headers(ctx) | since,
        seconds=request.budget.left,
    )
    fresh_for = lifetime(response.headers)
    with reading(ctx, service):
        if response.status == 304 and earlier:
            return earlier._replace(fresh_for=fresh_for)
        series = read(ctx.http.json_of(service, response))
        return Report(series, None, fresh_for, response.headers.get("Last-Modified"))


def lifetime(headers: Mapping[str, str]) -> float:
    """Seconds until `Expires`, by the server's own clock in case ours is wrong."""
    try:
        left = parsedate_to_datetime(headers["Expires"]) - parsedate_to_datetime(headers["Date"])
    except (KeyError, TypeError, ValueError):
        return FRESH_FOR
    return min(max(left.total_seconds(), 60), 6 * HOUR)


def read(reply: Any) -> Series:
    steps = {
        int(datetime.fromisoformat(step["time"]).timestamp()): step["data"]
        for step in reply["properties"]["timeseries"]
    }
    points = {at: _instant(data["instant"]["details"]) for at, data in steps.items()}
    periods = [
        _period(at, hours, data[block])
        for hours, block in ((1, "next_1_hours"), (6, "next_6_hours"))  # they overlap
        for at, data in steps.items()
        if block in data
    ]
    for at, data in steps.items():
        if "next_6_hours" in data and "next_1_hours" not in data:
            _add_extremes(points, at, data["next_6_hours"].get("details", {}))
    return spread(points, periods)


def _instant(details: Any) -> dict[str, float | None]:
    found = {
        name: from_si(name, details.get(row.met))
        for name, row in MEASURES.items()
        if row.met and name not in OVER_A_PERIOD
    }
    felt = feels_like(found["temperature"], found["humidity"], found["wind_speed"])
    return found | {"feels_like": felt}


def _period(at: int, hours: int, block: Any) -> Accumulation:
    symbol, details = block.get("summary", {}).get("symbol_code", ""), block.get("details", {})
    return Accumulation(
        at,
        hours,
        one("precipitation", details.get(MEASURES["precipitation"].met)),
        next((kind for word, kind in SYMBOL_WORDS if word in symbol), None),
        one("precipitation_chance", details.get("probability_of_precipitation")),
    )


def _add_extremes(points: Points, at: int, details: Any) -> None:
    """Samples six hours apart miss the afternoon's high and the dawn's low."""
    first, last = (points.get(each, {}).get("temperature") for each in (at, at + 6 * HOUR))
    if first is None or last is None:
        return
    high = one("temperature", details.get("air_temperature_max"))
    low = one("temperature", details.get("air_temperature_min"))
    near_warmer, near_colder = (2, 4) if first > last else (4, 2)
    if high is not None and high > max(first, last):
        points[at + near_warmer * HOUR] = {"temperature": high}
    if low is not None and low < min(first, last):
        points[at + near_colder * HOUR] = {"temperature": low}


def feels_like(celsius: float | None, humidity: float | None, kmh: float | None) -> float | None:
    """Steadman's apparent temperature in the shade, as MET gives none."""
    if celsius is None or humidity is None or kmh is None:
        return None
    vapour = humidity / 100 * 6.105 * math.exp(17.27 * celsius / (237.7 + celsius))
    return one("feels_like", round(celsius + 0.33 * vapour - 0.7 * kmh / KMH_IN_MS - 4, 1))
