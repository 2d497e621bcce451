"""Air quality from Open-Meteo, on the scale that is used where the place is."""

from datetime import datetime
from typing import Any, Literal

from fairweather.core.clock import HOUR
from fairweather.core.context import Context
from fairweather.core.http import Service
from fairweather.places.place import Place
from fairweather.weather.manifest import AirData
from fairweather.weather.providers.catalog import open_meteo_service
from fairweather.weather.providers.limits import Budget, cached_or_fetched
from fairweather.weather.store import place_key

NAME = "Open-Meteo's air quality service"
CREDIT = "CAMS"
DAYS = 5
EUROPE = (  # how its time zones begin
    *("Europe/", "Arctic/", "Asia/Nicosia", "Asia/Famagusta"),
    *(f"Atlantic/{isle}" for isle in ("Azores", "Canary", "Faroe", "Madeira", "Reykjavik")),
)

Scale = Literal["European", "US"]
LEVELS: dict[Scale, dict[str, int]] = {
    "European": {"good": 20, "fair": 40, "moderate": 60, "poor": 80, "very poor": 100},
    "US": {
        "good": 50,
        "moderate": 100,
        "unhealthy for sensitive people": 150,
        "unhealthy": 200,
        "very unhealthy": 300,
    },
}
WORST: dict[Scale, str] = {"European": "extremely poor", "US": "hazardous"}


def worst_air(
    ctx: Context, place: Place, start: datetime, end: datetime, budget: Budget
) -> AirData | None:
    """The worst hour of the period. None outside the five days that are forecast."""
    scale: Scale = "European" if place.timezone.startswith(EUROPE) else "US"
    origin, indexes = _hours(ctx, place, f"{scale.lower()}_aqi", budget)
    first, last = (int((moment.timestamp() - origin) // HOUR) for moment in (start, end))
    within = indexes[max(first, 0) : max(last, first + 1, 0)]
    index = max((each for each in within if each is not None), default=None)
    if index is None:
        return None
    level = next((name for name, top in LEVELS[scale].items() if index <= top), WORST[scale])
    return {"index": index, "scale": scale, "level": level}


def _hours(ctx: Context, place: Place, variable: str, budget: Budget) -> Any:
    if ctx.demo:
        from fairweather.weather.simulation import simulated_air

        return simulated_air(place, ctx.clock.timestamp(), DAYS)

    def fetch(service: Service) -> tuple[int, list[float | None]]:
        from fairweather.weather.providers.open_meteo import ask, column, hourly_start
        from fairweather.weather.providers.readings import reading

        query = {"hourly": variable, "forecast_days": DAYS}
        replies = ask(ctx, service, "/v1/air-quality", [place], query, DAYS, budget)
        with reading(ctx, service):
            return hourly_start(replies[0]), column(replies[0], "hourly", variable, "air")

    service = open_meteo_service(ctx, NAME, "air-quality-api")
    key = f"air:{variable}:{place_key(place)}"
    return cached_or_fetched(ctx, key, HOUR, service, budget, fetch)
