"""The few figures that a city is judged on."""

from collections.abc import Sequence
from typing import NamedTuple

from fairweather.core.clock import HOUR
from fairweather.travel.manifest import FiguresData
from fairweather.weather.model import DAYTIME, SEVERE, Hour, Summary


class Figures(NamedTuple):
    """None is missing: hours with a gap in their readings have no Figures at all."""

    temperature: float
    low: float
    high: float
    humidity: float
    cloud: float
    wind_speed: float
    wind_max: float
    precipitation: float
    snow: float
    hours: float  # that the last two fell in
    condition: str

    @property
    def day_equivalent(self) -> float:
        """What would fall in a whole daytime at this rate, so that periods compare."""
        return self.over_a_day(self.precipitation)

    @property
    def hazard(self) -> str | None:
        return self.condition if self.condition in SEVERE else None

    def over_a_day(self, amount: float) -> float:
        return amount / self.hours * (DAYTIME[1] - DAYTIME[0])

    def to_data(self) -> FiguresData:
        return {
            "temperature": self.temperature,
            "low": self.low,
            "high": self.high,
            "humidity": self.humidity,
            "cloud": self.cloud,
            "wind_speed": self.wind_speed,
            "precipitation": self.precipitation,
            "snow": self.snow,
            "condition": self.condition,
        }


def of_summary(s: Summary | None) -> Figures | None:
    if s is None or not s.complete or s.condition is None:
        return None
    readings = s.temperature, s.low, s.high, s.humidity, s.cloud, s.wind_speed, s.wind_max
    hours = (s.end - s.start).total_seconds() / HOUR
    return _if_whole((*readings, s.precipitation, s.snow, hours), s.condition)


def of_hour(h: Hour | None) -> Figures | None:
    if h is None or h.condition is None:
        return None
    readings = *[h.temperature] * 3, h.humidity, h.cloud, h.wind_speed, h.wind_speed
    return _if_whole(
        (*readings, h.precipitation, h.precipitation if h.snowy else 0, 1), h.condition
    )


def averaged(days: Sequence[Figures]) -> Figures:
    """An average day, with the extremes of them all."""

    def mean(name: str) -> float:
        return round(float(sum(getattr(day, name) for day in days)) / len(days), 2)

    conditions = [day.condition for day in days]
    return Figures(
        mean("temperature"),
        min(day.low for day in days),
        max(day.high for day in days),
        *(mean("humidity"), mean("cloud"), mean("wind_speed")),
        max(day.wind_max for day in days),
        *(mean("precipitation"), mean("snow"), mean("hours")),
        max(conditions, key=conditions.count),
    )


def _if_whole(readings: Sequence[float | None], condition: str) -> Figures | None:
    return None if None in readings else Figures._make((*readings, condition))
