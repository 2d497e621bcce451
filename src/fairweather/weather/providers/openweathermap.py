"""OpenWeatherMap: the user's key, current conditions, and five days in steps of three hours."""

from collections.abc import Sequence
from typing import Any

from fairweather.core.clock import HOUR
from fairweather.core.context import Context
from fairweather.measures.table import MEASURES
from fairweather.places.place import Place
from fairweather.weather.model import Kind
from fairweather.weather.providers.catalog import OPENWEATHERMAP
from fairweather.weather.providers.limits import permit
from fairweather.weather.providers.readings import (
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

STEP = 3
CONDITION_IDS: tuple[tuple[range, Kind], ...] = (
    (range(200, 300), "thunderstorm"),
    (range(511, 512), "freezing rain"),
    (range(300, 600), "rain"),
    (range(611, 617), "sleet"),
    (range(600, 700), "snow"),
    (range(741, 742), "fog"),
)


def fetch(ctx: Context, places: Sequence[Place], request: Request) -> Fetched:
    return one_by_one(places, lambda place: _fetch_one(ctx, place, request))


def _fetch_one(ctx: Context, place: Place, request: Request) -> Report:
    service = request.service
    query = {"lat": place.latitude, "lon": place.longitude, "appid": service.key, "units": "metric"}
    permit(ctx, OPENWEATHERMAP, service, request.budget, 2)

    def get(path: str) -> Any:
        response = ctx.http.get(service, path, query, seconds=request.budget.left)
        return ctx.http.json_of(service, response)

    present, ahead = get("/data/2.5/weather"), get("/data/2.5/forecast")
    with reading(ctx, service):
        return read(present, ahead)


def read(present: Any, ahead: Any) -> Report:
    """Each step's rain falls in the three hours before it. Either reply may lack readings."""
    steps = ahead["list"]
    points = {int(step["dt"]): _instant(step) for step in steps}
    periods = [
        Accumulation(
            int(step["dt"]) - STEP * HOUR,
            STEP,
            _amount(step, "3h"),
            _kind(step),
            one("precipitation_chance", step.get("pop"), 100),
        )
        for step in steps
    ]
    latest = read_current(present)
    if latest and all(0 < at - present["dt"] < 7 * 24 * HOUR for at in points):
        points[int(present["dt"])] = _instant(present)
    return Report(spread(points or {0: _instant({})}, periods), latest)


def read_current(present: Any) -> dict[str, Any] | None:
    found = _instant(present) | {"precipitation": _amount(present, "1h")}
    if found["temperature"] is None:
        return None
    latest: dict[str, Any] = {name: value for name, value in found.items() if value is not None}
    return latest | {"kind": _kind(present)}


def _instant(step: Any) -> dict[str, float | None]:
    return {
        name: (_celsius if row.unit == "°C" else from_si)(name, step.get(block, {}).get(field))
        for name, row in MEASURES.items()
        if row.openweathermap and name not in OVER_A_PERIOD
        for block, field in [row.openweathermap.split(".")]
    }


def _celsius(name: str, value: Any) -> float | None:
    """The reply doesn't name its unit, but no real temperature is plausible in both."""
    from_kelvin = one(name, value, shift=-273.15)
    return one(name, value) if from_kelvin is None else from_kelvin


def _amount(step: Any, period: str) -> float | None:
    """A dry step has no rain field. A wet one without it has an unknown amount."""
    parts = [one("precipitation", step[k].get(period)) for k in ("rain", "snow") if k in step]
    if None in parts or not (parts or _kind(step) in (None, "fog")):
        return None
    return one("precipitation", sum(filter(None, parts)))


def _kind(step: Any) -> Kind | None:
    code = step["weather"][0]["id"]
    return next((kind for codes, kind in CONDITION_IDS if code in codes), None)
