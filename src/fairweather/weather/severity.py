"""Which hours of a forecast are dangerous. docs/weather.md gives the source of each threshold."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any

GALE, GALE_GUST = 62, 80  # km/h
DOWNPOURS = {1: 15, 6: 20, 12: 25, 24: 30}  # mm within so many hours
HEAT, FELT_HEAT = 35, 38  # °C
COLD, FELT_COLD = -10, -28
STAYS_WET = 12  # hours for which rain leaves something to freeze

STORMS = ("gale", "very heavy rain", "thunder")
KINDS = (*STORMS, "ice", "snow", "extreme heat", "extreme cold")
# The hazards that each word of a condition or a question stands for.
MEANT_BY = {"storm": STORMS, "gale": ("gale",), "severe weather": KINDS}


def dangerous_hours(columns: Mapping[str, Sequence[Any]]) -> dict[int, tuple[str, ...]]:
    """The hazards of each hour that has any, by its position in the columns."""

    def reaching(name: str, limit: float, way: int = 1) -> set[int]:
        readings = enumerate(columns.get(name, ()))
        return {n for n, value in readings if value is not None and value * way >= limit * way}

    def having(*kinds: str) -> set[int]:
        return {n for n, kind in enumerate(columns.get("kind", ())) if kind in kinds}

    snow = having("snow", "sleet")
    rain = [0 if n in snow else mm or 0 for n, mm in enumerate(columns.get("precipitation", ()))]
    freezing = reaching("temperature", 0, -1) - snow
    refrozen = {n for n in freezing if any(rain[max(0, n - STAYS_WET) : n + 1])}
    found = (
        reaching("wind_speed", GALE) | reaching("wind_gusts", GALE_GUST),
        _downpours(rain),
        having("thunderstorm"),
        having("freezing rain") | refrozen,
        snow,
        reaching("temperature", HEAT) | reaching("feels_like", FELT_HEAT),
        reaching("temperature", COLD, -1) | reaching("feels_like", FELT_COLD, -1),
    )
    by_hour: dict[int, tuple[str, ...]] = {}
    for kind, hours in zip(KINDS, found, strict=True):
        by_hour |= {n: (*by_hour.get(n, ()), kind) for n in hours}
    return by_hour


def _downpours(rain: Sequence[float]) -> set[int]:
    totals, found = [0.0, *accumulate(rain)], set[int]()
    for length, limit in DOWNPOURS.items():
        for start in range(len(rain) if totals[-1] >= limit - 0.01 else 0):
            end = min(start + length, len(rain))
            if totals[end] - totals[start] >= limit - 0.01:
                found.update(n for n in range(start, end) if rain[n])
    return found
