"""The geometry of one day of the week's chart. Positions are per cent of its width and height."""

import math
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, date, datetime, time, timedelta
from itertools import groupby
from typing import NamedTuple
from zoneinfo import ZoneInfo

from fairweather.weather.model import Forecast, Hour
from fairweather.weather.sun import sun_on
from fairweather.weather.units import Units

WARMEST_AT, COLDEST_AT = 25, 63
TALLEST_RAIN = 25
LEAST_RANGE = 8  # °C, so that a flat week looks flat
HEAVY_RAIN = 4  # mm an hour fills the bar, unless the week has more
MARKER_WIDTH, MARKER_ROWS = 14, 4
TINTS = {"hot": 32, "warm": 22, "mild": 13, "cool": 4, "icy": -6}  # °C

Point = tuple[float, float]


class Band(NamedTuple):
    x: float
    width: float


class Bar(NamedTuple):
    x: float
    width: float
    height: float
    snow: bool


class Label(NamedTuple):
    x: float
    y: float
    text: str


class Scale(NamedTuple):
    """Shared by all the days, so that they join up and can be compared."""

    low: float
    high: float
    rain: float

    @classmethod
    def fitting(cls, hours: Sequence[Hour]) -> "Scale":
        known = [hour.temperature for hour in hours if hour.temperature is not None] or [10]
        spare = max(0, LEAST_RANGE - (max(known) - min(known))) / 2
        rain = max([HEAVY_RAIN, *(hour.precipitation or 0 for hour in hours)])
        return cls(min(known) - spare, max(known) + spare, rain)

    def y(self, celsius: float) -> float:
        share = (celsius - self.low) / (self.high - self.low)
        return round(COLDEST_AT + share * (WARMEST_AT - COLDEST_AT), 2)

    def tints(self) -> tuple[float, float, dict[str, float]]:
        """Where the colours start and end, and each one's share of the way."""
        hottest, coldest = max(TINTS.values()), min(TINTS.values())
        shares = {name: (hottest - at) / (hottest - coldest) for name, at in TINTS.items()}
        return self.y(hottest), self.y(coldest), shares


class Plot:
    """A day by the user's clock, as replies tell it. It is 23 or 25 hours when that changes."""

    def __init__(
        self, forecast: Forecast, day: date, zone: ZoneInfo, scale: Scale, units: Units
    ) -> None:
        self._forecast, self.day, self._scale, self._units = forecast, day, scale, units
        self.place, self.zone, self.summary = forecast.place, zone, forecast.day(day)
        self.start, self.end = self._at(0), self._at(24)
        self.hours = forecast.hours(self.start, self.end)

    def x(self, moment: datetime) -> float:
        return round((moment - self.start) / (self.end - self.start) * 100, 2)

    def band(self, start: datetime, end: datetime) -> Band | None:
        """The part of that period which is in this day."""
        left, right = max(0, self.x(start)), min(100, self.x(end))
        return Band(left, round(right - left, 2)) if left < right else None

    def curves(self) -> list[tuple[str, str]]:
        """Each unbroken stretch of temperature, as a line and as the area under it."""
        spare = timedelta(hours=2)
        hours = self._forecast.hours(self.start - spare, self.end + spare)
        runs = [
            [(self.x(hour.start), self._scale.y(hour.temperature or 0)) for hour in run]
            for known, run in groupby(hours, lambda hour: hour.temperature is not None)
            if known
        ]
        lines = [(_smooth(run), run[0][0]) for run in runs if len(run) > 1]
        return [(path, f"{path}V100H{first}Z") for path, first in lines]

    def rain(self) -> list[Bar]:
        """By the square root, so that drizzle still shows beside a downpour."""
        return [
            Bar(round(band.x + band.width * 0.12, 2), band.width * 0.76, height, hour.snowy)
            for hour in self.hours
            if hour.wet and (band := self.band(hour.start, hour.end))
            for share in [(hour.precipitation or 0) / self._scale.rain]
            for height in [round(TALLEST_RAIN * math.sqrt(share), 2)]
        ]

    def nights(self) -> list[Band]:
        sun = sun_on(self.place, self.day)
        if sun.sunrise and sun.sunset and self.start <= sun.sunrise < sun.sunset <= self.end:
            return self._bands([(self.start, sun.sunrise), (sun.sunset, self.end)])
        runs = groupby(self.hours, lambda hour: hour.daylight)  # near the poles
        dark = [list(run) for daylight, run in runs if not daylight]
        return self._bands((run[0].start, run[-1].end) for run in dark)

    def extremes(self) -> list[Label]:
        """The warmest hour, then the coldest if it reads differently."""
        known = [(h.temperature, h.start) for h in self.hours if h.temperature is not None]
        labels = {
            text: Label(min(92, max(8, self.x(start))), self._scale.y(celsius), text)
            for celsius, start in ([max(known), min(known)] if known else [])
            for text in [self._units.temperature(celsius, bare=True)]
        }
        return list(labels.values())

    def ticks(self) -> list[Label]:
        return [Label(self.x(self._at(h)), 0, f"{h:02}") for h in (6, 12, 18)]

    def hours_between(self, start: datetime, end: datetime) -> str:
        """Minutes are left out only where both times are on the hour."""
        first, last = (
            each.astimezone(self.zone) for each in (max(start, self.start), min(end, self.end))
        )
        hour = 24 if end >= self.end else last.hour
        if first.minute or last.minute:
            return f"{first:%H:%M}–{hour:02}:{last:%M}"
        return f"{first:%H}–{hour:02}"

    def past(self) -> Band | None:
        return self.band(self.start, self._forecast.now)

    def _at(self, hour: int) -> datetime:
        on_the_wall = datetime.combine(self.day, time(), self.zone) + timedelta(hours=hour)
        return on_the_wall.astimezone(UTC)

    def _bands(self, periods: Iterable[tuple[datetime, datetime]]) -> list[Band]:
        return [band for start, end in periods if (band := self.band(start, end))]


def markers(slots: Mapping[int, Band]) -> list[Label]:
    """A number over each slot, a row higher where it would cover an earlier one. `y` is the row."""
    last_in_row = [-math.inf] * MARKER_ROWS
    labels = []
    for number, band in sorted(slots.items(), key=lambda slot: slot[1].x):
        x = round(min(94, max(6, band.x + band.width / 2)), 2)
        row = next((row for row, last in enumerate(last_in_row) if x - last >= MARKER_WIDTH), None)
        if row is not None:  # with no room left, the list under the chart still names it
            last_in_row[row] = x
            labels.append(Label(x, row, str(number)))
    return labels


def _smooth(points: list[Point]) -> str:
    """A Catmull-Rom curve, which passes through every reading."""
    padded = [points[0], *points, points[-1]]
    path = f"M{points[0][0]} {points[0][1]}"
    for before, start, end, after in zip(*(padded[skip:] for skip in range(4)), strict=False):
        leaving = [start[axis] + (end[axis] - before[axis]) / 6 for axis in (0, 1)]
        arriving = [end[axis] - (after[axis] - start[axis]) / 6 for axis in (0, 1)]
        path += "C" + " ".join(f"{value:.2f}" for value in (*leaving, *arriving, *end))
    return path
