"""Open-Meteo: no key, 16 days ahead, the recent past, and many places in one request."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from fairweather.core.clock import HOUR
from fairweather.core.context import Context
from fairweather.core.errors import ServiceError
from fairweather.core.http import Service
from fairweather.measures.table import MEASURES
from fairweather.places.place import Place
from fairweather.weather.model import FALLING, Kind, Series, is_wet
from fairweather.weather.providers.catalog import OPEN_METEO
from fairweather.weather.providers.limits import Budget, permit
from fairweather.weather.providers.readings import (
    Fetched,
    Report,
    Request,
    plausible,
    reading,
    settle_kind,
    without_empty,
)
from fairweather.weather.sun import local_time
from fairweather.weather.units import KM_IN_MILE, MM_IN_INCH

VARIABLES = {name: row.open_meteo for name, row in MEASURES.items() if row.fetched != "if needed"}
ALWAYS = [name for name, row in MEASURES.items() if row.fetched == "always"]
BASIC = [name for name in ALWAYS if name != "precipitation_chance"]  # the past has no chances
# The present's rain is a quarter of an hour's, to 0.1 mm, so its rate may be out by this much.
ROUNDING = 0.2  # mm an hour
CONVERSIONS = {"°F": (1 / 1.8, -32 / 1.8), "mp/h": (KM_IN_MILE, 0.0), "inch": (MM_IN_INCH, 0.0)}
CODES: dict[Kind, tuple[int, ...]] = {
    "clear": (0,),
    "mostly clear": (1,),
    "partly cloudy": (2,),
    "overcast": (3,),
    "fog": (45, 48),
    "rain": (51, 53, 55, 61, 63, 65, 80, 81, 82),
    "freezing rain": (56, 57, 66, 67),
    "snow": (71, 73, 75, 77, 85, 86),
    "thunderstorm": (95, 96, 99),
}
KINDS = {code: kind for kind, codes in CODES.items() for code in codes}


def fetch(ctx: Context, places: Sequence[Place], request: Request) -> Fetched:
    extent = request.extent
    query = {
        "hourly": variables(*(VARIABLES if extent.detailed else ALWAYS)),
        "current": variables(*BASIC, *(["feels_like"] if extent.detailed else [])),
        "past_days": extent.days_back,
        "forecast_days": extent.days,
    }
    days = extent.days_back + extent.days
    replies = ask(ctx, request.service, "/v1/forecast", places, query, days, request.budget)
    with reading(ctx, request.service):
        return {place: read(reply) for place, reply in zip(places, replies, strict=True)}


def variables(*names: str) -> str:
    return ",".join([*(VARIABLES[name] for name in names), "weather_code"])


def ask(
    ctx: Context,
    service: Service,
    path: str,
    places: Sequence[Place],
    query: Mapping[str, Any],
    days: int,
    budget: Budget,
) -> list[Any]:
    """One request, within the quota. The reply has a part for each place or range of dates."""
    count = sum(len(query[b].split(",")) for b in ("current", "hourly", "daily") if b in query)
    parts = max(len(places), len(query.get("start_date", "").split(",")))
    where = {
        "latitude": ",".join(f"{place.latitude:.3f}" for place in places),
        "longitude": ",".join(f"{place.longitude:.3f}" for place in places),
        "timeformat": "unixtime",
    }

    def send(zones: str) -> list[Any]:
        permit(ctx, OPEN_METEO, service, budget, parts * max(1, count / 10 * max(1, days / 14)))
        params = {**where, **query, "timezone": zones}
        reply = ctx.http.get(service, path, params, seconds=budget.left)
        body = ctx.http.json_of(service, reply)
        return body if isinstance(body, list) else [body]

    try:
        return send(",".join(_zone(place, ctx.clock.timestamp()) for place in places))
    except ServiceError as error:
        if error.http_status != 400:
            raise
    try:  # one zone that the server lacks fails a whole batch, and zones only set the day's edges
        return send("GMT")
    except ServiceError as error:
        if error.http_status != 400:
            raise
        raise ctx.http.failed(service, error.reason, 400) from None


def _zone(place: Place, now: float) -> str:
    """In a half-hour zone the server's labels are half an hour off its data, so use GMT there."""
    offset = local_time(now, place.zone).utcoffset()
    return "GMT" if offset and offset.total_seconds() % HOUR else place.timezone


def read(reply: Any) -> Report:
    series = read_hours(reply)
    if "current" not in reply:
        return Report(series)
    latest = read_current(reply)
    hour = (_instant(reply, reply["current"]["time"]) - series.start) // HOUR
    amounts, rate = series.columns.get("precipitation", ()), latest.get("precipitation")
    amount = amounts[hour] if 0 <= hour < len(amounts) else None
    if amount and rate is not None and round(abs(amount - rate), 2) <= ROUNDING:
        latest["precipitation"] = amount
        latest["kind"] = latest["kind"] if rate else series.columns["kind"][hour]
    return Report(series, latest)


def read_measures(reply: Any, variables: Mapping[str, str]) -> dict[str, list[Any]]:
    """For each measure, given with its variable, a reading for each hour from the first stamp."""
    return {
        name: column(reply, "hourly", variable, name)[MEASURES[name].of_the_hour_before :]
        for name, variable in variables.items()
    }


def read_hours(reply: Any) -> Series:
    """Each stamp's rain fell in the hour before it, so the last stamp starts no whole hour."""
    start, stamps = hourly_start(reply), len(reply["hourly"]["time"])
    columns = {name: each[: stamps - 1] for name, each in read_measures(reply, VARIABLES).items()}
    said = [KINDS.get(code) for code in reply["hourly"].get("weather_code", [None] * stamps)]
    rows = (said[:-1], said[1:], columns["precipitation"], columns["temperature"], columns["cloud"])
    columns["kind"] = [_kind(*row) for row in zip(*rows, strict=True)]
    length = stamps - 1
    while length > 0 and columns["temperature"][length - 1] is None:  # UV may reach further
        length -= 1
    return Series(start, without_empty({name: each[:length] for name, each in columns.items()}))


def read_current(reply: Any) -> dict[str, Any]:
    current = reply["current"]
    as_row = {**reply, "current": {name: [value] for name, value in current.items()}}
    found = {name: column(as_row, "current", each, name)[0] for name, each in VARIABLES.items()}
    if found["precipitation"] is not None:  # it fell in the last `interval` seconds
        rate = found["precipitation"] * HOUR / current["interval"]
        found["precipitation"] = plausible("precipitation", [rate])[0]
    latest: dict[str, Any] = {name: value for name, value in found.items() if value is not None}
    said = KINDS.get(current.get("weather_code"))
    if said or "precipitation" in latest:
        wet = is_wet(latest["precipitation"], 1) if "precipitation" in latest else None
        latest["kind"] = settle_kind(said, wet, found["temperature"], found["cloud"])
    return latest


def column(reply: Any, block: str, variable: str, name: str) -> list[float | None]:
    """A variable's values in the model's units. `name` says what is plausible for it."""
    length = len(reply[block]["time"])
    values = reply[block].get(variable, [None] * length)
    if len(values) != length:
        raise ValueError("a column is not as long as its times")
    unit = reply.get(f"{block}_units", {}).get(variable)
    factor = MEASURES[name].factor if name in MEASURES else 1
    return plausible(name, values, *CONVERSIONS.get(unit, (factor, 0)))


def hourly_start(reply: Any) -> int:
    times = reply["hourly"]["time"]
    first, last = _instant(reply, times[0]), _instant(reply, times[-1])
    if last - first != (len(times) - 1) * HOUR or abs(first) > 2**33:
        raise ValueError("the rows are not consecutive hours")
    return first


def _instant(reply: Any, stamp: Any) -> int:
    """Labels keep one offset, even across a change of clocks."""
    offset = reply["utc_offset_seconds"]
    if isinstance(stamp, str):
        return int(datetime.fromisoformat(stamp).replace(tzinfo=UTC).timestamp() - offset)
    return int(stamp)


def _kind(
    at_start: Kind | None,
    at_end: Kind | None,
    amount: float | None,
    temperature: float | None,
    cloud: float | None,
) -> Kind | None:
    """A code for rain or snow goes with the amount beside it, which fell in the hour before."""
    said = at_end if at_end in FALLING else None if at_start in FALLING else at_start
    return settle_kind(said, None if amount is None else is_wet(amount, 1), temperature, cloud)
