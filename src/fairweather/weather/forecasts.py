"""Forecasts from the cache, or from the first provider that answers."""

from collections.abc import Iterable

from fairweather.core.context import Context
from fairweather.places.place import Place
from fairweather.weather.model import Forecast


def forecast_for(ctx: Context, place: Place, *, past: bool = False) -> Forecast:
    raise NotImplementedError


def forecasts_for(
    ctx: Context, places: Iterable[Place], *, full: bool = False
) -> dict[Place, Forecast]:
    raise NotImplementedError
