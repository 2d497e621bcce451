"""Forecasts in the shared cache: one entry for each provider, place and extent."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from fairweather.core.clock import DAY
from fairweather.core.context import Context
from fairweather.places.place import Place
from fairweather.weather.model import Series
from fairweather.weather.providers.catalog import EXTENTS, FULL, Extent, Provider

KEPT_FOR = 9 * DAY  # long after it is fresh, for when no provider answers
CLOCK_SLACK = 120


class Stored(NamedTuple):
    source: str
    fetched_at: float
    series: Series
    latest: Mapping[str, Any] | None
    fresh_for: float
    modified: str | None

    def is_fresh(self, now: float) -> bool:
        return -CLOCK_SLACK <= now - self.fetched_at < self.fresh_for


def place_key(place: Place) -> str:
    """Points within about a kilometre share their weather. A ref rounds to three decimals."""
    return f"{round(place.latitude, 3):.2f},{round(place.longitude, 3):.2f}"


def fresh(ctx: Context, provider: Provider, place: Place, extent: Extent) -> Stored | None:
    entries = (load(ctx, provider, place, each) for each in holding(provider, extent))
    now = ctx.clock.timestamp()
    return next((entry for entry in entries if entry and entry.is_fresh(now)), None)


def newest(
    ctx: Context, providers: Sequence[Provider], place: Place, extent: Extent
) -> Stored | None:
    """The last forecast that still covers the present. A smaller extent is better than none."""
    now = ctx.clock.timestamp()
    found = [
        (each in holding(provider, extent), entry.fetched_at, entry)
        for provider in providers
        for each in holding(provider, EXTENTS[0])
        if (entry := load(ctx, provider, place, each)) and entry.series.has_temperatures_from(now)
    ]
    return max(found, key=lambda ranked: ranked[:2])[2] if found else None


def holding(provider: Provider, extent: Extent) -> Sequence[Extent]:
    """The extents that this provider's entries may have and that hold `extent`, smallest first."""
    return EXTENTS[EXTENTS.index(extent) :] if provider.has_past else (FULL,)


def load(ctx: Context, provider: Provider, place: Place, extent: Extent) -> Stored | None:
    if not (row := ctx.cache.get(_key(provider, place, extent))):
        return None
    entry = Stored(*row)
    return entry._replace(series=Series(*entry.series))


def save(ctx: Context, provider: Provider, extent: Extent, entries: Mapping[Place, Stored]) -> None:
    rows = ((_key(provider, place, extent), entry) for place, entry in entries.items())
    ctx.cache.put_many(rows, KEPT_FOR)


def _key(provider: Provider, place: Place, extent: Extent) -> str:
    return f"forecast:1:{provider.key}:{holding(provider, extent)[0].name}:{place_key(place)}"
